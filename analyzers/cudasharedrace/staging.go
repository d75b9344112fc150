package cudasharedrace

import (
	"slices"

	"github.com/hpcvet/hpcvet/internal/engine/symex"
	"github.com/hpcvet/hpcvet/internal/ir"
	"github.com/hpcvet/hpcvet/internal/passes/threads"
	"github.com/hpcvet/hpcvet/internal/rules/sharedmemory"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// checkStaging reports a batch that the threads bring in together and then each go through, with bounds that no sample can work out.
// Nothing else writes the array, so the reads are meant to see what the others have just stored.
//
//	batch[threadIdx.x] = items[start + threadIdx.x];
//	for (int k = first; k < count; k++) use(batch[k]);
func checkStaging(u *unit.Reading, kernel *threads.Kernel) (reported bool) {
	events := kernel.Trace().Events
	if slices.ContainsFunc(kernel.Setups(), func(s *threads.Setup) bool { return s.Block[0].N < 2 }) {
		return false
	}
	writes := map[*symex.Object][]*symex.Event{}
	for _, e := range events {
		if sharedmemory.IsShared(e) && e.Kind != symex.Read {
			writes[e.Addr.Target()] = append(writes[e.Addr.Target()], e)
		}
	}
	if len(writes[nil]) > 0 {
		return false
	}
	lastBarrier := -1
	tried := map[*symex.Term]bool{}
	for _, read := range events {
		if sharedmemory.Synchronises(read) {
			lastBarrier = read.Index
		}
		readsInLoop := read.Kind == symex.Read && sharedmemory.IsShared(read) && read.Addr.Deps&symex.OnLoop != 0
		if !readsInLoop || read.Addr.Target() == nil || tried[read.Addr] {
			continue
		}
		tried[read.Addr] = true
		stores := writes[read.Addr.Target()]
		isJustBefore := len(stores) > 0 && lastBarrier < stores[0].Index && stores[len(stores)-1].Index < read.Index
		if !isJustBefore || !readsOthersItems(read, stores) {
			continue
		}
		if i := slices.IndexFunc(stores, func(write *symex.Event) bool { return supplies(write, read) }); i >= 0 {
			before, at := symex.Meet(stores[i], read)
			f := u.Warnf(at.Pos(), "shared '%s' is read here and written by another thread with no barrier between", nameAt(read, read.Addr.Target()))
			threads.NoteCalls(f.Notef(before.Pos(), "each thread writes its own part here").Between(threads.Sides(stores[i], read)), read)
			return true
		}
	}
	return false
}

// readsOthersItems reports whether each store goes by the thread's index, while the read does not, or steps through more than a thread has stored.
func readsOthersItems(read *symex.Event, stores []*symex.Event) bool {
	isOfThread := func(write *symex.Event) bool {
		return write.Kind == symex.Write && write.Addr.Deps&(symex.OnThreadX|symex.OnData|symex.OnUnknown) == symex.OnThreadX
	}
	for _, write := range stores {
		if !isOfThread(write) || write.Addr.Has(changesAround(read)) {
			return false
		}
	}
	for g := range read.Guard.All() {
		if g.Cond.Op == symex.Equal && g.Cond.Deps&symex.OnThreadX != 0 {
			return false // it may be the thread that stored the element
		}
	}
	if read.Addr.Deps&(symex.OnThreadX|symex.OnData|symex.OnUnknown) == 0 {
		return !isLeftToFew(read)
	}
	isInLoopOfItsOwn := func(write *symex.Event) bool {
		return rowOf(write.Addr) == rowOf(read.Addr) && (write.Addr.Deps&symex.OnLoop != 0 || write.Size != read.Size)
	}
	return goesThroughAll(read) && !slices.ContainsFunc(stores, isInLoopOfItsOwn)
}

// changesAround matches the variables of the loops around e, such as one that switches between two buffers.
func changesAround(e *symex.Event) func(*symex.Term) bool {
	return func(t *symex.Term) bool { return t.Op == symex.Phi && t.Loop.Contains(e) }
}

// isLeftToFew reports whether a test of the thread's index against the loop's may keep each thread to its own element.
func isLeftToFew(read *symex.Event) bool {
	isCounter := func(t *symex.Term) bool {
		return t.Op == symex.Phi && read.Addr.Has(func(part *symex.Term) bool { return part == t })
	}
	for g := range read.Guard.All() {
		if g.Cond.Deps&symex.OnThreadX != 0 && g.Cond.Has(isCounter) {
			return true
		}
	}
	return false
}

// goesThroughAll reports whether threads differ in the address of a read only by where they start a loop that counts up to the same end:
//
//	for (k = threadIdx.x + 1; k < count; k++) use(batch[k]);
func goesThroughAll(read *symex.Event) bool {
	var counter *symex.Term
	variesOtherwise := false
	read.Addr.Walk(func(t *symex.Term) bool {
		if t.Op == symex.Phi && counter == nil && countsToCommonEnd(t, read.Guard) {
			counter = t
		} else if t.Op == symex.Phi || t.IsOutside() || t.Op == symex.ThreadIdx || t.Op == symex.Unknown {
			variesOtherwise = variesOtherwise || t.Deps&symex.Varying != 0
		} else {
			return true
		}
		return false
	})
	return counter != nil && !variesOtherwise
}

func countsToCommonEnd(counter *symex.Term, guard *symex.Guard) bool {
	if counter.Y == nil {
		return false
	}
	next, ends := counter.Y.Bare(), 0
	for g := range guard.All() {
		if g.Cond.Op == symex.Less && g.Cond.X.Bare() == counter {
			if ends++; g.Cond.Y.Deps&symex.Varying != 0 {
				return false
			}
		}
	}
	return ends > 0 && next.Op == symex.Add && next.X.Bare() == counter && next.Y.Is(1)
}

// rowOf returns an address without the subscripts that differ between threads or iterations.
func rowOf(addr *symex.Term) *symex.Term {
	for addr.Deps&(symex.Varying|symex.OnLoop) != 0 && (addr.Op == symex.Element || addr.Op == symex.FieldAddr) {
		addr = addr.X
	}
	return addr
}

// supplies reports whether a write to the same array happens whenever the block goes on to the read.
func supplies(write, read *symex.Event) bool {
	return rowOf(write.Addr) == rowOf(read.Addr) && !isOptional(write, read) && !symex.OnOppositeBranches(write, read)
}

// isOptional reports whether the whole block may pass over the write and still make the read. A loop is taken to run.
func isOptional(write, read *symex.Event) bool {
	for g := range write.Guard.Since(symex.Common(write.Guard, read.Guard)) {
		if isLoopTest := g.Instr != nil && g.Instr.Op == ir.While; g.Cond.Deps&symex.Varying == 0 && !isLoopTest {
			return true
		}
	}
	return false
}
