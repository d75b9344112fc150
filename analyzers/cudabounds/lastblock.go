package cudabounds

import (
	"github.com/hpcvet/hpcvet/internal/engine/symex"
	"github.com/hpcvet/hpcvet/internal/passes/threads"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// checkLastBlock reports an access that stays inside its array for the first
// thread of the grid's last block, and leaves it for a later thread that no
// condition holds back.
func checkLastBlock(u *unit.Reading, kernel *threads.Kernel, setup *threads.Setup) (reported bool) {
	edge := setup.Edge()
	if edge == nil {
		return false
	}
	trace, launch := kernel.Trace(), setup.Launch
	m, unrelated := trace.Machine(&edge.Scenario), unrelatedParams(launch)
	for _, e := range trace.Events {
		if !e.IsAccess() || e.Size == 0 || e.Addr.Base == nil || e.Addr.Deps&symex.OnBlock == 0 || e.Addr.Deps&symex.OnThread == 0 {
			continue
		}
		passed, _ := launch.Host.Argument(launch.Event, trace, e.Addr.Base)
		if passed == nil {
			continue
		}
		// at sets the machine to a thread along one axis, and returns its offset in the array.
		at := func(axis int, index int64) (int64, bool) {
			var thread, block [3]int64
			thread[axis] = index
			block[axis] = edge.Last[axis]
			if axis == 0 && passed.Target() != nil {
				block = edge.Last
			}
			m.Start(thread, block)
			m.Enter(e)
			addr := m.Eval(e.Addr)
			return addr.N - m.Eval(e.Addr.Base).N, addr.Decided()
		}
		for axis := range 3 {
			first, ok := at(axis, 0)
			second, _ := at(axis, 1)
			size, known := sizeOf(edge, launch, passed, axis, second-first, e)
			if !ok || !known || second <= first || first < 0 || first+e.Size > size {
				continue
			}
			beyond := (size-e.Size-first)/(second-first) + 1
			if offset, ok := at(axis, beyond); !ok || beyond >= setup.Block[axis].N || offset+e.Size <= size || !unchecked(m, e, edge, unrelated) {
				continue
			}
			f := u.Warnf(e.Node.Pos(), "the last block reaches past the end of the data, and nothing keeps its spare threads from '%s'", u.Spelled(e.Node))
			f.Notef(launch.Configuration(0).Pos(), "this grid has more threads than there are elements")
			if o := passed.Target(); o != nil && o.Bytes != nil {
				f.Notef(o.Pos(), "the memory is allocated here")
			}
			threads.NoteCalls(f, e)
			return true
		}
	}
	return false
}

// sizeOf returns the bytes that the kernel may use from a pointer: what was
// allocated, or else one stride for each of the items that the grid was rounded
// up from.
func sizeOf(edge *threads.Edge, launch *threads.Launch, passed *symex.Term, axis int, stride int64, e *symex.Event) (int64, bool) {
	quotient := threads.Quotient(launch.Config.Grid[axis])
	if o := passed.Target(); o != nil && o.Bytes != nil {
		size, start := edge.Host.Eval(o.Bytes), edge.Host.Eval(passed)
		_, offset := launch.Host.Locate(start.N)
		exact := size.Quality == symex.Exact && edge.Grid[axis].Quality == symex.Exact
		return size.N - offset, size.Decided() && start.Decided() && (exact || quotient != nil)
	}
	if quotient == nil || e.Loop != nil || isGuarded(e, axis) || e.Addr.Has(folds) {
		return 0, false
	}
	all, count := edge.Grid[axis].N*edge.Block[axis].N, int64(0)
	quotient.X.Walk(func(t *symex.Term) bool {
		if v := edge.Host.Eval(t); v.Decided() && t.Op != symex.Add && t.Op != symex.Sub && all-edge.Block[axis].N < v.N && v.N < all {
			count = v.N
		}
		return count == 0
	})
	return count * stride, count > 0
}

// unchecked reports whether the current thread makes the access. A bound that
// comes from elsewhere than the launch may be the right one.
func unchecked(m *symex.Machine, e *symex.Event, edge *threads.Edge, unrelated map[*symex.Term]bool) bool {
	foreign := func(t *symex.Term) bool {
		_, bound := edge.Inputs[t]
		return t.IsOutside() && !t.Pointer && !bound
	}
	mayBound := func(t *symex.Term) bool { return foreign(t) || unrelated[t] }
	for g := range e.Guard.All() {
		if verdict := m.Passes(g); verdict > symex.Likely || g.Cond.Deps&(symex.OnThread|symex.OnBlock) != 0 && g.Cond.Has(mayBound) {
			return false
		}
	}
	return !e.Addr.Has(foreign)
}

// unrelatedParams returns the kernel's parameters that the launch makes from a value
// that the grid is not made from. The guesses for the two say nothing about each other.
func unrelatedParams(launch *threads.Launch) map[*symex.Term]bool {
	inGrid := map[*symex.Term]bool{}
	for _, size := range launch.Config.Grid {
		size.Walk(func(t *symex.Term) bool { inGrid[t] = true; return true })
	}
	unrelated, params := map[*symex.Term]bool{}, launch.Kernel.Trace().Params
	for i, arg := range launch.Args[:min(len(launch.Args), len(params))] {
		unrelated[params[i]] = !params[i].Pointer && arg.Has(func(t *symex.Term) bool {
			return (t.IsOutside() || t.Op == symex.Unknown || t.Op == symex.Mix) && !inGrid[t]
		})
	}
	return unrelated
}

// folds matches a step that may take spare threads back into the data, as a clamp,
// a mirror or a wrap does.
func folds(t *symex.Term) bool {
	return (t.Op == symex.Select || t.Op == symex.Rem || t.Op == symex.BitAnd) && t.X.Deps&symex.OnThread != 0 && t.X.Deps&symex.OnBlock != 0
}

// isGuarded reports whether a condition on the way to e may bound an axis.
func isGuarded(e *symex.Event, axis int) bool {
	for g := range e.Guard.All() {
		if g.Cond.Deps&(symex.OnThreadX<<axis|symex.OnData|symex.OnUnknown) != 0 {
			return true
		}
	}
	return false
}
