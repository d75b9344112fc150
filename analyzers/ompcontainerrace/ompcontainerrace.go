// Package ompcontainerrace finds library containers that several threads change.
package ompcontainerrace

import (
	_ "embed"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/passes/concurrent"
	"github.com/hpcvet/hpcvet/internal/rules/races"
)

//go:embed doc.md
var doc string

// Analyzer is the ompcontainerrace check.
var Analyzer = &analysis.Analyzer{
	Name:     "ompcontainerrace",
	Doc:      doc,
	Requires: races.Requires(),
	Run:      races.Run(front.OpenMP, concurrent.SharedContainer),
}
