package consteval

import (
	"math"
	"math/bits"
	"strings"

	"github.com/hpcvet/hpcvet/front"
)

// frame is one call.
type frame struct {
	this       value // a reference
	locals     []local
	resultType *front.Type
	result     value
}

type local struct {
	variable *front.Var
	ref      value
}

func (f *frame) lookup(v *front.Var) (value, bool) {
	for i := len(f.locals) - 1; i >= 0; i-- {
		if f.locals[i].variable == v {
			return f.locals[i].ref, true
		}
	}
	return value{}, false
}

// bind gives a variable its initial value.
func (f *frame) bind(v *front.Var, initial value) {
	if !v.Type.IsReference() {
		initial = temporary(initial)
	}
	f.locals = append(f.locals, local{v, initial})
}

func (r *run) call(e *front.Call) value {
	if e.Launch != nil {
		return r.reject()
	}
	f, fun := e.Func, front.Unparen(e.Fun)
	if name, ok := fun.(*front.Ident); ok && (f == nil || f.Model) {
		if builtin, ok := strings.CutPrefix(name.Name, "__builtin_"); ok {
			return r.builtin(builtin, e)
		}
	}
	member, isMember := fun.(*front.Member)
	switch {
	case f == nil:
		v := r.load(fun)
		if f, _ = v.object.(*front.Func); v.kind != function || f.IsMethod() {
			return r.stuck()
		}
	case !f.IsMethod():
	case isMember && member.Type().Kind != front.Record:
		return r.invoke(f, r.object(member), e.Args)
	case fun.Type().Kind == front.Record:
		return r.invoke(f, r.materialize(r.eval(fun)), e.Args)
	default:
		return r.giveUp()
	}
	return r.invoke(f, value{}, e.Args)
}

// operator calls an overloaded operator.
func (r *run) operator(f *front.Func, op front.Op, operands ...front.Expr) value {
	switch {
	case strings.TrimPrefix(f.Name, "operator") != string(op): // a rewritten comparison
		return r.giveUp()
	case op == "=" && f.Trivial:
		v := r.initialize(operands[0].Type(), operands[1])
		return r.store(r.materialize(r.eval(operands[0])), v)
	case f.IsMethod():
		return r.invoke(f, r.materialize(r.eval(operands[0])), operands[1:])
	}
	return r.invoke(f, value{}, operands)
}

// invoke calls f. The result is a reference if f returns one.
func (r *run) invoke(f *front.Func, this value, args []front.Expr) value {
	if !f.Constexpr && f.Kind != front.LambdaBody {
		return r.callAtRunTime(f, args)
	}
	initials := make([]value, len(f.Params))
	for i, param := range f.Params {
		if i < len(args) {
			initials[i] = r.initialize(param.Type, args[i])
		} else if r.Env.NeedInit(param); param.Init != nil { // or else it is the int of a postfix ++
			initials[i] = r.initialize(param.Type, param.Init)
		}
	}
	if r.failed {
		return value{}
	}
	if r.Env.NeedBody(f); f.Body == nil && f.Model {
		return r.libraryFunction(f, initials)
	}
	if f.Body == nil || f.Virtual || len(f.Params) != len(initials) || len(args) > len(initials) || r.calls == maxCalls {
		return r.giveUp()
	}
	callee := &frame{this: this, resultType: f.Type.Elem}
	if f.Kind == front.LambdaBody {
		r.bindCaptures(f, callee)
	}
	for i, param := range f.Params {
		callee.bind(param, initials[i])
	}
	caller := r.frame
	r.frame = callee
	r.calls++
	for _, init := range f.Inits {
		r.initMember(this, init)
	}
	if r.execute(f.Body) != returning && f.Kind != front.Constructor && callee.resultType.Kind != front.Void {
		r.stuck()
	}
	r.calls--
	r.frame = caller
	return callee.result
}

// callAtRunTime judges a call of a function that is not constexpr.
func (r *run) callAtRunTime(f *front.Func, args []front.Expr) value {
	for _, arg := range args {
		if r.frame == nil {
			r.load(arg)
		}
	}
	// Compilers fold sqrt(4.0) and strlen("a"), and may make a special member constexpr.
	pure := f.Model && f.Attr("hpcvet::state") == nil && f.Attr("hpcvet::io") == nil
	if pure && !r.failed && len(args) > 0 || f.Implicit || f.Defaulted {
		return r.giveUp()
	}
	return r.reject()
}

func (r *run) bindCaptures(f *front.Func, callee *frame) {
	class := f.Class()
	if class == nil || class.Lambda == nil {
		r.giveUp()
		return
	}
	closure := callee.this
	callee.this = value{}
	for i, capture := range class.Lambda.Captures {
		ref := r.inside(closure, i, false)
		if capture.ByRef {
			if slot := r.slot(ref); slot != nil {
				ref = *slot
			}
		}
		if capture.Var == nil {
			callee.this = ref
		} else {
			callee.locals = append(callee.locals, local{capture.Var, ref})
		}
	}
}

// libraryFunction evaluates the constexpr functions of the model headers that matter most.
func (r *run) libraryFunction(f *front.Func, args []value) value {
	result := f.Type.Elem
	if (f.Name == "move" || f.Name == "forward") && len(args) == 1 && result.IsReference() {
		return args[0]
	}
	if f.Name != "min" && f.Name != "max" || len(args) != 2 || !result.NonReference().IsArithmetic() {
		return r.giveUp()
	}
	var numbers [2]value
	t := result.NonReference()
	for i, arg := range args {
		from := f.Params[i].Type.NonReference()
		numbers[i] = r.convert(r.rvalue(arg, from), from, t)
	}
	op := front.Op("<")
	if f.Name == "max" {
		op = ">"
	}
	comparison, _ := r.operate(op, numbers[1], numbers[0], t, t)
	if second, _ := r.truth(comparison); second {
		return numbers[1]
	}
	return numbers[0]
}

// builtin evaluates a call of __builtin_ and the name.
func (r *run) builtin(name string, e *front.Call) value {
	switch name {
	case "inf", "inff", "infl", "huge_val", "huge_valf", "huge_vall":
		return floatValue(math.Inf(1))
	case "constant_p", "is_constant_evaluated", "nan", "nanf", "nanl", "LINE", "FILE", "FUNCTION":
		return value{} // constant, but the value depends on the compiler or the context
	case "unreachable", "trap":
		return r.reject()
	}
	if len(e.Args) == 0 {
		return r.giveUp()
	}
	x, from := r.load(e.Args[0]), arithmeticKind(e.Args[0].Type())
	if x.kind == noValue {
		return r.stuck()
	}
	switch name {
	case "expect", "expect_with_probability":
		return r.convertNumber(x, from, front.Long)
	case "strlen":
		for length := int64(0); r.spend(1); length++ {
			slot := r.slot(r.dereference(r.pointerOperation("+", x, intValue(length))))
			if slot == nil || slot.kind != integer {
				return r.stuck()
			}
			if slot.n == 0 {
				return intValue(length)
			}
		}
	case "fabs", "fabsf", "fabsl":
		if x = r.convertNumber(x, from, e.T.Kind); x.kind == floating {
			return floatValue(math.Abs(x.float()))
		}
	case "abs", "labs", "llabs":
		if x = r.convertNumber(x, from, e.T.Kind); x.kind == integer {
			return intValue(r.wrap(max(x.n, -x.n), e.T.Kind))
		}
	}
	if x.kind != integer {
		return r.giveUp()
	}
	switch name {
	case "bswap16":
		return intValue(int64(bits.ReverseBytes16(uint16(x.n))))
	case "bswap32":
		return intValue(int64(bits.ReverseBytes32(uint32(x.n))))
	case "bswap64":
		return intValue(int64(bits.ReverseBytes64(uint64(x.n))))
	}
	operand, width := uint64(uint32(x.n)), 32
	if strings.HasSuffix(name, "l") {
		operand, width = uint64(x.n), 64
	}
	if n, ok := bitFunction(strings.TrimRight(name, "l"), operand, width); ok {
		return intValue(int64(n))
	}
	return r.giveUp()
}
