package front

// Kind is the kind of a type.
type Kind uint8

const (
	Unknown   Kind = iota // could not be worked out
	Dependent             // depends on a template parameter; known in each instance
	Void
	Bool
	Char
	SChar
	UChar
	WChar
	Char8
	Char16
	Char32
	Short
	UShort
	Int
	UInt
	Long
	ULong
	LongLong
	ULongLong
	Int128
	UInt128
	Half // _Float16, __fp16 and __bf16; CUDA's __half is a class
	Float
	Double
	LongDouble
	Complex // C's _Complex Elem
	NullPtr
	Pointer
	LValueRef
	RValueRef
	Array
	Function
	MemberPointer
	Record // a struct, class or union
	Enumeration
)

// Qualifiers is a set of type qualifiers.
type Qualifiers uint8

const (
	Const Qualifiers = 1 << iota
	Volatile
	Restrict
	Atomic
)

// Values of Type.Len for an array whose length is not a known constant.
const (
	NoLength       = -1 // T[]
	VariableLength = -2 // a variable-length array
	UnknownLength  = -3 // dependent, or could not be worked out
)

// Type is a type with typedefs seen through. A *Type is never nil and never
// changes. Compare types with Identical. Sizes follow the unit's Platform.
type Type struct {
	Kind     Kind
	Qual     Qualifiers // of an array: its elements'; of a function: those of *this
	Variadic bool
	Elem     *Type // what is pointed or referred to, the element, or the result
	Len      int64
	LenExpr  Expr // the bound as written, if any
	Params   []*Type
	Class    *Class // of a Record or MemberPointer
	Enum     *Enum
	Alias    *Typedef     // the name that it was written with, if any
	Fortran  *FortranType // nil in C and C++
	Impl     any          // belongs to the front end
}

var basics = func() (all [NullPtr + 1]Type) {
	for kind := range all {
		all[kind].Kind = Kind(kind)
	}
	return all
}()

// Basic returns the unqualified type of a kind up to LongDouble, or NullPtr.
func Basic(kind Kind) *Type { return &basics[kind] }

// PointerTo returns the type of a pointer to t.
func PointerTo(t *Type) *Type { return &Type{Kind: Pointer, Elem: t} }

// Known reports whether the kind is neither Unknown nor Dependent. What a
// known pointer points to may still be unknown.
func (t *Type) Known() bool { return t.Kind > Dependent }

// FullyKnown reports whether t and every type that it is made of are known.
func (t *Type) FullyKnown() bool {
	for _, param := range t.Params {
		if !param.FullyKnown() {
			return false
		}
	}
	return t.Known() && t.Len != UnknownLength && (t.Elem == nil || t.Elem.FullyKnown())
}

// IsInteger reports whether t is bool, a character or integer type, or an
// unscoped enumeration.
func (t *Type) IsInteger() bool {
	return Bool <= t.Kind && t.Kind <= UInt128 || t.Kind == Enumeration && !t.Enum.Scoped
}

// IsUnsigned reports whether t is an integer type without negative values.
func (t *Type) IsUnsigned() bool {
	switch t.Kind {
	case Bool, UChar, Char8, Char16, Char32, UShort, UInt, ULong, ULongLong, UInt128:
		return true
	}
	return false
}

// IsFloat reports whether t is a real floating type.
func (t *Type) IsFloat() bool { return Half <= t.Kind && t.Kind <= LongDouble }

// IsArithmetic reports whether t is an integer, floating or complex type.
func (t *Type) IsArithmetic() bool { return t.IsInteger() || t.IsFloat() || t.Kind == Complex }

// IsScalar reports whether t is arithmetic, an enumeration or a kind of pointer.
func (t *Type) IsScalar() bool {
	return Bool <= t.Kind && t.Kind <= Pointer || t.Kind == MemberPointer || t.Kind == Enumeration
}

// IsReference reports whether t is an lvalue or rvalue reference.
func (t *Type) IsReference() bool { return t.Kind == LValueRef || t.Kind == RValueRef }

// IsConst reports whether t, or the elements of an array t, are const.
func (t *Type) IsConst() bool { return t.Qual&Const != 0 && t.Kind != Function }

// NonReference returns what t refers to, or t if it is no reference.
func (t *Type) NonReference() *Type {
	if t.IsReference() {
		return t.Elem
	}
	return t
}

// Element returns t without any of its array dimensions.
func (t *Type) Element() *Type {
	for t.Kind == Array {
		t = t.Elem
	}
	return t
}

// Decayed returns the pointer that an array or function converts to, else t.
func (t *Type) Decayed() *Type {
	switch t.Kind {
	case Array:
		return PointerTo(t.Elem)
	case Function:
		return PointerTo(t)
	}
	return t
}

// WithQualifiers returns t with exactly the qualifiers q.
func (t *Type) WithQualifiers(q Qualifiers) *Type {
	if t.Qual == q || t.IsReference() || t.Kind == Function {
		return t
	}
	if q == 0 && t.Alias == nil && t.Impl == nil && t.Kind <= LongDouble {
		return Basic(t.Kind)
	}
	changed := *t
	changed.Qual = q
	if t.Kind == Array {
		changed.Elem = t.Elem.WithQualifiers(q)
	}
	return &changed
}

// Unqualified returns t without its outermost qualifiers.
func (t *Type) Unqualified() *Type { return t.WithQualifiers(0) }

// Identical reports whether a and b are the same known type, qualifiers included.
func Identical(a, b *Type) bool {
	if !a.Known() || a.Kind != b.Kind || a.Qual != b.Qual || a.Len != b.Len || a.Class != b.Class ||
		a.Enum != b.Enum || a.Variadic != b.Variadic || len(a.Params) != len(b.Params) {
		return false
	}
	for i, param := range a.Params {
		if !Identical(param, b.Params[i]) {
			return false
		}
	}
	return a.Elem == nil || Identical(a.Elem, b.Elem)
}
