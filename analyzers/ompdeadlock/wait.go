package ompdeadlock

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/engine/symex"
	"github.com/hpcvet/hpcvet/internal/ir"
	"github.com/hpcvet/hpcvet/internal/rules/construct"
)

// checkWaits looks at the constructs that need the whole team, and at the critical sections.
func (c *checker) checkWaits(trace *symex.Trace) {
	var inside []*symex.Event // the critical sections and masked constructs that have begun
	for _, e := range trace.Events {
		if e.Kind != symex.Step && e.Kind != symex.Begin || e.Instr == nil || e.Instr.Directive == nil {
			continue
		}
		switch in := e.Instr; {
		case in.Op == ir.Unlock:
			inside = slices.DeleteFunc(inside, func(begun *symex.Event) bool { return begun.Instr.Directive == in.Directive })
		case in.Op == ir.Lock:
			c.checkReentry(inside, e)
			inside = append(inside, e)
		case in.Op == ir.Masked:
			inside = append(slices.DeleteFunc(inside, func(begun *symex.Event) bool { return begun.Instr == in }), e)
		case !needsTeam(e):
		default:
			if part := partAround(trace, inside, e); part != nil {
				c.checkPart(part, e)
			} else {
				c.checkUniform(trace, e)
			}
		}
	}
}

// needsTeam reports whether an event begins a construct that all threads of a team must reach.
func needsTeam(e *symex.Event) bool {
	team, d := e.Scope.Team(), e.Instr.Directive
	if team != nil && team.Instr != nil && ir.Level(team.Instr.N) != ir.Team {
		return false
	}
	return construct.NeedsTeam(d) && (e.Kind == symex.Begin || d.Name == "barrier")
}

// holds reports whether the construct that begins with an event still runs at a later one, on the same thread.
func holds(begun, e *symex.Event) bool {
	node, _ := shownIn(begun.Site, e)
	for s := e.Scope; s != begun.Scope; s = s.Parent {
		if s == nil || s.Instr == nil || s.Instr.Op == ir.Task || s.Instr.Op == ir.Parallel && ir.Level(s.Instr.N) != ir.Team {
			return false
		}
	}
	return begun.Instr.Directive.Contains(node.Pos())
}

// partAround returns the start of the innermost construct around e whose body the team does not run together, or nil.
func partAround(trace *symex.Trace, inside []*symex.Event, e *symex.Event) (part *symex.Event) {
	team := e.Scope.Team()
	for s := e.Scope; s != team && part == nil; s = s.Parent {
		isPart := s.Instr.Op == ir.Share || s.Instr.Op == ir.Single || s.Instr.Op == ir.Task || s.Instr.Op == ir.Ordered
		if isPart && s.Begin != e.Index {
			part = trace.Events[s.Begin]
		}
	}
	for _, begun := range inside {
		if begun.Scope.Team() == team && holds(begun, e) && (part == nil || begun.Index > part.Index) {
			part = begun
		}
	}
	return part
}

// checkPart reports a call that takes a part of the team to a construct that needs all of it.
func (c *checker) checkPart(part, e *symex.Event) {
	call, chain := shownIn(part.Site, e)
	if len(chain) == 0 || calleeDecides(part, e) || !c.isFirst(call.Pos()) {
		return // without a call, compilers reject it
	}
	finding := c.u.Warnf(call.Pos(), "this call reaches a '%s' construct that needs all threads of the team, which do not run the enclosing '%s' region together",
		e.Instr.Directive.Name, part.Instr.Directive.Name)
	construct.Note(explain(finding, chain, e), part.Instr.Directive)
}

// checkReentry reports a call in a critical section that leads to another of its name.
func (c *checker) checkReentry(inside []*symex.Event, e *symex.Event) {
	for _, outer := range inside {
		call, chain := shownIn(outer.Site, e)
		reenters := outer.Instr.Op == ir.Lock && outer.Instr.Name == e.Instr.Name && len(chain) > 0 && holds(outer, e)
		if !reenters || calleeDecides(outer, e) || !c.isFirst(call.Pos()) {
			continue
		}
		section := "the unnamed critical section"
		if e.Instr.Name != "" {
			section = "critical section '" + e.Instr.Name + "'"
		}
		finding := c.u.Warnf(call.Pos(), "this call enters %s, which the thread is already in, so it waits forever", section)
		explain(finding, chain, e).Notef(outer.Instr.Directive.NamePos, "it was first entered here")
	}
}

// calleeDecides reports whether a function that a construct calls tests state that may tell its callers apart:
//
//	if (!omp_in_parallel() || !in_single) { #pragma omp barrier }
func calleeDecides(begun, e *symex.Event) bool {
	for g := range e.Guard.Since(symex.Common(e.Guard, begun.Guard)) {
		isLoopTest := g.Instr != nil && g.Instr.Op == ir.While
		if !isLoopTest && g.Cause != symex.Assumed && !stands(g, begun.Instr.Directive) && g.Cond.Has(isState) {
			return true
		}
	}
	return false
}

func stands(g *symex.Guard, in front.Node) bool {
	return g.Node != nil && in.Pos() <= g.Node.Pos() && g.Node.Pos() <= in.End()
}

func isState(t *symex.Term) bool {
	return t.Op == symex.Load || t.Op == symex.Ask || t.Op == symex.Unknown || t.Op == symex.Input && t.Origin != symex.Parameter
}
