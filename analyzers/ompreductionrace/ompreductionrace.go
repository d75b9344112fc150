// Package ompreductionrace finds sums, products and extremes that lack a reduction clause.
package ompreductionrace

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

// Analyzer is the ompreductionrace check.
var Analyzer = &analysis.Analyzer{
	Name:     "ompreductionrace",
	Doc:      doc,
	Requires: []*analysis.Analyzer{unit.Analyzer, concurrent.Analyzer},
	Run:      unit.EachOfAll(check),
}

func check(u *unit.Reading) {
	for r := range races.In(u, front.OpenMP, concurrent.MissingReduction) {
		if member := r.Member(); r.Write.Clause != nil {
			r.OfferReduction(r.Reportf("each %s adds the result of its own reduction to it, and the reduction does not span the %ss", member, member))
		} else {
			r.OfferReduction(r.Reportf("every %s updates it, with no %s reduction or atomic", member, r.Operator))
		}
	}
}
