package compilers

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/hpcvet/hpcvet/front"
)

// build is the options of a reading, with what follows from them.
type build struct {
	*front.Options
	family  front.Compiler
	release front.Release
	year    int // of the language's standard
}

func buildOf(o *front.Options) build {
	b := build{o, Of(o.Compiler).Family, ReleaseOf(o), Standard(o)}
	if o.Platform == front.Windows && b.family == front.GCC {
		b.family = front.MSVC // the host compiler of nvcc there
	}
	return b
}

// macro is a row of the table. Of the rows of one name, the first that applies counts.
type macro struct {
	names string // with spaces between them
	value func(build) string
	when  []condition
}

type condition func(build) bool

func define(names, value string, when ...condition) macro {
	return macro{names, func(build) string { return value }, when}
}

func number(names string, value func(build) int, when ...condition) macro {
	return macro{names, func(b build) string { return strconv.Itoa(value(b)) }, when}
}

// dated defines a macro whose value depends on the year of the language's standard.
func dated(names string, when condition, steps ...Step) macro {
	return macro{names, func(b build) string { return strconv.Itoa(valueAt(b.year, steps)) + "L" },
		[]condition{when, since(steps[0].Since)}}
}

func not(c condition) condition          { return func(b build) bool { return !c(b) } }
func since(year int) condition           { return func(b build) bool { return b.year >= year } }
func with(s front.Switches) condition    { return func(b build) bool { return b.Switches.Has(s) } }
func on(p front.Platform) condition      { return func(b build) bool { return b.Platform == p } }
func by(c front.Compiler) condition      { return func(b build) bool { return b.Compiler == c } }
func like(c front.Compiler) condition    { return func(b build) bool { return b.family == c } }
func directives(m front.Model) condition { return func(b build) bool { return b.Directives == m } }

func cxx(b build) bool  { return b.Language == front.CXX }
func major(b build) int { return b.release.Major() }
func minor(b build) int { return b.release.Minor() }

// gnu holds where the compiler claims GCC's extensions.
func gnu(b build) bool { return b.Platform != front.Windows }

// familyRelease is that of the GCC, Clang or MSVC that the compiler passes for.
func familyRelease(b build) front.Release {
	if b.Compiler == b.family || b.Compiler == front.AMDClang {
		return b.release
	}
	return Of(b.family).Newest
}

func familyMajor(b build) int { return familyRelease(b).Major() }
func familyMinor(b build) int { return familyRelease(b).Minor() }

func quotedRelease(prefix string) func(build) string {
	return func(b build) string { return fmt.Sprintf(`"%s%d.%d.0"`, prefix, familyMajor(b), familyMinor(b)) }
}

func microsoftRelease(b build) int {
	if b.Compiler == front.MSVC {
		return int(b.release)
	}
	return int(Of(front.MSVC).Newest)
}

func compilerMacros() []macro {
	clang, windows := like(front.Clang), on(front.Windows)
	return []macro{
		number("_OPENMP", func(b build) int { return OpenMPDate(b.Options) }, directives(front.OpenMP), not(with(front.OnlySIMD))),
		number("_OPENACC", func(b build) int { return OpenACCDate(b.Options) }, directives(front.OpenACC)),
		define("_OPENMP_LLVM_RUNTIME", "1", directives(front.OpenMP), like(front.MSVC), with(front.MicrosoftLLVM)),

		define("__GNUC__", "4", gnu, clang),
		define("__GNUG__", "4", gnu, clang, cxx),
		define("__GNUC_MINOR__", "2", gnu, clang),
		define("__GNUC_PATCHLEVEL__", "1", gnu, clang),
		number("__GNUC__", familyMajor, gnu),
		number("__GNUG__", familyMajor, gnu, cxx),
		number("__GNUC_MINOR__", familyMinor, gnu),
		define("__GNUC_PATCHLEVEL__", "0", gnu),
		define("__GNUC_STDC_INLINE__", "1", gnu, func(b build) bool { return !cxx(b) || b.family != front.Clang }),
		define("__GXX_WEAK__", "1", gnu, cxx),
		define("__GXX_EXPERIMENTAL_CXX0X__", "1", gnu, cxx, since(2011)),
		define("__EXCEPTIONS", "1", gnu, cxx, not(with(front.NoExceptions))),
		define("__GXX_RTTI", "1", gnu, cxx, not(with(front.NoRTTI))),
		define("__FAST_MATH__ __FINITE_MATH_ONLY__", "1", not(like(front.MSVC)), with(front.FastMath)),
		define("__FINITE_MATH_ONLY__", "0", not(like(front.MSVC))),
		{"__VERSION__", quotedRelease("Clang "), []condition{clang}},
		{"__VERSION__", quotedRelease(""), []condition{gnu}},

		define("__clang__ __llvm__", "1", clang),
		number("__clang_major__", familyMajor, clang),
		number("__clang_minor__", familyMinor, clang),
		define("__clang_patchlevel__", "0", clang),
		{"__clang_version__", quotedRelease(""), []condition{clang}},

		number("_MSC_VER", microsoftRelease, windows),
		number("_MSC_FULL_VER", func(b build) int { return 100000 * microsoftRelease(b) }, windows),
		define("_MSC_EXTENSIONS", "1", windows),
		define("_M_X64 _M_AMD64", "100", windows),
		define("_M_FP_FAST", "1", windows, with(front.FastMath)),
		define("_CPPRTTI", "1", windows, cxx, not(with(front.NoRTTI))),
		define("_CPPUNWIND", "1", windows, cxx, not(with(front.NoExceptions))),

		define("__NVCOMPILER __PGI", "1", by(front.NVHPC)),
		number("__NVCOMPILER_MAJOR__ __PGIC__", major, by(front.NVHPC)),
		number("__NVCOMPILER_MINOR__ __PGIC_MINOR__", minor, by(front.NVHPC)),
		define("__NVCOMPILER_PATCHLEVEL__ __PGIC_PATCHLEVEL__", "0", by(front.NVHPC)),

		number("__INTEL_LLVM_COMPILER __INTEL_CLANG_COMPILER", func(b build) int { return 100 * int(b.release) }, by(front.Intel)),
		number("__INTEL_COMPILER __ICC", classicIntelNumber, by(front.IntelClassic)),
		define("__cray__", "1", by(front.Cray)),
		number("__cray_major__", major, by(front.Cray)),
		number("__cray_minor__", minor, by(front.Cray)),
	}
}

// classicIntelNumber is 1910 for release 19.1, and 2021 for all of that year.
func classicIntelNumber(b build) int {
	if major(b) > 2000 {
		return major(b)
	}
	return 100*major(b) + 10*minor(b)
}

// modelMacros are no compiler's. They tell the model headers what the real ones would know.
func modelMacros() []macro {
	return []macro{
		number("__hpcvet_cuda", func(b build) int { return 1000*toolkit(b).Major() + 10*toolkit(b).Minor() }),
		number("__hpcvet_hip_major", func(b build) int { return HIPRelease(b.Options).Major() }),
		number("__hpcvet_hip_minor", func(b build) int { return HIPRelease(b.Options).Minor() }),
		define("__hpcvet_long_max", "9223372036854775807L", on(front.Linux)),
		define("__hpcvet_long_max", "2147483647L"),
	}
}

var macroTable = sync.OnceValue(func() map[string][]*macro {
	table := make(map[string][]*macro, 400)
	rows := slices.Concat(compilerMacros(), languageMacros(), platformMacros(), gpuMacros(), modelMacros())
	for i := range rows {
		for name := range strings.FieldsSeq(rows[i].names) {
			table[name] = append(table[name], &rows[i])
		}
	}
	return table
})

// Macro returns the replacement of a macro that the chosen compiler predefines, or "" if it does not.
func Macro(name string, o *front.Options) string {
	rows := macroTable()[name]
	if rows == nil {
		return processorMacro(name, o)
	}
	b := buildOf(o)
	for _, row := range rows {
		if !slices.ContainsFunc(row.when, func(holds condition) bool { return !holds(b) }) {
			return cmp.Or(row.value(b), " ")
		}
	}
	return ""
}

// MacroNames lists the macros of the table. Those named after a GPU are not among them.
func MacroNames() []string { return slices.Sorted(maps.Keys(macroTable())) }

// OwnsMacro reports whether a macro names a compiler or a platform, so that no
// project's header would define it.
func OwnsMacro(name string) bool {
	if name[0] != '_' {
		return false
	}
	switch name {
	case "__cplusplus", "_OPENMP", "_OPENACC", "_WIN32", "_WIN64", "__APPLE__", "__MACH__", "__ANDROID__", "__CYGWIN__",
		"__FreeBSD__", "__NetBSD__", "__OpenBSD__", "__QNX__", "_AIX", "__sun", "__EMSCRIPTEN__", "__CUDA__", "__HIP__",
		"__HIPCC__", "__HIP_DEVICE_COMPILE__", "__NVCC__", "__NVPTX__", "__AMDGCN__", "__AMDGPU__", "__i386__", "__arm__",
		"__aarch64__", "__ICC", "_CRAYC", "__cray__", "_OPENMP_LLVM_RUNTIME":
		return true
	}
	for _, prefix := range [...]string{"__CUDA_ARCH", "__CUDACC", "__clang", "__GNUC", "_MSC_", "_M_", "__MINGW", "__INTEL_",
		"__NVCOMPILER", "__PGI", "__IBM", "__xl", "__powerpc", "__ppc", "__PPC", "__riscv", "__ARM_", "__AVX", "__SSE", "__gfx", "__GFX",
		"__cpp_", "__has_", "__STDC_VERSION"} {
		if strings.HasPrefix(name, prefix) {
			return true
		}
	}
	return false
}
