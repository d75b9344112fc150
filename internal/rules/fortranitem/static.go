package fortranitem

import (
	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/rules/dialect"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// MayBeDeclared reports whether a declarative directive that was not read may name v.
func MayBeDeclared(u *front.Unit, v *front.Var) bool {
	if block := v.Fortran.Common; block != nil && (u.Incomplete || u.LeftOut("$"+block.Name)) {
		return true
	}
	return v.Fortran.Equivalences != nil || !v.Automatic() && u.LeftOut("$"+v.Name)
}

// CheckStatic checks a variable of threadprivate or declare target, which must be static and stand by itself.
func CheckStatic(u *unit.Reading, d *front.Directive, v Listed) {
	complain := func(who dialect.Objectors, why string) {
		dialect.Reportf(u, who, v.Item.Pos(), "'%s' %s, so it cannot be in '%s'", v.Name, why, d.Name)
	}
	byName := FormOf(v.Item) == Variable
	switch {
	case v.Parent != d.Parent:
		complain(dialect.All, "is declared in another scope")
	case v.Fortran.Equivalences != nil:
		complain(dialect.OnlyFlang|dialect.If(byName, dialect.GFortran), "is in an equivalence")
	case !byName:
	case v.Fortran.Common != nil:
		complain(dialect.All, "is only a part of a common block")
	case !IsSaved(v.Var) && !IsDoubtful(u.Unit, v.Var):
		complain(dialect.All, "is neither saved nor declared in a module")
	}
}
