package accloop

import (
	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/rules/canonical"
	"github.com/hpcvet/hpcvet/internal/rules/construct"
	"github.com/hpcvet/hpcvet/internal/rules/dialect"
	"github.com/hpcvet/hpcvet/passes/regions"
	"github.com/hpcvet/hpcvet/passes/unit"
)

func checkFortran(u *unit.Reading) {
	if u.Options.Directives != front.OpenACC {
		return
	}
	for _, r := range regions.Of(u).All {
		if r.Nest == nil {
			continue
		}
		d := r.Directive
		canonical.FortranCounters(u, r)
		if inner, ok := r.Nest.Stop.(*front.Directive); ok && inner.Name == "loop" && r.Nest.Found > 0 {
			construct.Note(u.Errorf(inner.NamePos, "this loop is one of those that the directive around it joins, so it cannot have a directive of its own"), d)
			continue
		}
		// A loop that runs in order needs no count.
		uncounted := dialect.GFortran | dialect.If(d.Clause("seq") == nil, dialect.Spec)
		if endless, ok := regions.Unwrap(r.Nest.Stop).(*front.DoWhile); ok && endless.Cond == nil && d.Clause("tile") == nil {
			uncounted |= dialect.Flang
		}
		if canonical.FortranNest(u, r, uncounted, dialect.All) {
			fortranLoops(u, r)
		}
	}
}

func fortranLoops(u *unit.Reading, r *regions.Region) {
	nest := r.Nest
	for i, l := range nest.Loops {
		if _, concurrent := l.Stmt.(*front.DoConcurrent); concurrent {
			if c := nest.DepthFrom; c != nil {
				u.Errorf(c.First, "'%s' cannot be used on 'do concurrent'", c.Written)
			}
			return
		}
		for _, part := range []front.Expr{l.Start, l.Bound, l.Step} {
			if use := canonical.OuterCounter(part, nest.Loops[:i]); use != nil && nest.DepthFrom != nil {
				dialect.Reportf(u, dialect.InFortran(nest.DepthFrom.Name == "collapse", true), nest.DepthFrom.First, "the loops that '%s' joins cannot depend on each other's counters", nest.DepthFrom.Written).
					Notef(use.First, "this one depends on '%s'", use.Name)
				break
			}
		}
	}
	if s := canonical.Between(nest); s != nil && nest.DepthFrom != nil && nest.DepthFrom.Modifier("force") == nil {
		dialect.Reportf(u, dialect.InFortran(false, s.Pos() < nest.Loops[len(nest.Loops)-1].Stmt.Pos()), s.Pos(), "this stands between the loops that '%s' joins, which must be tightly nested", nest.DepthFrom.Written)
	}
}
