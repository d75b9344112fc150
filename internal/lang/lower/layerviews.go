package lower

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/ir"
	"github.com/hpcvet/hpcvet/internal/ir/layer"
)

// A View or an accessor is a record of a pointer and its extents. Each dimension has a
// stride of its own that is never worked out, so an address keeps its subscripts apart.

// looksLikeElement reports whether a call of something whose type is not known gives an element: x = a(i, j), but not f(i, j);
func (l *lowerer) looksLikeElement(call *front.Call) bool {
	if call.Func != nil || call.Fun.Type().Known() || front.Expr(call) == l.statement || len(call.Args) > layer.MostRanks || l.unit.Layers&(front.Kokkos|front.RAJA) == 0 {
		return false
	}
	member, isMember := front.Unparen(call.Fun).(*front.Member)
	if v := front.VarOf(call.Fun); v == nil && (!isMember || len(call.Args) == 0 || member.X.Type().Known() && member.Object == nil) {
		return false
	}
	return !slices.ContainsFunc(call.Args, func(arg front.Expr) bool {
		return arg.Type().Known() && !arg.Type().IsInteger() && !l.layers.IsNumber(arg.Type()) || l.layers.IsTeam(front.VarOf(arg))
	})
}

// dataOf returns the pointer that a View holds, or a plain pointer itself.
func (l *lowerer) dataOf(e front.Expr) *ir.Instr {
	if isPointer(e.Type()) && l.layers.RoleOfType(pointee(e.Type())) == "" {
		return l.value(e)
	}
	return l.extract(l.handle(e), ir.Elements)
}

func (l *lowerer) step(pointer, index *ir.Instr, dimension int, t *front.Type) *ir.Instr {
	return l.emit(ir.Instr{Op: ir.IndexAddr, X: pointer, Y: index, Z: l.named(layer.Stride(dimension), ir.Outside), Type: t})
}

func (l *lowerer) viewElement(view front.Expr, args []front.Expr, t *front.Type) *ir.Instr {
	addr, subscripts := l.dataOf(view), l.coordinates(args...)
	if l.layers.IsAtomic(view.Type()) == front.Yes {
		return l.unknown(anyPointer)
	}
	if l.unit.Layers&front.SYCL != 0 && len(subscripts) == 1 {
		return l.element(addr, subscripts[0], t)
	}
	for dimension, subscript := range subscripts {
		addr = l.step(addr, subscript, dimension, t)
	}
	return addr
}

// accessorRow lowers one subscript of an accessor, which gives an element only if it is the last.
func (l *lowerer) accessorRow(use layer.Use) (result *ir.Instr, isAddress bool) {
	t, accessor, index := use.Node.Type(), l.handle(use.Object), l.value(use.Args[0])
	if l.layers.RoleOfType(t) != "rows" {
		return l.element(l.extract(accessor, ir.Elements), index, t), true
	}
	// Rows are taken to be far apart, so that only equal subscripts meet.
	const rowLength = 4099
	left, _ := layer.Number(t, 1)
	for range min(left, 2) {
		index = l.binary(ir.Mul, wideType, index, l.integer(rowLength))
	}
	return l.insert(accessor, ir.Elements, l.element(l.extract(accessor, ir.Elements), index, elementType(t))), false
}

// accessor lowers the making of one. That of a buffer is ordered by the runtime, and so leads nowhere.
func (l *lowerer) accessor(e front.Expr, t *front.Type) *ir.Instr {
	if l.layers.SideOf(t) == layer.Host {
		l.note(layer.Wait, e)
	} else if !l.isLocalAccessor(t) {
		l.note(layer.Buffered, e)
	}
	return l.outside(t)
}

// isLocalAccessor reports whether a type stands for a work-group's memory, in either edition of SYCL.
func (l *lowerer) isLocalAccessor(t *front.Type) bool {
	const targetArgument, localTarget = 3, 3
	target, _ := layer.Number(t, targetArgument)
	return l.layers.RoleOfType(t) == "accessor" && (l.layers.SideOf(t) == layer.Scratch || target == localTarget)
}

// bindLocalAccessors gives each local accessor that a kernel captures its shared array.
func (l *lowerer) bindLocalAccessors(lambda *front.Lambda) {
	for _, c := range lambda.Captures {
		if l.layers == nil || c.Var == nil || c.ByRef || !l.isLocalAccessor(c.Var.Type) || c.Var.Func() != layer.Around(l.fn) {
			continue
		}
		element := unknownType
		if _, args := l.layers.ClassOf(c.Var.Type); len(args) > 0 && args[0] != nil {
			element = args[0]
		}
		array := &front.Var{Entity: c.Var.Entity, Kind: front.Local, Static: true, Memory: front.SharedMemory,
			Type: &front.Type{Kind: front.Array, Elem: element, Len: front.UnknownLength}}
		l.vars[c.Var] = l.temporary(l.insert(l.emptyRecord(), ir.Elements, l.variable(array)), c.Var.Type)
	}
}

func (l *lowerer) viewMemory(side layer.Side, at front.Node) *ir.Instr {
	storage, known := map[layer.Side]ir.Storage{layer.Device: ir.DeviceHeap, layer.Both: ir.Managed, layer.Scratch: ir.Shared}[side]
	if !known {
		storage = ir.Elsewhere
	}
	return l.emit(ir.Instr{Op: ir.Alloc, N: int64(storage), Flags: ir.Owned, Type: voidType, Node: at})
}

// extentsOf returns the values of the arguments, unless one is a layout or the like.
func (l *lowerer) extentsOf(args []front.Expr) []*ir.Instr {
	extents := l.values(args)
	if slices.ContainsFunc(args, func(arg front.Expr) bool { return arg.Type().Kind == front.Record }) {
		return nil
	}
	return extents
}

func (l *lowerer) view(elements *ir.Instr, extents []*ir.Instr, at front.Node) *ir.Instr {
	l.note(layer.Made, at, append([]*ir.Instr{elements}, extents...)...)
	return l.insert(l.withFields(l.outside(unknownType), layer.Extents, extents), ir.Elements, elements)
}

// isLabel reports whether the first argument of a View's constructor asks for new memory.
func (l *lowerer) isLabel(e front.Expr) bool {
	t := e.Type().Decayed()
	class, _ := l.layers.ClassOf(t)
	isString := class != nil && class.Model && (class.Name == "basic_string" || class.Name == "string")
	return t.Kind == front.Pointer && t.Elem.Kind == front.Char && t.Elem.IsConst() || isString || l.layers.RoleOfType(t) == "label"
}

func (l *lowerer) newView(e *front.Construct, t *front.Type) *ir.Instr {
	switch first := e.Args[0]; {
	case l.isLabel(first):
		l.note(layer.Wait, e) // as filling the new memory does
		return l.view(l.viewMemory(l.layers.SideOf(t), e), l.extentsOf(e.Args[1:]), e)
	case isPointer(first.Type()):
		// Its dimensions need not be those of a View that has the memory too.
		return l.insert(l.outside(t), ir.Elements, l.step(l.value(first), l.pure("", wideType, l.values(e.Args[1:])...), layer.MostRanks, unknownType))
	case len(e.Args) == 1:
		return l.handle(first)
	}
	return l.subview(e.Args)
}

func (l *lowerer) subview(args []front.Expr) *ir.Instr {
	first := l.step(l.dataOf(args[0]), l.pure("", wideType, l.values(args[1:])...), layer.MostRanks, unknownType)
	return l.insert(l.outside(unknownType), ir.Elements, first)
}

func (l *lowerer) isScratch(e front.Expr) bool {
	role, _ := layer.RoleOf(layer.Origin(e))
	return role == "scratch"
}

// bytesOf returns the size of a View's elements.
func (l *lowerer) bytesOf(view *front.Type, extents []*ir.Instr) *ir.Instr {
	_, args := l.layers.ClassOf(view)
	if len(args) == 0 || args[0] == nil {
		return l.outside(wideType)
	}
	data, fixed, rank := args[0], int64(1), 0
	for ; data.Kind == front.Pointer || data.Kind == front.Array; data = data.Elem {
		if data.Kind == front.Pointer {
			rank++
		} else {
			fixed *= data.Len
		}
	}
	size, known := l.unit.SizeOf(data)
	if !known || fixed <= 0 || rank != len(extents) {
		return l.outside(wideType)
	}
	bytes := l.integer(size * fixed)
	for _, extent := range extents {
		bytes = l.binary(ir.Mul, wideType, bytes, extent)
	}
	return bytes
}

func (l *lowerer) scratchView(e *front.Construct, t *front.Type) *ir.Instr {
	level, extents := l.integer(0), l.extentsOf(e.Args[1:])
	if source := l.layers.UseOf(layer.Origin(e.Args[0])); len(source.Args) > 0 {
		level = l.quietly(source.Args[0])
	}
	l.note(layer.Carve, e, level, l.bytesOf(t, extents))
	return l.view(l.viewMemory(layer.Scratch, e), extents, e)
}

// carve lowers get_shmem(bytes). Only scratch memory that is plainly a team's is followed.
func (l *lowerer) carve(use layer.Use) *ir.Instr {
	if use.Object == nil || l.layers.UseOf(layer.Origin(use.Object)).Role != "scratch" {
		return nil
	}
	l.values(use.Args)
	return l.viewMemory(layer.Scratch, use.Node)
}

// halves returns the fields of a DualView for the host and for the device.
func (l *lowerer) halves(t *front.Type) (host, device *front.Var) {
	if t = t.NonReference(); t.Kind == front.Pointer {
		t = t.Elem
	}
	if t.Kind == front.Record && len(t.Class.Fields) == 2 {
		return t.Class.Fields[1], t.Class.Fields[0]
	}
	return l.fieldNamed("h_view"), l.fieldNamed("d_view")
}

func (l *lowerer) newDual(e *front.Construct, t *front.Type) *ir.Instr {
	if !l.isLabel(e.Args[0]) {
		return nil
	}
	host, device := l.halves(t)
	extents, onHost, onDevice := l.extentsOf(e.Args[1:]), l.viewMemory(layer.Host, e), l.viewMemory(l.layers.SideOf(t), e)
	l.note(layer.Wait, e)
	l.noteHalves(layer.Dual, e, t, onHost, onDevice)
	return l.record([]*front.Var{host, device}, []*ir.Instr{l.view(onHost, extents, e), l.view(onDevice, extents, e)})
}

// noteHalves leaves out a DualView whose halves may be one memory.
func (l *lowerer) noteHalves(role layer.Role, at front.Node, t *front.Type, args ...*ir.Instr) {
	if l.layers.SideOf(t) == layer.Device {
		l.note(role, at, args...)
	}
}

func (l *lowerer) dualCall(use layer.Use) *ir.Instr {
	t := use.Object.Type()
	host, device := l.halves(t)
	dual, side, role := l.handle(use.Object), l.layers.SideNamed(use), use.Role
	half := func(field *front.Var) *ir.Instr { return l.extract(dual, field) }
	switch {
	case role == "half" && side.IsHost():
		return half(host)
	case role == "half" && side == layer.Device:
		return half(device)
	case !side.IsHost() && side != layer.Device:
		role = layer.Reshape
	}
	onDevice := l.integer(map[layer.Side]int64{layer.Device: 1}[side])
	l.noteHalves(role, use.Node, t, l.extract(half(host), ir.Elements), l.extract(half(device), ir.Elements), onDevice)
	if use.Role == layer.Sync || use.Role == layer.Reshape {
		l.note(layer.Wait, use.Node)
	}
	if use.Role == layer.Reshape {
		l.havoc(l.address(use.Object), use.Node)
	}
	return l.outside(use.Node.Type())
}

// viewCall lowers what asks about Views, makes them of others and copies them.
func (l *lowerer) viewCall(use layer.Use) *ir.Instr {
	isMethod, t := use.Object != nil, use.Node.Type()
	switch role := use.Role; {
	case role == "data" && isMethod:
		return l.dataOf(use.Object)
	case role == "extent" && isMethod && len(use.Args) == 1:
		if dimension, known := l.unit.Int(use.Args[0]); known && dimension >= 0 && dimension < layer.MostRanks {
			return l.extract(l.handle(use.Object), layer.Extents[dimension])
		}
		return l.pure("extent", wideType, l.handle(use.Object), l.value(use.Args[0]))
	case role == "bytes" && use.Func != nil && use.Func.Class() != nil:
		return l.bytesOf(&front.Type{Kind: front.Record, Class: use.Func.Class()}, l.extentsOf(use.Args))
	case role == "access":
		return l.accessor(use.Node, t)
	case role == "assign":
		value := l.value(use.Args[0])
		l.access(ir.Instr{Op: ir.Store, X: l.dataOf(use.Object), Y: value, Type: use.Args[0].Type(), Node: use.Object, By: use.Node})
		return value
	case role == "atomic":
		l.values(use.Args)
		l.access(ir.Instr{Op: ir.Touch, Flags: ir.Atomic | ir.Writes | ir.Update, X: l.dataOf(use.Object), Type: t, Node: use.Node, By: use.Node, More: l.more(ir.More{Func: use.Func})})
		return l.synced(t)
	case role == "by policy":
		return l.plainAtomic(use)
	case isMethod && (role == "half" || role == layer.Modify || role == layer.Sync || role == layer.Reshape):
		return l.dualCall(use)
	case isMethod || len(use.Args) == 0:
	case role == "part":
		return l.subview(use.Args)
	case role == layer.Reshape:
		for _, arg := range use.Args {
			l.note(layer.Reshape, use.Node, l.dataOf(arg))
			if arg.LValue() && !arg.Type().IsArithmetic() {
				l.havoc(l.address(arg), use.Node)
			}
		}
		return l.note(layer.Wait, use.Node)
	case role == layer.Mirror || role == "mirror and copy":
		return l.mirror(use)
	case role == layer.Copy && len(use.Args) > 1:
		return l.deepCopy(use)
	}
	return nil
}

// plainAtomic lowers an atomic function of RAJA whose policy makes it an ordinary update, and returns nil for others.
func (l *lowerer) plainAtomic(use layer.Use) *ir.Instr {
	fn := front.Callee(use.Node)
	if fn == nil || len(fn.TemplateArgs) == 0 || fn.TemplateArgs[0].Type == nil || l.layers.RoleOfType(fn.TemplateArgs[0].Type) != "plain" {
		return nil
	}
	t, target := use.Node.Type(), use.Args[0]
	if inner, ok := addressed(target).(front.Expr); ok {
		target = inner
	}
	old, _ := l.update(l.value(use.Args[0]), target, use.Node, "+", operand{l.pure("", t, l.values(use.Args[1:])...), t})
	return old
}

func (l *lowerer) mirror(use layer.Use) *ir.Instr {
	source := use.Args[min(1, len(use.Args)-1)]
	original, side := l.handle(source), l.layers.SideOf(use.Node.Type())
	l.note(layer.Wait, use.Node)
	if !side.IsHost() || l.layers.SideOf(source.Type()) != layer.Device {
		// It may be the original itself.
		l.note(layer.Reshape, use.Node, l.extract(original, ir.Elements))
		return l.outside(use.Node.Type())
	}
	elements := l.viewMemory(side, use.Node)
	l.note(layer.Mirror, use.Node, elements, l.extract(original, ir.Elements))
	if use.Role != layer.Mirror {
		l.note(layer.Copy, use.Node, elements, l.extract(original, ir.Elements))
	}
	return l.insert(original, ir.Elements, elements)
}

// deepCopy lowers deep_copy([space,] to, from). Only that with an execution space returns before it is done.
func (l *lowerer) deepCopy(use layer.Use) *ir.Instr {
	to, from := use.Args[len(use.Args)-2], use.Args[len(use.Args)-1]
	source := l.dataOf(from)
	var target *ir.Instr
	if l.isScalarTarget(to) {
		target = l.address(to)
	} else {
		target = l.dataOf(to)
	}
	l.note(layer.Copy, use.Node, target, source)
	if len(use.Args) == 2 {
		l.havoc(target, use.Node)
		return l.note(layer.Wait, use.Node)
	}
	side := l.layers.SideOf(use.Args[0].Type())
	l.asyncCopy(use, side, l.integer(0), func() { l.touchAll(target, to, ir.Writes) })
	return l.integer(0)
}

// isScalarTarget reports whether a copy goes to a number. A local of a dependent type that is declared bare, and not used since, can be no View with elements.
func (l *lowerer) isScalarTarget(to front.Expr) bool {
	v := front.VarOf(to)
	if to.Type().Known() || v == nil || v.Kind != front.Local || l.layers.RoleOfType(v.Type) != "" {
		return to.Type().IsArithmetic()
	}
	made, isMade := v.Init.(*front.Construct)
	_, isLiteral := v.Init.(*front.Literal)
	isBare := v.Init == nil || isLiteral || isMade && len(made.Args) == 0
	front.Inspect(l.fn.Body, func(n front.Node) bool {
		name, isName := n.(*front.Ident)
		isBare = isBare && !(isName && front.VarOf(name) == v && name.Pos() < to.Pos())
		return isBare
	})
	return isBare
}

func (l *lowerer) touchAll(pointer *ir.Instr, as front.Expr, flags ir.Flags) {
	l.access(ir.Instr{Op: ir.Touch, Flags: flags, X: pointer, Type: voidType, Node: as})
}
