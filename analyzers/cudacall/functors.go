package cudacall

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/rules/gpurule"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// checkFunctors reports a host-only functor that a Thrust algorithm will call
// on the device. A model has no body in which the call itself could be seen.
func checkFunctors(u *unit.Reading, call *front.Call) {
	if !inThrust(&call.Func.Entity) || !runsOnDevice(call) || gpurule.InfersSpaces(u) || u.Options.Sides&front.DeviceSide == 0 {
		return
	}
	for _, arg := range call.Args {
		t := arg.Type()
		if t.Kind != front.Record || t.Class.Model || t.Class.Partial {
			continue
		}
		operators := u.Methods(t, "operator()")
		mayRun := func(fn *front.Func) bool { return fn.Space != front.Host || fn.Constexpr }
		if len(operators) > 0 && !slices.ContainsFunc(operators, mayRun) {
			u.Warnf(arg.Pos(), "'%s' runs on the device here, but is given %s", gpurule.Name(call.Func), gpurule.Describe(operators[0])).
				Notef(operators[0].Pos, "it is declared here without __device__")
		}
	}
}

func inThrust(e *front.Entity) bool {
	namespace, ok := e.Parent.(*front.Namespace)
	return ok && e.Model && namespace.Name == "thrust"
}

// runsOnDevice reports whether an algorithm's first argument is the device policy or an iterator over device memory.
func runsOnDevice(call *front.Call) bool {
	if len(call.Args) < 3 {
		return false
	}
	if policy := front.VarOf(call.Args[0]); policy != nil && inThrust(&policy.Entity) {
		return policy.Name == "device"
	}
	class := call.Args[0].Type().Class
	return class != nil && inThrust(&class.Entity) && class.Name == "device_ptr"
}
