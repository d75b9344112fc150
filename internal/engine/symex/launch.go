package symex

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
)

func (x *executor) launch(e *front.Call, c *invocation) {
	config := &Config{Bytes: x.constant(0), Stream: x.constant(0), Written: e.Launch.Args, arguments: e.Args}
	config.Grid = x.extents(x.unknown(), front.Basic(front.Unknown))
	config.Block = config.Grid
	for i, arg := range e.Launch.Args {
		switch value := x.value(arg); i {
		case 0:
			config.Grid = x.extents(value, arg.Type())
		case 1:
			config.Block = x.extents(value, arg.Type())
		case 2:
			config.Bytes = value
		case 3:
			config.Stream = value
		}
	}
	x.arguments(c, e.Args)
	x.emit(&Event{Kind: Launch, Node: e, Func: c.fn, Args: c.args, Config: config})
}

// launchByCall follows cudaLaunchKernel and its kin, if the call names its kernel
// and the arguments are a list of addresses. It reports whether they are.
func (x *executor) launchByCall(c *invocation) bool {
	call, ok := c.node.(*front.Call)
	if !ok || len(call.Args) < 4 {
		return false
	}
	kernel, arguments := namedKernel(call.Args[0]), x.listedArguments(call.Args[3])
	if kernel == nil || arguments == nil || len(arguments) != len(kernel.Params) {
		return false
	}
	config := &Config{
		Grid: x.extents(c.args[1], c.paramType(1)), Block: x.extents(c.args[2], c.paramType(2)), Bytes: x.constant(0), Stream: x.constant(0),
		Written: slices.Concat(call.Args[1:3], call.Args[4:]), arguments: arguments,
	}
	if len(c.args) > 5 {
		config.Bytes, config.Stream = c.args[4], c.args[5]
	}
	args := make([]*Term, len(arguments))
	for i, arg := range arguments {
		args[i] = x.value(arg)
	}
	x.emit(&Event{Kind: Launch, Node: call, Func: kernel, Args: args, Config: config})
	return true
}

// addressed returns the x of &x under any casts, or nil.
func addressed(e front.Expr) front.Expr {
	if address, ok := Uncast(e).(*front.Unary); ok && address.Op == "&" && address.Func == nil {
		return address.X
	}
	return nil
}

func namedKernel(e front.Expr) *front.Func {
	if inner := addressed(e); inner != nil {
		e = inner
	}
	if name, ok := Uncast(e).(*front.Ident); ok {
		if fn, ok := name.Object.(*front.Func); ok && fn.Space == front.Kernel && !fn.Templated {
			return fn
		}
	}
	return nil
}

// listedArguments returns a and b if e names a local array that starts as
// {&a, &b} and is never subscripted.
func (x *executor) listedArguments(e front.Expr) (arguments []front.Expr) {
	array := front.VarOf(Uncast(e))
	if array == nil || !array.Automatic() || array.Type.Kind != front.Array {
		return nil
	}
	list, plain := array.Init.(*front.InitList)
	front.Inspect(x.frame.fn.Body, func(n front.Node) bool {
		x.steps++
		if element, ok := n.(*front.Index); ok && front.VarOf(element.X) == array {
			plain = false
		}
		return plain
	})
	if !plain {
		return nil
	}
	for _, element := range list.Elems {
		arg := addressed(element)
		if arg == nil || front.VarOf(arg) == nil || arg.Type().Kind == front.Array {
			return nil
		}
		arguments = append(arguments, arg)
	}
	return arguments
}
