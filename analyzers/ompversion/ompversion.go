// Package ompversion holds OpenMP code to one version of the specification, and to what the compiler implements.
package ompversion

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
	Name:     "ompversion",
	Doc:      doc,
	Requires: []*analysis.Analyzer{unit.Analyzer},
	Run:      unit.EachIn(check, front.C, front.CXX, front.Fortran),
}

func check(u *unit.Reading) { clauses.Unavailable(u, front.OpenMP, listItems) }

// listItems reports the forms of list item that came with 4.5 and 5.0.
func listItems(u *unit.Reading, d *front.Directive) {
	if !clauses.Before(u, 50) || u.Options.Language == front.Fortran {
		return
	}
	for c := range clauses.Taken(d) {
		for _, item := range c.Items {
			_, section := item.(*front.Section)
			if c.Name == "reduction" && clauses.Before(u, 45) && (section || item.Type().Kind == front.Array) {
				u.Errorf(item.Pos(), "a reduction of an array %s", clauses.TooOld(u, 45))
			}
			front.Inspect(item, func(n front.Node) bool {
				switch n := n.(type) {
				case *front.Shape:
					u.Errorf(n.Pos(), "array shaping %s", clauses.TooOld(u, 50))
				case *front.Section:
					if n.SecondColon != front.NoPos {
						u.Errorf(n.SecondColon, "a stride in an array section %s", clauses.TooOld(u, 50))
					}
				}
				return true
			})
		}
	}
}
