package concurrent

import (
	"slices"

	"github.com/hpcvet/hpcvet/internal/engine/affine"
)

// view tells which values are the same for two accesses, in scopes a and b,
// that belong to the same instance of each scope above a level.
type view struct {
	a, b  *scope
	level int      // a depth
	same  []*scope // deeper loops that are in the same iteration all the same
	memo  map[*affine.Symbol]bool
	// visiting holds the symbols and scopes that the current search has met.
	visiting map[any]bool
	anySync  *syncSearch // without a view, and shared by all
	syncs    *syncSearch
	weakened map[trusted]weakened
	flags    map[*affine.Symbol]bool
}

type viewKey struct {
	a, b  *scope
	level int
	same  string
}

// viewOf returns the view of a way, which all pairs of accesses in those scopes share.
func (f *finder) viewOf(way overlap) *view {
	key := viewKey{a: way.a.scope, b: way.b.scope, level: way.level}
	for _, loop := range way.same {
		key.same += string(rune(loop.depth))
	}
	if f.views[key] == nil {
		f.views[key] = &view{a: key.a, b: key.b, level: key.level, same: way.same, anySync: f.anySync}
	}
	return f.views[key]
}

// fixed reports whether both accesses are in one instance of s, or the instances do not matter to them.
func (v *view) fixed(s *scope) bool {
	switch {
	case len(s.counters) == 0:
		return true
	case s.contains(v.a) || s.contains(v.b):
		return s.depth < v.level && s.contains(v.a) && s.contains(v.b) || slices.Contains(v.same, s)
	case v.visiting[s]:
		return true
	}
	// Both accesses come after the loop. Its counter ends at the same value for both if its bounds are the same for both.
	v.visiting[s] = true
	return v.allUniform(s.bounds()) && !slices.ContainsFunc(s.divides, func(level *scope) bool { return !v.fixed(level) })
}

func (v *view) allFixed(s *scope, loopsOnly bool) bool {
	for ; s != nil; s = s.parent {
		if (!loopsOnly || s.kind == loopScope || s.kind == workScope) && !v.fixed(s) {
			return false
		}
	}
	return true
}

func (v *view) allUniform(values []affine.Poly) bool {
	return !slices.ContainsFunc(values, func(p affine.Poly) bool {
		return p.Any(func(s *affine.Symbol) bool { return s.Kind != affine.Derived && !v.steady(s) })
	})
}

// steady reports whether nothing that s depends on differs between the accesses.
// The search follows cycles, so true is final only once the outermost call has returned it.
func (v *view) steady(s *affine.Symbol) bool {
	o := originOf(s)
	if answer, done := v.memo[s]; done || o == nil {
		return answer
	} else if v.visiting[s] {
		return true
	}
	v.visiting[s] = true
	loopsFixed := !o.varies && (o.counts == nil || v.fixed(o.counts)) && v.allFixed(o.in, false) && v.allFixed(o.loopsOf, true)
	writesBetween := func(writer *scope) bool { return !v.allFixed(writer, false) }
	answer := loopsFixed && v.allUniform(o.inputs) && (o.cell == nil || !slices.ContainsFunc(o.cell.writers, writesBetween))
	if !answer {
		v.memo[s] = false
	}
	return answer
}

// uniform reports whether p has one value for both accesses.
func (v *view) uniform(p affine.Poly) bool {
	return !p.Any(func(s *affine.Symbol) bool { return s.Kind != affine.Derived && !v.common(s) })
}

// common reports whether a counter or opaque symbol has one value for both accesses.
func (v *view) common(s *affine.Symbol) bool {
	if v.memo == nil {
		v.memo, v.visiting = map[*affine.Symbol]bool{}, map[any]bool{}
	}
	if _, done := v.memo[s]; !done {
		clear(v.visiting)
		// If s is steady, so is every symbol that it was found to depend on.
		if v.memo[s] = v.steady(s); v.memo[s] {
			for met := range v.visiting {
				if symbol, ok := met.(*affine.Symbol); ok {
					v.memo[symbol] = true
				}
			}
		}
	}
	return v.memo[s]
}

// unsure reports whether s may differ between the accesses in a way that is not known.
func (v *view) unsure(s *affine.Symbol) bool {
	if s.Kind == affine.Counter {
		// After a loop, its counter has a final value that is not known.
		loop := originOf(s).counts
		return !loop.contains(v.a) && !loop.contains(v.b) && !v.common(s)
	}
	return s.Kind == affine.Opaque && !v.common(s)
}

// trust says how to take a condition on data that is not known.
type trust struct {
	// update is set for an access such as count++, which expects to happen often.
	update bool
	// fixedPlace is set if the place is the same in every iteration and thread.
	fixedPlace bool
	// scratch is set if each iteration only reads there what it has written.
	scratch bool
	// repeated is set if an access is compared with itself.
	repeated       bool
	own            *cell // that is accessed
	atomic, locked bool
	anySize        bool // the sizes of teams and shared-out loops, and the tests of serial code, are left out
	anything       bool // every such condition may hold
}

var lenient = trust{anything: true}

// conditions returns the guards as a condition on what the dependence test can
// follow. A test of data is taken to pass for both accesses, unless it might
// single out one iteration or thread, or give each its own part of an array.
// Then doubt says why. subscripts are those of the access.
func (v *view) conditions(s *scope, g *guard, subscripts []affine.Poly, t trust) (where affine.Cond, doubt Doubt) {
	const mostGuards = 32 // beyond which the tests of serial code are left out
	parts := make([]affine.Cond, 0, 16)
	for ; g != nil; g = g.outer {
		boundsSize := g.serial || g.loop != nil && g.loop.kind == workScope
		if g.serial && len(parts) > mostGuards || t.anySize && boundsSize {
			continue
		}
		cond, why := v.weakenGuard(g, subscripts, t)
		if doubt == Certain {
			doubt = why
		}
		if !cond.IsTrue() {
			parts = append(parts, cond)
		}
	}
	for ; s != nil; s = s.parent {
		if t.anySize && s.size != nil {
			parts = append(parts, s.given[0])
		} else if parts = append(parts, s.given...); s.short && !v.common(s.counters[0].Symbol()) && !t.anything {
			parts = append(parts, affine.Compare(s.counters[0], "<=", affine.Const(1)))
		}
	}
	return affine.And(parts...), doubt
}

type trusted struct {
	*guard
	trust
}

type weakened struct {
	cond  affine.Cond
	doubt Doubt
}

// weakenGuard remembers what it can: the tests of serial code grow long, and stand around every pair of accesses.
func (v *view) weakenGuard(g *guard, subscripts []affine.Poly, t trust) (affine.Cond, Doubt) {
	dependsOnSubscripts := g.loop != nil
	if dependsOnSubscripts || len(g.cond.Parts) == 0 {
		return v.weaken(g, g.cond, subscripts, t)
	}
	w, known := v.weakened[trusted{g, t}]
	if !known {
		if v.weakened == nil {
			v.weakened = map[trusted]weakened{}
		}
		w.cond, w.doubt = v.weaken(g, g.cond, subscripts, t)
		v.weakened[trusted{g, t}] = w
	}
	return w.cond, w.doubt
}

func (v *view) weaken(g *guard, c affine.Cond, subscripts []affine.Poly, t trust) (affine.Cond, Doubt) {
	if !c.Any(v.unsure) {
		return c, Certain
	}
	if c.Relation == affine.All || c.Relation == affine.Some {
		var sure, all []affine.Cond
		var doubt Doubt
		for _, part := range c.Parts {
			weak, why := v.weaken(g, part, subscripts, t)
			if all = append(all, weak); why == Certain {
				sure = append(sure, weak)
			} else {
				doubt = why
			}
		}
		if c.Relation == affine.All {
			return affine.And(all...), doubt
		} else if either := affine.Or(sure...); either.IsTrue() || doubt == Certain {
			return either, Certain
		}
		return affine.Or(all...), doubt
	}
	ownCounter := func(s *affine.Symbol) bool { return s.Kind == affine.Counter && !v.common(s) && !v.unsure(s) }
	equality := c.Relation == affine.Zero || c.Relation == affine.NonNegative && c.P.Offset() < 0 &&
		c.P.Any(func(s *affine.Symbol) bool { return v.unsure(s) && originOf(s) != nil && originOf(s).equality })
	switch {
	case t.anything, g.assumed:
	case c.P.Any(func(s *affine.Symbol) bool {
		return originOf(s) != nil && originOf(s).of == t.own && t.own != nil && !originOf(s).synced
	}) && g.loop == nil:
		// The test reads the very variable, so several threads can pass it before one writes.
	case g.loop != nil && t.repeated && t.update && t.fixedPlace:
		// Each thread takes work from a queue for as long as there is any.
	case !t.locked && !(t.atomic && g.loop != nil) && (!t.repeated || c.Relation != affine.NonNegative) && v.synced(c.P):
		return affine.Truth(true), HandMade
	case g.loop != nil && g.loop.kind == loopScope && slices.ContainsFunc(subscripts, func(p affine.Poly) bool { return p.Mentions(g.counter.Symbol()) }):
		// Only the first iteration is sure to happen.
		return affine.Compare(g.counter, "==", nil), Certain
	case g.loop != nil:
	case equality && t.update && t.fixedPlace && c.P.Any(func(s *affine.Symbol) bool { return isLoadedBy(s, ownCounter) }):
		// Each iteration tests an element of its own, so any number may pass: if (parent[i] == i) roots++;
	case c.P.Any(ownCounter) && (equality || !t.fixedPlace), !t.fixedPlace && c.P.Any(func(s *affine.Symbol) bool { return v.isFlagOf(s, ownCounter) }):
		return affine.Truth(true), Guarded
	case equality && t.scratch && len(c.P.Plus(-c.P.Offset())) == 1:
		// Data that is compared with a constant is a mask, where a search has a key: if (kind[i] == SEA)
	case equality && !(t.update && t.fixedPlace):
		return affine.Truth(true), Guarded
	}
	return affine.Truth(true), Certain
}

// isLoadedBy reports whether s is read from an array at a subscript with such a counter.
func isLoadedBy(s *affine.Symbol, counter func(*affine.Symbol) bool) bool {
	o := originOf(s)
	return o != nil && o.loaded && slices.ContainsFunc(o.inputs, func(p affine.Poly) bool { return p.Any(counter) })
}

// isFlagOf reports whether s is what a loop has left in a flag that it sets by a test of such counters:
//
//	for (...) { inside = false; if (t >= lo && t < hi) inside = true; } if (inside) ...
func (v *view) isFlagOf(s *affine.Symbol, counter func(*affine.Symbol) bool) bool {
	o := originOf(s)
	if o == nil || o.cell != nil {
		return false
	}
	is, known := v.flags[s]
	if !known {
		is = slices.ContainsFunc(o.inputs, func(p affine.Poly) bool {
			return p.Any(func(choice *affine.Symbol) bool { return choice.Op == "?" && choice.If.Any(counter) })
		})
		if v.flags == nil {
			v.flags = map[*affine.Symbol]bool{}
		}
		v.flags[s] = is
	}
	return is
}

// synced reports whether p follows from a value that another thread may have left
// for this one, and that differs between the accesses.
func (v *view) synced(p affine.Poly) bool {
	if v.syncs == nil {
		v.syncs = &syncSearch{view: v}
	}
	return v.syncs.finds(p)
}

// syncSearch looks for the values that were read atomically or under a lock, and remembers its answers.
type syncSearch struct {
	view    *view // if set, only values that differ between its accesses count
	answers map[*affine.Symbol]bool
	open    []*affine.Symbol // whose No is not final yet
}

func (search *syncSearch) finds(p affine.Poly) bool {
	if search.answers == nil {
		search.answers = map[*affine.Symbol]bool{}
	}
	return slices.ContainsFunc(p, func(t affine.Term) bool { return slices.ContainsFunc(t.Factors, search.symbol) })
}

func (search *syncSearch) symbol(s *affine.Symbol) (found bool) {
	if answer, done := search.answers[s]; done {
		return answer
	}
	search.answers[s] = false
	first := len(search.open)
	search.open = append(search.open, s)
	switch o, v := originOf(s), search.view; {
	case v != nil && v.anySync != nil && !v.anySync.symbol(s):
	case s.Kind == affine.Derived:
		found = search.finds(s.X) || search.finds(s.Y) || slices.ContainsFunc(inputsOf(s.If), search.finds)
	case o == nil || v != nil && !v.unsure(s):
	case o.cell != nil:
		// What is loaded from an array at such an index is only data.
		found = o.synced && (len(o.cell.writers) > 0 || v == nil)
	default:
		found = o.synced || slices.ContainsFunc(o.inputs, search.finds)
	}
	// While s was being searched, it counted as false for the symbols in a cycle with it. Forget their answers.
	if found {
		for _, inner := range search.open[first:] {
			delete(search.answers, inner)
		}
		search.answers[s] = true
	}
	if found || first == 0 {
		search.open = search.open[:first]
	}
	return found
}
