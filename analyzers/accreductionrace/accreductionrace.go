// Package accreductionrace finds sums, products and extremes in OpenACC that lack a reduction clause.
package accreductionrace

import (
	_ "embed"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/passes/concurrent"
	"github.com/hpcvet/hpcvet/internal/rules/races"
	"github.com/hpcvet/hpcvet/passes/unit"
)

//go:embed doc.md
var doc string

// Analyzer is the accreductionrace check.
var Analyzer = &analysis.Analyzer{
	Name:     "accreductionrace",
	Doc:      doc,
	Requires: []*analysis.Analyzer{unit.Analyzer, concurrent.Analyzer},
	Run:      unit.EachOfAll(check),
}

func check(u *unit.Reading) {
	for r := range races.In(u, front.OpenACC, concurrent.MissingReduction) {
		if r.Write.Clause != nil {
			r.OfferReduction(r.Reportf("each %[1]s adds the result of its own reduction to it, and the reduction does not span the %[1]ss", r.Member()))
		} else {
			r.OfferReduction(r.Reportf("every %s updates it, with no %s reduction or atomic", r.Member(), r.Operator))
		}
	}
}
