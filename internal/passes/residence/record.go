package residence

import (
	"cmp"
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/ir"
	"github.com/hpcvet/hpcvet/internal/passes/exhibit"
	"github.com/hpcvet/hpcvet/internal/passes/timeline"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// Timelines goes through the reading once more, and draws each array that the
// device has to do with. The caller must require what Analyzer does.
func Timelines(u *unit.Reading) []exhibit.Timeline {
	record := &recording{}
	followAll(u, record)
	return record.timelines
}

// recording gathers what runs do. A run without one records nothing.
type recording struct {
	timelines []exhibit.Timeline

	// The rest is of the trace that is being followed.
	notes  []note
	arrays []*place
	names  map[*place]string
	// A scalar is drawn only for a fault.
	scalars map[*place]bool
	faulty  map[front.Pos]bool
}

// note is an operation on a place; on all, if that is nil.
type note struct {
	timeline.Op
	place *place
}

func (r *run) records() bool { return r.record != nil && r.repeats == 0 && r.event != nil }

func (r *run) show(p *place, at front.Node) {
	c := r.record
	if _, shown := c.names[p]; shown {
		return
	}
	if c.names == nil {
		c.names, c.scalars = map[*place]string{}, map[*place]bool{}
	}
	if e, ok := at.(front.Expr); ok && front.VarOf(e) != nil {
		c.scalars[p] = front.VarOf(e).Type.NonReference().IsArithmetic()
	}
	for section, ok := at.(*front.Section); ok; section, ok = at.(*front.Section) {
		at = section.X
	}
	c.arrays, c.names[p] = append(c.arrays, p), cmp.Or(r.nameAt(at), p.name)
}

// noteMove records what a clause or a routine does.
func (r *run) noteMove(action exhibit.Action, m move, q queue) {
	if !r.records() {
		return
	}
	r.show(m.place, m.Item)
	op := timeline.Op{Action: action, Event: r.event, Pos: m.Item.Pos(), Extent: m.extent, Queued: q.async}
	// Where a caller may hold the copy, the clauses of a construct may copy nothing.
	if o := r.object(r.holder(m.place)); r.event.Instr.Op != ir.Transfer && o.before == unknown && (action == exhibit.ToDevice || action == exhibit.ToHost) {
		if op.Extent, op.Perhaps = (timeline.Extent{}), true; m.has(ir.Implicit) {
			return
		}
	}
	if r.event.Instr.Op == ir.Unmap && r.event.Instr.Has(ir.Owned) {
		op.Pos = r.event.Node.End()
	} else if m.has(ir.Implicit) {
		op.Pos = r.event.Node.Pos()
	}
	if m.has(ir.Implicit) {
		op.Subject = "no clause"
	} else if m.Clause != nil {
		op.Subject = m.Clause.Name
	}
	r.record.notes = append(r.record.notes, note{op, m.place})
}

// noteEntry records how a mapping that was not seen before gets its copy.
func (r *run) noteEntry(m move, o object) {
	switch {
	case isBorrowed(o):
		r.noteMove(exhibit.Finds, m, queue{})
	case m.has(ir.Zeroes):
		r.noteMove(exhibit.Allocates, m, queue{})
		r.noteMove(exhibit.Fills, m, queue{})
	default:
		r.noteMove(exhibit.Allocates, m, queue{})
	}
}

// isBorrowed reports whether a mapping is taken to use a copy that was there before it.
func isBorrowed(o object) bool {
	return o.before == unknown && (o.mapping == nil || o.mapping.Clause == nil && o.mapping.Directive != nil || o.mapping.Clause != nil && o.mapping.Clause.Name == "present")
}

// noteEnd records that the last mapping of a copy ends.
func (r *run) noteEnd(m move, o object) {
	if !isBorrowed(o) {
		r.noteMove(exhibit.Frees, m, queue{})
	}
}

// noteKept records a clause that would copy, if another mapping did not hold the array.
func (r *run) noteKept(m move, copies ir.Moves) {
	if m.has(copies) && !m.has(ir.Implicit) {
		r.noteMove(exhibit.Keeps, m, queue{})
	}
}

// noteExit records the end of a mapping whose start was not seen.
func (r *run) noteExit(m move, q queue) {
	if m.has(ir.NeedsPresence) || m.has(ir.Implicit) {
		return
	}
	if m.extent = (timeline.Extent{}); m.has(ir.CopiesOut) {
		r.noteMove(exhibit.ToHost, m, q)
	}
	r.noteMove(exhibit.Frees, m, queue{})
}

// noteUpdate records an update of a copy that was not seen to be made.
func (r *run) noteUpdate(m move, o object, q queue) {
	switch {
	case o.presence == absent:
	case m.has(ir.CopiesIn):
		r.noteMove(exhibit.ToDevice, m, q)
	default:
		r.noteMove(exhibit.ToHost, m, q)
	}
}

func (r *run) noteAccess(a access) {
	if !r.records() {
		return
	}
	actions := [...]exhibit.Action{exhibit.HostReads, exhibit.HostWrites, exhibit.HostUpdates}
	op := timeline.Op{Event: a.event, Pos: a.at.Pos()}
	if r.kernel != nil {
		actions = [...]exhibit.Action{exhibit.KernelReads, exhibit.KernelWrites, exhibit.KernelUpdates}
		op.Event, op.Queued = r.kernel.begin, r.kernel.queue.async
	}
	switch {
	case !a.writes:
		op.Action = actions[0]
	case !a.reads:
		op.Action = actions[1]
	default:
		op.Action = actions[2]
	}
	r.record.notes = append(r.record.notes, note{op, a.place})
}

// noteUnseen records that p and all that it leads to may have changed; everything, if p is nil.
func (r *run) noteUnseen(p *place) {
	if !r.records() || r.event.Node == nil {
		return
	}
	op := timeline.Op{Action: exhibit.Unseen, Event: r.event, Pos: r.event.Node.Pos()}
	if r.kernel != nil {
		op.Event = r.kernel.begin
	}
	r.record.notes = append(r.record.notes, note{op, p})
}

// noteFault records where a check objects, although an earlier trace may have given the finding.
func (r *run) noteFault(f Fault) {
	if r.record == nil || f.Tested {
		return
	}
	if r.record.faulty == nil {
		r.record.faulty = map[front.Pos]bool{}
	}
	r.record.faulty[f.At.Pos()] = true
}

// concerns reports whether the note bears on an array.
func (n note) concerns(array *place) bool {
	if n.Action != exhibit.Unseen {
		return n.place.meets(array)
	}
	for p := array; p != nil; p = p.parent {
		if p == n.place {
			return true
		}
	}
	return n.place == nil || n.place.meets(array)
}

// rootOf returns the variable or the memory from which p is reached. p may be nil.
func rootOf(p *place) *place {
	for p != nil && p.parent != nil {
		p = p.parent
	}
	return p
}

// draw ends the recording of a trace.
func (r *run) draw() {
	c := r.record
	if c == nil {
		return
	}
	byRoot := map[*place][]int{}
	for i, n := range c.notes {
		byRoot[rootOf(n.place)] = append(byRoot[rootOf(n.place)], i)
	}
	for _, array := range c.arrays {
		var ops []timeline.Op
		for _, i := range slices.Sorted(slices.Values(slices.Concat(byRoot[rootOf(array)], byRoot[nil]))) {
			n := c.notes[i]
			if !n.concerns(array) {
				continue
			}
			// Once a pointer is out of sight, any write may be to its array.
			if n.Fault = c.faulty[n.Pos] && n.Action != exhibit.Unseen; array.wild || n.place != array {
				n.Extent = timeline.Extent{}
			}
			ops = append(ops, n.Op)
		}
		inner := false
		for outer := array.container(); outer != nil && !inner; outer = outer.container() {
			_, inner = c.names[outer]
		}
		isScalar := c.scalars[array]
		if !r.oneCopy && !inner && (!isScalar || slices.ContainsFunc(ops, func(op timeline.Op) bool { return op.Fault })) {
			c.timelines = append(c.timelines, timeline.Of(r.Unit, r.trace.Func, c.names[array], ops))
		}
	}
	*c = recording{timelines: c.timelines}
}
