// Package jsonplace says where in a file a JSON error stands.
package jsonplace

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strings"

	"github.com/hpcvet/hpcvet/internal/source/textfile"
)

// At returns an error that names a place in the text of a file.
func At(path string, text []byte, offset int, format string, args ...any) error {
	line, column := textfile.Place(text, offset)
	return fmt.Errorf("%s:%d:%d: %s", path, line, column, fmt.Sprintf(format, args...))
}

// Wrap adds the place to an error from decoding the value at text[start:].
func Wrap(path string, text []byte, start int, err error) error {
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		what := "the value"
		if mismatch.Field != "" {
			what = fmt.Sprintf("%q", mismatch.Field)
		}
		return At(path, text, start+int(mismatch.Offset)-1, "%s is a JSON %s, where %s belongs", what, mismatch.Value, describe(mismatch.Type))
	}
	// A decoder's offsets count only the bytes of values, so ask again of the whole text.
	syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(text, new(json.RawMessage)))
	switch {
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF), ok && strings.HasPrefix(syntax.Error(), "unexpected end"):
		return At(path, text, len(text), "the file ends before its JSON does")
	case ok:
		offset := int(syntax.Offset) - 1
		return At(path, text, offset, "%s", textfile.NameCharacter(syntax.Error(), text[offset:]))
	}
	return At(path, text, start, "%s", strings.TrimPrefix(err.Error(), "json: "))
}

func describe(t reflect.Type) string {
	switch t.Kind() {
	case reflect.Slice:
		return "an array"
	case reflect.Struct:
		return "an object"
	case reflect.String:
		return "a string"
	}
	return "a whole number"
}
