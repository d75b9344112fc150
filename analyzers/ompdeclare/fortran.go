package ompdeclare

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/rules/clauses"
	"github.com/hpcvet/hpcvet/internal/rules/dialect"
	"github.com/hpcvet/hpcvet/internal/rules/fortranitem"
	"github.com/hpcvet/hpcvet/passes/sharing"
	"github.com/hpcvet/hpcvet/passes/unit"
)

func checkFortran(u *unit.Reading) {
	if u.Options.Directives != front.OpenMP {
		return
	}
	for _, d := range u.Directives {
		switch d.Name {
		case "declare target":
			fortranDeclareTarget(u, d)
		case "assume", "assumes":
			assumptions(u, d)
		}
	}
	fortranRequirements(u)
}

func fortranDeclareTarget(u *unit.Reading, d *front.Directive) {
	for c, item := range fortranitem.Each(d) {
		name, ok := item.(*front.Ident)
		if !ok {
			continue
		}
		if what := unfitForDevice(name.Object, c); what != "" {
			dialect.Reportf(u, dialect.OnlyFlang|dialect.If(what != "a module or main program", dialect.GFortran), item.Pos(),
				"'%s' is %s, which '%s' does not take", name.Name, what, c.Written)
		}
	}
	for v := range fortranitem.Whole(d) {
		switch {
		case v.Type.Kind == front.Function:
		case sharing.Of(u).Threadprivate(v.Var) != nil:
			dialect.Reportf(u, dialect.OnlyFlang, v.Item.Pos(), "'%s' is threadprivate, so it cannot be in 'declare target'", v.Name)
		default:
			fortranitem.CheckStatic(u, d, v)
		}
	}
}

// unfitForDevice says what an object is if a clause of declare target cannot take it.
func unfitForDevice(object front.Object, c *front.Clause) string {
	switch object := object.(type) {
	case *front.Namespace:
		return "a module or main program"
	case *front.Generic:
		return "a generic name"
	case *front.Class, *front.Namelist:
		return "neither a variable nor a procedure"
	case *front.Var:
		if object.Type.Kind == front.Function && object.Has(front.IsPointer) {
			return "a procedure pointer"
		}
	case *front.Func:
		switch {
		case object.Has(front.MainProgram):
			return "a module or main program"
		case object.Has(front.EntryPoint):
			return "the name of an entry"
		case object.Has(front.StatementFunction):
			return "a statement function"
		case c.Name == "link" && !object.Has(front.Undeclared):
			return "a procedure"
		}
	}
	return ""
}

func usesDevice(d *front.Directive) bool {
	return d.Has("target", "target data", "target enter data", "target exit data", "target update", "declare target")
}

// fortranRequirements checks that each requirement comes before what it bears on, and agrees with the others.
func fortranRequirements(u *unit.Reading) {
	var device, atomic *front.Directive
	var order *front.Clause
	reverse := slices.ContainsFunc(slices.Concat(u.Imported, u.Directives), func(d *front.Directive) bool { return d.Clause("reverse_offload") != nil })
	for _, d := range u.Directives {
		switch c := d.Clause("device"); {
		case d.Name == "atomic" && atomic == nil && d.Clause("seq_cst", "acq_rel", "release", "acquire", "relaxed") == nil:
			atomic = d
		case d.Has("target") && c != nil && c.Modifier("ancestor") != nil && !reverse && !u.Incomplete && len(u.MissingModules) == 0:
			dialect.Reportf(u, dialect.GFortran, c.First, "'device(ancestor: ...)' needs 'requires reverse_offload'")
		}
		if device == nil && usesDevice(d) {
			device = d
		}
		if d.Name != "requires" {
			continue
		}
		for c := range clauses.Taken(d) {
			user := device
			if c.Name == "atomic_default_mem_order" {
				if user = atomic; order != nil && order.Keyword != c.Keyword {
					clauses.Conflict(u, dialect.OnlyGFortran, order, c, "the default memory order is already '%s'", order.Keyword)
				}
				order = c
			}
			if user != nil {
				// The specification's own examples ask for dynamic allocators after a declare target.
				// Only Flang looks beyond the program unit.
				who := dialect.Flang | dialect.If(c.Name != "dynamic_allocators" && user.Parent == d.Parent, dialect.Spec|dialect.GFortran)
				dialect.Reportf(u, who, c.First,
					"'%s' must be required before the first '%s' directive", c.Name, user.Name).Notef(user.NamePos, "that directive is here")
			}
		}
	}
}
