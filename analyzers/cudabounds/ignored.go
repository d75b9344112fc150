package cudabounds

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/engine/ranges"
	"github.com/hpcvet/hpcvet/internal/engine/symex"
	"github.com/hpcvet/hpcvet/internal/passes/threads"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// passesIgnoredCount reports whether a launch works its grid out from a count, in a way that may round up, and the kernel never looks at that count:
//
//	scale<<<gridFor(n), 256>>>(x, n);
func passesIgnoredCount(u *unit.Reading, launch *threads.Launch, axis int) bool {
	if launch.Func == nil || launch.Config.Block[axis].Is(1) || launch.Numbers().Verdict == symex.Never {
		return false
	}
	for i, param := range launch.Func.Params[:min(len(launch.Func.Params), len(launch.Args))] {
		count := launch.Args[i].Bare()
		if !param.Type.IsInteger() || param.Name == "" || isUsed(launch.Func, param) {
			continue
		}
		width := launch.Config.Block[axis].Bare()
		if hasConstantFactor(count, width) || launch.Divides(max(width.N, 2), count) {
			continue
		}
		if isRoundedUpFrom(launch.Config.Grid[axis], count, width) || axis == 0 && isGridMadeOutOfSight(u, launch, i) {
			return true
		}
	}
	return false
}

func isUsed(fn *front.Func, param *front.Var) (used bool) {
	front.InspectFunc(fn, func(n front.Node) bool {
		name, isName := n.(*front.Ident)
		used = used || isName && name.Name == param.Name
		return !used
	})
	return used
}

// hasConstantFactor reports whether a count is a constant, or a multiple of one that may fill whole blocks.
func hasConstantFactor(count, width *symex.Term) bool {
	if count = count.Bare(); count.Op == symex.Mul {
		return hasConstantFactor(count.X, width) || hasConstantFactor(count.Y, width)
	}
	return count == width || count.Op == symex.Const && (width.Op != symex.Const || width.N == 0 || count.N%width.N == 0)
}

// isRoundedUpFrom reports whether a number of blocks, or the larger of it and 1, is a count over the width of a block, rounded up.
func isRoundedUpFrom(blocks, count, width *symex.Term) bool {
	if blocks = blocks.Bare(); blocks.Op == symex.Select && (blocks.Y.Is(1) || blocks.Z.Is(1)) {
		return isRoundedUpFrom(blocks.Y, count, width) || isRoundedUpFrom(blocks.Z, count, width)
	}
	quotient := threads.Quotient(blocks)
	if quotient == nil || quotient.Op != symex.Div || quotient.Y.Bare() != width {
		return false
	}
	if count.Op == symex.Mul {
		return quotient.X.Has(func(t *symex.Term) bool { return isSameCount(t, count) }) // and not just from one side of a matrix
	}
	isLeftOut := func(leaf *symex.Term) bool {
		return !slices.ContainsFunc(ranges.Leaves(quotient.X), func(t *symex.Term) bool { return isSameCount(t, leaf) })
	}
	leaves := ranges.Leaves(count)
	return len(leaves) > 0 && !slices.ContainsFunc(leaves, isLeftOut)
}

// isGridMadeOutOfSight reports whether a launch has its grid from a function without a body, and gives that the same count first.
func isGridMadeOutOfSight(u *unit.Reading, launch *threads.Launch, arg int) bool {
	grid, isExpr := launch.Configuration(0).(front.Expr)
	if !isExpr || launch.Written(arg) == nil {
		return false
	}
	if v := front.VarOf(front.Uncast(front.Written(grid))); v != nil && v.Kind == front.Local && v.Init != nil {
		grid = v.Init
	}
	call, isCall := front.Uncast(front.Written(grid)).(*front.Call)
	return isCall && call.Func != nil && call.Func.Body == nil && !call.Func.Model && len(call.Args) > 0 && u.Text(call.Args[0]) == u.Text(launch.Written(arg))
}
