package front

import (
	"cmp"
	"slices"
)

func directiveChildren(n Node, visit func(Node)) {
	var parts []Node
	add := func(part Node) { parts = append(parts, part) }
	switch n := n.(type) {
	case *Directive:
		if n.Arg != nil {
			visit(n.Arg)
		}
		each(visit, n.Clauses...)
		each(visit, n.Body)
	case *Clause:
		each(add, n.Modifiers...)
		each(add, n.Args...)
		each(add, n.Items...)
		if n.Nested != nil {
			add(n.Nested)
		}
		each(add, n.Applied...)
	case *Modifier:
		each(add, n.Args...)
		each(add, n.Parts...)
	}
	slices.SortStableFunc(parts, func(a, b Node) int { return cmp.Compare(a.Pos(), b.Pos()) })
	each(visit, parts...)
}
