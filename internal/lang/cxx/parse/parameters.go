package parse

import (
	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/lang/token"
)

// signature is a parameter list and what follows it.
type signature struct {
	params   []*front.Var
	scope    *scope
	variadic bool
	oldStyle bool // C's () or a list of names, which says nothing of the parameters
	qual     front.Qualifiers
	refQual  front.Kind
	noexcept bool
	result   *front.Type // a trailing one
}

func (p *parser) parametersNotInitialiser(sig **signature) bool {
	paren := p.at
	p.next()
	if !p.startsParameter() {
		return false
	}
	p.seek(paren)
	outer := p.mayInitialise
	p.mayInitialise = true
	*sig = p.parameters()
	p.mayInitialise = outer
	return true
}

func (sig *signature) functionType(result *front.Type) *front.Type {
	if sig.result != nil {
		result = sig.result
	}
	t := &front.Type{Kind: front.Function, Elem: result, Variadic: sig.variadic, Qual: sig.qual}
	if len(sig.params) > 0 {
		t.Params = make([]*front.Type, len(sig.params))
	}
	for i, param := range sig.params {
		t.Params[i] = param.Type.Unqualified()
		if varOf(param).isOpenPack {
			t.Params[i] = dependentOn(dependent{expansion: t.Params[i]})
		}
	}
	return t
}

// parameters: "(" [parameter {, parameter}] [...] ")"
func (p *parser) parameters() *signature {
	sig := &signature{scope: p.push(blockScope)}
	defer p.pop()
	if !p.cxx && p.oldStyleAt(p.at) {
		p.oldStyleParameters(sig)
		return sig
	}
	p.inParens(func() {
		sig.oldStyle = !p.cxx && p.kind == token.RParen
		for p.kind != token.RParen && p.kind != token.Ellipsis {
			if p.mayInitialise && p.startsName() && !isSpecifierKeyword(p.kind) {
				if isType, vague, _ := p.classifyName(); !isType && !vague {
					p.fail("a parameter")
				}
			}
			p.parameterOrPack(sig)
			if !p.accept(token.Comma) {
				break
			}
		}
		sig.variadic = p.accept(token.Ellipsis)
	})
	if len(sig.params) == 1 && sig.params[0].Type.Kind == front.Void && sig.params[0].Name == "" {
		sig.params = nil
	}
	return sig
}

func (p *parser) parameterOrPack(sig *signature) {
	var last *front.Var
	isPack, before := false, len(sig.params)
	sig.params = expand(p, sig.params, func() (*front.Var, bool) {
		last, isPack = p.parameter()
		return last, isPack
	}, func(v *front.Var) *front.Var {
		v.Impl = &varInfo{isOpenPack: true}
		return v
	})
	b := p.define(sig.scope, last.Name, last.Pos)
	if !isPack || varOf(last).isOpenPack {
		b.object, b.isOpenPack = last, isPack
		return
	}
	b.isPack = true
	for _, v := range sig.params[before:] {
		b.pack = append(b.pack, &binding{object: v})
	}
}

// parameter: specifiers declarator [= default]
func (p *parser) parameter() (v *front.Var, isPack bool) {
	p.accept(token.This)
	invented := p.inventedSoFar()
	s := p.specifiers(parameterSpecifiers, nil)
	d := p.declarator(s.typeOr(p), mayBeNamed)
	if p.kind == token.Ident && p.peek(1) != token.Ident && p.directive == nil && d.name.text != "" && p.unit.Missing != nil {
		d = p.declarator(d.typ, mayBeNamed) // the first word was an unknown macro
	}
	v = p.vars.New()
	v.Entity, v.Kind, v.Type, v.Register = p.entity(d.name.text, d.name.pos, p.scope), front.Param, d.typ, s.register
	v.Attrs = p.attributes(append(s.attrs, d.attrs...))
	if d.typ.Kind == front.Array || d.typ.Kind == front.Function {
		v.WrittenType, v.Type = d.typ, d.typ.Decayed()
	}
	if d.isPack {
		p.makeInventedPacks(invented)
	}
	if p.accept(token.Assign) {
		m := p.mark()
		v.Init = p.coerce(p.initializerClause(), v.Type)
		p.forgive(m)
	}
	return v, d.isPack
}

func (p *parser) oldStyleParameters(sig *signature) {
	sig.oldStyle = true
	p.inParens(func() {
		for p.kind == token.Ident {
			v := &front.Var{Entity: p.entity(p.text(), p.pos(), p.scope), Kind: front.Param, Type: intType}
			p.declare(p.scope, v)
			sig.params = append(sig.params, v)
			p.next()
			p.accept(token.Comma)
		}
	})
	for p.kind != token.LBrace && p.kind != token.EOF {
		s := p.specifiers(declarationSpecifiers, nil)
		for more := true; more; more = p.accept(token.Comma) {
			d := p.declarator(s.typeOr(p), named)
			if b := sig.scope.own(d.name.text); b != nil {
				if v, isVar := b.object.(*front.Var); isVar {
					v.Type = d.typ.Decayed()
				}
			}
		}
		p.expect(token.Semicolon, "';'")
	}
}

// functionQualifiers: {const | volatile | & | && | noexcept | throw() | attribute} [-> type]
func (p *parser) functionQualifiers(sig *signature, d *declarator) {
	outer := p.scope
	p.scope = sig.scope
	defer func() { p.scope = outer }()
	for p.cxx {
		switch {
		case isQualifier(p.kind):
			sig.qual |= qualifierOf(p.kind) &^ front.Restrict
			sig.scope.thisQual = sig.qual
			p.next()
		case p.kind == token.Amp && !p.startsOperand(1):
			sig.refQual = front.LValueRef
			p.next()
		case p.kind == token.AndAnd && !p.startsOperand(1):
			sig.refQual = front.RValueRef
			p.next()
		case p.kind == token.Noexcept || p.kind == token.Throw:
			promises := p.kind == token.Noexcept
			if p.next(); p.kind == token.LParen {
				promises = promises && p.peek(1) != token.False || !promises && p.peek(1) == token.RParen
				p.skipGroup()
			}
			sig.noexcept = promises
		case p.atAttribute():
			d.attrs = p.attributes(d.attrs)
		case p.kind == token.Arrow:
			p.next()
			sig.result = p.typeName()
			return
		default:
			return
		}
	}
}

// startsOperand reports whether the token n places ahead can only begin an expression.
func (p *parser) startsOperand(n int) bool {
	kind := p.peek(n)
	if kind == token.Ident {
		word := p.tokens[p.at+n].Text
		return word != "override" && word != "final"
	}
	return kind == token.LParen || kind == token.Number || kind == token.Not
}
