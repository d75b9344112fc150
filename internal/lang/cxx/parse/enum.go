package parse

import (
	"math"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/lang/token"
)

type enumInfo struct {
	typ         *front.Type
	scope       *scope
	enumerators []*front.Enumerator
}

func enumOf(enum *front.Enum) *enumInfo { return enum.Impl.(*enumInfo) }

// enumSpecifier: enum [class] [name] [: type] ["{" enumerators "}"]
func (p *parser) enumSpecifier(s *specifiers, mode specifierMode) *front.Type {
	p.next()
	scoped := p.accept(token.Class) || p.accept(token.Struct)
	p.attributes(nil)
	n := name{pos: p.pos()}
	if p.startsName() {
		n = p.tagName()
	}
	var underlying *front.Type
	if p.kind == token.Colon && mode == declarationSpecifiers && p.peek(1) != token.Number {
		p.next()
		base := p.specifiers(typeSpecifiers, nil)
		underlying = base.typeOr(p).Unqualified()
	}
	if p.kind != token.LBrace && p.kind != token.Semicolon {
		if t := p.taggedType(&n); t != nil {
			return t
		}
		return unknownType
	}
	home := p.tagHome(&n)
	enum, _ := p.ownTag(home, n.text).(*front.Enum)
	if enum == nil {
		enum = &front.Enum{Entity: p.entity(n.text, n.pos, home), Scoped: scoped, Underlying: intType}
		enum.Impl = &enumInfo{
			typ:   &front.Type{Kind: front.Enumeration, Enum: enum},
			scope: &scope{kind: enumScope, parent: p.scope, owner: enum},
		}
		p.declareTag(home, enum)
	}
	if underlying != nil {
		enum.Underlying = underlying
	}
	if p.kind == token.LBrace {
		p.enumerators(enum, home, underlying != nil || scoped)
	}
	s.tag = enum
	return enumOf(enum).typ
}

func (p *parser) enumerators(enum *front.Enum, home *scope, fixed bool) {
	info, outer := enumOf(enum), p.scope
	t := info.typ
	if !p.cxx && !fixed {
		t = intType
	}
	p.scope = info.scope
	value := front.Value{Constant: front.Yes, Known: true, Int: -1}
	p.recoveringGroup(func() {
		for p.demoteKeyword(); p.kind == token.Ident; p.demoteKeyword() {
			// Until the list ends, an enumerator is a plain integer.
			enumerator := &front.Enumerator{Entity: p.entity(p.text(), p.pos(), info.scope), Type: enum.Underlying}
			enumerator.Access = enum.Access
			p.next()
			p.afterDeclarator(&declarator{})
			if value.Int++; p.accept(token.Assign) {
				if value = p.eval(p.conditional()); !value.Known {
					value = front.Value{}
				} else {
					value.Constant = front.Yes
				}
			}
			if !fixed && value.Known && (value.Int > math.MaxInt32 || value.Int < math.MinInt32) {
				enum.Underlying, enumerator.Type = p.differenceType(), p.differenceType()
			}
			enumerator.Value = value
			info.enumerators = append(info.enumerators, enumerator)
			p.declare(info.scope, enumerator)
			if !enum.Scoped {
				p.declare(home, enumerator)
			}
			if !p.accept(token.Comma) {
				break
			}
		}
	})
	for _, enumerator := range info.enumerators {
		enumerator.Type = t
	}
	p.scope = outer
}
