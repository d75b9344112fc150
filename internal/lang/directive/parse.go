package directive

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/lang/token"
	"github.com/hpcvet/hpcvet/internal/spec/compilers"
	"github.com/hpcvet/hpcvet/internal/spec/grammar"
)

// Parse reads one directive into d, whose Model, Placement, Parent, Attribute
// and First are set, from the word after "omp" or "acc" to the end. The host
// must append each fault to d.Faults at once. For a decl attribute, declared is the
// variable or function that it stands on.
func Parse(host Host, d *front.Directive, declared front.Object) {
	p := &parser{Host: host, spec: grammar.Of(d.Model), root: d, declared: declared}
	if d.Attribute {
		p.noteSyntax(grammar.SyntaxAttributeForm, p.here(), nil, front.Life{Since: 51})
	}
	p.directive(d)
	for !p.at(token.EOF) {
		p.Next()
	}
	d.Last = max(p.Prev(), d.First)
	d.Header = d.Span
}

// AppliesToNextDeclaration reports whether the directive at the host's
// position has the association OnDecl. The host then parses that declaration
// first and calls Parse afterwards, with the function's parameters in scope and
// d.Decls set. It consumes nothing.
func AppliesToNextDeclaration(host Host, model front.Model) bool {
	p := &parser{Host: host, spec: grammar.Of(model)}
	leaf, n := p.leafAt(0)
	return leaf != nil && leaf.Association == front.OnDecl && !(p.acc() && p.Peek(n).Kind == token.LParen)
}

// directive = name [ "(" argument ")" ] { [ "," ] clause }
func (p *parser) directive(d *front.Directive) {
	if p.fortran() && p.depth == 0 && p.word(0) == "end" {
		p.end(d)
		return
	} else if !p.name(d) {
		return
	}
	rest := func() {
		p.argument(d)
		p.clauses(d)
		p.completeList(d)
	}
	if d.Name == "declare mapper" {
		p.Scoped(rest)
	} else {
		rest()
	}
	p.associate(d)
}

// argument reads the parentheses after the directive's name, if it takes any.
func (p *parser) argument(d *front.Directive) {
	leaf := p.spec.Directive(d.Name)
	if p.procedureArgument(d) || leaf == nil || leaf.Arg == nil {
		return
	}
	optional := leaf.Arg.Optional || p.declared != nil || p.fortran() && d.Name == "allocate"
	if optional && !p.at(token.LParen) {
		return
	}
	if !p.at(token.LParen) {
		p.expected("'(' after '%s'", d.Name)
		p.skipToClause(d)
		return
	}
	faults := p.faults()
	d.Arg = &front.Clause{Name: d.Name, Written: d.Name}
	d.Arg.First = p.Pos()
	p.parenthesised(d.Name, func() { p.contents(d, d.Arg, leaf.Arg) })
	d.Arg.Last, d.Arg.Malformed = p.Prev(), p.faults() > faults
}

// done reports whether the directive ends here. A nested one ends where the clause around it does.
func (p *parser) done(d *front.Directive) bool {
	return p.at(token.EOF) || p.depth > 0 && (p.at(token.RParen) ||
		p.at(token.Comma) && grammar.Takes(d, "apply") && p.transformationAt(1))
}

func (p *parser) clauses(d *front.Directive) {
	var deviceType *front.Clause
	for first := true; !p.done(d); first = false {
		if p.at(token.Comma) && p.word(1) != "" && !(first && p.acc() && !p.fortran()) {
			if first && !p.root.Attribute && !p.fortran() {
				p.noteSyntax(grammar.SyntaxCommaAfterName, p.Pos(), nil, front.Life{Since: 52})
			}
			p.Next()
		}
		if d.Name == "flush" && d.Arg == nil && p.at(token.LParen) {
			p.argument(d)
			continue
		}
		spec := p.clauseAt(d)
		if spec == nil {
			p.notAClause(d)
			continue
		}
		c := p.clause(d, spec)
		d.Clauses = append(d.Clauses, c)
		if p.acc() && c.Name == "device_type" {
			deviceType = c
		} else if grammar.Takes(d, "device_type") && !slices.Contains([]string{"init", "shutdown", "set"}, d.Name) {
			c.DeviceType = deviceType
		}
	}
}

// notAClause records a fault for the current token and skips to the next clause.
func (p *parser) notAClause(d *front.Directive) {
	word := p.word(0)
	fault := front.Fault{Pos: p.Pos(), Kind: front.ExtraText}
	switch {
	case word != "":
		fault.Kind = front.UnknownClause
		fault.Message = fmt.Sprintf("%s is not a clause of %s", p.found(), p.spec.Model)
		if near, certain := nearest(word, p.clauseNames(d)); near != "" {
			fault.Message += fmt.Sprintf("; did you mean '%s'?", near)
			if certain {
				fault.Suggestion = near
			}
		}
	case p.at(token.LParen) && len(d.Clauses) > 0 && d.Clauses[len(d.Clauses)-1].Last == p.Prev():
		fault.Message = fmt.Sprintf("'%s' takes no further argument", d.Clauses[len(d.Clauses)-1].Written)
	case p.at(token.LParen) && d.Arg == nil:
		fault.Message = fmt.Sprintf("'%s' takes no argument of its own; a clause's name must come before '('", d.Name)
	case p.at(token.Comma):
		fault.Message = "a comma may only stand between two clauses"
	case p.at(token.LBrace):
		fault.Message = "'{' is part of the directive here; start the block on a new line"
	default:
		fault.Message = fmt.Sprintf("expected a clause or the end of the directive, found %s", p.found())
	}
	if !p.isExtension(d, word) {
		p.Fault(fault)
	}
	p.skip()
	p.skipToClause(d)
}

// isExtension reports whether a clause may be some compiler's own, which is not ours to judge.
func (p *parser) isExtension(d *front.Directive, word string) bool {
	chosen := compilers.Of(p.Options().Compiler).Verdicts
	return !p.acc() && (strings.HasPrefix(word, "ext_") && grammar.Takes(d, "holds") ||
		strings.HasPrefix(word, "ompx_") && chosen != front.Clang && chosen != front.GCC)
}

// skip consumes one token, or all of a pair of parentheses.
func (p *parser) skip() {
	if p.accept(token.LParen) {
		p.skipTo(p.mark(token.RParen) + 1)
	} else {
		p.Next()
	}
}

func (p *parser) skipToClause(d *front.Directive) {
	for !p.done(d) && p.clauseAt(d) == nil {
		p.skip()
	}
}

// clauseNames lists the clauses that d takes, followed by its possible next leaves.
func (p *parser) clauseNames(d *front.Directive) []string {
	var names []string
	for _, leaf := range d.Leaves {
		for _, entry := range p.spec.Directive(leaf).Clauses {
			if grammar.Takes(d, entry.Name) && !slices.Contains(names, entry.Name) {
				names = append(names, entry.Name)
			}
		}
	}
	if len(d.Clauses) == 0 {
		for _, next := range p.spec.Directive(d.Leaves[len(d.Leaves)-1]).Next {
			if p.spec.Directive(next).In.Has(p.language()) {
				names = append(names, p.spell(next))
			}
		}
	}
	return names
}

// associate settles the association of the directives whose clauses decide it.
func (p *parser) associate(d *front.Directive) {
	switch d.Name {
	case "ordered":
		if d.Clause("depend", "doacross") != nil {
			d.Association = front.Standalone
		}
	case "declare target":
		if p.fortran() {
			if d.Arg == nil && d.Clause("to", "enter", "link", "local") == nil {
				d.Association = front.OnDecl
			}
		} else if d.Arg == nil && len(d.Clauses) == 0 && !d.Malformed() {
			d.Association = front.Begins
			p.note(front.DirectiveFeature, d.Name, front.Span{First: d.NamePos, Last: p.Prev()}, nil,
				front.Life{Deprecated: 52, Instead: "begin declare target"})
		}
	case "routine":
		if d.Arg != nil {
			d.Association = front.Declarative
		}
	case "error":
		if at := d.Clause("at"); at != nil && at.Keyword == "execution" {
			d.Association = front.Standalone
		}
	case "metadirective":
		d.Association = front.Declarative
		for _, c := range d.Clauses {
			switch {
			case c.Nested == nil:
			case c.Nested.Association == front.OnBlock, c.Nested.Association == front.OnLoop:
				d.Association = front.OnBlock
			case c.Nested.Association == front.Standalone && d.Association != front.OnBlock:
				d.Association = front.Standalone
			}
		}
		// Under an if or a loop, it must leave a statement even if every variant is empty.
		if d.Association == front.Declarative && d.Placement == front.AsStatement {
			d.Association = front.OnBlock
		}
	}
}
