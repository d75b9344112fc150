// Package acclink checks that the files of an OpenACC program agree on their device code.
package acclink

import (
	_ "embed"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/passes/offload"
	"github.com/hpcvet/hpcvet/internal/rules/needed"
	"github.com/hpcvet/hpcvet/passes/unit"
)

//go:embed doc.md
var doc string

// Analyzer is the check.
var Analyzer = &analysis.Analyzer{
	Name:     "acclink",
	Doc:      doc,
	Requires: []*analysis.Analyzer{unit.Analyzer, offload.Analyzer},
	Run:      run,
}

func run(pass *analysis.Pass) (any, error) {
	if program := pass.ResultOf[offload.Analyzer].(*offload.Program); program != nil {
		needed.Check(pass, program, front.OpenACC)
	}
	return nil, nil
}
