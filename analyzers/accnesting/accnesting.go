// Package accnesting checks the nesting of OpenACC constructs and of their levels of parallelism.
package accnesting

import (
	_ "embed"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/passes/calls"
	"github.com/hpcvet/hpcvet/internal/rules/construct"
	"github.com/hpcvet/hpcvet/internal/rules/dialect"
	"github.com/hpcvet/hpcvet/passes/regions"
	"github.com/hpcvet/hpcvet/passes/unit"
)

//go:embed doc.md
var doc string

// Analyzer is the accnesting check.
var Analyzer = &analysis.Analyzer{
	Name:     "accnesting",
	Doc:      doc,
	Requires: []*analysis.Analyzer{unit.Analyzer, regions.Analyzer, calls.Analyzer},
	Run:      unit.EachIn(check, front.C, front.CXX, front.Fortran),
}

const clangPasses = dialect.Spec | dialect.GCC | dialect.GFortran

// A level of parallelism is coarser than those below it. The dimensions of
// gang count upward from it.
const (
	seq = iota
	vector
	worker
	gang
)

// level is a gang, worker, vector or seq clause.
type level struct {
	*front.Clause
	rank int64
}

func levelsOf(u *unit.Reading, d *front.Directive) (levels []level) {
	for _, c := range d.Clauses {
		switch {
		case c.Misplaced:
		case c.Name == "seq" && d.Name == "routine":
			levels = append(levels, level{c, seq})
		case c.Name == "vector":
			levels = append(levels, level{c, vector})
		case c.Name == "worker":
			levels = append(levels, level{c, worker})
		case c.Name == "gang":
			dim, known := int64(1), true
			if m := c.Modifier("dim"); m != nil && len(m.Args) == 1 {
				dim, known = u.Int(m.Args[0])
			}
			if known && dim > 0 {
				levels = append(levels, level{c, gang + dim - 1})
			}
		}
	}
	return levels
}

// sameDevice reports whether two clauses surely apply to one kind of device.
func sameDevice(a, b level) bool {
	if a.DeviceType == nil || b.DeviceType == nil {
		return a.DeviceType == b.DeviceType
	}
	for _, x := range a.DeviceType.Modifiers {
		for _, y := range b.DeviceType.Modifiers {
			if x.Name == y.Name {
				return true
			}
		}
	}
	return false
}

type checker struct {
	u        *unit.Reading
	tree     *regions.Tree
	routines construct.Routines
}

func check(u *unit.Reading) {
	if u.Options.Directives != front.OpenACC || len(u.Directives) == 0 {
		return
	}
	c := checker{u, regions.Of(u), construct.RoutinesOf(u.Unit)}
	for _, r := range c.tree.All {
		if r.Directive.Name == "loop" {
			c.loop(r)
		} else {
			c.onDevice(r)
		}
	}
	if len(c.routines) > 0 {
		for _, f := range u.Funcs {
			if len(c.tree.Roots(f)) > 0 || c.routines.Of(f) != nil {
				c.calls(f)
			}
		}
	}
}

func compute(r *regions.Region) *regions.Region { return r.Innermost("parallel", "serial", "kernels") }

// taken returns the loop around r, up to its compute construct, and its clause that leaves no room for wanted.
func (c checker) taken(r *regions.Region, wanted level) (*regions.Region, level) {
	for outer := range r.Outward() {
		for _, used := range levelsOf(c.u, outer.Directive) {
			if outer.Nest != nil && wanted.rank >= used.rank {
				return outer, used
			}
		}
		if construct.Computes(outer.Directive) {
			break
		}
	}
	return nil, level{}
}

func (c checker) loop(r *regions.Region) {
	u, d := c.u, r.Directive
	around := compute(r)
	for _, wanted := range levelsOf(u, d) {
		outer, used := c.taken(r.Parent, wanted)
		if outer == nil {
			continue
		}
		clangSees := used.rank < gang || outer.Directive.Has("kernels") || around != nil && around.Directive.Name == "kernels"
		who := dialect.If(sameDevice(wanted, used), clangPasses|dialect.Flang) | dialect.If(clangSees, dialect.Clang)
		severity := dialect.Level(&u.Options, who)
		// In kernels, NVIDIA's compiler takes a repeated level for another dimension of the grid.
		if around != nil && around.Directive.Has("kernels") && !dialect.IsKnown(&u.Options) {
			severity = min(severity, unit.Warning)
		}
		u.Reportf(severity, wanted.Pos(), "a '%s' loop cannot stand inside a '%s' loop; levels must get finer, from gang to worker to vector",
			u.Spelled(wanted.Clause), u.Spelled(used.Clause)).Notef(used.Pos(), "the outer loop has its level here")
		return
	}
	if around == nil && compute(c.tree.Around(r.Func)) == nil {
		c.orphanedLoop(r)
	}
}

func (c checker) orphanedLoop(r *regions.Region) {
	u, d, routine := c.u, r.Directive, c.routines.Of(r.Func)
	if routine == nil {
		// In Fortran, a routine directive in a caller's file may name the procedure.
		if !u.Incomplete && r.Func.Fortran == nil && r.Func.Kind != front.LambdaBody && r.Parent.Innermost("loop") == nil {
			dialect.Reportf(u, dialect.GCC|dialect.If(!c.usedOnDevice(r.Func), dialect.Spec), d.NamePos,
				"this 'loop' is in no compute construct, and '%s' has no 'routine' directive, so nothing runs it in parallel", r.Func.Name)
		}
		return
	}
	for _, wanted := range levelsOf(u, d) {
		c.withinRoutine(routine, wanted, wanted.Pos(), "a '"+u.Text(wanted.Clause)+"' loop")
		if reduction := d.Clause("reduction"); reduction != nil && wanted.rank >= gang {
			dialect.Reportf(u, clangPasses, reduction.Pos(), "a gang loop outside a compute construct cannot have a reduction")
		}
	}
}

// usedOnDevice reports whether f is a routine by implication: device code calls it, or a routine is bound to it.
func (c checker) usedOnDevice(f *front.Func) bool {
	for _, d := range c.u.Directives {
		if bind := d.Clause("bind"); bind != nil && strings.Trim(bind.Keyword, `"`) == f.Name {
			return true
		}
	}
	return slices.ContainsFunc(calls.Of(c.u).To(f), func(site calls.Site) bool {
		return compute(c.tree.At(site.Caller, site.Expr.Pos())) != nil || c.routines.Of(site.Caller) != nil
	})
}

// withinRoutine reports something at the level wanted, in a routine of a finer one.
func (c checker) withinRoutine(routine *front.Directive, wanted level, at front.Pos, what string) {
	for _, own := range levelsOf(c.u, routine) {
		if wanted.rank > own.rank && sameDevice(wanted, own) {
			dialect.Reportf(c.u, clangPasses, at, "%s needs more parallelism than a '%s' routine has", what, c.u.Spelled(own.Clause)).
				Notef(own.Pos(), "the enclosing routine gets its level here")
			return
		}
	}
}

func (c checker) calls(f *front.Func) {
	front.InspectFunc(f, func(n front.Node) bool {
		callee := front.Callee(n)
		routine := c.routines.Of(callee)
		if routine == nil {
			return true
		}
		r := c.tree.At(f, n.Pos())
		for _, wanted := range levelsOf(c.u, routine) {
			what := "the call of the '" + c.u.Text(wanted.Clause) + "' routine '" + callee.Name + "'"
			if outer, used := c.taken(r, wanted); outer != nil && sameDevice(wanted, used) {
				dialect.Reportf(c.u, clangPasses, n.Pos(), "%s cannot stand inside a '%s' loop", what, c.u.Spelled(used.Clause)).
					Notef(used.Pos(), "the loop has its level here").Notef(wanted.Pos(), "the routine has its level here")
			} else if own := c.routines.Of(f); own != nil && compute(r) == nil {
				c.withinRoutine(own, wanted, n.Pos(), what)
			}
		}
		return true
	})
}

// onDevice reports a directive that only the host can carry out, in code for the device.
func (c checker) onDevice(r *regions.Region) {
	d := r.Directive
	const gnu = dialect.GCC | dialect.GFortran
	who := gnu
	switch construct.First(d) {
	case "parallel", "serial", "kernels", "data", "host_data", "enter data", "exit data", "update":
	case "init", "shutdown", "set":
		who = dialect.OnlyFlang
	default:
		return
	}
	subject := "GCC does not take '" + d.Name + "'"
	if who == dialect.OnlyFlang {
		subject = "'" + d.Name + "' cannot stand"
	}
	if outer := compute(r.Parent); outer != nil {
		construct.Note(dialect.Reportf(c.u, who, d.NamePos, "%s inside a '%s' construct", subject, outer.Directive.Name), outer.Directive)
	} else if routine := c.routines.Of(r.Func); routine != nil && who == gnu {
		construct.Note(dialect.Reportf(c.u, who, d.NamePos, "%s inside a routine", subject), routine)
	}
}
