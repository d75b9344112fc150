package ompblock

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/rules/branches"
	"github.com/hpcvet/hpcvet/internal/rules/construct"
	"github.com/hpcvet/hpcvet/internal/rules/dialect"
	"github.com/hpcvet/hpcvet/passes/regions"
	"github.com/hpcvet/hpcvet/passes/unit"
)

func checkFortran(u *unit.Reading) {
	if u.Options.Directives != front.OpenMP {
		return
	}
	branches.CheckFortran(u, func(r *regions.Region) dialect.Objectors {
		return dialect.If(!r.Directive.Has("metadirective", "allocate"), dialect.All)
	})
	for _, d := range u.Directives {
		construct.FortranPlacement(u, d)
	}
	for _, r := range regions.Of(u).All {
		switch d := r.Directive; {
		case d.Name == "section" && construct.Last(r.Parent) != "sections" && !slices.ContainsFunc(u.Directives, lostItsSections):
			u.Errorf(d.NamePos, "'section' must stand directly in a 'sections' construct")
		case d.Name == "critical" && d.Match != nil && construct.CriticalName(d) != construct.CriticalName(d.Match) && !d.Malformed():
			construct.Note(u.Errorf(d.Match.NamePos, "'end critical' must repeat the name of its section, and no other"), d)
		case d.Name == "dispatch":
			fortranDispatch(u, d)
		case d.Has("workshare"):
			workshare{u, d}.statements(d.Body)
		}
		fortranPure(u, r)
	}
}

func lostItsSections(d *front.Directive) bool {
	return d.Has("sections") && d.Body == nil && d.Malformed()
}

func fortranDispatch(u *unit.Reading, d *front.Directive) {
	switch s := d.Body.(type) {
	case *front.ExprStmt, *front.BadStmt:
		return
	case *front.Assign:
		switch s.Y.(type) {
		case *front.Call, *front.Applied:
			return
		}
	}
	at := d.NamePos
	if d.Body != nil {
		at = d.Body.Pos()
	}
	u.Errorf(at, "'dispatch' must be followed by a call, or by the assignment of a function's result")
}

// fortranPure reports a directive that has side effects in a pure procedure.
func fortranPure(u *unit.Reading, r *regions.Region) {
	d := r.Directive
	harmless := d.Name == "simd" || regions.IsTransform(d) || d.Has("metadirective", "assume", "error", "scan")
	if r.Func.Has(front.Pure) && construct.Executable(d) && !harmless {
		dialect.Reportf(u, dialect.OnlyGFortran, d.NamePos, "'%s' cannot stand in the pure procedure '%s'", d.Name, r.Func.Name)
	}
}

// workshare checks that the statements of the construct are of the kinds that can be divided.
type workshare struct {
	u *unit.Reading
	d *front.Directive
}

func (w workshare) statements(code front.Stmt) {
	front.Inspect(code, func(n front.Node) bool {
		switch n := n.(type) {
		case *front.Block, *front.Where, *front.Label, *front.BadStmt, *front.LoopControl:
			return true
		case *front.Assign:
			if n.Func != nil && !n.Func.Has(front.Elemental) {
				dialect.Reportf(w.u, dialect.OnlyFlang, n.First, "'%s' cannot divide a defined assignment that is not elemental", w.d.Name)
			}
			if !n.Pointer {
				return true
			}
		case *front.Call:
			if f := n.Func; f != nil && !f.Has(front.Pure|front.Elemental|front.StatementFunction) && !f.Model {
				w.u.Errorf(n.Pos(), "'%s' is not elemental, so it cannot be called in '%s'", f.Name, w.d.Name)
			}
			return true
		case *front.Directive:
			if n.Has("parallel") || n.Name == "" {
				return false
			} else if n.Has("atomic", "critical") {
				w.statements(n.Body)
				return false
			}
		case *front.DoConcurrent:
			if n.Forall {
				return true
			}
		case front.Expr:
			return true
		}
		w.u.Errorf(w.d.NamePos, "'%s' can hold only assignments, 'where', 'forall', 'atomic', 'critical' and 'parallel'", w.d.Name).
			Notef(n.Pos(), "this is none of them")
		return false
	})
}
