package residence

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/ir"
	"github.com/hpcvet/hpcvet/internal/passes/exhibit"
	"github.com/hpcvet/hpcvet/passes/sharing"
)

// isResident reports whether a declarative directive gives v a copy on the
// device for the whole run of the program.
func (r *run) isResident(v *front.Var, declaration *sharing.Declaration) bool {
	if c := declaration.Clause; ir.TypeOf(v).Kind == front.Pointer || declaration.Directive.Clause("device_type") != nil {
		return false
	} else if c != nil {
		return c.Name != "link" && c.Name != "local" && c.Name != "deviceptr" && c.Name != "device_resident"
	}
	return true
}

// checkPresent looks for a clause that needs its item on the device, where it is not.
func (r *run) checkPresent(m move, o object) {
	switch {
	case r.oneCopy || !m.has(ir.NeedsPresence) || o.presence == present || o.presence == unknown:
	case o.removed != front.NoPos || o.presence == absent:
		r.add(Fault{Kind: NotPresent, At: m.Item, Name: r.Spelled(m.Item), Removed: o.removed})
	}
}

func (r *run) enter(moves []move, q queue, structured bool) {
	for _, m := range moves {
		holder := r.holder(m.place)
		if r.object(holder).presence != present {
			holder = m.place
		}
		o := r.object(holder)
		r.checkPresent(m, o)
		if o.presence != present {
			o = r.created(m, o)
			r.noteEntry(m, o)
		} else if o.mapping != nil && m.span.known && o.mapping.span.known && !r.overlap(m.span, o.mapping.span) {
			r.giveUp(holder) // a second piece of the array
			continue
		} else if !m.has(ir.Always) {
			r.noteKept(m, ir.CopiesIn)
			m.does &^= ir.CopiesIn
		}
		if structured {
			o.structured++
		} else {
			o.dynamic++
		}
		r.set(holder, o)
		if m.has(ir.CopiesIn) {
			r.toDevice(holder, m, q)
		}
	}
}

// created returns a place's state once m has made its copy on the device.
func (r *run) created(m move, old object) object {
	o := object{presence: present, before: old.presence, mapping: &m.Mapping, queued: old.queued}
	if m.has(ir.NeedsPresence) {
		o.before, o.mapping.needsPresence = unknown, true
		if r.isHeldOutside(old) {
			o.onHost, o.onDevice, o.settled = old.onHost, old.onDevice, old.settled
		}
	}
	o.mapping.results = r.results
	o.unset = r.owns(o.mapping, o.before) && !m.has(ir.CopiesIn) && !m.has(ir.Zeroes)
	return o
}

// owns reports whether a mapping is taken to make the device's copy. An OpenMP
// construct that only says alloc may mean that its caller has mapped the data,
// for which OpenACC has the present clause.
func (r *run) owns(m *Mapping, before presence) bool {
	return before == absent || before == supposedAbsent && (r.model == front.OpenACC || m.Directive.Body == nil || transfersAnything(m.Directive))
}

// isFruitless reports whether nothing that the device computed while a mapping
// lasted gets out, so that what it wrote there was no mere step on the way.
func (r *run) isFruitless(m *Mapping, moves []move) bool {
	if m == nil || m.results != r.results || slices.ContainsFunc(moves, func(other move) bool {
		return other.has(ir.CopiesOut) && (other.Clause != nil || len(r.object(other.place).onDevice) > 0)
	}) {
		return false
	}
	for o := range r.objects.all() {
		if o.presence == present && len(o.onDevice) > 0 && (o.mapping == nil || o.mapping.Directive != m.Directive) {
			return false
		}
	}
	return true
}

func (r *run) leave(moves []move, q queue, structured bool, at front.Pos) {
	for _, m := range moves {
		holder := r.holder(m.place)
		o := r.object(holder)
		switch {
		case o.presence != present:
			if o.presence != absent {
				r.noteExit(m, q)
				o = object{}
				if r.model == front.OpenACC && m.has(ir.Deletes) || m.has(ir.CopiesOut) {
					o.removed = at
				}
				r.set(holder, o)
			}
			continue
		case structured && o.structured > 0:
			o.structured--
		case structured, o.dynamic == 0 && r.model == front.OpenMP, holder != m.place:
			r.forget(holder)
			continue
		case m.has(ir.Deletes):
			if o.dynamic = 0; r.model == front.OpenMP {
				o.structured = 0
			}
		case o.dynamic > 0:
			o.dynamic--
		}
		last := o.structured+o.dynamic == 0
		r.set(holder, o)
		if m.has(ir.CopiesOut) && (last || m.has(ir.Always)) {
			r.toHost(holder, m, q)
		} else {
			r.noteKept(m, ir.CopiesOut)
		}
		if o = r.object(holder); last {
			r.noteEnd(m, o)
			if len(o.onDevice) > 0 && r.isFruitless(o.mapping, moves) {
				o.onDevice = []write{o.onDevice[len(o.onDevice)-1]}
				o.onDevice[0].used = false
			}
			r.set(holder, object{presence: o.before, mapping: o.mapping, removed: at, onDevice: o.onDevice, queued: o.queued})
			if r.trustsClauses && o.mapping.needsPresence {
				r.set(holder, object{queued: o.queued, onHost: o.onHost, onDevice: o.onDevice, settled: o.settled})
			} else if o.before == unknown && (o.mapping.Clause == nil || o.mapping.Clause.Name == "present") {
				r.set(holder, object{presence: unknown, queued: o.queued})
			}
		}
	}
}

func (r *run) update(m move, q queue) {
	holder := r.holder(m.place)
	o := r.object(holder)
	r.checkPresent(m, o)
	switch {
	case o.presence == absent && r.model == front.OpenMP && !r.oneCopy && o.removed != front.NoPos && len(o.onDevice) > 0 && m.has(ir.CopiesOut):
		r.add(Fault{Kind: UpdateDeleted, At: m.Item, Name: r.Spelled(m.Item), Removed: o.removed})
		r.blur(holder)
	case o.presence != present:
		r.blur(holder)
		r.noteUpdate(m, o, q)
		if o = r.object(holder); o.presence != absent && m.has(ir.CopiesOut) {
			r.set(holder, r.enqueue(holder, o, operation{queue: q, kind: writesHost, place: m.place, span: m.span, pos: m.Item.Pos()}))
		}
	case m.has(ir.CopiesIn):
		r.toDevice(holder, m, q)
	default:
		r.toHost(holder, m, q)
	}
}

func (r *run) toDevice(holder *place, m move, q queue) {
	r.noteMove(exhibit.ToDevice, m, q)
	o := r.object(holder)
	if m.Clause == nil && m.Directive != nil {
		q = queue{} // compilers leave out or hoist the copies that nobody asked for
	}
	o.settled = r.clock
	o.unset, o.onHost, o.onDevice = false, r.notCopied(o.onHost, m), without(o.onDevice, m.place)
	r.set(holder, r.enqueue(holder, o, operation{queue: q, kind: readsHost, place: m.place, span: m.span, pos: m.Item.Pos()}))
}

func (r *run) toHost(holder *place, m move, q queue) {
	r.noteMove(exhibit.ToHost, m, q)
	o := r.checkOrder(r.object(holder), m.Item, r.Spelled, m.place, m.span, q)
	if m.Clause != nil || m.Directive == nil || len(o.onDevice) > 0 {
		r.results++
	} else {
		q = queue{} // the copy changes nothing
	}
	o.settled = r.clock
	o.onDevice, o.onHost = r.notCopied(o.onDevice, m), without(o.onHost, m.place)
	r.set(holder, r.enqueue(holder, o, operation{queue: q, kind: writesHost, place: m.place, span: m.span, pos: m.Item.Pos()}))
}

// notCopied returns the writes, or the ends of them, that a copy surely leaves out.
func (r *run) notCopied(writes []write, m move) (left []write) {
	for _, w := range writes {
		switch {
		case !w.place.meets(m.place):
			left = append(left, w)
		case m.span.known && w.span.exact && w.span.size == m.span.size && m.span.first.Equal(w.span.first) && r.exceeds(w.span.last, m.span.last):
			w.span.first, w.rest = m.span.last.Plus(1), true
			left = append(left, w)
		}
	}
	return left
}
