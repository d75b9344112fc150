// Package omplooprace finds dependences between the iterations of an OpenMP loop.
package omplooprace

import (
	_ "embed"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/passes/concurrent"
	"github.com/hpcvet/hpcvet/internal/rules/races"
)

//go:embed doc.md
var doc string

// Analyzer is the omplooprace check.
var Analyzer = &analysis.Analyzer{
	Name:     "omplooprace",
	Doc:      doc,
	Requires: races.Requires(),
	Run:      races.Run(front.OpenMP, concurrent.Dependence),
}
