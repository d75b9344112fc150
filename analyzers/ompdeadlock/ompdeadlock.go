// Package ompdeadlock finds the barriers, critical sections and locks at which OpenMP threads hang.
package ompdeadlock

import (
	_ "embed"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/engine/symex"
	"github.com/hpcvet/hpcvet/internal/ir"
	"github.com/hpcvet/hpcvet/internal/passes/buildir"
	"github.com/hpcvet/hpcvet/internal/passes/calls"
	"github.com/hpcvet/hpcvet/internal/passes/traces"
	"github.com/hpcvet/hpcvet/passes/unit"
)

//go:embed doc.md
var doc string

// Analyzer is the check.
var Analyzer = &analysis.Analyzer{
	Name:     "ompdeadlock",
	Doc:      doc,
	Requires: []*analysis.Analyzer{unit.Analyzer, calls.Analyzer, buildir.Analyzer, traces.Analyzer},
	Run:      unit.EachOfAll(check),
}

type checker struct {
	u *unit.Reading
	// reported holds the places that have a finding, or are the cause of one. Several traces may pass them.
	reported map[front.Pos]bool
	orders   []lockOrder
}

func check(u *unit.Reading) {
	if u.Options.Directives != front.OpenMP {
		return
	}
	c := &checker{u: u, reported: map[front.Pos]bool{}}
	all, usesLocks := traces.Of(u).All(), false
	for _, fn := range u.Funcs {
		locks := slices.ContainsFunc(calls.Of(u).From(fn), func(site calls.Site) bool { return isLockRoutine(site.Callee) })
		usesLocks = usesLocks || locks
		if buildir.Of(u).StandsForItself(fn) && (locks || asksForThread(u, fn) && buildir.Of(u).Effects(fn).Synchronises) && !slices.Contains(all, traces.Of(u).Of(fn)) {
			all = append(slices.Clip(all), traces.Of(u).Of(fn))
		}
	}
	for _, trace := range all {
		c.checkWaits(trace)
		c.checkLocks(trace)
	}
	if c.checkOrders(); usesLocks {
		checkInitialised(u)
	}
}

func isLockRoutine(fn *front.Func) bool {
	if fn == nil {
		return false
	}
	reach, _ := ir.Word(&fn.Entity, "locks")
	return reach == "team" || ir.HasWord(fn, "ends_lock")
}

func asksForThread(u *unit.Reading, fn *front.Func) bool {
	return slices.ContainsFunc(calls.Of(u).From(fn), func(site calls.Site) bool { return ir.HasWord(site.Callee, "index") })
}

// isFirst reports whether a place has had no finding yet.
func (c *checker) isFirst(at front.Pos) bool {
	first := !c.reported[at.Written()]
	c.reported[at.Written()] = true
	return first
}

// shownIn returns what stands for an event in the function of a site, which may be nil, and the calls from there to it.
func shownIn(site *symex.Site, e *symex.Event) (node front.Node, chain []*symex.Site) {
	node = e.Node
	for at := e.Site; at.Depth() > site.Depth(); at = at.Parent {
		node, chain = at.Node, append(chain, at)
	}
	slices.Reverse(chain)
	return node, chain
}

// explain adds the way from a call to the construct of an event.
func explain(finding *unit.Finding, chain []*symex.Site, e *symex.Event) *unit.Finding {
	if len(chain) == 0 {
		return finding
	}
	for _, site := range chain[1:] {
		finding.Stepf(site.Node.Pos(), "which calls '%s'", site.Func.Name)
	}
	return finding.Stepf(e.Instr.Directive.NamePos, "the '%s' construct is here", e.Instr.Directive.Name)
}
