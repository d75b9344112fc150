package symex

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/ir"
)

// askFor notes that the body of a callee would have been of use, in case another unit has it.
func (x *executor) askFor(in *ir.Instr, fn *front.Func, args []*Term) {
	if fn.Body != nil || fn.Model || fn.Implicit || fn.Defaulted {
		return
	}
	if x.Device || x.isConcurrent() || slices.ContainsFunc(args, x.isOnDevice) {
		x.unit.Ask(fn, front.Always)
		if x.unit.BesideIsCut && fn.Pos.Tag() != 0 {
			x.unit.CheckedInPart(x.outermostNode(in).Pos(), "calls into too many other files")
		}
	} else if !x.Constructs || x.AllAccesses {
		x.unit.Ask(fn, front.IfParallel)
	}
}

// isOnDevice reports whether a value points to memory that a GPU's runtime knows.
func (x *executor) isOnDevice(value *Term) bool {
	o := value.Target()
	return o != nil && ir.DeviceHeap <= o.Storage && o.Storage <= ir.Managed
}
