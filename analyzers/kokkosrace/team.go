package kokkosrace

import (
	"maps"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/engine/symex"
	"github.com/hpcvet/hpcvet/internal/ir"
	"github.com/hpcvet/hpcvet/internal/ir/layer"
	"github.com/hpcvet/hpcvet/internal/passes/layers"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// Between two barriers a team runs nested loops, singles, and code that each thread runs. None of them waits at its end.

// access is a load or store of memory that the threads of a team share.
type access struct {
	*symex.Event
	// phase is the loop or single that it is in, or nil, and index that of the loop.
	phase *symex.Scope
	index *layers.Index
}

type team struct {
	*layers.Kernel
	u *unit.Reading
	// waits counts, for each event of the kernel, those before it at which the team may wait.
	waits []int
}

// mostAccesses bounds the pairs that are compared for one array.
const mostAccesses = 400

func checkTeam(u *unit.Reading, k *layers.Kernel) {
	t := &team{Kernel: k, u: u, waits: make([]int, len(k.Events)+1)}
	byBase, reported := map[*symex.Term][]access{}, map[*symex.Term]bool{}
	loaded := map[*symex.Term]*symex.Term{} // what was last read at each address
	var bases []*symex.Term
	for i, e := range k.Events {
		if t.waits[i+1] = t.waits[i]; e.Kind == symex.Barrier || (e.Kind == symex.Hidden || e.Kind == symex.Invoke && mayWait(e)) && k.Phase(e) == nil {
			t.waits[i+1]++
		}
		if !layers.IsPlain(e) || !t.isShared(e) {
			continue
		}
		a := t.accessOf(e)
		if byBase[e.Addr.Base] == nil {
			bases = append(bases, e.Addr.Base)
		}
		byBase[e.Addr.Base] = append(byBase[e.Addr.Base], a)
		if e.Kind == symex.Read {
			loaded[e.Addr] = e.Result
		}
		isUpdate := layers.IsUpdate(e) || e.Kind == symex.Write && loaded[e.Addr] != nil && e.Value != loaded[e.Addr] && e.Value.Op != symex.Const && layers.Mentions(e.Value, loaded[e.Addr])
		if a.phase == nil && isUpdate && k.IsUniform(e.Addr) && k.IsReachedByAll(e) {
			reported[e.Addr.Base] = true
			u.Warnf(e.Node.Pos(), "data race on '%s': every thread of the team makes this update; put it in single(PerTeam(team), ...)", u.Spelled(layers.Array(e)))
		}
	}
	for _, base := range bases {
		if accesses := byBase[base]; len(accesses) > mostAccesses {
			u.CheckedInPart(accesses[0].Node.Pos(), "too many accesses to compare them all")
		} else if !reported[base] {
			t.checkArray(accesses)
		}
	}
	t.checkTables()
}

// mayWait reports whether a call that is not followed is given something that may be the team.
func mayWait(call *symex.Event) bool {
	for _, arg := range call.Instr.Written {
		if t := arg.Type(); t.Kind == front.Record || !t.Known() && front.VarOf(arg) != nil && front.VarOf(arg).Kind != front.Local {
			return true
		}
	}
	return call.Receiver != nil || len(call.Args) == 0
}

// isShared leaves out variables, and what a reference or a View of each thread's own may stand for.
func (t *team) isShared(e *symex.Event) bool {
	base := e.Addr.Base
	if o := base.Object; o != nil {
		return o.Storage > ir.Static
	}
	if _, isElement := e.Node.(*front.Call); isElement {
		return t.IsUniform(base)
	}
	return base.Origin == symex.Parameter && base != t.Trace.This && e.Addr.Op != symex.FieldAddr
}

func (t *team) accessOf(e *symex.Event) access {
	a := access{Event: e, phase: t.Phase(e)}
	for i, index := range t.Indices {
		if a.phase != nil && index.In == a.phase && layers.SpansTeam(a.phase) {
			a.index = &t.Indices[i]
		}
	}
	return a
}

func (t *team) waitsIn(from, to int) bool { return t.waits[to-t.Index-1] > t.waits[from-t.Index-1] }

// loopBetween returns the innermost loop that leads from the later access back to the earlier one with no barrier, or nil.
func (t *team) loopBetween(earlier, later access) *symex.Loop {
	loop := later.Loop
	for loop != nil && !loop.Contains(earlier.Event) {
		loop = loop.Parent
	}
	if loop == nil || loop.Once || loop.Begin <= t.Index || t.waitsIn(loop.Begin, earlier.Index) || t.waitsIn(later.Index, min(loop.End, t.Index+1+len(t.Events))) {
		return nil
	}
	changes := func(part *symex.Term) bool { return part.Op == symex.Phi && part.Loop == loop }
	if earlier.Addr.Has(changes) || later.Addr.Has(changes) || !loop.Again.Implies(later.Guard) || !loop.Again.Implies(earlier.Guard) && !later.Guard.Implies(earlier.Guard) {
		return nil
	}
	return loop
}

func (t *team) checkArray(accesses []access) {
	for j, later := range accesses {
		for _, earlier := range accesses[:j] {
			if earlier.Kind == later.Kind || earlier.phase == later.phase || !t.areBothReached(earlier, later) {
				continue
			}
			write, read := earlier, later
			if later.Kind == symex.Write {
				write, read = later, earlier
			}
			direct := !t.waitsIn(earlier.Index, later.Index)
			if !direct && t.loopBetween(earlier, later) == nil || !t.crosses(write, read, accesses) {
				continue
			}
			first, second, when := earlier, later, ""
			if !direct {
				first, second, when = later, earlier, " in the previous iteration"
			}
			verbs := map[symex.Kind][2]string{symex.Read: {"read", "reading"}, symex.Write: {"written", "writing"}}
			t.u.Warnf(second.Node.Pos(), "data race on '%s': it is %s here while another thread of the team may still be %s it%s; a team_barrier() is missing",
				t.u.Spelled(layers.Array(second.Event)), verbs[second.Kind][0], verbs[first.Kind][1], when).Notef(first.Node.Pos(), "it is %s here", verbs[first.Kind][0])
			return
		}
	}
}

// start returns the event with which the phase of an access begins, or else the access.
func (t *team) start(a access) *symex.Event {
	if a.phase == nil {
		return a.Event
	}
	return t.Trace.Events[a.phase.Begin]
}

func (t *team) areBothReached(a, b access) bool {
	for _, each := range [...]access{a, b} {
		if each.phase != nil && !layers.SpansTeam(each.phase) || t.IsMurky(each.Addr) || !t.IsReachedByAll(t.start(each)) {
			return false
		}
		// A condition on the index may keep the two apart.
		for g := range each.Guard.Since(t.start(each).Guard) {
			if (g.Instr == nil || g.Instr.Op != ir.While) && !t.IsUniform(g.Cond) {
				return false
			}
		}
	}
	return symex.Together(t.start(a), t.start(b)) || onlyLoopsBetween(t.start(a), t.start(b))
}

// onlyLoopsBetween reports whether the conditions of two events differ only by the tests of loops.
func onlyLoopsBetween(a, b *symex.Event) bool {
	common := symex.Common(a.Guard, b.Guard)
	for _, guard := range [...]*symex.Guard{a.Guard, b.Guard} {
		for g := range guard.Since(common) {
			if g.Instr == nil || g.Instr.Op != ir.While {
				return false
			}
		}
	}
	return true
}

// crosses reports whether one thread reads an element that another writes.
func (t *team) crosses(write, read access, all []access) bool {
	switch {
	case write.phase == nil:
		return false // each thread has written it for itself
	case layers.KindOf(write.phase) == layer.PerTeam:
		return write.Addr == read.Addr && (read.index != nil || read.phase == nil && t.IsUsedByAll(read.Event))
	case write.index == nil || read.phase == nil && (!t.IsUniform(read.Addr) || !t.IsUsedByAll(read.Event)):
		return false
	}
	written, wanted := layers.Subscripts(write.Addr), layers.Subscripts(read.Addr)
	if wanted == nil {
		return false
	}
	var step *symex.Term // of the one dimension that the loop shares out
	othersAgree := true
	for each, subscript := range written {
		if !layers.Mentions(subscript, write.index.Term) {
			othersAgree = othersAgree && wanted[each] == subscript
		} else if step != nil {
			return false
		} else {
			step = each
		}
	}
	for each := range wanted {
		othersAgree = othersAgree && written[each] != nil
	}
	own, other := layers.SumOf(written[step]), layers.SumOf(wanted[step])
	if step == nil || own[write.index.Term] != 1 || hasVectorIndex(own.Without(write.index.Term)) {
		return false
	}
	offset := own.Without(write.index.Term)
	first := offset.Plus(layers.SumOf(write.index.Begin), 1)
	fillsScratch := write.Index < read.Index && t.isOnlyWrite(write, all)
	if read.index != nil && other[read.index.Term] == 1 {
		// The same iteration, or one as far from the start, goes to the same thread.
		shift := other.Without(read.index.Term)
		distance, known := shift.Minus(offset).Int()
		isOwn := known && distance == 0 || maps.Equal(shift.Plus(layers.SumOf(read.index.Begin), 1), first)
		const farthest = 8
		return !isOwn && (fillsScratch || othersAgree && known && max(distance, -distance) <= farthest)
	}
	if fillsScratch {
		return true
	}
	// Else the read must start at one end of what the loop writes.
	last := offset.Plus(layers.SumOf(write.index.End), 1).Minus(layers.Sum{nil: 1})
	start := firstValue(other, read.index)
	return othersAgree && (maps.Equal(start, first) && (read.phase == nil || read.index != nil) || maps.Equal(start, last))
}

func hasVectorIndex(sum layers.Sum) bool {
	for part := range sum {
		if part.Has(func(t *symex.Term) bool { return t.Op == symex.Ask }) {
			return true
		}
	}
	return false
}

// firstValue returns a subscript in the first iteration of the loops that it counts.
func firstValue(subscript layers.Sum, index *layers.Index) layers.Sum {
	for part, factor := range maps.Clone(subscript) {
		if index != nil && part == index.Term {
			subscript = subscript.Without(part).Plus(layers.SumOf(index.Begin), factor)
		} else if part != nil && part.Op == symex.Phi {
			subscript = subscript.Without(part).Plus(layers.SumOf(part.X), factor)
		}
	}
	return subscript
}

// isOnlyWrite reports whether scratch memory can get what is read of it from no other loop.
func (t *team) isOnlyWrite(write access, all []access) bool {
	if o := write.Addr.Target(); o == nil || o.Storage != ir.Shared {
		return false
	}
	for _, other := range all {
		if other.Kind == symex.Write && other.phase != write.phase {
			return false
		}
	}
	return true
}
