// Package omptaskrace finds tasks and sections that nothing orders.
package omptaskrace

import (
	_ "embed"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/passes/concurrent"
	"github.com/hpcvet/hpcvet/internal/rules/races"
)

//go:embed doc.md
var doc string

// Analyzer is the omptaskrace check.
var Analyzer = &analysis.Analyzer{
	Name:     "omptaskrace",
	Doc:      doc,
	Requires: races.Requires(),
	Run:      races.Run(front.OpenMP, concurrent.UnorderedTasks),
}
