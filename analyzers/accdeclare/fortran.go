package accdeclare

import (
	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/rules/clauses"
	"github.com/hpcvet/hpcvet/internal/rules/dialect"
	"github.com/hpcvet/hpcvet/internal/rules/fortranitem"
	"github.com/hpcvet/hpcvet/passes/unit"
)

func checkFortran(u *unit.Reading) {
	if u.Options.Directives != front.OpenACC {
		return
	}
	type scoped struct {
		v     *front.Var
		scope front.Object
	}
	first := map[scoped]fortranitem.Listed{}
	for _, d := range u.Directives {
		if d.Name != "declare" {
			continue
		}
		if _, inModule := d.Parent.(*front.Namespace); inModule {
			for c := range clauses.Taken(d, "copy", "copyout", "present") {
				u.Errorf(c.First, "in a module, 'declare' takes only 'create', 'copyin', 'deviceptr', 'device_resident' and 'link'")
			}
		}
		if _, inModule := d.Parent.(*front.Namespace); inModule && d.Clause("deviceptr") != nil {
			dialect.Reportf(u, dialect.Flang, d.Clause("deviceptr").First, "in a module, Flang does not take 'deviceptr'")
		}
		for v := range fortranitem.Whole(d) {
			earlier, repeated := first[scoped{v.Var, d.Parent}]
			if repeated {
				dialect.Reportf(u, dialect.OnlyGFortran|dialect.If(earlier.Clause.Name != v.Clause.Name, dialect.Flang), v.Item.Pos(),
					"'%s' is already declared in '%s'", v.Name, earlier.Clause.Written).Notef(earlier.Item.Pos(), "it is listed here")
			}
			first[scoped{v.Var, d.Parent}] = v
		}
	}
}
