package symex

import (
	"slices"
	"strings"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/ir"
)

// position returns a number that places the running thread, in the group if it is about one.
func (x *executor) position(p ir.Position, group *Term) *Term {
	switch {
	case p < ir.WarpSize:
		return x.axis(ThreadIdx+Op(p/3), int(p%3))
	case p == ir.WarpSize:
		return x.axis(WarpSize, 0)
	case p >= ir.TeamMember:
		return x.fresh(Term{shape: shape{Op: Ask, N: int64(p)}, In: x.scope})
	}
	size, _ := group.Int()
	if group.Op != Const {
		size = 0
	}
	switch {
	case size == ir.WholeBlock && p == ir.GroupSize:
		return x.count(BlockDim)
	case size == ir.WholeBlock && p == ir.GroupRank:
		return x.threadRank()
	case size == ir.WholeGrid && p == ir.GroupSize:
		return x.binary(Mul, Width{}, x.count(GridDim), x.count(BlockDim))
	case size == ir.WholeGrid && p == ir.GroupRank:
		return x.binary(Add, Width{}, x.binary(Mul, Width{}, x.rank(BlockIdx, GridDim), x.count(BlockDim)), x.threadRank())
	case size == ir.WholeGrid && p == ir.BlockRank:
		return x.rank(BlockIdx, GridDim)
	case size > 1 && p == ir.GroupSize:
		return group
	case size > 1 && p == ir.GroupRank:
		return x.binary(Rem, Width{}, x.threadRank(), group)
	case size >= 32 && p == ir.TileRank: // a smaller tile may be part of another
		return x.binary(Div, Width{}, x.threadRank(), group)
	case size >= 32 && p == ir.TileCount:
		return x.quotientUp(x.count(BlockDim), group)
	}
	return x.unknown()
}

// noticed records which axes the code asks for, and returns t.
func (x *executor) noticed(t *Term) *Term {
	switch t.Op {
	case ThreadIdx:
		x.trace.ThreadAxes[t.N] = true
	case BlockIdx:
		x.trace.BlockAxes[t.N] = true
	}
	return t
}

// rank numbers the threads of a block, or the blocks of a grid.
func (x *executor) rank(index, extent Op) *Term {
	rank := x.axis(index, 2)
	for axis := 1; axis >= 0; axis-- {
		rank = x.binary(Add, Width{}, x.binary(Mul, Width{}, rank, x.axis(extent, axis)), x.axis(index, axis))
	}
	x.noticed(x.axis(index, 0))
	return rank
}

func (x *executor) threadRank() *Term { return x.rank(ThreadIdx, BlockDim) }

func (x *executor) count(extent Op) *Term {
	return x.binary(Mul, Width{}, x.binary(Mul, Width{}, x.axis(extent, 0), x.axis(extent, 1)), x.axis(extent, 2))
}

// synchronise makes the threads of a GPU's group wait for each other.
func (x *executor) synchronise(in *ir.Instr, group *Term) {
	kind, size := WarpSync, group.N
	switch {
	case group.Op != Const:
		kind, size = Hidden, 0
	case size == ir.WholeBlock || size == ir.WholeGrid:
		kind = Barrier
	case size == 0 || size > 64 || size > 32 && x.unit.Options.GPU != front.HIP:
		kind = Hidden
	}
	x.sharedVersion++
	e := x.emit(kind, in)
	e.Func, e.Size = in.Func, size
}

func (x *executor) launch(in *ir.Instr) {
	values := x.getAll(in.Args)
	args, given := values[:len(values)-ir.LaunchValues], values[len(values)-ir.LaunchValues:]
	for i, value := range values {
		values[i] = x.pinned(value)
	}
	if !x.Alone {
		x.unit.Ask(in.Func, front.Always)
	}
	e := x.emit(Launch, in)
	e.Func, e.Args = in.Func, slices.Clip(args)
	if kernel := x.get(in.Z); kernel != nil && kernel.Op == FuncRef {
		e.Func = kernel.Func
	}
	x.unit.Followed(in.Node, e.Func)
	e.Config = &Config{Grid: [3]*Term(given), Block: [3]*Term(given[3:]), Bytes: given[6], Stream: given[7], Written: in.Config}
}

// pinned returns the constant that a test on the way has found a value to be, or else the value:
//
//	switch (threads) { case 64: reduce<64><<<blocks, threads>>>(a); ...
func (x *executor) pinned(value *Term) *Term {
	for g := range x.guard.All() {
		if g.Cond.Op == Equal && g.Cond.Y.Op == Const && g.Cond.X.Bare() == value.Bare() {
			return g.Cond.Y
		}
	}
	return value
}

// library records a call that a check may ask about.
func (x *executor) library(in *ir.Instr) {
	args := x.getAll(in.Args)
	kind := Call
	switch {
	case x.Device && !in.Has(ir.Doubtful), in.Has(ir.Quiet) && !x.AllAccesses:
		return
	case x.Device:
		kind = Hidden
		x.sharedVersion++
	}
	e := x.emit(kind, in)
	e.Func, e.Args, e.Receiver, e.Result = in.Func, args, x.get(in.X), x.get(in.Y)
	switch {
	case in.Has(ir.Shrinks) && Runtime(in.Func) != "":
		x.watch(args[0])
	case in.Has(ir.Copies) && len(args) > 1:
		x.watch(args[0])
		x.watch(args[1])
		if c := x.followed(args[1], false); c != nil && c.isKnown() {
			e.Value = x.whole(c, unknownType)
		}
	}
}

// watch has later accesses through a pointer recorded, because the GPU runtime was given it.
func (x *executor) watch(pointer *Term) {
	if pointer.Base != nil {
		x.watched[pointer.Base] = true
	}
}

// Runtime returns the name of a CUDA or HIP runtime function without its
// prefix, such as "Memcpy" for cudaMemcpy and hipMemcpy. Otherwise it returns "".
func Runtime(fn *front.Func) string {
	if !ir.HasWord(fn, "runtime") {
		return ""
	}
	if name, same := runtimeNames[fn.Name]; same {
		return name
	}
	for _, prefix := range [...]string{"cuda", "hip", "cu"} {
		if name, has := strings.CutPrefix(fn.Name, prefix); has {
			return name
		}
	}
	return fn.Name
}

// runtimeNames holds the functions of the driver whose twins in the runtime are named otherwise.
var runtimeNames = map[string]string{"cuMemAlloc": "Malloc", "cuMemFree": "Free", "cuMemFreeHost": "FreeHost",
	"cuStreamCreate": "StreamCreateWithFlags", "cuCtxSynchronize": "DeviceSynchronize"}

// shuffle runs a function on the lanes of a warp.
func (x *executor) shuffle(in *ir.Instr) *Term {
	e := x.emit(WarpSync, in)
	e.Func, e.Args, e.Result = in.Func, x.getAll(in.Args), x.unknown()
	e.Result.Origin = Exchanged
	form, _ := ir.Word(&in.Func.Entity, "warp")
	value := slices.IndexFunc(in.Func.Params, func(p *front.Var) bool { return p.Name == "value" })
	switch {
	case form == "votes":
		e.Result.Origin = Voted
	case form != "moves" && form != "broadcasts" || value < 0 || value+1 >= len(e.Args):
	case e.Args[value].Deps&(OnData|OnUnknown|OnLoop) == 0 && e.Args[value].SameInWarp():
		e.Result = e.Args[value] // __shfl(threadIdx.x / warpSize, 0)
	case form == "broadcasts" && e.Args[value+1].SameInWarp() && spansWarp(e.Args[len(e.Args)-1]):
		e.Result.Origin = Voted
	}
	return e.Result
}

func spansWarp(width *Term) bool {
	width = width.Bare()
	return width.Op == WarpSize || width.Op == Const && width.N > 0 && width.N%32 == 0
}

// SameInWarp reports whether all lanes of a warp get the same value, if rows of the block are whole warps.
func (t *Term) SameInWarp() bool {
	same := true
	t.Walk(func(part *Term) bool {
		switch {
		case part.Op == Div && spansWarp(part.Y) && countsLanes(part.X), part.Op == Shr && part.Y.Op == Const && part.Y.N >= 5 && countsLanes(part.X):
			return false
		case part.Op == Unknown:
			same = same && part.Origin == Voted
		case part.Op == ThreadIdx:
			same = same && part.N != 0
		}
		return same && part.Deps&Varying != 0
	})
	return same
}

// countsLanes reports whether t is threadIdx.x, plus whole rows or blocks.
func countsLanes(t *Term) bool {
	for t = t.Bare(); t.Op == Add; t = t.Bare() {
		lanes, rest := t.X, t.Y
		if rest.Deps&OnThreadX != 0 {
			lanes, rest = rest, lanes
		}
		if rest.Deps&(OnThreadX|OnData|OnUnknown) != 0 || rest.Deps&OnShape == 0 {
			return false
		}
		t = lanes
	}
	return t.Op == ThreadIdx && t.N == 0
}

// Negation returns a term that is true where cond is false. It is no part of a trace, and no machine can run it.
func Negation(cond *Term) *Term { return &Term{shape: shape{Op: Not, X: cond}, Deps: cond.Deps} }

// Zero is the constant 0, for a caller that needs one which is no part of a trace.
var Zero = &Term{shape: shape{Op: Const}}

// keep notes that the objects which a value points to have gone where their pointers are not followed.
func keep(value *Term) {
	switch value.Op {
	case With, Select, Phi, After, Element, FieldAddr, Address:
		value.Walk(func(t *Term) bool {
			if t.Op == Address {
				t.Object.Kept = true
			}
			return t.Op == With || t.Op == Select || t.Op == Phi || t.Op == After || t.Op == Element || t.Op == FieldAddr
		})
	}
}

// keepWithContents is keep for a pointer, and for the pointers in the variable that it points to.
func (x *executor) keepWithContents(pointer *Term) {
	keep(pointer)
	if c := x.followed(pointer, false); c != nil && c.isKnown() {
		keep(x.whole(c, nil))
	}
}
