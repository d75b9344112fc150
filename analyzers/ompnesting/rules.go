package ompnesting

import (
	"slices"
	"strings"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/rules/construct"
	"github.com/hpcvet/hpcvet/internal/rules/dialect"
	"github.com/hpcvet/hpcvet/internal/spec/grammar"
	"github.com/hpcvet/hpcvet/passes/regions"
)

const (
	all         = dialect.All
	clangPasses = all &^ dialect.Clang
	flangPasses = all &^ dialect.Flang
	gccPasses   = all &^ dialect.GCC &^ dialect.GFortran
)

func (n *nesting) applyRules() {
	if construct.Last(n.parent) == "metadirective" {
		return // it may stand for any construct
	}
	n.whatParentTakes()
	n.whatDirectiveNeeds()
	n.asFlangSees()
}

func (n *nesting) spell(name string) string { return grammar.Spell(name, n.u.Options.Language) }

// asFlangSees objects for Flang, to which only 'parallel' begins a new team, and
// not even that if 'sections' or 'workshare' is combined with it.
func (n *nesting) asFlangSees() {
	var dividers []string
	switch first := construct.First(n.d); {
	case construct.NeedsTeam(n.d) && first != "scope", first == "parallel" && n.d.Has("sections", "workshare"):
		dividers = []string{"for", "sections", "single", "workshare", "task", "taskloop", "critical", "ordered", "master"}
	case n.d.Name == "master":
		dividers = []string{"for", "sections", "single", "workshare", "task", "taskloop"}
	}
	for outer := range n.parent.Outward() {
		if slices.Contains(dividers, construct.Last(outer)) {
			n.object(dialect.Flang, outer, "Flang does not take '%s' inside a '%s' region unless a plain 'parallel' stands between them", n.d.Name, outer.Directive.Name)
			return
		} else if outer.Directive.Has("parallel") {
			return
		}
	}
}

func (n *nesting) whatParentTakes() {
	switch construct.Last(n.parent) {
	case "atomic":
		n.object(all, n.parent, "'%s' cannot stand inside an 'atomic' construct", n.d.Name)
	case "simd":
		n.inSimd()
	case "teams":
		n.inTeams()
	case "target":
		if onAncestor(n.parent.Directive) {
			n.object(clangPasses, n.parent, "'%s' cannot stand inside a 'target' region that runs on the ancestor device", n.d.Name)
		}
	}
	if concurrent(n.parent) {
		n.inConcurrent()
	}
}

func (n *nesting) inSimd() {
	who, version := all, dialect.OpenMPVersion(&n.u.Options)
	switch first := construct.First(n.d); {
	case first == "ordered" && n.d.Clause("simd") != nil:
		return
	case first == "ordered":
		n.object(all, n.parent, "inside a '%s' region, 'ordered' needs the clause 'simd'", n.parent.Directive.Name)
		return
	case first == "simd" || first == "atomic":
		if version < 50 {
			n.object((clangPasses|dialect.If(first == "atomic", all))&flangPasses, n.parent, "'%s' inside a simd region needs OpenMP 5.0", first)
		}
		return
	case regions.IsTransform(n.d), first == "loop" && (binding(n.d) == "" || binding(n.d) == "thread"):
		who = dialect.Clang
	case first == "for", first == "taskloop", first == "distribute", first == "flush", first == "error":
		who = gccPasses
	}
	n.object(who, n.parent, "'%s' cannot stand inside a '%s' region, whose iterations run in the lanes of one thread",
		n.d.Name, n.parent.Directive.Name)
}

func (n *nesting) inTeams() {
	who := all
	switch first := construct.First(n.d); {
	case first == "distribute", first == "parallel", first == "loop":
		return
	case first == "atomic":
		who = dialect.If(dialect.OpenMPVersion(&n.u.Options) < 60, clangPasses|dialect.If(n.u.Options.NoOpenMPExtensions, all))
	case strings.HasPrefix(first, "target"):
		who = clangPasses
	case first == "flush", first == "error":
		who = gccPasses
	case regions.IsTransform(n.d):
		who = dialect.Clang
	}
	if n.d.Association == front.Standalone || n.d.Name == "critical" || n.d.Name == "sections" {
		who &= flangPasses
	}
	n.object(who, n.parent, "'%s' cannot stand directly in a 'teams' region; put it inside 'parallel', 'distribute' or 'loop'", n.d.Name)
}

// concurrent reports whether the iterations of r may run in any order, on any thread.
func concurrent(r *regions.Region) bool {
	if r == nil {
		return false
	}
	order := r.Directive.Clause("order")
	return r.Directive.Has("loop") || order != nil && order.Keyword == "concurrent"
}

// clangConcurrent reports whether Clang applies the rules of order(concurrent) in r.
func clangConcurrent(r *regions.Region) bool { return r.Directive.Clause("order") != nil }

func (n *nesting) inConcurrent() {
	who, newest := all, dialect.OpenMPVersion(&n.u.Options) >= 60
	switch first := construct.First(n.d); {
	case first == "parallel" && n.d.Has("loop", "masked", "master"):
		who = dialect.Clang
	case first == "parallel", first == "loop", first == "simd":
		return
	case first == "atomic":
		who = dialect.If(!newest, all)
	case regions.IsTransform(n.d):
		who = dialect.If(!newest, dialect.Clang)
	case first == "flush", first == "error":
		who = gccPasses
	}
	if !clangConcurrent(n.parent) {
		who &^= dialect.Clang
	}
	n.object(who, n.parent, "'%s' cannot stand inside a '%s' region whose iterations may run in any order on any thread",
		n.d.Name, n.parent.Directive.Name)
}

func (n *nesting) whatDirectiveNeeds() {
	switch first := construct.First(n.d); {
	case construct.NeedsTeam(n.d):
		if outer := construct.PartOfTeam(n.parent); outer != nil {
			n.object(n.directly(outer), outer, "'%s' needs all threads of the team, which do not run the enclosing '%s' region together",
				n.d.Name, outer.Directive.Name)
		}
	case first == "master", first == "masked":
		if outer := construct.Closely(n.parent, "for", "sections", "section", "single", "loop", "task", "taskloop"); outer != nil {
			who := n.directly(outer) &^ dialect.If(n.d.Name != first, dialect.Clang)
			n.object(who, outer, "'%s' cannot stand inside a '%s' region, which any thread of the team may run", n.d.Name, outer.Directive.Name)
		}
	case first == "teams":
		n.teams()
	case first == "distribute":
		if n.parent != nil && construct.Last(n.parent) != "teams" {
			n.object(all&^dialect.If(construct.Last(n.parent) == "simd", dialect.GFortran), n.parent, "'%s' must stand directly in a 'teams' region, not in '%s'", n.d.Name, n.parent.Directive.Name)
		}
	case strings.HasPrefix(first, "target"):
		if outer := n.parent.Innermost("target"); outer != nil {
			who := dialect.Clang | dialect.If(!onAncestor(n.d), dialect.Spec)
			n.object(who, outer, "'%s' cannot stand inside a '%s' region, which already runs on the device", n.d.Name, outer.Directive.Name)
		}
	case first == "loop":
		n.loop()
	case first == "critical":
		n.critical()
	case first == "ordered":
		n.ordered()
	case first == "cancel", first == "cancellation point":
		n.cancel()
	}
}

// directly returns who objects to close nesting in outer: Clang sees only the parent.
func (n *nesting) directly(outer *regions.Region) dialect.Objectors {
	return clangPasses | dialect.If(outer == n.parent, all)
}

func onAncestor(d *front.Directive) bool {
	device := d.Clause("device")
	return device != nil && device.Modifier("ancestor") != nil
}

func binding(d *front.Directive) string {
	if bind := d.Clause("bind"); bind != nil {
		return bind.Keyword
	}
	return ""
}

func (n *nesting) teams() {
	switch {
	case n.parent == nil && dialect.OpenMPVersion(&n.u.Options) < 50:
		n.object(flangPasses, nil, "'%s' outside a 'target' construct needs OpenMP 5.0", n.d.Name)
	case n.parent != nil && n.parent.Directive.Name != "target":
		n.object(all, n.parent, "'%s' must stand directly in a 'target' construct or outside all constructs, not in '%s'",
			n.d.Name, n.parent.Directive.Name)
	}
}

func (n *nesting) loop() {
	last := construct.Last(n.parent)
	switch bind := binding(n.d); {
	case n.parent == nil && n.d.Clause("bind") == nil:
		n.object(flangPasses, nil, "a 'loop' construct outside all other constructs needs a 'bind' clause")
	case n.parent == nil:
	case bind == "teams" && last != "teams":
		n.object(all, n.parent, "'loop bind(teams)' must stand directly in a 'teams' region, not in '%s'", n.parent.Directive.Name)
	case bind == "parallel" && (last == "for" || last == "sections" || last == "section" || last == "single" || last == "loop"):
		n.object(gccPasses|dialect.If(last == "loop", all), n.parent,
			"'loop bind(parallel)' needs all threads of the team, which do not run the enclosing '%s' region together", n.parent.Directive.Name)
	}
}

func (n *nesting) critical() {
	name := construct.CriticalName(n.d)
	if name == "" && n.d.Arg != nil {
		return
	}
	for outer := range n.parent.Outward() {
		if outer.Directive.Name != "critical" || construct.CriticalName(outer.Directive) != name {
			continue
		}
		if name == "" {
			n.object(clangPasses&flangPasses, outer, "an unnamed critical section inside another waits for itself forever")
		} else {
			n.object(all, outer, "critical section '%s' inside another of the same name waits for itself forever", name)
		}
		return
	}
}

func (n *nesting) ordered() {
	if n.parent == nil {
		return
	}
	simd := n.d.Clause("simd") != nil
	if construct.Last(n.parent) == "simd" {
		switch {
		case simd && n.parent.Directive.Has("taskloop"):
			n.object(dialect.Clang, n.parent, "Clang does not take 'ordered' inside a '%s' region", n.parent.Directive.Name)
		case simd && n.d.Clause("threads") != nil && !n.parent.Directive.Has("for"):
			n.object(dialect.GCC, n.parent, "GCC takes 'ordered threads simd' only inside a 'for simd' region")
		}
		return
	}
	if simd {
		who := all &^ dialect.If(n.parent.Directive.Clause("ordered") != nil, dialect.Clang)
		n.object(who, n.parent, "'ordered simd' must stand directly in a simd region, not in '%s'", n.parent.Directive.Name)
		return
	}
	for outer := range n.parent.Outward() {
		d := outer.Directive
		if construct.Last(outer) == "for" && d.Clause("ordered") != nil || d.Has("metadirective") {
			return
		}
		who := all
		switch d.Name {
		case "sections", "section", "single", "scope", "master", "masked", "taskgroup", "target data":
			who = dialect.Clang // the others look further out
		}
		if construct.Last(outer) == "for" {
			n.object(who, outer, "'ordered' needs an 'ordered' clause on the enclosing '%s' directive", d.Name)
		} else {
			n.object(who&^dialect.If(d.Has("distribute", "target"), dialect.Flang), outer, "'ordered' must stand in a '%s' loop with an 'ordered' clause, not in '%s'", n.spell("for"), d.Name)
		}
		if who == all {
			return
		}
	}
}

func (n *nesting) cancel() {
	kind := n.d.Clause("parallel", "for", "sections", "taskgroup")
	if kind == nil {
		return
	}
	wanted, last := kind.Name, construct.Last(n.parent)
	fits := last == wanted
	switch wanted {
	case "sections":
		fits = fits || last == "section"
	case "taskgroup":
		wanted, fits = "task", last == "task" || last == "taskloop" && (dialect.OpenMPVersion(&n.u.Options) >= 50 || n.u.Options.Language == front.Fortran)
	}
	if !fits {
		n.object(all, n.parent, "'%s %s' must stand directly in a '%s' construct", n.d.Name, kind.Written, n.spell(wanted))
		return
	}
	cancelled := n.parent
	if last == "section" && cancelled.Parent != nil {
		cancelled = cancelled.Parent
	}
	if c := cancelled.Directive.Clause("nowait", "ordered"); c != nil && (wanted == "for" || wanted == "sections") {
		ofTarget := c.Name == "nowait" && cancelled.Directive.Has("target")
		who := dialect.If(n.d.Name == "cancel" && !ofTarget, dialect.OnlyFlang) | dialect.If(cancelled == n.parent, dialect.Clang)
		n.object(who, cancelled, "a '%s' construct with '%s' cannot be cancelled", cancelled.Directive.Name, c.Name)
	}
	if wanted == "task" {
		n.taskgroup()
	}
}

// taskgroup objects to a cancelled task whose team begins inside all task groups.
func (n *nesting) taskgroup() {
	for outer := range n.parent.Outward() {
		d := outer.Directive
		if d.Has("taskgroup", "metadirective") || d.Has("taskloop") && d.Clause("nogroup") == nil {
			return
		}
		if d.Has("parallel", "teams", "target") {
			n.object(clangPasses, outer, "'%s taskgroup' finds no task group inside the enclosing '%s' region", n.d.Name, d.Name)
			return
		}
	}
}
