package parse

import (
	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/lang/token"
)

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
	first, s, outer := p.at, &front.If{}, p.scope
	p.push(blockScope)
	defer func() { p.scope = outer }()
	p.next()
	if s.Constexpr = p.accept(token.Constexpr); p.kind == token.Consteval || p.kind == token.Not && p.peek(1) == token.Consteval {
		p.accept(token.Not)
		p.next()
		s.Cond = truthLiteral(p.span(first), front.Maybe)
	} else {
		s.Init, s.Cond = p.condition()
		s.Cond = p.asCondition(s.Cond)
	}
	if s.Init == nil {
		p.scope = outer // keeps lookups short in a long chain of else if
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
