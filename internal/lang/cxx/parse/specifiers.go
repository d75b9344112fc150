package parse

import (
	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/lang/token"
)

// specifiers is what stands before the declarators of a declaration.
type specifiers struct {
	first int
	typ   *front.Type // nil if no type is written
	attrs []*front.Attr
	tag   front.Object // the class or enumeration that they declare

	typedef, static, extern, threadLocal, register, mutable bool
	inline, constexpr, virtual, explicit, friend            bool
	unknownMacro                                            bool // it may stand for any attribute
	unknownWord                                             bool // the type is one unknown identifier
}

// specifierMode says what follows the specifiers.
type specifierMode uint8

const (
	declarationSpecifiers specifierMode = iota
	parameterSpecifiers
	typeSpecifiers // of a type name
)

// typeOr returns the type, which must have been written.
func (s *specifiers) typeOr(p *parser) *front.Type {
	if s.typ == nil {
		p.fail("a type")
		return unknownType
	}
	return s.typ
}

// basicType collects the keywords of a built-in type.
type basicType struct {
	kind                             front.Kind
	longs                            int
	short, signed, unsigned, complex bool
	written                          bool
}

func (b *basicType) add(keyword token.Kind) {
	b.written = true
	switch keyword {
	case token.Long:
		b.longs++
	case token.Int64:
		b.longs = 2
	case token.Short:
		b.short = true
	case token.Signed:
		b.signed = true
	case token.Unsigned:
		b.unsigned = true
	case token.Complex:
		b.complex = true
	case token.Int:
	default:
		b.kind = basicKinds[keyword]
	}
}

var basicKinds = [...]front.Kind{
	token.Void: front.Void, token.Bool: front.Bool, token.CharKw: front.Char, token.Char8: front.Char8,
	token.Char16: front.Char16, token.Char32: front.Char32, token.WChar: front.WChar, token.Float: front.Float,
	token.Double: front.Double, token.Float16: front.Half, token.Float128: front.LongDouble, token.Int128: front.Int128,
	token.BitInt: front.LongLong,
}

func (b *basicType) result() *front.Type {
	kind := b.kind
	switch {
	case kind == front.Char && b.unsigned:
		return front.Basic(front.UChar)
	case kind == front.Char && b.signed:
		kind = front.SChar
	case kind == front.Double && b.longs > 0:
		kind = front.LongDouble
	case kind != front.Unknown:
	case b.short:
		kind = front.Short
	case b.longs > 1:
		kind = front.LongLong
	case b.longs == 1:
		kind = front.Long
	default:
		kind = front.Int
	}
	if b.unsigned && front.Short <= kind && kind <= front.Int128 {
		kind++ // each unsigned kind follows its signed one
	}
	if b.complex {
		return &front.Type{Kind: front.Complex, Elem: front.Basic(kind)}
	}
	return front.Basic(kind)
}

// specifiers: {storage class | function specifier | qualifier | type | attribute}
func (p *parser) specifiers(mode specifierMode, h *header) specifiers {
	s := specifiers{first: p.at}
	var basic basicType
	var qual front.Qualifiers
	for {
		hasType := s.typ != nil || basic.written
		switch kind := p.kind; {
		case p.atAttribute():
			s.attrs = p.attributes(s.attrs)
		case kind == token.AtomicKw && p.peek(1) == token.LParen:
			p.next()
			p.inParens(func() { s.typ = qualified(p.typeName(), front.Atomic) })
		case isQualifier(kind) || kind == token.AtomicKw:
			qual |= qualifierOf(kind)
			p.next()
		case isBasicTypeKeyword(kind):
			if s.typedef && hasType && p.peek(1) == token.Semicolon && p.demoteKeyword() {
				break
			}
			basic.add(kind)
			basic.unsigned = basic.unsigned || p.text() == "__uint128_t"
			if p.next(); kind == token.BitInt {
				p.skipGroup()
			}
		case mode != typeSpecifiers && p.storageSpecifier(&s):
		case p.kind == token.Ident && hasType && mode == declarationSpecifiers && p.atUnknownMacro(true):
			s.unknownMacro = true
			p.skipMacro()
		case hasType || !p.typeSpecifier(&s, mode, h):
			if basic.written {
				s.typ = basic.result()
			}
			if s.typ == nil && !p.cxx && p.at > s.first && !s.unknownMacro {
				s.typ = intType
			}
			if s.typ != nil {
				s.typ = qualified(s.typ, qual)
			}
			return s
		}
	}
}

func qualifierOf(kind token.Kind) front.Qualifiers {
	switch kind {
	case token.Const:
		return front.Const
	case token.Volatile:
		return front.Volatile
	case token.Restrict:
		return front.Restrict
	}
	return front.Atomic
}

func (p *parser) storageSpecifier(s *specifiers) bool {
	switch p.kind {
	case token.Typedef:
		s.typedef = true
	case token.Static:
		s.static = true
	case token.Extern:
		s.extern = true
		if p.peek(1) == token.String {
			p.next()
		}
	case token.ThreadLocal:
		if s.threadLocal = true; p.text() == "__thread" {
			s.attrs = append(s.attrs, &front.Attr{Span: p.span(p.at), Name: "thread"})
		}
	case token.Register:
		s.register = true
	case token.Mutable:
		s.mutable = true
	case token.Inline:
		s.inline = true
	case token.Constexpr:
		s.constexpr = true
	case token.Consteval:
		s.constexpr = true
		s.attrs = append(s.attrs, &front.Attr{Span: p.span(p.at), Name: "consteval"})
	case token.Virtual:
		s.virtual = true
	case token.Friend:
		s.friend = true
	case token.Constinit:
	case token.Explicit:
		s.explicit = true
		if p.next(); p.kind == token.LParen {
			p.inParens(func() { s.explicit = p.truth(p.expression()) == front.Yes })
		}
		return true
	default:
		return false
	}
	p.next()
	return true
}

// typeSpecifier parses a type that is not built in, or passes over an unknown macro.
func (p *parser) typeSpecifier(s *specifiers, mode specifierMode, h *header) bool {
	switch p.kind {
	case token.Struct, token.Class, token.Union:
		s.typ = p.classSpecifier(s, mode, h)
	case token.Enum:
		s.typ = p.enumSpecifier(s, mode)
	case token.Typeof:
		s.typ = p.typeOfOperand()
	case token.Auto, token.AutoType:
		if !p.cxx && isTypeKeyword(p.peek(1)) {
			p.next()
		} else {
			s.typ = p.placeholder(mode)
		}
	case token.Typename:
		p.next()
		n := p.name(typeOnly)
		s.typ = p.typeNamed(&n)
	case token.Ident, token.Scope, token.Decltype:
		return p.namedTypeSpecifier(s, mode)
	default:
		return false
	}
	return true
}

func (p *parser) namedTypeSpecifier(s *specifiers, mode specifierMode) bool {
	if mode != typeSpecifiers && p.kind == token.Ident && p.atUnknownMacro(false) {
		s.unknownMacro = true
		p.skipMacro()
		return true
	}
	if mode == declarationSpecifiers && p.atNameWithoutType() {
		return false
	}
	if p.isWord("__underlying_type") {
		p.next()
		p.inParens(func() { s.typ = underlyingOf(p.typeName()) })
		return true
	}
	n := p.name(typeOnly)
	if n.found != nil && n.found.template != nil && n.found.template.kind == conceptTemplate {
		return true // it constrains the auto that follows
	}
	s.typ, s.unknownWord = p.typeNamed(&n), n.end == n.first+1 && (n.found == nil || n.found == unknownName)
	return true
}

// mayHideSpace reports whether an unknown macro may stand for an execution space. A
// lone unknown word in the type's place may be one too, as KERNEL for __global__ void.
func (s *specifiers) mayHideSpace() bool {
	return s.unknownMacro || s.unknownWord && !hasAttr(s.attrs, "host", "device", "global", "shared", "constant", "managed")
}

// atNameWithoutType reports whether the name at the cursor is that of a declarator
// with no type before it: a constructor, destructor or conversion, or a macro that stands for a whole heading.
func (p *parser) atNameWithoutType() bool {
	if p.atSimpleName() {
		if p.peek(1) != token.LParen || p.pointerInParens(p.at+1) {
			following := p.peek(1)
			if p.cxx || following != token.Assign && following != token.Semicolon && following != token.Comma {
				return false
			}
			b := p.lookup(p.text(), anyName)
			return b == nil || !b.namesType()
		}
		if class := p.scope.home().class(); class != nil && class.Name == p.text() {
			return true
		}
		b := p.lookup(p.text(), anyName)
		return (b == nil || !b.namesType()) && !isBuiltinTypeName(p.text())
	}
	n := p.peekName()
	if n.kind != front.OrdinaryFunc || n.operator {
		return true
	}
	class := p.scope.home().class()
	constructs := n.qualified && n.text == n.previous || !n.qualified && class != nil && class.Name == n.text
	return constructs && p.kindAt(n.end) == token.LParen && !p.pointerInParens(n.end)
}

func (p *parser) atUnknownMacro(hasType bool) bool {
	if !p.isUnknownMacro(hasType) || isBuiltinTypeName(p.text()) {
		return false
	}
	b := p.lookup(p.text(), anyName)
	return b == nil || b == unknownName
}

func (p *parser) skipMacro() {
	if p.next(); p.kind == token.LParen {
		p.skipGroup()
	}
}

func isBuiltinTypeName(word string) bool { return word == "__underlying_type" }

func underlyingOf(t *front.Type) *front.Type {
	if t.Kind == front.Enumeration {
		return t.Enum.Underlying
	}
	return vagueOf(t)
}

// typeName: specifiers [abstract declarator]
func (p *parser) typeName() *front.Type {
	s := p.specifiers(typeSpecifiers, nil)
	return p.declarator(s.typeOr(p), abstract).typ
}

// typeOfOperand: typeof ( type | expr )
func (p *parser) typeOfOperand() *front.Type {
	dropsQualifiers := len(p.text()) > len("__typeof__")
	p.next()
	t, operand := p.typeOrOperand()
	if operand != nil {
		t = operand.Type()
	}
	if dropsQualifiers {
		return t.Unqualified()
	}
	return t
}

// decltype: decltype ( expr | auto )
func (p *parser) decltype() *front.Type {
	p.next()
	if p.peek(1) == token.Auto && p.peek(2) == token.RParen {
		p.skipGroup()
		return decltypeAuto
	}
	first, t := p.at, unknownType
	m := p.mark()
	p.inParens(func() { t = declaredTypeOf(p.expression()) })
	if isDependent(t) || p.templated && (!t.Known() || p.errors > m.errors) {
		return dependentOn(dependent{spelling: p.spelling(first)})
	}
	return t
}

// declaredTypeOf is decltype(e).
func declaredTypeOf(e front.Expr) *front.Type {
	var named front.Object
	switch e := e.(type) {
	case *front.Ident:
		named = e.Object
	case *front.Member:
		named = e.Object
	}
	if v, isVar := named.(*front.Var); isVar {
		return v.Type
	}
	if f := front.Callee(e); f != nil && f.Kind != front.Constructor && f.Type.Elem.Kind == front.RValueRef {
		return f.Type.Elem
	}
	if e.LValue() && e.Type().Known() && named == nil {
		return referenceTo(e.Type(), front.LValueRef)
	}
	return e.Type()
}
