package gpurule

import "github.com/hpcvet/hpcvet/front"

// Unnameable returns a class or enumeration, among those that t is made of,
// that code outside cannot name: one that is local to a host function, has no
// name, or is a private or protected member. nvcc needs such a name wherever it
// hands a type from host to device code. why completes "type T ...".
func Unnameable(t *front.Type) (culprit *front.Entity, why string) {
	return unnameable(t, map[*front.Class]bool{})
}

func unnameable(t *front.Type, seen map[*front.Class]bool) (*front.Entity, string) {
	for t.Elem != nil {
		t = t.Elem
	}
	var e *front.Entity
	switch {
	case t.Kind == front.Enumeration:
		e = &t.Enum.Entity
	case t.Kind != front.Record || seen[t.Class]:
		return nil, ""
	case t.Class.Lambda != nil:
		if fn := t.Class.Lambda.Func; fn.Written == front.NoSpace && fn.Space != front.UnknownSpace && inHostCode(&t.Class.Entity) {
			return &t.Class.Entity, "is a lambda of host code without __device__"
		}
		return nil, ""
	default:
		e, seen[t.Class] = &t.Class.Entity, true
	}
	switch {
	case e.Model:
	case e.Func() != nil && inHostCode(e):
		return e, "is local to a host function"
	case e.Class() != nil && e.Access != front.Public:
		return e, "is a private or protected member"
	}
	for _, arg := range e.TemplateArgs {
		if arg.Type != nil {
			if culprit, why := unnameable(arg.Type, seen); culprit != nil {
				return culprit, why
			}
		}
	}
	return nil, ""
}

// inHostCode reports whether e is declared in a host function, perhaps within plain lambdas.
func inHostCode(e *front.Entity) bool {
	fn := e.Func()
	for fn != nil && fn.Kind == front.LambdaBody && fn.Written == front.NoSpace && fn.Space != front.UnknownSpace {
		fn = Enclosing(fn)
	}
	return fn != nil && fn.Space == front.Host
}
