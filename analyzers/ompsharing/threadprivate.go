package ompsharing

import (
	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/rules/clauses"
	"github.com/hpcvet/hpcvet/internal/rules/dialect"
	"github.com/hpcvet/hpcvet/internal/rules/listitem"
	"github.com/hpcvet/hpcvet/internal/spec/items"
	"github.com/hpcvet/hpcvet/passes/regions"
	"github.com/hpcvet/hpcvet/passes/sharing"
	"github.com/hpcvet/hpcvet/passes/unit"
)

func checkThreadprivate(u *unit.Reading) {
	table := sharing.Of(u)
	anyDeclared := false
	for d := range clauses.Directives(u, front.OpenMP) {
		for c, item := range items.Items(d, "threadprivate", "groupprivate", "copyin") {
			v := front.VarOf(item)
			switch {
			case v == nil:
			case c.Name != "copyin":
				anyDeclared = true
				checkDeclaration(u, d, v, item)
			case !v.ThreadLocal && table.Threadprivate(v) == nil && (!u.Incomplete || v.Automatic()):
				u.Errorf(item.Pos(), "copyin needs a threadprivate variable, and '%s' is not one", v.Name).Notef(v.Pos, "it is declared here")
			}
		}
	}
	if anyDeclared {
		checkDeviceUses(u, table)
	}
}

func checkDeclaration(u *unit.Reading, d *front.Directive, v *front.Var, item front.Expr) {
	report := func(who dialect.Objectors, why string) {
		dialect.Reportf(u, who, item.Pos(), "'%s' cannot be made %s here: %s", v.Name, d.Name, why).Notef(v.Pos, "it is declared here")
	}
	switch {
	case v.Automatic() || v.Kind == front.Field:
		report(dialect.All, "it does not have static storage")
	case !items.InScopeOf(d, v):
		report(dialect.All, "the directive must stand in the scope that declares it")
	case v.Type.IsReference():
		report(dialect.All, "it is a reference")
	case listitem.IsIncomplete(u.Unit, v.Type) && v.Type.Element().Class != d.Parent:
		report(dialect.All, "its type is incomplete")
	case d.Name == "groupprivate" && v.Init != nil && v.Type.Element().Kind != front.Record:
		report(dialect.All, "it has an initialiser, which the copies would not get")
	case v.Register:
		report(dialect.All, "it lives in a register")
	case v.ThreadLocal:
		report(dialect.Clang, "it is thread-local already")
	default:
		checkUnused(u, d, v, item)
		checkInitialiser(u, v, item)
	}
}

func checkUnused(u *unit.Reading, d *front.Directive, v *front.Var, item front.Expr) {
	if listitem.IsConstant(u.Unit, v) || d.Name == "threadprivate" && sharing.Of(u).Threadprivate(v) != d {
		return
	}
	for _, use := range v.Uses {
		if use.Token() < d.Pos().Token() && use.Instance() == d.Pos().Instance() && !inDirective(u, use) {
			u.Errorf(item.Pos(), "'%s' is made %s after it has been used", v.Name, d.Name).Notef(use, "it is used here")
			return
		}
	}
}

// inDirective reports whether a declarative directive holds pos.
func inDirective(u *unit.Reading, pos front.Pos) bool {
	for _, d := range u.Directives {
		if d.Association >= front.Declarative && d.Header.Contains(pos) {
			return true
		}
	}
	return false
}

func checkInitialiser(u *unit.Reading, v *front.Var, item front.Expr) {
	reported := false
	front.Inspect(v.Init, func(n front.Node) bool {
		if name, ok := n.(*front.Ident); ok && !reported {
			if local := front.VarOf(name); local != nil && local.Automatic() && !listitem.IsConstant(u.Unit, local) {
				reported = true
				dialect.Reportf(u, dialect.Clang, name.Pos(), "each thread runs the initialiser of '%s', so it cannot use the local variable '%s'", v.Name, local.Name).
					Notef(item.Pos(), "'%s' is made threadprivate here", v.Name)
			}
		}
		return !reported
	})
}

// checkDeviceUses reports threadprivate variables in code for a device, whose
// threads have no copies of them.
func checkDeviceUses(u *unit.Reading, table *sharing.Table) {
	for _, r := range regions.Of(u).All {
		if !sharing.Offloads(r.Directive) {
			continue
		}
		for _, use := range table.Uses(r) {
			if d := table.Threadprivate(use.Var); d != nil {
				dialect.Reportf(u, dialect.Spec|dialect.GCC, use.Pos, "the threadprivate variable '%s' is used in a target region", use.Var.Name).
					Notef(d.Pos(), "it is made threadprivate here")
			}
		}
	}
	for _, f := range u.Funcs {
		declaration := table.DeviceDeclaration(f)
		if declaration == nil || f.Body == nil {
			continue
		}
		if only := declaration.Directive.Clause("device_type"); only != nil && only.Keyword == "host" {
			continue
		}
		who := dialect.Spec | dialect.If(declaration.Clause == nil, dialect.Clang)
		front.Inspect(f.Body, func(n front.Node) bool {
			if name, ok := n.(*front.Ident); ok {
				if v := front.VarOf(name); v != nil && (v.ThreadLocal || table.Threadprivate(v) != nil) {
					dialect.Reportf(u, who, name.Pos(), "the threadprivate variable '%s' is used in '%s', which is compiled for the device", v.Name, f.Name).
						Notef(declaration.Directive.Pos(), "by this directive")
				}
			}
			return true
		})
	}
}
