package symex

import "github.com/hpcvet/hpcvet/front"

func widthOf(t *front.Type) Width {
	switch t.Kind {
	case front.Char, front.SChar, front.UChar, front.Char8:
		return Width{Bits: 8, Unsigned: t.IsUnsigned()}
	case front.Short, front.UShort, front.Char16:
		return Width{Bits: 16, Unsigned: t.IsUnsigned()}
	case front.Int, front.UInt, front.WChar, front.Char32, front.Enumeration:
		return Width{Bits: 32, Unsigned: t.IsUnsigned()}
	}
	return Width{Unsigned: t.IsUnsigned()}
}

func (w Width) size() uint8 {
	if w.Bits == 0 {
		return 64
	}
	return w.Bits
}

func (w Width) wrap(n int64) int64 {
	shift := 64 - w.size()
	if w.Unsigned {
		return int64(uint64(n) << shift >> shift)
	}
	return n << shift >> shift
}

// compute applies a binary operator without wrapping. It fails where C leaves
// the result undefined.
func compute(op Op, w Width, a, b int64) (n int64, ok bool) {
	switch op {
	case Add:
		return a + b, true
	case Sub:
		return a - b, true
	case Mul:
		return a * b, true
	case Div, Rem:
		switch {
		case b == 0:
			return 0, false
		case w.Unsigned && op == Div:
			return int64(uint64(a) / uint64(b)), true
		case w.Unsigned:
			return int64(uint64(a) % uint64(b)), true
		case op == Div:
			return a / b, true
		}
		return a % b, true
	case Shl, Shr:
		switch {
		case b < 0 || b >= int64(w.size()):
			return 0, false
		case op == Shl:
			return a << b, true
		case w.Unsigned:
			return int64(uint64(a) >> b), true
		}
		return a >> b, true
	case BitAnd:
		return a & b, true
	case BitOr:
		return a | b, true
	case BitXor:
		return a ^ b, true
	case Less:
		if w.Unsigned {
			return truth(uint64(a) < uint64(b)), true
		}
		return truth(a < b), true
	case Equal:
		return truth(a == b), true
	case And:
		return truth(a != 0 && b != 0), true
	case Or:
		return truth(a != 0 || b != 0), true
	}
	return 0, false
}

func truth(b bool) int64 {
	if b {
		return 1
	}
	return 0
}
