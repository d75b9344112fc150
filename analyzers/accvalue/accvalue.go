// Package accvalue finds values that never reach, or never leave, the private copies of OpenACC constructs.
package accvalue

import (
	_ "embed"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/rules/values"
	"github.com/hpcvet/hpcvet/passes/unit"
)

//go:embed doc.md
var doc string

// Analyzer is the accvalue check.
var Analyzer = &analysis.Analyzer{
	Name:     "accvalue",
	Doc:      doc,
	Requires: values.Requires(),
	Run:      unit.Each(check),
}

func check(u *unit.Reading) {
	if u.Options.Directives == front.OpenACC {
		values.Check(u)
	}
}
