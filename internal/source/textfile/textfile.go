// Package textfile turns the bytes of a file into UTF-8 text, and back.
//
// Line ends are left as they are, so that an offset into the text is also a
// place at which the file can be edited.
package textfile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io/fs"
	"os"
	"unicode/utf16"
	"unicode/utf8"
)

// Encoding is the way in which a file spells its text.
type Encoding uint8

const (
	UTF8 Encoding = iota
	UTF8WithBOM
	UTF16LE // with a byte order mark, like UTF16BE
	UTF16BE
	Latin1 // whatever is not valid UTF-8
)

// ErrBinary is the error for bytes that are not text.
var ErrBinary = errors.New("not a text file: it holds NUL bytes")

const utf8BOM = "\xef\xbb\xbf"

// Read returns the text of the file at path.
func Read(path string) ([]byte, error) {
	raw, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	text, _, err := Decode(raw)
	if err != nil {
		return nil, &fs.PathError{Op: "read", Path: path, Err: err}
	}
	return text, nil
}

// Decode returns raw as UTF-8 without a byte order mark. The text may share
// raw's memory.
func Decode(raw []byte) (text []byte, enc Encoding, err error) {
	switch {
	case bytes.HasPrefix(raw, []byte("\xff\xfe")):
		text, enc = fromUTF16(raw[2:], binary.LittleEndian), UTF16LE
	case bytes.HasPrefix(raw, []byte("\xfe\xff")):
		text, enc = fromUTF16(raw[2:], binary.BigEndian), UTF16BE
	case bytes.HasPrefix(raw, []byte(utf8BOM)):
		text, enc = raw[len(utf8BOM):], UTF8WithBOM
	case utf8.Valid(raw):
		text, enc = raw, UTF8
	default:
		text, enc = make([]byte, 0, len(raw)+len(raw)/8), Latin1
		for _, b := range raw {
			text = utf8.AppendRune(text, rune(b))
		}
	}
	if bytes.IndexByte(text, 0) >= 0 {
		return nil, enc, ErrBinary
	}
	return text, enc, nil
}

func fromUTF16(raw []byte, order binary.ByteOrder) []byte {
	units := make([]uint16, len(raw)/2)
	for i := range units {
		units[i] = order.Uint16(raw[2*i:])
	}
	return []byte(string(utf16.Decode(units)))
}

// Encode is the reverse of Decode. It fails if enc cannot spell the text.
func Encode(text []byte, enc Encoding) ([]byte, error) {
	switch enc {
	case UTF8WithBOM:
		return append([]byte(utf8BOM), text...), nil
	case UTF16LE:
		return toUTF16(text, binary.LittleEndian), nil
	case UTF16BE:
		return toUTF16(text, binary.BigEndian), nil
	case Latin1:
		raw := make([]byte, 0, len(text))
		for _, r := range string(text) {
			if r > 0xff {
				return nil, errors.New("the new text cannot be written in the file's encoding, Latin-1")
			}
			raw = append(raw, byte(r))
		}
		return raw, nil
	}
	return text, nil
}

func toUTF16(text []byte, order binary.AppendByteOrder) []byte {
	raw := order.AppendUint16(nil, 0xfeff)
	for _, unit := range utf16.Encode([]rune(string(text))) {
		raw = order.AppendUint16(raw, unit)
	}
	return raw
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
