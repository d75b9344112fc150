package front

import (
	"strconv"
	"strings"
)

var basicNames = [...]string{
	Unknown: "<unknown>", Dependent: "<dependent>", Void: "void", Bool: "bool", Char: "char",
	SChar: "signed char", UChar: "unsigned char", WChar: "wchar_t", Char8: "char8_t", Char16: "char16_t",
	Char32: "char32_t", Short: "short", UShort: "unsigned short", Int: "int", UInt: "unsigned int",
	Long: "long", ULong: "unsigned long", LongLong: "long long", ULongLong: "unsigned long long",
	Int128: "__int128", UInt128: "unsigned __int128", Half: "_Float16", Float: "float", Double: "double",
	LongDouble: "long double", NullPtr: "nullptr_t",
}

// longestSpelling is how many types one spelling names. A few typedefs can make
// a type whose whole name would not fit in memory.
const longestSpelling = 500

// String spells the type as its language does, with typedefs seen through. The later parts
// of a very long name are spelled "...".
func (t *Type) String() string {
	if t.Fortran != nil {
		return t.spellFortran()
	}
	return t.spell("", new(longestSpelling))
}

// spell writes t around inner, the part of a declarator nearer to the name.
func (t *Type) spell(inner string, room *int) string {
	if *room--; *room < 0 {
		return "..." + inner
	}
	switch t.Kind {
	case Pointer, LValueRef, RValueRef, MemberPointer:
		inner = strings.TrimSpace(t.sigil(room) + t.Qual.prefix() + inner)
		if t.Elem.Kind == Array || t.Elem.Kind == Function {
			inner = "(" + inner + ")"
		}
		return t.Elem.spell(inner, room)
	case Array:
		if t.Len < 0 {
			return t.Elem.spell(inner+"[]", room)
		}
		return t.Elem.spell(inner+"["+strconv.FormatInt(t.Len, 10)+"]", room)
	case Function:
		return t.Elem.spell(inner+t.parameterList(room), room)
	}
	if inner != "" && inner[0] != '[' {
		inner = " " + inner
	}
	return t.Qual.prefix() + t.name(room) + inner
}

func (t *Type) sigil(room *int) string {
	switch {
	case t.Kind == LValueRef:
		return "&"
	case t.Kind == RValueRef:
		return "&&"
	case t.Class != nil:
		return t.Class.qualifiedName(room) + "::*"
	}
	return "*"
}

func (t *Type) name(room *int) string {
	switch {
	case t.Kind == Record:
		return t.Class.qualifiedName(room)
	case t.Kind == Enumeration:
		return t.Enum.qualifiedName(room)
	case t.Kind == Complex:
		return "_Complex " + t.Elem.String()
	case !t.Known() && t.Alias != nil:
		return t.Alias.Name
	}
	return basicNames[t.Kind]
}

func (t *Type) parameterList(room *int) string {
	var params []string
	for _, param := range t.Params {
		params = append(params, param.spell("", room))
	}
	if t.Variadic {
		params = append(params, "...")
	}
	return strings.TrimSpace("(" + strings.Join(params, ", ") + ") " + t.Qual.prefix())
}

func (q Qualifiers) prefix() string {
	text := ""
	for bit, word := range [...]string{"const ", "volatile ", "restrict ", "_Atomic "} {
		if q&(1<<bit) != 0 {
			text += word
		}
	}
	return text
}
