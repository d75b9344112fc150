package concurrent

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/engine/affine"
)

// overlap is one way in which two accesses may run at the same time.
type overlap struct {
	a, b    *event
	between Between
	scope   *scope // the team, league, loop or task that makes it possible
	level   int    // both are in the same instance of each scope above this depth
	// workers are the constructs that share out each of them, or nil.
	workers [2]*scope
	loop    *scope // set if they are in different iterations of this loop
	// forgiven is set if it needs a default schedule that no compiler has.
	forgiven bool

	whoA, whoB           []affine.Poly
	same                 []*scope
	equal, before, after [][2]affine.Poly
	apart                [][2]affine.Poly
	whereA, whereB       []affine.Cond
}

// overlaps returns the ways in which a and b may run at the same time, innermost first.
func (f *finder) overlaps(a, b *event) []overlap {
	common := commonScope(a.scope, b.scope)
	var ways []overlap
	if len(f.tasks) > 0 && a.scope.device == b.scope.device || len(f.tasks) > 0 && onDefaultDevice(a) && onDefaultDevice(b) {
		ways = f.taskOverlaps(a, b, common)
	}
	for s := common; s.depth > a.place.object.scope.depth; s = s.parent {
		if s.device != a.scope.device || s.device != b.scope.device {
			// Several threads offload: only the memory of one device is surely shared.
			if !onDefaultDevice(a) || !onDefaultDevice(b) || !a.place.object.pointee {
				break
			}
		}
		switch s.kind {
		case teamScope:
			ways = append(ways, f.teamOverlaps(a, b, s)...)
		case leagueScope:
			ways = append(ways, f.memberOverlaps(overlap{a: a, b: b, between: Teams, scope: s, level: s.depth})...)
		case workScope:
			if o := a.place.object; !(o.perLane && o.copiedBy == s.directive) && !o.reduced {
				ways = append(ways, laneOverlaps(a, b, s)...)
			}
		}
	}
	// A finding about threads says more than one about the lanes of the same loop.
	slices.SortStableFunc(ways, func(x, y overlap) int { return pick(x.between == Lanes, 1, 0) - pick(y.between == Lanes, 1, 0) })
	return ways
}

func pick[T any](first bool, a, b T) T {
	if first {
		return a
	}
	return b
}

func onDefaultDevice(e *event) bool {
	return e.scope.device != nil && e.scope.device.source.Y == nil && e.scope.device.directive.Clause("device") == nil
}

// segmentIn returns where the team is, among its barriers, when e happens.
func (e *event) segmentIn(team *scope) *segment {
	at := e.segment
	for s := e.scope; s != team; s = s.parent {
		if s.kind == teamScope || s.kind == leagueScope {
			at = s.outer
		}
	}
	return at
}

// teamOverlaps returns a way for each stretch between barriers that holds both accesses.
func (f *finder) teamOverlaps(a, b *event, team *scope) (ways []overlap) {
	for _, p := range a.segmentIn(team).resolve() {
		for _, q := range b.segmentIn(team).resolve() {
			if p.after != q.after || p.lag != nil && q.lag != nil && p.lag != q.lag {
				continue
			}
			way := overlap{a: a, b: b, between: Threads, scope: team, level: team.depth}
			for _, loop := range p.first {
				way.whereA = append(way.whereA, affine.Compare(loop.counters[0], "==", nil))
			}
			for _, loop := range q.first {
				way.whereB = append(way.whereB, affine.Compare(loop.counters[0], "==", nil))
			}
			if way.relateIterations(p, q, team) {
				ways = append(ways, f.memberOverlaps(way)...)
			}
		}
	}
	return ways
}

// relateIterations says in which iterations of the loops around a barrier the
// two accesses are, if both follow it. It fails if that is not known.
func (way *overlap) relateIterations(p, q phase, team *scope) bool {
	for loop := commonScope(way.a.scope, way.b.scope); loop != team; loop = loop.parent {
		if slices.Contains(p.first, loop) && slices.Contains(q.first, loop) {
			way.same = append(way.same, loop)
		}
	}
	if !team.contains(p.after.barrier) {
		return false // a branch that the team does not leave has joined another team's
	}
	lag := pick(p.lag != nil, p.lag, q.lag)
	for loop := p.after.barrier; loop != team; loop = loop.parent {
		if loop.kind != loopScope {
			continue
		}
		k, inA, inB := loop.counters[0], loop.contains(way.a.scope), loop.contains(way.b.scope)
		switch {
		case inA != inB:
			// One follows the loop, so the other is in its last iteration.
			inside := pick(inA, way.a, way.b)
			if slices.ContainsFunc(inside.place.inputs(), func(p affine.Poly) bool { return p.Mentions(k.Symbol()) }) || pick(inA, p, q).lag == loop {
				return false
			}
		case !inA || lag != nil && loop.depth > lag.depth:
		case loop != lag || p.lag == q.lag:
			way.same = append(way.same, loop)
		case p.lag == loop:
			way.equal = append(way.equal, [2]affine.Poly{k, k.Plus(1)})
		default:
			way.equal = append(way.equal, [2]affine.Poly{k.Plus(1), k})
		}
	}
	return true
}

// memberOverlaps completes a way in which two members of a team or league make the accesses.
func (f *finder) memberOverlaps(way overlap) []overlap {
	a, b, level := way.a, way.b, way.scope
	if slices.Contains(a.combines, level) && slices.Contains(b.combines, level) {
		return nil
	}
	way.whereA = append(way.whereA, level.active)
	way.whoA, way.whoB = level.counters, level.counters
	x, y := a.scope.worker(level), b.scope.worker(level)
	way.workers = [2]*scope{x, y}
	// Where the team is only assumed, the code must show that threads run it.
	if level.assumed && !level.summary {
		inOneConstruct := x != nil && x == y
		if !inOneConstruct && !(x == nil && y == nil && contradicts(a, b)) {
			return nil
		}
	}
	if x == nil || y == nil || x != y && !dividedAlike(x, y) {
		return []overlap{way}
	}
	// If a loop without a barrier repeats the construct, its instances may overlap.
	var repeats []affine.Poly
	unmatched := way
	inOneInstance := way
	inOneInstance.same = slices.Clone(way.same)
	for s := commonScope(x, y); x == y && s != level; s = s.parent {
		if s.kind == loopScope && !slices.Contains(way.same, s) {
			repeats, inOneInstance.same = append(repeats, s.counters[0]), append(inOneInstance.same, s)
		}
	}
	var ways []overlap
	if x.kind == workScope && len(x.counters) > 0 && len(y.counters) > 0 && !(x == y && x.doacross) {
		inOneInstance.apart = [][2]affine.Poly{{level.counters[0], level.counters[0]}}
		inOneInstance.whoA, inOneInstance.whoB = f.units(x, level), f.units(y, level)
		if x == y {
			inOneInstance.loop = x
		}
		ways = inOneInstance.unordered(x == y && level.kind == teamScope)
	}
	if len(repeats) > 0 && level.kind == teamScope && !level.assumed {
		way.apart = [][2]affine.Poly{{level.counters[0], level.counters[0]}, {repeats[0], repeats[0]}}
		if x.schedule != "" {
			way.whoA, way.whoB = f.units(x, level), f.units(x, level)
		}
		ways = append(ways, way)
	}
	if (x.unscheduled || y.unscheduled) && (x != y || len(repeats) > 0) && !level.assumed {
		unmatched.forgiven = true
		ways = append(ways, unmatched)
	}
	return ways
}

// dividedAlike reports whether two loops give iterations of the same number to the same thread or gang.
func dividedAlike(x, y *scope) bool {
	if x.schedule == "" || x.schedule != y.schedule {
		return false
	}
	return x.schedule == "gang" || len(x.counters) == len(y.counters) && sameLength(x, y)
}

// sameLength reports whether two loops may have the same number of iterations.
func sameLength(x, y *scope) bool {
	difference, constant := x.trips().Sub(y.trips()).Constant()
	return !constant || difference == 0 || x.trips() == nil || y.trips() == nil
}

// units returns what tells apart the pieces that a loop is shared out in.
func (f *finder) units(loop, level *scope) []affine.Poly {
	if loop.chunk != nil && len(loop.counters) == 1 && level.kind == teamScope {
		return []affine.Poly{f.space.Apply("/", loop.counters[0], loop.chunk)}
	}
	return loop.counters
}

// unordered leaves of a way between iterations what the loop's ordered regions allow.
func (way overlap) unordered(applies bool) []overlap {
	a, b := way.a.stage, way.b.stage
	aFirst, bFirst := a == afterOrdered || b == beforeOrdered, b == afterOrdered || a == beforeOrdered
	k := [2]affine.Poly{way.whoA[0], way.whoB[0]}
	switch {
	case !applies || aFirst && bFirst:
	case aFirst:
		way.before = append(slices.Clip(way.before), k)
	case bFirst:
		way.after = append(slices.Clip(way.after), k)
	default:
		return nil
	}
	return []overlap{way}
}

// laneOverlaps returns the ways in which iterations of a loop overlap without a team's help.
func laneOverlaps(a, b *event, loop *scope) []overlap {
	if len(loop.counters) == 0 || loop.doacross {
		return nil
	}
	way := overlap{a: a, b: b, between: Lanes, scope: loop, loop: loop, level: loop.depth, whoA: loop.counters, whoB: loop.counters}
	switch {
	case loop.tasks && !(loop.team != nil && loop.team.size.Equal(affine.Const(1))):
		way.between = TaskIterations
		return []overlap{way}
	case !loop.lanes || loop.forward && a == b && !a.Update:
		return nil
	}
	if loop.forward {
		// Lanes run each statement in turn, so only a dependence that goes backwards in the text breaks.
		if a.at < b.at {
			way.a, way.b = b, a
		}
		inner := loop.counters[len(loop.counters)-1]
		if way.before = [][2]affine.Poly{{inner, inner}}; loop.safelen > 0 {
			way.after = [][2]affine.Poly{{inner.Plus(loop.safelen), inner}}
		}
		for _, outer := range loop.counters[:len(loop.counters)-1] {
			way.equal = append(way.equal, [2]affine.Poly{outer, outer})
		}
	}
	return way.unordered(true)
}

// match holds the subscripts that must be equal for two places to overlap.
type match struct {
	a, b     []affine.Poly
	extents  []affine.Poly // of the dimension of each, if it directly follows the one before
	pointers []affine.Poly // that must not differ between the accesses
	packed   bool          // the last subscript counts bits
	bitField bool
}

// mayOverlap reports whether two places of one object can overlap at all.
func mayOverlap(p, q place) bool {
	if len(p.steps) > len(q.steps) {
		p, q = q, p
	}
	for i, x := range p.steps {
		if y := q.steps[i]; x.kind != y.kind || x.binding != y.binding || x.size != y.size && x.size != nil && y.size != nil {
			return false
		} else if x.field != y.field {
			return sameWord(x.field, y.field)
		}
	}
	return !slices.ContainsFunc(q.steps[len(p.steps):], func(s step) bool { return s.kind == derefStep })
}

// align pairs off the subscripts of two places that may overlap.
func align(p, q place) (m match) {
	n := min(len(p.steps), len(q.steps))
	room := make([]affine.Poly, 4*n)
	m.a, m.b, m.extents, m.pointers = room[:0:n], room[n:n:2*n], room[2*n:2*n:3*n], room[3*n:3*n]
	for i, x := range p.steps[:n] {
		switch y := q.steps[i]; {
		case x.kind == indexStep:
			m.a, m.b, m.packed = append(m.a, x.index), append(m.b, y.index), x.packed
			m.extents = append(m.extents, pick(i > 0 && p.steps[i-1].kind == indexStep, x.extent, nil))
		case x.kind == derefStep:
			m.pointers = append(m.pointers, x.index, y.index)
		case x.field != y.field:
			m.bitField = true
			return m
		}
	}
	return m
}

// sameWord reports whether two fields are neighbouring bit-fields, which the language counts as one location.
func sameWord(a, b *front.Var) bool {
	if !a.BitField || !b.BitField || a.Class() == nil || a.Class() != b.Class() {
		return false
	}
	i, j := slices.Index(a.Class().Fields, a), slices.Index(a.Class().Fields, b)
	return i >= 0 && j >= 0 && (i == j+1 || j == i+1)
}
