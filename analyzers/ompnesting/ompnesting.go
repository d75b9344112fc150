// Package ompnesting checks which OpenMP constructs stand inside which.
package ompnesting

import (
	_ "embed"
	"fmt"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/rules/construct"
	"github.com/hpcvet/hpcvet/internal/rules/dialect"
	"github.com/hpcvet/hpcvet/passes/regions"
	"github.com/hpcvet/hpcvet/passes/unit"
)

//go:embed doc.md
var doc string

// Analyzer is the ompnesting check.
var Analyzer = &analysis.Analyzer{
	Name:     "ompnesting",
	Doc:      doc,
	Requires: []*analysis.Analyzer{unit.Analyzer, regions.Analyzer},
	Run:      unit.EachIn(check, front.C, front.CXX, front.Fortran),
}

func check(u *unit.Reading) {
	if u.Options.Directives != front.OpenMP {
		return
	}
	tree := regions.Of(u)
	hints := map[string]*front.Directive{}
	for _, r := range tree.All {
		checkParent(u, tree, r)
		checkRuntimeCalls(u, r)
		switch r.Directive.Name {
		case "target":
			checkOnlyTeams(u, r)
		case "critical":
			checkHint(u, r.Directive, hints)
		}
	}
}

// objection is one rule that a directive breaks by standing in outer.
type objection struct {
	who     dialect.Objectors
	outer   *regions.Region // may be nil
	message string
}

// nesting gathers the objections of some objectors to a directive inside parent.
type nesting struct {
	u          *unit.Reading
	d          *front.Directive
	parent     *regions.Region
	objectors  dialect.Objectors
	objections []objection
}

func (n *nesting) object(who dialect.Objectors, outer *regions.Region, format string, args ...any) {
	if who &= n.objectors; who != dialect.Nobody {
		n.objections = append(n.objections, objection{who, outer, fmt.Sprintf(format, args...)})
	}
}

func checkParent(u *unit.Reading, tree *regions.Tree, r *regions.Region) {
	d := r.Directive
	switch d.Name {
	case "metadirective", "begin metadirective", "assume", "section", "scan":
		return
	}
	if !construct.Executable(d) {
		return
	}
	// Clang looks at the directive written around this one, even across a
	// lambda. The others look at the construct that makes a region.
	n := &nesting{u: u, d: d, parent: r.Parent, objectors: dialect.Clang}
	if n.parent == nil {
		n.parent = tree.Around(r.Func)
	}
	n.applyRules()
	n.parent, n.objectors = r.Parent, clangPasses
	for n.parent != nil && (regions.IsTransform(n.parent.Directive) || n.parent.Directive.Name == "assume") {
		n.parent = n.parent.Parent
	}
	n.applyRules()
	n.report()
}

// report gives one finding for all objections, in the words of the first that bears on its level.
func (n *nesting) report() {
	var who dialect.Objectors
	for _, o := range n.objections {
		who |= o.who
	}
	level := dialect.Level(&n.u.Options, who)
	speaker := dialect.Spec
	switch {
	case level == unit.Error && dialect.IsClang(&n.u.Options):
		speaker = dialect.Clang
	case level == unit.Error && n.u.Options.Compiler == front.GCC:
		speaker = dialect.GCC
	case level == unit.Error && n.u.Options.Compiler == front.Flang:
		speaker = dialect.Flang
	case level == unit.Error && n.u.Options.Compiler == front.GFortran:
		speaker = dialect.GFortran
	}
	for _, o := range n.objections {
		if o.who&speaker != 0 {
			finding := n.u.Reportf(level, n.d.NamePos, "%s", o.message)
			if o.outer != nil {
				construct.Note(finding, o.outer.Directive)
			}
			return
		}
	}
}

// checkOnlyTeams reports a target construct that has other code beside its teams construct.
func checkOnlyTeams(u *unit.Reading, target *regions.Region) {
	for _, child := range target.Children {
		teams := child.Directive
		body := regions.Unwrap(target.Directive.Body)
		if construct.First(teams) != "teams" || body == front.Stmt(teams) {
			continue
		}
		who, other := dialect.Spec|dialect.Clang, body
		if block, ok := body.(*front.Block); ok {
			for _, s := range block.Stmts {
				switch s.(type) {
				case *front.Empty, *front.DeclStmt:
					other = s
				default:
					if regions.Unwrap(s) != front.Stmt(teams) {
						who, other = dialect.All, s
					}
				}
			}
		}
		dialect.Reportf(u, who, target.Directive.NamePos, "a 'target' construct that holds '%s' can hold nothing else", teams.Name).
			Notef(other.Pos(), "this stands outside the '%s' construct", teams.Name)
		return
	}
}

// checkRuntimeCalls reports the calls of runtime routines that r does not allow.
func checkRuntimeCalls(u *unit.Reading, r *regions.Region) {
	inTeams := construct.Last(r) == "teams"
	if !inTeams && !concurrent(r) {
		return
	}
	front.Inspect(r.Directive.Body, func(n front.Node) bool {
		if d, ok := n.(*front.Directive); ok {
			return regions.IsTransform(d) || !inTeams && clangConcurrent(r) && !d.Has("loop") && d.Clause("order") == nil
		}
		name := construct.Runtime(front.Callee(n))
		switch {
		case name == "" || inTeams && (name == "omp_get_num_teams" || name == "omp_get_team_num"):
		case inTeams:
			construct.Note(dialect.Reportf(u, dialect.Spec|dialect.GCC, n.Pos(),
				"'%s' cannot be called directly in a 'teams' region; only omp_get_num_teams and omp_get_team_num can", name), r.Directive)
		default:
			who := dialect.Spec | dialect.GCC | dialect.If(clangConcurrent(r), dialect.Clang)
			construct.Note(dialect.Reportf(u, who, n.Pos(),
				"'%s' cannot be called in a '%s' region, whose iterations may run in any order on any thread", name, r.Directive.Name), r.Directive)
		}
		return true
	})
}

// checkHint compares a critical section's hint with that of the first section of its name.
func checkHint(u *unit.Reading, d *front.Directive, firsts map[string]*front.Directive) {
	name := construct.CriticalName(d)
	hint, known := hintOf(u, d)
	switch first := firsts[name]; {
	case name == "":
		if c := d.Clause("hint"); c != nil && known && d.Arg == nil {
			dialect.Reportf(u, dialect.Clang|dialect.If(hint != 0, dialect.All), c.Pos(), "a critical section with a hint needs a name")
		}
	case !known:
	case first == nil:
		firsts[name] = d
	default:
		if earlier, _ := hintOf(u, first); earlier != hint {
			dialect.Reportf(u, dialect.Spec|dialect.Clang, d.NamePos,
				"critical section '%s' has the hint %d here, but %d elsewhere; all sections of one name need the same", name, hint, earlier).
				Notef(first.NamePos, "its first use is here")
		}
	}
}

func hintOf(u *unit.Reading, d *front.Directive) (hint int64, known bool) {
	switch c := d.Clause("hint"); {
	case d.Malformed():
		return 0, false
	case c == nil:
		return 0, true
	case len(c.Args) == 1:
		hint, known = u.Int(c.Args[0])
	}
	return hint, known && hint >= 0
}
