// Package cudalaunch checks kernel launches.
package cudalaunch

import (
	_ "embed"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/passes/threads"
	"github.com/hpcvet/hpcvet/passes/targets"
	"github.com/hpcvet/hpcvet/passes/unit"
)

//go:embed doc.md
var doc string

// Analyzer is the check.
var Analyzer = &analysis.Analyzer{
	Name:     "cudalaunch",
	Doc:      doc,
	Requires: []*analysis.Analyzer{unit.Analyzer, targets.Analyzer, threads.Analyzer},
	Run:      unit.AlsoFortran(run, checkFortran),
}

func run(pass *analysis.Pass) (any, error) {
	if _, err := targets.Each(checkLaunches)(pass); err != nil {
		return nil, err
	}
	return threads.Each(front.BothSides, checkGrids)(pass)
}
