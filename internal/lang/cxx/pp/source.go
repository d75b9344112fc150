package pp

import (
	"bytes"
	"io/fs"
	"slices"
	"sort"
	"strings"
	"sync"
	"unsafe"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/lang/token"
	"github.com/hpcvet/hpcvet/internal/source/textfile"
)

// source is the text of one file. It never changes, so workers share it.
// Tokens are cut from clean and hold offsets into it.
type source struct {
	path    string
	info    fs.FileInfo // nil for unsaved text
	text    string
	clean   string // text without line splices
	splices []splice

	lexOnce    sync.Once
	lexemes    []lexeme
	directives []directive
	tooLong    bool // lexing stopped at token.MaxTokens

	// unclosedComment is the offset after the /* of a comment that runs to the end of the file, or 0.
	unclosedComment int32

	constructOnce sync.Once
	constructs    []rawConstruct

	bodyOnce sync.Once
	bodies   []body

	lineOnce   sync.Once
	lineStarts []int32
}

// splice says that from an offset of the clean text on, removed bytes are gone.
type splice struct{ at, removed int32 }

func newSource(path, text string) *source {
	s := &source{path: path, text: text, clean: text}
	var clean []byte
	copied := 0
	for i := 0; ; {
		found := strings.IndexByte(text[i:], '\\')
		if found < 0 {
			break
		}
		backslash := i + found
		for i = backslash + 1; i < len(text) && (text[i] == ' ' || text[i] == '\t' || text[i] == '\r'); {
			i++
		}
		if i == len(text) || text[i] != '\n' {
			continue
		}
		if clean == nil {
			clean = make([]byte, 0, len(text))
		}
		clean = append(clean, text[copied:backslash]...)
		copied = i + 1
		s.splices = append(s.splices, splice{int32(len(clean)), int32(copied - len(clean))})
	}
	if clean != nil {
		s.clean = freeze(append(clean, text[copied:]...))
	}
	return s
}

// freeze makes a string of bytes that nothing will write again.
func freeze(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }

// decode returns a file's text, with each lone carriage return made a line
// feed.
func decode(raw []byte) (string, error) {
	text, err := textfile.Decode(raw)
	for rest := text; ; {
		i := bytes.IndexByte(rest, '\r')
		if i < 0 {
			return freeze(text), err
		}
		if i+1 == len(rest) || rest[i+1] != '\n' {
			rest[i] = '\n'
		}
		rest = rest[i+1:]
	}
}

// textOffset maps an offset of the clean text to the file's.
func (s *source) textOffset(clean int32) int {
	i := sort.Search(len(s.splices), func(i int) bool { return s.splices[i].at > clean })
	if i == 0 {
		return int(clean)
	}
	return int(clean + s.splices[i-1].removed)
}

// position returns the place of an offset of the clean text.
func (s *source) position(clean int32) front.Position {
	s.lineOnce.Do(s.indexLines)
	offset := s.textOffset(clean)
	line, _ := slices.BinarySearch(s.lineStarts, int32(offset)+1)
	return front.Position{Path: s.path, Line: line, Column: offset - int(s.lineStarts[line-1]) + 1, Offset: offset}
}

func (s *source) indexLines() {
	s.lineStarts = make([]int32, 0, strings.Count(s.text, "\n")+1)
	for start := 0; ; {
		s.lineStarts = append(s.lineStarts, int32(start))
		length := strings.IndexByte(s.text[start:], '\n')
		if length < 0 {
			return
		}
		start += length + 1
	}
}

func (s *source) spell(l lexeme) string { return s.clean[l.offset : l.offset+l.length] }

func (s *source) token(l lexeme, file int32) token.Token {
	return token.Token{Text: s.spell(l), Kind: l.kind, Flags: l.flags, File: file, Offset: l.offset}
}
