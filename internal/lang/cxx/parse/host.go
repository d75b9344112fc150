package parse

import (
	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/lang/token"
)

// host lends the parser to the directive parser, up to the token that ends the directive.
type host struct {
	p   *parser
	end int
}

func (h host) Options() *front.Options { return h.p.options }
func (h host) Pos() front.Pos          { return h.p.pos() }
func (h host) Prev() front.Pos         { return h.p.prev() }
func (h host) Fault(fault front.Fault) { h.p.directive.Faults = append(h.p.directive.Faults, fault) }

func (h host) Peek(n int) token.Token {
	if at := h.p.at + n; at < h.end {
		return h.p.tokens[at]
	}
	return token.Token{Kind: token.EOF}
}

func (h host) Next() {
	if h.p.at < h.end {
		h.p.seek(h.p.at + 1)
	}
}

func (h host) Try(parse func() bool) bool {
	m := h.p.mark()
	if parse() {
		return true
	}
	h.p.rewind(m)
	return false
}

// guarded runs parse, turns a syntax error into a fault, and reports whether there was no error of any kind.
func (h host) guarded(parse func()) bool {
	p := h.p
	errors, scope := p.errors, p.scope
	p.peeked = nil
	parse()
	if p.broken {
		p.fault(front.Fault{Pos: p.posAt(p.failure.at), Message: p.failureMessage()})
		p.scope = scope
		p.mend(min(p.failure.at, h.end))
		return false
	}
	return p.errors == errors
}

func (h host) guardedExpr(sections bool, parse func() front.Expr) (e front.Expr) {
	first := h.p.at
	h.p.sections = sections
	if !h.guarded(func() { e = parse() }) {
		e = badExpr(h.p.span(first))
	}
	h.p.sections = false
	return e
}

func (h host) Expr() front.Expr { return h.guardedExpr(false, h.p.assignment) }
func (h host) Item() front.Expr { return h.guardedExpr(true, h.p.assignment) }

func (h host) Name() front.Expr {
	return h.guardedExpr(true, func() front.Expr {
		n := h.p.name(unsettled)
		if n.found == nil && h.p.undeclared(&n) {
			return nil
		}
		return h.p.nameExpr(&n)
	})
}

func (h host) StartsType() bool {
	m := h.p.mark()
	defer h.p.rewind(m)
	return h.p.startsType()
}

func (h host) Type() (t *front.Type) {
	if !h.guarded(func() { t = h.p.typeName() }) {
		return unknownType
	}
	return withoutPlaceholder(t)
}

func (h host) Declaration() (v *front.Var) {
	p := h.p
	var d declarator
	valid := h.guarded(func() {
		s := p.specifiers(typeSpecifiers, nil)
		d = p.declarator(s.typeOr(p), named)
	})
	if d.name.text == "" {
		return nil
	}
	if !valid {
		d.typ = unknownType
	}
	return h.Declare(d.name.text, d.name.pos, withoutPlaceholder(d.typ))
}

func (h host) Initializer(v *front.Var) front.Expr {
	return h.guardedExpr(false, func() front.Expr {
		init := h.p.initializer()
		if init.style == defaultInit {
			h.p.fail("an initialiser")
			return nil
		}
		return h.p.initialize(v.Type, init)
	})
}

func (h host) Lookup(name string) front.Object {
	switch b := h.p.lookup(name, anyName); {
	case b == nil:
		return nil
	case b.funcs != nil:
		return b.funcs[0]
	default:
		return b.object
	}
}

func (h host) Declare(name string, pos front.Pos, t *front.Type) *front.Var {
	v := &front.Var{Entity: h.p.entity(name, pos, h.p.scope), Kind: front.Local, Type: t}
	b := h.p.define(h.p.scope, name, pos)
	b.object, b.at = v, 0
	return v
}

func (h host) Scoped(parse func()) {
	h.p.push(blockScope)
	parse()
	h.p.pop()
}
