package lower

import (
	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/ir"
)

// fortranValue lowers a Fortran expression. Of an array it returns a value that stands for its elements.
func (l *lowerer) fortranValue(e front.Expr) *ir.Instr {
	if t := e.Type(); t.IsInteger() && t.Kind != front.Char || t.IsFloat() {
		if value := l.constantIn(e); value.Known {
			return l.known(value)
		}
	}
	switch e := e.(type) {
	case *front.Paren:
		return l.value(e.X)
	case *front.KeywordArg:
		return l.value(e.X)
	case *front.Literal:
		return l.pure(l.unit.Text(e), e.Type())
	case *front.Ident:
		return l.fortranName(e)
	case *front.Member:
		if position := l.builtinAxis(e); position != nil {
			return position
		}
		return l.read(e)
	case *front.Substring:
		return l.pure("substring", e.Type().Element(), l.read(e))
	case *front.ArrayRef, *front.Coindexed:
		return l.read(e)
	case *front.Inquiry:
		if e.Name == "re" || e.Name == "im" {
			return l.read(e)
		}
		return l.named(l.unit.Text(e), ir.Outside)
	case *front.Unary:
		return l.fortranUnary(e)
	case *front.Binary:
		return l.fortranBinary(e)
	case *front.Conditional:
		arm := func(x front.Expr) func() *ir.Instr { return func() *ir.Instr { return l.value(x) } }
		if e.Then != nil && e.Else != nil {
			return l.branch(l.condition(e.Cond), e.Cond, arm(e.Then), arm(e.Else))
		}
	case *front.Call:
		if e.LValue() {
			return l.read(e)
		}
		return l.fortranCall(e)
	case *front.Applied:
		return l.applied(e)
	case *front.Constructed:
		if value := l.structure(e); value != nil {
			return value
		}
		return l.pure("constructed", e.Type(), l.elements(e.Elems)...)
	case *front.ImpliedDo:
		l.doLoop(&front.ExprStmt{Span: e.Span, X: e}, e.Control, func() { l.elements(e.Elems) })
	case *front.Triplet:
		l.elements([]front.Expr{e.Lower, e.Upper, e.Stride})
	}
	return l.outside(e.Type().Element())
}

// constantIn returns the value of a literal, a named constant, or a sign or inquiry applied to one.
// The executor folds the rest, and asking at each level of a long sum would take quadratic time.
func (l *lowerer) constantIn(e front.Expr) front.Value {
	switch e.(type) {
	case *front.Literal, *front.Ident, *front.Unary, *front.Call:
		return l.unit.Eval(e)
	}
	return front.Value{}
}

func (l *lowerer) elements(list []front.Expr) (values []*ir.Instr) {
	for _, e := range list {
		if e != nil {
			values = append(values, l.whole(e))
		}
	}
	return values
}

func (l *lowerer) fortranName(e *front.Ident) *ir.Instr {
	switch o := e.Object.(type) {
	case *front.Func:
		return l.funcRef(l.definitionOf(o))
	case *front.Enumerator:
		return l.named(e.Name, ir.Outside)
	case *front.Var:
		switch {
		case o.Model && o.Name == "warpsize":
			return l.integer(32)
		case o.Constexpr:
			return l.named(o.QualifiedName(), ir.Outside)
		case o.Type.Kind == front.Function && l.vars[o] != nil:
			return l.get(l.vars[o], anyPointer)
		}
		return l.read(e)
	}
	// It may be any variable of a module that was not found, even one that each thread has.
	return l.outside(e.Type())
}

var builtinPositions = map[string]ir.Position{"threadidx": ir.ThreadIndex, "blockidx": ir.BlockIndex, "blockdim": ir.BlockSize, "griddim": ir.GridSize}

// builtinAxis returns the value of threadIdx%x and its kin, which count from 1, or nil.
func (l *lowerer) builtinAxis(e *front.Member) *ir.Instr {
	v, field := front.VarOf(e.X), objectOf(e)
	if v == nil || !v.Model || field == nil {
		return nil
	}
	position, builtin := builtinPositions[v.Name]
	if !builtin {
		return nil
	}
	value := l.extract(l.axes(position, v.Type), field.(*front.Var))
	if position == ir.ThreadIndex || position == ir.BlockIndex {
		return l.binary(ir.Add, intType, value, l.integer(1))
	}
	return value
}

// read loads what a designator names.
func (l *lowerer) read(e front.Expr) *ir.Instr {
	if v := front.BaseVar(e); v != nil && v.Constexpr {
		return l.pure(v.QualifiedName(), e.Type().Element(), l.subscriptsOf(e)...)
	}
	addr, t := l.designator(e)
	if front.BaseVar(e).Has(front.IsVolatile) && t.IsArithmetic() {
		t = t.WithQualifiers(front.Volatile)
	}
	value := l.access(ir.Instr{Op: ir.Load, X: addr, Type: t, Node: e})
	if t.Kind == front.Array {
		return l.pure(ir.AllElements, t.Element(), value)
	}
	return value
}

// subscriptsOf returns what selects a part of a named constant.
func (l *lowerer) subscriptsOf(e front.Expr) []*ir.Instr {
	switch e := e.(type) {
	case *front.ArrayRef:
		return append(l.subscriptsOf(e.X), l.elements(e.Subscripts)...)
	case *front.Substring:
		return append(l.subscriptsOf(e.X), l.value(e.Range))
	case *front.Member:
		return append(l.subscriptsOf(e.X), l.pure(e.Name, intType))
	}
	return nil
}

// scalarOperand returns an operand with the type of one of its elements.
func (l *lowerer) scalarOperand(e front.Expr) operand { return operand{l.value(e), e.Type().Element()} }

func (l *lowerer) fortranUnary(e *front.Unary) *ir.Instr {
	if e.Func != nil {
		return l.callWith(e, e.Func, []front.Expr{e.X})
	}
	switch e.Op {
	case "+":
		return l.value(e.X)
	case "-":
		return l.arithmetic("-", operand{l.integer(0), intType}, l.scalarOperand(e.X))
	case ".not.":
		return l.unary(ir.Not, l.condition(e.X))
	}
	return l.pure(string(e.Op), e.Type().Element(), l.value(e.X))
}

func (l *lowerer) fortranBinary(e *front.Binary) *ir.Instr {
	if e.Func != nil {
		return l.callWith(e, e.Func, []front.Expr{e.X, e.Y})
	}
	// A compiler need not evaluate the second operand where the first decides.
	second := func() *ir.Instr { return l.condition(e.Y) }
	switch e.Op {
	case ".and.":
		return l.branch(l.condition(e.X), e.X, second, func() *ir.Instr { return l.integer(0) })
	case ".or.":
		return l.branch(l.unary(ir.Not, l.condition(e.X)), e.X, second, func() *ir.Instr { return l.integer(1) })
	}
	x, y := l.scalarOperand(e.X), l.scalarOperand(e.Y)
	switch {
	case e.Op == ".eqv.":
		return l.arithmetic("==", x, y)
	case e.Op == ".neqv.", e.Op == ".xor.":
		return l.arithmetic("!=", x, y)
	case e.Op == "**" && y.Op == ir.Const && y.N == 2:
		return l.arithmetic("*", x, x)
	case e.Op == "**" && x.Op == ir.Const && x.N == 2 && isIntegral(y.t):
		return l.binary(ir.Shl, wideType, l.integer(1), y.Instr)
	}
	return l.arithmetic(e.Op, x, y)
}
