package dialect

// Fortran's rules of the specification, by the compiler that enforces them.
const (
	OnlyFlang    = Spec | Flang
	OnlyGFortran = Spec | GFortran
)
