// Package cudadeclare checks the declarations of kernels, and that all declarations of one thing agree.
package cudadeclare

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
	Name:     "cudadeclare",
	Doc:      doc,
	Requires: []*analysis.Analyzer{unit.Analyzer, targets.Analyzer},
	Run:      unit.AlsoFortran(targets.Each(check), checkFortran),
}

func check(u *unit.Reading, info *targets.Info) {
	checkKernels(u, info)
	checkRedeclarations(u, info)
}
