// Package layerrule holds the rules that Kokkos, SYCL and RAJA have in common.
package layerrule

import (
	"maps"
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/engine/symex"
	"github.com/hpcvet/hpcvet/internal/ir"
	"github.com/hpcvet/hpcvet/internal/ir/layer"
	"github.com/hpcvet/hpcvet/internal/passes/layers"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// IterationRaces reports the writes on which the iterations of a parallel loop meet. remedy names the library's atomics.
func IterationRaces(u *unit.Reading, info *layers.Info, library front.Layers, remedy string) {
	for _, k := range info.Kernels(library) {
		if k.Side == layer.Host || k.Instr != nil && ir.Level(k.Instr.N) == ir.Device {
			continue
		}
		r := &raceRule{u: u, info: info, Kernel: k, remedy: remedy, used: map[*symex.Term]bool{}, reads: map[*symex.Term][]*symex.Event{}}
		// What the kernel changes may differ between iterations, although its address does not: a(next()++).
		written := map[*symex.Term]bool{}
		changes := func(t *symex.Term) bool { return t.Op == symex.Load && written[t.X] }
		for _, e := range k.Events {
			if layers.IsPlain(e) && e.Kind == symex.Read {
				r.reads[e.Addr.Base] = append(r.reads[e.Addr.Base], e)
			}
			if e.IsAccess() && e.Kind != symex.Read {
				written[e.Addr] = true
			}
			if isAtomicUpdate(e) || layers.IsPlain(e) && layers.IsUpdate(e) && r.isShared(e) {
				r.updates = append(r.updates, e)
			}
			r.asksLeague = r.asksLeague || layers.RoleOf(e) == layer.LeagueRank
		}
		for _, e := range k.Events {
			if layers.IsPlain(e) && e.Kind == symex.Write && r.isShared(e) && !k.IsMurky(e.Addr) && e.Addr.Deps&(symex.OnThread|symex.OnData) == 0 && !e.Addr.Has(changes) {
				r.checkWrite(e)
			}
		}
	}
}

type raceRule struct {
	*layers.Kernel
	u          *unit.Reading
	info       *layers.Info
	remedy     string
	reads      map[*symex.Term][]*symex.Event // by base
	used       map[*symex.Term]bool           // see isUsed
	updates    []*symex.Event                 // of what all iterations can reach
	asksLeague bool
}

// isShared reports whether all iterations can reach what is written.
func (r *raceRule) isShared(e *symex.Event) bool {
	view, _ := layers.Array(e).(front.Expr)
	if r.info.IsThreadScratch(view) {
		return false
	}
	if _, isElement := e.Node.(*front.Call); isElement || !r.HasTeams {
		return !r.Owns(e.Addr) || e.Addr.Target().Storage == ir.Shared
	}
	return r.Instr != nil && !r.Owns(e.Addr) // a team's function may be given each thread's own variable
}

// levelOf lowers the level of a finding about a View whose traits, which may make it atomic, are not known.
func (r *raceRule) levelOf(e *symex.Event) unit.Level {
	if call, ok := e.Node.(*front.Call); ok && r.info.IsAtomic(call.Fun.Type()) != front.No {
		return unit.Strict
	}
	if r.hasAtomicTwin(e) {
		return unit.Possible
	}
	if t := e.Instr.Type; !t.Known() && r.Library != front.Kokkos {
		return unit.Possible // it may be a reducer
	}
	return unit.Warning
}

// ownsPlace reports whether the kernel also stores plainly by the subscript that it has looked up for e, and so takes that to be its own.
func (r *raceRule) ownsPlace(e *symex.Event) bool {
	return e.Addr.Op == symex.Element && slices.ContainsFunc(r.Events, func(other *symex.Event) bool {
		return layers.IsPlain(other) && other.Kind == symex.Write && !other.Update && other.Addr.Op == symex.Element && other.Addr.Y == e.Addr.Y
	})
}

// isListed reports whether the kernel reads another View by the subscript that it has looked up for e, as with a list of distinct items:
//
//	p = boundary(i); force(p) += load(position(p));
func (r *raceRule) isListed(e *symex.Event) bool {
	isLookedUp := func(t *symex.Term) bool {
		return t.Bare().Op == symex.Load && r.variesWithIndex(t) && t.Deps&symex.OnLoop == 0
	}
	for _, item := range layers.Subscripts(e.Addr) {
		if isLookedUp(item) && slices.ContainsFunc(r.Events, func(read *symex.Event) bool {
			return read.Kind == symex.Read && read.Addr.Base != e.Addr.Base && slices.Contains(slices.Collect(maps.Values(layers.Subscripts(read.Addr))), item)
		}) {
			return true
		}
	}
	return false
}

// hasAtomicTwin reports whether another branch makes the same update atomically: if (NEED_ATOMICS) ... else ...
func (r *raceRule) hasAtomicTwin(e *symex.Event) bool {
	return slices.ContainsFunc(r.Events, func(other *symex.Event) bool {
		isAtomic := other.IsAccess() && other.Instr.Has(ir.Atomic) && other.Addr == e.Addr || other.Kind == symex.Invoke && slices.Contains(other.Args, e.Addr)
		return isAtomic && e.Guard != nil && other.Guard != nil && !symex.Together(other, e)
	})
}

func (r *raceRule) checkWrite(e *symex.Event) {
	name := r.u.Spelled(layers.Array(e))
	for _, index := range r.Indices {
		is := func(t *symex.Term) bool { return t == index.Term }
		count, known := index.Count()
		if !e.Scope.Within(index.In) || known && count < 2 || !known && !r.isUsed(index) || !r.passesMany(e, index.In, is) {
			continue
		}
		meets := r.meets(e.Addr, index)
		if meets == unit.Possible && r.counts(e) && !r.ownsPlace(e) {
			meets = unit.Warning // a histogram is there for the iterations that meet
		}
		if meets == unit.Possible && (r.checkUpdate(e) || r.isListed(e)) {
			return
		}
		switch {
		case meets != unit.Silent && (layers.IsUpdate(e) || testsFirst(e, r.Guard)):
			r.reportUpdate(min(meets, r.levelOf(e)), e)
		case !e.Addr.Has(is) && e.Guard == r.Trace.Events[index.In.Begin].Guard && e.Value != nil && e.Value.Has(is):
			r.u.Reportf(r.levelOf(e), e.Node.Pos(), "data race on '%s': several iterations write different values to the same place", name)
		default:
			read := r.neighbour(e, index)
			if read == nil {
				continue
			}
			r.u.Warnf(e.Node.Pos(), "data race on '%s': one iteration writes the element that another reads", name).Notef(read.Node.Pos(), "it is read here")
		}
		return
	}
	if r.checkUpdate(e) {
		return
	}
	isLeague := func(t *symex.Term) bool { return t.Op == symex.BlockIdx }
	// A helper may find its team's place in ways that only a GPU's compiler sees.
	isOwnCode := e.Site.Written() == r.Site.Written() || e.Site.Written() != nil && e.Site.Written().Func.Name == "operator()"
	hasLeague := r.asksLeague && r.Library == front.Kokkos && r.Instr != nil
	updatesCommonPlace := hasLeague && isOwnCode && layers.IsUpdate(e) && !r.Owns(e.Addr) && !e.Addr.Has(isLeague)
	if updatesCommonPlace && !r.dividesByLeague(e) && r.passesMany(e, r.Scope, isLeague) {
		r.u.Reportf(r.levelOf(e), e.Node.Pos(), "data race on '%s': several teams update the same place at once; %s", name, r.remedy)
	}
}

// dividesByLeague reports whether the bounds of a nested loop around e differ between teams.
func (r *raceRule) dividesByLeague(e *symex.Event) bool {
	for _, index := range r.Indices {
		if e.Scope.Within(index.In) && (r.IsMurky(index.Begin) || r.IsMurky(index.End) || hasBlock(index.Begin) || hasBlock(index.End)) {
			return true
		}
	}
	return false
}

func hasBlock(t *symex.Term) bool {
	return t.Has(func(t *symex.Term) bool { return t.Op == symex.BlockIdx })
}

// passesMany reports whether no condition inside a loop can leave only one of its iterations to reach e. A test of data for size is taken to pass many.
func (r *raceRule) passesMany(e *symex.Event, loop *symex.Scope, isIndex func(*symex.Term) bool) bool {
	counts := r.counts(e)
	for g := range e.Guard.Since(r.Trace.Events[loop.Begin].Guard) {
		if g.Cause == symex.Assumed {
			continue
		}
		picks := r.IsMurky(g.Cond) && !counts
		g.Cond.Walk(func(t *symex.Term) bool {
			picks = picks || isIndex(t) || t.Op == symex.ThreadIdx || t.Op == symex.Equal && t.Has(isIndex) && !counts
			return t.Op != symex.Load
		})
		if picks {
			return false
		}
	}
	return true
}

// counts reports whether a write adds one, and no atomic operation before it may have picked one iteration.
func (r *raceRule) counts(e *symex.Event) bool {
	isAtomic := func(before *symex.Event) bool {
		return before.Kind == symex.Atomic && before.Addr != e.Addr && e.Guard != before.Guard
	}
	addsOne := false
	switch by := e.Instr.By.(type) {
	case *front.Unary:
		addsOne = by.Op == "++"
	case *front.Binary:
		n, known := r.u.Int(front.Uncast(by.Y))
		addsOne = by.Op == "+=" && known && n == 1
	}
	return addsOne && !slices.ContainsFunc(r.Events[:e.Index-r.Index], isAtomic)
}

// testsFirst reports whether a write rests on a comparison with the old value: if (x > most(0)) most(0) = x;
func testsFirst(e *symex.Event, outer *symex.Guard) bool {
	for g := range e.Guard.Since(outer) {
		if g.Cond.Op == symex.Less && g.Cond.Uses(e.Addr) && (g.Cond.X == e.Value || g.Cond.Y == e.Value) {
			return true
		}
	}
	return false
}

// meets says how surely two values of an index give the same address.
func (r *raceRule) meets(addr *symex.Term, index layers.Index) unit.Level {
	var whole, looksUp bool
	var parts []*symex.Term // the quotients and remainders that hold the index
	addr.Walk(func(t *symex.Term) bool {
		switch {
		case !layers.Mentions(t, index.Term):
			return false
		case t.Op == symex.Load:
			looksUp = true
		case t.Op == symex.Div || t.Op == symex.Rem:
			parts = append(parts, t)
		default:
			whole = whole || t == index.Term
			return true
		}
		return false
	})
	count, known := index.Count()
	switch {
	case whole || len(parts) > 1:
	case layers.Mentions(addr.Base, index.Term): // a View of Views
	case looksUp && len(parts) == 0 && !addr.Has(func(t *symex.Term) bool { return t.Op == symex.Phi }):
		return unit.Possible
	case looksUp:
	case len(parts) == 0:
		return unit.Warning
	case parts[0].Op == symex.Rem && known && parts[0].Y.Bare().Op == symex.Const && parts[0].Y.Bare().N < count:
		return unit.Warning
	case parts[0].Op == symex.Div && parts[0].X.Bare() == index.Term && parts[0].Y.Bare().Op == symex.Const && parts[0].Y.Bare().N > 1:
		return unit.Warning
	case parts[0].X.Bare() == index.Term:
		return unit.Possible
	}
	return unit.Silent
}

// neighbour returns a read of the element that e writes a few iterations away.
func (r *raceRule) neighbour(e *symex.Event, index layers.Index) *symex.Event {
	const farthest, mostReads = 4, 200
	written, reads := layers.Subscripts(e.Addr), r.reads[e.Addr.Base]
	count, known := index.Count()
	for _, read := range reads[:min(len(reads), mostReads)] {
		other := layers.Subscripts(read.Addr)
		if len(written) == 0 || len(other) != len(written) || !read.Scope.Within(index.In) || !read.Guard.Implies(e.Guard) || !e.Guard.Implies(read.Guard) {
			continue
		}
		differing := maps.Clone(written)
		maps.DeleteFunc(differing, func(step, subscript *symex.Term) bool {
			return other[step] == subscript && !layers.Mentions(subscript, index.Term)
		})
		for step, subscript := range differing {
			own := layers.SumOf(subscript)
			distance, constant := own.Minus(layers.SumOf(other[step])).Int()
			distance = max(distance, -distance)
			isPlain := own[index.Term] == 1
			for part := range own.Without(index.Term) {
				isPlain = isPlain && !layers.Mentions(part, index.Term)
			}
			withinLoop := known && distance < count || !known && distance <= farthest
			if len(differing) == 1 && constant && isPlain && distance > 0 && withinLoop {
				return read
			}
		}
	}
	return nil
}

// isUsed reports whether the body looks at its index. One that does not is how serial code is run on a device.
func (r *raceRule) isUsed(index layers.Index) bool {
	if _, known := r.used[index.Term]; !known {
		r.used[index.Term] = slices.ContainsFunc(r.Events, func(e *symex.Event) bool {
			return e.IsAccess() && (layers.Mentions(e.Addr, index.Term) || layers.Mentions(e.Value, index.Term))
		})
	}
	return r.used[index.Term]
}
