// Package ompbarrierrace finds the parts of a parallel region that need a barrier between them.
package ompbarrierrace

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

// Analyzer is the ompbarrierrace check.
var Analyzer = &analysis.Analyzer{
	Name:     "ompbarrierrace",
	Doc:      doc,
	Requires: []*analysis.Analyzer{unit.Analyzer, concurrent.Analyzer},
	Run:      unit.EachOfAll(check),
}

func check(u *unit.Reading) {
	for r := range races.In(u, front.OpenMP, concurrent.MissingBarrier) {
		finding := r.Reportf("one %s %s it while another may %s it, with no barrier in between", r.Member(), races.Does(r.Write), races.Do(r.Other))
		if d := r.Open; d != nil && d.Clause("nowait") != nil && !d.Attribute && d.Pos().Tag() == 0 && r.Doubt == concurrent.Certain {
			// The barrier may belong somewhere later, where it costs less.
			finding.Fix(unit.Unsafe, "remove nowait", unit.Replace(d.Clause("nowait").Pos(), d.Clause("nowait").End(), ""))
		}
	}
}
