// Package layers traces the code that uses Kokkos, SYCL or RAJA, with their kernels
// inside the host code that starts them, and accounts for their loops.
package layers

import (
	"reflect"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/engine/symex"
	"github.com/hpcvet/hpcvet/internal/ir"
	"github.com/hpcvet/hpcvet/internal/ir/layer"
	"github.com/hpcvet/hpcvet/internal/passes/buildir"
	"github.com/hpcvet/hpcvet/internal/passes/threads"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// Analyzer provides an *Info for each reading that uses one of the libraries.
var Analyzer = &analysis.Analyzer{
	Name:       "layers",
	Doc:        "trace the kernels of Kokkos, SYCL and RAJA",
	Requires:   []*analysis.Analyzer{unit.Analyzer, buildir.Analyzer},
	Run:        unit.Provide(build),
	ResultType: reflect.TypeFor[unit.Results[*Info]](),
}

// Each returns the Run function of a check that looks at the readings which use a library.
func Each(library front.Layers, check func(*unit.Reading, *Info)) func(*analysis.Pass) (any, error) {
	return unit.Each(func(u *unit.Reading) {
		if u.Layers&library != 0 {
			check(u, unit.ResultOf[*Info](u, Analyzer))
		}
	})
}

// Info is what is known about one reading.
type Info struct {
	*layer.Reader
	// Funcs holds the functions that have a body, without the templates whose instances stand in for them.
	Funcs  []*front.Func
	Traces []*Trace

	program  *buildir.Program
	followed map[*front.Func]bool
	runBy    map[*front.Func][]*Kernel
	groups   []*threads.Kernel
	// ownScratch holds the members that are set to a thread's scratch memory.
	ownScratch map[*front.Var]bool
}

// Trace is the trace of a host function, or of device code that none leads to.
type Trace struct {
	*symex.Trace
	// Kernels holds the kernels and the asynchronous copies, in order.
	Kernels []*Kernel
}

// KernelsOf returns the kernels that run a lambda, directly or through a project's wrappers.
func (in *Info) KernelsOf(fn *front.Func) []*Kernel { return in.runBy[fn] }

// Kernels returns the kernels of a library.
func (in *Info) Kernels(library front.Layers) (all []*Kernel) {
	for _, trace := range in.Traces {
		for _, k := range trace.Kernels {
			if k.Library == library && !k.IsCopy {
				all = append(all, k)
			}
		}
	}
	return all
}

// IsThreadScratch reports whether a View is a member that some function points at each thread's own memory:
//
//	work = View<double *>(team.thread_scratch(0), n);
func (in *Info) IsThreadScratch(view front.Expr) bool {
	if in.ownScratch == nil {
		in.ownScratch = map[*front.Var]bool{}
		for _, fn := range in.Funcs {
			front.InspectFunc(fn, in.noteOwnScratch)
		}
	}
	return in.ownScratch[fieldOf(view)]
}

func (in *Info) noteOwnScratch(n front.Node) bool {
	if set, is := n.(*front.Binary); is && set.Op == "=" && fieldOf(set.X) != nil {
		front.Inspect(set.Y, func(part front.Node) bool {
			if call, is := part.(*front.Call); is && in.UseOf(call).Role == "own scratch" {
				in.ownScratch[fieldOf(set.X)] = true
			}
			return true
		})
	}
	return true
}

func fieldOf(e front.Expr) (field *front.Var) {
	if member, is := front.Unparen(e).(*front.Member); is {
		field, _ = member.Object.(*front.Var)
	}
	return field
}

// uses is what the text of a function shows.
type uses struct{ host, team, group bool }

func (in *Info) usesOf(fn *front.Func) (has uses) {
	front.InspectFunc(fn, func(n front.Node) bool {
		switch n := n.(type) {
		case *front.Lambda:
			has.host = true
		case *front.Call:
			role := in.UseOf(n).Role
			meets := role == layer.Barrier || role == layer.Collective || role == layer.Exchange
			movesData := slices.Contains([]layer.Role{layer.Copy, layer.Mirror, layer.Sync, layer.Modify, "copy to", "copy from"}, role)
			has.host = has.host || role.RunsCode() || movesData
			has.team = has.team || meets || role.RunsCode() || role == layer.LeagueRank
			has.group = has.group || meets
		}
		return true
	})
	return has
}

func build(u *unit.Reading) *Info {
	if u.Layers == 0 {
		return nil
	}
	in := &Info{Reader: &layer.Reader{Unit: u.Unit}, followed: map[*front.Func]bool{}, runBy: map[*front.Func][]*Kernel{}}
	in.program = buildir.Of(u).WithLayers(in.Reader)
	var host, wrappers, device []*front.Func
	for _, fn := range u.Funcs {
		if !in.program.StandsForItself(fn) || u.Locate(fn.Pos).Origin > front.ProjectHeader {
			continue
		}
		in.Funcs = append(in.Funcs, fn)
		switch has := in.usesOf(fn); {
		case layer.InDeviceCode(fn) && has.team, has.group && u.Layers&front.SYCL == 0:
			device = append(device, fn)
		case isRangeBody(fn) && u.Layers&front.Kokkos != 0:
			device = append(device, fn)
		case !has.host || layer.InDeviceCode(fn):
		case fn.Kind == front.LambdaBody || slices.ContainsFunc(fn.Params, takesLambda):
			wrappers = append(wrappers, fn)
		default:
			host = append(host, fn)
		}
	}
	for _, fn := range host {
		in.trace(fn, false)
	}
	for _, fn := range wrappers {
		if !in.followed[fn] {
			in.trace(fn, false)
		}
	}
	// A functor's call operator comes before its helpers, which it tells their arguments.
	for _, operators := range [...]bool{true, false} {
		for _, fn := range device {
			if !in.followed[fn] && (fn.Name == "operator()") == operators {
				in.trace(fn, true)
			}
		}
	}
	in.traceHandedOn()
	in.account()
	return in
}

// traceHandedOn traces the marked lambdas that are given to a loop out of sight, and have the form of a range's body.
func (in *Info) traceHandedOn() {
	for _, fn := range in.Funcs {
		if in.Unit.Layers&front.Kokkos == 0 || layer.InDeviceCode(fn) {
			continue
		}
		front.InspectFunc(fn, func(n front.Node) bool {
			if call, is := n.(*front.Call); is && len(call.Args) > 1 {
				lambda, is := front.Written(call.Args[len(call.Args)-1]).(*front.Lambda)
				if is && lambda.Func != nil && lambda.Func.Body != nil && !in.followed[lambda.Func] && takesIndices(lambda.Func) {
					in.trace(lambda.Func, true)
				}
			}
			return true
		})
	}
}

// isRangeBody reports whether a function has the form of a functor's call operator for a range.
func isRangeBody(fn *front.Func) bool {
	return fn.Name == "operator()" && fn.Kind != front.LambdaBody && takesIndices(fn)
}

func takesIndices(fn *front.Func) bool {
	takesOther := slices.ContainsFunc(fn.Params, func(param *front.Var) bool {
		return !param.Type.NonReference().IsInteger() || layer.IsAccumulator(param)
	})
	return layer.IsMarked(fn) && fn.Type.Elem.Kind == front.Void && len(fn.Params) > 0 && !takesOther
}

func takesLambda(param *front.Var) bool {
	t := param.Type.NonReference()
	return t.Kind == front.Record && t.Class.Lambda != nil
}

// smallFunction is the size in tokens up to which host code follows a call, for the values that it gives.
const smallFunction = 150

func (in *Info) enters(c *symex.Callee) bool {
	isHostArray := func(arg *symex.Term) bool {
		o := arg.Target()
		return o != nil && ir.Malloc <= o.Storage && o.Storage <= ir.Container
	}
	return c.Concurrent || c.Func.Kind == front.LambdaBody || slices.ContainsFunc(c.Args, c.IsCallable) ||
		c.Func.Body.End().Token()-c.Func.Body.Pos().Token() <= smallFunction || in.Unit.Layers&front.SYCL != 0 && slices.ContainsFunc(c.Args, isHostArray)
}

func (in *Info) trace(fn *front.Func, inTeam bool) {
	trace := &Trace{Trace: in.program.Trace(fn, symex.Options{Constructs: true, AllAccesses: true, Alone: true, InTeam: inTeam, Enters: in.enters})}
	in.Traces, in.followed[fn] = append(in.Traces, trace), true
	for callee := range trace.Inlined {
		in.followed[callee] = true
	}
	for _, e := range trace.Events {
		last := len(trace.Kernels) - 1
		if e.Kind == symex.Begin && (e.Instr == nil || e.Instr.Op == ir.Parallel) && (last < 0 || !e.Scope.Within(trace.Kernels[last].Scope)) {
			trace.Kernels = append(trace.Kernels, in.newKernel(trace, e))
		}
	}
}

// Groups returns the code that work-groups of SYCL run, for the engine that tries sample threads.
func (in *Info) Groups() []*threads.Kernel {
	if in.groups != nil {
		return in.groups
	}
	in.groups = []*threads.Kernel{}
	byFunc, covered := map[*front.Func]*threads.Kernel{}, map[*front.Func]bool{}
	add := func(fn *front.Func) *threads.Kernel {
		if byFunc[fn] == nil {
			byFunc[fn], covered[fn] = threads.NewKernel(in.Unit, in.program, fn), true
			in.groups = append(in.groups, byFunc[fn])
			for callee := range byFunc[fn].Trace().Inlined {
				covered[callee] = true
			}
		}
		return byFunc[fn]
	}
	for _, trace := range in.Traces {
		for _, e := range trace.Events {
			if e.Kind == symex.Launch && e.Func.Kind == front.LambdaBody && in.cooperates(e.Func) {
				k := add(e.Func)
				k.Launches = append(k.Launches, &threads.Launch{Event: e, Host: trace.Trace, Kernel: k})
			}
		}
	}
	for _, fn := range in.Funcs {
		isKernel := fn.Kind == front.LambdaBody && len(fn.Params) == 1 && in.RoleOfType(fn.Params[0].Type) == layer.Member
		if !covered[fn] && (isKernel && in.cooperates(fn) || in.usesOf(fn).group) {
			add(fn)
		}
	}
	return in.groups
}

// cooperates reports whether the work-items that run a lambda may meet or share memory.
func (in *Info) cooperates(fn *front.Func) bool {
	kernels := in.runBy[fn]
	return len(kernels) == 0 || slices.ContainsFunc(kernels[0].Events, func(e *symex.Event) bool {
		return e.Kind == symex.Barrier || e.Kind == symex.WarpSync || e.Addr != nil && e.Addr.Deps&symex.OnShared != 0
	})
}
