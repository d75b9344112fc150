// Package syclwait finds uses of memory that work on a queue of SYCL may still be using.
package syclwait

import (
	_ "embed"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/passes/layers"
	"github.com/hpcvet/hpcvet/internal/rules/layerrule"
	"github.com/hpcvet/hpcvet/passes/unit"
)

//go:embed doc.md
var doc string

// Analyzer is the check.
var Analyzer = &analysis.Analyzer{
	Name:     "syclwait",
	Doc:      doc,
	Requires: []*analysis.Analyzer{unit.Analyzer, layers.Analyzer},
	Run:      layers.Each(front.SYCL, check),
}

func check(u *unit.Reading, info *layers.Info) {
	layerrule.MissingWaits(u, info, front.SYCL, "call wait() on its event or queue first")
}
