// Package accsharing checks OpenACC's private copies, reductions and default(none).
package accsharing

import (
	_ "embed"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/rules/clauses"
	"github.com/hpcvet/hpcvet/internal/rules/dialect"
	"github.com/hpcvet/hpcvet/internal/rules/listitem"
	"github.com/hpcvet/hpcvet/internal/spec/items"
	"github.com/hpcvet/hpcvet/passes/regions"
	"github.com/hpcvet/hpcvet/passes/sharing"
	"github.com/hpcvet/hpcvet/passes/unit"
)

//go:embed doc.md
var doc string

// Analyzer is the check.
var Analyzer = &analysis.Analyzer{
	Name:     "accsharing",
	Doc:      doc,
	Requires: []*analysis.Analyzer{unit.Analyzer, regions.Analyzer, sharing.Analyzer},
	Run:      unit.PerLanguage(check, checkFortran),
}

func check(u *unit.Reading) {
	for d := range clauses.Directives(u, front.OpenACC) {
		r := regions.Of(u).Region(d)
		if r == nil || d.Body == nil {
			continue
		}
		checkRepeats(u, d)
		listitem.CheckLeftOver(u, d)
		for c, item := range items.Items(d, "private", "firstprivate", "reduction") {
			if c.Name != "reduction" {
				checkCopy(u, d, c, item)
			} else if front.VarOf(items.Array(item)) != nil && checkReduction(u, c, item) {
				checkSameOperator(u, r, c, item)
			}
		}
		if sharing.Offloads(d) {
			checkUnlisted(u, r)
		}
	}
}

func checkRepeats(u *unit.Reading, d *front.Directive) {
	type listing struct {
		clause *front.Clause
		item   front.Expr
	}
	seen := map[*front.Var]listing{}
	for c, item := range items.Items(d, "private", "firstprivate", "reduction", "copy", "copyin", "copyout", "create", "present", "no_create", "deviceptr") {
		v := front.VarOf(item)
		first, again := seen[v]
		if v == nil || !again {
			seen[v] = listing{c, item}
			continue
		}
		if who := objectors(d, first.clause, c); c.Name == first.clause.Name {
			dialect.Reportf(u, who, item.Pos(), "'%s' is listed twice in %s", v.Name, c.Name).Notef(first.item.Pos(), "it is first listed here")
		} else {
			dialect.Reportf(u, who, item.Pos(), "'%s' cannot be listed in both %s and %s", v.Name, first.clause.Name, c.Name).Notef(first.item.Pos(), "it is first listed here")
		}
	}
}

// objectors returns who minds one variable in two clauses of d.
func objectors(d *front.Directive, a, b *front.Clause) dialect.Objectors {
	either := func(name string) bool { return a.Name == name || b.Name == name }
	switch {
	case a.Name == b.Name:
		return dialect.GCC | dialect.If(items.Operator(a) != items.Operator(b), dialect.Spec)
	case either("private") && either("reduction"):
		return dialect.Spec | dialect.GCC
	case either("reduction"), either("private") && d.Has("loop"):
		return dialect.Nobody
	}
	return dialect.GCC | dialect.If(either("private") || either("firstprivate"), dialect.Spec)
}

func checkCopy(u *unit.Reading, d *front.Directive, c *front.Clause, item front.Expr) {
	constructor := front.DefaultConstructor
	if c.Name == "firstprivate" {
		constructor = front.CopyConstructor
	} else if listitem.IsReadOnly(item.Type()) {
		dialect.Reportf(u, dialect.Spec|dialect.GCC, item.Pos(), "'%s' is const, so its private copy could never be given a value", u.Spelled(item))
		return
	}
	if lack := listitem.Lacks(u.Unit, item.Type(), d.Parent, constructor, front.TheDestructor); lack != nil {
		who := dialect.Spec | dialect.GCC | dialect.If(items.Array(item).Type().Kind != front.Pointer, dialect.Clang)
		dialect.Reportf(u, who, item.Pos(), "'%s' cannot be %s: %s", u.Spelled(item), c.Name, lack.Reason).Notef(lack.Pos(item.Type().Element().Class.Pos), "it is declared here")
	}
}

func checkUnlisted(u *unit.Reading, r *regions.Region) {
	hasDefault := false
	for around := range r.Outward() {
		if around.Directive.Malformed() {
			return
		}
		hasDefault = hasDefault || around.Directive.Clause("default") != nil
	}
	if !hasDefault {
		return
	}
	table := sharing.Of(u)
	for _, use := range table.Uses(r) {
		s, _ := table.OnDevice(r, use.Var)
		if s.Attribute != sharing.Unlisted || isReducedInside(r, use.Var) {
			continue
		}
		if at := listitem.NeedsListing(u.Unit, r.Directive.Body, use); at != front.NoPos {
			dialect.Reportf(u, dialect.Spec|dialect.GCC, at, "'%s' is used under default(none), but no clause puts it on the device or makes it private", use.Var.Name).
				Notef(s.Clause.Pos(), "the clause is here")
		}
	}
}

// isReducedInside reports whether a loop in r reduces v, which implies a copy clause.
func isReducedInside(r *regions.Region, v *front.Var) bool {
	for _, inner := range r.Children {
		for _, item := range items.Items(inner.Directive, "reduction") {
			if sharing.Base(item) == v {
				return true
			}
		}
		if isReducedInside(inner, v) {
			return true
		}
	}
	return false
}
