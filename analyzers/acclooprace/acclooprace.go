// Package acclooprace finds dependences between the iterations of OpenACC loops.
package acclooprace

import (
	_ "embed"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/passes/concurrent"
	"github.com/hpcvet/hpcvet/internal/rules/races"
)

//go:embed doc.md
var doc string

// Analyzer is the acclooprace check.
var Analyzer = &analysis.Analyzer{
	Name:     "acclooprace",
	Doc:      doc,
	Requires: races.Requires(),
	Run:      races.Run(front.OpenACC, concurrent.Dependence, concurrent.MissingBarrier, concurrent.UnorderedTasks),
}
