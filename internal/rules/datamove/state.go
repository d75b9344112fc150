package datamove

import (
	"maps"
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/engine/affine"
)

// origin says where the memory of a place comes from.
type origin uint8

const (
	elsewhere origin = iota // from code that was not looked into
	own                     // a local variable, or an allocation that was seen
	given                   // from the caller of the function that the run began with
)

// place is a variable, a member, or what a pointer points to. All the elements
// of an array are one place.
type place struct {
	parent   *place
	indirect bool // it is what its parent points to
	origin   origin
	name     string
	variable *front.Var  // of a variable
	bytes    affine.Poly // the size of an allocation, if known
	made     front.Pos   // where it was allocated
	// wild is set once it may be reached in a way that is not followed.
	wild bool
	// keys and children list its members and its pointee, in order of first use.
	keys     []any
	children []*place
	seenIn   int // by the count of run.passes
}

type pointeeKey struct{}

func (p *place) child(key any) *place {
	if i := slices.Index(p.keys, key); i >= 0 {
		return p.children[i]
	}
	c := &place{parent: p, origin: p.origin, name: p.name, wild: p.wild}
	switch key := key.(type) {
	case pointeeKey:
		if c.indirect = true; p.origin == own {
			c.origin = elsewhere
		}
	case *front.Var:
		c.name = key.Name
	}
	p.keys, p.children = append(p.keys, key), append(p.children, c)
	return c
}

// container returns the place that p is a member of, or nil.
func (p *place) container() *place {
	if p.indirect {
		return nil
	}
	return p.parent
}

func (p *place) within(outer *place) bool {
	for ; p != nil; p = p.container() {
		if p == outer {
			return true
		}
	}
	return false
}

func (p *place) meets(q *place) bool { return p.within(q) || q.within(p) }

// pointer is the value of a pointer or reference.
type pointer struct {
	to     *place
	offset affine.Poly // in elements
	vague  bool        // the offset is not known
}

type presence uint8

const (
	unknown        presence = iota
	supposedAbsent          // nothing in sight has put it on the device, but a caller may have
	absent
	present
)

// mapping is an item of a clause, or a variable that a construct maps unasked.
type mapping struct {
	directive *front.Directive // nil for a call of the library
	clause    *front.Clause    // nil if it is implicit
	pos       front.Pos
	text      string
	span      span
	results   int // the run's count of them when it began
}

// write is a change to one copy that the other has not seen.
type write struct {
	place *place
	span  span
	pos   front.Pos
	// used is set once the device has read it, so that it may be a mere step on the way.
	used bool
	// rest is set if it is what a shorter update left over.
	rest bool
	in   *front.Directive // the construct that made it, on the device
}

// object is what is known of the two copies of a place.
type object struct {
	presence presence
	before   presence // what it was before the mapping, and will be after it
	// structured and dynamic count the constructs and the enter directives that hold it.
	structured, dynamic int
	mapping             *mapping  // that made the device's copy
	unset               bool      // the device's copy has been given no values
	removed             front.Pos // where the device's copy was last deleted
	onHost, onDevice    []write   // values that only that side has
	queued              []operation
}

// state is all that may differ between paths. Its slices are never changed in place.
type state struct {
	variables
	objects map[*place]object
	dead    bool // no path leads here
}

func newState() state {
	return state{variables: variables{map[*place]affine.Poly{}, map[*place]pointer{}}, objects: map[*place]object{}}
}

func (r *run) clone() state {
	r.steps += len(r.objects) + (len(r.integers)+len(r.pointers))/8
	return state{variables{maps.Clone(r.integers), maps.Clone(r.pointers)}, maps.Clone(r.objects), r.dead}
}

// join keeps what holds on both this path and the other.
func (r *run) join(other state) {
	if r.dead {
		r.state = other
		return
	} else if other.dead {
		return
	}
	for p := range other.objects {
		r.objects[p] = r.object(p)
	}
	for p, mine := range r.objects {
		theirs, ok := other.objects[p]
		if !ok {
			theirs = r.initial(p)
		}
		r.objects[p] = joinObjects(mine, theirs)
	}
	r.joinVariables(other.variables)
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
	if len(b.onHost) == 0 {
		a.onHost = nil
	}
	if len(b.onDevice) == 0 {
		a.onDevice = nil
	}
	if len(b.queued) == 0 {
		a.queued = nil
	}
	return a
}

// initial returns what is known of a place that nothing has been done to.
func (r *run) initial(p *place) object {
	if v := p.variable; v != nil && !v.Automatic() {
		declaration := r.table.DeviceDeclaration(v)
		switch {
		case declaration != nil && r.isResident(v, declaration):
			const forever = 1 << 20
			return object{presence: present, structured: forever}
		case declaration != nil || r.Incomplete || v.Extern:
			return object{}
		case r.root.Name == "main":
			return object{presence: absent}
		}
	}
	switch {
	case p.container() != nil:
		return object{presence: r.object(p.container()).presence}
	case p.origin == own:
		return object{presence: absent}
	case p.origin == given && r.root.Name != "main":
		return object{presence: r.outside}
	}
	return object{}
}

func (r *run) object(p *place) object {
	if p.wild {
		return object{}
	}
	if o, ok := r.objects[p]; ok {
		return o
	}
	return r.initial(p)
}

// holder returns the outermost place around p that is on the device, else the
// innermost that something is known of, else p.
func (r *run) holder(p *place) *place {
	var found *place
	for at := p; at != nil; at = at.container() {
		_, tracked := r.objects[at]
		if (tracked || at.container() == nil) && r.object(at).presence == present || tracked && found == nil {
			found = at
		}
	}
	if found == nil {
		return p
	}
	return found
}

// below calls visit for p, its members and all that they point to.
func (r *run) below(p *place, visit func(*place)) {
	seen := map[*place]bool{}
	for queue := []*place{p}; len(queue) > 0; queue = queue[1:] {
		if at := queue[0]; at != nil && !seen[at] {
			seen[at] = true
			r.steps++
			visit(at)
			queue = append(append(queue, at.children...), r.pointers[at].to)
		}
	}
}

// giveUp stops following p and all that can be reached from it.
func (r *run) giveUp(p *place) {
	if p == nil {
		return
	}
	r.objects[r.holder(p)] = object{}
	r.below(p, func(at *place) { at.wild = true })
}

// forget drops what is known of p and all that can be reached from it.
func (r *run) forget(p *place) {
	r.objects[r.holder(p)] = object{}
	r.below(p, func(at *place) {
		if _, tracked := r.objects[at]; tracked || at.container() == nil {
			r.objects[at] = object{}
		}
	})
}

// blur keeps only where p and all that can be reached from it are mapped, after
// code that may have read or written either copy.
func (r *run) blur(p *place) {
	settle := func(at *place) {
		if o, tracked := r.objects[at]; tracked {
			o.unset, o.onHost, o.onDevice = false, nil, nil
			r.objects[at] = o
		}
	}
	settle(r.holder(p))
	r.below(p, settle)
}

// forgetStatics follows a call that is out of sight, and may reach any global.
func (r *run) forgetStatics() {
	for _, p := range r.statics {
		r.forget(p)
		r.overwrite(p, false)
	}
}
