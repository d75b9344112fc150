package scan

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// StandardLineLength is the last column of fixed form, unless a flag says otherwise.
const StandardLineLength = 72

// IsFixed reports whether a file is in fixed form. The suffix decides, unless
// the text is plainly of the other form.
func IsFixed(path, text string) bool {
	suffix := strings.ToLower(filepath.Ext(path))
	named := slices.Contains([]string{".f", ".for", ".ftn", ".fpp", ".f77"}, suffix)
	free, fixed, ampersand := 0, 0, false
	for at := 0; at < len(text) && (named || free == 0) && free+fixed < 200; {
		end, next := lineEnd(text, at)
		line := strings.TrimRight(strings.ReplaceAll(text[at:end], noBreakSpace, " "), " \t")
		inDefinition := at > 1 && strings.HasSuffix(strings.TrimRight(text[max(at-3, 0):at], "\r\n"), `\`)
		at = next
		first := skipBlanks(line, 0)
		if first == len(line) || line[first] == '!' || line[first] == '#' || inDefinition {
			continue
		}
		label := skipBlanks(line, skipDigits(line, first))
		marked := first == 5 && line[0] == ' '
		switch c := line[0] | 0x20; {
		case line[0] == '*' && !ampersand, c == 'c' && !ampersand && isCommentLine(line):
			fixed++
			continue
		case c == 'c' || c == 'd':
			continue
		case label < 5 && !strings.Contains(line[:label], "\t"), ampersand && !marked:
			free++
		case marked && !ampersand && !inWord[line[5]]:
			fixed++
		}
		ampersand = line[len(line)-1] == '&' && !strings.Contains(line, "!")
	}
	if named {
		return free <= fixed
	}
	return free == 0 && fixed > 0
}

// isCommentLine reports whether a line that starts with a c can be no statement of free form.
func isCommentLine(line string) bool {
	next := skipBlanks(line, 1)
	return next == len(line) || !strings.Contains("=(%:[", line[next:next+1]) && (next > 1 || !inWord[line[1]] || line[1] == '$')
}

func (s *scanner) fixedLine(l line, first int) {
	kind, field := Code, 0 // field is where the label may start
	switch c := l.text[0]; {
	case c == '!' || c == '*' || c|0x20 == 'c':
		if kind, field = s.sentinel(l.text[1:]); field == 0 || kind == Code && s.isStrayDirective(l.text[field:]) {
			s.comment(l, 0)
			return
		}
	case c|0x20 == 'd': // a line for debugging
		return
	case l.text[first] == '!' && (first != 5 || c != ' '):
		s.comment(l, first)
		return
	}
	text, continues := columns(l.text, field)
	s.truncate(&l, text, kind)
	rest := skipBlanks(l.text, min(text, len(l.text)))
	if empty := rest == len(l.text) || l.text[rest] == '!' && s.open.quote == 0; empty && (continues || kind != Code || skipBlanks(l.text, field) >= rest) {
		return
	}
	switch {
	case continues && s.open.kind == kind && len(s.open.pieces) > 0:
		s.add(l, text, kind, true)
	case kind != Code && continues:
		s.flush()
		s.open.kind = kind
		s.open.pieces = append(s.open.pieces, s.piece(l, 0, field), piece{"&", s.piece(l, field, field).origin})
		s.add(l, text, kind, true)
	case kind != Code:
		s.flush()
		s.open.kind = kind
		s.open.pieces = append(s.open.pieces, s.piece(l, 0, field))
		s.add(l, text, kind, true)
	default:
		s.flush()
		if label := skipBlanks(l.text, field); label < min(text, 5) {
			end := min(text, 5, len(l.text))
			if end < len(l.text) && isBlank(l.text[end]) {
				end++ // or the label of "   10 e1 = 0" would start a number
			}
			s.open.pieces = append(s.open.pieces, s.piece(l, label, end))
		} else if s.includeLine(l, rest) {
			return
		}
		s.add(l, rest, kind, true)
	}
}

// noBreakSpace is what text copied from a web page has for its blanks.
const noBreakSpace = "\u00a0"

// narrowMargin makes each no-break space in columns 1 to 6 one blank, so that the columns are those that
// an editor shows. Any later one becomes two, so that the statement keeps its distance from the line's end.
func narrowMargin(line string) string {
	margin := 0
	for column := 0; column < 6 && margin < len(line); column++ {
		_, size := utf8.DecodeRuneInString(line[margin:])
		margin += size
	}
	return strings.ReplaceAll(line[:margin], noBreakSpace, " ") + strings.ReplaceAll(line[margin:], noBreakSpace, "  ")
}

// columns returns where a line's text starts, and whether the line continues
// another. A tab stands for the columns up to 6, or up to 5 before a digit.
func columns(text string, from int) (start int, continues bool) {
	for i := from; i < min(6, len(text)); i++ {
		switch c := text[i]; {
		case c == '\t' && i+1 < len(text) && '1' <= text[i+1] && text[i+1] <= '9' && skipBlanks(text, from) > i:
			return i + 2, true
		case c == '\t':
			return i + 1, false
		case i == 5:
			return 6, c != ' ' && c != '0'
		case c == '&':
			return i + 1, true
		case c != ' ' && !isDigit(c): // a macro, or a statement that starts too early
			return i, false
		}
	}
	return len(text), false
}

// truncate cuts off what stands beyond the last column. Where no flag says which
// that is, only a card's sequence number goes.
func (s *scanner) truncate(l *line, start int, kind StatementKind) {
	limit := s.config.LineLength
	if limit == 0 {
		limit = StandardLineLength
	}
	if limit += min(start, 6) - 6; len(l.text) <= limit || l.flags&FromMacro != 0 {
		return
	}
	beyond := strings.TrimRight(l.text[limit:], " \t")
	if s.config.LineLength == 0 && !isSequenceNumber(beyond) {
		return
	}
	if lost := strings.TrimLeft(beyond, " \t&"); kind == Directive && lost != "" && lost[0] != '!' && !isSequenceNumber(beyond) && !strings.Contains(l.text[1:limit], "!") {
		s.comment(*l, 0)
		if last := len(s.Comments) - 1; last >= 0 && s.Comments[last].Offset == l.offset {
			s.Comments[last].CutAt = limit
		}
	}
	l.text = l.text[:limit]
}

func isSequenceNumber(text string) bool {
	n := len(text)
	return 5 <= n && n <= 8 && isDigit(text[n-1]) && isDigit(text[n-2]) && !strings.ContainsAny(text, "()+-*/=,.'\"")
}

// squeeze removes the blanks outside strings, which mean nothing in fixed form.
// It keeps one after a label or a length, where "10 e1" would become a number.
func (s *scanner) squeeze(text string) string {
	old := slices.Clone(s.segments)
	out, next := s.joined[:0], 0
	s.segments = s.segments[:0]
	var quote byte
	literal, moved := 0, true // literal counts what is left of a Hollerith constant
	for i := range len(text) {
		for next < len(old) && int(old[next].start) <= i {
			next, moved = next+1, true
		}
		c := text[i]
		if quote == 0 && literal == 0 && isBlank(c) && !keepsBlank(out, text[i+1:]) {
			moved = true
			continue
		}
		if from := old[next-1]; moved {
			if from.flags&FromMacro == 0 {
				from.offset += int32(i) - from.start
			}
			s.segments, moved = append(s.segments, segment{int32(len(out)), from.origin}), false
		}
		switch {
		case literal > 0:
			literal--
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case c == '\'' || c == '"':
			quote = c
		case c|0x20 == 'h':
			literal = hollerithLength(out)
		}
		out = append(out, c)
	}
	s.joined = out
	return string(out)
}

func digitsAtEnd(text []byte) (start int) {
	for start = len(text); start > 0 && isDigit(text[start-1]); {
		start--
	}
	return start
}

func keepsBlank(before []byte, after string) bool {
	if after == "" || !isLetter(after[0]) {
		return false
	}
	start := digitsAtEnd(before)
	return start < len(before) && (start == 0 || before[start-1] == '*')
}

// hollerithLength returns the count that stands before an H, or 0 if there is none.
func hollerithLength(before []byte) int {
	start := digitsAtEnd(before)
	if start == 0 || start == len(before) || strings.IndexByte("(,/=", before[start-1]) < 0 {
		return 0
	}
	n, _ := strconv.Atoi(string(before[start:]))
	return n
}

// gluedKeywords are the keywords that a name or a number may follow, the longer first.
var gluedKeywords = strings.Fields(`
	endblockdata endsubroutine endsubmodule endinterface endassociate endprocedure endfunction endcritical endprogram
	endmodule endselect endforall endwhere endblock endtype endenum endteam endfile enddo endif
	doubleprecision doublecomplex do integer real complex logical character byte
	moduleprocedure module recursive non_recursive pure impure elemental subroutine function program blockdata entry
	allocatable asynchronous contiguous dimension external intrinsic optional pointer protected private public save
	target value volatile common data implicit import use interface abstract procedure final enumerator
	typeis type classdefault casedefault rankdefault
	call goto assign return errorstop stop pause print read rewind backspace flush cycle exit elseif elsewhere else then`)

// splitKeywords gives the tokens of a fixed-form statement the blanks that free form would need.
func (s *scanner) splitKeywords(i int) {
	mayStart := s.unitMayStart
	if s.Tokens[i].Kind == Integer {
		i++
	}
	if s.Tokens[i].Kind == Name && s.Tokens[i+1].Kind == Colon {
		i += 2
	}
	word := s.Tokens[i].Text
	s.unitMayStart = strings.HasPrefix(word, "end") || word == "contains" || strings.Contains(word, "interface")
	for typed := false; s.Tokens[i].Kind == Name && !IsAssignment(s.Tokens[i:]); {
		word = s.Tokens[i].Text
		if word == "if" || word == "elseif" {
			i = SkipParentheses(s.Tokens, i+1)
			continue
		}
		at := slices.IndexFunc(gluedKeywords, func(keyword string) bool { return keyword[0] == word[0] && strings.HasPrefix(word, keyword) })
		if at < 0 && word != "class" && word != "attributes" {
			return
		} else if at >= 0 {
			word = gluedKeywords[at]
		}
		if typed && !isPrefix(word) && word != "module" && (word != "function" || !mayStart) {
			return
		}
		s.split(i, len(word))
		i++
		switch word {
		case "do", "assign":
			if n := skipDigits(s.Tokens[i].Text, 0); n > 0 {
				s.split(i, n)
				if i++; word == "assign" {
					s.split(i, len("to"))
				}
			}
			return
		case "integer", "real", "complex", "logical", "character", "doubleprecision", "doublecomplex", "byte", "type", "class":
			if !mayStart {
				return
			}
			if typed = true; s.Tokens[i].Kind == Star {
				if i++; s.Tokens[i].Kind == Integer {
					i++
				}
			}
			i = SkipParentheses(s.Tokens, i)
		case "module":
			if s.Tokens[i].Kind == EOS || !strings.Contains(s.Tokens[i].Text, "subroutine") && s.Tokens[i+1].Kind == EOS {
				return
			}
		default:
			if !isPrefix(word) {
				return
			}
			i = SkipParentheses(s.Tokens, i)
		}
	}
}

func isPrefix(word string) bool {
	switch word {
	case "recursive", "non_recursive", "pure", "impure", "elemental", "attributes":
		return true
	}
	return false
}

// split cuts the token at i in two after n bytes, if it has more.
func (s *scanner) split(i, n int) {
	head := s.Tokens[i]
	if n >= len(head.Text) {
		return
	}
	tail := head
	head.Text, tail.Text, tail.Offset = head.Text[:n], head.Text[n:], head.Offset+int32(n)
	for _, t := range []*Token{&head, &tail} {
		if t.Kind = Name; skipDigits(t.Text, 0) == len(t.Text) {
			t.Kind = Integer
		}
	}
	tail.Flags |= SpaceBefore
	s.Tokens[i] = head
	s.Tokens = slices.Insert(s.Tokens, i+1, tail)
}

// SkipParentheses returns the index after the parentheses or brackets that open
// at i, or that of the statement's end. It returns i if none open there.
func SkipParentheses(tokens []Token, i int) int {
	for depth := 0; ; i++ {
		switch tokens[i].Kind {
		case LParen, LBracket:
			depth++
		case RParen, RBracket:
			if depth == 0 {
				return i
			} else if depth--; depth == 0 {
				return i + 1
			}
		case EOS:
			return i
		default:
			if depth == 0 {
				return i
			}
		}
	}
}

// IsAssignment reports whether the tokens, which start with a name, are a
// variable, = or =>, and one expression. A comma makes "do10i=1,5" a loop.
func IsAssignment(tokens []Token) bool {
	i := 1
	for tokens[i].Kind != Assign && tokens[i].Kind != Arrow {
		switch next := SkipParentheses(tokens, i); {
		case next > i:
			i = next
		case tokens[i].Kind == Percent && tokens[i+1].Kind == Name:
			i += 2
		default:
			return false
		}
	}
	if !strings.HasPrefix(tokens[0].Text, "do") {
		return true
	}
	for ; tokens[i].Kind != EOS; i = max(i+1, SkipParentheses(tokens, i)) {
		if tokens[i].Kind == Comma {
			return false
		}
	}
	return true
}
