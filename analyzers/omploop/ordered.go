package omploop

import (
	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/rules/construct"
	"github.com/hpcvet/hpcvet/internal/rules/dialect"
	"github.com/hpcvet/hpcvet/passes/regions"
	"github.com/hpcvet/hpcvet/passes/unit"
)

func checkOrdering(u *unit.Reading) {
	if u.Options.Directives != front.OpenMP {
		return
	}
	for _, r := range regions.Of(u).All {
		if r.Directive.Name == "ordered" {
			checkDirective(u, r)
		}
		if r.Nest != nil {
			checkLoop(u, r)
			checkOnlyOne(u, r)
		}
	}
}

// counted returns the ordered(n) clause of r, or nil.
func counted(r *regions.Region) *front.Clause {
	if r != nil {
		if c := r.Directive.Clause("ordered"); c != nil && len(c.Args) > 0 && !construct.Broken(c.Args[0]) {
			return c
		}
	}
	return nil
}

func checkLoop(u *unit.Reading, r *regions.Region) {
	d, ordered := r.Directive, counted(r)
	if ordered == nil {
		return
	}
	if d.Has("simd") {
		who := dialect.All&^dialect.GCC | dialect.If(dialect.GCCBefore(&u.Options, 13), dialect.GCC)
		dialect.Reportf(u, who, ordered.Pos(), "on '%s', 'ordered' cannot have a number of loops", d.Name)
	}
	if collapse := d.Clause("collapse"); collapse != nil && len(collapse.Args) > 0 {
		depth, known := u.Int(ordered.Args[0])
		if collapsed, alsoKnown := u.Int(collapse.Args[0]); known && alsoKnown && 0 < depth && depth < collapsed {
			u.Errorf(ordered.Pos(), "'ordered' covers %d of the loops, but must cover all %d that are collapsed", depth, collapsed).
				Notef(collapse.Pos(), "they are collapsed here")
		}
	}
	for _, l := range r.Nest.Loops {
		if _, ranged := l.Stmt.(*front.RangeFor); ranged {
			construct.Note(dialect.Reportf(u, dialect.Spec|dialect.GCC, l.Stmt.Pos(), "'%s' cannot cover a range-based for loop", u.Spelled(ordered)), d)
		}
	}
}

// checkOnlyOne reports a second ordered block in a loop. An iteration may run
// only one, but Clang also rejects two that exclude each other.
func checkOnlyOne(u *unit.Reading, r *regions.Region) {
	var first *front.Directive
	for _, child := range r.Children {
		d := child.Directive
		switch {
		case d.Name != "ordered" || d.Clause("depend", "doacross") != nil || counted(r) != nil:
		case first == nil:
			first = d
		default:
			who := dialect.Clang | dialect.If(d.Clause("simd") == nil && alwaysRuns(r, first) && alwaysRuns(r, d), dialect.Spec)
			dialect.Reportf(u, who, d.NamePos, "the loop has a second 'ordered' block, and an iteration may run only one").
				Notef(first.NamePos, "the first is here")
		}
	}
}

// alwaysRuns reports whether d stands directly in the body of the loop, with no continue before it.
func alwaysRuns(r *regions.Region, d *front.Directive) bool {
	if len(r.Nest.Loops) == 0 {
		return false
	}
	body, ok := r.Nest.Loops[len(r.Nest.Loops)-1].Body.(*front.Block)
	if !ok {
		return false
	}
	skipped := false
	for _, s := range body.Stmts {
		if s == front.Stmt(d) {
			return !skipped
		}
		front.Inspect(s, func(n front.Node) bool {
			switch n.(type) {
			case *front.Continue, *front.Goto:
				skipped = true
			}
			return true
		})
	}
	return false
}

func checkDirective(u *unit.Reading, r *regions.Region) {
	d, ordered := r.Directive, counted(r.Parent)
	dependence := d.Clause("depend", "doacross")
	switch {
	case construct.Last(r.Parent) == "metadirective":
	case dependence == nil:
		if ordered != nil && d.Clause("simd") == nil {
			u.Errorf(d.NamePos, "in a loop with '%s', 'ordered' needs a 'doacross' or 'depend' clause and takes no block", u.Spelled(ordered)).
				Notef(ordered.Pos(), "the number of loops is given here")
		}
	case ordered == nil:
		// From OpenMP 5.2 on the number may be left out.
		who := dialect.All
		if r.Parent != nil && r.Parent.Directive.Clause("ordered") != nil && dialect.OpenMPVersion(&u.Options) >= 52 {
			who = dialect.Clang
		}
		dialect.Reportf(u, who, dependence.Pos(), "'ordered %s' must stand directly in a loop whose 'ordered' clause gives a number of loops", dependence.Name)
	default:
		for _, c := range d.Clauses {
			if !c.Misplaced && !c.Malformed && c.Modifier("sink") != nil && c.Keyword == "" {
				checkSink(u, c, r.Parent, ordered)
			}
		}
	}
}

// checkSink checks that a sink vector names an earlier iteration, counter by counter.
func checkSink(u *unit.Reading, c *front.Clause, loop *regions.Region, ordered *front.Clause) {
	depth, known := u.Int(ordered.Args[0])
	if !known || depth < 1 || len(loop.Nest.Transforms) > 0 {
		return
	}
	loops := loop.Nest.Loops
	var direction int64 // of the first offset that is not zero, along its loop
	for i, term := range c.Args {
		if int64(i) >= depth {
			u.Errorf(term.Pos(), "the sink vector has %d terms, but '%s' covers only %d", len(c.Args), u.Spelled(ordered), depth)
			return
		}
		if i >= len(loops) {
			u.Errorf(term.Pos(), "term %d of the sink vector has no loop to refer to", i+1)
			return
		}
		offset, ok := sinkOffset(u, term, loops[i])
		if !ok {
			return
		}
		if direction == 0 {
			direction = offset
			if loops[i].Stride <= 0 && (loops[i].Stride < 0 || loops[i].Compare != "" && loops[i].Compare[0] == '>') {
				direction = -offset
			}
		}
	}
	switch have := len(c.Args); {
	case have < len(loops) && int64(have) < depth:
		u.Errorf(c.Pos(), "the sink vector has %d of the %d terms that '%s' asks for", have, depth, u.Spelled(ordered))
	case direction > 0:
		u.Warnf(c.Pos(), "the sink vector names a later iteration, which cannot be waited for")
	}
}

// sinkOffset matches a term against counter, counter + constant and counter - constant.
func sinkOffset(u *unit.Reading, term front.Expr, l *regions.Loop) (offset int64, ok bool) {
	if l.Counter == nil || construct.Broken(term) {
		return 0, false
	}
	name := front.Written(term)
	sum, isSum := name.(*front.Binary)
	if isSum {
		name = front.Written(sum.X)
	}
	switch {
	case front.VarOf(name) != l.Counter:
		u.Errorf(term.Pos(), "this term of the sink vector must be '%s', alone or plus or minus a constant", l.Counter.Name)
	case !isSum:
		return 0, true
	case sum.Op != "+" && sum.Op != "-":
		u.Errorf(sum.OpPos, "a term of the sink vector can only add to or subtract from '%s'", l.Counter.Name)
	default:
		value := u.Eval(sum.Y)
		if value.Constant == front.No || value.Known && (value.IsFloat || value.Int < 0) {
			u.Errorf(sum.Y.Pos(), "the distance '%s' in the sink vector must be a constant integer that is not negative", u.Spelled(sum.Y))
			break
		}
		if sum.Op == "-" {
			return -value.Int, value.Known
		}
		return value.Int, value.Known
	}
	return 0, false
}
