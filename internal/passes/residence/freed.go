package residence

import (
	"slices"

	"github.com/hpcvet/hpcvet/internal/engine/symex"
	"github.com/hpcvet/hpcvet/internal/ir"
)

// checkDeallocation looks for a directive that ends a mapping once the host's array is gone. The runtime
// finds a mapping by the address and the bounds of its array, and Fortran's deallocate takes both away.
func (r *run) checkDeallocation(freed *symex.Event) {
	const farthest = 2000 // events
	holder := freed.Args[1]
	for _, e := range slices.Backward(r.trace.Events[max(freed.Index-farthest, 0):freed.Index]) {
		if e.Kind != symex.Step || !slices.ContainsFunc(e.Moves, func(item symex.Move) bool { return item.Addr == freed.Args[0] }) {
			continue
		} else if e.Instr.Op == ir.Unmap && !e.Instr.Has(ir.Owned) {
			return // an earlier directive has ended the mapping
		}
		break
	}
	later := r.trace.Events[freed.Index+1:]
	for _, e := range later[:min(len(later), farthest)] {
		switch {
		case e.Kind == symex.Invoke, e.Kind == symex.Hidden:
			return // it may be allocated again
		case e.Kind == symex.Write && e.Addr == holder && e.Node != freed.Node:
			return
		case e.Kind == symex.Step && e.Instr.Op == ir.Unmap && !e.Instr.Has(ir.Owned) && e.Site == freed.Site && symex.Together(freed, e):
			for _, item := range e.Moves {
				if isSameText := r.Text(item.Node) == r.Text(freed.Node); item.Addr == holder || isSameText && item.Addr.Is(0) {
					r.add(Fault{Kind: Deallocated, At: item.Node, Name: r.nameAt(item.Node), Removed: freed.Node.Pos()})
					return
				}
			}
		}
	}
}
