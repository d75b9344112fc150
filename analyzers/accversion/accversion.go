// Package accversion holds OpenACC code to one version of the specification.
package accversion

import (
	_ "embed"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/rules/clauses"
	"github.com/hpcvet/hpcvet/passes/unit"
)

//go:embed doc.md
var doc string

// Analyzer is the check.
var Analyzer = &analysis.Analyzer{
	Name:     "accversion",
	Doc:      doc,
	Requires: []*analysis.Analyzer{unit.Analyzer},
	Run:      unit.EachIn(check, front.C, front.CXX, front.Fortran),
}

func check(u *unit.Reading) { clauses.Unavailable(u, front.OpenACC, arguments) }

// arguments reports the arguments that a clause gained after its first version.
func arguments(u *unit.Reading, d *front.Directive) {
	if c := d.Clause("num_gangs"); c != nil && len(c.Args) > 1 && clauses.Before(u, 33) {
		u.Errorf(c.Args[1].Pos(), "more than one value in 'num_gangs' %s", clauses.TooOld(u, 33))
	}
	if clauses.Before(u, 27) && u.Options.Language != front.Fortran {
		wholeReductions(u, d)
	}
}

// wholeReductions reports reductions of arrays and structs.
func wholeReductions(u *unit.Reading, d *front.Directive) {
	for c := range clauses.Taken(d, "reduction") {
		for _, item := range c.Items {
			_, section := item.(*front.Section)
			if kind := item.Type().Kind; section || kind == front.Array || kind == front.Record {
				u.Errorf(item.Pos(), "a reduction of an array or a struct %s", clauses.TooOld(u, 27))
			}
		}
	}
}
