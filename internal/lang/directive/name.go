package directive

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/lang/token"
	"github.com/hpcvet/hpcvet/internal/spec/grammar"
	"github.com/hpcvet/hpcvet/internal/spelling"
)

// spells returns how many tokens from start on spell the name, or 0. In OpenMP
// an underscore may stand for a space.
func (p *parser) spells(start int, name string) int {
	for n := 1; ; n++ {
		word := p.word(start + n - 1)
		if word == "" || len(word) > len(name) {
			return 0
		}
		for i := range len(word) {
			if word[i] != name[i] && (p.acc() || word[i] != '_' || name[i] != ' ') {
				return 0
			}
		}
		if len(word) == len(name) {
			return n
		}
		if name[len(word)] != ' ' {
			return 0
		}
		name = name[len(word)+1:]
	}
}

// leafAt returns the leaf with the longest name that starts n tokens ahead, and its length in tokens.
func (p *parser) leafAt(start int) (leaf *grammar.DirectiveSpec, length int) {
	word := p.word(start)
	if word == "" {
		return nil, 0
	}
	for i := range p.spec.Directives {
		if candidate := &p.spec.Directives[i]; candidate.In.Has(p.language()) && (candidate.Name[0] == word[0] || candidate.Name == "for") {
			if n := p.spells(start, p.spell(candidate.Name)); n > length {
				leaf, length = candidate, n
			}
		}
	}
	return leaf, length
}

// leavesAt returns the chain of leaves that starts here, and its length in tokens.
func (p *parser) leavesAt() (leaves []string, length int) { return p.leavesFrom(0) }

func (p *parser) leavesFrom(start int) (leaves []string, length int) {
	var last *grammar.DirectiveSpec
	for {
		leaf, n := p.leafAt(start + length)
		if leaf == nil || last != nil && (!slices.Contains(last.Next, leaf.Name) || slices.Contains(leaves, leaf.Name)) {
			return leaves, length
		}
		leaves, length, last = append(leaves, leaf.Name), length+n, leaf
	}
}

func (p *parser) transformationAt(start int) bool {
	leaf, _ := p.leafAt(start)
	return leaf != nil && grammar.FindWord(leaf.Clauses, "apply") != nil
}

// name reads the directive's name, and reports whether it is a known one.
func (p *parser) name(d *front.Directive) bool {
	d.NamePos = p.here()
	leaves, length := p.leavesAt()
	if leaves == nil {
		p.unknownDirective()
		return false
	}
	span := p.take(length)
	if lacksLoopAfterDistributeParallel(leaves) {
		p.Fault(front.Fault{Pos: p.here(), Kind: front.UnknownDirective,
			Message: "expected '" + p.spell("for") + "' after 'distribute parallel', found " + p.found()})
		return false
	}
	d.Name, d.Leaves = p.spell(strings.Join(leaves, " ")), leaves
	d.Association = p.spec.Directive(leaves[len(leaves)-1]).Association
	if length <= strings.Count(d.Name, " ") {
		p.noteSyntax(grammar.SyntaxUnderscores, span.First, nil, front.Life{Since: 60})
	}
	if len(leaves) > 1 {
		life := front.Life{Since: p.spec.OpenCompounds}
		if compound := grammar.FindWord(p.spec.Compounds, strings.Join(leaves, " ")); compound != nil {
			life = compound.Life
		}
		p.note(front.DirectiveFeature, d.Name, span, nil, life)
	}
	for i, leaf := range leaves {
		life, at := p.spec.Directive(leaf).Life, span
		if len(leaves) > 1 {
			life.Since = 0
			at.First = front.MakePos(span.First.Token()+i, span.First.Instance())
			at.Last = at.First
		}
		p.note(front.DirectiveFeature, leaf, at, nil, life)
	}
	return true
}

func lacksLoopAfterDistributeParallel(leaves []string) bool {
	i := slices.Index(leaves, "distribute")
	if i < 0 || i+1 == len(leaves) || leaves[i+1] != "parallel" {
		return false
	}
	return i+2 == len(leaves) || leaves[i+2] != "for" && leaves[i+2] != "loop"
}

func (p *parser) unknownDirective() {
	fault := front.Fault{Pos: p.here(), Kind: front.UnknownDirective}
	first := p.word(0)
	if first == "" {
		fault.Message = fmt.Sprintf("expected the name of an %s directive, found %s", p.spec.Model, p.found())
		p.Fault(fault)
		return
	}
	var firstWords, longer []string
	for _, leaf := range p.spec.Directives {
		word, _, _ := strings.Cut(p.spell(leaf.Name), " ")
		if !leaf.In.Has(p.language()) {
			continue
		} else if word == first {
			longer = append(longer, leaf.Name)
		} else if !slices.Contains(firstWords, word) {
			firstWords = append(firstWords, word)
		}
	}
	written := first
	if longer != nil && p.word(1) != "" {
		written += " " + p.word(1)
	}
	fault.Message = fmt.Sprintf("'%s' is not a directive of %s", written, p.spec.Model)
	near, certain := nearest(first, firstWords)
	switch {
	case longer != nil:
		if near, _ := nearest(written, longer); near != "" {
			longer = []string{near}
		}
		fault.Message += "; did you mean " + spelling.Alternatives(longer) + "?"
	case !p.acc() && first == "for":
		fault.Message += " in Fortran; did you mean 'do'?"
		fault.Suggestion = "do"
	case !p.acc() && first == "do":
		fault.Message += " in C and C++; did you mean 'for'?"
		fault.Suggestion = "for"
	case p.spec.Clause(first, "") != nil && (near == "" || p.Peek(1).Kind == token.LParen):
		fault.Message += "; it is a clause, and must follow a directive's name"
	case near != "":
		fault.Message += fmt.Sprintf("; did you mean '%s'?", near)
		if certain {
			fault.Suggestion = near
		}
	}
	p.Fault(fault)
}
