// Package rajarace finds data races between the iterations of a loop of RAJA.
package rajarace

import (
	_ "embed"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/passes/layers"
	"github.com/hpcvet/hpcvet/internal/rules/layerrule"
	"github.com/hpcvet/hpcvet/passes/unit"
)

//go:embed doc.md
var doc string

// Analyzer is the check.
var Analyzer = &analysis.Analyzer{
	Name:     "rajarace",
	Doc:      doc,
	Requires: []*analysis.Analyzer{unit.Analyzer, layers.Analyzer},
	Run:      layers.Each(front.RAJA, check),
}

func check(u *unit.Reading, info *layers.Info) {
	layerrule.IterationRaces(u, info, front.RAJA, "use a reducer, or an atomic whose policy fits the loop's")
}
