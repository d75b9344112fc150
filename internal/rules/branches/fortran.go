package branches

import (
	"slices"
	"strings"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/rules/construct"
	"github.com/hpcvet/hpcvet/internal/rules/dialect"
	"github.com/hpcvet/hpcvet/passes/regions"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// Objectors says who forbids a jump into or out of a region. With Nobody, the region is no obstacle.
type Objectors func(*regions.Region) dialect.Objectors

// CheckFortran reports the jumps of a Fortran reading that cross the edge of a region.
func CheckFortran(u *unit.Reading, objectors Objectors) {
	tree := regions.Of(u)
	for _, f := range tree.Funcs {
		c := fortranJumps{u, tree, f, objectors}
		front.Inspect(f.Body, func(n front.Node) bool {
			switch n := n.(type) {
			case *front.Return:
				c.leaves(n.First, "'return'", front.NoPos)
			case *front.Exit:
				c.exit(n)
			case *front.Goto:
				if n.Target != nil && !c.leaves(n.First, "the jump to "+n.Name, n.Target.First) {
					c.enters(n.First, "the jump to "+n.Name, n.Target.First, n.First)
				}
			case *front.Entry:
				c.enters(n.First, "'entry'", n.First, front.NoPos)
			case *front.Assign:
				return false
			}
			return true
		})
	}
}

type fortranJumps struct {
	u         *unit.Reading
	tree      *regions.Tree
	f         *front.Func
	objectors Objectors
}

// crossed returns the region with the most objectors that holds inside and not outside, which may be NoPos.
func (c fortranJumps) crossed(inside, outside front.Pos) (worst *regions.Region, who dialect.Objectors) {
	for r := range c.tree.At(c.f, inside).Outward() {
		if body := r.Directive.Body; (front.Span{First: body.Pos(), Last: body.End()}).Contains(outside) {
			break
		}
		if objectors := c.objectors(r); objectors&^who != 0 {
			worst, who = r, who|objectors
		}
	}
	return worst, who
}

func (c fortranJumps) leaves(at front.Pos, what string, target front.Pos) bool {
	r, who := c.crossed(at, target)
	if r != nil && r.Directive.Model == front.OpenACC && strings.HasPrefix(what, "the jump") {
		who &^= dialect.Flang
	}
	if r != nil {
		construct.Note(dialect.Reportf(c.u, who, at, "%s leaves the '%s' construct, which must be left at its end", what, r.Directive.Name), r.Directive)
	}
	return r != nil
}

func (c fortranJumps) enters(at front.Pos, what string, target, from front.Pos) {
	if r, who := c.crossed(target, from); r != nil {
		construct.Note(dialect.Reportf(c.u, who, at, "%s leads into the '%s' construct, which must be entered at its top", what, r.Directive.Name), r.Directive)
	}
}

func (c fortranJumps) exit(e *front.Exit) {
	word := "'exit'"
	if e.Cycle {
		word = "'cycle'"
	}
	if e.Target == nil || c.leaves(e.First, word, e.Target.Pos()) {
		return
	}
	r := c.tree.At(c.f, e.Target.Pos())
	if r == nil || r.Nest == nil {
		return
	}
	d, loops := r.Directive, r.Nest.Loops
	at := slices.IndexFunc(loops, func(l *regions.Loop) bool { return l.Stmt == e.Target })
	who := dialect.All
	if d.Model == front.OpenACC {
		// A loop that runs in order, or that the compiler may leave so, can end early.
		who = dialect.GFortran | dialect.If(d.Name != "loop" && !e.Cycle, dialect.Flang) |
			dialect.If(d.Clause("seq", "auto") == nil && d.Clause("gang", "worker", "vector", "independent") != nil, dialect.Spec)
	}
	switch {
	case at < 0:
	case !e.Cycle:
		construct.Note(dialect.Reportf(c.u, who, e.First, "'exit' ends a loop of '%s', whose number of iterations is fixed before it starts", d.Name), d)
	case loops[len(loops)-1].Stmt != e.Target:
		construct.Note(dialect.Reportf(c.u, who, e.First, "'cycle' can only continue the innermost loop of '%s'", d.Name), d)
	}
}
