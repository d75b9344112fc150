package front

// Language is the base language of a unit. CUDA and HIP units are CXX, and CUDA Fortran is Fortran.
type Language uint8

const (
	C Language = iota
	CXX
	Fortran
)

// Model is a programming model.
type Model uint8

const (
	NoModel Model = iota
	OpenMP
	OpenACC
	CUDA
	HIP
)

func (m Model) String() string { return [...]string{"none", "OpenMP", "OpenACC", "CUDA", "HIP"}[m] }

// Layers is a set of portability libraries.
type Layers uint8

const (
	Kokkos Layers = 1 << iota
	SYCL
	RAJA
)

// Compiler is a dialect, spelled as in the -compiler option.
type Compiler string

const (
	AnyCompiler Compiler = ""
	Clang       Compiler = "clang"
	GCC         Compiler = "gcc"
	NVCC        Compiler = "nvcc"
	NVHPC       Compiler = "nvc++"
	HIPCC       Compiler = "hipcc"
	MSVC        Compiler = "msvc"

	AMDClang     Compiler = "amdclang"
	Intel        Compiler = "icx"
	IntelClassic Compiler = "icc"
	Cray         Compiler = "cray"

	Flang        Compiler = "flang"
	GFortran     Compiler = "gfortran"
	NVFortran    Compiler = "nvfortran"
	IntelFortran Compiler = "ifx"
	CrayFortran  Compiler = "crayftn"
)

// Sides is a set of the two sides of a GPU program.
type Sides uint8

const (
	HostSide Sides = 1 << iota
	DeviceSide
	BothSides = HostSide | DeviceSide
)

// Options are the settings under which a unit was read.
type Options struct {
	Language  Language
	Standard  int  // the year of -std=, such as 1999 or 2017; 0 if not given
	FixedForm bool // of Fortran
	Compiler  Compiler
	Toolchain
	// Possible and Strict are the options of those names. Strict includes Possible.
	Possible, Strict bool

	// Directives is the directive model of this reading, or NoModel. A file
	// that uses both is read once for each.
	Directives Model
	// OpenMPVersion and OpenACCVersion are ten times the version that was
	// asked for (45 is 4.5), or 0 if none was.
	OpenMPVersion, OpenACCVersion int
	NoOpenMPExtensions            bool
	// NotEnabled is set when a compile command was given that leaves the
	// directive model off, so that the compiler ignores the directives.
	NotEnabled bool
	// UnifiedMemory is set when a flag lets a device's regions use the host's memory.
	UnifiedMemory bool
	// HostBackEnd is set when flags choose a back end of Kokkos that runs on the host.
	HostBackEnd bool

	GPU Model // CUDA, HIP or NoModel
	// Sides is what this reading stands for: both sides, unless the source
	// differs between them and is read once for each.
	Sides                       Sides
	Arch                        int // the value of __CUDA_ARCH__
	RelocatableDeviceCode       bool
	ExtendedLambda              bool
	RelaxedConstexpr            bool
	NoHostDeviceConstexpr       bool
	ImplicitHostDeviceTemplates bool
	// FlagsKnown is set when the flags are a whole compile command, so that a
	// flag's absence means that the build lacks it.
	FlagsKnown bool
}

// WantsPossible reports whether possible bugs are asked for.
func (o *Options) WantsPossible() bool { return o.Possible || o.Strict }

// Version returns the version asked for the reading's directive model, or 0.
func (o *Options) Version() int {
	if o.Directives == OpenACC {
		return o.OpenACCVersion
	}
	return o.OpenMPVersion
}
