package residence

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/engine/symex"
	"github.com/hpcvet/hpcvet/internal/ir"
	"github.com/hpcvet/hpcvet/internal/passes/timeline"
	"github.com/hpcvet/hpcvet/passes/sharing"
)

// move is one item that a directive or routine maps or updates.
type move struct {
	Mapping
	place  *place
	does   ir.Moves
	extent timeline.Extent
}

func (m *move) has(does ir.Moves) bool { return m.does&does != 0 }

func (r *run) moveData(e *symex.Event) {
	in, q := e.Instr, r.queueOf(e)
	certain := !in.Has(ir.Doubtful) && (e.Addr == nil || e.Addr.Op == symex.Const && e.Addr.N != 0)
	structured := in.Has(ir.Owned)
	var moves []move
	if structured && in.Op == ir.Unmap {
		moves = r.held[in.Directive]
	} else if moves = r.movesOf(e); structured {
		r.held[in.Directive] = moves
	}
	if in.Op == ir.Map {
		r.lastMap = kernel{queue: q, unsure: !certain}
	}
	switch {
	case !certain:
		for _, m := range moves {
			r.forget(m.place)
		}
	case in.Op == ir.Transfer:
		for _, m := range moves {
			r.update(m, q)
		}
	case in.Op == ir.Map:
		r.enter(moves, q, structured)
	case structured:
		r.leave(moves, q, true, e.Node.End())
	default:
		r.leave(moves, q, false, e.Node.Pos())
	}
}

func (r *run) movesOf(e *symex.Event) (moves []move) {
	for _, item := range e.Moves {
		l := r.locate(item.Addr)
		m := move{Mapping{Directive: e.Instr.Directive, Clause: item.Clause, Item: item.Node}, l.place, item.Does, timeline.Extent{item.Addr, item.Length}}
		switch {
		case item.Length != nil && item.Length.Is(0), l.onDevice:
		case m.has(ir.Untracked) || l.manyObjects || m.Directive == nil && l.several && e.Instr.Op != ir.Transfer:
			r.giveUp(l.place)
		case m.has(ir.OnlyPointer):
			// Compilers differ in what becomes of the target of a pointer on its own.
			if r.model == front.OpenACC && r.object(l.place).presence != present {
				r.forget(l.place)
			}
		case m.has(ir.Unsure):
			r.forget(l.place)
		case m.has(ir.Implicit):
			if !slices.ContainsFunc(moves, func(listed move) bool { return listed.place.meets(l.place) }) && !r.hasMappedMember(l.place) {
				moves = append(moves, m)
			}
		default:
			// Subscripts are followed only in the first dimension of a whole object.
			if item.Length != nil && !l.inner && l.place.container() == nil {
				m.span = r.sectionOf(l, item)
				r.checkAllocation(item, m.span, l.place)
			}
			moves = merged(moves, m)
		}
	}
	return moves
}

// merged adds m to moves, or to the move that has its place already.
func merged(moves []move, m move) []move {
	i := slices.IndexFunc(moves, func(other move) bool { return other.place == m.place })
	if i < 0 {
		return append(moves, m)
	}
	other := &moves[i]
	if other.has(ir.NeedsPresence) && !m.has(ir.NeedsPresence) {
		other.does, other.Mapping = other.does&^ir.NeedsPresence, m.Mapping
	}
	other.extent = timeline.Extent{}
	other.does, other.span = other.does|m.does&(ir.CopiesIn|ir.CopiesOut|ir.Always), span{}
	return moves
}

func (r *run) hasMappedMember(p *place) bool {
	return slices.ContainsFunc(p.children, func(member *place) bool {
		o, tracked := r.objects.get(member)
		return !member.indirect && (tracked && o.presence == present && r.holder(member) == member || r.hasMappedMember(member))
	})
}

func transfersAnything(d *front.Directive) bool {
	return slices.ContainsFunc(d.Clauses, func(c *front.Clause) bool {
		in, out := sharing.Transfers(d, c)
		return in || out
	})
}
