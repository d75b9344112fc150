// Package listitem holds the rules that the checks of variables in OpenMP and
// OpenACC clauses have in common.
package listitem

import (
	"fmt"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/rules/dialect"
)

// Named reports whether t is a library's type of that name, directly or
// through other typedefs.
func Named(t *front.Type, name string) bool {
	for alias := t.Alias; alias != nil; alias = alias.Type.Alias {
		if alias.Name == name {
			return true
		}
		if alias.Type.Alias == alias {
			break
		}
	}
	return t.Kind == front.Enumeration && t.Enum.Name == name || t.Kind == front.Record && t.Class.Name == name
}

// IsVector reports whether t is one of GNU's vector types, which take a
// subscript without being arrays.
func IsVector(t *front.Type) bool {
	return t.Alias != nil && (t.Alias.Attr("vector_size") != nil || t.Alias.Attr("ext_vector_type") != nil)
}

// IsIncomplete reports whether t is known to be an incomplete type.
func IsIncomplete(u *front.Unit, t *front.Type) bool {
	if t.Element().Kind == front.Record && (u.Incomplete || t.Element().Class.Model) {
		return false
	}
	return t.Known() && u.Complete(t) == front.No
}

// IsReadOnly reports whether no part of an object of type t can be changed.
func IsReadOnly(t *front.Type) bool {
	return t.Element().Known() && t.IsConst() && !mayBeMutable(t)
}

func mayBeMutable(t *front.Type) bool {
	if t = t.Element(); t.Kind != front.Record {
		return !t.Known()
	}
	for _, field := range t.Class.Fields {
		if field.Mutable || mayBeMutable(field.Type) {
			return true
		}
	}
	for _, base := range t.Class.Bases {
		if mayBeMutable(base.Type) {
			return true
		}
	}
	return t.Class.Partial && !t.Class.Model
}

// Lack is a special member function that cannot be called.
type Lack struct {
	Reason string      // a phrase such as "the copy constructor of 'T' is deleted"
	Func   *front.Func // nil if there is none
}

// Lacks returns the first of the special members of t, or of its elements, that
// code in from cannot call. It returns nil if all can be called or it is not known.
func Lacks(u *front.Unit, t *front.Type, from front.Object, needs ...front.Special) *Lack {
	element := t.Element()
	if u.Options.Language != front.CXX || element.Kind != front.Record || u.Complete(element) != front.Yes {
		return nil
	}
	for _, need := range needs {
		name := [...]string{"default constructor", "copy constructor", "move constructor",
			"copy assignment", "move assignment", "destructor"}[need]
		operand := element
		if need != front.CopyConstructor {
			operand = element.Unqualified()
		}
		choice := u.Special(operand, need)
		class := element.Unqualified()
		switch {
		case choice.Viable == front.No && choice.Func != nil && choice.Func.Deleted:
			return &Lack{fmt.Sprintf("the %s of '%s' is deleted", name, class), choice.Func}
		case choice.Viable == front.No && choice.Ambiguous:
			return &Lack{Reason: fmt.Sprintf("the %s of '%s' is ambiguous", name, class)}
		case choice.Viable == front.No:
			return &Lack{Reason: fmt.Sprintf("'%s' has no %s that fits", operand, name)}
		case choice.Func != nil && u.Accessible(choice.Func, from) == front.No:
			return &Lack{fmt.Sprintf("the %s of '%s' is not accessible here", name, class), choice.Func}
		}
	}
	return nil
}

// Pos returns where the function is declared, or else the fallback.
func (l *Lack) Pos(fallback front.Pos) front.Pos {
	if l.Func != nil && l.Func.Pos != front.NoPos {
		return l.Func.Pos
	}
	return fallback
}

// MayBeHandle reports whether t may be one of the handle types of omp.h. Each
// implementation chooses what its typedef stands for, and a type that was
// deduced has lost the name, so their usual choices pass too.
func MayBeHandle(t *front.Type, name string) bool {
	if !t.Known() || Named(t, name) {
		return true
	}
	if t.Alias != nil && t.Alias.Model {
		return false
	}
	switch name {
	case "omp_event_handle_t":
		return t.Kind == front.ULong
	case "omp_allocator_handle_t", "omp_memspace_handle_t":
		return t.Kind == front.Pointer && t.Elem.Kind == front.Pointer && t.Elem.Elem.Kind == front.Void
	}
	return t.Kind == front.Pointer && t.Elem.Kind == front.Void
}

// AgainstWriting returns who objects to a clause that must write a const item.
// Clang overlooks the const of a member function.
func AgainstWriting(item front.Expr) dialect.Objectors {
	v := front.VarOf(item)
	byMethod := v != nil && v.Kind == front.Field && !v.Type.NonReference().IsConst()
	return dialect.Spec | dialect.GCC | dialect.If(!byMethod, dialect.Clang)
}
