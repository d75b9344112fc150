// Package kokkosrace finds data races in the kernels of Kokkos.
package kokkosrace

import (
	_ "embed"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/ir/layer"
	"github.com/hpcvet/hpcvet/internal/passes/layers"
	"github.com/hpcvet/hpcvet/internal/rules/layerrule"
	"github.com/hpcvet/hpcvet/passes/unit"
)

//go:embed doc.md
var doc string

// Analyzer is the check.
var Analyzer = &analysis.Analyzer{
	Name:     "kokkosrace",
	Doc:      doc,
	Requires: []*analysis.Analyzer{unit.Analyzer, layers.Analyzer},
	Run:      layers.Each(front.Kokkos, check),
}

func check(u *unit.Reading, info *layers.Info) {
	layerrule.IterationRaces(u, info, front.Kokkos, "use an atomic operation or a reduction")
	for _, k := range info.Kernels(front.Kokkos) {
		if k.HasThreads && k.Side != layer.Host {
			checkTeam(u, k)
		}
	}
}
