// Package models holds the small headers that stand in for the libraries' own.
//
// The headers are written in the folder headers, in the notation that
// docs/models.md describes. go generate expands them into two sorted text files
// with one declaration or macro on a line. Those are embedded and searched in
// place, so a run pays only for the names that it looks up.
package models

//go:generate go run ../../../tools/gen/models

import (
	"slices"
	"strconv"
	"strings"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/spec/compilers"
)

// Set is the model headers that one unit has included.
type Set struct {
	models   []string
	features []string // the conditions that hold in the unit
}

// NewSet returns what the compiler provides unasked under the options.
func NewSet(options *front.Options) *Set {
	s := &Set{features: featuresOf(options)}
	s.Include("(builtin)")
	switch options.GPU {
	case front.CUDA:
		s.Include("(cuda)")
	case front.HIP:
		s.Include("(hip)")
	}
	return s
}

func featuresOf(options *front.Options) []string {
	choose := func(holds bool, yes, no string) string {
		if holds {
			return yes
		}
		return no
	}
	clang := compilers.FollowsClang(options) || options.GPU == front.HIP
	return []string{
		choose(options.Language == front.CXX, "c++", "c"),
		choose(options.GPU != front.NoModel, "gpu", "nogpu"),
		choose(options.GPU == front.HIP, "hip", "nohip"),
		choose(clang, "clang", "noclang"),
		choose(options.Platform.LongBits() == 32, "narrowlong", ""),
		choose(options.GPU == front.HIP && compilers.HIPRelease(options) < 700 || options.GPU == front.CUDA && clang, "constantwarp", ""),
		choose(options.Standard >= 2020 || options.Standard == 0 && !options.FlagsKnown, "c++20", ""),
	}
}

func (s *Set) has(feature string) bool { return slices.Contains(s.features, feature) }

func (s *Set) meets(conditions string) bool {
	for condition := range strings.FieldsSeq(conditions) {
		if !s.has(condition) {
			return false
		}
	}
	return true
}

func (s *Set) sees(e entry) bool { return slices.Contains(s.models, e.model) && s.meets(e.conditions) }

// Include adds the model of a header, named as in the #include, and reports
// whether there is one.
func (s *Set) Include(header string) bool {
	models, ok := s.modelsOf(header)
	for model := range strings.FieldsSeq(models) {
		if !slices.Contains(s.models, model) {
			s.models = append(s.models, model)
		}
	}
	return ok
}

// Exists reports whether Include would find a model of the header.
func (s *Set) Exists(header string) bool {
	_, ok := s.modelsOf(header)
	return ok
}

// Partial reports whether an included model may lack names that the real header declares.
func (s *Set) Partial() bool {
	return slices.ContainsFunc(s.models, func(model string) bool {
		return !slices.Contains([]string{"builtin", "stddef", "stdbool", "omp", "openacc"}, model)
	})
}

// GPURuntime reports whether the model of the CUDA or HIP runtime is included.
func (s *Set) GPURuntime() bool { return slices.Contains(s.models, "gpu_common") }

// Layers returns the portability libraries whose models are included.
func (s *Set) Layers() (layers front.Layers) {
	for _, model := range s.models {
		layers |= map[string]front.Layers{"kokkos": front.Kokkos, "sycl": front.SYCL, "raja": front.RAJA}[model]
	}
	return layers
}

// modelsOf lists the models that a header brings. Some cover a whole folder.
func (s *Set) modelsOf(header string) (models string, ok bool) {
	for key, folder := header, header; ; key = folder + "/*" {
		for e := range macros.find("<" + key) {
			if s.meets(e.conditions) {
				return e.text, true
			}
		}
		slash := strings.LastIndexByte(folder, '/')
		if slash < 0 {
			return "", false
		}
		folder = folder[:slash]
	}
}

// Macro returns what follows "#define " for a macro of the included models.
func (s *Set) Macro(name string) (definition string, ok bool) {
	for e := range macros.find(name) {
		if s.sees(e) {
			return name + e.text, true
		}
	}
	return "", false
}

// AnyDefines reports whether any model, included or not, has a macro of the name.
func AnyDefines(name string) bool {
	for range macros.find(name) {
		return true
	}
	return false
}

// Decl is one declaration of a model header.
type Decl struct {
	ID   int    // the same under each name that it declares
	Text string // C or C++, free of macros, to be parsed inside its namespace
}

// Find returns the declarations of a name in a namespace, which is "" or a
// path such as "std::chrono". A nested namespace is found as "namespace N {}".
// Operators are named "operator+".
func (s *Set) Find(namespace, name string) []Decl {
	if namespace != "" {
		name = namespace + "::" + name
	}
	var found []Decl
	for e := range declarations.find(name) {
		if !s.sees(e) {
			continue
		}
		if reference, ok := strings.CutPrefix(e.text, "="); ok {
			e = follow(reference)
		}
		// Two models may both open a namespace or declare the same thing.
		if text := s.spell(e.text); !slices.ContainsFunc(found, func(d Decl) bool { return d.Text == text }) {
			found = append(found, Decl{ID: e.offset, Text: text})
		}
	}
	return found
}

// follow returns the entry that "N KEY" refers to: the Nth of that key. A
// declaration of several names, such as an enumeration, is stored only once.
func follow(reference string) entry {
	number, key, _ := strings.Cut(reference, " ")
	n, _ := strconv.Atoi(number)
	return slices.Collect(declarations.find(key))[n]
}

// windowsTypedefs keeps the 64 bits of size_t, int64_t and their kin where long has 32.
var windowsTypedefs = strings.NewReplacer(
	"typedef long long", "typedef long long", "typedef long double", "typedef long double", "typedef long ", "typedef long long ",
	"typedef unsigned long long", "typedef unsigned long long", "typedef unsigned long ", "typedef unsigned long long ",
	"typedef int wchar_t", "typedef unsigned short wchar_t")

// spell fits the words that depend on the unit into a declaration.
func (s *Set) spell(text string) string {
	when := func(feature, words string) string {
		if s.has(feature) {
			return words
		}
		return ""
	}
	if s.has("narrowlong") {
		text = windowsTypedefs.Replace(text)
	}
	text = strings.ReplaceAll(text, " = WARP_SIZE", when("constantwarp", " = __builtin_warp_size()"))
	text = strings.ReplaceAll(text, "constexpr20 ", when("c++20", "constexpr "))
	text = strings.ReplaceAll(text, " OR_0", when("c++", " = 0"))
	text = strings.ReplaceAll(text, "clang_hd ", when("clang", "HD "))
	text = strings.ReplaceAll(text, "HD ", when("gpu", "__host__ __device__ "))
	return strings.ReplaceAll(text, "DEV ", when("gpu", "__device__ "))
}
