package symex

import "github.com/hpcvet/hpcvet/front"

func isIntegral(t *front.Type) bool { return t.IsInteger() || t.Kind == front.Enumeration }

// convert applies a built-in conversion. A conversion that keeps every value
// leaves no trace.
func (x *executor) convert(value *Term, from, to *front.Type) *Term {
	switch {
	case to.Kind == front.Bool && from.Kind != front.Bool:
		return x.truth(value)
	case isIntegral(to) && isIntegral(from):
		old, w := widthOf(from), widthOf(to)
		if value.Op == Const {
			return x.constant(w.wrap(value.N))
		}
		if old == w || w.Bits == 0 || value.isBool() || value.Op >= ThreadIdx && value.Op <= WarpSize && w.Bits == 32 ||
			old.size() < w.size() && (old.Unsigned || !w.Unsigned) {
			return value
		}
		return x.intern(shape{Op: Convert, Width: w, X: value})
	case to.IsFloat() && isIntegral(from):
		return x.intern(shape{Op: ToFloat, X: value})
	case isIntegral(to) && from.IsFloat():
		switch value.Op {
		case ToFloat:
			return value.X
		case Ratio:
			return x.binary(Div, Width{}, value.X, value.Y)
		}
		return x.mix(int64(Convert), value)
	case to.Kind == front.Pointer && value.Op == Input && value.Base == nil:
		value.Pointer, value.Base = true, value // unseen code set it, without a type
	}
	return value
}

func opOf(spelled front.Op) Op {
	switch spelled {
	case "+":
		return Add
	case "-":
		return Sub
	case "*":
		return Mul
	case "/":
		return Div
	case "%":
		return Rem
	case "<<":
		return Shl
	case ">>":
		return Shr
	case "&":
		return BitAnd
	case "|":
		return BitOr
	case "^":
		return BitXor
	case "<":
		return Less
	case "==":
		return Equal
	}
	return Unknown
}

// arithmetic applies a built-in binary operator to values of the given types.
func (x *executor) arithmetic(spelled front.Op, a *Term, ta *front.Type, b *Term, tb *front.Type) *Term {
	switch spelled {
	case ">":
		return x.arithmetic("<", b, tb, a, ta)
	case ">=":
		return x.not(x.arithmetic("<", a, ta, b, tb))
	case "<=":
		return x.not(x.arithmetic("<", b, tb, a, ta))
	case "!=":
		return x.not(x.arithmetic("==", a, ta, b, tb))
	}
	op := opOf(spelled)
	ta, tb = ta.Decayed(), tb.Decayed()
	switch {
	case op == Unknown || !ta.Known() || !tb.Known():
		if op == Less || op == Equal {
			return x.truth(x.unknown())
		}
		return x.unknown()
	case isIntegral(ta) && isIntegral(tb):
		return x.integer(op, a, widthOf(ta), b, widthOf(tb))
	case op == Less || op == Equal:
		if ta.IsFloat() || tb.IsFloat() {
			a, b = x.mix(0, a), x.mix(0, b) // never to be compared as integers
		}
		return x.binary(op, Width{}, a, b)
	case ta.Kind == front.Pointer && tb.Kind == front.Pointer:
		return x.binary(Div, Width{}, x.binary(Sub, Width{}, a, b), x.sizeOf(ta.Elem))
	case ta.Kind == front.Pointer && op == Sub:
		return x.advance(a, x.binary(Sub, Width{}, x.constant(0), b), ta.Elem)
	case ta.Kind == front.Pointer:
		return x.advance(a, b, ta.Elem)
	case tb.Kind == front.Pointer:
		return x.advance(b, a, tb.Elem)
	}
	double := front.Basic(front.Double)
	a, b = x.convert(a, ta, double), x.convert(b, tb, double)
	if a.Op == ToFloat && b.Op == ToFloat && !x.device {
		// Grids are often sized in floating point.
		if op == Div {
			return x.intern(shape{Op: Ratio, X: a.X, Y: b.X})
		}
		return x.intern(shape{Op: ToFloat, X: x.binary(op, Width{}, a.X, b.X)})
	}
	return x.mix(int64(op), a, b)
}

func (x *executor) integer(op Op, a *Term, wa Width, b *Term, wb Width) *Term {
	w := commonWidth(wa, wb)
	if op == Shl || op == Shr {
		w = wa.promoted()
	}
	if a.isBool() && b.isBool() && (op == BitAnd || op == BitOr) {
		if op == BitAnd {
			return x.logical(And, a, b)
		}
		return x.logical(Or, a, b)
	}
	return x.binary(op, w, a, b)
}
