package symex

import "github.com/hpcvet/hpcvet/front"

// Tile sizes often come from a -D flag or an including file that hpcvet was not
// given. A name that bounds a shared array must be an integer constant whatever
// its value, so it can stand as one more input.

// noteConstants records the undeclared names in the bounds of a shared array.
func (x *executor) noteConstants(t *front.Type) {
	for ; t.Kind == front.Array; t = t.Elem {
		for _, name := range operandNames(t.LenExpr) {
			if name.Object == nil && !name.Qualified && x.constants[name.Name] == nil {
				x.constants[name.Name] = x.input(nil, front.Basic(front.Int))
			}
		}
	}
}

func operandNames(e front.Expr) []*front.Ident {
	switch e := front.Unparen(e).(type) {
	case *front.Ident:
		return []*front.Ident{e}
	case *front.Binary:
		return append(operandNames(e.X), operandNames(e.Y)...)
	}
	return nil
}

// typeOf returns the type of e, taking those constants to be ints.
func (x *executor) typeOf(e front.Expr) *front.Type {
	if e.Type().Known() || len(x.constants) == 0 {
		return e.Type()
	}
	x.steps++
	switch e := front.Unparen(e).(type) {
	case *front.Ident:
		if e.Object == nil && x.constants[e.Name] != nil {
			return front.Basic(front.Int)
		}
	case *front.Binary:
		if x.steps < maxSteps && x.typeOf(e.Y).IsInteger() && x.typeOf(e.X).IsInteger() {
			return front.Basic(front.Int)
		}
	}
	return e.Type()
}
