package parse

import (
	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/lang/token"
)

// postfixOf: primary {[index] | (arguments) | <<<configuration>>> (arguments) | . name | -> name | ++ | --}
func (p *parser) postfixOf(first int, e front.Expr) front.Expr {
	for links := 0; ; {
		switch p.kind {
		case token.LBracket:
			if p.peek(1) == token.LBracket && p.directive == nil {
				return e
			}
			e = p.subscript(first, e)
		case token.LParen:
			e = p.call(first, e)
		case token.Shl:
			if p.peek(1) != token.Less {
				return e
			}
			e = p.call(first, e)
		case token.Dot, token.Arrow:
			e = p.member(first, e)
		case token.Inc, token.Dec:
			op := p.operatorSpelling()
			p.next()
			e = p.unaryOf(p.span(first), op, e, true)
		default:
			return e
		}
		if links++; links > token.MaxNesting {
			p.exceed(p.at, "nesting depth", token.MaxNesting)
		}
	}
}

// arguments: "(" [clause [...] {, clause [...]}] ")"
func (p *parser) arguments() (args []front.Expr) {
	sections := p.sections
	p.sections = false
	p.inParens(func() {
		if p.kind != token.RParen {
			args = p.clauses()
		}
	})
	p.sections = sections
	return args
}

func (p *parser) clauses() (list []front.Expr) {
	for more := true; more; more = p.accept(token.Comma) {
		list = expand(p, list, p.listElement, openExpansion)
	}
	return list
}

func (p *parser) listElement() (front.Expr, bool) {
	return p.initializerClause(), p.accept(token.Ellipsis)
}

// launch: <<< expression {, expression} >>>
func (p *parser) launch() *front.Launch {
	first, outer := p.at, p.closing
	p.closing = byChevrons
	p.seek(p.at + 2)
	launch := &front.Launch{}
	if !p.atChevrons() {
		launch.Args = p.clauses()
	}
	if !p.atChevrons() {
		p.fail("'>>>'")
	}
	p.seek(p.at + 3)
	p.closing, launch.Span = outer, p.span(first)
	return launch
}

// subscript: "[" expression "]" | "[" [lower] : [length] [: [stride]] "]"
func (p *parser) subscript(first int, x front.Expr) front.Expr {
	sections := p.sections
	section := &front.Section{X: x}
	bound := func() front.Expr {
		if p.kind == token.Colon || p.kind == token.RBracket {
			return nil
		}
		return p.expression()
	}
	p.sections = false
	p.enclosed(func() {
		switch {
		case p.kind == token.LBrace:
			section.Lower = p.initializerClause()
		case !sections || p.kind != token.Colon && (p.kind != token.Scope || p.peek(1) == token.Ident && p.cxx):
			section.Lower = p.expression()
		}
		switch {
		case !sections:
		case p.kind == token.Scope:
			section.Colon, section.SecondColon = p.pos(), p.pos()
			p.next()
			section.Stride = bound()
		case p.kind == token.Colon:
			section.Colon = p.pos()
			p.next()
			if section.Length = bound(); p.kind == token.Colon {
				section.SecondColon = p.pos()
				p.next()
				section.Stride = bound()
			}
		}
	})
	p.sections = sections
	switch {
	case p.broken:
		return badExpr(p.span(first))
	case section.Colon == front.NoPos:
		return p.indexOf(p.span(first), x, section.Lower)
	}
	t := vagueOf(x.Type())
	if base := x.Type(); base.Kind == front.Pointer || base.Kind == front.Array {
		t = base.Elem
	}
	section.Typed = lvalue(p.span(first), t)
	return section
}

// atShape reports whether the parenthesis at the cursor holds only bracketed lengths.
func (p *parser) atShape() bool {
	at := p.at + 1
	for p.kindAt(at) == token.LBracket && p.closers[at] != 0 {
		at = p.after(at)
	}
	return p.kindAt(at) == token.RParen && p.options.Directives == front.OpenMP
}

// shape: "(" [length] {[length]} ")" cast
func (p *parser) shape() front.Expr {
	first, e := p.at, &front.Shape{}
	p.enclosed(func() {
		for p.kind == token.LBracket {
			p.enclosed(func() { e.Dims = append(e.Dims, p.expression()) })
		}
	})
	e.X = p.nested(p.cast)
	t := vagueOf(e.X.Type())
	if base := e.X.Type().Decayed(); base.Kind == front.Pointer {
		t = base.Elem
		for range e.Dims {
			t = arrayOf(t, front.UnknownLength)
		}
	}
	e.Typed = lvalue(p.span(first), t)
	return e
}
