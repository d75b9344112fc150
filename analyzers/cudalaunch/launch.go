package cudalaunch

import (
	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/rules/gpurule"
	"github.com/hpcvet/hpcvet/passes/targets"
	"github.com/hpcvet/hpcvet/passes/unit"
)

func checkLaunches(u *unit.Reading, info *targets.Info) {
	for _, fn := range u.Funcs {
		for _, call := range info.Launches(fn) {
			checkConfiguration(u, call)
			checkCallee(u, call)
			checkLauncher(u, info, fn, call)
		}
	}
}

var roles = [...]string{"the grid size", "the block size", "the size of dynamic shared memory", "the stream"}

func checkConfiguration(u *unit.Reading, call *front.Call) {
	launch := call.Launch
	for i, arg := range launch.Args {
		if _, isPack := arg.(*front.Opaque); isPack {
			return
		}
		if i == len(roles) {
			u.Errorf(arg.Pos(), "a launch takes at most four arguments: grid, block, shared bytes and stream")
			return
		}
		if !fits(u, arg, i) {
			u.Errorf(arg.Pos(), "%s of a launch cannot be a value of type '%s'", roles[i], arg.Type())
		}
	}
	// Under nvcc, a kernel may fix its block size itself.
	mayHaveBlock := !gpurule.IsClang(u) && (call.Func == nil || call.Func.Attr("block_size") != nil)
	if len(launch.Args) == 0 || len(launch.Args) == 1 && !mayHaveBlock {
		u.Reportf(gpurule.Level(u, unit.Warning, unit.Error), launch.Pos(), "a launch needs both a grid size and a block size")
	}
}

// fits reports whether an argument may convert to the type of its place. Classes may have conversions.
func fits(u *unit.Reading, arg front.Expr, place int) bool {
	t := arg.Type().Decayed()
	switch {
	case !t.IsScalar():
		return true
	case place < 3:
		return t.IsArithmetic()
	case t.IsArithmetic():
		value := u.Eval(arg)
		return t.IsInteger() && value.Constant != front.No && (!value.Known || value.Int == 0)
	}
	return t.Kind != front.Pointer || !t.Elem.Known() || t.Elem.Kind == front.Record || t.Elem.Kind == front.Void
}

func checkCallee(u *unit.Reading, call *front.Call) {
	if call.Func == nil {
		if t := call.Fun.Type().Decayed(); t.Kind == front.Pointer && t.Elem.Kind == front.Function && front.VarOf(call.Fun) != nil {
			if result := t.Elem.Elem; result.Known() && result.Kind != front.Void {
				u.Errorf(call.Pos(), "'%s' points to a function that returns '%s', so it cannot point to a kernel", u.Spelled(call.Fun), result)
			}
		}
		return
	}
	if result := call.Func.Type.Elem; call.Func.Space == front.Kernel && gpurule.ResultIsJudgedAtLaunch(u, call.Func) && result.Known() && result.Kind != front.Void {
		u.Errorf(call.Pos(), "kernel '%s' must return void, but this instance returns '%s'", gpurule.Name(call.Func), result)
	}
	if call.Func.Space != front.Kernel || gpurule.IsClang(u) || gpurule.InfersSpaces(u) {
		return
	}
	for _, arg := range call.Func.TemplateArgs {
		if arg.Type == nil {
			continue
		}
		if culprit, why := gpurule.Unnameable(arg.Type); culprit != nil {
			u.Errorf(call.Pos(), "nvcc cannot instantiate kernel '%s' with a type that %s", gpurule.Name(call.Func), why).
				Notef(culprit.Pos, "the type is declared here")
			return
		}
	}
}

func checkLauncher(u *unit.Reading, info *targets.Info, fn *front.Func, call *front.Call) {
	if call.Func == nil || call.Func.Space != front.Kernel || info.Runs(fn)&front.DeviceSide == 0 {
		return
	}
	// Both compilers object in a function that says it is host-device, even if no kernel needs it.
	if fn.Written == front.NoSpace && info.Needed(fn)&front.DeviceSide == 0 || fn.Templated || gpurule.ImpliedByConstexpr(fn) {
		return
	}
	var finding *unit.Finding
	switch {
	case u.Options.GPU == front.HIP:
		finding = u.Errorf(call.Pos(), "%s launches a kernel, which HIP allows only on the host", gpurule.Describe(fn))
	case gpurule.Lacks(&u.Options, u.Options.RelocatableDeviceCode):
		finding = u.Errorf(call.Pos(), "%s launches a kernel, which needs relocatable device code (%s)",
			gpurule.Describe(fn), gpurule.RelocatableFlag(u.Options.Compiler))
	default:
		return
	}
	gpurule.Chain(finding, info, fn, front.DeviceSide)
}
