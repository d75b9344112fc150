// Package accvalue finds values that never reach, or never leave, the private copies of OpenACC constructs.
package accvalue

import (
	_ "embed"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/passes/copies"
	"github.com/hpcvet/hpcvet/internal/rules/values"
	"github.com/hpcvet/hpcvet/passes/regions"
	"github.com/hpcvet/hpcvet/passes/sharing"
	"github.com/hpcvet/hpcvet/passes/unit"
)

//go:embed doc.md
var doc string

// Analyzer is the accvalue check.
var Analyzer = &analysis.Analyzer{
	Name:     "accvalue",
	Doc:      doc,
	Requires: []*analysis.Analyzer{unit.Analyzer, regions.Analyzer, sharing.Analyzer, copies.Analyzer},
	Run:      unit.EachOfAll(check),
}

func check(u *unit.Reading) {
	if u.Options.Directives != front.OpenACC {
		return
	}
	for _, fault := range copies.Of(u) {
		values.Report(u, fault, values.Words{CopiesIn: copiesIn, Remedy: remedy})
	}
}

func copiesIn(r *regions.Region, _ *front.Var) bool { return r.Directive.Has("parallel", "serial") }

func remedy(_ sharing.Sharing, isCounter bool) string {
	if isCounter {
		return ""
	}
	return "copy("
}
