package layerrule

// These rules set a plain update against the kernel's other updates, which show that its iterations meet.

import (
	"slices"

	"github.com/hpcvet/hpcvet/internal/engine/symex"
	"github.com/hpcvet/hpcvet/internal/ir"
	"github.com/hpcvet/hpcvet/internal/passes/layers"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// mostUpdates bounds the updates of one kernel that each plain one is set against.
const mostUpdates = 200

func isAtomicUpdate(e *symex.Event) bool {
	return e.IsAccess() && e.Kind != symex.Read && (e.Kind == symex.Atomic || e.Instr.Has(ir.Atomic)) && e.Addr.Base != nil && e.Node != nil
}

// checkUpdate reports a plain update of an element that another update shows to be several iterations'.
func (r *raceRule) checkUpdate(e *symex.Event) (reported bool) {
	if r.HasTeams || !layers.IsUpdate(e) {
		return false
	}
	for _, other := range r.updates[:min(len(r.updates), mostUpdates)] {
		if r.sharesFace(e, other) || r.sharesPartner(e, other) {
			r.reportUpdate(r.levelOf(e), e).Notef(other.Node.Pos(), "they also meet in this update")
			return true
		}
	}
	return false
}

func (r *raceRule) reportUpdate(level unit.Level, e *symex.Event) *unit.Finding {
	return r.u.Reportf(level, e.Node.Pos(), "data race on '%s': several iterations update the same place at once; %s", r.u.Spelled(layers.Array(e)), r.remedy)
}

// sharesFace reports whether two updates go to adjacent cells, with nothing but bounds around them:
//
//	if (i < n) u(i, j) += flux;
//	if (i > 0) u(i - 1, j) -= flux;
func (r *raceRule) sharesFace(e, other *symex.Event) bool {
	if other.Addr.Base != e.Addr.Base || !r.isOnlyBounded(e) || !r.isOnlyBounded(other) || symex.OnOppositeBranches(e, other) {
		return false
	}
	own, others := layers.Subscripts(e.Addr), layers.Subscripts(other.Addr)
	adjacent := 0
	for step, subscript := range own {
		distance, constant := layers.SumOf(subscript).Minus(layers.SumOf(others[step])).Int()
		if !constant || distance != 0 && !(distance*distance == 1 && r.stepsByOne(subscript)) {
			return false
		}
		adjacent += int(distance * distance)
	}
	return len(own) == len(others) && adjacent == 1
}

// stepsByOne reports whether a subscript is an index of the loop, but for what is the same in all iterations.
func (r *raceRule) stepsByOne(subscript *symex.Term) bool {
	sum := layers.SumOf(subscript)
	return slices.ContainsFunc(r.Indices, func(index layers.Index) bool {
		count, known := index.Count()
		for part := range sum.Without(index.Term) {
			if part != nil && (r.variesWithIndex(part) || part.Deps&symex.OnLoop != 0) {
				return false
			}
		}
		return sum[index.Term] == 1 && (!known || count > 1)
	})
}

func (r *raceRule) variesWithIndex(t *symex.Term) bool {
	return slices.ContainsFunc(r.Indices, func(index layers.Index) bool { return layers.Mentions(t, index.Term) })
}

// isOnlyBounded reports whether all tests of the indices on the way to e set one against a bound. Others may colour the cells.
func (r *raceRule) isOnlyBounded(e *symex.Event) bool {
	var bounds func(cond *symex.Term) bool
	bounds = func(cond *symex.Term) bool {
		switch {
		case !r.variesWithIndex(cond) && !r.IsMurky(cond):
			return true
		case cond.Op == symex.Not:
			return bounds(cond.X)
		case cond.Op == symex.And || cond.Op == symex.Or:
			return bounds(cond.X) && bounds(cond.Y)
		}
		return cond.Op == symex.Less && (r.stepsByOne(cond.X) && !r.variesWithIndex(cond.Y) || r.stepsByOne(cond.Y) && !r.variesWithIndex(cond.X))
	}
	for g := range e.Guard.Since(r.Guard) {
		if g.Cause != symex.Assumed && !bounds(g.Cond) {
			return false
		}
	}
	return true
}

// sharesPartner reports whether the other update is atomic because it looks its element up, and e has the same subscript or the same View:
//
//	atomic_add(&fx(j), dx); fy(j) += dy;
//	atomic_add(&f(j), -d); f(i) += d;
func (r *raceRule) sharesPartner(e, other *symex.Event) bool {
	if !isAtomicUpdate(other) || !other.Guard.Implies(e.Guard) {
		return false
	}
	own, others := layers.Subscripts(e.Addr), layers.Subscripts(other.Addr)
	var partners []*symex.Term
	for _, subscript := range others {
		if r.variesWithIndex(subscript) {
			partners = append(partners, subscript)
		}
	}
	if len(partners) != 1 || partners[0].Bare().Op != symex.Load {
		return false
	}
	varying, isPartner := 0, false
	for _, subscript := range own {
		if r.variesWithIndex(subscript) {
			varying, isPartner = varying+1, subscript == partners[0]
		}
	}
	if varying != 1 {
		return false
	} else if isPartner {
		return other.Guard == e.Guard
	}
	for step, subscript := range own {
		if subscript != others[step] && !(others[step] == partners[0] && r.stepsByOne(subscript)) {
			return false
		}
	}
	return other.Addr.Base == e.Addr.Base && len(own) == len(others)
}
