package cudaglobalrace

import (
	"github.com/hpcvet/hpcvet/internal/engine/symex"
	"github.com/hpcvet/hpcvet/internal/passes/threads"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// spot is an address between two points where threads may wait for one another.
type spot struct {
	addr   int64
	period int
}

// checkNeighbours reports an element that one thread writes while the next one
// reads it, as a stencil does that works in place.
func checkNeighbours(u *unit.Reading, kernel *threads.Kernel, reported map[*symex.Term]bool) {
	trace := kernel.Trace()
	for _, setup := range kernel.Setups() {
		// The first thread along an axis is often left out as a boundary.
		var inner [3]int64
		for axis, size := range setup.Block {
			inner[axis] = min(size.N-1, 2)
		}
		rank := func(i [3]int64) int64 { return (i[2]*setup.Block[1].N+i[1])*setup.Block[0].N + i[0] }
		writes := map[spot]*symex.Event{}
		visit(trace, setup, inner, symex.Write, func(e *symex.Event, at spot) { writes[at] = e })
		for i := 0; i < 6 && len(writes) > 0; i++ {
			axis, next := i/2, inner
			if next[axis] += int64(i%2*2 - 1); next[axis] < 0 || next[axis] >= setup.Block[axis].N {
				continue
			}
			visit(trace, setup, next, symex.Read, func(e *symex.Event, at spot) {
				w := writes[at]
				if w == nil || w.Addr == e.Addr || w.Loop != e.Loop || reported[w.Addr.Base] || w.Addr.Deps&e.Addr.Deps&(symex.OnThreadX<<axis) == 0 {
					return
				}
				reported[w.Addr.Base] = true
				f := u.Warnf(w.Node.Pos(), "'%s' is written here while another thread reads the same element, which may get the old value or the new", u.Spelled(w.Node))
				f.Notef(e.Node.Pos(), "%s reads here what %s writes", setup.Thread(rank(next)), setup.Thread(rank(inner)))
				f.Between(threads.Side(w, setup.Thread(rank(inner))), threads.Side(e, setup.Thread(rank(next))))
				setup.NoteLaunch(threads.NoteCalls(f, w))
			})
		}
	}
}

// visit yields the accesses of one kind that a thread makes to global memory,
// whatever the data is, in the first iteration of their loops.
func visit(trace *symex.Trace, setup *threads.Setup, thread [3]int64, kind symex.Kind, yield func(*symex.Event, spot)) {
	m, period := trace.Machine(&setup.Scenario), 0
	m.Start(thread, [3]int64{})
	for _, e := range trace.Events {
		if e.Kind == symex.Barrier || e.Kind == symex.WarpSync || e.Kind == symex.Hidden {
			period++
		}
		if e.Kind != kind || e.Volatile || e.Addr.Deps&symex.OnThread == 0 || e.Addr.Deps&(symex.OnShared|symex.OnData|symex.OnUnknown) != 0 {
			continue
		}
		m.Enter(e)
		if addr := m.Eval(e.Addr); addr.Decided() && m.Holds(e.Guard, nil) <= symex.Likely && !guessesWay(m, e) {
			yield(e, spot{addr.N, period})
		}
	}
}

// guessesWay reports whether large guesses may have put the thread on a way, or
// at an address, that it does not take with real inputs.
func guessesWay(m *symex.Machine, e *symex.Event) bool {
	for g := range e.Guard.All() {
		if g.Cond.Has(dividesByGuess(m)) {
			return true
		}
	}
	return e.Addr.Has(dividesByGuess(m))
}
