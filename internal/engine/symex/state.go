package symex

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
)

// state is what is known at one point of the code. Code that cannot be
// reached has the nil state.
type state struct {
	guard *Guard
	// values holds the Stack objects by slot, nil where one is not yet set, and
	// the cells of other memory, nil where nothing was stored.
	values [2][]*Term
	result *Term // of a return statement
}

// The two parts of state.values.
const (
	inStack = iota
	inCells
)

// place names one entry of state.values.
type place struct{ part, index int }

func (s *state) get(p place) *Term {
	if p.index >= len(s.values[p.part]) {
		return nil
	}
	return s.values[p.part][p.index]
}

func (s *state) set(p place, value *Term) {
	for p.index >= len(s.values[p.part]) {
		s.values[p.part] = append(s.values[p.part], nil)
	}
	s.values[p.part][p.index] = value
}

// places calls visit for each entry that is in scope.
func (x *executor) places(visit func(place)) {
	x.steps += (len(x.stack) + len(x.cells)) / 32
	for index := range x.stack {
		visit(place{inStack, index})
	}
	for index := range x.cells {
		visit(place{inCells, index})
	}
}

func (x *executor) copyOf(s *state) *state {
	if s == nil {
		return nil
	}
	x.steps += (len(s.values[inStack]) + len(s.values[inCells])) / 32
	return &state{guard: s.guard, values: [2][]*Term{slices.Clone(s.values[inStack]), slices.Clone(s.values[inCells])}}
}

// assume narrows s to the executions in which cond holds.
func (x *executor) assume(s *state, cond *Term, at front.Node) *state {
	switch {
	case s == nil || cond.Is(0):
		return nil
	case cond.Op == Const:
		return s
	case cond.Op == And:
		return x.assume(x.assume(s, cond.X, at), cond.Y, at)
	case cond.Op == Not && cond.X.Op == Or:
		return x.assume(x.assume(s, x.not(cond.X.X), at), x.not(cond.X.Y), at)
	}
	x.steps += s.guard.size() / 32
	if s.guard.Holds(x.not(cond)) {
		return nil
	}
	if !s.guard.Holds(cond) {
		s.guard = &Guard{Parent: s.guard, Cond: cond, Node: at, depth: s.guard.size() + 1}
	}
	return s
}

// conjunction returns what g adds to an ancestor as one term.
func (x *executor) conjunction(g, ancestor *Guard) *Term {
	if g.size() <= ancestor.size() {
		return x.constant(1)
	}
	return x.logical(And, x.conjunction(g.Parent, ancestor), g.Cond)
}

// join merges the states of two ways that meet. It uses up both.
func (x *executor) join(a, b *state) *state {
	if a == nil {
		return b
	}
	if b == nil {
		return a
	}
	common := Common(a.guard, b.guard)
	inA, inB := x.conjunction(a.guard, common), x.conjunction(b.guard, common)
	pick := func(ofA, ofB *Term) *Term {
		switch {
		case ofA == nil:
			return ofB
		case ofB == nil:
			return ofA
		case b.guard.size() < a.guard.size() && b.guard != common || a.guard == common:
			return x.choose(inB, ofB, ofA)
		}
		return x.choose(inA, ofA, ofB)
	}
	x.places(func(p place) {
		if a.get(p) != b.get(p) {
			a.set(p, pick(x.stored(a, p), x.stored(b, p)))
		}
	})
	a.result = pick(a.result, b.result)
	var at front.Node
	for _, g := range [...]*Guard{b.guard, a.guard} {
		if g != common {
			at = g.Node
		}
	}
	a.guard = common
	if either := x.logical(Or, inA, inB); either.Op != Const {
		a.guard = &Guard{Parent: common, Cond: either, Node: at, depth: common.size() + 1}
	}
	return a
}

// jumps collects the states that wait at one target.
type jumps []*state

// jump ends the current way, which goes on at the target.
func (x *executor) jump(to *jumps) {
	if x.now != nil {
		*to = append(*to, x.now)
		x.now = nil
		x.away.waiting++
	}
}

// land joins the ways that jumped here with the current one. The latest comes
// first, because its conditions mirror the current ones.
func (x *executor) land(here *jumps) {
	for _, s := range slices.Backward(*here) {
		x.now = x.join(s, x.now)
	}
	x.away.waiting -= len(*here)
	*here = nil
}

// absences counts the ways that have left the current one.
type absences struct{ waiting, exited, stopped int }

// region remembers how a statement or call was entered.
type region struct {
	guard *Guard
	away  absences
}

func (x *executor) enter() region { return region{x.now.guard, x.away} }

// leave simplifies the guard after a region: if every way that entered has come
// back, it is what it was. Otherwise it records why some are missing.
func (x *executor) leave(r region) {
	if x.now == nil || x.away.waiting != r.away.waiting {
		return
	}
	if x.away == r.away {
		x.now.guard = r.guard
		return
	}
	cause := Assumed
	if x.away.exited != r.away.exited {
		cause = Exit
	}
	for g := range x.now.guard.Since(r.guard) {
		if g.Cause == Branch {
			g.Cause = cause
		}
	}
}

// branch runs two alternatives and joins their states.
func (x *executor) branch(cond *Term, at front.Node, yes, no func()) {
	r := x.enter()
	other := x.assume(x.copyOf(x.now), x.not(cond), at)
	if x.now = x.assume(x.now, cond, at); x.now != nil {
		yes()
	}
	if x.now, other = other, x.now; x.now != nil {
		no()
	}
	x.now = x.join(other, x.now)
	x.leave(r)
}
