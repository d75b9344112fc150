package ompvalue

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/passes/calls"
	"github.com/hpcvet/hpcvet/internal/passes/flow"
	"github.com/hpcvet/hpcvet/internal/rules/construct"
	"github.com/hpcvet/hpcvet/passes/regions"
	"github.com/hpcvet/hpcvet/passes/sharing"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// undeferred reports whether the task may be meant to run at once, where it is created.
func undeferred(u *unit.Reading, task *regions.Region) bool {
	for outer := range task.Parent.Outward() {
		if outer.Directive.Clause("final") != nil {
			return true
		}
	}
	if c := task.Directive.Clause("if"); c != nil && len(c.Args) == 1 {
		value, known := u.Int(c.Args[0])
		return known && value == 0
	}
	return false
}

// outlasting holds the variables known to outlast a task, and whether a wait in their scope was seen.
// With tasks taken last to first, the walk from one ends at the next.
type outlasting map[sharedWith]bool

type sharedWith struct {
	v       *front.Var
	task    *front.Directive
	parent  *regions.Region
	depends bool
}

// checkLifetimes reports a local variable that a task shares and that can end before anything waits for the task.
func (o outlasting) checkLifetimes(u *unit.Reading, task *regions.Region) {
	table := sharing.Of(u)
	for _, use := range table.Uses(task) {
		v := use.Var
		if !v.Automatic() || v.Type.IsReference() || v.Func() != task.Func || table.In(task, v).Attribute != sharing.Shared {
			continue
		}
		if end := o.endBeforeWait(u, task, v); end != front.NoPos {
			reportEnded(u, task, v, use.Pos, end)
		}
	}
}

func reportEnded(u *unit.Reading, task *regions.Region, v *front.Var, use, end front.Pos) {
	u.Warnf(use, "the task shares '%s', which may no longer exist when the task runs", v.Name).
		Notef(end, "'%s' ends here, and nothing has waited for the task", v.Name).
		Notef(task.Directive.NamePos, "the task is created here")
}

// endBeforeWait returns the place where v ends with the task still pending, or NoPos.
func (o outlasting) endBeforeWait(u *unit.Reading, task *regions.Region, v *front.Var) front.Pos {
	g := flow.Of(u).Graph(task.Func)
	from, reached := g.Locate(task.Directive)
	if !reached || g.Unknown {
		return front.NoPos
	}
	var end, certain front.Pos
	waited, scope := false, scopeOf(v)
	like := func(d *front.Directive) sharedWith {
		return sharedWith{v, d, task.Parent, task.Directive.Clause("depend") != nil}
	}
	exits := g.Walk(from, func(p flow.Point) bool {
		n := p.Node()
		leave, leaves := n.(*flow.Leave)
		outer := leaves && leave.Directive.Contains(task.Directive.Pos())
		if body := task.Directive.Body; !outer && body.Pos() <= n.Pos() && n.Pos() <= body.End() {
			return true
		}
		switch n := n.(type) {
		case *front.Return:
			certain = n.Pos()
		case *flow.Enter:
			if sawWait, known := o[like(n.Directive)]; known {
				waited = waited || sawWait
				return false
			}
		case *flow.Declare:
			if n.Var == v {
				certain = n.Pos()
				return false
			}
		case *flow.Leave:
			if d := n.Directive; outer && d.Name == "task" && d.Contains(v.Pos) {
				end = d.End()
				return false
			}
		}
		stops := waits(u, n, task)
		waited = waited || stops && scope.Contains(n.Pos()) && !(outer && leave.Directive.Contains(v.Pos))
		return !stops
	})
	if exits && end == front.NoPos {
		end = task.Func.Body.End()
	}
	if end == front.NoPos && certain == front.NoPos {
		o[like(task.Directive)] = waited
	}
	// A wait that only some paths pass may go with the condition for creating the task.
	switch {
	case waited && certain != front.NoPos && end == task.Func.Body.End() && certain > task.Directive.End() && !isLast(task.Func, certain):
		return certain
	case waited:
		return front.NoPos
	case certain != front.NoPos:
		return certain
	}
	return end
}

// scopeOf returns the extent of the innermost block that v is declared in.
func scopeOf(v *front.Var) front.Span {
	scope := v.Func().Body.Span
	front.Inspect(v.Func().Body, func(n front.Node) bool {
		if block, ok := n.(*front.Block); ok && block.Contains(v.Pos) {
			scope = block.Span
		}
		return n.Pos() <= v.Pos && v.Pos <= n.End()
	})
	return scope
}

func isLast(f *front.Func, pos front.Pos) bool { return f.Body.Stmts[len(f.Body.Stmts)-1].Pos() == pos }

// waits reports whether the task may be complete once n has run.
func waits(u *unit.Reading, n front.Node, task *regions.Region) bool {
	switch n := n.(type) {
	case *front.Directive:
		return n.Has("taskwait", "barrier")
	case *flow.Enter:
		return n.Directive.Has("metadirective") || n.Directive.Clause("depend") != nil && task.Directive.Clause("depend") != nil &&
			n.Directive != task.Directive && (!n.Directive.Has("task") || n.Directive.Clause("if") != nil)
	case *flow.Leave:
		d := n.Directive
		return d.Has("parallel", "taskgroup", "target", "taskloop") && d != task.Directive && d.Contains(task.Directive.Pos()) ||
			construct.NeedsTeam(d) && d.Clause("nowait") == nil
	}
	var sites []calls.Site
	flow.Inspect(n, func(inner front.Node) bool {
		if callee := front.Callee(inner); callee != nil {
			sites = append(sites, calls.Site{Expr: inner.(front.Expr), Callee: callee})
		}
		return true
	})
	return calls.Of(u).Find(sites, func(site calls.Site) bool {
		return slices.ContainsFunc(regions.Of(u).Roots(site.Callee), func(r *regions.Region) bool {
			return r.Directive.Name == "taskwait" || construct.NeedsTeam(r.Directive)
		})
	}) != nil
}
