package cudasharedrace

import (
	"slices"

	"github.com/hpcvet/hpcvet/internal/engine/symex"
	"github.com/hpcvet/hpcvet/internal/passes/threads"
	"github.com/hpcvet/hpcvet/internal/rules/sharedmemory"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// checkWinners reports an element that the block has picked, which all threads
// read while each writes its own. No sample can work out whose it is, but it is someone's.
//
//	float best = value[index[0]];
//	value[threadIdx.x] = next;
func checkWinners(u *unit.Reading, kernel *threads.Kernel) {
	var since []*symex.Event // the last barrier
	for _, e := range kernel.Trace().Events {
		if sharedmemory.Synchronises(e) {
			since = nil
		} else if readsWinner(e) || writesOwn(e) {
			i := slices.IndexFunc(since, func(other *symex.Event) bool {
				return other.Kind != e.Kind && other.Addr.X == e.Addr.X && other.Loop == e.Loop && !onDifferentBranches(other, e)
			})
			if since = append(since, e); i >= 0 {
				before, at := symex.Meet(since[i], e)
				u.Warnf(at.Pos(), "shared '%s' is read at an element that the block has picked, and written by that element's thread with no barrier between", e.Addr.Target().Var.Name).
					Notef(before.Pos(), "the other access is here")
				return
			}
		}
	}
}

// checkAnnouncements reports a value that the thread which the block has picked leaves for all, and that they read too soon:
//
//	if (threadIdx.x == index[0]) step = mine;
//	x += step;
func checkAnnouncements(u *unit.Reading, kernel *threads.Kernel) {
	var announced []*symex.Event // since the last barrier
	for _, e := range kernel.Trace().Events {
		switch {
		case sharedmemory.Synchronises(e):
			announced = nil
		case !sharedmemory.IsShared(e) || e.Addr.Deps&symex.Varying != 0 || e.Addr.Target() == nil:
		case e.Kind == symex.Write && e.Guard != nil && picksWinner(e.Guard.Cond):
			announced = append(announced, e)
		case e.Kind == symex.Read:
			// A read under no other conditions than those around the test is made by the other threads too.
			i := slices.IndexFunc(announced, func(write *symex.Event) bool {
				return write.Addr == e.Addr && write.Guard.Parent == e.Guard && write.Loop == e.Loop
			})
			if i >= 0 {
				before, at := symex.Meet(announced[i], e)
				u.Warnf(at.Pos(), "shared '%s' is read here and written by the thread that the block has picked, with no barrier between", e.Addr.Target().Var.Name).
					Notef(before.Pos(), "it is written here")
				return
			}
		}
	}
}

func picksWinner(test *symex.Term) bool {
	isPicked := func(thread, winner *symex.Term) bool {
		return thread.Bare().Op == symex.ThreadIdx && winner.Bare().IsSharedLoad() && winner.Deps&symex.Varying == 0
	}
	return test.Op == symex.Equal && (isPicked(test.X, test.Y) || isPicked(test.Y, test.X))
}

// isElementForAll reports whether e is an access to a shared array that the thread's index does not keep any thread from.
func isElementForAll(e *symex.Event) bool {
	return sharedmemory.IsShared(e) && e.Addr.Op == symex.Element && e.Addr.X.Deps&symex.Varying == 0 && e.Addr.Target() != nil &&
		!slices.ContainsFunc(slices.Collect(e.Guard.All()), func(g *symex.Guard) bool { return g.Cond.Deps&symex.OnThread != 0 })
}

func readsWinner(e *symex.Event) bool {
	return e.Kind == symex.Read && isElementForAll(e) && e.Addr.Y.Bare().IsSharedLoad() && e.Addr.Y.Deps&symex.Varying == 0
}

func writesOwn(e *symex.Event) bool {
	return e.Kind == symex.Write && isElementForAll(e) && e.Addr.Y.Bare().Op == symex.ThreadIdx
}

// onDifferentBranches reports whether the earlier event is under a condition of the whole block that the later one is not.
func onDifferentBranches(earlier, later *symex.Event) bool {
	return slices.ContainsFunc(slices.Collect(earlier.Guard.Since(symex.Common(earlier.Guard, later.Guard))), func(g *symex.Guard) bool { return g.Cond.Deps&symex.Varying == 0 })
}
