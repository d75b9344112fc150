// Package accsharedrace finds memory that all gangs or iterations of an OpenACC construct write.
package accsharedrace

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

// Analyzer is the accsharedrace check.
var Analyzer = &analysis.Analyzer{
	Name:     "accsharedrace",
	Doc:      doc,
	Requires: []*analysis.Analyzer{unit.Analyzer, concurrent.Analyzer},
	Run:      run,
}

func run(pass *analysis.Pass) (any, error) {
	races.ReportLinked(pass, front.OpenACC)
	return unit.EachOfAll(check)(pass)
}

func check(u *unit.Reading) {
	for r := range races.In(u, front.OpenACC, concurrent.SharedScratch, concurrent.PartlyProtected, concurrent.StaticState, concurrent.SharedContainer) {
		switch member := r.Member(); {
		case r.Cause == concurrent.SharedScratch:
			r.OfferPrivate(r.Reportf("%s", r.Scratch()))
		case r.Write.Atomic:
			r.Reportf("it is written atomically, but another %s %s it without protection", member, races.Does(r.Other))
		case r.Other.Atomic:
			r.Reportf("this write has no protection, although another %s %s it atomically", member, races.Does(r.Other))
		case r.Write.Hidden:
			r.Reportf("it is not thread-safe, and several %ss call it at once", member)
		case r.Cause == concurrent.StaticState:
			r.Reportf("it has static storage, and every %s writes it through %s", member, r.Writer())
		default:
			r.Reportf("several %ss change it at once", member)
		}
	}
}
