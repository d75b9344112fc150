package compilers

import "github.com/hpcvet/hpcvet/front"

// languageMacros are those of the C and C++ standards.
func languageMacros() []macro {
	msvc := like(front.MSVC)
	cxxDates := []Step{{0, 199711}, {2011, 201103}, {2014, 201402}, {2017, 201703}, {2020, 202002}, {2023, 202302}, {2026, 202400}}
	return []macro{
		define("__cplusplus", "199711L", cxx, by(front.MSVC), not(with(front.TrueCplusplus)), func(b build) bool { return b.FlagsKnown }),
		dated("__cplusplus", cxx, cxxDates...),
		dated("_MSVC_LANG", func(b build) bool { return cxx(b) && !gnu(b) }, cxxDates...),
		dated("__STDC_VERSION__", not(cxx), Step{1999, 199901}, Step{2011, 201112}, Step{2017, 201710}, Step{2023, 202311}),
		define("__STDC__", "1", gnu),
		define("__STDC_HOSTED__ __STDC_UTF_16__ __STDC_UTF_32__ __STDC_EMBED_FOUND__", "1"),
		define("__STDC_IEC_559__", "1", not(msvc), not(with(front.FastMath))),
		define("__STDC_EMBED_NOT_FOUND__", "0"),
		define("__STDC_EMBED_EMPTY__", "2"),
		define("__STDCPP_THREADS__", "1", cxx, since(2011)),
		define("__STDCPP_DEFAULT_NEW_ALIGNMENT__", "16UL", cxx, func(b build) bool { return b.year >= 2017 || b.family == front.Clang }),
		// Fixed, so that every run gives the same output.
		define("__DATE__", `"Jan  1 1970"`),
		define("__TIME__", `"00:00:00"`),
		define("__TIMESTAMP__", `"Thu Jan  1 00:00:00 1970"`),

		define("__cpp_exceptions", "199711L", cxx, not(with(front.NoExceptions))),
		define("__cpp_hex_float", "201603L", cxx, func(b build) bool { return b.year >= 2017 || b.family == front.GCC }),
		define("__cpp_static_call_operator", "202207L", cxx, since(2011), like(front.Clang), func(b build) bool { return familyMajor(b) >= 16 }),
		define("__cpp_threadsafe_static_init", "200806L", cxx, since(2011), func(b build) bool { return !device(b) || b.family != front.Clang }),
		define("__cpp_rtti", "199711L", cxx, not(with(front.NoRTTI))),
		dated("__cpp_constexpr", cxx, Step{2011, 200704}, Step{2014, 201304}, Step{2017, 201603}, Step{2020, 201907}, Step{2023, 202211}),
		dated("__cpp_static_assert", cxx, Step{2011, 200410}, Step{2017, 201411}),
		dated("__cpp_range_based_for", cxx, Step{2011, 200907}, Step{2017, 201603}),
		dated("__cpp_generic_lambdas", cxx, Step{2014, 201304}, Step{2020, 201707}),
		dated("__cpp_init_captures", cxx, Step{2014, 201304}, Step{2020, 201803}),
		dated("__cpp_alias_templates __cpp_variadic_templates __cpp_unicode_characters", cxx, Step{2011, 200704}),
		dated("__cpp_attributes __cpp_nsdmi __cpp_user_defined_literals", cxx, Step{2011, 200809}),
		dated("__cpp_raw_strings __cpp_ref_qualifiers __cpp_unicode_literals", cxx, Step{2011, 200710}),
		dated("__cpp_initializer_lists", cxx, Step{2011, 200806}),
		dated("__cpp_decltype", cxx, Step{2011, 200707}),
		dated("__cpp_lambdas", cxx, Step{2011, 200907}),
		dated("__cpp_rvalue_references", cxx, Step{2011, 200610}),
		dated("__cpp_delegating_constructors", cxx, Step{2011, 200604}),
		dated("__cpp_inheriting_constructors", cxx, Step{2011, 201511}),
		dated("__cpp_aggregate_nsdmi __cpp_binary_literals __cpp_decltype_auto __cpp_return_type_deduction", cxx, Step{2014, 201304}),
		dated("__cpp_variable_templates", cxx, Step{2014, 201304}),
		dated("__cpp_digit_separators __cpp_sized_deallocation", cxx, Step{2014, 201309}),
		dated("__cpp_aggregate_bases __cpp_capture_star_this __cpp_fold_expressions", cxx, Step{2017, 201603}),
		dated("__cpp_aligned_new __cpp_guaranteed_copy_elision __cpp_if_constexpr __cpp_inline_variables", cxx, Step{2017, 201606}),
		dated("__cpp_structured_bindings __cpp_nontype_template_parameter_auto __cpp_template_auto", cxx, Step{2017, 201606}),
		dated("__cpp_enumerator_attributes __cpp_namespace_attributes __cpp_nested_namespace_definitions __cpp_nontype_template_args", cxx, Step{2017, 201411}),
		dated("__cpp_template_template_args __cpp_variadic_using", cxx, Step{2017, 201611}),
		dated("__cpp_deduction_guides", cxx, Step{2017, 201703}),
		dated("__cpp_noexcept_function_type", cxx, Step{2017, 201510}),
		dated("__cpp_concepts __cpp_constinit __cpp_impl_three_way_comparison __cpp_using_enum", cxx, Step{2020, 201907}),
		dated("__cpp_constexpr_dynamic_alloc", cxx, Step{2020, 201907}),
		dated("__cpp_char8_t __cpp_consteval", cxx, Step{2020, 201811}),
		dated("__cpp_conditional_explicit", cxx, Step{2020, 201806}),
		dated("__cpp_designated_initializers", cxx, Step{2020, 201707}),
		dated("__cpp_impl_coroutine __cpp_aggregate_paren_init", cxx, Step{2020, 201902}),
		dated("__cpp_if_consteval", cxx, Step{2023, 202106}),
		dated("__cpp_explicit_this_parameter __cpp_multidimensional_subscript __cpp_auto_cast", cxx, Step{2023, 202110}),
		dated("__cpp_static_call_operator", cxx, Step{2023, 202207}),
	}
}
