package ompargument

import (
	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/rules/clauses"
	"github.com/hpcvet/hpcvet/internal/rules/dialect"
	"github.com/hpcvet/hpcvet/internal/rules/listitem"
	"github.com/hpcvet/hpcvet/internal/spec/items"
	"github.com/hpcvet/hpcvet/passes/unit"
)

func checkHandles(u *unit.Reading) {
	for d := range clauses.Directives(u, front.OpenMP) {
		var acted map[*front.Var]front.Expr
		for c, item := range items.Items(d, "depend", "depobj", "detach", "init", "use", "destroy", "update", "interop") {
			v := front.VarOf(item)
			switch {
			case c.Name == "depend":
				checkDependence(u, c, item)
			case d.Name == "depobj":
				if c == d.Arg || d.Arg == nil {
					checkDependObject(u, item)
				}
			case v == nil:
			case c.Name == "detach":
				checkHandle(u, c, item, "omp_event_handle_t", true)
			case !checkHandle(u, c, item, "omp_interop_t", c.Name == "init" || c.Name == "destroy") || c.Name == "interop":
			case acted[v] != nil:
				u.Errorf(item.Pos(), "'%s' is in two action clauses of one interop directive", v.Name).Notef(acted[v].Pos(), "it is first listed here")
			default:
				if acted == nil {
					acted = map[*front.Var]front.Expr{}
				}
				acted[v] = item
			}
		}
		for c := range items.Clauses(d, "depend") {
			if c.Keyword == "omp_all_memory" && c.Modifier("out", "inout") == nil && !c.Malformed {
				u.Errorf(c.KeywordPos, "omp_all_memory needs the dependence type out or inout")
			}
		}
	}
}

func checkDependence(u *unit.Reading, c *front.Clause, item front.Expr) {
	if c.Modifier("depobj") != nil {
		checkDependObject(u, item)
	} else if _, section := item.(*front.Section); !section && listitem.Named(item.Type(), "omp_depend_t") && dialect.OpenMPVersion(&u.Options) >= 50 {
		u.Errorf(item.Pos(), "'%s' is a depend object, which only the dependence type depobj takes", u.Spelled(item))
	}
}

func checkDependObject(u *unit.Reading, item front.Expr) {
	_, section := front.Unparen(item).(*front.Section)
	switch t := item.Type(); {
	case section:
		u.Errorf(item.Pos(), "a depend object is needed, not the array section '%s'", u.Spelled(item))
	case !listitem.MayBeHandle(t, "omp_depend_t"):
		u.Errorf(item.Pos(), "a depend object has type 'omp_depend_t', but '%s' has type '%s'", u.Spelled(item), t)
	case t.Known() && !item.LValue():
		u.Errorf(item.Pos(), "a depend object is needed, but '%s' is only a value", u.Spelled(item))
	}
}

func checkHandle(u *unit.Reading, c *front.Clause, item front.Expr, handle string, written bool) bool {
	switch t := item.Type(); {
	case !listitem.MayBeHandle(t, handle):
		u.Errorf(item.Pos(), "%s needs a variable of type '%s', but '%s' has type '%s'", c.Name, handle, u.Spelled(item), t)
	case written && t.IsConst():
		u.Errorf(item.Pos(), "%s sets '%s', so it must not be const", c.Name, u.Spelled(item))
	default:
		return true
	}
	return false
}
