package parse

import (
	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/lang/token"
)

// concept: concept name = constraint ;
func (p *parser) concept(h *header) {
	p.next()
	if h == nil || p.kind != token.Ident {
		p.fail("a declaration")
		return
	}
	t := p.declareTemplate(conceptTemplate, p.text(), p.pos(), h)
	p.next()
	p.expect(token.Assign, "'='")
	t.primary.from = p.here()
	p.skipDeclaration()
}

// holds reports whether a concept is true of the arguments.
func (p *parser) holds(concept *template, given []templateArg) front.Answer {
	if anyArg(given, templateArg.isDependent) || anyArg(given, templateArg.isVague) {
		return front.Maybe
	}
	args, outcome := p.completeArgs(concept.primary.header, given)
	if outcome == front.No {
		return front.Maybe
	}
	return concept.memoised(args, func(save func(instantiation)) {
		p.replay(concept.primary.header.within(concept.primary.from.at, args), func() {
			holds := p.disjunction(func() front.Expr { return p.binary(logicalAndLevel + 1) })
			if !p.broken {
				save(instantiation{outcome: holds})
			}
		})
	}).outcome
}

// satisfies reports whether arguments meet the constraints of a header.
func (p *parser) satisfies(h *header, args []templateArg) front.Answer {
	outcome := front.Yes
	for i, param := range h.params {
		for _, arg := range flattened(args[i : i+1]) {
			if param.concept != nil {
				outcome = both(outcome, p.holds(param.concept, []templateArg{arg}))
			}
		}
	}
	if h.requiresAt != 0 && outcome != front.No {
		p.replay(h.within(h.requiresAt, args), func() { outcome = both(outcome, p.constraint()) })
	}
	return outcome
}

// constraint parses what follows the word requires, and reports whether it holds.
func (p *parser) constraint() front.Answer { return p.disjunction(p.primary) }

// disjunction: atom {&& atom} {|| atom {&& atom}}. An atom with an error in it is false.
func (p *parser) disjunction(atom func() front.Expr) front.Answer {
	some := front.No
	for more := true; more; more = p.accept(token.OrOr) {
		all := front.Yes
		for more := true; more; more = p.accept(token.AndAnd) {
			m := p.mark()
			holds := p.truth(atom())
			if p.outcomeSince(m) == front.No {
				holds = front.No
			}
			p.forgive(m)
			all = both(all, holds)
		}
		if some != front.Yes && all != front.No {
			some = all
		}
	}
	return some
}

// requiresExpr: requires [(parameters)] "{" {requirement ;} "}"
func (p *parser) requiresExpr() front.Expr {
	first, outer, m := p.at, p.scope, p.mark()
	p.next()
	if p.kind == token.LParen {
		p.scope = p.parameters().scope
	}
	holds := front.Maybe
	if p.templated || p.kind != token.LBrace {
		p.skipGroup()
	} else {
		holds = front.Yes
		p.enclosed(func() {
			for p.kind != token.RBrace && p.kind != token.EOF {
				holds = both(holds, p.requirement())
				p.expect(token.Semicolon, "';'")
			}
		})
		holds = both(holds, p.outcomeSince(m))
	}
	p.forgive(m)
	p.scope = outer
	return truthLiteral(p.span(first), holds)
}

// requirement: expr | typename type | requires constraint | "{" expr "}" [noexcept] [-> concept]
func (p *parser) requirement() front.Answer {
	switch p.kind {
	case token.Typename:
		p.typeName()
	case token.Requires:
		p.next()
		return p.truth(p.expression())
	case token.LBrace:
		var e front.Expr
		p.enclosed(func() { e = p.expression() })
		if p.accept(token.Noexcept); !p.accept(token.Arrow) {
			break
		}
		n := p.name(typeOnly)
		if n.found == nil || n.found.template == nil || n.found.template.kind != conceptTemplate {
			return front.Maybe
		}
		return p.holds(n.found.template, append([]templateArg{argOfType(declaredTypeOf(&front.Paren{Typed: front.Typed{T: e.Type(), IsLValue: e.LValue()}, X: e}))}, n.args...))
	default:
		p.expression()
	}
	return front.Yes
}
