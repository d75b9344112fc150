package accdeclare

import (
	"slices"
	"strings"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/rules/construct"
	"github.com/hpcvet/hpcvet/internal/rules/dialect"
	"github.com/hpcvet/hpcvet/internal/spec/items"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// checkRoutine checks the function that a routine directive names. bound holds
// the bind clauses of the directives before it.
func checkRoutine(u *unit.Reading, d *front.Directive, bound map[*front.Func][]*front.Clause) {
	var f *front.Func
	if len(d.Decls) > 0 {
		f = construct.Callable(d.Decls[0])
	}
	if d.Arg != nil && len(d.Arg.Items) > 0 {
		f = namedRoutine(u, d.Arg.Items[0])
		checkNeighbour(u, d)
	}
	if f == nil {
		return
	}
	earlier := bound[f]
	for c := range items.Clauses(d, "bind") {
		if c.Malformed || c.Keyword == "" {
			continue
		}
		if len(earlier) > 0 && c.DeviceType == nil && earlier[0].DeviceType == nil {
			// The specification lets directives be repeated, if they agree.
			differs := earlier[0].Keyword != c.Keyword
			who := dialect.If(differs, dialect.All) | dialect.If(d.Arg != nil || earlier[0].Pos() > f.Pos, dialect.Clang)
			dialect.Reportf(u, who, c.Pos(), "'%s' is bound to %s already", f.Name, earlier[0].Keyword).Notef(earlier[0].Pos(), "by this clause")
		}
		bound[f] = append(bound[f], c)
	}
}

func namedRoutine(u *unit.Reading, item front.Expr) *front.Func {
	var object front.Object
	var overloads []*front.Func
	switch e := item.(type) {
	case *front.Ident:
		object, overloads = e.Object, e.Overloads
	case *front.Member:
		object = e.Object
	}
	f := construct.Callable(object)
	if f == nil && len(overloads) == 1 {
		f = overloads[0]
	}
	switch {
	case len(overloads) > 1:
		// Which overloads a library has is up to the implementation.
		who := dialect.Clang | dialect.GCC | dialect.If(!overloads[0].Model, dialect.Spec)
		dialect.Reportf(u, who, item.Pos(), "routine needs one function, but '%s' has %d overloads; put the directive, without a name, before the one that is meant", u.Spelled(item), len(overloads))
	case f != nil && isTemplate(f):
		dialect.Reportf(u, dialect.Clang|dialect.GCC, item.Pos(), "routine needs one function, but '%s' is a template; put the directive, without a name, before it", u.Spelled(item))
	case f == nil && object != nil && item.Type().Known():
		u.Errorf(item.Pos(), "routine needs a function or a lambda, but '%s' has type '%s'", u.Spelled(item), item.Type())
	default:
		return f
	}
	return nil
}

// checkNeighbour reports a directive that was copied to a new function and still has the old name:
//
//	#pragma acc routine(clim_zm)
//	double phot_rate(double p);
func checkNeighbour(u *unit.Reading, d *front.Directive) {
	name, isName := d.Arg.Items[0].(*front.Ident)
	next := functionAfter(u, d)
	if !isName || next == nil || next.Name == name.Name || len(d.Faults) > 0 {
		return
	}
	names := func(function string) (count int) {
		for _, other := range u.Directives {
			if other.Name == "routine" && appliesTo(u, other, function) {
				count++
			}
		}
		return count
	}
	// Directives that follow their functions name the one just before, and once only.
	isDeclared := slices.ContainsFunc(u.Funcs, func(f *front.Func) bool { return f.Name == name.Name })
	if names(next.Name) == 0 && (names(name.Name) > 1 || !isDeclared && name.Object == nil && strings.Contains(next.Name, name.Name)) {
		u.Warnf(name.Pos(), "this directive names '%s', but stands before '%s', which no routine directive compiles for the device", name.Name, next.Name).
			Fix(unit.Unsafe, "name the function that follows", unit.Replace(name.Pos(), name.End(), next.Name))
	}
}

// appliesTo reports whether a routine directive names a function, or stands before it.
func appliesTo(u *unit.Reading, d *front.Directive, function string) bool {
	names := d.Arg != nil && len(d.Arg.Items) > 0 && u.Text(d.Arg.Items[0]) == function
	return names || len(d.Decls) > 0 && d.Decls[0].Declared().Name == function
}

// functionAfter returns the function whose declaration directly follows a directive, or nil.
func functionAfter(u *unit.Reading, d *front.Directive) *front.Func {
	const longestType = 8 // tokens
	for _, f := range u.Funcs {
		for _, decl := range f.Decls {
			if distance := decl.Pos().Token() - d.End().Token(); 0 < distance && distance <= longestType && !strings.ContainsAny(u.Text(front.Span{First: d.End().Step(1), Last: decl.Pos()}), ";#") {
				return f
			}
		}
	}
	return nil
}

// isTemplate reports whether f has template parameters of its own.
func isTemplate(f *front.Func) bool {
	return f.TemplateArgs != nil || f.Templated && (f.Parent == nil || !f.Parent.Declared().Templated)
}
