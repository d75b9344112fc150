package symex

import (
	"cmp"
	"slices"

	"github.com/hpcvet/hpcvet/internal/ir"
)

// control is the executor's part that follows branches and jumps. Each
// statement is run once: the ways through it are joined by Select terms.
type control struct {
	reached bool // some execution gets here
	guard   *Guard
	locks   int // that are held, as far as they tell how a value was read
	away    absences

	landings []*landing

	way  *Way
	ways []*Way // those that may yet turn out to be a part of an earlier one
	// milestones counts the events for which it matters which way led to them, such as constructs and barriers.
	milestones int
}

// absences counts the ways that have left the current one.
type absences struct{ waiting, exited, stopped int }

// outcome is how one way has left things, since a mark.
type outcome struct {
	guard   *Guard
	way     *Way
	locks   int
	changes []change
	result  *Term
}

// landing is the end of a Block, a Loop or a call, where the ways that jump there wait.
type landing struct {
	of *ir.Instr
	mark
	waiting []*outcome
}

// assume narrows the current way to the executions in which cond holds.
func (x *executor) assume(cond *Term, by *ir.Instr) {
	switch {
	case !x.reached || cond.Is(0):
		x.reached = false
	case cond.Op == Const:
	case cond.Op == And:
		x.assume(cond.X, by)
		x.assume(cond.Y, by)
	case cond.Op == Not && cond.X.Op == Or:
		x.assume(x.not(cond.X.X), by)
		x.assume(x.not(cond.X.Y), by)
	case x.guard.Holds(x.not(cond)):
		x.reached = false
	case !x.guard.Holds(cond):
		x.steps += x.guard.size() / 32
		x.guard = &Guard{Parent: x.guard, Cond: cond, Node: by.Node, Instr: by, In: x.scope, depth: x.guard.size() + 1}
	}
}

// end returns the outcome of the current way, or nil if nothing reaches it.
func (x *executor) end(m mark, result *Term) *outcome {
	if !x.reached {
		return nil
	}
	x.reached = false
	return &outcome{x.guard, x.way, x.locks, x.changes(m), result}
}

// resume goes on with an outcome, from its mark.
func (x *executor) resume(o *outcome) *Term {
	if x.reached = o != nil; o == nil {
		return nil
	}
	x.guard, x.way, x.locks = o.guard, o.way, o.locks
	for _, c := range o.changes {
		x.setOwn(c.cell, c.value)
		c.cell.syncs = c.syncs
	}
	return o.result
}

// conjunction returns what g adds to an ancestor as one term.
func (x *executor) conjunction(g, ancestor *Guard) *Term {
	if g.size() <= ancestor.size() {
		return x.constant(1)
	}
	return x.logical(And, x.conjunction(g.Parent, ancestor), g.Cond)
}

// join merges the outcomes of two ways that meet. Memory must be as it was at their mark.
func (x *executor) join(a, b *outcome) *outcome {
	if a == nil || b == nil {
		return cmp.Or(a, b)
	}
	common := Common(a.guard, b.guard)
	inA, inB := x.conjunction(a.guard, common), x.conjunction(b.guard, common)
	pick := func(ofA, ofB *Term) *Term {
		switch {
		case ofA == nil || ofB == nil:
			return cmp.Or(ofA, ofB)
		case b.guard.size() < a.guard.size() && b.guard != common || a.guard == common:
			return x.choose(inB, ofB, ofA)
		}
		return x.choose(inA, ofA, ofB)
	}
	joined := &outcome{guard: common, way: a.way, locks: max(a.locks, b.locks), result: pick(a.result, b.result), changes: x.joinChanges(a, b, pick)}
	if a.way != b.way {
		joined.way = x.newWay(a.way, b.way)
	}
	if either := x.logical(Or, inA, inB); either.Op != Const {
		joined.guard = &Guard{Parent: common, Cond: either, In: x.scope, depth: common.size() + 1}
		for _, g := range [...]*Guard{b.guard, a.guard} {
			if g != common {
				joined.guard.Node = g.Node
			}
		}
	}
	return joined
}

func (x *executor) joinChanges(a, b *outcome, pick func(ofA, ofB *Term) *Term) (joined []change) {
	x.snapshots++
	for _, o := range [...]*outcome{a, b} {
		for _, c := range o.changes {
			if c.cell.seen != x.snapshots {
				c.cell.seen, joined = x.snapshots, append(joined, change{cell: c.cell})
			}
		}
	}
	const usualChanges = 16
	x.steps += max(len(joined)-usualChanges, 0)
	type view struct {
		contents
		seen *Term
	}
	viewsIn := func(o *outcome) []view {
		swap := func() {
			for i := range o.changes {
				c := &o.changes[i]
				c.cell.contents, c.contents = c.contents, c.cell.contents
			}
		}
		swap()
		defer swap()
		views := make([]view, len(joined))
		for i, c := range joined {
			if views[i] = (view{c.cell.contents, x.own(c.cell)}); views[i].seen == inMemory && !c.cell.isArray() {
				views[i].seen = x.read(c.cell, nil)
			}
		}
		return views
	}
	inA, inB := viewsIn(a), viewsIn(b)
	for i := range joined {
		switch p, q := inA[i], inB[i]; {
		case p.contents == q.contents || p.value == nil && q.value == nil:
			joined[i].contents = p.contents
		case p.seen == inMemory || q.seen == inMemory || p.value == inMemory && q.value == inMemory:
			joined[i].contents = contents{inMemory, x.sync.count}
		default:
			joined[i].contents = contents{pick(p.seen, q.seen), x.sync.count}
		}
	}
	return joined
}

func (x *executor) newWay(from ...*Way) *Way {
	if !x.Constructs {
		return from[0]
	}
	way := &Way{from: from}
	x.ways = append(x.ways, way)
	return way
}

// region remembers how a statement or call was entered.
type region struct {
	guard            *Guard
	away             absences
	way              *Way
	ways, milestones int
}

func (x *executor) enter() region { return region{x.guard, x.away, x.way, len(x.ways), x.milestones} }

// leave simplifies the guard after a region: if every way that entered has come
// back, it is what it was. Otherwise it records why some are missing.
func (x *executor) leave(r region) {
	if !x.reached || x.away.waiting != r.away.waiting {
		return
	}
	if x.milestones == r.milestones {
		for _, way := range x.ways[r.ways:] {
			way.same = r.way
		}
		x.way, x.ways = r.way, x.ways[:r.ways]
	}
	if x.away == r.away {
		x.guard = r.guard
		return
	}
	cause := Assumed
	if x.away.exited != r.away.exited {
		cause = Exit
	}
	for g := range x.guard.Since(r.guard) {
		if g.Cause == Branch {
			g.Cause = cause
		}
	}
}

// branch runs the arms of an If and joins them.
func (x *executor) branch(in *ir.Instr) *Term {
	cond, r, locks := x.truth(x.get(in.X)), x.enter(), x.locks
	m := x.mark()
	arm := func(cond *Term, body []*ir.Instr, result *ir.Instr) *outcome {
		x.reached, x.guard, x.locks = true, r.guard, locks
		if x.assume(cond, in); !x.reached {
			return nil
		}
		x.way = x.newWay(r.way)
		defer x.undo(m)
		if x.isDoomed(body) {
			x.stop()
			return nil
		}
		if x.list(body); !x.reached {
			return nil
		}
		return x.end(m, x.get(result))
	}
	yes := arm(cond, in.Body, in.Y)
	joined := x.join(yes, arm(x.not(cond), in.Else, in.Z))
	x.release(m)
	result := x.resume(joined)
	x.leave(r)
	return result
}

func (x *executor) newLanding(of *ir.Instr) *landing {
	l := &landing{of: of, mark: x.mark()}
	x.landings = append(x.landings, l)
	return l
}

func (x *executor) landingOf(target *ir.Instr) *landing {
	for _, l := range slices.Backward(x.landings) {
		if l.of == target {
			return l
		}
	}
	panic("a jump leaves a block that it is not in")
}

// jump ends the current way, which goes on at the landing.
func (x *executor) jump(to *landing, result *Term) {
	if x.reached {
		to.waiting = append(to.waiting, x.end(to.mark, result))
		x.away.waiting++
	}
}

// land joins the ways that jumped here with the current one. The latest comes
// first, because its conditions mirror the current ones.
func (x *executor) land(here *landing) *Term {
	x.landings = x.landings[:len(x.landings)-1]
	if len(here.waiting) == 0 {
		x.release(here.mark)
		return nil
	}
	joined := x.end(here.mark, nil)
	x.undo(here.mark)
	for _, o := range slices.Backward(here.waiting) {
		joined = x.join(o, joined)
	}
	x.away.waiting -= len(here.waiting)
	x.release(here.mark)
	return x.resume(joined)
}

func (x *executor) block(in *ir.Instr) {
	r, end := x.enter(), x.newLanding(in)
	x.list(in.Body)
	x.land(end)
	x.leave(r)
}

// jumpIf lets the executions in which cond holds jump, and goes on with all.
func (x *executor) jumpIf(cond *Term, by *ir.Instr, to *landing) {
	guard, way := x.guard, x.way
	if x.assume(cond, by); x.reached {
		x.way = x.newWay(way)
		x.jump(to, nil)
	}
	x.reached, x.guard, x.way = true, guard, way
}

func (x *executor) while(in *ir.Instr) {
	holds := x.truth(x.get(in.X))
	x.jumpIf(x.not(holds), in, x.landingOf(in.Target))
	x.assume(holds, in)
	x.way = x.newWay(x.way)
}

func (x *executor) dispatch(in *ir.Instr) {
	tag, noMatch := x.get(in.X), x.constant(1)
	for _, c := range in.Cases {
		matches := x.binary(Equal, Width{}, tag, x.get(c.Low))
		if c.High != nil {
			matches = x.not(x.logical(Or, x.binary(Less, Width{}, tag, x.get(c.Low)), x.binary(Less, Width{}, x.get(c.High), tag)))
		}
		x.jumpIf(matches, in, x.landingOf(c.Target))
		noMatch = x.logical(And, noMatch, x.not(matches))
	}
	x.jumpIf(noMatch, in, x.landingOf(in.Target))
	x.reached = false
}

// giveBack returns from the running function.
func (x *executor) giveBack(result *Term) {
	if x.frame.site != nil && !x.frame.last {
		x.jump(x.frame.returns, result)
		return
	}
	if x.trace.Last = x.way; result != nil {
		x.trace.Results = append(x.trace.Results, result)
	}
	for loop := x.within; loop != nil; loop = loop.Parent {
		loop.Short = true
	}
	x.away.exited++
	x.reached = false
}

// stop ends the current way for good, as a failed assertion does.
func (x *executor) stop() {
	if x.reached {
		x.reached = false
		x.away.stopped++
	}
}
