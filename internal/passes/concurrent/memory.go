package concurrent

import (
	"encoding/binary"
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/engine/affine"
	"github.com/hpcvet/hpcvet/passes/sharing"
)

// origin is the Tag of a symbol: what its value depends on.
type origin struct {
	counts  *scope        // it is a counter of this scope
	inputs  []affine.Poly // it is a function of these,
	in      *scope        // of the instance of this scope and those around it,
	loopsOf *scope        // of the iteration of the plain loops around this one,
	cell    *cell         // and of whatever is stored here
	// synced is set for a value that was read atomically or under a lock.
	synced bool
	// equality is set for the outcome of == on values that are not integers.
	equality bool
	of       *object // the variable whose unknown value it is
	// rounded is set for a computed floating value that was made an integer.
	rounded bool
	loaded  bool // from an array
}

func originOf(s *affine.Symbol) *origin {
	o, _ := s.Tag.(*origin)
	return o
}

func (w *walker) symbol(name string, o origin) affine.Poly {
	s := w.space.New(affine.Opaque, name)
	tag := w.origins.New()
	*tag, s.Tag = o, tag
	return s.Poly()
}

// value is what an expression gives. Numbers that are not integers, and
// pointers whose target is not known, are symbols that only say what they depend on.
type value struct {
	n      affine.Poly
	target *place
}

// inputs returns what v depends on.
func (v value) inputs() []affine.Poly { return v.appendInputs(nil) }

func (v value) appendInputs(inputs []affine.Poly) []affine.Poly {
	if v.target != nil {
		return v.target.appendInputs(inputs)
	}
	return append(inputs, v.n)
}

// unknown returns a value that may be different each time.
func (w *walker) unknown() value { return value{n: w.symbol("?", origin{in: w.scope})} }

// mix returns an unknown function of the values.
func (w *walker) mix(values ...value) value {
	inputs := w.lists.Make(len(values))[:0]
	for _, v := range values {
		inputs = v.appendInputs(inputs)
	}
	return value{n: w.symbol("?", origin{inputs: inputs})}
}

// named returns the same unknown function of the values each time it is asked for.
func (w *walker) named(name string, o origin, values ...value) affine.Poly {
	inputs := make([]affine.Poly, 0, 8)
	for _, v := range values {
		inputs = v.appendInputs(inputs)
	}
	w.key = append(append(w.key[:0], name...), 0)
	for _, input := range inputs {
		w.key = input.AppendKey(w.key)
	}
	n := w.symbols[string(w.key)]
	if n == nil {
		o.inputs = append(o.inputs, inputs...)
		n = w.symbol(name, o)
		w.symbols[string(w.key)] = n
	}
	return n
}

// object is a variable, a private copy of one, or what an unknown pointer points to.
type object struct {
	variable  *front.Var
	pointee   bool // variable, if any, only points to it
	scope     *scope
	identity  affine.Poly      // two accesses mean the same object if this is the same for both
	copiedBy  *front.Directive // of a private copy
	original  *place           // of a copy that may be no copy, since the type that decides is not known
	number    bool             // its type is not known, but its declaration shows that it is a plain number
	born      int              // by the walker's clock
	perLane   bool             // a loop made the copy, for each of its SIMD lanes too
	reduction bool             // it is the private copy of a reduction
	reduced   bool             // an OpenACC compute construct reduces it, which compilers carry into its loops
	// perThread is set for a threadprivate variable, which is not followed.
	perThread bool
	cells     map[cellKey]*cell

	// The value of a scalar variable is followed. If the variable is exposed to
	// code that is not looked into, that lasts for one epoch.
	state
	relays  bool // it has been given a value that was read atomically
	exposed bool
	resting state     // the value that it has if the walker has not set it
	carried []*origin // of its values at the heads of the loops that are being walked

	// contended is set while a construct around the walker writes it.
	contended      bool
	contendedSince int   // by the count of syncs
	fresh          state // its value after the last of them
}

type state struct {
	value value
	set   bool
	epoch int
	syncs int // how many there had been when it was set
}

// cell stands for one field in all elements of an object.
type cell struct{ writers []*scope }

type cellKey struct {
	field  *front.Var
	derefs int // tells a pointer from what it points to
	shape  bool
}

func (p place) cell() *cell {
	var key cellKey
	for _, s := range p.steps {
		switch s.kind {
		case fieldStep:
			key.field = s.field
		case derefStep:
			key.derefs++
		case shapeStep:
			key.shape = true
		}
	}
	o := p.object
	if o.cells[key] == nil {
		if o.cells == nil {
			o.cells = map[cellKey]*cell{}
		}
		o.cells[key] = &cell{}
	}
	return o.cells[key]
}

func (w *walker) newObject(v *front.Var, in *scope) *object {
	o := w.objects.New()
	o.variable, o.scope, o.born, o.identity, o.exposed = v, in, w.clock, w.symbol("", origin{in: in}), v != nil && !v.Automatic()
	return o
}

// followed reports whether the walker keeps the value of o.
func (o *object) followed() bool {
	return o.variable != nil && !o.pointee && !o.perThread && isSimple(o.variable.Type.NonReference())
}

// isPointer reports whether t is a pointer, an array, or the iterator of a library's array.
func isPointer(t *front.Type) bool {
	return t.Kind == front.Pointer || t.Kind == front.Array || t.Kind == front.Record && isIterator(t.Class)
}

func isIterator(c *front.Class) bool { return c != nil && c.Model && c.Name == "__random_iterator" }

// isSimple reports whether a value of the type is one number or address.
func isSimple(t *front.Type) bool {
	return t.IsScalar() || t.Kind == front.Record && isIterator(t.Class)
}

func (w *walker) pointerTo(p place) value {
	if p.object == nil {
		return w.unknown()
	}
	return value{target: &p}
}

// deref returns the place that a pointer points to.
func (w *walker) deref(pointer value) place {
	if pointer.target != nil {
		return *pointer.target
	}
	s := pointer.n.Symbol()
	if s == nil {
		return place{}
	}
	if w.pointees[s] == nil {
		w.pointees[s] = &object{pointee: true, scope: w.root, identity: pointer.n, variable: w.holders[s]}
	}
	return place{w.pointees[s], []step{{kind: indexStep}}}
}

// variable returns the place that v names where the walker is.
func (w *walker) variable(v *front.Var) place {
	p, bound := w.vars[v]
	if !bound {
		p.object = w.newObject(v, w.root)
		p.object.perThread = v.ThreadLocal || w.isGroupOrThreadPrivate(v)
		p.object.exposed = p.object.exposed || v.Type.IsReference()
		w.vars[v] = p
	}
	return p
}

func (r *reading) isGroupOrThreadPrivate(v *front.Var) bool {
	return slices.ContainsFunc(r.sharing.Declarations(v), func(d sharing.Declaration) bool { return d.Directive.Has("threadprivate", "groupprivate") })
}

// change is an entry of the trail, by which a branch's assignments are undone.
type change struct {
	object *object
	before state
}

func (w *walker) set(o *object, v value) {
	w.trail = append(w.trail, change{o, o.state})
	o.state = state{v, true, w.epoch, w.sync.count}
	if s := v.n.Symbol(); s != nil && w.holders[s] == nil {
		w.holders[s] = o.variable
	} else if v.target != nil && v.target.object.variable == nil {
		v.target.object.variable = o.variable
	}
	for _, carried := range o.carried {
		carried.inputs = v.appendInputs(carried.inputs)
	}
}

func (w *walker) get(o *object) value {
	if v, changed := w.resynced(o); changed {
		return v
	}
	if o.set && (!o.exposed || o.epoch == w.epoch) {
		return o.value
	}
	if !o.resting.set || o.exposed && o.resting.epoch != w.epoch {
		n := w.symbol(o.variable.Name, origin{inputs: []affine.Poly{o.identity}})
		w.holders[n.Symbol()] = o.variable
		o.resting = state{value: value{n: n}, set: true, epoch: w.epoch}
	}
	return o.resting.value
}

// forget gives o an unknown value that depends on what from says.
func (w *walker) forget(o *object, from origin) {
	from.of = o
	w.set(o, value{n: w.symbol(o.variable.Name, from)})
}

// reset forgets the value of o, which all that share it will see alike.
func (w *walker) reset(o *object) {
	w.forget(o, origin{loopsOf: w.scope, inputs: []affine.Poly{o.identity}})
}

// sync is a point where the shared variables may have been changed by other threads.
type sync struct {
	count     int
	scope     *scope
	exclusive bool
}

// resync forgets the shared variables that other threads may have changed. A
// value that is read under a lock is each thread's own; after a barrier all see
// the same. It takes effect when a variable is next read.
func (w *walker) resync(exclusive bool) {
	if w.scope.concurrent != nil {
		w.sync = sync{w.sync.count + 1, w.scope, exclusive}
	}
}

// resynced returns the value that o has had since the last resync, if that concerns it.
func (w *walker) resynced(o *object) (value, bool) {
	at := w.sync
	if !o.contended || at.count <= max(o.syncs, o.contendedSince) || o.scope.depth >= at.scope.concurrent.depth {
		return value{}, false
	}
	if o.fresh.syncs != at.count {
		from := origin{of: o, loopsOf: at.scope, inputs: []affine.Poly{o.identity}}
		if at.exclusive || o.relays {
			from = origin{of: o, in: at.scope, synced: true}
		}
		o.fresh = state{value: value{n: w.symbol(o.variable.Name, from)}, syncs: at.count}
		w.holders[o.fresh.value.n.Symbol()] = o.variable
	}
	return o.fresh.value, true
}

// load returns the value at p, without recording an access.
func (w *walker) load(p place, t *front.Type) value {
	switch {
	case p.object == nil || p.object.perThread:
		return w.unknown()
	case p.whole():
		return w.get(p.object)
	}
	from := origin{cell: p.cell(), synced: w.atomic || len(w.locks) > 0 || t.Qual&(front.Volatile|front.Atomic) != 0}
	from.loaded = slices.ContainsFunc(p.steps, func(s step) bool { return s.kind == indexStep && len(s.index) > 0 })
	key := p.object.identity.AppendKey(append(w.key[:0], 0))
	key = p.appendKey(binary.AppendUvarint(binary.AppendUvarint(key, uint64(len(from.cell.writers))), uint64(w.epoch)), true)
	n := w.symbols[string(key)]
	if w.key = key; n == nil {
		from.inputs = p.inputs()
		if p.object.original != nil && len(p.steps) == 0 && len(from.cell.writers) == 0 {
			from.inputs = p.object.original.inputs()
		}
		n = w.symbol("?", from)
		w.symbols[string(key)] = n
	}
	if t.Kind == front.Pointer || t.IsReference() {
		return w.pointerTo(p.then(step{kind: derefStep, index: n}).then(step{kind: indexStep}))
	}
	return value{n: n}
}

// store sets the value at p, without recording an access.
func (w *walker) store(p place, v value) {
	if v.target != nil && !p.whole() {
		v.target.object.exposed = true
	}
	switch {
	case p.object == nil:
	case p.whole():
		p.object.relays = p.object.relays || p.object.scope != w.scope && w.recording() && w.syncs.finds(v.n)
		w.set(p.object, v)
	case p.object.followed():
		w.forget(p.object, origin{in: w.scope})
	default:
		c := p.cell()
		if n := len(c.writers); n == 0 || c.writers[n-1] != w.scope {
			c.writers = append(c.writers, w.scope)
		}
	}
}

// undo takes back the changes since mark, and returns the values that they had led to.
func (w *walker) undo(mark int) (changed []*object, values map[*object]value) {
	values = map[*object]value{}
	for _, c := range w.trail[mark:] {
		if _, seen := values[c.object]; !seen {
			changed, values[c.object] = append(changed, c.object), w.get(c.object)
		}
	}
	for _, c := range slices.Backward(w.trail[mark:]) {
		c.object.state = c.before
	}
	w.trail = w.trail[:mark]
	return changed, values
}
