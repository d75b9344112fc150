package datamove

import (
	"strings"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/passes/access"
	"github.com/hpcvet/hpcvet/internal/passes/calls"
)

// isRuntime reports whether f is a routine of OpenMP or OpenACC that has to do
// with a device's memory or queues.
func isRuntime(f *front.Func) bool {
	name := libraryName(f)
	return strings.HasPrefix(name, "acc_") && name != "acc_on_device" && !strings.HasPrefix(name, "acc_get_") ||
		strings.HasPrefix(name, "omp_target_") || name == "omp_get_mapped_ptr" || name == "omp_set_default_device"
}

// routine is what one of OpenACC's data routines does, in terms of the directives.
type routine struct {
	enters, exits, updates bool
	in, out                bool
	finalizes, async       bool
}

func routineOf(f *front.Func) (does routine) {
	name, async := strings.CutSuffix(f.Name, "_async")
	name, finalizes := strings.CutSuffix(name, "_finalize")
	switch name {
	case "acc_copyin", "acc_pcopyin", "acc_present_or_copyin":
		does = routine{enters: true, in: true}
	case "acc_create", "acc_pcreate", "acc_present_or_create":
		does = routine{enters: true}
	case "acc_copyout":
		does = routine{exits: true, out: true}
	case "acc_delete":
		does = routine{exits: true}
	case "acc_update_device":
		does = routine{updates: true, in: true}
	case "acc_update_self":
		does = routine{updates: true, out: true}
	}
	does.async, does.finalizes = async, finalizes
	return does
}

// switchesDevice reports whether a call may choose a different device each time.
func switchesDevice(u *front.Unit, site calls.Site) bool {
	_, _, args := calls.Operands(site.Expr)
	switch site.Callee.Name {
	case "acc_set_device_num", "omp_set_default_device":
		if len(args) > 0 {
			_, constant := u.Int(args[0])
			return !constant
		}
	}
	return false
}

func (r *run) runtimeCall(site calls.Site) {
	_, _, args := calls.Operands(site.Expr)
	name, does := site.Callee.Name, routineOf(site.Callee)
	switch {
	case name == "acc_wait" || name == "acc_async_wait":
		r.waitFor(args, false)
	case strings.HasPrefix(name, "acc_wait") || strings.HasPrefix(name, "acc_async_"):
		r.waitFor(nil, does.async)
	case name == "acc_is_present" || name == "omp_target_is_present":
		// The program asks, so what it does next may depend on the answer.
		r.eachPointer(args, r.forget)
	case (does.enters || does.exits || does.updates) && len(args) >= 2:
		r.dataRoutine(site.Expr, does, args)
	case strings.HasPrefix(name, "acc_set_device") || strings.HasPrefix(name, "acc_shutdown") || name == "omp_set_default_device":
		for p := range r.objects {
			r.objects[p] = object{}
		}
	default:
		r.eachPointer(args, r.giveUp)
	}
}

func (r *run) eachPointer(args []front.Expr, do func(*place)) {
	for _, arg := range args {
		if arg.Type().Decayed().Kind != front.Pointer {
			continue
		}
		if p := r.locate(access.Target(arg)).place; p != nil {
			do(p)
		}
	}
}

func (r *run) dataRoutine(call front.Expr, does routine, args []front.Expr) {
	l := r.locate(access.Target(args[0]))
	resultUsed := withoutCasts(r.frame.expression) != call || does.enters && r.frame.declaring
	switch {
	case l.place == nil:
		r.forgetAll()
		return
	case l.manyObjects || resultUsed || len(l.subscript) > 0 && !does.updates:
		r.giveUp(l.place)
		return
	}
	var q queue
	if does.async {
		q = r.queueNamed(args[len(args)-1])
	}
	m := move{mapping: mapping{pos: call.Pos(), text: r.Text(withoutCasts(args[0]))}, place: l.place, in: does.in, out: does.out, deletes: does.finalizes}
	if len(l.subscript) > 0 || !l.indexed {
		q = queue{} // a piece of unknown extent
	}
	switch {
	case does.enters:
		r.enter([]move{m}, q, false)
	case does.exits:
		r.leave([]move{m}, q, false, call.Pos())
	default:
		m.needsPresence = true
		r.update(m, q)
	}
}
