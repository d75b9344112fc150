package compilers

import "github.com/hpcvet/hpcvet/front"

// platformMacros name the system and describe its types.
func platformMacros() []macro {
	linux := on(front.Linux)
	// GCC and Clang describe the types in macros, and MSVC does not.
	sized := not(like(front.MSVC))
	shortLongDouble := func(b build) bool { return b.Platform == front.Windows || device(b) && b.family == front.Clang }
	return []macro{
		define("__linux__ __linux __gnu_linux__ __unix__ __unix __ELF__ __LP64__ _LP64", "1", linux),
		define("_GNU_SOURCE", "1", linux, cxx),
		define("_WIN32 _WIN64", "1", not(linux)),
		define("__MINGW32__ __MINGW64__", "1", on(front.MinGW)),
		define("__x86_64__ __x86_64 __amd64__ __amd64 __MMX__ __SSE__ __SSE2__", "1", sized),

		define("__SIZEOF_LONG__", "4", sized, not(linux)),
		define("__LONG_WIDTH__", "32", sized, not(linux)),
		define("__LONG_MAX__", "2147483647L", sized, not(linux)),
		define("__SIZEOF_WCHAR_T__ __SIZEOF_WINT_T__", "2", sized, not(linux)),
		define("__WCHAR_TYPE__ __WINT_TYPE__", "unsigned short", sized, not(linux)),
		define("__WCHAR_MAX__ __WINT_MAX__", "65535", sized, not(linux)),
		define("__INT64_TYPE__ __PTRDIFF_TYPE__ __INTPTR_TYPE__ __INTMAX_TYPE__", "long long int", sized, not(linux)),
		define("__UINT64_TYPE__ __SIZE_TYPE__ __UINTPTR_TYPE__ __UINTMAX_TYPE__", "long long unsigned int", sized, not(linux)),
		define("__SIZEOF_LONG_DOUBLE__", "8", sized, shortLongDouble),
		define("__LDBL_MANT_DIG__", "53", sized, shortLongDouble),

		define("__BYTE_ORDER__ __FLOAT_WORD_ORDER__", "__ORDER_LITTLE_ENDIAN__", sized),
		define("__ORDER_LITTLE_ENDIAN__", "1234", sized),
		define("__ORDER_BIG_ENDIAN__", "4321", sized),
		define("__ORDER_PDP_ENDIAN__", "3412", sized),
		define("__ATOMIC_RELAXED __FLT_EVAL_METHOD__", "0", sized),
		define("__ATOMIC_CONSUME", "1", sized),
		define("__ATOMIC_ACQUIRE __SIZEOF_SHORT__ __FLT_RADIX__", "2", sized),
		define("__ATOMIC_RELEASE", "3", sized),
		define("__ATOMIC_ACQ_REL __SIZEOF_INT__ __SIZEOF_FLOAT__ __SIZEOF_WCHAR_T__ __SIZEOF_WINT_T__", "4", sized),
		define("__ATOMIC_SEQ_CST", "5", sized),
		define("__CHAR_BIT__ __SIZEOF_LONG__ __SIZEOF_LONG_LONG__ __SIZEOF_DOUBLE__ __SIZEOF_POINTER__", "8", sized),
		define("__SIZEOF_SIZE_T__ __SIZEOF_PTRDIFF_T__", "8", sized),
		define("__SIZEOF_LONG_DOUBLE__ __SIZEOF_INT128__ __BIGGEST_ALIGNMENT__", "16", sized),
		define("__INT_WIDTH__", "32", sized),
		define("__LONG_WIDTH__ __SIZE_WIDTH__ __PTRDIFF_WIDTH__ __INTPTR_WIDTH__ __LDBL_MANT_DIG__", "64", sized),
		define("__USER_LABEL_PREFIX__ __REGISTER_PREFIX__", "", sized),
		define("__INT8_TYPE__", "signed char", sized),
		define("__UINT8_TYPE__", "unsigned char", sized),
		define("__INT16_TYPE__", "short", sized),
		define("__UINT16_TYPE__ __CHAR16_TYPE__", "unsigned short", sized),
		define("__INT32_TYPE__ __WCHAR_TYPE__ __SIG_ATOMIC_TYPE__", "int", sized),
		define("__UINT32_TYPE__ __CHAR32_TYPE__ __WINT_TYPE__", "unsigned int", sized),
		define("__INT64_TYPE__ __PTRDIFF_TYPE__ __INTPTR_TYPE__ __INTMAX_TYPE__", "long int", sized),
		define("__UINT64_TYPE__ __SIZE_TYPE__ __UINTPTR_TYPE__ __UINTMAX_TYPE__", "long unsigned int", sized),
		define("__SCHAR_MAX__ __INT8_MAX__", "127", sized),
		define("__UINT8_MAX__", "255", sized),
		define("__SHRT_MAX__ __INT16_MAX__", "32767", sized),
		define("__UINT16_MAX__", "65535", sized),
		define("__INT_MAX__ __INT32_MAX__ __WCHAR_MAX__", "2147483647", sized),
		define("__UINT32_MAX__ __WINT_MAX__", "4294967295U", sized),
		define("__LONG_MAX__ __INT64_MAX__ __PTRDIFF_MAX__ __INTPTR_MAX__ __INTMAX_MAX__", "9223372036854775807L", sized),
		define("__LONG_LONG_MAX__", "9223372036854775807LL", sized),
		define("__SIZE_MAX__ __UINT64_MAX__ __UINTPTR_MAX__ __UINTMAX_MAX__", "18446744073709551615UL", sized),
		define("__FLT_MANT_DIG__", "24", sized),
		define("__FLT_DIG__", "6", sized),
		define("__FLT_MAX__", "0x1.fffffep127F", sized),
		define("__FLT_MIN__", "0x1p-126F", sized),
		define("__FLT_EPSILON__", "0x1p-23F", sized),
		define("__FLT_DENORM_MIN__", "0x1p-149F", sized),
		define("__DBL_MANT_DIG__", "53", sized),
		define("__DBL_DIG__", "15", sized),
		define("__DBL_MAX__", "0x1.fffffffffffffp1023", sized),
		define("__DBL_MIN__", "0x1p-1022", sized),
		define("__DBL_EPSILON__", "0x1p-52", sized),
		define("__DBL_DENORM_MIN__", "0x1p-1074", sized),
	}
}
