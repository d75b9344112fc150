package listitem

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/spec/items"
	"github.com/hpcvet/hpcvet/passes/sharing"
)

// NeedsListing returns the first use in body that makes default(none) ask for a
// clause, starting from a variable's first use of any kind. It returns NoPos for
// what may be no variable at all, and for a constant whose value alone is used.
func NeedsListing(u *front.Unit, body front.Node, use sharing.Use) front.Pos {
	v := use.Var
	switch {
	case v.Fortran != nil && !v.Constexpr:
		return use.Pos
	case v.Fortran != nil, v.Name == "" || v.Pos == front.NoPos || v.Name == "__func__":
		return front.NoPos
	case v.Model && !isStream(v.Type):
		return front.NoPos // the real header may have a macro or an enumerator
	case u.Incomplete && !v.Automatic() && v.Kind != front.Local:
		return front.NoPos // a missing header may make it threadprivate
	case v.Type.Kind == front.Dependent || !v.Type.Known() && (v.Constexpr || v.Type.IsConst()):
		return front.NoPos
	case !IsConstant(u, v):
		return use.Pos
	}
	found := front.NoPos
	note := func(e front.Expr) {
		if found == front.NoPos && front.VarOf(e) == v {
			found = e.Pos()
		}
	}
	front.Inspect(body, func(n front.Node) bool {
		switch n := n.(type) {
		case *front.Unary:
			if n.Op == "&" {
				note(n.X)
			}
		case *front.Cast:
			if n.Type().Kind == front.Void {
				note(n.X)
			}
		case *front.Call:
			for i, arg := range n.Args {
				if n.Func != nil && i < len(n.Func.Params) && bindsTo(n.Func.Params[i].Type, arg) {
					note(arg)
				}
			}
		}
		return found == front.NoPos
	})
	return found
}

func bindsTo(parameter *front.Type, arg front.Expr) bool {
	return parameter.Kind == front.LValueRef && front.Identical(parameter.Elem.Unqualified(), arg.Type().Unqualified())
}

func isStream(t *front.Type) bool {
	return !t.IsConst() && (t.Kind == front.Record || t.Kind == front.Pointer && (Named(t.Elem, "FILE")))
}

// IsConstant reports whether C++ may replace v by its value.
func IsConstant(u *front.Unit, v *front.Var) bool {
	if u.Options.Language != front.CXX {
		return v.Constexpr && v.Type.IsScalar()
	}
	if v.Constexpr {
		return v.Type.IsScalar()
	}
	return v.Type.IsScalar() && v.Type.IsConst() && v.Kind != front.Param && v.Init != nil && u.Eval(v.Init).Constant != front.No
}

// InnerClauseUses returns the variables in those clauses of a combined construct
// that are evaluated inside one of its leaves, because they belong to a later leaf.
func InnerClauseUses(d *front.Directive, leaf int) []sharing.Use {
	var uses []sharing.Use
	collect := func(n front.Node) bool {
		if name, ok := n.(*front.Ident); ok && front.VarOf(name) != nil {
			uses = append(uses, sharing.Use{Var: front.VarOf(name), Pos: name.Pos()})
		}
		return true
	}
	inner := d.Leaves[leaf+1:]
	for c := range items.Clauses(d) {
		if d.Leaves[leaf] == "target" || !slices.ContainsFunc(inner, func(name string) bool { return belongsTo(c, name) }) {
			continue
		}
		for _, arg := range c.Args {
			front.Inspect(arg, collect)
		}
		for _, item := range c.Items {
			if section, ok := item.(*front.Section); ok {
				front.Inspect(section.Lower, collect)
				front.Inspect(section.Length, collect)
			}
		}
	}
	return uses
}

func belongsTo(c *front.Clause, leaf string) bool {
	switch c.Name {
	case "if":
		meant := c.WithRole(front.RoleDirective)
		return (leaf == "parallel" || leaf == "taskloop") && (meant == nil || meant.Name == leaf)
	case "num_threads":
		return leaf == "parallel"
	case "schedule", "reduction":
		return leaf == "for"
	case "dist_schedule":
		return leaf == "distribute"
	case "grainsize", "num_tasks", "final", "priority":
		return leaf == "taskloop"
	}
	return false
}
