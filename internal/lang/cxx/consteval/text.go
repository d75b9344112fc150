package consteval

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/hpcvet/hpcvet/front"
)

// ParseChar reads a character literal. The kind is Unknown if it is malformed
// or has a user-defined suffix.
func ParseChar(text string, lang front.Language) (front.Value, front.Kind) {
	open := strings.IndexByte(text, '\'')
	if open < 0 || len(text) < open+3 || text[len(text)-1] != '\'' {
		return front.Value{}, front.Unknown
	}
	kind := prefixKind(text[:open])
	body := text[open+1 : len(text)-1]
	if kind == front.Char || kind == front.Char8 {
		bytes := unescape(body, false)
		var n int32
		for i := range len(bytes) {
			n = n<<8 | int32(bytes[i])
		}
		switch {
		case kind == front.Char8 && lang == front.C:
			kind = front.UChar
		case len(bytes) > 1:
			kind = front.Int
		case kind == front.Char:
			n = int32(int8(n))
			if lang == front.C {
				kind = front.Int
			}
		}
		return known(int64(n)), kind
	}
	r, _ := utf8.DecodeRuneInString(body)
	if body[0] == '\\' {
		r, _, _ = escape(body)
	}
	switch kind {
	case front.Char16:
		return known(int64(uint16(r))), inLanguage(lang, front.UShort, kind)
	case front.Char32:
		return known(int64(uint32(r))), inLanguage(lang, front.UInt, kind)
	}
	return known(int64(r)), inLanguage(lang, front.Int, kind)
}

func inLanguage(lang front.Language, c, cxx front.Kind) front.Kind {
	if lang == front.C {
		return c
	}
	return cxx
}

// ParseString reads a string literal. The contents of a wide one are in UTF-8.
// The elements of a u8 string are Char, as they are before C++20 and C23.
func ParseString(text string) (contents string, elem front.Kind, udSuffix string) {
	open, end := strings.IndexByte(text, '"'), strings.LastIndexByte(text, '"')
	if open == end {
		return "", front.Char, ""
	}
	prefix, raw := strings.CutSuffix(text[:open], "R")
	if elem = prefixKind(prefix); elem == front.Char8 {
		elem = front.Char
	}
	contents = text[open+1 : end]
	if !raw {
		return unescape(contents, elem != front.Char), elem, text[end+1:]
	}
	if fence := strings.IndexByte(contents, '(') + 1; 2*fence <= len(contents) {
		contents = contents[fence : len(contents)-fence]
	}
	return strings.ReplaceAll(contents, "\r\n", "\n"), elem, text[end+1:]
}

func prefixKind(prefix string) front.Kind {
	switch prefix {
	case "L":
		return front.WChar
	case "u8":
		return front.Char8
	case "u":
		return front.Char16
	case "U":
		return front.Char32
	}
	return front.Char
}

func unescape(body string, wide bool) string {
	if strings.IndexByte(body, '\\') < 0 {
		return body
	}
	out := make([]byte, 0, len(body))
	for body != "" {
		if body[0] != '\\' {
			out, body = append(out, body[0]), body[1:]
			continue
		}
		r, length, universal := escape(body)
		if body = body[length:]; wide || universal {
			out = utf8.AppendRune(out, r)
		} else {
			out = append(out, byte(r))
		}
	}
	return string(out)
}

// escape decodes the escape sequence that s starts with. A universal one names
// a character rather than a code unit.
func escape(s string) (r rune, length int, universal bool) {
	if len(s) < 2 {
		return '\\', 1, false
	}
	if i := strings.IndexByte("abfnrtveE", s[1]); i >= 0 {
		return rune("\a\b\f\n\r\t\v\x1b\x1b"[i]), 2, false
	}
	start, base, most := 2, 16, len(s)
	switch c := s[1]; {
	case c == 'u':
		most, universal = 4, true
	case c == 'U':
		most, universal = 8, true
	case c == 'o':
		base = 8
	case c == 'N':
		return utf8.RuneError, max(strings.IndexByte(s, '}')+1, 2), true
	case isDigit(c, 8):
		start, base, most = 1, 8, 3
	case c != 'x':
		return rune(c), 2, false
	}
	braced := start < len(s) && s[start] == '{'
	if braced {
		start, most = start+1, len(s)
	}
	end := skipDigits(s[:min(len(s), start+most)], start, base)
	n, _ := strconv.ParseUint(s[start:end], base, 32) // the largest value if out of range
	if braced && end < len(s) && s[end] == '}' {
		end++
	}
	return rune(n), end, universal
}
