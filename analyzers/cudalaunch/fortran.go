package cudalaunch

import (
	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/rules/fortranitem"
	"github.com/hpcvet/hpcvet/internal/spec/items"
	"github.com/hpcvet/hpcvet/passes/regions"
	"github.com/hpcvet/hpcvet/passes/unit"
)

func checkFortran(u *unit.Reading) {
	if u.Options.GPU != front.CUDA {
		return
	}
	for _, f := range u.Funcs {
		front.Inspect(f.Body, func(n front.Node) bool {
			switch n := n.(type) {
			case *front.Call:
				fortranLaunch(u, n)
			case *front.KernelLoop:
				fortranKernelLoop(u, n)
			}
			return true
		})
	}
}

func fortranLaunch(u *unit.Reading, call *front.Call) {
	callee := call.Func
	switch {
	case callee == nil || callee.Space == front.UnknownSpace || callee.Has(front.ImplicitInterface):
	case call.Launch == nil && callee.Space == front.Kernel:
		u.Errorf(call.Pos(), "'%s' is a kernel, so it must be launched with <<<grid, block>>>", callee.Name).Notef(callee.Pos, "it is declared here")
	case call.Launch != nil && callee.Space != front.Kernel && !u.LeftOut("global"):
		u.Errorf(call.Launch.First, "'%s' is no kernel, so it cannot be launched; it lacks attributes(global)", callee.Name).Notef(callee.Pos, "it is declared here")
	}
	if call.Launch == nil {
		return
	}
	if n := len(call.Launch.Args); n < 2 || n > 4 {
		u.Errorf(call.Launch.First, "a launch takes a grid and a block, and then perhaps bytes of shared memory and a stream, not %d values", n)
		return
	}
	for i, arg := range call.Launch.Args {
		t := arg.Type()
		dimensions := i < 2 && t.Kind == front.Record && (t.Class.Name == "dim3" || !t.Class.Defined)
		if t.Known() && !dimensions && (t.Kind == front.Array || t.Category() != front.IntegerCategory) {
			u.Errorf(arg.Pos(), "the %s of a launch must be %s, but has type '%s'",
				[]string{"grid", "block", "size of shared memory", "stream"}[i], []string{"an integer or a dim3", "an integer"}[i/2], t)
		}
	}
	const mostThreads = 1024
	if threads, known := u.Int(call.Launch.Args[1]); known && (threads > mostThreads || threads < 1) {
		u.Warnf(call.Launch.Args[1].Pos(), "a block has from 1 to %d threads, so a launch with %d fails", mostThreads, threads)
	}
}

// fortranKernelLoop checks that !$cuf kernel do has its loops, and reductions that fit.
func fortranKernelLoop(u *unit.Reading, k *front.KernelLoop) {
	depth := int64(1)
	if k.Depth != nil {
		value := u.Eval(k.Depth)
		if value.Constant == front.No || value.Known && value.Int < 1 {
			u.Errorf(k.Depth.Pos(), "the number of loops of 'kernel do' must be a positive constant")
			return
		}
		depth = max(value.Int, 1)
	}
	next, found := k.Body, int64(0)
	for found < depth {
		switch loop := regions.Unlabelled(regions.Unwrap(next)).(type) {
		case *front.DoLoop:
			next, found = firstLoop(loop.Body), found+1
		case *front.DoConcurrent:
			next, found = firstLoop(loop.Body), found+int64(len(loop.Controls))
		case *front.BadStmt:
			return
		default:
			u.Errorf(k.First, "'kernel do' needs %d counted 'do' loops, nested directly, but has %d", depth, found)
			return
		}
	}
	for _, c := range k.Reductions {
		for _, item := range c.Items {
			if takes, intrinsic := fortranitem.Reduces(items.Operator(c), item.Type()); intrinsic && !takes {
				u.Errorf(item.Pos(), "'%s' has type '%s', for which there is no reduction '%s'", u.Text(item), item.Type(), items.Operator(c))
			}
		}
	}
}

// firstLoop returns the statement that a loop's body starts with, or nil.
func firstLoop(body *front.Block) front.Stmt {
	if len(body.Stmts) == 0 {
		return nil
	}
	return body.Stmts[0]
}
