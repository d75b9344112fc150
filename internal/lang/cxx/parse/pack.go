package parse

import (
	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/lang/token"
)

// The ... of an expansion comes after its pattern. So every element of a list
// is first parsed as it stands, noting which packs it names. If ... follows, it
// is parsed again once for each element of those packs.

type packState struct {
	index  int
	active bool // an expansion is at its index
	used   packUse
}

// packUse says which packs the text parsed so far has named.
type packUse struct {
	bound, open bool
	length      int
}

func (u packUse) any() bool { return u.bound || u.open }

// element returns what a name means here: for a pack, its current element.
func (p *parser) element(b *binding) *binding {
	switch {
	case b == nil:
		return nil
	case !b.isPack:
		p.packs.used.open = p.packs.used.open || b.isOpenPack
		return b
	}
	p.packs.used.bound, p.packs.used.length = true, len(b.pack)
	switch {
	case p.packs.active && p.packs.index < len(b.pack):
		return p.element(b.pack[p.packs.index])
	case b.object != nil:
		return &binding{object: b.object}
	}
	return dependentName
}

// expand appends one element of a list, or all that it expands to. Parse says
// whether it was an expansion; open marks one whose packs are not bound yet.
func expand[T any](p *parser, list []T, parse func() (T, bool), open func(T) T) []T {
	outer, m := p.packs, p.mark()
	p.packs.used, p.peeked = packUse{}, nil
	item, expands := parse()
	used := p.packs.used
	switch {
	case !expands || p.broken:
		p.packs.used = packUse{used.bound || outer.used.bound, used.open || outer.used.open, max(used.length, outer.used.length)}
		return append(list, item)
	case !used.bound || used.open:
		p.packs = outer
		return append(list, open(item))
	}
	p.repeat(m, used.length, func() {
		// An element may itself be an expansion, as when I... is passed to an alias template.
		p.packs.used.open = false
		if item, _ = parse(); p.packs.used.open {
			item = open(item)
		}
		list = append(list, item)
	})
	p.packs = outer
	return list
}

// repeat parses the text from a mark up to the cursor again, for each index of a pack.
func (p *parser) repeat(from mark, count int, parse func()) {
	if p.expanded += count; p.expanded > token.MaxPackElements {
		p.exceed(from.at, "number of elements in pack expansions", token.MaxPackElements)
	}
	end := p.at
	p.forgive(from)
	for i := range count {
		p.seek(from.at)
		p.packs.index, p.packs.active, p.peeked = i, true, nil
		parse()
	}
	p.seek(end)
}

func openExpansion(e front.Expr) front.Expr {
	return &front.Opaque{Typed: typed(spanOf(e, e), dependentType), Operands: []front.Expr{e}}
}

// packSize: sizeof ... ( name )
func (p *parser) packSize(first int) front.Expr {
	var b *binding
	p.next()
	p.inParens(func() {
		if p.kind == token.Ident {
			b = p.lookup(p.text(), anyName)
		}
		p.expect(token.Ident, "the name of a pack")
	})
	if b == nil || !b.isPack {
		return &front.Opaque{Typed: typed(p.span(first), p.sizeType())}
	}
	return intLiteral(p.span(first), p.sizeType(), int64(len(b.pack)))
}

// atFold reports whether the parenthesis at the cursor holds a fold expression.
func (p *parser) atFold() bool {
	if p.instance == 0 && !p.templated {
		return false
	}
	for at, end := p.at+1, p.after(p.at)-1; at < end; at = p.after(at) {
		if p.kindAt(at) == token.Ellipsis && (at == p.at+1 || isFoldOperator(p.kindAt(at-1)) && !p.closesAngles(at)) {
			return true
		}
	}
	return false
}

// closesAngles reports whether the ... at an index stands in template arguments, as in T<A&&...>.
func (p *parser) closesAngles(ellipsis int) bool {
	before := p.kindAt(ellipsis - 1)
	return p.kindAt(ellipsis+1) == token.Greater && (before != token.Greater || p.kindAt(ellipsis+2) != token.Greater) ||
		p.kindAt(ellipsis+1) == token.Comma && before != token.Comma
}

func isFoldOperator(kind token.Kind) bool {
	return token.Plus <= kind && kind <= token.OpAssign || kind == token.Comma
}

// fold: "(" [operand op] ... [op operand] ")"
func (p *parser) fold() front.Expr {
	first := p.at
	var operands []front.Expr
	var op front.Op
	isOpen, fromRight := false, false
	operand := func() (isPack bool) {
		operands = expand(p, operands, func() (front.Expr, bool) {
			e := p.cast()
			isPack = p.packs.used.any()
			return e, isPack
		}, func(e front.Expr) front.Expr { isOpen = true; return e })
		return isPack
	}
	operator := func() {
		length := 1
		if op = p.operatorSpelling(); p.kind == token.Greater {
			op, length = p.greaterOperator()
		}
		p.seek(p.at + length)
	}
	p.enclosed(func() {
		if p.kind != token.Ellipsis {
			fromRight = operand()
			operator()
		}
		if p.expect(token.Ellipsis, "'...'"); p.kind != token.RParen && !p.broken {
			operator()
			operand()
		}
	})
	span := p.span(first)
	switch {
	case isOpen || p.broken:
		return &front.Opaque{Typed: typed(span, dependentType), Operands: operands}
	case len(operands) == 0 && op == ",":
		return &front.Opaque{Typed: typed(span, voidType)}
	case len(operands) == 0:
		return truthLiteral(span, answer(op == "&&"))
	}
	result, last := operands[0], len(operands)-1
	if fromRight {
		result = operands[last]
	}
	for i := 1; i <= last; i++ {
		if fromRight {
			result = p.binaryOf(op, span.First, operands[last-i], result)
		} else {
			result = p.binaryOf(op, span.First, result, operands[i])
		}
	}
	return &front.Paren{Typed: front.Typed{Span: span, T: result.Type(), IsLValue: result.LValue()}, X: result}
}
