// Package accdeprecated reports the old names of OpenACC's data clauses.
package accdeprecated

import (
	_ "embed"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/rules/clauses"
	"github.com/hpcvet/hpcvet/passes/unit"
)

//go:embed doc.md
var doc string

// Analyzer is the check.
var Analyzer = &analysis.Analyzer{
	Name:     "accdeprecated",
	Doc:      doc,
	Requires: []*analysis.Analyzer{unit.Analyzer},
	Run:      unit.EachIn(check, front.C, front.CXX, front.Fortran),
}

func check(u *unit.Reading) {
	for d := range clauses.Directives(u, front.OpenACC) {
		clauses.Deprecated(u, d, clauses.Rename)
	}
}
