package parse

import (
	"strings"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/lang/fortran/scan"
	"github.com/hpcvet/hpcvet/internal/lang/token"
)

// host serves the directive parser.
type host struct{ *parser }

var directiveKinds = [...]token.Kind{
	scan.EOS: token.EOF, scan.Name: token.Ident, scan.Dotted: token.Ident, scan.Integer: token.Number, scan.Real: token.Number,
	scan.Logical: token.Number, scan.BOZ: token.Number, scan.String: token.String,
	scan.LParen: token.LParen, scan.RParen: token.RParen, scan.LBracket: token.LBracket, scan.RBracket: token.RBracket,
	scan.LBrace: token.LBrace, scan.RBrace: token.RBrace, scan.Comma: token.Comma, scan.Colon: token.Colon, scan.DoubleColon: token.Scope,
	scan.Assign: token.Assign, scan.Plus: token.Plus, scan.Minus: token.Minus, scan.Star: token.Star, scan.Question: token.Question,
	scan.RChevrons: token.Invalid,
}

func (h host) Options() *front.Options { return h.options }
func (h host) Next()                   { h.advance() }
func (h host) Pos() front.Pos          { return h.pos() }
func (h host) Prev() front.Pos         { return h.prev() }

func (h host) Peek(n int) token.Token {
	t := &h.tokens[min(h.at+n, int(h.source.Statements[h.next].End))]
	kind := directiveKinds[t.Kind]
	if t.Text == ";" {
		kind = token.Semicolon
	} else if kind == token.EOF && t.Kind != scan.EOS {
		kind = token.Invalid
	}
	return token.Token{Text: t.Text, Kind: kind}
}

func (h host) Try(parse func() bool) bool {
	at, faults := h.at, len(h.directive.Faults)
	if parse() {
		return true
	}
	h.at, h.directive.Faults = at, h.directive.Faults[:faults]
	return false
}

func (h host) Fault(fault front.Fault) { h.directive.Faults = append(h.directive.Faults, fault) }

// read runs parse, and gives a *front.BadExpr for what has a fault.
func (h host) read(parse func() front.Expr) front.Expr {
	h.failed = false
	first, faults := h.pos(), len(h.directive.Faults)
	e := parse()
	if len(h.directive.Faults) > faults {
		return &front.BadExpr{Typed: h.typed(min(first, h.prev()), unknown)}
	}
	return e
}

// Expr reads an expression. In a declared reduction, that may be an assignment or a subroutine's call.
func (h host) Expr() front.Expr {
	return h.read(func() front.Expr {
		if h.directive.Name != "declare reduction" && h.directive.Name != "declare induction" || !h.is(scan.Name) {
			return h.expr()
		} else if !scan.IsAssignment(h.tokens[h.at:]) && h.peek(1).Kind == scan.LParen && h.lookup(h.word()).object == nil {
			x := h.newIdent(h.word(), h.pos(), nil)
			h.at++
			return h.call(x, nil, h.arguments())
		}
		x := h.expr()
		if !h.accept(scan.Assign) && !h.accept(scan.Arrow) {
			return x
		}
		e := &front.Binary{Op: "=", OpPos: h.prev(), X: x, Y: h.expr()}
		e.Typed = h.typed(x.Pos(), x.Type())
		return e
	})
}

// Item reads a variable, a part of one, or a common block between slashes.
func (h host) Item() front.Expr {
	return h.read(func() front.Expr {
		first := h.pos()
		if !h.accept(scan.Slash) {
			return h.expr()
		}
		name, pos := h.name()
		h.expect(scan.Slash)
		id := h.newIdent(name, pos, nil)
		if block, unknown := h.common(name); block != nil {
			id.Object = block
		} else if !unknown && !h.mayBeDeclaredElsewhere(name) {
			h.misuse(pos, "no common block '/%s/' is declared in this scope", name)
		}
		id.Span = h.from(first)
		return id
	})
}

// Name reads an item. Where a directive takes a procedure, one that is not declared is an external one.
func (h host) Name() front.Expr {
	name, next := h.word(), h.peek(1).Kind
	takesProcedure := h.directive.Name == "routine" || strings.HasPrefix(h.directive.Name, "declare ")
	if h.directive.Name == "allocate" || h.directive.Name == "threadprivate" || name == "" || next == scan.Percent {
		return h.Item()
	} else if next == scan.LParen && takesProcedure {
		return h.Item()
	}
	found := h.lookup(name)
	if owner := h.scope.owner; owner != nil && owner.Declared().Name == name && takesProcedure {
		if _, isProcedure := owner.(*front.Func); isProcedure || found.object == nil {
			found.object = owner
		}
	}
	if found.object == nil && takesProcedure && h.scope.usesModule(name) {
		if module := h.module(use{module: name}, h.scope); module != nil {
			found.object = module.scope.owner
		}
	}
	if !takesProcedure || found.object == nil && h.scope.commons[name] != nil { // a common block needs its slashes
		return h.read(func() front.Expr { return h.ident() })
	} else if found.object == nil && !found.unknown {
		f := h.external(name, h.pos(), unknown)
		f.Fortran.Attributes |= front.Undeclared
		found.object = f
	}
	id := h.newIdent(name, h.pos(), found.object)
	h.at++
	return id
}

func (h host) StartsType() bool {
	return h.tokens[scan.SkipParentheses(h.tokens, h.at+1)].Kind == scan.DoubleColon
}

func (h host) Type() *front.Type {
	h.failed = false
	pos := h.pos()
	t := h.typeSpec(inExpression)
	if t.Kind == front.Record && !t.Class.Defined {
		if found := h.lookup(t.Class.Name); !found.unknown && !h.mayBeDeclaredElsewhere(t.Class.Name) {
			h.misuse(pos, "'%s' is no derived type", t.Class.Name)
		}
	}
	h.accept(scan.DoubleColon)
	return t
}

func (h host) Declaration() *front.Var {
	t := h.Type()
	name, pos := h.name()
	if name == "" {
		return nil
	}
	return h.Declare(name, pos, t)
}

func (h host) Initializer(*front.Var) front.Expr {
	h.advance()
	return h.read(h.expr)
}

func (h host) Lookup(name string) front.Object { return h.lookup(name).object }

func (h host) Declare(name string, pos front.Pos, t *front.Type) *front.Var {
	if t.Fortran == nil && t.IsInteger() {
		t = integerType
	}
	v := h.constructVariable(name, pos, t)
	v.Fortran.Attributes = front.ConstructEntity
	return v
}

func (h host) Scoped(parse func()) {
	h.openConstruct()
	defer h.closeScope()
	parse()
}
