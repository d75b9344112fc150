package concurrent

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/engine/affine"
)

// Limits on the work for one function, which keep the time linear in its size.
const (
	baseWork    = 1_500_000 // of the dependence test, for one object in one construct
	workPerUse  = 3_000     // and more for each access to it
	workPerPair = 50        // even of those that need no test
	mostQueries = 40_000    // about depend clauses
)

// conflict is a pair of accesses that was found to race.
type conflict struct {
	overlap
	match
	doubt   Doubt
	witness affine.Dependence
	view    *view
	group   []*event // all accesses to the object in the construct
}

// conflicts returns the first race on each field of each object, in each outermost construct.
func (f *finder) conflicts() (found []conflict) {
	type key struct {
		object    *object
		construct *scope
	}
	var order []key
	groups := map[key][]*event{}
	for _, e := range f.events {
		k := key{object: e.place.object}
		for s := e.scope.concurrent; s != nil && !f.tasking; s = s.parent.concurrent {
			k.construct = s
		}
		if groups[k] == nil {
			order = append(order, k)
		}
		groups[k] = append(groups[k], e)
	}
	for _, k := range order {
		found = append(found, f.conflictsIn(groups[k])...)
	}
	return found
}

func (f *finder) conflictsIn(group []*event) (found []conflict) {
	if !slices.ContainsFunc(group, func(e *event) bool { return e.Write }) || !slices.ContainsFunc(group, (*event).mayShare) {
		return nil
	}
	defer func() { f.work = baseWork }()
	events := distinct(group)
	f.work = baseWork + workPerUse*len(events)
	best := map[string]int{}
	parts := f.ownParts(events)
	shapes := byShape(events)
	for _, a := range events {
		if !a.Write {
			continue
		}
		field := a.place.array().key(false)
		// An update races with itself. A plain write is best shown with a read.
		if index, seen := best[field]; seen && found[index].doubt == Certain {
			continue
		}
		near := shapes.near(a)
		i := slices.Index(near, a)
		others := slices.Concat(near[i:], slices.DeleteFunc(slices.Clone(near[:i]), func(e *event) bool { return e.Write }))
		if f.summary {
			others = others[:1]
		} else if !a.Update {
			slices.SortStableFunc(others, func(x, y *event) int { return pick(x.Write, 1, 0) - pick(y.Write, 1, 0) })
		}
		for _, b := range others {
			if parts[a] != 0 && parts[a] == parts[b] {
				continue
			}
			index, seen := best[field]
			if f.work -= workPerPair; f.work < 0 {
				f.unit.CheckedInPart(a.Expr.Pos(), "too many accesses to compare them all")
				return found
			} else if seen && found[index].doubt == Certain {
				break
			}
			c, races := f.conflict(a, b, group)
			if races && !seen {
				best[field], found = len(found), append(found, c)
			} else if races && (c.doubt == Certain || c.doubt == Indirect && found[index].doubt == Listed) {
				found[index] = c
			}
		}
	}
	return found
}

// mayShare reports whether a concurrent scope lies between the access and its object.
func (e *event) mayShare() bool {
	return e.scope.concurrent == nil || !e.scope.concurrent.contains(e.place.object.scope)
}

// circumstances is all that matters about an access but its place.
type circumstances struct {
	scope         *scope
	guards        *guard
	segment       *segment
	write, atomic bool
	looksUp       bool
	locks         *lock
	stage         stage
	spin          spin
	at            int
}

func (e *event) circumstances() circumstances {
	c := circumstances{scope: e.scope, guards: e.guards, segment: e.segment, write: e.Write, atomic: e.Atomic, looksUp: e.LooksUp, stage: e.stage, spin: e.spin}
	if len(e.locks) > 0 {
		c.locks = e.locks[len(e.locks)-1]
	}
	// Among tasks and lanes the order of the text matters too.
	if s := e.scope.concurrent; s == nil || s.forward && s.lanes && s.divides == nil || e.scope.generator.spawns {
		c.at = e.at
	}
	return c
}

// distinct leaves out the accesses that repeat an earlier one in all that matters.
func distinct(events []*event) []*event {
	type key struct {
		place string
		circumstances
	}
	seen := map[key]bool{}
	return slices.DeleteFunc(slices.Clone(events), func(e *event) bool {
		k := key{e.place.key(true), e.circumstances()}
		repeated := seen[k]
		seen[k] = true
		return repeated
	})
}

// conflict looks for a way in which a and b race, and prefers a certain one.
func (f *finder) conflict(a, b *event, group []*event) (best conflict, found bool) {
	if a.Atomic && b.Atomic {
		return best, false
	}
	if f.mayBeThreadprivate(a) {
		return best, false
	}
	if apartByConstant(a.place, b.place) || !mayOverlap(a.place, b.place) {
		return best, false
	}
	for _, way := range f.overlaps(a, b) {
		c := conflict{overlap: way, group: group, view: f.viewOf(way)}
		c.doubt = pick(way.forgiven, Forgiven, Certain)
		c.match = align(way.a.place, way.b.place)
		if !c.view.uniform(a.place.object.identity) || f.excluded(&c) || !f.meets(&c) {
			continue
		}
		if c.doubt == Certain {
			c.doubt = f.doubtOf(&c)
		}
		if c.doubt == Certain {
			return c, true
		} else if !found {
			best, found = c, true
		}
	}
	return best, found
}

// mayBeThreadprivate reports whether e touches a global variable that a missing header may make threadprivate.
func (f *finder) mayBeThreadprivate(e *event) bool {
	if !f.unit.Incomplete || f.unit.Options.Directives != front.OpenMP || e.scope.device != nil {
		return false
	}
	o := e.place.object
	isOriginal := o.variable != nil && !o.pointee && o.copiedBy == nil
	return isOriginal && o.variable.Kind == front.Global && !o.variable.Static
}
