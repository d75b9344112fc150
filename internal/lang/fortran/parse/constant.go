package parse

import (
	"cmp"
	"math"
	"strings"

	"github.com/hpcvet/hpcvet/front"
)

func integer(n int64) front.Value { return front.Value{Constant: front.Yes, Known: true, Int: n} }

func truth(b bool) int64 {
	if b {
		return 1
	}
	return 0
}

func floating(x float64) front.Value {
	return front.Value{Constant: front.Yes, Known: true, IsFloat: true, Float: x}
}

func asFloat(v front.Value) float64 {
	if v.IsFloat {
		return v.Float
	}
	return float64(v.Int)
}

// converted returns a value as a variable of the type holds it.
func converted(v front.Value, t *front.Type) front.Value {
	switch {
	case v.Known && v.IsFloat && t.Category() == front.IntegerCategory:
		return integer(int64(v.Float))
	case v.Known && t.Category() == front.RealCategory:
		return floating(asFloat(v))
	}
	return v
}

// evaluate works out an expression, which may be nil, at compile time.
func evaluate(e front.Expr) front.Value {
	switch e := e.(type) {
	case *front.Literal:
		return e.Value
	case *front.Paren:
		return evaluate(e.X)
	case *front.KeywordArg:
		return evaluate(e.X)
	case *front.Ident:
		v, ok := e.Object.(*front.Var)
		switch {
		case !ok || v.Has(front.TypeParameter):
		case v.Constexpr:
			value := stateOf(v).value
			value.Constant = front.Yes
			return value
		default:
			return front.Value{Constant: front.No}
		}
	case *front.ArrayRef:
		return front.Value{Constant: constancy(append([]front.Expr{e.X}, e.Subscripts...)...)}
	case *front.Member:
		return front.Value{Constant: constancy(e.X)}
	case *front.Unary:
		return unaryValue(e)
	case *front.Binary:
		return binaryValue(e)
	case *front.Call:
		return callValue(e)
	}
	return front.Value{}
}

func constancy(operands ...front.Expr) front.Answer {
	answer := front.Yes
	for _, operand := range operands {
		answer = both(answer, evaluate(operand).Constant)
	}
	return answer
}

func both(a, b front.Answer) front.Answer {
	if a == front.No || b == front.No {
		return front.No
	}
	return min(a, b)
}

func unaryValue(e *front.Unary) front.Value {
	switch v := evaluate(e.X); {
	case e.Func != nil:
		return front.Value{Constant: front.No}
	case e.Op == "-":
		v.Int, v.Float = -v.Int, -v.Float
		return v
	case e.Op == ".not.":
		v.Int = truth(v.Int == 0)
		return v
	case e.Op == "+":
		return v
	}
	return front.Value{}
}

func binaryValue(e *front.Binary) front.Value {
	x, y := evaluate(e.X), evaluate(e.Y)
	valueless := front.Value{Constant: both(x.Constant, y.Constant)}
	if !x.Known || !y.Known || e.Func != nil {
		return valueless
	}
	a, b := asFloat(x), asFloat(y)
	if e.Op.Compares() {
		order := cmp.Compare(a, b)
		holds := map[front.Op]bool{"==": order == 0, "!=": order != 0, "<": order < 0, "<=": order <= 0, ">": order > 0, ">=": order >= 0}[e.Op]
		return integer(truth(holds))
	}
	var real float64
	var whole int64
	switch e.Op {
	case "+":
		real, whole = a+b, x.Int+y.Int
	case "-":
		real, whole = a-b, x.Int-y.Int
	case "*":
		real, whole = a*b, x.Int*y.Int
	case "/":
		if real = a / b; y.Int != 0 {
			whole = x.Int / y.Int
		}
	case "**":
		real = math.Pow(a, b)
		whole = int64(real)
	case ".and.":
		whole = x.Int & y.Int
	case ".or.":
		whole = x.Int | y.Int
	case ".eqv.":
		whole = truth(x.Int == y.Int)
	case ".neqv.", ".xor.":
		whole = truth(x.Int != y.Int)
	default:
		return valueless
	}
	switch {
	case x.IsFloat || y.IsFloat:
		return floating(real)
	case math.Abs(real) < 1<<62:
		return integer(whole)
	}
	return valueless
}

func callValue(e *front.Call) front.Value {
	switch {
	case e.Func == nil:
		return front.Value{}
	case !e.Func.Has(front.Intrinsic) && e.Func.Model && e.Func.Name != "c_sizeof" && !strings.HasPrefix(e.Func.Name, "ieee_"), !e.Func.Model:
		return front.Value{Constant: front.No}
	case len(e.Args) == 0:
		return front.Value{}
	case !e.Func.Has(front.Elemental):
		return inquiryValue(e)
	}
	result := front.Value{Constant: front.Yes, Known: true}
	var args []int64
	for _, arg := range e.Args {
		v := evaluate(arg)
		result.Constant, result.Known = both(result.Constant, v.Constant), result.Known && v.Known && !v.IsFloat
		args = append(args, v.Int)
	}
	result.Int = args[0]
	for _, n := range args[1:] {
		switch e.Func.Name {
		case "max":
			result.Int = max(result.Int, n)
		case "min":
			result.Int = min(result.Int, n)
		case "iand":
			result.Int &= n
		case "ior":
			result.Int |= n
		case "ieor":
			result.Int ^= n
		case "mod":
			if result.Known = result.Known && n != 0; n != 0 {
				result.Int %= n
			}
		case "int":
		default:
			result.Known = false
		}
	}
	if len(args) == 1 {
		result.Known = result.Known && (e.Func.Name == "abs" || e.Func.Name == "int")
		if e.Func.Name == "abs" {
			result.Int = max(result.Int, -result.Int)
		}
	}
	return result
}

// inquiryValue knows the inquiries that kinds and bounds are made of.
func inquiryValue(e *front.Call) front.Value {
	t := e.Args[0].Type()
	// smallest returns the first kind whose limit reaches an argument.
	smallest := func(arg front.Expr, limits [][2]int64) (kind int64, known bool) {
		v := evaluate(arg)
		for _, limit := range limits {
			if arg == nil || v.Known && v.Int <= limit[0] {
				return limit[1], true
			}
		}
		return 0, false
	}
	switch e.Func.Name {
	case "kind":
		if bytes := bytesOf(t); bytes != 0 {
			return integer(bytes)
		}
	case "selected_int_kind":
		if kind, known := smallest(e.Args[0], [][2]int64{{2, 1}, {4, 2}, {9, 4}, {18, 8}, {38, 16}}); known {
			return integer(kind)
		}
	case "selected_real_kind":
		byPrecision, known := smallest(argumentAt(e.Args, "p", 0), [][2]int64{{6, 4}, {15, 8}, {18, 10}, {33, 16}})
		byRange, alsoKnown := smallest(argumentAt(e.Args, "r", 1), [][2]int64{{37, 4}, {307, 8}, {4931, 10}})
		if known && alsoKnown {
			return integer(max(byPrecision, byRange))
		}
	case "size":
		if t.HasForm(front.ExplicitShape) && t.Len >= 0 && len(e.Args) == 1 {
			return integer(t.Len)
		}
	}
	return front.Value{}
}
