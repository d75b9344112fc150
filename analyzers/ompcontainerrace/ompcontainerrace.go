// Package ompcontainerrace finds library containers that several threads change.
package ompcontainerrace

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

// Analyzer is the ompcontainerrace check.
var Analyzer = &analysis.Analyzer{
	Name:     "ompcontainerrace",
	Doc:      doc,
	Requires: []*analysis.Analyzer{unit.Analyzer, concurrent.Analyzer},
	Run:      unit.Each(check),
}

func check(u *unit.Reading) {
	for r := range races.In(u, front.OpenMP, concurrent.SharedContainer) {
		switch {
		case r.Packed:
			r.Reportf("a vector<bool> keeps neighbouring elements in one word, which several %ss write", r.Member())
		case r.Repeated:
			r.Reportf("'%s' changes the container, and several %ss call it at once", r.Write.Library.Name, r.Member())
		default:
			r.Reportf("'%s' changes the container while another %s uses it", r.Write.Library.Name, r.Member())
		}
	}
}
