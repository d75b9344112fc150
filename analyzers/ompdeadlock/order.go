package ompdeadlock

import (
	"slices"

	"github.com/hpcvet/hpcvet/internal/engine/symex"
	"github.com/hpcvet/hpcvet/internal/ir"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// lockOrder is a lock that is set while another is held.
type lockOrder struct {
	first  *hold
	second *symex.Event
	held   []*hold
}

// checkOrders reports the locks that two threads can take in opposite orders.
func (c *checker) checkOrders() {
	for i, order := range c.orders {
		first, second := c.nameOf(order.first.Event), c.nameOf(order.second)
		at := call(order.second).Pos()
		if order.second.Scope.Team() == nil || len(order.held) > 1 {
			continue // a lock around both may let only one thread in
		}
		if areUnordered(order.first.Addr, order.second) && c.isFirst(at) {
			c.u.Reportf(unit.Possible, at, "possible deadlock: a thread holds '%s' and waits for '%s', and nothing keeps another from doing the reverse", first, second).
				Notef(call(order.first.Event).Pos(), "the first lock is set here")
		}
		reverse := slices.IndexFunc(c.orders[:i], func(other lockOrder) bool {
			return other.first.Addr == order.second.Addr && other.second.Addr == order.first.Addr && len(other.held) == 1 && mayOverlap(other.second, order.second)
		})
		if reverse >= 0 && !order.second.Addr.Has(isSubscripted) && c.isFirst(at) {
			c.u.Warnf(at, "a thread holds '%s' and waits for '%s', while another can hold '%s' and wait for '%s'", first, second, second, first).
				Notef(call(c.orders[reverse].second).Pos(), "the locks are set in the other order here")
		}
	}
}

// mayOverlap reports whether two threads can be at two events at once, because those are in one loop, or in sections of one construct.
func mayOverlap(a, b *symex.Event) bool {
	partOf := func(e *symex.Event) *ir.Instr {
		s := e.Scope
		for s.Instr != nil && s.Instr.Op != ir.Share && s.Instr.Op != ir.Single && s.Instr.Op != ir.Parallel {
			s = s.Parent
		}
		return s.Instr
	}
	x, y := partOf(a), partOf(b)
	return x != nil && y != nil && x.Directive == y.Directive && (x.Op == ir.Share) == (x == y)
}

// areUnordered reports whether two locks are elements of one array, at subscripts that come from data and are never compared.
func areUnordered(first *symex.Term, second *symex.Event) bool {
	a, b := first, second.Addr
	for a.Op == symex.FieldAddr && b.Op == symex.FieldAddr && a.Var == b.Var {
		a, b = a.X, b.X
	}
	if a.Op != symex.Element || b.Op != symex.Element || a.X != b.X {
		return false
	}
	i, j := a.Y.Bare(), b.Y.Bare()
	isChosen := func(t *symex.Term) bool { return t.Op == symex.Select || t.Op == symex.Mix || t.Op == symex.Unknown }
	if i.Op != symex.Load && j.Op != symex.Load || isChosen(i) || isChosen(j) {
		return false
	}
	for g := range second.Guard.All() {
		if g.Cond.Has(func(t *symex.Term) bool {
			return t.Op == symex.Less && (t.X.Bare() == i && t.Y.Bare() == j || t.X.Bare() == j && t.Y.Bare() == i)
		}) {
			return false
		}
	}
	return true
}
