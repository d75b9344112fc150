package symex

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/ir"
)

// askFor notes that the body of a callee would have been of use, in case another unit has it.
func (x *executor) askFor(in *ir.Instr, fn *front.Func, args []*Term) {
	if x.Alone || fn.Body != nil || fn.Model || fn.Implicit || fn.Defaulted {
		return
	}
	if x.Device || x.isConcurrent() || slices.ContainsFunc(args, x.isOnDevice) {
		x.unit.Ask(fn, front.Always)
		if x.unit.BesideIsCut && fn.Pos.Tag() != 0 {
			x.unit.CheckedInPart(x.outermostNode(in).Pos(), "calls into too many other files")
		}
	} else if x.AllAccesses {
		x.unit.Ask(fn, front.IfOffloads)
	} else if !x.Constructs && (slices.ContainsFunc(args, x.leadsToData) || isBuffer(fn.Type.Elem)) {
		x.unit.Ask(fn, front.IfUsesGPU)
	}
}

// leadsToData reports whether a value points to a known array, or to a variable
// that holds a pointer to one. Of other memory the callee's own unit knows as much as this one.
func (x *executor) leadsToData(value *Term) bool {
	for ; value.Op == With; value = value.X {
		if x.leadsToData(value.Y) {
			return true
		}
	}
	switch o := value.Target(); {
	case o == nil || o.Storage == ir.Elsewhere || o.Storage == ir.Handle:
		return false
	case o.Type() == nil:
		return o.Storage != ir.Static // a string
	case o.Type().Kind == front.Array:
		return o.Type().Element().Kind != front.Char
	case isBuffer(o.Type()): // allocate(&p)
		return true
	}
	c := x.followed(value, false)
	if c == nil || !c.isKnown() {
		return false
	}
	held := x.whole(c, nil)
	for ; held.Op == With; held = held.X {
		if o := held.Y.Target(); o != nil && o.Storage >= ir.Malloc && o.Storage <= ir.Managed {
			return true
		}
	}
	return false
}

// isBuffer reports whether t is a pointer to numbers, or to memory of no type.
func isBuffer(t *front.Type) bool {
	return t.Kind == front.Pointer && (t.Elem.Kind == front.Void || t.Elem.IsArithmetic() && t.Elem.Kind != front.Char)
}

// isOnDevice reports whether a value points to memory that a GPU's runtime knows.
func (x *executor) isOnDevice(value *Term) bool {
	o := value.Target()
	return o != nil && ir.DeviceHeap <= o.Storage && o.Storage <= ir.Managed
}
