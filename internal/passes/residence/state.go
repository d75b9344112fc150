package residence

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/engine/symex"
	"github.com/hpcvet/hpcvet/internal/ir"
)

type presence uint8

const (
	unknown        presence = iota
	supposedAbsent          // nothing in sight has put it on the device, but a caller may have
	absent
	present
)

// write is a change to one copy that the other has not seen.
type write struct {
	place *place
	span  span
	pos   front.Pos
	// used is set once the device has read it, so that it may be a mere step on the way.
	used bool
	// rest is set if it is what a shorter update left over.
	rest bool
	// when dates it, and guard says where it happens. With sometimes, another way here does not make it.
	when      int
	guard     *symex.Guard
	sometimes bool
}

// object is what is known of the two copies of a place.
type object struct {
	presence presence
	before   presence // what it was before the mapping, and will be after it
	// structured and dynamic count the constructs and the enter directives that hold it.
	structured, dynamic int
	mapping             *Mapping  // that made the device's copy
	unset               bool      // the device's copy has been given no values
	removed             front.Pos // where the device's copy was last deleted
	onHost, onDevice    []write   // values that only that side has
	queued              []operation
	settled             int // when either copy last replaced the other, or was last lost sight of
}

// state is all that may differ between ways. Its slices are never changed in place.
type state struct {
	objects table
	busy    []*place // that may have something queued
}

func (s *state) fork() *state {
	s.objects.owner = nil
	return new(*s)
}

func (r *run) set(p *place, o object) {
	if p.number == 0 {
		r.numbered++
		p.number = r.numbered
	}
	if !p.heldOutside && r.isHeldOutside(o) && len(o.onHost)+len(o.onDevice) > 0 {
		p.heldOutside, r.heldOutside = true, append(r.heldOutside, p)
	}
	if old, tracked := r.objects.get(p); !tracked || !old.isBlank() || !o.isBlank() {
		r.objects.put(p, o)
	}
}

func (o *object) isBlank() bool {
	return o.presence == unknown && o.before == unknown && o.structured+o.dynamic+o.settled == 0 && o.mapping == nil && !o.unset &&
		o.removed == front.NoPos && len(o.onHost)+len(o.onDevice)+len(o.queued) == 0
}

// joined returns what holds on both of two ways. The first may be nil.
func (r *run) joined(a, b *state) *state {
	if a == nil || slices.Equal(a.objects.pages, b.objects.pages) {
		return b.fork()
	}
	defer func(current *state) { r.state = current }(r.state)
	both := a.fork()
	for p := range differing(&a.objects, &b.objects) {
		r.state = a
		mine := r.object(p)
		r.state = b
		theirs := r.object(p)
		r.state = both
		r.set(p, joinObjects(mine, theirs))
	}
	return both
}

func joinObjects(a, b object) object {
	if a.presence != b.presence || a.structured != b.structured || a.dynamic != b.dynamic {
		return object{}
	}
	if a.presence == present && a.mapping != b.mapping && a.mapping != nil {
		vague := *a.mapping
		vague.span = span{}
		a.mapping = &vague
	}
	a.unset = a.unset && b.unset
	if b.removed == front.NoPos {
		a.removed = front.NoPos
	}
	a.onHost, a.onDevice = joinWrites(a.onHost, b.onHost, a.settled, b.settled), joinWrites(a.onDevice, b.onDevice, a.settled, b.settled)
	a.settled = max(a.settled, b.settled)
	for _, w := range b.onDevice {
		if w.used {
			a.onDevice = markedUsed(a.onDevice, w.place)
		}
	}
	if len(b.queued) == 0 {
		a.queued = nil
	}
	return a
}

// joinWrites returns the writes that one copy lacks after either of two ways. Where only one way
// has settled them, its condition is taken to be the one under which that is needed.
func joinWrites(a, b []write, settledA, settledB int) (joined []write) {
	if len(a) > 0 && len(b) > 0 {
		return a
	}
	for _, w := range slices.Concat(a, b) {
		if w.sometimes = true; w.when > max(settledA, settledB) {
			joined = append(joined, w)
		}
	}
	return joined
}

// initial returns what is known of a place that nothing has been done to.
func (r *run) initial(p *place) object {
	if v := p.variable; v != nil && !v.Automatic() {
		declaration := r.lowered.DeviceDeclaration(v)
		switch {
		case declaration != nil && r.isResident(v, declaration):
			const forever = 1 << 20
			return object{presence: present, structured: forever}
		case declaration != nil || r.Incomplete || v.Extern || p.metLate:
			return object{}
		case ir.IsMain(r.trace.Func):
			return object{presence: absent}
		}
	}
	switch {
	case p.container() != nil:
		return object{presence: r.object(p.container()).presence}
	case p.metLate:
	case p.origin == own:
		return object{presence: absent}
	case p.origin == given && !ir.IsMain(r.trace.Func):
		return object{presence: r.outside}
	}
	return object{}
}

func (r *run) object(p *place) object {
	if p.wild {
		return object{}
	}
	if o, ok := r.objects.get(p); ok {
		return o
	}
	return r.initial(p)
}

// holder returns the outermost place around p that is on the device, else the
// innermost that something is known of, else p.
func (r *run) holder(p *place) *place {
	var found *place
	for at := p; at != nil; at = at.container() {
		_, tracked := r.objects.get(at)
		if (tracked || at.container() == nil) && r.object(at).presence == present || tracked && found == nil {
			found = at
		}
	}
	if found == nil {
		return p
	}
	return found
}

// giveUp stops following p and all that can be reached from it.
func (r *run) giveUp(p *place) {
	r.noteUnseen(p)
	r.set(r.holder(p), object{})
	below(p, func(at *place) { at.wild = true })
}

// forget drops what is known of p and all that can be reached from it.
func (r *run) forget(p *place) {
	r.noteUnseen(p)
	r.set(r.holder(p), object{})
	below(p, func(at *place) {
		if _, tracked := r.objects.get(at); tracked || at.container() == nil {
			r.set(at, object{})
		}
	})
}

// blur keeps only where p and all that can be reached from it are mapped, after
// code that may have read or written either copy.
func (r *run) blur(p *place) {
	r.noteUnseen(p)
	settle := func(at *place) {
		if o, tracked := r.objects.get(at); tracked {
			o.unset, o.onHost, o.onDevice, o.settled = false, nil, nil, r.clock
			r.set(at, o)
		}
	}
	settle(r.holder(p))
	below(p, settle)
}

// forgetAll follows code that may have done anything.
func (r *run) forgetAll() {
	r.noteUnseen(nil)
	for _, l := range r.located {
		r.set(l.place, object{})
	}
}
