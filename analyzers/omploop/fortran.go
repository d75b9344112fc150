package omploop

import (
	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/rules/canonical"
	"github.com/hpcvet/hpcvet/internal/rules/clauses"
	"github.com/hpcvet/hpcvet/internal/rules/construct"
	"github.com/hpcvet/hpcvet/internal/rules/dialect"
	"github.com/hpcvet/hpcvet/internal/rules/fortranitem"
	"github.com/hpcvet/hpcvet/internal/spec/grammar"
	"github.com/hpcvet/hpcvet/passes/regions"
	"github.com/hpcvet/hpcvet/passes/sharing"
	"github.com/hpcvet/hpcvet/passes/unit"
)

func checkFortran(u *unit.Reading) {
	if u.Options.Directives != front.OpenMP {
		return
	}
	for _, r := range regions.Of(u).All {
		if r.Directive.Name == "ordered" {
			fortranDoacross(u, r)
		}
		if r.Nest == nil {
			continue
		}
		canonical.FortranCounters(u, r)
		if fortranUnrolled(u, r) || canonical.FortranNest(u, r, dialect.All, dialect.All) {
			fortranLoops(u, r)
		}
	}
}

// fortranUnrolled reports a directive whose loop is unrolled so that none is left.
func fortranUnrolled(u *unit.Reading, r *regions.Region) bool {
	inner, ok := r.Nest.Stop.(*front.Directive)
	if ok = ok && inner.Name == "unroll" && inner.Clause("partial") == nil; ok {
		construct.Note(u.Errorf(r.Directive.NamePos, "'%s' needs a loop, and an 'unroll' without 'partial' leaves none", r.Directive.Name), inner)
	}
	return ok
}

func fortranLoops(u *unit.Reading, r *regions.Region) {
	d, nest := r.Directive, r.Nest
	for i, l := range nest.Loops {
		if loop, ok := l.Stmt.(*front.DoConcurrent); ok {
			if !d.Has("loop") {
				construct.Note(u.Errorf(loop.First, "'%s' cannot take 'do concurrent'; only 'loop' can", d.Name), d)
			}
			if c := nest.DepthFrom; c != nil && nest.Depth > 1 {
				u.Errorf(c.First, "'%s' cannot be used on 'do concurrent'", c.Written)
			}
			return
		}
		if l.Counter != nil && sharing.Of(u).Threadprivate(l.Counter) != nil {
			u.Errorf(l.Stmt.Pos(), "the counter '%s' of a loop of '%s' cannot be threadprivate", l.Counter.Name, d.Name)
		}
		if use := canonical.OuterCounter(l.Step, nest.Loops[:i]); use != nil && l.Divided {
			dialect.Reportf(u, dialect.OnlyGFortran, use.First, "the step of a collapsed loop cannot depend on the counter '%s'", use.Name)
		}
		for v := range fortranitem.Whole(d, "firstprivate", "reduction", "shared") {
			if v.Var == l.Counter {
				dialect.Reportf(u, dialect.InFortran(v.Clause.Name == "firstprivate", true), v.Item.Pos(), "'%s' counts a loop of '%s', so it cannot be in '%s'", v.Name, d.Name, v.Clause.Written)
			}
		}
	}
	if s := canonical.Between(nest); s != nil {
		who := dialect.GFortran | dialect.If(clauses.Before(u, 50) || d.Clause("ordered") != nil || regions.IsTransform(d), dialect.Spec)
		dialect.Reportf(u, who, s.Pos(), "this stands between the loops of '%s', which must be perfectly nested", d.Name)
		if nest.DepthFrom != nil {
			dialect.Reportf(u, dialect.Flang, nest.DepthFrom.First, "Flang needs the loops of '%s' perfectly nested", nest.DepthFrom.Written).Notef(s.Pos(), "this stands between them")
		}
	}
	for i, l := range nest.Loops {
		if use := canonical.OuterCounter(l.Bound, nest.Loops[:i]); use != nil && nest.DepthFrom != nil {
			dialect.Reportf(u, dialect.Flang|dialect.If(clauses.Before(u, 50), dialect.Spec), nest.DepthFrom.First,
				"the loops of '%s' must not depend on each other's counters, in Flang and before OpenMP 5.0", nest.DepthFrom.Written).Notef(use.First, "this one depends on '%s'", use.Name)
		}
	}
	if ordered, collapse := d.Clause("ordered"), d.Clause("collapse"); ordered != nil && collapse != nil && len(ordered.Args)+len(collapse.Args) == 2 {
		depth, known := u.Int(ordered.Args[0])
		if collapsed, alsoKnown := u.Int(collapse.Args[0]); known && alsoKnown && depth < collapsed {
			u.Errorf(ordered.First, "'ordered' covers %d loops, which is fewer than the %d of 'collapse'", depth, collapsed)
		}
	}
}

// fortranDoacross checks an ordered directive against the ordered clause of its loop.
func fortranDoacross(u *unit.Reading, r *regions.Region) {
	d, loop := r.Directive, r.Parent
	var ordered *front.Clause
	if loop != nil && loop.Nest != nil {
		ordered = loop.Directive.Clause("ordered")
	}
	crosses := d.Clause("depend", "doacross")
	switch {
	case loop != nil && loop.Directive.Malformed():
	case crosses == nil:
		if ordered != nil && ordered.Args != nil {
			construct.Note(u.Errorf(d.NamePos, "in a loop whose 'ordered' clause has a number, 'ordered' needs 'doacross' or 'depend'"), loop.Directive)
		}
	case ordered == nil || ordered.Args == nil:
		u.Errorf(crosses.First, "'ordered %s' must stand directly in a loop whose 'ordered' clause has a number", crosses.Written)
	default:
		for c := range clauses.Taken(d, "depend", "doacross") {
			if c.Modifier("sink") != nil && c.Keyword == "" && !c.Malformed {
				fortranSink(u, c, ordered, loop.Nest)
			}
		}
	}
}

func fortranSink(u *unit.Reading, c, ordered *front.Clause, nest *regions.Nest) {
	if depth, known := u.Int(ordered.Args[0]); known && int(depth) != len(c.Args) {
		u.Errorf(c.First, "the sink names %d loops, but 'ordered' covers %d", len(c.Args), depth)
		return
	}
	for i, arg := range c.Args {
		if offset, ok := arg.(*front.Binary); ok && (offset.Op == "+" || offset.Op == "-") {
			clauses.Demand(u, offset.Y, grammar.NeedInteger|grammar.NeedConstant, "the offset in a sink")
			arg = offset.X
		}
		if i >= len(nest.Loops) || nest.Loops[i].Counter == nil || fortranitem.FormOf(arg) == fortranitem.Unknown {
			continue
		}
		if counter := nest.Loops[i].Counter; front.VarOf(arg) != counter {
			u.Errorf(arg.Pos(), "this place of the sink is for the counter '%s', not for '%s'", counter.Name, u.Text(arg))
		}
	}
}
