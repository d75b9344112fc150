package directive

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/lang/token"
	"github.com/hpcvet/hpcvet/internal/spec/grammar"
)

// reductionModifiers = { modifier "," } identifier ":"
func (p *parser) reductionModifiers(c *front.Clause, spec *grammar.ClauseSpec) bool {
	hasColon, colon := p.sees(token.Colon), p.mark(token.Colon)
	if p.acc() && p.fortran() && !hasColon && p.at(token.Ident) {
		p.noteSyntax(grammar.SyntaxOperatorLeftOut, p.Pos(), c, front.Life{Vendor: front.NVFortran})
		return true
	}
	ok := true
	beforeComma := func() bool { return hasColon && p.mark(token.Comma) < colon && spec.Before != nil }
	for ok && !p.acc() && p.word(0) != "" && (beforeComma() || p.atReductionModifier(spec)) {
		ok = p.modifier(c, spec, spec.Before) && p.expect(token.Comma, "',' and an operator in '%s'", c.Written)
	}
	if ok && p.operator(c) && p.expect(token.Colon, "':' after the operator in '%s'", c.Written) {
		return true
	}
	p.skipTo(colon)
	return p.accept(token.Colon)
}

func (p *parser) atReductionModifier(spec *grammar.ClauseSpec) bool {
	if leaves, n := p.leavesAt(); leaves != nil && p.Peek(n).Kind == token.Comma {
		return true
	}
	return grammar.FindWord(spec.Before, p.word(0)) != nil && p.Peek(1).Kind != token.Colon
}

// operator reads a reduction identifier.
func (p *parser) operator(c *front.Clause) bool {
	if p.fortran() {
		return p.fortranOperator(c)
	} else if p.acc() {
		if word := p.word(0); word != "min" && word != "max" && (!p.atOperator() || p.at(token.Minus)) {
			if !p.at(token.Minus) {
				p.expected("one of the operators + * max min & | ^ && || in 'reduction'")
				return false
			}
			p.note(front.WordFeature, "-", front.Span{First: p.Pos(), Last: p.Pos()}, c, front.Life{Vendor: front.GCC})
		}
		name := p.token().Text
		c.Modifiers = append(c.Modifiers, &front.Modifier{Name: name, Role: front.RoleOperator, Span: p.take(1)})
		return true
	}
	m := p.identifier(front.RoleOperator, "an operator or the name of a reduction in '"+c.Written+"'")
	if m == nil {
		return false
	}
	c.Modifiers = append(c.Modifiers, m)
	switch m.Name {
	case "-":
		if IsReduction(c.Name) {
			p.note(front.WordFeature, m.Name, m.Span, c, front.Life{Deprecated: 52, Removed: 60, Instead: "+"})
		}
	case "min", "max":
		p.note(front.WordFeature, m.Name, m.Span, c, front.Life{Since: 31})
	}
	return true
}

// originalSharing = [ "sharing" "=" ] ( "default" | "private" | "shared" )
func (p *parser) originalSharing(m *front.Modifier) {
	if p.word(0) == "sharing" && p.Peek(1).Kind == token.Assign {
		p.take(2)
	}
	words := []grammar.Word{{Name: "default"}, {Name: "private"}, {Name: "shared"}}
	word := grammar.FindWord(words, p.word(0))
	if word == nil {
		p.expectedWord(front.BadSyntax, words, "in 'original'")
		return
	}
	m.Parts = append(m.Parts, &front.Modifier{Name: word.Name, Span: p.take(1)})
}

// declareReduction = identifier ":" type { "," type } [ ":" combiner ]
//
// In declare induction a type may be a pair, of which the second is the step's.
func (p *parser) declareReduction(d *front.Directive, c *front.Clause) {
	if p.Peek(1).Kind == token.Scope || p.at(token.Scope) {
		p.faultf(p.Pos(), "the name that '%s' declares cannot be qualified", c.Name)
		return
	}
	if !p.operator(c) || !p.expect(token.Colon, "':' and a list of types in '%s'", c.Name) {
		return
	}
	faults := p.faults()
	for more := true; more; more = p.accept(token.Comma) {
		paired := c.Name == "declare induction" && p.accept(token.LParen)
		if k := p.token().Kind; !k.IsWord() && k != token.Scope {
			p.expected("a type in '%s'", c.Name)
			return
		}
		c.Types = append(c.Types, p.Type())
		if paired && p.expect(token.Comma, "',' and the type of the step") {
			p.Type()
			p.expect(token.RParen, "')' after the type of the step")
		}
	}
	if p.faults() == faults && c.Name == "declare reduction" && p.accept(token.Colon) {
		p.noteSyntax(grammar.SyntaxCombinerInArgument, p.Prev(), c, front.Life{Deprecated: 60, Instead: "combiner(...)"})
		p.forEachType(d, c, "omp_out", "omp_in")
	}
}

// forEachType reads an expression of a declared reduction or induction once for
// each of its types, with the variables having that type.
func (p *parser) forEachType(d *front.Directive, c *front.Clause, variables ...string) {
	types := []*front.Type{front.Basic(front.Unknown)}
	if d.Arg != nil && d.Arg.Types != nil {
		types = d.Arg.Types
	}
	at := p.Prev()
	read := func(t *front.Type) {
		p.Scoped(func() {
			first := p.Declare(variables[0], at, t)
			for _, name := range variables[1:] {
				p.Declare(name, at, t)
			}
			if c.Name == "inductor" || c.Name == "collector" {
				p.Declare("omp_step", at, front.Basic(front.Unknown))
				p.Declare("omp_idx", at, front.Basic(front.Long))
			}
			if c.Name != "initializer" || p.word(0) != "omp_priv" || p.fortran() {
				c.Args = append(c.Args, p.commaExpr(c.Written))
				return
			}
			c.Modifiers = []*front.Modifier{{Name: "omp_priv", Span: p.take(1), Var: first}}
			if !p.at(token.Assign) && !p.at(token.LParen) && !p.at(token.LBrace) {
				p.expected("an initialiser after 'omp_priv'")
			} else if init := p.Initializer(first); init != nil {
				c.Args = append(c.Args, init)
			}
		})
	}
	// Going back drops the faults, so they are kept aside.
	var kept []front.Fault
	for _, t := range types[:len(types)-1] {
		before := p.faults()
		p.Try(func() bool {
			read(t)
			kept = append(kept, p.root.Faults[before:]...)
			return false
		})
	}
	read(types[len(types)-1])
	for _, fault := range kept {
		if !slices.Contains(p.root.Faults, fault) {
			p.Fault(fault)
		}
	}
}

// commaExpr = expression { "," expression }
func (p *parser) commaExpr(owner string) front.Expr {
	e := p.expr(owner)
	for p.accept(token.Comma) {
		comma, next := p.Prev(), p.expr(owner)
		e = &front.Binary{Typed: front.Typed{Span: front.Span{First: e.Pos(), Last: next.End()}, T: next.Type()}, Op: ",", OpPos: comma, X: e, Y: next}
	}
	return e
}

// declareMapper = [ name ":" ] type variable
func (p *parser) declareMapper(c *front.Clause) {
	if p.Peek(1).Kind == token.Colon || p.at(token.Colon) {
		name := p.identifier(front.RoleName, "the name of the mapper")
		if name == nil {
			return
		}
		c.Modifiers = append(c.Modifiers, name)
		p.Next()
	}
	if k := p.token().Kind; !k.IsWord() && k != token.Scope {
		p.expected("a type and a variable in 'declare mapper'")
		return
	}
	first := p.Pos()
	if v := p.Declaration(); v != nil {
		c.Types = append(c.Types, v.Type)
		c.Modifiers = append(c.Modifiers,
			&front.Modifier{Span: front.Span{First: first, Last: max(first, p.Prev())}, Name: v.Name, Role: front.RoleVariable, Var: v})
	}
}
