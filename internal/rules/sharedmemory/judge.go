package sharedmemory

import (
	"maps"

	"github.com/hpcvet/hpcvet/internal/engine/symex"
	"github.com/hpcvet/hpcvet/internal/passes/threads"
)

// judge records the overlap of two threads' accesses if it is a race that does
// not owe itself to a guess.
func (s *search) judge(setup *threads.Setup, first, second *touch, smallInputs bool) {
	if second.order < first.order {
		first, second = second, first
	}
	sameWarp := first.thread.Rank/s.warpSize == second.thread.Rank/s.warpSize
	if sameWarp && (s.inLockstep || first.warpPhase != second.warpPhase) {
		return
	}
	key := [2]*symex.Event{first.event, second.event}
	if known := s.found[key]; known != nil && (sameWarp || !known.lockstep) {
		return
	}
	if harmless(first, second) || !spreadsAlong(setup, first, second) || !credible(setup, first, second, smallInputs) || exclusive(first, second) || meetByChance(first, second) {
		return
	}
	object, _ := s.trace.Locate(first.addr.N)
	// The race counts as one inside a warp only if the block is known or the code says volatile, and never for one write with itself.
	lockstep := sameWarp && first.event.Node != second.event.Node && (setup.Known || first.event.Volatile || second.event.Volatile)
	if known := s.found[key]; known == nil || !lockstep {
		s.found[key] = &race{first: new(*first), second: new(*second), object: object, setup: setup, lockstep: lockstep}
	}
}

// spreadsAlong reports whether the block is sure to have threads along the axes
// on which the two differ. A guessed axis counts only if an access goes by it.
func spreadsAlong(setup *threads.Setup, a, b *touch) bool {
	deps := a.event.Addr.Deps | b.event.Addr.Deps
	for _, t := range [...]*touch{a, b} {
		for g := range t.event.Guard.All() {
			// A test such as blockIdx.y * blockDim.y + threadIdx.y < n is written for blocks of height 1 too, so it shows nothing.
			if g.Cond.Deps&symex.OnBlock == 0 {
				deps |= g.Cond.Deps
			}
		}
	}
	for axis := 1; axis < 3; axis++ {
		if a.thread.Index[axis] != b.thread.Index[axis] && setup.Block[axis].Quality > symex.Chosen && deps&(symex.OnThreadX<<axis) == 0 {
			return false
		}
	}
	return true
}

// harmless reports whether the order of two accesses makes no difference.
func harmless(a, b *touch) bool {
	switch {
	case a.event.Kind == symex.Atomic && b.event.Kind == symex.Atomic:
		return true
	case a.event.Value != nil && b.event.Value != nil:
		// Threads often store one value side by side, or let the data pick one of them.
		return a.value.Quality == symex.Lost || b.value.Quality == symex.Lost || a.value.N == b.value.N ||
			a.verdict == symex.ByData && b.verdict == symex.ByData
	}
	// A thread that reads back what it stored itself is hurt only if the other
	// stores something else, and that is a race between the two writes.
	read, write := a, b
	if b.event.Kind == symex.Read {
		read, write = b, a
	}
	if read.event.Kind != symex.Read {
		return false
	}
	return read.own == write.event && read.order > write.order || write.event.Kind == symex.Atomic && polls(read.event, write.event)
}

// polls reports whether a read only decides whether an atomic update is worth
// making, or is the first guess of a compare-and-swap.
func polls(read, update *symex.Event) bool {
	if update.Compares && update.Addr == read.Addr && read.Index < update.Index {
		return true
	}
	for g := range update.Guard.All() {
		if g.Cond.Uses(read.Addr) {
			return true
		}
	}
	return false
}

// credible reports whether two accesses would also meet with the real inputs
// and the real block.
func credible(setup *threads.Setup, first, second *touch, smallInputs bool) bool {
	if first.addr.Quality == symex.Scattered || second.addr.Quality == symex.Scattered {
		return !smallInputs && scatterMeets(first, second)
	}
	if !smallInputs && (first.thread.Sure && second.thread.Sure || namesLast(setup, first, second) || namesLast(setup, second, first)) {
		return true
	}
	// A read that nothing else can have supplied must be meant to see this write.
	return first.event.Kind != symex.Read && second.event.Kind != symex.Write && second.fresh && second.own == nil
}

// namesLast reports whether one access asks for the last thread's element, however wide the block is: s[blockDim.x - 1].
func namesLast(setup *threads.Setup, asks, last *touch) bool {
	byWidth := asks.event.Addr.Deps&^symex.OnShared == symex.OnShape && last.event.Addr.Deps&^symex.OnShared == symex.OnThreadX
	return byWidth && asks.thread.Sure && last.thread.Rank == setup.Block[0].N-1
}

// scatterMeets decides about an access whose subscript is data. It can be
// anywhere in its table, so it meets the threads that fill or read the table.
func scatterMeets(a, b *touch) bool {
	if a.addr.Quality != symex.Scattered {
		a, b = b, a
	}
	if b.addr.Quality == symex.Scattered {
		return false // the data may be a permutation
	}
	if a.event.Addr.Deps&symex.OnThread != 0 {
		// The subscript of a has the thread's index in it, so a is confined to a part. That races only if another thread fills the part.
		return a.event.Kind != symex.Write && b.event.Kind == symex.Write && a.fresh && a.own == nil && b.order < a.order
	}
	return b.thread.Sure && (a.event.Kind != symex.Write || b.event.Kind != symex.Write) && a.own == nil
}

// exclusive reports whether the accesses may need conflicting values of an
// input that all threads share.
func exclusive(a, b *touch) bool {
	if a.verdict < symex.Possible && b.verdict < symex.Possible {
		return false
	}
	common := symex.Common(a.event.Guard, b.event.Guard)
	tested := map[*symex.Term]bool{}
	conflict := false
	for side, t := range [...]*touch{a, b} {
		for g := range t.event.Guard.Since(common) {
			if g.Cond.Deps&symex.Varying != 0 {
				continue
			}
			g.Cond.Walk(func(term *symex.Term) bool {
				switch term.Op {
				case symex.Input, symex.Load, symex.Field, symex.BlockIdx, symex.Mix:
					conflict = conflict || side == 1 && tested[term]
					tested[term] = tested[term] || side == 0
					return false
				}
				return true
			})
		}
	}
	return conflict
}

// meetByChance reports whether both accesses wrap round a ring, at a distance that was
// guessed. The wrap undoes the care that keeps large guesses apart.
func meetByChance(a, b *touch) bool {
	if a.addr.Quality != symex.Guessed && b.addr.Quality != symex.Guessed {
		return false
	}
	ofA, ofB := wrappedInputs(a.event.Addr), wrappedInputs(b.event.Addr)
	return ofA != nil && ofB != nil && !maps.Equal(ofA, ofB)
}

// wrappedInputs returns the outside values that go into a thread's place in a ring, or nil if addr has no such wrap.
func wrappedInputs(addr *symex.Term) (inputs map[*symex.Term]bool) {
	addr.Walk(func(t *symex.Term) bool {
		if t.Op != symex.Rem && t.Op != symex.BitAnd || t.X.Bare().Op != symex.Add || t.X.Deps&symex.OnThread == 0 {
			return !t.IsOutside()
		}
		if inputs == nil {
			inputs = map[*symex.Term]bool{}
		}
		t.X.Walk(func(part *symex.Term) bool {
			if part.IsOutside() {
				inputs[part] = true
			}
			return !part.IsOutside()
		})
		return false
	})
	return inputs
}
