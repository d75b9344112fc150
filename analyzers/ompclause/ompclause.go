// Package ompclause checks which clauses and modifiers an OpenMP directive has.
package ompclause

import (
	_ "embed"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/rules/clauses"
	"github.com/hpcvet/hpcvet/internal/rules/dialect"
	"github.com/hpcvet/hpcvet/internal/spec/grammar"
	"github.com/hpcvet/hpcvet/passes/regions"
	"github.com/hpcvet/hpcvet/passes/unit"
)

//go:embed doc.md
var doc string

// Analyzer is the check.
var Analyzer = &analysis.Analyzer{
	Name:     "ompclause",
	Doc:      doc,
	Requires: []*analysis.Analyzer{unit.Analyzer, regions.Analyzer},
	Run:      unit.EachIn(check, front.C, front.CXX, front.Fortran),
}

func check(u *unit.Reading) {
	for d := range clauses.Directives(u, front.OpenMP) {
		clauses.Misplaced(u, d)
		// An assumption may be some compiler's own, which leaves no clause.
		if !grammar.Takes(d, "holds") || d.Header.Last.Token()-d.NamePos.Token() <= strings.Count(d.Name, " ") {
			clauses.Missing(u, d, dialect.All&^dialect.If(d.Name == "assume", dialect.Clang))
		}
		clauses.Pairs(d, scope, func(earlier, c *front.Clause) bool { return pair(u, d, earlier, c) })
		for c := range clauses.Taken(d) {
			modifiers(u, d, c)
		}
		loopClauses(u, d)
		byDirective(u, d)
	}
}

// leafOf returns the directive that a clause's modifier names, or "".
func leafOf(c *front.Clause) string {
	if named := c.WithRole(front.RoleDirective); named != nil {
		return named.Name
	}
	return ""
}

// categoryOf returns the kind of variable that a default or defaultmap clause is limited to, or "".
func categoryOf(c *front.Clause) string {
	if category := c.Modifier("scalar", "aggregate", "pointer", "allocatable"); category != nil {
		return category.Name
	}
	return ""
}

// scope tells apart the clauses that may be repeated for different leaves or categories.
func scope(c *front.Clause) string { return leafOf(c) + " " + categoryOf(c) }

// pair reports whether c repeats or contradicts an earlier clause, with a finding.
func pair(u *unit.Reading, d *front.Directive, earlier, c *front.Clause) bool {
	overlap := func(a, b string) bool { return a == b || a == "" || b == "" }
	conflict := func(format string, args ...any) bool {
		clauses.Conflict(u, dialect.All, earlier, c, format, args...)
		return true
	}
	switch {
	case d.Match != nil && d.Name == "single" && clauses.Exclude(d, earlier.Name, c.Name):
		// One may be on the end directive, far from the other.
		u.Errorf(d.Clause("nowait").First, "'single' cannot have 'nowait', since the threads wait for its 'copyprivate'").
			Notef(d.Clause("copyprivate").First, "that clause is here")
		return true
	case clauses.Exclude(d, earlier.Name, c.Name):
		return conflict("'%s' takes only one of '%s' and '%s'", d.Name, earlier.Name, c.Name)
	case earlier.Name == "default" && c.Name == "defaultmap":
		if d.Has("target") && earlier.Keyword != "shared" && dialect.OpenMPVersion(&u.Options) >= 60 && overlap(categoryOf(earlier), categoryOf(c)) {
			clauses.Conflict(u, dialect.Clang, earlier, c, "Clang takes 'default(%s)' on 'target' for a 'defaultmap', so this is a second one", earlier.Keyword)
		}
	case earlier.Name != c.Name:
	case d.Name == "scan", d.Name == "depobj":
		return conflict("'%s' takes only one '%s' clause", d.Name, c.Name)
	case c.Name == "order" && clauses.Before(u, 51) && u.Options.Language != front.Fortran:
	case !grammar.ClauseOf(d, c).Unique || !overlap(leafOf(earlier), leafOf(c)) || !overlap(categoryOf(earlier), categoryOf(c)):
	case categoryOf(earlier) != "" || categoryOf(c) != "":
		return conflict("two '%s' clauses apply to %s variables", c.Name, max(categoryOf(earlier), categoryOf(c)))
	case leafOf(earlier) != "" || leafOf(c) != "":
		return conflict("two '%s' clauses apply to '%s'", c.Name, max(leafOf(earlier), leafOf(c)))
	default:
		return conflict("'%s' takes only one '%s' clause", d.Name, c.Name)
	}
	return false
}

// loopClauses checks the clauses that say in which order iterations run.
func loopClauses(u *unit.Reading, d *front.Directive) {
	ordered, schedule := d.Clause("ordered"), d.Clause("schedule")
	clauses.Conflict(u, dialect.All, ordered, d.Clause("order"), "'ordered' cannot go with 'order(concurrent)'")
	if d.Name == "simd" {
		clauses.Conflict(u, dialect.Flang, d.Clause("safelen"), d.Clause("order"), "'safelen' cannot go with 'order(concurrent)'")
	}
	if ordered != nil && ordered.Args != nil {
		clauses.Conflict(u, dialect.All, ordered, d.Clause("linear"), "'linear' cannot go with an 'ordered' clause that has a number")
	}
	for c := range clauses.Taken(d, "reduction") {
		if c.Modifier("inscan") != nil {
			clauses.Conflict(u, dialect.Spec|dialect.GCC, c, ordered, "an 'inscan' reduction cannot go with 'ordered'")
			clauses.Conflict(u, dialect.Spec|dialect.GCC, c, schedule, "an 'inscan' reduction cannot go with 'schedule'")
			break
		}
	}
	// Misplaced ones count here, since Clang takes the clause on some directives that lack it.
	for _, c := range d.Clauses {
		if c.Name == "schedule" && c.Args != nil && (c.Keyword == "auto" || c.Keyword == "runtime") {
			u.Errorf(c.Args[0].Pos(), "the schedule '%s' takes no chunk size", c.Keyword)
		}
	}
	for c := range clauses.Taken(d, "schedule") {
		nonmonotonic := c.Modifier("nonmonotonic")
		if nonmonotonic == nil {
			continue
		}
		clauses.Conflict(u, dialect.All, c, ordered, "a 'nonmonotonic' schedule cannot go with 'ordered'")
		if clauses.Before(u, 50) && slices.Contains([]string{"static", "auto", "runtime"}, c.Keyword) {
			u.Errorf(nonmonotonic.First, "'nonmonotonic' with the schedule '%s' %s", c.Keyword, clauses.TooOld(u, 50))
		}
	}
}
