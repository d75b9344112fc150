package symex

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/ir"
)

// loop runs one iteration that stands for all, with a Phi in each cell that the
// loop changes. Plain assignments are found by looking; if the run shows that a
// callee or a pointer changes more, it is thrown away and repeated.
func (x *executor) loop(in *ir.Instr) {
	r, end := x.enter(), x.newLanding(in)
	start := x.checkpoint()
	if x.within == nil && x.scope.concurrent() == nil {
		x.changedBy, x.oldest = nil, start.born
	}
	changing := x.withOutputs(in, x.assignedIn(in))
	peeled := false
	var loop *Loop
	for runs := 1; x.reached; runs++ {
		loop, changing = x.iterate(in, changing, runs < mostRuns)
		found := changing[len(loop.changing):]
		complete := len(found) == 0 && !loop.spoilt
		if runs == mostRuns || x.spoilsOuterRun(found) || complete && (peeled || !x.swapsBuffers(loop, start)) {
			break
		}
		x.rewind(start)
		if complete {
			// The first two iterations run with the pointers that they really have.
			x.peeling, peeled = true, true
			x.list(in.Body)
			x.list(in.Body)
			defer func() { x.peeling = false }()
			x.release(start.mark)
			start = x.checkpoint()
		}
	}
	x.release(start.mark)
	x.leaveLoop(loop, start)
	x.land(end)
	// After a loop on the host, go back to the guard from before it: no check needs to know in which
	// iteration it ended. On a device the threads may leave in different ones.
	if x.reached && !x.Device && x.away.waiting == r.away.waiting && !loop.Once {
		x.guard = r.guard
	}
	if x.leave(r); x.reached && x.Device && !loop.Once && waitsOnMemory(loop) {
		x.emit(Hidden, in)
	}
}

// mostRuns ends the search for what a loop changes, where each run finds a new pointer to go through.
const mostRuns = 6

// checkpoint is all that is needed to throw a run away.
type checkpoint struct {
	mark
	control
	events, revised int
	waiting         []int // at each landing
	tasking         bool
}

func (x *executor) checkpoint() checkpoint {
	c := checkpoint{mark: x.mark(), control: x.control, events: len(x.trace.Events), revised: len(x.revised), tasking: x.tasking}
	for _, l := range x.landings {
		c.waiting = append(c.waiting, len(l.waiting))
	}
	return c
}

func (x *executor) rewind(c checkpoint) {
	x.undo(c.mark)
	for _, revised := range x.revised[c.revised:] {
		x.versions[revised]--
	}
	x.revised = x.revised[:c.revised]
	x.control, x.trace.Events, x.tasking = c.control, x.trace.Events[:c.events], c.tasking
	for i, l := range x.landings {
		l.waiting = l.waiting[:c.waiting[i]]
	}
}

// iterate runs the body of a loop once, with a Phi in some cells. It returns those, and then any others that have changed.
func (x *executor) iterate(in *ir.Instr, changing []*cell, mayRunAgain bool) (loop *Loop, all []*cell) {
	loop = &Loop{Node: in.Node.(front.Stmt), Parent: x.within, Begin: len(x.trace.Events), Entry: x.guard, born: x.now(), changing: changing, mayRunAgain: mayRunAgain}
	loop.Scope = x.open(in)
	loop.Scope.Loop, x.within, x.way = loop, loop, x.newWay(x.way)
	m := x.mark()
	phis := make([]*Term, len(changing))
	for i, c := range changing {
		if phis[i] = inMemory; !c.isArray() && (c.onStack() || x.mayHold(c)) {
			phis[i] = x.phi(loop, x.read(c, nil))
			phis[i].Of = c.addr
		}
	}
	for i, c := range changing {
		x.setOwn(c, phis[i])
	}
	for _, counter := range in.Args {
		if c := x.get(counter).cell; c != nil && c.value != nil && c.value.Op == Phi {
			c.value.Origin = Counts
		}
	}
	x.emit(Repeat, in)
	x.list(in.Body)
	all = changing
	if loop.Once = !x.reached; x.reached {
		loop.Again, loop.Back = x.guard, x.way
		all = x.withChanged(in, changing, m)
	}
	for i, c := range changing {
		if phis[i] != inMemory && loop.Once {
			x.close(phis[i], phis[i].X)
		} else if phis[i] != inMemory {
			x.close(phis[i], x.read(c, nil))
		}
	}
	x.release(m)
	x.shut(in)
	loop.End, loop.ended, x.within = len(x.trace.Events), x.now(), loop.Parent
	x.reached = false
	return loop, all
}

// leaveLoop marks the values that the ways out of a loop take along as those of its last iteration.
func (x *executor) leaveLoop(loop *Loop, start checkpoint) {
	if loop == nil {
		return
	}
	for i, l := range x.landings {
		for _, o := range l.waiting[start.waiting[i]:] {
			loop.Exits = append(loop.Exits, o.way)
			byTest := i == len(x.landings)-1 && o == l.waiting[start.waiting[i]] && o.guard != nil && o.guard.Instr != nil && o.guard.Instr.Op == ir.While
			if loop.Short = loop.Short || !byTest; loop.Once {
				continue
			}
			for j, c := range o.changes {
				if c.value != nil && c.value != inMemory {
					o.changes[j].value = x.after(loop, c.value)
				}
			}
			if o.result != nil {
				o.result = x.after(loop, o.result)
			}
		}
	}
}

// swapsBuffers reports whether a loop that holds constructs hands a pointer from one variable to another:
//
//	for (...) { step(next, now); swap(next, now); }
func (x *executor) swapsBuffers(loop *Loop, start checkpoint) bool {
	if !x.Constructs || x.peeling || x.steps > x.Budget/4 {
		return false
	}
	if loop.Once || x.milestones == start.milestones || loop.Scope.Instr.Has(ir.Divided) {
		return false
	}
	return slices.ContainsFunc(loop.Phis, func(phi *Term) bool {
		next, t := phi.Y, phi.Of.cell.typ
		changes := next != nil && next != phi && next.Op != Const
		isPointer := phi.Base != nil || t != nil && ir.IsAddress(t)
		if !changes || !isPointer {
			return false
		}
		return next.Op == Phi || next.born <= loop.born
	})
}

// waitsOnMemory reports whether only another thread can end the loop, which
// makes it a home-made lock or barrier.
func waitsOnMemory(loop *Loop) bool {
	counts := false
	for g := range loop.Again.Since(loop.Entry) {
		g.Cond.Walk(func(t *Term) bool {
			counts = counts || t.Op == Phi && t.Loop == loop
			return !counts && t.Deps&OnLoop != 0
		})
	}
	return !counts
}

// IsInvariant reports whether t has one value throughout the loop.
func (l *Loop) IsInvariant(t *Term) bool {
	return !t.Has(func(part *Term) bool {
		isUnknown := part.Op == Phi && part.Y != part || part.Op == Unknown || part.Op == Input || part.Op == After || part.Op == Address
		return isUnknown && part.born > l.born
	})
}

// Step returns what each iteration adds to a Phi, if that is the same each time:
// the terms of a sum, and those that are subtracted. For a pointer they count elements.
func (phi *Term) Step() (added, subtracted []*Term, ok bool) {
	for next := phi.Y; next != phi; {
		if next == nil {
			return nil, nil, false
		}
		switch {
		case next.Op == Convert && next.Width.size() >= 16:
			next = next.X
		case (next.Op == Add || next.Op == Element) && phi.Loop.IsInvariant(next.Y):
			added, next = append(added, next.Y), next.X
		case next.Op == Add && phi.Loop.IsInvariant(next.X):
			added, next = append(added, next.X), next.Y
		case next.Op == Sub && phi.Loop.IsInvariant(next.Y):
			subtracted, next = append(subtracted, next.Y), next.X
		default:
			return nil, nil, false
		}
	}
	return added, subtracted, true
}

// Makes reports whether t is made of something that an iteration of the loop brings about.
func (l *Loop) Makes(t *Term) bool { return t.born > l.born && t.born <= l.ended }
