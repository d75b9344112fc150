package ompteam

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/engine/symex"
	"github.com/hpcvet/hpcvet/internal/ir"
	"github.com/hpcvet/hpcvet/internal/passes/buildir"
	"github.com/hpcvet/hpcvet/internal/passes/calls"
	"github.com/hpcvet/hpcvet/internal/passes/traces"
	"github.com/hpcvet/hpcvet/internal/rules/construct"
	"github.com/hpcvet/hpcvet/passes/regions"
	"github.com/hpcvet/hpcvet/passes/sharing"
	"github.com/hpcvet/hpcvet/passes/unit"
)

func (c *checker) checkHasTeam(r *regions.Region) {
	d := r.Directive
	if c.outsideTeams(r.Func, d.Pos()) && construct.PartOfTeam(r.Parent) == nil && (c.runsSerially(r.Func) || c.fillsOwnArray(r)) {
		finding := c.u.Warnf(d.NamePos, "no parallel region is active here, so one thread runs all of this '%s' construct", d.Name)
		if d.Clause("nowait") == nil && d.Match == nil {
			finding.Fix(unit.Unsafe, "start a team", unit.InsertBefore(d.NamePos, "parallel "))
		}
	}
}

// checkSharesWork reports a team whose threads each run the whole of one loop.
func (c *checker) checkSharesWork(r *regions.Region) {
	d := r.Directive
	body := regions.Unwrap(d.Body)
	inner, _ := body.(*front.Directive)
	if inner != nil && (inner.Name == "parallel for" || inner.Name == "parallel for simd") {
		if d.Clause("num_threads") == nil && inner.Clause("num_threads") == nil && !c.asksForThread(inner) {
			construct.Note(c.u.Warnf(inner.NamePos, "'%s' starts a new team in every thread of the enclosing one, and each runs the whole loop; 'for' would share it out", inner.Name), d)
		}
		return
	}
	l := regions.LoopOf(c.u.Unit, body)
	if l == nil || !l.Canonical() || len(r.Children) > 0 || !c.repeatsWork(r, l) {
		return
	}
	c.u.Warnf(d.NamePos, "every thread runs the whole of this loop; '%s for' would share its iterations out", d.Name).
		Fix(unit.Unsafe, "share the loop out", unit.InsertAfter(front.MakePos(d.NamePos.Token()+len(d.Leaves)-1, d.NamePos.Instance()), " for"))
}

// eventsOf returns the events of a construct in the trace of its function, which begin with its own Begin.
func (c *checker) eventsOf(r *regions.Region) (inside, after []*symex.Event) {
	if !buildir.Of(c.u).StandsForItself(r.Func) {
		return nil, nil
	}
	events := traces.Of(c.u).Of(r.Func).Events
	begin := slices.IndexFunc(events, func(e *symex.Event) bool {
		return e.Kind == symex.Begin && e.Instr != nil && e.Instr.Directive == r.Directive
	})
	if begin < 0 {
		return nil, nil
	}
	end := begin + slices.IndexFunc(events[begin:], func(e *symex.Event) bool { return e.Kind == symex.End && e.Scope == events[begin].Scope })
	return events[begin:end], events[end:]
}

// isCountedBy reports whether an address moves with the counter of a loop.
func isCountedBy(addr *symex.Term, loop front.Stmt) bool {
	return addr.Base != nil && addr.Has(func(t *symex.Term) bool { return t.Op == symex.Phi && t.Origin == symex.Counts && t.Loop.Node == loop })
}

// repeatsWork reports whether all threads count alike in l, and use the counter
// to choose shared elements to write or to hand on, or terms to reduce.
func (c *checker) repeatsWork(r *regions.Region, l *regions.Loop) bool {
	table := sharing.Of(c.u)
	ownValue := func(v *front.Var) bool { return v != l.Counter && table.In(r, v).Attribute == sharing.Threadprivate }
	events, _ := c.eventsOf(r)
	if events == nil || len(construct.Mentions(l.Stmt, ownValue)) > 0 {
		return false
	}
	isShared := func(addr *symex.Term) bool { return addr.Target() == nil || !addr.Target().In.Within(events[0].Scope) }
	if c.asksForThread(l.Stmt) {
		// A callee may divide the work by itself, as in for (t...) step(grid). One that is given &a[i] or items[i] does not.
		return c.isPlainLoop(r, l) && slices.ContainsFunc(events, func(e *symex.Event) bool {
			return e.Kind == symex.Invoke && slices.ContainsFunc(e.Args, func(arg *symex.Term) bool {
				isItem := arg.Op == symex.Element || arg.Op == symex.Load && arg.Base != nil
				return isItem && isCountedBy(arg, l.Stmt) && isShared(arg) && !e.Instr.ReadOnly.Has(slices.Index(e.Args, arg))
			})
		})
	}
	return slices.ContainsFunc(events, func(e *symex.Event) bool {
		if e.Kind != symex.Write {
			return false
		} else if o := e.Addr.Target(); o != nil && o.Made != nil && o.Made.Has(ir.Reduction) {
			return e.Instr.By != nil && construct.Mention(e.Instr.By, l.Counter) != nil
		}
		return isShared(e.Addr) && (isCountedBy(e.Addr, l.Stmt) || e.Addr.Object != nil && e.Addr.Object.Var == l.Counter)
	})
}

// isPlainLoop reports whether a loop follows its directive without braces, and nothing in sight in it is about threads.
func (c *checker) isPlainLoop(r *regions.Region, l *regions.Loop) bool {
	return r.Directive.Body == l.Stmt && c.calls.Find(calls.In(l.Stmt), func(site calls.Site) bool {
		return construct.Runtime(site.Callee) != "" || site.Callee != nil && slices.ContainsFunc(c.tree.Roots(site.Callee), mayShareWork)
	}) == nil
}

func mayShareWork(r *regions.Region) bool { return !r.Directive.Has("critical", "atomic") }

// fillsOwnArray reports whether a loop sets the elements of an array that its function
// has made and then uses. Called by a team, each thread would have a part of its own array set.
func (c *checker) fillsOwnArray(r *regions.Region) bool {
	if len(c.tree.Roots(r.Func)) > 1 || r.Nest == nil || len(r.Nest.Loops) == 0 || r.Func.Kind == front.LambdaBody || c.isCalledInTeam(r.Func) {
		return false
	}
	events, after := c.eventsOf(r)
	return slices.ContainsFunc(events, func(e *symex.Event) bool {
		o := e.Addr.Target()
		setsElement := e.Kind == symex.Write && !e.Update && e.Addr.Op == symex.Element
		if !setsElement || o == nil || o.Made == nil || o.In.Within(events[0].Scope) {
			return false
		}
		return isCountedBy(e.Addr, r.Nest.Loops[0].Stmt) && slices.ContainsFunc(after, func(later *symex.Event) bool {
			if onlyFrees(later) {
				return false
			}
			return later.Addr.Target() == o || slices.ContainsFunc(later.Args, func(arg *symex.Term) bool { return arg.Target() == o })
		})
	})
}

func onlyFrees(e *symex.Event) bool {
	return e.Instr != nil && (e.Instr.Has(ir.Shrinks) || e.Kind == symex.Write && e.Instr.Op == ir.Touch)
}

func (c *checker) isCalledInTeam(f *front.Func) bool {
	return slices.ContainsFunc(c.calls.To(f), func(site calls.Site) bool { return !c.outsideTeams(site.Caller, site.Expr.Pos()) })
}
