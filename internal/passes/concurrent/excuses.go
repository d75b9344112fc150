package concurrent

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/engine/affine"
	"github.com/hpcvet/hpcvet/internal/engine/symex"
	"github.com/hpcvet/hpcvet/internal/ir"
)

// What keeps two accesses apart although they meet, or may make that harmless.

// excluded reports whether something keeps the two accesses apart.
func (f *finder) excluded(c *conflict) bool {
	a, b := c.overlap.a, c.overlap.b
	effective := func(l *lock) bool {
		return !l.ownedBy(c.view) && (c.between == Tasks || l.scope.depth >= c.level) && (c.between != Teams || l.anywhere)
	}
	for _, x := range a.locks {
		for _, y := range b.locks {
			if effective(x) && effective(y) && x.mayEqual(y) {
				if !x.guessed && !y.guessed {
					return true
				}
				c.doubt = PerhapsLocked
			}
		}
	}
	if c.between == Threads && c.loop == nil && takeOneBranch(c) || f.isSetUpAlready(a) || f.isSetUpAlready(b) {
		return true
	}
	o := a.place.object
	notStatic := o.pointee || o.variable == nil || o.variable.Automatic()
	if c.scope.assumed && !c.scope.summary && notStatic && !contradicts(a, b) {
		// A pointer or local of an orphaned construct may be another one in each calling thread. But if the
		// subscript follows the loop, as in out[i], the threads must be meant to share the array.
		return !slices.ContainsFunc(pick(a.Write, c.match.a, c.match.b), func(p affine.Poly) bool { return !c.view.uniform(p) })
	}
	return f.unit.Options.Directives == front.OpenACC && o.isScalar() && c.between == Lanes && isTemporary(c.group, c.loop)
}

// mayEqual reports whether two locks are critical sections of one name, or may lie at one place.
func (l *lock) mayEqual(other *lock) bool {
	if l.critical || other.critical {
		return l.critical == other.critical && l.name == other.name
	}
	return mayBeSame(l.place, other.place)
}

// isSetUpAlready reports whether a write is a part of a lazy start that serial code of the unit goes through:
//
//	static Registry *get() { if (!instance) instance = new Registry; return instance; }
func (f *finder) isSetUpAlready(e *event) bool {
	for site := e.source.Site; site != nil && e.Write; site = site.Parent {
		if !slices.ContainsFunc(f.traces.All(), func(t *symex.Trace) bool { return t.CalledFirst[site.Func] }) {
			continue
		}
		for g := range e.source.Guard.All() {
			if isUnsetTest(g) && site.Func.Body.Contains(g.Node.Pos()) {
				return true
			}
		}
	}
	return false
}

func isUnsetTest(g *symex.Guard) bool {
	return g.Cond.Op == symex.Equal && g.Cond.Y.Is(0) && g.Instr != nil && g.Instr.Op == ir.If
}

// isFirstUse reports whether a write lies far down in calls, where one of them has found something to be missing.
// A library's registry is filled so, mostly long before the threads start:
//
//	Logger *get(string id) { Logger *found = find(id); if (!found) found = new Logger(id); return found; }
func isFirstUse(e *event) bool {
	const farDown = 4 // calls
	var sites []*symex.Site
	for site := e.source.Site; site != nil; site = site.Parent {
		if site.Func.Kind != front.LambdaBody && site.Func.Body != nil && e.scope.team != nil && site.In.Within(e.scope.team.source) {
			sites = append(sites, site)
		}
	}
	if len(sites) < farDown {
		return false
	}
	for g := range e.source.Guard.All() {
		if isUnsetTest(g) && slices.ContainsFunc(sites[:len(sites)-2], func(site *symex.Site) bool { return site.Func.Body.Contains(g.Node.Pos()) }) {
			return true
		}
	}
	return false
}

// takeOneBranch reports whether two accesses are on different sides of a branch that
// holds a worksharing construct. All threads of a team must take such a branch alike.
func takeOneBranch(c *conflict) bool {
	a, b := c.overlap.a.source.Guard, c.overlap.b.source.Guard
	common := symex.Common(a, b)
	var sides [2]*symex.Guard
	for i, g := range [...]*symex.Guard{a, b} {
		for sides[i] = range g.Since(common) {
		}
	}
	if sides[0] == nil || sides[1] == nil || sides[0].Instr == nil || sides[0].Instr != sides[1].Instr || sides[0].Instr.Op == ir.While {
		return false
	}
	return slices.ContainsFunc(c.workers[:], func(worker *scope) bool { return worker != nil && !sides[0].In.Within(worker.source) })
}

// isSwitchedOff reports whether an access is under a test of the very variable that decides if its region has threads:
//
//	#pragma omp parallel for if(!interlaced)
//	for (...) if (interlaced) mix_with_neighbours(i);
func isSwitchedOff(e *event, team *scope) bool {
	if team.active.IsTrue() {
		return false
	}
	decides := func(s *affine.Symbol) bool {
		o := originOf(s)
		return o != nil && o.of != nil && team.active.Any(func(other *affine.Symbol) bool {
			return other != s && originOf(other) != nil && originOf(other).of == o.of
		})
	}
	for g := e.guards; g != nil; g = g.outer {
		if g.loop == nil && g.cond.Any(decides) {
			return true
		}
	}
	return false
}

// isTemporary reports whether each iteration of loop sets a variable before it
// uses it. OpenACC compilers make such a scalar private.
func isTemporary(group []*event, loop *scope) bool {
	i := slices.IndexFunc(group, func(e *event) bool { return loop.contains(e.scope) })
	return i >= 0 && (group[i].Write && !group[i].Update || loop.directive != nil && loop.directive.Model == front.OpenACC && isLent(group[i]))
}

// isLent reports whether an event only stands for what a callee out of sight does with a variable, which may be to set it.
func isLent(e *event) bool {
	return e.source.Instr.Op == ir.Load && e.source.Instr.Has(ir.Doubtful)
}

// doubtOf says why a pair that meets may be harmless all the same.
func (f *finder) doubtOf(c *conflict) Doubt {
	a, b := c.overlap.a, c.overlap.b
	if f.bracketed(a, c) && (len(b.locks) > 0 || f.bracketed(b, c)) || len(a.locks) > 0 && f.bracketed(b, c) {
		return PerhapsLocked
	}
	if len(a.locks) > 0 && isLent(b) || len(b.locks) > 0 && isLent(a) {
		return PerhapsLocked // by the callee
	}
	if c.scope.kind == teamScope && (isSwitchedOff(a, c.scope) || isSwitchedOff(b, c.scope)) {
		return Guarded
	}
	if (!a.Write || isFirstUse(a)) && (!b.Write || isFirstUse(b)) {
		return FirstUse
	}
	polls := a.spin != noSpin || b.spin != noSpin
	tasksOrderedByHand := c.between == Tasks && (f.detached || c.scope.team != nil && c.scope.team.handover)
	if polls || c.scope.handover || tasksOrderedByHand {
		return HandMade
	}
	// A static loop without a barrier, after a call that may wait, is the stage of a pipeline.
	staticNowait := c.loop != nil && c.between == Threads && c.loop.schedule != "" && c.loop.directive.Clause("nowait") != nil
	if staticNowait && len(c.match.a) > 0 && slices.ContainsFunc(a.segmentIn(c.scope).resolve(), func(p phase) bool { return p.after.guessed }) {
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
	onlyWriteLocked := !read.Write && len(read.locks) == 0 && len(write.locks) > 0
	if !onlyWriteLocked || read.at > write.at || read.guards == write.guards || !write.guards.within(read.guards) {
		return false
	}
	chooses := false
	if store := write.source.Instr; store.Op == ir.Store {
		value := store.Y.Bare()
		chooses = value.Op == ir.If || value.Op == ir.Call || value.Op == ir.Binary && ir.Operator(value.N) >= ir.Min
	}
	return slices.ContainsFunc(group, func(e *event) bool {
		lockedReadBetween := !e.Write && len(e.locks) > 0 && read.at < e.at && e.at < write.at
		decidesWrite := chooses || e.guards != write.guards
		return lockedReadBetween && decidesWrite && e.guards != read.guards && e.place.key(false) == read.place.key(false)
	})
}
