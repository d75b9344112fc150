package parse

import (
	"strconv"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/lang/token"
)

// placeholder is the Impl of a type that an initialiser decides: auto,
// decltype(auto), or a class template's bare name. Until then it is Unknown.
type placeholder struct {
	exact    bool
	template *template
}

var (
	autoType     = &front.Type{Impl: placeholder{}}
	decltypeAuto = &front.Type{Impl: placeholder{exact: true}}
)

func toBeDeduced(t *template) *front.Type {
	if t.param != nil {
		return dependentType
	}
	return &front.Type{Impl: placeholder{template: t}}
}

func hasPlaceholder(t *front.Type) bool {
	for t.Elem != nil && t.Kind != front.Function {
		t = t.Elem
	}
	_, is := t.Impl.(placeholder)
	return is
}

// placeholder parses auto. In a parameter it stands for a template parameter, named after its token.
func (p *parser) placeholder(mode specifierMode) *front.Type {
	name, pos := "auto:"+strconv.Itoa(p.at), p.pos()
	p.next()
	if mode != parameterSpecifiers {
		return autoType
	}
	if h := p.inventing; h != nil && h.scope.own(name) == nil {
		h.scope.generic = true
		p.addParam(h, &templateParam{header: h, index: len(h.params), name: name, pos: pos, kind: typeArg})
	}
	if b := p.element(p.lookup(name, anyName)); b != nil && b.object != nil {
		return typeOfObject(b.object)
	}
	return unknownType
}

// hasAutoParameter reports whether the declarator at the cursor has a parameter of type auto.
func (p *parser) hasAutoParameter() bool {
	at := p.at
	for ; p.kindAt(at) != token.LParen || p.kindAt(at-1) == token.Operator; at = p.after(at) {
		switch p.kindAt(at) {
		case token.Semicolon, token.Assign, token.LBrace, token.RBrace, token.Comma, token.EOF, token.Colon, token.RParen:
			return false
		}
	}
	for end := p.after(at); at < end; at++ {
		if p.kindAt(at) == token.Auto {
			return true
		}
		if p.kindAt(at) == token.LBracket || p.kindAt(at) == token.LBrace {
			return false // a lambda in an initialiser has its own parameters
		}
	}
	return false
}

// inventingInto runs parse, and returns the header that has got the parameters which auto declared there.
func (p *parser) inventingInto(h *header, parse func()) *header {
	outer, inventing, templated := p.scope, p.inventing, p.templated
	if h == nil {
		h = p.openHeader(nil)
	}
	p.inventing, p.templated = h, true
	parse()
	p.scope, p.inventing, p.templated = outer, inventing, templated
	if len(h.params) == 0 {
		return nil
	}
	return h
}

func (p *parser) inventedSoFar() int {
	if p.inventing == nil {
		return 0
	}
	return len(p.inventing.params)
}

func (p *parser) inventsPack() bool { return p.inventedSoFar() > 0 }

// makeInventedPacks turns the parameters that were invented after the first few into packs.
func (p *parser) makeInventedPacks(few int) {
	for i := few; i < p.inventedSoFar(); i++ {
		p.inventing.params[i].isPack = true
	}
}

// deducePlaceholder replaces the placeholder in a declared type by what the initialiser gives.
func (p *parser) deducePlaceholder(declared *front.Type, init initializer) *front.Type {
	if !hasPlaceholder(declared) {
		return declared
	}
	form, _ := declared.Impl.(placeholder)
	if form.template != nil {
		return qualified(p.deduceClass(form.template, init), declared.Qual)
	}
	if len(init.args) != 1 || init.style == copyListInit {
		return unknownType
	}
	e := init.args[0]
	given := e.Type()
	switch {
	case !given.Known():
		given = vagueOf(given)
	case form.exact:
		return declaredTypeOf(e)
	}
	switch {
	case declared.Kind == front.RValueRef && e.LValue():
		return referenceTo(replacePlaceholder(declared.Elem, given), front.LValueRef)
	case declared.IsReference():
		return referenceTo(replacePlaceholder(declared.Elem, given), declared.Kind)
	}
	return replacePlaceholder(declared, valueType(given))
}

func replacePlaceholder(pattern, given *front.Type) *front.Type {
	if pattern.Kind != front.Pointer {
		return qualified(given, pattern.Qual)
	}
	elem := vagueOf(given)
	if given.Kind == front.Pointer {
		elem = given.Elem
	}
	return qualified(front.PointerTo(replacePlaceholder(pattern.Elem, elem)), pattern.Qual)
}
