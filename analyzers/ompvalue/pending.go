package ompvalue

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/engine/symex"
	"github.com/hpcvet/hpcvet/internal/ir"
	"github.com/hpcvet/hpcvet/internal/passes/traces"
	"github.com/hpcvet/hpcvet/passes/regions"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// checkPending is checkLifetimes for Fortran, which has no flow graph. It only
// reports a task after which nothing in its procedure may wait, on any way.
func checkPending(u *unit.Reading, task *regions.Region) {
	if task.Func.Has(front.MainProgram) || task.Func.Body == nil {
		return
	}
	events := traces.Of(u).Of(task.Func).Events
	i := slices.IndexFunc(events, func(e *symex.Event) bool {
		return e.Kind == symex.Begin && e.Site == nil && e.Instr != nil && e.Instr.Op == ir.Task && e.Instr.Directive == task.Directive
	})
	if i < 0 {
		return
	}
	scope, from := events[i].Scope, i
	for loop := events[i].Loop; loop != nil; loop = loop.Parent {
		from = loop.Begin
	}
	if slices.ContainsFunc(events[from:], func(e *symex.Event) bool { return !e.Scope.Within(scope) && mayWait(e) }) {
		return
	}
	reported := map[*front.Var]bool{}
	for _, e := range events[i:] {
		if !e.IsAccess() || e.Site != nil || !e.Scope.Within(scope) {
			continue
		}
		o := e.Addr.Target()
		isLocal := o != nil && o.Storage == ir.Stack && o.Var != nil && o.Original == nil
		if isLocal && !o.In.Within(scope) && !reported[o.Var] {
			reported[o.Var] = true
			reportEnded(u, task, o.Var, e.Node.Pos(), task.Func.Body.End())
		}
	}
}

func mayWait(e *symex.Event) bool {
	switch in := e.Instr; {
	case in == nil:
		return false
	case e.Kind == symex.Invoke:
		return true
	case e.Kind == symex.Begin:
		return in.Op == ir.Task && len(in.Items) > 0 && in.X != nil
	case e.Kind == symex.End:
		return in.Op == ir.Parallel || in.Op == ir.TaskGroup
	default:
		return e.Kind == symex.Step && (in.Op == ir.TaskWait || in.Op == ir.Barrier)
	}
}
