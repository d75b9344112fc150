package sharing

import (
	"cmp"
	"slices"

	"github.com/hpcvet/hpcvet/front"
)

// Base returns the variable that a list item names or is a part of: a in
// a[0:n], s in s.x[1], p in *p, and the field x in this->x[0:n]. It returns nil
// if there is none, as for a common block.
func Base(item front.Expr) *front.Var {
	if v := front.BaseVar(item); v != nil && v.Fortran != nil {
		return v
	}
	for {
		if v := front.VarOf(item); v != nil {
			return v
		}
		switch e := front.Unparen(item).(type) {
		case *front.Section:
			item = e.X
		case *front.Index:
			item = e.X
		case *front.Shape:
			item = e.X
		case *front.Member:
			if static, ok := e.Object.(*front.Var); ok && static.Kind == front.StaticMember {
				return static
			}
			item = e.X
		case *front.Unary:
			if e.Op != "*" {
				return nil
			}
			item = e.X
		default:
			return nil
		}
	}
}

// Transfers reports whether a map clause or an OpenACC data clause copies its
// items to the device on entry, and back on exit.
func Transfers(d *front.Directive, c *front.Clause) (in, out bool) {
	name := c.Name
	if name == "map" {
		name = "tofrom"
		if kind := cmp.Or(c.Modifier("to", "from", "tofrom", "alloc", "storage", "release"), c.Modifier("delete")); kind != nil {
			name = kind.Name
		}
	}
	in, out = transfers(name)
	return in && d.Name != "target exit data", out && d.Name != "target enter data"
}

func transfers(kind string) (in, out bool) {
	switch kind {
	case "tofrom", "copy":
		return true, true
	case "to", "copyin":
		return true, false
	case "from", "copyout":
		return false, true
	}
	return false, false
}

// listing is one appearance of a variable, or a part of it, in a clause.
type listing struct {
	clause *front.Clause
	item   front.Expr
}

type listings []listing

func (t *Table) listings(d *front.Directive, v *front.Var) listings {
	byVar, ok := t.listed[d]
	if !ok {
		byVar = map[*front.Var][]listing{}
		for _, c := range d.Clauses {
			for _, item := range c.Items {
				for _, base := range Variables(item) {
					if !c.Misplaced {
						byVar[base] = append(byVar[base], listing{c, item})
					}
				}
			}
		}
		t.listed[d] = byVar
	}
	return byVar[v]
}

// in returns the first listing in a clause that has one of the names, or nil.
func (all listings) in(names ...string) *listing {
	for i := range all {
		if slices.Contains(names, all[i].clause.Name) {
			return &all[i]
		}
	}
	return nil
}

func (l *listing) gives(a Attribute) Sharing {
	return Sharing{Attribute: a, Reason: Explicit, Why: "listed in " + l.clause.Name, Clause: l.clause, Item: l.item}
}

// mapped joins all the listings in clauses that have one of the names.
func (all listings) mapped(d *front.Directive, names ...string) (s Sharing, ok bool) {
	for _, l := range all {
		if !slices.Contains(names, l.clause.Name) {
			continue
		}
		if !ok {
			s, ok = l.gives(Mapped), true
		}
		in, out := Transfers(d, l.clause)
		s.In, s.Out = s.In || in, s.Out || out
	}
	return s, ok
}
