package concurrent

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/engine/affine"
)

func (w *walker) boolean(c affine.Cond) value { return w.choose(c, value{n: affine.Const(1)}, value{}) }

// choose returns the value that is x where c holds, and y elsewhere.
func (w *walker) choose(c affine.Cond, x, y value) value {
	if c.IsTrue() || x.equal(y) {
		return x
	} else if c.IsFalse() {
		return y
	}
	inputs := slices.Concat(x.inputs(), y.inputs(), inputsOf(c))
	if x.target == nil && y.target == nil {
		return value{n: w.tagged(w.space.Choose(c, x.n, y.n), inputs...)}
	}
	if distance, ok := w.distance(x, y); ok {
		return w.pointerTo(w.deref(y).moved(w.tagged(w.space.Choose(c, distance, nil), inputs...)))
	}
	return value{n: w.symbol("?", origin{inputs: inputs})}
}

func inputsOf(c affine.Cond) []affine.Poly {
	inputs := []affine.Poly{c.P}
	for _, part := range c.Parts {
		inputs = append(inputs, inputsOf(part)...)
	}
	return inputs
}

func (w *walker) truth(v value) affine.Cond {
	if s := v.n.Symbol(); s != nil && s.Op == "?" && s.X.Equal(affine.Const(1)) && len(s.Y) == 0 {
		return s.If
	}
	return affine.Compare(w.number(v), "!=", nil)
}

// test evaluates e as a condition.
func (w *walker) test(e front.Expr) affine.Cond {
	e = front.Unparen(e)
	if not, ok := e.(*front.Unary); ok && not.Op == "!" && !isCall(e) {
		return w.test(not.X).Not()
	}
	b, ok := e.(*front.Binary)
	switch {
	case !ok || isCall(e):
	case b.Op == "&&" || b.Op == "||":
		var second affine.Cond
		first, right := w.test(b.X), func() { second = w.test(b.Y) }
		if b.Op == "&&" {
			w.fork(first, right, nil)
			return affine.And(first, second)
		}
		w.fork(first, nil, right)
		return affine.Or(first, second)
	case b.Op.Compares():
		return w.compare(b.Op, w.eval(b.X), b.X.Type(), w.eval(b.Y), b.Y.Type())
	}
	return w.truth(w.eval(e))
}

func (w *walker) compare(op front.Op, x value, xType *front.Type, y value, yType *front.Type) affine.Cond {
	exact := func(t *front.Type) bool {
		return t.IsInteger() || t.Kind == front.Enumeration || t.Kind == front.Unknown
	}
	if exact(xType) && exact(yType) {
		return affine.Compare(w.number(x), op, w.number(y))
	}
	if isPointer(xType) && isPointer(yType) {
		if distance, ok := w.distance(x, y); ok {
			return affine.Compare(distance, op, nil)
		}
	}
	// One symbol stands for a comparison and its opposite.
	holds := true
	switch op {
	case "!=":
		op, holds = "==", false
	case ">=":
		op, holds = "<", false
	case "<=":
		op, holds = ">", false
	}
	c := affine.Compare(w.named(string(op), origin{equality: op == "=="}, x, y), ">", nil)
	if !holds {
		return c.Not()
	}
	return c
}

func (w *walker) conditional(e *front.Conditional, eval func(front.Expr) value) value {
	if e.Then == nil {
		return w.mix(w.operands(e)...)
	}
	var x, y value
	c := w.test(e.Cond)
	w.fork(c, func() { x = eval(e.Then) }, func() { y = eval(e.Else) })
	return w.choose(c, x, y)
}
