package symex

import (
	"hash/fnv"
	"strings"

	"github.com/hpcvet/hpcvet/front"
)

// library stands in for a function of a model header.
func (x *executor) library(c *invocation) (result *Term, isAddress bool) {
	if result = x.common(c); result != nil {
		return x.returned(c, result)
	}
	if x.device {
		result = x.deviceLibrary(c)
	} else {
		result = x.hostLibrary(c)
	}
	return result, c.fn.Type.Elem.IsReference()
}

// returned hands on a value from a function that may return it by reference.
func (x *executor) returned(c *invocation, value *Term) (*Term, bool) {
	if c.fn.Type.Elem.IsReference() {
		return x.allocate(nil, value), true
	}
	return value, false
}

// operand returns the value of an argument, even one passed by reference.
func (x *executor) operand(c *invocation, i int) *Term {
	if t := c.paramType(i); t.IsReference() {
		return x.load(c.args[i], c.written[i].Type(), c.written[i])
	}
	return c.args[i]
}

// Library returns the outermost namespace that a model declares fn in, or "".
func Library(fn *front.Func) string {
	name := ""
	for parent := fn.Parent; parent != nil; parent = parent.Declared().Parent {
		if _, ok := parent.(*front.Namespace); ok {
			name = parent.Declared().Name
		}
	}
	return name
}

func isDim3(t *front.Type) bool {
	return t.Kind == front.Record && t.Class.Model && t.Class.Name == "dim3" && len(t.Class.Fields) == 3
}

// common works out the functions that mean the same on both sides, and returns
// nil for the others.
func (x *executor) common(c *invocation) *Term {
	name := c.fn.Name
	integers := len(c.args) > 0
	for _, arg := range c.written {
		integers = integers && isIntegral(arg.Type())
	}
	switch {
	case c.fn.Kind == front.Constructor && isDim3(c.thisType):
		x.put(c.this, x.dim3(c), c.thisType)
		return c.this
	case c.this != nil:
		return nil
	case integers && len(c.args) == 2:
		return x.integerPair(c)
	case integers && len(c.args) == 1 && (name == "abs" || name == "labs" || name == "llabs"):
		value := x.operand(c, 0)
		return x.maximum(Width{}, value, x.binary(Sub, Width{}, x.constant(0), value))
	case len(c.args) == 1 && (name == "ceil" || name == "ceilf" || name == "floor" || name == "floorf"):
		return x.rounded(x.convert(c.args[0], c.paramType(0), front.Basic(front.Double)), name[0] == 'c')
	case len(c.args) == 2 && name == "__builtin_expect":
		return c.args[0]
	case len(c.args) == 2 && name == "swap" && c.paramType(0).IsReference() && c.written[0].Type().IsScalar():
		a, b := x.operand(c, 0), x.operand(c, 1)
		x.store(c.args[0], b, c.written[0].Type(), c.written[0])
		x.store(c.args[1], a, c.written[1].Type(), c.written[1])
		return a
	}
	return x.madeVector(c)
}

func (x *executor) integerPair(c *invocation) *Term {
	w := commonWidth(widthOf(c.written[0].Type()), widthOf(c.written[1].Type()))
	switch c.fn.Name {
	case "min", "umin", "llmin", "ullmin":
		return x.minimum(w, x.operand(c, 0), x.operand(c, 1))
	case "max", "umax", "llmax", "ullmax":
		return x.maximum(w, x.operand(c, 0), x.operand(c, 1))
	case "__mul24", "__umul24":
		return x.binary(Mul, widthOf(c.fn.Type.Elem), c.args[0], c.args[1])
	case "ceil_div":
		return x.quotientUp(x.operand(c, 0), x.operand(c, 1))
	case "__builtin_expect":
		return c.args[0]
	}
	return x.madeVector(c)
}

// madeVector works out make_int2 and its kin.
func (x *executor) madeVector(c *invocation) *Term {
	t := c.fn.Type.Elem
	if !strings.HasPrefix(c.fn.Name, "make_") || Library(c.fn) != "" || t.Kind != front.Record || len(t.Class.Fields) != len(c.args) {
		return nil
	}
	value := x.mix(0)
	for i, field := range t.Class.Fields {
		value = x.with(value, field, x.operand(c, i))
	}
	return value
}

func (x *executor) quotientUp(a, b *Term) *Term {
	sum := x.binary(Add, Width{}, a, x.binary(Sub, Width{}, b, x.constant(1)))
	return x.binary(Div, Width{}, sum, b)
}

func (x *executor) rounded(value *Term, up bool) *Term {
	switch {
	case value.Op == ToFloat:
		return value
	case value.Op != Ratio:
		return nil
	case up:
		return x.intern(shape{Op: ToFloat, X: x.quotientUp(value.X, value.Y)})
	}
	return x.intern(shape{Op: ToFloat, X: x.binary(Div, Width{}, value.X, value.Y)})
}

func (x *executor) dim3(c *invocation) *Term {
	sizes := [3]*Term{x.constant(1), x.constant(1), x.constant(1)}
	if len(c.args) == 1 && !c.written[0].Type().IsArithmetic() {
		sizes = x.extents(x.operand(c, 0), c.written[0].Type())
	} else {
		copy(sizes[:], c.args)
	}
	return x.triple(c.thisType, sizes)
}

func (x *executor) triple(t *front.Type, parts [3]*Term) *Term {
	if t.Kind != front.Record || len(t.Class.Fields) != 3 {
		return x.unknown()
	}
	value := x.mix(0)
	for i, field := range t.Class.Fields {
		value = x.with(value, field, parts[i])
	}
	return value
}

// extents returns the three sizes that a number, dim3 or uint3 stands for.
func (x *executor) extents(value *Term, t *front.Type) (sizes [3]*Term) {
	for i := range sizes {
		switch {
		case t.IsArithmetic() && i == 0:
			sizes[i] = x.convert(value, t, front.Basic(front.Long))
		case t.IsArithmetic():
			sizes[i] = x.constant(1)
		case t.Kind == front.Record && t.Class.Model && len(t.Class.Fields) == 3:
			sizes[i] = x.field(value, t.Class.Fields[i])
		default:
			sizes[i] = x.unknown()
		}
	}
	return sizes
}

// plainLibrary applies what a function's declaration says: it reads through
// const parameters and may write through the others. A function that takes only
// values gives the same result for the same values.
func (x *executor) plainLibrary(c *invocation) *Term {
	pure := len(c.args) > 0 && c.fn.Attr("hpcvet::state") == nil && c.fn.Attr("hpcvet::io") == nil
	var operands []*Term
	if c.this != nil {
		if c.fn.Type.Qual&front.Const == 0 && c.fn.Attr("hpcvet::accessor") == nil {
			x.clobber(c.this, c.node)
			pure = false
		} else if x.device && Library(c.fn) == "" {
			operands, pure = append(operands, x.load(c.this, c.thisType, c.node)), true
		} else {
			pure = false
		}
	}
	for i, arg := range c.args {
		switch t := c.paramType(i); {
		case t.IsReference() && (t.Elem.IsConst() || t.Kind == front.RValueRef):
			operands = append(operands, x.operand(c, i))
		case t.IsReference() || t.Kind == front.Pointer:
			if pure = false; !t.Elem.IsConst() {
				x.clobber(arg, c.node)
			}
		default:
			operands = append(operands, arg)
		}
	}
	for _, operand := range operands {
		if operand.Op == With && Library(c.fn) != "" { // perhaps a closure that it will call
			for ; operand.Op == With; operand = operand.X {
				x.forget(operand.Y)
			}
		}
	}
	switch {
	case c.fn.Type.Elem.IsReference():
		return x.unknown()
	case pure && x.device:
		h := fnv.New64a()
		h.Write([]byte(c.fn.Name))
		return x.mix(int64(h.Sum64()), operands...)
	case x.device:
		return x.unknown()
	}
	return x.input(nil, c.fn.Type.Elem)
}

// clobber stands for a library's write through a pointer that it does not keep.
func (x *executor) clobber(pointer *Term, at front.Node) {
	x.forget(pointer)
	if pointer.Deps&OnShared != 0 {
		x.emit(&Event{Kind: Escape, Node: at, Addr: pointer})
	}
}
