package cudacopy

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// sizeOfPointer finds a factor of e that is the size of a pointer to the element type.
func sizeOfPointer(e front.Expr, element *front.Type) *front.Unevaluated {
	switch e := front.Unparen(e).(type) {
	case *front.Unevaluated:
		if t := e.Operand; e.Keyword == "sizeof" && t.Kind == front.Pointer && element.Kind != front.Pointer && front.Identical(t.Elem.Unqualified(), element.Unqualified()) {
			return e
		}
	case *front.Binary:
		if e.Op != "*" {
			return nil
		}
		if found := sizeOfPointer(e.X, element); found != nil {
			return found
		}
		return sizeOfPointer(e.Y, element)
	}
	return nil
}

// sizeOfNarrower finds the sizeof in n * sizeof(T), if T is a smaller kind of
// number than the element and n has no size in it. It also returns that of T.
func (s *sizes) sizeOfNarrower(e front.Expr, element *front.Type) (*front.Unevaluated, int64) {
	if v := front.VarOf(e); v != nil && v.Kind == front.Local && v.Init != nil && v.Type.IsConst() {
		e = v.Init
	}
	product, ok := front.Unparen(e).(*front.Binary)
	if !ok || product.Op != "*" || !element.IsArithmetic() {
		return nil, 0
	}
	for _, factors := range [...][2]front.Expr{{product.X, product.Y}, {product.Y, product.X}} {
		if sizeof, ok := front.Unparen(factors[0]).(*front.Unevaluated); ok && sizeof.Keyword == "sizeof" && sizeof.Operand.IsArithmetic() && !s.mayBeBytes(factors[1], 0) {
			size, _ := s.u.SizeOf(sizeof.Operand)
			if whole, _ := s.u.SizeOf(element); 0 < size && size < whole {
				return sizeof, size
			}
		}
	}
	return nil, 0
}

// mayBeBytes reports whether e has a sizeof in it, or may have had before it
// was folded into a constant.
func (s *sizes) mayBeBytes(e front.Expr, depth int) (may bool) {
	front.Inspect(e, func(n front.Node) bool {
		switch n := n.(type) {
		case *front.Unevaluated:
			may = true
		case *front.Binary:
			if n.Op == "/" || n.Op == "%" {
				// A size in the divisor makes no bytes: bits / (8 * sizeof(long))
				may = may || s.mayBeBytes(n.X, depth)
				return false
			}
			may = may || n.Op == "*" && (isElementSize(n.X) || isElementSize(n.Y))
		case *front.Call:
			may = may || n.Func == nil || !n.Func.Model
		case *front.Member:
			field, _ := n.Object.(*front.Var)
			may = may || s.scaled()[field]
		case *front.Ident:
			may = may || s.scaled()[front.VarOf(n)]
			if v := front.VarOf(n); v != nil && v.Kind != front.Param && v.Init != nil {
				may = may || depth > 8 || s.mayBeBytes(v.Init, depth+1)
			}
		}
		return !may
	})
	return may
}

// scaledVars finds the variables and members that are assigned something with a
// sizeof in it.
func scaledVars(u *unit.Reading) map[*front.Var]bool {
	scaled := map[*front.Var]bool{}
	note := func(v *front.Var, value front.Expr) {
		if v == nil || value == nil || !v.Type.IsInteger() {
			return
		}
		front.Inspect(value, func(n front.Node) bool {
			if _, ok := n.(*front.Unevaluated); ok {
				scaled[v] = true
			}
			return !scaled[v]
		})
	}
	for _, fn := range u.Funcs {
		front.InspectFunc(fn, func(n front.Node) bool {
			if init, ok := n.(*front.MemberInit); ok {
				note(init.Field, init.Init)
			} else if e, ok := n.(*front.Binary); ok && e.Op.Assigns() {
				v := front.VarOf(e.X)
				if member, ok := front.Unparen(e.X).(*front.Member); ok {
					v, _ = member.Object.(*front.Var)
				}
				note(v, e.Y)
			}
			return true
		})
	}
	return scaled
}

func isElementSize(e front.Expr) bool {
	literal, ok := front.Unparen(e).(*front.Literal)
	return ok && slices.Contains([]int64{2, 4, 8, 16}, literal.Value.Int)
}
