// Package omplink checks that the files of an OpenMP program agree on their device code.
package omplink

import (
	_ "embed"
	"slices"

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
	Name:     "omplink",
	Doc:      doc,
	Requires: []*analysis.Analyzer{unit.Analyzer, offload.Analyzer},
	Run:      run,
}

func run(pass *analysis.Pass) (any, error) {
	if program := pass.ResultOf[offload.Analyzer].(*offload.Program); program != nil {
		needed.Check(pass, program, front.OpenMP)
		checkRequires(pass, program)
	}
	return nil, nil
}

// checkRequires reports a file with device constructs that lacks a requirement
// which another file of its program has.
func checkRequires(pass *analysis.Pass, program *offload.Program) {
	groups := programsOf(program)
	for _, name := range []string{"unified_shared_memory", "unified_address", "reverse_offload", "self_maps"} {
		required := map[*offload.Reading]front.Position{}
		for i := range program.Readings {
			if at, has := requirement(&program.Readings[i], name); has && required[groups.find(&program.Readings[i])].Line == 0 {
				required[groups.find(&program.Readings[i])] = at
			}
		}
		for i := range program.Readings {
			r := &program.Readings[i]
			at, anyHas := required[groups.find(r)]
			if _, has := requirement(r, name); anyHas && !has && !r.Unsure && r.DeviceConstruct.Line > 0 {
				unit.ReportAt(pass, unit.Warning, r.DeviceConstruct, "this file has device constructs but no 'requires %s', which another file of the program has; all or none must have it", name).
					NoteAt(at, "the requirement is here").Done()
			}
		}
	}
}

func requirement(r *offload.Reading, name string) (front.Position, bool) {
	i := slices.IndexFunc(r.Requires, func(q offload.Requirement) bool { return q.Name == name })
	if i < 0 || r.DeviceConstruct.Line == 0 {
		return front.Position{}, false
	}
	return r.Requires[i].At, true
}

// groups is a partition of the readings into programs.
type groups map[*offload.Reading]*offload.Reading

func (g groups) find(r *offload.Reading) *offload.Reading {
	for g[r] != nil {
		if next := g[g[r]]; next != nil {
			g[r] = next
		}
		r = g[r]
	}
	return r
}

// programsOf takes all the readings as one program if just one has a main
// function. Otherwise calls tie them together, but never two with a main.
func programsOf(program *offload.Program) groups {
	g, hasMain := groups{}, map[*offload.Reading]bool{}
	unite := func(a, b *offload.Reading) {
		if a, b = g.find(a), g.find(b); a != b && !(hasMain[a] && hasMain[b] && program.Mains > 1) {
			g[b], hasMain[a] = a, hasMain[a] || hasMain[b]
		}
	}
	for i := range program.Readings {
		hasMain[&program.Readings[i]] = program.Readings[i].HasMain
	}
	for i := range program.Readings {
		r := &program.Readings[i]
		if program.Mains == 1 {
			unite(&program.Readings[0], r)
		}
		for _, key := range r.Called {
			if home, _, ok := program.Definition(r, key); ok {
				unite(r, home)
			}
		}
	}
	return g
}
