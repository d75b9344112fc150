package pp

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hpcvet/hpcvet/internal/lang/token"
)

// wordBytes has a 1 for each byte that can continue an identifier.
const wordBytes = "" +
	"00000000000000000000000000000000" + "00001000000000001111111111000000" +
	"01111111111111111111111111100001" + "01111111111111111111111111100000" +
	"11111111111111111111111111111111" + "11111111111111111111111111111111" +
	"11111111111111111111111111111111" + "11111111111111111111111111111111"

func isWordByte(c byte) bool { return wordBytes[c] == '1' }

func isDigit(c byte) bool { return c-'0' < 10 }

func byteAt(text string, i int) byte {
	if i < len(text) {
		return text[i]
	}
	return 0
}

// scan reads the token that starts at text[i], in a way that serves every
// language: words are all Ident, a literal's suffix is a token of its own, and
// >>, >= and >>= are one Greater. Emitting settles those.
func scan(text string, i int) (kind token.Kind, end int) {
	c := text[i]
	switch {
	case isDigit(c):
		return token.Number, scanNumber(text, i+1)
	case isWordByte(c):
		return scanWord(text, i)
	}
	next := byteAt(text, i+1)
	switch c {
	case '(':
		return token.LParen, i + 1
	case ')':
		return token.RParen, i + 1
	case '[':
		return token.LBracket, i + 1
	case ']':
		return token.RBracket, i + 1
	case '{':
		return token.LBrace, i + 1
	case '}':
		return token.RBrace, i + 1
	case ';':
		return token.Semicolon, i + 1
	case ',':
		return token.Comma, i + 1
	case '?':
		return token.Question, i + 1
	case '~':
		return token.Tilde, i + 1
	case '"', '\'':
		return scanQuoted(text, i)
	case '=':
		return either(next == '=', token.Equal, token.Assign, i)
	case '!':
		return either(next == '=', token.NotEqual, token.Not, i)
	case '#':
		return either(next == '#', token.HashHash, token.Hash, i)
	case '*':
		return either(next == '=', token.OpAssign, token.Star, i)
	case '/':
		return either(next == '=', token.OpAssign, token.Slash, i)
	case '^':
		return either(next == '=', token.OpAssign, token.Caret, i)
	case '+':
		return doubled(c, next, token.Inc, token.Plus, i)
	case '&':
		return doubled(c, next, token.AndAnd, token.Amp, i)
	case '|':
		return doubled(c, next, token.OrOr, token.Pipe, i)
	case '-':
		if next == '>' {
			return either(byteAt(text, i+2) == '*', token.ArrowStar, token.Arrow, i+1)
		}
		return doubled(c, next, token.Dec, token.Minus, i)
	case ':':
		if next == '>' {
			return token.RBracket, i + 2
		}
		return either(next == ':', token.Scope, token.Colon, i)
	case '.':
		if isDigit(next) {
			return token.Number, scanNumber(text, i+1)
		}
		if next == '.' && byteAt(text, i+2) == '.' {
			return token.Ellipsis, i + 3
		}
		return either(next == '*', token.DotStar, token.Dot, i)
	case '%':
		switch {
		case strings.HasPrefix(text[i:], "%:%:"):
			return token.HashHash, i + 4
		case next == ':':
			return token.Hash, i + 2
		case next == '>':
			return token.RBrace, i + 2
		}
		return either(next == '=', token.OpAssign, token.Percent, i)
	case '<':
		return scanLess(text, i)
	case '>':
		if next == '>' {
			i++
		}
		return either(byteAt(text, i+1) == '=', token.Greater, token.Greater, i)
	case '\\':
		if next|0x20 == 'u' {
			return scanWord(text, i)
		}
	}
	return token.Invalid, i + 1
}

// either chooses between a token of two bytes and one of one.
func either(isLong bool, long, short token.Kind, i int) (token.Kind, int) {
	if isLong {
		return long, i + 2
	}
	return short, i + 1
}

// doubled chooses between ++, += and +, or their like.
func doubled(c, next byte, twice, once token.Kind, i int) (token.Kind, int) {
	if next == c {
		return twice, i + 2
	}
	return either(next == '=', token.OpAssign, once, i)
}

func scanLess(text string, i int) (token.Kind, int) {
	third := byteAt(text, i+2)
	switch byteAt(text, i+1) {
	case '<':
		return either(third == '=', token.OpAssign, token.Shl, i+1)
	case '=':
		return either(third == '>', token.Spaceship, token.LessEq, i+1)
	case '%':
		return token.LBrace, i + 2
	case ':':
		if fourth := byteAt(text, i+3); third != ':' || fourth == ':' || fourth == '>' { // unlike vector<::T>
			return token.LBracket, i + 2
		}
	}
	return token.Less, i + 1
}

func scanNumber(text string, i int) int {
	for ; i < len(text); i++ {
		switch c := text[i]; {
		case continuesWord(text, i) || c == '.':
		case (c == '+' || c == '-') && (text[i-1]|0x20 == 'e' || text[i-1]|0x20 == 'p'):
		case c == '\'' && isWordByte(byteAt(text, i+1)):
		default:
			return i
		}
	}
	return i
}

func scanWord(text string, start int) (token.Kind, int) {
	i := start + 1
	for ; i < len(text); i++ {
		c := text[i]
		if c < utf8.RuneSelf && isWordByte(c) || c >= utf8.RuneSelf && continuesWord(text, i) || c == '\\' && byteAt(text, i+1)|0x20 == 'u' {
			continue
		}
		if c != '"' && c != '\'' {
			break
		}
		switch text[start:i] {
		case "L", "u", "U", "u8":
			return scanQuoted(text, i)
		case "R", "LR", "uR", "UR", "u8R":
			if kind, end := scanRaw(text, i); end > 0 {
				return kind, end
			}
		}
		break
	}
	return token.Ident, i
}

// scanQuoted reads a literal. Without a closing quote the rest of the line is one Invalid.
func scanQuoted(text string, i int) (token.Kind, int) {
	quote := text[i]
	for i++; i < len(text) && text[i] != '\n'; i++ {
		switch c := text[i]; {
		case c == quote && c == '"':
			return token.String, i + 1
		case c == quote:
			return token.Char, i + 1
		case c == '\\' && i+1 < len(text) && text[i+1] != '\n':
			i++
		}
	}
	if text[i-1] == '\r' {
		i--
	}
	return token.Invalid, i
}

// scanRaw reads a raw string from its quote. The end is 0 if there is none.
func scanRaw(text string, quote int) (token.Kind, int) {
	const longestFence = 16
	head := text[quote+1 : min(len(text), quote+longestFence+2)]
	length := strings.IndexAny(head, "() \\\t\r\n\"")
	if text[quote] != '"' || length < 0 || head[length] != '(' {
		return token.Invalid, 0
	}
	body := quote + length + 2
	end := strings.Index(text[body:], ")"+head[:length]+`"`)
	if end < 0 {
		return token.Invalid, len(text)
	}
	return token.String, body + end + length + 2
}

// skipBlank passes over white space and comments from text[i]. It stops at a
// line feed outside a comment.
func skipBlank(text string, i int) int {
	for i < len(text) {
		switch c := text[i]; {
		case c <= ' ' && c != '\n':
			i++
		case c == '/' && byteAt(text, i+1) == '/':
			if length := strings.IndexByte(text[i:], '\n'); length >= 0 {
				return i + length
			}
			return len(text)
		case c == '/' && byteAt(text, i+1) == '*':
			i = commentEnd(text, i+3)
		case c >= utf8.RuneSelf && wideBlank(text[i:]) > 0:
			i += wideBlank(text[i:])
		default:
			return i
		}
	}
	return i
}

// wideBlank returns the length of the blank beyond ASCII that text starts with,
// or 0. Such blanks come with code that is pasted from a page, and a byte order
// mark with a file that is joined on.
func wideBlank(text string) int {
	if r, size := utf8.DecodeRuneInString(text); size > 1 && (unicode.IsSpace(r) || r == '\uFEFF' || r == '\u200B') {
		return size
	} else if size == 1 && text[0] == latin1Space {
		return 1
	}
	return 0
}

// latin1Space is the no-break space of Latin-1. After a byte beyond ASCII it may be part of a UTF-8 letter.
const latin1Space = 0xa0

// continuesWord reports whether text[i] can be part of an identifier or a number.
func continuesWord(text string, i int) bool {
	inLetter := text[i] == latin1Space && i > 0 && text[i-1] >= utf8.RuneSelf
	return isWordByte(text[i]) && (text[i] < utf8.RuneSelf || inLetter || wideBlank(text[i:]) == 0)
}

// commentEnd looks for the slash, which is rarer in comments than the star.
func commentEnd(text string, i int) int {
	for i < len(text) {
		length := strings.IndexByte(text[i:], '/')
		if length < 0 {
			break
		}
		if i += length + 1; text[i-2] == '*' {
			return i
		}
	}
	return len(text)
}

// eachToken scans text that has no directives.
func eachToken(text string, visit func(token.Token)) {
	for i := 0; ; {
		start := skipBlank(text, i)
		for byteAt(text, start) == '\n' {
			start = skipBlank(text, start+1)
		}
		if start == len(text) {
			return
		}
		t := token.Token{Offset: int32(start)}
		if start > i {
			t.Flags = token.SpaceBefore
		}
		t.Kind, i = scan(text, start)
		t.Text = text[start:i]
		visit(t)
	}
}
