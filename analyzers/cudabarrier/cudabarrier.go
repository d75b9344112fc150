// Package cudabarrier finds barriers that only some threads of a block reach.
package cudabarrier

import (
	_ "embed"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/engine/symex"
	"github.com/hpcvet/hpcvet/internal/passes/threads"
	"github.com/hpcvet/hpcvet/passes/unit"
)

//go:embed doc.md
var doc string

// Analyzer is the check.
var Analyzer = &analysis.Analyzer{
	Name:     "cudabarrier",
	Doc:      doc,
	Requires: []*analysis.Analyzer{unit.Analyzer, threads.Analyzer},
	Run:      threads.EachWithKernels(check),
}

func check(u *unit.Reading, info *threads.Info) {
	isBarrier := func(e *symex.Event) bool {
		return e.Kind == symex.Barrier || threads.IsBlockCollective(e) || e.Kind == symex.WarpSync && e.Size > 1 && e.Func.Name == "sync"
	}
	sameGroup := func(e *symex.Event, in, out threads.Thread) bool {
		return e.Kind != symex.WarpSync || in.Rank/e.Size == out.Rank/e.Size
	}
	for _, kernel := range info.Kernels() {
		reported := map[front.Node]bool{}
		for _, split := range kernel.Splits(isBarrier, sameGroup) {
			if !reported[split.Cond.Node] {
				reported[split.Cond.Node] = true
				report(u, kernel, split)
			}
		}
	}
}

func report(u *unit.Reading, kernel *threads.Kernel, split *threads.Split) {
	e, returned := split.Event, split.Cond.Cause == symex.Exit
	var f *unit.Finding
	switch {
	case e.Kind == symex.WarpSync && (returned || !split.InOneRow()):
		return
	case e.Kind == symex.WarpSync:
		f = u.Warnf(e.Node.Pos(), "only some threads of a tile reach its sync")
	case e.Kind == symex.Hidden:
		f = u.Warnf(e.Node.Pos(), "only some threads of a block reach %s, which needs them all", e.Func.Class().Name)
	case !returned && isMatched(kernel.Trace(), split):
		f = u.Reportf(unit.Strict, e.Node.Pos(), "the warps of a block meet at different barriers")
	case !returned:
		f = u.Warnf(e.Node.Pos(), "only some threads of a block reach this barrier")
	default:
		f = reportReturn(u, kernel, split)
	}
	if split.Exact {
		f.Notef(split.Cond.Node.Pos(), "this condition parts %s from %s", split.Out, split.In)
	} else {
		f.Notef(split.Cond.Node.Pos(), "this condition can part %s from %s", split.Out, split.In)
	}
	split.Setup.NoteLaunch(threads.NoteCalls(f, e))
}

// isMatched reports whether the other warps do nothing in their branch but wait at
// a barrier. That is done on purpose, and current GPUs count the two as one.
func isMatched(trace *symex.Trace, split *threads.Split) (matched bool) {
	if split.In.Rank/32 == split.Out.Rank/32 && split.Cond.Cond.Deps&symex.OnThreadX != 0 {
		return false
	}
	for _, e := range trace.Events {
		for g := range e.Guard.All() {
			if g.Node == split.Cond.Node && !e.Guard.Holds(split.Cond.Cond) {
				if matched = e.Kind == symex.Barrier; !matched {
					return false
				}
			}
		}
	}
	return matched
}

// reportReturn reports threads that end before a barrier. Current GPUs do not
// wait for them, so it is mere advice where that is rare and leaves nothing undone.
func reportReturn(u *unit.Reading, kernel *threads.Kernel, split *threads.Split) *unit.Finding {
	at := split.Event.Node.Pos()
	if unset := readOfUnset(kernel, split); unset != nil {
		return u.Warnf(at, "some threads return before this barrier, and the others then read shared memory that those were to fill").
			Notef(unset.Node.Pos(), "read here")
	}
	level := unit.Strict
	if split.Exact && split.Cond.Cond.Deps&symex.OnBlock == 0 {
		level = unit.Warning
	} else if slices.ContainsFunc(kernel.Trace().Events[split.Event.Index:], readsNeighbour) {
		level = unit.Possible
	}
	return u.Reportf(level, at, "some threads of a block return before this barrier")
}

// readsNeighbour reports whether e is a step of a reduction or scan, which takes another thread's shared element.
func readsNeighbour(e *symex.Event) bool {
	return e.Kind == symex.Write && e.Addr.Deps&symex.OnShared != 0 && e.Loop != nil && threads.Modifies(e) &&
		e.Value.Has(func(t *symex.Term) bool { return t.IsSharedLoad() && t.X != e.Addr && t.X.Base == e.Addr.Base })
}

// readOfUnset finds a read of a shared address that only a thread that has
// returned would have written.
func readOfUnset(kernel *threads.Kernel, split *threads.Split) *symex.Event {
	trace := kernel.Trace()
	plan := trace.Plan(func(e *symex.Event) bool { return e.IsAccess() && e.Addr.Deps&symex.OnShared != 0 })
	plan.Budget = 20_000
	plan.Iterations = func(loop *symex.Loop, _ symex.Verdict) int {
		if shrinks, _ := loop.Geometric(); shrinks {
			return 12
		}
		return 8
	}
	m := trace.Machine(split.Setup.SmallInputs())
	if edge := split.Setup.Edge(); edge != nil && edge.Host.Grid[0].Quality == symex.Exact {
		m = trace.Machine(&edge.Scenario)
		return searchUnset(m, plan, split, edge.Last)
	}
	return searchUnset(m, plan, split, [3]int64{})
}

func searchUnset(m *symex.Machine, plan *symex.Plan, split *threads.Split, block [3]int64) *symex.Event {
	type read struct {
		event *symex.Event
		addr  int64
	}
	var reads []read
	written, owed := map[int64]bool{}, map[int64]bool{}
	plan.Visit = func(e *symex.Event) {
		addr := m.Eval(e.Addr)
		if !addr.Decided() {
			return
		}
		verdict, returned := symex.Certain, false
		for g := range e.Guard.All() {
			if passes := m.Passes(g); passes == symex.Never && g.Cause == symex.Exit {
				returned = true
			} else {
				verdict = max(verdict, passes)
			}
		}
		switch {
		case verdict == symex.Never:
		case e.Kind != symex.Read && returned:
			owed[addr.N] = true
		case e.Kind != symex.Read:
			written[addr.N] = true
		case !returned && verdict <= symex.Likely && e.Index > split.Event.Index:
			reads = append(reads, read{e, addr.N})
		}
	}
	for _, thread := range split.Setup.Sample() {
		m.Start(thread.Index, block)
		m.Run(plan)
	}
	for _, r := range reads {
		if owed[r.addr] && !written[r.addr] {
			return r.event
		}
	}
	return nil
}
