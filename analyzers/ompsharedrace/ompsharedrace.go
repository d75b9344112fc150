// Package ompsharedrace finds variables that all threads write and each should have its own of.
package ompsharedrace

import (
	_ "embed"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/passes/concurrent"
	"github.com/hpcvet/hpcvet/internal/rules/races"
)

//go:embed doc.md
var doc string

// Analyzer is the ompsharedrace check.
var Analyzer = &analysis.Analyzer{
	Name:     "ompsharedrace",
	Doc:      doc,
	Requires: races.Requires(),
	Run:      races.Run(front.OpenMP, concurrent.SharedScratch),
}
