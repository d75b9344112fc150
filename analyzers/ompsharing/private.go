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

func checkCopies(u *unit.Reading) {
	for d := range clauses.Directives(u, front.OpenMP) {
		if d.Association == front.OnDecl {
			continue
		}
		r := regions.Of(u).Region(d)
		for c, item := range items.Items(d, "private", "firstprivate", "lastprivate", "copyin", "copyprivate", "linear", "aligned") {
			v := front.VarOf(item)
			switch {
			case v == nil || !item.Type().Known():
			case c.Name == "aligned":
				checkAligned(u, v, item)
			case c.Name == "linear":
				checkLinear(u, r, c, v, item)
			default:
				checkCopy(u, d, c, v, item)
			}
		}
		if r != nil && !d.Malformed() && (d.Has("task", "taskloop") || d.Clause("default") != nil) {
			checkImplicitCopies(u, r)
		}
	}
}

func checkCopy(u *unit.Reading, d *front.Directive, c *front.Clause, v *front.Var, item front.Expr) {
	t := item.Type()
	if !checkComplete(u, c, v, item) {
		return
	}
	if c.Name == "copyprivate" || c.Name != "lastprivate" && d.Has("task", "taskloop") {
		checkFixedSize(u, c.Name, v, item.Pos())
	}
	var needs []front.Special
	switch c.Name {
	case "private":
		needs = []front.Special{front.DefaultConstructor, front.TheDestructor}
	case "firstprivate":
		needs = []front.Special{front.CopyConstructor, front.TheDestructor}
	case "lastprivate":
		needs = []front.Special{front.DefaultConstructor, front.CopyAssignment, front.TheDestructor}
		if isFirstprivate(d, v) {
			needs = needs[1:]
		}
		if c.Modifier("conditional") != nil && !t.IsScalar() {
			u.Errorf(item.Pos(), "a conditional lastprivate must be a scalar, but '%s' has type '%s'", v.Name, t)
			return
		}
	default:
		needs = []front.Special{front.CopyAssignment}
	}
	if (c.Name == "private" || c.Name == "lastprivate") && !checkWritable(u, c, v, item) {
		return
	}
	if lack := listitem.Lacks(u.Unit, t, d.Parent, needs...); lack != nil {
		u.Errorf(item.Pos(), "'%s' cannot be %s: %s", v.Name, c.Name, lack.Reason).Notef(lack.Pos(v.Pos), "it is declared here")
	}
}

// checkFixedSize reports a variable-length array where Clang copies by type.
func checkFixedSize(u *unit.Reading, attribute string, v *front.Var, at front.Pos) {
	for t := v.Type.NonReference(); t.Kind == front.Array; t = t.Elem {
		if t.Len == front.VariableLength {
			dialect.Reportf(u, dialect.Clang, at, "the variable-length array '%s' cannot be %s here", v.Name, attribute).Notef(v.Pos, "it is declared here")
			return
		}
	}
}

func isFirstprivate(d *front.Directive, v *front.Var) bool {
	for _, item := range items.Items(d, "firstprivate") {
		if front.VarOf(item) == v {
			return true
		}
	}
	return false
}

func checkComplete(u *unit.Reading, c *front.Clause, v *front.Var, item front.Expr) bool {
	incomplete := listitem.IsIncomplete(u.Unit, item.Type())
	if incomplete {
		u.Errorf(item.Pos(), "'%s' cannot be %s, because its type '%s' is incomplete", v.Name, c.Name, item.Type()).Notef(v.Pos, "it is declared here")
	}
	return !incomplete
}

func checkWritable(u *unit.Reading, c *front.Clause, v *front.Var, item front.Expr) bool {
	readOnly := listitem.IsReadOnly(item.Type())
	if readOnly {
		dialect.Reportf(u, listitem.AgainstWriting(item), item.Pos(), "'%s' is const, so its %s copy could never be given a value", v.Name, c.Name).Notef(v.Pos, "it is declared here")
	}
	return !readOnly
}

func checkAligned(u *unit.Reading, v *front.Var, item front.Expr) {
	if t := item.Type(); t.Kind != front.Pointer && t.Kind != front.Array {
		u.Errorf(item.Pos(), "aligned needs an array or a pointer, but '%s' has type '%s'", v.Name, t).Notef(v.Pos, "it is declared here")
	}
}

func checkLinear(u *unit.Reading, r *regions.Region, c *front.Clause, v *front.Var, item front.Expr) {
	t := item.Type()
	byReference := c.Modifier("ref", "uval")
	switch {
	case !checkComplete(u, c, v, item):
	case byReference != nil && !v.Type.IsReference():
		u.Errorf(item.Pos(), "the linear modifier %s needs a reference, but '%s' has type '%s'", byReference.Name, v.Name, v.Type)
	case !checkWritable(u, c, v, item):
	case !t.IsInteger() && t.Kind != front.Pointer && c.Modifier("ref") == nil:
		u.Errorf(item.Pos(), "linear needs an integer or a pointer, but '%s' has type '%s'", v.Name, t).Notef(v.Pos, "it is declared here")
	case t.Kind == front.Enumeration && u.Options.Language == front.CXX, t.Kind == front.Pointer && t.Elem.Kind == front.Void && u.Options.Language == front.CXX:
		dialect.Reportf(u, dialect.Clang, item.Pos(), "a step cannot be added to '%s', which has type '%s'", v.Name, t)
	case r != nil && r.Directive.Has("distribute") && r.Nest != nil && isCounted(r.Nest) && r.Nest.Loop(v) == nil:
		u.Errorf(item.Pos(), "on '%s' only the counter of the loop can be linear, and '%s' is not that", r.Directive.Name, v.Name)
	}
}

// isCounted reports whether all the counters of a nest are known.
func isCounted(nest *regions.Nest) bool {
	for _, loop := range nest.Loops {
		if loop.Counter == nil {
			return false
		}
	}
	return len(nest.Loops) > 0
}

// checkImplicitCopies checks the variables that a construct copies without a
// clause that lists them: by the rules of tasks, or by its default clause.
func checkImplicitCopies(u *unit.Reading, r *regions.Region) {
	table := sharing.Of(u)
	for _, use := range table.Uses(r) {
		v, t := use.Var, use.Var.Type.NonReference()
		s := table.In(r, v)
		if s.Reason != sharing.Implicit || s.Region != r || !s.Attribute.Copies() || s.Clause != nil && dialect.OpenMPVersion(&u.Options) < 51 {
			continue
		}
		task := r.Directive.Has("task", "taskloop")
		if task {
			checkFixedSize(u, s.Attribute.String(), v, use.Pos)
		}
		constructor := front.CopyConstructor
		if s.Attribute == sharing.Private {
			if constructor = front.DefaultConstructor; listitem.IsReadOnly(t) && (task || !listitem.IsConstant(u.Unit, v)) {
				dialect.Reportf(u, dialect.Clang, use.Pos, "'%s' is const, so the copy that default(private) makes could never be given a value", v.Name)
			}
		}
		lack := listitem.Lacks(u.Unit, t, r.Func, constructor, front.TheDestructor)
		if lack == nil {
			continue
		}
		// What no code may copy is the construct's fault; access depends on the place of use.
		at := use.Pos
		if lack.Func != nil && lack.Func.Deleted {
			at = r.Directive.NamePos
		}
		u.Errorf(at, "'%s' gets its own copy of '%s' (%s), but %s; list it in shared", s.Leaf, v.Name, s.Why, lack.Reason).
			Notef(lack.Pos(v.Pos), "it is declared here")
	}
}
