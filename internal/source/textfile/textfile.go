// Package textfile turns the bytes of a file into text, and back.
//
// A byte order mark is dropped, and UTF-16 becomes UTF-8. All other bytes stay as
// they are, so that an offset into the text is a place at which the file can be edited.
package textfile

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// ErrBinary is the error for bytes that are not text.
var ErrBinary = errors.New("not a text file")

// Read returns the text of the file at path.
func Read(path string) ([]byte, error) {
	raw, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	text, err := Decode(raw)
	if err != nil {
		return nil, &fs.PathError{Op: "read", Path: path, Err: err}
	}
	return text, nil
}

// Decode returns the text of a file's bytes.
func Decode(raw []byte) ([]byte, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), raw)
	if at := bytes.IndexByte(text, 0); at >= 0 {
		return nil, fmt.Errorf("%w: line %d holds a NUL byte; if the file is UTF-16, save it with a byte order mark", ErrBinary, len(Lines(text[:at+1])))
	}
	return text, err
}

// Encode is the reverse of Decode: it writes text as the bytes of original are written.
func Encode(text, original []byte) ([]byte, error) {
	switch {
	case bytes.HasPrefix(original, []byte("\xff\xfe")):
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(text)
	case bytes.HasPrefix(original, []byte("\xfe\xff")):
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().Bytes(text)
	case bytes.HasPrefix(original, []byte("\ufeff")):
		return append([]byte("\ufeff"), text...), nil
	}
	return text, nil
}

// Lines splits text at LF, CRLF and CR. The lines lack their ends.
func Lines(text []byte) [][]byte {
	var lines [][]byte
	for len(text) > 0 {
		end := bytes.IndexAny(text, "\r\n")
		if end < 0 {
			return append(lines, text)
		}
		lines = append(lines, text[:end])
		if bytes.HasPrefix(text[end:], []byte("\r\n")) {
			end++
		}
		text = text[end+1:]
	}
	return lines
}

// Place returns the line and the column, both from 1, of an offset in text.
func Place(text []byte, offset int) (line, column int) {
	before := text[:max(0, min(offset, len(text)))]
	ends := bytes.Count(before, []byte("\n")) + bytes.Count(before, []byte("\r")) - bytes.Count(before, []byte("\r\n"))
	return ends + 1, len(before) - bytes.LastIndexAny(before, "\r\n")
}

// NameCharacter mends a parser's message about the character at the start of text. Parsers of JSON and TOML
// name only its first byte, so that a no-break space or a curly quote becomes a letter that the file lacks.
func NameCharacter(message string, text []byte) string {
	if r, size := utf8.DecodeRune(text); size > 1 && strings.Contains(message, " character ") {
		return fmt.Sprintf("invalid character %#U; use plain spaces and quotes", r)
	}
	return message
}
