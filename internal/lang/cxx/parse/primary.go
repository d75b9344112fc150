package parse

import (
	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/lang/token"
)

// primary: literal | this | "(" expression ")" | lambda | name | type (arguments) | named cast
func (p *parser) primary() front.Expr {
	first := p.at
	switch p.kind {
	case token.Number, token.Char, token.True, token.False, token.Nullptr:
		return p.literal()
	case token.String:
		return p.stringLiteral()
	case token.This:
		p.next()
		if t := p.thisType(); t != nil {
			return &front.This{Typed: typed(p.span(first), front.PointerTo(t))}
		}
		p.invalid(p.prev(), "there is no 'this' outside a non-static member function")
		return badExpr(p.span(first))
	case token.LParen:
		return p.parenthesised()
	case token.LBracket:
		if p.cxx {
			return p.lambda()
		}
	case token.NamedCast:
		return p.namedCast()
	case token.Typeid:
		return p.unevaluated()
	case token.Requires:
		return p.requiresExpr()
	case token.Generic:
		return p.genericSelection()
	case token.Ident:
		if e := p.builtin(); e != nil {
			return e
		}
		if p.peek(1) == token.String && p.lookup(p.text(), anyName) == nil && p.directive == nil {
			return p.stringLiteral()
		}
	}
	if p.startsName() {
		n := p.name(unsettled)
		if n.isType() || n.isVague() && p.kind == token.LBrace && p.cxx && p.atBracedOperands() {
			return p.conversionTo(first, p.typeNamed(&n))
		}
		return p.nameExpr(&n)
	}
	if p.cxx && (isBasicTypeKeyword(p.kind) || p.kind == token.Typename || p.kind == token.Typeof) {
		s := p.specifiers(typeSpecifiers, nil)
		return p.conversionTo(first, s.typeOr(p))
	}
	p.fail("an expression")
	return badExpr(p.span(first))
}

// atBracedOperands reports whether the brace after an unknown name holds operands rather than statements.
func (p *parser) atBracedOperands() bool {
	last := p.kindAt(p.after(p.at) - 2)
	following := p.kindAt(p.after(p.at))
	return last != token.Semicolon && !following.IsWord() && following != token.RBrace || following == token.RBrace && last != token.Semicolon && last != token.RBrace
}

// parenthesised: "(" (expression | block | fold) ")"
func (p *parser) parenthesised() front.Expr {
	first := p.at
	if p.cxx && p.atFold() {
		return p.fold()
	}
	if p.peek(1) == token.LBrace {
		e := &front.StmtExpr{}
		p.enclosed(func() { e.Body = p.block() })
		t := voidType
		if n := len(e.Body.Stmts); n > 0 {
			if last, isExpr := e.Body.Stmts[n-1].(*front.ExprStmt); isExpr {
				t = valueType(last.X.Type())
			}
		}
		e.Typed = typed(p.span(first), t)
		return e
	}
	e := &front.Paren{}
	p.enclosed(func() { e.X = p.expression() })
	e.Typed = front.Typed{Span: p.span(first), T: e.X.Type(), IsLValue: e.X.LValue()}
	return e
}

// namedCast: static_cast "<" type ">" "(" expression ")"
func (p *parser) namedCast() front.Expr {
	first, keyword, outer := p.at, p.text(), p.closing
	p.next()
	p.expect(token.Less, "'<'")
	p.closing = byAngle
	t := p.typeName()
	p.closing = outer
	p.expect(token.Greater, "'>'")
	var x front.Expr
	p.inParens(func() { x = p.expression() })
	return p.castOf(p.span(first), keyword, t, x)
}

// conversionTo parses the (arguments) or {list} after a type in an expression.
func (p *parser) conversionTo(first int, t *front.Type) front.Expr {
	if !p.cxx || p.kind != token.LParen && p.kind != token.LBrace {
		p.invalid(p.posAt(first), "'%s' is a type, not a value", p.spelling(first))
		return badExpr(p.span(first))
	}
	init := p.initializer()
	init.span = p.span(first)
	t = p.deducePlaceholder(t, init)
	if init.style == directInit && len(init.args) == 1 && t.Kind != front.Record {
		return p.castOf(init.span, "", t, init.args[0])
	}
	e := p.initialize(t, init)
	if construct, isConstruct := e.(*front.Construct); isConstruct && construct.Span == init.span {
		construct.Implicit = false
	}
	return e
}

// nameExpr gives a name its meaning as a value.
func (p *parser) nameExpr(n *name) front.Expr {
	span, b := p.span(n.first), n.found
	ident := p.idents.New()
	ident.Typed, ident.Name, ident.Qualified = lvalue(span, unknownType), n.text, n.qualified
	p.callee = overloadSet{expr: ident, explicit: n.args, hasExplicit: n.hasArgs}
	switch {
	case b == nil && p.kind == token.LParen && !n.qualified:
		p.callee.undeclared = true // its arguments may find it
	case b == nil:
		if p.undeclared(n) {
			return badExpr(span)
		}
	case b.vague != nil:
		ident.T = b.vague
		p.doubts++
	case b.funcs != nil:
		p.callee.funcs = b.funcs
		p.nameFuncs(ident, n)
	case b.object == nil:
		return p.templateValue(ident, n)
	default:
		return p.objectExpr(ident, b.object)
	}
	return ident
}

func (p *parser) nameFuncs(ident *front.Ident, n *name) {
	funcs := n.found.funcs
	ident.Overloads = funcs
	switch {
	case len(funcs) == 1 && funcOf(funcs[0]).template == nil:
		ident.Object, ident.T = funcs[0], funcs[0].Type
	case p.kind == token.LParen || p.kind == token.Shl:
	case anyArg(n.args, templateArg.isDependent):
		ident.T = dependentType
	case n.hasArgs:
		if f := p.overloadOfType(funcs, n.args, nil, n.pos); f != nil {
			ident.Object, ident.T = f, f.Type
		} else {
			p.explicitArgs[ident] = n.args
		}
	}
}

func (p *parser) templateValue(ident *front.Ident, n *name) front.Expr {
	t := n.found.template
	switch {
	case t == nil:
	case !n.hasArgs:
		p.invalid(n.pos, "the template '%s' needs its arguments", n.text)
		return badExpr(ident.Span)
	case t.kind == conceptTemplate:
		return truthLiteral(ident.Span, p.holds(t, n.args))
	case anyArg(n.args, templateArg.isDependent) || t.Class() != nil && t.Class().Templated:
		ident.T = dependentType
	default:
		if v := p.variableInstance(t, n.args, n.pos); v != nil {
			ident.Object, ident.T = v, v.Type.NonReference()
		}
	}
	return ident
}

func (p *parser) objectExpr(ident *front.Ident, object front.Object) front.Expr {
	ident.Object = object
	switch object := object.(type) {
	case *front.Var:
		if ident.T = object.Type.NonReference(); ident.T.Kind == front.Unknown {
			ident.T = withoutPlaceholder(ident.T)
			p.doubts++
		}
		if object.Kind == front.Field {
			return p.fieldByName(ident, object)
		}
	case *front.Enumerator:
		ident.Typed = typed(ident.Span, object.Type)
	default:
		p.invalid(ident.Pos(), "'%s' is not a value", ident.Name)
		return badExpr(ident.Span)
	}
	p.checkAccess(object, ident.Pos())
	return ident
}

func withoutPlaceholder(t *front.Type) *front.Type {
	if hasPlaceholder(t) {
		return unknownType
	}
	return t
}
