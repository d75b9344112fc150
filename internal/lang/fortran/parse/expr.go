package parse

import (
	"strconv"
	"strings"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/lang/fortran/scan"
	"github.com/hpcvet/hpcvet/internal/lang/token"
)

// The levels of operators, the loosest first.
const (
	levelDefined = iota + 1
	levelEquivalence
	levelOr
	levelAnd
	levelNot
	levelRelation
	levelConcat
	levelSum
	levelProduct
	levelPower
)

// binaryLevel returns the level of a token as a binary operator, or 0.
func binaryLevel(t *scan.Token) int {
	switch t.Kind {
	case scan.Plus, scan.Minus:
		return levelSum
	case scan.Star, scan.Slash:
		return levelProduct
	case scan.Power:
		return levelPower
	case scan.Relation:
		return levelRelation
	case scan.Concat:
		return levelConcat
	case scan.Dotted:
		switch t.Text {
		case ".and.":
			return levelAnd
		case ".or.":
			return levelOr
		case ".eqv.", ".neqv.", ".xor.":
			return levelEquivalence
		case ".not.":
			return 0
		}
		return levelDefined
	}
	return 0
}

func (p *parser) typed(first front.Pos, t *front.Type) front.Typed {
	return front.Typed{Span: p.from(first), T: t}
}

func (p *parser) bad() front.Expr {
	pos := p.pos()
	if p.is(scan.EOS) {
		pos = p.prev()
	}
	return &front.BadExpr{Typed: front.Typed{Span: front.Span{First: pos, Last: pos}, T: unknown}}
}

func (p *parser) expr() front.Expr { return p.binary(0) }

// binary reads an expression whose operators are all above a level.
func (p *parser) binary(above int) front.Expr {
	p.enter()
	start := p.at
	x := p.unary()
	for {
		t := &p.tokens[p.at]
		level := binaryLevel(t)
		if level <= above {
			p.leave()
			return x
		} else if p.at-start > token.MaxOperand {
			p.exceed("the length of an operand", token.MaxOperand)
		}
		e := p.binaries.New()
		e.X, e.Op, e.OpPos = x, front.Op(t.Text), p.pos()
		if p.at++; level == levelPower {
			e.Y = p.binary(level - 1)
		} else {
			e.Y = p.binary(level)
		}
		e.Span = p.from(x.Pos())
		e.T, e.Func = p.operation(e.Op, level, e.X, e.Y)
		x = e
	}
}

func (p *parser) unary() front.Expr {
	t := &p.tokens[p.at]
	if t.Kind != scan.Plus && t.Kind != scan.Minus && t.Kind != scan.Dotted {
		return p.primary()
	}
	first, level := p.pos(), levelPower
	if t.Kind != scan.Dotted {
		level = levelSum
		// As an extension, the sign in a * -b or a ** -b belongs to one operand.
		if before := p.tokens[p.at-1].Kind; before == scan.Star || before == scan.Slash || before == scan.Power {
			level = levelProduct
		}
	} else if t.Text == ".not." {
		level = levelNot
	}
	p.at++
	if t.Text == ".nil." {
		return &front.Opaque{Typed: p.typed(first, unknown)}
	}
	e := &front.Unary{Op: front.Op(t.Text), X: p.binary(level)}
	e.Typed = p.typed(first, e.X.Type())
	if category := e.T.Category(); level == levelPower || category == front.DerivedCategory {
		e.T, e.Func = p.defined("operator("+t.Text+")", e.X)
	} else if e.T.Kind == front.Array {
		e.T = p.ranked(e.T, e.T.Rank())
	}
	return e
}

// operation returns the type of a binary operation, and its procedure if it is a defined one.
func (p *parser) operation(op front.Op, level int, x, y front.Expr) (*front.Type, *front.Func) {
	a, b := x.Type(), y.Type()
	if a == b && level >= levelSum && a.Kind != front.Array && a.Kind != front.Bool && a.Kind != front.Char && a.IsArithmetic() {
		return a, nil
	}
	rank := max(a.Rank(), b.Rank())
	first, second := a.Category(), b.Category()
	numeric := isNumeric(first) && isNumeric(second)
	characters := first == front.CharacterCategory && second == first
	switch {
	case level == levelDefined:
	case level >= levelSum && numeric:
		return p.ranked(promoted(a.Element(), b.Element()), rank), nil
	case level == levelConcat && characters:
		return p.ranked(characterType, rank), nil
	case level == levelRelation && (numeric || characters), level < levelNot && first == front.LogicalCategory && second == first:
		return p.ranked(logicalType, rank), nil
	case first == front.UnknownCategory || second == front.UnknownCategory:
		if level <= levelRelation {
			return p.ranked(logicalType, rank), nil
		}
		return unknown, nil
	}
	return p.defined("operator("+string(op)+")", x, y)
}

func isNumeric(c front.Category) bool {
	return front.IntegerCategory <= c && c <= front.ComplexCategory
}

// promoted returns the type in which two numbers are combined.
func promoted(a, b *front.Type) *front.Type {
	if a.Category() < b.Category() {
		a, b = b, a
	}
	if b.Category() == front.IntegerCategory && a.Category() != front.IntegerCategory {
		return a
	} else if bytesOf(a) == 0 || bytesOf(b) == 0 {
		return scalar(a.Category(), 0)
	}
	return scalar(a.Category(), max(bytesOf(a), bytesOf(b)))
}

func (p *parser) primary() front.Expr {
	switch p.kind() {
	case scan.Name:
		return p.designator(false)
	case scan.Integer, scan.Real, scan.Logical, scan.BOZ:
		return p.literal()
	case scan.String:
		return p.selectors(p.literal(), false)
	case scan.LParen:
		return p.parenthesised()
	case scan.LBracket:
		return p.arrayConstructor()
	case scan.Percent: // %val(x) and its kin
		first := p.pos()
		p.at++
		p.name()
		args := p.arguments()
		return &front.Opaque{Typed: p.typed(first, unknown), Operands: args}
	}
	p.expected("an expression")
	return p.bad()
}

func (p *parser) literal() front.Expr {
	t := &p.tokens[p.at]
	e := p.literals.New()
	e.Span, e.Text, e.Value.Constant = front.Span{First: p.pos(), Last: p.pos()}, t.Text, front.Yes
	p.at++
	if t.Kind == scan.String {
		e.Kind, e.Text, e.T = front.StringLiteral, unquote(t.Text), characterType
		return e
	}
	digits, kind, hasKind := strings.Cut(t.Text, "_")
	bytes := int64(4)
	if hasKind {
		bytes = p.literalKind(kind)
	}
	var err error
	switch t.Kind {
	case scan.Integer:
		e.T = scalar(front.IntegerCategory, bytes)
		e.Value.Int, err = strconv.ParseInt(digits, 10, 64)
	case scan.BOZ:
		e.T = scalar(front.IntegerCategory, 0)
		e.Value.Int, err = strconv.ParseInt(strings.Trim(digits[1:], `'"`), map[byte]int{'b': 2, 'o': 8, 'z': 16, 'x': 16}[digits[0]], 64)
	case scan.Logical:
		e.Kind, e.T, e.Value.Int = front.BoolLiteral, scalar(front.LogicalCategory, bytes), truth(digits == ".true.")
	default:
		if i := strings.IndexAny(digits, "dq"); i >= 0 {
			if bytes = 8; digits[i] == 'q' {
				bytes = 16
			}
			digits = digits[:i] + "e" + digits[i+1:]
		}
		e.Kind, e.T, e.Value.IsFloat = front.FloatLiteral, scalar(front.RealCategory, bytes), true
		e.Value.Float, err = strconv.ParseFloat(digits, 64)
	}
	e.Value.Known = err == nil
	return e
}

func (p *parser) literalKind(kind string) int64 {
	if kind != "" && kind[0] <= '9' {
		n, _ := strconv.ParseInt(kind, 10, 64)
		return n
	}
	if v, ok := p.lookup(kind).object.(*front.Var); ok && stateOf(v).value.Known {
		return stateOf(v).value.Int
	}
	return 0
}

func unquote(text string) string {
	quote := text[:1]
	return strings.ReplaceAll(strings.TrimSuffix(text[1:], quote), quote+quote, quote)
}

// parenthesised reads (x), a complex literal, an implied do or a conditional expression.
func (p *parser) parenthesised() front.Expr {
	first := p.pos()
	p.at++
	x := p.expr()
	if p.is(scan.Question) {
		x = p.conditional(x)
	}
	if p.accept(scan.RParen) {
		return &front.Paren{Typed: p.typed(first, x.Type()), X: x}
	}
	elems := []front.Expr{x}
	for p.accept(scan.Comma) {
		if p.is(scan.Name) && p.peek(1).Kind == scan.Assign {
			control := p.loopControl()
			p.expect(scan.RParen)
			return &front.ImpliedDo{Typed: p.typed(first, p.ranked(x.Type(), 1)), Elems: elems, Control: control}
		}
		elems = append(elems, p.expr())
	}
	p.expect(scan.RParen)
	return &front.Constructed{Typed: p.typed(first, scalar(front.ComplexCategory, bytesOf(x.Type()))), Elems: elems}
}

func (p *parser) conditional(cond front.Expr) front.Expr {
	p.enter()
	defer p.leave()
	p.at++
	e := &front.Conditional{Cond: cond, Then: p.expr()}
	p.expect(scan.Colon)
	if e.Else = p.expr(); p.is(scan.Question) {
		e.Else = p.conditional(e.Else)
	}
	e.Typed = p.typed(cond.Pos(), e.Then.Type())
	return e
}

// loopControl = name "=" start "," stop [ "," step ]
func (p *parser) loopControl() *front.LoopControl {
	c := &front.LoopControl{Counter: p.ident()}
	p.expect(scan.Assign)
	c.Start = p.expr()
	p.expect(scan.Comma)
	if c.Stop = p.expr(); p.accept(scan.Comma) {
		c.Step = p.expr()
	}
	c.Span = p.from(c.Counter.First)
	return c
}

// arrayConstructor = "[" [ type "::" ] values "]". The counters of its implied loops are its own.
func (p *parser) arrayConstructor() front.Expr {
	first, end := p.pos(), p.at
	if !p.constructing { // the outermost one declares the counters of all
		end, p.constructing = scan.SkipParentheses(p.tokens, p.at), true
		defer func() { p.constructing = false }()
	}
	p.at++
	var elem *front.Type
	if p.is(scan.Name) && p.ahead(scan.DoubleColon) {
		elem = p.typeSpec(inExpression)
		p.expect(scan.DoubleColon)
	}
	outer := p.scope
	for i := p.at; i < end-1; i++ {
		if t := p.tokens[i]; t.Kind == scan.Name && p.tokens[i+1].Kind == scan.Assign && p.tokens[i-1].Kind == scan.Comma && p.endsImpliedDo(i) {
			if p.scope == outer {
				p.openConstruct()
			}
			p.constructVariable(t.Text, p.posOf(i), integerType).Fortran.Attributes = front.ConstructEntity
		}
	}
	mark := len(p.operands)
	for more := !p.is(scan.RBracket); more; more = p.accept(scan.Comma) {
		p.push(p.subscript())
	}
	p.expect(scan.RBracket)
	p.scope = outer
	e := &front.Constructed{Elems: p.list(mark)}
	if elem == nil && len(e.Elems) > 0 {
		elem = e.Elems[0].Type()
	} else if elem == nil {
		elem = unknown
	}
	e.Typed = p.typed(first, p.ranked(elem, 1))
	return e
}

// endsImpliedDo tells "i = 1, n)" from a keyword argument, by the token i.
func (p *parser) endsImpliedDo(i int) bool {
	for i += 2; p.tokens[i].Kind != scan.Comma; i = max(i+1, scan.SkipParentheses(p.tokens, i)) {
		if kind := p.tokens[i].Kind; kind == scan.RParen || kind == scan.RBracket || kind == scan.EOS {
			return false
		}
	}
	return p.tokens[i+1].Kind == scan.EOS || p.tokens[i+2].Kind != scan.Assign
}

// arguments reads a parenthesised or bracketed list of subscripts, arguments or specifiers.
func (p *parser) arguments() []front.Expr {
	closing := scan.RParen
	if p.accept(scan.LBracket) {
		closing = scan.RBracket
	} else if !p.expect(scan.LParen) {
		return nil
	}
	mark := len(p.operands)
	for more := !p.is(closing); more; more = p.accept(scan.Comma) {
		p.push(p.argument())
	}
	p.expect(closing)
	return p.list(mark)
}

func (p *parser) argument() front.Expr {
	if !p.is(scan.Name) || p.tokens[p.at+1].Kind != scan.Assign {
		return p.subscript()
	}
	name, first := p.name()
	p.at++
	x := p.subscript()
	return &front.KeywordArg{Typed: p.typed(first, x.Type()), Name: name, X: x}
}

// subscript reads an expression, a triplet, a lone * or an alternate return.
func (p *parser) subscript() front.Expr {
	first := p.pos()
	if p.accept(scan.Star) {
		e := &front.Opaque{}
		if p.is(scan.Integer) {
			e.Operands = []front.Expr{p.literal()}
		}
		e.Typed = p.typed(first, unknown)
		return e
	}
	var lower front.Expr
	if !p.is(scan.Colon) && !p.is(scan.DoubleColon) {
		if lower = p.expr(); !p.is(scan.Colon) && !p.is(scan.DoubleColon) {
			return lower
		}
	}
	e := &front.Triplet{Lower: lower}
	strided := p.accept(scan.DoubleColon)
	if !strided {
		p.at++
		switch p.kind() {
		case scan.Comma, scan.RParen, scan.RBracket, scan.Colon, scan.EOS:
		case scan.Star: // a last upper cobound
			p.at++
		default:
			e.Upper = p.expr()
		}
		strided = p.accept(scan.Colon)
	}
	if strided {
		e.Stride = p.expr()
	}
	e.Typed = p.typed(first, p.ranked(integerType, 1))
	return e
}
