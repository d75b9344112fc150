// Package doconcurrent finds dependences between the iterations of Fortran's do concurrent.
package doconcurrent

import (
	_ "embed"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/passes/concurrent"
	"github.com/hpcvet/hpcvet/internal/rules/races"
	"github.com/hpcvet/hpcvet/passes/unit"
)

//go:embed doc.md
var doc string

// Analyzer is the doconcurrent check.
var Analyzer = &analysis.Analyzer{
	Name:     "doconcurrent",
	Doc:      doc,
	Requires: []*analysis.Analyzer{unit.Analyzer, concurrent.Analyzer},
	Run:      unit.EachIn(check, front.Fortran),
}

func check(u *unit.Reading) {
	for r := range races.OfDoConcurrent(u) {
		if r.Doubt == concurrent.Forgiven && isListedShared(r) {
			r.Doubt = concurrent.Certain // no compiler may overrule the clause
		}
		switch {
		case r.Cause == concurrent.Dependence:
			r.Reportf("%s", r.Collision())
		case r.Cause == concurrent.MissingReduction:
			r.Reportf("every iteration updates it, and the loop has no reduce(%s:...) clause for it", r.Operator)
		case !r.Temporary && (r.Write.Update || !r.Other.Write), isListedShared(r):
			// What each iteration sets before it uses it is its own, unless a clause says otherwise.
			r.Reportf("%s", r.Scratch())
		}
	}
}

func isListedShared(r *races.Race) bool {
	return r.Var != nil && slices.ContainsFunc(r.Loop.Body.(*front.DoConcurrent).Locality, func(c *front.Clause) bool {
		return c.Name == "shared" && slices.ContainsFunc(c.Items, func(item front.Expr) bool { return front.VarOf(item) == r.Var })
	})
}
