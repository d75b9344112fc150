package cudalaunch

import (
	"fmt"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/engine/symex"
	"github.com/hpcvet/hpcvet/internal/passes/threads"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// The limits that all CUDA GPUs share.
const (
	maxBlockDepth = 64
	maxGridHeight = 65535    // and depth
	defaultShared = 48 << 10 // bytes for a kernel that has not asked for more
)

func checkGrids(u *unit.Reading, info *threads.Info) {
	reported := map[problem]bool{}
	for _, launch := range info.Launches() {
		n := launch.Numbers()
		if n.Verdict == symex.Never {
			continue
		}
		// The bounds are those that the device's reading gives the kernel.
		if u.Options.Sides&front.DeviceSide != 0 {
			checkBounds(u, launch, n)
		}
		if u.Options.Sides&front.HostSide == 0 {
			continue
		}
		checkBlock(u, launch, n)
		checkGrid(u, launch, n)
		if u.Shows(unit.Possible) {
			checkSizes(u, launch, reported)
		}
		if u.Options.GPU == front.CUDA && !u.Incomplete && n.Bytes.Quality == symex.Exact && n.Bytes.N > defaultShared && !raisesLimits(u, launch.Func) {
			u.Warnf(launch.Configuration(2).Pos(), "the launch asks for %d bytes of shared memory, but '%s' gets at most %d unless cudaFuncSetAttribute raises its limit",
				n.Bytes.N, launch.Func.Name, defaultShared)
		}
	}
}

func checkBlock(u *unit.Reading, launch *threads.Launch, n threads.Numbers) {
	at := launch.Configuration(1).Pos()
	count, known := threads.Product(n.Block)
	var f *unit.Finding
	switch {
	case swapped(launch, n):
		f = u.Warnf(at, "the grid and the block look swapped: the number of blocks comes first, and a block holds at most %d threads", threads.MaxThreads)
		grid, block := launch.Configuration(0), launch.Configuration(1)
		f.Fix(unit.Unsafe, "swap them", unit.Replace(grid.Pos(), grid.End(), u.Spelled(block)), unit.Replace(block.Pos(), block.End(), u.Spelled(grid)))
	case known && count > threads.MaxThreads:
		f = u.Warnf(at, "the block has %s threads, but a GPU runs at most %d, so the launch fails", spell(n.Block, count), threads.MaxThreads)
	case known && u.Options.GPU == front.CUDA && n.Block[2].N > maxBlockDepth:
		f = u.Warnf(at, "the block is %d threads deep in z, but a GPU runs at most %d, so the launch fails", n.Block[2].N, maxBlockDepth)
	case isEmpty(n.Block):
		f = u.Warnf(at, "the block has no threads, so the launch fails")
	default:
		return
	}
	threads.NoteCalls(f, launch.Event)
}

func checkBounds(u *unit.Reading, launch *threads.Launch, n threads.Numbers) {
	count, known := threads.Product(n.Block)
	if bound, bounded := threads.LaunchBound(u.Unit, launch.Func); known && bounded && bound < count && count <= threads.MaxThreads {
		f := u.Warnf(launch.Configuration(1).Pos(), "the block has %s threads, but the __launch_bounds__ of '%s' allow %d, so the launch fails",
			spell(n.Block, count), launch.Func.Name, bound)
		threads.NoteCalls(f.Notef(launch.Func.Attr("launch_bounds").Pos(), "the bounds are here"), launch.Event)
	}
}

func checkGrid(u *unit.Reading, launch *threads.Launch, n threads.Numbers) {
	at := launch.Configuration(0).Pos()
	if isEmpty(n.Grid) {
		threads.NoteCalls(u.Warnf(at, "the grid has no blocks, so the launch fails"), launch.Event)
	}
	for axis := 1; axis < 3 && u.Options.GPU == front.CUDA; axis++ {
		if size := n.Grid[axis]; size.Quality == symex.Exact && size.N > maxGridHeight {
			threads.NoteCalls(u.Warnf(at, "the grid has %d blocks in %c, but a GPU runs at most %d, so the launch fails", size.N, 'x'+rune(axis), maxGridHeight), launch.Event)
		}
	}
}

func isEmpty(sizes [3]symex.Value) bool {
	return sizes[0] == symex.Value{} || sizes[1] == symex.Value{} || sizes[2] == symex.Value{}
}

// swapped reports whether the block is a count divided by the size of the grid
// and rounded up, where the grid is a fixed number of whole warps.
func swapped(launch *threads.Launch, n threads.Numbers) bool {
	blocks, fixed := threads.Product(n.Grid)
	if !fixed || blocks%32 != 0 || blocks > threads.MaxThreads {
		return false
	}
	quotient := threads.Quotient(launch.Config.Block[0])
	if quotient == nil {
		if quotient = launch.Config.Block[0].Bare(); quotient.Op != symex.Div {
			return false
		}
	}
	return quotient.Op == symex.Div && n.Block[0].Quality == symex.Guessed && n.Eval(quotient.Y).N == n.Grid[0].N
}

func spell(block [3]symex.Value, count int64) string {
	switch {
	case block[2].N > 1:
		return fmt.Sprintf("%d x %d x %d = %d", block[0].N, block[1].N, block[2].N, count)
	case block[1].N > 1:
		return fmt.Sprintf("%d x %d = %d", block[0].N, block[1].N, count)
	}
	return fmt.Sprint(count)
}

// raisesLimits reports whether the unit sets an attribute of any kernel, or
// hands this kernel to code that may.
func raisesLimits(u *unit.Reading, kernel *front.Func) (raises bool) {
	for _, fn := range u.Funcs {
		front.InspectFunc(fn, func(n front.Node) bool {
			if call, ok := n.(*front.Call); ok {
				raises = raises || symex.Runtime(call.Func) == "FuncSetAttribute"
				return call.Launch == nil
			}
			if name, ok := n.(*front.Ident); ok && name.Name == kernel.Name {
				raises = true
			}
			return !raises
		})
	}
	return raises || !kernel.Defined
}
