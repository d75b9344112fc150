package concurrent

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/engine/affine"
)

// meets runs the dependence test, and notes in c what it had to assume.
func (f *finder) meets(c *conflict) bool {
	a, b, v := c.overlap.a, c.overlap.b, c.view
	subsA, subsB := c.match.a, c.match.b
	// In p->next->x, if the code also writes p->next, the two accesses may go to different objects.
	for _, pointer := range c.pointers {
		if writers := originOf(pointer.Symbol()).cell.writers; slices.ContainsFunc(writers, func(s *scope) bool {
			return commonScope(s, a.scope).depth >= c.level || c.between == Tasks
		}) {
			return false
		}
	}
	if apartByCounter(c) || vouchesForDistance(c, v) {
		return false
	}
	if c.packed {
		word := func(subscripts []affine.Poly) []affine.Poly {
			last := len(subscripts) - 1
			return append(slices.Clone(subscripts[:last]), f.space.Apply("/", subscripts[last], affine.Const(64)))
		}
		subsA, subsB = word(subsA), word(subsB)
	}
	q := affine.Query{A: affine.Side{Who: c.whoA}, B: affine.Side{Who: c.whoB}, Common: v.common,
		Same: c.equal, Before: c.before, After: c.after, Apart: c.apart}
	hasTwin := a == b && f.hasAtomicTwin(a, v)
	for i := range subsA {
		switch {
		case !subsA[i].Any(v.unsure) && !subsB[i].Any(v.unsure):
			q.A.Subscripts, q.B.Subscripts = append(q.A.Subscripts, subsA[i]), append(q.B.Subscripts, subsB[i])
		case c.packed && len(subsA) == 1 || a == b && a.Update && isBucket(subsA[i], v, counts(a)) && !isHandedOut(a, subsA[i], v):
		case hasTwin, a == b && f.isTally(a, subsA, v):
		case expectsToMeet(a, b, subsA[i], v) || expectsToMeet(b, a, subsB[i], v):
		case f.isLeftOutOfReduction(a, b, subsA[i], subsB[i], v) || f.isLeftOutOfReduction(b, a, subsB[i], subsA[i], v):
		case f.unit.Options.WantsPossible() && (isIndirect(subsA[i], v) || isIndirect(subsB[i], v)):
			c.doubt = pick(mayRepeat(c, subsA[i], subsB[i]), Indirect, Listed)
		default:
			return false
		}
	}
	fixedPlace := !slices.ContainsFunc(slices.Concat(subsA, subsB), func(p affine.Poly) bool { return !v.uniform(p) })
	anySize := false
	where := func(e *event, subscripts []affine.Poly, more []affine.Cond) affine.Cond {
		g := e.guards
		for _, cond := range more {
			g = &guard{cond: cond, outer: g}
		}
		cond, doubt := v.conditions(e.scope, g, subscripts, trust{update: e.Update || !e.Write, fixedPlace: fixedPlace, scratch: fixedPlace && f.isScratch(c), repeated: a == b, anySize: anySize,
			own: e.place.cell(), locked: len(e.locks) > 0, atomic: e.Atomic})
		if c.doubt == Certain && !hasTwin {
			c.doubt = doubt
		}
		return cond
	}
	q.A.Where, q.B.Where = where(a, subsA, c.whereA), where(b, subsB, c.whereB)
	if c.doubt == HandMade && c.loop != nil && c.loop.schedule != "reproducible" && c.between != Tasks && c.loop.directive.Clause("nowait") == nil {
		// Iterations cannot wait for each other, so the flag only ends the work.
		c.doubt = pick(a == b && a.Update && fixedPlace && f.passesMany(a, v), Certain, Guarded)
	}
	if c.doubt == Certain && (avoidsPivot(a, b, v) || avoidsPivot(b, a, v)) {
		c.doubt = Guarded
	}
	if c.doubt != Certain && !f.unit.Options.WantsPossible() {
		return false
	}
	remainder := wrapping(c, q)
	q.OnlyYes = remainder == nil
	if f.depends(c, q) || f.wraps(c, q, remainder) || f.spills(c, q) {
		return true
	}
	// If the bounds of a loop come from a long calculation, each sample of sizes may give it only one iteration.
	// For an update of one fixed place, such as s += x[i], or for a scratch variable, ask again without those bounds.
	if anySize = fixedPlace && !c.witness.Exact && f.work >= 0 && (a == b && a.Update || f.isScratch(c)); anySize {
		q.A.Where, q.B.Where = where(a, subsA, c.whereA), where(b, subsB, c.whereB)
		return (c.doubt == Certain || f.unit.Options.WantsPossible()) && f.depends(c, q)
	}
	return false
}

// question identifies a query together with its view.
type question struct {
	view  *view
	query string
}

func (f *finder) depends(c *conflict, q affine.Query) bool {
	if f.work < 0 {
		return false
	}
	// Many pairs differ only in an offset that both have, or in the array.
	q.A.Subscripts, q.B.Subscripts = slices.Clone(q.A.Subscripts), slices.Clone(q.B.Subscripts)
	for i, subscript := range q.A.Subscripts {
		offset := slices.DeleteFunc(slices.Clone(subscript), func(t affine.Term) bool { return !c.view.uniform(affine.Poly{t}) })
		q.A.Subscripts[i], q.B.Subscripts[i] = subscript.Sub(offset), q.B.Subscripts[i].Sub(offset)
	}
	key := question{c.view, q.Key()}
	var asked bool
	if c.witness, asked = f.answers[key]; !asked {
		c.witness = affine.Depends(q)
		f.answers[key], f.work = c.witness, f.work-c.witness.Cost
	}
	return c.witness.Answer == front.Yes
}

// apartByConstant is a short cut for places that have different constants as a subscript.
func apartByConstant(p, q place) bool {
	for i := range min(len(p.steps), len(q.steps)) {
		x, constantX := p.steps[i].index.Constant()
		y, constantY := q.steps[i].index.Constant()
		if constantX && constantY && x != y && !p.steps[i].packed {
			return true
		}
	}
	return false
}

// vouchesForDistance reports whether a safelen clause promises that a distance which the code does not show is long enough:
//
//	#pragma omp simd safelen(16)
//	for (i = m; i < n; i++) b[i] = b[i - m];
func vouchesForDistance(c *conflict, v *view) bool {
	if c.between != Lanes || c.loop.safelen == 0 {
		return false
	}
	for i, subscript := range c.match.a {
		distance := subscript.Sub(c.match.b[i])
		if _, constant := distance.Constant(); !constant && v.uniform(distance) {
			return true
		}
	}
	return false
}

// apartByCounter is a short cut for the usual case, in which each iteration has its own element.
func apartByCounter(c *conflict) bool {
	if len(c.whoA) == 0 || c.packed {
		return false
	}
	// In a[i][j] against a[i][j + 1], the row i does not keep iterations apart if j + 1 may run into the next row.
	last := len(c.match.a) - 1
	spills := last > 0 && len(c.extents[last]) > 0 && !c.match.a[last].Equal(c.match.b[last]) && c.match.a[last].Has(affine.Counter)
	for i, who := range c.whoA {
		k := who.Symbol()
		if k == nil || i >= len(c.whoB) || c.whoB[i].Symbol() != k {
			return false
		}
		own := false
		for j, subscript := range c.match.a {
			coef, rest, linear := subscript.Linear(k)
			if own || spills && j == last-1 {
				continue
			}
			if stepsWithCounter := linear && len(coef) > 0 && c.view.uniform(coef) && c.view.uniform(rest); !stepsWithCounter {
				continue
			}
			// The two subscripts are the same, or whole runs of the loop apart, as a[i] and a[i + n] for i < n.
			other := c.match.b[j]
			own = subscript.Equal(other) || len(c.whoA) == 1 && originOf(k) != nil && isMultiple(subscript.Sub(other), coef, originOf(k).counts.trips())
		}
		if !own {
			return false
		}
	}
	return true
}

// isMultiple reports whether distance is a whole number of times the stretch that
// a loop covers with the given stride. Such accesses are to different planes of an array.
func isMultiple(distance, stride, last affine.Poly) bool {
	stretch := stride.Mul(last.Plus(1))
	if last == nil || len(distance) == 0 || len(stretch) == 0 || distance[0].Coef%stretch[0].Coef != 0 {
		return false
	}
	return distance.Equal(stretch.Scale(distance[0].Coef / stretch[0].Coef))
}

// avoidsPivot reports whether read is of the row or element that a loop around
// the region has singled out, and write happens only after a test of data. In
// relaxations such as Floyd and Warshall's, that test fails for the pivot.
func avoidsPivot(write, read *event, v *view) bool {
	if !write.Write || read.Write {
		return false
	}
	mentions := func(e *event, s *affine.Symbol) bool {
		return slices.ContainsFunc(e.place.inputs(), func(p affine.Poly) bool { return p.Mentions(s) })
	}
	pivot := slices.ContainsFunc(read.place.inputs(), func(p affine.Poly) bool {
		return p.Any(func(s *affine.Symbol) bool { return s.Kind == affine.Counter && v.common(s) && !mentions(write, s) })
	})
	for g := write.guards; pivot && g != nil; g = g.outer {
		if g.loop == nil && g.cond.Any(v.unsure) {
			return true
		}
	}
	return false
}

// isScratch reports whether the iterations of a loop set a variable only to read it again.
func (f *finder) isScratch(c *conflict) bool {
	if c.loop == nil || len(c.group) == 0 {
		return false
	}
	key := groupInLoop{c.group[0], c.loop}
	is, known := f.scratch[key]
	if !known {
		isRead := slices.ContainsFunc(c.group, func(e *event) bool { return !e.Write && c.loop.contains(e.scope) })
		is = isRead && isTemporary(c.group, c.loop) && writesFirst(c.group)
		f.scratch[key] = is
	}
	return is
}

// groupInLoop names a group of accesses by its first.
type groupInLoop struct {
	first *event
	loop  *scope
}

// passesMany reports whether the flags on the way to e pick no single iteration, as a ticket does. Each is
// the iteration's own, or is read without protection:
//
//	if (seen[i].load()) count++;
//	if (!stop) count++;
func (f *finder) passesMany(e *event, v *view) bool {
	mayPickOne := func(s *affine.Symbol) bool {
		o := originOf(s)
		if s.Kind != affine.Opaque || !v.unsure(s) || !v.synced(s.Poly()) || isLoadedBy(s, v.isOwnCounter) {
			return false
		}
		readsFlag := func(read *event) bool { return (!read.Write || read.Update) && read.place.cell() == o.of }
		return o.of == nil || slices.ContainsFunc(f.events, func(read *event) bool { return readsFlag(read) && read.isProtected() && read.at < e.at })
	}
	for g := e.guards; g != nil; g = g.outer {
		if g.cond.Any(mayPickOne) {
			return false
		}
	}
	return true
}

// wrapping returns the i % m in an update of a[i % m], or nil.
func wrapping(c *conflict, q affine.Query) (remainder *affine.Symbol) {
	if !c.overlap.a.Update {
		return nil
	}
	for _, p := range q.A.Subscripts {
		if p.Any(func(s *affine.Symbol) bool {
			if s.Op == "%" && !c.view.uniform(s.X) && !startsAnywhere(s.X, c.view) {
				remainder = s
			}
			return s.Op == "/"
		}) {
			return nil
		}
	}
	return remainder
}

// startsAnywhere reports whether a position has an unknown start, as in a ring: (head + i) % size.
func startsAnywhere(position affine.Poly, v *view) bool {
	return slices.ContainsFunc(position, func(t affine.Term) bool { return len(t.Factors) > 0 && v.uniform(affine.Poly{t}) })
}

// wraps tries again for such an update, taking i to go beyond m.
func (f *finder) wraps(c *conflict, q affine.Query, remainder *affine.Symbol) bool {
	if remainder == nil || c.witness.Answer != front.Maybe {
		return false
	}
	q.Before = append(slices.Clip(q.Before), [2]affine.Poly{remainder.X.Add(remainder.Y).Plus(-1), remainder.X})
	return f.depends(c, q)
}

// spills tries again for a[i][j] where j runs off the start of its row, or surely off its end.
func (f *finder) spills(c *conflict, q affine.Query) bool {
	last := len(q.A.Subscripts) - 1
	if last < 1 || len(q.A.Subscripts) != len(c.extents) || len(c.extents[last]) == 0 || !c.view.uniform(c.extents[last]) {
		return false
	}
	extent := c.extents[last]
	flatten := func(side affine.Side, end affine.Poly) affine.Side {
		column := side.Subscripts[last]
		side.Where = affine.And(side.Where, affine.Between(affine.Const(-1), column, end))
		side.Subscripts = append(slices.Clone(side.Subscripts[:last-1]), side.Subscripts[last-1].Mul(extent).Add(column))
		return side
	}
	x, y := q.A.Subscripts[last].Offset(), q.B.Subscripts[last].Offset()
	flat := q
	if flat.A, flat.B = flatten(q.A, extent), flatten(q.B, extent); min(x, y) < 0 && f.depends(c, flat) {
		return true
	}
	flat.A, flat.B = flatten(q.A, extent.Plus(1)), flatten(q.B, extent.Plus(1))
	return x != y && f.depends(c, flat) && c.witness.Exact
}
