package datamove

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/engine/affine"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// span is a range of subscripts, with both ends. The zero span may be anything.
type span struct {
	first, last affine.Poly
	known       bool
	// exact is set if both ends are surely reached.
	exact bool
}

// loop is a counted loop around the code that is running.
type loop struct {
	counter     *affine.Symbol
	first, last affine.Poly
	exact       bool
}

// spanOf returns the subscripts that an access goes through in its loops.
func (r *run) spanOf(l location, conditional bool) span {
	if !l.indexed {
		return span{}
	}
	s := span{l.subscript, l.subscript, true, !conditional && !r.guarded}
	for _, around := range slices.Backward(r.loops) {
		s.exact = s.exact && around.exact
		var low, high bool
		s.first, low = r.extreme(s.first, around.counter, around.first, around.last)
		s.last, high = r.extreme(s.last, around.counter, around.last, around.first)
		if !low || !high {
			return span{}
		}
	}
	if s.first.Has(affine.Counter) || s.last.Has(affine.Counter) {
		return span{}
	}
	return s
}

// extreme puts rising in the counter's place if p rises with it, else falling.
func (r *run) extreme(p affine.Poly, counter *affine.Symbol, rising, falling affine.Poly) (affine.Poly, bool) {
	if !p.Mentions(counter) {
		return p, true
	}
	slope, rest, linear := p.Linear(counter)
	switch {
	case !linear || slope.Has(affine.Counter):
		return nil, false
	case r.always(slope):
		return slope.Mul(rising).Add(rest), true
	case r.always(slope.Scale(-1)):
		return slope.Mul(falling).Add(rest), true
	}
	return nil, false
}

func symbolsOf(p affine.Poly) (symbols []*affine.Symbol) {
	p.Any(func(s *affine.Symbol) bool {
		if s.Kind != affine.Derived && !slices.Contains(symbols, s) {
			symbols = append(symbols, s)
		}
		return false
	})
	return symbols
}

// always reports whether p is not negative when its unknowns are sizes: each is
// tried both moderate and large, in every combination.
func (r *run) always(p affine.Poly) bool {
	const mostSymbols, moderate, large = 4, 1 << 10, 1 << 14
	symbols := symbolsOf(p)
	if len(symbols) > mostSymbols {
		return false
	}
	for choice := range 1 << len(symbols) {
		value, known := r.space.Substitute(p, func(s *affine.Symbol) (affine.Poly, bool) {
			i := slices.Index(symbols, s)
			if i >= 0 && choice>>i&1 != 0 {
				return affine.Const(large), true
			}
			return affine.Const(moderate), i >= 0
		}).Constant()
		if !known || value < 0 {
			return false
		}
	}
	return true
}

// exceeds reports whether value is surely above limit. Unknowns count only if
// the two share them, since others may be zero or small. Those in sizes count as
// factors of shared ones too.
func (r *run) exceeds(value, limit affine.Poly, sizes ...affine.Poly) bool {
	excess := value.Sub(limit)
	for _, term := range excess {
		symbols := symbolsOf(affine.Poly{term})
		foreign := func(s *affine.Symbol) bool {
			isSize := slices.ContainsFunc(sizes, func(size affine.Poly) bool { return size.Mentions(s) })
			return !value.Mentions(s) || !limit.Mentions(s) && !isSize
		}
		if len(symbols) > 0 && (slices.ContainsFunc(symbols, foreign) || !slices.ContainsFunc(symbols, limit.Mentions)) {
			return false
		}
	}
	return r.always(excess.Plus(-1))
}

// overlap reports whether two spans are taken to share an element.
func (r *run) overlap(a, b span) bool {
	return !a.known || !b.known || r.always(b.last.Sub(a.first)) && r.always(a.last.Sub(b.first))
}

// sectionOf returns the subscripts of the first dimension of an item, given the
// location of its array.
func (r *run) sectionOf(section *front.Section, array location) span {
	if section == nil || section.Length == nil || section.Stride != nil || !array.indexed {
		return span{}
	}
	first := array.subscript
	if section.Lower != nil {
		first = first.Add(r.integer(section.Lower))
	}
	last := first.Add(r.integer(section.Length)).Plus(-1)
	if last.Has(affine.Opaque) || last.Has(affine.Counter) || last.Sub(first).Equal(affine.Const(-1)) {
		return span{}
	}
	return span{first, last, true, true}
}

// checkAllocation reports a section that is longer than the memory it is taken from.
func (r *run) checkAllocation(section *front.Section, s span, p *place) {
	if !s.known || p.bytes == nil || p.wild {
		return
	}
	_, constant := r.Int(section.Length)
	size, known := r.SizeOf(section.Type())
	if !known || size == 0 || constant && section.X.Type().Kind == front.Array && section.X.Type().Len > 0 {
		return // the array's type shows it, which the checks of lists report
	}
	if end := s.last.Plus(1); r.exceeds(end.Scale(size), p.bytes, end.Sub(s.first)) {
		has := p.bytes.String() + " bytes"
		if count, whole := divided(p.bytes, size); whole {
			has = count.String() + " elements"
		}
		r.warn(unit.Warning, section.Pos(), "'%s' reaches element %s, but '%s' has only %s; the second number of a section is a count of elements", r.Text(section), s.last, r.Text(section.X), has).
			Notef(p.made, "it is allocated here")
	}
}

func divided(p affine.Poly, by int64) (affine.Poly, bool) {
	quotient := slices.Clone(p)
	for i := range quotient {
		if quotient[i].Coef%by != 0 {
			return nil, false
		}
		quotient[i].Coef /= by
	}
	return quotient, true
}

// checkInside reports an access on the device outside the section that is there.
func (r *run) checkInside(at front.Expr, used span, o object) {
	if o.mapping == nil || !o.mapping.span.known || !used.exact || o.before == unknown {
		return
	}
	var outside affine.Poly
	var limits []affine.Poly
	for _, around := range r.loops {
		limits = append(limits, around.last)
	}
	switch mapped := o.mapping.span; {
	case r.exceeds(used.last, mapped.last, limits...):
		outside = used.last
	case r.exceeds(mapped.first, used.first):
		outside = used.first
	default:
		return
	}
	r.warn(unit.Warning, at.Pos(), "'%s' reaches element %s on the device, but only '%s' is there", r.Text(at), outside, o.mapping.text).
		Notef(o.mapping.pos, "elements %s to %s are mapped here", o.mapping.span.first, o.mapping.span.last)
}
