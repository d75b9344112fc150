package compilers

import (
	"strconv"
	"strings"
)

// GPU is a processor that device code is compiled for, such as sm_80, sm_90a or gfx1100.
type GPU string

// ParseGPU reads compute_80, sm_90a, cc80, gfx90a:xnack+ and the like.
func ParseGPU(word string) (GPU, bool) {
	word, _, _ = strings.Cut(word, ":")
	for _, prefix := range [...]string{"sm_", "compute_", "lto_", "cc"} {
		if rest, ok := strings.CutPrefix(word, prefix); ok {
			gpu := GPU("sm_" + rest)
			return gpu, gpu.Arch() != 0
		}
	}
	return GPU(word), GPU(word).Generation() != 0
}

// Portable returns the NVIDIA architecture without the features that sm_90a or sm_100f add.
func (g GPU) Portable() GPU {
	if !strings.HasPrefix(string(g), "sm_") {
		return g
	}
	return GPU(strings.TrimRight(string(g), "af"))
}

// Arch returns the value of __CUDA_ARCH__, or 0 for a GPU that is not NVIDIA's.
func (g GPU) Arch() int {
	n, err := strconv.Atoi(strings.TrimPrefix(string(g.Portable()), "sm_"))
	if err != nil || n < 10 || n > 999 {
		return 0
	}
	return 10 * n
}

// Generation returns the 9 of gfx90a and the 11 of gfx11-generic, or 0 for a GPU that is not AMD's.
func (g GPU) Generation() int {
	digits, ok := strings.CutPrefix(string(g), "gfx")
	digits, _, generic := strings.Cut(digits, "-")
	if !generic {
		digits = digits[:max(0, len(digits)-2)]
	}
	n, err := strconv.Atoi(digits)
	if !ok || err != nil || n < 0 {
		return 0
	}
	return n
}

// WarpSize returns the threads in a warp, unless a flag asks for others.
func (g GPU) WarpSize() int {
	if generation := g.Generation(); 0 < generation && generation < 10 {
		return 64
	}
	return 32
}

// GPUSets lists what nvcc 12.9 compiles for under the words of -arch that name several GPUs.
var GPUSets = map[string]string{
	"all-major": "sm_50 sm_60 sm_70 sm_80 sm_90 sm_100 sm_120",
	"all": "sm_50 sm_52 sm_53 sm_60 sm_61 sm_62 sm_70 sm_72 sm_75 sm_80 sm_86 sm_87 sm_89 sm_90 " +
		"sm_100 sm_101 sm_103 sm_120 sm_121",
}
