package ompargument

import (
	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/rules/clauses"
	"github.com/hpcvet/hpcvet/internal/rules/dialect"
	"github.com/hpcvet/hpcvet/internal/rules/listitem"
	"github.com/hpcvet/hpcvet/internal/spec/items"
	"github.com/hpcvet/hpcvet/passes/unit"
)

func checkLists(u *unit.Reading) {
	for d := range clauses.Directives(u, front.OpenMP) {
		if d.Name == "declare simd" || d.Name == "declare variant" {
			continue // their lists name parameters, and have rules of their own
		}
		for c := range items.Clauses(d) {
			if iterators := c.Modifier("iterator"); iterators != nil {
				checkIterators(u, iterators)
			}
		}
		for c, item := range items.Items(d) {
			checkItem(u, d, c, item)
		}
	}
}

func checkItem(u *unit.Reading, d *front.Directive, c *front.Clause, item front.Expr) {
	switch c.Name {
	case "private", "firstprivate", "lastprivate", "shared", "linear", "aligned", "nontemporal", "copyin", "copyprivate",
		"is_device_ptr", "use_device_ptr", "allocate", "threadprivate", "groupprivate", "induction",
		"detach", "init", "use", "destroy", "interop":
		checkVariable(u, c, item, dialect.All)
	case "flush":
		checkVariable(u, c, item, dialect.Spec|dialect.GCC)
	case "reduction", "in_reduction", "task_reduction", "has_device_addr", "use_device_addr", "inclusive", "exclusive":
		if listitem.CheckSections(u, d, c, item) {
			checkVariableOrSection(u, c, item)
		}
	case "map", "to", "from":
		if d.Name != "declare target" && listitem.CheckSections(u, d, c, item) && checkShape(u, item) {
			checkMapped(u, c, item)
		}
	case "depend", "affinity":
		if listitem.CheckSections(u, d, c, item) && checkShape(u, item) {
			checkLocator(u, c, item)
		}
	}
}

func checkVariable(u *unit.Reading, c *front.Clause, item front.Expr, who dialect.Objectors) {
	if front.VarOf(item) == nil {
		dialect.Reportf(u, who, item.Pos(), "%s takes whole variables, but '%s' is %s", c.Name, u.Spelled(item), describe(item))
	} else if paren, ok := item.(*front.Paren); ok {
		dialect.Reportf(u, dialect.Spec|dialect.GCC, item.Pos(), "the variable '%s' in %s must not be in parentheses", u.Spelled(paren.X), c.Name).
			Fix(unit.Safe, "remove the parentheses", unit.Replace(paren.Pos(), paren.Pos(), ""), unit.Replace(paren.End(), paren.End(), ""))
	}
}

func describe(item front.Expr) string {
	switch e := front.Unparen(item).(type) {
	case *front.Index:
		return "an element of an array"
	case *front.Section:
		return "an array section"
	case *front.Member:
		if _, isData := e.Object.(*front.Var); isData {
			return "a member of another object"
		}
		return "a function"
	case *front.Ident:
		if _, isConstant := e.Object.(*front.Enumerator); isConstant {
			return "a constant"
		}
		return "a function"
	}
	return "an expression"
}

func checkVariableOrSection(u *unit.Reading, c *front.Clause, item front.Expr) {
	if array := items.Array(item); front.VarOf(array) == nil {
		u.Errorf(item.Pos(), "%s takes variables, and elements and sections of them, but '%s' is %s", c.Name, u.Spelled(array), describe(array))
		return
	}
	if items.Reduces(c.Name) {
		checkNotEmpty(u, c, item, dialect.Spec|dialect.GCC)
		checkContiguous(u, c, item, dialect.Spec|dialect.GCC)
	}
}

func checkNotEmpty(u *unit.Reading, c *front.Clause, item front.Expr, who dialect.Objectors) {
	if section, ok := front.Unparen(item).(*front.Section); ok {
		if length, known := items.Signed(u.Unit, section.Length); known && length == 0 {
			dialect.Reportf(u, who, section.Length.Pos(), "the array section '%s' is empty, which %s does not allow", u.Spelled(item), c.Name)
		}
	}
}

func checkContiguous(u *unit.Reading, c *front.Clause, item front.Expr, who dialect.Objectors) {
	switch gap, rows := listitem.Contiguity(u.Unit, item); gap {
	case listitem.CertainGap:
		dialect.Reportf(u, who, item.Pos(), "%s needs one piece of memory, but '%s' has gaps between the rows of '%s'", c.Name, u.Spelled(item), u.Spelled(rows))
	case listitem.PointerRows:
		dialect.Reportf(u, who&^dialect.Clang, item.Pos(), "%s needs one piece of memory, but the rows of '%s' are reached through pointers", c.Name, u.Spelled(item))
	}
}

func checkLocator(u *unit.Reading, c *front.Clause, item front.Expr) {
	element, _ := front.Unparen(item).(*front.Index)
	switch {
	case !designates(item):
		u.Errorf(item.Pos(), "%s needs a place in memory, but '%s' is only a value", c.Name, u.Spelled(item))
	case isBitField(item), element != nil && listitem.IsVector(element.X.Type()):
		u.Errorf(item.Pos(), "%s needs a place with an address, which '%s' does not have", c.Name, u.Spelled(item))
	case c.Name == "depend":
		checkNotEmpty(u, c, item, dialect.All)
	}
}

// designates reports whether an item may be an lvalue.
func designates(item front.Expr) bool {
	switch front.Unparen(item).(type) {
	case *front.Section, *front.Shape:
		return true
	}
	return item.LValue() || !item.Type().Known()
}

func isBitField(item front.Expr) bool {
	member, _ := front.Unparen(item).(*front.Member)
	if member == nil {
		return false
	}
	field, _ := member.Object.(*front.Var)
	return field != nil && field.BitField
}

// checkShape checks the array shaping that an item starts from, if any.
func checkShape(u *unit.Reading, item front.Expr) bool {
	shape, ok := items.Array(item).(*front.Shape)
	if !ok {
		return true
	}
	if t := shape.X.Type(); listitem.IsVector(t) || t.Known() && (t.Decayed().Kind != front.Pointer || listitem.IsIncomplete(u.Unit, t.Elem)) {
		u.Errorf(shape.X.Pos(), "array shaping needs a pointer to a complete type, but '%s' has type '%s'", u.Spelled(shape.X), t)
		return false
	}
	for _, extent := range shape.Dims {
		if value, known := items.Signed(u.Unit, extent); known && value <= 0 || !listitem.MayBeInteger(u.Unit, extent.Type()) {
			u.Errorf(extent.Pos(), "the extent '%s' in array shaping must be a positive integer", u.Spelled(extent))
			return false
		}
	}
	return true
}

func checkIterators(u *unit.Reading, iterators *front.Modifier) {
	for _, iterator := range iterators.Parts {
		if iterator.Var == nil || !iterator.Var.Type.Known() {
			continue
		}
		t := iterator.Var.Type
		if !t.IsInteger() && t.Kind != front.Pointer || t.IsConst() {
			u.Errorf(iterator.Pos(), "the iterator '%s' has type '%s', but needs an integer or pointer type that is not const", iterator.Name, t)
			continue
		}
		for i, limit := range iterator.Args {
			step, known := items.Signed(u.Unit, limit)
			switch {
			case i < 2 && u.Options.Language == front.CXX && u.Convertible(limit, t) == front.No:
				u.Errorf(limit.Pos(), "the limit '%s' does not convert to '%s', the type of the iterator '%s'", u.Spelled(limit), t, iterator.Name)
			case i == 2 && (known && step == 0 || !listitem.MayBeInteger(u.Unit, limit.Type())):
				u.Errorf(limit.Pos(), "the step of the iterator '%s' must be an integer other than zero", iterator.Name)
			}
		}
	}
}
