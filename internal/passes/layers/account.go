package layers

import (
	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/ir/layer"
)

// account declares the loops that were followed, and the kernels that are given to a project's own wrappers.
func (in *Info) account() {
	u := in.Unit
	written := map[int]front.Pos{}
	for _, c := range u.Account.Written {
		written[c.Pos.Token()] = c.Pos
	}
	for _, fn := range in.Funcs {
		direct := map[*front.Lambda]bool{}
		front.InspectFunc(fn, func(n front.Node) bool {
			call, isCall := n.(*front.Call)
			if !isCall {
				return true
			}
			if use := in.UseOf(call); use.Role.RunsCode() {
				if loop := in.LoopOf(use); loop != nil {
					direct[layer.LambdaOf(loop.Code)] = true
					in.declare(fn, loop, call, written)
				}
			}
			for _, arg := range call.Args {
				if lambda, ok := front.Written(arg).(*front.Lambda); ok && lambda.Func != nil && !direct[lambda] && in.isKernel(lambda) && !layer.InDeviceCode(fn) {
					if u.Declare(front.LoopConstruct, lambda.Span); len(in.runBy[lambda.Func]) == 0 {
						u.CheckedInPart(lambda.First, "kernels whose loop is out of sight")
					}
				}
			}
			return true
		})
	}
}

func (in *Info) declare(fn *front.Func, loop *layer.Loop, call *front.Call, written map[int]front.Pos) {
	if loop.Role == layer.Single || loop.Role == layer.Inner {
		return
	}
	// It stands where the text shows a loop, so that all readings agree.
	span := call.Span
	for token := call.Fun.Pos().Token(); token <= call.Fun.End().Token(); token++ {
		if pos, is := written[token]; is {
			span.First = pos
		}
	}
	in.Unit.Declare(front.LoopConstruct, span)
	code := front.VarOf(layer.Origin(loop.Code))
	switch isHandedOn := code != nil && code.Kind == front.Param; {
	case !in.followed[fn]:
		in.Unit.NotChecked(span.First, "loops that no function leads to")
	case len(loop.Bodies) == 0 && !isHandedOn:
		in.Unit.NotChecked(span.First, "functors whose call operator is out of sight")
	case loop.Role == layer.Launch:
		in.Unit.CheckedInPart(span.First, "the teams of RAJA::launch")
	}
}

// isKernel reports whether a lambda is marked as the kernel of a library. A plain __device__ lambda of CUDA or HIP is counted with its launch.
func (in *Info) isKernel(lambda *front.Lambda) bool {
	isOwn := in.Unit.Options.GPU == front.NoModel || len(in.runBy[lambda.Func]) > 0 || layer.IsLambdaMacro(in.Unit.Locate(lambda.Pos()).Macro)
	return isOwn && layer.IsMarked(lambda.Func)
}
