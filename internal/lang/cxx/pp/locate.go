package pp

import (
	"sort"
	"strings"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/lang/token"
)

// builtInFile is the Token.File of text that no file holds: model headers,
// predefined macros and -D flags.
const builtInFile = 0

// file is a source as one unit sees it.
type file struct {
	*source
	origin front.Origin
	marks  []lineMark
}

// lineMark is the effect of a #line on the text after an offset.
type lineMark struct {
	offset int32
	path   string
	shift  int
}

// expansion is an outermost macro invocation.
type expansion struct {
	macro        string
	file, offset int32
}

// Locate implements front.Source. After a #line, the path and line of Position
// are those that it names; Spelling is always the true place.
func (o *Output) Locate(pos front.Pos) front.Location {
	index := pos.Token()
	if index <= 0 || index >= len(o.Tokens) {
		return front.Location{}
	}
	t := o.Tokens[index]
	location := front.Location{Position: o.position(t), Macro: o.expansions[t.Expansion].macro,
		Origin: o.Origin(index), Doubtful: t.Flags&token.Doubtful != 0}
	s := o.files[t.File].source
	if s == nil {
		location.Spelling = location.Position
		if f, offset := o.place(&t); f.source != nil {
			location.Spelling = f.position(offset)
		}
		return location
	}
	location.Spelling = s.position(t.Offset)
	if length := s.spelledLength(t); length > 0 {
		location.Length = s.textOffset(t.Offset+int32(length)-1) + 1 - location.Spelling.Offset
	}
	return location
}

// spelledLength measures what is written at a token's place in the clean text.
// That is not its text if it was pasted, or stands for "#pragma omp".
func (s *source) spelledLength(t token.Token) int {
	rest := s.clean[t.Offset:]
	if rest == "" || strings.HasPrefix(rest, t.Text) {
		return min(len(t.Text), len(rest))
	}
	kind, end := scan(rest, 0)
	if t.Kind == token.DirectiveStart && kind == token.Hash {
		for range 2 {
			if start := skipBlank(rest, end); start < len(rest) {
				_, end = scan(rest, start)
			}
		}
	}
	return end
}

// place returns where a finding at t stands.
func (o *Output) place(t *token.Token) (*file, int32) {
	if t.Expansion != 0 {
		e := &o.expansions[t.Expansion]
		return &o.files[e.file], e.offset
	}
	return &o.files[t.File], t.Offset
}

func (o *Output) position(t token.Token) front.Position {
	f, offset := o.place(&t)
	if f.source == nil {
		return front.Position{Path: "<built-in>", Line: 1, Column: 1}
	}
	position := f.position(offset)
	if i := sort.Search(len(f.marks), func(i int) bool { return f.marks[i].offset > offset }); i > 0 {
		position.Path = f.marks[i-1].path
		position.Line += f.marks[i-1].shift
	}
	return position
}

// Origin tells cheaply what kind of file the token at an index stands in.
func (o *Output) Origin(index int) front.Origin {
	f, _ := o.place(&o.Tokens[index])
	return f.origin
}

// Text implements front.Source.
func (o *Output) Text(n front.Node) string {
	first, last := n.Pos().Token(), n.End().Token()
	if first <= 0 || last < first || last >= len(o.Tokens) {
		return ""
	}
	return join(o.Tokens[first : last+1])
}

// join spells tokens as they were spaced.
func join(tokens []token.Token) string {
	if len(tokens) == 1 {
		return tokens[0].Text
	}
	var b strings.Builder
	var last byte
	for _, t := range tokens {
		if t.Text == "" {
			continue
		}
		if b.Len() > 0 && (t.Flags&token.SpaceBefore != 0 || isWordByte(last) && isWordByte(t.Text[0])) {
			b.WriteByte(' ')
		}
		if t.Kind == token.DirectiveStart {
			b.WriteString("#pragma ")
		}
		b.WriteString(t.Text)
		last = t.Text[len(t.Text)-1]
	}
	return b.String()
}
