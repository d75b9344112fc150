package lower

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/ir"
)

// A tensor of PyTorch is a value that nothing changes. What a method tells of it is
// the same each time, and checks see the call with that value as its object.

func isTorch(namespace string) bool {
	return namespace == "at" || namespace == "c10" || namespace == "torch"
}

// accessorData, extents and strides are the fields of an accessor. Dimensions count from the last.
var (
	accessorData     = ir.PseudoField("data", anyPointer)
	extents, strides = dimensionFields("size"), dimensionFields("stride")
)

const mostDimensions = 8

func dimensionFields(name string) (fields [mostDimensions]*front.Var) {
	for i := range fields {
		fields[i] = ir.PseudoField(fmt.Sprint(name, i), wideType)
	}
	return fields
}

// rankOf returns the number of dimensions of an accessor, or 0.
func rankOf(t *front.Type) int64 {
	if _, is := classWord(t, "strided"); !is || len(t.Class.TemplateArgs) < 2 {
		return 0
	}
	rank, _ := strconv.ParseInt(strings.TrimRight(t.Class.TemplateArgs[1].Text, "uUlL"), 0, 64)
	if rank > mostDimensions {
		return 0
	}
	return rank
}

// torchCall lowers the functions that have the word "tensor", and returns nil for the others.
func (l *lowerer) torchCall(c *invocation) *ir.Instr {
	role, is := c.word("tensor")
	if !is {
		return nil
	}
	var object *ir.Instr
	if c.this != nil && c.fn.Kind != front.Constructor {
		object = l.get(c.this, c.thisType)
	}
	var result *ir.Instr
	switch role {
	case "subscript", "extent", "start":
		return l.accessorCall(c, role, object)
	case "handle":
		return object
	case "stream":
		result = l.fact(role, anyPointer)
	case "data":
		result = l.fact(role, anyPointer, object)
	case "accessor":
		result = l.accessorOf(object, rankOf(c.resultType()))
	case "size", "count", "place", "":
		result = l.fact(c.fn.Name, c.resultType(), append([]*ir.Instr{object}, c.args...)...)
	default:
		result = l.outside(c.resultType())
	}
	args := make([]*ir.Instr, len(c.args))
	for i := range args {
		args[i] = l.argument(c, i).Instr
	}
	l.emit(ir.Instr{Op: ir.Library, X: object, Y: result, Node: c.node, More: l.more(ir.More{Func: c.fn, Args: args, Written: c.written})})
	return result
}

// fact is an input that is the same for the same arguments.
func (l *lowerer) fact(name string, t *front.Type, args ...*ir.Instr) *ir.Instr {
	return l.emit(ir.Instr{Op: ir.Pure, Flags: ir.Outside, Type: t, More: l.more(ir.More{Name: name, Args: args})})
}

func (l *lowerer) accessorOf(tensor *ir.Instr, rank int64) *ir.Instr {
	accessor := l.insert(l.outside(unknownType), accessorData, l.fact("data", anyPointer, tensor))
	for i := range rank {
		accessor = l.insert(accessor, extents[rank-1-i], l.fact("size", wideType, tensor, l.integer(i)))
	}
	return accessor
}

func (l *lowerer) accessorCall(c *invocation, role string, accessor *ir.Instr) *ir.Instr {
	rank := rankOf(c.thisType)
	switch {
	case rank < 1:
		return nil
	case role == "start":
		return l.extract(accessor, accessorData)
	case role == "extent" && c.args[0].Op == ir.Const && 0 <= c.args[0].N && c.args[0].N < rank:
		return l.extract(accessor, extents[rank-1-c.args[0].N])
	case role == "extent":
		return nil
	}
	data, element := l.extract(accessor, accessorData), elementType(c.thisType)
	if rank == 1 {
		return l.element(data, c.args[0], element)
	}
	offset := l.binary(ir.Mul, wideType, c.args[0], l.extract(accessor, strides[rank-1]))
	return l.insert(accessor, accessorData, l.element(data, offset, element))
}
