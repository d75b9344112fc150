package pp

import (
	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/lang/token"
)

// emitAll moves the rest of the current file to the output.
func (p *preprocessor) emitAll() {
	for {
		if f := p.topFrame(); f == nil {
			if end := p.copyPlainText(); end > 0 {
				p.skipBody(end)
				continue
			}
		} else if p.copyPlainReplacement(f); f.next == len(f.tokens) {
			continue
		}
		switch t := p.next(); {
		case t.Kind == token.EOF:
			return
		case t.Kind == pragmaLine:
			p.emitPragmaLine(t)
		case t.Text == "_Pragma" && p.peek() == token.LParen:
			p.emitPragmaOperator(t)
		case t.Text == "__pragma" && p.peek() == token.LParen:
			p.emitMicrosoftPragma(t)
		default:
			p.emit(t)
		}
	}
}

// copyPlainText is the fast way for tokens that reach the output as they are written.
// If it stops at a body that is out of focus, it returns where that ends.
func (p *preprocessor) copyPlainText() (bodyEnd int) {
	lexemes, text, out := p.source.lexemes, p.source.clean, p.Tokens
	i := p.index
loop:
	for end := min(len(lexemes), i+min(cap(out), token.MaxTokens)-len(out)); i < end; i++ {
		l := &lexemes[i]
		kind := l.kind
		if kind == token.DirectiveStart {
			break
		}
		spelling := text[l.offset : l.offset+l.length]
		switch kind {
		case token.Ident:
			s := p.lookup(spelling)
			if !s.isPlain(l.flags, &out[len(out)-1]) {
				break loop
			}
			kind = s.kind
		case token.Greater:
			if l.length > 1 {
				break loop
			}
		case token.LBrace:
			if p.config.Focus != nil {
				if bodyEnd = p.outOfFocus(i); bodyEnd > 0 {
					break loop
				}
			}
		}
		out = append(out, token.Token{Text: spelling, Kind: kind, Flags: l.flags | p.doubt, File: p.file, Offset: l.offset})
	}
	p.index, p.Tokens = i, out
	return bodyEnd
}

// copyPlainReplacement is copyPlainText for the tokens of an expansion.
func (p *preprocessor) copyPlainReplacement(f *frame) {
	out := p.Tokens
	for end := min(len(f.tokens), f.next+min(cap(out), token.MaxTokens)-len(out)); f.next < end; f.next++ {
		t := &f.tokens[f.next]
		kind := t.Kind
		if kind == token.Ident {
			s := p.lookup(t.Text)
			if !s.isPlain(t.Flags, &out[len(out)-1]) {
				break
			}
			kind = s.kind
		} else if kind == pragmaLine || kind == token.Greater && len(t.Text) > 1 {
			break
		}
		out = append(out, *t)
		last := &out[len(out)-1]
		last.Kind, last.Flags = kind, t.Flags&^painted
	}
	p.Tokens = out
}

// isPlain reports whether a word needs nothing but its kind, where it follows a token.
func (s *symbol) isPlain(flags token.Flags, previous *token.Token) bool {
	return s.macro == nil && !s.special && (flags&token.SpaceBefore != 0 || !isQuoted(previous.Kind))
}

// reserve makes room for the rest of the open files, for more tokens, and for the
// model declarations that parsing will append. Pages that stay unused cost nothing
// in a short run, while copying the tokens to a larger buffer does.
func (p *preprocessor) reserve(more int) {
	const forModels, usualUnit = 4096, 1 << 17
	for _, c := range append(p.includers, p.cursor) {
		if c.source != nil {
			more += len(c.source.lexemes) - c.index
		}
	}
	if wanted := min(len(p.Tokens)+more, token.MaxTokens) + forModels; wanted > cap(p.Tokens) {
		room := min(wanted+max(wanted, min(7*wanted, usualUnit)), token.MaxTokens+2*forModels)
		p.Tokens = append(make([]token.Token, 0, room), p.Tokens...)
	}
}

func isQuoted(kind token.Kind) bool { return kind == token.String || kind == token.Char }

func (p *preprocessor) emit(t token.Token) {
	if len(p.Tokens) >= token.MaxTokens {
		p.exceed(t, "the number of tokens", token.MaxTokens)
	}
	if len(p.Tokens) == cap(p.Tokens) {
		p.reserve(0)
	}
	t.Flags &= token.FirstPrivateFlag - 1
	if t.Kind == token.Ident {
		last := &p.Tokens[len(p.Tokens)-1]
		// A GPU attribute is a macro to the compilers, and so no suffix.
		if t.Kind = p.lookup(t.Text).kind; p.language == front.CXX && t.Kind != token.GPUAttr && isSuffix(last, &t) {
			last.Text += t.Text
			return
		}
	}
	p.appendToken(t)
}

// isSuffix reports whether a word is the user-defined suffix of the literal before it.
func isSuffix(literal, word *token.Token) bool {
	return isQuoted(literal.Kind) && word.Flags&token.SpaceBefore == 0 && literal.File == word.File &&
		int(literal.Offset)+len(literal.Text) == int(word.Offset) && (word.Text[0] == '_' || word.Text == "s" || word.Text == "sv")
}

// appendToken gives operator words their usual text, and splits >>, >= and >>=.
func (o *Output) appendToken(t token.Token) {
	switch {
	case t.Kind == token.Greater:
		for len(t.Text) > 1 {
			first := t
			first.Text = ">"
			o.Tokens = append(o.Tokens, first)
			t.Text, t.Flags = t.Text[1:], t.Flags&token.Doubtful
			if s := o.files[t.File].source; s != nil && byteAt(s.clean, int(t.Offset)+1) == t.Text[0] {
				t.Offset++
			}
		}
		if t.Text == "=" {
			t.Kind = token.Assign
		}
	case token.LParen <= t.Kind && t.Kind < token.Ident && isWordByte(t.Text[0]):
		t.Text = usualSpelling(t.Text)
	}
	o.Tokens = append(o.Tokens, t)
}

// AppendModel lexes a declaration of a model header, appends its tokens and
// an EOF token to Tokens, and returns the index of the first. The project's
// macros do not apply to it, and it has the language's newest keywords and the
// GPU attributes whatever the options.
func (o *Output) AppendModel(text string) int {
	first := len(o.Tokens)
	words := dialectOf(&front.Options{Language: o.language, GPU: front.CUDA})
	eachToken(text, func(t token.Token) {
		if t.Kind == token.Ident {
			if last := &o.Tokens[len(o.Tokens)-1]; t.Flags == 0 && last.Text == `""` {
				last.Text += t.Text
				return
			}
			t.Kind = keyword(t.Text, words)
		}
		o.appendToken(t)
	})
	o.Tokens = append(o.Tokens, token.Token{})
	return first
}
