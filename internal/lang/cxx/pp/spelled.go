package pp

import (
	"sort"
	"strings"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/lang/token"
)

// Unexpanded returns the text of n with its macros as the user wrote them. It
// fails for a node that begins or ends inside a macro's definition.
func (o *Output) Unexpanded(n front.Node) (string, bool) {
	first, last := n.Pos().Token(), n.End().Token()
	if first <= 0 || last < first || last+1 >= len(o.Tokens) {
		return "", false
	}
	first, last = o.withMacroParentheses(first, last)
	file, from, startsWhole := o.firstLexeme(first)
	other, to, endsWhole := o.lastLexeme(last)
	if !startsWhole || !endsWhole || file != other || to < from {
		return "", false
	}
	var tokens []token.Token
	depth := 0
	for _, l := range file.lexemes[from : to+1] {
		switch l.kind {
		case token.DirectiveStart:
			l.kind, l.length = token.Hash, 1
		case token.LParen:
			depth++
		case token.RParen:
			if depth--; depth < 0 {
				return "", false
			}
		}
		tokens = append(tokens, file.token(l, 0))
	}
	// In "#define AT(a, i) a + i", AT(x, y) would otherwise read "x, y".
	if o.Tokens[first].Expansion != 0 && o.Tokens[first].Expansion == o.Tokens[last].Expansion && o.isArgument(first) && hasOuterComma(tokens) {
		return "", false
	}
	return join(tokens), depth == 0
}

func hasOuterComma(tokens []token.Token) bool {
	depth := 0
	for _, t := range tokens {
		switch {
		case t.Kind == token.LParen:
			depth++
		case t.Kind == token.RParen:
			depth--
		case t.Kind == token.Comma && depth == 0:
			return true
		}
	}
	return false
}

// withMacroParentheses widens a range to the parentheses that a macro puts around all of its text.
func (o *Output) withMacroParentheses(first, last int) (int, int) {
	id := o.Tokens[first].Expansion
	encloses := func(i int, kind token.Kind) bool {
		return o.Tokens[i].Expansion == id && o.Tokens[i].Kind == kind && !o.isArgument(i)
	}
	if id == 0 || o.isArgument(first) && o.isArgument(last) {
		return first, last
	}
	from, to := first, last
	for encloses(from-1, token.LParen) && encloses(to+1, token.RParen) {
		from, to = from-1, to+1
	}
	if o.Tokens[from-1].Expansion != id && o.Tokens[to+1].Expansion != id {
		return from, to
	}
	return first, last
}

// isArgument reports whether the token at an index came from the arguments of its outermost macro.
func (o *Output) isArgument(index int) bool {
	t := &o.Tokens[index]
	e := &o.expansions[t.Expansion]
	s := o.files[t.File].source
	return t.Expansion != 0 && s != nil && t.File == e.file && t.Offset > e.offset && strings.HasPrefix(s.clean[t.Offset:], t.Text)
}

func (o *Output) firstLexeme(index int) (s *source, lexeme int, ok bool) {
	t := &o.Tokens[index]
	f, offset := o.place(t)
	if t.Expansion != 0 && o.Tokens[index-1].Expansion == t.Expansion {
		if offset = t.Offset; !o.isArgument(index) {
			return nil, 0, false
		}
	}
	lexeme, ok = f.lexemeAt(offset)
	return f.source, lexeme, ok
}

func (o *Output) lastLexeme(index int) (s *source, lexeme int, ok bool) {
	t := &o.Tokens[index]
	f, offset := o.place(t)
	if t.Expansion != 0 && o.Tokens[index+1].Expansion == t.Expansion {
		lexeme, ok = f.lexemeAt(t.Offset)
		return f.source, lexeme, ok && o.isArgument(index)
	}
	if lexeme, ok = f.lexemeAt(offset); !ok || t.Expansion == 0 {
		return f.source, lexeme, ok
	}
	// A parenthesis after the macro's name opens its arguments, unless it reached the output.
	next, nextOffset := o.place(&o.Tokens[index+1])
	open := lexeme + 1
	if open == len(f.lexemes) || f.lexemes[open].kind != token.LParen || next == f && nextOffset == f.lexemes[open].offset {
		return f.source, lexeme, true
	}
	for i, depth := open, 0; i < len(f.lexemes); i++ {
		switch f.lexemes[i].kind {
		case token.LParen:
			depth++
		case token.RParen:
			if depth--; depth == 0 {
				return f.source, i, true
			}
		}
	}
	return nil, 0, false
}

// lexemeAt finds the lexeme that holds an offset of the clean text.
func (f *file) lexemeAt(offset int32) (int, bool) {
	if f.source == nil {
		return 0, false
	}
	i := sort.Search(len(f.lexemes), func(i int) bool { return f.lexemes[i].offset > offset }) - 1
	return i, i >= 0
}

// Indentation returns the blanks before a token. It fails unless that is written at the start of a line.
func (o *Output) Indentation(pos front.Pos) (string, bool) {
	t := o.Tokens[pos.Token()]
	s := o.files[t.File].source
	if s == nil || t.Expansion != 0 {
		return "", false
	}
	before := s.text[:t.Offset]
	line := before[strings.LastIndexAny(before, "\r\n")+1:]
	return line, strings.Trim(line, " \t") == ""
}
