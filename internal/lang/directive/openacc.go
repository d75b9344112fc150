package directive

import (
	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/lang/token"
	"github.com/hpcvet/hpcvet/internal/spec/grammar"
)

// irregularOpenACC reads the arguments that have a grammar of their own.
func (p *parser) irregularOpenACC(c *front.Clause, spec *grammar.ClauseSpec) {
	switch c.Name {
	case "routine":
		c.Items = append(c.Items, p.operand("the name of a function", c.Name, p.Name))
	case "wait":
		p.wait(c, spec)
	case "gang":
		p.list(c.Name, func() { p.gangArgument(c, spec) })
	case "device_type":
		p.deviceTypes(c)
	case "bind":
		p.bind(c)
	}
}

// tag reads name ":" if it stands here, and adds it to the clause's modifiers.
func (p *parser) tag(c *front.Clause, spec *grammar.ClauseSpec, name string) *front.Modifier {
	word := spec.Modifier(name)
	if word == nil || p.word(0) != name || p.Peek(1).Kind != token.Colon {
		return nil
	}
	m := &front.Modifier{Name: name, Span: p.take(1)}
	p.note(front.WordFeature, name, m.Span, c, word.Life)
	p.Next()
	c.Modifiers = append(c.Modifiers, m)
	return m
}

func (p *parser) tagValue(m *front.Modifier, owner string) {
	m.Args = append(m.Args, p.expr(owner))
	m.Last = max(m.First, p.Prev())
}

// wait = [ "devnum" ":" expression ":" ] [ "queues" ":" ] expression { "," expression }
func (p *parser) wait(c *front.Clause, spec *grammar.ClauseSpec) {
	faults := p.faults()
	if devnum := p.tag(c, spec, "devnum"); devnum != nil {
		p.tagValue(devnum, "devnum")
		if p.faults() > faults || !p.expect(token.Colon, "':' and the queues after the device number") {
			return
		}
	}
	p.tag(c, spec, "queues")
	p.list(c.Name, func() { c.Args = append(c.Args, p.expr(c.Name)) })
}

// gangArgument = [ "num" ":" ] expression | "dim" ":" expression | "static" ":" ( expression | "*" )
func (p *parser) gangArgument(c *front.Clause, spec *grammar.ClauseSpec) {
	m := p.tag(c, spec, p.word(0))
	switch {
	case m != nil && m.Name == "static" && p.atStar():
		m.Last = p.take(1).Last
	case m != nil:
		p.tagValue(m, c.Name)
	case p.word(0) != "" && p.Peek(1).Kind == token.Colon:
		p.expectedWord(front.BadSyntax, spec.Before, "before ':' in 'gang'")
	default:
		m = &front.Modifier{Name: "num", Bare: true}
		m.First = p.here()
		p.tagValue(m, c.Name)
		c.Modifiers = append(c.Modifiers, m)
	}
}

// deviceTypes = "*" | name { "," name }
func (p *parser) deviceTypes(c *front.Clause) {
	add := func() {
		name := p.token().Text
		c.Modifiers = append(c.Modifiers, &front.Modifier{Name: name, Role: front.RoleName, Span: p.take(1)})
	}
	if p.at(token.Star) {
		add()
		return
	}
	p.list(c.Written, func() {
		if p.word(0) == "" {
			p.expected("the name of a device type in '%s'", c.Written)
			return
		}
		add()
	})
}

// bind = name | string
func (p *parser) bind(c *front.Clause) {
	t := p.token()
	if t.Kind != token.Ident && (t.Kind != token.String || t.Text[len(t.Text)-1] != '"' && !p.fortran()) {
		p.expected("a name or a plain string in 'bind'")
		return
	}
	c.Keyword, c.KeywordPos = t.Text, p.Pos()
	p.Next()
	for t.Kind == token.String && p.at(token.String) {
		c.Keyword = c.Keyword[:len(c.Keyword)-1] + p.token().Text[1:]
		p.Next()
	}
}

// withoutStride returns item, or a BadExpr if one of its subarrays has OpenMP's second colon.
func (p *parser) withoutStride(item front.Expr) front.Expr {
	result := item
	front.Inspect(item, func(n front.Node) bool {
		if section, ok := n.(*front.Section); ok && section.SecondColon != front.NoPos {
			p.faultf(section.SecondColon, "a subarray is [start:length]; OpenACC has no stride")
			result = &front.BadExpr{Typed: untyped(front.Span{First: item.Pos(), Last: item.End()})}
		}
		return true
	})
	return result
}
