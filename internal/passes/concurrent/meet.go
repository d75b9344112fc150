package concurrent

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/engine/affine"
	"github.com/hpcvet/hpcvet/internal/ir"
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
	for i := range subsA {
		switch {
		case !subsA[i].Any(v.unsure) && !subsB[i].Any(v.unsure):
			q.A.Subscripts, q.B.Subscripts = append(q.A.Subscripts, subsA[i]), append(q.B.Subscripts, subsB[i])
		case c.packed && len(subsA) == 1 || a == b && a.Update && isBucket(subsA[i], v, counts(a)):
		case a == b && len(subsA) == 1 && f.isTally(a, subsA[i], v):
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
		if c.doubt == Certain {
			c.doubt = doubt
		}
		return cond
	}
	q.A.Where, q.B.Where = where(a, subsA, c.whereA), where(b, subsB, c.whereB)
	if c.doubt == HandMade && c.loop != nil && c.loop.schedule != "reproducible" && c.between != Tasks && c.loop.directive.Clause("nowait") == nil {
		c.doubt = Guarded // iterations cannot wait for each other, so the flag only ends the work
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

// isIndirect reports whether a subscript is read from another array.
func isIndirect(subscript affine.Poly, v *view) bool {
	return subscript.Any(func(s *affine.Symbol) bool { return v.unsure(s) && originOf(s) != nil && originOf(s).loaded })
}

// mayRepeat reports whether subscripts that are read from an array are used as neighbours or bins
// are, which repeat. Most others are a permutation or a list of distinct items.
func mayRepeat(c *conflict, subscriptA, subscriptB affine.Poly) bool {
	a, b, v := c.overlap.a, c.overlap.b, c.view
	if a.isProtected() != b.isProtected() {
		return true
	}
	if isIndirect(subscriptA, v) != isIndirect(subscriptB, v) {
		// label[u] = min(label[neighbour[k]], ...)
		return a.Write != b.Write && isIndirect(pick(a.Write, subscriptB, subscriptA), v)
	}
	// start[i] + k goes through a range of the iteration's own.
	inRange := subscriptA.Any(func(s *affine.Symbol) bool { return s.Kind == affine.Counter && !v.common(s) })
	if a != b || inRange || !accumulates(a) {
		return false
	}
	inInnerLoop := subscriptA.Any(func(s *affine.Symbol) bool { return isLoadedBy(s, isPlainCounter) })
	return inInnerLoop || !slices.ContainsFunc(c.group, func(other *event) bool {
		return !other.place.equal(a.place) && slices.ContainsFunc(other.place.inputs(), subscriptA.Equal)
	})
}

func isPlainCounter(s *affine.Symbol) bool {
	return originOf(s) != nil && originOf(s).counts != nil && originOf(s).counts.kind == loopScope && originOf(s).counts.concurrent != nil
}

// accumulates reports whether e adds to what is there: a number, or an element of a container.
func accumulates(e *event) bool {
	if e.Container {
		return !e.LooksUp && e.Library != nil && e.Library.Name != "resize" && e.Library.Name != "clear" && e.Library.Name != "reserve"
	}
	in := e.source.Instr
	return e.Update && (in.Op != ir.Store || in.Y.Bare().Op != ir.Binary || ir.Operator(in.Y.Bare().N) <= ir.Sub)
}

// expectsToMeet reports whether one update of an array is protected because its subscript is read
// from another, while its twin in the same loop is not:
//
//	pay[e] -= bonus;
//	#pragma omp atomic
//	pay[boss[e]] += bonus;
func expectsToMeet(protected, bare *event, subscript affine.Poly, v *view) bool {
	sameLoop := protected.scope.concurrent == bare.scope.concurrent && bare.scope.concurrent != nil && bare.scope.concurrent.kind == workScope
	twins := protected.Update && bare.Update && protected.Library == nil && bare.Library == nil && protected.source.Site == bare.source.Site
	// If the unprotected update has a condition that the atomic one lacks, that may select the elements that no other iteration has.
	return sameLoop && twins && protected.isProtected() && !bare.isProtected() && isIndirect(subscript, v) && protected.guards.within(bare.guards)
}

// isLeftOutOfReduction reports whether both partners of a pair are updated in an
// array, while the loop reduces another array that the same partner leads into:
//
//	#pragma omp for reduction(+: force[:n])
//	for (i...) for (...) { k = partner[i][j]; force[atom[k]] -= f; field[i] += g; field[k] -= g; }
func (f *finder) isLeftOutOfReduction(other, own *event, partner, counter affine.Poly, v *view) bool {
	loop := own.scope.concurrent
	inOneLoop := loop != nil && loop.kind == workScope && len(loop.counters) == 1 && other.scope.concurrent == loop
	bareUpdates := own.Update && other.Update && !own.isProtected() && !other.isProtected()
	if !inOneLoop || !bareUpdates || own.guards != other.guards {
		return false
	}
	if !counter.Mentions(loop.counters[0].Symbol()) || counter.Any(v.unsure) || !isIndirect(partner, v) {
		return false
	}
	var fromPartner func(p affine.Poly, depth int) bool
	fromPartner = func(p affine.Poly, depth int) bool {
		return p.Any(func(s *affine.Symbol) bool {
			o := originOf(s)
			return o != nil && o.loaded && (partner.Mentions(s) || depth == 0 && slices.ContainsFunc(o.inputs, func(input affine.Poly) bool { return fromPartner(input, 1) }))
		})
	}
	return slices.ContainsFunc(f.reduced, func(e *event) bool {
		return e.scope == other.scope && slices.ContainsFunc(e.place.steps, func(s step) bool { return fromPartner(s.index, 0) })
	})
}

// isScratch reports whether the iterations of a loop set a scalar only to read it again.
func (f *finder) isScratch(c *conflict) bool {
	if c.loop == nil || !c.overlap.a.place.object.isScalar() {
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

// isBucket reports whether a subscript sorts values into classes, as a hash or the
// bin of a histogram does. Such subscripts are meant to coincide. With counting,
// a quotient is one too.
func isBucket(subscript affine.Poly, v *view, counting bool) bool {
	for _, t := range subscript {
		for _, s := range t.Factors {
			switch o := originOf(s); {
			case v.uniform(s.Poly()):
			case o != nil && o.rounded:
			case (s.Op == "%" || s.Op == "&" || s.Op == "/" && counting) && v.uniform(s.Y) && s.X.Any(v.unsure):
			case (s.Op == "min" || s.Op == "max" || s.Op == "?") && isBucket(s.X, v, counting) && isBucket(s.Y, v, counting):
			default:
				return false
			}
		}
	}
	return !v.synced(subscript)
}

// isTally reports whether e counts how often each value occurs in an array, which has a point only if they repeat:
//
//	for (j = start[i]; j < start[i + 1]; j++) entries[column[j]]++;
func (f *finder) isTally(e *event, subscript affine.Poly, v *view) bool {
	value := subscript.Symbol()
	if !e.Update || !counts(e) || value == nil || !isIndirect(subscript, v) || v.synced(subscript) {
		return false
	}
	// A test of other data may leave each value to one iteration. One of the value alone cannot.
	isOtherData := func(s *affine.Symbol) bool { return s != value && s.Kind != affine.Derived && !v.common(s) }
	for g := e.guards; g != nil; g = g.outer {
		if !g.serial && g.loop == nil && g.cond.Any(isOtherData) {
			return false
		}
	}
	isOwnCounter := func(s *affine.Symbol) bool { return s.Kind == affine.Counter && !v.common(s) }
	return e.source.Instr.Type.IsInteger() && isLoadedBy(value, isOwnCounter) && !f.storesBy(value, e)
}

// storesBy reports whether the loop of e also stores plainly by the value, and so takes it for an iteration's own.
func (f *finder) storesBy(value *affine.Symbol, e *event) bool {
	return slices.ContainsFunc(f.events, func(other *event) bool {
		isPlainStore := other.Write && !other.Update && other.scope.concurrent == e.scope.concurrent
		return isPlainStore && slices.ContainsFunc(other.place.inputs(), func(p affine.Poly) bool { return p.Mentions(value) })
	})
}

// counts reports whether e is x++ or x |= y.
func counts(e *event) bool {
	in := e.source.Instr
	if in.Op != ir.Store || !in.Has(ir.Update) || in.Y.Bare().Op != ir.Binary {
		return false
	}
	change := in.Y.Bare()
	op, amount := ir.Operator(change.N), change.Y.Bare()
	return op == ir.Or || op <= ir.Sub && amount.Op == ir.Const && amount.N == 1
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
