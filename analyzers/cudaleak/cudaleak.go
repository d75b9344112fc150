// Package cudaleak finds GPU memory that is never freed.
package cudaleak

import (
	_ "embed"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/engine/ranges"
	"github.com/hpcvet/hpcvet/internal/engine/symex"
	"github.com/hpcvet/hpcvet/internal/ir"
	"github.com/hpcvet/hpcvet/internal/passes/threads"
	"github.com/hpcvet/hpcvet/passes/unit"
)

//go:embed doc.md
var doc string

// Analyzer is the check.
var Analyzer = &analysis.Analyzer{
	Name:     "cudaleak",
	Doc:      doc,
	Requires: []*analysis.Analyzer{unit.Analyzer, threads.Analyzer},
	Run:      threads.Each(front.HostSide, check),
}

func check(u *unit.Reading, info *threads.Info) {
	for _, trace := range info.Host() {
		if trace.Last != nil {
			checkLocals(u, trace)
		}
	}
	checkMembers(u)
}

// allocation is memory whose address only local pointers hold.
type allocation struct {
	*symex.Event
	variable *front.Var
	frees    []*symex.Event
	escapes  bool
}

func allocates(fn *front.Func) bool {
	storage, _ := ir.Allocates(fn)
	return ir.Pinned <= storage && storage <= ir.Managed && ir.HasWord(fn, "runtime")
}

func frees(fn *front.Func) bool { return ir.HasWord(fn, "frees") }

// receiver returns the p of an allocation into &p, or nil.
func receiver(call *front.Call) front.Expr {
	if len(call.Args) == 0 || !allocates(call.Func) {
		return nil
	}
	if address, ok := front.Uncast(call.Args[0]).(*front.Unary); ok && address.Op == "&" {
		return front.Unparen(address.X)
	}
	return nil
}

func allocationsIn(trace *symex.Trace) (all []*allocation, reset bool) {
	byObject, byVariable := map[*symex.Object]*allocation{}, map[*front.Var][]*allocation{}
	each := func(t *symex.Term, do func(*allocation)) {
		t.Walk(func(part *symex.Term) bool {
			if a := byObject[part.Object]; a != nil {
				do(a)
			}
			return true
		})
	}
	escape := func(a *allocation) { a.escapes = true }
	for _, e := range trace.Events {
		if call, ok := e.Node.(*front.Call); ok && e.Kind == symex.Call && receiver(call) != nil && e.Result != nil {
			if v := front.VarOf(receiver(call)); v != nil && v.Automatic() && v.Kind == front.Local && !v.Type.IsReference() {
				a := &allocation{Event: e, variable: v, escapes: e.Result.Object.Kept}
				all, byObject[e.Result.Object], byVariable[v] = append(all, a), a, append(byVariable[v], a)
			}
		}
	}
	if len(all) == 0 {
		return nil, false
	}
	for _, e := range trace.Events {
		switch {
		case e.Kind == symex.Escape:
			each(e.Addr, escape)
		case e.Kind == symex.Hidden && e.Instr.Op == ir.Opaque:
			return nil, false
		case e.Kind != symex.Call:
		case symex.Runtime(e.Func) == "DeviceReset" || symex.Runtime(e.Func) == "ThreadExit":
			reset = true
		case (e.Func == nil || frees(e.Func)) && len(e.Args) > 0:
			var freed []*allocation
			each(e.Args[0], func(a *allocation) { freed = append(freed, a) })
			if len(freed) == 0 && e.Written(0) != nil {
				freed = byVariable[front.VarOf(front.Uncast(e.Written(0)))] // code out of sight may have changed the pointer
			}
			for _, a := range freed {
				a.frees = append(a.frees, e)
			}
		case e.Func != nil && (e.Func.Type.Elem.Kind == front.Record || e.Func.Type.Elem.Kind == front.Pointer):
			for _, arg := range e.Args {
				each(arg, escape) // make_cudaPitchedPtr(p, ...)
			}
		case e.Value != nil:
			each(e.Value, escape) // the pointer itself is copied to the device
		}
	}
	for _, result := range trace.Results {
		each(result, escape)
	}
	return all, reset
}

func checkLocals(u *unit.Reading, trace *symex.Trace) {
	all, reset := allocationsIn(trace)
	returns := map[*symex.Guard]bool{} // that have been reported
	for _, a := range all {
		// What main allocates once, the end of the program frees. It is a slip only where main means to free everything.
		once := trace.Func.Name == "main" && a.Site == nil
		switch {
		case a.escapes || reset && a.Loop == nil:
		case len(a.frees) == 0 && (!once || a.Loop != nil || isException(a, all)):
			threads.NoteCalls(u.Warnf(a.Node.Pos(), "the memory that '%s' gets here is never freed", a.variable.Name), a.Event)
		case len(a.frees) != 1:
		case leaksEachRound(a):
			f := u.Warnf(a.Node.Pos(), "'%s' gets new memory in every iteration, and only the last is freed", a.variable.Name)
			threads.NoteCalls(f.Notef(a.frees[0].Node.Pos(), "freed here"), a.Event)
		case !once:
			checkPaths(u, a, returns)
		}
	}
}

// isException reports whether most of the other allocations of a function are freed.
func isException(a *allocation, all []*allocation) bool {
	balance := 0
	for _, other := range all {
		if other.Site == a.Site && len(other.frees) > 0 {
			balance++
		} else if other.Site == a.Site && other != a && !other.escapes {
			balance--
		}
	}
	return balance > 0
}

func leaksEachRound(a *allocation) bool {
	return a.Loop != nil && !a.Loop.Once && !a.Loop.Contains(a.frees[0]) && a.Loop.Again.Implies(a.Guard)
}

// checkPaths reports a condition that keeps some executions from the only call that frees the memory.
func checkPaths(u *unit.Reading, a *allocation, returns map[*symex.Guard]bool) {
	free := a.frees[0]
	if free.Loop != a.Loop {
		return
	}
	// if (n > 0) allocate; ... if (p) free;
	related := []*symex.Term{a.Result}
	common := symex.Common(a.Guard, free.Guard)
	for g := range a.Guard.Since(common) {
		related = append(append(related, g.Cond), ranges.Leaves(g.Cond)...)
	}
	var early *symex.Guard
	for g := range free.Guard.Since(common) {
		if g.Cause == symex.Assumed || g.Instr == nil || g.Instr.Op != ir.If || g.Cond.Has(func(t *symex.Term) bool { return slices.Contains(related, t) }) {
			continue
		}
		if encloses(g.Instr, free) && g.Cause == symex.Branch && common == a.Guard {
			f := u.Warnf(a.Node.Pos(), "the memory that '%s' gets here is freed on only some paths", a.variable.Name)
			threads.NoteCalls(f.Notef(free.Node.Pos(), "freed here").Notef(g.Node.Pos(), "but only in one branch of this test"), a.Event)
			return
		}
		if !encloses(g.Instr, free) && g.Cond.Deps&symex.OnUnknown == 0 && !g.Cond.Has(isAnswer) {
			early = g
		}
	}
	if early != nil && common == a.Guard && !returns[early] {
		returns[early] = true
		f := u.Reportf(unit.Possible, a.Node.Pos(), "the memory that '%s' gets here is not freed if the function returns early", a.variable.Name)
		threads.NoteCalls(f.Notef(early.Node.Pos(), "it returns on this test").Notef(free.Node.Pos(), "before it gets here"), a.Event)
	}
}

// isAnswer matches what a call has returned, which is mostly a status. Few programs clean up after a failure.
func isAnswer(t *symex.Term) bool { return t.Op == symex.Input && !ranges.IsFree(t) }

// encloses reports whether an event, or a call that leads to it, is written in a branch of an If.
func encloses(branch *ir.Instr, e *symex.Event) (found bool) {
	nodes := []front.Node{e.Node}
	for site := e.Site; site != nil; site = site.Parent {
		nodes = append(nodes, site.Node)
	}
	ir.Walk([]*ir.Instr{branch}, func(in *ir.Instr) bool {
		found = found || slices.Contains(nodes, in.Node)
		return !found
	})
	return found
}
