package omploop

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/rules/canonical"
	"github.com/hpcvet/hpcvet/internal/rules/construct"
	"github.com/hpcvet/hpcvet/internal/rules/dialect"
	"github.com/hpcvet/hpcvet/passes/regions"
	"github.com/hpcvet/hpcvet/passes/sharing"
	"github.com/hpcvet/hpcvet/passes/unit"
)

const clangPasses = dialect.Spec | dialect.GCC

func checkLoops(u *unit.Reading) {
	if u.Options.Directives != front.OpenMP {
		return
	}
	for _, r := range regions.Of(u).All {
		d := r.Directive
		if r.Nest == nil || d.Body == nil || regions.IsTransform(d) && !wellFormed(d) {
			continue
		}
		checkDepth(u, r)
		for i, l := range r.Nest.Loops {
			if !transformed(r, l) {
				canonical.CheckHeader(u, d, l, dialect.Nobody)
				checkCounterClauses(u, r, l)
			}
			if i > 0 && d.Name != "fuse" && !transformedWith(r, r.Nest.Loops[i-1], l) {
				checkInterveningCode(u, r, r.Nest.Loops[i-1], l)
			}
		}
		if !fuses(r) {
			canonical.CheckCounters(u, r)
			checkRectangular(u, r)
		}
		checkClauses(u, r)
	}
}

// wellFormed reports whether it is clear which loops a transformation takes.
func wellFormed(d *front.Directive) bool {
	for _, c := range d.Clauses {
		if c.Malformed {
			return false
		}
	}
	return !d.Has("tile", "stripe") || d.Clause("sizes") != nil
}

func fuses(r *regions.Region) bool {
	for _, inner := range r.Nest.Transforms {
		if inner.Directive.Name == "fuse" {
			return true
		}
	}
	return r.Directive.Name == "fuse"
}

// transformed reports whether l belongs to a transformation inside r, which answers for it.
func transformed(r *regions.Region, l *regions.Loop) bool { return transformedWith(r, l, l) }

// transformedWith reports whether one transformation inside r has both loops.
func transformedWith(r *regions.Region, a, b *regions.Loop) bool {
	for _, inner := range r.Nest.Transforms {
		var hasA, hasB bool
		for _, l := range inner.Nest.Loops {
			hasA, hasB = hasA || l.Stmt == a.Stmt, hasB || l.Stmt == b.Stmt
		}
		if hasA && hasB {
			return true
		}
	}
	return false
}

func checkDepth(u *unit.Reading, r *regions.Region) {
	d, nest := r.Directive, r.Nest
	if nest.Found >= nest.Depth {
		if _, braced := d.Body.(*front.Block); braced && d.Name != "fuse" {
			construct.Note(dialect.Reportf(u, clangPasses, d.Body.Pos(), "the loop of '%s' must follow it directly, without braces around it", d.Name), d)
		}
		return
	}
	if _, unparsed := nest.Stop.(*front.BadStmt); unparsed || nest.Stop == nil {
		return
	}
	at := nest.Stop.Pos()
	inner, _ := nest.Stop.(*front.Directive)
	switch {
	case inner != nil && inner.Name == "unroll" && inner.Clause("partial") == nil:
		construct.Note(u.Errorf(at, "'%s' needs a loop here, and 'unroll' leaves one only with 'partial'", d.Name), d)
	case inner != nil && inner.Name == "unroll" && nest.Found > 0:
		at = nest.Loops[len(nest.Loops)-1].Body.Pos()
		construct.Note(u.Errorf(at, "%s needs %d nested loops, and unrolling ends the nest after %d", canonical.Demand(u, r), nest.Depth, nest.Found), d)
	case inner != nil && (regions.IsTransform(inner) || inner.Name == "metadirective" || inner.Name == "nothing" || inner.Name == ""):
		// It has its own finding, or may generate loops that are not followed here.
	case d.Name == "fuse":
		construct.Note(u.Errorf(at, "'fuse' needs a block of one or more for loops, with nothing else in it"), d)
	case nest.Found == 0:
		construct.Note(u.Errorf(at, "'%s' must be followed by a for loop", d.Name), d)
	default:
		construct.Note(u.Errorf(at, "%s needs %d nested for loops, but the nest ends here after %d", canonical.Demand(u, r), nest.Depth, nest.Found), d)
	}
}

// checkInterveningCode checks the statements that stand beside the loop l in the body of outer.
func checkInterveningCode(u *unit.Reading, r *regions.Region, outer, l *regions.Loop) {
	d, who := r.Directive, dialect.Nobody
	why := canonical.Demand(u, r) + " needs perfectly nested loops"
	switch ordered := d.Clause("ordered"); {
	case regions.IsTransform(d):
		who = dialect.All
	case dialect.GCCBefore(&u.Options, 14):
		who, why = dialect.GCC, "code between collapsed loops needs GCC 14"
	case dialect.OpenMPVersion(&u.Options) < 50:
		who, why = dialect.All, "code between collapsed loops needs OpenMP 5.0"
	case ordered != nil && len(ordered.Args) > 0:
		who = clangPasses
	}
	for _, s := range l.Beside {
		_, empty := s.(*front.Empty)
		switch {
		case empty && who != dialect.All:
		case who != dialect.Nobody:
			if empty {
				who = dialect.Clang
			}
			construct.Note(dialect.Reportf(u, who, regions.Unwrap(outer.Body).Pos(), "%s, but this body holds more than the next loop", why).
				Notef(s.Pos(), "this stands between the loops"), d)
			return
		default:
			checkInterveningStatement(u, d, s)
		}
	}
}

func checkInterveningStatement(u *unit.Reading, d *front.Directive, s front.Stmt) {
	front.Inspect(s, func(n front.Node) bool {
		var what string
		switch n := n.(type) {
		case *front.For, *front.RangeFor, *front.While:
			what = "another loop"
		case *front.Continue:
			what = "'continue'"
		case *front.Directive:
			if !construct.Executable(n) {
				return true
			}
			what = "the directive '" + n.Name + "'"
		default:
			name := construct.Runtime(front.Callee(n))
			if name == "" {
				return true
			}
			what = "a call of '" + name + "'"
		}
		construct.Note(dialect.Reportf(u, clangPasses, n.Pos(), "code between collapsed loops may run any number of times, and cannot hold %s", what), d)
		return false
	})
}

// checkCounterClauses reports a counter that a clause or a threadprivate directive keeps from being private.
func checkCounterClauses(u *unit.Reading, r *regions.Region, l *regions.Loop) {
	d, v := r.Directive, l.Counter
	if v == nil || l.Declared || regions.IsTransform(d) {
		return
	}
	at := l.Stmt.(*front.For).Init.Pos()
	if v.ThreadLocal || sharing.Of(u).Threadprivate(v) != nil {
		construct.Note(u.Errorf(at, "the loop counter '%s' cannot be threadprivate or thread-local", v.Name), d)
		return
	}
	simd, single := d.Has("simd"), r.Nest.Depth == 1
	for _, c := range d.Clauses {
		if c.Misplaced || !lists(c, v) {
			continue
		}
		who, when := dialect.All, ""
		switch c.Name {
		case "firstprivate":
			if listedWrongly(u, r, v) {
				continue
			}
		case "reduction", "in_reduction":
		case "shared":
			who &^= dialect.If(!d.Has("taskloop"), dialect.GCC)
		case "linear":
			who = dialect.If(!simd || !single, who)
		case "private", "lastprivate":
			who, when = dialect.If(simd && dialect.OpenMPVersion(&u.Options) < 50 && (single || c.Name == "private"), who), " before OpenMP 5.0"
		default:
			continue
		}
		dialect.Reportf(u, who, at, "the counter '%s' of a '%s' loop cannot be listed in '%s'%s", v.Name, d.Name, c.Name, when).
			Notef(c.Pos(), "it is listed here")
	}
}

// listedWrongly reports whether v could not be firstprivate on r even if it were no
// counter. That fault is reported with the sharing rules, and one finding is enough.
func listedWrongly(u *unit.Reading, r *regions.Region, v *front.Var) bool {
	d := r.Directive
	if slices.ContainsFunc(d.Clauses, func(c *front.Clause) bool { return c.Name == "private" && lists(c, v) }) {
		return true
	}
	outer := sharing.Of(u).In(r.Parent, v)
	first := construct.First(d)
	return outer.Reason == sharing.Explicit && outer.Attribute.Copies() && (first == "for" || first == "distribute" || outer.Attribute == sharing.Reduction && d.Has("taskloop"))
}

func lists(c *front.Clause, v *front.Var) bool {
	for _, item := range c.Items {
		if front.VarOf(item) == v {
			return true
		}
	}
	return false
}

// checkClauses checks the clauses that say something about the loops.
func checkClauses(u *unit.Reading, r *regions.Region) {
	d, nest := r.Directive, r.Nest
	if nest.Found < nest.Depth {
		return
	}
	for _, c := range d.Clauses {
		switch {
		case c.Misplaced:
		case c.Name == "lastprivate" && d.Has("loop"):
			checkLastprivate(u, r, c)
		case c.Name == "full" && d.Clause("partial") == nil && len(nest.Loops) > 0:
			checkConstantCount(u, d, nest.Loops[0])
		case c.Name == "looprange" && len(c.Args) == 2:
			first, firstKnown := u.Int(c.Args[0])
			count, countKnown := u.Int(c.Args[1])
			if have := int64(nest.Joined); firstKnown && countKnown && first+count-1 > have {
				u.Errorf(c.Pos(), "'%s' reaches loop %d, but the block has only %d", u.Spelled(c), first+count-1, have)
			}
		}
	}
}

func checkLastprivate(u *unit.Reading, r *regions.Region, c *front.Clause) {
	if collapse := r.Directive.Clause("collapse"); collapse != nil && r.Nest.DepthFrom == nil {
		return // its value is not known
	}
	for _, item := range c.Items {
		if v := front.VarOf(item); v != nil && r.Nest.Loop(v) == nil {
			u.Errorf(item.Pos(), "on '%s', only the loop counters can be lastprivate, and '%s' is not one", r.Directive.Name, v.Name)
		}
	}
}

func checkConstantCount(u *unit.Reading, d *front.Directive, l *regions.Loop) {
	for _, part := range []front.Expr{l.Start, l.Bound, l.Step} {
		if part == nil || !part.Type().IsScalar() {
			continue
		}
		if value := u.Eval(part); value.Constant == front.No && !value.Known {
			construct.Note(u.Errorf(regions.Unwrap(d.Body).Pos(), "'unroll full' needs a constant number of iterations, but '%s' is not constant", u.Spelled(part)), d)
			return
		}
	}
}
