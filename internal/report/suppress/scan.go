package suppress

import (
	"bytes"
	"sort"

	"github.com/hpcvet/hpcvet/front"
)

// layout is where the comments and the code of a text are.
type layout struct {
	comments []comment
	lines    []line // the first is line 1
}

type comment struct {
	offset int
	text   string // without the marks that open and close it
}

type line struct {
	offset    int
	code      bool // it has more than comments and blanks
	continued bool // it ends in a backslash
}

func scan(text []byte) layout {
	l := layout{lines: []line{{}}}
	for i, c := range text {
		if c == '\n' || c == '\r' && !bytes.HasPrefix(text[i+1:], []byte("\n")) {
			last := &l.lines[len(l.lines)-1]
			last.continued = bytes.HasSuffix(bytes.TrimRight(text[last.offset:i], " \t\r"), []byte(`\`))
			l.lines = append(l.lines, line{offset: i + 1})
		}
	}
	current := 0
	for i := 0; i < len(text); {
		rest := text[i:]
		switch {
		case bytes.HasPrefix(rest, []byte("//")):
			body := rest[2:]
			if end := bytes.IndexAny(body, "\r\n"); end >= 0 {
				body = body[:end]
			}
			l.comments = append(l.comments, comment{i + 2, string(body)})
			i += 2 + len(body)
		case bytes.HasPrefix(rest, []byte("/*")):
			body, _, _ := bytes.Cut(rest[2:], []byte("*/"))
			l.comments = append(l.comments, comment{i + 2, string(body)})
			i += 4 + len(body)
		case rest[0] <= ' ':
			i++
		default:
			for current+1 < len(l.lines) && l.lines[current+1].offset <= i {
				current++
			}
			l.lines[current].code = true
			i += codeLength(rest)
		}
	}
	return l
}

// codeLength returns the length of the literal or number that text begins with, or 1.
func codeLength(text []byte) int {
	switch c := text[0]; {
	case bytes.HasPrefix(text, []byte(`R"`)):
		const longestDelimiter = 16
		if delimiter, _, ok := bytes.Cut(text[2:min(len(text), 3+longestDelimiter)], []byte("(")); ok {
			before, _, _ := bytes.Cut(text, []byte(")"+string(delimiter)+`"`))
			return len(before) + len(delimiter) + 2
		}
	case '0' <= c && c <= '9': // an apostrophe in a number separates digits
		return len(text) - len(bytes.TrimLeft(text, "0123456789abcdefABCDEFxX'"))
	case c == '"' || c == '\'':
		n := 1
		for ; n < len(text) && text[n] != c && text[n] != '\n' && text[n] != '\r'; n++ {
			if text[n] == '\\' {
				n++
			}
		}
		return n + 1
	}
	return 1
}

func (l *layout) position(path string, offset int) front.Position {
	n := sort.Search(len(l.lines), func(i int) bool { return l.lines[i].offset > offset })
	return front.Position{Path: path, Line: n, Column: offset - l.lines[n-1].offset + 1, Offset: offset}
}

// nextCode returns the first line, from line n on, that has code.
func (l *layout) nextCode(n int) int {
	for n < len(l.lines) && !l.lines[n-1].code {
		n++
	}
	return n
}

// joined returns the range of lines that backslashes join to line n.
func (l *layout) joined(n int) (first, last int) {
	first, last = min(n, len(l.lines)), n
	for first > 1 && l.lines[first-2].continued {
		first--
	}
	for last < len(l.lines) && l.lines[last-1].continued {
		last++
	}
	return first, last
}
