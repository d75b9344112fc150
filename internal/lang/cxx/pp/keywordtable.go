package pp

import "github.com/hpcvet/hpcvet/internal/lang/token"

// plainKeyword returns the kind of a word, and the groups that have it; 0 stands for all.
func plainKeyword(word string) (token.Kind, dialect) {
	switch word {
	case "asm":
		return token.Asm, 0
	case "auto":
		return token.Auto, 0
	case "break":
		return token.Break, 0
	case "case":
		return token.Case, 0
	case "char":
		return token.CharKw, 0
	case "const":
		return token.Const, 0
	case "continue":
		return token.Continue, 0
	case "default":
		return token.Default, 0
	case "do":
		return token.Do, 0
	case "double":
		return token.Double, 0
	case "else":
		return token.Else, 0
	case "enum":
		return token.Enum, 0
	case "extern":
		return token.Extern, 0
	case "float":
		return token.Float, 0
	case "for":
		return token.For, 0
	case "goto":
		return token.Goto, 0
	case "if":
		return token.If, 0
	case "inline":
		return token.Inline, 0
	case "int":
		return token.Int, 0
	case "long":
		return token.Long, 0
	case "register":
		return token.Register, 0
	case "return":
		return token.Return, 0
	case "short":
		return token.Short, 0
	case "signed":
		return token.Signed, 0
	case "sizeof":
		return token.Sizeof, 0
	case "static":
		return token.Static, 0
	case "struct":
		return token.Struct, 0
	case "switch":
		return token.Switch, 0
	case "typedef":
		return token.Typedef, 0
	case "typeof":
		return token.Typeof, 0
	case "union":
		return token.Union, 0
	case "unsigned":
		return token.Unsigned, 0
	case "void":
		return token.Void, 0
	case "volatile":
		return token.Volatile, 0
	case "while":
		return token.While, 0
	case "restrict":
		return token.Restrict, c99Words
	case "typeof_unqual":
		return token.Typeof, c23Words
	case "alignas":
		return token.Alignas, c23Words | cxxWords
	case "alignof":
		return token.Alignof, c23Words | cxxWords
	case "bool":
		return token.Bool, c23Words | cxxWords
	case "constexpr":
		return token.Constexpr, c23Words | cxxWords
	case "false":
		return token.False, c23Words | cxxWords
	case "nullptr":
		return token.Nullptr, c23Words | cxxWords
	case "static_assert":
		return token.StaticAssert, c23Words | cxxWords
	case "thread_local":
		return token.ThreadLocal, c23Words | cxxWords
	case "true":
		return token.True, c23Words | cxxWords
	case "catch":
		return token.Catch, cxxWords
	case "char16_t":
		return token.Char16, cxxWords
	case "char32_t":
		return token.Char32, cxxWords
	case "class":
		return token.Class, cxxWords
	case "decltype":
		return token.Decltype, cxxWords
	case "delete":
		return token.Delete, cxxWords
	case "explicit":
		return token.Explicit, cxxWords
	case "friend":
		return token.Friend, cxxWords
	case "mutable":
		return token.Mutable, cxxWords
	case "static_cast", "const_cast", "dynamic_cast", "reinterpret_cast":
		return token.NamedCast, cxxWords
	case "namespace":
		return token.Namespace, cxxWords
	case "new":
		return token.New, cxxWords
	case "noexcept":
		return token.Noexcept, cxxWords
	case "operator":
		return token.Operator, cxxWords
	case "private":
		return token.Private, cxxWords
	case "protected":
		return token.Protected, cxxWords
	case "public":
		return token.Public, cxxWords
	case "template":
		return token.Template, cxxWords
	case "this":
		return token.This, cxxWords
	case "throw":
		return token.Throw, cxxWords
	case "try":
		return token.Try, cxxWords
	case "typeid":
		return token.Typeid, cxxWords
	case "typename":
		return token.Typename, cxxWords
	case "using":
		return token.Using, cxxWords
	case "virtual":
		return token.Virtual, cxxWords
	case "wchar_t":
		return token.WChar, cxxWords
	case "char8_t":
		return token.Char8, cxx20Words
	case "co_await":
		return token.CoAwait, cxx20Words
	case "co_return":
		return token.CoReturn, cxx20Words
	case "co_yield":
		return token.CoYield, cxx20Words
	case "concept":
		return token.Concept, cxx20Words
	case "consteval":
		return token.Consteval, cxx20Words
	case "constinit":
		return token.Constinit, cxx20Words
	case "requires":
		return token.Requires, cxx20Words
	}
	if usual := usualSpelling(word); usual != "" {
		kind, _ := scan(usual, 0)
		return kind, cxxWords
	}
	return token.Ident, 0
}

// reservedKeyword is plainKeyword for words that start with an underscore.
func reservedKeyword(word string) (token.Kind, dialect) {
	switch word {
	case "_Alignas":
		return token.Alignas, 0
	case "_Alignof", "__alignof", "__alignof__":
		return token.Alignof, 0
	case "__asm", "__asm__":
		return token.Asm, 0
	case "_Atomic":
		return token.AtomicKw, 0
	case "__attribute", "__attribute__":
		return token.Attribute, 0
	case "__auto_type":
		return token.AutoType, 0
	case "_BitInt", "_ExtInt":
		return token.BitInt, 0
	case "_Bool":
		return token.Bool, 0
	case "__int8":
		return token.CharKw, 0
	case "_Complex", "__complex", "__complex__":
		return token.Complex, 0
	case "__const", "__const__":
		return token.Const, 0
	case "__declspec", "_declspec":
		return token.Declspec, 0
	case "_Float16", "__fp16", "__bf16":
		return token.Float16, 0
	case "_Float128", "__float128", "__float80", "_Float64x":
		return token.Float128, 0
	case "_Generic":
		return token.Generic, 0
	case "__extension__", "__cdecl", "_cdecl", "__stdcall", "_stdcall", "__fastcall",
		"__vectorcall", "__thiscall", "__regcall", "__unaligned", "__ptr32", "__ptr64",
		"__w64", "_Nullable", "_Nonnull", "_Null_unspecified":
		return token.Ignored, 0
	case "__inline", "__inline__", "_inline", "__forceinline":
		return token.Inline, 0
	case "__int32":
		return token.Int, 0
	case "__int64":
		return token.Int64, 0
	case "__int128", "__int128_t":
		return token.Int128, 0
	case "_Noreturn":
		return token.Noreturn, 0
	case "__real", "__real__", "__imag", "__imag__":
		return token.RealImag, 0
	case "__restrict", "__restrict__":
		return token.Restrict, 0
	case "__int16":
		return token.Short, 0
	case "__signed", "__signed__":
		return token.Signed, 0
	case "_Static_assert":
		return token.StaticAssert, 0
	case "_Thread_local", "__thread":
		return token.ThreadLocal, 0
	case "__typeof", "__typeof__", "__typeof_unqual__":
		return token.Typeof, 0
	case "__volatile", "__volatile__":
		return token.Volatile, 0
	case "_Float32":
		return token.Float, c99Words
	case "_Float64", "_Float32x":
		return token.Double, c99Words
	case "__decltype":
		return token.Decltype, cxxWords
	case "__null", "__nullptr":
		return token.Nullptr, cxxWords
	case "__host__", "__device__", "__global__", "__shared__", "__constant__", "__managed__",
		"__launch_bounds__", "__grid_constant__", "__forceinline__", "__noinline__", "__inline_hint__", "__align__",
		"__builtin_align__", "__cluster_dims__", "__block_size__", "__maxnreg__", "__device_builtin__", "__nv_pure__":
		return token.GPUAttr, gpuWords
	}
	return token.Ident, 0
}
