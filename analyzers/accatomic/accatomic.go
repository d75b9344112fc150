// Package accatomic checks the statement of OpenACC atomic constructs.
package accatomic

import (
	_ "embed"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/rules/atomicform"
	"github.com/hpcvet/hpcvet/internal/rules/dialect"
	"github.com/hpcvet/hpcvet/passes/unit"
)

//go:embed doc.md
var doc string

// Analyzer is the accatomic check.
var Analyzer = &analysis.Analyzer{
	Name:     "accatomic",
	Doc:      doc,
	Requires: []*analysis.Analyzer{unit.Analyzer},
	Run:      unit.PerLanguage(check, func(u *unit.Reading) { atomicform.CheckFortran(u, front.OpenACC) }),
}

func check(u *unit.Reading) {
	for _, d := range u.Directives {
		if d.Model != front.OpenACC || d.Name != "atomic" {
			continue
		}
		if fault := atomicform.Match(u, d); fault != nil {
			dialect.Reportf(u, fault.Who, d.NamePos, "in '%s', %s", atomicform.Title(d), fault.Message).
				Notef(fault.Pos, "the statement departs from the form here")
		}
	}
}
