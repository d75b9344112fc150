package parse

import (
	"github.com/hpcvet/hpcvet/internal/lang/token"
)

// This file settles ambiguities by the shape of the text, where lookup cannot
// because a name is unknown.

// endOfAngles returns the index past the > that closes the < at an index, or 0.
func (p *parser) endOfAngles(at int) int {
	const farthest = 512
	depth := 0
	for steps := 0; steps < farthest; at, steps = p.after(at), steps+1 {
		switch p.kindAt(at) {
		case token.Less:
			depth++
		case token.Greater:
			if depth--; depth == 0 {
				return at + 1
			}
		case token.Semicolon, token.RParen, token.RBracket, token.RBrace, token.EOF, token.PragmaEnd, token.Assign, token.OpAssign:
			return 0
		}
	}
	return 0
}

// looksLikeTemplateArgs reports whether the < after an unknown name opens template arguments.
func (p *parser) looksLikeTemplateArgs(less int) bool {
	end := p.endOfAngles(less)
	if end == 0 {
		return false
	}
	compares, lists := false, false
	for at := less; at < end; at = p.after(at) {
		switch p.kindAt(at) {
		case token.AndAnd, token.OrOr, token.Question:
			compares = compares || p.kindAt(at+1) != token.Greater && p.kindAt(at+1) != token.Comma
		case token.Comma:
			lists = true
		}
	}
	switch following := p.kindAt(end); following {
	case token.Scope, token.LBrace, token.RParen, token.Comma, token.Semicolon, token.Ellipsis, token.Shl, token.RBracket,
		token.AndAnd, token.OrOr, token.Question, token.Equal, token.NotEqual, token.Const, token.Operator, token.Colon, token.PragmaEnd:
		return true
	case token.Greater:
		return p.closing != byBracket || !p.joined(end, token.Greater)
	case token.LParen, token.Star, token.Amp:
		return !compares
	case token.Ident, token.GPUAttr, token.Restrict, token.Attribute, token.Volatile:
		return !compares && (!lists || p.kindAt(end+1) != token.RParen || p.body == nil || p.inventing != nil)
	case token.Assign:
		return !p.joined(end, token.Assign)
	}
	return false
}

func isSpecifierKeyword(kind token.Kind) bool {
	switch kind {
	case token.Typedef, token.Static, token.Extern, token.Register, token.ThreadLocal, token.Inline, token.Constexpr,
		token.Consteval, token.Constinit, token.Virtual, token.Explicit, token.Friend, token.Mutable, token.Noreturn,
		token.Alignas, token.Attribute, token.Declspec, token.GPUAttr:
		return true
	}
	return isTypeKeyword(kind)
}

func isTypeKeyword(kind token.Kind) bool {
	switch kind {
	case token.Const, token.Volatile, token.Restrict, token.AtomicKw, token.Struct, token.Class, token.Union, token.Enum,
		token.Typename, token.Typeof, token.Auto, token.AutoType:
		return true
	}
	return isBasicTypeKeyword(kind)
}

func isBasicTypeKeyword(kind token.Kind) bool {
	switch kind {
	case token.Void, token.Bool, token.CharKw, token.Char8, token.Char16, token.Char32, token.WChar, token.Short, token.Int,
		token.Long, token.Signed, token.Unsigned, token.Float, token.Double, token.Float16, token.Float128, token.Int64,
		token.Int128, token.Complex, token.BitInt:
		return true
	}
	return false
}

func isQualifier(kind token.Kind) bool {
	return kind == token.Const || kind == token.Volatile || kind == token.Restrict
}

// pastPointers returns the index after any *, & and qualifiers.
func (p *parser) pastPointers(at int) int {
	for {
		if kind := p.kindAt(at); kind != token.Star && kind != token.Amp && kind != token.AndAnd && !isQualifier(kind) {
			return at
		}
		at++
	}
}

// startsType reports whether a type name starts at the cursor. An unknown name
// is one if only a type could be followed by what follows it.
func (p *parser) startsType() bool {
	if isTypeKeyword(p.kind) || p.kind == token.Attribute {
		return true
	}
	isType, vague, end := p.classifyName()
	if !vague {
		return isType
	}
	past := p.pastPointers(end)
	closer := p.kindAt(past)
	return past > end && (closer == token.RParen || closer == token.Greater || closer == token.Comma || closer == token.Ellipsis) ||
		p.pointerInParens(end)
}

// classifyName looks at the name at the cursor, if there is one, and says where it ends.
func (p *parser) classifyName() (isType, vague bool, end int) {
	if p.atSimpleName() {
		b := p.lookup(p.text(), anyName)
		for b != nil && b.isPack {
			if len(b.pack) == 0 {
				return b.object != nil && b.namesType(), false, p.at + 1
			}
			b = b.pack[0]
		}
		if b == nil || b.vague != nil {
			return isBuiltinTypeName(p.text()), !isBuiltinTypeName(p.text()), p.at + 1
		}
		return b.namesType() || b.template != nil && p.peek(1) == token.Auto, false, p.at + 1
	}
	if !p.startsName() {
		return false, false, p.at
	}
	n := p.peekName()
	constrains := n.found != nil && n.found.template != nil && p.kindAt(n.end) == token.Auto
	return n.isType() || constrains, n.isVague() && n.kind == 0 && !n.operator, n.end
}

// pointerInParens reports whether the text at an index has the shape (*name)( or (*name)[.
func (p *parser) pointerInParens(at int) bool {
	if p.kindAt(at) != token.LParen {
		return false
	}
	inner := at + 1
	for p.kindAt(inner) == token.Ignored || p.atCallingConvention(inner) {
		inner++
	}
	for p.kindAt(inner) == token.Ident && p.kindAt(inner+1) == token.Scope {
		inner += 2
	}
	following := p.kindAt(p.after(at))
	return p.pastPointers(inner) > inner && (following == token.LParen || following == token.LBracket)
}

// atCallingConvention reports whether an unknown macro stands at an index as in (WINAPI *name)(...).
func (p *parser) atCallingConvention(at int) bool {
	return p.body == nil && p.kindAt(at) == token.Ident && p.kindAt(at-1) == token.LParen && p.kindAt(at+1) == token.Star &&
		p.kindAt(at+3) == token.RParen && p.kindAt(at+4) == token.LParen && p.lookup(p.tokens[at].Text, anyName) == nil
}

// startsDeclaration reports whether a statement or condition is a declaration.
func (p *parser) startsDeclaration() bool {
	if isBasicTypeKeyword(p.kind) {
		return !p.convertsAt(p.at + 1)
	}
	if p.kind == token.Typename {
		m := p.mark()
		p.next()
		p.name(typeOnly)
		converts := p.convertsAt(p.at)
		p.rewind(m)
		return !converts
	}
	if isSpecifierKeyword(p.kind) {
		return true
	}
	isType, vague, end := p.classifyName()
	if !vague {
		return isType && !p.convertsAt(end)
	}
	past := p.pastPointers(end)
	switch following := p.kindAt(past); {
	case past == end:
		return following == token.Ident || isSpecifierKeyword(following)
	case following == token.Ident:
		switch p.kindAt(past + 1) {
		case token.Ident:
			return p.kindAt(end) == token.Star // an unknown macro qualifies the pointer
		case token.Assign, token.Semicolon, token.Comma, token.LBracket, token.Colon, token.LParen, token.LBrace:
			return p.kindAt(end) != token.AndAnd || p.kindAt(past+1) == token.Assign || p.kindAt(past+1) == token.Colon
		}
	}
	return false
}

// convertsAt reports whether what follows a type name makes an expression of it: T(x) or T{x}.
func (p *parser) convertsAt(at int) bool {
	if !p.cxx || p.kindAt(at) != token.LParen {
		return p.cxx && p.kindAt(at) == token.LBrace
	}
	inner := p.pastPointers(at + 1)
	following := p.kindAt(p.after(at))
	onlyName := p.kindAt(inner) == token.Ident && p.kindAt(inner+1) == token.RParen
	declares := following == token.Assign || following == token.LBracket || following == token.Comma && p.kindAt(p.after(at)+1) == token.Ident || following == token.Semicolon && inner > at+1
	return !(onlyName && declares) && !p.pointerInParens(at)
}

// startsParameter reports whether the text after a declarator's ( is a parameter, not an initialiser.
func (p *parser) startsParameter() bool {
	if p.kind == token.RParen || p.kind == token.Ellipsis || p.kind == token.This && p.peek(1).IsWord() ||
		isSpecifierKeyword(p.kind) || p.atAttribute() {
		return true
	}
	isType, vague, end := p.classifyName()
	return isType || vague && (p.body == nil || p.kindAt(end) == token.Ident || p.startsType())
}

// castsByShape reports whether (name) at the cursor, with an unknown name, is a cast.
func (p *parser) castsByShape() bool {
	switch following := p.kindAt(p.after(p.at)); following {
	case token.Ident, token.Number, token.Char, token.String, token.Tilde, token.Not, token.Sizeof, token.This, token.New,
		token.Nullptr, token.True, token.False, token.NamedCast, token.LParen:
		return true
	case token.LBrace:
		return p.closing == byBracket && p.kindAt(p.at-1) != token.Ident
	default:
		return isBasicTypeKeyword(following)
	}
}

// isUnknownMacro reports whether the unknown word at the cursor stands in front
// of, or among, the specifiers of a declaration, and so is neither its type nor its name.
func (p *parser) isUnknownMacro(hasType bool) bool {
	at := p.at + 1
	if p.kindAt(at) == token.LParen {
		at = p.after(at)
		following := p.kindAt(at)
		if hasType {
			// A function's declarator may be followed by words too.
			return following == token.Ident && p.kindAt(at+1) == token.LParen && p.kindAt(p.after(at+1)) == token.LBrace && p.cxx
		}
		switch following {
		case token.Ident:
			return p.cxx && p.kindAt(at+1) != token.Semicolon
		case token.Template, token.Tilde, token.Using, token.Namespace:
			return true
		case token.Attribute:
			return false
		}
		return isSpecifierKeyword(following) && !isQualifier(following) && (p.cxx || !p.oldStyleAt(p.at+1))
	}
	for isQualifier(p.kindAt(at)) {
		at++
	}
	switch following := p.kindAt(at); {
	case hasType:
		if following == token.Ident {
			return p.kindAt(at+1) != token.Semicolon && p.kindAt(at+1) != token.Assign || p.lookup(p.text(), anyName) == nil
		}
		return following == token.Star || following == token.Amp || following == token.Operator || following == token.GPUAttr
	case following == token.Ident:
		return p.wordStartsType(at)
	case following == token.Operator:
		return p.kindAt(at+1).IsWord() && p.kindAt(at+1) != token.New && p.kindAt(at+1) != token.Delete
	case following == token.GPUAttr || following == token.Attribute || following == token.Declspec:
		for ; p.kindAt(at) == token.GPUAttr || p.kindAt(at) == token.Attribute || p.kindAt(at) == token.Declspec; at++ {
			if p.kindAt(at+1) == token.LParen {
				at = p.after(at+1) - 1
			}
		}
		return isSpecifierKeyword(p.kindAt(at)) || p.kindAt(at) == token.Ident && p.wordStartsType(at)
	default:
		return isSpecifierKeyword(following) || following == token.Tilde || following == token.Template || following == token.Decltype ||
			following == token.Namespace || following == token.Using
	}
}

// wordStartsType reports whether the name at an index is followed by a declarator, or is a constructor's.
func (p *parser) wordStartsType(at int) bool {
	word, previous := p.tokens[at].Text, ""
	if class := p.scope.home().class(); class != nil {
		previous = class.Name
	}
	for at++; ; at++ {
		if p.kindAt(at) == token.Less {
			if at = p.endOfAngles(at); at == 0 {
				return false
			}
		}
		if p.kindAt(at) != token.Scope {
			break
		}
		if at++; p.kindAt(at) != token.Ident {
			return p.kindAt(at) == token.Tilde
		}
		word, previous = p.tokens[at].Text, word
	}
	if p.kindAt(at) == token.LParen {
		return word == previous
	}
	following := p.kindAt(p.pastPointers(at))
	return following == token.Ident || following == token.Operator || isSpecifierKeyword(following) && following != token.Attribute
}

// oldStyleAt reports whether the parenthesis at an index holds only names, as in a definition before C89.
func (p *parser) oldStyleAt(paren int) bool {
	at := paren + 1
	for p.kindAt(at) == token.Ident && p.kindAt(at+1) == token.Comma {
		at += 2
	}
	if p.kindAt(at) != token.Ident || p.kindAt(at+1) != token.RParen {
		return false
	}
	first := p.tokens[paren+1].Text
	if b := p.lookup(first, anyName); b != nil && b.namesType() {
		return false
	}
	const farthest = 256
	for at += 2; at < paren+farthest; at++ {
		switch p.kindAt(at) {
		case token.LBrace:
			return p.kindAt(at-1) == token.Semicolon || at == p.after(paren)
		case token.EOF, token.Assign:
			return false
		case token.Semicolon, token.Comma:
			if at == p.after(paren) {
				return false
			}
		}
	}
	return false
}
