package linkname

import (
	"slices"
	"strconv"
	"strings"

	"github.com/hpcvet/hpcvet/front"
)

// Body returns the key under which a function's body is looked for in other
// units, or "". Unlike Key, it also names Fortran's procedures, and the instances
// of a template, which one unit may define for all.
func Body(u *front.Unit, fn *front.Func) string {
	switch {
	case fn.Model || fn.Templated || fn.Implicit:
		return ""
	case fn.Fortran != nil:
		return procedure(fn)
	case !IsInstance(fn):
		return Key(u, fn)
	case fn.Static && fn.Class() == nil || fn.Kind == front.LambdaBody || !fn.Type.FullyKnown():
		return ""
	}
	for e := &fn.Entity; e.Name != "" && e.Func() == nil; e = e.Parent.Declared() {
		if e.Parent == nil {
			return fn.QualifiedName() + " " + fn.Type.String()
		}
	}
	return ""
}

// IsInstance reports whether fn is an instance or a specialization of a template, or a member of one.
func IsInstance(fn *front.Func) bool {
	for e := &fn.Entity; ; e = e.Parent.Declared() {
		if e.TemplateArgs != nil || e.Parent == nil {
			return e.TemplateArgs != nil || fn.Pattern != nil
		}
	}
}

func procedure(fn *front.Func) string {
	switch {
	case fn.Has(front.MainProgram | front.Intrinsic | front.StatementFunction):
		return ""
	case fn.Fortran.BindName != "" && (fn.Func() == nil || fn.Has(front.InterfaceBody)):
		return fn.Fortran.BindName + externC
	case fn.Has(front.ImplicitInterface | front.InterfaceBody):
		return strings.ToLower(fn.Name) + "(Fortran)"
	case fn.Func() != nil:
		return ""
	}
	return strings.ToLower(fn.QualifiedName()) + "(Fortran)"
}

// Storage returns a key that all declarations of one global or static member have, in any unit, or "".
func Storage(u *front.Unit, v *front.Var) string {
	switch {
	case v.Fortran != nil && v.Fortran.Common != nil:
		// Scopes may divide a common block differently, so only members that are declared alike are one.
		members := v.Fortran.Common.Members
		key := "/" + v.Fortran.Common.Name + "/"
		for _, member := range members[:slices.Index(members, v)+1] {
			key += member.Type.String() + strconv.FormatInt(member.Type.Len, 10) + ";"
		}
		return strings.ToLower(key)
	case v.Fortran != nil:
		return strings.ToLower(v.QualifiedName())
	case v.ExternC:
		return v.Name
	case v.Inline && (!v.Static || v.Kind == front.StaticMember) && visibleOutside(&v.Entity):
		return v.QualifiedName()
	}
	return Key(u, v)
}
