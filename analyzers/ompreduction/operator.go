package ompreduction

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/rules/dialect"
	"github.com/hpcvet/hpcvet/internal/rules/listitem"
	"github.com/hpcvet/hpcvet/internal/spec/items"
)

// combiner returns the operator that combines the copies: those of - are added.
func combiner(identifier string) string {
	if identifier == "-" {
		return "+"
	}
	return identifier
}

func isBuiltIn(identifier string) bool {
	switch identifier {
	case "+", "-", "*", "&", "|", "^", "&&", "||", "min", "max":
		return true
	}
	return false
}

// checkBuiltIn checks a reduction that no declare reduction directive provides.
func (k checker) checkBuiltIn(d *front.Directive, c *front.Clause, item front.Expr, t *front.Type) bool {
	name := items.Operator(c)
	ordering, bitwise := name == "min" || name == "max", name == "&" || name == "|" || name == "^"
	who := dialect.All
	switch {
	case k.Incomplete && (!isBuiltIn(name) || !t.IsArithmetic()):
		return true
	case !isBuiltIn(name):
		k.Errorf(c.WithRole(front.RoleOperator).Pos(), "'%s' is no built-in reduction, and no declare reduction directive provides it for type '%s'", name, t)
		return false
	case t.Kind == front.Record && k.Options.Language == front.CXX && !ordering:
		return k.checkClass(d, name, item, t)
	case t.Kind == front.Pointer && ordering:
		who = dialect.Spec | dialect.GCC
	case t.Kind == front.Enumeration && k.Options.Language == front.CXX:
		if k.Operator(front.Op(combiner(name))+"=", t, t).Func != nil {
			who = dialect.GCC
		}
	case !t.IsArithmetic(), bitwise && !t.IsInteger(), ordering && t.Kind == front.Complex:
	default:
		return true
	}
	dialect.Reportf(k.Reading, who, item.Pos(), "the reduction %s is not defined for '%s', which has type '%s'", name, k.Spelled(item), t)
	return false
}

// checkClass checks a built-in identifier on a class. Clang makes copies with
// the default constructor and combines them with the class's own operators; GCC
// wants a declare reduction directive.
func (k checker) checkClass(d *front.Directive, name string, item front.Expr, t *front.Type) bool {
	if !k.checkDefaultCopy(d, item, t) {
		return false
	}
	op := front.Op(combiner(name))
	choice := front.Choice{Viable: front.No}
	if op != "&&" && op != "||" {
		choice = k.Operator(op+"=", t, t)
	}
	if choice.Viable == front.No {
		choice = k.Operator(op, t, t)
		if choice.Viable == front.Yes && choice.Result != nil && k.Operator("=", t, choice.Result.NonReference()).Viable == front.No {
			k.Errorf(item.Pos(), "'%s' cannot be reduced: %s gives '%s', which cannot be assigned to '%s'", k.Spelled(item), op, choice.Result, t)
			return false
		}
	}
	switch {
	case choice.Viable == front.No:
		k.Errorf(item.Pos(), "'%s' cannot be reduced: '%s' has no operator%s, and no declare reduction directive provides one", k.Spelled(item), t, op)
	case choice.Func != nil && k.Accessible(choice.Func, d.Parent) == front.No:
		k.Errorf(item.Pos(), "'%s' cannot be reduced: %s of '%s' is not accessible here", k.Spelled(item), choice.Func.Name, t).Notef(choice.Func.Pos, "it is declared here")
	default:
		dialect.Reportf(k.Reading, dialect.GCC, item.Pos(), "the reduction %s on the class '%s' needs a declare reduction directive", name, t)
		return true
	}
	return false
}

// checkDefaultCopy checks a reduction whose private copies have no initializer.
func (k checker) checkDefaultCopy(d *front.Directive, item front.Expr, t *front.Type) bool {
	lack := listitem.Lacks(k.Unit, t, d.Parent, front.DefaultConstructor, front.TheDestructor)
	if lack != nil {
		k.Errorf(item.Pos(), "'%s' cannot be reduced: %s", k.Spelled(item), lack.Reason).Notef(lack.Pos(t.Class.Pos), "it is declared here")
	}
	return lack == nil
}

// lookup returns a declare reduction directive that may provide a reduction, or
// nil. Of several it prefers one with an initializer, which asks less of the type.
func (k checker) lookup(name string, t *front.Type, at front.Pos) (found *front.Directive) {
	serves := func(declared *front.Type) bool { return items.MayServe(declared, t) }
	for _, d := range k.declared[name] {
		better := found == nil || d.Clause("initializer") != nil
		if better && (d.Malformed() || slices.ContainsFunc(d.Arg.Types, serves)) && items.Visible(d, at) {
			found = d
		}
	}
	return found
}

// declare checks and records a declare reduction directive.
func (k checker) declare(d *front.Directive) {
	name := items.Operator(d.Arg)
	for i, t := range d.Arg.Types {
		switch {
		case !t.Known():
		case t.Kind == front.Array || t.Kind == front.Function || t.IsReference() || t.Qual != 0:
			k.Errorf(d.Arg.Pos(), "a reduction cannot be declared for '%s': its type must not be an array, a function, a reference or qualified", t)
		case isBuiltIn(name) && t.IsArithmetic() && t.Kind != front.Enumeration && isDefinedFor(name, t):
			dialect.Reportf(k.Reading, dialect.Spec|dialect.GCC, d.Arg.Pos(), "the reduction %s is built in for '%s', and cannot be declared again", name, t)
		default:
			k.checkNew(d, name, i)
		}
	}
	k.declared[name] = append(k.declared[name], d)
	k.checkVariables(d.Arg, "combiner", "omp_in", "omp_out")
	for c := range items.Clauses(d, "combiner") {
		k.checkVariables(c, "combiner", "omp_in", "omp_out")
	}
	for c := range items.Clauses(d, "initializer") {
		k.checkVariables(c, "initializer", "omp_priv", "omp_orig")
	}
}

func isDefinedFor(name string, t *front.Type) bool {
	switch name {
	case "&", "|", "^":
		return t.IsInteger()
	case "min", "max":
		return t.Kind != front.Complex
	}
	return true
}

func (k checker) checkNew(d *front.Directive, name string, index int) {
	t := d.Arg.Types[index]
	clash := func(earlier *front.Directive, types []*front.Type) bool {
		for _, other := range types {
			if front.Identical(other, t) && items.SameScope(earlier, d) {
				k.Errorf(d.Arg.Pos(), "the reduction %s is declared twice for '%s' in one scope", name, t).Notef(earlier.Arg.Pos(), "it is first declared here")
				return true
			}
		}
		return false
	}
	for _, earlier := range k.declared[name] {
		if clash(earlier, earlier.Arg.Types) {
			return
		}
	}
	clash(d, d.Arg.Types[:index])
}

func (k checker) checkVariables(c *front.Clause, what, first, second string) {
	for _, arg := range c.Args {
		front.Inspect(arg, func(n front.Node) bool {
			if name, ok := n.(*front.Ident); ok && name.Name != first && name.Name != second {
				if v := front.VarOf(name); v != nil && !v.Model {
					k.Errorf(name.Pos(), "the %s of a reduction can use only %s and %s, not '%s'", what, first, second, name.Name)
				}
			}
			return true
		})
	}
}
