// Package symex runs a function's IR on symbols instead of values.
//
// The result is a Trace: the function's memory accesses, constructs, library
// calls and launches in program order, with its callees inlined. Every address
// and condition in it is a Term over the thread index, the inputs and the
// variables of the loops around it. Each statement is visited once: branches are
// joined by Select terms, and what a loop changes becomes a Phi. Questions about
// a trace are answered by putting numbers in (see Machine), so every answer
// comes with the threads that show it.
package symex

import (
	"sync"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/ir"
)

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
	FuncRef // Func
	Ask     // the ir.Position N among OpenMP's threads and teams, where it stands In
	Copy    // the device's copy of what the host has at X

	Element   // the address Y elements of Z bytes on from X
	FieldAddr // the address of the field Var in the object at X
	Field     // the field Var of the value X
	With      // the value X with its field Var set to Y

	ToFloat // the integer X as a floating value
	ToInt   // the floating value X as an integer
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
	OnSync   // what another thread may have left for this one, under a lock or an atomic
	OnMember // the number of one of OpenMP's threads or teams

	OnThread = OnThreadX | OnThreadY | OnThreadZ
	// Varying is what may make a value differ between the threads of a block.
	Varying = OnThread | OnData | OnUnknown
)

// Width is the representation of an integer. The zero value is 64 signed bits.
type Width struct {
	Bits     uint8
	Unsigned bool
	Float    bool // it is no integer at all: the operands of a comparison are floating values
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
	Deps Deps
	// Type is that of an Element, or of an Input that has one.
	Type *front.Type
	// In is where an Unknown, an Input or an Ask was made.
	In *Scope
	// Of is the address of the variable whose value a Phi, an Unknown or an Input is, if it has one.
	Of     *Term
	Origin Origin
	// Tracked is set on the address of a variable that has private copies, or is one.
	Tracked bool
	// Holder is the first variable that an Input was stored in, which names it.
	Holder *front.Var

	cell *cell // of an address whose contents are followed
	// born dates the latest of the unknowns that the term is made of.
	born int
	id   int
}

// shape is what identifies a term.
type shape struct {
	Op      Op
	Width   Width
	Pointer bool // of an Input, Load or Field
	N       int64
	X, Y, Z *Term
	Var     *front.Var
	Func    *front.Func
}

// Origin says more of where a value comes from.
type Origin uint8

const (
	Anywhere  Origin = iota
	Parameter        // an Input that is the same throughout the trace
	Reference        // likewise, and it is the address of Var
	Settled          // an Input that all threads see alike in the variable Of, once they have waited
	Synced           // an Input or a Load that was read atomically or under a lock
	Unset            // an Unknown that was read from the variable Of before anything set it
	Counts           // a Phi that is a counter of its loop
	Exchanged        // an Unknown that comes from other lanes of the warp
	Voted            // likewise, and all lanes get the same
)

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
func (t *Term) Walk(visit func(*Term) bool) {
	if t == nil {
		return
	} else if t.X == nil && t.Y == nil && t.Z == nil {
		visit(t)
		return
	}
	v := visits.Get().(*visited)
	if v.walks++; v.walks == 0 {
		*v = visited{walks: 1}
	}
	v.walk(t, visit)
	visits.Put(v)
}

// visited holds for each term the number of the last walk that met it. It is used again,
// so that a short walk in a long trace costs no more than in a short one.
type visited struct {
	last  []uint32
	walks uint32
}

var visits = sync.Pool{New: func() any { return new(visited) }}

func (v *visited) walk(t *Term, visit func(*Term) bool) {
	if t == nil {
		return
	} else if t.id >= len(v.last) {
		v.last = append(v.last, make([]uint32, t.id+1)...)
	} else if v.last[t.id] == v.walks {
		return
	}
	if v.last[t.id] = v.walks; visit(t) {
		v.walk(t.X, visit)
		v.walk(t.Y, visit)
		v.walk(t.Z, visit)
	}
}

func (v *visited) has(t *Term) bool { return t.id < len(v.last) && v.last[t.id] == v.walks }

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
		if t.Origin == Synced {
			return OnInput | OnSync
		}
		return OnInput
	case Ask:
		return OnInput | OnMember
	case Address:
		if t.Object.Storage == ir.Shared {
			return OnShared
		}
	case Copy:
		return OnInput
	case Load:
		kept := deps & (OnLoop | OnUnknown)
		if t.Origin == Synced {
			kept |= OnSync
		}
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
