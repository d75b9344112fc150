package ompreduction

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/rules/clauses"
	"github.com/hpcvet/hpcvet/internal/rules/dialect"
	"github.com/hpcvet/hpcvet/internal/rules/fortranitem"
	"github.com/hpcvet/hpcvet/internal/spec/items"
	"github.com/hpcvet/hpcvet/passes/unit"
)

func checkFortran(u *unit.Reading) {
	checkScans(u)
	for d := range clauses.Directives(u, front.OpenMP) {
		for c := range clauses.Taken(d, "reduction", "in_reduction", "task_reduction") {
			if operator := c.WithRole(front.RoleOperator); operator != nil {
				fortranReduction(u, c, operator)
			}
		}
	}
}

// declaredTypes returns the types for which the unit or its modules declare a reduction.
func declaredTypes(u *unit.Reading, name string) (types []*front.Type, declared bool) {
	for _, d := range slices.Concat(u.Imported, u.Directives) {
		if d.Name == "declare reduction" && d.Arg != nil && items.Operator(d.Arg) == name {
			types, declared = append(types, d.Arg.Types...), true
		}
	}
	return types, declared
}

func fortranReduction(u *unit.Reading, c *front.Clause, operator *front.Modifier) {
	types, declared := declaredTypes(u, operator.Name)
	// A module may declare it under another name, or not have been found.
	unseen := u.Incomplete || len(u.MissingModules) > 0 || u.LeftOut("$reduction") ||
		slices.ContainsFunc(slices.Concat(u.Imported, u.Directives), func(d *front.Directive) bool {
			return d.Name == "declare reduction" && (d.Malformed() || isModule(d.Parent) && !declared)
		})
	if _, intrinsic := fortranitem.Reduces(operator.Name, front.Basic(front.Unknown)); !intrinsic && !declared {
		if !unseen {
			u.Errorf(operator.First, "'%s' is no reduction of OpenMP, and no 'declare reduction' makes it one", operator.Name)
		}
		return
	}
	for _, item := range c.Items {
		t := item.Type().Element()
		if form := fortranitem.FormOf(item); form != fortranitem.Variable && form != fortranitem.Element || !t.Known() {
			continue
		}
		takes, _ := fortranitem.Reduces(operator.Name, t)
		if takes || t.Kind == front.Record && unseen || slices.ContainsFunc(types, func(other *front.Type) bool { return sameType(other, t) }) {
			continue
		}
		// Flang passes over the type of a section, and has max and min for characters.
		dialect.Reportf(u, dialect.InFortran(front.VarOf(item) != nil && (t.Kind != front.Char || operator.Name != "max" && operator.Name != "min"), true), item.Pos(),
			"'%s' has type '%s', for which there is no reduction '%s'", u.Text(item), t, operator.Name)
	}
}

func isModule(object front.Object) bool {
	_, ok := object.(*front.Namespace)
	return ok
}

// sameType reports whether a reduction that is declared for one type may serve another.
func sameType(declared, t *front.Type) bool {
	if !declared.Known() || declared.Kind == front.Record && t.Kind == front.Record {
		return !declared.Known() || declared.Class.Name == t.Class.Name || !declared.Class.Defined || !t.Class.Defined
	}
	a, b := declared.Fortran.Bytes, t.Fortran.Bytes
	return declared.Category() == t.Category() && (a == b || a == 0 || b == 0)
}
