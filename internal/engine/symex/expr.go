package symex

import (
	"math"

	"github.com/hpcvet/hpcvet/front"
)

func (x *executor) condition(e front.Expr) *Term { return x.truth(x.value(e)) }

func (x *executor) valueAs(e front.Expr, to *front.Type) *Term {
	return x.convert(x.value(e), x.typeOf(e), to)
}

// discard runs e for its effects.
func (x *executor) discard(e front.Expr) {
	if e != nil {
		x.run(e)
	}
}

// value runs e and returns its value.
func (x *executor) value(e front.Expr) *Term {
	t, isAddress := x.run(e)
	if isAddress {
		return x.load(t, e.Type(), e)
	}
	return t
}

// reference runs e and returns its address, or that of a temporary.
func (x *executor) reference(e front.Expr) *Term {
	t, isAddress := x.run(e)
	if isAddress {
		return t
	}
	return x.allocate(nil, t)
}

// run returns the address of the object that e designates, or else its value.
func (x *executor) run(e front.Expr) (t *Term, isAddress bool) {
	if x.steps++; x.now == nil {
		return x.unknown(), false
	}
	switch e := e.(type) {
	case *front.Paren:
		return x.run(e.X)
	case *front.Literal:
		return x.literal(e), false
	case *front.Ident:
		if e.Object == nil && x.constants[e.Name] != nil {
			return x.constants[e.Name], false
		}
		return x.name(e, e.Object)
	case *front.This:
		return x.frame.this, false
	case *front.Member:
		return x.selectMember(e)
	case *front.Index:
		if e.Func != nil {
			return x.operator(e, e.Func, e.X, e.Index)
		}
		return x.index(e)
	case *front.Unary:
		if e.Func != nil {
			return x.operator(e, e.Func, e.X)
		}
		return x.unary(e)
	case *front.Binary:
		if e.Func != nil && !(e.Op == "=" && copiesBits(e.Func)) {
			return x.operator(e, e.Func, e.X, e.Y)
		}
		return x.binaryExpr(e)
	case *front.Conditional:
		return x.conditional(e)
	case *front.Cast:
		return x.cast(e)
	case *front.Call:
		return x.call(e)
	case *front.Construct, *front.InitList:
		addr := x.allocate(nil, nil)
		x.initialise(addr, e.Type(), e)
		return addr, true
	case *front.Unevaluated:
		if n, ok := x.unit.Int(e); ok {
			return x.constant(n), false
		}
	case *front.Lambda:
		return x.closure(e), false
	case *front.New:
		return x.newExpr(e), false
	case *front.Delete:
		x.deleteExpr(e)
	case *front.Throw:
		x.stop()
	case *front.StmtExpr:
		x.block(e.Body)
	default:
		front.Children(e, func(n front.Node) { x.lose(n.(front.Expr)) })
		x.hide(e)
	}
	return x.unknown(), false
}

// lose runs an operand of something that is not understood.
func (x *executor) lose(e front.Expr) {
	t, isAddress := x.run(e)
	if isAddress && e.Type().Kind != front.Array {
		addr := t
		if o := addr.Target(); o != nil && (o.Storage <= Static || o.Storage == Shared && e.Type().IsScalar()) {
			t = x.load(addr, e.Type(), e)
		}
		if !e.Type().IsConst() {
			x.clobber(addr, e)
		}
	}
	x.forget(t)
	x.escape(t, e)
}

func (x *executor) literal(e *front.Literal) *Term {
	switch {
	case e.Kind == front.StringLiteral:
		return x.address(&Object{Storage: Static, Node: e})
	case e.Kind == front.NullLiteral:
		return x.constant(0)
	}
	return x.known(e.Value)
}

func (x *executor) known(v front.Value) *Term {
	switch {
	case !v.Known:
		return x.unknown()
	case !v.IsFloat:
		return x.constant(v.Int)
	case v.Float == math.Trunc(v.Float) && math.Abs(v.Float) < 1<<53:
		return x.intern(shape{Op: ToFloat, X: x.constant(int64(v.Float))})
	}
	return x.mix(int64(math.Float64bits(v.Float)))
}

func (x *executor) name(e front.Expr, object front.Object) (*Term, bool) {
	switch o := object.(type) {
	case *front.Enumerator:
		return x.known(o.Value), false
	case *front.Func:
		return x.mix(int64(o.Pos)), false
	case *front.Var:
		if o.Model {
			return x.builtin(o), false
		}
		if x.frame.vars[o] == nil && (o.Constexpr || o.Type.IsConst()) && o.Init != nil && o.Memory == front.OrdinaryMemory {
			if value := x.constantVar(e, o); value != nil {
				return value, false
			}
		}
		return x.addressOf(o), true
	}
	return x.unknown(), true
}

// constantVar returns the value of a constant that is declared outside the
// running function, or nil.
func (x *executor) constantVar(e front.Expr, v *front.Var) *Term {
	if v.Type.IsArithmetic() || v.Type.Kind == front.Enumeration {
		if value := x.unit.Eval(e); value.Known {
			return x.known(value)
		}
		return nil
	}
	made, ok := front.Unparen(v.Init).(*front.Construct)
	if !ok || !isDim3(v.Type) {
		return nil
	}
	for _, arg := range made.Args {
		if _, ok := x.unit.Int(arg); !ok {
			return nil
		}
	}
	return x.value(made)
}

func (x *executor) selectMember(e *front.Member) (*Term, bool) {
	field, ok := e.Object.(*front.Var)
	if !ok || field.Kind != front.Field {
		if e.Object == nil {
			x.lose(e.X)
		}
		return x.name(e, e.Object)
	}
	var addr *Term
	if e.Arrow || e.X.Type().Kind == front.Pointer {
		addr = x.member(x.value(e.X), field)
	} else if object, isAddress := x.run(e.X); isAddress {
		addr = x.member(object, field)
	} else {
		return x.noticed(x.field(object, field)), field.Type.IsReference()
	}
	if field.Type.IsReference() {
		return x.load(addr, front.PointerTo(field.Type.Elem), e), true
	}
	if field.Type.Kind == front.Array {
		// Keep the elements, which are not followed, apart from the field.
		element := x.intern(shape{Op: Add, X: addr, Y: x.constant(0)})
		element.Base = addr.Base
		return element, true
	}
	return addr, true
}

func (x *executor) index(e *front.Index) (*Term, bool) {
	array, index := e.X, e.Index
	if array.Type().IsInteger() {
		array, index = index, array
	}
	if array.Type().Decayed().Kind != front.Pointer {
		x.lose(array)
		x.discard(index)
		return x.unknown(), true
	}
	return x.advance(x.value(array), x.value(index), e.Type()), true
}

// advance moves a pointer by a number of elements.
func (x *executor) advance(pointer, count *Term, element *front.Type) *Term {
	return x.offset(pointer, x.binary(Mul, Width{}, count, x.sizeOf(element)))
}

func (x *executor) sizeOf(t *front.Type) *Term {
	if size, ok := x.unit.SizeOf(t); ok {
		return x.constant(size)
	}
	if t.Kind == front.Void {
		return x.constant(1)
	}
	if t.Kind == front.Array && t.LenExpr != nil && len(x.constants) > 0 && x.typeOf(t.LenExpr).IsInteger() {
		return x.binary(Mul, Width{}, x.value(t.LenExpr), x.sizeOf(t.Elem))
	}
	return x.unknown()
}

func (x *executor) unary(e *front.Unary) (*Term, bool) {
	t := e.X.Type()
	switch e.Op {
	case "*":
		if t.Decayed().Kind != front.Pointer {
			x.lose(e.X)
			return x.unknown(), true
		}
		return x.value(e.X), true
	case "&":
		if addr, isAddress := x.run(e.X); isAddress || t.Class != nil && t.Class.Model && t.Class.Name == "device_reference" {
			return addr, false
		}
		return x.unknown(), false // a function, or a proxy with an operator of its own
	case "!":
		return x.not(x.condition(e.X)), false
	case "++", "--":
		addr := x.reference(e.X)
		old := x.load(addr, t, e.X)
		changed := x.arithmetic(e.Op[:1], old, t, x.constant(1), front.Basic(front.Int))
		x.modify(addr, changed, t, e.X)
		if e.Postfix {
			return old, false
		}
		return changed, false
	case "+":
		return x.value(e.X), false
	case "-":
		return x.arithmetic("-", x.constant(0), front.Basic(front.Int), x.value(e.X), t), false
	case "~":
		return x.arithmetic("^", x.value(e.X), t, x.constant(-1), front.Basic(front.Int)), false
	}
	return x.mix(int64(e.Pos()), x.value(e.X)), false
}

func (x *executor) modify(addr, value *Term, t *front.Type, at front.Node) {
	if event := x.store(addr, value, t, at); event != nil {
		event.Update = true
	}
}

func (x *executor) binaryExpr(e *front.Binary) (*Term, bool) {
	left, right := x.typeOf(e.X), x.typeOf(e.Y)
	switch {
	case e.Op == ",":
		x.discard(e.X)
		return x.run(e.Y)
	case e.Op == "&&" || e.Op == "||":
		return x.shortCircuit(e), false
	case e.Op == "=":
		value := x.valueAs(e.Y, left)
		x.store(x.reference(e.X), value, left, e.X)
		return value, false
	case e.Op.Assigns():
		operand := x.value(e.Y)
		addr := x.reference(e.X)
		value := x.arithmetic(e.Op[:len(e.Op)-1], x.load(addr, left, e.X), left, operand, right)
		switch {
		case left.IsInteger() && right.IsInteger() && widthOf(left) != commonWidth(widthOf(left), widthOf(right)):
			value = x.convert(value, front.Basic(front.Long), left)
		case left.IsInteger() && right.IsFloat():
			value = x.convert(value, right, left)
		}
		x.modify(addr, value, left, e.X)
		return value, false
	case !left.Known() && (e.Op == ">>" || e.Op == "<<"):
		x.lose(e.X) // perhaps a stream
		x.lose(e.Y)
		return x.unknown(), false
	}
	return x.arithmetic(e.Op, x.value(e.X), left, x.value(e.Y), right), false
}

func (x *executor) shortCircuit(e *front.Binary) *Term {
	first, second := x.condition(e.X), x.constant(0)
	if x.now == nil {
		return first
	}
	op, goesOn := And, first
	if e.Op == "||" {
		op, goesOn = Or, x.not(first)
	}
	ran := false
	x.branch(goesOn, e.X, func() { second, ran = x.condition(e.Y), true }, func() {})
	if !ran {
		return x.constant(truth(op == Or))
	}
	return x.logical(op, first, second)
}

func (x *executor) conditional(e *front.Conditional) (*Term, bool) {
	tested := x.value(e.Cond)
	if x.now == nil {
		return tested, false
	}
	var yes, no *Term
	arm := func(value *Term) *Term {
		if x.now == nil {
			return nil
		}
		return value
	}
	x.branch(x.truth(tested), e.Cond, func() {
		if e.Then != nil {
			yes = arm(x.valueAs(e.Then, e.Type()))
		} else {
			yes = tested
		}
	}, func() { no = arm(x.valueAs(e.Else, e.Type())) })
	switch {
	case yes != nil && no != nil:
		return x.choose(x.truth(tested), yes, no), false
	case yes != nil:
		return yes, false
	case no != nil:
		return no, false
	}
	return x.unknown(), false
}

func (x *executor) cast(e *front.Cast) (*Term, bool) {
	switch {
	case e.Func != nil:
		return x.operator(e, e.Func, e.X)
	case e.Type().Kind == front.Void:
		x.discard(e.X)
		return x.unknown(), false
	case e.LValue():
		addr := x.reference(e.X)
		if o := addr.Target(); o != nil && o.Storage == Stack && e.Type().Kind != e.X.Type().Kind {
			x.forget(addr)
			return x.unknown(), true
		}
		return addr, true
	}
	return x.valueAs(e.X, e.Type()), false
}
