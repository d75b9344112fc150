package concurrent

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/engine/affine"
	"github.com/hpcvet/hpcvet/internal/passes/traces"
)

// describe works out what kind of mistake a conflict is, and what would mend it.
func (f *finder) describe(c conflict) Race {
	write, other := c.overlap.a, c.overlap.b
	if !write.Write || other.Write && (write.Atomic || len(write.knownLocks()) > len(other.knownLocks())) {
		write, other = other, write
	}
	self, withItself := c, write == other
	if !withItself {
		self, withItself = f.conflict(write, write, c.group)
		if withItself = withItself && (self.doubt == c.doubt || self.doubt == SameValue && (c.loop != nil || other.Write)); withItself && c.loop == nil && self.loop != nil && self.doubt == c.doubt {
			c, other = self, write
		}
	}
	home := pick(c.loop != nil, c.loop, c.scope)
	o := write.place.object
	r := Race{Between: c.between, Doubt: c.doubt, Repeated: write == other, Construct: c.scope.directive, Packed: c.packed || c.bitField,
		Write: f.side(write, home, c.level), Other: f.side(other, home, c.level)}
	if c.loop != nil {
		r.Loop = c.loop.directive
	}
	if site := home.site; site != nil && write != other && f.scopeOf(site.In).concurrent == nil && traces.Overlapping(site.Args) {
		r.Aliased = site.Node
	}
	if !o.pointee {
		r.Var = o.variable
		r.Whole = !slices.ContainsFunc(write.place.steps, func(s step) bool { return s.kind != indexStep })
	}
	moves := slices.ContainsFunc(slices.Concat(c.match.a, c.match.b), func(p affine.Poly) bool {
		return slices.ContainsFunc(home.counters, func(k affine.Poly) bool { return p.Mentions(k.Symbol()) })
	})
	inside := slices.DeleteFunc(slices.Clone(c.group), func(e *event) bool { return !home.contains(e.scope) })
	if withItself && !moves {
		r.Operator, r.Temporary = operator(write, inside), writesFirst(inside)
		if spelled := fortranOperators[r.Operator]; spelled != "" && f.unit.Options.Language == front.Fortran {
			r.Operator = spelled
		}
		r.Redundant = c.loop == nil && c.workers[0] == nil && write.scope.kind == loopScope && len(write.scope.names()) > 0 && !r.Temporary &&
			slices.ContainsFunc(c.match.a, func(p affine.Poly) bool { return p.Mentions(write.scope.counters[0].Symbol()) })
		r.Counter = r.Temporary && slices.ContainsFunc(inside, func(e *event) bool {
			return e.scope.kind == loopScope && e.Update && r.Var != nil && slices.Contains(e.scope.names(), r.Var.Name) && r.Whole
		})
	}
	switch {
	case f.lockedInside(c, write, other) || write.Atomic || other.Atomic:
		r.Cause = PartlyProtected
		r.OwnLock = slices.ContainsFunc(write.locks, func(l *lock) bool { return l.ownedBy(c.view) })
	case write.Container || c.packed:
		r.Cause = SharedContainer
	case write.Hidden || withItself && !moves && r.Var != nil && !r.Var.Automatic() && slices.ContainsFunc(r.Write.Calls, isOrdinaryCall):
		r.Cause = StaticState
	case withItself && !moves && r.Write.Expr.Pos().Tag() != 0 && slices.ContainsFunc(r.Write.Calls, func(call Call) bool { return call.Pos().Tag() == 0 }):
		r.Cause = StaticState // another file's function writes through a pointer that all calls pass alike
	case c.between == Tasks || c.between == Threads && c.loop == nil && (inTaskOrSection(r.Write) || inTaskOrSection(r.Other)):
		r.Cause = UnorderedTasks
		if c.between == Tasks {
			_, _, r.Escapes = f.pending(c.overlap.a, commonScope(write.scope, other.scope))
		}
	case c.loop == nil && !(withItself && (self.loop != nil || self.workers[0] == nil)):
		r.Cause = MissingBarrier
		r.Open, r.Unscheduled = openConstruct(c)
	case c.doubt == Forgiven && c.loop != nil && isTemporary(c.group, c.loop):
		r.Temporary = true
	case moves || c.doubt == Indirect || c.doubt == Listed || !withItself:
		r.Cause = Dependence
		if r.Example, r.Write.Iteration, r.Other.Iteration = example(c); write != c.overlap.a {
			r.Write.Iteration, r.Other.Iteration = r.Other.Iteration, r.Write.Iteration
		}
	case r.Operator != "" && !r.Temporary && !r.Redundant:
		r.Cause = MissingReduction
	}
	if r.Whole && r.Var != nil && write.source.Site == home.site {
		r.Owners = owners(c, write, r.Cause == MissingReduction, len(inside) == len(c.group))
	}
	return r
}

var fortranOperators = map[string]string{"&&": ".and.", "||": ".or.", "&": "iand", "|": "ior", "^": "ieor"}

// lockedInside reports whether a lock was taken for the sake of the two accesses, not around the whole construct.
func (f *finder) lockedInside(c conflict, a, b *event) bool {
	return slices.ContainsFunc(slices.Concat(a.knownLocks(), b.knownLocks()), func(l *lock) bool { return l.scope.depth >= c.level || c.between == Tasks })
}

func isOrdinaryCall(call Call) bool { return call.Func.Kind != front.LambdaBody }

func inTaskOrSection(a Access) bool { return a.Within != nil && a.Within.Has("task", "sections") }

func (f *finder) side(e *event, home *scope, level int) Access {
	a := e.Access
	for site := e.source.Site; site.Depth() > home.site.Depth(); site = site.Parent {
		a.Calls = append(a.Calls, Call{site.Node, site.Func})
	}
	slices.Reverse(a.Calls)
	for _, l := range e.knownLocks() {
		a.Locks = append(a.Locks, Lock{l.critical, l.name})
	}
	for s := e.scope; s.depth >= level && a.Within == nil; s = s.parent {
		if s.kind == taskScope || s.kind == oneScope || s.kind == workScope && s.divides != nil {
			a.Within = s.directive
		}
	}
	return a
}

// openConstruct returns the construct that the earlier access is in, if it ends without a barrier.
func openConstruct(c conflict) (open *front.Directive, unscheduled bool) {
	x, y := c.workers[0], c.workers[1]
	events := []*event{c.overlap.a, c.overlap.b}
	if events[0].at > events[1].at {
		slices.Reverse(events)
	}
	for _, e := range events {
		holds := func(d *front.Directive) bool {
			at := e.Expr.Pos()
			for site := e.source.Site; !d.Contains(at) && site != nil; site = site.Parent {
				at = site.Node.Pos()
			}
			return d.Contains(at)
		}
		all := slices.Concat(c.scope.nowaits, c.scope.masks)
		if i := slices.IndexFunc(all, holds); i >= 0 {
			open = all[i]
		} else if worker := e.scope.worker(c.scope); worker != nil && c.between == Teams {
			open = worker.directive
		}
		if open != nil {
			break
		}
	}
	bothLoops := x != nil && y != nil && x.kind == workScope && y.kind == workScope
	if bothLoops && len(x.counters) == len(y.counters) && sameLength(x, y) && c.between == Threads {
		q := affine.Query{A: affine.Side{Subscripts: c.match.a, Who: x.counters}, B: affine.Side{Subscripts: c.match.b, Who: y.counters}, Common: c.view.common}
		q.A.Where, _ = c.view.conditions(c.overlap.a.scope, c.overlap.a.guards, nil, lenient)
		q.B.Where, _ = c.view.conditions(c.overlap.b.scope, c.overlap.b.guards, nil, lenient)
		unscheduled = affine.Depends(q).Answer == front.No
	}
	return open, unscheduled
}

// example names the iterations of the conflict's witness, if their numbers do not depend on a parameter.
// It returns both in order, and then that of each access.
func example(c conflict) (both, a, b string) {
	if c.loop == nil || c.doubt != Certain {
		return "", "", ""
	}
	names, indices := c.loop.indices()
	if len(indices) != len(c.loop.counters) {
		return "", "", ""
	}
	if !c.witness.Exact && slices.ContainsFunc(slices.Concat(c.match.a, c.match.b), func(p affine.Poly) bool { return p.Has(affine.Opaque) || p.Has(affine.Derived) }) {
		return "", "", ""
	}
	var sides []string
	for _, values := range []map[*affine.Symbol]int64{c.witness.A, c.witness.B} {
		var parts []string
		for i, index := range indices {
			var space affine.Space
			if index.Has(affine.Derived) {
				return "", "", ""
			}
			n, constant := space.Substitute(index, func(s *affine.Symbol) (affine.Poly, bool) {
				value, known := values[s]
				return affine.Const(value), known && value >= 0 && s.Kind == affine.Counter
			}).Constant()
			if !constant {
				return "", "", ""
			}
			parts = append(parts, fmt.Sprintf("%s = %d", names[i], n))
		}
		sides = append(sides, strings.Join(parts, ", "))
	}
	if a, b = sides[0], sides[1]; c.witness.A[c.loop.counters[0].Symbol()] > c.witness.B[c.loop.counters[0].Symbol()] {
		slices.Reverse(sides)
	}
	return sides[0] + " and " + sides[1], a, b
}

// writesFirst reports whether every read of the events follows a plain write that it cannot be reached without.
func writesFirst(events []*event) bool {
	const mostWrites = 30
	var writes []*event
	for _, e := range events {
		covered := slices.ContainsFunc(writes, func(write *event) bool {
			return len(write.place.steps) > 0 || write.scope.contains(e.scope) && e.guards.within(write.guards)
		})
		switch {
		case covered:
		case !e.Write || e.Update && e.Library == nil:
			return false
		case len(writes) < mostWrites:
			writes = append(writes, e)
		}
	}
	return len(events) > len(writes) || len(writes) == 0
}

// owners returns the directives that need a clause so that write goes to a private copy.
func owners(c conflict, write *event, reduction, onlyInLoop bool) (all []*front.Directive) {
	if !reduction {
		if c.loop != nil && (onlyInLoop || c.scope.directive == nil) {
			return []*front.Directive{c.loop.directive}
		}
		return []*front.Directive{c.scope.directive}
	}
	// Every level between the variable and the access must reduce it.
	for s := write.scope; s.depth > write.place.object.scope.depth; s = s.parent {
		d := s.directive
		switch {
		case s.kind == workScope && d.Has("for") && (s.team == nil || s.team.assumed || write.place.object.scope.depth >= s.team.depth):
			return nil // a worksharing loop can only reduce what its team shares
		case s.kind == teamScope && write.scope.worker(s) != nil, s.kind == teamScope && slices.Contains(write.combines, s):
			continue
		case s.kind == leagueScope && d.Model == front.OpenACC && write.scope.worker(s) != nil:
			continue
		case s.kind == workScope && d.Model == front.OpenMP && !d.Has("for", "simd", "loop", "taskloop"):
			continue
		case s.kind != teamScope && s.kind != leagueScope && s.kind != workScope || d == nil:
			continue
		case s.site != write.source.Site:
			return nil
		}
		if !slices.Contains(all, d) {
			all = append(all, d)
		}
	}
	return all
}
