package directive

import (
	"slices"
	"strings"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/lang/token"
	"github.com/hpcvet/hpcvet/internal/spec/grammar"
)

func (p *parser) language() front.Language { return p.Options().Language }
func (p *parser) fortran() bool            { return p.language() == front.Fortran }

// spell returns a name of the tables as the language writes it.
func (p *parser) spell(name string) string { return grammar.Spell(name, p.language()) }

// clauseAt returns the meaning that the current word has as a clause of d, or nil.
func (p *parser) clauseAt(d *front.Directive) *grammar.ClauseSpec {
	return p.spec.Clause(grammar.TableName(p.word(0), p.language()), d.Name)
}

// EndedName returns the name of the directive that a Fortran end directive at
// the host's position ends, or "". It consumes nothing.
func EndedName(host Host, model front.Model) string {
	p := &parser{Host: host, spec: grammar.Of(model)}
	if p.word(0) != "end" {
		return ""
	}
	leaves, _ := p.leavesFrom(1)
	return p.spell(strings.Join(leaves, " "))
}

// end = "end" name [ "(" critical name ")" ] { [ "," ] clause }
func (p *parser) end(d *front.Directive) {
	d.NamePos = p.take(1).First
	leaves, length := p.leavesAt()
	if leaves == nil {
		p.unknownDirective()
		return
	}
	p.take(length)
	d.Name, d.Leaves = p.spell(strings.Join(leaves, " ")), leaves
	if d.Name == "critical" {
		p.argument(d)
	}
	p.clauses(d)
	d.Name, d.Association = "end "+d.Name, front.Ends
	for _, c := range d.Clauses {
		if c.Misplaced = c.Misplaced || !slices.Contains([]string{"nowait", "copyprivate"}, c.Name); c.Misplaced {
			p.faultf(c.First, "'%s' does not take the clause '%s'", d.Name, c.Written)
		}
	}
	d.Features = slices.DeleteFunc(d.Features, func(f front.Feature) bool { return f.Clause == nil || f.Clause.Misplaced })
}

// procedureArgument reads the procedures that Fortran's declare simd and declare
// variant name, and reports whether d is one of these. They go to Arg.Items and Arg.Args.
func (p *parser) procedureArgument(d *front.Directive) bool {
	if !p.fortran() || d.Name != "declare variant" && d.Name != "declare simd" || !p.at(token.LParen) {
		return false
	}
	faults := p.faults()
	c := &front.Clause{Name: d.Name, Written: d.Name}
	c.First, d.Arg = p.Pos(), c
	p.parenthesised(d.Name, func() {
		if d.Name == "declare simd" || p.sees(token.Colon) {
			c.Items = append(c.Items, p.operand("a procedure", d.Name, p.Name))
			p.accept(token.Colon)
		}
		if d.Name == "declare variant" {
			c.Args = append(c.Args, p.operand("a procedure", d.Name, p.Name))
		}
	})
	c.Last, c.Malformed = p.Prev(), p.faults() > faults
	return true
}

// fortranOperator reads a reduction identifier of Fortran.
func (p *parser) fortranOperator(c *front.Clause) bool {
	name := p.token().Text
	if !p.at(token.Ident) && !p.at(token.Plus) && !p.at(token.Minus) && !p.at(token.Star) {
		p.expected("an operator or the name of a reduction in '%s'", c.Written)
		return false
	}
	intrinsic := []string{"+", "-", "*", "max", "min", "iand", "ior", "ieor", ".and.", ".or.", ".eqv.", ".neqv."}
	if p.acc() && !slices.Contains(intrinsic, name) {
		p.expected("one of the operators + * max min iand ior ieor .and. .or. .eqv. .neqv. in 'reduction'")
		return false
	}
	m := &front.Modifier{Name: name, Role: front.RoleOperator, Span: p.take(1)}
	c.Modifiers = append(c.Modifiers, m)
	if name == "-" && !p.acc() && IsReduction(c.Name) {
		p.note(front.WordFeature, m.Name, m.Span, c, front.Life{Deprecated: 52, Removed: 60, Instead: "+"})
	}
	// Looking the name up brings in the modules that may declare it, and tells what a renamed intrinsic is.
	if f, ok := p.Lookup(name).(*front.Func); ok && f.Has(front.Intrinsic) {
		m.Name = f.Name
	}
	return true
}

// atOwnTrait reports whether a selector that no set has stands here, which Flang takes for an extension.
func (p *parser) atOwnTrait(set string) bool {
	known := slices.ContainsFunc(p.spec.Selectors, func(s grammar.ClauseSpec) bool { return grammar.FindWord(s.Keywords, p.word(0)) != nil })
	return p.Options().Compiler == front.Flang && p.word(0) != "" && !known && set != "construct" && set != "user"
}
