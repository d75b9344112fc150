// Package ompsyntax reports malformed OpenMP directives, and those that ask for an error.
package ompsyntax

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
	Name:     "ompsyntax",
	Doc:      doc,
	Requires: []*analysis.Analyzer{unit.Analyzer},
	Run:      unit.EachIn(check, front.C, front.CXX, front.Fortran),
}

func check(u *unit.Reading) {
	if u.Options.Directives != front.OpenMP {
		return
	}
	clauses.Faults(u, front.OpenMP)
	for _, d := range u.Directives {
		if d.Name == "error" && d.Association == front.Declarative && !d.Malformed() {
			errorDirective(u, d)
		}
	}
}

// errorDirective does what an error directive asks of the compiler.
func errorDirective(u *unit.Reading, d *front.Directive) {
	if d.Parent != nil && d.Parent.Declared().Templated {
		return // only an instance is compiled
	}
	level, text := unit.Error, ""
	if severity := d.Clause("severity"); severity != nil && severity.Keyword == "warning" {
		level = unit.Warning
	}
	if message := d.Clause("message"); message != nil && len(message.Args) == 1 {
		if literal, ok := front.Unparen(message.Args[0]).(*front.Literal); ok {
			text = ": " + literal.Text
		}
	}
	u.Reportf(level, d.NamePos, "the compiler reaches this 'error' directive%s", text)
}
