package pp

// machineMacro holds the macros that describe the types of x86-64 Linux.
func machineMacro(name string) string {
	switch name {
	case "__ORDER_LITTLE_ENDIAN__", "__BYTE_ORDER__", "__FLOAT_WORD_ORDER__":
		return "1234"
	case "__ORDER_BIG_ENDIAN__":
		return "4321"
	case "__ORDER_PDP_ENDIAN__":
		return "3412"
	case "__ATOMIC_RELAXED", "__FLT_EVAL_METHOD__", "__FINITE_MATH_ONLY__":
		return "0"
	case "__ATOMIC_CONSUME":
		return "1"
	case "__ATOMIC_ACQUIRE", "__SIZEOF_SHORT__", "__FLT_RADIX__":
		return "2"
	case "__ATOMIC_RELEASE":
		return "3"
	case "__ATOMIC_ACQ_REL", "__SIZEOF_INT__", "__SIZEOF_FLOAT__", "__SIZEOF_WCHAR_T__", "__SIZEOF_WINT_T__":
		return "4"
	case "__ATOMIC_SEQ_CST":
		return "5"
	case "__CHAR_BIT__", "__SIZEOF_LONG__", "__SIZEOF_LONG_LONG__", "__SIZEOF_DOUBLE__", "__SIZEOF_POINTER__",
		"__SIZEOF_SIZE_T__", "__SIZEOF_PTRDIFF_T__":
		return "8"
	case "__SIZEOF_LONG_DOUBLE__", "__SIZEOF_INT128__", "__BIGGEST_ALIGNMENT__":
		return "16"
	case "__INT_WIDTH__":
		return "32"
	case "__LONG_WIDTH__", "__SIZE_WIDTH__", "__PTRDIFF_WIDTH__", "__INTPTR_WIDTH__", "__LDBL_MANT_DIG__":
		return "64"
	case "__USER_LABEL_PREFIX__", "__REGISTER_PREFIX__":
		return " "

	case "__INT8_TYPE__":
		return "signed char"
	case "__UINT8_TYPE__":
		return "unsigned char"
	case "__INT16_TYPE__":
		return "short"
	case "__UINT16_TYPE__", "__CHAR16_TYPE__":
		return "unsigned short"
	case "__INT32_TYPE__", "__WCHAR_TYPE__", "__SIG_ATOMIC_TYPE__":
		return "int"
	case "__UINT32_TYPE__", "__CHAR32_TYPE__", "__WINT_TYPE__":
		return "unsigned int"
	case "__INT64_TYPE__", "__PTRDIFF_TYPE__", "__INTPTR_TYPE__", "__INTMAX_TYPE__":
		return "long int"
	case "__UINT64_TYPE__", "__SIZE_TYPE__", "__UINTPTR_TYPE__", "__UINTMAX_TYPE__":
		return "long unsigned int"

	case "__SCHAR_MAX__", "__INT8_MAX__":
		return "127"
	case "__UINT8_MAX__":
		return "255"
	case "__SHRT_MAX__", "__INT16_MAX__":
		return "32767"
	case "__UINT16_MAX__":
		return "65535"
	case "__INT_MAX__", "__INT32_MAX__", "__WCHAR_MAX__":
		return "2147483647"
	case "__UINT32_MAX__", "__WINT_MAX__":
		return "4294967295U"
	case "__LONG_MAX__", "__INT64_MAX__", "__PTRDIFF_MAX__", "__INTPTR_MAX__", "__INTMAX_MAX__":
		return "9223372036854775807L"
	case "__LONG_LONG_MAX__":
		return "9223372036854775807LL"
	case "__SIZE_MAX__", "__UINT64_MAX__", "__UINTPTR_MAX__", "__UINTMAX_MAX__":
		return "18446744073709551615UL"

	case "__FLT_MANT_DIG__":
		return "24"
	case "__FLT_DIG__":
		return "6"
	case "__FLT_MAX__":
		return "0x1.fffffep127F"
	case "__FLT_MIN__":
		return "0x1p-126F"
	case "__FLT_EPSILON__":
		return "0x1p-23F"
	case "__FLT_DENORM_MIN__":
		return "0x1p-149F"
	case "__DBL_MANT_DIG__":
		return "53"
	case "__DBL_DIG__":
		return "15"
	case "__DBL_MAX__":
		return "0x1.fffffffffffffp1023"
	case "__DBL_MIN__":
		return "0x1p-1022"
	case "__DBL_EPSILON__":
		return "0x1p-52"
	case "__DBL_DENORM_MIN__":
		return "0x1p-1074"
	}
	return ""
}
