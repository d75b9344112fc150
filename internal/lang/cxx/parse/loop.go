package parse

import (
	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/lang/token"
)

// whileStatement: while condition statement
func (p *parser) whileStatement() front.Stmt {
	first, s := p.at, &front.While{}
	p.push(blockScope)
	defer p.pop()
	p.next()
	s.Init, s.Cond = p.condition()
	s.Cond = p.asCondition(s.Cond)
	s.Body = p.substatement()
	s.Span = p.span(first)
	return s
}

// doStatement: do statement while condition ;
func (p *parser) doStatement() front.Stmt {
	first, s := p.at, &front.Do{}
	p.next()
	s.Body = p.substatement()
	p.expect(token.While, "'while'")
	_, s.Cond = p.condition()
	s.Cond = p.asCondition(s.Cond)
	p.expect(token.Semicolon, "';'")
	s.Span = p.span(first)
	return s
}

// forStatement: for "(" init-statement [condition] ; [expression] ")" statement
func (p *parser) forStatement() front.Stmt {
	first, s := p.at, &front.For{}
	p.push(blockScope)
	defer p.pop()
	p.next()
	p.accept(token.CoAwait)
	semicolons := 0
	for at, end := p.at+1, p.after(p.at); at < end && p.kindAt(at) != token.EOF; at = p.after(at) {
		if p.kindAt(at) == token.Semicolon {
			semicolons++
		}
	}
	if p.cxx && semicolons < 2 && p.hasAtTopLevel(p.at, token.Colon) {
		return p.rangeFor(first, semicolons == 1)
	}
	header := p.at
	parsed := p.recoveringGroup(func() {
		if s.Init = p.initStatement(); p.kind != token.Semicolon {
			_, s.Cond = p.conditionOrDeclaration()
			s.Cond = p.asCondition(s.Cond)
		}
		if p.expect(token.Semicolon, "';'"); p.kind != token.RParen {
			s.Post = p.expression()
		}
	})
	if !parsed {
		bad := p.span(header)
		s.Init, s.Cond, s.Post = &front.BadStmt{Span: bad}, badExpr(bad), badExpr(bad)
	}
	s.Body = p.substatement()
	s.Span = p.span(first)
	return s
}

// rangeFor: for "(" [init-statement] declaration : range ")" statement
func (p *parser) rangeFor(first int, hasInit bool) front.Stmt {
	s, header := &front.RangeFor{Iterator: unknownType}, p.at
	parsed := p.recoveringGroup(func() {
		if hasInit {
			s.Init = p.initStatement()
		}
		// The range does not see the loop's variable.
		outer := p.scope
		inner := p.push(blockScope)
		specifiers := p.specifiers(declarationSpecifiers, nil)
		specifiers.typ = specifiers.typeOr(p)
		if p.kindAt(p.pastPointers(p.at)) == token.LBracket {
			p.declared = declaredNames{}
			p.structuredBinding(&specifiers)
			vars := p.declaredVars()
			s.Var, s.Bindings = vars[0], vars[1:]
		} else {
			d := p.declarator(specifiers.typ, named)
			s.Var = p.newVar(&specifiers, &d, inner)
			p.declare(inner, s.Var)
		}
		p.expect(token.Colon, "':'")
		if p.scope = outer; p.kind == token.LBrace {
			s.Range = p.list()
		} else {
			s.Range = p.expression()
		}
		element := p.iterate(s)
		s.Var.Type = p.deducePlaceholder(s.Var.Type, initializer{style: copyInit, args: []front.Expr{element}})
		p.bindParts(s.Var, s.Bindings)
		p.scope = inner
	})
	if !parsed {
		s.Var, s.Range = &front.Var{Entity: p.entity("", p.posAt(header), p.scope), Kind: front.Local, Type: unknownType}, badExpr(p.span(header))
	}
	s.Body = p.substatement()
	if parsed {
		p.pop()
	}
	s.Span = p.span(first)
	return s
}

// iterate works out a range's iterator and the functions that the loop calls, and returns an element.
func (p *parser) iterate(s *front.RangeFor) front.Expr {
	t, at := s.Range.Type(), s.Range.Pos()
	if list := bracedList(s.Range); list != nil && len(list.Elems) > 0 {
		t = arrayOf(qualified(valueType(list.Elems[0].Type()), front.Const), int64(len(list.Elems)))
	}
	switch {
	case t.Kind == front.Array:
		s.Iterator = t.Decayed()
	case t.Kind == front.Record && p.completeClass(t.Class) && !isDependent(t):
		object := operandOf(at, referenceTo(t, front.LValueRef))
		if begin, end := p.callMethod(object, "begin"), p.callMethod(object, "end"); begin != nil && end != nil {
			s.Iterator, s.Calls = valueType(begin.Type()), []*front.Func{begin.Func, end.Func}
		}
	default:
		s.Iterator = vagueOf(t)
	}
	m, span := p.mark(), spanOf(s.Range, s.Range)
	iterator := operandOf(at, referenceTo(s.Iterator, front.LValueRef))
	element := p.unaryOf(span, "*", iterator, false)
	for _, step := range []front.Expr{p.binaryOf("!=", at, iterator, iterator), p.unaryOf(span, "++", iterator, false), element} {
		if f := front.Callee(step); f != nil {
			s.Calls = append(s.Calls, f)
		}
	}
	p.forgive(m)
	return element
}
