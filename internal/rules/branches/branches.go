// Package branches finds the jumps that enter or leave the block of an OpenMP
// or OpenACC construct.
package branches

import (
	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/rules/construct"
	"github.com/hpcvet/hpcvet/internal/rules/dialect"
	"github.com/hpcvet/hpcvet/passes/regions"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// Rules says who objects to what in one model.
type Rules struct {
	// Crossing is about a jump into or out of the body of a region.
	Crossing func(r *regions.Region, jump front.Node) dialect.Objectors
	// Breaking is about a break that ends a loop in the body of a region. It is
	// asked about the loops of the nest, and one that is the whole body.
	Breaking func(r *regions.Region, loop front.Stmt) dialect.Objectors
}

// target is a statement that break, continue or a case label refers to.
type target struct {
	stmt   front.Stmt
	region *regions.Region
}

// place is where a statement stands.
type place struct {
	region                    *regions.Region
	breakable, loop, switched target
}

type jump struct {
	stmt   *front.Goto
	region *regions.Region
}

type walker struct {
	Rules
	u      *unit.Reading
	tree   *regions.Tree
	labels map[*front.Label]*regions.Region
	gotos  []jump
}

// Check reports the jumps of a reading that the rules forbid.
func Check(u *unit.Reading, rules Rules) {
	tree := regions.Of(u)
	for _, f := range tree.Funcs {
		w := walker{Rules: rules, u: u, tree: tree, labels: map[*front.Label]*regions.Region{}}
		w.walk(f.Body, place{})
		for _, j := range w.gotos {
			if to, found := w.labels[j.stmt.Target]; found {
				w.cross(j.stmt, "'goto "+j.stmt.Name+"'", j.region, to)
			}
		}
	}
}

func (w *walker) walk(n front.Node, at place) {
	switch n := n.(type) {
	case *front.Directive:
		w.enter(n, at)
		return
	case *front.For, *front.RangeFor, *front.While, *front.Do:
		at.loop = target{n.(front.Stmt), at.region}
		at.breakable = at.loop
	case *front.Switch:
		at.switched = target{n, at.region}
		at.breakable = at.switched
	case *front.Label:
		w.labels[n] = at.region
	case *front.Goto:
		w.gotos = append(w.gotos, jump{n, at.region})
	case *front.Return:
		w.cross(n, "'return'", at.region, nil)
	case *front.Continue:
		w.cross(n, "'continue'", at.region, at.loop.region)
	case *front.Break:
		w.cross(n, "'break'", at.region, at.breakable.region)
		if at.region == at.breakable.region {
			w.checkBreak(n, at.breakable)
		}
	case *front.Case:
		w.cross(n, "the jump to this case label", at.switched.region, at.region)
	}
	front.Children(n, func(child front.Node) { w.walk(child, at) })
}

func (w *walker) enter(d *front.Directive, at place) {
	if d.Body == nil || w.tree.Region(d) == nil {
		return
	}
	at.region = w.tree.Region(d)
	block, ok := d.Body.(*front.Block)
	if !ok || !d.Has("sections") {
		w.walk(d.Body, at)
		return
	}
	// A section lasts until the next one begins.
	for _, s := range block.Stmts {
		w.walk(s, at)
		if section, ok := s.(*front.Directive); ok && section.Name == "section" {
			at.region = w.tree.Region(section)
		}
	}
}

func (w *walker) checkBreak(n *front.Break, ended target) {
	if _, isSwitch := ended.stmt.(*front.Switch); isSwitch {
		return
	}
	for r := range ended.region.Outward() {
		if r.Directive.Body != ended.stmt && !inNest(r, ended.stmt) {
			return
		}
		if who := w.Breaking(r, ended.stmt); who != dialect.Nobody {
			construct.Note(dialect.Reportf(w.u, who, n.Pos(), "'break' cannot end the loop of the '%s' construct", r.Directive.Name), r.Directive)
			return
		}
	}
}

func inNest(r *regions.Region, loop front.Stmt) bool {
	if r.Nest != nil {
		for _, l := range r.Nest.Loops {
			if l.Stmt == loop {
				return true
			}
		}
	}
	return false
}

// cross reports a jump from one region to another, naming the one on its way
// that weighs most.
func (w *walker) cross(n front.Node, what string, from, to *regions.Region) {
	if from == to {
		return
	}
	var worst *regions.Region
	var level unit.Level
	var verb string
	weigh := func(inner, other *regions.Region, does string) {
		for r := range inner.Outward() {
			if encloses(r, other) {
				return
			}
			if l := dialect.Level(&w.u.Options, w.Crossing(r, n)); l > level {
				worst, level, verb = r, l, does
			}
		}
	}
	weigh(from, to, "leaves")
	weigh(to, from, "enters")
	if worst != nil {
		construct.Note(w.u.Reportf(level, n.Pos(), "%s %s the '%s' construct, which has one entry at the top and one exit at the bottom",
			what, verb, worst.Directive.Name), worst.Directive)
	}
}

func encloses(outer, inner *regions.Region) bool {
	for r := range inner.Outward() {
		if r == outer {
			return true
		}
	}
	return false
}
