// Package accsharedrace finds memory that all gangs or iterations of an OpenACC construct write.
package accsharedrace

import (
	_ "embed"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/passes/concurrent"
	"github.com/hpcvet/hpcvet/internal/rules/races"
)

//go:embed doc.md
var doc string

// Analyzer is the accsharedrace check.
var Analyzer = &analysis.Analyzer{
	Name:     "accsharedrace",
	Doc:      doc,
	Requires: races.Requires(),
	Run:      races.Run(front.OpenACC, concurrent.SharedScratch, concurrent.PartlyProtected, concurrent.StaticState, concurrent.SharedContainer),
}
