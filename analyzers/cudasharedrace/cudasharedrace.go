// Package cudasharedrace finds data races on shared memory.
package cudasharedrace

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
		if !slices.ContainsFunc(trace.Events, func(e *symex.Event) bool { return isShared(e) && e.Kind != symex.Read }) {
			continue
		}
		s := newSearch(trace, &u.Options)
		for _, setup := range kernel.Setups() {
			s.try(setup, kernel.ImpliedSample(setup))
		}
		if s.cutShort {
			u.CheckedInPart(kernel.Func.Pos, "too many accesses to compare them all")
		}
		races := s.results()
		for _, r := range races {
			report(u, r)
		}
		if len(races) == 0 && !s.inLockstep {
			checkHandOffs(u, kernel)
		}
		if len(races) == 0 {
			checkFills(u, kernel)
			checkWinners(u, kernel)
		}
		for _, e := range trace.Events {
			if isShared(e) && e.Addr.Target() != nil && kernel.Tallies(e) {
				threads.NoteCalls(u.Warnf(e.Node.Pos(), "threads whose data picks the same element of shared '%s' update it without an atomic operation",
					e.Addr.Target().Var.Name), e).Between(threads.Sides(e, e))
			}
		}
	}
}

func isShared(e *symex.Event) bool { return e.Addr != nil && e.Addr.Deps&symex.OnShared != 0 }

func report(u *unit.Reading, r *race) {
	first, second := r.first, r.second
	inFirst, inSecond := symex.Meet(first.event, second.event)
	name := r.object.Var.Name
	if named := rootName(second.event.Node); named != "" && r.object.Dynamic && second.event.Site == nil {
		name = named
	}
	var f *unit.Finding
	switch {
	case r.lockstep:
		f = u.Warnf(inSecond.Pos(), "shared '%s' is %s here and %s by another thread of the warp with no __syncwarp() or __syncthreads() between; a warp need not run in lockstep",
			name, done(second), done(first))
	case first.event.Node == second.event.Node && (first.event.Update || second.event.Update):
		f = u.Warnf(inSecond.Pos(), "several threads of a block update one element of shared '%s' without an atomic operation", name)
	case first.event == second.event:
		f = u.Warnf(inSecond.Pos(), "several threads of a block write different values to one element of shared '%s'", name)
	case first.event.Index > second.event.Index:
		f = u.Warnf(inSecond.Pos(), "shared '%s' is %s here while another thread may still be in the previous iteration, where it is %s: a barrier is missing",
			name, done(second), done(first))
	default:
		f = u.Warnf(inSecond.Pos(), "shared '%s' is %s here and %s by another thread with no barrier between", name, done(second), done(first))
	}
	f.Between(threads.Side(first.event, first.thread), threads.Side(second.event, second.thread))
	f.Notef(first.event.Node.Pos(), "%s %s here what %s %s", first.thread, does(first), second.thread, does(second))
	if inSecond != second.event.Node {
		f.Notef(second.event.Node.Pos(), "%s %s it here", second.thread, does(second))
	}
	if inFirst != first.event.Node && inFirst != inSecond {
		f.Notef(inFirst.Pos(), "%s gets there through this call", first.thread)
	}
	if inSecond == second.event.Node {
		threads.NoteCalls(f, second.event)
	}
	r.setup.NoteLaunch(f)
}

func done(a *touch) string { return [...]string{"read", "written", "updated atomically"}[a.event.Kind] }
func does(a *touch) string { return [...]string{"reads", "writes", "updates"}[a.event.Kind] }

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
