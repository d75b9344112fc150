package lsp

import (
	"bytes"
	"net/url"
	"path/filepath"
	"slices"
	"unicode/utf16"
	"unicode/utf8"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/hpcvet/hpcvet/front"
)

// encoding is the unit in which the client counts columns.
type encoding protocol.PositionEncodingKind

func chooseEncoding(offered []protocol.PositionEncodingKind) encoding {
	for _, kind := range offered {
		if kind == "utf-8" || kind == "utf-16" || kind == "utf-32" {
			return encoding(kind)
		}
	}
	return "utf-16"
}

// width returns the columns of a character that takes size bytes.
func (e encoding) width(r rune, size int) uint32 {
	switch e {
	case "utf-8":
		return uint32(size)
	case "utf-16":
		return uint32(utf16.RuneLen(r))
	}
	return 1
}

// document is one version of a file's text. It never changes.
type document struct {
	uri        uri.URI
	path       string
	version    int32
	language   string // as the client names it
	text       []byte
	lineStarts []int
}

func newDocument(name uri.URI, path string, version int32, text []byte, language string) *document {
	d := &document{name, path, version, language, text, []int{0}}
	for i, c := range text {
		if c == '\n' || c == '\r' && (i+1 == len(text) || text[i+1] != '\n') {
			d.lineStarts = append(d.lineStarts, i+1)
		}
	}
	return d
}

// pathOf gives text that has no file yet a name in the working folder.
func pathOf(name uri.URI) string {
	if name.IsFile() {
		return filepath.Clean(name.FsPath())
	}
	path, _ := filepath.Abs(url.PathEscape(string(name)))
	return path
}

// line returns the offsets of a line, counted from 0, without its end.
func (d *document) line(n int) (start, end int) {
	if n >= len(d.lineStarts) {
		return len(d.text), len(d.text)
	}
	start, end = d.lineStarts[n], len(d.text)
	if n+1 < len(d.lineStarts) {
		end = d.lineStarts[n+1]
	}
	return start, start + len(bytes.TrimRight(d.text[start:end], "\r\n"))
}

func (d *document) lineOf(offset int) int {
	n, _ := slices.BinarySearch(d.lineStarts, offset+1)
	return n - 1
}

// firstJoinedLine returns the first of the lines that backslashes join to line n.
func (d *document) firstJoinedLine(n int) int {
	if d.isFortran() {
		_, first := d.fortranStatement(n)
		return first
	}
	for ; n > 0; n-- {
		if start, end := d.line(n - 1); !bytes.HasSuffix(bytes.TrimRight(d.text[start:end], " \t"), []byte(`\`)) {
			break
		}
	}
	return n
}

// offset takes a place past the end of its line as that end.
func (d *document) offset(at protocol.Position, columns encoding) int {
	offset, end := d.line(int(at.Line))
	for column := uint32(0); column < at.Character && offset < end; {
		r, size := utf8.DecodeRune(d.text[offset:end])
		offset, column = offset+size, column+columns.width(r, size)
	}
	return offset
}

func (d *document) position(offset int, columns encoding) protocol.Position {
	offset = min(offset, len(d.text))
	at := protocol.Position{Line: uint32(d.lineOf(offset))}
	for text := d.text[d.lineStarts[at.Line]:offset]; len(text) > 0; {
		r, size := utf8.DecodeRune(text)
		text, at.Character = text[size:], at.Character+columns.width(r, size)
	}
	return at
}

// span returns the range of length bytes at a place.
func (d *document) span(at front.Position, length int, columns encoding) protocol.Range {
	offset := d.offsetOf(at)
	return protocol.Range{Start: d.position(offset, columns), End: d.position(offset+length, columns)}
}

func (d *document) offsetOf(at front.Position) int {
	start, end := d.line(max(at.Line-1, 0))
	return min(start+max(at.Column-1, 0), end)
}

// highlight is span for a place whose length may not be known: it marks the word there.
func (d *document) highlight(at front.Position, length int, columns encoding) protocol.Range {
	if length == 0 {
		offset := d.offsetOf(at)
		_, end := d.wordAt(offset)
		length = end - offset
	}
	return d.span(at, length, columns)
}

func isWordByte(c byte) bool {
	return c == '_' || c >= utf8.RuneSelf || c-'0' < 10 || c|0x20-'a' < 26
}

// wordAt returns the offsets of the word that an offset touches.
func (d *document) wordAt(offset int) (start, end int) {
	for start = offset; start > 0 && isWordByte(d.text[start-1]); {
		start--
	}
	for end = offset; end < len(d.text) && isWordByte(d.text[end]); {
		end++
	}
	return start, end
}

// lineEnd returns the characters with which the document ends its lines.
func (d *document) lineEnd() string {
	if len(d.lineStarts) == 1 {
		return "\n"
	}
	_, end := d.line(0)
	return string(d.text[end:d.lineStarts[1]])
}
