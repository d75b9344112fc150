package kokkosrace

import (
	"github.com/hpcvet/hpcvet/internal/engine/symex"
	"github.com/hpcvet/hpcvet/internal/ir"
	"github.com/hpcvet/hpcvet/internal/passes/layers"
)

// checkTables reports a table in scratch memory that a nested loop goes through, while a thread uses the element that its data picks:
//
//	parallel_for(TeamThreadRange(team, bins), [&](int i) { histogram[i] = 0; });
//	atomic_add(&histogram[bin(item)], 1);
func (t *team) checkTables() {
	swept, picked := map[*symex.Term]*symex.Event{}, map[*symex.Term]*symex.Event{} // by table, the last such access
	reported := map[*symex.Term]bool{}
	for _, e := range t.Events {
		if !isScratchElement(e) || !t.IsUniform(e.Addr.X) || reported[e.Addr.X] {
			continue
		}
		var earlier *symex.Event
		switch table := e.Addr.X; {
		case t.sweeps(e):
			earlier, swept[table] = picked[table], e
		case t.picks(e):
			earlier, picked[table] = swept[table], e
		}
		if earlier == nil || earlier.Kind == symex.Read && e.Kind == symex.Read || t.waitsIn(earlier.Index, e.Index) {
			continue
		}
		reported[e.Addr.X] = true
		t.u.Warnf(e.Node.Pos(), "data race on '%s': another thread of the team may still be using this element; a team_barrier() is missing", t.u.Spelled(layers.Array(e))).
			Notef(earlier.Node.Pos(), "it is used here")
	}
}

func isScratchElement(e *symex.Event) bool {
	return e.IsAccess() && e.Node != nil && e.Addr.Op == symex.Element && e.Addr.Target() != nil && e.Addr.Target().Storage == ir.Shared
}

// sweeps reports whether e is a read or a plain write, by its index, in a loop that all of the team shares out.
func (t *team) sweeps(e *symex.Event) bool {
	a := t.accessOf(e)
	isAtomicUpdate := e.Kind != symex.Read && e.Instr.Has(ir.Atomic)
	return !isAtomicUpdate && a.index != nil && e.Addr.Y.Bare() == a.index.Term && t.IsReachedByAll(t.start(a))
}

// picks reports whether each thread reads, or updates atomically, the element that its own data names.
func (t *team) picks(e *symex.Event) bool {
	isOwnData := func(part *symex.Term) bool {
		return part.Op == symex.Load && part.X.Has(func(index *symex.Term) bool { return index.Op == symex.ThreadIdx })
	}
	isPlainWrite := layers.IsPlain(e) && e.Kind == symex.Write
	return t.Phase(e) == nil && !isPlainWrite && e.Addr.Y.Has(isOwnData)
}
