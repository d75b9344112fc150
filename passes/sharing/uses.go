package sharing

import (
	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/passes/regions"
)

// Use is the first place where a region refers to a variable.
type Use struct {
	Var *front.Var
	Pos front.Pos
}

// Uses returns the variables from outside r that its body refers to, in order
// of first use. Fields of this count, as do lambdas in the body and the clauses
// of directives in it. What an inner construct makes private without reading or
// writing the original does not.
func (t *Table) Uses(r *regions.Region) []Use {
	uses, ok := t.uses[r]
	if !ok {
		c := collector{table: t, region: r, seen: map[*front.Var]bool{}}
		front.Inspect(r.Directive.Body, c.visit)
		uses, t.uses[r] = c.uses, c.uses
	}
	return uses
}

type collector struct {
	table  *Table
	region *regions.Region
	seen   map[*front.Var]bool
	uses   []Use
}

func (c *collector) add(v *front.Var, pos front.Pos) {
	if v != nil && !c.seen[v] && !isNoData(v) && !declaredIn(c.region, v) {
		c.seen[v] = true
		c.uses = append(c.uses, Use{v, pos})
	}
}

// isNoData reports whether v is a named constant or a dummy procedure of Fortran's.
func isNoData(v *front.Var) bool {
	return v.Fortran != nil && (v.Constexpr || v.Type.Kind == front.Function && !v.Has(front.IsPointer))
}

func (c *collector) visit(n front.Node) bool {
	switch n := n.(type) {
	case *front.Ident:
		c.add(front.VarOf(n), n.Pos())
		if block, ok := n.Object.(*front.CommonBlock); ok {
			for _, member := range block.Members {
				c.add(member, n.Pos())
			}
		}
	case *front.Inquiry:
		return n.Name != "kind"
	case *front.Call:
		return !asksOnlyOfType(n)
	case *front.Member:
		c.add(front.VarOf(n), n.NamePos)
	case *front.Lambda:
		for _, capture := range n.Captures {
			if !capture.Implicit && capture.Init == nil {
				c.add(capture.Var, capture.Pos)
			}
		}
		if n.Func != nil {
			front.Inspect(n.Func.Body, c.visit)
		}
	case *front.Clause:
		return n.Name != "private" && n.Name != "allocate" && n.Name != "uses_allocators"
	case *front.Directive:
		inner := c.table.tree.Region(n)
		if inner == nil {
			return true
		}
		front.Children(n, func(part front.Node) {
			if _, isClause := part.(*front.Clause); isClause {
				front.Inspect(part, c.visit)
			}
		})
		for _, use := range c.table.Uses(inner) {
			if !c.table.hides(inner, use.Var) {
				c.add(use.Var, use.Pos)
			}
		}
		return false
	}
	return true
}

// hides reports whether the body of r uses a copy of v that has nothing to do
// with the original.
func (t *Table) hides(r *regions.Region, v *front.Var) bool {
	for leaf := range r.Directive.Leaves {
		s, ok := t.decide(r, leaf, v)
		if ok && (s.Attribute == Private || s.Reason == Predetermined && s.Attribute.Copies() && s.Leaf != "simd") {
			return true
		}
	}
	return false
}
