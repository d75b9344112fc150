// Package ompdatamove finds OpenMP data that is not where it is used.
package ompdatamove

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
	Name:     "ompdatamove",
	Doc:      doc,
	Requires: []*analysis.Analyzer{unit.Analyzer, residence.Analyzer},
	Run:      unit.EachOfAll(check),
}

var words = datamove.Words{UpdateHost: "target update from", UpdateDevice: "target update to", Wait: "taskwait", CopyBothWays: copyBothWays}

func check(u *unit.Reading) {
	if u.Options.Directives == front.OpenMP {
		for _, fault := range residence.Of(u) {
			datamove.Report(u, fault, words)
		}
	}
}

func copyBothWays(c *front.Clause) (unit.Edit, bool) {
	kind := c.Modifier("from")
	if kind == nil {
		return unit.Edit{}, false
	}
	return unit.Replace(kind.Pos(), kind.Pos(), "tofrom"), true
}
