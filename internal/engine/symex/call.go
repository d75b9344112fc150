package symex

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/engine/effects"
	"github.com/hpcvet/hpcvet/internal/ir"
)

// call follows a call into its callee, or else does what is known of that.
func (x *executor) call(in *ir.Instr) *Term {
	fn, this, args := in.Func, x.get(in.X), x.getAll(in.Args)
	if fn == nil && in.Z != nil {
		fn, this = x.resolve(x.get(in.Z), this)
		x.unit.Followed(in.Node, fn)
	}
	if fn != nil && !in.Has(ir.Doubtful) && x.givesUp(fn) {
		x.stop()
		return x.unknown()
	}
	if x.Constructs && len(args) == 0 && !x.isConcurrent() && x.scope.Team() == nil {
		x.trace.CalledFirst[fn] = true
	}
	if fn != nil && !in.Has(ir.Doubtful) && x.enters(in, fn, args) {
		return x.inline(in, fn, this, args)
	}
	result := x.opaque(in, fn, this, args)
	x.list(in.Else)
	return result
}

// givesUp reports whether a call under a condition ends the program. What that does on its way out, as when it frees its arrays, does no harm.
func (x *executor) givesUp(fn *front.Func) bool {
	return x.Constructs && x.guard != nil && x.program.HasBody(fn) && x.isConcurrent() && x.program.Effects(fn).Stops
}

// isDoomed reports whether a branch in a callee of threads only complains and ends the program: { report(x); abort(); }
func (x *executor) isDoomed(body []*ir.Instr) bool {
	if !x.Constructs || x.frame.site == nil || !x.isConcurrent() {
		return false
	}
	for _, in := range body {
		_, throws := in.Node.(*front.Throw)
		switch {
		case in.Op == ir.Stop:
			return !throws
		case in.Op == ir.Call && in.Func != nil && !in.Has(ir.Doubtful) && x.givesUp(in.Func):
			return true
		case in.Op == ir.Return, in.Op == ir.Exit, len(in.Body) > 0 && in.Op != ir.Call:
			return false
		}
	}
	return false
}

// resolve returns the function that a pointer, a closure or a wrapper calls, and what it is called on.
func (x *executor) resolve(callee, this *Term) (*front.Func, *Term) {
	if callee.Op == FuncRef {
		return callee.Func, nil
	}
	if callee.Op != With {
		return nil, nil
	}
	target := x.field(callee, ir.Callee)
	if this == nil || this.Op != Address {
		this = x.temporary(callee)
	}
	return target.Func, this
}

func (x *executor) enters(in *ir.Instr, fn *front.Func, args []*Term) bool {
	if !x.program.HasBody(fn) || fn.Space == front.Kernel {
		x.askFor(in, fn, args)
		return false
	}
	for f := x.frame; f != nil; f = f.parent {
		if f.fn.Source == fn {
			return false
		}
	}
	callee := Callee{caller: x, Func: fn, Args: args, Concurrent: x.isConcurrent(), GivenGPUMemory: slices.ContainsFunc(args, func(arg *Term) bool {
		o := arg.Target()
		return x.watched[arg.Base] || o != nil && ir.Pinned <= o.Storage && o.Storage <= ir.Managed
	})}
	return (x.Enters == nil || x.Enters(&callee)) && x.affords(in, &callee)
}

func (x *executor) inline(in *ir.Instr, fn *front.Func, this *Term, args []*Term) *Term {
	caller, r, lowered := x.frame, x.enter(), x.program.Lowered(fn)
	x.trace.Inlined[fn] = true
	if in.Func == nil {
		args = x.adapted(in, fn, args)
	}
	for len(args) < len(fn.Params)+len(lowered.Hosted) {
		args = append(args, x.unknown())
	}
	body := caller.fn.Body
	x.frame = &frame{fn: lowered, parent: caller, path: scramble(caller.path, int64(in.ID)+1), this: this, args: args, results: make([]*Term, lowered.Results),
		site: &Site{Parent: caller.site, Node: in.Node, Func: fn, Args: args, In: x.scope, depth: caller.site.Depth() + 1},
		last: x.Device && (caller.site == nil || caller.last) && body[len(body)-1] == in}
	if this == nil {
		x.frame.this = x.unknown()
	}
	x.frame.returns = x.newLanding(nil)
	x.list(lowered.Body)
	result := x.land(x.frame.returns)
	x.frame = caller
	x.leave(r)
	return result
}

// adapted passes the arguments of a call whose callee was not known as its parameters want them.
func (x *executor) adapted(in *ir.Instr, fn *front.Func, args []*Term) []*Term {
	for i, param := range fn.Params[:min(len(args), len(fn.Params))] {
		switch given, wanted := in.ByAddress.Has(i), ir.PassedAs(param).IsReference(); {
		case param.Type.Kind == front.Function && param.Fortran != nil:
		case given && !wanted:
			args[i] = x.load(&ir.Instr{Op: ir.Load, Flags: ir.Quiet, Type: param.Type, More: in.More}, args[i])
		case wanted && !given:
			args[i] = x.temporary(args[i])
		}
	}
	return args
}

// opaque stands for a call that is not followed. fn is nil if it is not even known.
func (x *executor) opaque(in *ir.Instr, fn *front.Func, this *Term, args []*Term) *Term {
	summary := effects.Anything
	if fn != nil && !in.Has(ir.Doubtful) {
		summary = x.program.Effects(fn)
	}
	var result *Term
	if x.Device || !x.Constructs && (fn == nil || fn.Type.Elem.IsReference()) {
		result = x.unknown()
	} else if result = x.input(nil, in.Type); len(args) == 0 && this == nil {
		// A function without arguments may tell the threads apart, as omp_get_thread_num does.
		result.Origin, result.Deps = Synced, result.Deps|OnSync
	}
	if x.Constructs && (x.AllAccesses || x.isConcurrent()) {
		e := x.emit(Invoke, in)
		if e.Func, e.Receiver, e.Args, e.Result, e.Effects = fn, this, args, result, summary; summary.Unknown && x.isConcurrent() {
			x.milestones++ // it may hold a barrier
		}
		x.lend(e)
		for i, arg := range args {
			if summary.Unknown && !in.ReadOnly.Has(i) && x.isUnset(arg) {
				e.Unset |= 1 << i
			}
		}
	}
	if this != nil && (fn == nil || fn.Type.Qual&front.Const == 0) {
		x.handOver(in, this, summary.This, fn == nil)
	}
	for i, arg := range args {
		if !x.Device && !x.Constructs && (summary.UsesGPU || summary.Param(i)&effects.Escapes != 0) {
			x.keepWithContents(arg)
		}
		if !in.ReadOnly.Has(i) {
			x.handOver(in, arg, summary.Param(i), in.ByAddress.Has(i) && (fn == nil || summary == effects.Anything && hasNoIntent(fn, i)))
		}
		if o := arg.Target(); o != nil && fn != nil && !result.Pointer {
			o.answers = append(o.answers, result)
		}
	}
	if summary.Unknown || summary.UsesGPU {
		x.hide(in)
	}
	for _, global := range summary.Globals {
		if global.Use&(effects.Writes|effects.Escapes) != 0 && !x.isConcurrent() {
			x.forget(in, x.global(global.Addr), false)
		}
	}
	return result
}

// hasNoIntent reports whether the interface of a Fortran procedure leaves it open what becomes of an argument.
func hasNoIntent(fn *front.Func, arg int) bool {
	return fn.Fortran != nil && (arg >= len(fn.Params) || !fn.Params[arg].Has(front.IntentOut))
}

// lend lists what a callee can reach from its operands and from the globals that it uses.
func (x *executor) lend(e *Event) {
	if !x.AllAccesses {
		return
	}
	seen := map[*Term]bool{}
	var reach func(value *Term, use effects.Use, operand int)
	reach = func(value *Term, use effects.Use, operand int) {
		for ; value.Op == With; value = value.X {
			reach(value.Y, use.Beyond(), operand)
		}
		if use == 0 || value.Base == nil && value.Op != Select || seen[value] {
			return
		}
		seen[value], e.Loans = true, append(e.Loans, Loan{value, use, operand})
		if c := x.followed(value, false); c != nil && c.isKnown() {
			if held := x.whole(c, nil); held.Op == With {
				reach(held, use, -1)
			} else {
				reach(held, use.Beyond(), -1)
			}
		}
	}
	if e.Receiver != nil {
		reach(e.Receiver, e.Effects.This, -1)
	}
	for i, arg := range e.Args {
		reach(arg, e.Effects.Param(i), i)
	}
	for _, global := range e.Effects.Globals {
		reach(x.global(global.Addr), global.Use, -1)
	}
}

// handOver gives a callee that is not followed a pointer. With perhaps, that is
// the address of a variable which the callee may as well take by value.
func (x *executor) handOver(in *ir.Instr, pointer *Term, use effects.Use, perhaps bool) {
	for ; pointer.Op == With; pointer = pointer.X {
		x.handOver(in, pointer.Y, use.Beyond(), perhaps)
	}
	if use&^effects.Reads == 0 {
		return
	}
	c := x.followed(pointer, false)
	if c != nil && c.isKnown() && use.Beyond()&^effects.Reads != 0 && !x.handing[c] {
		if x.handing == nil {
			x.handing = map[*cell]bool{}
		}
		x.handing[c] = true
		held := x.whole(c, nil)
		if held.Op == With {
			x.handOver(in, held, use, false)
		} else {
			x.handOver(in, held, use.Beyond(), false)
		}
		delete(x.handing, c)
	}
	if use&(effects.Writes|effects.Escapes) == 0 || perhaps && x.isSurelyInput(pointer, c) {
		return
	}
	x.maySet(in, pointer, nil)
	if x.forget(in, pointer, !perhaps); use&effects.Escapes == 0 {
		return
	}
	if !perhaps && !cannotBeKept(pointer) {
		x.expose(pointer)
	}
	if !x.Constructs {
		x.lose(in, pointer)
	}
}

// cannotBeKept reports whether an address is that of a Fortran variable to which no pointer may outlive a call.
func cannotBeKept(addr *Term) bool {
	o := addr.Target()
	return o != nil && o.Var != nil && o.Var.Fortran != nil && !o.Var.Has(front.Target|front.IsPointer|front.IsVolatile|front.Asynchronous)
}

// isSurelyInput reports whether a variable that an unknown function is given is
// not its to set: one that threads share, a loop's counter, or what was just made from one.
func (x *executor) isSurelyInput(addr *Term, c *cell) bool {
	if addr.Base == nil || x.isShared(addr) || x.isConcurrent() && addr.Target() == nil {
		return true
	}
	if o := addr.Object; o != nil && o.Made != nil && o.Made.Has(ir.Counter) {
		return true
	}
	return c != nil && c.value != nil && c.value.Op != Phi && c.value.Op != With && c.value.Deps&(OnLoop|OnThread|OnMember) != 0
}
