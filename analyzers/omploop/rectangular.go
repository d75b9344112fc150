package omploop

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/rules/construct"
	"github.com/hpcvet/hpcvet/internal/rules/dialect"
	"github.com/hpcvet/hpcvet/passes/regions"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// checkRectangular checks the bounds that change from one iteration of an outer loop to the next.
func checkRectangular(u *unit.Reading, r *regions.Region) {
	d, loops := r.Directive, r.Nest.Loops
	var skewed front.Expr
	for i := 1; i < len(loops); i++ {
		l := loops[i]
		if transformedWith(r, loops[i-1], l) {
			continue
		}
		bounds := []front.Expr{l.Start, l.Bound}
		if ranged, ok := l.Stmt.(*front.RangeFor); ok {
			bounds = []front.Expr{ranged.Range}
		}
		isOuter := func(v *front.Var) bool {
			return v != l.Counter && slices.ContainsFunc(loops[:i], func(outer *regions.Loop) bool { return outer.Counter == v })
		}
		var followed *front.Var
		for _, bound := range bounds {
			checkDeclaredInNest(u, r, bound)
			uses := construct.Mentions(bound, isOuter)
			if len(uses) == 0 {
				continue
			}
			if followed == nil {
				skewed, followed = uses[0], front.VarOf(uses[0])
			}
			checkSkewedBound(u, r, l, bound, uses, followed)
		}
	}
	if skewed == nil {
		return
	}
	if c := d.Clause("schedule", "dist_schedule", "ordered", "grainsize", "num_tasks"); c != nil {
		dialect.Reportf(u, clangPasses, c.Pos(), "'%s' cannot be used on a non-rectangular loop nest", c.Name).
			Notef(skewed.Pos(), "this bound follows the outer counter '%s'", u.Spelled(skewed))
	}
}

// checkDeclaredInNest reports a bound that uses a variable of the code between the loops.
func checkDeclaredInNest(u *unit.Reading, r *regions.Region, bound front.Expr) {
	body := r.Nest.Loops[0].Body
	between := front.Span{First: body.Pos(), Last: body.End()}
	for _, use := range construct.Mentions(bound, func(v *front.Var) bool {
		return v.Kind == front.Local && v.Automatic() && between.Contains(v.Pos) && r.Nest.Loop(v) == nil && v.Pos < bound.Pos()
	}) {
		if value := u.Eval(use); value.Constant == front.No {
			construct.Note(u.Errorf(use.Pos(), "a bound of the loop uses '%s', which does not exist yet when the iterations are counted", u.Spelled(use)), r.Directive)
		}
	}
}

// checkSkewedBound checks a bound of l with uses of outer counters, of which it may follow one.
func checkSkewedBound(u *unit.Reading, r *regions.Region, l *regions.Loop, bound front.Expr, uses []front.Expr, followed *front.Var) {
	d, name, t := r.Directive, followed.Name, followed.Type.NonReference()
	report := func(who dialect.Objectors, format string, args ...any) {
		construct.Note(dialect.Reportf(u, who, uses[0].Pos(), format, args...), d)
	}
	_, fromRange := r.Nest.Loop(followed).Stmt.(*front.RangeFor)
	_, ranged := l.Stmt.(*front.RangeFor)
	switch {
	case regions.IsTransform(d):
		report(dialect.All, "'%s' needs a rectangular loop nest, but this bound uses the outer counter '%s'", d.Name, name)
	case fromRange || ranged:
		report(clangPasses, "with a range-based for loop the nest must be rectangular, but this uses the outer loop's '%s'", name)
	case t.Kind == front.Record:
		report(dialect.All, "a bound can follow an outer counter only if that is an integer or a pointer, and '%s' has type '%s'", name, t)
	case front.VarOf(uses[0]) != followed:
		report(dialect.All, "the bounds of a loop can follow only one outer counter, but these use '%s' and '%s'", name, u.Spelled(uses[0]))
	case len(uses) > 1 || !linear(bound, followed):
		report(clangPasses|dialect.If(len(uses) > 1, dialect.Clang),
			"a bound that uses the outer counter '%s' must have the form 'a * %[1]s + b', where a and b do not change", name)
	case dialect.GCCBefore(&u.Options, 11):
		report(dialect.GCC, "a bound that uses the outer counter '%s' needs GCC 11", name)
	case dialect.OpenMPVersion(&u.Options) < 50 && !u.Options.Switches.Has(front.MicrosoftLLVM):
		report(dialect.Spec|dialect.If(!dialect.IsClang(&u.Options), dialect.All), "a bound that uses the outer counter '%s' needs OpenMP 5.0", name)
	case l.Counter != nil && t.IsInteger() && l.Counter.Type.IsInteger() && t.Kind != l.Counter.Type.Kind:
		report(clangPasses, "a bound uses the outer counter '%s' of type '%s', so the counter '%s' must have that type too", name, t, l.Counter.Name)
	}
}

// linear reports whether e, which names v once, is v with at most one factor and one summand.
func linear(e front.Expr, v *front.Var) bool {
	for _, ops := range [][]front.Op{{"+", "-"}, {"*"}} {
		if operation, ok := front.Written(e).(*front.Binary); ok && slices.Contains(ops, operation.Op) {
			if e = operation.X; construct.Mention(e, v) == nil {
				e = operation.Y
			}
		}
	}
	return front.VarOf(front.Written(e)) == v
}
