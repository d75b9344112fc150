// Package threads says what the kernels of a CUDA or HIP unit do in terms of
// the thread index, how the host code launches them, and what that code does
// with GPU memory. Everything is worked out when it is first asked for.
package threads

import (
	"reflect"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/engine/symex"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// Analyzer provides an *Info for each reading.
var Analyzer = &analysis.Analyzer{
	Name:       "threads",
	Doc:        "trace CUDA and HIP kernels, and the host code that launches them",
	Requires:   []*analysis.Analyzer{unit.Analyzer},
	Run:        unit.Provide(func(u *unit.Reading) *Info { return &Info{unit: u.Unit} }),
	ResultType: reflect.TypeFor[unit.Results[*Info]](),
}

// Each returns the Run function of a check that looks at the CUDA and HIP
// readings that stand for a side. Plain C and C++ that call the runtime stand for
// the host.
func Each(side front.Sides, check func(*unit.Reading, *Info)) func(*analysis.Pass) (any, error) {
	return unit.Each(func(u *unit.Reading) {
		if u.Options.GPU != front.NoModel && u.Options.Sides&side != 0 || u.Options.GPU == front.NoModel && u.GPURuntime && side == front.HostSide {
			check(u, Of(u))
		}
	})
}

// Of returns what is known about a reading.
func Of(u *unit.Reading) *Info { return unit.ResultOf[*Info](u, Analyzer) }

// Info is what is known about one reading.
type Info struct {
	unit *front.Unit

	ready    bool
	kernels  []*Kernel
	host     []*symex.Trace
	launches []*Launch
	byHost   map[*symex.Trace][]*Launch
}

const (
	// maxInstances limits the instances of one template that are traced. Their
	// bugs are nearly always the same, and some projects have thousands.
	maxInstances = 3
	// smallFunction is the size in tokens up to which a host function is followed
	// although it does not use the GPU, since it may compute a size.
	smallFunction = 150
	// hostBudget is the work after which each host function is traced by itself.
	hostBudget = 200_000
)

// Kernel is a kernel with a body.
type Kernel struct {
	Func     *front.Func
	Launches []*Launch

	unit     *front.Unit
	trace    *symex.Trace
	setups   []*Setup
	accesses []*symex.Event
}

// Trace returns what one thread of the kernel does.
func (k *Kernel) Trace() *symex.Trace {
	if k.trace == nil {
		k.trace = symex.OnDevice(k.unit, k.Func)
	}
	return k.trace
}

// Kernels returns the kernels of the reading.
func (in *Info) Kernels() []*Kernel {
	in.prepare()
	return in.kernels
}

// Host returns traces that together cover the host code that uses the GPU.
func (in *Info) Host() []*symex.Trace {
	in.prepare()
	return in.host
}

// Launches returns the launches in those traces.
func (in *Info) Launches() []*Launch {
	in.prepare()
	return in.launches
}

// LaunchesIn returns the launches in one of those traces.
func (in *Info) LaunchesIn(host *symex.Trace) []*Launch { return in.byHost[host] }

func (in *Info) prepare() {
	if in.ready {
		return
	}
	in.ready, in.byHost = true, map[*symex.Trace][]*Launch{}
	byFunc := map[*front.Func]*Kernel{}
	instances := instanceCount{}
	add := func(fn *front.Func) {
		if byFunc[fn] == nil && fn.Space == front.Kernel && fn.Body != nil && !fn.Templated && instances.admit(in.unit, fn) {
			byFunc[fn] = &Kernel{Func: fn, unit: in.unit}
			in.kernels = append(in.kernels, byFunc[fn])
		}
	}
	in.traceHost()
	for _, trace := range in.host {
		for _, e := range trace.Events {
			if e.Kind != symex.Launch {
				continue
			}
			add(e.Func)
			launch := &Launch{Event: e, Host: trace, Kernel: byFunc[e.Func]}
			in.launches, in.byHost[trace] = append(in.launches, launch), append(in.byHost[trace], launch)
			if launch.Kernel != nil {
				launch.Kernel.Launches = append(launch.Kernel.Launches, launch)
			}
		}
	}
	for _, fn := range in.unit.Funcs {
		add(fn)
	}
}

type instanceCount map[*front.Func]int

func (c instanceCount) admit(u *front.Unit, fn *front.Func) bool {
	if fn.Pattern == nil {
		return true
	}
	if c[fn.Pattern]++; c[fn.Pattern] > maxInstances {
		u.CheckedInPart(fn.Pos, "further instances of a much-used template")
	}
	return c[fn.Pattern] <= maxInstances
}

// traceHost starts from the functions that nothing in the unit calls, and then
// takes those that were not reached from there.
func (in *Info) traceHost() {
	holders := symex.FindHolders(in.unit)
	users, launchers, callers := in.gpuUsers(holders)
	usesGPU := withCallers(users, callers)
	roots := usesGPU
	// The device's reading wants nothing of the host code but how its kernels are launched.
	if in.unit.Options.Sides == front.DeviceSide {
		roots = withCallers(launchers, callers)
	}
	steps := 0
	follow := func(fn *front.Func) bool {
		return usesGPU[fn] && steps < hostBudget || fn.Body.End().Token()-fn.Body.Pos().Token() <= smallFunction
	}
	covered := map[*front.Func]bool{}
	instances := instanceCount{}
	for _, called := range [...]bool{false, true} {
		for _, fn := range in.unit.Funcs {
			if !roots[fn] || covered[fn] || (len(callers[fn]) > 0) != called || !instances.admit(in.unit, fn) {
				continue
			}
			trace := symex.OnHost(in.unit, fn, &symex.Host{UsesGPU: usesGPU, Follow: follow, Holders: holders})
			in.host = append(in.host, trace)
			covered[fn], steps = true, steps+trace.Steps
			for inlined := range trace.Inlined {
				covered[inlined] = true
			}
		}
	}
}

// gpuUsers finds the host functions that launch a kernel, call the runtime or name
// its memory, and those of them that may launch a kernel that the unit defines.
func (in *Info) gpuUsers(holders symex.Holders) (users, launchers []*front.Func, callers map[*front.Func][]*front.Func) {
	callers = map[*front.Func][]*front.Func{}
	for _, fn := range in.unit.Funcs {
		if fn.Body == nil || fn.Templated || fn.Space != front.Host && fn.Space != front.HostDevice && in.unit.Options.GPU != front.NoModel {
			continue
		}
		uses, launches := false, false
		front.InspectFunc(fn, func(n front.Node) bool {
			callee := front.Callee(n)
			switch call, _ := n.(*front.Call); {
			case call != nil && call.Launch != nil:
				uses, launches = true, launches || callee == nil || callee.Body != nil
			case symex.Runtime(callee) != "":
				uses, launches = true, launches || strings.Contains(callee.Name, "Launch")
			case holders.OnGPU(n):
				uses = true
			case callee != nil && !callee.Model:
				callers[callee] = append(callers[callee], fn)
			case callee != nil && callee.Name == "raw_pointer_cast":
				uses = true
			}
			return true
		})
		if uses {
			users = append(users, fn)
		}
		if launches {
			launchers = append(launchers, fn)
		}
	}
	return users, launchers, callers
}

// withCallers returns the functions and all that call them, however indirectly. It uses the list up.
func withCallers(work []*front.Func, callers map[*front.Func][]*front.Func) map[*front.Func]bool {
	all := map[*front.Func]bool{}
	for len(work) > 0 {
		fn := work[len(work)-1]
		work = work[:len(work)-1]
		if !all[fn] {
			all[fn] = true
			work = append(work, callers[fn]...)
		}
	}
	return all
}
