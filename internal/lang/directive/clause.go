package directive

import (
	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/lang/token"
	"github.com/hpcvet/hpcvet/internal/spec/grammar"
)

// clause = name [ "(" contents ")" ]
func (p *parser) clause(d *front.Directive, spec *grammar.ClauseSpec) *front.Clause {
	faults := p.faults()
	c := &front.Clause{Name: spec.Name, Written: p.word(0)}
	c.Span = p.take(1)
	p.place(d, c, spec)
	switch {
	case spec.Form == grammar.NoArgument, spec.Form == grammar.Flag && d.Name == "flush":
	case p.at(token.LParen):
		p.parenthesised(c.Written, func() { p.contents(d, c, spec) })
	case spec.Form == grammar.NameList && p.declared != nil:
		c.Items = p.leftOutList()
	case spec.Form != grammar.Flag && !spec.Optional:
		p.expected("'(' after '%s'", c.Written)
		p.skipToClause(d)
		c.Malformed = true
		return c
	}
	c.Last, c.Malformed = p.Prev(), p.faults() > faults
	if !p.acc() && !c.Malformed {
		p.noteOpenMPSyntax(d, c)
	}
	return c
}

// place finds out whether and since when d takes the clause.
func (p *parser) place(d *front.Directive, c *front.Clause, spec *grammar.ClauseSpec) {
	entry := p.spec.Takes(d.Leaves, c.Name)
	if c.Misplaced = entry == nil; c.Misplaced {
		return
	}
	life := spec.Life
	life.Since = max(life.Since, entry.Since)
	if entry.Vendor != "" {
		life.Vendor = entry.Vendor
	}
	p.note(front.ClauseFeature, c.Name, c.Span, c, life)
	if alias := grammar.FindWord(spec.Aliases, c.Written); alias != nil {
		p.note(front.ClauseFeature, c.Written, c.Span, c, alias.Life)
	}
}

// contents = [ modifiers ":" ] body [ ":" modifiers ]
func (p *parser) contents(d *front.Directive, c *front.Clause, spec *grammar.ClauseSpec) {
	read := func() {
		switch {
		case spec.Form != grammar.Irregular:
			p.regular(c, spec)
		case p.acc():
			p.irregularOpenACC(c, spec)
		default:
			p.irregularOpenMP(d, c, spec)
		}
	}
	if spec.Modifier("iterator") != nil {
		p.Scoped(read)
	} else {
		read()
	}
}

func (p *parser) regular(c *front.Clause, spec *grammar.ClauseSpec) {
	// In update(inout: object), what stands before the colon is the keyword.
	keywordFirst := c.Name == "update" && grammar.FindWord(spec.Keywords, p.word(0)) != nil
	if !keywordFirst && !p.before(c, spec) {
		return
	}
	switch spec.Form {
	case grammar.Flag, grammar.OneExpr:
		c.Args = append(c.Args, p.expr(c.Written))
	case grammar.ExprList:
		p.list(c.Written, func() { c.Args = append(c.Args, p.size(c)) })
	case grammar.ItemList:
		if !p.linearWrapper(c, spec) {
			p.items(c)
		}
	case grammar.OneItem:
		c.Items = append(c.Items, p.operand("a variable", c.Written, p.Item))
	case grammar.NameList:
		p.list(c.Written, func() { c.Items = append(c.Items, p.operand("a name", c.Written, p.Name)) })
	case grammar.OneKeyword:
		if p.keyword(c, spec) && c.Name == "update" && p.accept(token.Colon) {
			c.Items = append(c.Items, p.operand("a depend object", c.Written, p.Item))
		}
	case grammar.KeywordExpr:
		if p.keyword(c, spec) && p.accept(token.Comma) {
			c.Args = append(c.Args, p.expr(c.Written))
		}
	}
	if spec.After != nil && p.accept(token.Colon) {
		p.modifiers(c, spec, spec.After)
	}
}

func (p *parser) items(c *front.Clause) {
	p.list(c.Written, func() {
		item := p.operand("a variable", c.Written, p.Item)
		if p.acc() {
			item = p.withoutStride(item)
		}
		c.Items = append(c.Items, item)
	})
}

// size reads one of a list of expressions, where the clause may leave the value to the compiler.
func (p *parser) size(c *front.Clause) front.Expr {
	if c.Name == "tile" && p.atStar() || c.Name == "counts" && p.word(0) == "omp_fill" {
		return &front.Opaque{Typed: untyped(p.take(1))}
	}
	return p.expr(c.Written)
}

// atStar reports whether a * stands here by itself.
func (p *parser) atStar() bool {
	next := p.Peek(1).Kind
	return p.at(token.Star) && (next == token.Comma || next == token.RParen || next == token.EOF)
}

func (p *parser) keyword(c *front.Clause, spec *grammar.ClauseSpec) bool {
	word := grammar.FindWord(grammar.WordsIn(spec.Keywords, p.language()), p.word(0))
	if word == nil {
		if grammar.FindWord(spec.Before, p.word(0)) != nil {
			p.Next()
			p.expected("':' after the modifier in '%s'", c.Written)
		} else {
			p.expectedWord(front.BadSyntax, spec.Keywords, "in '"+c.Written+"'")
		}
		return false
	}
	c.Keyword, c.KeywordPos = word.Name, p.Pos()
	p.note(front.WordFeature, word.Name, p.take(1), c, word.Life)
	return true
}
