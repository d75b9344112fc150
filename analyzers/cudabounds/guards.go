package cudabounds

// These rules need no allocation: they set a kernel's guards against its launch and against each other.

import (
	"slices"

	"github.com/hpcvet/hpcvet/internal/engine/symex"
	"github.com/hpcvet/hpcvet/internal/passes/threads"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// checkSplitIndex reports a grid that is rounded up, whose kernel splits its index into row and column and tests neither.
func checkSplitIndex(u *unit.Reading, kernel *threads.Kernel, setup *threads.Setup) (reported bool) {
	if !setup.Known || !setup.Launch.HasSpareThreads() {
		return false
	}
	isRow := func(t *symex.Term) bool { return t.Op == symex.Div && isGridIndex(t.X) && t.Y.Deps == symex.OnInput }
	return reportSpareThreads(u, kernel, setup.Launch, 0, func(addr *symex.Term) bool { return grows(addr, isRow) })
}

func isGlobal(e *symex.Event) bool {
	return e.IsAccess() && e.Addr.Base != nil && e.Addr.Deps&symex.OnShared == 0
}

// grows reports whether an address grows with a term that matches: only sums and products lie between them.
func grows(addr *symex.Term, matches func(*symex.Term) bool) (found bool) {
	addr.Walk(func(t *symex.Term) bool {
		found = found || matches(t)
		return !found && (t.Op == symex.Add || t.Op == symex.Mul || t.Op == symex.Convert || t.Op == symex.Element || t.Op == symex.FieldAddr)
	})
	return found
}

// isGridIndex reports whether t is blockIdx * blockDim + threadIdx along one axis.
func isGridIndex(t *symex.Term) bool {
	if t = t.Bare(); t.Op != symex.Add {
		return false
	}
	thread, start := t.X.Bare(), t.Y.Bare()
	if thread.Op != symex.ThreadIdx {
		thread, start = start, thread
	}
	return thread.Op == symex.ThreadIdx && start.Op == symex.Mul && start.Deps&^symex.OnShape == symex.OnBlock
}

// bound is a test of an index in the grid against a size.
type bound struct {
	guard       *symex.Guard
	index, size *symex.Term
	inclusive   bool // index <= size
}

// boundOf returns the bound that a guard sets, if it is one.
func boundOf(g *symex.Guard) (b bound, is bool) {
	switch cond := g.Cond; {
	case cond.Op == symex.Less:
		b = bound{g, cond.X.Bare(), cond.Y.Bare(), false}
	case cond.Op == symex.Not && cond.X.Op == symex.Less:
		b = bound{g, cond.X.Y.Bare(), cond.X.X.Bare(), true}
	default:
		return b, false
	}
	inGrid := b.index.Deps&symex.OnBlock != 0 && b.index.Deps&symex.OnThread != 0 && b.index.Deps&(symex.OnData|symex.OnUnknown) == 0
	return b, inGrid && b.size.Deps == symex.OnInput && g.Cause != symex.Assumed
}

func checkGuards(u *unit.Reading, kernel *threads.Kernel) {
	var bounds []bound
	tests := map[*symex.Term]int{}              // how many different ones each index has
	byIndex := map[*symex.Term][]*symex.Event{} // the accesses whose address grows with it
	seen, seenConds := map[*symex.Guard]bool{}, map[*symex.Term]bool{}
	for _, e := range kernel.Trace().Events {
		for g := e.Guard; g != nil && !seen[g]; g = g.Parent {
			if b, is := boundOf(g); is && !seenConds[g.Cond] {
				bounds = append(bounds, b)
				tests[b.index]++
			}
			seen[g], seenConds[g.Cond] = true, true
		}
	}
	if len(bounds) == 0 {
		return
	}
	swapped := !u.Shows(unit.Possible)
	for _, e := range kernel.Trace().Events {
		if !isGlobal(e) {
			continue
		}
		grows(e.Addr, func(t *symex.Term) bool {
			if tests[t] == 1 {
				byIndex[t] = append(byIndex[t], e)
			}
			return false
		})
		swapped = swapped || checkSwapped(u, e)
	}
	// An index that is tested against two bounds serves arrays of two lengths, so byIndex lists no accesses for it.
	for _, b := range bounds {
		if b.inclusive {
			checkInclusive(u, kernel, b, byIndex[b.index])
		} else {
			checkTwins(u, b, byIndex[b.index])
		}
	}
}

// checkTwins reports a read a[i] that comes before the test i < n which the other accesses by i are under.
func checkTwins(u *unit.Reading, b bound, accesses []*symex.Event) {
	guarded := slices.IndexFunc(accesses, func(e *symex.Event) bool { return e.Guard.Holds(b.guard.Cond) })
	if guarded < 0 {
		return
	}
	var loose *symex.Event
	for _, e := range accesses {
		if e.Guard.Holds(b.guard.Cond) || isGuardedBy(e, b.index) {
			continue
		}
		if e.Kind != symex.Read {
			return // the spare threads have work of their own, as when they fill the padding
		}
		if loose == nil && e.Addr.Op == symex.Element && e.Addr.Y.Bare() == b.index && e.Addr.X == e.Addr.Base {
			loose = e
		}
	}
	if loose != nil && loose.Index < accesses[guarded].Index {
		f := u.Warnf(loose.Node.Pos(), "'%s' is read outside the test that keeps the other accesses by this index in bounds", u.Spelled(loose.Node))
		threads.NoteCalls(f.Notef(b.guard.Node.Pos(), "the test is here"), loose)
	}
}

// isGuardedBy reports whether a condition on the way to e may tell apart the threads that the index does.
func isGuardedBy(e *symex.Event, index *symex.Term) bool {
	for g := range e.Guard.All() {
		if g.Cond.Deps&(index.Deps&symex.OnThread|symex.OnData|symex.OnUnknown) != 0 {
			return true
		}
	}
	return false
}

// checkInclusive reports a column that may equal the count of columns, in a matrix whose rows stay below theirs:
//
//	if (j > cols) return;
//	for (i = 0; i < rows; i++) sum += m[i * stride + j];
func checkInclusive(u *unit.Reading, kernel *threads.Kernel, b bound, accesses []*symex.Event) {
	isRow := b.index.Op == symex.Div && isGridIndex(b.index.X)
	if !isRow && !isGridIndex(b.index) || !b.size.IsOutside() {
		return
	}
	for _, e := range accesses {
		if !e.Guard.Holds(b.guard.Cond) || e.Addr.Op != symex.Element || isTestedAgain(e, b) {
			continue
		}
		row, width := rowOf(e.Addr.Y, b.index)
		inMatrix := row != nil && (width == b.size || width.IsOutside() && isBelowSize(e, row))
		if !inMatrix && !(isOwnItem(e.Addr.Y, b.index) && coversExactly(kernel, b)) {
			continue
		}
		f := u.Warnf(e.Node.Pos(), "'%s' is one past the end in the thread whose index equals the size", u.Spelled(e.Node))
		threads.NoteCalls(f.Notef(b.guard.Node.Pos(), "this test lets that thread through"), e)
		return
	}
}

func isTestedAgain(e *symex.Event, b bound) bool {
	for g := range e.Guard.All() {
		if g.Cond != b.guard.Cond && g.Cond.Has(func(t *symex.Term) bool { return t == b.index }) {
			return true
		}
	}
	return false
}

// rowOf returns the row and the width of a subscript row * width + column, or nil.
func rowOf(subscript, column *symex.Term) (row, width *symex.Term) {
	sum := subscript.Bare()
	if sum.Op != symex.Add {
		return nil, nil
	}
	start := sum.X.Bare()
	if start == column {
		start = sum.Y.Bare()
	} else if sum.Y.Bare() != column {
		return nil, nil
	}
	switch {
	case start.Op != symex.Mul:
		return nil, nil
	case start.Y.Deps == symex.OnInput:
		return start.X.Bare(), start.Y.Bare()
	}
	return start.Y.Bare(), start.X.Bare()
}

func isBelowSize(e *symex.Event, index *symex.Term) bool {
	for g := range e.Guard.All() {
		if g.Cond.Op == symex.Less && g.Cond.X.Bare() == index && g.Cond.Y.Bare().IsOutside() {
			return true
		}
	}
	return false
}

// coversExactly reports whether a launch rounds its grid up from this very size, so that it has no thread for one more.
func coversExactly(kernel *threads.Kernel, b bound) bool {
	return slices.ContainsFunc(kernel.Launches, func(launch *threads.Launch) bool {
		passed := launch.Passed(b.size)
		for axis := range 3 {
			count := itemsOf(launch, axis)
			if passed == nil || count == nil || b.index.Deps&(symex.OnThreadX<<axis) == 0 || isLastIndex(passed.Bare()) {
				continue
			}
			if b.index.Op != symex.Div {
				return count == passed.Bare()
			}
			width := launch.Passed(b.index.Y.Bare())
			return width != nil && count.Op == symex.Mul &&
				(count.X.Bare() == passed.Bare() && count.Y.Bare() == width.Bare() || count.Y.Bare() == passed.Bare() && count.X.Bare() == width.Bare())
		}
		return false
	})
}

// isLastIndex reports whether a size may be a count less one, or is a constant that the arrays can be longer than.
func isLastIndex(size *symex.Term) bool {
	return size.Op == symex.Const || size.Op == symex.Sub || size.Op == symex.Add
}

// isOwnItem reports whether a subscript is the index, or the start of the index's record: a[i], a[3 * i].
func isOwnItem(subscript, index *symex.Term) bool {
	subscript = subscript.Bare()
	return subscript == index || subscript.Op == symex.Mul && subscript.Y.Op == symex.Const && subscript.X.Bare() == index
}

// checkSwapped reports a[y * width + x] under x < height and y < width.
func checkSwapped(u *unit.Reading, e *symex.Event) (reported bool) {
	var bounds []bound
	for g := range e.Guard.All() {
		if b, is := boundOf(g); is && !b.inclusive && e.Addr.Op == symex.Element {
			bounds = append(bounds, b)
		}
	}
	for _, column := range bounds {
		row, width := rowOf(e.Addr.Y, column.index)
		if row == nil || !width.IsOutside() || !column.size.IsOutside() || column.size == width || isTestedAgain(e, column) {
			continue
		}
		if slices.ContainsFunc(bounds, func(b bound) bool { return b.index == row && b.size == width }) {
			f := u.Reportf(unit.Possible, e.Node.Pos(), "in '%s' the width of a row bounds the row and not the column, which is right only for a square", u.Spelled(e.Node))
			threads.NoteCalls(f.Notef(column.guard.Node.Pos(), "the column is tested here"), e)
			return true
		}
	}
	return false
}
