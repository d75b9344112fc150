package consteval

import (
	"strings"

	"github.com/hpcvet/hpcvet/front"
)

// load evaluates e as an rvalue.
func (r *run) load(e front.Expr) value { return r.rvalue(r.eval(e), e.Type()) }

// eval evaluates e; an lvalue gives a reference.
func (r *run) eval(e front.Expr) value {
	if e == nil || !e.Type().Known() || r.failed && r.frame != nil {
		if !r.failed || r.frame == nil {
			r.giveUp()
		}
		return value{}
	}
	if !r.spend(1) {
		return value{}
	}
	r.depth++
	v := r.evalNode(e)
	r.depth--
	return v
}

func (r *run) evalNode(e front.Expr) value {
	switch e := e.(type) {
	case *front.Literal:
		return r.literal(e)
	case *front.Paren:
		return r.eval(e.X)
	case *front.Ident:
		return r.named(e.Object)
	case *front.This:
		if r.frame != nil && r.frame.this.kind == reference {
			return r.frame.this.as(pointer)
		}
		r.disputed = true // C++23 allows it where nothing is read
		return value{kind: pointer, access: atRunTime, transient: true}
	case *front.Unary:
		return r.unary(e)
	case *front.Binary:
		return r.binary(e)
	case *front.Conditional:
		return r.conditional(e)
	case *front.Index:
		if e.Func != nil {
			return r.operator(e.Func, "[]", e.X, e.Index)
		}
		return r.dereference(r.pointerOperation("+", r.load(e.X), r.load(e.Index)))
	case *front.Member:
		return r.member(e)
	case *front.Call:
		return r.call(e)
	case *front.Cast:
		return r.cast(e)
	case *front.Construct:
		return r.construct(e)
	case *front.InitList:
		return r.initList(e.T, e)
	case *front.Lambda:
		return r.closure(e)
	case *front.Unevaluated:
		return r.measure(e)
	case *front.Throw:
		return r.reject()
	case *front.New, *front.Delete:
		if r.frame == nil { // C++20 allows them for the length of a call
			return r.reject()
		}
	}
	return r.giveUp()
}

func (r *run) literal(e *front.Literal) value {
	switch e.Kind {
	case front.NullLiteral:
		return intValue(0)
	case front.StringLiteral:
		return value{kind: reference, access: readable, slots: []value{r.characters(e, 0)}}
	}
	return r.imported(e.Value)
}

// characters returns a string as an array of at least the length.
func (r *run) characters(e *front.Literal, length int64) value {
	kind := e.T.Element().Kind
	if length = max(length, e.T.Len, 1); length > maxElements || !r.spend(int(length)) {
		return value{}
	}
	slots := make([]value, 0, length)
	if r.scalarSize(kind) == 1 {
		for i := range len(e.Text) {
			slots = append(slots, intValue(r.wrap(int64(e.Text[i]), kind)))
		}
	} else {
		for _, c := range e.Text {
			slots = append(slots, intValue(int64(c)))
		}
	}
	for slots = append(slots, intValue(0)); int64(len(slots)) < length; {
		slots = append(slots, intValue(0))
	}
	return value{kind: aggregate, slots: slots}
}

func (r *run) named(object front.Object) value {
	switch object := object.(type) {
	case *front.Var:
		return r.variable(object)
	case *front.Enumerator:
		return r.imported(object.Value)
	case *front.Func:
		return value{kind: function, object: object}
	}
	return r.giveUp()
}

func (r *run) dereference(p value) value {
	switch p.kind {
	case pointer:
		return p.as(reference)
	case function:
		return p
	}
	return r.stuck()
}

// object evaluates the left side of a member access to a reference.
func (r *run) object(e *front.Member) value {
	if e.Arrow {
		return r.dereference(r.load(e.X))
	}
	return r.materialize(r.eval(e.X))
}

func (r *run) member(e *front.Member) value {
	field, ok := e.Object.(*front.Var)
	if !ok || field.Kind != front.Field {
		return r.named(e.Object)
	}
	ref := r.field(r.object(e), field)
	if field.Type.IsReference() {
		if slot := r.slot(ref); slot != nil {
			return *slot
		}
		return value{}
	}
	if field.BitField && ref.access < atRunTime { // its width is not known
		ref.access = unknowable
	}
	if field.Mutable && (ref.access == readable || ref.access == folded) {
		ref.access = atRunTime
	}
	return ref
}

func (r *run) unary(e *front.Unary) value {
	if e.Func != nil {
		return r.operator(e.Func, e.Op, e.X)
	}
	switch e.Op {
	case "*":
		return r.dereference(r.load(e.X))
	case "&":
		if e.T.Kind == front.MemberPointer {
			return value{}
		}
		v := r.materialize(r.eval(e.X))
		if v.kind == reference {
			v.kind = pointer
		}
		return v
	case "++", "--":
		ref := r.eval(e.X)
		old := r.rvalue(ref, e.X.Type())
		if ref = r.update(ref, old, e.X.Type(), e.Op[:1], intValue(1), front.Basic(front.Int)); e.Postfix {
			return old
		}
		return ref
	}
	x, from := r.load(e.X), arithmeticKind(e.X.Type())
	if x.kind == noValue {
		return x
	}
	switch e.Op {
	case "!":
		holds, _ := r.truth(x)
		return boolValue(!holds)
	case "+":
		return x
	case "-":
		if x.kind == floating {
			return floatValue(-x.float())
		}
		x, _ = r.arithmetic("-", intValue(0), x, front.Int, from)
		return x
	case "~":
		x, _ = r.arithmetic("^", intValue(-1), x, front.Int, from)
		return x
	}
	return r.giveUp()
}

func (r *run) binary(e *front.Binary) value {
	if e.Func != nil {
		return r.operator(e.Func, e.Op, e.X, e.Y)
	}
	switch op := e.Op; {
	case op == ",":
		r.eval(e.X)
		r.notConstant = r.notConstant || r.Language == front.C
		return r.eval(e.Y)
	case op == "&&" || op == "||":
		if holds, ok := r.truth(r.load(e.X)); ok && holds == (op == "||") {
			return boolValue(holds)
		}
		holds, _ := r.truth(r.load(e.Y))
		return boolValue(holds)
	case op == "=":
		v := r.initialize(e.X.Type(), e.Y)
		return r.store(r.eval(e.X), v)
	case op.Assigns():
		y := r.load(e.Y)
		ref := r.eval(e.X)
		return r.update(ref, r.rvalue(ref, e.X.Type()), e.X.Type(), op[:len(op)-1], y, e.Y.Type())
	}
	x := r.load(e.X)
	v, _ := r.operate(e.Op, x, r.load(e.Y), e.X.Type(), e.Y.Type())
	return v
}

func (r *run) operate(op front.Op, x, y value, xType, yType *front.Type) (value, front.Kind) {
	xKind, yKind := arithmeticKind(xType), arithmeticKind(yType)
	if xKind > front.Complex || yKind > front.Complex {
		return r.pointerOperation(op, x, y), front.Pointer
	}
	return r.arithmetic(op, x, y, xKind, yKind)
}

// update carries out a compound assignment.
func (r *run) update(ref, old value, t *front.Type, op front.Op, y value, yType *front.Type) value {
	v, kind := r.operate(op, old, y, t, yType)
	if kind != front.Pointer {
		v = r.convertNumber(v, kind, arithmeticKind(t))
	}
	return r.store(ref, v)
}

func (r *run) conditional(e *front.Conditional) value {
	condition := r.load(e.Cond)
	holds, ok := r.truth(condition)
	branch := e.Else
	switch {
	case !ok:
		if e.Then != nil {
			r.eval(e.Then)
		}
		r.eval(e.Else)
		return value{}
	case holds && e.Then == nil:
		return r.convert(condition, e.Cond.Type(), e.T)
	case holds:
		branch = e.Then
	}
	if e.IsLValue {
		return r.eval(branch)
	}
	return r.initialize(e.T, branch)
}

func (r *run) cast(e *front.Cast) value {
	if e.X == nil {
		return r.giveUp()
	}
	from := e.X.Type()
	switch {
	case e.Func != nil && e.Func.Kind == front.Conversion:
		v := r.invoke(e.Func, r.materialize(r.eval(e.X)), nil)
		if result := e.Func.Type.Elem.NonReference(); !e.IsLValue {
			v = r.convert(r.rvalue(v, result), result, e.T)
		}
		return v
	case e.Func != nil || e.Keyword == "dynamic_cast":
		return r.giveUp()
	case e.T.Kind == front.Void:
		r.eval(e.X)
		return value{}
	case e.Keyword == "reinterpret_cast":
		r.disputed = true
	}
	if e.IsLValue || e.T.Kind == front.Record && from.Kind == front.Record { // a cast to a reference
		return retarget(r.eval(e.X), from, e.T)
	}
	return r.initialize(e.T, e.X)
}

// retarget makes a reference or pointer useless if it now means another type.
func retarget(v value, from, to *front.Type) value {
	if v.kind >= reference && v.access < atRunTime && from.Kind != to.Kind {
		v.access, v.slots = unknowable, nil
	}
	return v
}

// convert converts an rvalue.
func (r *run) convert(v value, from, to *front.Type) value {
	from = from.Decayed()
	switch kind := arithmeticKind(to); {
	case !to.Known():
		return r.giveUp()
	case kind == front.Void:
		return value{}
	case kind <= front.Complex:
		if from.Kind == front.Pointer && kind != front.Bool {
			r.disputed = true
		}
		return r.convertNumber(v, arithmeticKind(from), kind)
	case kind == front.Pointer && from.Kind == front.Pointer:
		return retarget(v, from.Elem, to.Elem)
	case kind == front.Pointer && v.kind == integer && v.n != 0:
		r.disputed = true
	case kind == front.Record && v.kind != noValue && v.object != front.Object(to.Class):
		return r.rvalue(r.base(temporary(v), to.Class), to)
	}
	return v
}

// measure evaluates sizeof and alignof.
func (r *run) measure(e *front.Unevaluated) value {
	wantsAlignment := strings.Contains(e.Keyword, "lignof")
	if e.Keyword != "sizeof" && !wantsAlignment || e.Operand == nil {
		return r.giveUp()
	}
	t := e.Operand.NonReference()
	for array := t; array.Kind == front.Array; array = array.Elem {
		if array.Len == front.VariableLength && !wantsAlignment {
			return r.reject()
		}
	}
	size, align, ok := r.Layout(t)
	switch {
	case ok && !wantsAlignment:
		return intValue(size)
	case ok && e.X == nil:
		return intValue(align)
	case !t.FullyKnown() || t.Element().Kind == front.Record && t.Element().Class.Templated:
		return r.giveUp()
	}
	return value{}
}
