package load

import (
	"slices"
	"strings"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/lang/cxx/pp"
	"github.com/hpcvet/hpcvet/internal/lang/token"
)

// libraries lists the portability layers, with a header that brings the model of each and the words that show it in use.
var libraries = [...]struct {
	layer  front.Layers
	header string
	words  []string
}{
	{front.Kokkos, "Kokkos_Core.hpp", []string{"KOKKOS_LAMBDA", "KOKKOS_CLASS_LAMBDA", "KOKKOS_FUNCTION", "KOKKOS_INLINE_FUNCTION", "KOKKOS_FORCEINLINE_FUNCTION", "Kokkos"}},
	{front.RAJA, "RAJA/RAJA.hpp", []string{"RAJA_DEVICE", "RAJA_HOST_DEVICE", "RAJA"}},
	{front.SYCL, "sycl/sycl.hpp", []string{"sycl"}},
}

// impliedHeaders returns the headers of the libraries that a unit uses without including
// them in sight, as it does through a header that is missing.
func impliedHeaders(text string, source *pp.Output) (headers []string) {
	for _, lib := range libraries {
		named := slices.ContainsFunc(lib.words, func(word string) bool { return strings.Contains(text, word) })
		if source.Models.Layers()&lib.layer != 0 || !named && len(source.Missing) == 0 || !source.Models.Exists(lib.header) {
			continue
		}
		for i := 1; i+1 < len(source.Tokens); i++ {
			if t := &source.Tokens[i]; t.Kind == token.Ident && slices.Contains(lib.words, t.Text) && (strings.Contains(t.Text, "_") || source.Tokens[i+1].Kind == token.Scope) {
				headers = append(headers, lib.header)
				break
			}
		}
	}
	return headers
}

// kokkosBackEnd reads the -D flags that choose a back end of Kokkos. Unless they choose
// CUDA, it returns those that take back what the model says of it.
func kokkosBackEnd(macros []string) (onHost bool, undefined []string) {
	defines := func(backEnds ...string) bool {
		return slices.ContainsFunc(macros, func(macro string) bool {
			name, _, _ := strings.Cut(macro, "=")
			backEnd, chooses := strings.CutPrefix(name, "DKOKKOS_ENABLE_")
			return chooses && slices.Contains(backEnds, backEnd)
		})
	}
	onGPU, onCPU := defines("HIP", "SYCL", "OPENMPTARGET", "OPENACC"), defines("SERIAL", "OPENMP", "THREADS", "HPX")
	if defines("CUDA") || !onGPU && !onCPU {
		return false, nil
	}
	return !onGPU, []string{"UKOKKOS_ENABLE_CUDA", "UKOKKOS_ENABLE_CUDA_LAMBDA"}
}

// spaceMacros turns definitions into -D flags. Outside a GPU unit the attributes mean nothing.
func spaceMacros(definitions []string, gpu front.Model) []string {
	flags := make([]string, len(definitions))
	for i, definition := range definitions {
		if gpu == front.NoModel {
			for _, attribute := range []string{"__host__", "__device__", "__global__", "__shared__", "__constant__", "__managed__"} {
				definition = strings.ReplaceAll(definition, attribute, "")
			}
		}
		flags[i] = "D" + definition
	}
	return flags
}
