package lower

import (
	"strconv"
	"strings"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/ir"
)

// A class whose model has the word "elements" or "pointer" follows the standard
// library's interface, where the name of a method says what it does.

// container is what the model says of a container type.
type container struct {
	element  *front.Type
	elements *front.Var // the field that points to them; nil if they are inside the object
	storage  ir.Storage
	owns     bool // a copy has elements of its own
	indexed  bool // its elements are numbered
	length   int64
}

func containerOf(t *front.Type) (c container, is bool) {
	kind, is := classWord(t, "elements")
	if !is {
		return c, false
	}
	c = container{element: elementType(t), elements: ir.Elements, storage: ir.Elsewhere, owns: kind != "borrowed" && kind != "inline", indexed: kind != "nodes"}
	args := t.Class.TemplateArgs
	ordinary := len(args) < 2 || isDefaultAllocator(args[1].Type)
	switch {
	case kind == "inline" && len(args) > 1:
		c.elements = nil
		c.length, _ = strconv.ParseInt(strings.TrimRight(args[1].Text, "uUlL"), 0, 64)
	case kind == "host" && ordinary:
		c.elements, c.storage = ir.HostElements, ir.Container
	case kind == "device" && ordinary:
		c.elements, c.storage = ir.DeviceElements, ir.DeviceHeap
	case kind == "nodes":
		c.element = unknownType
	}
	return c, true
}

func isDefaultAllocator(t *front.Type) bool {
	return t != nil && (t.Kind == front.Void || t.Class != nil && t.Class.Model && t.Class.Name == "allocator")
}

// firstElement returns the address of the first element of the container at addr.
func (l *lowerer) firstElement(c container, addr *ir.Instr, written front.Node) *ir.Instr {
	if c.elements == nil {
		return l.fieldAddr(addr, ir.Inline)
	}
	return l.load(l.fieldAddr(addr, c.elements), anyPointer, written)
}

func (l *lowerer) countOf(c container, addr *ir.Instr, written front.Node) *ir.Instr {
	if c.elements == nil {
		return l.integer(c.length)
	}
	return l.load(l.fieldAddr(addr, ir.Count), ir.Count.Type, written)
}

func (l *lowerer) newElements(c container, count *ir.Instr, at front.Node) *ir.Instr {
	in := ir.Instr{Op: ir.Alloc, Flags: ir.Owned, N: int64(c.storage), Type: c.element, Node: at}
	if count != nil {
		in.Y = count
	}
	return l.emit(in)
}

// classCall lowers the methods of containers, smart pointers and function wrappers. It returns nil for others.
func (l *lowerer) classCall(c *invocation) *ir.Instr {
	if c.this == nil {
		return nil
	}
	if class := c.fn.Class(); class != nil && c.thisType.Class != nil && !c.thisType.Class.Model {
		c.thisType = &front.Type{Kind: front.Record, Class: class} // a project's class has inherited the method
	}
	if held, is := containerOf(c.thisType); is {
		return l.containerCall(c, held)
	}
	if kind, is := classWord(c.thisType, "pointer"); is {
		return l.pointerCall(c, kind)
	}
	if isDense(c.thisType.Class) {
		return l.denseCall(c)
	}
	if _, is := classWord(c.thisType, "wrapper"); is {
		return l.wrapperCall(c)
	}
	return nil
}

func (l *lowerer) containerCall(c *invocation, held container) *ir.Instr {
	if c.fn.Kind == front.Constructor {
		return l.constructContainer(c, held)
	}
	if c.object == nil {
		return nil
	}
	at := func(index *ir.Instr) *ir.Instr {
		return l.element(l.firstElement(held, c.this, c.object), index, held.element)
	}
	switch name := c.fn.Name; {
	case name == "size" || name == "length":
		return l.countOf(held, c.this, c.object)
	case name == "empty":
		return l.binary(ir.Equal, wideType, l.countOf(held, c.this, c.object), l.integer(0))
	case !held.indexed:
	case (name == "operator[]" || name == "at") && len(c.args) == 1:
		return at(c.args[0])
	case name == "front" || name == "data" || name == "begin" || name == "cbegin" || name == "c_str":
		return at(l.integer(0))
	case name == "end" || name == "cend":
		return at(l.countOf(held, c.this, c.object))
	case name == "back":
		return at(l.binary(ir.Sub, wideType, l.countOf(held, c.this, c.object), l.integer(1)))
	}
	var operands []*ir.Instr
	for i := range c.args {
		if operand := l.libraryArgument(c, i); operand != nil {
			operands = append(operands, operand)
		}
	}
	if c.fn.Type.Qual&front.Const == 0 && !c.has("accessor") {
		return l.reshape(c, held, operands)
	}
	count := l.countOf(held, c.this, c.object)
	switch t := c.resultType(); {
	case c.fn.Name == "count" || c.fn.Name == "contains":
		return l.pure(ir.Contains, t, append([]*ir.Instr{c.this, count}, operands...)...)
	case t.IsScalar() && !isPointer(t):
		return l.pure(c.fn.Name, t, append(operands, count)...)
	}
	return l.unknown(asValue(c.resultType()))
}

// reshape lowers a method that changes a container.
func (l *lowerer) reshape(c *invocation, held container, operands []*ir.Instr) *ir.Instr {
	in := ir.Instr{Op: ir.Touch, Flags: ir.Writes | ir.Reshapes | ir.Presumed, X: c.this, Type: c.thisType, Node: c.object, By: c.expr(), More: l.more(ir.More{Func: c.fn})}
	if c.fn.Name != "operator=" {
		in.Flags |= ir.Update
	}
	for _, operand := range operands {
		l.put(l.unknown(anyPointer), operand) // it keeps what it is given
	}
	result := l.unknown(asValue(c.resultType()))
	if c.fn.Name == "operator[]" {
		in.Flags, in.Z = in.Flags|ir.Inserts, result
	}
	l.access(in)
	if (c.fn.Name == "resize" || c.fn.Name == "assign") && len(c.args) > 0 && c.written[0].Type().IsInteger() && held.elements != nil {
		l.put(l.fieldAddr(c.this, ir.Count), l.argument(c, 0).Instr)
	}
	return result
}

func (l *lowerer) constructContainer(c *invocation, held container) *ir.Instr {
	if held.elements == nil {
		return nil
	}
	var first, count *ir.Instr
	var from container
	var copies bool
	if len(c.args) > 0 {
		from, copies = containerOf(c.written[0].Type())
	}
	switch {
	case len(c.args) == 0:
		count = l.integer(0)
	case copies && c.paramType(0).IsReference() && len(c.args) == 1:
		source := l.firstElement(from, c.args[0], c.written[0])
		count = l.countOf(from, c.args[0], c.written[0])
		if !held.owns || c.paramType(0).Kind == front.RValueRef && from.elements == held.elements {
			first = source
		} else if from.elements == ir.HostElements {
			l.access(ir.Instr{Op: ir.Touch, Flags: ir.Presumed, X: source, Type: voidType, Node: c.written[0], By: c.expr(), More: l.more(ir.More{Func: c.fn})})
		}
	case c.paramType(0).IsInteger():
		count = c.args[0]
	case !held.owns && isPointer(c.paramType(0)):
		if first = c.args[0]; len(c.args) == 2 && c.paramType(1).IsInteger() {
			count = c.args[1]
		}
	case len(c.args) == 2 && isPointer(c.paramType(0)) && isPointer(c.paramType(1)) && held.elements == ir.HostElements:
		if kind, _ := classWord(c.paramType(0), "pointer"); kind != "device" { // which fetches its elements itself
			l.touch(c, 0, 0)
		}
	default:
		for i := range c.args {
			l.libraryArgument(c, i)
		}
	}
	if first == nil && held.owns {
		first = l.newElements(held, count, c.node)
	}
	value := l.outside(c.thisType)
	if first != nil {
		value = l.insert(value, held.elements, first)
	}
	if count != nil {
		value = l.insert(value, ir.Count, count)
	}
	l.set(c.this, value, c.thisType)
	return c.this
}

// pointerCall lowers the methods of a class whose value is the pointer that it wraps.
func (l *lowerer) pointerCall(c *invocation, kind string) *ir.Instr {
	given := func() *ir.Instr {
		switch {
		case len(c.args) == 0:
			return l.integer(0)
		case kind == "reference" && c.paramType(0).Elem.Class != c.thisType.Class:
			return c.args[0]
		}
		pointer := l.argument(c, 0).Instr
		_, isNew := front.Unparen(c.written[0]).(*front.New)
		mayBeOnGPU := l.unit.GPURuntime && !isNew && c.paramType(0).Kind == front.Pointer
		if kind == "owner" && mayBeOnGPU {
			l.havoc(pointer, c.node) // its deleter may free it
		}
		return pointer
	}
	switch name := c.fn.Name; {
	case c.fn.Kind == front.Constructor:
		l.set(c.this, given(), c.thisType)
		return c.this
	case c.object == nil:
	case name == "get" || name == "base" || c.fn.Kind == front.Conversion && kind == "reference":
		return l.load(c.this, c.thisType, c.object)
	case c.fn.Kind == front.Conversion:
		return l.unary(ir.Truth, l.load(c.this, c.thisType, c.object))
	case name == "reset":
		return l.access(ir.Instr{Op: ir.Store, X: c.this, Y: given(), Type: c.thisType, Node: c.object, By: c.expr()}).Y
	}
	return nil
}

// wrapperCall lowers the methods of std::function, which holds what to call, and what to call that on.
func (l *lowerer) wrapperCall(c *invocation) *ir.Instr {
	if c.fn.Name == "operator()" {
		wrapper := l.get(c.this, c.thisType)
		in := l.callOf(c)
		in.Func, in.X, in.Z = nil, l.extract(wrapper, ir.Callable), wrapper
		return l.emit(in)
	}
	if len(c.args) != 1 || c.fn.Kind != front.Constructor && c.fn.Name != "operator=" {
		return nil
	}
	given := l.argument(c, 0)
	value := given.Instr
	if t := given.t; t.Kind == front.Record && t.Class != c.thisType.Class {
		var callee *front.Func
		if t.Class.Lambda != nil {
			callee = t.Class.Lambda.Func
		} else if methods := l.unit.Methods(t, "operator()"); len(methods) == 1 {
			callee = methods[0]
		}
		if callee == nil {
			return nil
		}
		value = l.insert(l.insert(l.emptyRecord(), ir.Callee, l.funcRef(callee)), ir.Callable, l.temporary(value, t))
	}
	if c.object == nil {
		l.set(c.this, value, c.thisType)
	} else {
		l.access(ir.Instr{Op: ir.Store, X: c.this, Y: value, Type: c.thisType, Node: c.object, By: c.expr()})
	}
	return c.this
}
