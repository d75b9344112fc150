package parse

import (
	"slices"
	"strings"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/lang/token"
)

// closing says what ends the expression being parsed, besides its brackets.
type closing uint8

const (
	byBracket  closing = iota
	byAngle            // the > of template arguments
	byChevrons         // the >>> of a launch
)

func (p *parser) seek(at int) {
	if !p.broken {
		p.at, p.kind = at, p.tokens[at].Kind
	}
}

func (p *parser) next() {
	if p.kind != token.EOF {
		p.seek(p.at + 1)
	}
}

func (p *parser) kindAt(at int) token.Kind {
	if at >= len(p.tokens) {
		return token.EOF
	}
	return p.tokens[at].Kind
}

func (p *parser) peek(n int) token.Kind {
	if p.kind == token.EOF {
		return token.EOF
	}
	return p.kindAt(p.at + n)
}

func (p *parser) text() string { return p.tokens[p.at].Text }

// isWord reports whether the current token is an identifier with this spelling.
func (p *parser) isWord(word string) bool { return p.kind == token.Ident && p.text() == word }

// joined reports whether the token at an index has the kind and touches the one before.
func (p *parser) joined(at int, kind token.Kind) bool {
	return p.kindAt(at) == kind && p.tokens[at].Flags&(token.SpaceBefore|token.LineStart) == 0
}

func (p *parser) accept(kind token.Kind) bool {
	if p.kind != kind {
		return false
	}
	p.next()
	return true
}

func (p *parser) expect(kind token.Kind, spelling string) {
	if !p.accept(kind) {
		p.fail(spelling)
	}
}

func (p *parser) posAt(at int) front.Pos { return front.MakePos(at, p.instance).Tagged(p.source.Tag) }
func (p *parser) pos() front.Pos         { return p.posAt(p.at) }
func (p *parser) prev() front.Pos        { return p.posAt(p.at - 1) }

// span covers the tokens from first to the one just consumed.
func (p *parser) span(first int) front.Span {
	return front.Span{First: p.posAt(first), Last: p.posAt(max(first, p.at-1))}
}

func spanOf(first, last front.Node) front.Span {
	return front.Span{First: first.Pos(), Last: last.End()}
}

// spelling joins the tokens from first up to the current one, to compare declarations by.
func (p *parser) spelling(first int) string {
	var text strings.Builder
	for at := first; at < p.at; at++ {
		text.WriteString(p.tokens[at].Text)
	}
	return text.String()
}

// matchBrackets extends closers over the tokens from an index on. Brackets
// never match across a directive's edge, and an open brace runs to the end.
func (p *parser) matchBrackets(from int) {
	if more := len(p.tokens) - len(p.closers); len(p.tokens) > cap(p.closers) {
		const forModels = 4096
		p.closers = slices.Grow(p.closers, more+forModels)
	}
	p.closers = p.closers[:len(p.tokens)]
	open := make([]int32, 0, 32)
	closeTo := func(at int, kind token.Kind, barriers ...token.Kind) {
		for i := len(open) - 1; i >= 0; i-- {
			opener := p.tokens[open[i]].Kind
			if opener == kind {
				p.closers[open[i]], open = int32(at), open[:i]
				return
			}
			if slices.Contains(barriers, opener) || len(open)-i > token.MaxNesting {
				return
			}
		}
	}
	for at := from; at < len(p.tokens); at++ {
		switch p.tokens[at].Kind {
		case token.DirectiveStart:
			p.notable = append(p.notable, int32(at))
			open = append(open, int32(at))
		case token.LParen, token.LBracket, token.LBrace:
			open = append(open, int32(at))
		case token.RParen:
			closeTo(at, token.LParen, token.LBrace, token.DirectiveStart)
		case token.RBracket:
			closeTo(at, token.LBracket, token.LBrace, token.LParen, token.DirectiveStart)
		case token.RBrace:
			closeTo(at, token.LBrace, token.DirectiveStart)
		case token.PragmaEnd:
			closeTo(at, token.DirectiveStart)
		case token.Shl:
			if p.kindAt(at+1) == token.Less {
				p.notable = append(p.notable, int32(at))
			}
		case token.Ident:
			if p.unit.Layers != 0 && p.showsLayer(at) {
				p.notable = append(p.notable, int32(at))
			}
		case token.Scope:
			if word := p.tokens[at-1].Text; word == "omp" && p.kindAt(at-2) == token.LBracket {
				p.notable = append(p.notable, int32(at))
			}
		}
		if len(open) > 4*token.MaxNesting {
			p.exceed(at, "nesting depth", token.MaxNesting)
		}
	}
	for _, opener := range open {
		if p.tokens[opener].Kind == token.LBrace {
			p.closers[opener] = int32(len(p.tokens) - 2)
		}
	}
}

// after returns the index past the token at an index, or past the group that it opens.
func (p *parser) after(at int) int {
	if p.kindAt(at) == token.EOF {
		return at
	}
	return max(at, int(p.closers[at])) + 1
}

// skipGroup passes over one token, or the whole group that it opens.
func (p *parser) skipGroup() { p.seek(p.after(p.at)) }

// hasNotable reports whether a directive or launch stands between two tokens.
func (p *parser) hasNotable(first, last int) bool {
	i, _ := slices.BinarySearch(p.notable, int32(first))
	return i < len(p.notable) && int(p.notable[i]) <= last
}

// enclosed runs parse between the current bracket and its closing one, where > is an operator again.
func (p *parser) enclosed(parse func()) {
	closer, spelling := token.RParen, "')'"
	switch p.kind {
	case token.LBracket:
		closer, spelling = token.RBracket, "']'"
	case token.LBrace:
		closer, spelling = token.RBrace, "'}'"
	}
	outer := p.closing
	p.closing = byBracket
	p.nest()
	p.next()
	parse()
	p.expect(closer, spelling)
	p.unnest()
	p.closing = outer
}

func (p *parser) inParens(parse func()) {
	if p.kind != token.LParen {
		p.fail("'('")
	}
	p.enclosed(parse)
}
