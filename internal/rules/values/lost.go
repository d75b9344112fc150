package values

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/passes/access"
	"github.com/hpcvet/hpcvet/internal/passes/flow"
	"github.com/hpcvet/hpcvet/internal/rules/construct"
	"github.com/hpcvet/hpcvet/passes/regions"
	"github.com/hpcvet/hpcvet/passes/sharing"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// checkLost reports a value that r gives only its own copy of v, if the code after r looks for it in the original.
func (f *function) checkLost(r *regions.Region, v *front.Var) {
	copied, _ := f.copyOf(r, v)
	if copied.Attribute != sharing.Private && copied.Attribute != sharing.Firstprivate || !v.Automatic() || !v.Type.NonReference().IsScalar() {
		return
	}
	// OpenACC compilers copy the result of a loop's reduction out unasked.
	uses := f.inside(r, v, func(inner sharing.Sharing) bool {
		return inner.Attribute >= sharing.Lastprivate && r.Directive.Model == front.OpenMP
	})
	write := slices.IndexFunc(uses, func(x use) bool { return x.Kind&access.Write != 0 })
	if write < 0 {
		return
	}
	if r.Directive.Model == front.OpenACC && uses[0].reads() && uses[write].region.Innermost("loop") != nil {
		return // a missing reduction, which the race checks report with its fix
	}
	read, found := f.readAfter(r, v)
	if !found {
		return
	}
	if later, _ := f.table.Copy(read.region, v); copied.Reason == sharing.Explicit && copied.Attribute == sharing.Firstprivate &&
		later.Reason == sharing.Explicit && later.Attribute == sharing.Firstprivate && later.Region.Directive.Pos() > r.Directive.End() && f.consumed(r, uses) {
		return // each region asks for the same starting value
	}
	isCounter := r.Nest.Loop(v) != nil
	if isCounter && read.pos < r.Directive.Pos() {
		return // an outer loop has the same counter, and is better off without this value
	}
	if !isCounter && f.setBefore(r, v) {
		placeholder := f.onlyZeroed(r, v) && !f.expectsOldValue(r, v, read)
		scratch := f.consumed(r, uses) && !(placeholder && copied.Reason == sharing.Explicit)
		if scratch || !placeholder && !f.computed(r, uses) {
			return // the original has a value of its own, and the copy no result
		}
	}
	finding := f.u.Warnf(uses[write].pos, "this sets only the '%s' construct's own copy of '%s'; the code after it still sees the old value", r.Directive.Name, v.Name).
		Notef(read.pos, "'%s' is read here", v.Name)
	if copied.Item != nil {
		finding.Notef(copied.Item.Pos(), "it is made %s here", copied.Attribute)
		return
	}
	finding.Notef(r.Directive.NamePos, "it is %s here: %s", copied.Attribute, copied.Why)
	if clause := remedy(r, copied, isCounter); clause != "" && !r.Directive.Attribute {
		finding.Fix(unit.Unsafe, "keep the value", unit.InsertAfter(r.Directive.Header.Last, " "+clause+v.Name+")"))
	}
}

// remedy returns the start of the clause that brings the value out, or "".
func remedy(r *regions.Region, copied sharing.Sharing, isCounter bool) string {
	switch acc := r.Directive.Model == front.OpenACC; {
	case isCounter && acc:
		return ""
	case isCounter:
		return "lastprivate("
	case acc:
		return "copy("
	case copied.Leaf == "target":
		return "map(tofrom: "
	}
	return "shared("
}

// setBefore reports whether v may have a value when r begins.
func (f *function) setBefore(r *regions.Region, v *front.Var) bool {
	return v.Kind == front.Param || v.Func() != f.Func || v.Type.IsReference() || slices.ContainsFunc(f.uses[v], func(x use) bool {
		return x.sets() && !spanOf(r.Directive).Contains(x.pos) && (x.pos < r.Directive.Pos() || f.shareLoop(r, x.pos))
	})
}

// onlyZeroed reports whether all that happens to v before r is that its declaration sets it to zero.
func (f *function) onlyZeroed(r *regions.Region, v *front.Var) bool {
	if v.Kind != front.Local || v.Init == nil {
		return false
	}
	value := f.u.Eval(v.Init)
	return value.Known && value.Int == 0 && value.Float == 0 && !slices.ContainsFunc(f.uses[v], func(x use) bool {
		_, declares := x.By.(*flow.Declare)
		return !declares && !spanOf(r.Directive).Contains(x.pos) && (x.pos < r.Directive.Pos() || x.sets() && f.shareLoop(r, x.pos))
	})
}

func (f *function) shareLoop(r *regions.Region, pos front.Pos) bool {
	return slices.ContainsFunc(around(f.Body, r.Directive.Pos()), func(s front.Stmt) bool { return isLoop(s) && spanOf(s).Contains(pos) })
}

// consumed reports whether the region uses the variable for anything but working out its next value.
func (f *function) consumed(r *regions.Region, uses []use) bool {
	updates := func(n front.Node) bool {
		return slices.ContainsFunc(uses, func(x use) bool { return x.Kind&access.Write != 0 && spanOf(n).Contains(x.pos) })
	}
	return slices.ContainsFunc(uses, func(x use) bool {
		if x.Kind&access.Escape != 0 {
			return true
		}
		stmts := around(r.Directive.Body, x.pos)
		if len(stmts) == 0 {
			return true
		}
		switch s := stmts[len(stmts)-1].(type) {
		case *front.ExprStmt:
			return !assignsTo(s.X, x.Path.Root)
		case *front.If:
			return !updates(s.Then)
		}
		return true
	})
}

// assignsTo reports whether the outermost operation of e changes v.
func assignsTo(e front.Expr, v *front.Var) bool {
	switch e := front.Written(e).(type) {
	case *front.Binary:
		return e.Op.Assigns() && front.VarOf(e.X) == v
	case *front.Unary:
		return (e.Op == "++" || e.Op == "--") && front.VarOf(e.X) == v
	}
	return false
}

// computed reports whether what the region gives the variable depends on its data.
func (f *function) computed(r *regions.Region, uses []use) bool {
	return slices.ContainsFunc(uses, func(x use) bool {
		if x.Kind&access.Write == 0 {
			return false
		}
		others := construct.Mentions(x.By, func(v *front.Var) bool { return v != x.Path.Root })
		return len(others) > 0 || slices.ContainsFunc(around(r.Directive.Body, x.pos), func(s front.Stmt) bool {
			_, conditional := s.(*front.If)
			return conditional
		})
	})
}

// expectsOldValue reports whether the read compares v with the constant that it was given before r.
func (f *function) expectsOldValue(r *regions.Region, v *front.Var, read use) (expects bool) {
	var old front.Value
	for _, x := range f.uses[v] {
		if x.pos >= r.Directive.Pos() || x.Kind == access.Read {
			continue
		}
		old = front.Value{}
		if assign, ok := x.By.(*front.Binary); ok && assign.Op == "=" {
			old = f.u.Eval(assign.Y)
		} else if _, declared := x.By.(*flow.Declare); declared {
			old = f.u.Eval(v.Init)
		}
	}
	stmts := around(f.Body, read.pos)
	front.Inspect(stmts[len(stmts)-1], func(n front.Node) bool {
		if test, ok := n.(*front.Binary); ok && (test.Op == "==" || test.Op == "!=") && front.VarOf(test.X) == v {
			value := f.u.Eval(test.Y)
			expects = expects || old.Known && value.Known && value.Int == old.Int && value.Float == old.Float
		}
		return true
	})
	return expects
}

// readAfter returns the use that follows r, if that reads the original v.
func (f *function) readAfter(r *regions.Region, v *front.Var) (use, bool) {
	d := r.Directive
	next := slices.IndexFunc(f.uses[v], func(x use) bool { return x.pos > d.End() })
	// The condition of a loop around r comes before what follows that loop.
	for _, s := range slices.Backward(around(f.Body, d.Pos())) {
		if next >= 0 && spanOf(s).Contains(f.uses[v][next].pos) {
			break
		}
		if cond := conditionOf(s); cond != nil && !spanOf(d).Contains(cond.Pos()) {
			if at := slices.IndexFunc(f.uses[v], func(x use) bool { return spanOf(cond).Contains(x.pos) }); at >= 0 {
				next = at
				break
			}
		}
	}
	if next < 0 || !f.uses[v][next].reads() || !f.seesOriginal(r, v, f.uses[v][next]) {
		return use{}, false
	}
	read := f.uses[v][next]
	from, entered := f.graph.Locate(d)
	to, reached := f.graph.Locate(read.Expr)
	return read, entered && reached && f.graph.Reaches(from, to, func(n front.Node) bool {
		declared, ok := n.(*flow.Declare)
		return ok && declared.Var == v
	})
}

func conditionOf(s front.Stmt) front.Expr {
	switch s := s.(type) {
	case *front.While:
		return s.Cond
	case *front.For:
		return s.Cond
	}
	return nil
}

// seesOriginal reports whether x, after r, reads the variable that r made its copy of.
func (f *function) seesOriginal(r *regions.Region, v *front.Var, x use) bool {
	original, _ := f.table.Copy(r.Parent, v)
	for s := range f.table.Outward(x.region, v) {
		if s.Region == original.Region {
			return true
		}
		if s.Attribute.Copies() && s.Attribute != sharing.Firstprivate {
			return false
		}
	}
	return false
}
