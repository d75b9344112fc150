package accargument

import (
	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/rules/clauses"
	"github.com/hpcvet/hpcvet/internal/rules/dialect"
	"github.com/hpcvet/hpcvet/internal/spec/items"
	"github.com/hpcvet/hpcvet/passes/regions"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// loop is a directive with the clauses that bear on its arguments, found once.
type loop struct {
	*front.Directive
	reduction *front.Clause
	compute   *front.Directive
	sizes     map[string]*front.Clause // of compute: num_gangs, num_workers and vector_length
}

func checkValues(u *unit.Reading) {
	for d := range clauses.Directives(u, front.OpenACC) {
		clauses.Values(u, d)
		l := loop{Directive: d, reduction: d.Clause("reduction"), compute: computeOf(u, d), sizes: map[string]*front.Clause{}}
		if l.compute != nil {
			for c := range clauses.Taken(l.compute, "num_gangs", "num_workers", "vector_length") {
				if first := l.sizes[c.Name]; first == nil || len(c.Args) > len(first.Args) {
					l.sizes[c.Name] = c
				}
			}
		}
		for c := range clauses.Taken(d) {
			switch c.Name {
			case "num_gangs":
				numGangs(u, l, c)
			case "gang":
				gang(u, l, c)
			case "worker":
				size(u, l, c, c.Args, "num_workers")
			case "vector":
				size(u, l, c, c.Args, "vector_length")
			}
		}
	}
}

// computeOf returns the compute construct that d is or stands in, or nil.
func computeOf(u *unit.Reading, d *front.Directive) *front.Directive {
	if d.Has("parallel", "serial", "kernels") {
		return d
	}
	if r := regions.Of(u).Region(d).Innermost("parallel", "serial", "kernels"); r != nil {
		return r.Directive
	}
	return nil
}

func numGangs(u *unit.Reading, d loop, c *front.Clause) {
	switch {
	case d.Has("kernels") && len(c.Args) > 1:
		// GCC reads the list as one comma expression.
		dialect.Reportf(u, dialect.All&^dialect.GCC, c.Args[1].Pos(), "'num_gangs' takes one value on '%s', but has %d", d.Name, len(c.Args))
	case len(c.Args) > 3:
		u.Errorf(c.Args[3].Pos(), "'num_gangs' takes at most three values, but has %d", len(c.Args))
	case len(c.Args) > 1:
		clauses.Conflict(u, dialect.All, c, d.reduction, "a 'reduction' cannot go with a 'num_gangs' that has several dimensions")
	}
}

func gang(u *unit.Reading, d loop, c *front.Clause) {
	compute, reduction := d.compute, d.reduction
	for _, m := range c.Modifiers {
		switch {
		case m.Name == "num":
			size(u, d, c, m.Args, "num_gangs")
		case m.Name == "static" && d.Name == "routine":
			u.Errorf(m.First, "'gang' on 'routine' takes only a 'dim'")
		case m.Name == "dim" && compute != nil && !compute.Has("parallel"):
			dialect.Reportf(u, dialect.Clang|dialect.If(compute.Has("kernels"), dialect.All), m.First,
				"'gang' takes no 'dim' in a '%s' construct", compute.Leaves[0])
		case m.Name == "dim":
			if dim, known := items.Int(u.Unit, m.Args[0]); known && dim > 3 {
				u.Errorf(m.Args[0].Pos(), "the 'dim' value of 'gang' must be 1, 2 or 3, but is %d", dim)
			} else if known && dim > 1 {
				clauses.Conflict(u, dialect.All, c, reduction, "a 'reduction' cannot go with a 'gang' whose 'dim' is above 1")
			}
		}
	}
	if sizes := d.sizes["num_gangs"]; sizes != nil && len(sizes.Args) > 1 && reduction != nil && compute != d.Directive {
		u.Errorf(max(c.First, reduction.First), "a 'gang' loop cannot have a 'reduction' while 'num_gangs' has several dimensions").
			Notef(sizes.First, "the 'num_gangs' is here")
	}
}

// size checks that a loop says how many gangs, workers or lanes it wants only
// where the compute construct leaves that open.
func size(u *unit.Reading, d loop, c *front.Clause, args []front.Expr, fixedBy string) {
	if len(args) == 0 {
		return
	}
	at, compute := args[0].Pos(), d.compute
	switch {
	case d.Name == "routine":
		u.Errorf(at, "'%s' on 'routine' takes no size", c.Name)
	case compute != nil && compute.Has("kernels"):
		clauses.Conflict(u, lenient(u, dialect.Spec|dialect.Clang), d.sizes[fixedBy], c,
			"a size in '%s' cannot go with '%s' on the 'kernels' construct", c.Name, fixedBy)
	case c.Name == "vector" && (compute == nil || compute.Has("parallel")):
		dialect.Reportf(u, dialect.GCC, at, "GCC takes a size in 'vector' only in a 'kernels' construct; use 'vector_length'")
	default:
		dialect.Reportf(u, lenient(u, dialect.All), at, "'%s' takes a size only in a 'kernels' construct", c.Name)
	}
}

// lenient leaves a warning for NVIDIA's compiler, which is not known to reject loop sizes anywhere.
func lenient(u *unit.Reading, who dialect.Objectors) dialect.Objectors {
	if u.Options.Compiler == front.NVHPC {
		return dialect.Spec
	}
	return who
}
