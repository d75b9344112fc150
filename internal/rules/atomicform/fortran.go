package atomicform

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/rules/construct"
	"github.com/hpcvet/hpcvet/internal/rules/dialect"
	"github.com/hpcvet/hpcvet/internal/rules/fortranitem"
	"github.com/hpcvet/hpcvet/passes/regions"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// CheckFortran checks the statements of each atomic directive in a Fortran reading of the model.
func CheckFortran(u *unit.Reading, model front.Model) {
	for _, d := range u.Directives {
		if d.Model == model && d.Name == "atomic" && !d.Malformed() && (d.Body == nil || !construct.Broken(d.Body)) {
			fortranAtomic{u, d}.check()
		}
	}
}

type fortranAtomic struct {
	u *unit.Reading
	d *front.Directive
}

// lax takes Flang from the objectors in OpenACC, where it checks less than in OpenMP.
func (a fortranAtomic) lax(who dialect.Objectors) dialect.Objectors {
	return who &^ dialect.If(a.d.Model == front.OpenACC, dialect.Flang)
}

func (a fortranAtomic) check() {
	d := a.d
	var stmts []front.Stmt
	if block, ok := d.Body.(*front.Block); ok {
		stmts = block.Stmts
	} else if scoped, ok := d.Body.(*front.Scoped); ok && scoped.Keyword == "block" {
		stmts = scoped.Body.Stmts
	} else if d.Body != nil {
		stmts = []front.Stmt{d.Body}
	}
	if d.Clause("compare") != nil {
		a.compare(stmts)
		return
	}
	var assigns []*front.Assign
	for _, s := range stmts {
		if assign, ok := regions.Unlabelled(s).(*front.Assign); ok {
			assigns = append(assigns, assign)
		}
	}
	switch capture := d.Clause("capture") != nil; {
	case capture && (len(stmts) != 2 || len(assigns) != 2):
		a.u.Errorf(d.NamePos, "'atomic capture' needs two assignments, one that changes a variable and one that reads it")
	case capture:
		a.capture(assigns[0], assigns[1])
	case len(stmts) != 1 || len(assigns) != 1:
		a.u.Errorf(d.NamePos, "'atomic' needs one assignment")
	case d.Clause("read") != nil:
		a.read(assigns[0])
	case d.Clause("write") != nil:
		a.write(assigns[0])
	default:
		a.update(assigns[0])
	}
}

func (a fortranAtomic) same(x, y front.Expr) bool {
	return a.canonical(x) == a.canonical(y)
}

// canonical spells a designator without regard to case and blanks.
func (a fortranAtomic) canonical(e front.Expr) string {
	text := []byte(a.u.Text(e))
	for i, c := range text {
		if 'A' <= c && c <= 'Z' {
			text[i] = c | 0x20
		}
	}
	return string(slices.DeleteFunc(text, func(c byte) bool { return c == ' ' }))
}

// mentions reports whether e has x in it.
func (a fortranAtomic) mentions(e, x front.Expr) (found bool) {
	base, text := front.BaseVar(x), a.canonical(x)
	front.Inspect(e, func(n front.Node) bool {
		part, ok := n.(front.Expr)
		if call, isCall := n.(*front.Call); isCall && call.Func.Has(front.Intrinsic) && call.Func.Name == "kind" {
			return false
		}
		found = found || ok && front.BaseVar(part) == base && part.LValue() == x.LValue() && a.canonical(part) == text
		return !found
	})
	return found
}

// value returns e without parentheses and the intrinsic functions that only convert it.
func value(e front.Expr) front.Expr {
	for {
		e = front.Unparen(e)
		call, ok := e.(*front.Call)
		if !ok || !call.Func.Has(front.Intrinsic) || len(call.Args) == 0 || !slices.Contains([]string{"int", "real", "dble", "cmplx", "logical"}, call.Func.Name) {
			return e
		}
		e = call.Args[0]
	}
}

func isCall(e front.Expr) bool {
	_, ok := e.(*front.Call)
	return ok
}

func isVariable(e front.Expr) bool {
	form := fortranitem.FormOf(e)
	return form <= fortranitem.Variable || form.IsPart()
}

// atom checks the variable that is accessed atomically, and reports whether it can be.
func (a fortranAtomic) atom(x front.Expr, pointer bool) bool {
	t, name := x.Type(), a.u.Text(x)
	_, subscripted := x.(*front.ArrayRef)
	switch category := t.Category(); {
	case pointer && t.Element().Fortran != nil && t.Element().Fortran.Polymorphic:
		dialect.Reportf(a.u, dialect.All, x.Pos(), "'%s' points to a polymorphic object, so it cannot be accessed atomically", name)
	case pointer && t.Element().Fortran != nil && t.Element().Fortran.OpenLength:
		dialect.Reportf(a.u, dialect.All, x.Pos(), "'%s' points to an object whose length varies, so it cannot be accessed atomically", name)
	case t.Kind == front.Array:
		a.u.Errorf(x.Pos(), "'atomic' needs a scalar, and '%s' is an array", name)
	case pointer:
		return true
	case category == front.CharacterCategory || category == front.DerivedCategory:
		dialect.Reportf(a.u, a.lax(dialect.All), x.Pos(), "'atomic' needs a number or a logical value, and '%s' has type '%s'", name, t)
	case !subscripted && fortranitem.Last(x).Has(front.Allocatable):
		dialect.Reportf(a.u, a.lax(dialect.All), x.Pos(), "'%s' is allocatable, so it cannot be accessed atomically", name)
	default:
		return true
	}
	return false
}

func (a fortranAtomic) read(s *front.Assign) {
	x := value(s.Y)
	switch {
	case !isVariable(x):
		dialect.Reportf(a.u, dialect.InFortran(a.d.Model == front.OpenMP && !isCall(x), true), s.Y.Pos(), "an atomic read takes a variable, and '%s' is none", a.u.Text(s.Y))
	case !a.atom(x, s.Pointer):
	case s.X.Type().Kind == front.Array:
		dialect.Reportf(a.u, dialect.OnlyGFortran|dialect.If(a.d.Model == front.OpenACC, dialect.Flang), s.X.Pos(), "an atomic read assigns to a scalar, and '%s' is an array", a.u.Text(s.X))
	case a.mentions(s.X, x):
		dialect.Reportf(a.u, dialect.InFortran(!a.same(s.X, x) && a.d.Model == front.OpenMP, false), s.X.Pos(), "'%s' is read atomically, so it cannot stand on the left too", a.u.Text(x))
	}
}

func (a fortranAtomic) write(s *front.Assign) {
	if a.atom(s.X, s.Pointer) && a.mentions(s.Y, s.X) {
		dialect.Reportf(a.u, dialect.InFortran(a.d.Model == front.OpenACC && !isCall(s.Y) || a.d.Clause("capture") != nil, true), s.Y.Pos(), "an atomic write of '%s' cannot read it; use 'atomic update'", a.u.Text(s.X))
	}
}

// operands returns what an update combines. It reports false, with a finding, if e is no such operation.
func (a fortranAtomic) operands(e front.Expr) ([]front.Expr, bool) {
	switch e := e.(type) {
	case *front.Binary:
		if level := associates(e.Op); level != "" && e.Func == nil {
			return flattened(e, level), true
		}
		dialect.Reportf(a.u, dialect.All, e.OpPos, "an atomic update cannot use this '%s'; it takes + - * / .and. .or. .eqv. and .neqv. of intrinsic types", e.Op)
		return nil, false
	case *front.Call:
		if e.Func == nil {
			return nil, false
		} else if e.Func.Has(front.Intrinsic) && slices.Contains(updateIntrinsics, e.Func.Name) {
			var args []front.Expr
			for _, arg := range e.Args {
				if keyword, ok := arg.(*front.KeywordArg); ok {
					arg = keyword.X
				}
				args = append(args, arg)
			}
			return args, true
		}
		dialect.Reportf(a.u, dialect.All, e.Pos(), "an atomic update cannot call '%s'; it takes the intrinsics max, min, iand, ior and ieor", e.Func.Name)
		return nil, false
	case *front.Applied:
		return nil, false
	}
	return []front.Expr{e}, true
}

var updateIntrinsics = []string{"max", "min", "iand", "ior", "ieor", "max0", "min0", "amax1", "amin1", "dmax1", "dmin1", "and", "or", "xor"}

// associates names the operators that may be regrouped with op, or returns "" if no update can use it.
func associates(op front.Op) string {
	switch op {
	case "+", "-":
		return "sum"
	case "*", "/":
		return "product"
	case ".eqv.", ".neqv.", ".xor.":
		return "equivalence"
	case ".and.", ".or.":
		return string(op)
	}
	return ""
}

// flattened returns the operands of x + a - b, which compilers read as x + (a - b).
func flattened(e front.Expr, level string) []front.Expr {
	var operands []front.Expr
	for {
		b, ok := e.(*front.Binary)
		if !ok || associates(b.Op) != level {
			return append(operands, e)
		}
		operands, e = append(operands, b.Y), b.X
	}
}

func (a fortranAtomic) update(s *front.Assign) {
	if !a.atom(s.X, s.Pointer) || s.Pointer && a.same(s.X, s.Y) {
		return
	}
	name, e := a.u.Text(s.X), value(s.Y)
	if s.Y.Type().Kind == front.Array {
		a.u.Errorf(s.Y.Pos(), "the new value of '%s' must be a scalar", name)
		return
	}
	operands, ok := a.operands(e)
	if !ok {
		return
	}
	direct, inside := 0, front.Expr(nil)
	for _, operand := range operands {
		if a.same(value(operand), s.X) {
			direct++
		} else if a.mentions(operand, s.X) {
			inside = operand
		}
	}
	switch {
	case direct == 0 && inside == nil:
		// gfortran takes any element of the same array for it.
		sibling := slices.ContainsFunc(operands, func(e front.Expr) bool { return front.BaseVar(e) == front.BaseVar(s.X) })
		dialect.Reportf(a.u, dialect.InFortran(true, !sibling), s.Y.Pos(), "an atomic update of '%s' must have '%[1]s' as an operand; to store a value, use 'atomic write'", name)
	case direct == 0:
		dialect.Reportf(a.u, dialect.All, inside.Pos(), "in an atomic update, '%s' must be an operand of the outermost operation, not a part of '%s'", name, a.u.Text(inside))
	case inside != nil || direct > 1:
		dialect.Reportf(a.u, dialect.All, s.Y.Pos(), "an atomic update can read '%s' only once", name)
	}
}

func (a fortranAtomic) capture(first, second *front.Assign) {
	switch {
	case a.same(value(first.Y), second.X) && isVariable(second.X):
		a.read(first)
		if a.mentions(second.Y, second.X) {
			a.update(second)
		} else {
			a.write(second)
		}
	case a.same(value(second.Y), first.X):
		if a.mentions(first.Y, first.X) {
			a.update(first)
		} else {
			dialect.Reportf(a.u, dialect.Spec, first.First, "the first statement of 'atomic capture' must update '%s' or read it", a.u.Text(first.X))
		}
		a.read(second)
	default:
		a.mismatch(first, second)
	}
}

// mismatch reports a capture in which neither statement reads what the other assigns.
func (a fortranAtomic) mismatch(first, second *front.Assign) {
	reads, changes := first, second
	if !isVariable(value(first.Y)) || isVariable(value(second.Y)) && a.mentions(first.Y, first.X) {
		reads, changes = second, first
	}
	if !isVariable(value(reads.Y)) {
		a.u.Errorf(a.d.NamePos, "neither statement of 'atomic capture' only reads a variable")
		return
	}
	a.u.Errorf(reads.Y.Pos(), "'atomic capture' changes '%s', but captures '%s'", a.u.Text(changes.X), a.u.Text(reads.Y))
}

// compare checks the conditional updates of OpenMP 5.1, such as "if (x == e) x = d".
func (a fortranAtomic) compare(stmts []front.Stmt) {
	at := slices.IndexFunc(stmts, func(s front.Stmt) bool {
		_, ok := s.(*front.If)
		return ok
	})
	if at < 0 {
		if len(stmts) == 0 || a.d.Clause("capture") == nil && !isExtremum(stmts[0]) {
			dialect.Reportf(a.u, dialect.All, a.d.NamePos, "'atomic compare' needs an 'if' that compares a variable and assigns to it")
		}
		return
	}
	conditional := stmts[at].(*front.If)
	assign, ok := regions.Unwrap(conditional.Then).(*front.Assign)
	if !ok {
		a.u.Errorf(conditional.First, "the 'if' of 'atomic compare' must hold one assignment")
		return
	}
	if a.atom(assign.X, assign.Pointer) && len(stmts) == 1 && !a.mentions(conditional.Cond, assign.X) {
		a.u.Errorf(conditional.Cond.Pos(), "the condition of 'atomic compare' must compare '%s', which is assigned", a.u.Text(assign.X))
	}
}

func isExtremum(s front.Stmt) bool {
	assign, ok := s.(*front.Assign)
	if !ok {
		return false
	}
	call, ok := value(assign.Y).(*front.Call)
	return ok && (call.Func == nil || call.Func.Name == "max" || call.Func.Name == "min")
}
