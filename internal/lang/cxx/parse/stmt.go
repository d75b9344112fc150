package parse

import (
	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/lang/token"
)

// block: "{" {statement} "}"
func (p *parser) block() *front.Block {
	first, block := p.at, &front.Block{}
	if p.kind != token.LBrace {
		p.fail("'{'")
	}
	closing, sections, declared, body := p.closing, p.sections, p.declared, p.body
	p.closing, p.sections = byBracket, false
	if body == nil {
		p.body = &bodyState{f: &front.Func{Type: &front.Type{Kind: front.Function, Elem: unknownType}}}
	}
	p.push(blockScope)
	for p.next(); p.kind != token.RBrace && p.kind != token.EOF && p.kind != token.PragmaEnd; {
		if p.atDirective() && p.atDirectiveOnDeclaration() {
			block.Stmts = p.directivesOnStatement(block.Stmts)
		} else {
			block.Stmts = append(block.Stmts, p.statement(front.InBlock))
		}
	}
	p.pop()
	if !p.accept(token.RBrace) && p.kind != token.EOF {
		p.fail("'}'")
	}
	p.closing, p.sections, p.declared, p.body = closing, sections, declared, body
	block.Span = p.span(first)
	return block
}

// statement parses one statement. One that fails costs only itself.
func (p *parser) statement(placement front.Placement) front.Stmt {
	first, scope := p.at, p.scope
	if p.broken {
		return &front.BadStmt{Span: p.span(first)}
	}
	p.nest()
	s := p.anyStatement(placement)
	p.unnest()
	if p.broken {
		p.scope = scope
		if p.kindAt(first) == token.RBrace {
			p.recoverAt(first, first)
		} else {
			p.recoverAt(first, p.endOfBadText(first))
		}
		return &front.BadStmt{Span: p.span(first)}
	}
	return s
}

// substatement parses the body of an if, a loop or a directive, which is a scope of its own.
func (p *parser) substatement() front.Stmt {
	if p.kind == token.LBrace || p.kind == token.If || p.kind == token.For {
		return p.statement(front.AsStatement)
	}
	p.push(blockScope)
	defer p.pop()
	return p.statement(front.AsStatement)
}

func (p *parser) anyStatement(placement front.Placement) front.Stmt {
	first := p.at
	if p.atDirective() {
		return p.directiveStatement(placement)
	}
	switch p.kind {
	case token.LBrace:
		return p.block()
	case token.Semicolon:
		p.next()
		return &front.Empty{Span: p.span(first)}
	case token.If:
		return p.ifStatement()
	case token.For:
		return p.forStatement()
	case token.While:
		return p.whileStatement()
	case token.Do:
		return p.doStatement()
	case token.Switch:
		return p.switchStatement()
	case token.Case, token.Default:
		return p.caseStatement()
	case token.Break, token.Continue, token.Return, token.CoReturn, token.Goto:
		return p.jump()
	case token.Try:
		p.next()
		try := &front.Try{Body: p.block(), Handlers: p.handlers()}
		try.Span = p.span(first)
		return try
	case token.Asm:
		return p.asm()
	case token.GPUPragma:
		p.next()
		return p.statement(placement)
	case token.Hash:
		// nvcc takes a macro that expands to #pragma unroll.
		if macro := p.tokens[first].Expansion; macro != 0 {
			for p.kind != token.EOF && p.tokens[p.at].Expansion == macro && p.kind != token.For {
				p.next()
			}
			return p.statement(placement)
		}
	case token.Ident:
		if p.peek(1) == token.Colon {
			return p.label()
		}
		if p.isWord("__label__") {
			p.skipDeclaration()
			return &front.Empty{Span: p.span(first)}
		}
	case token.LBracket, token.Attribute, token.Ignored:
		if p.atAttribute() && p.attributesOfStatement() {
			return p.statement(placement)
		}
	}
	return p.simpleStatement()
}

// attributesOfStatement passes over attributes, unless they belong to a declaration.
func (p *parser) attributesOfStatement() bool {
	m := p.mark()
	p.attributes(nil)
	if !p.startsDeclaration() {
		return true
	}
	p.rewind(m)
	return false
}

// simpleStatement: declaration | expression ;
func (p *parser) simpleStatement() front.Stmt {
	first := p.at
	switch p.kind {
	case token.Using, token.Namespace, token.StaticAssert:
	default:
		if !p.atAttribute() && !p.startsDeclaration() {
			s := &front.ExprStmt{X: p.expression()}
			p.expect(token.Semicolon, "';'")
			s.Span = p.span(first)
			return s
		}
	}
	p.declared = declaredNames{}
	p.declaration(nil)
	return &front.DeclStmt{Span: p.span(first), Vars: p.declaredVars()}
}

// handlers: {catch "(" (parameter | ...) ")" block}
func (p *parser) handlers() (handlers []*front.Catch) {
	for first := p.at; p.accept(token.Catch); first = p.at {
		handler := &front.Catch{}
		p.push(blockScope)
		p.recoveringGroup(func() {
			if !p.accept(token.Ellipsis) {
				handler.Var, _ = p.parameter()
				p.declare(p.scope, handler.Var)
			}
		})
		handler.Body = p.block()
		p.pop()
		handler.Span = p.span(first)
		handlers = append(handlers, handler)
	}
	return handlers
}

// asm: asm {qualifier} "(" text [: outputs [: inputs [: clobbers [: labels]]]] ")" ; | asm "{" ... "}"
func (p *parser) asm() front.Stmt {
	first, s := p.at, &front.Asm{}
	for p.next(); p.kind.IsWord(); {
		p.next()
	}
	if p.kind == token.LBrace {
		p.skipGroup()
		return &front.BadStmt{Span: p.span(first)}
	}
	p.inParens(func() {
		for section := 0; p.kind != token.RParen && p.kind != token.EOF; {
			switch {
			case p.kind == token.Colon:
				section++
			case p.kind == token.Scope:
				section += 2
			case p.kind == token.String && section == 0:
				if text, isLiteral := p.stringLiteral().(*front.Literal); isLiteral {
					s.Text += text.Text
				}
				continue
			case p.kind == token.LParen && (section == 1 || section == 2):
				operands := &s.Outputs
				if section == 2 {
					operands = &s.Inputs
				}
				p.enclosed(func() { *operands = append(*operands, p.expression()) })
				continue
			case p.kind == token.Ident && section == 4:
				jump := &front.Goto{Span: p.span(p.at), Name: p.text()}
				s.Labels, p.body.gotos = append(s.Labels, jump), append(p.body.gotos, jump)
			}
			p.skipGroup()
		}
	})
	p.expect(token.Semicolon, "';'")
	s.Span = p.span(first)
	return s
}
