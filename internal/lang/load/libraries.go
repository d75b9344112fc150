package load

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/lang/cxx/pp"
)

// library is a portability layer whose macros stand for execution spaces.
type library struct {
	prefix  string // of its macros
	headers string // how the names of its headers begin
	definer string // the header that defines the macros
	macros  string // one definition a line
}

var libraries = [...]library{
	{"KOKKOS_", "Kokkos_", "Kokkos_Macros.hpp", `KOKKOS_FUNCTION=__host__ __device__
KOKKOS_INLINE_FUNCTION=__host__ __device__ inline
KOKKOS_FORCEINLINE_FUNCTION=__host__ __device__ inline
KOKKOS_RELOCATABLE_FUNCTION=__host__ __device__
KOKKOS_DEFAULTED_FUNCTION=inline
KOKKOS_INLINE_FUNCTION_DELETED=inline
KOKKOS_LAMBDA=[=] __host__ __device__
KOKKOS_CLASS_LAMBDA=[=, *this] __host__ __device__
KOKKOS_RESTRICT=`},
	{"RAJA_", "RAJA/", "RAJA.hpp", `RAJA_HOST_DEVICE=__host__ __device__
RAJA_DEVICE=__device__
RAJA_HOST=__host__
RAJA_INLINE=inline
RAJA_RESTRICT=
RAJA_UNUSED_ARG(name)=`},
}

// libraryMacros returns the macros of the libraries that a unit uses without
// their headers being at hand. Where the real header is read, it decides.
func libraryMacros(text string, source *pp.Output) []string {
	var macros []string
	for _, lib := range libraries {
		missing := slices.ContainsFunc(source.Missing, func(h front.MissingHeader) bool { return strings.HasPrefix(h.Name, lib.headers) })
		defined := slices.ContainsFunc(source.Files, func(path string) bool { return filepath.Base(path) == lib.definer })
		if !defined && (missing || strings.Contains(text, lib.prefix)) {
			macros = append(macros, strings.Split(lib.macros, "\n")...)
		}
	}
	return macros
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
