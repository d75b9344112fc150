// Package syclgroup finds barriers and group functions that only some work-items reach.
package syclgroup

import (
	_ "embed"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/engine/symex"
	"github.com/hpcvet/hpcvet/internal/passes/layers"
	"github.com/hpcvet/hpcvet/internal/passes/threads"
	"github.com/hpcvet/hpcvet/passes/unit"
)

//go:embed doc.md
var doc string

// Analyzer is the check.
var Analyzer = &analysis.Analyzer{
	Name:     "syclgroup",
	Doc:      doc,
	Requires: []*analysis.Analyzer{unit.Analyzer, layers.Analyzer},
	Run:      layers.Each(front.SYCL, check),
}

func check(u *unit.Reading, info *layers.Info) {
	isCollective := func(e *symex.Event) bool { return e.Kind == symex.Barrier || e.Kind == symex.WarpSync }
	sameGroup := func(e *symex.Event, in, out threads.Thread) bool {
		size := int64(smallestSubGroup)
		if e.Kind == symex.WarpSync && asksLane(e) {
			size = e.Size
		}
		return e.Kind == symex.Barrier || in.Rank/size == out.Rank/size
	}
	for _, kernel := range info.Groups() {
		reported := map[front.Node]bool{}
		for _, split := range kernel.Splits(isCollective, sameGroup) {
			e, level, group := split.Event, unit.Warning, "work-group"
			if reported[split.Cond.Node] || e.Kind == symex.WarpSync && !split.InOneRow() {
				continue
			}
			if reported[split.Cond.Node] = true; e.Kind == symex.WarpSync {
				group = "sub-group"
			}
			// The usual test of the global index does no harm where the size is a multiple of the group's.
			deps, hasReturned := split.Cond.Cond.Deps, split.Cond.Cause == symex.Exit
			if deps&symex.OnBlock != 0 && !split.Exact || hasReturned && deps&(symex.OnBlock|symex.OnInput) != 0 {
				level = unit.Possible
			}
			threads.NoteCalls(u.Reportf(level, e.Node.Pos(), "only some work-items of a %s reach this %s, which needs them all", group, e.Func.Name).
				Notef(split.Cond.Node.Pos(), "this condition parts them"), e)
		}
	}
}

// smallestSubGroup is a number of work-items that are in one sub-group on any GPU.
const smallestSubGroup = 8

// asksLane reports whether the way to an event tests the place in the sub-group against a number that the code works out.
func asksLane(e *symex.Event) bool {
	for g := range e.Guard.All() {
		if g.Cond.Has(func(t *symex.Term) bool {
			return t.Op == symex.Less && t.X.Bare().Op == symex.Rem && t.X.Bare().Y.Is(e.Size) && t.Y.Bare().Op != symex.Const
		}) {
			return true
		}
	}
	return false
}
