package symex

import (
	"cmp"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/ir"
	"github.com/hpcvet/hpcvet/internal/slab"
)

// memory is the executor's part that cell.go describes.
type memory struct {
	cells     slab.Of[cell]
	trail     []change
	markBorn  int // of the innermost mark
	snapshots int
	exposed   []*cell // that code out of sight can reach, and that may hold something

	handing       map[*cell]bool // that handOver is at
	globals       map[*front.Var]*Term
	names         map[string]*Term
	dynamicShared *Term

	versions      map[class]int64
	revised       []class // for each new version
	sharedVersion int64   // tells apart loads with a write to shared memory between them
	// watched holds the host pointers whose accesses are recorded although they
	// are not known allocations, because the GPU runtime was given them.
	watched map[*Term]bool
}

func newMemory() memory {
	return memory{globals: map[*front.Var]*Term{}, names: map[string]*Term{}, versions: map[class]int64{}, watched: map[*Term]bool{}}
}

// class stands for one field in all that a pointer leads to. Without a field it stands for the rest.
type class struct {
	base  *Term
	field *front.Var
	// rebound makes it stand for the pointers that serial code has stored there.
	rebound bool
}

func classOf(addr *Term) class {
	for addr.Op == Element {
		addr = addr.X
	}
	if addr.Op == FieldAddr {
		return class{base: addr.Base, field: addr.Var}
	}
	return class{base: addr.Base}
}

func (x *executor) global(in *ir.Instr) *Term {
	v := in.Var
	if addr := x.globals[v]; addr != nil {
		return addr
	}
	if v == nil {
		return x.address(&Object{Storage: ir.Static, Node: in.Node})
	}
	o := &Object{Storage: ir.Elsewhere, Var: v, PerThread: in.Has(ir.PerThread)}
	switch v.Memory {
	case front.SharedMemory:
		o.Storage, o.Dynamic = ir.Shared, v.Extern
	case front.DeviceMemory, front.ConstantMemory:
		o.Storage = ir.DeviceStatic
	case front.ManagedMemory:
		o.Storage = ir.Managed
	case front.OrdinaryMemory:
		if !x.Device {
			o.Storage = ir.Static
		}
	}
	if size, ok := ir.SizeOf(x.unit, ir.TypeOf(v)); ok && !o.Dynamic && v.Type.Known() {
		o.Bytes = x.constant(size)
	}
	addr := x.dynamicShared // all extern __shared__ arrays start at one address
	if !o.Dynamic || addr == nil {
		addr = x.address(o)
		addr.born = 0
	}
	if o.Dynamic {
		x.dynamicShared = addr
	}
	x.globals[v] = addr
	return addr
}

func (x *executor) temporary(value *Term) *Term {
	addr := x.address(&Object{Storage: ir.Stack, In: x.scope})
	x.set(x.followed(addr, true), value)
	return addr
}

func (x *executor) alloc(in *ir.Instr) *Term {
	if x.Device {
		return x.unknown()
	}
	return x.address(&Object{Storage: ir.Storage(in.N), Node: in.Node, Bytes: x.get(in.X), Count: x.get(in.Y), Owned: in.Has(ir.Owned), Made: in, In: x.scope})
}

func (x *executor) load(in *ir.Instr, addr *Term) *Term {
	e := x.access(Read, in, asPointer(addr))
	if in.Has(ir.Atomic) {
		x.resync(true)
	}
	var value *Term
	c := x.cellAt(addr, in.Type, false)
	switch volatile := in.Type.Qual&front.Volatile != 0; {
	case c != nil && (volatile && c.contended > 0 || in.Has(ir.Atomic) && x.isShared(addr)):
		value = x.synced(in.Type, c.addr)
	case c != nil:
		value = x.narrowed(x.whole(c, in.Type))
	case addr.Op == Select && x.isChoiceOfCells(addr, in.Type):
		value = x.chosen(addr, in.Type)
	case volatile && addr.Deps&OnShared == 0 && !x.Constructs:
		value = x.unknown()
	default:
		x.loseEntries(in, addr)
		value = x.loaded(addr, in.Type)
	}
	if in.Has(ir.Atomic) && value.Op == Load && x.Constructs {
		value.Origin, value.Deps = Synced, value.Deps|OnSync
	}
	if x.held(value, addr); e != nil {
		e.Result = value
	}
	return value
}

// isChoiceOfCells reports whether an address is one of several that are followed, as what a max() returns by reference is.
func (x *executor) isChoiceOfCells(addr *Term, t *front.Type) bool {
	if addr.Op != Select {
		return x.cellAt(addr, t, false) != nil
	}
	x.steps++
	return x.steps < mostSteps && x.isChoiceOfCells(addr.Y, t) && x.isChoiceOfCells(addr.Z, t)
}

func (x *executor) chosen(addr *Term, t *front.Type) *Term {
	if addr.Op != Select {
		return x.whole(x.cellAt(addr, t, false), t)
	}
	return x.choose(addr.X, x.chosen(addr.Y, t), x.chosen(addr.Z, t))
}

// loaded returns what is at an address that is not followed.
func (x *executor) loaded(addr *Term, t *front.Type) *Term {
	o := addr.Target()
	key := shape{Op: Load, X: addr, Pointer: ir.IsAddress(t), Width: widthOf(t)}
	switch {
	case x.Device && (o != nil && o.Storage == ir.Stack || addr.Base == nil && addr.Deps&OnShared == 0), o != nil && o.PerThread:
		return x.unknown()
	case x.Device && addr.Deps&OnShared != 0:
		key.N = x.sharedVersion
	case !x.Device:
		if key.N = x.versions[class{base: addr.Base}]; classOf(addr).field != nil {
			key.N += x.versions[classOf(addr)]<<20 + x.versions[class{addr.Base, classOf(addr).field, true}]<<bindingShift
		}
	}
	made := x.now()
	value := x.intern(key)
	if value.id >= made && x.Constructs && (x.locks > 0 || t.Qual&front.Volatile != 0) {
		value.Origin, value.Deps = Synced, value.Deps|OnSync
	}
	return value
}

// loseEntries notes that any of an array's pointers may have been read, at a subscript that is not constant.
func (x *executor) loseEntries(in *ir.Instr, addr *Term) {
	if x.AllAccesses && addr.Op == Element && addr.X.cell != nil && addr.X.cell.isArray() && ir.IsAddress(in.Type) {
		x.escape(in, x.whole(addr.X.cell, nil))
	}
}

// held gives a pointer that was loaded from a container, or from a holder, its kind of memory.
func (x *executor) held(pointer, from *Term) {
	if x.Device || x.Constructs || pointer.Object != nil || !pointer.Pointer {
		return
	}
	var holder *front.Var
	switch {
	case from.Op == FieldAddr && (from.Var == ir.HostElements || from.Var == ir.DeviceElements):
		pointer.Object = &Object{Storage: ir.Container, Owned: true, Var: variableAt(from.X)}
		if from.Var == ir.DeviceElements {
			pointer.Object.Storage = ir.DeviceHeap
		}
		return
	case pointer.Op != Load || x.Holder == nil:
		return
	case pointer.X.Op == Address:
		holder = pointer.X.Object.Var
	case pointer.X.Op == FieldAddr && pointer.X.X.Var == This:
		holder = pointer.X.Var
	}
	if kind := x.Holder(holder); kind != nil {
		pointer.Object = &Object{Storage: kind.Storage, Node: kind.Node}
	}
}

// variableAt returns the variable or field that has the address, or nil.
func variableAt(addr *Term) *front.Var {
	if addr.Op == Address {
		return addr.Object.Var
	}
	return addr.Var
}

// narrowed drops the alternatives of a value that the current guard rules out.
func (x *executor) narrowed(value *Term) *Term {
	for value.Op == Select {
		switch {
		case x.guard.Holds(value.X):
			value = value.Y
		case x.guard.Holds(x.not(value.X)):
			value = value.Z
		default:
			return value
		}
	}
	return value
}

func (x *executor) store(in *ir.Instr, addr, value *Term) {
	e := x.access(Write, in, asPointer(addr))
	if e != nil {
		e.Value, e.Update = value, in.Has(ir.Update)
	}
	x.noteStore(in, addr, value)
	x.rebind(in, addr)
	if x.nameElements(addr, value); value.Op == Input && value.Holder == nil {
		value.Holder = variableAt(addr)
	}
	c := x.cellAt(addr, in.Type, x.isWorthFollowing(addr, value))
	toLocal := c != nil && c.parent == nil && c.onStack()
	if !x.Device && !x.Constructs && (!toLocal || value.Op == With) {
		keep(value)
	}
	if c == nil || !x.mayHold(c) || isBulk(in, c) {
		x.forget(in, addr, e == nil)
		x.escape(in, value)
		return
	}
	x.contend(c, value)
	if x.set(c, value); c.root().exposed && !x.AllAccesses {
		x.expose(value)
	}
	if in.Has(ir.Atomic) {
		x.resync(true)
	}
}

// revise makes later loads of a class differ from earlier ones.
func (x *executor) revise(c class) {
	x.versions[c]++
	x.revised = append(x.revised, c)
}

const bindingShift = 40

// Binding counts the pointers that serial code had stored in a field when a Load read it.
func (t *Term) Binding() int64 { return t.N >> bindingShift }

// rebind notes that serial code stores a pointer, or a container, in a field. What was read there before is then another array:
//
//	swap(next, this->now);
func (x *executor) rebind(in *ir.Instr, addr *Term) {
	holdsArray := ir.IsAddress(in.Type) || in.Type.Kind == front.Record
	if !x.Constructs || x.isConcurrent() || addr.Op != FieldAddr || addr.Base == nil || !holdsArray {
		return
	}
	x.revise(class{addr.Base, addr.Var, true})
	if in.Type.Kind == front.Record && in.Type.Class.Model {
		x.revise(class{addr.Base, ir.HostElements, true})
	}
}

// isBulk reports whether a store is to all of a Fortran array, or to one of its floating elements.
// No subscript depends on those values, and following them costs each loop around the store a second run.
func isBulk(store *ir.Instr, c *cell) bool {
	t := store.Type
	return t.Element().Fortran != nil && (t.Kind == front.Array || !t.IsInteger() && t.IsArithmetic() && (store.X.Op == ir.IndexAddr || c.parent != nil && c.parent.isArray()))
}

// nameElements lets the elements of a new container bear the name of its variable.
func (x *executor) nameElements(addr, value *Term) {
	for ; value.Op == With; value = value.X {
		if o := value.Y.Object; o != nil && o.Owned && o.Var == nil && ir.HoldsElements(value.Var) {
			o.Var = variableAt(addr)
		}
	}
}

// isWorthFollowing leaves out the numbers in an array that a pointer leads to, which a device may change unseen.
func (x *executor) isWorthFollowing(addr, value *Term) bool {
	return addr != addr.Base || value.Base != nil || value.Op == With || addr.Origin == Reference || addr.Object.Type() != nil
}

func (x *executor) touch(in *ir.Instr, addr *Term) {
	kind := Read
	switch {
	case in.Has(ir.Atomic) && !in.Has(ir.Presumed) && !x.Constructs:
		kind = Atomic
	case in.Has(ir.Writes):
		kind = Write
	}
	var e *Event
	if x.Constructs || !in.Has(ir.Presumed) && !(x.Device && in.Type.Kind == front.Void) {
		e = x.access(kind, in, asPointer(addr))
	}
	if e != nil {
		e.Func, e.Update, e.Compares, e.Result = in.Func, in.Has(ir.Update) && in.Type.Kind != front.Void, in.Has(ir.Compares), x.get(in.Z)
		if e.Value = x.get(in.Y); kind == Write {
			e.Value = x.unknown()
		}
	}
	switch {
	case kind == Read:
	case e == nil:
		x.havoc(in, addr)
	default:
		x.forget(in, addr, false)
	}
}

// havoc stands for a library's write through a pointer that it does not keep, or through the pointers of a closure.
func (x *executor) havoc(in *ir.Instr, pointer *Term) {
	for ; pointer.Op == With; pointer = pointer.X {
		x.havoc(in, pointer.Y)
	}
	if !x.Device && !x.Constructs && in.Op == ir.Havoc {
		x.keepWithContents(pointer)
	}
	x.maySet(in, pointer, nil)
	x.forget(in, pointer, true)
	if pointer.Deps&OnShared != 0 || x.AllAccesses && pointer.Base != nil && in.Op == ir.Havoc {
		x.emit(Escape, in).Addr = pointer
	}
}

// forget drops what is known about the object that addr points into. With unrecorded, no access says so.
func (x *executor) forget(in *ir.Instr, addr *Term, unrecorded bool) {
	if addr.Op == Select && addr.Base == nil && x.steps < mostSteps {
		x.steps++
		for _, either := range [...]*Term{addr.Y, addr.Z} {
			x.maySet(in, either, nil)
			x.forget(in, either, unrecorded)
		}
	}
	if addr.Base == nil {
		return
	}
	o := addr.Target()
	if !x.Device {
		x.revise(classOf(addr))
	}
	if unrecorded && x.isConcurrent() && x.Constructs && (o == nil || o.Storage != ir.Stack || x.isShared(addr)) {
		x.emit(Change, in).Addr = addr
	}
	// Forget the smallest cell that holds addr: for &s.a[i] that may be s.a, and s.b stays. A constant element that has no cell changes none.
	c := x.followed(addr, false)
	for at := addr; c == nil && at != addr.Base; c = x.followed(at, false) {
		switch {
		case at.Op == Element && at.Y.Op == Const && at.X == addr.Base && o.Type() == nil:
			return
		case at.Op == Element || at.Op == FieldAddr:
			at = at.X
		default:
			at = addr.Base
		}
	}
	if c != nil {
		x.forgetCell(in, c)
	}
}

func (x *executor) forgetCell(in *ir.Instr, c *cell) {
	if x.AllAccesses && c.isKnown() {
		x.lose(in, x.whole(c, nil))
	}
	switch {
	case c.isArray() || !c.onStack() && (!x.mayHold(c) || c.typ == nil && c.parent == nil):
		if x.own(c) != inMemory || c.isKnown() {
			x.set(c, inMemory)
		}
	default:
		value := x.anything(c)
		x.contend(c, value)
		x.set(c, value)
	}
}

// anything returns the value of what unseen code has set. On the host that is
// just another input; on the device it may differ between threads.
func (x *executor) anything(c *cell) *Term {
	if x.Device {
		return x.unknown()
	}
	t := cmp.Or(c.typ, unknownType)
	value := x.input(nil, t)
	if value.Of = c.addr; ir.IsAddress(t) {
		asPointer(value)
	}
	return value
}

// escape notes that unseen code can reach what value points to.
func (x *executor) escape(in *ir.Instr, value *Term) {
	x.expose(value)
	x.lose(in, value)
}

func (x *executor) expose(value *Term) {
	for ; value.Op == With; value = value.X {
		x.expose(value.Y)
	}
	if o := value.Target(); o != nil && o.Storage == ir.Stack {
		x.maySet(nil, value, nil)
		c := x.followed(value.Base, true)
		c.exposed = true
		x.noteExposed(c)
	}
}

// lose notes that the pointers in a value may turn up again as unknown ones.
func (x *executor) lose(in *ir.Instr, value *Term) {
	for ; value.Op == With; value = value.X {
		if !ir.HoldsElements(value.Var) || in == nil || !in.Has(ir.Reshapes) {
			x.lose(in, value.Y)
		}
	}
	o := value.Target()
	mayBePointer := value.Base != nil || value.Op == Select
	pointsOffStack := value.Deps&OnShared != 0 || o != nil && o.Storage != ir.Stack
	if x.AllAccesses && mayBePointer || !x.Constructs && pointsOffStack {
		x.emit(Escape, in).Addr = value
	}
}

// hide stands for code that may do anything. In a region, correct code leaves alone what others share.
func (x *executor) hide(in *ir.Instr) {
	x.sharedVersion++
	if !x.Constructs || in.Op == ir.Opaque {
		x.emit(Hidden, in)
	}
	if x.isConcurrent() {
		return
	}
	exposed := x.exposed
	x.exposed = nil
	for _, c := range exposed {
		if c.isKnown() {
			x.forgetCell(in, c)
		}
		c.listed = false
	}
}

// access records a read or write of memory that a check may ask about.
func (x *executor) access(kind Kind, in *ir.Instr, addr *Term) *Event {
	if in.Has(ir.Quiet) || !x.isWanted(addr) {
		return nil
	}
	if kind != Read && addr.Deps&OnShared != 0 {
		x.sharedVersion++
	}
	e := x.emit(kind, in)
	e.Addr, e.Volatile = addr, in.Type.Qual&front.Volatile != 0
	if !x.Constructs {
		e.Size, _ = ir.SizeOf(x.unit, in.Type)
	}
	return e
}

func (x *executor) isWanted(addr *Term) bool {
	o := addr.Target()
	switch {
	case x.Device:
		return (o == nil || o.Storage != ir.Stack) && (addr.Base != nil || addr.Deps&OnShared != 0)
	case !x.Constructs:
		return x.watched[addr.Base] || o != nil && o.Storage > ir.Static
	case addr.Base != nil && addr.Base.Tracked:
		return true
	case o != nil && (o.PerThread || o.Storage == ir.Stack && (o.Made == nil || !o.Made.Has(ir.Reachable))):
		return false
	}
	return x.AllAccesses || x.isConcurrent()
}
