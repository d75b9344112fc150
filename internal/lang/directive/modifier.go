package directive

import (
	"strings"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/lang/token"
	"github.com/hpcvet/hpcvet/internal/spec/grammar"
)

// IsReduction reports whether a clause of that name has a reduction or induction identifier.
func IsReduction(clause string) bool {
	return clause == "reduction" || clause == "in_reduction" || clause == "task_reduction" || clause == "induction"
}

// before reads the modifiers in front of a clause's body with their colon, if
// there are any. It reports whether the body can be read.
func (p *parser) before(c *front.Clause, spec *grammar.ClauseSpec) bool {
	if IsReduction(c.Name) {
		return p.reductionModifiers(c, spec)
	}
	if !p.sees(token.Colon) || spec.Before == nil && !p.atDirectiveModifier(c, spec) {
		return !p.colonLeftOut(c, spec)
	}
	colon, faults := p.mark(token.Colon), p.faults()
	p.modifiers(c, spec, spec.Before)
	if p.faults() == faults && !p.at(token.Colon) {
		p.expected("',' or ':' after the modifier in '%s'", c.Written)
	}
	p.skipTo(colon)
	return p.accept(token.Colon)
}

// colonLeftOut records a fault for a modifier that runs into the list, as in map(to x).
func (p *parser) colonLeftOut(c *front.Clause, spec *grammar.ClauseSpec) bool {
	word := p.word(0)
	if spec.Form != grammar.ItemList || p.word(1) == "" || grammar.FindWord(spec.Before, word) == nil {
		return false
	}
	p.Next()
	p.expected("':' after '%s' in '%s'", word, c.Written)
	return true
}

// modifiers = modifier { "," modifier }
func (p *parser) modifiers(c *front.Clause, spec *grammar.ClauseSpec, words []grammar.Word) {
	for p.modifier(c, spec, words) {
		if (c.Name == "map" || c.Name == "to" || c.Name == "from") && p.word(0) != "" {
			p.noteSyntax(grammar.SyntaxModifiersNoComma, p.Prev(), c, front.Life{Deprecated: 52, Removed: 60})
		} else if !p.accept(token.Comma) {
			return
		} else if c.Name == "map" && p.at(token.Colon) {
			// Up to 5.1 each modifier may have a comma after it, but the map type may not.
			p.expected("a map type in 'map'")
			return
		}
	}
}

// modifier reads one of the words with its argument, a directive's name, or the clause's short form.
func (p *parser) modifier(c *front.Clause, spec *grammar.ClauseSpec, words []grammar.Word) bool {
	faults := p.faults()
	word := grammar.FindWord(grammar.WordsIn(words, p.language()), p.word(0))
	short := grammar.FindWord(words, spec.Short)
	if word != nil && short != nil && p.meansExpression(word) {
		word = nil
	}
	m := &front.Modifier{}
	m.First = p.Pos()
	switch {
	case word != nil:
		m.Name = word.Name
		p.note(front.WordFeature, word.Name, p.take(1), c, word.Life)
		p.modifierArgument(c, m, word)
	case p.atDirectiveModifier(c, spec):
		leaves, n := p.leavesAt()
		m.Name, m.Role = strings.Join(leaves, " "), front.RoleDirective
		life := front.Life{Since: 60}
		if c.Name == "if" && len(leaves) == 1 {
			life.Since = 45
		}
		phrase := grammar.SyntaxDirectiveModifier
		if len(leaves) > 1 {
			phrase = grammar.SyntaxCompoundModifier
		}
		p.note(front.SyntaxFeature, phrase, p.take(n), c, life)
	case short != nil:
		m.Name, m.Bare = short.Name, true
		if short.Name == "lower" {
			p.noteSyntax(grammar.SyntaxLowerBound, p.here(), c, short.Life)
		}
		m.Args = []front.Expr{p.expr(c.Written)}
		m.First = m.Args[0].Pos()
	case words == nil:
		p.expected("':' after the directive's name in '%s'", c.Written)
		return false
	default:
		p.expectedWord(front.BadSyntax, words, "as a modifier of '"+c.Written+"'")
		return false
	}
	m.Last = max(p.Prev(), m.First)
	c.Modifiers = append(c.Modifiers, m)
	return p.faults() == faults
}

// meansExpression reports whether a modifier's name is the start of an
// expression here, as a variable called step is in linear(i: step).
func (p *parser) meansExpression(word *grammar.Word) bool {
	if word.Name == "lower" || word.Name == "alignment" {
		return true
	}
	next := p.Peek(1).Kind
	if word.Form == grammar.NoArgument {
		return next != token.Comma && next != token.RParen || p.Lookup(word.Name) != nil
	}
	version := front.Version(p.Options().Version())
	return next != token.LParen || version != 0 && version < word.Since && p.Lookup(word.Name) != nil
}

// atDirectiveModifier reports whether a directive's name stands here as a modifier.
func (p *parser) atDirectiveModifier(c *front.Clause, spec *grammar.ClauseSpec) bool {
	if p.acc() {
		return false
	}
	leaves, n := p.leavesAt()
	if next := p.Peek(n).Kind; leaves == nil || next != token.Colon && (next != token.Comma || spec.Before == nil) {
		return false
	}
	return c.Name == "if" || spec.Short == "" || n > 1 || p.Lookup(leaves[0]) == nil
}

func (p *parser) modifierArgument(c *front.Clause, m *front.Modifier, word *grammar.Word) {
	if word.Form == grammar.NoArgument || c.Name == "apply" && !p.at(token.LParen) {
		return
	}
	if !p.at(token.LParen) {
		p.expected("'(' after '%s'", m.Name)
		return
	}
	p.parenthesised(m.Name, func() {
		switch {
		case word.Form == grammar.OneExpr:
			m.Args = append(m.Args, p.expr(m.Name))
		case m.Name == "iterator" && p.at(token.RParen):
			p.Fault(front.Fault{Pos: p.Pos(), Kind: front.ExtraText, Message: "'iterator' defines no iterator"})
		case m.Name == "iterator":
			defined := map[string]bool{}
			p.list(m.Name, func() { p.iterator(m, defined) })
		case m.Name == "mapper":
			if name := p.identifier(front.RoleName, "the name of a mapper"); name != nil {
				m.Parts = append(m.Parts, name)
				p.Lookup(name.Name) // in Fortran, this brings in the modules that may declare it
			}
		case m.Name == "original":
			p.originalSharing(m)
		case m.Name == "prefer_type":
			p.list(m.Name, func() { p.preference(c, m) })
		case c.Name == "apply":
			p.list(m.Name, func() { m.Args = append(m.Args, p.expr(m.Name)) })
		default: // the locator of a dependence type in init
			m.Args = append(m.Args, p.operand("a locator", m.Name, p.Item))
		}
	})
}

// iterator = [ type ] name "=" begin ":" end [ ":" step ]
func (p *parser) iterator(all *front.Modifier, defined map[string]bool) {
	it := &front.Modifier{Role: front.RoleVariable}
	it.First = p.Pos()
	t := front.Basic(front.Int)
	if p.Peek(1).Kind != token.Assign && p.StartsType() {
		t = p.Type()
	}
	if !p.at(token.Ident) {
		p.expected("the name of an iterator")
		return
	}
	it.Name = p.word(0)
	at := p.take(1).First
	if defined[it.Name] {
		p.faultf(at, "the iterator '%s' is defined twice", it.Name)
	}
	defined[it.Name] = true
	if p.expect(token.Assign, "'=' after the iterator '%s'", it.Name) {
		faults := p.faults()
		it.Args = append(it.Args, p.expr("iterator"))
		if p.faults() == faults && p.expect(token.Colon, "':' and the end of the range of '%s'", it.Name) {
			it.Args = append(it.Args, p.expr("iterator"))
			if p.accept(token.Colon) {
				it.Args = append(it.Args, p.expr("iterator"))
			}
		}
	}
	it.Var, it.Last = p.Declare(it.Name, at, t), p.Prev()
	all.Parts = append(all.Parts, it)
}

// identifier reads a name that may be qualified, without looking it up.
func (p *parser) identifier(role, what string) *front.Modifier {
	m := &front.Modifier{Role: role}
	m.First = p.Pos()
	if p.accept(token.Scope) {
		m.Qualifier = "::"
	}
	for p.at(token.Ident) {
		n := p.afterTemplateArguments(1)
		if p.Peek(n).Kind != token.Scope {
			break
		}
		for range n + 1 {
			m.Qualifier += p.token().Text
			p.Next()
		}
	}
	if role == front.RoleOperator && p.accept(token.Operator) && !p.atOperator() {
		p.expected("%s", what)
		return nil
	}
	if !p.at(token.Ident) && !(role == front.RoleName && p.at(token.Default)) && !(role == front.RoleOperator && p.atOperator()) {
		p.expected("%s", what)
		return nil
	}
	m.Name = p.token().Text
	m.Last = p.take(1).Last
	return m
}

// afterTemplateArguments returns the distance to what follows <...> at start, or start if there is none.
func (p *parser) afterTemplateArguments(start int) int {
	for n, depth := start, 0; n > start || p.Peek(n).Kind == token.Less; n++ {
		switch p.Peek(n).Kind {
		case token.Less:
			depth++
		case token.Greater:
			if depth--; depth == 0 {
				return n + 1
			}
		case token.EOF, token.Colon:
			return start
		}
	}
	return start
}

func (p *parser) atOperator() bool {
	switch p.token().Kind {
	case token.Plus, token.Minus, token.Star, token.Amp, token.Pipe, token.Caret, token.AndAnd, token.OrOr:
		return true
	}
	return false
}
