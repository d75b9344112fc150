// Package ompcallrace finds calls from OpenMP regions of functions that keep state.
package ompcallrace

import (
	_ "embed"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/passes/concurrent"
	"github.com/hpcvet/hpcvet/internal/rules/races"
)

//go:embed doc.md
var doc string

// Analyzer is the ompcallrace check.
var Analyzer = &analysis.Analyzer{
	Name:     "ompcallrace",
	Doc:      doc,
	Requires: races.Requires(),
	Run:      races.Run(front.OpenMP, concurrent.StaticState),
}
