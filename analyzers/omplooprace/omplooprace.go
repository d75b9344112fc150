// Package omplooprace finds dependences between the iterations of an OpenMP loop.
package omplooprace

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

// Analyzer is the omplooprace check.
var Analyzer = &analysis.Analyzer{
	Name:     "omplooprace",
	Doc:      doc,
	Requires: []*analysis.Analyzer{unit.Analyzer, concurrent.Analyzer},
	Run:      unit.EachOfAll(check),
}

func check(u *unit.Reading) {
	for r := range races.In(u, front.OpenMP, concurrent.Dependence) {
		r.Reportf("%s", r.Collision())
	}
}
