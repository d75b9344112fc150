package cudaglobalrace

import (
	"slices"

	"github.com/hpcvet/hpcvet/internal/engine/symex"
	"github.com/hpcvet/hpcvet/internal/ir"
	"github.com/hpcvet/hpcvet/internal/passes/threads"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// checkPhases reports an element that one thread writes and another uses later in the kernel, with nothing
// to order them: they are of two blocks, which __syncthreads does not hold together, or no barrier lies between.
func checkPhases(u *unit.Reading, kernel *threads.Kernel, reported map[*symex.Term]bool) {
	trace := kernel.Trace()
	wanted := laterUses(trace, reported)
	if len(wanted) == 0 {
		return
	}
	plan := trace.Plan(func(e *symex.Event) bool { return wanted[e] || ordersBlock(e) })
	for _, setup := range kernel.Setups() {
		s := &phaseSearch{u: u, trace: trace, plan: plan, setup: setup, reported: reported, writes: map[int64][]use{}, stored: map[store]bool{}}
		s.run(true)
		s.run(false)
	}
}

func ordersBlock(e *symex.Event) bool { return e.Kind == symex.Barrier || e.Kind == symex.WarpSync }

// mayOrderGrid reports whether e is a barrier of the grid, or may be a home-made one: a loop that ends on a value from elsewhere.
func mayOrderGrid(e *symex.Event) bool {
	return e.Kind == symex.Hidden && e.Func == nil || e.Kind == symex.Barrier && e.Size == ir.WholeGrid ||
		e.Kind == symex.Repeat && e.Loop.Deps()&symex.OnUnknown != 0
}

// laterUses returns the accesses through each pointer that is written and then used otherwise, up to the first code that may order the grid.
func laterUses(trace *symex.Trace, reported map[*symex.Term]bool) map[*symex.Event]bool {
	byPointer, twice := map[*symex.Term][]*symex.Event{}, map[*symex.Term]bool{}
	barriers := 0
	firstWrite, barriersBefore := map[*symex.Term]*symex.Event{}, map[*symex.Term]int{}
	for _, e := range trace.Events {
		if mayOrderGrid(e) {
			break
		}
		if e.Kind == symex.Barrier {
			barriers++
		}
		if !e.IsAccess() || e.Addr.Base == nil || e.Size == 0 || e.Addr.Deps&(symex.OnShared|symex.OnData|symex.OnUnknown) != 0 || reported[e.Addr.Base] {
			continue
		}
		base := e.Addr.Base
		switch first := firstWrite[base]; {
		case first == nil && e.Kind != symex.Write:
			continue
		case first == nil:
			firstWrite[base], barriersBefore[base] = e, barriers
		case e.Kind == symex.Read && e.Addr != first.Addr && e.Loop != first.Loop:
			twice[base] = true
		case barriers > barriersBefore[base] && e.Addr != first.Addr && e.Kind == symex.Read:
			twice[base] = true
		}
		byPointer[base] = append(byPointer[base], e)
	}
	wanted := map[*symex.Event]bool{}
	for base := range twice {
		for _, e := range byPointer[base] {
			wanted[e] = true
		}
	}
	return wanted
}

// use is an access by one thread.
type use struct {
	event  *symex.Event
	thread threads.Thread
	block  [3]int64
	// barriers and warpSyncs count those that the thread has passed.
	barriers, warpSyncs int
}

type phaseSearch struct {
	u        *unit.Reading
	trace    *symex.Trace
	plan     *symex.Plan
	setup    *threads.Setup
	reported map[*symex.Term]bool
	writes   map[int64][]use
	stored   map[store]bool
}

type store struct {
	addr   int64
	event  *symex.Event
	thread threads.Thread
	block  [3]int64
}

// writesPerThread bounds how many of one thread's writes of an element are compared with later uses.
const writesPerThread = 16

func (s *phaseSearch) list(addr int64, write use) {
	s.stored[store{addr, write.event, write.thread, write.block}] = true
	writes := s.writes[addr]
	if n := len(writes) - writesPerThread; n < 0 || writes[n].thread != write.thread || writes[n].block != write.block {
		s.writes[addr] = append(writes, write)
	}
}

// run takes a few threads of two blocks through the kernel: once to list their writes, and once to look their accesses up.
func (s *phaseSearch) run(listing bool) {
	blocks := [][3]int64{{}}
	for axis := range 3 {
		if s.setup.GridSpreads(axis) {
			var next [3]int64
			next[axis] = 1
			blocks = append(blocks, next)
		}
	}
	m := s.trace.Machine(&s.setup.Scenario)
	var now use
	whole := true
	s.plan.Skipped = func(loop *symex.Loop) {
		whole = whole && !slices.ContainsFunc(s.trace.Events[loop.Begin:loop.End], ordersBlock)
	}
	s.plan.Visit = func(e *symex.Event) {
		verdict := m.Holds(e.Guard, nil)
		switch {
		case verdict == symex.Never:
		case e.Kind == symex.Barrier:
			now.barriers++
		case e.Kind == symex.WarpSync:
			now.warpSyncs++
		case !whole || listing != (e.Kind == symex.Write) || !happens(m, e, verdict):
		default:
			now.event = e
			if addr := m.Eval(e.Addr); !addr.Decided() {
				return
			} else if listing {
				s.list(addr.N, now)
			} else {
				s.compare(addr.N, now)
			}
		}
	}
	for _, block := range blocks {
		for _, rank := range [...]int64{0, 1, 2, 31, 32, s.setup.Count() - 1} {
			thread := s.setup.Thread(rank)
			if rank >= s.setup.Count() || !thread.Sure || rank > 0 && rank != thread.Index[0] && !s.setup.Known {
				continue
			}
			// The first thread reads far enough to reach what the second block has written.
			far := !listing && rank == 0 && block == [3]int64{}
			s.plan.Budget = 30_000
			s.plan.Iterations = func(loop *symex.Loop, again symex.Verdict) int {
				if far && again <= symex.Likely && loop.Parent == nil && loop.End-loop.Begin < shortLoop {
					return threads.MaxThreads + 1
				}
				return 3
			}
			now, whole = use{thread: thread, block: block}, true
			m.Start(thread.Index, block)
			m.Run(s.plan)
		}
	}
}

// shortLoop is the number of events up to which a loop is cheap to run for long.
const shortLoop = 8

// happens reports whether the thread makes an access whatever the inputs are, or for the right data of its own.
func happens(m *symex.Machine, e *symex.Event, verdict symex.Verdict) bool {
	if verdict > symex.ByData || guessesWay(m, e) {
		return false
	}
	for g := range e.Guard.All() {
		passes, test := m.Passes(g), g.Cond
		// What is in shared memory may pick the last block to arrive.
		mayPickOne := passes == symex.ByData && (test.Op == symex.Equal || test.Has((*symex.Term).IsSharedLoad))
		testsCommonFlag := passes > symex.Certain && test.Deps&symex.Varying == 0 && test.Op != symex.Less && test.Has(isLoad)
		if passes == symex.Possible || mayPickOne || testsCommonFlag {
			return false
		}
	}
	return true
}

func (s *phaseSearch) compare(addr int64, later use) {
	e := later.event
	for _, first := range s.writes[addr] {
		w := first.event
		if w.Index >= e.Index || s.reported[w.Addr.Base] {
			continue
		}
		// A thread that has stored the element itself is hurt only by another value, and that is a race of two writes.
		if s.stored[store{addr, w, later.thread, later.block}] {
			continue
		}
		before, at := symex.Meet(w, e)
		var f *unit.Finding
		switch inWarp := first.thread.Rank/32 == later.thread.Rank/32; {
		case first.block != later.block && later.barriers > first.barriers:
			f = s.u.Warnf(at.Pos(), "'%s' is used here after another block may or may not have written it: __syncthreads() does not wait for other blocks", s.u.Spelled(e.Node))
		case first.block != later.block:
			f = s.u.Warnf(at.Pos(), "'%s' is used here after another block may or may not have written it: blocks run in any order", s.u.Spelled(e.Node))
		case first.barriers == later.barriers && (!inWarp || first.warpSyncs == later.warpSyncs) && !e.Volatile:
			f = s.u.Warnf(at.Pos(), "'%s' is used here and written by another thread of the block with no barrier between", s.u.Spelled(e.Node))
		default:
			continue
		}
		s.reported[w.Addr.Base] = true
		f.Notef(before.Pos(), "%s writes it here", first.thread)
		second := later.thread.String()
		if first.block != later.block {
			second += " of another block"
		}
		s.setup.NoteLaunch(f.Between(threads.Side(w, first.thread), threads.Side(e, second)))
	}
}

// checkGathers reports an array that one loop reads and a later one writes, both at places that the data picks, with no barrier between.
func checkGathers(u *unit.Reading, kernel *threads.Kernel, reported map[*symex.Term]bool) {
	gathers := map[*symex.Term]*symex.Event{}
	for _, e := range kernel.Trace().Events {
		if ordersBlock(e) || e.Kind == symex.Hidden {
			clear(gathers)
		}
		if !e.IsAccess() || e.Loop == nil || e.Addr.Base == nil || e.Addr.Deps&(symex.OnShared|symex.Varying) != symex.OnData || e.Loop.Deps()&symex.OnThread == 0 {
			continue
		}
		switch read := gathers[e.Addr.Base]; {
		case e.Kind == symex.Read:
			gathers[e.Addr.Base] = e
		case e.Kind != symex.Write || read == nil || reported[e.Addr.Base]:
		case !read.Loop.Contains(e) && !e.Loop.Contains(read) && e.Value.Op == symex.Load:
			reported[e.Addr.Base] = true
			before, at := symex.Meet(read, e)
			u.Reportf(unit.Possible, at.Pos(), "'%s' is written here while other threads may still be reading the array, with no barrier between", u.Spelled(e.Node)).
				Notef(before.Pos(), "they read it here, at places that their data picks").Between(threads.Sides(read, e))
		}
	}
}
