// Package ompsharedrace finds variables that all threads write and each should have its own of.
package ompsharedrace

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

// Analyzer is the ompsharedrace check.
var Analyzer = &analysis.Analyzer{
	Name:     "ompsharedrace",
	Doc:      doc,
	Requires: []*analysis.Analyzer{unit.Analyzer, concurrent.Analyzer},
	Run:      unit.EachOfAll(check),
}

func check(u *unit.Reading) {
	for r := range races.In(u, front.OpenMP, concurrent.SharedScratch) {
		r.OfferPrivate(r.Reportf("%s", r.Scratch()))
	}
}
