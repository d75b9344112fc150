package parse

import (
	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/lang/token"
)

// declaratorMode says whether a declarator has a name.
type declaratorMode uint8

const (
	abstract    declaratorMode = iota
	mayBeNamed                 // of a parameter
	named                      // of a member or typedef
	initialised                // named, and a parenthesis after it may start an initialiser
)

type declarator struct {
	typ          *front.Type
	name         name
	attrs        []*front.Attr
	isPack       bool
	unknownMacro bool
	scope        *scope     // in force after the name, which may have entered a class
	signature    *signature // of the parameter list nearest to the name
}

// declarator: {pointer operator} (name | "(" declarator ")") {[bound] | (parameters)}
func (p *parser) declarator(base *front.Type, mode declaratorMode) declarator {
	d := declarator{name: name{pos: p.pos()}}
	outer := p.scope
	p.declaratorOf(base, mode, &d)
	d.scope, p.scope = p.scope, outer
	return d
}

func (p *parser) declaratorOf(t *front.Type, mode declaratorMode, d *declarator) {
	p.nest()
	defer p.unnest()
	t = p.pointerOperators(t, d)
	if p.kind == token.LParen && p.atNestedDeclarator(mode) {
		// What follows the parentheses applies first, so it is read first.
		inner := p.at
		p.skipGroup()
		t = p.suffixes(t, d, false)
		end := p.at
		p.seek(inner)
		d.typ = t
		p.enclosed(func() { p.declaratorOf(t, min(mode, named), d) })
		p.seek(end)
		return
	}
	if mode == mayBeNamed && p.kind == token.Ellipsis && (p.peek(1) == token.Ident || p.packs.used.any() || p.inventsPack()) {
		d.isPack = true
		p.next()
	}
	if mode >= named {
		p.demoteKeyword()
	}
	if mode != abstract && (p.startsName() || p.kind == token.Tilde) {
		p.declaredName(d)
	} else if mode >= named && p.kind != token.Colon {
		p.fail("a name")
	}
	d.attrs = p.attributes(d.attrs)
	d.typ = p.suffixes(t, d, mode == initialised && p.cxx)
}

func (p *parser) atNestedDeclarator(mode declaratorMode) bool {
	at := p.at + 1
	for p.kindAt(at) == token.Ignored || p.kindAt(at) == token.LParen && mode < named || p.atCallingConvention(at) {
		at++
	}
	switch p.kindAt(at) {
	case token.Star, token.Amp, token.AndAnd, token.Caret:
		return mode != abstract || !p.kindAt(p.pastPointers(at+1)).IsWord() && p.kindAt(at+1) != token.Number
	case token.Ident:
		if mode >= named || p.memberPointerAt(at) {
			return true
		}
		b := p.lookup(p.tokens[at].Text, anyName)
		following := p.kindAt(at + 1)
		return mode == mayBeNamed && (b == nil || !b.namesScope()) && (following == token.RParen || following == token.LBracket)
	}
	return mode >= named
}

// memberPointerAt reports whether the text at an index has the shape A::B<...>::*.
func (p *parser) memberPointerAt(at int) bool {
	for p.cxx && p.kindAt(at) == token.Ident {
		if at++; p.kindAt(at) == token.Less {
			at = p.endOfAngles(at)
		}
		if at == 0 || p.kindAt(at) != token.Scope {
			return false
		}
		if at++; p.kindAt(at) == token.Star {
			return true
		}
	}
	return false
}

// pointerOperators: {(* | & | && | class::*) {qualifier}}
func (p *parser) pointerOperators(t *front.Type, d *declarator) *front.Type {
	for {
		switch {
		case p.kind == token.Star:
			if t.IsReference() {
				p.invalid(p.pos(), "there are no pointers to references")
			}
			t = front.PointerTo(t.NonReference())
		case (p.kind == token.Amp || p.kind == token.AndAnd) && p.cxx:
			if t.Kind == front.Void {
				p.invalid(p.pos(), "there are no references to void")
			}
			if p.kind == token.Amp {
				t = referenceTo(t, front.LValueRef)
			} else {
				t = referenceTo(t, front.RValueRef)
			}
		case isQualifier(p.kind) || p.kind == token.AtomicKw:
			t = qualified(t, qualifierOf(p.kind))
		case p.atAttribute():
			d.attrs = p.attributes(d.attrs)
			continue
		case p.kind == token.Ident && p.memberPointerAt(p.at):
			t = p.memberPointerTo(t)
		case p.kind == token.Ident && p.atCallingConvention(p.at):
		case p.kind == token.Ident && p.peek(1) == token.Ident && t.Elem != nil && p.directive == nil && p.lookup(p.text(), anyName) == nil:
			d.unknownMacro = true
		default:
			return t
		}
		p.next()
	}
}

func (p *parser) memberPointerTo(t *front.Type) *front.Type {
	n := p.name(typeOnly)
	p.next()
	class := p.typeNamed(&n)
	if class.Kind == front.Record {
		return &front.Type{Kind: front.MemberPointer, Elem: t, Class: class.Class}
	}
	if class.Kind == front.Dependent {
		return dependentOn(dependent{owner: class, pointee: t})
	}
	if class.Known() {
		p.invalid(n.pos, "'%s' is not a class", class)
	}
	return vagueOf(class)
}

// declaredName parses the name of a declarator, and enters the scope that qualifies it.
func (p *parser) declaredName(d *declarator) {
	if p.atSimpleName() {
		d.name = name{first: p.at, end: p.at + 1, pos: p.pos(), text: p.text()}
		p.next()
		return
	}
	d.name = p.name(typeOnly)
	p.enterQualifier(&d.name)
}

func (p *parser) enterQualifier(n *name) {
	if n.in == nil && n.qualifier != nil {
		if class := p.patternNamed(n.qualifier); class != nil {
			n.in = classOf(class).scope
			n.found = n.in.own(n.key())
		}
	}
	switch {
	case n.in != nil:
		p.enter(n.in)
	case n.qualified:
		// The members of a class that is not known may hide any name.
		class := p.newClass(n.previous, n.pos, p.scope)
		class.Partial, class.Defined, classOf(class).unknownBase = true, true, true
		p.scope = classOf(class).scope
	}
}

// suffixes: {[bound] | (parameters) qualifiers}
func (p *parser) suffixes(t *front.Type, d *declarator, mayInitialise bool) *front.Type {
	switch {
	case p.kind == token.LBracket && p.peek(1) != token.LBracket:
		p.nest()
		defer p.unnest()
		array := p.arrayBound()
		array.Elem = p.suffixes(t, d, false)
		array.Qual = array.Elem.Qual
		if array.Elem.Kind == front.Void || array.Elem.IsReference() {
			p.invalid(p.prev(), "there are no arrays of '%s'", array.Elem)
		}
		return array
	case p.kind != token.LParen:
		return t
	}
	var sig *signature
	if !mayInitialise {
		sig = p.parameters()
	} else if !p.try(asParameters, func() bool { return p.parametersNotInitialiser(&sig) }) {
		return t
	}
	p.functionQualifiers(sig, d)
	d.signature = sig
	return p.bounded(sig.functionType(t))
}

// dependentBound is the Impl of an array type whose length depends on a template parameter.
type dependentBound struct{}

func (p *parser) arrayBound() *front.Type {
	array := &front.Type{Kind: front.Array, Len: front.NoLength}
	p.enclosed(func() {
		for isQualifier(p.kind) || p.kind == token.Static {
			p.next()
		}
		if p.kind == token.Star && p.peek(1) == token.RBracket {
			array.Len = front.VariableLength
			p.next()
		}
		if p.kind == token.RBracket {
			return
		}
		array.LenExpr = p.expression()
		switch value := p.eval(array.LenExpr); {
		case value.Known && value.Int < 0:
			p.invalid(array.LenExpr.Pos(), "the length of an array is negative")
			array.Len = front.UnknownLength
		case value.Known && value.Constant != front.No:
			array.Len = value.Int
		case value.Constant == front.No:
			array.Len = front.VariableLength
		default:
			array.Len = front.UnknownLength
			if p.templated {
				array.Impl = dependentBound{}
			}
		}
	})
	return array
}

// demoteKeyword makes a word that C23 reserved an identifier from here on, since the program declares it.
func (p *parser) demoteKeyword() bool {
	switch kind, word := p.kind, p.text(); {
	case p.cxx || p.inModel():
		return false
	case kind == token.True || kind == token.False || word == "bool" || word == "nullptr":
		for at := p.at; at < p.end; at++ {
			if t := &p.tokens[at]; t.Kind == kind && t.Text == word {
				t.Kind = token.Ident
			}
		}
		p.seek(p.at)
		return true
	}
	return false
}
