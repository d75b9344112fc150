package cudalaunch

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/engine/ranges"
	"github.com/hpcvet/hpcvet/internal/engine/symex"
	"github.com/hpcvet/hpcvet/internal/passes/threads"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// problem is one fault of one size. Launches in the branches of a dispatch share both.
type problem struct {
	message string
	owner   *front.Func
	written string
}

// checkSizes reports a configuration that is wrong for some of the sizes which its function accepts.
func checkSizes(u *unit.Reading, launch *threads.Launch, reported map[problem]bool) {
	bounds, config := ranges.Under(launch.Guard), launch.Config
	possible := func(part int, format string, args ...any) {
		at := launch.Configuration(part)
		key := problem{format, launch.Owner(), u.Text(at)}
		if reported[key] {
			return
		}
		if origin, _ := launch.Origin(); origin != launch.Node {
			at = origin
		}
		reported[key] = true
		f := u.Reportf(unit.Possible, at.Pos(), format, args...)
		if v := front.VarOf(front.Uncast(at.(front.Expr))); v != nil && v.Kind == front.Local {
			f.Notef(v.Pos, "'%s' is declared here", v.Name)
		}
		threads.NoteCalls(f, launch.Event)
	}
	isEndless := func(size *symex.Term) bool {
		r := bounds.Of(size)
		return r.High == ranges.Endless && !r.Vague && !threads.IsHandedOn(size) && !isLimited(launch, size)
	}
	for axis := 1; axis < 3 && u.Options.GPU == front.CUDA; axis++ {
		if size := config.Grid[axis]; mayBeLarge(launch, size, bounds, isEndless) && !isLimited(launch, size) {
			possible(0, "nothing holds the grid to %d blocks in %c, beyond which the launch fails", maxGridHeight, 'x'+rune(axis))
			break
		}
	}
	if width := config.Block[0]; isEndless(width) && len(ranges.Factors(width)) > 1 {
		possible(1, "nothing holds the block to %d threads, beyond which the launch fails", threads.MaxThreads)
	}
	if u.Options.GPU == front.CUDA && isEndless(config.Bytes) && growsApart(config) && !raisesLimits(u, launch.Func) {
		possible(2, "nothing holds the shared memory to %d bytes, beyond which the launch fails", defaultShared)
	}
	for axis := range 3 {
		if isRoundedDown(launch, axis) {
			possible(0, "the grid is rounded down in %c: it leaves out the rest of a size that does not divide evenly, and is empty for a small one", 'x'+rune(axis))
			return
		}
	}
	if followsTensor(launch) && asksForError(launch) && bounds.Of(config.Grid[0]).Low < 1 && !isTested(launch, config.Grid[0]) {
		possible(0, "the grid has no blocks if the tensor is empty, and the launch then fails")
	}
}

// mayBeLarge reports whether a size without a bound counts things of which there are often more than a grid is high:
// it has 64 bits, is a product, or is cut into small pieces.
func mayBeLarge(launch *threads.Launch, size *symex.Term, bounds *ranges.Bounds, isEndless func(*symex.Term) bool) bool {
	const smallPiece = 4
	count, pieces := size.Bare(), false
	if count.Op == symex.Select && count.Y.Is(0) { // tensor ? tensor->rows : 0
		count = count.Z.Bare()
	}
	if count.Op == symex.Div && bounds.Of(count.Y).Low <= smallPiece && (count.Y.Op == symex.Const || count.Y.Bare().Op == symex.Select) {
		count, pieces = count.X.Bare(), count.Y.Op == symex.Const
		for (count.Op == symex.Add || count.Op == symex.Sub) && count.Y.Op == symex.Const {
			count = count.X.Bare()
		}
	}
	if !isEndless(count) || count.Op != symex.Mul && !count.IsOutside() {
		return false
	}
	narrowed := size.Op == symex.Convert && size.X.Op == symex.Convert
	// Any size of a tensor has 64 bits, so for all but the first that is no sign that it may be large.
	call, role := launch.TensorCall(count)
	isInner := role == "size" && !call.Args[0].Is(0)
	return pieces || len(ranges.Factors(count)) > 1 || count.IsOutside() && count.Width.Bits == 0 && !narrowed && !isInner
}

// isLimited reports whether the way to a launch has a test that the ranges do not understand, and that may bound a size.
func isLimited(launch *threads.Launch, size *symex.Term) bool {
	leaves := ranges.Leaves(size)
	for g := range launch.Guard.All() {
		fromBelow := g.Cond.Op == symex.Less && g.Cond.X.Op == symex.Const || g.Cond.Op == symex.Not && g.Cond.X.Y != nil && g.Cond.X.Y.Op == symex.Const
		if !fromBelow && g.Cond.Has(func(t *symex.Term) bool {
			return t.Op == symex.Less || t.Op == symex.Equal && t.Y.Op == symex.Const && t.Y.N > 0
		}) &&
			!slices.ContainsFunc(leaves, func(leaf *symex.Term) bool { return !g.Cond.Has(func(t *symex.Term) bool { return t == leaf }) }) {
			return true
		}
	}
	return false
}

// isTested reports whether any condition on the way to a launch is about what a size is made from.
func isTested(launch *threads.Launch, size *symex.Term) bool {
	leaves := ranges.Leaves(size)
	for g := range launch.Guard.All() {
		if g.Cause != symex.Assumed && g.Cond.Has(func(t *symex.Term) bool { return slices.Contains(leaves, t) }) {
			return true
		}
	}
	return false
}

// growsApart reports whether the shared memory is a product of sizes that the block does not bound.
func growsApart(config *symex.Config) bool {
	inBlock := slices.Concat(ranges.Leaves(config.Block[0]), ranges.Leaves(config.Block[1]))
	return len(slices.DeleteFunc(ranges.Factors(config.Bytes), func(t *symex.Term) bool { return !t.IsOutside() || slices.Contains(inBlock, t) })) > 1
}

// isRoundedDown reports whether the grid is n / block for any n, and nothing else takes care of the rest.
func isRoundedDown(launch *threads.Launch, axis int) bool {
	quotient := launch.Config.Grid[axis].Bare()
	if quotient.Op != symex.Div {
		return false
	}
	count := quotient.X.Bare()
	for count.Op == symex.Div && count.Y.Op != symex.Const {
		count = count.X.Bare()
	}
	byBlock := quotient.Y.Op == symex.Const && launch.Config.Block[axis].Bare().Is(quotient.Y.N)
	if !count.IsOutside() || !ranges.IsFree(count) || !byBlock && count == quotient.X.Bare() || launch.Divides(max(quotient.Y.N, 2), count) {
		return false
	}
	if ranges.Under(launch.Guard).Of(quotient).Low > 0 {
		return false
	}
	// A grid of n / 256 is fine if another launch deals with n % 256.
	return !slices.ContainsFunc(launch.Around(), func(e *symex.Event) bool {
		isRest := func(t *symex.Term) bool { return t.Op == symex.Rem && t.X.Bare() == count }
		return e.Kind == symex.Launch && (e.Guard != nil && e.Guard.Cond.Has(isRest) || slices.ContainsFunc(e.Args, func(arg *symex.Term) bool { return arg.Has(isRest) }))
	})
}

// followsTensor reports whether the grid is rounded up from the size of a tensor.
func followsTensor(launch *threads.Launch) bool {
	_, role := launch.TensorCall(launch.RoundedUp(0))
	return role == "size" || role == "count"
}

// asksForError reports whether the next call of the runtime asks how the launch went. Otherwise an empty one goes unnoticed.
func asksForError(launch *threads.Launch) bool {
	later := launch.Following()
	next := slices.IndexFunc(later, func(e *symex.Event) bool { return symex.Runtime(e.Func) != "" })
	return next >= 0 && symex.Runtime(later[next].Func) == "GetLastError"
}
