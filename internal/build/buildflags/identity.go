package buildflags

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/spec/compilers"
)

// programName splits a program's name, without folder or ".exe", from its version.
func programName(path string) (name string, release front.Release) {
	whole := strings.TrimSuffix(strings.ToLower(path[strings.LastIndexAny(path, `/\`)+1:]), ".exe")
	name = strings.TrimRight(whole, "0123456789.-")
	// MacPorts has gcc-mp-13.
	return strings.TrimSuffix(name, "-mp"), compilers.ParseRelease(strings.TrimPrefix(whole[len(name):], "-"))
}

// ByName returns the compiler that a program's name stands for, if any.
func ByName(path string) compilers.Choice {
	name, release := programName(path)
	choice := compilers.Choice{Name: compilers.OfProgram(name).Name}
	if choice.Name != "" {
		choice.Release = release
	}
	// hipcc carries no version, but ROCm is installed in a folder that does.
	for folder := range strings.SplitSeq(filepath.ToSlash(path), "/") {
		if version, ok := strings.CutPrefix(folder, "rocm-"); ok && choice.Name == front.HIPCC {
			choice.Release = compilers.ParseRelease(version)
		}
	}
	return choice
}

// identify returns the compiler that a command runs. What is known of the program counts
// where the name says nothing, as with cc, or may mislead, as gcc does on macOS.
func identify(path string, place Place) compilers.Choice {
	named := ByName(path)
	if place.Identify == nil {
		return named
	}
	switch known := place.Identify(path); {
	case known.Name == "":
	case named.Name == "", named.Name == front.GCC && known.Name == front.Clang:
		return known
	case named.Name == known.Name:
		named.Release = cmp.Or(known.Release, named.Release)
	}
	return named
}

func (r *reader) chooseCompiler(path string) {
	o, chosen := &r.Options, identify(path, r.place)
	o.Compiler, o.Release = chosen.Name, chosen.Release
	name, _ := programName(path)
	is := func(names ...string) bool { return slices.Contains(names, name) }
	// Cray's driver for C++ is CC.
	r.CAsCXX = strings.HasSuffix(name, "++") || is("mpicxx", "icpx", "icpc", "mpiicpx", "mpiicpc", "craycxx") || strings.HasSuffix(path, "CC")
	switch {
	case is("cl", "icl") || strings.HasSuffix(name, "-cl") || is("icx") && r.windows:
		r.syntax, o.Platform = clSyntax, front.Windows
		o.Switches |= front.NoExceptions // until /EH turns them on
	case is("nvcc_wrapper"):
		r.CXXAs = CUDA
	case o.Compiler == front.NVCC:
		if r.syntax = nvccSyntax; r.windows {
			o.Platform = front.Windows
		}
	case o.Compiler == front.HIPCC:
		r.CXXAs = HIP
	case o.Compiler == front.NVHPC:
		o.RelocatableDeviceCode = true
	case o.Compiler == front.GCC && (r.windows || strings.Contains(name, "mingw")):
		o.Platform = front.MinGW
	}
	r.Fortran.Compiler = compilers.OfProgram(name).Reads&compilers.Fortran != 0 || is("mpifort", "mpif", "ftn", "f")
}
