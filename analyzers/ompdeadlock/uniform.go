package ompdeadlock

import (
	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/passes/access"
	"github.com/hpcvet/hpcvet/internal/passes/flow"
	"github.com/hpcvet/hpcvet/internal/rules/construct"
	"github.com/hpcvet/hpcvet/passes/regions"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// checkUniform reports n, which is or leads to a construct for the whole team,
// if the thread's number decides whether it is reached.
func (c *checker) checkUniform(f *front.Func, around *regions.Region, n front.Node, way *route) {
	code := front.Stmt(f.Body)
	if team := around.Innermost("parallel", "teams", "target"); team != nil {
		code = team.Directive.Body
	}
	branches, _ := c.branches(f, n)
	t := threads{c.u, front.Span{First: code.Pos(), Last: code.End()}, map[*front.Var]bool{}}
	for _, b := range branches {
		if b.Cond == nil || !t.team.Contains(b.Cond.Pos()) || !t.divides(b.Cond) {
			continue
		}
		if c.divided[b] {
			return
		}
		c.divided[b] = true
		level := unit.Warning
		if branch, ok := b.Branch.(*front.If); ok && waitsIn(branch.Then) && waitsIn(branch.Else) {
			level = unit.Strict // runtimes pair the barriers up, although they need not
		}
		finding := c.u.Reportf(level, n.Pos(), "only some threads of the team reach this '%s', which needs all of them", way.goal.Directive.Name)
		if _, direct := n.(*front.Directive); !direct {
			way.explain(finding)
		}
		finding.Notef(b.Cond.Pos(), "this condition depends on the thread's number")
		return
	}
}

// waitsIn reports whether s may hold a barrier.
func waitsIn(s front.Stmt) (waits bool) {
	front.Inspect(s, func(n front.Node) bool {
		d, _ := n.(*front.Directive)
		callee := front.Callee(n)
		waits = waits || d != nil && construct.NeedsTeam(d) || callee != nil && callee.Body != nil && !callee.Model
		return !waits
	})
	return waits
}

// threads knows which values differ between the threads that run a piece of code.
type threads struct {
	u      *unit.Reading
	team   front.Span
	varies map[*front.Var]bool
}

// divides reports whether a condition can be expected to hold in some threads only.
func (t threads) divides(cond front.Expr) bool {
	switch e := front.Written(cond).(type) {
	case *front.Unary:
		return e.Op == "!" && t.divides(e.X)
	case *front.Binary:
		if e.Op == "&&" || e.Op == "||" {
			return t.divides(e.X) || t.divides(e.Y)
		}
		if e.Op.Compares() {
			// With the number on both sides, as in i < start + chunk, it may cancel out.
			return t.numbered(e.X) && !t.involved(e.Y) && !t.spansTeam(e.Op, e.Y) || t.numbered(e.Y) && !t.involved(e.X)
		}
	}
	return t.numbered(cond)
}

// spansTeam reports whether comparing a thread's number with limit gives all threads one answer.
func (t threads) spansTeam(op front.Op, limit front.Expr) bool {
	if v := front.VarOf(limit); v != nil && access.Of(t.u).Definition(v) != nil {
		limit = access.Of(t.u).Definition(v)
	}
	value, known := t.u.Int(limit)
	return (op == "<" || op == ">=") && (known && value == 0 || construct.Runtime(front.Callee(front.Written(limit))) != "")
}

// numbered reports whether e is worked out from the thread's number by arithmetic alone.
func (t threads) numbered(e front.Expr) bool {
	switch e := front.Written(e).(type) {
	case *front.Call:
		return construct.Runtime(e.Func) == "omp_get_thread_num"
	case *front.Cast:
		return t.numbered(e.X)
	case *front.Unary:
		return e.Op != "*" && e.Op != "&" && t.numbered(e.X)
	case *front.Binary:
		if e.Op.Compares() {
			return t.divides(e)
		}
		if _, fixed := t.u.Int(e.Y); e.Op == "/" && !fixed {
			return false // the divisor may be the size of the team
		}
		return e.Func == nil && !e.Op.Assigns() && (t.numbered(e.X) && !t.involved(e.Y) || t.numbered(e.Y) && !t.involved(e.X))
	case *front.Ident:
		v := front.VarOf(e)
		return v != nil && t.numberedVar(v)
	}
	return false
}

// numberedVar reports whether all that the team's code assigns to v is numbered.
func (t threads) numberedVar(v *front.Var) bool {
	if known, seen := t.varies[v]; seen {
		return known
	}
	t.varies[v] = false
	numbered := false
	for _, value := range t.values(v) {
		if numbered = value != nil && t.numbered(value); !numbered {
			break
		}
	}
	t.varies[v] = numbered
	return numbered
}

// values returns what the team's code sets v to, with nil for what is not known.
// Updates such as v += step are left out.
func (t threads) values(v *front.Var) (all []front.Expr) {
	if !v.Automatic() {
		return nil
	}
	for _, change := range access.Of(t.u).Changes(v) {
		if change.By == nil || !t.team.Contains(change.By.Pos()) || change.Kind == access.Read|access.Write {
			continue
		}
		switch by := change.By.(type) {
		case *flow.Declare:
			all = append(all, by.Var.Init)
		case *front.Binary:
			all = append(all, by.Y)
		default:
			all = append(all, nil)
		}
	}
	return all
}

// involved reports whether the thread's number has any part in e.
func (t threads) involved(e front.Expr) (found bool) {
	seen := map[*front.Var]bool{}
	var visit func(front.Node) bool
	visit = func(n front.Node) bool {
		found = found || construct.Runtime(front.Callee(n)) == "omp_get_thread_num"
		if name, ok := n.(*front.Ident); ok {
			if v := front.VarOf(name); v != nil && !seen[v] {
				seen[v] = true
				for _, value := range t.values(v) {
					front.Inspect(value, visit)
				}
			}
		}
		return !found
	}
	front.Inspect(e, visit)
	return found
}
