package consteval

import (
	"math"

	"github.com/hpcvet/hpcvet/front"
)

type valueKind uint8

const (
	noValue valueKind = iota // the run has failed, or it is a constant whose value is not modelled
	integer                  // a null pointer too
	floating
	aggregate // slots has an array's elements, or a class's bases and then its fields
	function
	reference // to slots[n]; what an lvalue evaluates to
	pointer   // likewise
)

// access says what comes of reading through a reference or pointer.
type access uint8

const (
	writable access = iota // the object was made by this evaluation
	readable
	folded    // it has a value, but reading it is no constant expression
	atRunTime // from here on there are no slots
	unknowable
)

type value struct {
	kind      valueKind
	access    access
	transient bool  // the address of something that does not last as long as the program
	n         int64 // an integer, the bits of a float, or an index
	slots     []value
	object    front.Object // the class of an aggregate, or the function
}

func intValue(n int64) value { return value{kind: integer, n: n} }

func boolValue(b bool) value {
	if b {
		return intValue(1)
	}
	return intValue(0)
}

func floatValue(f float64) value { return value{kind: floating, n: int64(math.Float64bits(f))} }

func (v value) float() float64 { return math.Float64frombits(uint64(v.n)) }

func (v value) as(kind valueKind) value {
	v.kind = kind
	return v
}

// temporary returns a reference to a new object.
func temporary(v value) value { return value{kind: reference, transient: true, slots: []value{v}} }

// imported takes in a value that the front end has worked out.
func (r *run) imported(v front.Value) value {
	switch {
	case v.Constant == front.Maybe && !v.Known:
		return r.giveUp()
	case v.Constant == front.No && !v.Known:
		return r.reject()
	case v.Constant != front.Yes:
		r.disputed = true
	}
	if !v.Known {
		return value{}
	}
	if v.IsFloat {
		return floatValue(v.Float)
	}
	return intValue(v.Int)
}

// slot returns the object that a reference designates, or nil if it is out of reach.
func (r *run) slot(ref value) *value {
	switch {
	case ref.kind != reference:
		r.stuck()
	case ref.access == atRunTime:
		r.reject()
	case ref.access == unknowable:
		r.giveUp()
	case uint64(ref.n) >= uint64(len(ref.slots)):
		r.reject()
	default:
		r.notConstant = r.notConstant || ref.access == folded
		return &ref.slots[ref.n]
	}
	return nil
}

// rvalue reads v, of type t, if it is a reference. An array decays.
func (r *run) rvalue(v value, t *front.Type) value {
	switch {
	case t.Kind == front.Array && (v.kind == reference || v.kind == aggregate):
		return r.inside(r.materialize(v), 0, true).as(pointer)
	case v.kind != reference:
		return v
	case t.Qual&(front.Volatile|front.Atomic) != 0:
		return r.reject()
	case v.access >= folded && t.Kind == front.Record && isEmpty(t.Class):
		return r.zero(t) // there is nothing to read
	}
	if slot := r.slot(v); slot != nil {
		return r.clone(*slot)
	}
	return value{}
}

func (r *run) materialize(v value) value {
	if v.kind == reference || v.kind == function || r.failed {
		return v
	}
	return temporary(v)
}

// inside returns a reference to a part of an aggregate. From an element, a
// pointer can move to the others.
func (r *run) inside(ref value, index int, isElement bool) value {
	if ref.kind != reference {
		return r.stuck()
	}
	if ref.access >= atRunTime {
		return ref
	}
	if uint64(ref.n) >= uint64(len(ref.slots)) {
		return r.reject()
	}
	whole := ref.slots[ref.n]
	if whole.kind != aggregate || index >= len(whole.slots) {
		return value{kind: reference, access: unknowable}
	}
	if ref.slots, ref.n = whole.slots, int64(index); !isElement {
		ref.slots, ref.n = whole.slots[index:index+1], 0
	}
	return ref
}

func (r *run) clone(v value) value {
	if v.kind != aggregate {
		return v
	}
	if !r.spend(len(v.slots)) {
		return value{}
	}
	slots := make([]value, len(v.slots))
	for i, slot := range v.slots {
		slots[i] = r.clone(slot)
	}
	v.slots = slots
	return v
}

func (r *run) store(ref, v value) value {
	slot := r.slot(ref)
	if slot == nil {
		return value{}
	}
	if ref.access != writable {
		return r.reject()
	}
	overwrite(slot, v)
	return ref
}

// overwrite keeps an aggregate's storage, to which pointers may point.
func overwrite(slot *value, v value) {
	if slot.kind != aggregate || v.kind != aggregate || slot.object != v.object || len(slot.slots) != len(v.slots) {
		*slot = v
		return
	}
	for i := range v.slots {
		overwrite(&slot.slots[i], v.slots[i])
	}
}

// truth converts a loaded value to bool.
func (r *run) truth(v value) (holds, ok bool) {
	switch v.kind {
	case integer:
		return v.n != 0, true
	case floating:
		return v.float() != 0, true
	case pointer, function:
		r.notConstant = r.notConstant || v.access == atRunTime && v.transient
		return true, true
	}
	r.stuck()
	return false, false
}

// constant is the storage of a const or constexpr variable.
type constant struct {
	slots   [1]value
	verdict verdict
}

// variable returns a reference to a variable.
func (r *run) variable(v *front.Var) value {
	if r.frame != nil {
		if ref, ok := r.frame.lookup(v); ok {
			return ref
		}
	}
	ref := value{kind: reference, access: atRunTime, transient: v.Automatic() || v.ThreadLocal}
	t := v.Type
	switch {
	case !t.Known() || v.Kind == front.Field || v.Templated && v.Kind == front.StaticMember:
		return r.giveUp()
	case v.Kind == front.Param || !v.Constexpr && !t.IsConst() && !t.IsReference():
		r.disputed = r.disputed || t.IsReference() // C++23 allows naming it
		return ref
	}
	c := r.constant(v)
	switch {
	case t.IsReference() && !c.verdict.failed && c.slots[0].kind >= function:
		r.notConstant = r.notConstant || c.verdict.notConstant || c.slots[0].transient && c.slots[0].access != writable
		if ref = c.slots[0]; ref.access == writable { // a temporary that it keeps alive
			ref.access, r.disputed = readable, true
		}
	case c.verdict.unsure || c.verdict.failed && v.Constexpr: // the compiler's error is at the declaration
		ref.access = unknowable
	case c.verdict.failed || t.IsReference():
		r.disputed = r.disputed || t.IsReference()
	case v.Memory > front.OrdinaryMemory && !v.Constexpr && !t.IsInteger(): // the host can write device memory
	default:
		ref.access, ref.slots = folded, c.slots[:]
		usable := r.Language == front.CXX && (t.IsInteger() || t.Kind == front.Enumeration) && !c.verdict.notConstant
		if v.Constexpr || usable {
			ref.access = readable
		}
		r.disputed = r.disputed || c.verdict.disputed
	}
	return ref
}

// constant evaluates a variable's initialiser, once.
func (ev *Evaluator) constant(v *front.Var) *constant {
	if c := ev.constants[v]; c != nil {
		return c
	}
	c := &constant{verdict: verdict{failed: true, unsure: true}} // the answer for a cycle
	if ev.Env.NeedInit(v); v.Init == nil {
		// It may get one later. An extern variable's value is not the compiler's to see.
		c.verdict.unsure = !v.Extern && v.Kind != front.StaticMember || v.Model && v.Kind == front.StaticMember
		return c
	}
	if ev.constants == nil {
		ev.constants = map[*front.Var]*constant{}
	}
	ev.constants[v] = c
	r := ev.start()
	c.slots[0] = r.initialize(v.Type, v.Init)
	c.verdict = r.verdict
	return c
}
