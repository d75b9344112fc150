package access

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/passes/calls"
)

// Path names a place in memory by the steps that lead to it from a variable or
// from *this. The zero Path is an unknown place.
type Path struct {
	Root  *front.Var
	This  bool // it starts at *this instead
	Steps []Step
}

// StepKind is a way to get from one place to another.
type StepKind uint8

const (
	Field    StepKind = iota // s.f
	Element                  // a[i] of an array
	Pointee                  // p[i] or *p of a pointer: another object
	Contents                 // what a library container or smart pointer gives out
)

// Step is one step of a path.
type Step struct {
	Kind  StepKind
	Field *front.Var
	// Offset holds the terms whose sum is the subscript: none for *p, i and j for (p+i)[j].
	Offset []Term
	// Vague is set if the subscript is not known, or a cast changed the element type.
	Vague bool
}

// Term is one summand of a subscript.
type Term struct {
	X        front.Expr
	Negative bool
}

// Known reports whether the path names a place.
func (p Path) Known() bool { return p.Root != nil || p.This }

// Whole reports whether the path is just a variable.
func (p Path) Whole() bool { return p.Root != nil && len(p.Steps) == 0 }

// Indirect reports whether the path leaves its root's own storage.
func (p Path) Indirect() bool {
	return slices.ContainsFunc(p.Steps, func(s Step) bool { return s.Kind == Pointee })
}

// Overlaps reports whether the places may be the same or one a part of the
// other, whatever their subscripts. Different roots are taken not to overlap.
func (p Path) Overlaps(q Path) bool {
	if !p.Known() || p.Root != q.Root || p.This != q.This {
		return false
	}
	if len(p.Steps) > len(q.Steps) {
		p, q = q, p
	}
	for i, step := range p.Steps {
		if other := q.Steps[i]; step.Kind != other.Kind || step.Field != other.Field {
			return step.Field != nil && step.Field.Class() != nil && step.Field.Class().Union
		}
	}
	return !Path{Steps: q.Steps[len(p.Steps):]}.Indirect()
}

func (p Path) then(steps ...Step) Path {
	if p.Known() {
		p.Steps = slices.Concat(p.Steps, steps)
	}
	return p
}

// moved returns the place that is further along the same array.
func (p Path) moved(by Step) Path {
	if len(by.Offset) == 0 && !by.Vague || !p.Known() {
		return p
	}
	if len(p.Steps) == 0 || p.Steps[len(p.Steps)-1].Kind == Field {
		return p.then(Step{Kind: Element, Vague: true})
	}
	p.Steps = slices.Clone(p.Steps)
	last := &p.Steps[len(p.Steps)-1]
	last.Offset, last.Vague = slices.Concat(last.Offset, by.Offset), last.Vague || by.Vague
	return p
}

func by(x front.Expr, negative bool) Step { return Step{Offset: []Term{{x, negative}}} }

// IsAccessor reports whether f is a library function that gives out a part of
// its object without changing it.
func IsAccessor(f *front.Func) bool { return f != nil && f.Attr("hpcvet::accessor") != nil }

// Place returns the place that an lvalue names, as it is written.
func Place(e front.Expr) Path {
	if f := front.Callee(e); f != nil {
		if f.Type.Elem.IsReference() {
			return contents(e)
		}
		return Path{}
	}
	switch e := e.(type) {
	case *front.Paren:
		return Place(e.X)
	case *front.Ident:
		v, _ := e.Object.(*front.Var)
		return Path{Root: v}
	case *front.Member:
		field, _ := e.Object.(*front.Var)
		switch {
		case field == nil || field.Kind != front.Field:
			return Path{Root: field}
		case e.Arrow:
			return Target(e.X).then(Step{Field: field})
		}
		return Place(e.X).then(Step{Field: field})
	case *front.Index:
		if e.X.Type().IsInteger() {
			return Target(e.Index).moved(by(e.X, false))
		}
		return Target(e.X).moved(by(e.Index, false))
	case *front.Section:
		return Target(e.X).moved(Step{Vague: true})
	case *front.Unary:
		if e.Op == "*" {
			return Target(e.X)
		} else if (e.Op == "++" || e.Op == "--") && !e.Postfix || e.Op == "__real__" || e.Op == "__imag__" {
			return Place(e.X)
		}
	case *front.Binary:
		if e.Op == "," {
			return Place(e.Y)
		} else if e.Op.Assigns() {
			return Place(e.X)
		}
	case *front.Cast:
		if e.LValue() {
			return Place(e.X)
		}
	}
	return Path{}
}

// contents returns the place that a call of an accessor gives out.
func contents(call front.Expr) Path {
	f := front.Callee(call)
	object, arrow, args := calls.Operands(call)
	if !IsAccessor(f) || object == nil {
		return Path{}
	}
	step := Step{Kind: Contents, Vague: f.Name != "data" && f.Name != "get" && f.Name != "front"}
	if len(args) == 1 && args[0].Type().IsInteger() {
		step.Offset, step.Vague = []Term{{X: args[0]}}, false
	}
	if arrow {
		return Target(object).then(step)
	}
	return Place(object).then(step)
}

// Target returns the place that a pointer points to, or the first element of
// an array, as it is written.
func Target(e front.Expr) Path {
	e = front.Unparen(e)
	if e.Type().Kind == front.Array {
		return Place(e).then(Step{Kind: Element})
	}
	if f := front.Callee(e); f != nil && !e.LValue() {
		return contents(e)
	}
	switch e := e.(type) {
	case *front.This:
		return Path{This: true}
	case *front.Shape:
		return Target(e.X).moved(Step{Vague: true})
	case *front.Cast:
		from, to := e.X.Type().Decayed(), e.Type()
		if from.Kind != front.Pointer || to.Kind != front.Pointer {
			return Path{}
		}
		target := Target(e.X)
		if to.Elem.Kind == front.Void || front.Identical(from.Elem.Unqualified(), to.Elem.Unqualified()) ||
			len(target.Steps) == 0 || target.Steps[len(target.Steps)-1].Kind == Field {
			return target
		}
		return target.moved(Step{Vague: true})
	case *front.Unary:
		if e.Op == "&" {
			return Place(e.X)
		} else if e.Op == "++" || e.Op == "--" {
			return Target(e.X).moved(Step{Vague: true})
		}
	case *front.Binary:
		switch {
		case e.Op == ",":
			return Target(e.Y)
		case e.Op == "+" && e.X.Type().IsInteger():
			return Target(e.Y).moved(by(e.X, false))
		case e.Op == "+" || e.Op == "-":
			return Target(e.X).moved(by(e.Y, e.Op == "-"))
		}
	}
	if e.Type().Kind != front.Pointer {
		return Path{}
	}
	return Place(e).then(Step{Kind: Pointee})
}
