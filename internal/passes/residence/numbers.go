package residence

import (
	"cmp"
	"slices"

	"github.com/hpcvet/hpcvet/internal/engine/affine"
	"github.com/hpcvet/hpcvet/internal/engine/symex"
	"github.com/hpcvet/hpcvet/internal/ir"
)

// numbers is the part of a run that knows sizes and subscripts.
type numbers struct {
	space  affine.Space
	values map[*symex.Term]affine.Poly
	ranges map[*symex.Loop]*counted
}

// counted is a loop whose counter goes through a range that is known.
type counted struct {
	counter     *affine.Symbol
	first, last affine.Poly
	exact       bool // it takes both ends
}

// integer returns the value of a term. A size that comes from elsewhere is a parameter.
func (r *run) integer(t *symex.Term) affine.Poly {
	if t.Op == symex.Const {
		return affine.Const(t.N)
	}
	value, known := r.values[t]
	if !known {
		value = r.translate(t)
		r.values[t] = value
	}
	return value
}

func (r *run) translate(t *symex.Term) affine.Poly {
	if op, arithmetic := t.Op.Arithmetic(); arithmetic {
		return r.space.Apply(op, r.integer(t.X), r.integer(t.Y))
	}
	switch {
	case t.Op == symex.Convert && t.Width.Bits >= 16, t.Op == symex.Phi && (t.Y == t || t.Loop.Once), t.Op == symex.After && t.Loop.IsInvariant(t.X):
		return r.integer(t.X)
	case t.Op == symex.Phi && !t.Loop.Scope.MovesData:
		if l := r.rangeOf(t.Loop); l != nil && t == counterOf(t.Loop) {
			return l.counter.Poly()
		}
	case t.Op == symex.Load && r.locate(t.X).several, t.Deps&symex.OnMember != 0, t.Op == symex.Unknown:
	case !r.variesInPlace(t):
		return r.space.New(affine.Param, nameOfValue(t)).Poly()
	}
	return r.space.New(affine.Opaque, "?").Poly()
}

// variesInPlace reports whether t differs between the iterations of a loop that moves no data.
func (r *run) variesInPlace(t *symex.Term) bool {
	for s := r.event.Scope; s != nil; s = s.Parent {
		if s.Loop != nil && !s.MovesData && s.Loop.Makes(t) {
			return true
		}
	}
	return false
}

func nameOfValue(t *symex.Term) string {
	from := t.Of
	if t.Op == symex.Load {
		from = t.X
	}
	v := cmp.Or(t.Var, t.Holder)
	switch {
	case v != nil:
	case from != nil && from.Op == symex.Address:
		v = from.Object.Var
	case from != nil:
		v = from.Var
	}
	if v == nil {
		return "its size"
	}
	return v.Name
}

func counterOf(loop *symex.Loop) *symex.Term {
	i := slices.IndexFunc(loop.Phis, func(phi *symex.Term) bool { return phi.Origin == symex.Counts && phi.Base == nil })
	if i < 0 {
		return nil
	}
	return loop.Phis[i]
}

// rangeOf returns the range of a loop's counter, or nil.
func (r *run) rangeOf(loop *symex.Loop) *counted {
	l, known := r.ranges[loop]
	if !known {
		r.ranges[loop] = nil
		l = r.count(loop)
		r.ranges[loop] = l
	}
	return l
}

func (r *run) count(loop *symex.Loop) *counted {
	phi := counterOf(loop)
	if phi == nil {
		return nil
	}
	added, subtracted, steps := phi.Step()
	var test *symex.Term
	for g := range loop.Again.Since(loop.Entry) {
		if g.Instr != nil && g.Instr.Op == ir.While {
			test = g.Cond
		}
	}
	if !steps || len(added)+len(subtracted) != 1 || test == nil {
		return nil
	}
	negated := test.Op == symex.Not
	if negated {
		test = test.X
	}
	if test.Op != symex.Less && !(test.Op == symex.Equal && negated) || test.X.Bare() != phi && test.Y.Bare() != phi {
		return nil
	}
	bound, onLeft := test.Y, test.X.Bare() == phi
	if !onLeft {
		bound = test.X
	}
	down, inclusive := onLeft == negated, negated && test.Op == symex.Less
	if test.Op == symex.Equal {
		down = len(subtracted) == 1
	}
	if !loop.IsInvariant(bound) {
		return nil
	}
	l := &counted{counter: r.space.New(affine.Counter, nameOfValue(phi)), first: r.integer(phi.X), last: r.integer(bound)}
	if !inclusive && down {
		l.last = l.last.Plus(1)
	} else if !inclusive {
		l.last = l.last.Plus(-1)
	}
	if down {
		l.first, l.last = l.last, l.first
	}
	if l.first.Has(affine.Opaque) || l.last.Has(affine.Opaque) {
		return nil
	}
	step := slices.Concat(added, subtracted)[0]
	l.exact = (step.Is(1) || step.Is(-1)) && !l.first.Has(affine.Counter) && !l.last.Has(affine.Counter) && !loop.Short
	return l
}
