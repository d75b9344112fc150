package directive

import (
	"fmt"
	"strings"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/lang/token"
	"github.com/hpcvet/hpcvet/internal/spec/compilers"
	"github.com/hpcvet/hpcvet/internal/spec/grammar"
)

// maxNesting bounds directives inside the clauses of directives.
const maxNesting = 32

// when = selector ":" [ directive ]
func (p *parser) when(c *front.Clause) {
	if p.at(token.Colon) || p.at(token.RParen) || p.at(token.EOF) {
		p.expected("a context selector in 'when'")
		return
	}
	hasColon, colon := p.sees(token.Colon), p.mark(token.Colon)
	faults := p.faults()
	p.contextSelector(c)
	if p.faults() > faults && hasColon {
		p.skipTo(colon)
	}
	if p.expect(token.Colon, "':' after the context selector in 'when'") {
		p.variant(c)
	}
}

// variant reads the directive that a metadirective may become, unless it is left empty.
func (p *parser) variant(c *front.Clause) {
	if !p.at(token.RParen) && !p.at(token.EOF) {
		c.Nested = p.nested()
	}
}

func (p *parser) nested() *front.Directive {
	if p.depth == maxNesting {
		p.faultf(p.here(), "directives are nested in clauses more than %d deep", maxNesting)
		return nil
	}
	d := &front.Directive{Model: p.root.Model, Placement: p.root.Placement, Parent: p.root.Parent}
	d.First = p.here()
	p.depth++
	p.directive(d)
	p.depth--
	d.Last = max(p.Prev(), d.First)
	d.Header = d.Span
	return d
}

// apply = [ loops ":" ] directive { "," directive }
func (p *parser) apply(c *front.Clause, spec *grammar.ClauseSpec) {
	if !p.before(c, spec) {
		return
	}
	for more := true; more; more = p.accept(token.Comma) {
		if !p.transformationAt(0) {
			p.expected("a loop transformation or 'nothing' in 'apply'")
			return
		}
		if applied := p.nested(); applied != nil {
			c.Applied = append(c.Applied, applied)
		}
	}
}

// selectorFaultf records a mistake in a context selector. Clang drops such a part with a warning.
func (p *parser) selectorFaultf(format string, args ...any) {
	p.Fault(front.Fault{Pos: p.here(), Kind: front.ExtraText,
		Message: fmt.Sprintf("expected %s, found %s", fmt.Sprintf(format, args...), p.found())})
}

// contextSelector = set { "," set }
func (p *parser) contextSelector(c *front.Clause) {
	colon := p.mark(token.Colon)
	for more := true; more; more = p.accept(token.Comma) {
		end, faults := min(p.mark(token.Comma), colon), p.faults()
		p.selectorSet(c)
		if p.faults() > faults {
			p.skipTo(end)
		}
	}
}

// set = name "=" "{" selector { "," selector } "}"
func (p *parser) selectorSet(c *front.Clause) {
	var spec *grammar.ClauseSpec
	var sets []grammar.Word
	for i, set := range p.spec.Selectors {
		sets = append(sets, grammar.Word{Name: set.Name, Life: set.Life})
		if set.Name == p.word(0) {
			spec = &p.spec.Selectors[i]
		}
	}
	if spec == nil {
		p.expectedWord(front.ExtraText, sets, "as a selector set")
		return
	}
	set := &front.Modifier{Name: spec.Name, Role: front.RoleSet, Span: p.take(1)}
	p.note(front.WordFeature, set.Name, set.Span, c, spec.Life)
	if !p.accept(token.Assign) || !p.accept(token.LBrace) {
		p.selectorFaultf("'={' after '%s'", set.Name)
		return
	}
	c.Modifiers = append(c.Modifiers, set)
	ok := p.selector(c, set, spec)
	for ok && p.accept(token.Comma) {
		ok = p.selector(c, set, spec)
	}
	if ok && !p.accept(token.RBrace) {
		p.selectorFaultf("',' or '}' in the set '%s'", set.Name)
	}
	set.Last = p.Prev()
}

// selector = name [ "(" [ "score" "(" expression ")" ":" ] properties ")" ]
func (p *parser) selector(c *front.Clause, set *front.Modifier, spec *grammar.ClauseSpec) bool {
	word := grammar.FindWord(spec.Keywords, grammar.TableName(p.word(0), p.language()))
	if leaf, n := p.leafAt(0); word == nil && set.Name == "construct" && n == 1 && compilers.Of(p.Options().Compiler).Verdicts == "" {
		word = &grammar.Word{Name: leaf.Name, Life: front.Life{Since: 52}}
	}
	if word == nil && p.atOwnTrait(set.Name) {
		if p.Next(); p.at(token.LParen) {
			p.skip()
		}
		return true
	} else if word == nil {
		p.expectedWord(front.ExtraText, spec.Keywords, "in the set '"+set.Name+"'")
		return false
	}
	faults := p.faults()
	m := &front.Modifier{Name: word.Name, Role: front.RoleSelector, Span: p.take(1)}
	p.note(front.WordFeature, m.Name, m.Span, c, word.Life)
	set.Parts = append(set.Parts, m)
	switch {
	case !p.at(token.LParen):
		if word.Form != grammar.NoArgument && m.Name != "simd" {
			p.selectorFaultf("'(' after '%s'", m.Name)
		}
	case word.Form == grammar.NoArgument:
		p.selectorFaultf("no properties after '%s'", m.Name)
	default:
		p.parenthesised(m.Name, func() { p.properties(m, word) })
	}
	m.Last = p.Prev()
	return p.faults() == faults
}

func (p *parser) properties(selector *front.Modifier, word *grammar.Word) {
	if p.word(0) == "score" && p.Peek(1).Kind == token.LParen && p.sees(token.Colon) {
		score := &front.Modifier{Name: "score", Span: p.take(1)}
		p.parenthesised("score", func() { score.Args = append(score.Args, p.expr("score")) })
		score.Last = p.Prev()
		selector.Parts = append(selector.Parts, score)
		if !p.accept(token.Colon) {
			p.selectorFaultf("':' after the score")
			return
		}
	}
	if word.Form == grammar.OneExpr {
		selector.Args = append(selector.Args, p.expr(selector.Name))
		return
	}
	for {
		if p.word(0) == "" && !p.at(token.String) {
			p.selectorFaultf("a name or a string in '%s'", selector.Name)
			return
		}
		property := &front.Modifier{Name: strings.Trim(p.token().Text, `"'`), Role: front.RoleProperty}
		property.Span = p.take(1)
		if p.at(token.LParen) { // a clause of simd or requires, or an extension
			p.skip()
			property.Last = p.Prev()
		}
		selector.Parts = append(selector.Parts, property)
		if !p.accept(token.Comma) && (selector.Name != "simd" || p.word(0) == "") {
			return
		}
	}
}
