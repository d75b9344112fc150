package ompvariant

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/rules/clauses"
	"github.com/hpcvet/hpcvet/internal/rules/dialect"
	"github.com/hpcvet/hpcvet/internal/rules/fortranitem"
	"github.com/hpcvet/hpcvet/passes/unit"
)

func checkFortran(u *unit.Reading) {
	for d := range clauses.Directives(u, front.OpenMP) {
		for c := range clauses.Taken(d, "match", "when") {
			selector(u, d, c)
		}
		switch d.Name {
		case "declare simd", "declare variant":
			fortranProcedures(u, d)
		case "metadirective", "begin metadirective":
			metadirective(u, d)
		}
	}
}

// fortranProcedures checks the procedures that declare simd or declare variant names, and the arguments that it lists.
func fortranProcedures(u *unit.Reading, d *front.Directive) {
	own, _ := d.Parent.(*front.Func)
	if d.Arg != nil {
		for _, e := range slices.Concat(d.Arg.Items, d.Arg.Args) {
			name, ok := e.(*front.Ident)
			if !ok {
				continue
			}
			if f, isFunc := name.Object.(*front.Func); isFunc && f.Has(front.Undeclared) && !u.LeftOut(name.Name) {
				u.Errorf(e.Pos(), "'%s' needs the interface of '%s', and none is in sight", d.Name, name.Name)
			} else if front.VarOf(name) != nil && name.Type().Kind != front.Function && !front.VarOf(name).Has(front.IsResult) {
				u.Errorf(e.Pos(), "'%s' takes a procedure, and '%s' is a variable", d.Name, name.Name)
			}
		}
	}
	if own == nil {
		return
	}
	seen := listed{}
	for v := range fortranitem.Whole(d, "linear", "uniform", "aligned", "adjust_args") {
		if v.Kind != front.Param {
			dialect.Reportf(u, dialect.OnlyGFortran|dialect.If(v.Clause.Name == "linear", dialect.Flang), v.Item.Pos(),
				"'%s' takes the dummy arguments of '%s', and '%s' is none", v.Clause.Written, own.Name, v.Name)
		} else if v.Clause.Name != "aligned" {
			seen.add(u, v.Var, v.Clause, v.Item)
		}
	}
}
