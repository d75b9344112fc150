// Package accdeclare checks what OpenACC's declare and routine directives name.
package accdeclare

import (
	_ "embed"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/rules/clauses"
	"github.com/hpcvet/hpcvet/internal/spec/items"
	"github.com/hpcvet/hpcvet/passes/unit"
)

//go:embed doc.md
var doc string

// Analyzer is the check.
var Analyzer = &analysis.Analyzer{
	Name:     "accdeclare",
	Doc:      doc,
	Requires: []*analysis.Analyzer{unit.Analyzer},
	Run:      unit.PerLanguage(check, checkFortran),
}

func check(u *unit.Reading) {
	declared := map[*front.Var]front.Expr{}
	bound := map[*front.Func][]*front.Clause{}
	for d := range clauses.Directives(u, front.OpenACC) {
		if d.Name == "routine" {
			checkRoutine(u, d, bound)
		}
		if d.Name != "declare" {
			continue
		}
		for c := range items.Clauses(d) {
			if d.Placement == front.InNamespace && endsWithScope(c) {
				u.Errorf(c.Pos(), "%s needs a function to end with; outside one, declare takes create, copyin, deviceptr, device_resident and link", c.Name)
			}
		}
		for c, item := range items.Items(d) {
			v := front.VarOf(items.Array(item))
			_, element := front.Unparen(item).(*front.Index)
			switch {
			case v == nil || element: // no item of declare at all
			case v.Kind == front.Field && d.Placement == front.InClass:
				u.Errorf(item.Pos(), "the member '%s' exists only in an object, so declare cannot list it", v.Name)
			case !sameScope(d, v):
				u.Errorf(item.Pos(), "the declare directive must stand in the scope that declares '%s'", v.Name).Notef(v.Pos, "it is declared here")
			case c.Name == "link" && v.Kind != front.Global:
				u.Errorf(item.Pos(), "link needs a global or extern variable, and '%s' is neither", v.Name).Notef(v.Pos, "it is declared here")
			case v.Kind == front.Global && d.Placement != front.InNamespace && endsWithScope(c):
				u.Errorf(item.Pos(), "the extern variable '%s' cannot be listed in %s on declare", v.Name, c.Name)
			case declared[v] != nil && (v.Kind != front.Global || d.Placement == front.InNamespace || d.Header.Contains(declared[v].Pos())):
				u.Errorf(item.Pos(), "'%s' is listed twice by declare directives", v.Name).Notef(declared[v].Pos(), "it is first listed here")
			default:
				declared[v] = item
			}
		}
	}
}

func endsWithScope(c *front.Clause) bool {
	return c.Name == "copy" || c.Name == "copyout" || c.Name == "present"
}

// sameScope reports whether d stands in the function, class or namespace that declares v.
func sameScope(d *front.Directive, v *front.Var) bool {
	if v.Parent == d.Parent {
		return true
	}
	if f, ok := d.Parent.(*front.Func); ok && f.Body != nil {
		for _, decl := range v.Decls {
			if f.Body.Contains(decl.Name) {
				return true
			}
		}
	}
	return false
}
