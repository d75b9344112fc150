// Package kokkosfence finds uses of memory that a kernel or copy of Kokkos may still be using.
package kokkosfence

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
	Name:     "kokkosfence",
	Doc:      doc,
	Requires: []*analysis.Analyzer{unit.Analyzer, layers.Analyzer},
	Run:      layers.Each(front.Kokkos, check),
}

func check(u *unit.Reading, info *layers.Info) {
	layerrule.MissingWaits(u, info, front.Kokkos, "call fence() first")
}
