// Package cudawarpmask finds warp functions whose mask cannot be right.
package cudawarpmask

import (
	_ "embed"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/engine/symex"
	"github.com/hpcvet/hpcvet/internal/ir"
	"github.com/hpcvet/hpcvet/internal/passes/threads"
	"github.com/hpcvet/hpcvet/passes/unit"
)

//go:embed doc.md
var doc string

// Analyzer is the check.
var Analyzer = &analysis.Analyzer{
	Name:     "cudawarpmask",
	Doc:      doc,
	Requires: []*analysis.Analyzer{unit.Analyzer, threads.Analyzer},
	Run:      threads.Each(front.DeviceSide, check),
}

func check(u *unit.Reading, info *threads.Info) {
	lanes := int64(32)
	if u.Options.GPU == front.HIP {
		lanes = 64
	}
	for _, fn := range u.Funcs {
		if fn.Space != front.Host {
			checkWritten(u, fn)
		}
	}
	for _, kernel := range info.Kernels() {
		if slices.ContainsFunc(kernel.Trace().Events, hasMask) {
			checkCallers(u, kernel, lanes)
			checkAbsentees(u, kernel, lanes)
		}
	}
}

func hasMask(e *symex.Event) bool {
	return e.Kind == symex.WarpSync && ir.HasWord(e.Func, "warp") && len(e.Args) > 0 &&
		(strings.HasSuffix(e.Func.Name, "_sync") || e.Func.Name == "__syncwarp")
}

const lower32 = 1<<32 - 1

// checkCallers reports a thread that makes a call although the mask leaves it out.
func checkCallers(u *unit.Reading, kernel *threads.Kernel, lanes int64) {
	trace := kernel.Trace()
	// Under HIP a mask of the lower 32 lanes is cudawarpsize's to report.
	partial := func(e *symex.Event) bool {
		return hasMask(e) && !e.Args[0].Is(lower32) && !e.Args[0].Is(-1) && e.Args[0].Deps&symex.OnUnknown == 0
	}
	if !slices.ContainsFunc(trace.Events, partial) {
		return
	}
	plan := trace.Plan(partial)
	plan.Budget, plan.Iterations = 10_000, func(*symex.Loop, symex.Verdict) int { return 6 }
	reported := map[front.Pos]bool{}
	for _, setup := range kernel.Setups() {
		m := trace.Machine(&setup.Scenario)
		for _, thread := range setup.Sample() {
			plan.Visit = func(e *symex.Event) {
				mask, lane := m.Eval(e.Args[0]), thread.Rank%lanes
				if mask.Quality > symex.Chosen || mask.N>>lane&1 != 0 || reported[e.Node.Pos()] || !surely(m, e.Guard) {
					return
				}
				reported[e.Node.Pos()] = true
				f := u.Warnf(e.Node.Pos(), "lane %d calls %s, but its bit is not set in the mask %#x", lane, e.Func.Name, uint64(mask.N))
				setup.NoteLaunch(threads.NoteCalls(f, e))
			}
			// Where the block is a guess, so is the lane of all but the first row.
			if thread.Sure && (setup.Known || thread.Rank == thread.Index[0]) {
				m.Start(thread.Index, [3]int64{})
				m.Run(plan)
			}
		}
	}
}

// surely reports whether the thread gets past g without the help of a guessed
// bound on its number in the block.
func surely(m *symex.Machine, g *symex.Guard) bool {
	for part := range g.All() {
		verdict, deps := m.Passes(part), part.Cond.Deps
		if verdict > symex.Possible || m.Eval(part.Cond).Quality > symex.Chosen && deps&symex.OnThread != 0 && deps&symex.OnBlock == 0 {
			return false
		}
	}
	return true
}

// checkAbsentees reports a mask that names a thread that takes another way.
func checkAbsentees(u *unit.Reading, kernel *threads.Kernel, lanes int64) {
	constant := func(e *symex.Event) bool { return hasMask(e) && e.Args[0].Op == symex.Const }
	named := func(e *symex.Event, in, out threads.Thread) bool {
		return in.Rank/32 == out.Rank/32 && e.Args[0].N>>(out.Rank%lanes)&1 != 0
	}
	reported := map[front.Node]bool{}
	for _, split := range kernel.Splits(constant, named) {
		e := split.Event
		if split.Cond.Cause != symex.Branch || reported[split.Cond.Node] || !split.InOneRow() || answered(kernel.Trace(), split) {
			continue
		}
		reported[split.Cond.Node] = true
		level := unit.Warning
		if (!split.Exact || e.Func.Name == "__syncwarp") && !readsAcrossWarp(e) && !waitsLater(kernel.Trace(), split) {
			level = unit.Strict // no value is lost, and a call does not wait for threads that have ended
		}
		f := u.Reportf(level, e.Node.Pos(), "the mask of %s names lanes that do not reach the call", e.Func.Name)
		f.Notef(split.Cond.Node.Pos(), "this condition can part %s from %s", split.Out, split.In)
		split.Setup.NoteLaunch(threads.NoteCalls(f, e))
	}
}

// answered reports whether the other threads make the same call in their own
// branch, which the functions allow.
func answered(trace *symex.Trace, split *threads.Split) bool {
	return slices.ContainsFunc(trace.Events, func(other *symex.Event) bool {
		if !hasMask(other) || other.Func.Name != split.Event.Func.Name {
			return false
		}
		for g := range other.Guard.All() {
			if g.Node == split.Cond.Node && g.Cond != split.Cond.Cond && g.Cause == symex.Branch {
				return true
			}
		}
		return false
	})
}

// readsAcrossWarp reports whether a call is a step of a reduction, which takes
// values from the upper lanes. Those are the first to run out of work.
func readsAcrossWarp(e *symex.Event) bool {
	switch e.Func.Name {
	case "__shfl_down_sync":
		return true
	case "__shfl_xor_sync":
		distance := e.Args[2]
		if distance.Op == symex.Phi {
			distance = distance.X
		}
		return distance.Op == symex.Const && distance.N >= 16 || e.Args[2].Op == symex.Phi && distance.Is(1)
	}
	return false
}

// waitsLater reports whether the absent threads go on to wait for the others,
// who are waiting for them.
func waitsLater(trace *symex.Trace, split *threads.Split) bool {
	return slices.ContainsFunc(trace.Events[split.Event.Index:], func(e *symex.Event) bool {
		return (e.Kind == symex.Barrier || e.Kind == symex.WarpSync) && !e.Guard.Holds(split.Cond.Cond)
	})
}
