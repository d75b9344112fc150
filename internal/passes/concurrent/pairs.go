package concurrent

import (
	"slices"
	"strings"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/engine/affine"
	"github.com/hpcvet/hpcvet/internal/ir"
)

// Limits on the work for one function, which keep the time linear in its size.
const (
	baseWork    = 1_500_000 // of the dependence test, for one object in one construct
	workPerUse  = 3_000     // and more for each access to it
	workPerPair = 10        // even of those that need no test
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
			} else if races && c.doubt == Certain {
				found[index] = c
			}
		}
	}
	return found
}

// shapes sorts the accesses to one object by the fields that lead to them.
type shapes struct {
	keys   []string
	events map[string][]*event
	found  map[string][]*event
}

func byShape(events []*event) *shapes {
	s := &shapes{events: map[string][]*event{}, found: map[string][]*event{}}
	for _, e := range events {
		key := e.place.key(false)
		if s.events[key] == nil {
			s.keys = append(s.keys, key)
		}
		s.events[key] = append(s.events[key], e)
	}
	return s
}

// near returns the accesses whose fields let them overlap e, in the order of the trace.
func (s *shapes) near(e *event) []*event {
	key := e.place.key(false)
	if s.found[key] == nil {
		for _, other := range s.keys {
			isBitField := slices.ContainsFunc(e.place.steps, func(s step) bool { return s.field != nil && s.field.BitField })
			if shorter, longer := min(key, other), max(key, other); isBitField || strings.HasPrefix(longer, shorter) && !strings.Contains(longer[len(shorter):], "/") {
				s.found[key] = append(s.found[key], s.events[other]...)
			}
		}
		slices.SortStableFunc(s.found[key], func(a, b *event) int { return a.at - b.at })
	}
	return s.found[key]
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
	// A header that is missing may make a global variable threadprivate.
	if o := a.place.object; f.unit.Incomplete && !o.pointee && o.copiedBy == nil && o.variable != nil && o.variable.Kind == front.Global && !o.variable.Static && f.unit.Options.Directives == front.OpenMP && a.scope.device == nil {
		return best, false
	}
	if apartByConstant(a.place, b.place) {
		return best, false
	} else if _, overlap := align(a.place, b.place); !overlap {
		return best, false
	}
	for _, way := range f.overlaps(a, b) {
		c := conflict{overlap: way, group: group, view: f.viewOf(way)}
		c.doubt = pick(way.forgiven, Forgiven, Certain)
		c.match, _ = align(way.a.place, way.b.place)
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

// excluded reports whether something keeps the two accesses apart.
func (f *finder) excluded(c *conflict) bool {
	a, b := c.overlap.a, c.overlap.b
	effective := func(l *lock) bool {
		return !l.ownedBy(c.view) && (c.between == Tasks || l.scope.depth >= c.level) && (c.between != Teams || l.anywhere)
	}
	for _, x := range a.locks {
		for _, y := range b.locks {
			if effective(x) && effective(y) && x.critical == y.critical && (x.critical && x.name == y.name || !x.critical && mayBeSame(x.place, y.place)) {
				if !x.guessed && !y.guessed {
					return true
				}
				c.doubt = PerhapsLocked
			}
		}
	}
	if len(f.brackets) > 0 && (f.bracketed(a, c) && (len(b.locks) > 0 || f.bracketed(b, c)) || len(a.locks) > 0 && f.bracketed(b, c)) {
		c.doubt = PerhapsLocked
	}
	o := a.place.object
	if c.scope.assumed && !c.scope.summary && !contradicts(a, b) && (o.pointee || o.variable == nil || o.variable.Automatic()) {
		// Each caller may have its own, unless the iterations share it out.
		return !slices.ContainsFunc(pick(a.Write, c.match.a, c.match.b), func(p affine.Poly) bool { return !c.view.uniform(p) })
	}
	return f.unit.Options.Directives == front.OpenACC && o.isScalar() && c.between == Lanes && isTemporary(c.group, c.loop)
}

// isTemporary reports whether each iteration of loop sets a variable before it
// uses it. OpenACC compilers make such a scalar private.
func isTemporary(group []*event, loop *scope) bool {
	i := slices.IndexFunc(group, func(e *event) bool { return loop.contains(e.scope) })
	return i >= 0 && group[i].Write && !group[i].Update
}

// doubtOf says why a pair that meets may be harmless all the same.
func (f *finder) doubtOf(c *conflict) Doubt {
	a, b := c.overlap.a, c.overlap.b
	if a.spin != noSpin || b.spin != noSpin || c.scope.handover || c.between == Tasks && (f.detached || c.scope.team != nil && c.scope.team.handover) {
		return HandMade
	}
	// A static loop without a barrier, after a call that may wait, is the stage of a pipeline.
	if c.loop != nil && c.between == Threads && c.loop.schedule != "" && c.loop.directive.Clause("nowait") != nil && len(c.match.a) > 0 &&
		slices.ContainsFunc(a.segmentIn(c.scope).resolve(), func(p phase) bool { return p.after.guessed }) {
		return HandMade
	}
	if (a.LooksUp || !a.Write) && (b.LooksUp || !b.Write) {
		return LookedUp
	}
	if isRechecked(a, b, c.group) || isRechecked(b, a, c.group) {
		return Rechecked
	}
	if len(a.locks)+len(b.locks) > 0 || a.Atomic || b.Atomic {
		return Certain
	}
	// Vectorisers give each lane its own temporary, and OpenACC compilers carry a reduction into inner loops.
	if o := a.place.object; c.between == Lanes && o.isScalar() && (isTemporary(c.group, c.loop) || o.reduction && c.loop.directive.Model == front.OpenACC) {
		return Forgiven
	}
	// Every thread stores the same value, and reads it only after its own store.
	write := pick(a.Write, a, b)
	other := pick(a.Write, b, a)
	same := func(e *event) bool {
		value := e.source.Value
		return e.By != nil && !e.Update && e.Library == nil && value == write.source.Value &&
			!slices.ContainsFunc(f.inputs(value), func(p affine.Poly) bool { return !c.view.uniform(p) })
	}
	if !same(write) {
		return Certain
	}
	if other.Write && same(other) || !other.Write && slices.ContainsFunc(c.group, func(e *event) bool {
		return e.Write && same(e) && e.at < other.at && e.place.equal(other.place) && e.scope.contains(other.scope) && other.guards.within(e.guards)
	}) {
		return SameValue
	}
	return Certain
}

// isRechecked reports whether read only decides whether to take a lock, under
// which the place is tested again before write changes it.
func isRechecked(read, write *event, group []*event) bool {
	if read.Write || len(read.locks) > 0 || len(write.locks) == 0 || read.at > write.at || read.guards == write.guards || !write.guards.within(read.guards) {
		return false
	}
	chooses := false
	if store := write.source.Instr; store.Op == ir.Store {
		value := store.Y.Bare()
		chooses = value.Op == ir.If || value.Op == ir.Call || value.Op == ir.Binary && ir.Operator(value.N) >= ir.Min
	}
	return slices.ContainsFunc(group, func(e *event) bool {
		return !e.Write && len(e.locks) > 0 && read.at < e.at && e.at < write.at && e.guards != read.guards &&
			e.place.key(false) == read.place.key(false) && (chooses || e.guards != write.guards)
	})
}
