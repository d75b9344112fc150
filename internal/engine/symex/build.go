package symex

import (
	"cmp"
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/ir"
	"github.com/hpcvet/hpcvet/internal/slab"
)

// terms makes the terms of one trace, and simplifies them on the way.
type terms struct {
	all  []*Term
	pool slab.Of[Term]
	// interned is a hash table with linear probing, which is several times as fast as a map of shapes.
	interned []entry
	inTable  int
	// fields holds the fields of records that simplify to another term.
	fields  map[shape]*Term
	objects []*Object
	layout  layout
	scope   *Scope // where new unknowns are made
	inputs  int64
	// parts lists the fields of a Phi that were asked for, each a Phi itself.
	parts map[*Term][]*Term
}

// fresh makes a term that equals no other.
func (b *terms) fresh(value Term) *Term {
	t := b.pool.New()
	*t = value
	t.id = len(b.all)
	t.born, t.Deps = t.id+1, t.deps()
	if t.Pointer || t.Op == Address {
		t.Base = t
	}
	b.all = append(b.all, t)
	return t
}

// entry is a place in the table of interned terms. It has no pointer for the collector
// to follow, and with the hash at hand a search touches no term but the one that it finds.
type entry struct {
	hash   uint32
	number uint32 // the term's id plus 1, or 0 if the place is free
}

func (b *terms) intern(s shape) *Term {
	if 2*b.inTable >= len(b.interned) {
		b.growTable()
	}
	hash, mask := s.hash(), uint32(len(b.interned)-1)
	i := hash & mask
	for ; b.interned[i].number != 0; i = (i + 1) & mask {
		if e := b.interned[i]; e.hash == hash && b.all[e.number-1].shape == s {
			return b.all[e.number-1]
		}
	}
	t := b.fresh(Term{shape: s})
	t.born = 0
	for _, operand := range [...]*Term{s.X, s.Y, s.Z} {
		if operand != nil {
			t.born = max(t.born, operand.born)
		}
	}
	b.interned[i] = entry{hash, uint32(t.id + 1)}
	b.inTable++
	return t
}

func (b *terms) growTable() {
	old := b.interned
	b.interned = make([]entry, max(128, 4*len(old)))
	mask := uint32(len(b.interned) - 1)
	for _, e := range old {
		if e.number == 0 {
			continue
		}
		i := e.hash & mask
		for b.interned[i].number != 0 {
			i = (i + 1) & mask
		}
		b.interned[i] = e
	}
}

func (s *shape) hash() uint32 {
	const odd = 0x9e3779b97f4a7c15
	hash := (uint64(s.N)<<8 ^ uint64(s.N>>56) ^ uint64(s.Op)) * odd
	for _, operand := range [...]*Term{s.X, s.Y, s.Z} {
		if operand != nil {
			hash = (hash>>29 ^ hash + uint64(operand.id)) * odd
		}
	}
	if s.Var != nil {
		hash = (hash>>29 ^ hash + uint64(s.Var.Pos.Token())) * odd
	}
	return uint32(hash >> 32)
}

func (b *terms) unknown() *Term          { return b.fresh(Term{In: b.scope}) }
func (b *terms) constant(n int64) *Term  { return b.intern(shape{Op: Const, N: n}) }
func (b *terms) axis(op Op, n int) *Term { return b.intern(shape{Op: op, N: int64(n)}) }

func (b *terms) input(v *front.Var, t *front.Type) *Term {
	b.inputs++
	return b.fresh(Term{shape: shape{Op: Input, N: b.inputs, Var: v, Width: widthOf(t), Pointer: t.Kind == front.Pointer}, Type: t, In: b.scope})
}

// address registers a new object and returns its address.
func (b *terms) address(o *Object) *Term {
	b.objects = append(b.objects, o)
	o.id = len(b.objects)
	return b.fresh(Term{shape: shape{Op: Address}, Object: o})
}

// mix stands for a function of the operands that is named by which.
func (b *terms) mix(which int64, operands ...*Term) *Term {
	t := b.intern(shape{Op: Mix, N: which})
	for _, operand := range operands {
		t = b.intern(shape{Op: Mix, X: t, Y: operand})
	}
	return t
}

func (b *terms) binary(op Op, w Width, x, y *Term) *Term {
	if x.Op == Const && y.Op == Const {
		n, ok := compute(op, w, w.wrap(x.N), w.wrap(y.N))
		if !ok {
			return b.unknown()
		}
		return b.constant(w.wrap(n))
	}
	if x.Op == Const && (op == Add || op == Mul || op == Equal || op == BitAnd || op == BitOr) {
		x, y = y, x
	}
	switch {
	case y.Is(0) && (op == Add || op == Sub || op == Shl || op == Shr || op == BitOr), y.Is(1) && (op == Mul || op == Div):
		return x
	case y.Is(0) && (op == Mul || op == BitAnd), x == y && (op == Less || op == Sub):
		return b.constant(0)
	case op == Equal && (x.isBelow(y) || y.isBelow(x)):
		return b.constant(0)
	case op == Equal && x == y, op == Less && x.isBelow(y):
		return b.constant(1)
	case op == Equal && y.Is(0) && x.isBool():
		return b.not(x)
	case op == Equal && y.Is(0) && x.Op == Address:
		return b.constant(0)
	}
	return b.intern(shape{Op: op, Width: w, X: x, Y: y})
}

// isBelow reports whether t is an index of a thread or block, and bound its extent.
func (t *Term) isBelow(bound *Term) bool {
	return t.N == bound.N && (t.Op == ThreadIdx && bound.Op == BlockDim || t.Op == BlockIdx && bound.Op == GridDim)
}

func (t *Term) isBool() bool {
	return t.Op == Less || t.Op == Equal || t.Op == Not || t.Op == And || t.Op == Or
}

// truth converts t to 0 or 1.
func (b *terms) truth(t *Term) *Term {
	if t.isBool() {
		return t
	}
	return b.not(b.binary(Equal, Width{}, t, b.constant(0)))
}

func (b *terms) not(t *Term) *Term {
	switch t.Op {
	case Const:
		return b.constant(truth(t.N == 0))
	case Not:
		return t.X
	}
	return b.intern(shape{Op: Not, X: t})
}

// logical makes And or Or of two truth values.
func (b *terms) logical(op Op, x, y *Term) *Term {
	if y.Op == Const {
		x, y = y, x
	}
	neutral := truth(op == And)
	switch {
	case x.Is(neutral), x == y:
		return y
	case x.Op == Const:
		return x
	case x.Op == Not && x.X == y, y.Op == Not && y.X == x:
		return b.constant(1 - neutral)
	}
	return b.intern(shape{Op: op, X: x, Y: y})
}

func (b *terms) choose(cond, yes, no *Term) *Term {
	switch {
	case yes == no, cond.Is(1):
		return yes
	case cond.Is(0):
		return no
	case cond.Op == Not:
		cond, yes, no = cond.X, no, yes
	}
	switch {
	case yes.Is(1) && no.Is(0):
		return cond
	case yes.Is(0) && no.Is(1):
		return b.not(cond)
	case no.Is(0) && yes.isBool():
		return b.logical(And, cond, yes)
	case no.Is(1) && yes.isBool():
		return b.logical(Or, b.not(cond), yes)
	case yes.Is(1) && no.isBool():
		return b.logical(Or, cond, no)
	case yes.Is(0) && no.isBool():
		return b.logical(And, b.not(cond), no)
	}
	t := b.intern(shape{Op: Select, X: cond, Y: yes, Z: no})
	// A pointer that is either null or into one object still names that object.
	if yes.Base == no.Base || no.Is(0) {
		t.Base = yes.Base
	} else if yes.Is(0) {
		t.Base = no.Base
	}
	return t
}

func (b *terms) minimum(w Width, x, y *Term) *Term { return b.choose(b.binary(Less, w, y, x), y, x) }
func (b *terms) maximum(w Width, x, y *Term) *Term { return b.choose(b.binary(Less, w, x, y), y, x) }

func (b *terms) fieldAddr(object *Term, field *front.Var) *Term {
	t := b.intern(shape{Op: FieldAddr, X: asPointer(object), Var: field, N: b.layout.offset(field)})
	t.Base = object.Base
	return t
}

func (b *terms) with(record *Term, field *front.Var, value *Term) *Term {
	return b.intern(shape{Op: With, X: b.without(record, field), Var: field, Y: value})
}

// without keeps a chain of With terms as short as the record has fields.
func (b *terms) without(record *Term, field *front.Var) *Term {
	switch {
	case record.Op != With:
		return record
	case record.Var == field:
		return record.X
	}
	rest := b.without(record.X, field)
	if rest == record.X {
		return record
	}
	return b.intern(shape{Op: With, X: rest, Var: record.Var, Y: record.Y})
}

func (b *terms) field(record *Term, field *front.Var) *Term {
	for record.Op == With {
		if record.Var == field {
			return record.Y
		}
		record = record.X
	}
	if field == ir.Elements && record.Base != nil {
		return record // a pointer whose type was not known
	}
	key := shape{Op: Field, X: record, Var: field, Width: widthOf(ir.TypeOf(field)), Pointer: ir.IsAddress(ir.TypeOf(field))}
	if known := b.fields[key]; known != nil {
		return known
	}
	var t *Term
	switch record.Op {
	case Const: // a record that was set to zero
		t = record
	case Select:
		t = b.choose(record.X, b.field(record.Y, field), b.field(record.Z, field))
	case After:
		t = b.after(record.Loop, b.field(record.X, field))
	case Phi:
		return b.phiField(key)
	case Load:
		key.Op, key.X, key.Var, key.N = Load, b.partAddr(record.X, field), nil, record.N
		return b.intern(key)
	default:
		return b.intern(key)
	}
	b.fields[key] = t
	return t
}

func (b *terms) phi(loop *Loop, first *Term) *Term {
	t := b.fresh(Term{shape: shape{Op: Phi, X: first}, Loop: loop})
	t.Base = first.Base
	loop.Phis = append(loop.Phis, t)
	return t
}

// phiField follows one field of a record that a loop changes.
func (b *terms) phiField(key shape) *Term {
	record := key.X
	first := b.field(record.X, key.Var)
	if record.Y != nil && unchanged(record, key.Var) {
		return first
	}
	// A value that a loop replaces by a part of itself, as in s = s(2:), would have parts without end.
	const deepest = 16
	if record.N >= deepest {
		return b.unknown()
	}
	part := b.phi(record.Loop, first)
	part.Var, part.Of, part.N = key.Var, record.Of, record.N+1
	b.fields[key] = part
	if record.Y != nil {
		b.close(part, b.field(record.Y, key.Var))
	} else {
		b.parts[record] = append(b.parts[record], part)
	}
	return part
}

func unchanged(record *Term, field *front.Var) bool {
	next := record.Y
	for next.Op == With && next.Var != field {
		next = next.X
	}
	return next == record
}

// close gives a Phi the value that it has in the next iteration.
func (b *terms) close(phi, next *Term) {
	phi.Y = next
	for _, part := range b.parts[phi] {
		b.close(part, b.field(next, part.Var))
	}
}

func (b *terms) after(loop *Loop, value *Term) *Term {
	if value.born <= loop.born || value.Op == Address || value.Op == Unknown {
		return value
	}
	if value.Op == With {
		return b.with(b.after(loop, value.X), value.Var, b.after(loop, value.Y))
	}
	t := b.fresh(Term{shape: shape{Op: After, X: value}, Loop: loop})
	// A loop that swaps or replaces a pointer leaves it open what it points to.
	if value.Op != Phi || value.Y == nil || value.Y.Base == value.Base {
		t.Base = value.Base
	}
	return t
}

// settle completes Deps, which a Phi hands back to the terms made before its
// next value was known.
func (b *terms) settle() {
	for changed := true; changed; {
		changed = false
		for _, t := range b.all {
			deps := t.deps()
			if t.Op == Phi {
				deps |= t.Deps
			}
			if deps != t.Deps {
				t.Deps, changed = deps, true
			}
		}
	}
}

// element moves a pointer by a number of elements. A row keeps its subscript even if that is 0.
func (b *terms) element(pointer, index, size *Term, t *front.Type) *Term {
	if asPointer(pointer); index.Is(0) && t.Kind != front.Array {
		return pointer
	}
	addr := b.intern(shape{Op: Element, X: pointer, Y: index, Z: size})
	addr.Base, addr.Type = pointer.Base, cmp.Or(addr.Type, t)
	return addr
}

// asPointer takes a value that unseen code has set, without a type, for the pointer that it is used as.
func asPointer(t *Term) *Term {
	if t.Base == nil && t.Op == Input {
		t.Pointer, t.Base = true, t
	}
	return t
}

// partAddr is fieldAddr for the fields that stand for elements too.
func (b *terms) partAddr(object *Term, part *front.Var) *Term {
	if i := slices.Index(entries[:], part); i >= 0 {
		return b.intern(shape{Op: FieldAddr, X: object, Var: part, N: -1})
	}
	return b.fieldAddr(object, part)
}

// now dates the terms that are made from here on: they are born later.
func (b *terms) now() int { return len(b.all) }
