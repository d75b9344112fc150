package parse

import (
	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/lang/token"
)

// expression: assignment {, assignment}
func (p *parser) expression() front.Expr {
	first := p.at
	e := p.assignment()
	for p.kind == token.Comma {
		p.chain(first)
		pos := p.pos()
		p.next()
		e = p.binaryOf(",", pos, e, p.assignment())
	}
	return e
}

// assignment: conditional [(= | op=) initializer-clause] | throw [assignment] | co_yield clause
func (p *parser) assignment() front.Expr {
	first := p.at
	switch p.kind {
	case token.Throw:
		throw := &front.Throw{}
		if p.next(); p.kind != token.Semicolon && p.kind != token.RParen && p.kind != token.Colon {
			throw.X = p.nested(p.assignment)
		}
		throw.Typed = typed(p.span(first), voidType)
		return throw
	case token.CoYield:
		p.next()
		operand := p.nested(p.initializerClause)
		return &front.Opaque{Typed: typed(p.span(first), unknownType), Operands: []front.Expr{operand}}
	}
	x := p.conditional()
	var op front.Op
	length := 1
	switch p.kind {
	case token.Assign, token.OpAssign:
		op = p.operatorSpelling()
	case token.Greater:
		if op, length = p.greaterOperator(); op != ">>=" || p.closing == byAngle {
			return x
		}
	default:
		return x
	}
	pos := p.pos()
	p.seek(p.at + length)
	return p.binaryOf(op, pos, x, p.nested(p.initializerClause))
}

func (p *parser) nested(parse func() front.Expr) front.Expr {
	p.nest()
	e := parse()
	p.unnest()
	return e
}

// conditional: binary [? [expression] : assignment]
func (p *parser) conditional() front.Expr {
	cond := p.binary(1)
	if !p.accept(token.Question) {
		return cond
	}
	e := &front.Conditional{Cond: p.asCondition(cond)}
	if p.kind != token.Colon {
		outer := p.closing
		p.closing = byBracket
		e.Then = p.nested(p.expression)
		p.closing = outer
	}
	p.expect(token.Colon, "':'")
	e.Else = p.nested(p.assignment)
	p.typeConditional(e)
	return e
}

const logicalAndLevel = 2

// operatorLevel returns how tightly the binary operator at the cursor binds, or 0, and its length in tokens.
func (p *parser) operatorLevel() (op front.Op, level, length int) {
	switch p.kind {
	case token.OrOr:
		level = 1
	case token.AndAnd:
		level = logicalAndLevel
	case token.Pipe:
		level = 3
	case token.Caret:
		level = 4
	case token.Amp:
		level = 5
	case token.Equal, token.NotEqual:
		level = 6
	case token.Less, token.LessEq:
		level = 7
	case token.Spaceship:
		level = 8
	case token.Shl:
		level = 9
	case token.Plus, token.Minus:
		level = 10
	case token.Star, token.Slash, token.Percent:
		level = 11
	case token.DotStar, token.ArrowStar:
		level = 12
	case token.Greater:
		op, length = p.greaterOperator()
		switch {
		case p.closing == byAngle && op != ">=", p.closing == byChevrons && p.atChevrons(), op == ">>=":
			return op, 0, length
		case op == ">>":
			return op, 9, length
		}
		return op, 7, length
	default:
		return "", 0, 0
	}
	return p.operatorSpelling(), level, 1
}

func (p *parser) operatorSpelling() front.Op { return front.Op(p.text()) }

// greaterOperator joins the > at the cursor with the tokens that touch it.
func (p *parser) greaterOperator() (op front.Op, length int) {
	switch {
	case p.joined(p.at+1, token.Assign):
		return ">=", 2
	case !p.joined(p.at+1, token.Greater):
		return ">", 1
	case p.joined(p.at+2, token.Assign):
		return ">>=", 3
	}
	return ">>", 2
}

func (p *parser) atChevrons() bool {
	return p.kind == token.Greater && p.peek(1) == token.Greater && p.peek(2) == token.Greater
}

// binary: cast {operator cast}, with operators of at least the given level
func (p *parser) binary(lowest int) front.Expr {
	first := p.at
	x := p.cast()
	for {
		op, level, length := p.operatorLevel()
		if level < lowest {
			return x
		}
		p.chain(first)
		pos := p.pos()
		p.seek(p.at + length)
		x = p.binaryOf(op, pos, x, p.binary(level+1))
	}
}

// cast: "(" type ")" (cast | "{" list "}") | unary
func (p *parser) cast() front.Expr {
	if p.kind != token.LParen {
		return p.unary()
	}
	first := p.at
	if p.sections && p.peek(1) == token.LBracket && p.atShape() {
		return p.shape()
	}
	t := p.parenthesisedType(true)
	switch {
	case t == nil:
		return p.unary()
	case p.kind != token.LBrace:
		x := p.nested(p.cast)
		return p.castOf(p.span(first), "", t, x)
	}
	init := p.initializer()
	init.span = p.span(first)
	literal := p.initialize(t, init)
	if list, isList := literal.(*front.InitList); isList {
		list.IsLValue = true
	}
	return p.postfixOf(first, literal)
}

// parenthesisedType parses (type) if that is what stands at the cursor, and returns nil otherwise.
func (p *parser) parenthesisedType(casts bool) (t *front.Type) {
	paren := p.at
	if !mayStartType(p.peek(1)) || !casts && p.kind != token.LParen {
		return nil
	}
	m := p.mark()
	operandFollows := p.castsByShape()
	outer := p.closing
	p.closing = byBracket
	p.next()
	isType := p.startsType()
	if !isType && casts && operandFollows {
		_, vague, end := p.classifyName()
		isType = vague && p.kindAt(end) == token.RParen && (p.peeked == nil || p.peeked.found != dependentName)
	}
	p.closing = outer
	if p.broken {
		p.rewind(m)
		return nil
	}
	p.seek(paren)
	if isType && p.try(asType, func() bool {
		p.enclosed(func() { t = p.typeName() })
		return !casts || t.Kind != front.Function
	}) {
		return t
	}
	return nil
}

func mayStartType(kind token.Kind) bool {
	switch kind {
	case token.Ident, token.Scope, token.Decltype, token.Attribute:
		return true
	}
	return isTypeKeyword(kind)
}

// typeOrOperand: "(" type ")" | unary
func (p *parser) typeOrOperand() (*front.Type, front.Expr) {
	if p.kind == token.LParen && p.kindAt(p.after(p.at)) != token.LBrace {
		if t := p.parenthesisedType(false); t != nil {
			return t, nil
		}
	}
	return nil, p.nested(p.cast)
}

// unary: (++ | -- | + | - | ! | ~ | * | &) cast | sizeof ... | new ... | delete ... | postfix
func (p *parser) unary() front.Expr {
	first := p.at
	switch p.kind {
	case token.Inc, token.Dec, token.Plus, token.Minus, token.Not, token.Tilde, token.Star, token.Amp, token.RealImag:
		op := p.operatorSpelling()
		p.next()
		x := p.nested(p.cast)
		return p.unaryOf(p.span(first), op, x, false)
	case token.AndAnd:
		p.next()
		p.expect(token.Ident, "an expression")
		if p.directive != nil {
			p.invalid(p.posAt(first), "an operand is missing before '&&'")
		}
		return &front.Opaque{Typed: typed(p.span(first), front.PointerTo(voidType))}
	case token.Ignored:
		p.next()
		return p.nested(p.cast)
	case token.CoAwait:
		p.next()
		x := p.nested(p.cast)
		return &front.Opaque{Typed: typed(p.span(first), unknownType), Operands: []front.Expr{x}}
	case token.Sizeof, token.Alignof, token.Noexcept:
		return p.unevaluated()
	case token.New:
		return p.newExpr(first)
	case token.Delete:
		return p.deleteExpr(first)
	case token.Scope:
		if following := p.peek(1); following == token.New || following == token.Delete {
			p.next()
			return p.unary()
		}
	}
	return p.postfixOf(first, p.primary())
}

// unevaluated: (sizeof | alignof | noexcept | typeid) ("(" type ")" | unary)
func (p *parser) unevaluated() front.Expr {
	first := p.at
	e, result := &front.Unevaluated{Keyword: "sizeof"}, p.sizeType()
	switch p.kind {
	case token.Alignof:
		e.Keyword = "alignof"
	case token.Noexcept:
		e.Keyword, result = "noexcept", boolType
	case token.Typeid:
		e.Keyword, result = "typeid", unknownType
	}
	if p.next(); p.kind == token.Ellipsis {
		return p.packSize(first)
	}
	if e.Keyword == "typeid" || e.Keyword == "noexcept" {
		if e.Operand = p.parenthesisedType(false); e.Operand == nil {
			p.inParens(func() { e.X = p.expression() })
		}
	} else {
		e.Operand, e.X = p.typeOrOperand()
	}
	if e.X != nil {
		e.Operand = e.X.Type()
	}
	e.Operand, e.Typed = e.Operand.NonReference(), typed(p.span(first), result)
	if result == p.sizeType() && p.cxx && p.complete(e.Operand) == front.No {
		p.invalid(e.Pos(), "'%s' is incomplete, so it has no size", e.Operand)
	}
	return e
}

func (p *parser) eval(e front.Expr) front.Value {
	if p.broken {
		return front.Value{}
	}
	return p.evaluator.Eval(e)
}

// truth evaluates a condition at compile time.
func (p *parser) truth(e front.Expr) front.Answer {
	value := p.eval(p.asCondition(e))
	if !value.Known {
		return front.Maybe
	}
	return answer(value.Int != 0 || value.Float != 0)
}
