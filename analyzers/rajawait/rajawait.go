// Package rajawait finds uses of memory that an asynchronous kernel of RAJA may still be using.
package rajawait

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
	Name:     "rajawait",
	Doc:      doc,
	Requires: []*analysis.Analyzer{unit.Analyzer, layers.Analyzer},
	Run:      layers.Each(front.RAJA, check),
}

func check(u *unit.Reading, info *layers.Info) {
	layerrule.MissingWaits(u, info, front.RAJA, "call wait() on its resource first")
}
