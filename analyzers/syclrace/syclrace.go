// Package syclrace finds data races in and between the kernels of SYCL.
package syclrace

import (
	_ "embed"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/engine/symex"
	"github.com/hpcvet/hpcvet/internal/ir"
	"github.com/hpcvet/hpcvet/internal/ir/layer"
	"github.com/hpcvet/hpcvet/internal/passes/layers"
	"github.com/hpcvet/hpcvet/internal/passes/threads"
	"github.com/hpcvet/hpcvet/internal/rules/layerrule"
	"github.com/hpcvet/hpcvet/internal/rules/sharedmemory"
	"github.com/hpcvet/hpcvet/passes/unit"
)

//go:embed doc.md
var doc string

// Analyzer is the check.
var Analyzer = &analysis.Analyzer{
	Name:     "syclrace",
	Doc:      doc,
	Requires: []*analysis.Analyzer{unit.Analyzer, layers.Analyzer},
	Run:      layers.Each(front.SYCL, check),
}

func check(u *unit.Reading, info *layers.Info) {
	layerrule.IterationRaces(u, info, front.SYCL, "use an atomic_ref or a reduction")
	for _, kernel := range info.Groups() {
		if sharedmemory.IsWritten(kernel.Trace()) {
			for _, race := range sharedmemory.Races(u, kernel) {
				reportLocal(u, race)
			}
		}
	}
	layerrule.Pending(info, front.SYCL, func(w *layerrule.Work, pending []*layerrule.Work) { checkOrder(u, w, pending) },
		func(*symex.Event, []*layerrule.Work) bool { return false })
}

func reportLocal(u *unit.Reading, r sharedmemory.Race) {
	first, second, name := r.First, r.Second, r.Object.Var.Name
	_, at := symex.Meet(first.Event, second.Event)
	var f *unit.Finding
	switch {
	case first.Node == second.Node && (first.Update || second.Update):
		f = u.Warnf(at.Pos(), "data race on local '%s': several work-items update one element without an atomic_ref", name)
	case first.Event == second.Event:
		f = u.Warnf(at.Pos(), "data race on local '%s': several work-items write different values to one element", name)
	case first.Index > second.Index:
		f = u.Warnf(at.Pos(), "data race on local '%s': it is %s here while another work-item may still be in the previous iteration; a barrier is missing", name, second.Done())
	default:
		f = u.Warnf(at.Pos(), "data race on local '%s': it is %s here and %s by another work-item with no barrier between", name, second.Done(), first.Done())
	}
	f.Between(threads.Side(first.Event, first.Thread), threads.Side(second.Event, second.Thread))
	if first.Node != second.Node {
		f.Notef(first.Node.Pos(), "another work-item %s it here", first.Does())
	}
	if at != second.Node {
		f.Notef(second.Node.Pos(), "this one %s it here", second.Does())
	}
}

// checkOrder reports work on an out-of-order queue that needs earlier work, and names no event.
func checkOrder(u *unit.Reading, w *layerrule.Work, pending []*layerrule.Work) {
	if w.Depends || !w.Trace.FieldOf(w.Scope.X, layer.InOrder).Is(0) {
		return
	}
	for _, earlier := range slices.Backward(pending) {
		for _, e := range w.Events {
			if !e.IsAccess() || w.Accesses[e.Addr.Base] != e || !symex.Together(earlier.Event, w.Event) {
				continue
			}
			// Two kernels that write may each have a part of the array.
			other := earlier.Conflict(e.Addr, e.Kind != symex.Read)
			if other == nil || other.Instr.Has(ir.Atomic) && e.Instr.Has(ir.Atomic) || w.IsCopy && e.Addr != e.Addr.Base {
				continue
			}
			if !w.IsCopy && !earlier.IsCopy && e.Kind == symex.Write && other.Kind == symex.Write && !layers.IsUpdate(e) {
				continue
			}
			u.Warnf(e.Node.Pos(), "data race on '%s': the queue is out of order, and this %s does not wait for an earlier %s that uses it; pass that one's event",
				u.Spelled(layers.Array(e)), w.What(), earlier.What()).Notef(earlier.Node.Pos(), "that %s is submitted here", earlier.What())
			return
		}
	}
}
