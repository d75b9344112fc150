// Package ompprivate checks that the types of variables allow the copies that OpenMP clauses make of them.
package ompprivate

import (
	_ "embed"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/dialect"
	"github.com/hpcvet/hpcvet/internal/listitem"
	"github.com/hpcvet/hpcvet/passes/regions"
	"github.com/hpcvet/hpcvet/passes/sharing"
	"github.com/hpcvet/hpcvet/passes/unit"
)

//go:embed doc.md
var doc string

// Analyzer is the check.
var Analyzer = &analysis.Analyzer{
	Name:     "ompprivate",
	Doc:      doc,
	Requires: []*analysis.Analyzer{unit.Analyzer, regions.Analyzer, sharing.Analyzer},
	Run:      unit.Each(check),
}

func check(u *unit.Reading) {
	for d := range listitem.Directives(u.Unit, front.OpenMP) {
		if d.Association == front.OnDecl {
			continue
		}
		r := regions.Of(u).Region(d)
		for c, item := range listitem.Items(d, "private", "firstprivate", "lastprivate", "copyin", "copyprivate", "linear", "aligned") {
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
		if r != nil && u.Options.Language == front.CXX && d.Has("task", "taskloop") {
			checkImplicitCopies(u, r)
		}
	}
}

func checkCopy(u *unit.Reading, d *front.Directive, c *front.Clause, v *front.Var, item front.Expr) {
	t := item.Type()
	if !checkComplete(u, c, v, item) {
		return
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

func isFirstprivate(d *front.Directive, v *front.Var) bool {
	for _, item := range listitem.Items(d, "firstprivate") {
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
		u.Errorf(item.Pos(), "'%s' is const, so its %s copy could never be given a value", v.Name, c.Name).Notef(v.Pos, "it is declared here")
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

// checkImplicitCopies checks the objects that a task copies without being told to.
func checkImplicitCopies(u *unit.Reading, r *regions.Region) {
	table := sharing.Of(u)
	for _, use := range table.Uses(r) {
		t := use.Var.Type.NonReference()
		if t.Element().Kind != front.Record {
			continue
		}
		s := table.In(r, use.Var)
		if s.Attribute != sharing.Firstprivate || s.Reason != sharing.Implicit || s.Region != r || r.Directive.Malformed() {
			continue
		}
		lack := listitem.Lacks(u.Unit, t, r.Func, front.CopyConstructor, front.TheDestructor)
		if lack == nil {
			continue
		}
		// What no code may copy is the construct's fault; access depends on the place of use.
		at := use.Pos
		if lack.Func != nil && lack.Func.Deleted {
			at = r.Directive.NamePos
		}
		u.Errorf(at, "the task gets its own copy of '%s' (%s), but %s; list it in shared", use.Var.Name, s.Why, lack.Reason).
			Notef(lack.Pos(use.Var.Pos), "it is declared here")
	}
}
