package accargument

import (
	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/rules/clauses"
	"github.com/hpcvet/hpcvet/internal/rules/dialect"
	"github.com/hpcvet/hpcvet/internal/rules/listitem"
	"github.com/hpcvet/hpcvet/internal/spec/items"
	"github.com/hpcvet/hpcvet/passes/unit"
)

func checkLists(u *unit.Reading) {
	for d := range clauses.Directives(u, front.OpenACC) {
		if d.Name == "routine" {
			continue
		}
		for c, item := range items.Items(d) {
			if !listitem.CheckSections(u, d, c, item) || !checkForm(u, d, c, item) {
				continue
			}
			switch c.Name {
			case "attach", "detach", "deviceptr":
				checkPointer(u, c, item)
			case "private", "firstprivate", "reduction", "cache":
			default:
				checkStorage(u, c, item)
			}
		}
	}
}

func checkForm(u *unit.Reading, d *front.Directive, c *front.Clause, item front.Expr) bool {
	array := items.Array(item)
	namesOnly := c.Name == "use_device" || d.Name == "declare"
	wanted, fits := "variables, members, elements and subarrays", false
	switch e := array.(type) {
	case *front.Ident:
		_, fits = e.Object.(*front.Var)
	case *front.This:
		fits = !namesOnly && c.Name != "cache"
	case *front.Member:
		field, _ := e.Object.(*front.Var)
		this, _ := e.X.(*front.This)
		fits = field != nil && (!namesOnly || this != nil && this.Implicit) && (c.Name != "reduction" || this != nil)
		if fits && c.Name == "reduction" && !this.Implicit {
			dialect.Reportf(u, dialect.Clang|dialect.GCC, item.Pos(), "in reduction, name the member '%s' without this", field.Name)
		} else if fits && field.Kind != front.Field && this == nil {
			dialect.Reportf(u, dialect.Clang, item.Pos(), "name the static member '%s' through its class, not through an object", field.Name)
		}
	}
	switch {
	case namesOnly:
		wanted, fits = "the names of variables, and subarrays of them", fits && !isElement(item)
	case c.Name == "cache":
		wanted, fits = "elements and subarrays", fits && array != front.Unparen(item)
	case c.Name == "reduction":
		wanted = "variables, elements and subarrays that are no members of another object"
	}
	if !fits {
		u.Errorf(item.Pos(), "%s cannot take '%s'; it takes %s", c.Name, u.Spelled(item), wanted)
	}
	return fits
}

// isElement reports whether an item has subscripts, and none of them is a subarray.
func isElement(item front.Expr) bool {
	element, ok := front.Unparen(item).(*front.Index)
	if !ok {
		return false
	}
	return isElement(element.X) || items.Array(item) == front.Unparen(element.X)
}

func checkPointer(u *unit.Reading, c *front.Clause, item front.Expr) {
	if _, section := front.Unparen(item).(*front.Section); section {
		u.Errorf(item.Pos(), "%s needs a pointer, not the subarray '%s'", c.Name, u.Spelled(item))
	} else if t := item.Type(); t.Known() && t.Kind != front.Pointer {
		u.Errorf(item.Pos(), "%s needs a pointer, but '%s' has type '%s'", c.Name, u.Spelled(item), t)
	}
}

// checkStorage checks an item that is put on the device or copied.
func checkStorage(u *unit.Reading, c *front.Clause, item front.Expr) {
	const who = dialect.Spec | dialect.GCC
	if _, section := front.Unparen(item).(*front.Section); !section && listitem.IsIncomplete(u.Unit, item.Type()) && c.Name != "link" && c.Name != "use_device" {
		dialect.Reportf(u, dialect.GCC|dialect.If(isElement(item), dialect.All)|dialect.If(c.Name != "present" && front.VarOf(item) != nil && !front.VarOf(item).Extern, dialect.Spec), item.Pos(),
			"the size of '%s' is not known, because its type '%s' is incomplete", u.Spelled(item), item.Type())
	}
	// Rows that are reached through pointers are copied one by one.
	if gap, rows := listitem.Contiguity(u.Unit, item); gap == listitem.CertainGap && !throughPointer(item, rows) {
		dialect.Reportf(u, who, item.Pos(), "%s needs one piece of memory, but '%s' has gaps between the rows of '%s'", c.Name, u.Spelled(item), u.Spelled(rows))
	}
}

// throughPointer reports whether a dimension of item after rows is a pointer's.
func throughPointer(item, rows front.Expr) bool {
	for item = front.Unparen(item); item != rows; item = front.Unparen(item) {
		switch e := item.(type) {
		case *front.Section:
			item = e.X
		case *front.Index:
			item = e.X
		default:
			return false
		}
		if item.Type().Kind == front.Pointer {
			return true
		}
	}
	return false
}
