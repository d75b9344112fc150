// Package compilers describes the real compilers: their names, their releases,
// their GPUs and the macros that they predefine.
package compilers

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hpcvet/hpcvet/front"
)

// Compiler is one row of the table.
type Compiler struct {
	Name  front.Compiler
	Title string // for messages
	// Programs are the names under which it runs, without target, version or ".exe".
	Programs []string
	CMakeIDs []string
	Reads    Sources
	// Family is the compiler that it passes for in the preprocessor: GCC, Clang or MSVC.
	Family front.Compiler
	// Verdicts is the compiler whose known verdicts on directives hold for it.
	// With none, only what all reject is an error.
	Verdicts front.Compiler
	// Newest is the release that a name without a version stands for.
	Newest front.Release
	// OpenMP and OpenACC give the values of _OPENMP and _OPENACC.
	OpenMP, OpenACC []Step
	// CXX and C give the year of the standard that it follows unasked, if not 2017.
	CXX, C                  []Step
	OpenMPFlag, OpenACCFlag string
	// OwnNames says how the names begin that it adds to omp.h, beside those in ompx_.
	OwnNames []string
}

// Sources is a set of the kinds of source that a compiler reads.
type Sources uint8

const (
	CAndCXX Sources = 1 << iota
	CUDA
	HIP
	Fortran
)

// Step is a value that holds from a release or a year on.
type Step struct{ Since, Value int }

// valueAt returns the value of the last step that has been reached, or 0.
func valueAt(now int, steps []Step) (value int) {
	for _, step := range steps {
		if step.Since <= now {
			value = step.Value
		}
	}
	return value
}

type names = []string

var (
	llvmNames   = names{"kmp_", "KMP_", "llvm_omp_", "ompc_"}
	amdNames    = append(names{"AMD_", "amd_"}, llvmNames...)
	intelNames  = append(names{"omp_target_host_", "omp_target_shared_", "omp_target_device_"}, llvmNames...)
	gccOpenMP   = []Step{{0, 200505}, {404, 200805}, {407, 201107}, {409, 201307}, {600, 201511}, {1600, 202111}}
	clangOpenMP = []Step{{0, 201107}, {1000, 201511}, {1100, 201811}, {1700, 202011}}
)

// All lists the compilers. docs/compilers.md says which facts come from running them.
var All = []Compiler{
	{Name: front.GCC, Title: "GCC", Programs: names{"gcc", "g++"}, CMakeIDs: names{"GNU"},
		Reads: CAndCXX, Family: front.GCC, Verdicts: front.GCC, Newest: 1402,
		OpenMP: gccOpenMP, OpenACC: []Step{{0, 201306}, {1000, 201711}},
		CXX: []Step{{0, 1998}, {600, 2014}, {1100, 2017}}, C: []Step{{0, 1989}, {500, 2011}, {800, 2017}, {1500, 2023}}},
	{Name: front.Clang, Title: "Clang", Programs: names{"clang", "clang++", "clang-cl", "armclang", "armclang++"},
		CMakeIDs: names{"Clang", "AppleClang", "ARMClang"},
		Reads:    CAndCXX | CUDA | HIP, Family: front.Clang, Verdicts: front.Clang, Newest: 2201,
		OwnNames: llvmNames, OpenMP: clangOpenMP, CXX: []Step{{0, 2014}, {1600, 2017}}},
	{Name: front.AMDClang, Title: "AMD's Clang", Programs: names{"amdclang", "amdclang++"},
		Reads: CAndCXX | HIP, Family: front.Clang, Verdicts: front.Clang, Newest: 2201, OpenMP: clangOpenMP, OwnNames: amdNames},
	{Name: front.HIPCC, Title: "hipcc", Programs: names{"hipcc"},
		Reads: CAndCXX | CUDA | HIP, Family: front.Clang, Verdicts: front.Clang, Newest: 604, OpenMP: []Step{{0, 202011}}, OwnNames: amdNames},
	{Name: front.NVCC, Title: "nvcc", Programs: names{"nvcc", "nvcc_wrapper"}, CMakeIDs: names{"NVIDIA"},
		Reads: CAndCXX | CUDA, Family: front.GCC, Newest: 1209,
		OpenMP: []Step{{0, 201511}}, OpenMPFlag: "-Xcompiler -fopenmp"},
	{Name: front.NVHPC, Title: "nvc++", Programs: names{"nvc", "nvc++", "pgcc", "pgc++"}, CMakeIDs: names{"NVHPC", "PGI"},
		Reads: CAndCXX | CUDA, Family: front.GCC, Newest: 2501,
		OpenMP: []Step{{0, 202011}}, OpenACC: []Step{{0, 201711}}, OpenMPFlag: "-mp", OpenACCFlag: "-acc"},
	{Name: front.MSVC, Title: "MSVC", Programs: names{"cl"}, CMakeIDs: names{"MSVC"},
		Reads: CAndCXX, Family: front.MSVC, Newest: 1940,
		OpenMP: []Step{{0, 200203}}, CXX: []Step{{0, 2014}}, OpenMPFlag: "/openmp"},
	{Name: front.Intel, Title: "Intel's compiler", Programs: names{"icx", "icpx", "icx-cl", "icx-cc", "dpcpp", "mpiicx", "mpiicpx"},
		CMakeIDs: names{"IntelLLVM"}, Reads: CAndCXX, Family: front.Clang, Newest: 202500,
		OpenMP: []Step{{0, 201811}, {202300, 202011}}, OwnNames: intelNames, OpenMPFlag: "-qopenmp"},
	{Name: front.IntelClassic, Title: "Intel's classic compiler", Programs: names{"icc", "icpc", "icl", "mpiicc", "mpiicpc"},
		CMakeIDs: names{"Intel"}, Reads: CAndCXX, Family: front.GCC, Newest: 202110,
		OpenMP: []Step{{0, 201511}, {1800, 201611}}, OwnNames: llvmNames, OpenMPFlag: "-qopenmp"},
	{Name: front.Cray, Title: "Cray's compiler", Programs: names{"craycc", "craycxx", "crayc++"}, CMakeIDs: names{"Cray", "CrayClang"},
		Reads: CAndCXX | HIP, Family: front.Clang, Newest: 1800,
		OpenMP: []Step{{0, 201511}, {1100, 201811}}, OpenACC: []Step{{0, 201306}}, OpenACCFlag: "-hacc", OwnNames: names{"cray_omp_"}},

	{Name: front.GFortran, Title: "gfortran", Programs: names{"gfortran"}, Reads: Fortran, Verdicts: front.GFortran, Newest: 1402,
		OpenMP: gccOpenMP, OpenACC: []Step{{0, 201306}, {1000, 201711}}},
	{Name: front.Flang, Title: "Flang", Programs: names{"flang", "flang-new", "amdflang", "armflang"}, CMakeIDs: names{"LLVMFlang"},
		Reads: Fortran, Verdicts: front.Flang, Newest: 2201, OpenMP: []Step{{0, 201107}}, OpenACC: []Step{{0, 202211}}},
	{Name: front.NVFortran, Title: "nvfortran", Programs: names{"nvfortran", "pgfortran", "pgf"}, Reads: Fortran, Newest: 2501,
		OpenMP: []Step{{0, 202011}}, OpenACC: []Step{{0, 201711}}, OpenMPFlag: "-mp", OpenACCFlag: "-acc"},
	{Name: front.IntelFortran, Title: "Intel's Fortran compiler", Programs: names{"ifx", "ifort", "mpiifx", "mpiifort"}, Reads: Fortran, Newest: 202500,
		OpenMP: []Step{{0, 201811}, {202300, 202011}}, OpenMPFlag: "-qopenmp"},
	{Name: front.CrayFortran, Title: "Cray's Fortran compiler", Programs: names{"crayftn"}, Reads: Fortran, Newest: 1800,
		OpenMP: []Step{{0, 201511}, {1100, 201811}}, OpenACC: []Step{{0, 201711}}, OpenMPFlag: "-homp", OpenACCFlag: "-hacc"},
}

// unnamed stands for no particular compiler. It has GCC's macros and the newest standards.
var unnamed = Compiler{Reads: CAndCXX | CUDA | HIP, Family: front.GCC}

func find(fits func(*Compiler) bool) *Compiler {
	for i := range All {
		if fits(&All[i]) {
			return &All[i]
		}
	}
	return &unnamed
}

// Of returns the row of a compiler. For an unknown one its Name is empty.
func Of(name front.Compiler) *Compiler {
	return find(func(c *Compiler) bool { return c.Name == name })
}

// OfProgram returns the compiler that runs under a name.
func OfProgram(program string) *Compiler {
	return find(func(c *Compiler) bool {
		// A cross compiler has its target in front of its name.
		return slices.ContainsFunc(c.Programs, func(name string) bool {
			return program == name || name != "cl" && strings.HasSuffix(program, "-"+name)
		})
	})
}

// OfCMakeID returns the compiler that CMake knows by an identifier.
func OfCMakeID(id string) *Compiler {
	return find(func(c *Compiler) bool { return slices.Contains(c.CMakeIDs, id) })
}

// ReleaseOf returns the release of the chosen compiler.
func ReleaseOf(o *front.Options) front.Release { return cmp.Or(o.Release, Of(o.Compiler).Newest) }

// FollowsClang reports whether the chosen compiler is Clang, or judges code as Clang does.
func FollowsClang(o *front.Options) bool { return Of(o.Compiler).Verdicts == front.Clang }

// AddsToOpenMP reports whether the chosen compiler's omp.h may declare a name that the
// specification lacks. With none chosen, any compiler's may.
func AddsToOpenMP(o *front.Options, name string) bool {
	return strings.HasPrefix(name, "ompx_") || find(func(c *Compiler) bool {
		return (o.Compiler == "" || o.Compiler == c.Name) &&
			slices.ContainsFunc(c.OwnNames, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
	}).Name != ""
}

// Flag returns the flag that turns a directive model on.
func (c *Compiler) Flag(model front.Model) string {
	if model == front.OpenACC {
		return cmp.Or(c.OpenACCFlag, "-fopenacc")
	}
	return cmp.Or(c.OpenMPFlag, "-fopenmp")
}

// Standard returns the year of -std=, or else of the compiler's default.
func Standard(o *front.Options) int {
	c := Of(o.Compiler)
	defaults := c.C
	if o.Language == front.CXX {
		defaults = c.CXX
	}
	return cmp.Or(o.Standard, valueAt(int(ReleaseOf(o)), defaults), 2017)
}

// The dates of the specifications' versions.
var (
	openMPDates = []Step{{1, 199810}, {20, 200203}, {25, 200505}, {30, 200805}, {31, 201107}, {40, 201307}, {45, 201511},
		{50, 201811}, {51, 202011}, {52, 202111}, {60, 202411}}
	openACCDates = []Step{{1, 201111}, {20, 201306}, {25, 201510}, {26, 201711}, {27, 201811}, {30, 201911}, {31, 202011},
		{32, 202111}, {33, 202211}, {34, 202506}}
)

// OpenMPDate returns the value of _OPENMP.
func OpenMPDate(o *front.Options) int {
	c, release := Of(o.Compiler), ReleaseOf(o)
	if o.Compiler == front.NVCC && o.Platform == front.Windows {
		c = Of(front.MSVC)
	}
	return cmp.Or(valueAt(o.OpenMPVersion, openMPDates), valueAt(int(release), c.OpenMP), openMPDates[len(openMPDates)-1].Value)
}

// OpenACCDate returns the value of _OPENACC.
func OpenACCDate(o *front.Options) int {
	return cmp.Or(valueAt(o.OpenACCVersion, openACCDates), valueAt(int(ReleaseOf(o)), Of(o.Compiler).OpenACC),
		openACCDates[len(openACCDates)-1].Value)
}

// ClaimedOpenMP returns the version of OpenMP that _OPENMP names.
func ClaimedOpenMP(o *front.Options) (version int) {
	date := OpenMPDate(o)
	for _, step := range openMPDates {
		if step.Value <= date {
			version = step.Since
		}
	}
	return version
}
