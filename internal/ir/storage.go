package ir

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
)

// IsIndirect reports whether a Fortran variable or component only holds the address of
// its data. An allocatable variable on the host does not: it is copied and mapped with its elements.
func IsIndirect(v *front.Var) bool {
	if v == nil || v.Fortran == nil || v.Fortran.Selector != nil {
		return false
	}
	return v.Has(front.IsPointer) || v.Has(front.Allocatable) && (v.Kind == front.Field || v.Has(front.CUDADevice|front.CUDAManaged))
}

// TypeOf returns the type of what is stored at the address of a variable or field.
func TypeOf(v *front.Var) *front.Type {
	if IsIndirect(v) {
		return anyPointer
	}
	return v.Type
}

// PassedAs returns the type of the argument for a parameter. Fortran passes a reference unless it is told not to.
func PassedAs(param *front.Var) *front.Type {
	if param.Fortran == nil || param.Has(front.ByValue) || param.Type.Kind == front.Function && !param.Has(front.IsPointer) {
		return param.Type
	}
	return ReferenceTo(param)
}

// ReferenceTo returns the type of a reference to a Fortran variable.
func ReferenceTo(v *front.Var) *front.Type {
	return &front.Type{Kind: front.LValueRef, Elem: TypeOf(v)}
}

// IsMain reports whether a program starts at fn.
func IsMain(fn *front.Func) bool {
	return fn.Has(front.MainProgram) || fn.Name == "main" && fn.Fortran == nil
}

// OwnsMemory reports whether a derived type has, or may have, allocatable components, which are copied with it.
func OwnsMemory(t *front.Type) bool {
	return hasComponent(t, 0, func(field *front.Var) bool { return field.Has(front.Allocatable) })
}

// IsInitialised reports whether a new object of a derived type has, or may have, any part that is defined.
func IsInitialised(t *front.Type) bool {
	return hasComponent(t, 0, func(field *front.Var) bool { return field.Init != nil || field.Has(front.Allocatable) })
}

// hasComponent reports whether a component of a Fortran type passes a test, or is not known.
func hasComponent(t *front.Type, depth int, test func(*front.Var) bool) bool {
	if t = t.Element(); t.Kind != front.Record || t.Fortran == nil {
		return false
	}
	const deepest = 8
	class := t.Class
	return !class.Defined || class.Partial || t.Fortran.Polymorphic || depth > deepest ||
		slices.ContainsFunc(class.Bases, func(base front.Base) bool { return hasComponent(base.Type, depth+1, test) }) ||
		slices.ContainsFunc(class.Fields, func(field *front.Var) bool {
			return test(field) || !field.Has(front.IsPointer) && hasComponent(field.Type, depth+1, test)
		})
}
