package cudasharedrace

import (
	"slices"

	"github.com/hpcvet/hpcvet/internal/engine/symex"
	"github.com/hpcvet/hpcvet/internal/passes/threads"
	"github.com/hpcvet/hpcvet/internal/rules/sharedmemory"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// checkHandOffs reports a list that the lanes of a warp fill at places which no sample can work out,
// and that they then all read alike. At most one of them has written the element that they read.
//
//	if (mine) list[__popc(vote & lanesBelow)] = item;
//	for (int k = 0; k < __popc(vote); k++) use(list[k]);
func checkHandOffs(u *unit.Reading, kernel *threads.Kernel) {
	events := kernel.Trace().Events
	for _, write := range events {
		o := write.Addr.Target()
		if write.Kind != symex.Write || !sharedmemory.IsShared(write) || o == nil || o.Dynamic {
			continue
		}
		if placedByVote := write.Addr.Deps&symex.OnUnknown != 0 && write.Addr.Has(isVote) && !write.Addr.SameInWarp(); !placedByVote {
			continue
		}
		for _, read := range events[write.Index+1:] {
			if sharedmemory.Synchronises(read) {
				break
			}
			if read.Kind != symex.Read || read.Addr.Target() != o || !read.Addr.SameInWarp() || picksLane(read.Guard, write.Guard) {
				continue
			}
			before, at := symex.Meet(write, read)
			u.Warnf(at.Pos(), "shared '%s' is read here and written by another thread of the warp with no __syncwarp() or __syncthreads() between; a warp need not run in lockstep", o.Var.Name).
				Notef(before.Pos(), "each lane writes its own element here").Between(threads.Sides(write, read))
			return
		}
	}
}

func isVote(t *symex.Term) bool { return t.Op == symex.Unknown && t.Origin == symex.Voted }

// picksLane reports whether a read happens under a condition of its own that differs within a warp.
func picksLane(read, write *symex.Guard) bool {
	return slices.ContainsFunc(slices.Collect(read.Since(symex.Common(read, write))), func(g *symex.Guard) bool { return !g.Cond.SameInWarp() })
}

// checkFills reports a table that the threads clear in turns, and then set at places which no sample can work out.
//
//	for (int i = threadIdx.x; i < n; i += blockDim.x) table[i] = -1;
//	table[(int)round(threadIdx.x * step)] = threadIdx.x;
func checkFills(u *unit.Reading, kernel *threads.Kernel) {
	fills := map[*symex.Term]*symex.Event{}
	for _, e := range kernel.Trace().Events {
		if sharedmemory.Synchronises(e) {
			clear(fills)
		}
		if e.Kind != symex.Write || !sharedmemory.IsShared(e) || e.Addr.Op != symex.Element || e.Addr.X.Deps != symex.OnShared || e.Addr.Target() == nil {
			continue
		}
		index, fill := e.Addr.Y.Bare(), fills[e.Addr.X]
		switch {
		case e.Value.Deps == 0 && (index.Op == symex.ThreadIdx || index.Op == symex.Phi && index.X.Bare().Op == symex.ThreadIdx):
			fills[e.Addr.X] = e
		case fill != nil && e.Value != fill.Value && isPickedByData(index) && follows(e, fill):
			before, at := symex.Meet(fill, e)
			u.Warnf(at.Pos(), "shared '%s' is written here while other threads may still be clearing it: a barrier is missing", e.Addr.Target().Var.Name).
				Notef(before.Pos(), "they clear it here").Between(threads.Sides(fill, e))
			return
		}
	}
}

// isPickedByData reports whether a subscript is read or rounded from data that differs between threads.
func isPickedByData(index *symex.Term) bool {
	return (index.Op == symex.ToInt || index.Op == symex.Load) && index.Deps&(symex.OnThread|symex.OnData) != 0
}

// follows reports whether a fill, or the loop that makes it, has run whenever e does.
func follows(e, fill *symex.Event) bool {
	if fill.Loop != nil && !fill.Loop.Contains(e) {
		return e.Guard.Implies(fill.Loop.Entry)
	}
	return symex.Together(fill, e)
}
