package concurrent

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/engine/affine"
)

// eval returns the value of e, and records its accesses.
func (w *walker) eval(e front.Expr) value {
	w.fuel--
	e = front.Unparen(e)
	if isCall(e) {
		v, refers := w.call(e, true)
		if refers {
			return w.read(w.deref(v), e)
		}
		return v
	}
	switch e := e.(type) {
	case *front.Literal, *front.Unevaluated:
		return w.constant(e)
	case *front.Ident, *front.Member, *front.Index:
		if v := front.VarOf(e); v != nil && (v.Type.IsConst() || v.Constexpr) && v.Init != nil && v.Kind != front.Param && v.Kind != front.Field {
			if n, known := w.unit.Int(e); known {
				return value{n: affine.Const(n)}
			}
		}
		if id, ok := e.(*front.Ident); ok && front.VarOf(id) == nil {
			return w.constant(e)
		}
		return w.read(w.place(e), e)
	case *front.This:
		return w.frame.this
	case *front.Unary:
		return w.unary(e)
	case *front.Binary:
		return w.binary(e)
	case *front.Conditional:
		return w.conditional(e, w.eval)
	case *front.Cast:
		return w.convert(w.eval(e.X), e.X.Type(), e.Type())
	case *front.Lambda:
		return w.lambda(e)
	case *front.StmtExpr:
		w.stmt(e.Body)
		return w.unknown()
	case *front.Throw:
		w.operands(e)
		w.dead = true
	case *front.InitList:
		if len(e.Elems) == 1 && e.Type().IsScalar() {
			return w.eval(e.Elems[0])
		} else if len(e.Elems) == 0 && e.Type().IsScalar() {
			return value{}
		}
		return w.mix(w.operands(e)...)
	case *front.Construct:
		if len(e.Args) == 1 {
			return w.convert(w.eval(e.Args[0]), e.Args[0].Type(), e.Type())
		}
		return w.mix(w.operands(e)...)
	default:
		w.operands(e)
	}
	return w.unknown()
}

func (w *walker) operands(e front.Node) (values []value) {
	front.Children(e, func(n front.Node) {
		if operand, ok := n.(front.Expr); ok {
			values = append(values, w.eval(operand))
		}
	})
	return values
}

func (w *walker) constant(e front.Expr) value {
	if n, known := w.unit.Int(e); known {
		return value{n: affine.Const(n)}
	}
	switch e := e.(type) {
	case *front.Literal:
		if e.Kind == front.NullLiteral {
			return value{}
		}
		return value{n: w.named("'"+e.Text, origin{})}
	case *front.Ident:
		// A name that is not known may be a macro or variable of a missing header.
		return value{n: w.named(e.Name, origin{})}
	}
	return value{n: w.named(w.unit.Text(e), origin{})}
}

// read returns the value of the lvalue e, which is at p.
func (w *walker) read(p place, e front.Expr) value {
	switch t := e.Type(); t.Kind {
	case front.Array:
		return w.pointerTo(p.then(step{kind: indexStep, extent: w.extent(t)}))
	case front.Function:
		return w.mix()
	}
	w.record(p, Access{Expr: e})
	if e.Type().Qual&(front.Volatile|front.Atomic) != 0 && p.whole() && p.object.contended {
		w.forget(p.object, origin{in: w.scope, synced: true})
	}
	return w.load(p, e.Type())
}

func (w *walker) extent(t *front.Type) affine.Poly {
	if t.Len == front.VariableLength && t.LenExpr != nil {
		return w.quietly(t.LenExpr).n
	}
	return affine.Const(max(t.Len, 0))
}

// quietly evaluates e a second time, or ahead of its turn.
func (w *walker) quietly(e front.Expr) value {
	events, outside, mark, before := len(w.events), len(w.outside), len(w.trail), w.path
	v := w.eval(e)
	w.undo(mark)
	w.events, w.outside, w.path = w.events[:events], w.outside[:outside], before
	return v
}

// place returns the place that e names. For an rvalue it evaluates e, and the place is unknown.
func (w *walker) place(e front.Expr) place { return w.placeFor(e, false) }

// placeFor is place for a user that may only read it.
func (w *walker) placeFor(e front.Expr, onlyRead bool) place {
	e = front.Unparen(e)
	if isCall(e) {
		if v, refers := w.call(e, onlyRead); refers {
			return w.deref(v)
		}
		return place{}
	}
	switch e := e.(type) {
	case *front.Ident:
		if v, ok := e.Object.(*front.Var); ok {
			return w.variable(v)
		}
		return place{}
	case *front.Member:
		return w.member(e)
	case *front.Index:
		x, index := e.X, e.Index
		if x.Type().IsInteger() {
			x, index = index, x
		}
		pointer, n := w.eval(x), w.number(w.eval(index))
		if !isPointer(x.Type()) {
			return place{}
		}
		return w.deref(pointer).moved(n)
	case *front.Section:
		p := w.deref(w.eval(e.X))
		if e.Lower != nil {
			p = p.moved(w.number(w.eval(e.Lower)))
		}
		return p
	case *front.Unary:
		switch {
		case e.Op == "*" && isPointer(e.X.Type()):
			return w.deref(w.eval(e.X))
		case e.Op == "__real__" || e.Op == "__imag__":
			return w.place(e.X).then(step{kind: viewStep, elem: e.Type()}).then(step{kind: indexStep, index: affine.Const(int64(e.Op[2]))})
		}
	case *front.Cast:
		if e.LValue() || e.Type().Kind == front.Record && e.X.Type().Kind == front.Record {
			return w.place(e.X)
		}
	case *front.Conditional:
		if e.LValue() {
			return w.deref(w.conditional(e, func(branch front.Expr) value { return w.pointerTo(w.place(branch)) }))
		}
	}
	w.eval(e)
	return place{}
}

func (w *walker) member(e *front.Member) place {
	field, _ := e.Object.(*front.Var)
	if p, copied := w.vars[front.VarOf(e)]; copied && field != nil {
		return p
	}
	var p place
	if !e.Arrow {
		p = w.place(e.X)
	} else if pointer := w.eval(e.X); isPointer(e.X.Type()) {
		p = w.deref(pointer)
	}
	switch {
	case field == nil:
		return place{}
	case field.Kind != front.Field:
		return w.variable(field)
	case field.Type.IsReference():
		return w.deref(w.load(p.then(step{field: field}), field.Type))
	}
	return p.then(step{field: field})
}

// number returns v as an integer.
func (w *walker) number(v value) affine.Poly {
	if v.target != nil {
		return w.named("&", origin{}, v)
	}
	return v.n
}

func (w *walker) convert(v value, from, to *front.Type) value {
	from = from.Decayed()
	n, constant := v.n.Constant()
	switch {
	case !from.Known() || !to.Known():
		return v
	case to.Kind == front.Bool && from.Kind != front.Bool:
		return w.boolean(w.truth(v))
	case to.Kind == front.Pointer && from.Kind == front.Pointer:
		return w.view(v, from.Elem, to.Elem)
	case to.IsInteger() && from.IsInteger() && (to.Kind >= front.Short || from.Kind < front.Short):
		return v
	case to.IsInteger() && constant && v.target == nil && 0 <= n && n < 128:
		return v
	case to.IsInteger() || to.Kind == front.Pointer && from.IsInteger() && len(v.n) > 0:
		source := v.n.Symbol()
		computed := from.IsFloat() && source != nil && originOf(source) != nil && !originOf(source).loaded
		return value{n: w.named("("+to.String()+")", origin{rounded: computed}, v)}
	}
	return v
}

// view returns a pointer to the same address as a pointer to another type.
func (w *walker) view(v value, from, to *front.Type) value {
	if to.Kind == front.Void || from.Kind == front.Void && v.target == nil || front.Identical(from.Unqualified(), to.Unqualified()) ||
		from.Kind == front.Record && to.Kind == front.Record && len(from.Class.Bases)+len(to.Class.Bases) > 0 {
		return v
	}
	p := w.deref(v)
	if from.Kind == front.Void && (len(p.steps) == 0 || p.steps[len(p.steps)-1].kind != indexStep) {
		return v
	}
	return w.pointerTo(p.then(step{kind: viewStep, elem: to.Unqualified()}).then(step{kind: indexStep}))
}

func (w *walker) unary(e *front.Unary) value {
	switch e.Op {
	case "&":
		return w.pointerTo(w.place(e.X))
	case "++", "--":
		old, updated := w.update(e, e.X, e.Op[:1], value{n: affine.Const(1)}, front.Basic(front.Int))
		if e.Postfix {
			return old
		}
		return updated
	case "!":
		return w.boolean(w.test(e))
	case "*", "__real__", "__imag__":
		if e.Op != "*" || isPointer(e.X.Type()) {
			return w.read(w.place(e), e)
		}
	}
	x := w.eval(e.X)
	switch {
	case e.Op == "+" || e.Op == "->" && isPointer(e.X.Type()):
		return x
	case e.Op == "-" && e.Type().IsInteger():
		return value{n: x.n.Scale(-1)}
	case e.Op == "~" && e.Type().IsInteger():
		return value{n: x.n.Scale(-1).Plus(-1)}
	}
	return w.mix(x)
}

func (w *walker) binary(e *front.Binary) value {
	switch {
	case e.Op == ",":
		w.eval(e.X)
		return w.eval(e.Y)
	case e.Op == "=":
		first := len(w.events)
		v := w.convert(w.eval(e.Y), e.Y.Type(), e.X.Type())
		reads := w.events[first:]
		p := w.place(e.X)
		if e.X.Type().Kind == front.Record && e.Func == nil && w.unit.Options.Language == front.CXX {
			w.store(p, v) // by an operator that is not known, and may be atomic
			return v
		}
		if write := w.record(p, Access{Expr: e.X, Write: true, By: e}); write != nil {
			write.value = v
			write.Update = slices.ContainsFunc(reads, func(read *event) bool { return read.place.equal(p) })
		}
		w.store(p, v)
		return v
	case e.Op.Assigns():
		_, updated := w.update(e, e.X, e.Op[:len(e.Op)-1], w.eval(e.Y), e.Y.Type())
		return updated
	case e.Op.Compares() || e.Op == "&&" || e.Op == "||":
		return w.boolean(w.test(e))
	case e.Op == ">>" && e.Y.LValue() && w.unit.Options.Language == front.CXX && !e.X.Type().IsArithmetic():
		// A stream that is not known may read into the variable.
		w.place(e.X)
		w.store(w.place(e.Y), w.unknown())
		return w.unknown()
	}
	x := w.eval(e.X)
	return w.arithmetic(e.Op, x, e.X.Type(), w.eval(e.Y), e.Y.Type())
}

// update reads and writes the lvalue x, as in x op= y.
func (w *walker) update(by, x front.Expr, op front.Op, y value, yType *front.Type) (old, updated value) {
	p := w.place(x)
	if isSimple(x.Type()) || p.object != nil && p.object.number && len(p.steps) == 0 {
		w.record(p, Access{Expr: x, Write: true, Update: true, By: by})
	}
	old = w.load(p, x.Type())
	if x.Type().Qual&front.Atomic != 0 {
		old = value{n: w.symbol("?", origin{in: w.scope, synced: true})}
	}
	updated = w.arithmetic(op, old, x.Type(), y, yType)
	w.store(p, updated)
	return old, updated
}

func (w *walker) arithmetic(op front.Op, x value, xType *front.Type, y value, yType *front.Type) value {
	integral := func(t *front.Type) bool { return t.IsInteger() || t.Kind == front.Unknown }
	switch {
	case op == "+" && isPointer(yType):
		return w.pointerTo(w.deref(y).moved(w.number(x)))
	case op == "+" && isPointer(xType):
		return w.pointerTo(w.deref(x).moved(w.number(y)))
	case op == "-" && isPointer(xType) && !isPointer(yType):
		return w.pointerTo(w.deref(x).moved(w.number(y).Scale(-1)))
	case op == "-" && isPointer(xType):
		if distance, ok := w.distance(x, y); ok {
			return value{n: distance}
		}
		return value{n: w.named("-", origin{}, x, y)}
	case integral(xType) && integral(yType):
		return value{n: w.tagged(w.space.Apply(op, w.number(x), w.number(y)), x.n, y.n)}
	}
	return w.mix(x, y)
}

// tagged says what p depends on, if it has grown too large and become an opaque symbol.
func (w *walker) tagged(p affine.Poly, inputs ...affine.Poly) affine.Poly {
	if s := p.Symbol(); s != nil && s.Kind == affine.Opaque && s.Tag == nil {
		s.Tag = &origin{inputs: inputs}
	}
	return p
}

// distance returns x - y for two pointers into one array.
func (w *walker) distance(x, y value) (affine.Poly, bool) {
	p, q := w.deref(x), w.deref(y)
	n := len(p.steps) - 1
	if p.object == nil || n < 0 || n != len(q.steps)-1 || p.steps[n].kind != indexStep || q.steps[n].kind != indexStep ||
		!(place{p.object, p.steps[:n]}).equal(place{q.object, q.steps[:n]}) {
		return nil, false
	}
	return p.steps[n].index.Sub(q.steps[n].index), true
}

func (w *walker) lambda(e *front.Lambda) value {
	w.closures[e.Func] = w.frame.this
	for _, capture := range e.Captures {
		switch {
		case capture.Var == nil:
		case capture.Init != nil:
			w.initialise(capture.Var, capture.Init)
		case capture.ByRef:
			if o := w.variable(capture.Var).object; o != nil {
				o.exposed = true
			}
		}
	}
	return w.unknown()
}
