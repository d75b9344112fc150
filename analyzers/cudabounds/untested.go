package cudabounds

import (
	"slices"

	"github.com/hpcvet/hpcvet/internal/engine/symex"
	"github.com/hpcvet/hpcvet/internal/passes/threads"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// checkUntested reports a grid that is rounded up from a count which the kernel is given, and never tests its index against.
func checkUntested(u *unit.Reading, kernel *threads.Kernel) (reported bool) {
	events := kernel.Trace().Events
	for axis := range 3 {
		isIndex := func(t *symex.Term) bool { return isGridIndex(t) && t.Deps&(symex.OnThreadX<<axis) != 0 }
		launch := slices.IndexFunc(kernel.Launches, func(l *threads.Launch) bool { return tellsOfSpareThreads(l, axis) || passesIgnoredCount(u, l, axis) })
		if launch < 0 || slices.ContainsFunc(events, func(e *symex.Event) bool { return mayHoldBack(e, isIndex) }) {
			continue
		}
		mayOverrun := func(addr *symex.Term) bool {
			return grows(addr, isIndex) && !hasKnownSize(kernel.Launches[launch].Passed(addr.Base))
		}
		if reportSpareThreads(u, kernel, kernel.Launches[launch], axis, mayOverrun) {
			return true
		}
	}
	return false
}

// reportSpareThreads reports the first access to global memory that may overrun, and that no test along the axis guards.
func reportSpareThreads(u *unit.Reading, kernel *threads.Kernel, launch *threads.Launch, axis int, mayOverrun func(addr *symex.Term) bool) (reported bool) {
	for _, e := range kernel.Trace().Events {
		if e.Kind == symex.Hidden {
			break
		}
		if isGlobal(e) && !isGuarded(e, axis) && mayOverrun(e.Addr) {
			f := u.Warnf(e.Node.Pos(), "the last block reaches past the end of the data, and nothing keeps its spare threads from '%s'", u.Spelled(e.Node))
			threads.NoteCalls(f.Notef(launch.Configuration(0).Pos(), "this grid has more threads than there are elements"), e)
			return true
		}
	}
	return false
}

// tellsOfSpareThreads reports whether a launch rounds a count up to whole blocks along an axis, and passes that count.
func tellsOfSpareThreads(launch *threads.Launch, axis int) bool {
	count, width := itemsOf(launch, axis), launch.Config.Block[axis].Bare()
	if count == nil || mayBeMultiple(count) || width.Is(1) || launch.Numbers().Verdict == symex.Never {
		return false
	}
	quotient := threads.Quotient(launch.Config.Grid[axis])
	if quotient == nil || quotient.Op != symex.Div || quotient.Y.Bare() != width || launch.Divides(max(width.N, 2), count) {
		return false
	}
	return slices.ContainsFunc(launch.Args, func(arg *symex.Term) bool { return isSameCount(arg.Bare(), count) })
}

// mayBeMultiple reports whether a count has a constant factor, or is known or chosen in a way that can make it fit the blocks.
func mayBeMultiple(count *symex.Term) bool {
	switch count = count.Bare(); count.Op {
	case symex.Mul:
		return mayBeMultiple(count.X) || mayBeMultiple(count.Y)
	case symex.Div:
		return count.Y.Op != symex.Const || mayBeMultiple(count.X)
	}
	return !count.IsOutside()
}

// isSameCount takes a member that is read again after a call for unchanged.
func isSameCount(a, b *symex.Term) bool {
	return a == b || a.Op == symex.Load && b.Op == symex.Load && isSameAddress(a.X, b.X)
}

func isSameAddress(a, b *symex.Term) bool {
	isAlikePart := a.Op == b.Op && (a.Op == symex.FieldAddr || a.Op == symex.Element) && a.Var == b.Var && a.Y == b.Y
	return isSameCount(a, b) || isAlikePart && isSameAddress(a.X, b.X)
}

// mayHoldBack reports whether an event shows that the kernel tests the index, or clamps or wraps it.
func mayHoldBack(e *symex.Event, isIndex func(*symex.Term) bool) bool {
	isBound := func(t *symex.Term) bool { return t.Op == symex.Less && (grows(t.X, isIndex) || grows(t.Y, isIndex)) }
	for g := range e.Guard.All() {
		if g.Cond.Deps&symex.OnBlock != 0 && g.Cond.Has(isBound) {
			return true
		}
	}
	return e.Addr != nil && e.Addr.Has(isBound)
}

// hasKnownSize reports whether a pointer, which may be nil, is from an allocation in sight. That may have room for the spare threads.
func hasKnownSize(passed *symex.Term) bool {
	return passed.Target() != nil && passed.Target().Bytes != nil
}
