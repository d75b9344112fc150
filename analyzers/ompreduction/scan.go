package ompreduction

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/rules/construct"
	"github.com/hpcvet/hpcvet/internal/rules/dialect"
	"github.com/hpcvet/hpcvet/passes/regions"
	"github.com/hpcvet/hpcvet/passes/sharing"
	"github.com/hpcvet/hpcvet/passes/unit"
)

func checkScans(u *unit.Reading) {
	if u.Options.Directives != front.OpenMP {
		return
	}
	for _, r := range regions.Of(u).All {
		switch {
		case r.Directive.Name == "scan":
			checkScan(u, r)
		case r.Nest != nil && len(r.Nest.Loops) > 0:
			checkLoop(u, r)
		}
	}
}

// itemsOf returns the list items of the clauses of d for which test holds.
func itemsOf(d *front.Directive, test func(*front.Clause) bool) (all []front.Expr) {
	for _, c := range d.Clauses {
		if !c.Misplaced && test(c) {
			all = append(all, c.Items...)
		}
	}
	return all
}

func isInscan(c *front.Clause) bool { return c.Name == "reduction" && c.Modifier("inscan") != nil }

func isScanned(c *front.Clause) bool { return c.Name == "inclusive" || c.Name == "exclusive" }

// missing returns the items whose variable is not among the others.
func missing(items, others []front.Expr) []front.Expr {
	return slices.DeleteFunc(slices.Clone(items), func(item front.Expr) bool {
		v := sharing.Base(item)
		return v == nil || slices.ContainsFunc(others, func(other front.Expr) bool {
			return sharing.Base(other) == v || construct.Broken(other)
		})
	})
}

func checkScan(u *unit.Reading, r *regions.Region) {
	d, loop := r.Directive, r.Parent
	if construct.Last(loop) == "metadirective" {
		return
	}
	if loop == nil || loop.Nest == nil || !loop.Directive.Has("for", "simd") || loop.Directive.Has("distribute", "taskloop") || !separates(d, loop.Nest) {
		place := "the braces of a 'for'"
		if u.Options.Language == front.Fortran {
			place = "the body of a 'do'"
		}
		u.Errorf(d.NamePos, "'scan' must stand directly in %s or 'simd' loop", place)
		return
	}
	for _, sibling := range loop.Children {
		if first := sibling.Directive; first.Name == "scan" && separates(first, loop.Nest) && first.Clause("inclusive", "exclusive") != nil {
			if first.Pos() < d.Pos() && d.Clause("init_complete") == nil {
				u.Errorf(d.NamePos, "a loop can have only one 'scan' directive").Notef(first.NamePos, "the first is here")
			}
			break
		}
	}
	checkPhases(u, d, loop.Nest.Loops[len(loop.Nest.Loops)-1].Body, true)
	for _, item := range missing(itemsOf(d, isScanned), itemsOf(loop.Directive, isInscan)) {
		construct.Note(u.Errorf(item.Pos(), "'%s' is scanned, so the loop must list it in 'reduction(inscan, ...)'", u.Spelled(item)), loop.Directive)
	}
}

// checkPhases reports the jumps in code that skip the scan directive d or the phase after it.
func checkPhases(u *unit.Reading, d *front.Directive, code front.Stmt, ownLoop bool) {
	front.Inspect(code, func(n front.Node) bool {
		leaves := false
		switch n := n.(type) {
		case *front.For, *front.RangeFor, *front.While, *front.Do:
			if ownLoop {
				checkPhases(u, d, n.(front.Stmt), false)
				return false
			}
		case *front.Continue:
			leaves = ownLoop
		case *front.Goto:
			leaves = n.Target != nil && (n.Pos() < d.Pos()) != (n.Target.Pos() < d.Pos())
		}
		if leaves {
			construct.Note(dialect.Reportf(u, dialect.Spec|dialect.GCC, n.Pos(), "this jump leaves its phase of the scan loop"), d)
		}
		return true
	})
}

// separates reports whether d divides the body of the innermost loop into two phases.
func separates(d *front.Directive, nest *regions.Nest) bool {
	if len(nest.Loops) == 0 {
		return false
	}
	body, ok := nest.Loops[len(nest.Loops)-1].Body.(*front.Block)
	return ok && slices.ContainsFunc(body.Stmts, func(s front.Stmt) bool {
		for label, ok := s.(*front.Label); ok; label, ok = s.(*front.Label) {
			s = label.Body
		}
		return s == front.Stmt(d)
	})
}

func checkLoop(u *unit.Reading, r *regions.Region) {
	d := r.Directive
	at := slices.IndexFunc(d.Clauses, isInscan)
	if at < 0 || !d.Has("for", "simd") || d.Has("distribute", "taskloop") {
		return
	}
	for _, c := range d.Clauses {
		switch {
		case c.Misplaced || c.Malformed:
		case c.Name == "reduction" && !isInscan(c):
			// The official examples of OpenMP 6.0 mix them.
			who := dialect.All &^ dialect.If(dialect.OpenMPVersion(&u.Options) >= 60, dialect.Spec)
			dialect.Reportf(u, who, c.Pos(), "once one reduction of a loop has 'inscan', all must").Notef(d.Clauses[at].Pos(), "this one has it")
		case c.Name == "schedule" || c.Name == "ordered":
			dialect.Reportf(u, dialect.Spec|dialect.GCC, c.Pos(), "'%s' cannot be used with an 'inscan' reduction", c.Name).
				Notef(d.Clauses[at].Pos(), "the reduction is here")
		}
	}
	var scanned []front.Expr
	for _, child := range r.Children {
		if child.Directive.Name == "scan" || child.Directive.Name == "metadirective" {
			if child.Directive.Malformed() || child.Directive.Name == "metadirective" {
				return
			}
			scanned = append(scanned, itemsOf(child.Directive, isScanned)...)
		}
	}
	for _, item := range missing(itemsOf(d, isInscan), scanned) {
		u.Errorf(item.Pos(), "'%s' has an 'inscan' reduction, but no 'scan' directive in the loop lists it", u.Spelled(item))
	}
}
