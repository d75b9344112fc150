package accargument

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/rules/clauses"
	"github.com/hpcvet/hpcvet/internal/rules/dialect"
	"github.com/hpcvet/hpcvet/internal/rules/fortranitem"
	"github.com/hpcvet/hpcvet/passes/unit"
)

func checkFortran(u *unit.Reading) {
	for d := range clauses.Directives(u, front.OpenACC) {
		clauses.Values(u, d)
		for c, item := range fortranitem.Each(d) {
			if d.Name != "routine" {
				fortranItem(u, d, c, item)
			}
		}
		for c := range clauses.Taken(d, "num_gangs") {
			if len(c.Args) > 3 {
				u.Errorf(c.Args[3].Pos(), "'num_gangs' takes at most three values")
			}
		}
		for c := range clauses.Taken(d, "gang") {
			fortranGang(u, d, c)
		}
	}
}

func fortranItem(u *unit.Reading, d *front.Directive, c *front.Clause, item front.Expr) {
	form, text := fortranitem.FormOf(item), u.Text(item)
	last := fortranitem.Last(item)
	switch {
	case form == fortranitem.Constant:
		dialect.Reportf(u, dialect.GFortran, item.Pos(), "'%s' is a named constant, which gfortran does not take in '%s'", text, c.Written)
	case form == fortranitem.Procedure, form == fortranitem.Other, form == fortranitem.Inquiry:
		dialect.Reportf(u, dialect.InFortran(true, form != fortranitem.Inquiry), item.Pos(), "'%s' is %s, which '%s' does not take", text, form, c.Written)
	case form == fortranitem.Substring, form == fortranitem.ComplexPart:
		dialect.Reportf(u, dialect.Flang|dialect.If(c.Name != "reduction", dialect.GFortran), item.Pos(), "'%s' is %s, which '%s' does not take", text, form, c.Written)
	case fortranitem.LacksEnd(item):
		// To find what is present, its address is enough.
		needsSize := !slices.Contains([]string{"present", "deviceptr", "use_device", "no_create"}, c.Name)
		dialect.Reportf(u, dialect.If(needsSize, dialect.OnlyGFortran)|dialect.If(form == fortranitem.Element || d.Name == "declare" && needsSize, dialect.Flang),
			item.Pos(), "'%s' has an assumed size, so '%s' cannot tell where it ends", text, c.Written)
	case (c.Name == "attach" || c.Name == "detach") && last != nil && !last.Has(front.Allocatable|front.IsPointer) && !fortranitem.IsDoubtful(u.Unit, last):
		dialect.Reportf(u, dialect.OnlyFlang, item.Pos(), "'%s' takes a pointer or an allocatable, and '%s' is neither", c.Written, text)
	case d.Name == "cache":
		for t := range fortranitem.Triplets(item) {
			if stride, known := fortranitem.Stride(u.Unit, t); known && stride != 1 {
				u.Errorf(t.Stride.Pos(), "a subarray of 'cache' cannot have a stride")
			}
		}
	}
}

func fortranGang(u *unit.Reading, d *front.Directive, c *front.Clause) {
	dim, num := c.Modifier("dim"), c.Modifier("num")
	if other := c.Modifier("num", "static"); other != nil && d.Name == "routine" {
		u.Errorf(other.First, "'gang' on 'routine' takes only 'dim'")
	} else if dim != nil && num != nil {
		u.Errorf(max(dim.First, num.First), "'gang' takes a number of gangs or a dimension, not both")
	}
	if dim != nil && len(dim.Args) == 1 {
		if value, known := u.Int(dim.Args[0]); known && value > 3 {
			u.Errorf(dim.Args[0].Pos(), "the dimension of 'gang' must be 1, 2 or 3, but is %d", value)
		}
	}
}
