package pp

import (
	"slices"
	"sort"
	"strings"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/lang/token"
)

// emitPragmaLine emits a #pragma. It keeps its own place even inside a macro's arguments.
func (p *preprocessor) emitPragmaLine(hash token.Token) {
	s := p.files[hash.File].source
	d := &s.directives[sort.Search(len(s.directives), func(i int) bool { return s.lexemes[s.directives[i].hash].offset >= hash.Offset })]
	tokens := p.tokensOf(hash.File, s.operands(d))
	hash.Expansion = 0
	last := s.lexemes[d.end-1]
	end := token.Token{File: hash.File, Offset: last.offset + last.length}
	p.emitPragma(hash, tokens, end)
	p.recycle(tokens)
}

// emitPragmaOperator emits _Pragma("...").
func (p *preprocessor) emitPragmaOperator(name token.Token) {
	written, owned, closed := p.parenthesized(&name)
	operand := p.expandAll(written)
	if owned {
		p.recycle(written)
	}
	if !closed || len(operand) < 3 || slices.ContainsFunc(operand[1:len(operand)-1], func(t token.Token) bool { return t.Kind != token.String }) {
		p.emit(name) // a macro that was not seen makes the text: leave it to the parser's recovery
		p.unread(operand)
		return
	}
	literal := operand[1]
	var text strings.Builder
	for _, piece := range operand[1 : len(operand)-1] {
		text.WriteString(destringize(piece.Text))
		name.Flags |= piece.Flags & token.Doubtful
	}
	p.spend(&name, text.Len()/2)
	// The tokens have places of their own if the text is written out just so.
	s := p.files[literal.File].source
	exact := s != nil && strings.HasPrefix(s.clean[literal.Offset:], `"`+text.String())
	if !exact || literal.Expansion != 0 {
		name.Expansion = p.expansionAt(name)
	}
	place := func(t token.Token) token.Token {
		if t.Offset += literal.Offset + 1; !exact {
			t.Offset = literal.Offset
		}
		t.File, t.Expansion = literal.File, name.Expansion
		return t
	}
	tokens := operand[:0]
	eachToken(text.String(), func(t token.Token) { tokens = append(tokens, place(t)) })
	p.emitPragma(name, tokens, place(token.Token{Offset: int32(text.Len())}))
	p.recycle(tokens)
}

// emitMicrosoftPragma emits __pragma(...).
func (p *preprocessor) emitMicrosoftPragma(name token.Token) {
	written, owned, closed := p.parenthesized(&name)
	if closed {
		p.emitPragma(name, written[1:len(written)-1], written[len(written)-1])
	}
	if owned && closed {
		p.recycle(written)
	} else if !closed {
		p.unread(append(p.buffer(), written...))
	}
}

// emitPragma emits a pragma in any spelling, given the tokens after the word pragma.
func (p *preprocessor) emitPragma(start token.Token, tokens []token.Token, end token.Token) {
	if len(tokens) == 0 {
		return
	}
	p.spend(&start, len(tokens))
	doubt := start.Flags & token.Doubtful
	if p.isDirective(tokens[0].Text) {
		expanded := p.expandAll(tokens[1:])
		defer p.recycle(expanded)
		if p.options.Switches.Has(front.OnlySIMD) {
			if expanded = simdPart(expanded); expanded == nil {
				return
			}
		}
		start.Kind, start.Text = token.DirectiveStart, tokens[0].Text
		p.emit(start)
		for _, t := range expanded {
			if t.Kind != pragmaLine {
				t.Flags |= doubt
				p.emit(t)
			}
		}
		end.Kind, end.Text, end.Flags = token.PragmaEnd, "", doubt
		p.emit(end)
		return
	}
	text := join(tokens)
	if effect := spacePragma(text); effect != "" && p.options.GPU != front.NoModel {
		start.Kind, start.Text = token.GPUPragma, effect
		p.emit(start)
		return
	}
	f, _ := p.place(&start)
	p.obeyPragma(f, text, tokens)
	p.spend(&start, 32) // the record stays
	p.Pragmas = append(p.Pragmas, front.Pragma{Position: p.position(start), Origin: f.origin, Text: text, Next: p.nextPos()})
}

func (p *preprocessor) isDirective(sentinel string) bool {
	switch sentinel {
	case "omp", "ompx":
		return p.options.Directives == front.OpenMP
	case "acc":
		return p.options.Directives == front.OpenACC
	}
	return false
}

// spacePragma returns the text of the GPUPragma for a pragma, if it is one.
func spacePragma(text string) string {
	switch text {
	case "clang force_cuda_host_device begin", "clang force_cuda_host_device end":
		return strings.TrimPrefix(text, "clang ")
	case "nv_exec_check_disable", "hd_warning_disable":
		return "exec_check_disable"
	}
	return ""
}

// obeyPragma carries out the pragmas that are meant for the preprocessor.
func (p *preprocessor) obeyPragma(f *file, text string, tokens []token.Token) {
	switch {
	case text == "once" && f.source != nil && !p.readOnce(f.source):
		if p.onceFiles == nil {
			p.onceFiles = map[int][]*source{}
		}
		p.onceFiles[len(f.text)] = append(p.onceFiles[len(f.text)], f.source)
	case text == "GCC system_header" || text == "clang system_header":
		if f.origin == front.ProjectHeader {
			f.origin = front.SystemHeader
		}
	case len(tokens) == 4 && tokens[2].Kind == token.String:
		switch name := destringize(tokens[2].Text); {
		case name == "":
		case tokens[0].Text == "push_macro":
			p.pushMacro(name)
		case tokens[0].Text == "pop_macro":
			p.popMacro(name)
		}
	}
}
