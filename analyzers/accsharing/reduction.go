package accsharing

import (
	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/rules/dialect"
	"github.com/hpcvet/hpcvet/internal/rules/listitem"
	"github.com/hpcvet/hpcvet/internal/spec/items"
	"github.com/hpcvet/hpcvet/passes/regions"
	"github.com/hpcvet/hpcvet/passes/unit"
)

func checkReduction(u *unit.Reading, c *front.Clause, item front.Expr) bool {
	op, t := items.Operator(c), item.Type()
	if op == "" {
		return false
	}
	if t.Element().Known() && t.IsConst() {
		dialect.Reportf(u, dialect.Spec|dialect.GCC, item.Pos(), "'%s' is const, so it cannot take the result of a reduction", u.Spelled(item))
		return false
	}
	if t.Kind == front.Array {
		t = t.Elem
	}
	who, part := unfit(u.Unit, op, t, true)
	if dialect.Level(&u.Options, who) == unit.Silent {
		return true
	}
	if front.Identical(part, item.Type()) {
		dialect.Reportf(u, who, item.Pos(), "the reduction %s is not defined for '%s', which has type '%s'", op, u.Spelled(item), part)
	} else {
		dialect.Reportf(u, who, item.Pos(), "the reduction %s is not defined for '%s', which has a part of type '%s'", op, u.Spelled(item), part)
	}
	return false
}

// unfit returns who objects to reducing an object of type t, element by element
// and member by member, and the type of the part that they object to. Clang goes
// down only one level, from an outermost structure to its scalars.
func unfit(u *front.Unit, op string, t *front.Type, outermost bool) (dialect.Objectors, *front.Type) {
	ordering, bitwise := op == "min" || op == "max", op == "&" || op == "|" || op == "^"
	switch {
	case !t.Known():
		return dialect.Nobody, t
	case t.Kind == front.Array:
		who, part := unfit(u, op, t.Elem, false)
		if who == dialect.Nobody {
			return dialect.Clang, t
		}
		return who, part
	case t.Kind == front.Record:
		return unfitRecord(u, op, t, outermost)
	case t.Kind == front.Complex:
		return dialect.Clang | dialect.If(ordering || bitwise, dialect.All), t
	case t.Kind == front.Enumeration && u.Options.Language == front.CXX:
		return dialect.GCC | dialect.If(!ordering, dialect.All), t
	}
	return dialect.If(!t.IsArithmetic() || bitwise && !t.IsInteger(), dialect.All), t
}

func unfitRecord(u *front.Unit, op string, t *front.Type, outermost bool) (dialect.Objectors, *front.Type) {
	if u.Complete(t) != front.Yes || t.Class.Partial {
		return dialect.If(listitem.IsIncomplete(u, t), dialect.All), t
	}
	if u.Options.Language == front.CXX && u.Operator(front.Op(op)+"=", t, t).Func != nil && op != "min" && op != "max" {
		return dialect.GCC, t
	}
	who, part := dialect.GCC|dialect.If(!outermost, dialect.Clang)|dialect.If(t.Class.Union, dialect.All), t
	for _, field := range t.Class.Fields {
		if more, inner := unfit(u, op, field.Type, false); more&^who != 0 {
			who, part = who|more, inner
		}
	}
	return who, part
}

// checkSameOperator compares a reduction with those of the constructs around it.
func checkSameOperator(u *unit.Reading, r *regions.Region, c *front.Clause, item front.Expr) {
	v := front.VarOf(items.Array(item))
	hidden := false // the inner reduction is into a private copy
	for around := range r.Parent.Outward() {
		for outer, other := range items.Items(around.Directive, "reduction", "private", "firstprivate") {
			if front.VarOf(items.Array(other)) != v {
				continue
			}
			hidden = hidden || outer.Name != "reduction"
			if mine, theirs := items.Operator(c), items.Operator(outer); theirs != "" && mine != theirs {
				alike := (front.VarOf(item) == nil) == (front.VarOf(other) == nil)
				who := dialect.If(alike, dialect.Clang) | dialect.If(!hidden && !differentElements(u, item, other), dialect.Spec)
				dialect.Reportf(u, who, item.Pos(), "'%s' is reduced with %s here, but with %s by a construct around it", v.Name, mine, theirs).
					Notef(other.Pos(), "that reduction is here")
				return
			}
		}
	}
}

func differentElements(u *unit.Reading, a, b front.Expr) bool {
	first, _ := front.Unparen(a).(*front.Index)
	second, _ := front.Unparen(b).(*front.Index)
	return first != nil && second != nil && u.Text(first) != u.Text(second)
}
