package compilers

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/hpcvet/hpcvet/front"
)

// The GPUs that are assumed where no flag names one.
const (
	DefaultArch     = 800
	usualGeneration = 9 // of AMD's data-centre GPUs
)

func cuda(b build) bool     { return b.GPU == front.CUDA }
func hip(b build) bool      { return b.GPU == front.HIP }
func device(b build) bool   { return b.Sides == front.DeviceSide }
func arch(b build) int      { return cmp.Or(b.Arch, DefaultArch) }
func separate(b build) bool { return b.RelocatableDeviceCode }

// toolkit is the release of CUDA.
func toolkit(b build) front.Release {
	if b.Compiler == front.NVCC {
		return b.release
	}
	return Of(front.NVCC).Newest
}

// HIPRelease returns the release of HIP.
func HIPRelease(o *front.Options) front.Release {
	if o.Compiler == front.HIPCC {
		return ReleaseOf(o)
	}
	return Of(front.HIPCC).Newest
}

func gpuMacros() []macro {
	clang := like(front.Clang)
	nvidia := func(b build) bool { return cuda(b) && !clang(b) }
	nvcc := func(b build) bool { return nvidia(b) && b.Compiler != front.NVHPC }
	suffixed := func(suffixes string) condition {
		return func(b build) bool {
			return GPU(b.Processor).Arch() != 0 && strings.Contains(suffixes, b.Processor[len(b.Processor)-1:]) && toolkit(b) >= 1209
		}
	}
	// Clang dropped these macros; HIP kept them up to its release 6.
	namesWarpSize := func(b build) bool { return b.Compiler == front.HIPCC && b.release < 700 || familyMajor(b) < 22 }
	return []macro{
		define("__CUDACC__", "1", cuda),
		define("__CUDA__", "1", cuda, clang),
		define("__NVCC__ __NVCC_DIAG_PRAGMA_SUPPORT__", "1", nvcc),
		define("__CUDACC_DEVICE_ATOMIC_BUILTINS__", "1", nvcc, func(b build) bool { return toolkit(b) >= 1208 }),
		define("_NVHPC_CUDA", "1", cuda, by(front.NVHPC)),
		number("__CUDACC_VER_MAJOR__ __CUDA_API_VER_MAJOR__", func(b build) int { return toolkit(b).Major() }, nvidia),
		number("__CUDACC_VER_MINOR__ __CUDA_API_VER_MINOR__", func(b build) int { return toolkit(b).Minor() }, nvidia),
		define("__CUDACC_VER_BUILD__", "86", nvidia),
		{"__CUDA_ARCH_LIST__", func(b build) string { return cmp.Or(b.ArchList, strconv.Itoa(arch(b))) }, []condition{cuda}},
		define("__CUDACC_RDC__", "1", nvidia, separate),
		define("__CLANG_RDC__", "1", clang, separate, func(b build) bool { return cuda(b) || hip(b) }),
		define("__CUDACC_DEBUG__", "1", nvcc, with(front.DeviceDebug)),
		define("__CUDACC_EXTENDED_LAMBDA__", "1", nvidia, func(b build) bool { return b.ExtendedLambda }),
		define("__CUDACC_RELAXED_CONSTEXPR__", "1", nvidia, func(b build) bool { return b.RelaxedConstexpr }),
		define("CUDA_API_PER_THREAD_DEFAULT_STREAM", "1", func(b build) bool { return cuda(b) || hip(b) }, with(front.PerThreadStream)),
		define("__HIP_API_PER_THREAD_DEFAULT_STREAM__ HIP_API_PER_THREAD_DEFAULT_STREAM", "1", hip, with(front.PerThreadStream)),

		define("__HIPCC__ __HIP__ __HIP_PLATFORM_AMD__", "1", hip),
		define("__HIPCC__ __HIP_PLATFORM_NVIDIA__", "1", cuda, with(front.HIPOnNVIDIA)),
		define("__HIP_MEMORY_SCOPE_SINGLETHREAD", "1", hip),
		define("__HIP_MEMORY_SCOPE_WAVEFRONT", "2", hip),
		define("__HIP_MEMORY_SCOPE_WORKGROUP", "3", hip),
		define("__HIP_MEMORY_SCOPE_AGENT", "4", hip),
		define("__HIP_MEMORY_SCOPE_SYSTEM", "5", hip),

		number("__CUDA_ARCH__", arch, device, cuda),
		number("__CUDA_ARCH_SPECIFIC__", arch, device, nvcc, suffixed("a")),
		number("__CUDA_ARCH_FAMILY_SPECIFIC__", arch, device, nvcc, suffixed("af")),
		define("__NVPTX__ __PTX__", "1", device, cuda, clang),
		define("__HIP_DEVICE_COMPILE__", "1", device, cuda, with(front.HIPOnNVIDIA)),
		define("__HIP_DEVICE_COMPILE__ __AMDGCN__ __AMDGPU__ __AMD__", "1", device, hip),
		number("__AMDGCN_WAVEFRONT_SIZE __AMDGCN_WAVEFRONT_SIZE__", func(b build) int { return cmp.Or(b.WarpSize, 64) }, device, hip, namesWarpSize),
	}
}

// processorMacro holds the macros that are named after a GPU.
func processorMacro(name string, o *front.Options) string {
	if o.Sides != front.DeviceSide || !TellsGPUsApart(name) {
		return ""
	}
	gpu := GPU(o.Processor)
	defined := false
	switch o.GPU {
	case front.CUDA:
		defined = strings.HasSuffix(o.Processor, "a") && name == "__CUDA_ARCH_FEAT_SM"+strconv.Itoa(gpu.Arch()/10)+"_ALL"
	case front.HIP:
		defined = name == "__"+strings.ReplaceAll(o.Processor, "-", "_")+"__" ||
			name == "__GFX"+strconv.Itoa(cmp.Or(gpu.Generation(), usualGeneration))+"__"
	}
	if defined {
		return "1"
	}
	return ""
}

// TellsGPUsApart reports whether a macro is defined for some GPUs only, or has a value that depends on the GPU.
func TellsGPUsApart(name string) bool {
	for _, prefix := range [...]string{"__CUDA_ARCH_FEAT_", "__CUDA_ARCH_SPECIFIC", "__CUDA_ARCH_FAMILY", "__gfx", "__GFX", "__AMDGCN_WAVEFRONT_SIZE"} {
		if strings.HasPrefix(name, prefix) {
			return true
		}
	}
	return false
}

// IsDeviceMacro reports whether the compiler defines a name for the device side alone, on some GPU.
func IsDeviceMacro(name string, o *front.Options) bool {
	if o.GPU == front.NoModel {
		return false
	}
	if TellsGPUsApart(name) {
		return strings.HasPrefix(name, "__CUDA") == (o.GPU == front.CUDA)
	}
	if macroTable()[name] == nil {
		return false
	}
	onHost, onDevice := *o, *o
	onHost.Sides, onDevice.Sides = front.HostSide, front.DeviceSide
	return Macro(name, &onHost) == "" && Macro(name, &onDevice) != ""
}
