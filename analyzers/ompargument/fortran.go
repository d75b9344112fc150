package ompargument

import (
	"slices"
	"strings"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/rules/clauses"
	"github.com/hpcvet/hpcvet/internal/rules/dialect"
	"github.com/hpcvet/hpcvet/internal/rules/fortranitem"
	"github.com/hpcvet/hpcvet/internal/spec/grammar"
	"github.com/hpcvet/hpcvet/internal/spec/items"
	"github.com/hpcvet/hpcvet/passes/unit"
)

func checkFortran(u *unit.Reading) {
	for d := range clauses.Directives(u, front.OpenMP) {
		clauses.Values(u, d)
		for c, item := range fortranitem.Each(d) {
			if fortranForm(u, d, c, item) {
				fortranBounds(u, c, item)
				fortranType(u, d, c, item)
			}
		}
		for c := range clauses.Taken(d) {
			fortranIterators(u, c)
		}
		fortranAligned(u, d)
		if simdlen, safelen := d.Clause("simdlen"), d.Clause("safelen"); simdlen != nil && safelen != nil && len(simdlen.Args)+len(safelen.Args) == 2 {
			lanes, known := u.Int(simdlen.Args[0])
			if safe, alsoKnown := u.Int(safelen.Args[0]); known && alsoKnown && lanes > safe && safe > 0 {
				dialect.Reportf(u, dialect.OnlyFlang, simdlen.First, "'simdlen' is %d, which is more than the 'safelen' of %d", lanes, safe)
			}
		}
	}
}

// takesParts reports whether a clause takes more than whole variables.
func takesParts(clause string) bool {
	switch clause {
	case "map", "to", "from", "depend", "affinity", "has_device_addr", "use_device_addr", "flush", "depobj", "destroy", "init", "use", "update", "inclusive", "exclusive":
		return true
	}
	return items.Reduces(clause)
}

// fortranForm reports an item of a kind that its clause does not take, and reports whether it is of another.
func fortranForm(u *unit.Reading, d *front.Directive, c *front.Clause, item front.Expr) bool {
	form, who := fortranitem.FormOf(item), dialect.All
	takesProcedures := strings.HasPrefix(d.Name, "declare ") && (c == d.Arg || d.Name == "declare target")
	switch {
	case form == fortranitem.Unknown:
		return false
	case form == fortranitem.Variable, c.Name == "uses_allocators":
		return true
	case form == fortranitem.Procedure && takesProcedures, d.Name == "declare target" && form == fortranitem.Other:
		return false
	case form == fortranitem.Constant:
		// The specification has let a named constant be shared, firstprivate or mapped since 5.1.
		if d.Name == "declare target" {
			who = dialect.Nobody
		} else if slices.Contains([]string{"shared", "firstprivate", "map", "to"}, c.Name) {
			who = dialect.GFortran | dialect.If(c.Name == "map" || c.Name == "to", dialect.Flang)
		}
	case form == fortranitem.Common:
		if !items.Reduces(c.Name) && !slices.Contains([]string{"aligned", "linear", "depend", "detach", "uniform", "nontemporal"}, c.Name) {
			return false
		}
	case form.IsPart() && takesParts(c.Name) && d.Name != "declare target":
		return fortranPart(u, c, item, form)
	case form.IsPart() && form != fortranitem.Substring && slices.Contains([]string{"is_device_ptr", "linear", "copyin", "aligned"}, c.Name):
		who = dialect.OnlyGFortran
	case form == fortranitem.Inquiry && items.Reduces(c.Name):
		who = dialect.OnlyFlang
	case form == fortranitem.Inquiry && slices.Contains([]string{"is_device_ptr", "linear", "copyin", "aligned", "depend", "map", "to", "from"}, c.Name) && d.Name != "declare target":
		who = dialect.OnlyGFortran
	}
	dialect.Reportf(u, who, item.Pos(), "'%s' is %s, which '%s' does not take", u.Text(item), form, c.Written)
	return false
}

func fortranPart(u *unit.Reading, c *front.Clause, item front.Expr, form fortranitem.Form) bool {
	ref, subscripted := item.(*front.ArrayRef)
	switch text := u.Text(item); {
	case form == fortranitem.Coindexed:
		u.Errorf(item.Pos(), "'%s' is coindexed, which '%s' does not take", text, c.Written)
	case form == fortranitem.Substring && c.Name != "depend" && c.Name != "affinity":
		dialect.Reportf(u, dialect.InFortran(c.Name != "to" && c.Name != "from", true), item.Pos(), "'%s' is a substring, which '%s' does not take", text, c.Written)
	case form == fortranitem.Component && c.Name == "use_device_addr":
		u.Errorf(item.Pos(), "'%s' is a component, which '%s' does not take", text, c.Written)
	case !items.Reduces(c.Name):
		return true
	case !subscripted || front.VarOf(ref.X) == nil:
		dialect.Reportf(u, dialect.InFortran(form != fortranitem.ComplexPart, true), item.Pos(), "'%s' takes a variable or a section of one, and '%s' is a part of a structure", c.Written, text)
	case fortranitem.HasGaps(u.Unit, item):
		u.Errorf(item.Pos(), "'%s' needs elements that lie side by side, and those of '%s' do not", c.Written, text)
	default:
		dialect.Reportf(u, dialect.GFortran, item.Pos(), "gfortran reduces only whole variables, and '%s' is a part of an array", text)
		return true
	}
	return false
}

func fortranBounds(u *unit.Reading, c *front.Clause, item front.Expr) {
	mapsData := c.Name == "map" || c.Name == "to" || c.Name == "from"
	_, section := item.(*front.ArrayRef)
	if fortranitem.LacksEnd(item) && (section || mapsData || items.Privatises(c.Name) || c.Name == "copyprivate") {
		dialect.Reportf(u, dialect.InFortran(c.Name == "map" || items.Reduces(c.Name) || section && !mapsData, true), item.Pos(), "'%s' has an assumed size, so '%s' cannot tell where it ends", u.Text(item), c.Written)
	}
	if c.Name != "depend" && c.Name != "affinity" && !items.Reduces(c.Name) {
		if mapsData && fortranitem.HasGaps(u.Unit, item) {
			who := dialect.If(clauses.Before(u, 50), dialect.Spec|dialect.If(c.Name != "map", dialect.Flang)) | dialect.If(fortranitem.IsStrided(u.Unit, item), dialect.GFortran)
			dialect.Reportf(u, who, item.Pos(),
				"'%s' needs elements that lie side by side, and those of '%s' do not", c.Written, u.Text(item))
		}
		return
	}
	for t := range fortranitem.Triplets(item) {
		if stride, known := fortranitem.Stride(u.Unit, t); known && stride <= 0 {
			u.Errorf(t.Stride.Pos(), "a section in '%s' needs a positive stride, not %d", c.Written, stride)
		} else if extent, known := fortranitem.Extent(u.Unit, t); known && extent == 0 {
			dialect.Reportf(u, dialect.OnlyFlang|dialect.If(c.Name == "depend", dialect.GFortran), t.First, "'%s' is empty, which '%s' does not allow", u.Text(item), c.Written)
		}
	}
}

func fortranType(u *unit.Reading, d *front.Directive, c *front.Clause, item front.Expr) {
	v := front.VarOf(item)
	if v == nil || !v.Type.Element().Known() {
		return
	}
	complain := func(who dialect.Objectors, format string) {
		if !fortranitem.IsDoubtful(u.Unit, v) {
			dialect.Reportf(u, who, item.Pos(), format, v.Name)
		}
	}
	scalarInteger := v.Type.Kind != front.Array && v.Type.Category() == front.IntegerCategory
	switch c.Name {
	case "aligned":
		if !fortranitem.IsCPointer(v.Type) && !v.Has(front.Allocatable|front.IsPointer) && v.Fortran.CrayPointer == nil && !scalarInteger {
			version := u.Options.OpenMPVersion
			anyArray := v.Type.Kind == front.Array && (version == 0 || version >= 52)
			complain(dialect.All&^dialect.If(anyArray, dialect.Spec), "'aligned' takes an allocatable, a pointer or a c_ptr, and '%s' is none")
		} else if scalarInteger && !v.Has(front.Allocatable|front.IsPointer) {
			complain(dialect.OnlyFlang|dialect.If(v.Type.Fortran.Bytes == 4, dialect.GFortran), "'aligned' takes an allocatable, a pointer or a c_ptr, and '%s' is none")
		}
	case "detach":
		if !scalarInteger {
			complain(dialect.All, "the event '%s' must be a scalar of type integer(omp_event_handle_kind)")
		} else if v.Has(front.IsPointer) {
			complain(dialect.All, "the event '%s' cannot be a pointer")
		}
	case "is_device_ptr":
		if !fortranitem.IsCPointer(v.Type) {
			complain(dialect.Flang, "Flang takes only a c_ptr in 'is_device_ptr'; list '%s' in 'has_device_addr'")
		}
	case "linear":
		byReference := c.Modifier("ref") != nil
		switch {
		case !byReference && v.Type.Category() != front.IntegerCategory:
			complain(dialect.All, "'linear' takes integers, unless it has 'ref', and '%s' is none")
		case !byReference && v.Type.Kind == front.Array:
			complain(dialect.OnlyFlang, "'linear' takes scalars, unless it has 'ref', and '%s' is an array")
		case v.Has(front.IsPointer) || v.Fortran.CrayPointer != nil:
			complain(dialect.OnlyFlang, "'%s' is a pointer or a pointee, which 'linear' does not take")
		case v.Fortran.Common != nil:
			complain(dialect.Flang, "'%s' is in a common block, so Flang does not take it in 'linear'")
		case c.Modifier("ref", "uval") != nil && d.Name == "declare simd" && (v.Kind != front.Param || v.Has(front.ByValue)):
			complain(dialect.All, "'ref' and 'uval' are for dummy arguments that are passed by reference, and '%s' is none")
		case byReference && d.Name == "declare simd" && !v.Has(front.Allocatable) && !v.Type.HasForm(front.AssumedShape) && !v.Type.Element().Fortran.Polymorphic:
			complain(dialect.Flang, "Flang takes 'ref' only for what is allocatable, polymorphic or of assumed shape, and '%s' is not")
		}
	}
}

func fortranIterators(u *unit.Reading, c *front.Clause) {
	for _, m := range c.Modifiers {
		if m.Name != "iterator" || m.Role != "" {
			continue
		}
		for _, it := range m.Parts {
			if it.Var != nil && it.Var.Type.Known() && it.Var.Type.Category() != front.IntegerCategory {
				u.Errorf(it.First, "the iterator '%s' must be an integer, but has type '%s'", it.Name, it.Var.Type)
			}
			for _, bound := range it.Args {
				clauses.Demand(u, bound, grammar.NeedInteger, "the range of the iterator '"+it.Name+"'")
			}
		}
	}
}

// fortranAligned reports a variable that is aligned or nontemporal twice.
func fortranAligned(u *unit.Reading, d *front.Directive) {
	for _, clause := range []string{"aligned", "nontemporal"} {
		seen := map[*front.Var]bool{}
		for v := range fortranitem.Whole(d, clause) {
			if seen[v.Var] {
				u.Errorf(v.Item.Pos(), "'%s' is listed in '%s' twice", v.Name, clause)
			}
			seen[v.Var] = true
		}
	}
}
