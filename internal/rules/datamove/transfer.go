package datamove

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/passes/sharing"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// isResident reports whether a declarative directive gives v a copy on the
// device for the whole run of the program.
func (r *run) isResident(v *front.Var, declaration *sharing.Declaration) bool {
	if c := declaration.Clause; v.Type.Kind == front.Pointer || declaration.Directive.Clause("device_type") != nil {
		return false
	} else if c != nil {
		return c.Name != "link" && c.Name != "local" && c.Name != "deviceptr" && c.Name != "device_resident"
	}
	return true
}

// checkPresent reports a clause that needs its item on the device, where it is not.
func (r *run) checkPresent(m move, o object) {
	switch {
	case r.oneCopy || !m.needsPresence || o.presence == present || o.presence == unknown:
	case o.removed != front.NoPos:
		r.warn(unit.Warning, m.pos, "'%s' must be on the device here, but its copy has been deleted", m.text).Notef(o.removed, "it is deleted here")
	case o.presence == absent:
		r.warn(unit.Warning, m.pos, "'%s' must be on the device here, but nothing has put it there", m.text)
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
		} else if o.mapping != nil && m.span.known && o.mapping.span.known && !r.overlap(m.span, o.mapping.span) {
			r.giveUp(holder) // a second piece of the array
			continue
		} else if !m.always {
			m.in = false
		}
		if structured {
			o.structured++
		} else {
			o.dynamic++
		}
		r.objects[holder] = o
		if m.in {
			r.toDevice(holder, m, q)
		}
	}
}

// created returns a place's state once m has made its copy on the device.
func (r *run) created(m move, old object) object {
	o := object{presence: present, before: old.presence, mapping: &m.mapping, queued: old.queued}
	if m.needsPresence {
		o.before = unknown
	}
	o.mapping.results = r.results
	o.unset = r.owns(o.mapping, o.before) && !m.in && !m.zero
	return o
}

// owns reports whether a mapping is taken to make the device's copy. An OpenMP
// construct that only says alloc may mean that its caller has mapped the data,
// for which OpenACC has the present clause.
func (r *run) owns(m *mapping, before presence) bool {
	return before == absent || before == supposedAbsent && (r.model == front.OpenACC || m.directive.Body == nil || transfersAnything(m.directive))
}

// isFruitless reports whether nothing that the device computed while a mapping
// lasted gets out, so that what it wrote there was no mere step on the way.
func (r *run) isFruitless(m *mapping, moves []move) bool {
	if m == nil || m.results != r.results || slices.ContainsFunc(moves, func(other move) bool {
		return other.out && (other.clause != nil || len(r.object(other.place).onDevice) > 0)
	}) {
		return false
	}
	for _, o := range r.objects {
		if o.presence == present && len(o.onDevice) > 0 && (o.mapping == nil || o.mapping.directive != m.directive) {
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
				o = object{}
				if r.model == front.OpenACC && m.deletes || m.out {
					o.removed = at
				}
				r.objects[holder] = o
			}
			continue
		case structured && o.structured > 0:
			o.structured--
		case structured, o.dynamic == 0 && r.model == front.OpenMP, holder != m.place:
			r.forget(holder)
			continue
		case m.deletes:
			if o.dynamic = 0; r.model == front.OpenMP {
				o.structured = 0
			}
		case o.dynamic > 0:
			o.dynamic--
		}
		last := o.structured+o.dynamic == 0
		r.objects[holder] = o
		if m.out && (last || m.always) {
			r.toHost(holder, m, q)
		}
		if o = r.object(holder); last {
			if len(o.onDevice) > 0 && r.isFruitless(o.mapping, moves) {
				o.onDevice = []write{o.onDevice[len(o.onDevice)-1]}
				o.onDevice[0].used = false
			}
			r.objects[holder] = object{presence: o.before, mapping: o.mapping, removed: at, onDevice: o.onDevice, queued: o.queued}
			if o.before == unknown && (o.mapping.clause == nil || o.mapping.clause.Name == "present") {
				r.objects[holder] = object{presence: unknown, queued: o.queued}
			}
		}
	}
}

func (r *run) update(m move, q queue) {
	holder := r.holder(m.place)
	o := r.object(holder)
	r.checkPresent(m, o)
	switch {
	case o.presence == absent && r.model == front.OpenMP && !r.oneCopy && o.removed != front.NoPos && len(o.onDevice) > 0 && m.out:
		r.warn(unit.Warning, m.pos, "this update of '%s' does nothing, because its copy on the device has been deleted", m.text).Notef(o.removed, "it is deleted here")
		r.blur(holder)
	case o.presence != present:
		r.blur(holder)
		if o = r.object(holder); o.presence != absent && m.out {
			r.objects[holder] = r.enqueue(o, operation{queue: q, kind: writesHost, place: m.place, span: m.span, pos: m.pos})
		}
	case m.in:
		r.toDevice(holder, m, q)
	default:
		r.toHost(holder, m, q)
	}
}

func (r *run) toDevice(holder *place, m move, q queue) {
	o := r.object(holder)
	if m.clause == nil && m.directive != nil {
		q = queue{} // compilers leave out or hoist the copies that nobody asked for
	}
	o.unset, o.onHost, o.onDevice = false, r.notCopied(o.onHost, m), r.without(o.onDevice, m.place)
	r.objects[holder] = r.enqueue(o, operation{queue: q, kind: readsHost, place: m.place, span: m.span, pos: m.pos})
}

func (r *run) toHost(holder *place, m move, q queue) {
	o := r.checkOrder(r.object(holder), m.pos, m.text, m.place, m.span, q)
	if m.clause != nil || m.directive == nil || len(o.onDevice) > 0 {
		r.results++
	} else {
		q = queue{} // the copy changes nothing
	}
	o.onDevice, o.onHost = r.notCopied(o.onDevice, m), r.without(o.onHost, m.place)
	r.objects[holder] = r.enqueue(o, operation{queue: q, kind: writesHost, place: m.place, span: m.span, pos: m.pos})
}

// notCopied returns the writes, or the ends of them, that a copy surely leaves out.
func (r *run) notCopied(writes []write, m move) (left []write) {
	for _, w := range writes {
		switch {
		case !w.place.meets(m.place):
			left = append(left, w)
		case m.span.known && w.span.exact && m.span.first.Equal(w.span.first) && r.exceeds(w.span.last, m.span.last):
			w.span.first, w.rest = m.span.last.Plus(1), true
			left = append(left, w)
		}
	}
	return left
}
