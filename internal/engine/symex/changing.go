package symex

import (
	"slices"

	"github.com/hpcvet/hpcvet/internal/engine/effects"
	"github.com/hpcvet/hpcvet/internal/ir"
)

// A loop needs a Phi for each cell that it changes, and only a run shows them all. What a run
// has found is remembered, so that a nest of loops is not run twice over for each level.

// assignedIn lists the cells from outside a loop or construct that it is seen to assign.
func (x *executor) assignedIn(in *ir.Instr) (cells []*cell) {
	if x.stores == nil {
		x.stores = map[*ir.Instr][]*ir.Instr{}
	}
	stores, known := x.stores[in]
	if !known {
		stores = storesIn(in.Body, in.ID)
		x.stores[in] = stores
	}
	x.steps += len(stores) / 4
	var candidates []*cell
	for _, c := range x.changedBy[placed{in, x.frame.path}] {
		if c = x.remade(c); c != nil {
			candidates = append(candidates, c)
		}
	}
	for _, store := range stores {
		addr := x.addressOutside(store.X, in.ID)
		if addr == nil {
			continue
		}
		if c := x.cellAt(addr, store.Type, addr.Origin == Reference || addr.Object.Type() != nil); c != nil && (c.onStack() || x.mayHold(c)) {
			candidates = append(candidates, c)
		}
	}
	x.snapshots++
	for _, c := range candidates {
		if c.seen != x.snapshots {
			c.seen, cells = x.snapshots, append(cells, c)
		}
	}
	return cells
}

// withOutputs adds the thread's own variables that Fortran procedures in a loop may set, which spares a run to find them.
func (x *executor) withOutputs(loop *ir.Instr, cells []*cell) []*cell {
	if x.frame.fn.Source.Fortran == nil {
		return cells
	}
	outputs, known := x.outputs[loop]
	if !known {
		ir.Walk(loop.Body, func(in *ir.Instr) bool {
			for i := 0; in.Op == ir.Call && in.Func != nil && i < len(in.Args) && x.program.HasBody(in.Func); i++ {
				arg := in.Args[i]
				isOlder := arg.Op == ir.Param || arg.Op == ir.Slot && arg.ID < loop.ID
				if isOlder && !in.ReadOnly.Has(i) && x.program.Effects(in.Func).Param(i)&(effects.Writes|effects.Escapes) == effects.Writes {
					outputs = append(outputs, arg)
				}
			}
			return true
		})
		if x.outputs == nil {
			x.outputs = map[*ir.Instr][]*ir.Instr{}
		}
		x.outputs[loop] = outputs
	}
	for _, arg := range outputs {
		addr := x.get(arg)
		if addr.Op != Address || x.isShared(addr) {
			continue
		}
		if c := x.followed(addr, false); c != nil && c.onStack() && c.typ != nil && c.typ.IsScalar() && !slices.Contains(cells, c) {
			cells = append(cells, c)
		}
	}
	return cells
}

// storesIn lists the stores of a body to variables, and to their fields, that are older than the instruction id.
func storesIn(body []*ir.Instr, id int32) (stores []*ir.Instr) {
	seen := map[*ir.Instr]bool{}
	ir.Walk(body, func(in *ir.Instr) bool {
		if in.Op != ir.Store || seen[in.X] {
			return true
		}
		root := in.X
		for root.Op == ir.FieldAddr && root.ID > id {
			root = root.X
		}
		if root.Op.IsConstant() || root.ID < id {
			seen[in.X], stores = true, append(stores, in)
		}
		return true
	})
	return stores
}

// addressOutside works out the address of a store that storesIn has listed, ahead of its turn.
func (x *executor) addressOutside(addr *ir.Instr, id int32) *Term {
	switch {
	case addr.Op.IsConstant():
		return x.get(addr)
	case addr.ID < id:
		return x.frame.results[addr.ID]
	}
	if object := x.addressOutside(addr.X, id); object != nil {
		return x.fieldAddr(object, addr.Var)
	}
	return nil
}

// withChanged adds to a list the other cells that have changed since a mark, and remembers them for the loop's next run.
func (x *executor) withChanged(in *ir.Instr, listed []*cell, m mark) []*cell {
	changes := x.changes(m)
	x.snapshots++
	for _, c := range listed {
		c.seen = x.snapshots
	}
	all := slices.Clip(listed)
	for _, c := range changes {
		if c.cell.seen != x.snapshots && c.value != nil {
			all = append(all, c.cell)
		}
	}
	if len(all) > len(listed) {
		if x.changedBy == nil {
			x.changedBy = map[placed][]*cell{}
		}
		x.changedBy[placed{in, x.frame.path}] = all
	}
	return all
}

// placed is an instruction as one chain of calls reaches it.
type placed struct {
	*ir.Instr
	path int64
}

// remade returns the cell that stands for one of an earlier run, or nil. What a
// run that was thrown away has made is gone, but this one has made the same variables.
func (x *executor) remade(c *cell) *cell {
	if c.addr.born <= x.oldest {
		return c
	}
	if c.parent == nil {
		return x.remadeVariable(c.addr.Object)
	}
	switch whole := x.remade(c.parent); {
	case whole == nil:
		return nil
	case c.addr == c.parent.addr:
		return x.firstEntry(whole)
	case c.addr.Op == FieldAddr:
		return x.followed(x.fieldAddr(whole.addr, c.addr.Var), false)
	default:
		return x.followed(x.element(whole.addr, c.addr.Y, c.addr.Z, c.addr.Type), false)
	}
}

func (x *executor) remadeVariable(o *Object) *cell {
	if o == nil || o.Made == nil || o.Made.Op != ir.Slot {
		return nil
	}
	f := x.frame
	for f.site.Depth() > o.Site.Depth() {
		f = f.parent
	}
	if int(o.Made.ID) >= len(f.results) {
		return nil
	}
	if addr := f.results[o.Made.ID]; addr != nil && addr.Op == Address && addr.Object.Made == o.Made {
		return x.followed(addr, false)
	}
	return nil
}

// spoilsOuterRun reports whether a loop around the current one has no Phi for one of the
// cells. Its run is then thrown away, and with it any further run of the current loop.
func (x *executor) spoilsOuterRun(cells []*cell) bool {
	for outer := x.within; outer != nil; outer = outer.Parent {
		lacks := func(c *cell) bool { return c.addr.born <= outer.born && !slices.Contains(outer.changing, c) }
		if outer.spoilt = outer.spoilt || outer.mayRunAgain && slices.ContainsFunc(cells, lacks); outer.spoilt {
			return true
		}
	}
	return false
}
