package consteval

import (
	"cmp"
	"math"
	"math/bits"

	"github.com/hpcvet/hpcvet/front"
)

// arithmeticKind sees through an enumeration.
func arithmeticKind(t *front.Type) front.Kind {
	if t.Kind != front.Enumeration {
		return t.Kind
	}
	if t.Enum.Underlying == nil {
		return front.Int
	}
	return t.Enum.Underlying.Kind
}

func isUnsigned(kind front.Kind) bool {
	return kind <= front.LongDouble && front.Basic(kind).IsUnsigned()
}

func promoted(kind front.Kind) front.Kind {
	switch {
	case kind == front.Char32:
		return front.UInt
	case front.Bool <= kind && kind < front.Int:
		return front.Int
	}
	return kind
}

// wrap reduces n to the range of an integer kind of at most 64 bits.
func (r *run) wrap(n int64, kind front.Kind) int64 {
	spare := 64 - 8*r.scalarSize(kind)
	if isUnsigned(kind) {
		return int64(uint64(n) << spare >> spare)
	}
	return n << spare >> spare
}

// convertNumber converts between arithmetic kinds. Values of 128 bits, of
// half precision and complex ones are not modelled.
func (r *run) convertNumber(v value, from, to front.Kind) value {
	switch {
	case v.kind == noValue:
		return v
	case to == front.Bool:
		holds, _ := r.truth(v)
		return boolValue(holds)
	case v.kind == pointer && v.transient:
		return r.reject()
	case v.kind != integer && v.kind != floating || to <= front.Dependent:
		return r.giveUp()
	case front.Float <= to && to <= front.LongDouble:
		f := v.float()
		if v.kind == integer && isUnsigned(from) {
			f = float64(uint64(v.n))
		} else if v.kind == integer {
			f = float64(v.n)
		}
		if to == front.Float {
			f = float64(float32(f))
		}
		return floatValue(f)
	case to < front.Bool || to > front.ULongLong:
		return value{}
	case v.kind == integer:
		return intValue(r.wrap(v.n, to))
	}
	f := math.Trunc(v.float())
	switch {
	case isUnsigned(to) && f >= 1<<63 && f < 1<<64 && r.scalarSize(to) == 8:
		return intValue(int64(uint64(f)))
	case f >= -(1<<63) && f < 1<<63 && r.wrap(int64(f), to) == int64(f) && (f >= 0 || !isUnsigned(to)):
		return intValue(int64(f))
	}
	return r.giveUp()
}

// arithmetic applies a binary operator to numbers, and returns the kind of the result too.
func (r *run) arithmetic(op front.Op, x, y value, xKind, yKind front.Kind) (value, front.Kind) {
	if op == "<<" || op == ">>" {
		kind := promoted(xKind)
		return r.shift(op, r.convertNumber(x, xKind, kind), y, kind), kind
	}
	kind := r.Platform.CommonKind(promoted(xKind), promoted(yKind))
	x, y = r.convertNumber(x, xKind, kind), r.convertNumber(y, yKind, kind)
	switch {
	case x.kind == noValue || y.kind == noValue:
		return value{}, kind
	case op.Compares() && x.kind == floating && (math.IsNaN(x.float()) || math.IsNaN(y.float())):
		return boolValue(op == "!="), front.Bool
	case op.Compares() && x.kind == floating:
		return ordered(op, cmp.Compare(x.float(), y.float())), front.Bool
	case op.Compares() && isUnsigned(kind):
		return ordered(op, cmp.Compare(uint64(x.n), uint64(y.n))), front.Bool
	case op.Compares():
		return ordered(op, cmp.Compare(x.n, y.n)), front.Bool
	case x.kind == floating:
		return r.convertNumber(r.floatOperation(op, x.float(), y.float()), kind, kind), kind
	}
	return r.integerOperation(op, x.n, y.n, kind), kind
}

func ordered(op front.Op, order int) value {
	switch op {
	case "==", "!=":
		return boolValue((order == 0) == (op == "=="))
	case "<", ">=":
		return boolValue((order < 0) == (op == "<"))
	}
	return boolValue((order > 0) == (op == ">"))
}

func (r *run) floatOperation(op front.Op, x, y float64) value {
	switch op {
	case "+":
		return floatValue(x + y)
	case "-":
		return floatValue(x - y)
	case "*":
		return floatValue(x * y)
	case "/":
		r.disputed = r.disputed || y == 0
		return floatValue(x / y)
	}
	return r.giveUp()
}

// integerOperation wraps on signed overflow, which some compilers only warn of.
func (r *run) integerOperation(op front.Op, x, y int64, kind front.Kind) value {
	var n int64
	overflow := false
	switch op {
	case "+":
		n = x + y
		overflow = (n > x) != (y > 0)
	case "-":
		n = x - y
		overflow = (n < x) != (y > 0)
	case "*":
		n = x * y
		overflow = x != 0 && (n/x != y || x == -1 && y == math.MinInt64)
	case "/", "%":
		if y == 0 {
			return r.reject()
		}
		if n, overflow = x/y, y == -1 && x == math.MinInt64; isUnsigned(kind) {
			n = int64(uint64(x) / uint64(y))
		}
		if op == "%" {
			n = x - n*y
		}
	case "&":
		n = x & y
	case "|":
		n = x | y
	case "^":
		n = x ^ y
	default:
		return r.giveUp()
	}
	if !isUnsigned(kind) && (overflow || r.wrap(n, kind) != n) {
		r.disputed = true
	}
	return intValue(r.wrap(n, kind))
}

func (r *run) shift(op front.Op, x, y value, kind front.Kind) value {
	switch {
	case x.kind != integer || y.kind != integer:
		return value{}
	case y.n < 0 || y.n >= 8*r.scalarSize(kind):
		return r.giveUp()
	case op == "<<":
		return intValue(r.wrap(x.n<<y.n, kind))
	case isUnsigned(kind):
		return intValue(int64(uint64(x.n) >> y.n))
	}
	return intValue(x.n >> y.n)
}

// pointerOperation applies a binary operator to operands of which one is a pointer.
func (r *run) pointerOperation(op front.Op, x, y value) value {
	if op == "+" && y.kind == pointer {
		x, y = y, x
	}
	equality := op == "==" || op == "!="
	switch {
	case x.kind == noValue || y.kind == noValue:
		return r.stuck()
	case x.kind == pointer && y.kind == integer && op == "+":
		return r.advance(x, y.n)
	case x.kind == pointer && y.kind == integer && op == "-":
		return r.advance(x, -y.n)
	case equality && (x.kind == integer && x.n == 0 || y.kind == integer && y.n == 0):
		a, _ := r.truth(x)
		b, _ := r.truth(y)
		return boolValue((a == b) == (op == "=="))
	case equality && x.kind == function && y.kind == function:
		return boolValue((x.object == y.object) == (op == "=="))
	case x.kind == pointer && y.kind == pointer && len(x.slots) > 0 && len(y.slots) > 0 && &x.slots[0] == &y.slots[0]:
		if op == "-" {
			return intValue(x.n - y.n)
		}
		if op.Compares() {
			return ordered(op, cmp.Compare(x.n, y.n))
		}
	}
	return r.giveUp()
}

func (r *run) advance(p value, by int64) value {
	if p.n += by; p.access < atRunTime && uint64(p.n) > uint64(len(p.slots)) {
		return r.reject()
	}
	return p
}

// bitFunction evaluates __builtin_popcount and its kin, named without the
// prefix and the l or ll, on an operand of the width.
func bitFunction(name string, x uint64, width int) (int, bool) {
	switch name {
	case "popcount":
		return bits.OnesCount64(x), true
	case "parity":
		return bits.OnesCount64(x) & 1, true
	case "clz":
		return width - bits.Len64(x), x != 0
	case "ctz":
		return bits.TrailingZeros64(x), x != 0
	case "ffs":
		return (bits.TrailingZeros64(x) + 1) % 65, true
	}
	return 0, false
}
