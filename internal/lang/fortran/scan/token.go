package scan

import (
	"sort"
	"strings"
	"sync"

	"github.com/hpcvet/hpcvet/front"
)

// Kind is the kind of a token.
type Kind uint8

const (
	EOS Kind = iota // the end of a statement
	Invalid
	Name
	Integer // with its kind, as are the next two
	Real
	Logical
	BOZ
	String   // with its quotes; a Hollerith constant too
	Dotted   // .and., .not. and the like, and a program's own operators
	Relation // spelled as in C
	Sentinel

	LParen
	RParen
	LBracket // also (/
	RBracket // also /)
	LBrace
	RBrace
	Comma
	Colon
	DoubleColon
	Assign
	Arrow
	Percent
	Plus
	Minus
	Star
	Power
	Slash
	Concat
	Question
	DotDot
	LChevrons
	RChevrons
)

// Flags are facts about where a token comes from.
type Flags uint8

const (
	SpaceBefore Flags = 1 << iota
	FromMacro
	// Doubtful marks text that a missing file or a template engine could change.
	Doubtful
)

// Token is one token. Its text is in lower case, unless it is a string.
type Token struct {
	Text   string
	Kind   Kind
	Flags  Flags
	File   uint16
	Offset int32 // of the macro's name, if it comes from one
}

// File is one reading of a file.
type File struct {
	Path   string
	Text   string
	Origin front.Origin

	once  sync.Once
	lines []int32 // where each starts
}

// Position returns the place of an offset.
func (f *File) Position(offset int) front.Position {
	f.once.Do(func() {
		f.lines = []int32{0}
		for at := 0; at < len(f.Text); {
			end, next := lineEnd(f.Text, at)
			if at = next; next > end {
				f.lines = append(f.lines, int32(at))
			}
		}
	})
	line := sort.Search(len(f.lines), func(i int) bool { return int(f.lines[i]) > offset })
	return front.Position{Path: f.Path, Line: line, Column: offset - int(f.lines[line-1]) + 1, Offset: offset}
}

// Locate returns the place of a token.
func (o *Output) Locate(index int) front.Location {
	if index <= 0 || index >= len(o.Tokens) {
		return front.Location{}
	}
	t := &o.Tokens[index]
	file := o.Files[t.File]
	at := file.Position(int(t.Offset))
	location := front.Location{Position: at, Spelling: at, Origin: file.Origin, Doubtful: t.Flags&Doubtful != 0}
	if t.Flags&FromMacro != 0 {
		rest := file.Text[t.Offset:]
		location.Macro = rest[:wordLength(rest)]
		location.Spelling = front.Position{Offset: at.Offset}
		return location
	}
	written, whole := o.written(t)
	if location.Length = len(written); !whole {
		location.Spelling = front.Position{Offset: at.Offset} // cut by blanks or a line's end, so no fix may touch it
	}
	return location
}

// written returns a token as the file spells it, if that is in one piece.
func (o *Output) written(t *Token) (text string, whole bool) {
	rest := o.Files[t.File].Text[t.Offset:]
	n := len(t.Text)
	if t.Kind == Relation && strings.HasPrefix(rest, ".") {
		n = len(".eq.")
	}
	if t.Flags&FromMacro != 0 || n > len(rest) || t.Kind != Relation && !strings.EqualFold(rest[:n], t.Text) {
		return t.Text, false
	}
	return rest[:n], true
}

// Spelling returns a token in the case in which it is written.
func (o *Output) Spelling(index int) string {
	text, _ := o.written(&o.Tokens[index])
	return text
}

// Text returns the tokens from first to last, spaced as written.
func (o *Output) Text(first, last int) string {
	var text strings.Builder
	for i := max(first, 1); i <= last && i < len(o.Tokens); i++ {
		if i > first && (o.Tokens[i].Flags&SpaceBefore != 0 || o.Tokens[i-1].Kind == EOS) {
			text.WriteByte(' ')
		}
		text.WriteString(o.Spelling(i))
	}
	return text.String()
}
