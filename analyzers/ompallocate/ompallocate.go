// Package ompallocate checks OpenMP's allocate directive and clause, and the allocators that they name.
package ompallocate

import (
	_ "embed"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/rules/clauses"
	"github.com/hpcvet/hpcvet/internal/rules/dialect"
	"github.com/hpcvet/hpcvet/internal/rules/listitem"
	"github.com/hpcvet/hpcvet/internal/spec/items"
	"github.com/hpcvet/hpcvet/passes/regions"
	"github.com/hpcvet/hpcvet/passes/sharing"
	"github.com/hpcvet/hpcvet/passes/unit"
)

//go:embed doc.md
var doc string

// Analyzer is the check.
var Analyzer = &analysis.Analyzer{
	Name:     "ompallocate",
	Doc:      doc,
	Requires: []*analysis.Analyzer{unit.Analyzer, regions.Analyzer},
	Run:      unit.PerLanguage(check, checkFortran),
}

func check(u *unit.Reading) {
	allocated := map[*front.Var]*front.Directive{}
	dynamic := u.Incomplete
	for d := range clauses.Directives(u, front.OpenMP) {
		switch d.Name {
		case "requires":
			dynamic = dynamic || d.Clause("dynamic_allocators") != nil
		case "allocate":
			checkDirective(u, d, allocated)
		default:
			for c := range items.Clauses(d, "allocate") {
				checkClause(u, d, c, dynamic)
			}
			for c := range items.Clauses(d, "uses_allocators") {
				checkUses(u, d, c)
			}
		}
	}
}

// isPredefined reports whether e names one of the allocators of the specification.
func isPredefined(e front.Expr) bool {
	name, ok := front.Unparen(e).(*front.Ident)
	if !ok {
		return false
	}
	switch name.Name {
	case "omp_null_allocator", "omp_default_mem_alloc", "omp_large_cap_mem_alloc", "omp_const_mem_alloc", "omp_high_bw_mem_alloc",
		"omp_low_lat_mem_alloc", "omp_cgroup_mem_alloc", "omp_pteam_mem_alloc", "omp_thread_mem_alloc":
		return true
	}
	return name.Object != nil && name.Object.Declared().Model
}

// checkAllocator reports whether e is known to be an allocator.
func checkAllocator(u *unit.Reading, e front.Expr) bool {
	t := e.Type()
	value, constant := items.Signed(u.Unit, e)
	switch {
	case !t.Known():
		return false
	case listitem.MayBeHandle(t, "omp_allocator_handle_t"), t.Kind == front.NullPtr:
		return true
	case t.IsInteger() && (u.Options.Language == front.C || constant && value == 0):
		// C's enumerators are ints, and any int converts.
		return isPredefined(e)
	case t.Kind != front.Record || len(u.Conversions(t)) == 0:
		u.Errorf(e.Pos(), "an allocator has type 'omp_allocator_handle_t', but '%s' has type '%s'", u.Spelled(e), t)
	}
	return false
}

func checkDirective(u *unit.Reading, d *front.Directive, allocated map[*front.Var]*front.Directive) {
	allocator := allocatorOf(d)
	known := allocator != nil && checkAllocator(u, allocator)
	for _, item := range items.Items(d, "allocate") {
		v := front.VarOf(item)
		switch {
		case v == nil:
		case v.Kind == front.Field:
			u.Errorf(item.Pos(), "the member '%s' is allocated with its object, so allocate cannot list it", v.Name)
		case !items.InScopeOf(d, v):
			u.Errorf(item.Pos(), "the allocate directive must stand in the scope that declares '%s'", v.Name).Notef(v.Pos, "it is declared here")
		case v.Kind == front.Param:
			dialect.Reportf(u, dialect.Spec|dialect.GCC, item.Pos(), "the parameter '%s' is allocated by the caller, so allocate cannot list it", v.Name)
		case known && !v.Automatic() && !isPredefined(allocator):
			u.Errorf(allocator.Pos(), "'%s' has static storage, so it needs a predefined allocator, not '%s'", v.Name, u.Spelled(allocator))
		case allocated[v] != nil && textOf(u, allocatorOf(allocated[v])) != textOf(u, allocator):
			dialect.Reportf(u, dialect.Spec|dialect.GCC, item.Pos(), "'%s' is given two different allocators", v.Name).Notef(allocated[v].Pos(), "the first is here")
		default:
			allocated[v] = d
		}
	}
}

func allocatorOf(d *front.Directive) front.Expr {
	if c := d.Clause("allocator"); c != nil && len(c.Args) > 0 {
		return c.Args[0]
	}
	return nil
}

func textOf(u *unit.Reading, allocator front.Expr) string {
	if allocator == nil {
		return "omp_default_mem_alloc"
	}
	return u.Text(allocator)
}

func checkClause(u *unit.Reading, d *front.Directive, c *front.Clause, dynamic bool) {
	if m := c.Modifier("allocator"); m != nil && len(m.Args) > 0 && checkAllocator(u, m.Args[0]) && d.Has("target") && !dynamic {
		if name, ok := front.Unparen(m.Args[0]).(*front.Ident); ok && !isUsed(d, name) && !d.Malformed() {
			dialect.Reportf(u, dialect.Clang|dialect.If(!isPredefined(name), dialect.Spec), name.Pos(), "on '%s', the allocator '%s' must be listed in uses_allocators", d.Name, name.Name)
		}
	}
	if d.Malformed() {
		return
	}
	private := map[*front.Var]bool{}
	for other := range items.Clauses(d) {
		for _, item := range other.Items {
			private[sharing.Base(item)] = private[sharing.Base(item)] || items.Privatises(other.Name) || other.Name == "is_device_ptr"
		}
	}
	for _, item := range c.Items {
		if v := front.VarOf(item); v != nil && !private[v] {
			u.Errorf(item.Pos(), "allocate places the private copy of '%s', but no clause of this directive makes one", v.Name)
		}
	}
}

func isUsed(d *front.Directive, allocator *front.Ident) bool {
	for c := range items.Clauses(d, "uses_allocators") {
		for _, item := range c.Items {
			if name, ok := item.(*front.Ident); ok && name.Object == allocator.Object {
				return true
			}
		}
	}
	return false
}

func checkUses(u *unit.Reading, d *front.Directive, c *front.Clause) {
	for i, item := range c.Items {
		traits := traitsOf(c, i)
		name, _ := front.Unparen(item).(*front.Ident)
		v, t := front.VarOf(item), item.Type()
		switch {
		case !t.Known():
		case isPredefined(item):
			if traits != nil {
				u.Errorf(traits.Pos(), "the predefined allocator '%s' takes no traits", name.Name)
			}
		case v == nil || !listitem.MayBeHandle(t, "omp_allocator_handle_t") || t.IsConst():
			u.Errorf(item.Pos(), "uses_allocators needs a predefined allocator or a variable of type 'omp_allocator_handle_t' that it can set, but '%s' is neither", u.Spelled(item))
		case traits == nil && dialect.OpenMPVersion(&u.Options) < 52 && !c.Malformed:
			u.Errorf(item.Pos(), "before OpenMP 5.2, the allocator '%s' needs an array of traits", v.Name)
		default:
			checkTraits(u, traits)
			checkOnlyUse(u, d, v, item)
		}
	}
}

// traitsOf returns the traits of an item: written before all items, or after this one.
func traitsOf(c *front.Clause, index int) front.Expr {
	for _, m := range c.Modifiers {
		follows := m.Pos() > c.Items[index].Pos() && (index+1 == len(c.Items) || m.Pos() < c.Items[index+1].Pos())
		if m.Name == "traits" && len(m.Args) > 0 && (follows || m.Pos() < c.Items[0].Pos()) {
			return m.Args[0]
		}
	}
	return nil
}

func checkTraits(u *unit.Reading, traits front.Expr) {
	if traits == nil || !traits.Type().Element().Known() {
		return
	}
	if t := traits.Type(); t.Kind != front.Array || t.Len == front.VariableLength || !listitem.Named(t.Elem, "omp_alloctrait_t") {
		u.Errorf(traits.Pos(), "the traits must be an array of 'omp_alloctrait_t' with a constant size, but '%s' has type '%s'", u.Spelled(traits), t)
	}
}

func checkOnlyUse(u *unit.Reading, d *front.Directive, v *front.Var, item front.Expr) {
	for c, other := range items.Items(d) {
		if front.VarOf(other) == v && (c.Name == "map" || c.Name == "shared" || items.Privatises(c.Name)) {
			u.Errorf(item.Pos(), "uses_allocators makes '%s' private, so it cannot be listed in %s too", v.Name, c.Name).Notef(other.Pos(), "it is listed here")
			return
		}
	}
}
