package symex

import (
	"maps"
	"slices"

	"github.com/hpcvet/hpcvet/front"
)

// test leaves the innermost loop unless cond holds.
func (x *executor) test(cond front.Expr) {
	if cond == nil || x.now == nil {
		return
	}
	holds := x.condition(cond)
	staying := x.assume(x.copyOf(x.now), holds, cond)
	x.now = x.assume(x.now, x.not(holds), cond)
	x.jump(x.frame.breaks)
	x.now = staying
}

func (x *executor) rangeLoop(s *front.RangeFor) {
	x.stmt(s.Init)
	x.forget(x.reference(s.Range))
	x.loop(s, func() {
		more := x.truth(x.mix(int64(s.Pos())))
		x.branch(more, s.Range, func() {}, func() { x.jump(x.frame.breaks) })
		for _, v := range append([]*front.Var{s.Var}, s.Bindings...) {
			if v != nil {
				x.frame.vars[v] = x.allocate(v, x.unknown())
			}
		}
	}, s.Body, func() {})
}

// loop runs one iteration that stands for all, with a Phi in each place that the
// loop changes. Plain assignments are found by looking; if the run shows that a
// callee or a pointer changes more, it is thrown away and repeated.
func (x *executor) loop(s front.Stmt, head func(), body front.Stmt, tail func()) {
	if x.now == nil {
		return
	}
	f, r, entry := x.frame, x.enter(), x.now
	changing := x.assignedIn(s)
	outerBreaks, outerContinues, outerLoop := f.breaks, f.continues, x.within
	events, returns, labels := len(x.trace.Events), len(f.returns), maps.Clone(f.labels)
	var loop *Loop
	for complete := false; !complete; {
		x.trace.Events, f.returns, x.away = x.trace.Events[:events], f.returns[:returns], r.away
		f.labels = maps.Clone(labels)
		f.breaks, f.continues = new(jumps), new(jumps)
		loop = &Loop{Node: s, Parent: outerLoop, Begin: events, Entry: r.guard}
		x.now, x.within = x.copyOf(entry), loop
		for _, p := range changing {
			first := x.stored(x.now, p)
			if first == nil {
				first = x.unknown()
			}
			x.now.set(p, x.phi(loop, first))
		}
		start, size := x.copyOf(x.now), len(x.stack)
		x.emit(&Event{Kind: Repeat, Node: s})
		head()
		x.iterate(body)
		if x.now != nil {
			tail()
		}
		x.release(size)
		changing, complete = x.closeLoop(loop, start, changing)
	}
	loop.End = len(x.trace.Events)
	x.now = nil
	x.land(f.breaks)
	f.breaks, f.continues, x.within = outerBreaks, outerContinues, outerLoop
	x.leaveLoop(loop, r, changing)
}

func (x *executor) iterate(body front.Stmt) {
	if x.now == nil {
		return
	}
	r := x.enter()
	x.stmt(body)
	x.land(x.frame.continues)
	x.leave(r)
}

// closeLoop gives each Phi its next value. It fails if more places changed
// than have a Phi, and then returns them all.
func (x *executor) closeLoop(loop *Loop, start *state, changing []place) (all []place, complete bool) {
	if x.now == nil {
		loop.Once = true
		for _, p := range changing {
			x.close(start.get(p), start.get(p).X)
		}
		return changing, true
	}
	all = changing
	x.places(func(p place) {
		if start.get(p) != x.now.get(p) && !slices.Contains(changing, p) {
			all = append(all, p)
		}
	})
	if len(all) > len(changing) {
		return all, false
	}
	loop.Again = x.now.guard
	for _, p := range changing {
		x.close(start.get(p), x.now.get(p))
	}
	return changing, true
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

func (x *executor) leaveLoop(loop *Loop, r region, changing []place) {
	if x.now == nil {
		return
	}
	if !loop.Once {
		for _, p := range changing {
			if value := x.now.get(p); value != nil {
				x.now.set(p, x.after(loop, value))
			}
		}
	}
	// On the host nothing asks which iteration left the loop or the program.
	if !x.device && x.away.waiting == r.away.waiting && !loop.Once {
		x.now.guard = r.guard
	}
	x.leave(r)
	if x.device && !loop.Once && waitsOnMemory(loop) {
		x.emit(&Event{Kind: Hidden, Node: loop.Node})
	}
}

// assignedIn lists the variables from outside a loop that it plainly assigns.
func (x *executor) assignedIn(s front.Stmt) (places []place) {
	var once front.Node
	if header, ok := s.(*front.For); ok && header.Init != nil {
		once = header.Init
	}
	front.Inspect(s, func(n front.Node) bool {
		var target front.Expr
		switch n := n.(type) {
		case *front.Binary:
			if n.Op.Assigns() {
				target = n.X
			}
		case *front.Unary:
			if n.Op == "++" || n.Op == "--" {
				target = n.X
			}
		}
		if addr := x.frame.vars[holder(target)]; addr != nil {
			if p, ok := x.placeOf(outermost(addr)); ok && !slices.Contains(places, p) {
				places = append(places, p)
			}
		}
		return n != once
	})
	return places
}

// holder returns the variable that the object e is, or is a part of.
func holder(e front.Expr) *front.Var {
	for {
		switch part := front.Unparen(e).(type) {
		case *front.Ident:
			v, _ := part.Object.(*front.Var)
			return v
		case *front.Member:
			if part.Arrow {
				return nil
			}
			e = part.X
		case *front.Index:
			if part.X.Type().Kind != front.Array {
				return nil
			}
			e = part.X
		default:
			return nil
		}
	}
}
