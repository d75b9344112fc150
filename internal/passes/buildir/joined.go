package buildir

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/ir"
	"github.com/hpcvet/hpcvet/internal/spec/linkname"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// joined is the code of a reading and of those beside it, as one program. Each
// reading has objects of its own for what a header declares, so in the IR that
// it hands out a call names the definition, and one object stands for each global, class and field.
type joined struct {
	reading *unit.Reading
	parts   []*part // by tag; made when first needed
	funcs   map[*front.Func]*ir.Func

	own         map[string]*front.Func // the reading's definitions, by key
	definitions map[*front.Func]*front.Func
	names
}

func join(u *unit.Reading, own *part) *joined {
	j := &joined{reading: u, parts: make([]*part, 1+len(u.Beside)), funcs: map[*front.Func]*ir.Func{},
		own: map[string]*front.Func{}, definitions: map[*front.Func]*front.Func{}, names: newNames(u.Unit)}
	j.parts[0] = own
	for _, fn := range u.Funcs {
		if fn.Body != nil {
			j.own[linkname.Body(u.Unit, fn)] = fn
		}
	}
	delete(j.own, "")
	return j
}

// definition returns the function with a body that fn stands for, or else fn.
func (j *joined) definition(fn *front.Func) *front.Func {
	if fn == nil || fn.Body != nil || fn.Model {
		return fn
	}
	found, known := j.definitions[fn]
	if !known {
		key := linkname.Body(j.reading.Home(fn.Pos), fn)
		if found = j.own[key]; found == nil {
			found = j.reading.Elsewhere[key]
		}
		if found == nil || !agree(fn, found) {
			found = fn
		}
		j.definitions[fn] = found
	}
	return found
}

// agree reports whether a definition fits a declaration, whose key may be no more than a name.
func agree(declared, defined *front.Func) bool {
	if declared.Has(front.ImplicitInterface) {
		return true
	} else if (declared.Fortran == nil) != (defined.Fortran == nil) {
		return slices.EqualFunc(declared.Params, defined.Params, interoperate)
	}
	if len(declared.Params) != len(defined.Params) || (declared.Space == front.Kernel) != (defined.Space == front.Kernel) {
		return false
	}
	for i, param := range declared.Params {
		a, b := param.Type, defined.Params[i].Type
		if a.Known() && b.Known() && (ir.IsAddress(a) != ir.IsAddress(b) || a.IsReference() != b.IsReference() || a.IsFloat() != b.IsFloat()) {
			return false
		}
	}
	return true
}

// interoperate reports whether a parameter in C and one in Fortran both take a number, or both its address. Each
// language has classes of its own, so what one stores in a record the other would not be seen to read.
func interoperate(a, b *front.Var) bool {
	x, y := ir.PassedAs(a), ir.PassedAs(b)
	if ir.IsAddress(x) && ir.IsAddress(y) && x.Elem != nil && y.Elem != nil {
		if x.Elem.Rank() > 1 || y.Elem.Rank() > 1 {
			return false // one counts rows where the other counts elements
		}
		x, y = x.Elem.Element(), y.Elem.Element()
	}
	return x.IsArithmetic() && y.IsArithmetic() && x.IsFloat() == y.IsFloat()
}

func (j *joined) HasBody(fn *front.Func) bool {
	return j.parts[0].HasBody(fn) && (fn.Body.Pos().Tag() == 0 || j.reading.CanUse(fn))
}

func (j *joined) Lowered(fn *front.Func) *ir.Func {
	if !j.HasBody(fn) {
		return nil
	}
	f := j.funcs[fn]
	if f == nil {
		f = j.part(fn.Body.Pos()).Lowered(fn)
		j.funcs[fn] = f
		ir.Walk(f.Body, func(in *ir.Instr) bool {
			j.rename(in)
			in.Operands(func(operand *ir.Instr) {
				if operand != nil && operand.Op.IsConstant() {
					j.rename(operand)
				}
			})
			return true
		})
	}
	return f
}

func (j *joined) part(at front.Pos) *part {
	if j.parts[at.Tag()] == nil {
		other, err := j.reading.Other(j.reading.Home(at))
		if err != nil {
			panic(err) // the same passes have succeeded on that unit in its first round
		}
		j.parts[at.Tag()] = newPart(other)
		j.parts[at.Tag()].ShareNames(j.parts[0].Program)
	}
	return j.parts[at.Tag()]
}

// rename changes an instruction in place, since this program alone has it.
func (j *joined) rename(in *ir.Instr) {
	if in.Type = j.typeOf(in.Type); in.Var != nil && in.Op != ir.Slot && in.Op != ir.Param {
		in.Var = j.variable(in.Var)
	}
	for i := range in.Items {
		in.Items[i].Type = j.typeOf(in.Items[i].Type)
	}
	if defined := j.definition(in.Func); defined != in.Func && (in.Op != ir.Call || len(in.Args) >= len(defined.Params)) {
		in.Func = defined
	}
}
