package ompvariant

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/rules/clauses"
	"github.com/hpcvet/hpcvet/internal/rules/dialect"
	"github.com/hpcvet/hpcvet/internal/rules/listitem"
	"github.com/hpcvet/hpcvet/passes/unit"
)

func declareVariant(u *unit.Reading, d *front.Directive, base *front.Func) {
	if what, who := unsuitable(base); what != "" {
		dialect.Reportf(u, who, base.Pos, "'%s' is %s, so it cannot have a variant", base.Name, what).
			Notef(d.NamePos, "the variant is declared here")
	}
	adjusted := listed{}
	appended := 0
	for c := range clauses.Taken(d, "adjust_args", "append_args") {
		if match := d.Clause("match"); match != nil && !match.Malformed && !selects(match, "construct", "dispatch") {
			u.Errorf(c.First, "'%s' needs 'construct={dispatch}' in the 'match' clause", c.Name)
		}
		if c.Name == "append_args" {
			appended += len(c.Modifiers)
			if base.Type.Variadic {
				dialect.Reportf(u, dialect.Clang, base.Pos, "Clang cannot append arguments to '%s', which has a '...'", base.Name).
					Notef(c.First, "they are appended here")
			}
		}
		for _, item := range c.Items {
			if v := parameter(u, base, c, item); v != nil {
				adjusted.add(u, v, c, item)
				adjustable(u, c, v, item)
			}
		}
	}
	if d.Arg != nil && !d.Malformed() {
		variantFunction(u, d, base, appended)
	}
}

// unsuitable says what kind of function f is, if someone allows that kind no variants.
func unsuitable(f *front.Func) (string, dialect.Objectors) {
	switch {
	case f.Virtual:
		return "virtual", dialect.All
	case f.Kind == front.Constructor:
		return "a constructor", dialect.All
	case f.Kind == front.Destructor:
		return "a destructor", dialect.All
	case f.Deleted:
		return "deleted", dialect.All
	case f.Defaulted:
		return "defaulted", dialect.All
	case f.Constexpr:
		return "constexpr", dialect.Clang
	}
	return "", dialect.Nobody
}

func adjustable(u *unit.Reading, c *front.Clause, v *front.Var, item front.Expr) {
	switch t := v.Type.NonReference(); {
	case !t.Known():
	case c.Modifier("need_device_ptr") != nil && t.Kind != front.Pointer:
		dialect.Reportf(u, dialect.Spec|dialect.GCC, item.Pos(), "'need_device_ptr' takes pointers, but '%s' has type '%s'", v.Name, t)
	case c.Modifier("need_device_addr") != nil && !v.Type.IsReference():
		u.Errorf(item.Pos(), "'need_device_addr' takes references, but '%s' has type '%s'", v.Name, t)
	}
}

// variantFunction checks that the directive names another function that can stand in for base.
func variantFunction(u *unit.Reading, d *front.Directive, base *front.Func, appended int) {
	name := d.Arg.Args[0]
	candidates, known := functions(name)
	switch {
	case !known:
	case len(candidates) == 0:
		u.Errorf(name.Pos(), "'declare variant' needs the name of a function, but '%s' is none", u.Spelled(name))
	case len(candidates) == 1 && candidates[0] == base:
		u.Errorf(name.Pos(), "'%s' cannot be its own variant", base.Name)
	case u.Incomplete && u.Options.Language == front.CXX:
	case !slices.ContainsFunc(candidates, func(f *front.Func) bool { return fits(u, f, base, appended) }):
		// With a simd selector the variant takes vectors, which only GCC understands.
		if match := d.Clause("match"); match != nil && selects(match, "construct", "simd") && !dialect.IsClang(&u.Options) {
			return
		}
		more := ""
		if appended > 0 {
			more = ", followed by an omp_interop_t for each appended argument"
		}
		u.Errorf(name.Pos(), "the variant '%s' must have the result and the parameters of '%s'%s", u.Spelled(name), base.Name, more).
			Notef(candidates[0].Pos, "the variant has type '%s'", candidates[0].Type).
			Notef(base.Pos, "'%s' has type '%s'", base.Name, base.Type)
	case len(candidates) == 1 && candidates[0].Noexcept != base.Noexcept:
		dialect.Reportf(u, dialect.Clang, name.Pos(), "Clang needs both '%s' and its variant to be noexcept, or neither", base.Name)
	}
}

// functions returns the functions that e may name, and whether that is known.
func functions(e front.Expr) ([]*front.Func, bool) {
	var object front.Object
	switch e := front.Unparen(e).(type) {
	case *front.Unary:
		if e.Op == "&" {
			return functions(e.X)
		}
	case *front.Ident:
		if object = e.Object; object == nil && e.Overloads != nil {
			return e.Overloads, true
		}
	case *front.Member:
		object = e.Object
	}
	if f, ok := object.(*front.Func); ok {
		return []*front.Func{f}, true
	}
	return nil, e.Type().Known()
}

// fits reports whether variant may have the type of base, with the appended parameters.
func fits(u *unit.Reading, variant, base *front.Func, appended int) bool {
	differ := func(a, b *front.Type) bool {
		return a.FullyKnown() && b.FullyKnown() && !front.Identical(a.Unqualified(), b.Unqualified())
	}
	v, b := variant.Type, base.Type
	if differ(v.Elem, b.Elem) || v.Qual != b.Qual {
		return false
	}
	if u.Options.Language == front.C && appended == 0 && (len(v.Params) == 0 || len(b.Params) == 0) {
		return true // one of them may lack a prototype
	}
	if len(v.Params) != len(b.Params)+appended || v.Variadic != b.Variadic || variant.IsMethod() != base.IsMethod() {
		return variant.Templated && v.Params != nil && !v.Params[len(v.Params)-1].FullyKnown() && appended == 0
	}
	for i, param := range b.Params {
		if differ(v.Params[i], param) {
			return false
		}
	}
	return !slices.ContainsFunc(variant.Params[min(len(b.Params), len(variant.Params)):], func(param *front.Var) bool {
		return !listitem.MayBeHandle(param.Type, "omp_interop_t")
	})
}
