package canonical

import (
	"fmt"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/rules/construct"
	"github.com/hpcvet/hpcvet/internal/rules/dialect"
	"github.com/hpcvet/hpcvet/passes/regions"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// FortranNest reports a Fortran loop directive that has too few loops, and reports whether it has enough.
// The objectors are those to a loop that is not counted, and to a nest that is too shallow.
func FortranNest(u *unit.Reading, r *regions.Region, uncounted, shallow dialect.Objectors) bool {
	d, nest := r.Directive, r.Nest
	if nest.Found == nest.Depth {
		return true
	}
	stop := firstOf(nest.Stop)
	inner, ok := stop.(*front.Directive)
	mayBecomeLoop := ok && (inner.Name == "" || inner.Name == "metadirective" || regions.IsTransform(inner))
	if mayBecomeLoop || nest.Stop != nil && construct.Broken(nest.Stop) {
		return false // what is broken has its own finding
	} else if ok && nest.Found == 0 && inner.Association == front.OnLoop && d.Model == front.OpenMP {
		construct.Note(u.Errorf(inner.NamePos, "only a loop transformation can stand between '%s' and its loop, and '%s' is none", d.Name, inner.Name), d)
		return false
	}
	if loop, ok := stop.(*front.DoWhile); ok {
		what := "'do while' loop"
		if loop.Cond == nil {
			what = "'do' loop without a counter"
		}
		const message = "'%s' cannot take a %s, whose number of iterations is not known beforehand"
		if nest.Found == 0 && d.Model == front.OpenACC {
			dialect.Reportf(u, uncounted, d.NamePos, message, d.Name, what).Notef(loop.First, "the loop is here")
		} else {
			construct.Note(dialect.Reportf(u, uncounted, loop.First, message, d.Name, what), d)
		}
		return false
	}
	var finding *unit.Finding
	switch {
	case nest.Found == 0 && len(nest.Transforms) == 0:
		finding = u.Errorf(d.NamePos, "'%s' must be followed by a 'do' loop", d.Name)
	case nest.DepthFrom != nil:
		finding = dialect.Reportf(u, shallow, nest.DepthFrom.First, "'%s' needs %d nested loops, but %s", nest.DepthFrom.Written, nest.Depth, thereAre(nest.Found))
	default:
		finding = dialect.Reportf(u, shallow, d.NamePos, "'%s' needs %d nested loops, but %s", d.Name, nest.Depth, thereAre(nest.Found))
	}
	if stop != nil {
		finding.Notef(stop.Pos(), "this stands where a loop should")
	}
	return false
}

func thereAre(n int) string {
	if n == 1 {
		return "there is 1"
	}
	return fmt.Sprintf("there are %d", n)
}

// firstOf returns the first statement of a block, or else s itself.
func firstOf(s front.Stmt) front.Stmt {
	if block, ok := s.(*front.Block); ok && len(block.Stmts) > 0 {
		return regions.Unlabelled(block.Stmts[0])
	}
	return s
}

// FortranCounters reports the counters of a nest that are no integers.
func FortranCounters(u *unit.Reading, r *regions.Region) {
	for _, l := range r.Nest.Loops {
		if v := l.Counter; v != nil && v.Type.Known() && v.Type.Category() != front.IntegerCategory {
			dialect.Reportf(u, dialect.InFortran(r.Directive.Model == front.OpenMP, true), l.Stmt.Pos(), "the counter '%s' of a loop of '%s' must be an integer, but has type '%s'", v.Name, r.Directive.Name, v.Type)
		}
	}
}

// Between returns the first statement that stands between the loops of a nest and does something, or nil.
func Between(nest *regions.Nest) front.Stmt {
	for _, l := range nest.Loops {
		for _, s := range l.Beside {
			if _, empty := regions.Unlabelled(s).(*front.Empty); !empty {
				return s
			}
		}
	}
	return nil
}

// OuterCounter returns the first use in e, which may be nil, of the counter of one of the loops.
func OuterCounter(e front.Expr, loops []*regions.Loop) (use *front.Ident) {
	front.Inspect(e, func(n front.Node) bool {
		if id, ok := n.(*front.Ident); ok && use == nil {
			for _, l := range loops {
				if l.Counter != nil && id.Object == front.Object(l.Counter) {
					use = id
				}
			}
		}
		return use == nil
	})
	return use
}
