package items

import "github.com/hpcvet/hpcvet/front"

// MayServe reports whether a reduction or mapper that is declared for one type
// may be the one for t: the types are the same, or the first is a base of t.
func MayServe(declared, t *front.Type) bool {
	if !declared.FullyKnown() || !t.FullyKnown() || front.Identical(declared.Unqualified(), t.Unqualified()) {
		return true
	}
	if t.Kind != front.Record || declared.Kind != front.Record {
		return false
	}
	for _, base := range t.Class.Bases {
		if MayServe(declared, base.Type) {
			return true
		}
	}
	return t.Class.Partial && !t.Class.Model || t.Class.Templated || declared.Class.Templated
}

// Signed returns the value of an integer constant that fits an int64. e may be nil.
func Signed(u *front.Unit, e front.Expr) (int64, bool) {
	if e == nil {
		return 0, false
	}
	value, known := u.Int(e)
	return value, known && (value >= 0 || !e.Type().IsUnsigned())
}

// Int returns the value of an argument that is or converts to a known integer.
func Int(u *front.Unit, e front.Expr) (int64, bool) {
	if e.Type().Kind == front.Record {
		implicit, _, _ := Conversions(u, e.Type(), (*front.Type).IsInteger)
		if len(implicit) != 1 {
			return 0, false
		}
		e = Converted(e, implicit[0])
	}
	return u.Int(e)
}

// Converted returns e as the conversion function turns it into another type.
func Converted(e front.Expr, by *front.Func) front.Expr {
	typed := front.Typed{Span: front.Span{First: e.Pos(), Last: e.End()}, T: by.Type.Elem.NonReference()}
	return &front.Cast{Typed: typed, X: e, Implicit: true, Func: by}
}

// Conversions returns a class's conversions to the wanted types, one for each
// type, and whether it is known to have no others.
func Conversions(u *front.Unit, t *front.Type, wanted func(*front.Type) bool) (implicit, explicit []*front.Func, known bool) {
	known = u.Complete(t) != front.Maybe && !t.Class.Partial && !t.Class.Model
next:
	for _, f := range u.Conversions(t) {
		to := f.Type.Elem.NonReference()
		switch {
		case !to.Known():
			known = false
		case !wanted(to):
		case f.Explicit:
			explicit = append(explicit, f)
		default:
			for _, other := range implicit {
				if front.Identical(other.Type.Elem.NonReference().Unqualified(), to.Unqualified()) {
					continue next
				}
			}
			implicit = append(implicit, f)
		}
	}
	return implicit, explicit, known
}
