// Package ompcallrace finds calls from OpenMP regions of functions that keep state.
package ompcallrace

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

// Analyzer is the ompcallrace check.
var Analyzer = &analysis.Analyzer{
	Name:     "ompcallrace",
	Doc:      doc,
	Requires: []*analysis.Analyzer{unit.Analyzer, concurrent.Analyzer},
	Run:      run,
}

func run(pass *analysis.Pass) (any, error) {
	races.ReportLinked(pass, front.OpenMP)
	return unit.EachOfAll(check)(pass)
}

func check(u *unit.Reading) {
	for r := range races.In(u, front.OpenMP, concurrent.StaticState) {
		switch {
		case r.Write.Hidden:
			r.Reportf("it is not thread-safe, and several %ss call it at once", r.Member())
		case r.Var != nil && !r.Var.Automatic():
			r.Reportf("it has static storage, and every %s writes it through %s", r.Member(), r.Writer())
		default:
			r.Reportf("every %s writes it through %s", r.Member(), r.Writer())
		}
	}
}
