package ompallocate

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/rules/construct"
	"github.com/hpcvet/hpcvet/internal/rules/dialect"
	"github.com/hpcvet/hpcvet/internal/rules/fortranitem"
	"github.com/hpcvet/hpcvet/internal/spec/items"
	"github.com/hpcvet/hpcvet/passes/regions"
	"github.com/hpcvet/hpcvet/passes/sharing"
	"github.com/hpcvet/hpcvet/passes/unit"
)

func checkFortran(u *unit.Reading) {
	if u.Options.Directives != front.OpenMP {
		return
	}
	for i, d := range u.Directives {
		switch {
		case d.Name == "allocate" && d.Body != nil:
			fortranExecutable(u, d)
		case d.Name == "allocate" && d.Placement == front.InBlock:
			// Of several in a row, the last is the one that lacks its statement.
			if i+1 == len(u.Directives) || u.Directives[i+1].Name != "allocate" || u.Directives[i+1].First.Token() != d.Last.Token()+2 {
				u.Errorf(d.NamePos, "among executable statements, 'allocate' must stand directly before an 'allocate' statement")
			}
			fortranDeclarative(u, d)
		case d.Name == "allocate":
			fortranDeclarative(u, d)
		case d.Name == "allocators":
			fortranAllocators(u, d)
		default:
			fortranClause(u, d)
		}
	}
}

// fortranClause checks that what an allocate clause lists gets a private copy.
func fortranClause(u *unit.Reading, d *front.Directive) {
	if d.Clause("allocate") == nil || d.Malformed() {
		return
	}
	private := map[*front.Var]bool{}
	for c, item := range fortranitem.Each(d) {
		for _, v := range sharing.Variables(item) {
			private[v] = private[v] || items.Privatises(c.Name)
		}
	}
	for v := range fortranitem.Whole(d, "allocate") {
		if !private[v.Var] {
			dialect.Reportf(u, dialect.All&^dialect.If(d.Name == "taskgroup", dialect.Flang), v.Item.Pos(), "'%s' is in 'allocate', so another clause of '%s' must make it private", v.Name, d.Name)
		}
	}
}

// mayBePredefined reports whether an allocator is, or may be, one of those of omp_lib.
func mayBePredefined(allocator front.Expr) bool {
	name, ok := allocator.(*front.Ident)
	return ok && (name.Object == nil || name.Object.Declared().Model) || construct.Broken(allocator)
}

func fortranDeclarative(u *unit.Reading, d *front.Directive) {
	allocator := d.Clause("allocator")
	if d.Arg == nil && !d.Malformed() {
		u.Errorf(d.NamePos, "'allocate' needs a list, unless an 'allocate' statement follows it")
	}
	for v := range fortranitem.Whole(d) {
		switch byName := fortranitem.FormOf(v.Item) == fortranitem.Variable; {
		case v.Parent != d.Parent && d.Placement == front.InBlock:
		case v.Parent != d.Parent:
			u.Errorf(v.Item.Pos(), "'%s' is declared in another scope than this 'allocate'", v.Name)
		case v.Fortran.Selector != nil:
			u.Errorf(v.Item.Pos(), "'%s' is an associate name, so it has no storage of its own to allocate", v.Name)
		case v.Has(front.Allocatable | front.IsPointer):
			u.Errorf(v.Item.Pos(), "'%s' is allocatable or a pointer, so its 'allocate' directive must stand directly before the 'allocate' statement", v.Name)
		case byName && v.Fortran.Common != nil:
			u.Errorf(v.Item.Pos(), "'%s' is only a part of a common block, so it cannot be in 'allocate'", v.Name)
		case v.Kind == front.Param:
			dialect.Reportf(u, dialect.OnlyGFortran, v.Item.Pos(), "'%s' is a dummy argument, so it has no storage of its own to allocate", v.Name)
		case v.Automatic() || d.Malformed():
		case allocator == nil || len(allocator.Args) == 1 && !mayBePredefined(allocator.Args[0]):
			u.Errorf(v.Item.Pos(), "'%s' is static, so it needs an 'allocator' clause with a predefined allocator", v.Name)
		}
	}
}

// allocated returns the allocate statement under d and the directives after it, or nil.
func allocated(d *front.Directive) *front.Allocation {
	switch s := regions.Unlabelled(d.Body).(type) {
	case *front.Directive:
		if d.Name == "allocate" {
			return allocated(s)
		}
	case *front.Allocation:
		if s.Keyword == "allocate" {
			return s
		}
	}
	return nil
}

func fortranExecutable(u *unit.Reading, d *front.Directive) {
	statement := allocated(d)
	if statement == nil {
		return
	}
	seen := map[*front.Var]front.Expr{}
	listless := false
	for next, ok := d.Body.(*front.Directive); ok; next, ok = next.Body.(*front.Directive) {
		listless = listless || next.Arg == nil
		for v := range fortranitem.Whole(next) {
			seen[v.Var] = v.Item
		}
	}
	if d.Arg == nil && listless {
		u.Errorf(d.NamePos, "only one of the 'allocate' directives of a statement can be without a list")
	}
	for v := range fortranitem.Whole(d) {
		if again := seen[v.Var]; again != nil {
			u.Errorf(max(v.Item.Pos(), again.Pos()), "'%s' is listed twice for one 'allocate' statement", v.Name)
		}
		seen[v.Var] = v.Item
	}
	fortranObjects(u, d, statement, d.Clause("allocator") != nil)
}

func fortranAllocators(u *unit.Reading, d *front.Directive) {
	statement := allocated(d)
	switch {
	case statement != nil:
		fortranObjects(u, d, statement, !slices.ContainsFunc(d.Clauses, func(c *front.Clause) bool { return c.Modifier("allocator") == nil }))
	case d.Body == nil:
		u.Errorf(d.NamePos, "'allocators' must be followed by an 'allocate' statement")
	case !construct.Broken(d.Body):
		u.Errorf(d.Body.Pos(), "'allocators' must be followed by an 'allocate' statement")
	}
}

// fortranObjects checks a directive against the allocate statement that it applies to.
func fortranObjects(u *unit.Reading, d *front.Directive, statement *front.Allocation, hasAllocator bool) {
	for v := range fortranitem.Whole(d) {
		if !slices.ContainsFunc(statement.Objects, func(object front.Expr) bool { return front.BaseVar(object) == v.Var }) {
			u.Errorf(v.Item.Pos(), "the 'allocate' statement does not allocate '%s'", v.Name).Notef(statement.First, "the statement is here")
		}
	}
	dynamic := slices.ContainsFunc(slices.Concat(u.Imported, u.Directives), func(d *front.Directive) bool { return d.Clause("dynamic_allocators") != nil })
	if target := regions.Of(u).Region(d).Innermost("target"); target != nil && !hasAllocator && !dynamic && !d.Malformed() {
		construct.Note(u.Errorf(d.NamePos, "in a 'target' region, '%s' must name an allocator", d.Name), target.Directive)
	}
}
