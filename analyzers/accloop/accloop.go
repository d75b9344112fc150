// Package accloop checks the loops of OpenACC loop directives.
package accloop

import (
	_ "embed"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/rules/canonical"
	"github.com/hpcvet/hpcvet/internal/rules/construct"
	"github.com/hpcvet/hpcvet/internal/rules/dialect"
	"github.com/hpcvet/hpcvet/passes/regions"
	"github.com/hpcvet/hpcvet/passes/unit"
)

//go:embed doc.md
var doc string

// Analyzer is the accloop check.
var Analyzer = &analysis.Analyzer{
	Name:     "accloop",
	Doc:      doc,
	Requires: []*analysis.Analyzer{unit.Analyzer, regions.Analyzer},
	Run:      unit.PerLanguage(check, checkFortran),
}

func check(u *unit.Reading) {
	if u.Options.Directives != front.OpenACC {
		return
	}
	tree := regions.Of(u)
	inLoop := map[*front.Directive]bool{}
	for _, f := range tree.Funcs {
		markInLoops(f.Body, false, inLoop)
	}
	for _, r := range tree.All {
		d := r.Directive
		if r.Nest == nil || d.Body == nil {
			continue
		}
		switch d.Body.(type) {
		case *front.BadStmt:
		case *front.For, *front.RangeFor:
			// Clang checks the header of an inner loop only for collapse and tile.
			checkNest(u, r, dialect.If(inLoop[d] && d.Clause("collapse", "tile") == nil, dialect.Clang))
		default:
			construct.Note(u.Errorf(d.Body.Pos(), "'%s' must be followed by a for loop", d.Name), d)
		}
	}
}

// markInLoops records for each directive in n whether it stands in a for loop.
func markInLoops(n front.Node, inside bool, marks map[*front.Directive]bool) {
	switch n := n.(type) {
	case *front.For, *front.RangeFor:
		inside = true
	case *front.Directive:
		marks[n] = inside
	}
	front.Children(n, func(child front.Node) { markInLoops(child, inside, marks) })
}

// nest walks the loops that collapse or tile covers, and the code between them.
type nest struct {
	u       *unit.Reading
	r       *regions.Region
	loose   bool // code may stand between the loops
	blind   dialect.Objectors
	deepest int
}

func checkNest(u *unit.Reading, r *regions.Region, blind dialect.Objectors) {
	n := &nest{u: u, r: r, blind: blind, loose: r.Directive.Clause("tile") == nil}
	for _, c := range r.Directive.Clauses {
		n.loose = n.loose && (c.Name != "collapse" || c.Modifier("force") != nil)
	}
	n.loop(r.Directive.Body, 1)
	if n.deepest < r.Nest.Depth && !construct.Broken(r.Directive.Body) {
		u.Errorf(r.Nest.DepthFrom.Pos(), "%s needs %d nested for loops, but the nest has only %d", canonical.Demand(u, r), r.Nest.Depth, n.deepest)
	}
	canonical.CheckCounters(u, r)
	checkRectangular(u, r)
}

func (n *nest) errorf(at front.Node, format string, args ...any) {
	n.u.Errorf(at.Pos(), format, args...).Notef(n.r.Nest.DepthFrom.Pos(), "the loops are joined here")
}

func (n *nest) loop(s front.Stmt, depth int) {
	l := regions.LoopOf(n.u.Unit, s)
	canonical.CheckHeader(n.u, n.r.Directive, l, n.blind)
	n.deepest = max(n.deepest, depth)
	if depth >= n.r.Nest.Depth {
		return
	}
	demand := canonical.Demand(n.u, n.r)
	inner := 0
	front.Inspect(l.Body, func(node front.Node) bool {
		switch node := node.(type) {
		case *front.For, *front.RangeFor:
			if inner++; inner > 1 {
				n.errorf(node, "%s needs a single nest, but this is a second loop at its level", demand)
			} else {
				n.loop(node.(front.Stmt), depth+1)
			}
			return false
		case *front.While, *front.Do:
			n.errorf(node, "only for loops can stand among the loops that %s covers", demand)
			return false
		case *front.Directive:
			n.errorf(node, "no directive can stand between the loops that %s covers", demand)
			return node.Association != front.OnLoop
		}
		return true
	})
	if inner > 0 && !n.loose {
		n.tight(l.Body, demand)
	}
}

// tight reports the first statement of a loop's body that is not the next loop.
func (n *nest) tight(s front.Stmt, demand string) bool {
	switch s := s.(type) {
	case *front.For, *front.RangeFor, *front.While, *front.Do, *front.Directive, *front.Empty, *front.BadStmt:
	case *front.Block:
		for _, inner := range s.Stmts {
			if !n.tight(inner, demand) {
				return false
			}
		}
	default:
		n.errorf(s, "%s needs tightly nested loops, but this stands between them", demand)
		return false
	}
	return true
}

func checkRectangular(u *unit.Reading, r *regions.Region) {
	for i, l := range r.Nest.Loops {
		for _, outer := range r.Nest.Loops[:i] {
			for _, bound := range []front.Expr{l.Start, l.Bound} {
				if use := construct.Mention(bound, outer.Counter); use != nil && outer.Counter != l.Counter {
					construct.Note(dialect.Reportf(u, dialect.Spec|dialect.GCC, use.Pos(), "%s needs a rectangular loop nest, but this bound uses the outer counter '%s'",
						canonical.Demand(u, r), outer.Counter.Name), r.Directive)
				}
			}
		}
	}
}
