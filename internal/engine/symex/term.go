// Package symex runs a function on symbols instead of values.
//
// The result is a Trace: the function's memory accesses, barriers, library
// calls and launches in program order, with its callees inlined. Every address
// and condition in it is a Term over the thread index, the inputs and the
// variables of the loops around it. Each statement is visited once: branches are
// joined by Select terms, and what a loop changes becomes a Phi. Questions about
// a trace are answered by putting numbers in (see Machine), so every answer
// comes with the threads that show it.
package symex

import "github.com/hpcvet/hpcvet/front"

// Op says what a term is.
type Op uint8

const (
	Unknown Op = iota // a value that nothing may be concluded from
	Const
	ThreadIdx // N is the axis here and in the next three
	BlockIdx
	BlockDim
	GridDim
	WarpSize
	Input   // a parameter or other value that comes from outside
	Address // of Object
	Load    // what is at the address X
	Mix     // a function of X and Y that is not modelled, told apart by N
	Phi     // the value of a variable of Loop: X at first, then Y
	After   // X as Loop leaves it
	Select  // X ? Y : Z
	Group   // a cooperative group of N threads; see WholeBlock

	FieldAddr // the address of the field Var in the object at X
	Field     // the field Var of the value X
	With      // the value X with its field Var set to Y

	ToFloat // the integer X as a floating value
	Ratio   // the integers X and Y divided as floating values
	Convert // X wrapped to Width
	Not
	Add
	Sub
	Mul
	Div
	Rem
	Shl
	Shr
	BitAnd
	BitOr
	BitXor
	Less
	Equal
	And
	Or
)

// Values of N in a Group that is not a tile.
const (
	WholeBlock = -1
	WholeGrid  = -2
)

// Deps is a set of the things that a term depends on.
type Deps uint16

const (
	OnThreadX Deps = 1 << iota
	OnThreadY
	OnThreadZ
	OnData // memory at an address that differs between threads
	OnBlock
	OnShape // blockDim or gridDim
	OnInput // a parameter, or memory at an address common to the block
	OnLoop
	OnUnknown
	OnShared // the address of shared memory

	OnThread = OnThreadX | OnThreadY | OnThreadZ
	// Varying is what may make a value differ between the threads of a block.
	Varying = OnThread | OnData | OnUnknown
)

// Width is the representation of an integer. The zero value is 64 signed bits.
type Width struct {
	Bits     uint8
	Unsigned bool
}

// Term is a symbolic value. Terms are shared, so two that are built alike are
// the same pointer.
type Term struct {
	shape
	Object *Object
	Loop   *Loop
	// Base is the pointer that an address is derived from, or nil.
	Base *Term
	// Deps is complete once the trace is.
	Deps   Deps
	unseen bool // it is the unknown value of a cell, which nothing has loaded yet
	id     int
}

// shape is what identifies a term.
type shape struct {
	Op      Op
	Width   Width
	Pointer bool // of an Input, Load or Field
	N       int64
	X, Y, Z *Term
	Var     *front.Var
}

// Int returns the value of a constant.
func (t *Term) Int() (int64, bool) { return t.N, t.Op == Const }

// Is reports whether t is the constant n.
func (t *Term) Is(n int64) bool { return t.Op == Const && t.N == n }

// Bare returns t without the conversions around it.
func (t *Term) Bare() *Term {
	for t.Op == Convert {
		t = t.X
	}
	return t
}

// IsSharedLoad reports whether t is read from shared memory.
func (t *Term) IsSharedLoad() bool { return t.Op == Load && t.X.Deps&OnShared != 0 }

// IsOutside reports whether t is a value that the code gets from elsewhere.
func (t *Term) IsOutside() bool { return t.Op == Input || t.Op == Load || t.Op == Field }

// Target returns the object that the address t points into, or nil.
func (t *Term) Target() *Object {
	if t == nil || t.Base == nil {
		return nil
	}
	return t.Base.Object
}

// Walk calls visit once for t and for each term below it, as far as visit
// returns true.
func (t *Term) Walk(visit func(*Term) bool) { t.walk(new(termSet), visit) }

// termSet has a bit for each term of one trace.
type termSet []uint64

func (s termSet) has(t *Term) bool { return t.id/64 < len(s) && s[t.id/64]>>(t.id%64)&1 != 0 }

func (s *termSet) add(t *Term) {
	if more := t.id/64 + 1 - len(*s); more > 0 {
		*s = append(*s, make(termSet, more)...)
	}
	(*s)[t.id/64] |= 1 << (t.id % 64)
}

func (t *Term) walk(seen *termSet, visit func(*Term) bool) {
	if t == nil || seen.has(t) {
		return
	}
	seen.add(t)
	if visit(t) {
		t.X.walk(seen, visit)
		t.Y.walk(seen, visit)
		t.Z.walk(seen, visit)
	}
}

// Has reports whether match holds for t or a term below it.
func (t *Term) Has(match func(*Term) bool) bool {
	found := false
	t.Walk(func(t *Term) bool {
		found = found || match(t)
		return !found
	})
	return found
}

// Uses reports whether t is computed from what is loaded from addr, other than
// by using that as a subscript.
func (t *Term) Uses(addr *Term) (uses bool) {
	t.Walk(func(t *Term) bool {
		uses = uses || t.Op == Load && t.X == addr
		return t.Op != Load && !uses
	})
	return uses
}

// Storage says where an object lives and who releases it.
type Storage uint8

const (
	Stack        Storage = iota // a local variable or a temporary
	Static                      // a host global, or a string literal
	Shared                      // __shared__
	DeviceStatic                // __device__ or __constant__
	Malloc
	New
	Container // the elements of a standard container
	Pinned
	Device
	Managed
	Handle // a stream or an event
	Elsewhere
)

// Pageable reports whether s is ordinary host memory, which the device cannot reach.
func (s Storage) Pageable() bool { return s == Stack || s == Static || Malloc <= s && s <= Container }

// Object is a piece of memory: a variable, or what one call allocated.
type Object struct {
	Storage Storage
	Var     *front.Var
	Node    front.Node // the allocation
	Bytes   *Term      // nil if unknown
	Dynamic bool       // extern __shared__, sized by the launch
	// Owned is set for memory that a library object releases.
	Owned bool

	// answers holds what unseen code has said when it was given the object's address.
	answers []*Term
	id      int
	slot    int // of a Stack object in a state; -1 once it is out of scope
}

// Pos returns where the object is declared or allocated, or NoPos for a temporary.
func (o *Object) Pos() front.Pos {
	switch {
	case o.Var != nil:
		return o.Var.Pos
	case o.Node != nil:
		return o.Node.Pos()
	}
	return front.NoPos
}

// String says what kind of memory the object is, to complete "it points to".
func (o *Object) String() string {
	name := "an object"
	if o.Var != nil {
		name = "'" + o.Var.Name + "'"
	}
	switch {
	case o.Storage == Stack:
		return name + " on the host's stack"
	case o.Storage == Static && o.Var == nil:
		return "a string literal on the host"
	case o.Storage == Static:
		return "the host variable " + name
	case o.Storage == Container:
		return "the elements of " + name + " in host memory"
	case o.Storage == New:
		return "host memory from new"
	case o.Owned:
		return "the elements of " + name + " in device memory"
	case o.Var != nil:
		return "the GPU variable " + name
	}
	kind := [...]string{Malloc: "host", Pinned: "pinned host", Device: "device", Managed: "managed", Elsewhere: ""}[o.Storage]
	return kind + " memory from " + front.Callee(o.Node).Name
}

func (t *Term) operandDeps() (deps Deps) {
	for _, operand := range [...]*Term{t.X, t.Y, t.Z} {
		if operand != nil {
			deps |= operand.Deps
		}
	}
	return deps
}

// deps works out what t depends on from its operands.
func (t *Term) deps() Deps {
	deps := t.operandDeps()
	switch t.Op {
	case Unknown:
		return OnUnknown
	case ThreadIdx:
		return OnThreadX << t.N
	case BlockIdx:
		return OnBlock
	case BlockDim, GridDim:
		return OnShape
	case Input:
		return OnInput
	case Address:
		if t.Object.Storage == Shared {
			return OnShared
		}
	case Load:
		kept := deps & (OnLoop | OnUnknown)
		if deps&(OnThread|OnData) != 0 {
			return kept | OnData
		}
		return kept | OnInput
	case Phi:
		return deps | OnLoop
	case After:
		return deps | OnLoop | t.Loop.Deps()
	case Less, Equal:
		return deps &^ OnShared
	}
	return deps
}

func widthOf(t *front.Type) Width {
	switch t.Kind {
	case front.Char, front.SChar, front.UChar, front.Char8:
		return Width{8, t.IsUnsigned()}
	case front.Short, front.UShort, front.Char16:
		return Width{16, t.IsUnsigned()}
	case front.Int, front.UInt, front.WChar, front.Char32, front.Enumeration:
		return Width{32, t.IsUnsigned()}
	}
	return Width{Unsigned: t.IsUnsigned()}
}

func (w Width) size() uint8 {
	if w.Bits == 0 {
		return 64
	}
	return w.Bits
}

func (w Width) wrap(n int64) int64 {
	shift := 64 - w.size()
	if w.Unsigned {
		return int64(uint64(n) << shift >> shift)
	}
	return n << shift >> shift
}

// commonWidth applies the usual arithmetic conversions.
func commonWidth(a, b Width) Width {
	a, b = a.promoted(), b.promoted()
	switch {
	case a.size() > b.size():
		return a
	case a.size() < b.size():
		return b
	}
	return Width{a.Bits, a.Unsigned || b.Unsigned}
}

func (w Width) promoted() Width {
	if w.size() < 32 {
		return Width{Bits: 32}
	}
	return w
}

// compute applies a binary operator without wrapping. It fails where C leaves
// the result undefined.
func compute(op Op, w Width, a, b int64) (n int64, ok bool) {
	switch op {
	case Add:
		return a + b, true
	case Sub:
		return a - b, true
	case Mul:
		return a * b, true
	case Div, Rem:
		switch {
		case b == 0:
			return 0, false
		case w.Unsigned && op == Div:
			return int64(uint64(a) / uint64(b)), true
		case w.Unsigned:
			return int64(uint64(a) % uint64(b)), true
		case op == Div:
			return a / b, true
		}
		return a % b, true
	case Shl, Shr:
		switch {
		case b < 0 || b >= int64(w.size()):
			return 0, false
		case op == Shl:
			return a << b, true
		case w.Unsigned:
			return int64(uint64(a) >> b), true
		}
		return a >> b, true
	case BitAnd:
		return a & b, true
	case BitOr:
		return a | b, true
	case BitXor:
		return a ^ b, true
	case Less:
		if w.Unsigned {
			return truth(uint64(a) < uint64(b)), true
		}
		return truth(a < b), true
	case Equal:
		return truth(a == b), true
	case And:
		return truth(a != 0 && b != 0), true
	case Or:
		return truth(a != 0 || b != 0), true
	}
	return 0, false
}

func truth(b bool) int64 {
	if b {
		return 1
	}
	return 0
}
