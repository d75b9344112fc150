// Package accargument checks the expressions and list items in OpenACC clauses.
package accargument

import (
	_ "embed"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/passes/regions"
	"github.com/hpcvet/hpcvet/passes/unit"
)

//go:embed doc.md
var doc string

// Analyzer is the check.
var Analyzer = &analysis.Analyzer{
	Name:     "accargument",
	Doc:      doc,
	Requires: []*analysis.Analyzer{unit.Analyzer, regions.Analyzer},
	Run:      unit.PerLanguage(check, checkFortran),
}

func check(u *unit.Reading) {
	checkValues(u)
	checkLists(u)
}
