package cudaglobalrace

import (
	"slices"

	"github.com/hpcvet/hpcvet/internal/engine/ranges"
	"github.com/hpcvet/hpcvet/internal/engine/symex"
	"github.com/hpcvet/hpcvet/internal/passes/threads"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// checkResets reports a flag or a counter that the first block sets, while the others may be using it already.
//
//	if (i == 0) *total = 0;
//	__syncthreads();
//	atomicAdd(total, v[i]);
func checkResets(u *unit.Reading, kernel *threads.Kernel, reported map[*symex.Term]bool) {
	events := kernel.Trace().Events
	for _, reset := range events {
		if reset.Kind != symex.Write || reset.Addr.Base == nil || reset.Addr.Deps&^symex.OnInput != 0 || reported[reset.Addr.Base] || !picksBlock(reset.Guard) {
			continue
		}
		for _, e := range events[reset.Index+1:] {
			if mayOrderGrid(e) {
				break
			}
			resetsToo := e.Kind == symex.Write && e.Value == reset.Value
			if !e.IsAccess() || e.Addr != reset.Addr || resetsToo {
				continue
			}
			if picksBlock(e.Guard) || isElected(e.Guard) {
				continue
			}
			wide := slices.IndexFunc(kernel.Setups(), func(s *threads.Setup) bool { return s.GridSpreads(0) && isFirstBlocks(kernel, s, reset) })
			if wide >= 0 {
				reported[reset.Addr.Base] = true
				before, at := symex.Meet(reset, e)
				u.Warnf(before.Pos(), "the first block sets '%s' while other blocks may already be using it; nothing makes them wait, not even __syncthreads()", u.Spelled(reset.Node)).
					Notef(at.Pos(), "they use it here").Between(threads.Side(reset, "the first block"), threads.Side(e, "another block"))
			}
			break
		}
	}
}

func picksBlock(guard *symex.Guard) bool {
	for g := range guard.All() {
		if g.Cond.Op == symex.Equal && g.Cond.Deps&symex.OnBlock != 0 {
			return true
		}
	}
	return false
}

// isElected reports whether a guard may pick the last block to arrive.
func isElected(guard *symex.Guard) bool {
	for g := range guard.All() {
		if g.Cond.Deps&symex.OnUnknown != 0 || g.Cond.Has((*symex.Term).IsSharedLoad) {
			return true
		}
	}
	return false
}

// isFirstBlocks reports whether the first block makes a write that the second does not.
func isFirstBlocks(kernel *threads.Kernel, setup *threads.Setup, e *symex.Event) bool {
	if setup.Launch != nil && picksGrid(setup.Launch, e.Guard) {
		return false
	}
	m := kernel.Trace().Machine(&setup.Scenario)
	m.Enter(e)
	if m.Holds(e.Guard, nil) > symex.Likely {
		return false
	}
	m.Start([3]int64{}, [3]int64{1})
	m.Enter(e)
	return m.Holds(e.Guard, nil) > symex.Likely
}

// picksGrid reports whether the host chooses the grid by a flag that the guard tests too: k<<<clear ? 1 : blocks, n>>>(clear).
func picksGrid(launch *threads.Launch, guard *symex.Guard) bool {
	blocks := launch.Config.Grid[0].Bare()
	for g := range guard.All() {
		for _, flag := range ranges.Leaves(g.Cond) {
			if passed := launch.Passed(flag); passed != nil && blocks.Op == symex.Select && slices.Contains(ranges.Leaves(blocks.X), passed.Bare()) {
				return true
			}
		}
	}
	return false
}
