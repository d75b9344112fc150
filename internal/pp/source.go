package pp

import (
	"bytes"
	"errors"
	"io/fs"
	"slices"
	"sort"
	"strings"
	"sync"
	"unicode/utf16"
	"unicode/utf8"
	"unsafe"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/token"
)

// ErrNotSource is the cause of the error for a binary file.
var ErrNotSource = errors.New("not a source file: it holds binary data")

const byteOrderMark = "\uFEFF"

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

// Decode returns the text that positions refer to: a file's bytes as UTF-8,
// with each lone carriage return made a line feed. For a UTF-8 file the offsets
// are those of the file, and a byte order mark stays. It fails with ErrNotSource.
func Decode(raw []byte) (string, error) { return decode(bytes.Clone(raw)) }

// decode is Decode for bytes that it may keep.
func decode(raw []byte) (string, error) {
	raw = fromUTF16(raw)
	if isBinary(raw[:min(len(raw), 4096)]) {
		return "", ErrNotSource
	}
	if !utf8.Valid(raw) {
		raw = fromLatin1(raw)
	}
	for rest := raw; ; {
		i := bytes.IndexByte(rest, '\r')
		if i < 0 {
			return freeze(raw), nil
		}
		if i+1 == len(rest) || rest[i+1] != '\n' {
			rest[i] = '\n'
		}
		rest = rest[i+1:]
	}
}

// fromUTF16 converts text that starts with a UTF-16 mark or two wide ASCII characters.
func fromUTF16(raw []byte) []byte {
	if len(raw) < 2 {
		return raw
	}
	var low int
	switch wide := len(raw) >= 4; {
	case raw[0] == 0xFF && raw[1] == 0xFE:
		raw = raw[2:]
	case raw[0] == 0xFE && raw[1] == 0xFF:
		raw, low = raw[2:], 1
	case wide && raw[1]|raw[3] == 0 && raw[0]-'\t' < 0x76 && raw[2]-'\t' < 0x76:
	case wide && raw[0]|raw[2] == 0 && raw[1]-'\t' < 0x76 && raw[3]-'\t' < 0x76:
		low = 1
	default:
		return raw
	}
	units := make([]uint16, len(raw)/2)
	for i := range units {
		units[i] = uint16(raw[2*i+low]) | uint16(raw[2*i+1-low])<<8
	}
	return []byte(string(utf16.Decode(units)))
}

// fromLatin1 converts the bytes that are not UTF-8, and keeps those that are.
func fromLatin1(raw []byte) []byte {
	out := make([]byte, 0, len(raw)+len(raw)/16)
	for len(raw) > 0 {
		r, size := utf8.DecodeRune(raw)
		if size == 1 {
			r = rune(raw[0])
		}
		out, raw = utf8.AppendRune(out, r), raw[size:]
	}
	return out
}

// isBinary lets a stray control character pass, as compilers do.
func isBinary(head []byte) bool {
	control := 0
	for _, c := range head {
		if c < ' ' && (c < '\t' || c > '\r') && c != 0x1A && c != 0x1B {
			control++
		}
	}
	return control > len(head)/32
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
	line = max(line, 1)
	return front.Position{Path: s.path, Line: line, Column: max(offset-int(s.lineStarts[line-1]), 0) + 1, Offset: offset}
}

func (s *source) indexLines() {
	s.lineStarts = make([]int32, 0, strings.Count(s.text, "\n")+1)
	start := len(s.text) - len(strings.TrimPrefix(s.text, byteOrderMark))
	for {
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
