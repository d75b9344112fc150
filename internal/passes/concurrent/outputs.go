package concurrent

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/engine/affine"
	"github.com/hpcvet/hpcvet/internal/engine/symex"
	"github.com/hpcvet/hpcvet/internal/ir"
)

// Memory that has never had a value or is passed with intent(out), goes to a callee out of sight, and is then
// read, is that callee's output:
//
//	double share;
//	for (...) { split(fare[i], &share); payout[i] = share; }

// output is a call that is given memory without a value.
type output struct {
	call *event
	arg  int
}

func (f *finder) noteOutputs(call *event) {
	for i, arg := range call.source.Args {
		if !call.source.Unset.Has(i) && !isWholeOutput(call.source, i) {
			continue
		}
		if o := f.place(arg, nil).object; o != nil {
			f.outputs[o] = output{call, i}
		}
	}
}

// isWholeOutput reports whether a Fortran call gives a whole variable to an argument with intent(out).
func isWholeOutput(call *symex.Event, arg int) bool {
	if call.Func == nil || call.Func.Fortran == nil || arg >= len(call.Func.Params) || front.VarOf(call.Written(arg)) == nil {
		return false
	}
	param := call.Func.Params[arg]
	return param.Has(front.IntentOut) && !param.Has(front.IntentIn)
}

// inferWrite records the write that a read shows a callee to have made, unless each iteration or thread reads a part of its own.
func (f *finder) inferWrite(read *event) {
	out, given := f.outputs[read.place.object]
	if !given || !out.call.scope.contains(read.scope) || !read.guards.within(out.call.guards) || out.call.source.Written(out.arg) == nil {
		return
	}
	if read.source.Instr.Has(ir.Doubtful) && read.Expr == out.call.source.Written(out.arg) {
		return // it only stands for what the callee may read
	}
	delete(f.outputs, read.place.object)
	isOuter := func(s *affine.Symbol) bool {
		return s.Kind == affine.Counter && originOf(s).counts.depth <= out.call.scope.depth
	}
	if slices.ContainsFunc(read.place.steps, func(s step) bool { return s.kind == derefStep || s.index.Any(isOuter) }) {
		return
	}
	write := f.made.New()
	*write = *read
	write.Access = Access{Expr: addressedBy(out.call.source, out.arg), Write: true}
	write.source, write.at = out.call.source, out.call.at
	write.locks, write.segment = out.call.locks, out.call.segment
	f.noteWriter(write.place, write.scope)
	f.events = append(f.events, write)
}

// addressedBy returns an argument as it is written, without the & before it.
func addressedBy(call *symex.Event, arg int) front.Expr {
	if address, ok := front.Unparen(call.Written(arg)).(*front.Unary); ok && address.Op == "&" {
		return address.X
	}
	return call.Written(arg)
}
