// Package omptaskrace finds tasks and sections that nothing orders.
package omptaskrace

import (
	_ "embed"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/passes/concurrent"
	"github.com/hpcvet/hpcvet/internal/rules/races"
	"github.com/hpcvet/hpcvet/passes/unit"
)

//go:embed doc.md
var doc string

// Analyzer is the omptaskrace check.
var Analyzer = &analysis.Analyzer{
	Name:     "omptaskrace",
	Doc:      doc,
	Requires: []*analysis.Analyzer{unit.Analyzer, concurrent.Analyzer},
	Run:      unit.EachOfAll(check),
}

func check(u *unit.Reading) {
	for r := range races.In(u, front.OpenMP, concurrent.UnorderedTasks) {
		first, second := r.Write, r.Other
		if doer(first, "") == outside {
			first, second = second, first
		}
		if r.Repeated {
			r.Reportf("several instances of a task %s it, and nothing orders them", races.Do(first))
		} else {
			r.Reportf("%s %s it while %s %s it, and nothing orders the two", doer(first, "a"), races.Does(first), doer(second, "another"), races.Does(second))
		}
	}
}

const outside = "code outside it"

// doer names the code that makes an access.
func doer(a concurrent.Access, article string) string {
	switch {
	case a.Within != nil && a.Within.Has("sections"):
		return article + " section"
	case a.Within != nil && a.Within.Has("task", "target", "taskloop"):
		return article + " task"
	}
	return outside
}
