package symex

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/ir"
)

// The memory model. Local variables are followed exactly, field by field, and so
// are the first elements of an array at constant subscripts. On the host, so are
// globals and what pointers lead to, on the assumption that different pointers
// lead to different memory. All else is a Load, which has a new version once
// something may have changed it.

// cell is a followed piece of memory.
type cell struct {
	addr   *Term
	typ    *front.Type // nil if it is not known
	parent *cell
	part   *front.Var // what it is of its parent
	parts  []*cell
	contents

	exposed bool // code out of sight can reach it
	listed  bool // in memory.exposed
	wasSet  bool // on some way, although the value may have been forgotten
	contention
	seen int // by the count of snapshots
}

// contents is what a branch may change of a cell.
type contents struct {
	// value holds all but the parts that have one of their own. If it is nil, the
	// cell is what its parent has in that place, or else as the trace found it.
	value *Term
	syncs int // how many there had been when it was set
}

// inMemory is the value of a cell that is no longer followed.
var inMemory = &Term{}

// entries stand for the first elements of an array as if they were its fields.
var entries = func() (all [16]*front.Var) {
	for i := range all {
		all[i] = ir.PseudoField(strconv.Itoa(i), unknownType)
	}
	return all
}()

func (c *cell) root() *cell {
	for c.parent != nil {
		c = c.parent
	}
	return c
}

func (c *cell) onStack() bool {
	o := c.addr.Target()
	return o != nil && o.Storage == ir.Stack
}

func (c *cell) isArray() bool { return c.typ != nil && c.typ.Kind == front.Array }

// isKnown reports whether anything has been stored in c or in a part of it.
func (c *cell) isKnown() bool {
	return c.value != nil && c.value != inMemory || slices.ContainsFunc(c.parts, (*cell).isKnown)
}

// followed returns the cell at an address, or nil. With make, one is made if it can be followed.
func (x *executor) followed(addr *Term, make bool) *cell {
	if addr.cell != nil {
		return addr.cell
	}
	switch addr.Op {
	case FieldAddr:
		if class := addr.Var.Class(); class == nil || !class.Union {
			addr.cell = x.partOf(x.firstEntry(x.followed(addr.X, make)), addr.Var, addr, ir.TypeOf(addr.Var))
		}
	case Element:
		if array := x.followed(addr.X, make); array != nil && array.isArray() && addr.Y.Op == Const && addr.Type.Kind != front.Array && x.holds(array, addr) {
			addr.cell = x.partOf(array, entries[addr.Y.N], addr, addr.Type)
		}
	default:
		if o := addr.Object; o != nil && o.Storage == ir.Stack {
			addr.cell = x.newCell(cell{addr: addr, typ: o.Type()})
		} else if make && x.canFollow(addr) {
			addr.cell = x.newCell(cell{addr: addr, typ: o.Type(), exposed: true})
		}
	}
	return addr.cell
}

func (x *executor) newCell(c cell) *cell {
	made := x.cells.New()
	*made = c
	return made
}

// holds reports whether an element at a constant subscript is one of the entries of an array.
func (x *executor) holds(array *cell, element *Term) bool {
	size, known := ir.SizeOf(x.unit, array.typ.Elem)
	return 0 < element.Y.N && element.Y.N < int64(len(entries)) && array.typ.Elem.Kind != front.Array && known && element.Z.Is(size)
}

func (x *executor) canFollow(root *Term) bool {
	if x.Device || root.Base != root || root.Op == Copy {
		return false
	}
	// The device may change its own memory.
	o := root.Object
	return o == nil || !o.PerThread && (o.Storage == ir.Static || o.Storage == ir.Malloc || o.Storage == ir.New || o.Storage == ir.Elsewhere && o.Made != nil)
}

func (x *executor) partOf(whole *cell, part *front.Var, addr *Term, t *front.Type) *cell {
	if whole == nil {
		return nil
	}
	if i := slices.IndexFunc(whole.parts, func(c *cell) bool { return c.part == part }); i >= 0 {
		return whole.parts[i]
	}
	c := x.newCell(cell{addr: addr, typ: t, parent: whole, part: part})
	whole.parts = append(whole.parts, c)
	return c
}

// firstEntry returns the cell that the address of c names, when it is used as that of no array.
func (x *executor) firstEntry(c *cell) *cell {
	switch {
	case c == nil || !c.isArray():
		return c
	case c.typ.Elem.Kind == front.Array:
		return nil
	}
	return x.partOf(c, entries[0], c.addr, c.typ.Elem)
}

// cellAt returns the cell of an object of type t, or nil.
func (x *executor) cellAt(addr *Term, t *front.Type, make bool) *cell {
	c := x.followed(addr, make)
	if t.Kind != front.Array {
		c = x.firstEntry(c)
	}
	// A closure's field has the type of the captured variable, even where it holds a pointer to that.
	isCapture := addr.Op == FieldAddr && addr.Var.Kind != front.Field && t.Kind == front.Pointer
	if c != nil && !isCapture && reinterprets(c.typ, t) {
		return nil
	}
	return c
}

// reinterprets reports whether a place that holds one kind of value is used as another, as a float's bits as an int.
func reinterprets(held, used *front.Type) bool {
	if held == nil || !held.Known() || !used.Known() {
		return false
	}
	return held.IsFloat() != used.IsFloat() || used.IsArithmetic() && !held.IsScalar()
}

// own returns the value of c without its parts' own. It is nil if c was never
// set, and inMemory if it is to be loaded.
func (x *executor) own(c *cell) *Term {
	if fresh := x.resynced(c); fresh != nil {
		return fresh
	}
	switch {
	case c.value != nil:
		return c.value
	case c.parent == nil && c.onStack() && !c.isArray():
		return nil
	case c.parent == nil:
		return inMemory
	}
	whole := x.own(c.parent)
	if whole == nil || whole == inMemory {
		return whole
	}
	return x.field(whole, c.part)
}

// read is own for a value of the type t, with a term for every case.
func (x *executor) read(c *cell, t *front.Type) *Term {
	switch value := x.own(c); value {
	case nil:
		unset := x.unknown()
		unset.Origin, unset.Of = Unset, c.addr
		return unset
	case inMemory:
		return x.loaded(c.addr, cmp.Or(t, c.typ, unknownType))
	default:
		return value
	}
}

// whole returns the value of c with its parts.
func (x *executor) whole(c *cell, t *front.Type) *Term {
	value := x.read(c, t)
	for _, part := range c.parts {
		if part.value != nil || slices.ContainsFunc(part.parts, (*cell).isKnown) {
			value = x.with(value, part.part, x.whole(part, nil))
		}
	}
	return value
}

// set gives a cell, with all its parts, a value.
func (x *executor) set(c *cell, value *Term) {
	x.setOwn(c, value)
	for _, part := range c.parts {
		x.set(part, nil)
	}
}

func (x *executor) setOwn(c *cell, value *Term) {
	if value == nil && c.value == nil {
		return
	}
	if c.addr.born <= x.markBorn {
		x.trail = append(x.trail, change{c, c.contents})
	}
	c.contents = contents{value, x.sync.count}
	root := c.root()
	root.wasSet = root.wasSet || value != nil && value != inMemory && value.Origin != Unset
	x.noteExposed(root)
}

// noteExposed notes that an exposed cell may hold something to forget.
func (x *executor) noteExposed(root *cell) {
	if root.exposed && !root.listed {
		root.listed, x.exposed = true, append(x.exposed, root)
	}
}

// change is an entry of the trail, by which a branch's assignments are undone.
type change struct {
	cell *cell
	contents
}

// mark is a point to which memory can be set back.
type mark struct {
	trail int
	// born is the time of the mark. Cells made after it need no restoring, since undoing drops them.
	born, outerBorn int
}

func (x *executor) mark() mark {
	m := mark{len(x.trail), x.now(), x.markBorn}
	x.markBorn = m.born
	return m
}

// release ends a mark, after which it is not undone again.
func (x *executor) release(m mark) { x.markBorn = m.outerBorn }

// changes returns what the cells that have changed since m now hold.
func (x *executor) changes(m mark) (list []change) {
	x.snapshots++
	x.steps += (len(x.trail) - m.trail) / 8
	for _, old := range x.trail[m.trail:] {
		if c := old.cell; c.addr.born <= m.born && c.seen != x.snapshots {
			c.seen, list = x.snapshots, append(list, change{c, c.contents})
		}
	}
	return list
}

func (x *executor) undo(m mark) {
	for _, old := range slices.Backward(x.trail[m.trail:]) {
		if old.cell.addr.born <= m.born {
			old.cell.contents = old.contents
			x.noteExposed(old.cell.root())
		}
	}
	x.trail = x.trail[:m.trail]
}
