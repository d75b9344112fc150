package pp

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/hpcvet/hpcvet/front"
)

// predefined returns the replacement of a macro that the chosen compiler
// defines for x86-64, or "" if it does not.
func predefined(name string, o *front.Options) string {
	if strings.HasPrefix(name, "__cpp_") {
		return featureMacro(name[len("__cpp_"):], o)
	}
	return cmp.Or(languageMacro(name, o), compilerMacro(name, o), gpuMacro(name, o), deviceMacro(name, o), machineMacro(name))
}

func when(holds bool, value string) string {
	if holds {
		return value
	}
	return ""
}

func isClang(o *front.Options) bool { return o.Compiler == front.Clang || o.Compiler == front.HIPCC }

// standardYear is that of -std=, or else of the compilers' default.
func standardYear(o *front.Options) int { return cmp.Or(o.Standard, 2017) }

// dated is a row of a table whose value depends on a year or version.
type dated struct {
	since int
	value string
}

// latest returns the value of the last row that applies.
func latest(now int, rows ...dated) (value string) {
	for _, row := range rows {
		if row.since <= now {
			value = row.value
		}
	}
	return value
}

func languageMacro(name string, o *front.Options) string {
	cxx := o.Language == front.CXX
	switch name {
	case "__cplusplus":
		return when(cxx, latest(standardYear(o), dated{0, "199711L"}, dated{2011, "201103L"}, dated{2014, "201402L"},
			dated{2017, "201703L"}, dated{2020, "202002L"}, dated{2023, "202302L"}, dated{2026, "202400L"}))
	case "__STDC_VERSION__":
		return when(!cxx, latest(standardYear(o), dated{1999, "199901L"}, dated{2011, "201112L"}, dated{2017, "201710L"},
			dated{2023, "202311L"}))
	case "__STDC__", "__STDC_HOSTED__", "__STDC_UTF_16__", "__STDC_UTF_32__", "__STDC_IEC_559__", "__STDC_EMBED_FOUND__":
		return "1"
	case "__STDC_EMBED_NOT_FOUND__":
		return "0"
	case "__STDC_EMBED_EMPTY__":
		return "2"
	case "__STDCPP_THREADS__":
		return when(cxx, "1")
	case "__STDCPP_DEFAULT_NEW_ALIGNMENT__":
		return when(cxx, "16UL")
	case "__DATE__": // fixed, so that every run gives the same output
		return `"Jan  1 1970"`
	case "__TIME__":
		return `"00:00:00"`
	case "__TIMESTAMP__":
		return `"Thu Jan  1 00:00:00 1970"`
	case "_OPENMP":
		return when(o.Directives == front.OpenMP, openMPDate(o))
	case "_OPENACC":
		return when(o.Directives == front.OpenACC, openACCDate(o))
	}
	return ""
}

func openMPDate(o *front.Options) string {
	usual := 60
	switch o.Compiler {
	case front.Clang, front.HIPCC, front.NVHPC:
		usual = 51
	case front.GCC, front.NVCC:
		usual = 45
	case front.MSVC:
		usual = 20
	}
	return latest(cmp.Or(o.OpenMPVersion, usual), dated{0, "199810"}, dated{20, "200203"}, dated{25, "200505"},
		dated{30, "200805"}, dated{31, "201107"}, dated{40, "201307"}, dated{45, "201511"}, dated{50, "201811"},
		dated{51, "202011"}, dated{52, "202111"}, dated{60, "202411"})
}

func openACCDate(o *front.Options) string {
	usual := 34
	if o.Compiler == front.GCC || o.Compiler == front.NVHPC {
		usual = 26
	}
	return latest(cmp.Or(o.OpenACCVersion, usual), dated{0, "201111"}, dated{20, "201306"}, dated{25, "201510"},
		dated{26, "201711"}, dated{27, "201811"}, dated{30, "201911"}, dated{31, "202011"}, dated{32, "202111"},
		dated{33, "202211"}, dated{34, "202506"})
}

// featureMacro returns the value of __cpp_ and the feature's name.
func featureMacro(feature string, o *front.Options) string {
	if o.Language != front.CXX {
		return ""
	}
	year := standardYear(o)
	switch feature {
	case "rtti", "exceptions":
		return "199711L"
	case "constexpr":
		return latest(year, dated{2011, "200704L"}, dated{2014, "201304L"}, dated{2017, "201603L"}, dated{2020, "201907L"}, dated{2023, "202211L"})
	case "static_assert":
		return latest(year, dated{2011, "200410L"}, dated{2017, "201411L"})
	case "range_based_for":
		return latest(year, dated{2011, "200907L"}, dated{2017, "201603L"})
	case "generic_lambdas":
		return latest(year, dated{2014, "201304L"}, dated{2020, "201707L"})
	case "init_captures":
		return latest(year, dated{2014, "201304L"}, dated{2020, "201803L"})
	case "alias_templates", "variadic_templates", "unicode_characters":
		return when(year >= 2011, "200704L")
	case "attributes", "nsdmi", "user_defined_literals":
		return when(year >= 2011, "200809L")
	case "raw_strings", "ref_qualifiers", "unicode_literals":
		return when(year >= 2011, "200710L")
	case "initializer_lists", "threadsafe_static_init":
		return when(year >= 2011, "200806L")
	case "decltype":
		return when(year >= 2011, "200707L")
	case "lambdas":
		return when(year >= 2011, "200907L")
	case "rvalue_references":
		return when(year >= 2011, "200610L")
	case "delegating_constructors":
		return when(year >= 2011, "200604L")
	case "inheriting_constructors":
		return when(year >= 2011, "201511L")
	case "aggregate_nsdmi", "binary_literals", "decltype_auto", "return_type_deduction", "variable_templates":
		return when(year >= 2014, "201304L")
	case "digit_separators", "sized_deallocation":
		return when(year >= 2014, "201309L")
	case "aggregate_bases", "capture_star_this", "fold_expressions", "hex_float":
		return when(year >= 2017, "201603L")
	case "aligned_new", "guaranteed_copy_elision", "if_constexpr", "inline_variables", "structured_bindings",
		"nontype_template_parameter_auto", "template_auto":
		return when(year >= 2017, "201606L")
	case "enumerator_attributes", "namespace_attributes", "nested_namespace_definitions", "nontype_template_args":
		return when(year >= 2017, "201411L")
	case "template_template_args", "variadic_using":
		return when(year >= 2017, "201611L")
	case "deduction_guides":
		return when(year >= 2017, "201703L")
	case "noexcept_function_type":
		return when(year >= 2017, "201510L")
	case "concepts", "constinit", "impl_three_way_comparison", "using_enum", "constexpr_dynamic_alloc":
		return when(year >= 2020, "201907L")
	case "char8_t", "consteval":
		return when(year >= 2020, "201811L")
	case "conditional_explicit":
		return when(year >= 2020, "201806L")
	case "designated_initializers":
		return when(year >= 2020, "201707L")
	case "impl_coroutine", "aggregate_paren_init":
		return when(year >= 2020, "201902L")
	case "if_consteval":
		return when(year >= 2023, "202106L")
	case "explicit_this_parameter", "multidimensional_subscript", "auto_cast":
		return when(year >= 2023, "202110L")
	case "static_call_operator":
		return when(year >= 2023, "202207L")
	}
	return ""
}

// compilerMacro describes GCC 14, Clang 22, nvc++ 25 or MSVC 19.40. GCC is
// nvcc's host compiler, and stands for no particular one.
func compilerMacro(name string, o *front.Options) string {
	if o.Compiler == front.MSVC {
		return microsoftMacro(name, o)
	}
	clang, cxx := isClang(o), o.Language == front.CXX
	switch name {
	case "__GNUC__":
		return cmp.Or(when(clang, "4"), "14")
	case "__GNUG__":
		return when(cxx, compilerMacro("__GNUC__", o))
	case "__GNUC_MINOR__":
		return "2"
	case "__GNUC_PATCHLEVEL__":
		return cmp.Or(when(clang, "1"), "0")
	case "__VERSION__":
		return cmp.Or(when(clang, `"Clang 22.1.0"`), `"14.2.0"`)
	case "__linux__", "__linux", "__gnu_linux__", "__unix__", "__unix", "__ELF__", "__LP64__", "_LP64", "__GNUC_STDC_INLINE__",
		"__x86_64__", "__x86_64", "__amd64__", "__amd64", "__MMX__", "__SSE__", "__SSE2__":
		return "1"
	case "_GNU_SOURCE", "__EXCEPTIONS", "__GXX_RTTI", "__GXX_WEAK__":
		return when(cxx, "1")
	case "__GXX_EXPERIMENTAL_CXX0X__":
		return when(cxx && standardYear(o) >= 2011, "1")
	case "__clang__", "__llvm__", "__clang_minor__":
		return when(clang, "1")
	case "__clang_major__":
		return when(clang, "22")
	case "__clang_patchlevel__":
		return when(clang, "0")
	case "__clang_version__":
		return when(clang, `"22.1.0"`)
	case "__NVCOMPILER", "__PGI", "__NVCOMPILER_MINOR__", "__PGIC_MINOR__":
		return when(o.Compiler == front.NVHPC, "1")
	case "__NVCOMPILER_MAJOR__", "__PGIC__":
		return when(o.Compiler == front.NVHPC, "25")
	case "__NVCOMPILER_PATCHLEVEL__", "__PGIC_PATCHLEVEL__":
		return when(o.Compiler == front.NVHPC, "0")
	}
	return ""
}

func microsoftMacro(name string, o *front.Options) string {
	switch name {
	case "_MSC_VER":
		return "1940"
	case "_MSC_FULL_VER":
		return "194000000"
	case "_WIN32", "_WIN64", "_MSC_EXTENSIONS":
		return "1"
	case "_M_X64", "_M_AMD64":
		return "100"
	case "_MSVC_LANG":
		return languageMacro("__cplusplus", o)
	case "_CPPRTTI", "_CPPUNWIND":
		return when(o.Language == front.CXX, "1")
	}
	return ""
}

func architecture(o *front.Options) string { return strconv.Itoa(cmp.Or(o.Arch, 800)) }

// gpuMacro holds the macros that both sides of a GPU unit have.
func gpuMacro(name string, o *front.Options) string {
	cuda := o.GPU == front.CUDA
	nvcc := cuda && !isClang(o)
	switch name {
	case "__CUDACC__":
		return when(cuda, "1")
	case "__CUDA__":
		return when(cuda && !nvcc, "1")
	case "__NVCC__", "__NVCC_DIAG_PRAGMA_SUPPORT__":
		return when(nvcc && o.Compiler != front.NVHPC, "1")
	case "_NVHPC_CUDA":
		return when(cuda && o.Compiler == front.NVHPC, "1")
	case "__CUDACC_VER_MAJOR__", "__CUDA_API_VER_MAJOR__":
		return when(nvcc, "12")
	case "__CUDACC_VER_MINOR__", "__CUDA_API_VER_MINOR__":
		return when(nvcc, "9")
	case "__CUDACC_VER_BUILD__":
		return when(nvcc, "86")
	case "__CUDA_ARCH_LIST__":
		return when(nvcc, architecture(o))
	case "__CUDACC_RDC__":
		return when(nvcc && o.RelocatableDeviceCode, "1")
	case "__CLANG_RDC__":
		return when(o.GPU != front.NoModel && !nvcc && o.RelocatableDeviceCode, "1")
	case "__CUDACC_EXTENDED_LAMBDA__":
		return when(nvcc && o.ExtendedLambda, "1")
	case "__CUDACC_RELAXED_CONSTEXPR__":
		return when(nvcc && o.RelaxedConstexpr, "1")
	case "__HIPCC__", "__HIP__", "__HIP_PLATFORM_AMD__":
		return when(o.GPU == front.HIP, "1")
	}
	if scope, ok := strings.CutPrefix(name, "__HIP_MEMORY_SCOPE_"); ok && o.GPU == front.HIP {
		for i, known := range [...]string{"SINGLETHREAD", "WAVEFRONT", "WORKGROUP", "AGENT", "SYSTEM"} {
			if scope == known {
				return strconv.Itoa(i + 1)
			}
		}
	}
	return ""
}

// deviceMacro holds __CUDA_ARCH__ and its kin, which only the device side has.
func deviceMacro(name string, o *front.Options) string {
	if o.Sides != front.DeviceSide {
		return ""
	}
	switch name {
	case "__CUDA_ARCH__":
		return when(o.GPU == front.CUDA, architecture(o))
	case "__NVPTX__", "__PTX__":
		return when(o.GPU == front.CUDA && isClang(o), "1")
	case "__HIP_DEVICE_COMPILE__", "__AMDGCN__", "__AMDGPU__":
		return when(o.GPU == front.HIP, "1")
	// HIP is read for a data-centre GPU, whose warps have 64 threads.
	case "__GFX9__":
		return when(o.GPU == front.HIP, "1")
	case "__AMDGCN_WAVEFRONT_SIZE", "__AMDGCN_WAVEFRONT_SIZE__":
		return when(o.GPU == front.HIP, "64")
	}
	return ""
}

// belongsToCompilers reports whether a macro names a compiler or a platform, so
// that no project's header would define it.
func belongsToCompilers(name string) bool {
	if name[0] != '_' {
		return false
	}
	switch name {
	case "__cplusplus", "_OPENMP", "_OPENACC", "_WIN32", "_WIN64", "__APPLE__", "__MACH__", "__ANDROID__", "__CYGWIN__",
		"__FreeBSD__", "__NetBSD__", "__OpenBSD__", "__QNX__", "_AIX", "__sun", "__EMSCRIPTEN__", "__CUDA__", "__HIP__",
		"__HIPCC__", "__HIP_DEVICE_COMPILE__", "__NVCC__", "__NVPTX__", "__AMDGCN__", "__AMDGPU__", "__i386__", "__arm__",
		"__aarch64__", "__ICC", "_CRAYC":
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
