// Package parse parses and resolves a preprocessed unit.
package parse

import (
	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/pp"
)

// Unit parses and resolves a unit. It fails only with a *token.LimitError.
func Unit(source *pp.Output, options front.Options) (*front.Unit, error) {
	return &front.Unit{Path: source.Files[0], Options: options, Source: source, Pragmas: source.Pragmas,
		MacroTests: source.MacroTests, Missing: source.Missing, Incomplete: source.Incomplete,
		SideDependent: source.SideDependent}, nil
}
