// Package ompatomic checks the statement of OpenMP atomic constructs.
package ompatomic

import (
	_ "embed"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/rules/atomicform"
	"github.com/hpcvet/hpcvet/internal/rules/construct"
	"github.com/hpcvet/hpcvet/internal/rules/dialect"
	"github.com/hpcvet/hpcvet/passes/unit"
)

//go:embed doc.md
var doc string

// Analyzer is the ompatomic check.
var Analyzer = &analysis.Analyzer{
	Name:     "ompatomic",
	Doc:      doc,
	Requires: []*analysis.Analyzer{unit.Analyzer},
	Run:      unit.PerLanguage(check, func(u *unit.Reading) { atomicform.CheckFortran(u, front.OpenMP) }),
}

func check(u *unit.Reading) {
	for _, d := range u.Directives {
		if d.Model != front.OpenMP || d.Name != "atomic" {
			continue
		}
		if fault := atomicform.Match(u, d); fault != nil {
			construct.Note(dialect.Reportf(u, fault.Who, fault.Pos, "in '%s', %s", atomicform.Title(d), fault.Message), d)
		}
	}
}
