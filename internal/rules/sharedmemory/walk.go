package sharedmemory

import (
	"github.com/hpcvet/hpcvet/internal/engine/symex"
	"github.com/hpcvet/hpcvet/internal/ir"
	"github.com/hpcvet/hpcvet/internal/passes/threads"
)

// walker takes one thread after another through the trace.
type walker struct {
	*search
	machine *symex.Machine
	touches []touch
	// blind holds the reads whose address is not known, but that can only be
	// meant to see what other threads write in the same phase.
	blind []touch

	thread           *threads.Thread
	phase, warpPhase mark
	written          map[int64]*symex.Event
	// firstWrite holds the phase in which any thread may first write an object,
	// and wrote whether this one has. The key nil stands for any object.
	firstWrite map[*symex.Object]mark
	wrote      map[*symex.Object]bool
}

func (s *search) simulate(sample []threads.Thread, scenario *symex.Scenario, block [3]int64) *walker {
	w := &walker{
		search: s, touches: s.spare[:0], machine: s.trace.Machine(scenario),
		written: map[int64]*symex.Event{}, firstWrite: map[*symex.Object]mark{}, wrote: map[*symex.Object]bool{},
	}
	s.plan.Visit, s.plan.Skipped = w.visit, w.skipped
	for i := range sample {
		w.thread, w.phase, w.warpPhase = &sample[i], mark{event: -1}, mark{event: -1}
		clear(w.written)
		clear(w.firstWrite)
		clear(w.wrote)
		w.machine.Start(w.thread.Index, block)
		s.cutShort = !w.machine.Run(s.plan) || s.cutShort
	}
	s.spare = w.touches
	return w
}

func (w *walker) visit(e *symex.Event) {
	verdict := w.holds(e.Guard)
	if IsShared(e) && e.Kind != symex.Read {
		object := e.Addr.Target()
		if _, ok := w.firstWrite[object]; !ok {
			w.firstWrite[object] = w.phase
		}
		w.wrote[object] = w.wrote[object] || verdict != symex.Never
	}
	switch {
	case verdict == symex.Never || e.Kind == symex.Escape:
	case e.Kind == symex.WarpSync:
		w.warpPhase = mark{e.Index, w.machine.Iteration()}
	case Synchronises(e):
		w.phase = mark{e.Index, w.machine.Iteration()}
		w.warpPhase = w.phase
	default:
		w.access(e, verdict)
	}
}

// holds takes a loop whose bound comes from other lanes to go by data, as it does.
func (w *walker) holds(guard *symex.Guard) (verdict symex.Verdict) {
	for g := range guard.All() {
		passes := w.machine.Passes(g)
		if passes == symex.Unsure && w.isExchangedBound(g) {
			passes = symex.ByData
		}
		if verdict = max(verdict, passes); verdict == symex.Never {
			break
		}
	}
	return verdict
}

func (s *search) isExchangedBound(g *symex.Guard) bool {
	is, known := s.exchangedBounds[g]
	if !known {
		is = g.Cond.Op == symex.Less && g.Cond.X.Bare().Op == symex.Phi && !g.Cond.Has(func(t *symex.Term) bool {
			return t.Op == symex.Unknown && t.Origin != symex.Exchanged && t.Origin != symex.Voted
		})
		s.exchangedBounds[g] = is
	}
	return is
}

// skipped starts a new phase after a loop with barriers that was not run to its
// end, since its last iteration may differ from those that were.
func (w *walker) skipped(loop *symex.Loop) {
	if barriers, holdsAny := w.synchronous[loop]; holdsAny {
		w.warpPhase = mark{loop.Begin, w.machine.Iteration()}
		if barriers {
			w.phase = w.warpPhase
		}
	}
}

// isFresh reports whether no earlier phase can have written the object.
func (w *walker) isFresh(object *symex.Object) bool {
	for _, written := range [...]*symex.Object{object, nil} {
		if phase, ok := w.firstWrite[written]; ok && phase != w.phase {
			return false
		}
	}
	return true
}

func (w *walker) access(e *symex.Event, verdict symex.Verdict) {
	t := touch{
		event: e, thread: w.thread, addr: w.machine.Eval(e.Addr), verdict: verdict,
		phase: w.phase, warpPhase: w.warpPhase, order: w.machine.Order(e),
	}
	if t.addr.Quality > symex.Scattered {
		object := e.Addr.Target()
		// Data alone picks the element, or the thread has no element of its own.
		anywhere := e.Addr.Deps&symex.Varying == symex.OnData && verdict <= symex.ByData
		noneOwn := verdict <= symex.Possible && !w.wrote[object] && !w.wrote[nil]
		if e.Kind != symex.Write && object != nil && (anywhere || noneOwn) && w.isFresh(object) && w.warpPhase == w.phase {
			w.blind = append(w.blind, t)
		}
		return
	}
	object, offset := w.trace.Locate(t.addr.N)
	if object == nil || object.Storage != ir.Shared || e.Size == 0 {
		return
	}
	if outOfBounds := offset < 0 || t.addr.Quality <= symex.Chosen && object.Bytes != nil && offset >= object.Bytes.N; outOfBounds {
		return
	}
	t.own, t.fresh = w.written[t.addr.N], w.isFresh(object)
	if e.Value != nil {
		t.value = w.machine.Identity(e.Value)
	}
	if e.Kind == symex.Write {
		w.written[t.addr.N] = e
	}
	if verdict != symex.Unsure {
		w.touches = append(w.touches, t)
	}
}
