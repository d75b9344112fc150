package lower

import (
	"strings"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/ir"
	"github.com/hpcvet/hpcvet/passes/sharing"
)

func isIntegral(t *front.Type) bool { return t.IsInteger() || t.Kind == front.Enumeration }

// bits returns the width of an integer type on the target.
func (l *lowerer) bits(t *front.Type) int {
	switch t.Kind {
	case front.Bool, front.Char, front.SChar, front.UChar, front.Char8:
		return 8
	case front.Short, front.UShort, front.Char16:
		return 16
	case front.Int, front.UInt, front.WChar, front.Char32:
		return 32
	case front.Long, front.ULong:
		return int(l.unit.Options.Platform.LongBits())
	case front.Enumeration:
		if under := t.Enum.Underlying; under != nil && under.IsInteger() {
			return max(32, l.bits(under))
		}
		return 32
	}
	return 64
}

func integerType(bits int, unsigned bool) *front.Type {
	kinds := [...]front.Kind{8: front.SChar, 16: front.Short, 32: front.Int, 64: front.LongLong}
	if unsigned {
		return front.Basic(kinds[bits] + 1)
	}
	return front.Basic(kinds[bits])
}

// commonType applies the usual arithmetic conversions. An unknown type is taken for a wide integer.
func (l *lowerer) commonType(a, b *front.Type) *front.Type {
	if a.IsFloat() || b.IsFloat() || a.Kind == front.Complex || b.Kind == front.Complex {
		return doubleType
	}
	bitsA, bitsB := l.bits(a), l.bits(b)
	bits := max(bitsA, bitsB, 32)
	return integerType(bits, bitsA == bits && a.IsUnsigned() || bitsB == bits && b.IsUnsigned())
}

// convert applies a built-in conversion. One that keeps every value leaves no trace.
func (l *lowerer) convert(value *ir.Instr, from, to *front.Type) *ir.Instr {
	switch {
	case from.Kind == to.Kind:
	case to.Kind == front.Bool:
		return l.unary(ir.Truth, value)
	case isIntegral(to) && isIntegral(from):
		old, bits := l.bits(from), l.bits(to)
		keepsValue := bits == 64 || old == bits && from.IsUnsigned() == to.IsUnsigned() || old < bits && (from.IsUnsigned() || !to.IsUnsigned())
		if !keepsValue && from.Kind != front.Bool {
			return l.emit(ir.Instr{Op: ir.Wrap, X: value, Type: integerType(bits, to.IsUnsigned())})
		}
	case to.IsFloat() && isIntegral(from):
		return l.unary(ir.ToFloat, value)
	case isIntegral(to) && from.IsFloat():
		return l.unary(ir.ToInt, value)
	}
	return value
}

var operators = map[front.Op]ir.Operator{"+": ir.Add, "-": ir.Sub, "*": ir.Mul, "/": ir.Div, "%": ir.Rem, "<<": ir.Shl, ">>": ir.Shr,
	"&": ir.And, "|": ir.Or, "^": ir.Xor, "<": ir.Less, "==": ir.Equal}

// operand is a value with its type.
type operand struct {
	*ir.Instr
	t *front.Type
}

func (l *lowerer) operand(e front.Expr) operand { return operand{l.value(e), e.Type()} }

// arithmetic applies a built-in binary operator.
func (l *lowerer) arithmetic(spelled front.Op, a, b operand) *ir.Instr {
	switch spelled {
	case ">":
		return l.arithmetic("<", b, a)
	case ">=":
		return l.unary(ir.Not, l.arithmetic("<", a, b))
	case "<=":
		return l.unary(ir.Not, l.arithmetic("<", b, a))
	case "!=":
		return l.unary(ir.Not, l.arithmetic("==", a, b))
	}
	op, known := operators[spelled]
	switch {
	case !known:
		return l.pure(string(spelled), unknownType, a.Instr, b.Instr)
	case isPointer(a.t) || isPointer(b.t):
		return l.pointerArithmetic(op, a, b)
	case a.t.Kind == front.Record || b.t.Kind == front.Record:
		return l.pure(string(spelled), unknownType, a.Instr, b.Instr)
	case op == ir.Shl || op == ir.Shr:
		return l.binary(op, l.commonType(a.t, intType), a.Instr, b.Instr)
	}
	return l.combine(op, a, b)
}

// combine applies an operator to two numbers, in their common type.
func (l *lowerer) combine(op ir.Operator, a, b operand) *ir.Instr {
	t := l.commonType(a.t, b.t)
	if t.IsFloat() {
		return l.binary(op, t, l.convert(a.Instr, a.t, t), l.convert(b.Instr, b.t, t))
	}
	return l.binary(op, t, a.Instr, b.Instr)
}

func (l *lowerer) pointerArithmetic(op ir.Operator, a, b operand) *ir.Instr {
	switch {
	case op == ir.Less || op == ir.Equal:
		return l.binary(op, anyPointer, a.Instr, b.Instr)
	case isPointer(a.t) && isPointer(b.t):
		return l.binary(ir.Div, wideType, l.binary(ir.Sub, anyPointer, a.Instr, b.Instr), l.sizeOf(pointee(a.t)))
	case isPointer(b.t):
		return l.element(b.Instr, a.Instr, pointee(b.t))
	case op == ir.Sub:
		return l.element(a.Instr, l.binary(ir.Sub, wideType, l.integer(0), b.Instr), pointee(a.t))
	}
	return l.element(a.Instr, b.Instr, pointee(a.t))
}

// update reads and writes the object at addr, as in x op= y.
func (l *lowerer) update(addr *ir.Instr, x, by front.Expr, op front.Op, y operand) (old, updated *ir.Instr) {
	t, flags := x.Type(), ir.Update|l.flagsOfUntyped(x)
	old = l.access(ir.Instr{Op: ir.Load, Flags: flags, X: addr, Type: t, Node: x, By: by})
	updated = l.arithmetic(op, operand{old, t}, y)
	if isIntegral(t) && y.t.IsArithmetic() {
		updated = l.convert(updated, l.commonType(t, y.t), t)
	}
	l.access(ir.Instr{Op: ir.Store, Flags: flags, X: addr, Y: updated, Type: t, Node: x, By: by})
	return old, updated
}

// flagsOfUntyped says how to take an access to x, if its type or operator is not known.
// It is a plain one, unless the type is written as in "tbb::atomic<int> n".
func (l *lowerer) flagsOfUntyped(x front.Expr) ir.Flags {
	t := x.Type()
	if t.Known() {
		if t.Kind == front.Record && !isDense(t.Class) && t.Class.Partial && !isPointer(t) && l.unit.Options.Language == front.CXX {
			return ir.Quiet
		}
		return 0
	}
	v := sharing.Base(x)
	if member, ok := front.Unparen(x).(*front.Member); ok {
		if field, ok := member.Object.(*front.Var); ok {
			v = field
		}
	}
	const longestType = 12 // tokens
	if v == nil || v.Pos.Token() <= longestType {
		return 0
	}
	written := l.unit.Text(front.Span{First: v.Pos.Step(-longestType), Last: v.Pos})
	if written = written[strings.LastIndexAny(written, ";{}(")+1:]; strings.Contains(strings.ToLower(written), "atomic") {
		return ir.Atomic
	}
	return 0
}
