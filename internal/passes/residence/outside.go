package residence

import "github.com/hpcvet/hpcvet/front"

// Large Fortran programs map their arrays once, far from the procedures that use them:
//
//	u(:, 1) = inflow
//	!$acc parallel loop present(u)
//
// The clause shows that there is a copy, so the write before it is stale there whoever made that copy.
// This needs arguments that do not alias, and a program whose updates show that it has no managed memory.

func isUpdate(d *front.Directive) bool { return d.Name == "update" || d.Name == "target update" }

// isHeldOutside reports whether the writes to an object are kept for a copy that code out of sight may have made.
func (r *run) isHeldOutside(o object) bool {
	return r.trustsClauses && (o.presence == unknown || o.presence == supposedAbsent) && o.mapping == nil
}

// blurHeldOutside follows a call that may update such memory under another name.
func (r *run) blurHeldOutside() {
	for _, p := range r.heldOutside {
		if o := r.object(p); r.isHeldOutside(o) && len(o.onHost)+len(o.onDevice) > 0 {
			r.blur(p)
		}
	}
}

// namesArray reports whether an access is written as an array, a section or an element.
func namesArray(at front.Node) bool {
	_, isElement := at.(*front.ArrayRef)
	e, isExpr := at.(front.Expr)
	return isElement || isExpr && e.Type().Kind == front.Array
}
