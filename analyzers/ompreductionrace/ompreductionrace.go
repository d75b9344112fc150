// Package ompreductionrace finds sums, products and extremes that lack a reduction clause.
package ompreductionrace

import (
	_ "embed"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/passes/concurrent"
	"github.com/hpcvet/hpcvet/internal/rules/races"
)

//go:embed doc.md
var doc string

// Analyzer is the ompreductionrace check.
var Analyzer = &analysis.Analyzer{
	Name:     "ompreductionrace",
	Doc:      doc,
	Requires: races.Requires(),
	Run:      races.Run(front.OpenMP, concurrent.MissingReduction),
}
