// Package threads says what the kernels of a CUDA or HIP unit do in terms of
// the thread index, how the host code launches them, and what that code does
// with GPU memory. Everything is worked out when it is first asked for.
package threads

import (
	"reflect"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/engine/symex"
	"github.com/hpcvet/hpcvet/internal/ir"
	"github.com/hpcvet/hpcvet/internal/passes/buildir"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// Analyzer provides an *Info for each reading.
var Analyzer = &analysis.Analyzer{
	Name:       "threads",
	Doc:        "trace CUDA and HIP kernels, and the host code that launches them",
	Requires:   []*analysis.Analyzer{unit.Analyzer, buildir.Analyzer},
	Run:        run,
	ResultType: reflect.TypeFor[unit.Results[*Info]](),
}

func run(pass *analysis.Pass) (any, error) {
	result, err := unit.ProvideAll(func(u *unit.Reading) *Info { return &Info{unit: u.Unit, program: buildir.Of(u)} })(pass)
	unit.Ahead(pass, func(u *front.Unit) {
		if in := result.(unit.Results[*Info])[u]; in != nil && u.Options.GPU != front.NoModel {
			for _, k := range in.Kernels() {
				if u.Options.Sides&front.DeviceSide != 0 {
					k.Trace()
				}
			}
		}
	})
	return result, err
}

// Each returns the Run function of a check that looks at the CUDA and HIP
// readings that stand for a side. Plain C and C++ that call the runtime stand for
// the host.
func Each(side front.Sides, check func(*unit.Reading, *Info)) func(*analysis.Pass) (any, error) {
	return unit.Each(func(u *unit.Reading) {
		compiledForSide := u.Options.GPU != front.NoModel && u.Options.Sides&side != 0
		plainHostCode := u.Options.GPU == front.NoModel && u.GPURuntime && side == front.HostSide
		if compiledForSide || plainHostCode {
			check(u, Of(u))
		}
	})
}

// EachWithKernels is Each for the device's side, in CUDA Fortran too.
func EachWithKernels(check func(*unit.Reading, *Info)) func(*analysis.Pass) (any, error) {
	return unit.AlsoFortran(Each(front.DeviceSide, check), func(u *unit.Reading) {
		if u.Options.GPU != front.NoModel {
			check(u, Of(u))
		}
	})
}

// Of returns what is known about a reading.
func Of(u *unit.Reading) *Info { return unit.ResultOf[*Info](u, Analyzer) }

// Info is what is known about one reading.
type Info struct {
	unit    *front.Unit
	program *buildir.Program

	ready    bool
	kernels  []*Kernel
	host     []*symex.Trace
	launches []*Launch
	byHost   map[*symex.Trace][]*Launch
}

const (
	// instanceBudget is the work after which no more instances of one template are traced. Some projects have thousands.
	instanceBudget = 400_000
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

	unit      *front.Unit
	program   *buildir.Program
	trace     *symex.Trace
	setups    []*Setup
	accesses  []*symex.Event
	firstLock *int // see Locks
}

// Trace returns what one thread of the kernel does.
func (k *Kernel) Trace() *symex.Trace {
	if k.trace == nil {
		k.trace = k.program.Trace(k.Func, symex.Options{Device: true})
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
	work := workByTemplate{}
	add := func(fn *front.Func) {
		if _, seen := byFunc[fn]; seen || fn.Space != front.Kernel || !in.program.StandsForItself(fn) {
			return
		}
		if byFunc[fn] = nil; work.admits(in.unit, fn) {
			k := &Kernel{Func: fn, unit: in.unit, program: in.program}
			if byFunc[fn], in.kernels = k, append(in.kernels, k); fn.Pattern != nil && in.unit.Options.Sides&front.DeviceSide != 0 {
				work[fn.Pattern] += k.Trace().Steps
			}
		}
	}
	in.traceHost()
	for _, trace := range in.host {
		tensorCalls := map[*symex.Term]*symex.Event{}
		for _, e := range trace.Events {
			if TensorRole(e) != "" {
				tensorCalls[e.Result] = e
			}
			if e.Kind != symex.Launch {
				continue
			}
			add(e.Func)
			launch := &Launch{Event: e, Host: trace, tensorCalls: tensorCalls, Kernel: byFunc[e.Func]}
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

// workByTemplate adds up the steps of each template's instances.
type workByTemplate map[*front.Func]int

func (w workByTemplate) admits(u *front.Unit, fn *front.Func) bool {
	if w[fn.Pattern] > instanceBudget {
		u.CheckedInPart(fn.Pattern.Pos, "too many instances of a template")
	}
	return w[fn.Pattern] <= instanceBudget
}

// traceHost starts from the functions that nothing in the unit calls, and then
// takes those that were not reached from there.
func (in *Info) traceHost() {
	held := findHolders(in.unit)
	users, launchers, callers := in.gpuUsers(held)
	usesGPU := withCallers(users, callers)
	roots := usesGPU
	// The device's reading wants nothing of the host code but how its kernels are launched.
	if in.unit.Options.Sides == front.DeviceSide {
		roots = withCallers(launchers, callers)
	}
	steps := 0
	enters := func(c *symex.Callee) bool {
		return c.GivenGPUMemory || usesGPU[c.Func] && steps < hostBudget || in.program.IsSmall(c.Func, smallFunction)
	}
	covered := map[*front.Func]bool{}
	work := workByTemplate{}
	for _, called := range [...]bool{false, true} {
		for _, fn := range in.unit.Funcs {
			if !roots[fn] || covered[fn] || (len(callers[fn]) > 0) != called || !work.admits(in.unit, fn) {
				continue
			}
			trace := in.program.Trace(fn, symex.Options{Enters: enters, Holder: func(v *front.Var) *symex.Object { return held[v] }})
			if fn.Pattern != nil {
				work[fn.Pattern] += trace.Steps
			}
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
func (in *Info) gpuUsers(held holders) (users, launchers []*front.Func, callers map[*front.Func][]*front.Func) {
	callers = map[*front.Func][]*front.Func{}
	for _, fn := range slices.Concat(in.unit.Funcs, in.program.Borrowed()) {
		if !in.program.StandsForItself(fn) || !runsOnHost(fn) && in.unit.Home(fn.Pos).Options.GPU != front.NoModel {
			continue
		}
		uses, launches := false, false
		front.InspectFunc(fn, func(n front.Node) bool {
			callee := in.program.Definition(front.Callee(n))
			switch call, _ := n.(*front.Call); {
			case call != nil && call.Launch != nil:
				uses, launches = true, launches || callee == nil || callee.Body != nil
			case symex.Runtime(callee) != "":
				uses, launches = true, launches || ir.HasWord(callee, "launches")
			case held.onGPU(n), ir.HasWord(callee, "queues") && callee.Class() != nil:
				uses = true
			case callee != nil && !callee.Model:
				callers[callee] = append(callers[callee], fn)
			case ir.Meaning(callee) == "pointer":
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

// runsOnHost reports whether a function does. Where an unknown macro such as MYLIB_EXPORT
// leaves that open, it goes by a launch or a call that only the host can make.
func runsOnHost(fn *front.Func) (does bool) {
	if fn.Space != front.UnknownSpace {
		return fn.Space == front.Host || fn.Space == front.HostDevice
	}
	front.InspectFunc(fn, func(n front.Node) bool {
		call, ok := n.(*front.Call)
		does = does || ok && (call.Launch != nil || symex.Runtime(call.Func) != "" && call.Func.Space == front.Host)
		return !does
	})
	return does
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
