// Package dialect gives a finding its level, from who objects to the code and
// which compiler was chosen.
package dialect

import (
	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/spec/compilers"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// Objectors is the set of those that forbid or reject something.
type Objectors uint8

const (
	Spec  Objectors = 1 << iota // the specification forbids it
	Clang                       // Clang rejects it
	GCC                         // GCC rejects it, or is not known to accept it
	Flang                       // Flang rejects it; this and the next count only in Fortran, and the two before never there
	GFortran
	// Tolerated is no objector. It says that a vendor's Fortran compiler is known to take the code.
	Tolerated

	Nobody Objectors = 0
	All              = Spec | Clang | GCC | Flang | GFortran
)

// If returns who if the condition holds, and otherwise Nobody.
func If(condition bool, who Objectors) Objectors {
	if condition {
		return who
	}
	return Nobody
}

// IsClang reports whether the chosen compiler is Clang or is built on it.
func IsClang(o *front.Options) bool { return compilers.FollowsClang(o) }

// IsKnown reports whether the chosen compiler's own verdicts on directives are known.
func IsKnown(o *front.Options) bool { return compilers.Of(o.Compiler).Verdicts != "" }

// Level returns Error for what the chosen compiler rejects, which with none
// chosen is what all object to, and Warning for what otherwise breaks the
// specification.
func Level(o *front.Options, who Objectors) unit.Level {
	needed := Spec | Clang | GCC
	switch verdicts := compilers.Of(o.Compiler).Verdicts; {
	case verdicts == front.Flang:
		needed = Flang
	case verdicts == front.GFortran:
		needed = GFortran
	case o.Language == front.Fortran:
		needed = Spec | Flang | GFortran
	case IsClang(o):
		needed = Clang
	case verdicts == front.GCC:
		needed = GCC
	}
	switch {
	case who&needed == needed && (who&Tolerated == 0 || IsKnown(o)):
		return unit.Error
	case who&Spec != 0:
		return unit.Warning
	}
	return unit.Silent
}

// Reportf reports a finding at the level that its objectors give it.
func Reportf(u *unit.Reading, who Objectors, pos front.Pos, format string, args ...any) *unit.Finding {
	return u.Reportf(Level(&u.Options, who), pos, format, args...)
}
