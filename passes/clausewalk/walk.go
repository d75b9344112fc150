// Package clausewalk walks over what an OpenMP or OpenACC clause holds, and
// says what it implies.
package clausewalk

import (
	"cmp"
	"iter"
	"slices"

	"github.com/hpcvet/hpcvet/front"
)

// Kind says what a part of a clause is for.
type Kind string

// Parts that have an expression.
const (
	Condition   Kind = "condition"
	Count       Kind = "count" // of threads, loops, lanes and the like
	Chunk       Kind = "chunk size"
	Step        Kind = "step"
	Alignment   Kind = "alignment"
	Bound       Kind = "bound" // of an iterator's range or of num_teams
	Allocator   Kind = "allocator"
	Traits      Kind = "traits"
	EventHandle Kind = "event handle"
	Locator     Kind = "locator"
	ListItem    Kind = "list item"
	Value       Kind = "value" // any other
)

// Parts that have none.
const (
	Keyword  Kind = "keyword"
	Modifier Kind = "modifier"
	Operator Kind = "operator"
	Name     Kind = "name" // of a directive, mapper or device type
	Variable Kind = "variable"
	Selector Kind = "selector" // a set, selector or property of a context selector
	Type     Kind = "type"
	Variant  Kind = "directive"
)

// Part is one child of a clause, or of one of its modifiers.
type Part struct {
	Kind Kind
	Pos  front.Pos
	// Depth is 0 for a child of the clause, and one more for each modifier around it.
	Depth int

	// Those that the kind has are set.
	Word      string
	Expr      front.Expr
	Var       *front.Var // that the clause declares, such as an iterator
	Type      *front.Type
	Directive *front.Directive
}

// Parts yields every part of a clause or of a directive's Arg, in source order.
// A modifier comes before its own parts. Expressions and nested directives are
// not entered; front.Inspect does that.
func Parts(c *front.Clause) iter.Seq[Part] {
	return func(yield func(Part) bool) {
		var children []child
		if c.Keyword != "" {
			children = append(children, child{Part: Part{Kind: Keyword, Pos: c.KeywordPos, Word: c.Keyword}})
		}
		children = addModifiers(children, c.Modifiers)
		// Types have no position of their own. They follow the name, and precede a mapper's variable.
		typesAt := c.First
		if len(c.Modifiers) > 0 && c.Modifiers[0].Role != front.RoleVariable {
			typesAt = c.Modifiers[0].Last
		}
		for _, t := range c.Types {
			children = append(children, child{Part: Part{Kind: Type, Pos: typesAt, Type: t}})
		}
		for _, arg := range c.Args {
			children = append(children, expression(argumentKind(c), arg))
		}
		for _, item := range c.Items {
			children = append(children, expression(itemKind(c), item))
		}
		for _, d := range append([]*front.Directive{c.Nested}, c.Applied...) {
			if d != nil {
				children = append(children, child{Part: Part{Kind: Variant, Pos: d.First, Word: d.Name, Directive: d}})
			}
		}
		walk(children, 0, yield)
	}
}

type child struct {
	Part
	modifier *front.Modifier
}

func expression(kind Kind, e front.Expr) child {
	return child{Part: Part{Kind: kind, Pos: e.Pos(), Expr: e}}
}

func addModifiers(children []child, modifiers []*front.Modifier) []child {
	for _, m := range modifiers {
		children = append(children, child{Part{Kind: modifierKind(m), Pos: m.First, Word: m.Qualifier + m.Name, Var: m.Var}, m})
	}
	return children
}

func walk(children []child, depth int, yield func(Part) bool) bool {
	slices.SortStableFunc(children, func(a, b child) int { return cmp.Compare(a.Pos, b.Pos) })
	for _, c := range children {
		if c.Depth = depth; !yield(c.Part) {
			return false
		}
		if c.modifier == nil {
			continue
		}
		inner := addModifiers(nil, c.modifier.Parts)
		for i, arg := range c.modifier.Args {
			inner = append(inner, expression(modifierArgumentKind(c.modifier, i), arg))
		}
		if !walk(inner, depth+1, yield) {
			return false
		}
	}
	return true
}

func modifierKind(m *front.Modifier) Kind {
	switch m.Role {
	case front.RoleOperator:
		return Operator
	case front.RoleDirective, front.RoleName:
		return Name
	case front.RoleVariable:
		return Variable
	case front.RoleSet, front.RoleSelector, front.RoleProperty:
		return Selector
	}
	return Modifier
}

func argumentKind(c *front.Clause) Kind {
	switch c.Name {
	case "if", "final", "self", "nowait", "nocontext", "novariants", "holds", "indirect":
		return Condition
	case "schedule", "dist_schedule", "grainsize":
		return Chunk
	case "align":
		return Alignment
	case "allocator":
		return Allocator
	case "num_threads", "num_teams", "thread_limit", "num_tasks", "collapse", "ordered", "safelen", "simdlen", "sizes",
		"partial", "counts", "num_gangs", "num_workers", "vector_length", "worker", "vector", "tile":
		return Count
	}
	return Value
}

func itemKind(c *front.Clause) Kind {
	switch c.Name {
	case "depend", "affinity":
		return Locator
	case "detach":
		return EventHandle
	case "uses_allocators":
		return Allocator
	}
	return ListItem
}

func modifierArgumentKind(m *front.Modifier, i int) Kind {
	if m.Role == front.RoleVariable {
		return [...]Kind{Bound, Bound, Step}[i]
	}
	switch m.Name {
	case "condition":
		return Condition
	case "step":
		return Step
	case "align", "alignment":
		return Alignment
	case "allocator":
		return Allocator
	case "traits":
		return Traits
	case "lower":
		return Bound
	case "num":
		return Count
	case "static":
		return Chunk
	case "in", "out", "inout", "mutexinoutset", "inoutset":
		return Locator
	}
	return Value
}
