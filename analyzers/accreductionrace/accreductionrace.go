// Package accreductionrace finds sums, products and extremes in OpenACC that lack a reduction clause.
package accreductionrace

import (
	_ "embed"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/passes/concurrent"
	"github.com/hpcvet/hpcvet/internal/rules/races"
)

//go:embed doc.md
var doc string

// Analyzer is the accreductionrace check.
var Analyzer = &analysis.Analyzer{
	Name:     "accreductionrace",
	Doc:      doc,
	Requires: races.Requires(),
	Run:      races.Run(front.OpenACC, concurrent.MissingReduction),
}
