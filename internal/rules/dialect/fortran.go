package dialect

// Fortran's rules of the specification, by the compiler that enforces them.
const (
	OnlyFlang    = Spec | Flang
	OnlyGFortran = Spec | GFortran
)

// InFortran returns the specification, and those of the two compilers that enforce it.
func InFortran(flang, gfortran bool) Objectors {
	return Spec | If(flang, Flang) | If(gfortran, GFortran)
}
