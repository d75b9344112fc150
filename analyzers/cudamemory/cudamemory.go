// Package cudamemory checks the declarations and initialisers of variables in the GPU's memory.
package cudamemory

import (
	_ "embed"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/passes/targets"
	"github.com/hpcvet/hpcvet/passes/unit"
)

//go:embed doc.md
var doc string

// Analyzer is the check.
var Analyzer = &analysis.Analyzer{
	Name:     "cudamemory",
	Doc:      doc,
	Requires: []*analysis.Analyzer{unit.Analyzer, targets.Analyzer},
	Run:      unit.AlsoFortran(targets.Each(check), checkFortran),
}

func check(u *unit.Reading, info *targets.Info) {
	checkPlacements(u, info)
	checkInitialisers(u, info)
}
