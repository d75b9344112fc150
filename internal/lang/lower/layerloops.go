package lower

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/ir"
	"github.com/hpcvet/hpcvet/internal/ir/layer"
)

// A kernel is a Parallel of the League whose Name is its side and whose X is its queue. A copy
// that may end later is one of the Device. Inside a team, a loop is a Share and a single is a Single.

func (l *lowerer) layerLoop(use layer.Use) *ir.Instr {
	loop := l.layers.LoopOf(use)
	if loop == nil {
		return nil
	}
	var kind layer.Role
	policy := l.emptyRecord()
	if loop.Policy != nil {
		kind, policy = l.layers.RoleOfValue(loop.Policy), l.policyOf(loop.Policy)
	}
	code := l.address(loop.Code)
	isOuter := kind == "range" || kind == "box" || kind == layer.Teams
	switch {
	case use.Role == layer.Single:
		l.layerSingle(loop, kind, code)
	case use.Role == layer.Inner:
		l.region(ir.Instr{Op: ir.Share, N: int64(ir.Team)}, loop, string(layer.VectorRange), func() { l.runBodies(loop, code, nil) })
	case loop.Library == front.Kokkos && (kind.IsNestedRange() || !isOuter && layer.InDeviceCode(l.fn)):
		l.nestedLoop(loop, kind, policy, code)
	default:
		l.kernel(loop, kind, policy, code)
	}
	return l.outside(use.Node.Type())
}

// policyOf returns the bounds of a loop, which may be given as a count or a SYCL range.
func (l *lowerer) policyOf(e front.Expr) *ir.Instr {
	_, isList := front.Written(e).(*front.InitList)
	if !e.Type().IsArithmetic() && !isList && l.layers.RoleOfType(e.Type()) != "point" {
		return l.handle(e)
	}
	ends := l.coordinates(e)
	return l.withFields(l.record(layer.Begins, slices.Repeat([]*ir.Instr{l.integer(0)}, len(ends))), layer.Ends, ends)
}

func (l *lowerer) region(in ir.Instr, loop *layer.Loop, name string, body func()) {
	in.Flags |= ir.NoWait
	in.More = l.more(ir.More{Name: name})
	l.concurrently(in, nil, body).Node = loop.Node
}

// loopIndex returns the index of one dimension of a parallel loop.
func (l *lowerer) loopIndex(loop *layer.Loop, policy *ir.Instr, dimension int) *ir.Instr {
	if dimension >= layer.MostRanks {
		return l.outside(wideType)
	}
	index := l.position(ir.Iteration)
	l.note(layer.Index, loop.Node, index, l.extract(policy, layer.Begins[dimension]), l.extract(policy, layer.Ends[dimension]))
	return index
}

// runBodies calls each call operator that a loop may run. argument gives the value of those of
// its parameters that come before the accumulators, or nil where that is not known. It may be nil.
func (l *lowerer) runBodies(loop *layer.Loop, code *ir.Instr, argument func(int, *front.Var) *ir.Instr) {
	if len(loop.Bodies) == 0 {
		in := ir.Instr{Op: ir.Call, Z: l.get(code, unknownType), X: code, Type: voidType, Node: loop.Node, More: l.mores.New()}
		l.emit(in)
	}
	for _, fn := range loop.Bodies {
		run := func() *ir.Instr { return l.runBody(loop, fn, code, argument) }
		if len(loop.Bodies) == 1 {
			run()
		} else {
			l.branch(l.unary(ir.Truth, l.common(loop.Node, intType)), loop.Node, run, nil)
		}
	}
}

func (l *lowerer) runBody(loop *layer.Loop, fn *front.Func, code *ir.Instr, argument func(int, *front.Var) *ir.Instr) *ir.Instr {
	c := &invocation{node: loop.Node, fn: fn, this: code, exact: true}
	position := 0
	for i, param := range fn.Params {
		var value *ir.Instr
		if layer.IsAccumulator(param) {
			argument = nil
		} else if argument != nil && (i > 0 || !l.layers.TakesTag(fn)) {
			value, position = argument(position, param), position+1
		}
		if value == nil {
			value = l.outside(param.Type.NonReference())
		}
		if param.Type.IsReference() {
			value = l.temporary(value, param.Type.Elem)
		}
		c.args = append(c.args, value)
	}
	l.emit(l.callOf(c))
	return nil
}

func (l *lowerer) kernel(loop *layer.Loop, kind layer.Role, policy, code *ir.Instr) {
	side := l.layers.SideOfLoop(loop)
	in := ir.Instr{Op: ir.Parallel, N: int64(ir.League), X: l.targetQueue(loop.Use, loop.Queue)}
	if loop.Role == layer.Task || side == layer.Host && loop.Library == front.RAJA {
		in.N = int64(ir.Device)
	}
	returnsEarly, _ := layer.Number(orUnknown(loop.PolicyType), 1)
	if !side.IsHost() && (loop.Library != front.RAJA || returnsEarly != 0 && l.layers.RoleOfType(loop.PolicyType) == "may return") {
		in.Flags = ir.Async
	}
	if kind == "groups" && len(loop.Bodies) == 1 {
		l.launchGroups(loop, policy)
	}
	spread := l.parallelDimensions(loop)
	l.region(in, loop, string(side), func() {
		if kind == layer.Teams {
			if layer.LambdaOf(loop.Code) == nil { // a functor may ask for scratch memory by a method
				policy = l.insert(policy, layer.ScratchBytes[0], l.binary(ir.Add, wideType, l.extract(policy, layer.ScratchBytes[0]), l.ownScratch(loop)))
			}
			l.note(layer.Teams, loop.Node, l.extract(policy, layer.TeamSize), l.extract(policy, layer.ScratchBytes[0]), l.extract(policy, layer.ScratchBytes[1]))
		}
		l.runBodies(loop, code, func(i int, param *front.Var) *ir.Instr {
			switch {
			case kind == layer.Teams || kind == "groups" || l.layers.IsTeam(param):
				return nil
			case spread(i) == front.Maybe:
				return nil
			case spread(i) == front.No: // each thread takes all its values
				return l.pure(param.Name, wideType)
			case l.layers.RoleOfType(param.Type) == "point" && i == 0:
				var indices []*ir.Instr
				dimensions, _ := layer.Number(param.Type, 0)
				for dimension := range min(int(dimensions), layer.MostRanks) {
					indices = append(indices, l.loopIndex(loop, policy, dimension))
				}
				return l.record(layer.Coordinates, indices)
			case param.Type.NonReference().Kind == front.Record && !l.layers.IsNumber(param.Type):
				return nil
			}
			return l.loopIndex(loop, policy, i)
		})
	})
	for _, result := range loop.Results {
		if l.giveResult(result, l.outside(result.Type())) {
			l.note(layer.Wait, loop.Node)
		}
	}
}

func orUnknown(t *front.Type) *front.Type {
	if t == nil {
		return unknownType
	}
	return t
}

// parallelDimensions tells which parameters of a loop's body differ between its threads.
func (l *lowerer) parallelDimensions(loop *layer.Loop) func(int) front.Answer {
	if loop.Role != layer.Nest {
		return func(i int) front.Answer {
			if loop.Library == front.Kokkos || i == 0 && loop.Role != layer.Launch {
				return front.Yes
			}
			return front.Maybe
		}
	}
	spread, bodies := map[int64]front.Answer{}, 0
	// divide notes the policy of the dimension that a template's argument names. A tile and the loop in it name the same.
	divide := func(t *front.Type, argument int, policy *front.Type) {
		dimension, known := layer.Number(t, argument)
		answer := map[layer.Side]front.Answer{layer.Threads: front.Yes, layer.Device: front.Yes, layer.Host: front.No}[l.layers.SideOf(orUnknown(policy))]
		if earlier, isTiled := spread[dimension]; known && (!isTiled || earlier == front.No || answer == front.Yes) {
			spread[dimension] = answer
		}
	}
	var walk func(t *front.Type, depth int)
	walk = func(t *front.Type, depth int) {
		const deepest = 12
		class, args := l.layers.ClassOf(t)
		if class != nil && class.Name == "Lambda" {
			bodies += len(args) // one that picks its arguments counts for more
		}
		switch role := l.layers.RoleOfType(t); {
		case role == layer.Nest && len(args) > 1:
			divide(t, 0, args[1])
		case role == "tile" && len(args) > 2:
			divide(t, 0, args[2])
		case role == "collapse" && len(args) > 1 && args[1] != nil:
			for i := range layer.MostRanks {
				divide(args[1], i, args[0])
			}
		}
		for _, arg := range args {
			if arg != nil && depth < deepest {
				walk(arg, depth+1)
			}
		}
	}
	walk(loop.PolicyType, 0)
	if bodies != 1 {
		clear(spread)
	}
	return func(i int) front.Answer { return spread[int64(i)] }
}

// giveResult sets the variable that a reduction's last argument stands for, and reports whether that may be a plain number.
func (l *lowerer) giveResult(result front.Expr, value *ir.Instr) bool {
	if made, ok := layer.Origin(result).(*front.Construct); ok && l.layers.RoleOfType(made.Type()) == layer.Reducer && len(made.Args) == 1 {
		result = made.Args[0]
	}
	if l.layers.RoleOfType(result.Type()) == layer.View {
		l.note(layer.Reshape, result, l.dataOf(result))
		return true
	}
	addr := l.address(result)
	if made, ok := front.Written(result).(*front.Construct); ok {
		for _, arg := range made.Args {
			l.havoc(l.address(arg), result)
		}
	}
	l.note(layer.Reducer, result, addr)
	l.put(addr, value)
	return true
}

func (l *lowerer) nestedLoop(loop *layer.Loop, kind layer.Role, policy, code *ir.Instr) {
	if !kind.IsNestedRange() {
		l.emit(ir.Instr{Op: ir.Hidden, Node: loop.Node})
		kind = layer.VectorRange
	}
	l.region(ir.Instr{Op: ir.Share, N: int64(ir.Team)}, loop, string(kind), func() {
		l.runBodies(loop, code, func(i int, _ *front.Var) *ir.Instr { return l.loopIndex(loop, policy, i) })
	})
	l.shareResults(loop, loop.Role != layer.For && kind != layer.VectorRange)
}

// shareResults ends a nested loop or a single. To hand a value round, a team has to meet.
func (l *lowerer) shareResults(loop *layer.Loop, teamMeets bool) {
	if teamMeets {
		l.meet(loop.Use, ir.WholeBlock)
	}
	for _, result := range loop.Results {
		if teamMeets {
			l.giveResult(result, l.common(result, result.Type()))
		} else {
			l.giveResult(result, l.outside(result.Type()))
		}
	}
}

func (l *lowerer) layerSingle(loop *layer.Loop, kind layer.Role, code *ir.Instr) {
	l.region(ir.Instr{Op: ir.Single}, loop, string(kind), func() { l.runBodies(loop, code, nil) })
	l.shareResults(loop, kind != layer.PerThread && len(loop.Results) > 0)
}

// launchGroups notes the shape of an nd_range, for the engine that tries sample work-items.
func (l *lowerer) launchGroups(loop *layer.Loop, policy *ir.Instr) {
	dimensions, known := layer.Number(loop.Policy.Type(), 0)
	if !known || dimensions < 1 || dimensions > 3 {
		return
	}
	config := slices.Repeat([]*ir.Instr{l.integer(1)}, ir.LaunchValues)
	for axis := range dimensions {
		global, local := l.extract(policy, layer.Begins[dimensions-1-axis]), l.extract(policy, layer.Ends[dimensions-1-axis])
		config[axis], config[3+axis] = l.binary(ir.Div, wideType, global, local), local
	}
	l.emit(ir.Instr{Op: ir.Launch, Node: loop.Node, More: l.more(ir.More{Func: loop.Bodies[0], Args: config})})
}

func (l *lowerer) newQueue(e *front.Construct) *ir.Instr {
	queue := l.outside(e.Type())
	if slices.ContainsFunc(e.Args, func(arg front.Expr) bool { return l.layers.RoleOfType(arg.Type()) != "selector" }) {
		return queue
	}
	return l.insert(queue, layer.InOrder, l.integer(0))
}

// targetQueue returns the queue that a call goes to, and notes the events that it is to wait for.
func (l *lowerer) targetQueue(use layer.Use, queue front.Expr) *ir.Instr {
	if use.Object != nil && slices.ContainsFunc(use.Args, l.mayBeEvents) {
		l.note(layer.Depend, use.Node)
	}
	if queue == nil {
		return l.integer(0)
	}
	return l.handle(queue)
}

func (l *lowerer) mayBeEvents(arg front.Expr) bool {
	class, args := l.layers.ClassOf(arg.Type())
	holdsEvents := len(args) > 0 && args[0] != nil && l.layers.RoleOfType(args[0]) == "event"
	return !arg.Type().Known() || class != nil && (holdsEvents || l.layers.RoleOfType(arg.Type()) == "event")
}

// asyncCopy emits a copy that may end after the call has returned.
func (l *lowerer) asyncCopy(use layer.Use, side layer.Side, queue *ir.Instr, accesses func()) {
	in := ir.Instr{Op: ir.Parallel, N: int64(ir.Device), X: queue}
	if !side.IsHost() {
		in.Flags = ir.Async
	}
	l.region(in, &layer.Loop{Use: use}, string(layer.Copy), accesses)
}

// queueCall lowers what SYCL's queues and RAJA's resources do besides running kernels.
func (l *lowerer) queueCall(use layer.Use) *ir.Instr {
	t := use.Node.Type()
	switch use.Role {
	case layer.Wait, layer.Depend:
		if use.Object != nil {
			l.run(use.Object)
		}
		l.note(use.Role, use.Node)
		return l.outside(t)
	case layer.Free:
		if len(use.Args) == 2 {
			return l.note(layer.Free, use.Node, l.value(use.Args[0]))
		}
	case layer.Submit:
		if len(use.Args) == 1 {
			return l.submit(use)
		}
	case "allocate":
		storage := ir.DeviceHeap
		if l.layers.SideOf(use.Object.Type()) == layer.Host {
			storage = ir.Malloc
		} else if len(use.Args) > 1 {
			access, known := l.unit.Int(use.Args[1])
			if storage = ir.Managed; known && access == 0 {
				storage = ir.DeviceHeap
			}
		}
		return l.emit(ir.Instr{Op: ir.Alloc, N: int64(storage), Type: voidType, Node: use.Node})
	case "copy to", "copy from", "fill":
		if len(use.Args) > 1 {
			return l.queuedCopy(use)
		}
	}
	return nil
}

func (l *lowerer) queuedCopy(use layer.Use) *ir.Instr {
	to, from := use.Args[0], use.Args[1]
	if use.Role == "copy from" {
		to, from = from, to
	}
	target, source := l.dataOf(to), l.dataOf(from)
	l.asyncCopy(use, layer.Device, l.targetQueue(use, use.Object), func() {
		// A buffer waits for its copies when it ends.
		if l.layers.RoleOfType(to.Type()) != "" || l.layers.RoleOfType(from.Type()) != "" {
			l.havoc(target, use.Node)
			return
		}
		if use.Role != "fill" {
			l.touchAll(source, from, 0)
		}
		l.touchAll(target, to, ir.Writes)
	})
	return l.outside(use.Node.Type())
}

// submit runs a command group at once. Its handler stands for the queue.
func (l *lowerer) submit(use layer.Use) *ir.Instr {
	lambda := layer.LambdaOf(use.Args[0])
	if lambda == nil || len(lambda.Func.Params) != 1 {
		return nil
	}
	handler := l.temporary(l.handle(use.Object), lambda.Func.Params[0].Type.NonReference())
	l.emit(l.callOf(&invocation{node: use.Node, fn: lambda.Func, this: l.address(use.Args[0]), args: []*ir.Instr{handler}}))
	return l.outside(use.Node.Type())
}

func (l *lowerer) ownScratch(loop *layer.Loop) *ir.Instr {
	t := loop.Code.Type()
	if t.Kind == front.Record && !t.Class.Templated && len(l.unit.Methods(t, "team_shmem_size"))+len(l.unit.Methods(t, "shmem_size")) == 0 {
		return l.integer(0)
	}
	return l.outside(wideType)
}
