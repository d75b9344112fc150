package lower

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
)

// An array pointer takes its lower bounds from each pointer assignment, so its subscripts
// can be compared with those of its target only where all assignments give it the same ones.
// An allocatable array takes them from each allocate statement in the same way.

// shapeOf returns the type of a variable, with the lower bounds of a pointer or an allocatable array where they are known.
func (l *lowerer) shapeOf(v *front.Var) *front.Type {
	isOwn := v.Has(front.IsPointer|front.Allocatable) && v.Kind == front.Local && v.Func() == l.fn && v.Type.Rank() > 0
	if !isOwn {
		return v.Type
	}
	if l.fortran.shapes == nil {
		l.fortran.shapes = l.pointerShapes()
	}
	if shape := l.fortran.shapes[v]; shape != nil {
		return shape
	}
	return v.Type
}

// pointerShapes goes through all that may associate the procedure's pointers. A nil entry stands for bounds that are not known.
func (l *lowerer) pointerShapes() map[*front.Var]*front.Type {
	shapes := map[*front.Var]*front.Type{}
	for _, inner := range l.mentionsOf(l.fn).inner {
		for _, v := range l.mentionsOf(inner).vars {
			shapes[v] = nil
		}
	}
	give := func(v *front.Var, shape *front.Type) {
		if earlier, seen := shapes[v]; seen && !l.startAlike(earlier, shape) {
			shape = nil
		}
		shapes[v] = shape
	}
	front.Inspect(l.fn.Body, func(n front.Node) bool {
		switch n := n.(type) {
		case *front.Assign:
			if v := pointerOf(n); n.Pointer && v.Has(front.IsPointer) && v.Type.Rank() > 0 && !isNull(n.Y) {
				give(v, l.shapeGiven(v, n))
			} else if v := front.VarOf(n.X); v.Has(front.Allocatable) && n.Y.Type().Kind == front.Array && objectOf(n.Y) != nil {
				shapes[v] = nil // it may get the bounds of the other array
			}
		case *front.Allocation:
			for _, object := range n.Objects {
				if n.Keyword == "allocate" {
					give(front.BaseVar(object), l.shapeAllocated(object))
				}
			}
		case *front.Call:
			for i, actual := range n.Actuals() {
				takesData := n.Func != nil && (n.Func.Has(front.Intrinsic) && n.Func.Has(front.Pure) ||
					!n.Func.Model && (i >= len(n.Func.Params) || !n.Func.Params[i].Has(front.IsPointer|front.Allocatable)))
				if actual != nil && !takesData {
					shapes[front.VarOf(actual)] = nil
				}
			}
		}
		return true
	})
	return shapes
}

// shapeGiven returns the type that an assignment gives to a pointer, or nil unless it and its target start at constants.
func (l *lowerer) shapeGiven(v *front.Var, s *front.Assign) *front.Type {
	array, dims := s.Y, make([]front.Dim, v.Type.Rank())
	if section, ok := s.Y.(*front.ArrayRef); ok {
		array = section.X
	}
	if !array.LValue() || array.Type().Rank() == 0 || array.Type().HasForm(front.DeferredShape) || s.Y.Type().Rank() != len(dims) {
		return nil
	}
	bounded, _ := s.X.(*front.ArrayRef)
	for i := range dims {
		if bounded != nil && i < len(bounded.Subscripts) {
			if span, ok := bounded.Subscripts[i].(*front.Triplet); ok {
				dims[i].Lower = span.Lower
			}
		} else if array == s.Y {
			dims[i].Lower = dimOf(array.Type(), i).Lower
		}
	}
	return l.withBounds(v, dims)
}

// shapeAllocated returns the type that an object of an allocate statement gets, or nil unless it is a variable that starts at constants.
func (l *lowerer) shapeAllocated(object front.Expr) *front.Type {
	ref, ok := object.(*front.ArrayRef)
	if !ok || front.VarOf(ref.X) == nil || len(ref.Subscripts) != ref.X.Type().Rank() {
		return nil
	}
	dims := make([]front.Dim, len(ref.Subscripts))
	for i, bounds := range ref.Subscripts {
		if span, ok := bounds.(*front.Triplet); ok {
			dims[i].Lower = span.Lower
		}
	}
	return l.withBounds(front.VarOf(ref.X), dims)
}

func (l *lowerer) withBounds(v *front.Var, dims []front.Dim) *front.Type {
	if slices.ContainsFunc(dims, func(dim front.Dim) bool { return dim.Lower != nil && !l.unit.Eval(dim.Lower).Known }) {
		return nil
	}
	return &front.Type{Kind: front.Array, Elem: v.Type.Elem, Len: v.Type.Len, Fortran: &front.FortranType{Form: front.AssumedShape, Dims: dims}}
}

func (l *lowerer) startAlike(a, b *front.Type) bool {
	for i := 0; a != nil && b != nil && i < a.Rank(); i++ {
		if l.lowerBound(a, i).N != l.lowerBound(b, i).N {
			return false
		}
	}
	return a != nil && b != nil
}

// pointerOf returns the variable that a pointer assignment sets, or nil for a component.
func pointerOf(s *front.Assign) *front.Var {
	if bounded, ok := s.X.(*front.ArrayRef); ok {
		return front.VarOf(bounded.X)
	}
	return front.VarOf(s.X)
}

func isNull(e front.Expr) bool {
	call, ok := e.(*front.Call)
	return ok && call.Func.Has(front.Intrinsic)
}

// pointerAssignment lowers pointer => target.
func (l *lowerer) pointerAssignment(s *front.Assign, by front.Expr) {
	to := l.pointerTo(s.Y)
	v := pointerOf(s)
	// Were it the address of an element, subscripts that do not compare would seem to stay within that.
	if partialSection(s.Y) != nil && (v == nil || l.shapeOf(v) == v.Type || hasGaps(s.Y)) {
		to = l.pure("the section from", anyPointer, to)
	}
	l.associate(s.X, to, by)
}
