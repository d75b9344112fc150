package threads

import (
	"slices"

	"github.com/hpcvet/hpcvet/internal/engine/symex"
	"github.com/hpcvet/hpcvet/internal/ir"
)

// usedAxes returns the axes of the block and the grid that the kernel mentions,
// less a y or z that only goes into an index which nothing uses.
func (k *Kernel) usedAxes() (block, grid [3]bool) {
	trace := k.Trace()
	block, grid = trace.ThreadAxes, trace.BlockAxes
	for axis := 1; axis < 3; axis++ {
		if block[axis] && !k.anyTerm(func(t *symex.Term) bool { return t.Deps&(symex.OnThreadX<<axis) != 0 }) {
			isBlockIndex := func(t *symex.Term) bool { return t.Op == symex.BlockIdx && t.N == int64(axis) }
			block[axis] = false
			grid[axis] = grid[axis] && k.anyTerm(func(t *symex.Term) bool { return t.Deps&symex.OnBlock != 0 && t.Has(isBlockIndex) })
		}
	}
	return block, grid
}

// anyTerm reports whether an event has an address, value, argument or condition that fits.
func (k *Kernel) anyTerm(fits func(*symex.Term) bool) bool {
	seen := map[*symex.Guard]bool{}
	for _, e := range k.Trace().Events {
		if e.Addr != nil && fits(e.Addr) || e.Value != nil && fits(e.Value) || slices.ContainsFunc(e.Args, fits) {
			return true
		}
		for g := range e.Guard.All() {
			if seen[g] {
				break
			} else if seen[g] = true; fits(g.Cond) {
				return true
			}
		}
	}
	return false
}

// guessBlock returns a usual block that spreads along the axes that the kernel uses.
func (k *Kernel) guessBlock() (block [3]symex.Value) {
	sizes := [3]int64{16, 16, 1}
	axes, _ := k.usedAxes()
	switch {
	case axes[2]:
		sizes = [3]int64{8, 8, 4}
	case !axes[1]:
		sizes[0] = k.lengthHint()
	}
	if bound, ok := LaunchBound(k.unit, k.Func); ok && bound < sizes[0]*sizes[1]*sizes[2] {
		sizes = [3]int64{min(bound, 32), max(bound/32, 1), 1}
	}
	for axis, used := range axes {
		block[axis] = symex.Value{N: 1, Quality: symex.Guessed}
		if used {
			block[axis].N = sizes[axis]
		}
	}
	// The kernel may assert its block's size.
	if events := k.Trace().Events; len(events) > 0 {
		for g := range events[len(events)-1].Guard.All() {
			if c := g.Cond; g.Cause == symex.Assumed && c.Op == symex.Equal && c.X.Op == symex.BlockDim && c.Y.Op == symex.Const && c.Y.N > 0 {
				block[c.X.N] = symex.Value{N: c.Y.N, Quality: symex.Chosen}
			}
		}
	}
	return block
}

// lengthHint returns the most threads that a one-dimensional block can have,
// going by the shared arrays that every thread indexes with its own number.
func (k *Kernel) lengthHint() int64 {
	length := int64(0)
	if bound, ok := LaunchBound(k.unit, k.Func); ok {
		length = bound
	}
	for _, e := range k.Trace().Events {
		o := e.Addr.Target()
		if !e.IsAccess() || !isSizedShared(o) || e.Addr.Op != symex.Element || e.Addr.X != e.Addr.Base {
			continue
		}
		step := e.Addr.Z
		if step.Op != symex.Const || step.N < 1 || limited(e.Guard) {
			continue
		}
		index, n := e.Addr.Y.Bare(), o.Bytes.N/step.N
		// An access s[threadIdx.x + 32] means a block 32 shorter than s, provided that leaves a multiple of 32.
		if index.Op == symex.Add && index.Y.Op == symex.Const && index.Y.N > 0 && index.Y.N < n && (n-index.Y.N)%32 == 0 {
			index, n = index.X.Bare(), n-index.Y.N
		}
		if index.Op == symex.ThreadIdx && (length == 0 || n < length) {
			length = n
		}
	}
	if length < 1 || length > MaxThreads {
		return 256
	}
	return length
}

// isSizedShared reports whether o is shared memory of a known size.
func isSizedShared(o *symex.Object) bool { return o != nil && o.Storage == ir.Shared && o.Bytes != nil }

// limited reports whether g holds a bound on the thread's number within its block.
func limited(g *symex.Guard) bool {
	for part := range g.All() {
		if part.Cond.Deps&symex.OnThread != 0 && part.Cond.Deps&symex.OnBlock == 0 {
			return true
		}
	}
	return false
}

func (k *Kernel) guessGrid() (grid [3]symex.Value) {
	_, axes := k.usedAxes()
	for axis, used := range axes {
		grid[axis] = symex.Value{N: 1, Quality: symex.Guessed}
		if used {
			grid[axis].N = 4
		}
	}
	return grid
}

// namedWidths returns the widths of blocks that the kernel has a branch for:
//
//	if (blockDim.x <= 32) { ... return; }
func (k *Kernel) namedWidths() (widths []int64) {
	seen := map[*symex.Guard]bool{}
	for _, e := range k.Trace().Events {
		for g := e.Guard; g != nil && !seen[g]; g = g.Parent {
			seen[g] = true
			if g.Cause == symex.Assumed || e.Site != nil || g.Cond.Deps&symex.OnShape == 0 {
				continue
			}
			g.Cond.Walk(func(t *symex.Term) bool {
				if width := namedWidth(t); width > 0 && width%32 == 0 && !slices.Contains(widths, width) {
					widths = append(widths, width)
				}
				return t.Op == symex.Not || t.Op == symex.And || t.Op == symex.Or
			})
		}
	}
	return widths
}

// namedWidth returns the n of blockDim.x == n or blockDim.x <= n, or 0. The branches
// of blockDim.x >= 512 may be for blocks that nobody launches.
func namedWidth(cond *symex.Term) int64 {
	switch {
	case cond.Op == symex.Equal && isWidth(cond.X) && cond.Y.Op == symex.Const:
		return cond.Y.N
	case cond.Op == symex.Not && cond.X.Op == symex.Less && isWidth(cond.X.Y) && cond.X.X.Op == symex.Const:
		return cond.X.X.N
	}
	return 0
}

func isWidth(t *symex.Term) bool { return t.Bare().Op == symex.BlockDim && t.Bare().N == 0 }
