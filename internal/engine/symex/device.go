package symex

import (
	"strconv"
	"strings"

	"github.com/hpcvet/hpcvet/front"
)

// builtin returns the value of a variable that a model header declares.
func (x *executor) builtin(v *front.Var) *Term {
	switch v.Name {
	case "threadIdx":
		return x.axes(ThreadIdx, v.Type)
	case "blockIdx":
		return x.axes(BlockIdx, v.Type)
	case "blockDim":
		return x.axes(BlockDim, v.Type)
	case "gridDim":
		return x.axes(GridDim, v.Type)
	case "warpSize":
		if x.unit.Options.GPU == front.HIP {
			return x.axis(WarpSize, 0)
		}
		return x.constant(32)
	}
	if v.Init != nil && v.Type.IsConst() {
		return x.known(x.unit.Eval(v.Init))
	}
	return x.unknown()
}

func (x *executor) axes(op Op, t *front.Type) *Term {
	return x.triple(t, [3]*Term{x.axis(op, 0), x.axis(op, 1), x.axis(op, 2)})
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

// IsWarpFunction reports whether fn exchanges values between the threads of a
// warp, or makes them wait for one another.
func IsWarpFunction(fn *front.Func) bool {
	if fn == nil || !fn.Model || fn.Class() != nil {
		return false
	}
	switch strings.TrimSuffix(fn.Name, "_sync") {
	case "__syncwarp", "__ballot", "__any", "__all", "__uni":
		return true
	}
	return strings.HasPrefix(fn.Name, "__shfl") || strings.HasPrefix(fn.Name, "__match_") || strings.HasPrefix(fn.Name, "__reduce_")
}

func (x *executor) deviceLibrary(c *invocation) *Term {
	name, library := c.fn.Name, Library(c.fn)
	switch {
	case library == "cooperative_groups":
		return x.cooperative(c)
	case library != "" && library != "std":
		// CUB, libcu++ and their kin synchronise in ways that they do not declare.
		x.plainLibrary(c)
		if library != "thrust" {
			x.emit(&Event{Kind: Hidden, Node: c.node, Func: c.fn, Args: c.args, Receiver: c.this})
		}
		return x.unknown()
	case strings.HasPrefix(name, "__syncthreads"):
		x.synchronise(WholeBlock, c)
		return x.mix(int64(c.node.Pos()))
	case IsWarpFunction(c.fn):
		result := x.unknown()
		for i, arg := range c.args {
			if c.paramType(i).Kind == front.Pointer {
				x.clobber(arg, c.node)
			}
		}
		x.emit(&Event{Kind: WarpSync, Node: c.node, Func: c.fn, Args: c.args, Result: result})
		return result
	case c.fn.Attr("hpcvet::barrier") != nil || strings.HasPrefix(name, "__barrier") || strings.HasPrefix(name, "__builtin_amdgcn") ||
		strings.HasPrefix(name, "__pipeline") || strings.HasPrefix(name, "__threadfence"):
		x.plainLibrary(c)
		if !strings.HasPrefix(name, "__threadfence") {
			x.emit(&Event{Kind: Hidden, Node: c.node})
		}
		return x.unknown()
	case c.this == nil && len(c.args) > 0 && c.paramType(0).Kind == front.Pointer:
		if c.fn.Attr("hpcvet::atomic") != nil {
			if e := x.access(Atomic, c.args[0], c.paramType(0).Elem, c.node); e != nil && strings.HasPrefix(name, "atomicExch") {
				e.Value = c.args[len(c.args)-1]
			} else if e != nil {
				e.Compares = strings.HasPrefix(name, "atomicCAS")
			}
			x.forget(c.args[0])
			return x.unknown()
		}
		if name == "__ldg" || name == "__ldca" || name == "__ldcg" || name == "__ldcs" {
			return x.load(c.args[0], c.fn.Type.Elem, c.node)
		}
	case name == "__lane_id":
		return x.binary(Rem, Width{}, x.threadRank(), x.axis(WarpSize, 0))
	case c.this == nil && len(c.args) == 2 && c.paramType(0).IsReference() && strings.HasPrefix(name, "operator") && front.Op(name[len("operator"):]).Assigns():
		x.modify(c.args[0], x.mix(int64(c.node.Pos()), x.operand(c, 0), x.operand(c, 1)), c.written[0].Type(), c.written[0])
		return c.args[0]
	case name == "operator=" && c.this != nil && len(c.args) == 1:
		x.store(c.this, x.mix(0, x.operand(c, 0)), c.thisType, c.node)
		return x.unknown()
	}
	return x.plainLibrary(c)
}

func (x *executor) synchronise(group int64, c *invocation) {
	kind := WarpSync
	switch {
	case group == WholeBlock || group == WholeGrid:
		kind = Barrier
	case group == 0 || group > 64 || group > 32 && x.unit.Options.GPU != front.HIP:
		kind = Hidden
	}
	x.sharedVersion++
	x.emit(&Event{Kind: kind, Node: c.node, Func: c.fn, Size: group})
}

// groupOf returns the size of a cooperative group from its type or else its
// value. It is 0 if unknown, and 1 for some threads of one warp.
func (x *executor) groupOf(t *front.Type, value *Term) int64 {
	if t.Kind == front.Record && t.Class.Model {
		switch t.Class.Name {
		case "thread_block":
			return WholeBlock
		case "grid_group":
			return WholeGrid
		case "coalesced_group":
			return 1
		case "thread_block_tile":
			if args := t.Class.TemplateArgs; len(args) > 0 {
				size, _ := strconv.ParseInt(strings.TrimRight(args[0].Text, "uUlL"), 0, 64)
				return size
			}
		}
	}
	if value != nil && value.Op == Group {
		return value.N
	}
	return 0
}

func (x *executor) cooperative(c *invocation) *Term {
	var group int64
	switch {
	case c.fn.Kind == front.Constructor || c.fn.Kind == front.Conversion:
		if len(c.args) == 1 {
			x.put(c.this, x.operand(c, 0), c.thisType)
		}
		return x.unknown()
	case c.this != nil:
		group = x.groupOf(c.thisType, x.load(c.this, c.thisType, c.node))
	case len(c.args) > 0:
		group = x.groupOf(c.written[0].Type(), x.operand(c, 0))
	case c.fn.Class() != nil: // a static method
		group = x.groupOf(&front.Type{Kind: front.Record, Class: c.fn.Class()}, nil)
	}
	switch c.fn.Name {
	case "this_thread_block", "this_grid", "coalesced_threads", "tiled_partition":
		size := x.groupOf(c.fn.Type.Elem, nil)
		if size == 0 && len(c.args) == 2 && c.args[1].Op == Const {
			size = c.args[1].N
		}
		return x.intern(shape{Op: Group, N: size})
	case "sync":
		x.synchronise(group, c)
		return x.unknown()
	case "thread_index":
		return x.axes(ThreadIdx, c.fn.Type.Elem)
	case "group_index", "block_index":
		return x.axes(BlockIdx, c.fn.Type.Elem)
	case "dim_threads", "group_dim":
		if group == WholeBlock {
			return x.axes(BlockDim, c.fn.Type.Elem)
		}
		return x.unknown()
	case "thread_rank", "size", "num_threads", "meta_group_rank", "meta_group_size", "block_rank", "num_blocks":
		return x.groupNumber(c, group)
	}
	// The rest are collectives.
	x.plainLibrary(c)
	if group < 0 || strings.Contains(c.fn.Name, "async") || strings.HasPrefix(c.fn.Name, "wait") {
		group = 0
	}
	x.synchronise(group, c)
	return x.unknown()
}

func (x *executor) groupNumber(c *invocation, group int64) *Term {
	size := c.fn.Name == "size" || c.fn.Name == "num_threads"
	switch name := c.fn.Name; {
	case group == WholeBlock && size:
		return x.count(BlockDim)
	case group == WholeBlock && name == "thread_rank":
		return x.threadRank()
	case group == WholeGrid && size:
		return x.binary(Mul, Width{}, x.count(GridDim), x.count(BlockDim))
	case group == WholeGrid && name == "thread_rank":
		return x.binary(Add, Width{}, x.binary(Mul, Width{}, x.rank(BlockIdx, GridDim), x.count(BlockDim)), x.threadRank())
	case group == WholeGrid && name == "block_rank":
		return x.rank(BlockIdx, GridDim)
	case group > 1 && size:
		return x.constant(group)
	case group > 1 && name == "thread_rank":
		return x.binary(Rem, Width{}, x.threadRank(), x.constant(group))
	case group >= 32 && name == "meta_group_rank": // a smaller tile may be part of another
		return x.binary(Div, Width{}, x.threadRank(), x.constant(group))
	case group >= 32 && name == "meta_group_size":
		return x.quotientUp(x.count(BlockDim), x.constant(group))
	}
	return x.unknown()
}

// maySynchronise reports whether a function that is not followed may wait for
// other threads, or use shared memory of its own.
func (x *executor) maySynchronise(fn *front.Func) bool {
	if fn.Model {
		library := Library(fn)
		return library != "" && library != "std" || fn.Attr("hpcvet::barrier") != nil || fn.Attr("hpcvet::atomic") != nil || IsWarpFunction(fn)
	}
	if may, known := x.synchronises[fn]; known {
		return may
	}
	may := fn.Body == nil && !fn.Implicit && !fn.Defaulted || fn.Virtual
	x.synchronises[fn] = may
	front.InspectFunc(fn, func(n front.Node) bool {
		switch n := n.(type) {
		case *front.Asm, *front.BadStmt, *front.BadExpr:
			may = true
		case *front.Ident:
			may = may || front.VarOf(n) != nil && front.VarOf(n).Memory == front.SharedMemory
		case *front.Call:
			may = may || n.Func == nil
		}
		if callee := front.Callee(n); callee != nil && !may {
			may = x.maySynchronise(callee)
		}
		return !may
	})
	x.synchronises[fn] = may
	return may
}
