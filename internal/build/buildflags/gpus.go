package buildflags

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/spec/compilers"
)

// readGPUs reads the flags that name the GPUs to compile for.
func (r *reader) readGPUs() bool {
	if value, ok := r.value("-gencode", "--generate-code"); ok {
		// What follows code= is made from what arch= compiled, and sets no macro.
		for part := range strings.SplitSeq(strings.Trim(value, `"'`), ",") {
			if name, ok := strings.CutPrefix(part, "arch="); ok {
				r.addGPUs(name)
			}
		}
	} else if value, ok := r.value("-arch", "--gpu-architecture"); ok {
		r.addGPUs(cmp.Or(compilers.GPUSets[value], value))
		if strings.HasPrefix(value, "sm_") {
			// Beside sm_90a, nvcc keeps code for later GPUs, which has none of its features.
			r.addGPUs(string(compilers.GPU(value).Portable()))
		}
	} else if value, ok := r.value("--cuda-gpu-arch", "--offload-arch", "--amdgpu-target"); ok {
		r.addGPUs(value)
	} else if value, ok := r.value("--no-offload-arch", "--no-cuda-gpu-arch"); ok {
		gpu, _ := compilers.ParseGPU(value)
		r.GPUs = slices.DeleteFunc(slices.Clone(r.GPUs), func(g compilers.GPU) bool { return g == gpu || value == "all" })
	} else {
		return false
	}
	return true
}

func (f *Flags) addGPUs(text string) {
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(`,"' `, r) }) {
		if gpu, ok := compilers.ParseGPU(word); ok && !slices.Contains(f.GPUs, gpu) {
			f.GPUs = append(f.GPUs, gpu)
		}
	}
}

// OnNVIDIA reports whether HIP is compiled for NVIDIA's platform, where it is CUDA.
func (f *Flags) OnNVIDIA() bool {
	return f.Options.Switches.Has(front.HIPOnNVIDIA) || len(f.GPUs) > 0 && len(f.gpusOf(front.HIP)) == 0
}

func (f *Flags) gpusOf(model front.Model) []compilers.GPU {
	return slices.DeleteFunc(slices.Clone(f.GPUs), func(g compilers.GPU) bool { return (g.Arch() != 0) != (model == front.CUDA) })
}

// Devices returns the options once for each GPU of their model that the flags name.
// The first has the widest warps and the newest architecture, for which code enables the most.
func (f *Flags) Devices(o front.Options) []front.Options {
	gpus := f.gpusOf(o.GPU)
	if len(gpus) == 0 {
		o.Arch = compilers.DefaultArch
		return []front.Options{o}
	}
	slices.SortFunc(gpus, func(a, b compilers.GPU) int {
		return cmp.Or(b.WarpSize()-a.WarpSize(), b.Arch()-a.Arch(), cmp.Compare(b, a))
	})
	var archs []string
	for _, gpu := range slices.Backward(gpus) {
		archs = append(archs, strconv.Itoa(gpu.Arch()))
	}
	all := make([]front.Options, len(gpus))
	for i, gpu := range gpus {
		o.Processor, o.Arch, o.WarpSize = string(gpu), cmp.Or(gpu.Arch(), compilers.DefaultArch), gpu.WarpSize()
		if o.GPU == front.CUDA {
			o.ArchList = strings.Join(slices.Compact(slices.Clone(archs)), ",")
		} else if f.Wave64 {
			o.WarpSize = 64
		}
		all[i] = o
	}
	return all
}
