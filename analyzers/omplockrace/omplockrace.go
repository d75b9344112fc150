// Package omplockrace finds locks, critical sections and atomics that protect only some accesses.
package omplockrace

import (
	_ "embed"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/passes/concurrent"
	"github.com/hpcvet/hpcvet/internal/rules/races"
)

//go:embed doc.md
var doc string

// Analyzer is the omplockrace check.
var Analyzer = &analysis.Analyzer{
	Name:     "omplockrace",
	Doc:      doc,
	Requires: races.Requires(),
	Run:      races.Run(front.OpenMP, concurrent.PartlyProtected),
}
