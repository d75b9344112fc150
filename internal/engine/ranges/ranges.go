// Package ranges bounds the integers of a trace, going by their types, by the
// conditions on the way to them, and by what the caller knows of a launch.
package ranges

import (
	"math"
	"math/bits"

	"github.com/hpcvet/hpcvet/internal/engine/symex"
)

// Endless stands for no bound.
const Endless = math.MaxInt64

// Range holds the values from Low to High, as if nothing wrapped. Sizes that come
// from outside are taken not to be negative.
type Range struct {
	Low, High int64
	// Vague is set if something that was not followed may narrow it.
	Vague bool
}

// Exactly returns the range of one number.
func Exactly(n int64) Range { return Range{Low: n, High: n} }

var vague = Range{High: Endless, Vague: true}

// Bounds works out ranges at one point of a trace.
type Bounds struct {
	// Given returns the range of a term that the caller knows better. It may be nil.
	Given func(*symex.Term) (Range, bool)

	holds []*symex.Term
	work  int
}

// mostWork guards against terms whose choices nest without end.
const mostWork = 4000

// Under returns the bounds where a guard holds.
func Under(guard *symex.Guard) *Bounds {
	b := &Bounds{}
	for g := range guard.All() {
		b.holds = append(b.holds, g.Cond)
	}
	return b
}

// Of returns the range of t.
func (b *Bounds) Of(t *symex.Term) Range {
	b.work = 0
	return b.of(t)
}

func (b *Bounds) of(t *symex.Term) Range {
	if t.Op == symex.Const {
		return Exactly(t.N)
	}
	if b.work++; b.work > mostWork {
		return vague
	}
	r := b.computed(t)
	// Each condition is set aside while it is used, since it may compare t with something made of t.
	for i, cond := range b.holds {
		if cond != nil {
			b.holds[i] = nil
			r = b.narrowed(r, t.Bare(), cond, true)
			b.holds[i] = cond
		}
	}
	return r
}

// narrowed applies to the range of t that cond holds, or that it does not.
func (b *Bounds) narrowed(r Range, t, cond *symex.Term, holds bool) Range {
	switch {
	case cond.Op == symex.Not:
		return b.narrowed(r, t, cond.X, !holds)
	case cond.Op == symex.And && holds, cond.Op == symex.Or && !holds:
		return b.narrowed(b.narrowed(r, t, cond.X, holds), t, cond.Y, holds)
	case cond.Op != symex.Less && cond.Op != symex.Equal || cond.Width.Float:
		return r
	}
	onLeft, other := cond.X.Bare() == t, cond.Y
	if !onLeft {
		if other = cond.X; cond.Y.Bare() != t {
			return r
		}
	}
	bound := b.of(other)
	switch {
	case cond.Op == symex.Equal && holds:
		return r.atLeast(bound.Low).atMost(bound.High, bound.Vague || other.Op != symex.Const)
	case cond.Op == symex.Equal && bound.Low == bound.High && bound.Low == r.Low:
		return r.atLeast(add(r.Low, 1))
	case cond.Op == symex.Equal:
		return r
	case onLeft && holds:
		return r.atMost(add(bound.High, -1), other.Op != symex.Const)
	case onLeft:
		return r.atLeast(bound.Low)
	case holds:
		return r.atLeast(add(bound.Low, 1))
	}
	return r.atMost(bound.High, other.Op != symex.Const)
}

func (r Range) atLeast(low int64) Range {
	r.Low = max(r.Low, low)
	return r
}

// atMost lowers the end of r. A limit that is not known, such as one that the device reports, leaves it vague.
func (r Range) atMost(high int64, isVariable bool) Range {
	r.High, r.Vague = min(r.High, high), r.Vague || isVariable && high == Endless
	return r
}

func (b *Bounds) computed(t *symex.Term) Range {
	if b.Given != nil {
		if r, known := b.Given(t); known {
			return r
		}
	}
	switch t.Op {
	case symex.Input, symex.Load, symex.Field:
		return outside(t)
	case symex.WarpSize:
		return Range{Low: 32, High: 64}
	case symex.Convert:
		r := b.of(t.X)
		if t.Width.Bits == 8 || t.Width.Bits == 16 {
			r.High = min(r.High, 1<<t.Width.Bits-1)
		}
		return r
	case symex.Less, symex.Equal, symex.Not, symex.And, symex.Or:
		return Range{High: 1}
	case symex.Select:
		return b.either(t)
	case symex.Add, symex.Sub, symex.Mul, symex.Div, symex.Rem, symex.Shl, symex.Shr, symex.BitAnd:
		return arithmetic(t.Op, b.of(t.X), b.of(t.Y))
	}
	return vague
}

// outside returns the range of a value that the code is given. Only a caller is free to pick any.
func outside(t *symex.Term) Range {
	r := Range{High: Endless, Vague: !IsFree(t)}
	if t.Width.Bits == 8 || t.Width.Bits == 16 {
		r.High = 1<<t.Width.Bits - 1
	}
	return r
}

// IsFree reports whether t is a parameter, or is read through one.
func IsFree(t *symex.Term) bool {
	for t.Op == symex.Load || t.Op == symex.Field || t.Op == symex.FieldAddr || t.Op == symex.Element {
		t = t.X
	}
	return t.Op == symex.Input && (t.Origin == symex.Parameter || t.Origin == symex.Reference)
}

func (b *Bounds) either(t *symex.Term) Range {
	arm := func(value *symex.Term, holds bool) Range {
		if value.Op == symex.Const {
			return Exactly(value.N)
		}
		// n > 0 ? (n + 255) / 256 : 1
		cond := t.X
		if !holds {
			cond = symex.Negation(cond)
		}
		b.holds = append(b.holds, cond)
		defer func() { b.holds = b.holds[:len(b.holds)-1] }()
		return b.of(value)
	}
	yes, no := arm(t.Y, true), arm(t.Z, false)
	r := Range{Low: min(yes.Low, no.Low), High: max(yes.High, no.High), Vague: yes.Vague || no.Vague}
	// min(n, limit) is as unknown as its limit, whichever of the two that is.
	if isMinimum := t.X.Op == symex.Less && t.X.X == t.Y && t.X.Y == t.Z; isMinimum && r.High == Endless {
		r.Vague = true
	}
	return r
}

func arithmetic(op symex.Op, x, y Range) Range {
	r := Range{Vague: x.Vague || y.Vague}
	switch {
	case op == symex.Add:
		r.Low, r.High = add(x.Low, y.Low), add(x.High, y.High)
	case op == symex.Sub:
		r.Low, r.High = add(x.Low, -y.High), add(x.High, -y.Low)
	case op == symex.Mul:
		corners := [...]int64{times(x.Low, y.Low), times(x.Low, y.High), times(x.High, y.Low), times(x.High, y.High)}
		r.Low, r.High = min(corners[0], corners[1], corners[2], corners[3]), max(corners[0], corners[1], corners[2], corners[3])
	case y.Low < 0 || x.High < 0:
		return Range{Low: -Endless, High: Endless, Vague: true}
	case op == symex.Div:
		r.Low, r.High = over(x.Low, max(y.High, 1)), over(x.High, max(y.Low, 1))
		if x.Low < 0 {
			r.Low = over(x.Low, max(y.Low, 1))
		}
	case op == symex.Rem && x.Low >= 0:
		r.High = min(x.High, add(y.High, -1))
	case op == symex.BitAnd:
		if r.High = y.High; x.Low >= 0 {
			r.High = min(x.High, y.High)
		}
	case op == symex.Shl:
		return arithmetic(symex.Mul, x, Range{Low: power(y.Low), High: power(y.High), Vague: y.Vague})
	case op == symex.Shr && x.Low >= 0:
		return arithmetic(symex.Div, x, Range{Low: power(y.Low), High: power(y.High), Vague: y.Vague})
	default:
		return Range{Low: -Endless, High: Endless, Vague: true}
	}
	return r
}

func isEndless(n int64) bool { return n == Endless || n <= -Endless }

func add(a, b int64) int64 {
	switch sum := a + b; {
	case isEndless(a):
		return a
	case isEndless(b):
		return b
	case a > 0 && b > 0 && sum < 0:
		return Endless
	case a < 0 && b < 0 && sum >= 0:
		return -Endless
	default:
		return sum
	}
}

func times(a, b int64) int64 {
	high, low := bits.Mul64(uint64(max(a, -a)), uint64(max(b, -b)))
	product := int64(low)
	if high != 0 || product < 0 {
		product = Endless
	}
	if a < 0 != (b < 0) {
		return -product
	}
	return product
}

func over(a, b int64) int64 {
	if isEndless(a) {
		return a
	}
	return a / b
}

func power(n int64) int64 {
	if n > 62 {
		return Endless
	}
	return 1 << n
}

// Leaves returns the values from outside that t is computed from.
func Leaves(t *symex.Term) (leaves []*symex.Term) {
	t.Walk(func(part *symex.Term) bool {
		if part.IsOutside() {
			leaves = append(leaves, part)
		}
		return !part.IsOutside()
	})
	return leaves
}

// Factors returns the factors of t that are not constant.
func Factors(t *symex.Term) []*symex.Term {
	const most = 16
	var factors []*symex.Term
	for work := []*symex.Term{t}; len(work) > 0 && len(factors)+len(work) < most; {
		part := work[len(work)-1].Bare()
		if work = work[:len(work)-1]; part.Op == symex.Mul {
			work = append(work, part.X, part.Y)
		} else if part.Op != symex.Const {
			factors = append(factors, part)
		}
	}
	return factors
}
