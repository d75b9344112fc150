// Package token defines the tokens that pass from the preprocessor to the parser.
package token

// Flags are facts about a token's surroundings.
type Flags uint8

const (
	SpaceBefore Flags = 1 << iota
	LineStart         // first on its line
	// Doubtful marks a token that a missing header could change: it is in a
	// branch that an undefined macro chose, or comes from, or directly follows
	// the empty expansion of, a macro defined in such a branch.
	Doubtful
	FirstPrivateFlag // this bit and those above belong to the preprocessor
)

// Token is one token.
type Token struct {
	Text      string // its spelling, without line splices
	Kind      Kind
	Flags     Flags
	File      int32 // where it is spelled
	Offset    int32
	Expansion int32 // the outermost macro invocation, or 0
}

// Kind is the kind of a token. Alternative spellings (and, <%, __inline__,
// _Bool) have the kind of the usual one.
type Kind uint8

const (
	EOF Kind = iota
	Invalid
	Number // a preprocessing number
	Char   // with its prefix and quotes
	String // with its prefix, quotes and suffix

	// DirectiveStart stands for "#pragma omp" or "#pragma acc" in any spelling,
	// and has the text "omp" or "acc". The expanded tokens and PragmaEnd follow.
	DirectiveStart
	PragmaEnd
	// GPUPragma is a whole pragma that changes execution spaces. Its text is
	// "force_cuda_host_device begin", "force_cuda_host_device end" or
	// "exec_check_disable" (for nv_exec_check_disable and hd_warning_disable).
	GPUPragma

	LParen
	RParen
	LBracket
	RBracket
	LBrace
	RBrace
	Semicolon
	Comma
	Colon
	Scope // :: in C too
	Question
	Dot
	DotStar
	Arrow
	ArrowStar
	Ellipsis
	Hash
	HashHash
	Tilde
	Not
	Inc
	Dec
	Plus
	Minus
	Star
	Slash
	Percent
	Amp
	Pipe
	Caret
	AndAnd
	OrOr
	Shl // the parser reads <<< as Shl Less
	Less
	Greater // always a single >; the parser joins >>, >= and >>= by SpaceBefore
	LessEq
	Spaceship
	Equal
	NotEqual
	Assign
	OpAssign // any of += -= *= /= %= &= |= ^= <<=

	Ident

	Alignas
	Alignof
	Asm
	AtomicKw
	Attribute
	Auto
	AutoType
	BitInt
	Bool
	Break
	Case
	Catch
	CharKw
	Char8
	Char16
	Char32
	Class
	CoAwait
	CoReturn
	CoYield
	Complex
	Concept
	Const
	Consteval
	Constexpr
	Constinit
	Continue
	Decltype
	Declspec
	Default
	Delete
	Do
	Double
	Else
	Enum
	Explicit
	Extern
	False
	Float
	Float16
	Float128
	For
	Friend
	Generic
	Goto
	GPUAttr // __device__, __launch_bounds__ and the like
	If
	Ignored // __extension__, calling conventions, nullability
	Inline
	Int
	Int64
	Int128
	Long
	Mutable
	NamedCast // static_cast and its three kin
	Namespace
	New
	Noexcept
	Noreturn
	Nullptr
	Operator
	Private
	Protected
	Public
	RealImag
	Register
	Requires
	Restrict
	Return
	Short
	Signed
	Sizeof
	Static
	StaticAssert
	Struct
	Switch
	Template
	This
	ThreadLocal
	Throw
	True
	Try
	Typedef
	Typeid
	Typename
	Typeof
	Union
	Unsigned
	Using
	Virtual
	Void
	Volatile
	WChar
	While
)

// IsWord reports whether k is an identifier or a keyword.
func (k Kind) IsWord() bool { return k >= Ident }
