package parse

import (
	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/lang/token"
)

// declaredNames is what the latest declaration declared.
type declaredNames struct {
	objects []front.Object
	scope   *scope // of a function's parameters, or nil
}

func (p *parser) record(object front.Object) {
	p.declared.objects = append(p.declared.objects, object)
}

// declarations parses the members of a namespace or class, up to a closing brace.
func (p *parser) declarations() {
	for p.kind != token.RBrace && p.kind != token.EOF {
		p.recoveringDeclaration()
		p.addToOpenRegions()
		p.declared = declaredNames{}
	}
}

func (p *parser) recoveringDeclaration() {
	first, scope := p.at, p.scope
	p.declared = declaredNames{}
	p.declaration(nil)
	p.scope = scope
	if p.broken || p.at == first {
		p.fail("a declaration")
		p.recoverAt(first, p.endOfBadText(first))
	}
}

// declaration parses one declaration of any kind, after the template header h if there is one.
func (p *parser) declaration(h *header) {
	if p.atDirective() {
		p.declarativeDirectives()
		return
	}
	switch p.kind {
	case token.Semicolon:
		p.next()
	case token.GPUPragma:
		p.gpuPragma()
	case token.Namespace:
		p.namespace()
	case token.Using:
		p.usingDeclaration(h)
	case token.Template:
		p.templateDeclaration(h)
	case token.Concept:
		p.concept(h)
	case token.StaticAssert, token.Asm:
		p.next()
		p.skipGroup()
		p.expect(token.Semicolon, "';'")
	case token.Public, token.Protected, token.Private:
		p.access = accessOf(p.kind)
		p.next()
		p.accept(token.Ident) // Qt's "public slots:"
		p.expect(token.Colon, "':'")
	case token.Extern, token.Inline:
		switch following := p.peek(1); {
		case following == token.String:
			p.linkage(h)
		case following == token.Namespace:
			p.namespace()
		case following == token.Template:
			p.skipDeclaration()
		default:
			p.simpleDeclaration(h)
		}
	default:
		p.simpleDeclaration(h)
	}
}

func accessOf(keyword token.Kind) front.Access {
	switch keyword {
	case token.Private:
		return front.Private
	case token.Protected:
		return front.Protected
	}
	return front.Public
}

func (p *parser) skipDeclaration() {
	for p.kind != token.Semicolon && p.kind != token.EOF && p.kind != token.RBrace {
		p.skipGroup()
	}
	p.accept(token.Semicolon)
}

// linkage: extern "C" ("{" declarations "}" | declaration)
func (p *parser) linkage(h *header) {
	outer := p.externC
	p.externC = p.tokens[p.at+1].Text == `"C"`
	if p.peek(2) == token.LBrace {
		p.seek(p.at + 2)
		p.members()
	} else if p.peek(2) == token.Template || p.peek(2) == token.Extern {
		p.seek(p.at + 2)
		p.declaration(h)
	} else {
		p.simpleDeclaration(h)
	}
	p.externC = outer
}

// members: "{" declarations "}". The end of the file closes it too.
func (p *parser) members() {
	p.nest()
	p.next()
	p.declarations()
	p.accept(token.RBrace)
	p.unnest()
}

// simpleDeclaration: specifiers [declarator [initialiser] {, ...}] ; | function definition
func (p *parser) simpleDeclaration(h *header) {
	if p.cxx && p.deductionGuide(h) {
		return
	}
	s := p.specifiers(declarationSpecifiers, h)
	switch {
	case s.typ == nil && s.unknownMacro && !p.startsName() && p.kind != token.Tilde:
		if p.kind != token.RBrace && p.kind != token.EOF {
			p.declaration(h)
		}
		return
	case p.accept(token.Semicolon):
		p.withoutDeclarator(&s)
		return
	case s.typ == nil && p.atLoneMacro():
		p.skipMacro()
		return
	case s.typ != nil && (p.kind == token.LBracket || (p.kind == token.Amp || p.kind == token.AndAnd) && p.peek(1) == token.LBracket):
		p.structuredBinding(&s)
		p.initializerOfBinding()
		p.expect(token.Semicolon, "';'")
		return
	}
	for {
		if ended := p.initDeclarator(&s, h); ended {
			return
		}
		if !p.accept(token.Comma) {
			break
		}
	}
	p.expect(token.Semicolon, "';'")
}

// atLoneMacro reports whether the cursor is at NAME(...) with an unknown name and no body after it.
func (p *parser) atLoneMacro() bool {
	if !p.atSimpleName() || p.peek(1) != token.LParen {
		return false
	}
	if class := p.scope.home().class(); class != nil && class.Name == p.text() {
		return false
	}
	following := p.kindAt(p.after(p.at + 1))
	return following != token.LBrace && following != token.Arrow && (p.cxx || !p.oldStyleAt(p.at+1))
}

// initDeclarator parses and declares one declarator, and reports whether a function's body ended the declaration.
func (p *parser) initDeclarator(s *specifiers, h *header) bool {
	mode := initialised
	if s.typedef || s.typ == nil || p.scope.home().kind == classScope {
		mode = named
	}
	if s.typ == nil && p.cxx && p.atSimpleName() && p.scope.home().kind != classScope {
		return p.headingWithoutType(s)
	}
	base := s.typ
	if base == nil {
		base = voidType
		if !p.cxx {
			base = intType
		}
	}
	var d declarator
	if p.cxx && p.hasAutoParameter() {
		h = p.inventingInto(h, func() { d = p.declarator(base, mode) })
	} else {
		d = p.declarator(base, mode)
	}
	p.afterDeclarator(&d)
	switch {
	case p.broken:
	case s.typedef:
		p.declareTypedef(d.name.text, d.name.pos, d.typ, append(s.attrs, d.attrs...))
	case d.typ.Kind == front.Function:
		defer p.declAttributes(s.attrs, d.attrs)
		return p.function(s, &d, h)
	case s.typ == nil:
		p.fail("a type")
	default:
		p.variable(s, &d, h)
		p.declAttributes(s.attrs, d.attrs)
	}
	return false
}

// afterDeclarator passes over attributes, an assembler name, override and final, and unknown macros.
func (p *parser) afterDeclarator(d *declarator) {
	for {
		switch {
		case p.atAttribute():
			d.attrs = p.attributes(d.attrs)
		case p.kind == token.Asm:
			p.next()
			p.skipGroup()
		case p.isWord("override") || p.isWord("final"):
			p.next()
		case p.kind == token.Ident && p.directive == nil && p.atTrailingMacro():
			d.unknownMacro = true
			p.skipMacro()
		default:
			return
		}
	}
}

func (p *parser) atTrailingMacro() bool {
	at := p.at + 1
	if p.kindAt(at) == token.LParen {
		at = p.after(at)
	}
	switch p.kindAt(at) {
	case token.Semicolon, token.LBrace, token.Assign, token.Comma, token.Colon, token.Ident, token.Attribute:
		b := p.lookup(p.text(), anyName)
		return b == nil || b == unknownName
	}
	return false
}

// headingWithoutType reads NAME(...) { ... } where the unknown macro heads a function.
func (p *parser) headingWithoutType(s *specifiers) bool {
	n := name{pos: p.pos(), text: p.text()}
	p.next()
	if p.kind != token.LParen {
		p.fail("a declaration")
		return false
	}
	if p.skipGroup(); p.kind != token.LBrace {
		p.skipDeclaration()
		return true
	}
	s.unknownMacro = true
	d := declarator{name: n, scope: p.scope, signature: &signature{scope: &scope{parent: p.scope}}}
	d.typ = d.signature.functionType(unknownType)
	f := p.newFunc(s, &d, p.scope.home())
	f.Static = true
	p.publish(f)
	p.definition(f, &d)
	return true
}

func (p *parser) withoutDeclarator(s *specifiers) {
	class, isClass := s.tag.(*front.Class)
	switch {
	case s.friend && s.typ != nil:
		if s.typ.Kind == front.Record {
			p.befriend(s.typ.Class)
		} else {
			p.befriend(nil)
		}
	case isClass && class.Name == "" && !s.typedef:
		p.anonymousMember(class, s)
	case s.tag != nil:
		p.record(s.tag)
	}
}

func (p *parser) declareTypedef(name string, pos front.Pos, t *front.Type, attrs []*front.Attr) {
	if hasAttr(attrs, "vector_size", "ext_vector_type") {
		t = unknownType
	}
	switch {
	case t.Kind == front.Record && t.Class.Name == "":
		t.Class.Name = name
	case t.Kind == front.Enumeration && t.Enum.Name == "":
		t.Enum.Name = name
	}
	home := p.scope.home()
	alias := &front.Typedef{Entity: p.entity(name, pos, home), Type: t}
	alias.Attrs = attrs
	p.declare(home, alias)
	p.record(alias)
}
