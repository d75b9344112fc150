package ir

import "github.com/hpcvet/hpcvet/front"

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
