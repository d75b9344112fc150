package directive

import (
	"slices"
	"strings"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/lang/token"
	"github.com/hpcvet/hpcvet/internal/spec/grammar"
)

// irregularOpenMP reads the arguments that have a grammar of their own.
func (p *parser) irregularOpenMP(d *front.Directive, c *front.Clause, spec *grammar.ClauseSpec) {
	switch c.Name {
	case "critical":
		if !p.at(token.Ident) {
			p.expected("the name of the critical section")
			return
		}
		c.Keyword, c.KeywordPos = p.word(0), p.Pos()
		p.Next()
	case "depend", "doacross":
		p.dependence(c, spec)
	case "uses_allocators":
		p.usesAllocators(c, spec)
	case "declare reduction", "declare induction":
		p.declareReduction(d, c)
	case "declare mapper":
		p.declareMapper(c)
	case "combiner":
		p.forEachType(d, c, "omp_out", "omp_in")
	case "initializer":
		p.forEachType(d, c, "omp_priv", "omp_orig")
	case "inductor", "collector":
		p.forEachType(d, c, "omp_var")
	case "match":
		p.contextSelector(c)
	case "when":
		p.when(c)
	case "otherwise", "default":
		p.variant(c)
	case "apply":
		p.apply(c, spec)
	case "adjust_args":
		p.adjustArgs(c, spec)
	case "append_args":
		p.list(c.Name, func() { p.appendedArg(c) })
	case "absent", "contains":
		p.list(c.Name, func() { p.directiveName(c) })
	default:
		p.skipTo(p.mark(token.RParen))
	}
}

// noteOpenMPSyntax records the ways of writing that show once a clause has been read.
func (p *parser) noteOpenMPSyntax(d *front.Directive, c *front.Clause) {
	if c.Misplaced {
		return
	}
	since := func(version front.Version, phrase string, pos front.Pos) {
		p.noteSyntax(phrase, pos, c, front.Life{Since: version})
	}
	if named := c.WithRole(front.RoleDirective); named != nil && c.Name == "if" {
		if entry := p.spec.Takes([]string{named.Name}, c.Name); entry != nil {
			p.note(front.WordFeature, named.Name, named.Span, c, entry.Life)
		}
	}
	switch spec := grammar.ClauseOf(d, c); {
	case spec.Form == grammar.Flag && c.Args != nil:
		since(60, grammar.SyntaxFlagCondition, c.Args[0].Pos())
	case c.Name == "num_threads" && len(c.Args) > 1:
		since(60, grammar.SyntaxSeveralValues, c.Args[1].Pos())
	case c.Name == "defaultmap" && c.Modifiers == nil:
		since(50, grammar.SyntaxCategoryLeftOut, c.KeywordPos)
	case d.Name == "depobj" && c.Items != nil && (c.Name == "update" || c.Name == "destroy" && d.Arg == nil):
		since(60, grammar.SyntaxObjectInClause, c.Items[0].Pos())
	case c.Name == "destroy" && d.Name == "depobj" && c.Items != nil:
		since(52, grammar.SyntaxDestroyWithObject, c.Items[0].Pos())
	case c.Name == "destroy" && d.Name == "depobj":
		p.noteSyntax(grammar.SyntaxDestroyLeftEmpty, c.First, c, front.Life{Deprecated: 52})
	case grammar.DeleteModifier(c) != nil:
		since(60, grammar.SyntaxDeleteModifier, grammar.DeleteModifier(c).First)
	case c.Name == "map" && c.Modifiers != nil:
		at := slices.IndexFunc(c.Modifiers, func(m *front.Modifier) bool {
			word := spec.Modifier(m.Name)
			return word != nil && word.Group == "type"
		})
		if at < 0 {
			since(52, grammar.SyntaxMapTypeLeftOut, c.Modifiers[0].First)
		} else if at < len(c.Modifiers)-1 {
			since(60, grammar.SyntaxMapTypeNotLast, c.Modifiers[at].First)
		}
	}
}

// linearWrapper reads the older form of linear's list, modifier "(" list ")", if it stands here.
func (p *parser) linearWrapper(c *front.Clause, spec *grammar.ClauseSpec) bool {
	word := spec.Modifier(p.word(0))
	if c.Name != "linear" || word == nil || word.Group != "kind" || p.Peek(1).Kind != token.LParen {
		return false
	}
	m := &front.Modifier{Name: word.Name, Bare: true, Span: p.take(1)}
	c.Modifiers = append(c.Modifiers, m)
	p.note(front.SyntaxFeature, grammar.SyntaxLinearWrapper, m.Span, c,
		front.Life{Since: 45, Deprecated: 52, Removed: 60, Instead: "linear(list: " + word.Name + ")"})
	p.parenthesised(word.Name, func() { p.items(c) })
	return true
}

// dependence = "source" [ ":" [ "omp_cur_iteration" ] ] | "sink" ":" vector | modifiers ":" locators
func (p *parser) dependence(c *front.Clause, spec *grammar.ClauseSpec) {
	if !p.sees(token.Colon) {
		if p.modifier(c, spec, spec.Before) && (c.Name == "doacross" || c.Modifier("source") == nil) {
			p.expected("':' after the dependence type in '%s'", c.Name)
		}
		return
	}
	faults := p.faults()
	if !p.before(c, spec) {
		return
	}
	switch {
	case p.word(0) == "omp_cur_iteration" && c.Modifier("source", "sink") != nil:
		p.currentIteration(c)
	case c.Modifier("source") != nil:
		if c.Name == "depend" || !p.at(token.RParen) {
			p.faultf(p.Prev(), "'source' takes no list in '%s'", c.Name)
		}
	case c.Modifier("sink") != nil:
		p.list(c.Name, func() { c.Args = append(c.Args, p.expr(c.Name)) })
	case c.Name == "depend":
		if !slices.ContainsFunc(p.root.Faults[faults:], isBadSyntax) && c.Modifier("in", "out", "inout", "mutexinoutset", "inoutset", "depobj") == nil {
			p.faultf(p.Prev(), "'depend' needs a dependence type, such as 'in' or 'out', before the ':'")
		}
		p.list(c.Name, func() { p.locator(c) })
	}
}

func isBadSyntax(fault front.Fault) bool { return fault.Kind == front.BadSyntax }

func (p *parser) locator(c *front.Clause) {
	if p.word(0) != "omp_all_memory" {
		c.Items = append(c.Items, p.operand("a variable", c.Name, p.Item))
		return
	}
	c.Keyword, c.KeywordPos = p.word(0), p.Pos()
	p.note(front.SyntaxFeature, grammar.SyntaxAllMemory, p.take(1), c, front.Life{Since: 51})
}

// currentIteration = "omp_cur_iteration" [ "-" "1" ], with the offset for a sink only.
func (p *parser) currentIteration(c *front.Clause) {
	c.Keyword, c.KeywordPos = p.word(0), p.Pos()
	p.Next()
	switch sink := c.Modifier("sink") != nil; {
	case sink && p.at(token.Minus) && p.Peek(1).Text == "1":
		p.take(2)
	case sink:
		p.faultf(c.KeywordPos, "a sink can only wait for 'omp_cur_iteration - 1'")
	case p.at(token.Minus), p.at(token.Plus):
		p.faultf(c.KeywordPos, "a source is always 'omp_cur_iteration' itself, without an offset")
	}
}

// usesAllocators = group { ";" group }
// group = [ modifiers ":" ] allocator [ "(" traits ")" ] { "," allocator [ "(" traits ")" ] }
func (p *parser) usesAllocators(c *front.Clause, spec *grammar.ClauseSpec) {
	for {
		if p.sees(token.Colon, token.Semicolon) && !p.before(c, spec) {
			return
		}
		p.list(c.Name, func() {
			c.Items = append(c.Items, p.operand("an allocator", c.Name, p.Name))
			if p.at(token.LParen) {
				traits := &front.Modifier{Name: "traits", Bare: true}
				traits.First = p.Pos()
				p.noteSyntax(grammar.SyntaxTraitsAfterName, p.Pos(), c,
					front.Life{Deprecated: 52, Removed: 60, Instead: "uses_allocators(traits(array): allocator)"})
				p.parenthesised("traits", func() { traits.Args = append(traits.Args, p.expr(c.Name)) })
				traits.Last = p.Prev()
				c.Modifiers = append(c.Modifiers, traits)
			}
		})
		if !p.accept(token.Semicolon) {
			return
		}
		p.noteSyntax(grammar.SyntaxSeveralAllocators, p.Prev(), c, front.Life{Since: 60})
	}
}

// preference = expression | "{" selector "(" ... ")" { "," selector "(" ... ")" } "}"
func (p *parser) preference(c *front.Clause, m *front.Modifier) {
	if !p.accept(token.LBrace) {
		m.Args = append(m.Args, p.expr(m.Name))
		return
	}
	p.noteSyntax(grammar.SyntaxPreferenceSelector, p.Prev(), c, front.Life{Since: 60})
	group := &front.Modifier{Role: front.RoleSet}
	group.First = p.Prev()
	for more := true; more; more = p.accept(token.Comma) {
		name := p.word(0)
		if name != "fr" && name != "attr" || p.Peek(1).Kind != token.LParen {
			p.expected("'fr(...)' or 'attr(...)' in 'prefer_type'")
			return
		}
		part := &front.Modifier{Name: name, Role: front.RoleSelector, Span: p.take(1)}
		p.parenthesised(name, func() { p.list(name, func() { part.Args = append(part.Args, p.expr(name)) }) })
		part.Last = p.Prev()
		group.Parts = append(group.Parts, part)
	}
	p.expect(token.RBrace, "'}' after the preference")
	group.Last = p.Prev()
	m.Parts = append(m.Parts, group)
}

// adjustArgs = operation ":" parameter { "," parameter }
func (p *parser) adjustArgs(c *front.Clause, spec *grammar.ClauseSpec) {
	if !p.modifier(c, spec, spec.Before) || !p.expect(token.Colon, "':' and the parameters in '%s'", c.Name) {
		return
	}
	p.list(c.Name, func() {
		if p.at(token.Number) || p.word(0) == "omp_num_args" || p.sees(token.Colon, token.Comma) {
			p.noteSyntax(grammar.SyntaxParameterRange, p.Pos(), c, front.Life{Since: 60})
			p.skipTo(p.mark(token.Comma))
			return
		}
		c.Items = append(c.Items, p.operand("a parameter", c.Name, p.Item))
	})
}

// appendedArg = "interop" "(" modifiers ")", with the modifiers of init.
func (p *parser) appendedArg(c *front.Clause) {
	if p.word(0) != "interop" {
		p.expected("'interop' in 'append_args'")
		return
	}
	m := &front.Modifier{Name: "interop", Span: p.take(1)}
	if !p.at(token.LParen) {
		p.expected("'(' after 'interop'")
		return
	}
	inner, spec := &front.Clause{Name: m.Name, Written: m.Name}, p.spec.Clause("init", "interop")
	p.parenthesised(m.Name, func() { p.modifiers(inner, spec, spec.Before) })
	m.Parts, m.Last = inner.Modifiers, p.Prev()
	c.Modifiers = append(c.Modifiers, m)
}

func (p *parser) directiveName(c *front.Clause) {
	leaves, n := p.leavesAt()
	if leaves == nil {
		p.expected("the name of a directive in '%s'", c.Name)
		return
	}
	c.Modifiers = append(c.Modifiers, &front.Modifier{Name: strings.Join(leaves, " "), Role: front.RoleName, Span: p.take(n)})
}
