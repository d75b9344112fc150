// Package buildflags reads the command lines of C, C++, CUDA, HIP and Fortran compilers.
// It keeps what bears on checking and passes over the rest.
package buildflags

import (
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/spec/compilers"
)

// Language is what a file is compiled as.
type Language uint8

const (
	Undecided Language = iota
	C
	CXX
	CUDA
	HIP
	Fortran
	Foreign // assembly and the like
)

// Flags is what a command line says about how to read a file.
type Flags struct {
	// Options holds the settings that pass through unchanged. The loader fills
	// in the language, the standard, the models and the sides.
	Options front.Options

	Language               Language // from -x
	CStandard, CXXStandard int
	OpenMP, OpenACC        bool
	OpenMPSIMD             bool // the simd directives are on, even if OpenMP is not
	// SpelledFor is the compiler that alone takes one of the flags, such as -homp.
	SpelledFor front.Compiler
	GPUs       []compilers.GPU
	Wave64     bool // AMD GPUs that have the choice run 64 threads in a warp
	// CAsCXX is set for a C++ driver such as g++, which compiles .c files as C++.
	CAsCXX bool
	// CXXAs is what the driver takes C++ files for, if not for plain C++.
	CXXAs   Language
	Fortran FortranFlags

	QuoteDirs, IncludeDirs, SystemDirs []string
	ForcedIncludes                     []string
	Macros                             []string // "DNAME", "DNAME=VALUE" and "UNAME"
	OptionFiles                        []string // the files of further flags that were read
}

// Clone returns a copy that can be added to without changing f.
func (f Flags) Clone() Flags {
	for _, list := range []*[]string{&f.QuoteDirs, &f.IncludeDirs, &f.SystemDirs, &f.ForcedIncludes, &f.Macros, &f.OptionFiles} {
		*list = slices.Clip(*list)
	}
	f.GPUs = slices.Clip(f.GPUs)
	return f
}

// Place says how the paths in a command line are to be found.
type Place struct {
	Dir string // the absolute folder in which the command runs
	// Map, if set, moves an absolute path from the machine that wrote it to this one.
	Map func(string) string
	// Identify, if set, says which compiler a program is, where more than its name is known.
	Identify func(program string) compilers.Choice
}

// Resolve returns the absolute, clean form of a path in a command line.
func (p Place) Resolve(path string) string {
	if isWindowsPath(path) || isWindowsPath(p.Dir) {
		path = strings.ReplaceAll(path, `\`, "/")
	}
	if !IsAbs(path) {
		path = strings.ReplaceAll(p.Dir, `\`, "/") + "/" + path
	}
	if path = filepath.Clean(path); !IsAbs(path) {
		path += "/" // the root of a drive, which Clean has cut to "C:"
	}
	if p.Map != nil {
		path = p.Map(path)
	}
	return path
}

// IsAbs reports whether a path is absolute on any system.
func IsAbs(path string) bool { return strings.HasPrefix(path, "/") || isWindowsPath(path) }

func isWindowsPath(path string) bool {
	return len(path) >= 3 && path[1] == ':' && (path[2] == '\\' || path[2] == '/') || strings.HasPrefix(path, `\\`)
}

// Add reads flags that a user gave, in the spelling of any compiler.
func (f *Flags) Add(args []string, place Place) error {
	return (&reader{Flags: f, place: place, syntax: anySyntax}).read(args)
}

func (f *Flags) setStandard(name string) {
	name = strings.ToLower(name)
	for _, prefix := range []string{"c++", "gnu++"} {
		if version, ok := strings.CutPrefix(name, prefix); ok {
			f.CXXStandard = standardYear(version, "0x=11 1y=14 1z=17 2a=20 2b=23 2c=26 latest=26 23preview=23")
			return
		}
	}
	for _, prefix := range []string{"iso9899:", "gnu", "c"} {
		if version, ok := strings.CutPrefix(name, prefix); ok {
			f.CStandard = standardYear(version, "90=89 1990=89 199409=89 9x=99 1999=99 1x=11 2011=11 18=17 2017=17 2018=17 2x=23 2024=23 2y=23 latest=23")
			return
		}
	}
}

// standardYear returns the year of a two-digit version or one of its aliases, or 0.
func standardYear(version, aliases string) int {
	for alias := range strings.FieldsSeq(aliases) {
		if digits, ok := strings.CutPrefix(alias, version+"="); ok {
			version = digits
		}
	}
	switch n, err := strconv.Atoi(version); {
	case err != nil || len(version) != 2 || n < 0:
		return 0
	case n >= 89:
		return 1900 + n
	default:
		return 2000 + n
	}
}

func (f *Flags) setLanguage(name string) {
	switch strings.TrimSuffix(name, "-header") {
	case "none":
		f.Language = Undecided
	case "c":
		f.Language = C
	case "c++", "c++-module":
		f.Language = CXX
	case "cu", "cuda":
		f.Language = CUDA
	case "hip":
		f.Language = HIP
	case "f77", "f77-cpp-input":
		f.Language, f.Fortran.Form = Fortran, FixedForm
	case "f95", "f95-cpp-input", "fortran":
		f.Language = Fortran
	case "assembler", "assembler-with-cpp", "objective-c", "objective-c++", "cl":
		f.Language = Foreign
	}
}

// Version reads a specification's version, written as 4.5 or 45, and returns
// ten times its number. Known lists the versions that exist.
func Version(text string, known ...int) (int, error) {
	n, err := strconv.Atoi(strings.Replace(text, ".", "", 1))
	if err == nil && slices.Contains(known, n) {
		return n, nil
	}
	names := make([]string, len(known))
	for i, version := range known {
		names[i] = fmt.Sprintf("%d.%d", version/10, version%10)
	}
	return 0, fmt.Errorf("no version %q; the versions are %s", text, strings.Join(names, ", "))
}

// OpenACCVersion reads a version of OpenACC.
func OpenACCVersion(text string) (int, error) {
	return Version(text, 10, 20, 25, 26, 27, 30, 31, 32, 33, 34)
}
