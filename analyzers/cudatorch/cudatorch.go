// Package cudatorch finds launches that go against the rules for extensions of PyTorch.
package cudatorch

import (
	_ "embed"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/engine/ranges"
	"github.com/hpcvet/hpcvet/internal/engine/symex"
	"github.com/hpcvet/hpcvet/internal/passes/threads"
	"github.com/hpcvet/hpcvet/passes/unit"
)

//go:embed doc.md
var doc string

// Analyzer is the check.
var Analyzer = &analysis.Analyzer{
	Name:     "cudatorch",
	Doc:      doc,
	Requires: []*analysis.Analyzer{unit.Analyzer, threads.Analyzer},
	Run:      threads.Each(front.HostSide, check),
}

// tensors is what a trace has done with tensors so far.
type tensors struct {
	data    map[*symex.Term]*symex.Event // the call that gave each raw pointer
	made    map[*symex.Term]*symex.Event // the call that made each tensor
	checked map[*symex.Term]*symex.Event // a call that asks for the layout of each
	guards  []*symex.Event
	// isOperator is set if the code does more with tensors than to unpack them. A mere launcher leaves the guard to its caller.
	isOperator bool
}

func check(u *unit.Reading, info *threads.Info) {
	knowsStreams := slices.ContainsFunc(info.Host(), func(trace *symex.Trace) bool {
		return slices.ContainsFunc(trace.Events, func(e *symex.Event) bool { return threads.TensorRole(e) == "stream" })
	})
	unguarded, offStream := map[*front.Func]bool{}, map[*front.Func]bool{}
	for _, trace := range info.Host() {
		t := &tensors{data: map[*symex.Term]*symex.Event{}, made: map[*symex.Term]*symex.Event{}, checked: map[*symex.Term]*symex.Event{}}
		launches := info.LaunchesIn(trace)
		for _, e := range trace.Events {
			if e.Kind != symex.Launch {
				t.note(e)
				continue
			}
			launch := launches[0]
			launches = launches[1:]
			at, _ := launch.Origin()
			fn := launch.Owner()
			given := t.givenTo(e)
			if len(given) == 0 {
				continue
			}
			t.checkPointers(u, launch, given)
			if _, named := threads.StreamOf(e); !named && !offStream[fn] {
				offStream[fn] = true
				level := map[bool]unit.Level{true: unit.Warning, false: unit.Possible}[knowsStreams]
				u.Reportf(level, at.Pos(), "%s goes to the default stream, while PyTorch works on its tensors on the current one; pass at::cuda::getCurrentCUDAStream()", e.Func.Name)
			}
			if !unguarded[fn] && t.isOperator && !t.isGuarded(e) && !slices.ContainsFunc(trace.Func.Params, func(p *front.Var) bool { return threads.IsStream(p.Type) }) {
				unguarded[fn] = true
				u.Reportf(unit.Possible, at.Pos(), "%s runs on the current device, which need not be that of its tensors; put an at::cuda::OptionalCUDAGuard before it", e.Func.Name)
			}
		}
	}
}

func (t *tensors) note(e *symex.Event) {
	role := threads.TensorRole(e)
	t.isOperator = t.isOperator || role == "operation" || role == "dense" || role == "place"
	switch role {
	case "data":
		t.data[e.Result] = e
	case "accessor":
		e.Result.Walk(func(part *symex.Term) bool {
			if part.Pointer && t.data[part] == nil {
				t.data[part] = e
			}
			return true
		})
	case "host", "dense", "moved":
		t.made[e.Result] = e
	case "layout":
		t.checked[e.Receiver] = e
	case "guard":
		t.guards = append(t.guards, e)
	}
	if symex.Runtime(e.Func) == "SetDevice" {
		t.guards = append(t.guards, e)
	}
}

// givenTo returns the calls whose pointers into tensors a launch passes.
func (t *tensors) givenTo(launch *symex.Event) (given []*symex.Event) {
	for _, arg := range launch.Args {
		arg.Walk(func(part *symex.Term) bool {
			if call := t.data[part]; call != nil && !slices.Contains(given, call) {
				given = append(given, call)
			}
			return part.Op != symex.Load
		})
	}
	return given
}

// isGuarded reports whether a guard is alive at a launch, or something has set the device for good.
func (t *tensors) isGuarded(launch *symex.Event) bool {
	return slices.ContainsFunc(t.guards, func(guard *symex.Event) bool {
		if guard.Func.Class() == nil || guard.Site == nil || guard.Site.Func.Kind == front.Constructor {
			return true
		}
		for site := launch.Site; site != nil; site = site.Parent {
			if site == guard.Site {
				return true
			}
		}
		return false
	})
}

func (t *tensors) checkPointers(u *unit.Reading, launch *threads.Launch, given []*symex.Event) {
	var checked *symex.Event
	var unchecked, madeDense []*symex.Event
	for _, call := range given {
		switch made := t.made[call.Receiver]; {
		case made != nil && isOnHost(made):
			u.Warnf(call.Node.Pos(), "'%s' points into a tensor in host memory, which '%s' cannot reach", u.Spelled(call.Node), launch.Func.Name).
				Notef(made.Node.Pos(), "the tensor is made here")
		case made != nil && made.Func.Name == "contiguous" && ranges.IsFree(made.Receiver):
			madeDense = append(madeDense, made)
		case threads.TensorRole(call) != "data" || !ranges.IsFree(call.Receiver):
		case t.checked[call.Receiver] == nil:
			unchecked = append(unchecked, call)
		case t.checked[call.Receiver].Result.Type.Kind == front.Bool:
			checked = t.checked[call.Receiver]
		}
	}
	if len(madeDense) >= 2 && len(unchecked) == 1 && isIndexed(launch, unchecked[0].Result) && isOnlyRead(launch, unchecked[0].Result) {
		at := unchecked[0].Node
		u.Warnf(at.Pos(), "'%s' indexes '%s' as if it were contiguous, but it is the only input that is not made so", launch.Func.Name, u.Spelled(at)).
			Notef(madeDense[0].Node.Pos(), "the others are, as here")
		return
	}
	// A function that checks none of its tensors leaves that to its callers.
	if checked != nil && len(unchecked) == 1 && isIndexed(launch, unchecked[0].Result) {
		at := unchecked[0].Node
		u.Reportf(unit.Possible, at.Pos(), "'%s' indexes '%s' as if it were contiguous, which nothing has checked", launch.Func.Name, u.Spelled(at)).
			Notef(checked.Node.Pos(), "the other tensors are checked, as here")
	}
}

func isOnHost(made *symex.Event) bool {
	if threads.TensorRole(made) == "moved" && len(made.Args) == 1 {
		v := front.VarOf(made.Written(0))
		return v != nil && v.Model && v.Name == "kCPU"
	}
	return threads.TensorRole(made) == "host"
}

func isOnlyRead(launch *threads.Launch, pointer *symex.Term) bool {
	return !slices.ContainsFunc(launch.Uses(), func(use threads.Use) bool { return use.Pointer == pointer && use.Access.Kind != symex.Read })
}

// isIndexed reports whether the kernel's threads go through a pointer at subscripts of their own.
func isIndexed(launch *threads.Launch, pointer *symex.Term) bool {
	return slices.ContainsFunc(launch.Uses(), func(use threads.Use) bool {
		return use.Pointer == pointer && use.Access.Addr.Deps&symex.OnThread != 0
	})
}
