package parse

import (
	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/lang/fortran/scan"
)

func (p *parser) commonBlock(name string, pos front.Pos) *front.CommonBlock {
	s := p.scope
	if s.commons == nil {
		s.commons = map[string]*front.CommonBlock{}
	}
	if s.commons[name] == nil {
		s.commons[name] = &front.CommonBlock{Entity: p.entity(name, pos)}
	}
	return s.commons[name]
}

// commonStatement = { [ "/" [ name ] "/" ] name [ "(" bounds ")" ] [ "," ] }
func (p *parser) commonStatement() {
	var block *front.CommonBlock
	for !p.is(scan.EOS) && !p.failed {
		switch pos := p.pos(); {
		case p.accept(scan.Slash) && !p.accept(scan.Slash):
			block = p.commonBlock(p.name())
			p.expect(scan.Slash)
		case p.pos() != pos || p.accept(scan.Concat) || block == nil:
			block = p.commonBlock("", pos)
		}
		v := p.declare(p.name())
		if p.is(scan.LParen) {
			v.setShape(p.arraySpec())
		}
		v.Kind, v.info.Common, block.Members = front.Global, block, append(block.Members, &v.Var)
		p.accept(scan.Comma)
	}
}

// namelistStatement = { "/" name "/" name { "," name } [ "," ] }
func (p *parser) namelistStatement() {
	var group *front.Namelist
	for !p.is(scan.EOS) && !p.failed {
		if group == nil || p.is(scan.Slash) {
			p.expect(scan.Slash)
			name, pos := p.name()
			if group, _ = p.scope.names[name].(*front.Namelist); group == nil {
				group = &front.Namelist{Entity: p.entity(name, pos)}
				p.scope.names[name] = group
			}
			p.expect(scan.Slash)
		}
		if v := p.mentioned(p.name()); v != nil {
			if group.Members = append(group.Members, v); p.owns(v.Pos) {
				v.Fortran.Attributes |= front.InNamelist
			}
		}
		p.accept(scan.Comma)
	}
}

// mentioned returns the variable that a statement names without declaring it, if it is known.
func (p *parser) mentioned(name string, pos front.Pos) *front.Var {
	found := p.lookup(name)
	if found.object != nil || found.unknown || name == "" {
		v, _ := found.object.(*front.Var)
		return v
	} else if !p.specified {
		return p.declareImplicitly(name, pos)
	}
	return &p.declare(name, pos).Var
}

// equivalenceStatement = "(" object { "," object } ")" { "," "(" ... ")" }
func (p *parser) equivalenceStatement() {
	for more := true; more; more = p.accept(scan.Comma) {
		var set []front.Expr
		var vars []*variable
		for more := p.expect(scan.LParen); more; more = p.accept(scan.Comma) {
			v := p.declare(p.word(), p.pos())
			object := front.Expr(p.ident())
			for p.is(scan.LParen) { // its bounds may be declared later
				args := p.arguments()
				object = &front.ArrayRef{Typed: p.typed(object.Pos(), unknown), X: object, Subscripts: args}
			}
			set, vars = append(set, object), append(vars, v)
		}
		p.expect(scan.RParen)
		for _, v := range vars {
			v.info.Equivalences = append(v.info.Equivalences, set)
		}
	}
}

// dataStatement = { objects "/" values "/" [ "," ] }. It only notes which variables are saved.
func (p *parser) dataStatement() {
	for !p.is(scan.EOS) && !p.failed {
		switch {
		case p.accept(scan.Slash):
			p.skipDataValues()
		case p.is(scan.Name) && p.peek(1).Kind == scan.Assign: // the control of an implied do
			for !p.is(scan.RParen) && !p.is(scan.EOS) {
				p.at = max(p.at+1, scan.SkipParentheses(p.tokens, p.at))
			}
		case p.is(scan.Name):
			if v := p.mentioned(p.name()); v != nil && v.Kind == front.Local && p.owns(v.Pos) {
				v.Fortran.Attributes |= front.Save
				v.Static = true
			}
			for p.skipParentheses(); p.accept(scan.Percent); p.skipParentheses() {
				p.name()
			}
		default:
			p.at++
		}
	}
}

func (p *parser) skipDataValues() {
	for !p.is(scan.Slash) && !p.is(scan.EOS) {
		p.at = max(p.at+1, scan.SkipParentheses(p.tokens, p.at))
	}
	p.expect(scan.Slash)
}

// crayPointers = "(" pointer "," pointee [ "(" bounds ")" ] ")" { "," ... }
func (p *parser) crayPointers() {
	for more := true; more; more = p.accept(scan.Comma) {
		p.expect(scan.LParen)
		pointer := p.declare(p.name())
		pointer.setType(scalar(front.IntegerCategory, 8))
		p.expect(scan.Comma)
		pointee := p.declare(p.name())
		if pointee.info.CrayPointer = &pointer.Var; p.is(scan.LParen) {
			pointee.setShape(p.arraySpec())
		}
		p.expect(scan.RParen)
	}
}
