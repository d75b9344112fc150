package dialect

import (
	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/spec/compilers"
)

// OpenMPVersion returns the version whose rules hold: the one asked for, else
// the one that the chosen compiler speaks unasked, else the newest.
func OpenMPVersion(o *front.Options) int {
	switch {
	case o.OpenMPVersion != 0:
		return o.OpenMPVersion
	case IsClang(o):
		return compilers.ClaimedOpenMP(o)
	case GCCBefore(o, 9):
		return 45
	case GCCBefore(o, 13):
		return 51
	case o.Compiler == front.GCC:
		return 52
	case o.Compiler == front.MSVC && o.Switches.Has(front.MicrosoftLLVM):
		return 31
	case o.Compiler == front.MSVC:
		return 20
	}
	return 60
}

// GCCBefore reports whether the chosen compiler is a release of GCC older than a major one.
func GCCBefore(o *front.Options, major int) bool {
	return o.Compiler == front.GCC && o.Release != 0 && o.Release.Major() < major
}

// Limit returns the newest version of the reading's model whose syntax may be
// used, or 0 if all may. Clang and GCC set none by themselves, since each of
// their releases takes more.
func Limit(o *front.Options) front.Version {
	if o.Directives == front.OpenMP && o.Compiler == front.MSVC {
		return front.Version(OpenMPVersion(o))
	}
	return front.Version(o.Version())
}
