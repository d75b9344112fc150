package clauses

import (
	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/rules/dialect"
	"github.com/hpcvet/hpcvet/internal/spec/grammar"
	"github.com/hpcvet/hpcvet/internal/spec/items"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// Values checks every expression of d against what the table demands of it.
func Values(u *unit.Reading, d *front.Directive) {
	check := func(c *front.Clause) {
		spec := grammar.ClauseOf(d, c)
		for _, arg := range c.Args {
			Demand(u, arg, spec.Value, "the argument of '"+c.Written+"'")
		}
		for _, m := range c.Modifiers {
			if word := spec.Modifier(m.Name); word != nil && m.Role == "" {
				for _, arg := range m.Args {
					Demand(u, arg, word.Value, "the '"+m.Name+"' value of '"+c.Written+"'")
				}
			}
		}
	}
	if d.Arg != nil {
		check(d.Arg)
	}
	for c := range Taken(d) {
		check(c)
	}
}

// Demand reports if e, which the phrase what names, is not what is demanded.
func Demand(u *unit.Reading, e front.Expr, demand grammar.Demand, what string) {
	t := e.Type()
	if _, bad := e.(*front.BadExpr); bad || !t.Known() {
		return
	}
	switch {
	case t.Fortran != nil && !fortranTypeFits(u, e, demand, what):
		return
	case t.Fortran != nil:
	case demand&grammar.NeedCondition != 0 && !testable(u, t):
		u.Errorf(e.Pos(), "%s must be a condition, but has type '%s'", what, t)
		return
	case demand&grammar.NeedString != 0 && !isString(t):
		dialect.Reportf(u, dialect.Spec|dialect.GCC, e.Pos(), "%s must be a string, but has type '%s'", what, t)
		return
	case demand&grammar.NeedInteger != 0:
		if e = integer(u, e, what); e == nil {
			return
		}
	}
	if demand&(grammar.NeedConstant|grammar.NeedPositive|grammar.NeedNonNegative) != 0 {
		checkValue(u, e, demand, what)
	}
}

// fortranTypeFits reports whether a Fortran expression is a scalar of the demanded type, with a finding if not.
func fortranTypeFits(u *unit.Reading, e front.Expr, demand grammar.Demand, what string) bool {
	t, wanted, who := e.Type(), front.IntegerCategory, dialect.All
	switch {
	case demand&grammar.NeedCondition != 0:
		// Flang takes an integer for a condition of OpenACC.
		wanted, who = front.LogicalCategory, who&^dialect.If(u.Options.Directives == front.OpenACC && t.IsInteger(), dialect.Flang)
	case demand&grammar.NeedString != 0:
		wanted = front.CharacterCategory
	case demand&grammar.NeedInteger == 0:
		return true
	}
	fits := t.Kind != front.Array && t.Category() == wanted
	if !fits {
		dialect.Reportf(u, who, e.Pos(), "%s must be a scalar of type %s, but has type '%s'", what, wanted, t)
	}
	return fits
}

func checkValue(u *unit.Reading, e front.Expr, demand grammar.Demand, what string) {
	value, constant := u.Eval(e), demand&grammar.NeedConstant != 0
	if constant && value.Constant == front.No {
		// Clang folds a const variable in C.
		dialect.Reportf(u, dialect.All&^dialect.If(value.Known, dialect.Clang), e.Pos(),
			"%s must be a constant, but is not known at compile time", what)
	}
	if !value.Known || value.IsFloat {
		return
	}
	// For a value that need not be constant, GCC only warns, and Clang looks at OpenMP's signed ones.
	who := dialect.All
	if !constant {
		who = dialect.Spec | dialect.If(u.Options.Directives == front.OpenMP && !e.Type().IsUnsigned() &&
			value.Constant == front.Yes, dialect.Clang|dialect.Flang)
	}
	switch {
	case value.Int < 0 && e.Type().IsUnsigned():
		if constant {
			u.Errorf(e.Pos(), "%s is too large: %d", what, uint64(value.Int))
		}
	case demand&grammar.NeedPositive != 0 && value.Int <= 0:
		dialect.Reportf(u, who, e.Pos(), "%s must be at least 1, but is %d", what, value.Int)
	case demand&grammar.NeedNonNegative != 0 && value.Int < 0:
		dialect.Reportf(u, who, e.Pos(), "%s must not be negative, but is %d", what, value.Int)
	}
}

// integer returns e as an integer. It returns nil if that is not known to be
// possible, with a finding if it is known not to be.
func integer(u *unit.Reading, e front.Expr, what string) front.Expr {
	t := e.Type()
	if t.IsInteger() {
		return e
	}
	if t.Kind != front.Record || u.Options.Language == front.C {
		u.Errorf(e.Pos(), "%s must be an integer, but has type '%s'", what, t)
		return nil
	}
	implicit, explicit, known := items.Conversions(u.Unit, t, (*front.Type).IsInteger)
	switch {
	case len(implicit) == 1:
		return items.Converted(e, implicit[0])
	case !known:
	case len(implicit) > 1:
		finding := u.Errorf(e.Pos(), "%s must be an integer, but '%s' converts to several integer types", what, t)
		for _, f := range implicit {
			finding.Notef(f.Pos, "it converts to '%s' here", f.Type.Elem)
		}
	case len(explicit) > 0:
		u.Errorf(e.Pos(), "%s must be an integer, but '%s' converts to one only with a cast", what, t).
			Notef(explicit[0].Pos, "the explicit conversion is declared here")
	case u.Complete(t) == front.No:
		u.Errorf(e.Pos(), "%s must be an integer, but has the incomplete type '%s'", what, t)
	default:
		u.Errorf(e.Pos(), "%s must be an integer, but has type '%s'", what, t)
	}
	return nil
}

// testable reports whether a value of the type may be usable as a condition.
func testable(u *unit.Reading, t *front.Type) bool {
	plain := func(t *front.Type) bool {
		return t.Decayed().IsScalar() && (t.Kind != front.Enumeration || !t.Enum.Scoped)
	}
	if t.Kind != front.Record || u.Options.Language == front.C {
		return plain(t)
	}
	implicit, explicit, known := items.Conversions(u.Unit, t, plain)
	for _, f := range explicit {
		if f.Type.Elem.NonReference().Kind == front.Bool {
			return true
		}
	}
	return len(implicit) > 0 || !known
}

func isString(t *front.Type) bool {
	t = t.Decayed()
	return t.Kind == front.Record || t.Kind == front.Pointer && (!t.Elem.Known() || front.Char <= t.Elem.Kind && t.Elem.Kind <= front.Char32)
}
