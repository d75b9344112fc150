package parse

import (
	"math"
	"strings"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/lang/cxx/consteval"
	"github.com/hpcvet/hpcvet/internal/lang/token"
)

func (p *parser) literal() front.Expr {
	first, text, keyword := p.at, p.text(), p.kind
	p.next()
	e := p.literals.New()
	e.Text, e.Value = text, front.Value{Constant: front.Yes, Known: true}
	kind := front.Bool
	switch keyword {
	case token.Number:
		var suffix string
		var ok bool
		if e.Value, kind, suffix, ok = consteval.ParseNumber(text, p.options.Language); !ok || suffix != "" {
			p.invalidIf(!ok, p.prev(), "'%s' is not a number", text)
			return &front.Opaque{Typed: typed(p.span(first), unknownType)}
		}
		if kind >= front.Half {
			e.Kind = front.FloatLiteral
		} else if p.options.Platform.LongBits() == 32 {
			kind = withNarrowLong(kind, uint64(e.Value.Int), text)
		}
	case token.Char:
		e.Kind = front.CharLiteral
		e.Value, kind = consteval.ParseChar(text, p.options.Language)
		if !p.cxx && text[0] == 'L' && p.options.Platform != front.Linux {
			kind = front.UShort
		}
	case token.Nullptr:
		e.Kind, kind = front.NullLiteral, front.NullPtr
	default:
		if e.Kind = front.BoolLiteral; keyword == token.True {
			e.Value.Int = 1
		}
	}
	t := front.Basic(kind)
	if kind == front.Complex {
		t = &front.Type{Kind: front.Complex, Elem: front.Basic(front.Double)}
	}
	e.Typed = typed(p.span(first), t)
	return e
}

func intLiteral(span front.Span, t *front.Type, value int64) *front.Literal {
	return &front.Literal{Typed: typed(span, t), Value: front.Value{Constant: front.Yes, Known: true, Int: value}}
}

// truthLiteral is a bool that the front end has worked out, or has failed to.
func truthLiteral(span front.Span, holds front.Answer) front.Expr {
	if holds == front.Maybe {
		return &front.Opaque{Typed: typed(span, boolType)}
	}
	e := intLiteral(span, boolType, 0)
	if e.Kind = front.BoolLiteral; holds == front.Yes {
		e.Value.Int = 1
	}
	return e
}

// stringLiteral joins adjacent strings. An unknown word among them is a macro such as PRId64.
func (p *parser) stringLiteral() front.Expr {
	first, elem := p.at, front.Char
	var text strings.Builder
	whole, userDefined := true, false
	for ; p.kind == token.String || p.kind == token.Ident && p.directive == nil && p.lookup(p.text(), anyName) == nil; p.next() {
		if p.kind == token.Ident {
			whole = false
			continue
		}
		contents, kind, suffix := consteval.ParseString(p.text())
		text.WriteString(contents)
		elem, userDefined = max(elem, kind), userDefined || suffix != ""
	}
	if userDefined {
		return &front.Opaque{Typed: typed(p.span(first), unknownType)}
	}
	t := arrayOf(front.Basic(elem), int64(text.Len())+1)
	if p.cxx {
		t = qualified(t, front.Const)
	}
	if !whole {
		t = front.PointerTo(t.Elem)
	}
	return &front.Literal{Typed: lvalue(p.span(first), t), Kind: front.StringLiteral, Text: text.String(), Value: front.Value{Constant: front.Yes}}
}

// withNarrowLong returns the kind of an integer literal where long has 32 bits, from that where it has 64.
func withNarrowLong(kind front.Kind, value uint64, text string) front.Kind {
	switch {
	case kind != front.Long && kind != front.ULong:
		return kind
	case value > math.MaxUint32, strings.ContainsAny(text, "zZ"), kind == front.Long && value > math.MaxInt32 && text[0] != '0':
		return kind + front.LongLong - front.Long
	case value > math.MaxInt32:
		return front.ULong
	}
	return kind
}
