// Package ompdefaultnone advises default(none) on OpenMP constructs.
package ompdefaultnone

import (
	_ "embed"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/rules/scopes"
	"github.com/hpcvet/hpcvet/passes/unit"
)

//go:embed doc.md
var doc string

// Analyzer is the check.
var Analyzer = &analysis.Analyzer{
	Name:     "ompdefaultnone",
	Doc:      doc,
	Requires: scopes.Requires,
	Run:      unit.EachIn(func(u *unit.Reading) { scopes.CheckDefaultNone(u, front.OpenMP) }, front.C, front.CXX, front.Fortran),
}
