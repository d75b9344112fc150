package buildflags

import (
	"slices"
	"strings"

	"github.com/hpcvet/hpcvet/front"
)

// toggle is a row of the table of flags that turn something on or off.
type toggle struct {
	on, off []string
	set     func(f *Flags, on bool)
	// only is set if no other compiler spells the flag so.
	only front.Compiler
}

func switchFor(s front.Switches) func(*Flags, bool) {
	return func(f *Flags, on bool) { f.Options.Switches.Set(s, on) }
}

func openMP(f *Flags, on bool)     { f.OpenMP = on }
func openMPSIMD(f *Flags, on bool) { f.OpenMPSIMD = on }
func openACC(f *Flags, on bool)    { f.OpenACC = on }

type list = []string

// toggles spells a flag of cl with a hyphen, which cl takes in place of the slash.
var toggles = []toggle{
	{on: list{"-fopenmp", "-openmp", "-mp", "-qsmp"}, off: list{"-fno-openmp", "-openmp-", "-nomp", "-Mnoopenmp"}, set: openMP},
	{on: list{"-qopenmp", "-fiopenmp", "-Qopenmp", "-Qiopenmp"}, off: list{"-qno-openmp", "-fno-iopenmp", "-Qopenmp-", "-Qiopenmp-"},
		set: openMP, only: front.Intel},
	{on: list{"-homp"}, off: list{"-hnoomp"}, set: openMP, only: front.Cray},
	{on: list{"-fopenmp-simd"}, off: list{"-fno-openmp-simd"}, set: openMPSIMD},
	{on: list{"-qopenmp-simd", "-fiopenmp-simd", "-Qopenmp-simd", "-Qiopenmp-simd"}, off: list{"-qno-openmp-simd", "-Qopenmp-simd-"},
		set: openMPSIMD, only: front.Intel},
	{on: list{"-homp_simd"}, off: list{"-hnoomp_simd"}, set: openMPSIMD, only: front.Cray},
	{on: list{"-openmp:experimental"}, only: front.MSVC,
		set: func(f *Flags, _ bool) { f.OpenMP, f.Options.Switches = true, f.Options.Switches|front.MicrosoftSIMD }},
	{on: list{"-openmp:llvm"}, only: front.MSVC,
		set: func(f *Flags, _ bool) { f.OpenMP, f.Options.Switches = true, f.Options.Switches|front.MicrosoftLLVM }},
	{on: list{"-fopenacc", "-acc"}, off: list{"-fno-openacc", "-noacc"}, set: openACC},
	{on: list{"-hacc"}, off: list{"-hnoacc"}, set: openACC, only: front.Cray},

	{on: list{"-fno-exceptions", "--no_exceptions", "--no-exceptions", "-noeh", "-EHs-c-", "-EHs-", "-EHsc-", "-EHa-", "-GX-"},
		off: list{"-fexceptions", "--exceptions", "-EHsc", "-EHs", "-EHa", "-EHac", "-EHcs", "-EHscr", "-GX"}, set: switchFor(front.NoExceptions)},
	{on: list{"-fno-rtti", "--no_rtti", "-GR-"}, off: list{"-frtti", "-GR"}, set: switchFor(front.NoRTTI)},
	{on: list{"-ffast-math", "-Ofast", "-fp:fast"}, off: list{"-fno-fast-math", "-fp:precise", "-fp:strict"}, set: switchFor(front.FastMath)},
	{on: list{"-Zc:__cplusplus"}, off: list{"-Zc:__cplusplus-"}, set: switchFor(front.TrueCplusplus)},
	{on: list{"-G", "--device-debug"}, set: switchFor(front.DeviceDebug)},
	{on: list{"-mwavefrontsize64"}, off: list{"-mno-wavefrontsize64"}, set: func(f *Flags, on bool) { f.Wave64 = on }},

	{on: list{"-fno-openmp-extensions"}, off: list{"-fopenmp-extensions"}, set: func(f *Flags, on bool) { f.Options.NoOpenMPExtensions = on }},
	{on: list{"-fopenmp-force-usm"}, set: func(f *Flags, on bool) { f.Options.UnifiedMemory = on }},
	{on: list{"-fgpu-rdc", "-fcuda-rdc", "-dc", "--device-c"}, off: list{"-fno-gpu-rdc", "-fno-cuda-rdc", "-dw", "--device-w"},
		set: func(f *Flags, on bool) { f.Options.RelocatableDeviceCode = on }},
	{on: list{"--extended-lambda", "-extended-lambda", "--expt-extended-lambda", "-expt-extended-lambda"},
		set: func(f *Flags, on bool) { f.Options.ExtendedLambda = on }},
	{on: list{"--expt-relaxed-constexpr", "-expt-relaxed-constexpr"}, set: func(f *Flags, on bool) { f.Options.RelaxedConstexpr = on }},
	{on: list{"-fno-cuda-host-device-constexpr"}, set: func(f *Flags, on bool) { f.Options.NoHostDeviceConstexpr = on }},
	{on: list{"-foffload-implicit-host-device-templates"}, off: list{"-fno-offload-implicit-host-device-templates"},
		set: func(f *Flags, on bool) { f.Options.ImplicitHostDeviceTemplates = on }},
}

// toggle carries out a flag of the table, and reports whether it is one.
func (f *Flags) toggle(flag string) bool {
	name, _, _ := strings.Cut(flag, "=")
	for _, row := range toggles {
		if on := slices.Contains(row.on, name); on || slices.Contains(row.off, name) {
			row.set(f, on)
			if row.only != "" {
				f.SpelledFor = row.only
			}
			return true
		}
	}
	return false
}

// readCray reads -h WORD,WORD. Other compilers pass -h to the linker, with a library's name.
func (r *reader) readCray() bool {
	words, ok := strings.CutPrefix(r.flag, "-h")
	if ok && words == "" && len(r.rest) > 0 {
		words = r.next()
	}
	for word := range strings.SplitSeq(words, ",") {
		_ = ok && r.toggle("-h"+word)
	}
	return ok
}

// noteMacro reads the macros that stand for a flag.
func (f *Flags) noteMacro(definition string) {
	switch name, _, _ := strings.Cut(definition, "="); name {
	case "__HIP_PLATFORM_NVIDIA__", "__HIP_PLATFORM_NVCC__":
		f.Options.Switches |= front.HIPOnNVIDIA
	case "CUDA_API_PER_THREAD_DEFAULT_STREAM", "HIP_API_PER_THREAD_DEFAULT_STREAM", "__HIP_API_PER_THREAD_DEFAULT_STREAM__":
		f.Options.Switches |= front.PerThreadStream
	}
}
