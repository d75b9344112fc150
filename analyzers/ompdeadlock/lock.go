package ompdeadlock

import (
	"slices"
	"strings"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/engine/symex"
	"github.com/hpcvet/hpcvet/internal/ir"
)

// hold is one call that sets a lock, and what may become of it.
type hold struct {
	*symex.Event
	released bool // on some way
	gone     bool // it is released whenever it was set, which the ways do not show if the condition is tested twice
	// unknown is set once it may pass to another thread or to unseen code, or is released under a condition of its own.
	unknown bool
	again   *symex.Event // sets it while it is still held
	left    front.Pos    // where its team or its life ends while it is held
	early   *symex.Event // returns while it is held
}

// locks follows the locks of one trace along its ways.
type locks struct {
	*checker
	trace *symex.Trace
	held  map[*symex.Way][]*hold // that may be held
	all   []*hold
	ended []*symex.Event
}

func (c *checker) checkLocks(trace *symex.Trace) {
	l := &locks{checker: c, trace: trace, held: map[*symex.Way][]*hold{}}
	for _, e := range trace.Events {
		if isLockStep(e) || len(l.all) > 0 {
			l.follow(e)
		}
	}
	for _, h := range l.all {
		l.report(h)
	}
}

func isLockStep(e *symex.Event) bool {
	if e.Kind != symex.Step || e.Addr == nil {
		return false
	}
	return e.Instr.Op == ir.Lock && !e.Instr.Has(ir.Anywhere) || e.Instr.Op == ir.Unlock || e.Instr.Op == ir.MakeLock || e.Instr.Op == ir.EndLock
}

func (l *locks) heldOn(way *symex.Way) []*hold {
	way = way.Own()
	held, known := l.held[way]
	if !known {
		for _, from := range way.From() {
			for _, h := range l.heldOn(from) {
				if !slices.Contains(held, h) {
					held = append(held, h)
				}
			}
		}
	}
	l.held[way] = slices.DeleteFunc(slices.Clone(held), func(h *hold) bool { return h.gone })
	return l.held[way]
}

func (l *locks) keep(e *symex.Event, stays func(*hold) bool) {
	l.held[e.Way.Own()] = slices.DeleteFunc(slices.Clone(l.heldOn(e.Way)), func(h *hold) bool { return !stays(h) })
}

func (l *locks) follow(e *symex.Event) {
	switch in := e.Instr; {
	case isLockStep(e):
		l.checkEnded(e)
		if in.Op == ir.Lock {
			l.set(e)
		} else {
			l.release(e)
		}
	case e.Kind == symex.End && e.Scope.Loop != nil:
		l.repeat(e.Scope.Loop)
	case e.Kind == symex.End && in != nil && in.Op == ir.Parallel:
		l.keep(e, func(h *hold) bool {
			if h.Scope.Within(e.Scope) {
				h.left = e.Node.End()
			}
			return !h.Scope.Within(e.Scope)
		})
	case e.Kind == symex.Step && in.Op == ir.Return:
		for _, h := range l.heldOn(e.Way) {
			h.early = e
		}
	case mayHandOver(e):
		for _, h := range l.heldOn(e.Way) {
			h.unknown = h.unknown || e.Kind != symex.Invoke || !isOutOfReach(h.Addr, e)
		}
	}
}

// mayHandOver reports whether other threads or unseen code may get at a lock.
func mayHandOver(e *symex.Event) bool {
	switch e.Kind {
	case symex.Invoke:
		return e.Effects.Unknown || e.Effects.Synchronises
	case symex.Begin:
		return true
	case symex.End:
		return e.Instr == nil || e.Instr.Op != ir.Share
	}
	return e.Kind == symex.Step && (e.Instr.Op == ir.TaskWait || e.Instr.Op == ir.Barrier && e.Instr.Directive != nil && e.Instr.Directive.Name == "barrier")
}

func isOutOfReach(lock *symex.Term, call *symex.Event) bool {
	o := lock.Target()
	return o != nil && o.Storage == ir.Stack && !slices.ContainsFunc(call.Args, func(arg *symex.Term) bool { return arg.Base == lock.Base })
}

func (l *locks) set(e *symex.Event) {
	onlyTries := e.Instr.Func == nil || e.Instr.Func.Type.Elem.Kind != front.Void
	for _, h := range l.heldOn(e.Way) {
		switch {
		case h.Addr == e.Addr && (onlyTries || nests(e)):
			h.unknown = true
		case h.Addr == e.Addr && e.Guard.Implies(h.Guard):
			h.again = e
		case !onlyTries && e.Guard.Implies(h.Guard):
			l.orders = append(l.orders, lockOrder{h, e, l.heldOn(e.Way)})
		}
	}
	if !onlyTries {
		h := &hold{Event: e}
		l.all, l.held[e.Way.Own()] = append(l.all, h), append(slices.Clip(l.heldOn(e.Way)), h)
	}
}

func nests(e *symex.Event) bool { return ir.HasWord(e.Instr.Func, "nests") }

func (l *locks) release(e *symex.Event) {
	held := l.heldOn(e.Way)
	exact := slices.ContainsFunc(held, func(h *hold) bool { return h.Addr == e.Addr })
	l.keep(e, func(h *hold) bool {
		switch {
		case h.Addr != e.Addr && (exact || areApart(h.Addr, e.Addr)):
			return true
		case h.Addr != e.Addr || !e.Guard.Implies(h.Guard):
			h.unknown = true
		case e.Instr.Op == ir.Unlock:
			h.released, h.gone = true, h.Guard.Implies(e.Guard)
		case !h.released:
			h.left = e.Node.Pos()
		}
		return false
	})
}

func areApart(a, b *symex.Term) bool {
	return a.Target() != nil && b.Target() != nil && a.Base != b.Base
}

// repeat looks at the locks that one iteration of a loop leaves to the next.
func (l *locks) repeat(loop *symex.Loop) {
	if loop.Back == nil {
		return
	}
	for _, h := range l.heldOn(loop.Back) {
		switch {
		case !loop.Contains(h.Event), l.isReleasedFirst(h, loop):
		case loop.IsInvariant(h.Addr) && !nests(h.Event) && !isOnlySometimes(h.Event, loop):
			h.again = h.Event
		case h.released && h.Scope.Team() != nil:
			h.left = loop.Node.End()
		}
	}
}

// isReleasedFirst reports whether an iteration releases a lock before it sets it.
func (l *locks) isReleasedFirst(h *hold, loop *symex.Loop) bool {
	return slices.ContainsFunc(l.trace.Events[loop.Begin:h.Index], func(e *symex.Event) bool { return isLockStep(e) && e.Instr.Op == ir.Unlock && e.Addr == h.Addr })
}

// isOnlySometimes reports whether an event is under a test that may keep later iterations from it.
func isOnlySometimes(e *symex.Event, loop *symex.Loop) bool {
	for g := range e.Guard.Since(loop.Entry) {
		if g.Instr != nil && g.Instr.Op == ir.If && g.Cond.Has(func(t *symex.Term) bool { return t.Op == symex.Phi && t.Origin != symex.Counts }) {
			return true
		}
	}
	return false
}

// checkEnded reports the use of a lock that has been destroyed.
func (l *locks) checkEnded(e *symex.Event) {
	i := slices.IndexFunc(l.ended, func(end *symex.Event) bool {
		return end.Addr.Base == e.Addr.Base || !areApart(end.Addr, e.Addr) && e.Instr.Op == ir.MakeLock
	})
	if i >= 0 {
		end := l.ended[i]
		if end.Addr == e.Addr && e.Instr.Op != ir.MakeLock && e.Site == end.Site && e.Guard.Implies(end.Guard) && l.isFirst(call(e).Pos()) {
			l.u.Warnf(call(e).Pos(), "the lock '%s' is used after it was destroyed", l.nameOf(end)).Notef(call(end).Pos(), "it was destroyed here")
		}
		l.ended = slices.Delete(l.ended, i, i+1)
	}
	if e.Instr.Op == ir.EndLock {
		l.ended = append(l.ended, e)
	}
}

// call returns the call of the lock routine that an event comes from.
func call(e *symex.Event) front.Node {
	if e.Instr.By != nil {
		return e.Instr.By
	}
	return e.Node
}

func (c *checker) nameOf(e *symex.Event) string { return strings.TrimPrefix(c.u.Spelled(e.Node), "&") }

func (l *locks) report(h *hold) {
	at, _ := shownIn(nil, h.Event)
	if h.Site == nil {
		at = call(h.Event)
	}
	keepsIt := l.trace.Last != nil && slices.Contains(l.heldOn(l.trace.Last), h)
	switch name := l.nameOf(h.Event); {
	case h.unknown:
	case h.again != nil:
		again, set := symex.Meet(h.again, h.Event)
		if h.again.Site == h.Site {
			again, set = call(h.again), call(h.Event)
		}
		if l.isFirst(again.Pos()) {
			finding := l.u.Warnf(again.Pos(), "the lock '%s' can be set again while this thread still holds it, which waits forever", name)
			if again != set {
				finding.Notef(set.Pos(), "it was set here")
			}
		}
	case h.left != front.NoPos && (h.released || !h.Addr.Has(isSubscripted)) && l.isFirst(at.Pos()):
		l.u.Warnf(at.Pos(), "the lock '%s' is not released on every path", name).Notef(h.left, "it is still held here")
	case h.early != nil && h.released && !keepsIt && l.isFirst(h.early.Node.Pos()):
		l.u.Warnf(h.early.Node.Pos(), "this return leaves the lock '%s' set, although the rest of the function releases it", name).Notef(at.Pos(), "it was set here")
	}
}

func isSubscripted(t *symex.Term) bool { return t.Op == symex.Element }
