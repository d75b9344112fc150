package sharedmemory

// The search runs a sample of a block's threads through the kernel's trace and
// lists the shared addresses that each touches between two barriers. A race is
// two threads that touch one address in one such phase, so every finding has a
// witness. What remains is to refuse witnesses that owe something to a guess.

import (
	"cmp"
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/engine/symex"
	"github.com/hpcvet/hpcvet/internal/passes/threads"
)

const (
	threadBudget = 100_000 // terms evaluated for one thread
	pairBudget   = 200_000
	smallInput   = 4
)

// touch is one access by one thread.
type touch struct {
	event       *symex.Event
	thread      *threads.Thread
	addr, value symex.Value
	verdict     symex.Verdict
	// phase and warpPhase identify the last barrier and the last warp
	// synchronisation that the thread passed.
	phase, warpPhase mark
	// order is the access's place in the program, with loops unrolled.
	order int64
	// fresh is set for a read of an array that no earlier phase wrote.
	fresh bool
	// own is the thread's last write of the same address, if it made one.
	own *symex.Event
}

// mark is an event in one iteration of the loops around it.
type mark struct {
	event     int
	iteration int64
}

type race struct {
	first, second *touch
	object        *symex.Object
	setup         *threads.Setup
	// lockstep is set if the two threads are of one warp, and no others race.
	lockstep bool
}

type search struct {
	trace    *symex.Trace
	plan     *symex.Plan
	warpSize int64
	// inLockstep is set where the threads of a warp do keep in step.
	inLockstep bool
	// offsets holds the inputs that are added to shared addresses.
	offsets     map[*symex.Term]bool
	synchronous map[*symex.Loop]bool // the loops that hold a barrier
	// triangular is set if such a loop runs longer in later blocks.
	triangular      bool
	exchangedBounds map[*symex.Guard]bool
	found           map[[2]*symex.Event]*race
	pairs           int
	cutShort        bool    // a budget has ended a walk or a comparison
	spare           []touch // of the last simulation, which the next one overwrites
}

func newSearch(trace *symex.Trace, o *front.Options) *search {
	s := &search{
		trace: trace, warpSize: 32,
		synchronous: map[*symex.Loop]bool{}, found: map[[2]*symex.Event]*race{}, exchangedBounds: map[*symex.Guard]bool{},
	}
	if InLockstep(o) {
		s.warpSize, s.inLockstep = int64(cmp.Or(o.WarpSize, 64)), true
	}
	s.plan = trace.Plan(func(e *symex.Event) bool { return IsShared(e) || Synchronises(e) })
	s.plan.Budget = threadBudget
	s.offsets = offsetInputs(trace)
	for _, e := range trace.Events {
		for loop := e.Loop; loop != nil && Synchronises(e); loop = loop.Parent {
			s.synchronous[loop] = s.synchronous[loop] || e.Kind != symex.WarpSync
			s.triangular = s.triangular || e.Kind == symex.Barrier && endsByBlock(loop)
		}
	}
	limits := map[*symex.Loop][2]int{}
	s.plan.Iterations = func(loop *symex.Loop, again symex.Verdict) int {
		if _, ok := limits[loop]; !ok {
			limits[loop] = iterations(loop)
		}
		if again == symex.Certain {
			return limits[loop][0]
		}
		return limits[loop][1]
	}
	return s
}

func endsByBlock(loop *symex.Loop) bool {
	return loop.Deps()&(symex.OnBlock|symex.OnInput) == symex.OnBlock
}

// farBlock returns a block well into the grid.
func farBlock(setup *threads.Setup) (block [3]int64) {
	for axis, size := range setup.Grid {
		if block[axis] = size.N - 1; size.N > 1 && size.Quality > symex.Chosen {
			block[axis] = 500
		}
	}
	return block
}

// offsetInputs finds the inputs in shared addresses, except those that scale
// the thread's index: a row is as long as the code needs it to be.
func offsetInputs(trace *symex.Trace) map[*symex.Term]bool {
	inputs := map[*symex.Term]bool{}
	var scales []*symex.Term
	collect := func(from *symex.Term, each func(*symex.Term)) {
		from.Walk(func(t *symex.Term) bool {
			each(t)
			return !t.IsOutside() && t.Deps&symex.OnInput != 0
		})
	}
	for _, e := range trace.Events {
		if !IsShared(e) {
			continue
		}
		collect(e.Addr, func(t *symex.Term) {
			switch {
			case t.IsOutside():
				inputs[t] = true
			case t.Op == symex.Element && t.Y.Deps&symex.OnThread != 0:
				scales = append(scales, t.Z)
			case t.Op == symex.Mul && t.X.Deps&symex.OnThread != 0:
				scales = append(scales, t.Y)
			case t.Op == symex.Mul && t.Y.Deps&symex.OnThread != 0:
				scales = append(scales, t.X)
			}
		})
	}
	for _, scale := range scales {
		collect(scale, func(t *symex.Term) { delete(inputs, t) })
	}
	return inputs
}

// iterations returns how far to run a loop that certainly goes on, and one that
// may. A reduction tree is run to its end, where neighbours meet.
func iterations(loop *symex.Loop) [2]int {
	switch shrinks, grows := loop.Geometric(); {
	case shrinks:
		return [2]int{20, 20}
	case grows:
		return [2]int{12, 3}
	}
	return [2]int{4, 2}
}

// Synchronises reports whether threads may wait for each other at an event.
func Synchronises(e *symex.Event) bool {
	return e.Kind == symex.Barrier || e.Kind == symex.WarpSync || e.Kind == symex.Hidden
}

// try looks for races under large inputs, and then under small ones, which
// bring a radius or a length within reach of the sampled threads.
func (s *search) try(setup *threads.Setup, sample []threads.Thread) {
	if len(sample) < 2 {
		return
	}
	large := s.simulate(sample, &setup.Scenario, [3]int64{})
	s.compare(setup, large.touches, false)
	s.compareBlind(setup, large)
	if s.triangular {
		s.compare(setup, s.simulate(sample, &setup.Scenario, farBlock(setup)).touches, false)
	}
	for input := range s.offsets {
		if _, bound := setup.Inputs[input]; !bound {
			small := setup.With(smallInput, func(t *symex.Term) bool { return s.offsets[t] })
			s.compare(setup, s.simulate(sample, small, [3]int64{}).touches, true)
			break
		}
	}
}

// compare pairs the touches of one phase that overlap.
func (s *search) compare(setup *threads.Setup, touches []touch, smallInputs bool) {
	sorted := make([]*touch, len(touches))
	for i := range touches {
		sorted[i] = &touches[i]
	}
	slices.SortFunc(sorted, func(a, b *touch) int {
		switch {
		case a.phase != b.phase:
			return cmp.Or(cmp.Compare(a.phase.event, b.phase.event), cmp.Compare(a.phase.iteration, b.phase.iteration))
		case a.addr.N != b.addr.N:
			return cmp.Compare(a.addr.N, b.addr.N)
		}
		return cmp.Or(cmp.Compare(a.thread.Rank, b.thread.Rank), cmp.Compare(a.order, b.order))
	})
	s.pairs = 0
	defer func() { s.cutShort = s.cutShort || s.pairs > pairBudget }()
	for i, write := range sorted {
		if write.event.Kind == symex.Read {
			continue
		}
		// An access that starts a little below the write may reach into it, so look back by the widest access.
		const widest = 64
		start := i
		for start > 0 && sorted[start-1].phase == write.phase && sorted[start-1].addr.N > write.addr.N-widest && s.pairs < pairBudget {
			start--
			s.pairs++
		}
		for _, other := range sorted[start:] {
			if s.pairs++; other.phase != write.phase || other.addr.N >= write.addr.N+write.event.Size || s.pairs > pairBudget {
				break
			}
			if other.thread != write.thread && other.addr.N+other.event.Size > write.addr.N {
				s.judge(setup, write, other, smallInputs)
			}
		}
	}
}

// compareBlind pairs each blind read with the first write to its array.
func (s *search) compareBlind(setup *threads.Setup, w *walker) {
	if len(w.blind) == 0 {
		return
	}
	first := map[*symex.Object]*touch{}
	for i, t := range w.touches {
		if object := t.event.Addr.Target(); t.event.Kind == symex.Write && (first[object] == nil || t.order < first[object].order) {
			first[object] = &w.touches[i]
		}
	}
	for i, read := range w.blind {
		write := first[read.event.Addr.Target()]
		if write == nil || write.thread == read.thread || write.phase != read.phase || write.order >= read.order {
			continue
		}
		writesOnePlace := write.event.Addr.Deps&symex.Varying == 0
		readsByData := read.event.Addr.Deps&symex.Varying == symex.OnData
		if !s.inLockstep || writesOnePlace || readsByData {
			w.blind[i].fresh = true
			s.judge(setup, write, &w.blind[i], false)
		}
	}
}

// results returns one race for each missing barrier: of those that follow the
// same barrier, the one that is complete first. Within a warp it returns one.
func (s *search) results() []*race {
	var all []*race
	for _, r := range s.found {
		all = append(all, r)
	}
	slices.SortFunc(all, func(a, b *race) int {
		return cmp.Or(cmp.Compare(a.second.order, b.second.order), cmp.Compare(b.first.order, a.first.order),
			cmp.Compare(a.second.event.Index, b.second.event.Index), cmp.Compare(a.first.event.Index, b.first.event.Index))
	})
	reported := map[int]bool{}
	var chosen []*race
	for _, lockstep := range [...]bool{false, true} {
		for _, r := range all {
			if r.lockstep == lockstep && !reported[r.second.phase.event] {
				reported[r.second.phase.event] = true
				if chosen = append(chosen, r); lockstep {
					// Code that counts on lockstep does so throughout, so one finding is enough.
					break
				}
			}
		}
	}
	return chosen
}
