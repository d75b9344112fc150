// Package accdatamove finds OpenACC data that is not where it is used.
package accdatamove

import (
	_ "embed"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/rules/datamove"
	"github.com/hpcvet/hpcvet/passes/unit"
)

//go:embed doc.md
var doc string

// Analyzer is the check.
var Analyzer = &analysis.Analyzer{
	Name:     "accdatamove",
	Doc:      doc,
	Requires: datamove.Requires,
	Run:      unit.Each(func(u *unit.Reading) { datamove.Check(u, front.OpenACC) }),
}
