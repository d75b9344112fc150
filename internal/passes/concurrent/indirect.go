package concurrent

import (
	"slices"

	"github.com/hpcvet/hpcvet/internal/engine/affine"
	"github.com/hpcvet/hpcvet/internal/ir"
)

// Whether subscripts that come from data meet cannot be worked out. But code often shows that it expects them to.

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
		// label[u] = min(label[neighbour[k]], ...), but not pos[end + i] = pos[source[i]]
		read, written := pick(a.Write, subscriptB, subscriptA), pick(a.Write, subscriptA, subscriptB)
		writesFurtherOn := len(written.Plus(-written.Offset())) > 1
		return a.Write != b.Write && isIndirect(read, v) && (!writesFurtherOn || isNeighbour(read)) && !isInOwnRange(read, v)
	}
	if a != b || isInOwnRange(subscriptA, v) || !accumulates(a) {
		return false
	}
	return isNeighbour(subscriptA) || !slices.ContainsFunc(c.group, func(other *event) bool {
		return !other.place.equal(a.place) && slices.ContainsFunc(other.place.inputs(), subscriptA.Equal)
	})
}

// isNeighbour reports whether a subscript is read from a list that each iteration goes through: neighbour[k].
func isNeighbour(subscript affine.Poly) bool {
	return subscript.Any(func(s *affine.Symbol) bool { return isLoadedBy(s, isPlainCounter) })
}

// isInOwnRange reports whether a subscript counts on from what it has read: start[i] + k.
func isInOwnRange(subscript affine.Poly, v *view) bool {
	return subscript.Any(v.isOwnCounter)
}

func (v *view) isOwnCounter(s *affine.Symbol) bool { return s.Kind == affine.Counter && !v.common(s) }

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

// hasAtomicTwin reports whether a bare update stands beside an atomic one of another array, by the same subscripts from data:
//
//	sum[cell] += x;
//	#pragma omp atomic
//	weight[cell] += w;
func (f *finder) hasAtomicTwin(bare *event, v *view) bool {
	const reach = 12 // events
	varying := func(e *event) []affine.Poly {
		var parts []affine.Poly
		for _, p := range e.place.inputs() {
			if p = slices.DeleteFunc(slices.Clone(p), func(t affine.Term) bool { return v.uniform(affine.Poly{t}) }); len(p) > 0 {
				parts = append(parts, p)
			}
		}
		return parts
	}
	if !bare.Update || bare.isProtected() || bare.Library != nil {
		return false
	}
	at, _ := slices.BinarySearchFunc(f.events, bare.at, func(e *event, at int) int { return e.at - at })
	return slices.ContainsFunc(f.events[max(0, at-reach):min(len(f.events), at+reach)], func(twin *event) bool {
		isBeside := twin.Atomic && twin.Update && twin.scope == bare.scope && (twin.guards.within(bare.guards) || v.isUniformSince(bare.guards, twin.guards))
		return isBeside && slices.ContainsFunc(varying(bare), func(p affine.Poly) bool { return p.Any(v.unsure) }) && slices.EqualFunc(varying(twin), varying(bare), affine.Poly.Equal)
	})
}

// isUniformSince reports whether g adds to outer only conditions that are the same for all.
func (v *view) isUniformSince(g, outer *guard) bool {
	for ; g != nil && g != outer; g = g.outer {
		if g.cond.Any(func(s *affine.Symbol) bool { return !v.uniform(s.Poly()) }) {
			return false
		}
	}
	return g == outer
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
func (f *finder) isTally(e *event, subscripts []affine.Poly, v *view) bool {
	if !e.Update || !counts(e) || !e.source.Instr.Type.IsInteger() || isCursor(e, subscripts) {
		return false
	}
	var values []*affine.Symbol
	isNoValue := func(s *affine.Symbol) bool {
		if s.Kind == affine.Derived || v.common(s) {
			return false
		}
		values = append(values, s)
		return !isLoadedBy(unconverted(s), v.isOwnCounter) || f.storesBy(s, e)
	}
	if slices.ContainsFunc(subscripts, func(p affine.Poly) bool { return p.Any(isNoValue) || v.synced(p) }) {
		return false
	}
	// A test of other data may leave each value to one iteration. One of the value alone cannot.
	isOtherData := func(s *affine.Symbol) bool {
		return !slices.Contains(values, s) && s.Kind != affine.Derived && !v.common(s)
	}
	for g := e.guards; g != nil; g = g.outer {
		if !g.serial && g.loop == nil && g.cond.Any(isOtherData) {
			return false
		}
	}
	return true
}

// isCursor reports whether an inner loop counts in the same element all along, as when it fills a list of the iteration's own:
//
//	for (v : neighbours(u)) lists[next[rank[u]]++] = v;
func isCursor(e *event, subscripts []affine.Poly) bool {
	const deepest = 4 // lookups
	var followsLoop func(inputs []affine.Poly, depth int) bool
	followsLoop = func(inputs []affine.Poly, depth int) bool {
		return slices.ContainsFunc(inputs, func(p affine.Poly) bool {
			return p.Any(func(s *affine.Symbol) bool {
				o := originOf(s)
				return o != nil && (o.counts == e.scope || depth < deepest && followsLoop(o.inputs, depth+1))
			})
		})
	}
	return e.scope.kind == loopScope && !followsLoop(subscripts, 0)
}

// unconverted returns the value that s is a mere function of, such as the x of (int)x, or else s.
func unconverted(s *affine.Symbol) *affine.Symbol {
	if o := originOf(s); o != nil && o.cell == nil && len(o.inputs) == 1 && o.inputs[0].Symbol() != nil {
		return o.inputs[0].Symbol()
	}
	return s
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

// isHandedOut reports whether a test gives each thread its own range of the values that go into a subscript:
//
//	if (cell >= first[thread] && cell < last[thread]) density[cell] += mass;
func isHandedOut(e *event, subscript affine.Poly, v *view) bool {
	isValue := func(s *affine.Symbol) bool { return s.Kind == affine.Opaque && v.unsure(s) && subscript.Mentions(s) }
	isLimit := func(s *affine.Symbol) bool {
		return s.Kind != affine.Derived && !v.common(s) && !subscript.Mentions(s)
	}
	var compares func(p affine.Poly) bool
	compares = func(p affine.Poly) bool {
		// A long condition has become a symbol, whose inputs are its parts.
		if s := p.Plus(-p.Offset()).Symbol(); s != nil && originOf(s) != nil && originOf(s).equality {
			return slices.ContainsFunc(originOf(s).inputs, compares)
		}
		return p.Any(isValue) && p.Any(isLimit)
	}
	for g := e.guards; g != nil; g = g.outer {
		if !g.serial && g.loop == nil && slices.ContainsFunc(inputsOf(g.cond), compares) {
			return true
		}
	}
	return false
}
