// Package canonical holds loops to the canonical form, on which OpenMP and
// OpenACC mostly agree: the number of iterations must be computable on entry.
package canonical

import (
	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/rules/construct"
	"github.com/hpcvet/hpcvet/internal/rules/dialect"
	"github.com/hpcvet/hpcvet/passes/regions"
	"github.com/hpcvet/hpcvet/passes/unit"
)

const (
	all      = dialect.All
	gccOnly  = dialect.Spec | dialect.GCC
	clangToo = dialect.Spec | dialect.Clang
)

type header struct {
	u *unit.Reading
	d *front.Directive
	*regions.Loop
	blind dialect.Objectors
}

// CheckHeader reports what keeps the header of one of d's loops from being canonical.
// Those in blind do not look at this loop.
func CheckHeader(u *unit.Reading, d *front.Directive, l *regions.Loop, blind dialect.Objectors) {
	h := header{u, d, l, blind}
	switch s := l.Stmt.(type) {
	case *front.RangeFor:
		h.checkRange(s)
	case *front.For:
		if construct.Broken(s.Init) || construct.Broken(s.Cond) || construct.Broken(s.Post) {
			return
		}
		if h.checkInit(s) && h.checkCounterType(s) {
			h.checkTest(s)
			h.checkAdvance(s)
		}
	}
}

// report takes the objectors for each model.
func (h header) report(omp, acc dialect.Objectors, at front.Node, format string, args ...any) {
	who := omp
	if h.d.Model == front.OpenACC {
		who = acc
		if h.d.Clause("seq") != nil {
			who &= dialect.GCC // the specification leaves sequential loops free
		}
	}
	if at == nil {
		at = h.Stmt
	}
	construct.Note(dialect.Reportf(h.u, who&^h.blind, at.Pos(), format, args...), h.d)
}

func (h header) before(version int) bool {
	// MSVC's simd is only a hint to its vectoriser.
	if h.u.Options.Compiler == front.MSVC && h.d.Name == "simd" {
		return false
	}
	return h.d.Model == front.OpenMP && dialect.OpenMPVersion(&h.u.Options) < version
}

func (h header) checkRange(s *front.RangeFor) {
	switch {
	case h.before(50):
		h.report(all, all, s, "a range-based for loop needs OpenMP 5.0")
	case s.Iterator != nil && !h.jumps(s.Iterator):
		h.report(all, all, s, "the iterator of this range, '%s', is not a random access iterator", s.Iterator)
	}
}

// jumps reports whether an iterator may be able to move by any distance at once.
func (h header) jumps(t *front.Type) bool {
	if t = t.NonReference().Unqualified(); t.Kind != front.Record {
		return true
	}
	for _, op := range []front.Op{"+=", "+", "-=", "-"} {
		if h.u.Operator(op, t, front.Basic(front.Long)).Viable != front.No {
			return true
		}
	}
	return false
}

func (h header) checkInit(s *front.For) bool {
	if h.Counter == nil {
		if !h.assignsUnknown(s.Init) {
			h.report(all, all, s.Init, "the loop must begin by setting one counter, as in 'i = 0' or 'int i = 0'")
		}
		return false
	}
	name, t := h.Counter.Name, h.Counter.Type
	_, braced := h.Counter.Init.(*front.InitList)
	switch {
	case h.Declared && t.IsReference():
		h.report(all, gccOnly, s.Init, "the loop counter '%s' cannot be declared as a reference", name)
		return false
	case h.Start == nil && t.IsScalar():
		h.report(all, all, s.Init, "the loop counter '%s' gets no start value", name)
	case h.Start == nil && t.Known():
		h.report(gccOnly, gccOnly, s.Init, "the loop counter '%s' gets no start value", name)
	case h.Declared && braced:
		h.report(dialect.GCC, dialect.GCC, s.Init, "GCC wants the loop counter '%s' set with '=', not with braces", name)
	case construct.Mention(h.Start, h.Counter) != nil:
		h.report(all, gccOnly, h.Start, "the start value of the loop uses its own counter '%s'", name)
	}
	return true
}

// assignsUnknown reports whether init sets a name that could not be resolved.
func (h header) assignsUnknown(init front.Stmt) bool {
	s, ok := init.(*front.ExprStmt)
	if !ok {
		return false
	}
	assign, ok := front.Written(s.X).(*front.Binary)
	if !ok || assign.Op != "=" {
		return false
	}
	switch target := front.Unparen(assign.X).(type) {
	case *front.Ident:
		return target.Object == nil
	case *front.Member:
		_, ofThis := target.X.(*front.This)
		return ofThis
	}
	return false
}

func (h header) checkCounterType(s *front.For) bool {
	name, t := h.Counter.Name, h.Counter.Type.NonReference()
	iterator := t.Kind == front.Record && h.u.Options.Language == front.CXX
	switch {
	case !t.Known():
	case !iterator && !t.IsInteger() && t.Kind != front.Pointer || t.Qual&front.Atomic != 0:
		h.report(all, all, s.Init, "the loop counter '%s' has type '%s'; it must be an integer, a pointer or a random access iterator", name, t)
		return false
	case h.before(30) && (!t.IsInteger() || t.IsUnsigned()):
		h.report(all, all, s.Init, "the loop counter '%s' has type '%s'; before OpenMP 3.0 it must be a signed integer", name, t)
	case t.Kind == front.Bool:
		h.report(dialect.GCC, dialect.GCC, s.Init, "GCC does not take a loop counter of type '%s'", t)
	case iterator:
		h.checkIterator(s, t)
	}
	return true
}

func (h header) checkIterator(s *front.For, t *front.Type) {
	lacks := func(a, b *front.Type) bool { return h.u.Operator("-", a, b).Viable == front.No }
	switch {
	case h.d.Model == front.OpenMP && lacks(t, t):
		h.report(all, all, s, "the iterations cannot be counted: two values of type '%s' cannot be subtracted", t)
	case !h.jumps(t):
		h.report(all, all, s.Init, "the loop counter '%s' has type '%s', which is not a random access iterator", h.Counter.Name, t)
	case h.d.Model == front.OpenMP && h.Start != nil && h.Bound != nil:
		high, low := h.Bound.Type(), h.Start.Type()
		if h.Down {
			high, low = low, high
		}
		if high.Kind == front.Record && low.Kind == front.Record && high.Class != low.Class && lacks(high, low) {
			h.report(dialect.Clang, dialect.Nobody, s, "Clang counts the iterations by subtracting '%s' from '%s', and no operator does that", low, high)
		}
	}
}

func (h header) checkTest(s *front.For) {
	name, t := h.Counter.Name, h.Counter.Type.NonReference()
	if h.Bound == nil {
		omp, acc := all, all
		if test, ok := front.Written(s.Cond).(*front.Binary); ok && test.Op.Compares() {
			switch {
			case test.Op == "==" && (h.isCounter(test.X) || h.isCounter(test.Y)):
				acc = gccOnly
			case h.isCastCounter(test.X) || h.isCastCounter(test.Y):
				omp, acc = clangToo, clangToo
			}
		}
		h.report(omp, acc, s.Cond, "the loop condition must compare the counter '%s' itself with a bound, as in '%[1]s < n'", name)
		return
	}
	bound := front.Written(h.Bound).Type().Decayed()
	switch {
	case h.Compare == "!=" && h.before(50):
		h.report(all, all, s.Cond, "a loop condition with '!=' needs OpenMP 5.0")
	case construct.Mention(h.Bound, h.Counter) != nil:
		h.report(all, gccOnly, h.Bound, "the bound of the loop uses its own counter '%s'", name)
	case t.IsInteger() && bound.IsFloat():
		h.report(gccOnly, gccOnly, h.Bound, "the bound of the loop has type '%s'; it must be an integer like the counter '%s'", bound, name)
	case t.IsInteger() && bound.Kind == front.Pointer:
		h.report(all, gccOnly, h.Bound, "the bound of the loop is a pointer, but the counter '%s' is an integer", name)
	case h.Compare == "!=" && h.d.Model == front.OpenACC:
		h.report(dialect.Nobody, dialect.GCC, s.Cond, "GCC does not take '!=' as the condition of an OpenACC loop")
	}
}

func (h header) isCounter(e front.Expr) bool { return front.VarOf(front.Written(e)) == h.Counter }

func (h header) isCastCounter(e front.Expr) bool {
	cast, ok := front.Written(e).(*front.Cast)
	return ok && h.isCounter(cast.X)
}

// addsToCounter reports whether e is a sum that has the counter as a positive term.
func (h header) addsToCounter(e front.Expr) bool {
	sum, ok := front.Written(e).(*front.Binary)
	if !ok {
		return h.isCounter(e)
	}
	return (sum.Op == "+" || sum.Op == "-") && h.addsToCounter(sum.X) || sum.Op == "+" && h.addsToCounter(sum.Y)
}

func (h header) checkAdvance(s *front.For) {
	name := h.Counter.Name
	if h.Advance == nil {
		omp, acc := all, all
		if assign, ok := front.Written(s.Post).(*front.Binary); ok && assign.Op == "=" && h.isCounter(assign.X) &&
			!h.isCounter(assign.Y) && h.addsToCounter(assign.Y) {
			omp, acc = clangToo, dialect.Nobody
		}
		h.report(omp, acc, s.Post, "the loop must advance by adding one fixed step to '%s', as in '%[1]s++' or '%[1]s += step'", name)
		return
	}
	if h.Step != nil && !h.checkStep() {
		return
	}
	down, known := h.Stride < 0, h.Stride != 0
	if h.Step != nil && h.Step.Type().IsUnsigned() {
		down, known = h.Down, true
	}
	switch {
	case h.Compare == "" || h.Compare == "!=" || !known:
	case down && h.Compare[0] == '<':
		h.report(clangToo, dialect.Spec, h.Advance, "the loop counter '%s' goes down, but its condition '%s' needs it to go up", name, h.Compare)
	case !down && h.Compare[0] == '>':
		h.report(clangToo, dialect.Spec, h.Advance, "the loop counter '%s' goes up, but its condition '%s' needs it to go down", name, h.Compare)
	}
}

func (h header) checkStep() bool {
	t := front.Written(h.Step).Type()
	value, known := h.u.Int(h.Step)
	switch {
	case t.IsFloat() || t.Kind == front.Pointer:
		h.report(all, gccOnly, h.Step, "the step of the loop has type '%s'; it must be an integer", t)
	case known && value == 0:
		h.report(all, gccOnly, h.Step, "the step of the loop is zero")
	case construct.Mention(h.Step, h.Counter) != nil:
		h.report(gccOnly, gccOnly, h.Step, "the step of the loop uses its own counter '%s'", h.Counter.Name)
	case h.Compare == "!=" && (known && value != 1 && value != -1 || !known && h.u.Eval(h.Step).Constant == front.No):
		h.report(gccOnly, dialect.Nobody, h.Step, "a loop with the condition '!=' must have a constant step of 1 or -1")
	default:
		return true
	}
	return false
}
