package directive

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/lang/token"
	"github.com/hpcvet/hpcvet/internal/spec/grammar"
)

// parser reads one directive and the directives nested in its clauses.
//
// Before it reads a clause's argument it finds the closing parenthesis. Whatever
// goes wrong inside, it goes on from there, so one mistake gives one fault.
type parser struct {
	Host
	spec     *grammar.Spec
	declared front.Object     // what a decl attribute stands on
	root     *front.Directive // keeps the faults and features
	depth    int              // of nested directives
}

func (p *parser) token() token.Token      { return p.Peek(0) }
func (p *parser) at(kind token.Kind) bool { return p.Peek(0).Kind == kind }
func (p *parser) acc() bool               { return p.spec.Model == front.OpenACC }

// word returns the identifier or keyword n places ahead, or "".
func (p *parser) word(n int) string {
	if t := p.Peek(n); t.Kind.IsWord() {
		return t.Text
	}
	return ""
}

func (p *parser) accept(kind token.Kind) bool {
	if !p.at(kind) {
		return false
	}
	p.Next()
	return true
}

// take consumes n tokens and returns their span.
func (p *parser) take(n int) front.Span {
	first := p.Pos()
	for range n {
		p.Next()
	}
	return front.Span{First: first, Last: p.Prev()}
}

// here returns the position of the current token, or at the end that of the last one.
func (p *parser) here() front.Pos {
	if p.at(token.EOF) {
		return p.Prev()
	}
	return p.Pos()
}

// found describes the current token for a message.
func (p *parser) found() string {
	if p.at(token.EOF) {
		return "the end of the directive"
	}
	text := p.token().Text
	if len(text) > 40 {
		text = strings.ToValidUTF8(text[:40], "") + "..."
	}
	return "'" + text + "'"
}

func (p *parser) faultf(pos front.Pos, format string, args ...any) {
	p.Fault(front.Fault{Pos: pos, Message: fmt.Sprintf(format, args...)})
}

// expected records that the current token is not what the grammar asks for.
func (p *parser) expected(format string, args ...any) {
	p.faultf(p.here(), "expected %s, found %s", fmt.Sprintf(format, args...), p.found())
}

// expect consumes a token of the kind, or records what was expected.
func (p *parser) expect(kind token.Kind, format string, args ...any) bool {
	if p.accept(kind) {
		return true
	}
	p.expected(format, args...)
	return false
}

func (p *parser) faults() int { return len(p.root.Faults) }

// ahead returns the distance to the first token of one of
// the kinds outside brackets. It stops earlier at a closing parenthesis that
// nothing opened, or at the end. A colon that belongs to a ? does not count.
func (p *parser) ahead(kinds ...token.Kind) int {
	parens, brackets, questions := 0, 0, 0
	for n := 0; ; n++ {
		k := p.Peek(n).Kind
		outside := parens == 0 && brackets == 0
		switch {
		case k == token.EOF, k == token.RParen && parens == 0:
			return n
		case k == token.LParen:
			parens++
		case k == token.RParen:
			parens--
		case k == token.LBracket, k == token.LBrace:
			brackets++
		case (k == token.RBracket || k == token.RBrace) && brackets > 0:
			brackets--
		case k == token.Question && outside:
			questions++
		case k == token.Colon && outside && questions > 0:
			questions--
		case outside && slices.Contains(kinds, k):
			return n
		}
	}
}

// sees reports whether a token of the kind comes, outside brackets, before the
// argument ends and before any of the others.
func (p *parser) sees(kind token.Kind, others ...token.Kind) bool {
	return p.Peek(p.ahead(append(others, kind)...)).Kind == kind
}

// mark returns the place of the token that ahead finds, for skipTo.
func (p *parser) mark(kind token.Kind) int { return p.Pos().Token() + p.ahead(kind) }

func (p *parser) skipTo(mark int) {
	for !p.at(token.EOF) && p.Pos().Token() < mark {
		p.Next()
	}
}

// parenthesised reads "(" inside ")", standing at the first. It reports what
// inside leaves unread unless that has a fault of its own.
func (p *parser) parenthesised(owner string, inside func()) {
	p.Next()
	end, faults := p.mark(token.RParen), p.faults()
	inside()
	if p.faults() == faults && !p.at(token.RParen) {
		p.expected("')' to close '%s'", owner)
	}
	p.skipTo(end)
	if p.Pos().Token() == end {
		p.accept(token.RParen)
	}
}

// list reads elements with commas between them, and goes on after a faulty one.
func (p *parser) list(owner string, element func()) {
	for {
		end, faults := p.mark(token.Comma), p.faults()
		element()
		if p.faults() > faults {
			p.skipTo(end)
		} else if p.word(0) != "" {
			p.expected("',' or ')' in '%s'", owner)
			p.skipTo(end)
		}
		if !p.accept(token.Comma) {
			return
		}
	}
}

// operand calls read, unless what should be there is plainly missing.
func (p *parser) operand(what, owner string, read func() front.Expr) front.Expr {
	switch p.token().Kind {
	case token.EOF, token.RParen, token.Comma, token.Colon:
		p.expected("%s in '%s'", what, owner)
		return &front.BadExpr{Typed: untyped(front.Span{First: p.here(), Last: p.here()})}
	}
	return read()
}

func (p *parser) expr(owner string) front.Expr { return p.operand("an expression", owner, p.Expr) }

func untyped(span front.Span) front.Typed {
	return front.Typed{Span: span, T: front.Basic(front.Unknown)}
}

// note records the use of something that not every version has.
func (p *parser) note(kind front.FeatureKind, name string, span front.Span, c *front.Clause, life front.Life) {
	if life != (front.Life{}) {
		p.root.Features = append(p.root.Features, front.Feature{Span: span, Kind: kind, Name: name, Clause: c, Life: life})
	}
}

// noteSyntax records a way of writing, at one token.
func (p *parser) noteSyntax(phrase string, pos front.Pos, c *front.Clause, life front.Life) {
	p.note(front.SyntaxFeature, phrase, front.Span{First: pos, Last: pos}, c, life)
}
