package lower

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/ir"
)

// builtinVar returns the value of threadIdx or one of its kin.
func (l *lowerer) builtinVar(kind string, t *front.Type) *ir.Instr {
	if positions[kind] == ir.WarpSize && l.unit.Options.GPU != front.HIP {
		return l.integer(32)
	} else if positions[kind] == ir.WarpSize {
		return l.position(ir.WarpSize)
	}
	return l.axes(positions[kind], t)
}

// axes returns a position along all three axes, as a value of the type t.
func (l *lowerer) axes(p ir.Position, t *front.Type) *ir.Instr {
	if t.Kind != front.Record || len(t.Class.Fields) != 3 {
		return l.unknown(t)
	}
	value := l.emptyRecord()
	for axis, field := range t.Class.Fields {
		value = l.insert(value, field, l.position(p+ir.Position(axis)))
	}
	return value
}

func (l *lowerer) inGroup(p ir.Position, size *ir.Instr) *ir.Instr {
	return l.emit(ir.Instr{Op: ir.Index, N: int64(p), X: size})
}

func (l *lowerer) lane(warpSize *ir.Instr) *ir.Instr {
	return l.binary(ir.Rem, wideType, l.inGroup(ir.GroupRank, l.integer(ir.WholeBlock)), warpSize)
}

// namespaceOf returns the outermost namespace that fn is declared in, or "".
func namespaceOf(fn *front.Func) (name string) {
	for parent := fn.Parent; parent != nil; parent = parent.Declared().Parent {
		if _, ok := parent.(*front.Namespace); ok {
			name = parent.Declared().Name
		}
	}
	return name
}

// gpuCall lowers the functions of a GPU's runtime and libraries, and returns nil for the others.
func (l *lowerer) gpuCall(c *invocation) *ir.Instr {
	if result := l.groupCall(c); result != nil {
		return result
	}
	if result := l.torchCall(c); result != nil {
		return result
	}
	reach, _ := c.word("barrier")
	form, launches := c.word("launches")
	switch library := namespaceOf(c.fn); {
	case reach == "block":
		l.barrier(c, l.integer(ir.WholeBlock))
		return l.pure(fmt.Sprint(c.fn.Name, c.node.Pos()), c.resultType())
	case c.has("warp"):
		for i := range c.args {
			l.libraryArgument(c, i)
		}
		return l.emit(ir.Instr{Op: ir.Shuffle, Type: c.resultType(), Node: c.node, More: l.more(ir.More{Func: c.fn, Args: c.args, Written: c.written})})
	case c.has("waits_somehow"):
		l.declared(c)
		if c.has("fetches") || c.has("commits") {
			l.noteCall(c, ir.Doubtful, nil)
		} else {
			l.emit(ir.Instr{Op: ir.Hidden, Node: c.node})
		}
		return l.unknown(asValue(c.resultType()))
	case launches && (form == "" && l.launchByCall(c) || form == "config" && l.launchByConfig(c)):
		return l.integer(0)
	case c.has("copies"):
		l.noteCall(c, ir.Copies, nil)
	case c.has("queues") && c.fn.Class() != nil:
		// An algorithm forwards its arguments, and checks want their values.
		values := make([]*ir.Instr, len(c.args))
		for i := range values {
			values[i] = l.argument(c, i).Instr
		}
		l.emit(ir.Instr{Op: ir.Library, Node: c.node, More: l.more(ir.More{Func: c.fn, Args: values, Written: c.written})})
	case c.has("runtime") || c.has("queues"):
		l.noteCall(c, 0, nil)
	case library != "" && library != "std" && !isTorch(library) && !isDense(c.fn.Class()):
		// Thrust, CUB and their kin queue work on the host, and on the device synchronise in ways that they do not declare.
		result := l.declared(c)
		flags := ir.Doubtful
		if library == "thrust" {
			flags = 0
		}
		l.noteCall(c, flags, nil)
		return result
	}
	return nil
}

func (l *lowerer) barrier(c *invocation, group *ir.Instr) {
	l.emit(ir.Instr{Op: ir.Barrier, X: group, Node: c.node, More: l.more(ir.More{Func: c.fn})})
}

// groupSize returns the size of a cooperative group by its type: 0 if only its
// value can tell, and 1 for some threads of one warp.
func groupSize(t *front.Type) (size int64, isGroup bool) {
	kind, isGroup := classWord(t, "group")
	switch kind {
	case "block":
		return ir.WholeBlock, true
	case "grid":
		return ir.WholeGrid, true
	case "lanes":
		return 1, true
	case "tile":
		if args := t.Class.TemplateArgs; len(args) > 0 {
			size, _ = strconv.ParseInt(strings.TrimRight(args[0].Text, "uUlL"), 0, 64)
		}
	}
	return size, isGroup
}

// groupOf returns the size of the cooperative group that a call is about, or nil.
func (l *lowerer) groupOf(c *invocation) *ir.Instr {
	t, addr := c.thisType, c.this
	switch {
	case c.fn.Class() != nil && addr == nil:
		t = &front.Type{Kind: front.Record, Class: c.fn.Class()}
	case addr == nil && len(c.args) > 0 && c.paramType(0).IsReference():
		t, addr = c.written[0].Type(), c.args[0]
	case addr == nil:
		return nil
	}
	size, isGroup := groupSize(t)
	switch {
	case !isGroup && c.has("collective"):
		return l.integer(0)
	case !isGroup:
		return nil
	case size == 0 && addr != nil:
		return l.get(l.fieldAddr(addr, ir.Count), ir.Count.Type)
	}
	return l.integer(size)
}

var groupPositions = map[string]ir.Position{"thread_rank": ir.GroupRank, "size": ir.GroupSize, "num_threads": ir.GroupSize, "group_size": ir.GroupSize,
	"meta_group_rank": ir.TileRank, "meta_group_size": ir.TileCount, "block_rank": ir.BlockRank}

// groupCall lowers the functions of cooperative groups, and returns nil for others.
func (l *lowerer) groupCall(c *invocation) *ir.Instr {
	if ir.Meaning(c.fn) == "group" {
		size, _ := groupSize(c.resultType())
		if given := c.named("size"); given != nil {
			return l.insert(l.emptyRecord(), ir.Count, given)
		}
		return l.insert(l.emptyRecord(), ir.Count, l.integer(size))
	}
	group := l.groupOf(c)
	if group == nil || c.has("waits_somehow") {
		return nil
	}
	if p, asks := groupPositions[c.fn.Name]; asks {
		return l.inGroup(p, group)
	}
	switch name := c.fn.Name; {
	case c.fn.Kind == front.Constructor && len(c.args) == 1:
		l.set(c.this, l.argument(c, 0).Instr, c.thisType)
	case c.has("barrier"):
		l.barrier(c, group)
	case name == "thread_index":
		return l.axes(ir.ThreadIndex, c.resultType())
	case name == "group_index" || name == "block_index":
		return l.axes(ir.BlockIndex, c.resultType())
	case (name == "dim_threads" || name == "group_dim") && group.Op == ir.Const && group.N == ir.WholeBlock:
		return l.axes(ir.BlockSize, c.resultType())
	case len(c.args) > 0:
		// The rest are collectives, which in a whole block do not end in a barrier.
		for i := range c.args {
			l.libraryArgument(c, i)
		}
		if group.Op != ir.Const || group.N < 0 {
			group = l.integer(0)
		}
		l.barrier(c, group)
	}
	return l.unknown(asValue(c.resultType()))
}

// extents returns the three sizes that a number, dim3 or uint3 stands for.
func (l *lowerer) extents(value operand) []*ir.Instr {
	switch t := value.t; {
	case t.IsArithmetic():
		return []*ir.Instr{l.convert(value.Instr, t, wideType), l.integer(1), l.integer(1)}
	case t.Kind == front.Record && t.Class.Model && len(t.Class.Fields) == 3:
		fields := t.Class.Fields
		return []*ir.Instr{l.extract(value.Instr, fields[0]), l.extract(value.Instr, fields[1]), l.extract(value.Instr, fields[2])}
	}
	return []*ir.Instr{l.unknown(intType), l.unknown(intType), l.unknown(intType)}
}

// configuration returns the LaunchValues for a grid, a block, bytes and a stream, as far as they are given.
func (l *lowerer) configuration(given []operand) (values []*ir.Instr) {
	for i := range 4 {
		switch {
		case i < 2 && i < len(given):
			values = append(values, l.extents(given[i])...)
		case i < 2:
			values = append(values, l.extents(operand{t: unknownType})...)
		case i < len(given):
			values = append(values, given[i].Instr)
		default:
			values = append(values, l.integer(0))
		}
	}
	return values
}

func (l *lowerer) launch(e *front.Call) {
	kernel := e.Func
	if name, ok := front.Unparen(e.Fun).(*front.Ident); ok && kernel == nil && len(name.Overloads) == 1 {
		kernel = name.Overloads[0] // a template as written
	}
	var pointer *ir.Instr
	if kernel == nil {
		kernel, pointer = l.unnamedKernel(e.Fun)
	}
	var given []operand
	for _, arg := range e.Launch.Args {
		given = append(given, l.operand(arg))
	}
	config := l.configuration(given)
	c := &invocation{node: e, fn: kernel}
	l.arguments(c, e.Args)
	l.emit(ir.Instr{Op: ir.Launch, Z: pointer, Node: e, More: l.more(ir.More{Func: kernel, Args: slices.Concat(c.args, config), Written: e.Args, Config: e.Launch.Args})})
}

// unnamedKernel returns a stand-in for a kernel that only the run can tell, and the pointer to it if there is one.
func (l *lowerer) unnamedKernel(callee front.Expr) (kernel *front.Func, pointer *ir.Instr) {
	signature := pointee(callee.Type().NonReference().Decayed())
	if signature.Kind != front.Function {
		signature = &front.Type{Kind: front.Function, Elem: voidType}
	}
	kernel = funcOfType(signature)
	kernel.Name, kernel.Space = l.unit.Spelled(callee), front.Kernel
	if name, isName := front.Unparen(callee).(*front.Ident); !isName || front.VarOf(name) != nil {
		pointer = l.value(callee)
	}
	return kernel, pointer
}

// launchByConfig lowers cudaLaunchKernelEx, whose first argument points to the configuration.
func (l *lowerer) launchByConfig(c *invocation) bool {
	config := pointee(c.paramType(0))
	if len(c.args) < 2 || config.Kind != front.Record || len(config.Class.Fields) < 4 {
		return false
	}
	var given []operand
	for _, field := range config.Class.Fields[:4] {
		given = append(given, operand{l.get(l.fieldAddr(c.args[0], field), field.Type), field.Type})
	}
	kernel := funcOfType(&front.Type{Kind: front.Function, Elem: voidType})
	kernel.Name, kernel.Space = l.unit.Spelled(c.written[1]), front.Kernel
	var args []*ir.Instr
	for i := 2; i < len(c.args); i++ {
		args = append(args, l.argument(c, i).Instr)
	}
	l.emit(ir.Instr{Op: ir.Launch, Z: c.args[1], Node: c.node, More: l.more(ir.More{Func: kernel, Args: append(args, l.configuration(given)...),
		Written: c.written[2:], Config: slices.Repeat(c.written[:1], 4)})})
	return true
}

// launchByCall lowers cudaLaunchKernel and its kin, if the call names its kernel
// and the arguments are a list of addresses. It reports whether they are.
func (l *lowerer) launchByCall(c *invocation) bool {
	call, ok := c.node.(*front.Call)
	if !ok || len(call.Args) < 4 {
		return false
	}
	kernel, arguments := namedKernel(call.Args[0]), listedArguments(call.Args[3])
	if kernel == nil || arguments == nil || len(arguments) != len(kernel.Params) {
		return false
	}
	given := []operand{l.argument(c, 1), l.argument(c, 2)}
	for i := 4; i < len(c.args); i++ {
		given = append(given, l.argument(c, i))
	}
	var args []*ir.Instr
	for i, param := range kernel.Params {
		listed := l.get(l.element(c.args[3], l.integer(int64(i)), anyPointer), anyPointer)
		args = append(args, l.get(listed, param.Type))
	}
	l.emit(ir.Instr{Op: ir.Launch, Node: call, More: l.more(ir.More{Func: kernel, Args: append(args, l.configuration(given)...),
		Written: arguments, Config: slices.Concat(call.Args[1:3], call.Args[4:])})})
	return true
}

func namedKernel(e front.Expr) *front.Func {
	if inner, ok := addressed(e).(front.Expr); ok {
		e = inner
	}
	if name, ok := front.Uncast(e).(*front.Ident); ok {
		if fn, ok := name.Object.(*front.Func); ok && fn.Space == front.Kernel && !fn.Templated {
			return fn
		}
	}
	return nil
}

// listedArguments returns a and b if e names a local array that starts as {&a, &b}.
func listedArguments(e front.Expr) (arguments []front.Expr) {
	array := front.VarOf(front.Uncast(e))
	if array == nil || !array.Automatic() || array.Type.Kind != front.Array {
		return nil
	}
	list, _ := array.Init.(*front.InitList)
	if list == nil || len(list.Elems) > longestList {
		return nil
	}
	for _, element := range list.Elems {
		arg, _ := addressed(element).(front.Expr)
		if arg == nil || arg.Type().Kind == front.Array {
			return nil
		}
		arguments = append(arguments, arg)
	}
	return arguments
}
