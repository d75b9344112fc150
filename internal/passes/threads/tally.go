package threads

import (
	"slices"

	"github.com/hpcvet/hpcvet/internal/engine/symex"
	"github.com/hpcvet/hpcvet/internal/ir"
)

// Modifies reports whether a write stores something made from what it overwrites.
func Modifies(e *symex.Event) bool {
	if e.Kind != symex.Write {
		return false
	}
	return e.Update || e.Value.Op != symex.Load && e.Value.Uses(e.Addr)
}

// Counts reports whether a write adds one to what it overwrites.
func Counts(e *symex.Event) bool {
	return Modifies(e) && e.Value.Bare().Op == symex.Add && e.Value.Bare().Y.Is(1)
}

// Tallies reports whether e is a plain update of a table entry that each thread
// picks by its data, where some are bound to pick the same: it counts, as a
// histogram does, the data is folded or rounded into few values, or the kernel itself expects it.
func (k *Kernel) Tallies(e *symex.Event) bool {
	if !Modifies(e) || isSharedOut(e) {
		return false
	} else if isPicked := e.Addr.Deps&(symex.OnData|symex.OnUnknown) != 0; k.spreads(e) || isPicked && k.HasAtomicTwin(e) {
		return true
	}
	if !k.Scatters(e) {
		return k.fillsBins(e) || (k.isAtomicElsewhere(e, true) || k.isScatteredInto(e)) && !k.Locks(e)
	}
	index := e.Addr.Y
	folded := index.Width.Bits == 8 || index.Bare().Width.Bits == 8 ||
		(index.Bare().Op == symex.Rem || index.Bare().Op == symex.BitAnd) && index.Bare().Y.Op == symex.Const && index.Bare().Y.N <= 1024
	return folded || Counts(e) || index.Has(isRoundedData) || k.isAtomicElsewhere(e, false)
}

// isAtomicElsewhere reports whether the data that picks e's element also picks that of an atomic update, if alike under the same conditions:
//
//	atomicAdd(&forceX[j], fx);
//	forceY[j] += fy;
func (k *Kernel) isAtomicElsewhere(e *symex.Event, alike bool) bool {
	byDataAlone := func(addr *symex.Term) bool {
		return addr.Deps&(symex.OnData|symex.OnThread|symex.OnUnknown) == symex.OnData
	}
	return byDataAlone(e.Addr) && slices.ContainsFunc(k.Trace().Events, func(other *symex.Event) bool {
		return other.Kind == symex.Atomic && byDataAlone(other.Addr) && (!alike || other.Guard == e.Guard) && slices.Equal(loadsIn(other.Addr), loadsIn(e.Addr))
	})
}

// HasAtomicTwin reports whether a statement beside the plain update e makes an atomic one by the same subscripts, give or take a constant:
//
//	atomicAdd(&sum[cell], x);
//	weight[cell] += w;
func (k *Kernel) HasAtomicTwin(e *symex.Event) bool {
	const reach = 12 // events
	if !Modifies(e) || e.Addr.Base == nil {
		return false
	}
	offsets := func(addr *symex.Term) []*symex.Term {
		return slices.DeleteFunc(partsOf(addr), func(t *symex.Term) bool { return t.Deps&(symex.Varying|symex.OnBlock|symex.OnLoop) == 0 })
	}
	events := k.Trace().Events
	return slices.ContainsFunc(events[max(0, e.Index-reach):min(len(events), e.Index+reach)], func(other *symex.Event) bool {
		isAlike := other.Kind == symex.Atomic && other.Guard == e.Guard && other.Addr != e.Addr && other.Addr.Deps == e.Addr.Deps
		return isAlike && other.Addr.Base != nil && slices.Equal(offsets(other.Addr), offsets(e.Addr))
	})
}

// isScatteredInto reports whether e updates the thread's own element of an array that it goes on to update atomically where its data says:
//
//	force[i] += f;
//	atomicAdd(&force[neighbour[i]], -f);
func (k *Kernel) isScatteredInto(e *symex.Event) bool {
	events := k.Trace().Events
	if e.Addr.Deps&symex.OnThread == 0 || e.Addr.Deps&(symex.OnData|symex.OnUnknown) != 0 || e.Addr.Base == nil {
		return false
	}
	for _, other := range events[e.Index:] {
		if other.Guard != e.Guard || other.Kind == symex.Barrier || other.Kind == symex.WarpSync || other.Kind == symex.Hidden {
			break
		}
		if other.Kind == symex.Atomic && other.Addr.Base == e.Addr.Base && other.Addr.Deps&(symex.OnThread|symex.OnData|symex.OnUnknown) == symex.OnData {
			return true
		}
	}
	return false
}

// loadsIn lists the values from memory that differ between threads and that an address or index is made of.
func loadsIn(t *symex.Term) (loads []*symex.Term) {
	t.Walk(func(t *symex.Term) bool {
		if t.Op == symex.Load && t.Deps&symex.OnData != 0 {
			loads = append(loads, t)
		}
		return t.Op != symex.Load
	})
	return loads
}

// fillsBins reports whether e is a plain update of the element that a measured value rounds to:
//
//	bins[(int)(angle / width)] += weight;
func (k *Kernel) fillsBins(e *symex.Event) bool {
	if !Modifies(e) || e.Addr.Op != symex.Element || e.Addr.X.Deps&symex.Varying != 0 || !isRoundedData(e.Addr.Y) || k.Locks(e) {
		return false
	}
	for g := range e.Guard.All() {
		test := g.Cond
		if test.Op == symex.Not {
			test = test.X
		}
		mayLeaveOneThread := test.Op != symex.Less || test.Y.Is(1) || test.X.Is(0) && g.Cond != test
		if test.Deps&(symex.Varying|symex.OnUnknown) != 0 && mayLeaveOneThread {
			return false
		}
	}
	return k.Setups()[0].Count() > 1
}

func isRoundedData(index *symex.Term) bool {
	switch index = index.Bare(); index.Op {
	case symex.Select:
		return index.Y.Op == symex.Const && isRoundedData(index.Z) || index.Z.Op == symex.Const && isRoundedData(index.Y)
	case symex.ToInt:
		return index.X.Deps&(symex.OnData|symex.OnUnknown) != 0
	}
	return false
}

// Scatters reports whether e is a plain update of an element that each thread picks by its data.
func (k *Kernel) Scatters(e *symex.Event) bool {
	deps := e.Addr.Deps
	if deps&symex.OnData == 0 || deps&(symex.OnThread|symex.OnUnknown) != 0 || e.Addr.Op != symex.Element || !Modifies(e) || k.Locks(e) {
		return false
	}
	if e.Addr.X.Deps&symex.OnData != 0 {
		return false
	}
	for g := range e.Guard.All() {
		if g.Cond.Deps&symex.OnUnknown != 0 || g.Cond.Op == symex.Equal && g.Cond.Deps&symex.Varying != 0 {
			return false
		}
	}
	for _, before := range k.Trace().Events[:e.Index] {
		if before.Kind == symex.Write && before.Addr == e.Addr && !Modifies(before) {
			return false // the thread sets the entry first, so it is its own
		}
	}
	return k.Setups()[0].Count() > 1
}

// Locks reports whether something on the way to e may give the thread the
// memory for itself: a loop that waits, or code that was not followed.
func (k *Kernel) Locks(e *symex.Event) bool {
	if k.firstLock == nil {
		k.firstLock = new(slices.IndexFunc(k.Trace().Events, func(e *symex.Event) bool { return e.Kind == symex.Hidden && e.Func == nil }))
	}
	return 0 <= *k.firstLock && *k.firstLock < e.Index
}

// IsBlockCollective reports whether e is an operation of a library that all threads of a block must call.
func IsBlockCollective(e *symex.Event) bool {
	if e.Kind != symex.Hidden || e.Func == nil || ir.HasWord(e.Func, "alone") {
		return false
	}
	group, _ := ir.Word(&e.Func.Entity, "together")
	return group == "block"
}
