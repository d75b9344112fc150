package scan

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/hpcvet/hpcvet/internal/lang/token"
	"github.com/hpcvet/hpcvet/internal/spec/grammar"
)

// statements cuts a statement's text, which semicolons may divide, into tokens.
func (s *scanner) statements(text string, kind StatementKind, dangling bool) {
	for at := 0; at < len(text); {
		first := len(s.Tokens)
		if kind != Code && kind != Template {
			at = min(len("!$omp"), len(text))
			s.Tokens = append(s.Tokens, Token{Text: text[:at], Kind: Sentinel})
		}
		at = s.lex(text, at, kind == Code)
		if len(s.Tokens) == first {
			continue
		}
		last := s.Tokens[len(s.Tokens)-1]
		s.Tokens = append(s.Tokens, Token{Offset: last.Offset})
		if kind == Directive {
			s.splitDirectiveWords(first)
		} else if kind == Code && s.Fixed {
			s.splitKeywords(first)
		}
		s.place(s.Tokens[first:])
		s.Statements = append(s.Statements, Statement{First: int32(first), End: int32(len(s.Tokens) - 1), Kind: kind, Dangling: dangling})
	}
}

// place turns the tokens' offsets in the statement into places in files.
func (s *scanner) place(tokens []Token) {
	next, _ := slices.BinarySearchFunc(s.segments, tokens[0].Offset, func(a segment, at int32) int { return int(a.start - at) })
	for i := range tokens {
		t := &tokens[i]
		for next < len(s.segments) && s.segments[next].start <= t.Offset {
			next++
		}
		from := &s.segments[next-1]
		if from.flags&FromMacro != 0 {
			t.Offset = from.start
		}
		t.File, t.Flags = from.file, t.Flags|from.flags
		t.Offset = min(t.Offset+from.offset-from.start, int32(len(s.Files[from.file].Text)))
	}
}

var punctuation = [256]Kind{'(': LParen, ')': RParen, '[': LBracket, ']': RBracket, '{': LBrace, '}': RBrace, ',': Comma,
	':': Colon, '=': Assign, '%': Percent, '+': Plus, '-': Minus, '*': Star, '/': Slash, '?': Question, '<': Relation, '>': Relation}

// lex appends the tokens up to the end, or in code up to a semicolon, and returns where it stopped.
func (s *scanner) lex(text string, at int, code bool) int {
	var flags Flags
	constructors := 0 // the open (/
	for at < len(text) {
		c := text[at]
		if isBlank(c) {
			at, flags = at+1, SpaceBefore
			continue
		}
		t := Token{Kind: punctuation[c], Flags: flags, Offset: int32(at)}
		end := at + 1
		var next byte
		if end < len(text) {
			next = text[end]
		}
		switch {
		case isDigit(c) || c == '.' && isDigit(next):
			end = s.number(&t, text, at)
		case inWord[c]:
			end = s.name(&t, text, at)
		case c == ',' || c == ')' || c == '%' || c == '+' || c == '-':
		case c == '(':
			if next == '/' && opensConstructor(text[end+1:]) {
				t.Kind, end, constructors = LBracket, end+1, constructors+1
			}
		case c == '/' && next == ')' && constructors > 0:
			t.Kind, end, constructors = RBracket, end+1, constructors-1
		case c == '\'' || c == '"':
			t.Kind, end = String, stringEnd(text, at)
		case c == '.':
			end = s.dotted(&t, text, at)
		case c == ';' && code:
			return end
		case c == '!':
			return len(text)
		default:
			end = operator(&t, text, at)
		}
		if t.Text == "" {
			t.Text = text[at:end]
		}
		if s.Tokens = append(s.Tokens, t); len(s.Tokens) > token.MaxTokens {
			s.exceed(min(int(s.segments[0].offset), len(s.Files[s.file].Text)), "the number of tokens", token.MaxTokens)
		}
		at, flags = end, 0
	}
	return at
}

// opensConstructor tells (/ 1, 2 /) from operator(/), operator(//), operator(/=)
// and a common block in a clause, by the text after the slash.
func opensConstructor(text string) bool {
	at := skipBlanks(text, 0)
	if at == len(text) || text[at] == ')' || text[at] == '/' || text[at] == '=' {
		return false
	}
	at = skipBlanks(text, at+wordLength(text[at:]))
	if at == len(text) || text[at] != '/' {
		return true
	}
	at = skipBlanks(text, at+1)
	return at == len(text) || text[at] != ','
}

func operator(t *Token, text string, at int) (end int) {
	rest := text[at:]
	switch two := rest[:min(2, len(rest))]; {
	case strings.HasPrefix(rest, "<<<"):
		t.Kind = LChevrons
		return at + 3
	case strings.HasPrefix(rest, ">>>"):
		t.Kind = RChevrons
		return at + 3
	case two == "::":
		t.Kind = DoubleColon
	case two == "=>":
		t.Kind = Arrow
	case two == "**":
		t.Kind = Power
	case two == "//":
		t.Kind = Concat
	case two == "==", two == "<=", two == ">=":
		t.Kind = Relation
	case two == "/=", two == "<>":
		t.Kind, t.Text = Relation, "!="
	case t.Kind == EOS:
		_, size := utf8.DecodeRuneInString(rest)
		t.Kind = Invalid
		return at + size
	default:
		return at + 1
	}
	return at + 2
}

func stringEnd(text string, at int) int {
	for quote, i := text[at], at+1; i < len(text); i++ {
		if text[i] == quote {
			if i+1 == len(text) || text[i+1] != quote {
				return i + 1
			}
			i++
		}
	}
	return len(text)
}

func (s *scanner) lowered(word string) string {
	lower, known := s.lower[word]
	if !known {
		lower = strings.ToLower(word)
		s.lower[word] = lower
	}
	return lower
}

func (s *scanner) name(t *Token, text string, at int) (end int) {
	upper := false
	for end = at; end < len(text) && inWord[text[end]]; end++ {
		c := text[end]
		upper = upper || c-'A' < 26
		if c == '$' && strings.HasPrefix(text[end:], "${") { // a template's ${expression}$ is part of the name
			if n := strings.Index(text[end:min(end+256, len(text))], "}$"); n >= 0 {
				end, t.Flags, s.Incomplete = end+n+1, t.Flags|Doubtful, true
			}
		}
	}
	t.Kind, t.Text = Name, text[at:end]
	if upper {
		t.Text = s.lowered(t.Text)
	}
	if end < len(text) && (text[end] == '\'' || text[end] == '"') {
		switch {
		case len(t.Text) == 1 && strings.Contains("bozx", t.Text):
			end = stringEnd(text, end)
			t.Kind, t.Text = BOZ, strings.ToLower(text[at:end])
		case strings.HasSuffix(t.Text, "_"): // the string's kind
			at, end = end, stringEnd(text, end)
			t.Kind, t.Text, t.Offset = String, text[at:end], int32(at)
		}
	}
	return end
}

func (s *scanner) number(t *Token, text string, at int) (end int) {
	t.Kind, end = Integer, skipDigits(text, at)
	if s.Fixed && end < len(text) && text[end]|0x20 == 'h' && at > 0 {
		if n := hollerithLength([]byte(text[at-1 : end])); n > 0 {
			stop := end + 1 + min(n, len(text)-end-1)
			t.Kind, t.Text = String, "'"+text[end+1:stop]+"'"
			return stop
		}
	}
	if end < len(text) && text[end] == '.' && dottedEnd(text, end) == 0 {
		t.Kind, end = Real, skipDigits(text, end+1)
	}
	if end+1 < len(text) && strings.IndexByte("edq", text[end]|0x20) >= 0 {
		digits := end + 1
		if text[digits] == '+' || text[digits] == '-' {
			digits++
		}
		if after := skipDigits(text, digits); after > digits {
			t.Kind, end = Real, after
		}
	}
	if end = kindEnd(text, end); end < len(text) && text[end-1] == '_' && (text[end] == '\'' || text[end] == '"') {
		at, end = end, stringEnd(text, end)
		t.Kind, t.Text, t.Offset = String, text[at:end], int32(at)
		return end
	}
	t.Text = strings.ToLower(text[at:end])
	return end
}

// kindEnd returns the end of a literal's _kind, if it has one.
func kindEnd(text string, at int) int {
	if at < len(text) && text[at] == '_' {
		return at + wordLength(text[at:])
	}
	return at
}

// dottedEnd returns the end of the .word. that starts at a dot, or 0.
func dottedEnd(text string, at int) int {
	end := at + 1
	for end < len(text) && isLetter(text[end]) {
		end++
	}
	if end == at+1 || end == len(text) || text[end] != '.' {
		return 0
	}
	return end + 1
}

var relations = map[string]string{".eq.": "==", ".ne.": "!=", ".lt.": "<", ".le.": "<=", ".gt.": ">", ".ge.": ">="}

func (s *scanner) dotted(t *Token, text string, at int) (end int) {
	if strings.HasPrefix(text[at:], "..") {
		t.Kind = DotDot
		return at + 2
	}
	if end = dottedEnd(text, at); end == 0 {
		t.Kind = Percent // as in the records of VAX Fortran
		return at + 1
	}
	t.Kind, t.Text = Dotted, s.lowered(text[at:end])
	if relation, ok := relations[t.Text]; ok {
		t.Kind, t.Text = Relation, relation
	} else if t.Text == ".true." || t.Text == ".false." {
		end = kindEnd(text, end)
		t.Kind, t.Text = Logical, s.lowered(text[at:end])
	}
	return end
}

// splitDirectiveWords parts the words of a directive that run together, as in
// "endparalleldo", and makes slashes of the (/ /) around a lone common block.
func (s *scanner) splitDirectiveWords(first int) {
	spec := grammar.Of(s.config.Model)
	depth := 0
	for i := first + 1; s.Tokens[i].Kind != EOS; i++ {
		switch t := s.Tokens[i]; t.Kind {
		case LBracket:
			if t.Text == "(/" && depth == 0 {
				s.unglueBrackets(i)
			}
			depth++
		case LParen:
			depth++
		case RParen, RBracket:
			depth--
		case Name:
			if depth == 0 {
				s.split(i, spec.FirstWord(t.Text))
			}
		}
	}
}

func (s *scanner) unglueBrackets(open int) {
	glued := []int{open}
	if closing := SkipParentheses(s.Tokens, open) - 1; s.Tokens[closing].Text == "/)" {
		glued = []int{closing, open}
	}
	for _, i := range glued {
		s.split(i, 1)
		for j := i; j <= i+1; j++ {
			s.Tokens[j].Kind = punctuation[s.Tokens[j].Text[0]]
			s.Tokens[j].Flags &^= SpaceBefore
		}
	}
}
