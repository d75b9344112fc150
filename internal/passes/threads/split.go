package threads

import (
	"slices"

	"github.com/hpcvet/hpcvet/internal/engine/symex"
)

// Split is a point that one thread of a block reaches and another does not.
type Split struct {
	Event   *symex.Event
	In, Out Thread
	// Cond is the condition that the thread Out fails.
	Cond  *symex.Guard
	Setup *Setup
	// Exact is set if it happens whatever the inputs and the data are.
	Exact bool
}

// InOneRow reports whether the two threads' ranks can be trusted. In a guessed
// block only those of the first row can.
func (s *Split) InOneRow() bool {
	return s.Setup.Known || s.In.Rank == s.In.Index[0] && s.Out.Rank == s.Out.Index[0]
}

// smallInput is a size that ends in the middle of a block and of a warp.
const smallInput = 5

// SmallInputs returns the scenario in which every open input is a small number.
func (s *Setup) SmallInputs() *symex.Scenario {
	return s.With(smallInput, func(*symex.Term) bool { return true })
}

// Splits finds the wanted events that only some threads reach, of those that
// partners says belong together. It gives each event at most once.
func (k *Kernel) Splits(want func(*symex.Event) bool, partners func(e *symex.Event, in, out Thread) bool) []*Split {
	trace := k.Trace()
	suspect := func(e *symex.Event) bool { return e.Kind != symex.Repeat && want(e) && len(doubts(e)) > 0 }
	if !slices.ContainsFunc(trace.Events, suspect) {
		return nil
	}
	s := &splitSearch{trace: trace, plan: trace.Plan(suspect), partners: partners, found: map[*symex.Event]*Split{}}
	s.plan.Budget = 20_000
	s.plan.Iterations = func(loop *symex.Loop, again symex.Verdict) int {
		if again == symex.Certain {
			return 40
		}
		if shrinks, _ := loop.Geometric(); shrinks && again == symex.Likely && loop.Deps()&symex.OnInput == 0 {
			// In for (s = blockDim.x / 2; s > 0; s /= 2), the sample threads part only in the last iterations.
			return 12
		}
		return 3
	}
	for _, setup := range k.Setups() {
		s.setup, s.implied = setup, k.impliedThreads(setup)
		s.try(&setup.Scenario, [3]int64{}, true)
		// Where the launch is known, it decides whether the last block is cut.
		if edge := setup.Edge(); edge != nil {
			s.try(&edge.Scenario, edge.Last, true)
		}
		s.try(setup.SmallInputs(), [3]int64{}, !setup.Known && !setup.coversPowerOfTwo())
		// Under threadIdx.x < blockDim.x / 2 all sample threads may agree in a large block. Try a block of one warp too.
		if block := setup.Block; block[0].Quality > symex.Chosen && block[0].N > 32 && block[1].N*block[2].N == 1 {
			narrow := *setup
			narrow.Block[0].N = 32
			s.setup, s.partners = &narrow, func(e *symex.Event, in, out Thread) bool { return e.Kind == symex.Barrier && partners(e, in, out) }
			s.try(&narrow.Scenario, [3]int64{}, false)
			s.partners = partners
		}
	}
	var splits []*Split
	for _, e := range trace.Events {
		if split := s.found[e]; split != nil {
			splits = append(splits, split)
		}
	}
	return splits
}

// coversPowerOfTwo reports whether the grid is made from a count such as 1 << bits, which fills its last block.
func (s *Setup) coversPowerOfTwo() bool {
	return s.Launch != nil && s.Launch.Config.Grid[0].Has(func(t *symex.Term) bool { return t.Op == symex.Shl && t.X.Is(1) })
}

// doubts lists the conditions on the way to e that may differ between threads,
// outermost first.
func doubts(e *symex.Event) (list []*symex.Guard) {
	add := func(g, ancestor *symex.Guard) {
		for part := range g.Since(ancestor) {
			if part.Cond.Deps&(symex.OnThread|symex.OnData) != 0 && part.Cause != symex.Assumed {
				list = append(list, part)
			}
		}
	}
	for loop := e.Loop; loop != nil; loop = loop.Parent {
		add(loop.Again, loop.Entry)
	}
	add(e.Guard, nil)
	slices.Reverse(list)
	return list
}

type splitSearch struct {
	trace    *symex.Trace
	plan     *symex.Plan
	setup    *Setup
	implied  []Thread // see impliedThreads
	partners func(e *symex.Event, in, out Thread) bool
	found    map[*symex.Event]*Split
}

// visit is an event in one iteration of the loops around it.
type visit struct {
	event     *symex.Event
	iteration int64
}

// outcome is what one thread made of a visit.
type outcome struct {
	thread  Thread
	verdict symex.Verdict
	// failed is the outermost condition that does not hold, or that data decides.
	failed *symex.Guard
	value  symex.Value // of that condition
}

// try runs the sample through one scenario. Conditions on the block's place in
// the grid count only if byGrid is set.
func (s *splitSearch) try(scenario *symex.Scenario, block [3]int64, byGrid bool) {
	m := s.trace.Machine(scenario)
	outcomes := map[visit][]outcome{}
	var order []visit
	var thread Thread
	var finished []Thread
	whole := true
	s.plan.Skipped = func(*symex.Loop) { whole = false }
	s.plan.Visit = func(e *symex.Event) {
		o := outcome{thread: thread}
		for g := range e.Guard.All() {
			verdict := m.Passes(g)
			if verdict == symex.Never || verdict == symex.ByData && o.verdict != symex.Never {
				o.failed, o.value = g, m.Eval(g.Cond)
			}
			o.verdict = max(o.verdict, verdict)
		}
		at := visit{e, m.Iteration()}
		if outcomes[at] == nil {
			order = append(order, at)
		}
		outcomes[at] = append(outcomes[at], o)
	}
	for _, thread = range s.setup.Sample() {
		if whole = true; thread.Sure || slices.Contains(s.implied, thread) {
			if m.Start(thread.Index, block); m.Run(s.plan) && whole {
				finished = append(finished, thread)
			}
		}
	}
	for _, at := range order {
		if known := s.found[at.event]; known == nil || known.Cond.Cause == symex.Exit {
			s.compare(at.event, outcomes[at], finished, byGrid)
		}
	}
}

func (s *splitSearch) compare(e *symex.Event, outcomes []outcome, finished []Thread, byGrid bool) {
	record := func(in outcome, out Thread, cond *symex.Guard, exact bool) bool {
		deps := cond.Cond.Deps
		variesInBlock := deps&(symex.OnThread|symex.OnData) != 0 && cond.Cause != symex.Assumed
		needsGridSize := deps&symex.OnBlock != 0 && deps&symex.OnInput != 0
		if !variesInBlock || needsGridSize && !byGrid || !s.partners(e, in.thread, out) {
			return false
		}
		if (!in.thread.Sure || !out.Sure) && (cond.Cause != symex.Branch || deps&^(symex.OnThread|symex.OnShape|symex.OnLoop) != 0) {
			return false
		}
		if s.found[e] == nil || cond.Cause == symex.Branch || exact && !s.found[e].Exact && deps&symex.OnBlock == 0 {
			s.found[e] = &Split{Event: e, In: in.thread, Out: out, Cond: cond, Setup: s.setup, Exact: exact}
		}
		return cond.Cause == symex.Branch
	}
	for _, in := range outcomes {
		if in.verdict > symex.ByData {
			continue
		}
		for _, out := range outcomes {
			switch {
			case out.verdict == symex.Never && record(in, out.thread, out.failed, out.value.Quality <= symex.Chosen):
				return
			case out.verdict == symex.ByData && out.failed == in.failed && out.value.Quality == symex.Opaque && out.value != in.value &&
				out.failed.Cond.Deps&symex.OnThread == 0 &&
				record(in, out.thread, out.failed, false):
				return
			}
		}
		// A thread that was not here at all has left a loop in an earlier iteration.
		if len(outcomes) == len(finished) || e.Loop == nil || in.verdict > symex.Likely {
			continue
		}
		for _, out := range finished {
			if slices.ContainsFunc(outcomes, func(o outcome) bool { return o.thread == out }) {
				continue
			}
			if list := doubts(e); record(in, out, list[0], in.verdict == symex.Certain) {
				return
			}
		}
	}
}
