package ompdeadlock

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/passes/calls"
	"github.com/hpcvet/hpcvet/internal/passes/flow"
	"github.com/hpcvet/hpcvet/internal/rules/construct"
	"github.com/hpcvet/hpcvet/passes/regions"
	"github.com/hpcvet/hpcvet/passes/unit"
)

type checker struct {
	u    *unit.Reading
	tree *regions.Tree
	// divided holds the branches that have been reported.
	divided map[*flow.Block]bool
}

func checkWaits(u *unit.Reading) {
	if u.Options.Directives != front.OpenMP {
		return
	}
	c := &checker{u, regions.Of(u), map[*flow.Block]bool{}}
	waits := c.newSearch(func(r *regions.Region) bool { return construct.NeedsTeam(r.Directive) }, "parallel", "teams", "target", "metadirective")
	for _, r := range c.tree.All {
		if construct.NeedsTeam(r.Directive) && construct.PartOfTeam(r.Parent) == nil {
			c.checkUniform(r.Func, r.Parent, r.Directive, &route{goal: r})
		}
	}
	if waits != nil {
		c.checkTeamCalls(waits)
	}
	c.checkCriticalCalls()
}

// checkTeamCalls reports the calls that take a part of the team to a construct that needs all of it.
func (c *checker) checkTeamCalls(waits *search) {
	for _, f := range c.u.Funcs {
		for _, site := range calls.Of(c.u).From(f) {
			way := waits.from(site)
			if way == nil {
				continue
			}
			r := c.tree.At(f, site.Expr.Pos())
			part := construct.PartOfTeam(r)
			if part == nil {
				c.checkUniform(f, r, site.Expr, way)
				continue
			}
			finding := c.u.Warnf(site.Expr.Pos(), "this call reaches a '%s' construct that needs all threads of the team, which do not run the enclosing '%s' region together",
				way.goal.Directive.Name, part.Directive.Name)
			construct.Note(way.explain(finding), part.Directive)
		}
	}
}

// checkCriticalCalls reports the calls in a critical section that lead to another of its name.
func (c *checker) checkCriticalCalls() {
	searches := map[string]*search{}
	for _, r := range c.tree.All {
		if r.Directive.Name != "critical" {
			continue
		}
		name := construct.CriticalName(r.Directive)
		for _, site := range calls.In(r.Directive.Body) {
			if searches[name] == nil {
				searches[name] = c.newSearch(func(other *regions.Region) bool {
					return other.Directive.Name == "critical" && construct.CriticalName(other.Directive) == name
				}, "task", "target")
			}
			way := searches[name].from(site)
			if way == nil || c.tree.At(r.Func, site.Expr.Pos()).Innermost("task", "target") != r.Innermost("task", "target") {
				continue
			}
			section := "the unnamed critical section"
			if name != "" {
				section = "critical section '" + name + "'"
			}
			finding := c.u.Warnf(site.Expr.Pos(), "this call enters %s, which the thread is already in, so it waits forever", section)
			way.explain(finding).Notef(r.Directive.NamePos, "it was first entered here")
		}
	}
}

// route is the way from a call to a construct.
type route struct {
	goal *regions.Region
	call front.Expr // the next call on the way; nil in the goal's function
	next *route
	// switches are the parameters whose values decide whether the way is taken.
	switches []*front.Var
}

func (way *route) explain(finding *unit.Finding) *unit.Finding {
	for ; way.call != nil; way = way.next {
		finding.Stepf(way.call.Pos(), "which calls '%s'", front.Callee(way.call).Name)
	}
	return finding.Stepf(way.goal.Directive.NamePos, "the '%s' construct is here", way.goal.Directive.Name)
}

// search finds the routes from functions to constructs of one kind.
type search struct {
	*checker
	isGoal func(*regions.Region) bool
	shield []string // what stands inside these leaves does not concern the caller
	routes map[*front.Func]*route
}

// newSearch returns nil if the unit has no construct to find.
func (c *checker) newSearch(isGoal func(*regions.Region) bool, shield ...string) *search {
	if !slices.ContainsFunc(c.tree.All, func(r *regions.Region) bool { return isGoal(r) && r.Parent.Innermost(shield...) == nil }) {
		return nil
	}
	return &search{c, isGoal, shield, map[*front.Func]*route{}}
}

// from returns the route that a call takes, or nil.
func (s *search) from(site calls.Site) *route {
	if s == nil || site.Callee == nil || site.Callee.Body == nil || site.Callee.Virtual {
		return nil
	}
	way := s.in(site.Callee)
	if way == nil {
		return nil
	}
	// A constant argument may well switch the construct off for this caller.
	_, _, args := calls.Operands(site.Expr)
	for _, param := range way.switches {
		if i := slices.Index(site.Callee.Params, param); i >= len(args) || i >= 0 && s.u.Eval(args[i]).Known {
			return nil
		}
	}
	return way
}

func (s *search) in(f *front.Func) *route {
	if way, seen := s.routes[f]; seen {
		return way
	}
	s.routes[f] = nil
	var found *route
	try := func(n front.Node, around *regions.Region, way *route) {
		if found != nil || around.Innermost(s.shield...) != nil {
			return
		}
		if switches, ok := s.switches(f, n); ok {
			way.switches, found = switches, way
		}
	}
	front.InspectFunc(f, func(n front.Node) bool {
		if d, ok := n.(*front.Directive); ok {
			if r := s.tree.Region(d); r != nil && s.isGoal(r) {
				try(d, r.Parent, &route{goal: r})
			}
		} else if callee := front.Callee(n); callee != nil {
			if way := s.from(calls.Site{Expr: n.(front.Expr), Callee: callee}); way != nil {
				try(n, s.tree.At(f, n.Pos()), &route{goal: way.goal, call: n.(front.Expr), next: way})
			}
		}
		return found == nil
	})
	s.routes[f] = found
	return found
}

// switches returns the parameters that the conditions for reaching n test. It
// fails if n is dead, or a condition tests state that may tell callers apart.
func (c *checker) switches(f *front.Func, n front.Node) (params []*front.Var, ok bool) {
	branches, ok := c.branches(f, n)
	for _, b := range branches {
		switch b.Branch.(type) {
		case *front.If, *front.Switch:
		default:
			continue
		}
		front.Inspect(b.Cond, func(n front.Node) bool {
			e, _ := n.(front.Expr)
			switch v := front.VarOf(e); {
			case construct.Runtime(front.Callee(n)) != "", v != nil && !v.Automatic():
				ok = false
			case v != nil && v.Kind == front.Param:
				params = append(params, v)
			}
			return ok
		})
	}
	return params, ok
}

// branches returns the branches that decide, directly or not, whether n runs, nearest first.
func (c *checker) branches(f *front.Func, n front.Node) (all []*flow.Block, reached bool) {
	g := flow.Of(c.u).Graph(f)
	point, reached := g.Locate(n)
	if !reached || g.Unknown {
		return nil, false
	}
	all = slices.Clone(g.Controls(point.Block))
	for i := 0; i < len(all); i++ {
		for _, b := range g.Controls(all[i]) {
			if !slices.Contains(all, b) {
				all = append(all, b)
			}
		}
	}
	return all, true
}
