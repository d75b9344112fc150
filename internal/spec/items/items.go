// Package items answers questions about the items and arguments of OpenMP and
// OpenACC clauses, for passes and checks alike.
package items

import (
	"iter"
	"slices"

	"github.com/hpcvet/hpcvet/front"
)

// Clauses yields d's own argument and its clauses, or those with one of the
// names. It leaves out clauses that d does not take.
func Clauses(d *front.Directive, names ...string) iter.Seq[*front.Clause] {
	return func(yield func(*front.Clause) bool) {
		wanted := func(c *front.Clause) bool {
			return c != nil && !c.Misplaced && (len(names) == 0 || slices.Contains(names, c.Name))
		}
		if wanted(d.Arg) && !yield(d.Arg) {
			return
		}
		for _, c := range d.Clauses {
			if wanted(c) && !yield(c) {
				return
			}
		}
	}
}

// Items yields the items of Clauses that can be judged: not those that could
// not be read, and not those that depend on a template's parameter.
func Items(d *front.Directive, names ...string) iter.Seq2[*front.Clause, front.Expr] {
	return func(yield func(*front.Clause, front.Expr) bool) {
		for c := range Clauses(d, names...) {
			for _, item := range c.Items {
				if understood(item) && !yield(c, item) {
					return
				}
			}
		}
	}
}

func understood(item front.Expr) bool {
	ok := true
	front.Inspect(item, func(n front.Node) bool {
		switch n := n.(type) {
		case *front.BadExpr, *front.Opaque:
			ok = false
		case *front.Ident:
			// A template's parameter that is a reference stands for some variable.
			parameter, _ := n.Object.(*front.Enumerator)
			ok = ok && (n.Object != nil || len(n.Overloads) > 0) && (parameter == nil || parameter.Type.Known() && !parameter.Type.IsReference())
		case *front.Member:
			_, ofSection := front.Unparen(n.X).(*front.Section)
			ok = ok && (n.Object != nil || ofSection)
		case *front.Section:
			ok = ok && understood(n.X)
			return false
		case *front.Index:
			ok = ok && understood(n.X)
			return false
		}
		return ok
	})
	return ok && item.Type().Kind != front.Dependent
}

// Array returns what is left of an item without the subscripts and sections at
// its end: s.a for s.a[i][0:n]. A call of operator[] is no subscript.
func Array(item front.Expr) front.Expr {
	for {
		switch e := front.Unparen(item).(type) {
		case *front.Section:
			item = e.X
		case *front.Index:
			if e.Func != nil || e.X.Type().Kind == front.Record {
				return e
			}
			item = e.X
		default:
			return e
		}
	}
}

// Privatises reports whether the items of an OpenMP clause get private copies.
func Privatises(clause string) bool {
	switch clause {
	case "private", "firstprivate", "lastprivate", "linear", "induction":
		return true
	}
	return Reduces(clause)
}

// Reduces reports whether an OpenMP clause is one of the three reductions.
func Reduces(clause string) bool {
	return clause == "reduction" || clause == "in_reduction" || clause == "task_reduction"
}

// Operator returns the reduction identifier of a clause, or "".
func Operator(c *front.Clause) string {
	if m := c.WithRole(front.RoleOperator); m != nil {
		return m.Name
	}
	return ""
}

// Variants returns a test for the functions that a variant may stand in for.
func Variants(u *front.Unit) func(*front.Func) bool {
	bases, names := map[front.Object]bool{}, map[string]bool{}
	for _, d := range u.Directives {
		for _, object := range d.Decls {
			switch d.Name {
			case "declare variant":
				bases[object] = true
			case "begin declare variant":
				names[object.Declared().Name] = true
			}
		}
	}
	return func(f *front.Func) bool { return bases[f] || names[f.Name] }
}
