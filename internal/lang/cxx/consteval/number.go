package consteval

import (
	"errors"
	"math"
	"strconv"
	"strings"

	"github.com/hpcvet/hpcvet/front"
)

// ParseNumber reads a preprocessing number as an integer or floating literal.
// With a user-defined suffix, kind is ULongLong or LongDouble, the parameter of
// the literal operator. An imaginary literal has kind Complex and no value.
func ParseNumber(text string, lang front.Language) (v front.Value, kind front.Kind, udSuffix string, ok bool) {
	if len(text) == 1 && isDigit(text[0], 10) {
		return known(int64(text[0] - '0')), front.Int, "", true
	}
	if strings.IndexByte(text, '\'') >= 0 {
		text = strings.ReplaceAll(text, "'", "")
	}
	base, start := 10, 0
	if len(text) > 2 && text[0] == '0' {
		switch text[1] | 0x20 {
		case 'x':
			base, start = 16, 2
		case 'b':
			base, start = 2, 2
		case 'o':
			base, start = 8, 2
		}
	}
	end := skipDigits(text, start, base)
	if floatEnd := skipFraction(text, end, base); floatEnd > end {
		return parseFloat(text[:floatEnd], text[floatEnd:], lang)
	}
	if base == 10 && end > 1 && text[0] == '0' {
		base = 8
	}
	bits, err := strconv.ParseUint(text[start:end], base, 64)
	if err != nil && !errors.Is(err, strconv.ErrRange) {
		return v, front.Unknown, "", false
	}
	v = front.Value{Constant: front.Yes}
	if err == nil {
		v = known(int64(bits))
	}
	suffix := text[end:]
	if kind, ok = integerKind(bits, suffix, base == 10); ok {
		return v, kind, "", true
	}
	if real, imaginary := cutImaginary(suffix); imaginary {
		if _, ok = integerKind(bits, real, true); ok {
			return front.Value{Constant: front.Yes}, front.Complex, "", true
		}
	}
	if lang == front.CXX && isSuffix(suffix) {
		return v, front.ULongLong, suffix, true
	}
	return front.Value{}, front.Unknown, "", false
}

func known(n int64) front.Value { return front.Value{Constant: front.Yes, Known: true, Int: n} }

func isDigit(c byte, base int) bool {
	return c-'0' < 10 && int(c-'0') < base || base == 16 && c|0x20-'a' < 6
}

func skipDigits(text string, i, base int) int {
	for i < len(text) && isDigit(text[i], base) {
		i++
	}
	return i
}

// skipFraction returns the end of the fraction and exponent that start at i, if any.
func skipFraction(text string, i, base int) int {
	exponent := byte('e')
	if base == 16 {
		exponent = 'p'
	} else if base != 10 {
		return i
	}
	if i < len(text) && text[i] == '.' {
		i = skipDigits(text, i+1, base)
	}
	if i+1 < len(text) && text[i]|0x20 == exponent {
		digits := i + 1
		if text[digits] == '+' || text[digits] == '-' {
			digits++
		}
		if end := skipDigits(text, digits, 10); end > digits {
			return end
		}
	}
	return i
}

// integerKind returns the first type in the suffix's list that holds the value.
func integerKind(bits uint64, suffix string, decimal bool) (front.Kind, bool) {
	suffix = strings.ToLower(suffix)
	rest, unsigned := strings.CutPrefix(suffix, "u")
	if !unsigned {
		rest, unsigned = strings.CutSuffix(suffix, "u")
	}
	var kind front.Kind
	switch rest {
	case "", "wb", "i8", "i16", "i32":
		kind = front.Int
	case "l", "z":
		kind = front.Long
	case "ll", "i64":
		kind = front.LongLong
	default:
		return front.Unknown, false
	}
	if kind == front.Int && (bits > math.MaxUint32 || bits > math.MaxInt32 && decimal && !unsigned) {
		kind = front.Long
	}
	if unsigned || bits > math.MaxInt64 || kind == front.Int && bits > math.MaxInt32 {
		kind++ // each unsigned kind follows its signed one
	}
	return kind, true
}

func parseFloat(digits, suffix string, lang front.Language) (v front.Value, kind front.Kind, udSuffix string, ok bool) {
	f, err := strconv.ParseFloat(digits, 64)
	if err != nil && !errors.Is(err, strconv.ErrRange) {
		return v, front.Unknown, "", false
	}
	v = front.Value{Constant: front.Yes, Known: err == nil, IsFloat: true, Float: f}
	if kind, ok = floatKind(suffix); ok {
		if kind == front.Float {
			v.Float = float64(float32(f))
		}
		return v, kind, "", true
	}
	if real, imaginary := cutImaginary(suffix); imaginary {
		if _, ok = floatKind(real); ok {
			return front.Value{Constant: front.Yes}, front.Complex, "", true
		}
	}
	if lang == front.CXX && isSuffix(suffix) {
		return v, front.LongDouble, suffix, true
	}
	return front.Value{}, front.Unknown, "", false
}

func floatKind(suffix string) (front.Kind, bool) {
	switch strings.ToLower(suffix) {
	case "", "f64", "f32x", "dd":
		return front.Double, true
	case "f", "f32", "df":
		return front.Float, true
	case "l", "q", "w", "f128", "f64x", "dl":
		return front.LongDouble, true
	case "f16", "bf16":
		return front.Half, true
	}
	return front.Unknown, false
}

// cutImaginary removes GNU's i or j from either end of a suffix.
func cutImaginary(suffix string) (string, bool) {
	rest := strings.Trim(suffix, "iIjJ")
	return rest, len(rest) == len(suffix)-1
}

// isSuffix reports whether a literal operator can have the name: a project's,
// or one of the standard library's for durations and dates.
func isSuffix(name string) bool {
	switch name {
	case "h", "min", "s", "ms", "us", "ns", "d", "y":
		return true
	}
	return strings.HasPrefix(name, "_") && !strings.ContainsAny(name, ".+-")
}
