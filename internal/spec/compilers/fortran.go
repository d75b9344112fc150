package compilers

import (
	"strconv"

	"github.com/hpcvet/hpcvet/front"
)

// ForFortran returns the compiler itself if it reads Fortran, or else the Fortran compiler of its makers, if any.
func ForFortran(name front.Compiler) front.Compiler {
	switch name {
	case front.GCC:
		return front.GFortran
	case front.Clang, front.AMDClang:
		return front.Flang
	case front.NVHPC:
		return front.NVFortran
	case front.Intel, front.IntelClassic:
		return front.IntelFortran
	case front.Cray:
		return front.CrayFortran
	}
	if Of(name).Reads&Fortran != 0 {
		return name
	}
	return front.AnyCompiler
}

// FortranMacros returns, as NAME=VALUE, what a Fortran compiler defines apart from _OPENMP and _OPENACC.
func FortranMacros(o *front.Options) (macros []string) {
	major := strconv.Itoa(ReleaseOf(o).Major())
	switch o.Compiler {
	case front.GFortran:
		macros = []string{"__GFORTRAN__=1", "__GNUC__=" + major}
	case front.Flang:
		macros = []string{"__flang__=1", "__flang_major__=" + major}
	case front.NVFortran:
		macros = []string{"__NVCOMPILER=1", "__PGI=1", "__NVCOMPILER_MAJOR__=" + major}
	case front.IntelFortran:
		macros = []string{"__INTEL_COMPILER=" + major + "0000", "__INTEL_LLVM_COMPILER=" + major + "0000"}
	case front.CrayFortran:
		macros = []string{"_CRAYFTN=1"}
	}
	if o.GPU == front.CUDA {
		macros = append(macros, "_CUDA=1")
	}
	return macros
}
