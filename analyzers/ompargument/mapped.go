package ompargument

import (
	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/rules/dialect"
	"github.com/hpcvet/hpcvet/internal/spec/items"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// checkMapped checks an item of map, to or from.
func checkMapped(u *unit.Reading, c *front.Clause, item front.Expr) {
	switch {
	case !designates(item) || item.Type().Kind == front.Function || isFunction(item):
		u.Errorf(item.Pos(), "%s needs an object in memory, but '%s' is %s", c.Name, u.Spelled(item), describe(item))
	case checkWay(u, c, item):
		who := dialect.All
		if c.Name != "map" && dialect.OpenMPVersion(&u.Options) >= 50 {
			who = dialect.GCC | dialect.If(hasRowsOfPointers(item), dialect.Clang)
			checkFirstLength(u, c, item)
		}
		checkContiguous(u, c, item, who)
	}
}

func hasRowsOfPointers(item front.Expr) bool {
	section, _ := front.Unparen(item).(*front.Section)
	if section == nil || section.X.Type().Kind != front.Pointer {
		return false
	}
	_, ofSection := front.Unparen(section.X).(*front.Section)
	return ofSection
}

// checkFirstLength reports a motion clause whose first section has no length,
// which Clang needs even where the array's type gives it.
func checkFirstLength(u *unit.Reading, c *front.Clause, item front.Expr) {
	var first *front.Section
	for at := front.Unparen(item); ; at = front.Unparen(at) {
		if section, ok := at.(*front.Section); ok {
			first, at = section, section.X
		} else if element, ok := at.(*front.Index); ok {
			at = element.X
		} else {
			break
		}
	}
	if first != nil && first.Length == nil {
		dialect.Reportf(u, dialect.Clang, first.Pos(), "in %s, the section of '%s' needs a length", c.Name, u.Spelled(first.X))
	}
}

func isFunction(item front.Expr) bool {
	switch e := front.Unparen(item).(type) {
	case *front.Ident:
		return len(e.Overloads) > 0
	case *front.Member:
		_, isMethod := e.Object.(*front.Func)
		return isMethod
	}
	return false
}

// checkWay follows an item back to the variable that it starts from.
func checkWay(u *unit.Reading, c *front.Clause, item front.Expr) bool {
	object := func(who dialect.Objectors, at front.Expr, why string) bool {
		dialect.Reportf(u, who, at.Pos(), "%s cannot take '%s', because '%s' %s", c.Name, u.Spelled(item), u.Spelled(at), why)
		return false
	}
	anyLValue := dialect.OpenMPVersion(&u.Options) >= 50
	const only45 = "is not a variable, member or element, which needs OpenMP 5.0"
	const notFromVariable = "does not start from a variable"
	for at := item; ; {
		switch e := front.Unparen(at).(type) {
		case *front.Ident, *front.This:
			return true
		case *front.Member:
			field, _ := e.Object.(*front.Var)
			switch {
			case field == nil:
				return true
			case field.BitField:
				return object(dialect.All, e, "is a bit-field")
			case field.Kind != front.Field:
				return object(dialect.Clang, e, "is a static member named through an object")
			case field.Class() != nil && field.Class().Union:
				return object(dialect.Spec|dialect.Clang, e, "is a member of a union")
			}
			at = e.X
		case *front.Index:
			if e.Func != nil || e.X.Type().Kind == front.Record {
				return object(dialect.GCC|dialect.If(!anyLValue, dialect.All), e, "calls operator[]")
			}
			if index, known := u.Int(e.Index); isThis(e.X) && known && index != 0 {
				return object(dialect.All, e, "is not the object that this points to")
			}
			if at = e.X; e.X.Type().IsInteger() {
				at = e.Index
			}
		case *front.Section:
			lower, hasLower := items.Signed(u.Unit, e.Lower)
			length, hasLength := items.Signed(u.Unit, e.Length)
			if isThis(e.X) && (hasLower && lower != 0 || hasLength && length != 1) {
				return object(dialect.Spec|dialect.Clang, e, "is not just the object that this points to")
			}
			at = e.X
		case *front.Shape:
			at = e.X
		case *front.Unary:
			switch {
			case !anyLValue:
				return object(dialect.Spec|dialect.Clang, e, only45)
			case e.Func != nil:
				return true
			case e.Op != "*":
				return object(dialect.Clang|dialect.GCC, e, notFromVariable)
			}
			at = e.X
		case *front.Binary:
			switch {
			case !anyLValue:
				return object(dialect.Spec|dialect.Clang, e, only45)
			case e.Op.Assigns():
				return object(dialect.Clang|dialect.GCC, e, notFromVariable)
			case e.X.Type().Decayed().Kind == front.Pointer:
				at = e.X
			case e.Y.Type().Decayed().Kind == front.Pointer:
				at = e.Y
			default:
				return true
			}
		case *front.Cast:
			if !e.Implicit {
				return object(dialect.Clang|dialect.If(!anyLValue, dialect.Spec), e, "is a cast")
			}
			at = e.X
		default:
			return object(dialect.Clang|dialect.GCC|dialect.If(!anyLValue, dialect.Spec), e, notFromVariable)
		}
	}
}

func isThis(e front.Expr) bool {
	_, is := front.Unparen(e).(*front.This)
	return is
}
