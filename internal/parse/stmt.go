package parse

import (
	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/token"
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
	if p.kind == token.LBrace {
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

// recoveringGroup is enclosed for a group whose failure costs only what is inside it. It reports whether all went well.
func (p *parser) recoveringGroup(parse func()) bool {
	if p.broken {
		return false
	}
	first, scope := p.at, p.scope
	if p.kind != token.LParen && p.kind != token.LBrace {
		p.fail("'('")
		return false
	}
	p.enclosed(parse)
	if p.broken && p.closers[first] != 0 {
		p.scope = scope
		p.recoverAt(first, p.after(first))
		return false
	}
	return !p.broken
}

// condition: "(" [init-statement] (expression | declaration with an initialiser) ")"
func (p *parser) condition() (init front.Stmt, cond front.Expr) {
	first := p.at
	parsed := p.recoveringGroup(func() {
		if p.hasAtTopLevel(first, token.Semicolon) {
			init = p.initStatement()
		}
		var declaration front.Stmt
		if declaration, cond = p.conditionOrDeclaration(); init == nil {
			init = declaration
		} else if declaration != nil {
			init = &front.Block{Span: spanOf(init, declaration), Stmts: []front.Stmt{init, declaration}}
		}
	})
	if !parsed {
		return nil, badExpr(p.span(first))
	}
	return init, cond
}

func (p *parser) initStatement() front.Stmt {
	if p.accept(token.Semicolon) {
		return nil
	}
	return p.simpleStatement()
}

func (p *parser) conditionOrDeclaration() (front.Stmt, front.Expr) {
	first := p.at
	var v *front.Var
	declares := p.cxx && (p.atAttribute() || p.startsDeclaration()) && p.try(asCondition, func() bool {
		s := p.specifiers(declarationSpecifiers, nil)
		d := p.declarator(s.typeOr(p), named)
		v = p.newVar(&s, &d, p.scope)
		return p.kind == token.Assign || p.kind == token.LBrace
	})
	if !declares {
		return nil, p.expression()
	}
	p.declare(p.scope, v)
	p.initialise(v)
	ident := &front.Ident{Typed: lvalue(front.Span{First: v.Pos, Last: v.Pos}, v.Type), Name: v.Name, Object: v}
	return &front.DeclStmt{Span: p.span(first), Vars: []*front.Var{v}}, ident
}

// hasAtTopLevel reports whether a token of the kind stands directly inside the group that opens at an index.
func (p *parser) hasAtTopLevel(opener int, kind token.Kind) bool {
	for at, end := opener+1, p.after(opener); at < end && p.kindAt(at) != token.EOF; at = p.after(at) {
		if p.kindAt(at) == kind {
			return true
		}
	}
	return false
}

// ifStatement: if [constexpr] condition statement [else statement]
func (p *parser) ifStatement() front.Stmt {
	first, s := p.at, &front.If{}
	p.push(blockScope)
	defer p.pop()
	p.next()
	if s.Constexpr = p.accept(token.Constexpr); p.kind == token.Consteval || p.kind == token.Not && p.peek(1) == token.Consteval {
		p.accept(token.Not)
		p.next()
		s.Cond = truthLiteral(p.span(first), front.Maybe)
	} else {
		s.Init, s.Cond = p.condition()
		s.Cond = p.asCondition(s.Cond)
	}
	instantiating := s.Constexpr && p.instance != 0 && !p.templated
	holds := front.Maybe
	if instantiating {
		holds = p.truth(s.Cond)
	}
	branch := func(taken front.Answer) front.Stmt {
		start := p.at
		if !instantiating || holds == taken {
			return p.substatement()
		}
		if p.skipStatement(); holds != front.Maybe {
			return &front.Empty{Span: p.span(start)}
		}
		// Either branch may be one that this instance discards, so neither is read.
		p.skipped(first, "the condition of an if constexpr is not known")
		p.body.recovered = true
		return &front.BadStmt{Span: p.span(start)}
	}
	if s.Then = branch(front.Yes); p.accept(token.Else) {
		s.Else = branch(front.No)
	}
	s.Span = p.span(first)
	return s
}

// skipStatement passes over a statement without resolving anything in it.
func (p *parser) skipStatement() {
	p.nest()
	defer p.unnest()
	switch kind := p.kind; kind {
	case token.LBrace:
		p.skipGroup()
	case token.DirectiveStart:
		p.skipGroup()
		p.skipStatement()
	case token.If, token.For, token.While, token.Switch:
		p.next()
		p.accept(token.Constexpr)
		p.skipGroup()
		if p.skipStatement(); kind == token.If && p.accept(token.Else) {
			p.skipStatement()
		}
	default:
		p.skipDeclaration()
	}
}

// switchStatement: switch condition statement
func (p *parser) switchStatement() front.Stmt {
	first, s := p.at, &front.Switch{}
	p.push(blockScope)
	defer p.pop()
	p.next()
	s.Init, s.Tag = p.condition()
	if s.Tag.Type().Kind == front.Record {
		s.Tag = p.asBuiltin(s.Tag, "+")
	}
	s.Body = p.substatement()
	s.Span = p.span(first)
	return s
}

// caseStatement: (case value [... value] | default) : statement
func (p *parser) caseStatement() front.Stmt {
	first, s := p.at, &front.Case{}
	if !p.accept(token.Default) {
		p.next()
		if s.Value = p.conditional(); p.accept(token.Ellipsis) {
			s.High = p.conditional()
		}
	}
	p.expect(token.Colon, "':'")
	s.Body = p.labelled()
	s.Span = p.span(first)
	return s
}

// label: name : statement
func (p *parser) label() front.Stmt {
	first, s := p.at, &front.Label{Name: p.text()}
	if p.body.labels == nil {
		p.body.labels = map[string]*front.Label{}
	}
	p.body.labels[s.Name] = s
	p.seek(p.at + 2)
	s.Body = p.labelled()
	s.Span = p.span(first)
	return s
}

func (p *parser) labelled() front.Stmt {
	if p.kind == token.RBrace {
		return &front.Empty{Span: p.span(p.at - 1)}
	}
	return p.statement(front.AfterLabel)
}

// jump: (break | continue | return [operand] | goto name | goto * expression) ;
func (p *parser) jump() front.Stmt {
	first, keyword := p.at, p.kind
	p.next()
	var s front.Stmt
	var span *front.Span
	switch keyword {
	case token.Break:
		jump := &front.Break{}
		s, span = jump, &jump.Span
	case token.Continue:
		jump := &front.Continue{}
		s, span = jump, &jump.Span
	case token.Goto:
		jump := &front.Goto{}
		if s, span = jump, &jump.Span; p.accept(token.Star) {
			jump.X = p.expression()
		} else {
			jump.Name, p.body.gotos = p.text(), append(p.body.gotos, jump)
			p.expect(token.Ident, "a label")
		}
	default:
		jump := &front.Return{}
		if s, span = jump, &jump.Span; p.kind == token.LBrace {
			jump.X = p.list()
		} else if p.kind != token.Semicolon {
			jump.X = p.expression()
		}
		if jump.X != nil && keyword == token.Return {
			jump.X = p.returned(jump.X)
		}
	}
	p.expect(token.Semicolon, "';'")
	*span = p.span(first)
	return s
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
