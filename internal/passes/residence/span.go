package residence

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/engine/affine"
	"github.com/hpcvet/hpcvet/internal/engine/symex"
	"github.com/hpcvet/hpcvet/internal/ir"
	"github.com/hpcvet/hpcvet/internal/spec/items"
)

// span is a range of subscripts, with both ends. The zero span may be anything.
type span struct {
	first, last affine.Poly
	known       bool
	// exact is set if both ends are surely reached.
	exact bool
	// size is that of the elements that it counts, or nil before any subscript.
	size *symex.Term
}

// alike returns two spans in one unit, which is the byte if their elements differ. A span that cannot be is not known.
func alike(a, b span) (span, span) {
	if a.size == b.size || a.size == nil || b.size == nil {
		return a, b
	}
	return a.inBytes(), b.inBytes()
}

func (s span) inBytes() span {
	size, constant := s.size.Int()
	if !constant || !s.known {
		return span{}
	}
	return span{first: s.first.Scale(size), last: s.last.Plus(1).Scale(size).Plus(-1), known: true, exact: s.exact}
}

// spanOf returns the subscripts that an access goes through in its loops.
func (r *run) spanOf(l location, e *symex.Event) span {
	if !l.indexed {
		return span{}
	}
	s := span{l.subscript, l.subscript, true, true, l.size}
	loops := r.loopsAround(e)
	for _, loop := range loops {
		around := r.rangeOf(loop)
		if around == nil {
			s.exact = false
			continue
		}
		var low, high bool
		s.first, low = r.extreme(s.first, around.counter, around.first, around.last)
		s.last, high = r.extreme(s.last, around.counter, around.last, around.first)
		if s.exact = s.exact && around.exact; !low || !high {
			return span{}
		}
	}
	if s.first.Has(affine.Counter) || s.last.Has(affine.Counter) {
		return span{}
	}
	var outside *symex.Guard
	if r.kernel != nil {
		outside = r.kernel.begin.Guard
	} else if len(loops) > 0 {
		outside = loops[len(loops)-1].Entry
	}
	for g := range e.Guard.Since(outside) {
		s.exact = s.exact && g.Instr != nil && g.Instr.Op == ir.While
	}
	return s
}

// loopsAround returns the loops that an access is in, up to those that move data, innermost first.
func (r *run) loopsAround(e *symex.Event) (loops []*symex.Loop) {
	for loop := e.Loop; loop != nil && !loop.Scope.MovesData; loop = loop.Parent {
		loops = append(loops, loop)
	}
	return loops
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
	a, b = alike(a, b)
	return !a.known || !b.known || r.always(b.last.Sub(a.first)) && r.always(a.last.Sub(b.first))
}

// sectionOf returns the subscripts of a section, given the location of its first element.
func (r *run) sectionOf(start location, item symex.Move) span {
	last := start.subscript.Add(r.integer(item.Length)).Plus(-1)
	size := item.Size
	if start.size != nil && start.size != size || !start.indexed || last.Has(affine.Opaque) || last.Has(affine.Counter) {
		return span{}
	}
	return span{start.subscript, last, true, true, size}
}

// checkAllocation looks for a section that is longer than the memory it is taken from.
func (r *run) checkAllocation(item symex.Move, s span, p *place) {
	size, known := r.SizeOf(item.Type)
	if !s.known || p.wild || !known || size == 0 || item.Does&ir.IsSection == 0 {
		return
	}
	if section, ok := item.Node.(*front.Section); ok && section.X.Type().Kind == front.Array && section.X.Type().Len > 0 && r.Eval(section.Length).Known {
		return // the array's type shows it, which the checks of lists report
	}
	if bytes, end := r.bytes(p, size), s.last.Plus(1); bytes != nil && r.exceeds(end.Scale(size), bytes, end.Sub(s.first)) {
		f := Fault{Kind: SectionTooLong, At: item.Node, Name: r.Spelled(items.Array(item.Node.(front.Expr))), Cause: p.made(), Element: s.last.String(), Limit: bytes.String() + " bytes"}
		if count, whole := divided(bytes, size); whole {
			f.Limit = count.String() + " elements"
		}
		r.add(f)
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

// checkInside looks for an access on the device outside the section that is there.
func (r *run) checkInside(a access, o object) {
	if o.mapping == nil || !o.mapping.span.known || !a.used.exact || o.before == unknown {
		return
	}
	var limits []affine.Poly
	for _, loop := range r.loopsAround(a.event) {
		limits = append(limits, r.rangeOf(loop).last)
	}
	switch used, mapped := alike(a.used, o.mapping.span); {
	case !used.known || !mapped.known:
	case r.exceeds(used.last, mapped.last, limits...):
		r.add(Fault{Kind: OutsideSection, At: a.at, Mapping: o.mapping, Element: a.used.last.String()})
	case r.exceeds(mapped.first, used.first):
		r.add(Fault{Kind: OutsideSection, At: a.at, Mapping: o.mapping, Element: a.used.first.String()})
	}
}
