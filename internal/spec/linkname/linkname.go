// Package linkname gives the names by which units refer to each other's functions and variables.
package linkname

import (
	"slices"
	"strings"

	"github.com/hpcvet/hpcvet/front"
)

const externC = "(extern C)"

// Key returns the name by which a *Func or *Var is linked, which leaves out its
// space. It returns "" if other units cannot name it, if each has its own copy,
// or if the type of a parameter is unknown.
func Key(u *front.Unit, object front.Object) string {
	switch object := object.(type) {
	case *front.Var:
		internal := object.Kind == front.Global && (object.Static || object.Type.IsConst() && !object.Extern && u.Options.Language == front.CXX)
		if !internal && !object.Inline && !object.Constexpr && !object.Model && visibleOutside(&object.Entity) {
			return object.QualifiedName()
		}
	case *front.Func:
		switch {
		case object.Model || !Exported(object):
		case object.ExternC || u.Options.Language == front.C:
			return object.Name + externC
		case !slices.ContainsFunc(object.Type.Params, func(t *front.Type) bool { return !t.FullyKnown() }):
			signature := *object.Type
			signature.Elem = front.Basic(front.Void)
			return object.QualifiedName() + strings.TrimPrefix(signature.String(), "void ")
		}
	}
	return ""
}

// Exported reports whether fn is one function for the whole program, defined in one unit.
func Exported(fn *front.Func) bool {
	inClass := fn.Class() != nil && len(fn.Decls) == 1 && fn.Decls[0].Definition
	inEachUnit := fn.Inline || fn.Constexpr || fn.Implicit || inClass || fn.Pattern != nil
	local := fn.Kind == front.LambdaBody || fn.Static && fn.Class() == nil
	return !inEachUnit && !local && !fn.Deleted && visibleOutside(&fn.Entity)
}

// visibleOutside reports whether no function, template or unnamed namespace encloses e.
func visibleOutside(e *front.Entity) bool {
	for ; e.Name != "" && !e.Templated && e.TemplateArgs == nil && e.Func() == nil; e = e.Parent.Declared() {
		if e.Parent == nil {
			return true
		}
	}
	return false
}
