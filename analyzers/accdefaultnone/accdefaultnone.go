// Package accdefaultnone advises default(none) on OpenACC constructs.
package accdefaultnone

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
	Name:     "accdefaultnone",
	Doc:      doc,
	Requires: scopes.Requires,
	Run:      unit.EachIn(func(u *unit.Reading) { scopes.CheckDefaultNone(u, front.OpenACC) }, front.C, front.CXX, front.Fortran),
}
