// Package accdatamove finds OpenACC data that is not where it is used.
package accdatamove

import (
	_ "embed"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/passes/residence"
	"github.com/hpcvet/hpcvet/internal/rules/datamove"
	"github.com/hpcvet/hpcvet/passes/unit"
)

//go:embed doc.md
var doc string

// Analyzer is the check.
var Analyzer = &analysis.Analyzer{
	Name:     "accdatamove",
	Doc:      doc,
	Requires: []*analysis.Analyzer{unit.Analyzer, residence.Analyzer},
	Run:      unit.EachOfAll(check),
}

var words = datamove.Words{UpdateHost: "update self", UpdateDevice: "update device", Wait: "wait for its queue", CopyBothWays: copyBothWays}

func check(u *unit.Reading) {
	if u.Options.Directives == front.OpenACC {
		for _, fault := range residence.Of(u) {
			datamove.Report(u, fault, words)
		}
	}
}

func copyBothWays(c *front.Clause) (unit.Edit, bool) {
	return unit.Replace(c.Pos(), c.Pos(), "copy"), c.Name == "copyout"
}
