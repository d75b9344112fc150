// Package ompbarrierrace finds the parts of a parallel region that need a barrier between them.
package ompbarrierrace

import (
	_ "embed"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/passes/concurrent"
	"github.com/hpcvet/hpcvet/internal/rules/races"
)

//go:embed doc.md
var doc string

// Analyzer is the ompbarrierrace check.
var Analyzer = &analysis.Analyzer{
	Name:     "ompbarrierrace",
	Doc:      doc,
	Requires: races.Requires(),
	Run:      races.Run(front.OpenMP, concurrent.MissingBarrier),
}
