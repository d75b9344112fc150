// Package acclooprace finds dependences between the iterations of OpenACC loops.
package acclooprace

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

// Analyzer is the acclooprace check.
var Analyzer = &analysis.Analyzer{
	Name:     "acclooprace",
	Doc:      doc,
	Requires: []*analysis.Analyzer{unit.Analyzer, concurrent.Analyzer},
	Run:      unit.EachOfAll(check),
}

func check(u *unit.Reading) {
	for r := range races.In(u, front.OpenACC, concurrent.Dependence, concurrent.MissingBarrier) {
		if r.Cause == concurrent.Dependence {
			r.Reportf("%s", r.Collision())
		} else {
			r.Reportf("one %s %s it while another may %s it, with no barrier in between", r.Member(), races.Does(r.Write), races.Do(r.Other))
		}
	}
}
