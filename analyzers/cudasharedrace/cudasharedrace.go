// Package cudasharedrace finds data races on shared memory.
package cudasharedrace

import (
	_ "embed"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/engine/symex"
	"github.com/hpcvet/hpcvet/internal/passes/threads"
	"github.com/hpcvet/hpcvet/internal/rules/sharedmemory"
	"github.com/hpcvet/hpcvet/passes/unit"
)

//go:embed doc.md
var doc string

// Analyzer is the check.
var Analyzer = &analysis.Analyzer{
	Name:     "cudasharedrace",
	Doc:      doc,
	Requires: []*analysis.Analyzer{unit.Analyzer, threads.Analyzer},
	Run:      threads.EachWithKernels(check),
}

func check(u *unit.Reading, info *threads.Info) {
	for _, kernel := range info.Kernels() {
		trace := kernel.Trace()
		checkCollectives(u, kernel)
		checkFetches(u, trace)
		if !sharedmemory.IsWritten(trace) {
			continue
		}
		races := sharedmemory.Races(u, kernel)
		for _, r := range races {
			report(u, r)
		}
		if len(races) == 0 && !sharedmemory.InLockstep(&u.Options) && !checkStaging(u, kernel) {
			checkHandOffs(u, kernel)
		}
		if len(races) == 0 {
			checkFills(u, kernel)
			checkWinners(u, kernel)
			checkAnnouncements(u, kernel)
		}
		for _, e := range trace.Events {
			if sharedmemory.IsShared(e) && e.Addr.Target() != nil && kernel.Tallies(e) {
				threads.NoteCalls(u.Warnf(e.Node.Pos(), "threads whose data picks the same element of shared '%s' update it without an atomic operation",
					e.Addr.Target().Var.Name), e).Between(threads.Sides(e, e))
			}
		}
	}
}

func report(u *unit.Reading, r sharedmemory.Race) {
	first, second := r.First, r.Second
	inFirst, inSecond := symex.Meet(first.Event, second.Event)
	name := nameAt(second.Event, r.Object)
	var f *unit.Finding
	switch {
	case r.Lockstep:
		f = u.Warnf(inSecond.Pos(), "shared '%s' is %s here and %s by another thread of the warp with no __syncwarp() or __syncthreads() between; a warp need not run in lockstep",
			name, second.Done(), first.Done())
	case first.Node == second.Node && (first.Update || second.Update):
		f = u.Warnf(inSecond.Pos(), "several threads of a block update one element of shared '%s' without an atomic operation", name)
	case first.Event == second.Event:
		f = u.Warnf(inSecond.Pos(), "several threads of a block write different values to one element of shared '%s'", name)
	case first.Index > second.Index:
		f = u.Warnf(inSecond.Pos(), "shared '%s' is %s here while another thread may still be in the previous iteration, where it is %s: a barrier is missing",
			name, second.Done(), first.Done())
	default:
		f = u.Warnf(inSecond.Pos(), "shared '%s' is %s here and %s by another thread with no barrier between", name, second.Done(), first.Done())
	}
	f.Between(threads.Side(first.Event, first.Thread), threads.Side(second.Event, second.Thread))
	f.Notef(first.Node.Pos(), "%s %s here what %s %s", first.Thread, first.Does(), second.Thread, second.Does())
	if inSecond != second.Node {
		f.Notef(second.Node.Pos(), "%s %s it here", second.Thread, second.Does())
	}
	if inFirst != first.Node && inFirst != inSecond {
		f.Notef(inFirst.Pos(), "%s gets there through this call", first.Thread)
	}
	if inSecond == second.Node {
		threads.NoteCalls(f, second.Event)
	}
	r.Setup.NoteLaunch(f)
}

// nameAt names a shared object. The dynamic one is often carved up, so it goes by the pointer that an access is written with.
func nameAt(e *symex.Event, o *symex.Object) string {
	if named := rootName(e.Node); named != "" && o.Dynamic && e.Site == nil {
		return named
	}
	return o.Var.Name
}

// rootName returns the array or pointer that an access is written with.
func rootName(n front.Node) string {
	for {
		switch e := n.(type) {
		case *front.Ident:
			return e.Name
		case *front.Index:
			n = e.X
		case *front.Member:
			n = e.X
		case *front.Paren:
			n = e.X
		default:
			return ""
		}
	}
}
