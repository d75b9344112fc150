package symex

import "github.com/hpcvet/hpcvet/internal/ir"

// A variable that has private copies is tracked, and so are they: all its
// accesses are events, in serial code too, and so is all else that may set it.

// slot makes a variable.
func (x *executor) slot(in *ir.Instr) *Term {
	o := &Object{Storage: ir.Stack, Var: in.Var, Bytes: x.get(in.X), Original: x.get(in.Y), PerThread: in.Has(ir.PerThread), Made: in, In: x.scope, Site: x.frame.site}
	addr := x.address(o)
	if x.Constructs && !x.AllAccesses {
		addr.Tracked = in.Has(ir.Tracked)
		if o.Original != nil && o.Original.Origin == Reference {
			o.Original.Tracked = true
		}
	}
	return addr
}

// maySet notes that what a pointer leads to may get a value by no access of its own. value may be nil.
func (x *executor) maySet(in *ir.Instr, pointer, value *Term) {
	if pointer.Base != nil && pointer.Base.Tracked {
		e := x.emit(Set, in)
		e.Addr, e.Value = pointer, value
	}
}

// noteStore notes what a store does to tracked variables beyond its access.
// Once an address is in a pointer variable, not all writes through that are told apart.
func (x *executor) noteStore(in *ir.Instr, addr, value *Term) {
	if in.Has(ir.Quiet) && !in.Has(ir.Presumed) {
		x.maySet(in, addr, value)
	}
	if in.Y.Op != ir.Param {
		x.maySet(in, value, nil)
	}
}

// isUnset reports whether an address is that of a local variable or a new allocation, whose numbers have never been set.
func (x *executor) isUnset(addr *Term) bool {
	o := addr.Object
	if o == nil || o.Made == nil || x.versions[class{base: addr}] > 0 || o.Made.Op == ir.Slot && !o.Made.Type.Element().IsArithmetic() {
		return false
	}
	c := x.followed(addr, false)
	if c == nil || c.isArray() || o.Made.Op == ir.Alloc {
		return c == nil || !c.isKnown() && !c.wasSet
	}
	value := c.value
	for value != nil && value.Op == Phi {
		value = value.X
	}
	return value == nil || value.Origin == Unset
}
