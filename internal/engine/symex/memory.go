package symex

import (
	"cmp"

	"github.com/hpcvet/hpcvet/front"
)

// Local variables are followed exactly, field by field. On the host, so are
// globals and what pointers from outside lead to, in cells, on the assumption
// that different pointers lead to different memory. Elements of arrays are not,
// but for the allocations in a local array of pointers, at constant subscripts.

// allocate makes a Stack object, for a variable or else a temporary.
func (x *executor) allocate(v *front.Var, value *Term) *Term {
	o := &Object{Storage: Stack, Var: v, slot: len(x.stack)}
	x.stack = append(x.stack, o)
	if x.now != nil {
		x.now.set(place{inStack, o.slot}, value)
	}
	return x.address(o)
}

// release ends the Stack objects made since there were size of them.
func (x *executor) release(size int) {
	for _, o := range x.stack[size:] {
		o.slot = -1
	}
	x.stack = x.stack[:size]
	if x.now != nil && len(x.now.values[inStack]) > size {
		x.now.values[inStack] = x.now.values[inStack][:size]
	}
}

// addressOf returns the address of a variable.
func (x *executor) addressOf(v *front.Var) *Term {
	if addr := x.frame.vars[v]; addr != nil {
		return addr
	}
	if addr := x.globals[v]; addr != nil {
		return addr
	}
	if v.Automatic() || v.Type.IsReference() {
		return x.unknown()
	}
	o := &Object{Storage: Elsewhere, Var: v}
	switch v.Memory {
	case front.SharedMemory:
		o.Storage, o.Dynamic = Shared, v.Extern
	case front.DeviceMemory, front.ConstantMemory:
		o.Storage = DeviceStatic
	case front.ManagedMemory:
		o.Storage = Managed
	case front.OrdinaryMemory:
		if !x.device {
			o.Storage = Static
		}
	}
	if size, ok := x.unit.SizeOf(v.Type); ok && !o.Dynamic {
		o.Bytes = x.constant(size)
	}
	addr := x.dynamicShared // all extern __shared__ arrays start at one address
	if !o.Dynamic || addr == nil {
		addr = x.address(o)
	}
	if o.Dynamic {
		x.dynamicShared = addr
	}
	x.globals[v] = addr
	return addr
}

// outermost returns the address of the object that addr names a field of.
func outermost(addr *Term) *Term {
	for addr.Op == FieldAddr {
		addr = addr.X
	}
	return addr
}

// placeOf finds where the object at root is followed.
func (x *executor) placeOf(root *Term) (place, bool) {
	if o := root.Object; o != nil && o.Storage == Stack {
		return place{inStack, o.slot}, o.slot >= 0
	}
	index, ok := x.cellOf[root]
	return place{inCells, index}, ok
}

// stored returns the value at p, or nil for a variable that is not yet set.
func (x *executor) stored(s *state, p place) *Term {
	if value := s.get(p); value != nil || p.part == inStack {
		return value
	}
	return x.cells[p.index].first
}

// cell is a followed piece of memory outside the stack.
type cell struct{ root, first *Term }

func (x *executor) project(whole, addr *Term) *Term {
	if addr.Op != FieldAddr {
		return whole
	}
	if addr.Var.Class() != nil && addr.Var.Class().Union {
		return x.unknown()
	}
	return x.field(x.project(whole, addr.X), addr.Var)
}

func (x *executor) update(whole, addr, value *Term) *Term {
	if addr.Op != FieldAddr {
		return value
	}
	return x.update(whole, addr.X, x.with(x.project(whole, addr.X), addr.Var, value))
}

func (x *executor) loadTerm(addr *Term, pointer bool, w Width) *Term {
	version := int64(0)
	if addr.Deps&OnShared != 0 {
		version = x.sharedVersion
	}
	return x.intern(shape{Op: Load, X: addr, N: version, Pointer: pointer, Width: w})
}

// load reads an object of type t.
func (x *executor) load(addr *Term, t *front.Type, at front.Node) *Term {
	if t.Kind == front.Array || t.Kind == front.Function {
		return addr
	}
	if x.now == nil {
		return x.unknown()
	}
	x.access(Read, addr, t, at)
	if p, element := x.tableEntry(addr, t); element != nil && x.now.get(p) != nil {
		if pointer := x.narrowed(x.field(x.now.get(p), element)); pointer.Op == Address {
			return pointer
		}
	}
	root := outermost(addr)
	p, followed := x.placeOf(root)
	o := addr.Target()
	switch {
	case followed && (o == nil || o.Var == nil || o.Var.Type.Kind != front.Array):
		whole := x.stored(x.now, p)
		if whole == nil {
			return x.unknown()
		}
		whole.unseen = false
		return x.held(x.narrowed(x.project(whole, addr)))
	case o != nil && o.Storage == Stack && x.device, x.device && o == nil && addr.Base == nil && addr.Deps&OnShared == 0:
		return x.unknown()
	case t.Qual&front.Volatile != 0 && addr.Deps&OnShared == 0:
		return x.unknown()
	case x.device || root == addr:
		return x.held(x.loadTerm(addr, t.Kind == front.Pointer, widthOf(t)))
	}
	return x.held(x.project(x.loadTerm(root, false, Width{}), addr))
}

// narrowed drops the alternatives of a value that the current guard rules out.
func (x *executor) narrowed(value *Term) *Term {
	for value.Op == Select {
		switch {
		case x.now.guard.Holds(value.X):
			value = value.Y
		case x.now.guard.Holds(x.not(value.X)):
			value = value.Z
		default:
			return value
		}
	}
	return value
}

// store writes an object of type t, and returns the event if there is one.
func (x *executor) store(addr, value *Term, t *front.Type, at front.Node) *Event {
	if x.now == nil {
		return nil
	}
	event := x.access(Write, addr, t, at)
	if event != nil {
		event.Value = value
	}
	x.put(addr, value, t)
	return event
}

// put records what is now at addr.
func (x *executor) put(addr, value *Term, t *front.Type) {
	if p, element := x.tableEntry(addr, t); element != nil {
		x.now.set(p, x.with(cmp.Or(x.now.get(p), x.unknown()), element, value))
		x.escape(value, nil)
		return
	}
	root := outermost(addr)
	p, followed := x.placeOf(root)
	if !followed && x.worthCell(root, addr, value) {
		first := x.loadTerm(root, false, Width{})
		if root == addr {
			first = x.loadTerm(root, t.Kind == front.Pointer, widthOf(t))
		}
		p, followed = place{inCells, len(x.cells)}, true
		x.cellOf[root] = p.index
		x.cells = append(x.cells, cell{root, first})
	}
	if !followed {
		x.forget(addr)
		x.escape(value, nil)
		return
	}
	whole := x.stored(x.now, p)
	if whole == nil {
		whole = x.unknown()
	}
	x.now.set(p, x.update(whole, addr, value))
	if o := root.Object; o != nil && o.Var != nil && o.Var.Type.Kind == front.Array {
		x.escape(value, nil)
	}
}

// maxTable is the size in bytes up to which an array of pointers is followed.
const maxTable = 128

// tableEntry returns the place of a small local array of pointers on the host, and
// a field that stands for the element at addr. The field is nil for other addresses.
func (x *executor) tableEntry(addr *Term, t *front.Type) (place, *front.Var) {
	o := addr.Target()
	if x.device || x.now == nil || t.Kind != front.Pointer || o == nil || o.Storage != Stack || o.slot < 0 || o.Var == nil ||
		o.Var.Type.Kind != front.Array || o.Var.Type.Elem.Kind != front.Pointer {
		return place{}, nil
	}
	var offset int64
	if addr.Op == Add && addr.X == addr.Base && addr.Y.Op == Const && addr.Y.N < maxTable {
		offset = addr.Y.N
	} else if addr != addr.Base {
		return place{}, nil
	}
	if x.entries[offset] == nil {
		x.entries[offset] = &front.Var{Type: This.Type}
	}
	return place{inStack, o.slot}, x.entries[offset]
}

func (x *executor) worthCell(root, addr, value *Term) bool {
	if x.device || root.Base != root || len(x.cells) >= maxCells {
		return false
	}
	if o := root.Object; o != nil {
		if o.Storage != Static && o.Storage != Malloc && o.Storage != New {
			return false // the device may change it
		}
		if o.Var != nil {
			return o.Var.Type.Kind != front.Array
		}
	}
	return root != addr || value.Base != nil
}

// forget drops what is known about the object that addr points into.
func (x *executor) forget(addr *Term) {
	if x.now == nil {
		return
	}
	if addr.Op == Select && addr.Base == nil {
		x.steps++
		if x.steps < maxSteps {
			x.forget(addr.Y)
			x.forget(addr.Z)
		}
		return
	}
	if addr.Base == nil {
		return
	}
	p, followed := x.placeOf(addr.Base)
	if !followed {
		return
	}
	// Within one field, the others stay as they are.
	for addr.Op == Add {
		addr = addr.X
	}
	if whole := x.stored(x.now, p); whole != nil && outermost(addr) == addr.Base {
		x.now.set(p, x.update(whole, addr, x.anything()))
	} else {
		x.now.set(p, x.anything())
	}
}

// anything returns the value of what unseen code has set. On the host that is
// just another input; on the device it may differ between threads.
func (x *executor) anything() *Term {
	if x.device {
		return x.unknown()
	}
	return x.input(nil, front.Basic(front.Unknown))
}

// escape notes that unseen code can reach what value points to.
func (x *executor) escape(value *Term, at front.Node) {
	for ; value.Op == With; value = value.X {
		x.escape(value.Y, at)
	}
	o := value.Target()
	switch {
	case o != nil && o.Storage == Stack:
		if !x.escaped[o] {
			x.escaped[o] = true
			x.reachable = append(x.reachable, value.Base)
		}
	case value.Deps&OnShared != 0 || o != nil:
		x.emit(&Event{Kind: Escape, Node: at, Addr: value})
	}
}

// hide stands for code that may do anything.
func (x *executor) hide(at front.Node) {
	if x.now == nil {
		return
	}
	x.emit(&Event{Kind: Hidden, Node: at})
	x.sharedVersion++
	live := x.reachable[:0]
	for _, addr := range x.reachable {
		if addr.Object.slot >= 0 {
			x.forget(addr)
			live = append(live, addr)
		}
	}
	x.reachable = live
	x.steps += len(x.cells) / 16
	for index := range x.cells {
		x.forgetCell(index)
	}
}

// forgetCell gives a cell a new unknown value, unless no one has seen the last one.
func (x *executor) forgetCell(index int) {
	p := place{inCells, index}
	if old := x.now.get(p); old == nil || !old.unseen {
		x.steps++
		value := x.anything()
		x.now.set(p, value)
		value.unseen = true
	}
}

// access records a read or write of memory that a check may ask about.
func (x *executor) access(kind Kind, addr *Term, t *front.Type, at front.Node) *Event {
	o := addr.Target()
	if x.device && (o != nil && o.Storage == Stack || addr.Base == nil && addr.Deps&OnShared == 0) {
		return nil
	}
	if !x.device && (o == nil && !x.watched[addr.Base] || o != nil && o.Storage <= Static && !x.watched[addr.Base]) {
		return nil
	}
	size, _ := x.unit.SizeOf(t)
	if kind != Read && addr.Deps&OnShared != 0 {
		x.sharedVersion++
	}
	return x.emit(&Event{Kind: kind, Node: at, Addr: addr, Size: size, Volatile: t.Qual&front.Volatile != 0})
}

// member returns the address of a field of the object at addr.
func (x *executor) member(addr *Term, field *front.Var) *Term {
	offset, known := x.offsets[field]
	if !known {
		offset = x.offsetOf(field)
		x.offsets[field] = offset
	}
	return x.fieldAddr(addr, field, offset)
}

// offsetOf returns the offset of a field under natural alignment, or -1. It
// need only keep fields apart, so alignment attributes do not matter.
func (x *executor) offsetOf(field *front.Var) int64 {
	class := field.Class()
	if class == nil || class.Partial && class.Attr("hpcvet::sized") == nil || field.BitField {
		return -1
	}
	for _, base := range class.Bases {
		if base.Type.Class == nil || len(base.Type.Class.Fields)+len(base.Type.Class.Bases) > 0 {
			return -1
		}
	}
	if class.Name == "" && class.Class() != nil {
		return -1 // an anonymous member, whose own offset is not in the tree
	}
	var offset int64
	for _, f := range class.Fields {
		size, ok := x.unit.SizeOf(f.Type)
		if !ok {
			return -1
		}
		align := x.alignOf(f.Type)
		offset = (offset + align - 1) / align * align
		if f == field {
			return offset
		}
		if !class.Union {
			offset += size
		}
	}
	return -1
}

func (x *executor) alignOf(t *front.Type) int64 {
	t = t.Element()
	align := int64(1)
	if t.Kind != front.Record {
		size, _ := x.unit.SizeOf(t)
		return max(align, size)
	}
	for _, f := range t.Class.Fields {
		align = max(align, x.alignOf(f.Type))
	}
	return align
}
