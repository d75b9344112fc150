// Package fortranitem answers the questions about Fortran's list items that the
// checks of OpenMP and OpenACC share.
package fortranitem

import (
	"iter"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/spec/items"
	"github.com/hpcvet/hpcvet/passes/sharing"
)

// Form is what a list item is.
type Form uint8

const (
	Unknown Form = iota
	Variable
	Common
	Element // of an array, or a section
	Component
	Substring
	ComplexPart
	Coindexed
	Inquiry // of a type parameter
	Constant
	Procedure
	Other // a type, a module, a namelist, or an expression
)

func (f Form) String() string {
	return [...]string{"not known", "a variable", "a common block", "a part of an array", "a component", "a substring", "a part of a complex value",
		"coindexed", "a type parameter", "a named constant", "a procedure", "no variable"}[f]
}

// IsPart reports whether the form is that of a part of a variable.
func (f Form) IsPart() bool { return Element <= f && f <= Coindexed }

// FormOf classifies a list item.
func FormOf(item front.Expr) Form {
	switch e := item.(type) {
	case *front.Ident:
		return formOfObject(e.Object)
	case *front.ArrayRef:
		return partOf(e.X, Element)
	case *front.Substring:
		return partOf(e.X, Substring)
	case *front.Coindexed:
		return Coindexed
	case *front.Member:
		if binding, ok := e.Object.(*front.Binding); ok && !binding.Pointer {
			return Procedure
		}
		return partOf(e.X, Component)
	case *front.Inquiry:
		if e.LValue() {
			return ComplexPart
		}
		return Inquiry
	case *front.Call:
		if e.LValue() || e.Func == nil || e.Func.Has(front.ImplicitInterface) {
			return Unknown
		}
	case *front.Applied, *front.BadExpr, *front.Opaque:
		return Unknown
	}
	return Other
}

func partOf(whole front.Expr, part Form) Form {
	if form := FormOf(whole); form == Constant || form == Other || form == Coindexed {
		return form
	}
	return part
}

func formOfObject(object front.Object) Form {
	switch object := object.(type) {
	case nil:
		return Unknown
	case *front.Var:
		if object.Constexpr {
			return Constant
		} else if object.Type.Kind == front.Function && !object.Has(front.IsPointer) {
			return Procedure
		}
		return Variable
	case *front.CommonBlock:
		return Common
	case *front.Func, *front.Generic:
		return Procedure
	}
	return Other
}

// Each yields the items of d's argument and clauses, or of those with one of the names.
func Each(d *front.Directive, names ...string) iter.Seq2[*front.Clause, front.Expr] {
	return func(yield func(*front.Clause, front.Expr) bool) {
		for c := range items.Clauses(d, names...) {
			for _, item := range c.Items {
				if !yield(c, item) {
					return
				}
			}
		}
	}
}

// Listed is a whole variable in a list, by its name or by that of its common block.
type Listed struct {
	*front.Var
	Clause *front.Clause
	Item   front.Expr
}

// Whole yields the whole variables in the lists of Each.
func Whole(d *front.Directive, names ...string) iter.Seq[Listed] {
	return func(yield func(Listed) bool) {
		for c, item := range Each(d, names...) {
			if form := FormOf(item); form != Variable && form != Common {
				continue
			}
			for _, v := range sharing.Variables(item) {
				if !yield(Listed{v, c, item}) {
					return
				}
			}
		}
	}
}

// Last returns the variable or component that an item names last: b in a%b(i). It may be nil.
func Last(item front.Expr) *front.Var {
	switch e := item.(type) {
	case *front.ArrayRef:
		return Last(e.X)
	case *front.Member:
		v, _ := e.Object.(*front.Var)
		return v
	}
	return front.VarOf(item)
}

// IsDoubtful reports whether a declaration that was not read may give v further attributes.
func IsDoubtful(u *front.Unit, v *front.Var) bool {
	return !v.Type.Element().Known() || v.Fortran.Selector != nil || u.LeftOut(v.Name)
}

// IsSaved reports whether v lives as long as the program.
func IsSaved(v *front.Var) bool { return !v.Automatic() || v.Func().Has(front.MainProgram) }

// IsCPointer reports whether a type is C's pointer, type(c_ptr).
func IsCPointer(t *front.Type) bool { return t.Kind == front.Record && t.Class.Name == "c_ptr" }

// Extent returns how many elements a triplet selects, if all its parts are written and known.
func Extent(u *front.Unit, t *front.Triplet) (extent int64, known bool) {
	stride, known := Stride(u, t)
	if t.Lower == nil || t.Upper == nil || !known || stride == 0 {
		return 0, false
	}
	lower, lowerKnown := u.Int(t.Lower)
	upper, upperKnown := u.Int(t.Upper)
	return max((upper-lower+stride)/stride, 0), lowerKnown && upperKnown
}

// Stride returns the stride of a triplet, if it is known.
func Stride(u *front.Unit, t *front.Triplet) (int64, bool) {
	if t.Stride == nil {
		return 1, true
	}
	return u.Int(t.Stride)
}

// Triplets yields the triplets among the subscripts and substrings of an item.
func Triplets(item front.Expr) iter.Seq[*front.Triplet] {
	return func(yield func(*front.Triplet) bool) {
		for item != nil {
			switch e := item.(type) {
			case *front.ArrayRef:
				for _, subscript := range e.Subscripts {
					if t, ok := subscript.(*front.Triplet); ok && !yield(t) {
						return
					}
				}
				item = e.X
			case *front.Substring:
				if !yield(e.Range) {
					return
				}
				item = e.X
			case *front.Member:
				item = e.X
			default:
				return
			}
		}
	}
}

// HasGaps reports whether the elements of a section surely do not lie side by side.
func HasGaps(u *front.Unit, item front.Expr) bool {
	ref, ok := item.(*front.ArrayRef)
	if !ok || len(ref.Subscripts) != ref.X.Type().Rank() {
		return false
	}
	gaps, partial := false, false // partial: a dimension before this one is not taken whole
	for i, subscript := range ref.Subscripts {
		whole, wholeKnown := declaredExtent(u, ref.X.Type(), i)
		t, isTriplet := subscript.(*front.Triplet)
		if !isTriplet {
			partial = partial || wholeKnown && whole > 1
			continue
		}
		extent, known := Extent(u, t)
		stride, strideKnown := Stride(u, t)
		if t.Lower == nil && t.Upper == nil && strideKnown && stride > 0 {
			extent, known = (whole+stride-1)/stride, wholeKnown
		}
		if known && extent == 0 {
			return false
		}
		gaps = gaps || known && extent > 1 && (partial || stride != 1)
		partial = partial || known && wholeKnown && extent < whole
	}
	return gaps
}

// IsStrided reports whether a section has a stride that is known not to be 1.
func IsStrided(u *front.Unit, item front.Expr) bool {
	for t := range Triplets(item) {
		if stride, known := Stride(u, t); known && stride != 1 {
			return true
		}
	}
	return false
}

func declaredExtent(u *front.Unit, t *front.Type, dim int) (int64, bool) {
	bounds := t.Fortran.Dims[dim]
	if bounds.Upper == nil {
		return 0, false
	}
	lower, lowerKnown := int64(1), true
	if bounds.Lower != nil {
		lower, lowerKnown = u.Int(bounds.Lower)
	}
	upper, upperKnown := u.Int(bounds.Upper)
	return upper - lower + 1, lowerKnown && upperKnown
}

// LacksEnd reports whether an item is an assumed-size array, or a section of one without a last upper bound.
func LacksEnd(item front.Expr) bool {
	ref, ok := item.(*front.ArrayRef)
	if !ok {
		return item.Type().HasForm(front.AssumedSize)
	} else if len(ref.Subscripts) == 0 {
		return false
	}
	last, isTriplet := ref.Subscripts[len(ref.Subscripts)-1].(*front.Triplet)
	return ref.X.Type().HasForm(front.AssumedSize) && isTriplet && last.Upper == nil
}

// Reduces reports whether an intrinsic reduction identifier takes a type, and whether it is one at all.
func Reduces(operator string, t *front.Type) (takes, intrinsic bool) {
	c := t.Category()
	switch operator {
	case "+", "-", "*":
		takes = c == front.IntegerCategory || c == front.RealCategory || c == front.ComplexCategory
	case "max", "min":
		takes = c == front.IntegerCategory || c == front.RealCategory
	case "iand", "ior", "ieor":
		takes = c == front.IntegerCategory
	case ".and.", ".or.", ".eqv.", ".neqv.":
		takes = c == front.LogicalCategory
	default:
		return false, false
	}
	return takes || c == front.UnknownCategory, true
}

// Unchangeable returns why the code of f cannot define v, or "" if it can.
func Unchangeable(v *front.Var, f front.Object) string {
	if v.Has(front.IntentIn) && !v.Has(front.IntentOut|front.ByValue) {
		return "has intent(in)"
	}
	for around := f; around != nil; around = around.Declared().Parent {
		if _, isModule := around.(*front.Namespace); around == v.Parent || isModule && around.Declared().Attr("submodule") != nil {
			return ""
		}
	}
	if v.Has(front.IsProtected) {
		return "is protected"
	}
	return ""
}
