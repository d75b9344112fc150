package ompdeclare

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/rules/clauses"
	"github.com/hpcvet/hpcvet/internal/rules/dialect"
	"github.com/hpcvet/hpcvet/internal/rules/listitem"
	"github.com/hpcvet/hpcvet/internal/spec/items"
	"github.com/hpcvet/hpcvet/passes/regions"
	"github.com/hpcvet/hpcvet/passes/sharing"
	"github.com/hpcvet/hpcvet/passes/unit"
)

func checkDeclareTargets(u *unit.Reading) {
	table := sharing.Of(u)
	found := false
	for d := range clauses.Directives(u, front.OpenMP) {
		if d.Name != "declare target" && d.Name != "begin declare target" {
			continue
		}
		found = true
		checkIndirect(u, d)
		for c, item := range items.Items(d) {
			checkItem(u, table, d, c, item)
		}
	}
	if found {
		checkBodies(u, table)
	}
}

// checkIndirect reports functions that are to be called through the host's
// pointers, but lack a version on one side.
func checkIndirect(u *unit.Reading, d *front.Directive) {
	c, only := d.Clause("indirect"), deviceType(sharing.Declaration{Directive: d})
	if c == nil || only == "any" {
		return
	}
	who := dialect.All
	if len(c.Args) > 0 {
		if value, known := u.Int(c.Args[0]); !known || value == 0 {
			who = dialect.Clang
		}
	}
	dialect.Reportf(u, who, c.Pos(), "indirect needs functions on both sides, so it cannot stand beside device_type(%s)", only)
}

func checkItem(u *unit.Reading, table *sharing.Table, d *front.Directive, c *front.Clause, item front.Expr) {
	var object front.Object
	switch e := front.Unparen(item).(type) {
	case *front.Ident:
		if object = e.Object; object == nil {
			who := dialect.Clang | dialect.GCC | dialect.If(len(e.Overloads) > 1 && !e.Overloads[0].Model, dialect.Spec)
			dialect.Reportf(u, who, item.Pos(), "'%s' names several functions or a template; put its declaration between begin declare target and its end", e.Name)
			return
		}
	case *front.Member:
		if front.VarOf(e) != nil {
			object = e.Object
		}
	}
	switch object := object.(type) {
	case *front.Func:
		if c.Name == "link" || c.Name == "local" {
			u.Errorf(item.Pos(), "%s takes only variables, and '%s' is a function", c.Name, object.Name)
			return
		}
	case *front.Var:
		if object.Automatic() || object.Kind == front.Field {
			u.Errorf(item.Pos(), "'%s' cannot be declared for the device: it does not have static storage", object.Name).Notef(object.Pos, "it is declared here")
			return
		}
		if object.ThreadLocal || table.Threadprivate(object) != nil {
			dialect.Reportf(u, dialect.Spec|dialect.GCC, item.Pos(), "'%s' is threadprivate, so it cannot be declared for the device", object.Name).Notef(object.Pos, "it is declared here")
			return
		}
	default:
		who := dialect.Clang | dialect.GCC
		if _, section := item.(*front.Section); !section {
			who = dialect.All
		}
		dialect.Reportf(u, who, item.Pos(), "declare target takes the names of variables and functions, not '%s'", u.Spelled(item))
		return
	}
	checkRepeated(u, table.Declarations(object), sharing.Declaration{Directive: d, Clause: c, Item: item})
}

func checkRepeated(u *unit.Reading, all []sharing.Declaration, this sharing.Declaration) {
	name := u.Text(this.Item)
	for _, earlier := range slices.Backward(all[:max(0, slices.Index(all, this))]) {
		switch {
		case earlier.Directive.Name == "threadprivate" || earlier.Directive.Name == "groupprivate":
		case earlier.Directive == this.Directive:
			u.Errorf(this.Item.Pos(), "'%s' is listed twice on one declare target directive", name).Notef(earlier.Item.Pos(), "it is first listed here")
			return
		case earlier.Clause != nil && deviceType(earlier) != deviceType(this):
			u.Errorf(this.Item.Pos(), "'%s' is declared with device_type(%s) here, but with device_type(%s) before", name, deviceType(this), deviceType(earlier)).
				Notef(earlier.Item.Pos(), "it is first listed here")
			return
		case isLink(earlier) != isLink(this):
			who := dialect.Spec | dialect.GCC | dialect.If(earlier.Clause != nil, dialect.Clang)
			dialect.Reportf(u, who, this.Item.Pos(), "'%s' cannot be both linked and always present on the device", name).
				Notef(earlier.Directive.Pos(), "it is first declared for the device here")
			return
		}
	}
}

func isLink(d sharing.Declaration) bool { return d.Clause != nil && d.Clause.Name == "link" }

func deviceType(d sharing.Declaration) string {
	if c := d.Directive.Clause("device_type"); c != nil && c.Keyword != "" {
		return c.Keyword
	}
	return "any"
}

// checkBodies checks what functions and target regions use of the things that
// are declared for one side only.
func checkBodies(u *unit.Reading, table *sharing.Table) {
	tree, hasVariants := regions.Of(u), items.Variants(u.Unit)
	for _, f := range u.Funcs {
		own := table.DeviceDeclaration(f)
		if own == nil && len(tree.Roots(f)) == 0 {
			continue
		}
		front.Inspect(f.Body, func(n front.Node) bool {
			if lambda, ok := n.(*front.Lambda); ok && own != nil && own.Clause == nil {
				checkLambda(u, table, lambda)
			}
			callee := front.Callee(n)
			if callee == nil {
				return true
			}
			theirs := table.DeviceDeclaration(callee)
			if theirs == nil || deviceType(*theirs) != "host" || hasVariants(callee) {
				return true
			}
			if own != nil && deviceType(*own) == "nohost" || tree.At(f, n.Pos()).Innermost("target") != nil && !reversed(tree.At(f, n.Pos())) {
				dialect.Reportf(u, dialect.Spec, n.Pos(), "'%s' is called on the device, but device_type(host) leaves it without a version there", callee.Name).
					Notef(theirs.Directive.Pos(), "it is declared for the host here")
			}
			return true
		})
	}
}

// reversed reports whether r is in a target region that runs back on the host.
func reversed(r *regions.Region) bool {
	device := r.Innermost("target").Directive.Clause("device")
	return device != nil && device.Modifier("ancestor") != nil
}

// checkLambda reports a global variable that a lambda in a device function uses,
// which Clang wants declared for the device in so many words.
func checkLambda(u *unit.Reading, table *sharing.Table, lambda *front.Lambda) {
	if lambda.Func == nil || !dialect.IsClang(&u.Options) || dialect.OpenMPVersion(&u.Options) < 50 || u.Incomplete {
		return
	}
	front.Inspect(lambda.Func.Body, func(n front.Node) bool {
		if name, ok := n.(*front.Ident); ok {
			v := front.VarOf(name)
			if v != nil && v.Kind == front.Global && !v.Model && table.Declarations(v) == nil && !listitem.IsConstant(u.Unit, v) {
				u.Errorf(v.Pos, "'%s' needs a declare target directive, because a lambda in a device function uses it", v.Name).Notef(name.Pos(), "it is used here")
			}
		}
		return true
	})
}
