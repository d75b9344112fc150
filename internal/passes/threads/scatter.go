package threads

import (
	"slices"

	"github.com/hpcvet/hpcvet/internal/engine/symex"
)

// scatter is an address that a thread's data picks, such as out[bin(x[i]) * channels + c].
type scatter struct {
	picks []*symex.Term // the parts that come from data
	own   []*symex.Term // the parts that come from the thread's place in the grid, and from loops
}

// scatterOf takes an address apart. It fails if no data goes into it, or something unknown.
func scatterOf(addr *symex.Term) (s scatter, ok bool) {
	ok = addr.Deps&(symex.OnData|symex.OnUnknown) == symex.OnData && addr.Base != nil && addr.Base.Deps&symex.OnData == 0
	passedOver := map[*symex.Term]bool{}
	addr.Walk(func(t *symex.Term) bool {
		switch {
		case !ok || passedOver[t]:
		case t.Deps&symex.OnData == 0:
			s.own = append(s.own, partsOf(t)...)
		case t.Op == symex.Load || t.Op == symex.ToInt:
			s.picks = append(s.picks, t)
		case t.Op == symex.Phi:
			// It goes round a measured place, or else through a range of the thread's own: for (k = start[i]; k < start[i + 1]; k++)
			ok, passedOver[t.Y] = t.X.Has(isRounding), true
			return ok
		case t.Op == symex.Select:
			passedOver[t.X] = t.X.Deps&symex.OnData != 0
			return true
		default:
			return true
		}
		return false
	})
	return s, ok && len(s.picks) > 0
}

func isRounding(t *symex.Term) bool { return t.Op == symex.ToInt && t.Deps&symex.OnData != 0 }

// spreads reports whether e is a plain update of an element that several threads are bound to pick. Either it counts, or it is where
// a measured value falls, or the kernel updates the array atomically in the same way:
//
//	x = (int)floor(position[i]); density[y * width + x + 1] += weight;
//	atomicAdd(&force[3 * j], fx); force[3 * j + 1] += fy;
func (k *Kernel) spreads(e *symex.Event) bool {
	if !Modifies(e) || e.Addr.Deps&symex.OnData == 0 || k.Locks(e) {
		return false
	}
	s, ok := scatterOf(e.Addr)
	if !ok || mayLeaveOneThread(e.Guard) {
		return false
	}
	isExpected := slices.ContainsFunc(s.picks, isRounding) || Counts(e)
	for _, other := range k.Trace().Events {
		if !other.IsAccess() || other.Kind == symex.Read || other.Addr.Base != e.Addr.Base || other.Addr.Deps&symex.OnData == 0 {
			continue
		}
		if other.Kind == symex.Write && !Modifies(other) {
			return false // a thread sets the entry too, so it is its own
		}
		isExpected = isExpected || other.Kind == symex.Atomic && other.Guard == e.Guard
	}
	return (isExpected || k.scattersAtomically(e, s)) && k.restsOnData(e, s)
}

// scattersAtomically reports whether the kernel adds atomically into other arrays, and nothing shows the picks of e to be one thread's:
//
//	atomicAdd(&gradQuery[i], g * key[j]); gradKey[j] += g * query[i];
func (k *Kernel) scattersAtomically(e *symex.Event, s scatter) (does bool) {
	isPick := func(t *symex.Term) bool { return slices.Contains(s.picks, t) }
	readsOwnItem := func(t *symex.Term) bool { return t.Op == symex.Load && t.X != e.Addr && t.X.Has(isPick) }
	if e.Addr.Deps&symex.OnShared != 0 || e.Value.Has(readsOwnItem) {
		return false
	}
	for _, other := range k.Trace().Events {
		if !other.IsAccess() || other.Addr.Deps&symex.OnShared != 0 || other.Addr.Deps&symex.Varying == 0 {
			continue
		}
		if other.Kind == symex.Write && !Modifies(other) && other.Addr.Has(isPick) {
			return false
		}
		addsFloat := other.Kind == symex.Atomic && !other.Compares && !other.Instr.Type.IsInteger()
		does = does || addsFloat && !symex.OnOppositeBranches(other, e)
	}
	return does
}

// isSharedOut reports whether the code gives each thread its own of the elements that the data picks at e.
func isSharedOut(e *symex.Event) bool {
	s, ok := scatterOf(e.Addr)
	return ok && (s.isHandedOut(e.Guard) || slices.ContainsFunc(s.picks, func(pick *symex.Term) bool { return isRounding(pick) && readsOwnRange(pick) }))
}

// isHandedOut reports whether a test gives each thread or block its own range of the elements:
//
//	if (bin >= first + threadIdx.x * per && bin < first + (threadIdx.x + 1) * per) ...
func (s scatter) isHandedOut(guard *symex.Guard) bool {
	isPick := func(t *symex.Term) bool { return slices.Contains(s.picks, t) }
	setsPickAgainstThread := func(t *symex.Term) bool {
		return t.Op == symex.Less && t.Has(isPick) && slices.ContainsFunc(slices.Concat(partsOf(t.X), partsOf(t.Y)), func(part *symex.Term) bool {
			return part.Deps&(symex.OnThread|symex.OnBlock|symex.OnUnknown) != 0 && !part.Has(isPick)
		})
	}
	for g := range guard.All() {
		if g.Cond.Deps&symex.OnData != 0 && g.Cond.Has(setsPickAgainstThread) {
			return true
		}
	}
	return false
}

// readsOwnRange reports whether a value is that of one of the items in the thread's own list, such as the particles of its cell.
func readsOwnRange(pick *symex.Term) bool {
	return pick.Has(func(t *symex.Term) bool {
		return t.Op == symex.Phi && t.Origin == symex.Counts && t.X.Deps&symex.OnData != 0
	})
}

// mayLeaveOneThread reports whether a test for equality may single out one thread for each element:
//
//	if (cell[i] != cell[i - 1]) ...
func mayLeaveOneThread(guard *symex.Guard) bool {
	singlesOut := func(t *symex.Term) bool {
		return t.Op == symex.Equal && t.X.Deps&symex.Varying != 0 && t.Y.Deps&symex.Varying != 0
	}
	for g := range guard.All() {
		if g.Cond.Op == symex.Equal && g.Cond.Deps&symex.Varying != 0 || g.Cond.Op == symex.Not && singlesOut(g.Cond.X) || g.Cond.Op == symex.Or && g.Cond.Has(singlesOut) {
			return true
		}
	}
	return false
}

// restsOnData reports whether two threads have data of their own, and nothing else that keeps them from one address at e.
func (k *Kernel) restsOnData(e *symex.Event, s scatter) bool {
	var loads []*symex.Term
	for _, pick := range s.picks {
		loads = append(loads, loadsIn(pick)...)
	}
	return k.hasTwoThreads(e, s.own, loads)
}

// IgnoresPart reports whether the kernel splits its index in two, and e is a plain update of an element that only one part picks:
//
//	row = i / width; column = i % width; sums[row] += a[row * width + column];
func (k *Kernel) IgnoresPart(e *symex.Event) bool {
	if !Modifies(e) || e.Addr.Deps&(symex.OnData|symex.OnUnknown) != 0 || e.Addr.Deps&symex.OnThread == 0 {
		return false
	}
	own := partsOf(e.Addr)
	if !slices.ContainsFunc(own, isPartOfIndex) || mayLeaveOneThread(e.Guard) || k.Locks(e) {
		return false
	}
	// Only a use of the other part, or of the whole index, shows that the divisor is no bound which the index never reaches, as that of a ring is.
	var others []*symex.Term
	for _, part := range own {
		if isPartOfIndex(part) && part.Op == symex.Div && e.Value.Has(func(t *symex.Term) bool { return t.Op == symex.Element && t.Y.Bare() == part.X.Bare() }) {
			others = append(others, part.X) // sums[i / width] += a[i]
		}
	}
	k.anyTerm(func(used *symex.Term) bool {
		return used.Deps&symex.OnInput != 0 && used.Has(func(t *symex.Term) bool {
			isTwin := func(part *symex.Term) bool {
				return isPartOfIndex(part) && part.Op != t.Op && part.X == t.X && part.Y == t.Y
			}
			if isPartOfIndex(t) && !slices.Contains(own, t) && !slices.Contains(others, t) && slices.ContainsFunc(own, isTwin) {
				others = append(others, t)
			}
			return false
		})
	})
	return k.hasTwoThreads(e, own, others)
}

func isPartOfIndex(t *symex.Term) bool {
	return (t.Op == symex.Div || t.Op == symex.Rem) && t.X.Deps&symex.OnThread != 0 && t.Y.Deps == symex.OnInput
}

// partsOf returns the terms that a sum of products is made of.
func partsOf(sum *symex.Term) (parts []*symex.Term) {
	sum.Walk(func(t *symex.Term) bool {
		if slices.Contains([]symex.Op{symex.Add, symex.Sub, symex.Mul, symex.Convert, symex.Element, symex.FieldAddr}, t.Op) {
			return true
		}
		parts = append(parts, t)
		return false
	})
	return parts
}

// hasTwoThreads reports whether two threads reach e that agree on all of some terms, and differ in one of the others.
func (k *Kernel) hasTwoThreads(e *symex.Event, alike, unlike []*symex.Term) bool {
	if len(unlike) == 0 {
		return false
	}
	// With small sizes, near threads differ in each of the numbers that an index is split into.
	const size, farthestBlock = 2, 8
	setup := k.Setups()[0]
	scenario := setup.With(size, func(*symex.Term) bool { return true })
	first, other := k.Trace().Machine(scenario), k.Trace().Machine(scenario)
	first.Enter(e)
	isLost := func(t *symex.Term) bool { return other.Identity(t).Quality == symex.Lost }
	differs := func(t *symex.Term) bool { return first.Identity(t).N != other.Identity(t).N }
	meets := func(thread, block [3]int64) bool {
		other.Start(thread, block)
		other.Enter(e)
		for g := range e.Guard.All() {
			if !isBelowSize(g.Cond) && max(first.Passes(g), other.Passes(g)) == symex.Never {
				return false
			}
		}
		return !slices.ContainsFunc(alike, isLost) && !slices.ContainsFunc(alike, differs) && slices.ContainsFunc(unlike, differs)
	}
	for rank := int64(1); rank < setup.Count(); rank *= size {
		if meets(setup.Thread(rank).Index, [3]int64{}) {
			return true
		}
	}
	for block := int64(1); block <= farthestBlock && e.Addr.Deps&symex.OnShared == 0 && setup.GridSpreads(0); block *= size {
		if meets([3]int64{}, [3]int64{block}) {
			return true
		}
	}
	return false
}

// isBelowSize reports whether a condition is i < n, which a larger n lets more threads pass.
func isBelowSize(cond *symex.Term) bool {
	return cond.Op == symex.Less && cond.Y.Deps&(symex.OnInput|symex.Varying) == symex.OnInput
}
