package listitem

import (
	"strings"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/rules/construct"
	"github.com/hpcvet/hpcvet/internal/spec/items"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// CheckLeftOver reports a listed name that only a missing header can declare, and that the
// function does not use. Nobody lists a library's variable for nothing, so it is left from an older version.
func CheckLeftOver(u *unit.Reading, d *front.Directive) {
	fn, inFunction := d.Parent.(*front.Func)
	if len(d.Faults) > 0 || !inFunction || fn.Templated || fn.Class() != nil {
		return
	}
	level := unit.Warning
	if u.Incomplete {
		level = unit.Possible // a project's macro may declare and use it
	}
	for c := range items.Clauses(d, "private", "firstprivate", "lastprivate", "shared", "reduction") {
		for _, item := range c.Items {
			name, ok := item.(*front.Ident)
			undeclared := ok && name.Object == nil && !name.Qualified
			if !undeclared || name.Name == strings.ToUpper(name.Name) { // capitals may be a macro
				continue
			}
			if !isUsed(fn, name.Name) && !construct.Broken(fn.Body) {
				u.Reportf(level, item.Pos(), "'%s' is listed in %s, but nothing in sight declares it, and the function does not use it", name.Name, c.Name)
			}
		}
	}
}

func isUsed(fn *front.Func, name string) (used bool) {
	front.Inspect(fn.Body, func(n front.Node) bool {
		if ident, ok := n.(*front.Ident); ok && ident.Name == name {
			used = true
		}
		_, isClause := n.(*front.Clause)
		return !used && !isClause
	})
	return used
}
