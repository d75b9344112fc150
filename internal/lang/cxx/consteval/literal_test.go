package consteval

import (
	"testing"

	"github.com/hpcvet/hpcvet/front"
)

func TestParseNumber(t *testing.T) {
	for _, test := range []struct {
		text   string
		kind   front.Kind
		value  float64
		suffix string
	}{
		{"7", front.Int, 7, ""}, {"017", front.Int, 15, ""}, {"0b101", front.Int, 5, ""}, {"1'000", front.Int, 1000, ""},
		{"2147483648", front.Long, 1 << 31, ""}, {"0x80000000", front.UInt, 1 << 31, ""}, {"0xFEu", front.UInt, 254, ""},
		{"4294967296u", front.ULong, 1 << 32, ""}, {"3LLU", front.ULongLong, 3, ""}, {"3uz", front.ULong, 3, ""},
		{"5ui64", front.ULongLong, 5, ""}, {"0xFFFFFFFFFFFFFFFF", front.ULong, -1, ""}, {"0u", front.UInt, 0, ""},
		{"1.", front.Double, 1, ""}, {".5f", front.Float, .5, ""}, {"09.5e1L", front.LongDouble, 95, ""},
		{"0x1.8p1", front.Double, 3, ""}, {"1e+2", front.Double, 100, ""}, {"2.0fi", front.Complex, 0, ""},
		{"12_km", front.ULongLong, 12, "_km"}, {"1.5ms", front.LongDouble, 1.5, "ms"},
		{"09", front.Unknown, 0, ""}, {"1x", front.Unknown, 0, ""}, {"1.2.3", front.Unknown, 0, ""}, {"0x", front.Unknown, 0, ""},
	} {
		v, kind, suffix, ok := ParseNumber(test.text, front.CXX)
		if kind != test.kind || v.Float+float64(v.Int) != test.value || suffix != test.suffix || ok != (kind != front.Unknown) {
			t.Errorf("%s: got %+v, kind %d, suffix %q, %v", test.text, v, kind, suffix, ok)
		}
	}
}

func TestParseChar(t *testing.T) {
	for _, test := range []struct {
		text   string
		value  int64
		c, cxx front.Kind
	}{
		{`'a'`, 97, front.Int, front.Char}, {`'\n'`, 10, front.Int, front.Char}, {`'\xff'`, -1, front.Int, front.Char},
		{`'\''`, 39, front.Int, front.Char}, {`'\0'`, 0, front.Int, front.Char}, {`'ab'`, 0x6162, front.Int, front.Int},
		{`L'é'`, 0xe9, front.Int, front.WChar}, {`U'\U0001F600'`, 0x1f600, front.UInt, front.Char32},
		{`u'\x{41}'`, 65, front.UShort, front.Char16}, {`''`, 0, front.Unknown, front.Unknown},
	} {
		_, c := ParseChar(test.text, front.C)
		if v, cxx := ParseChar(test.text, front.CXX); v.Int != test.value || c != test.c || cxx != test.cxx {
			t.Errorf("%s: got %d, kinds %d and %d", test.text, v.Int, c, cxx)
		}
	}
}

func TestParseString(t *testing.T) {
	for _, test := range []struct {
		text, contents string
		elem           front.Kind
		suffix         string
	}{
		{`"a\tb\1011\u00e9"`, "a\tbA1é", front.Char, ""}, {`L"\xe9"`, "é", front.WChar, ""},
		{`uR"x(a\")x"_s`, `a\"`, front.Char16, "_s"}, {`""`, "", front.Char, ""},
	} {
		if contents, elem, suffix := ParseString(test.text); contents != test.contents || elem != test.elem || suffix != test.suffix {
			t.Errorf("%s: got %q, kind %d, suffix %q", test.text, contents, elem, suffix)
		}
	}
}
