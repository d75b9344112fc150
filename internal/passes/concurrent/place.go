package concurrent

import (
	"cmp"
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/engine/affine"
	"github.com/hpcvet/hpcvet/internal/engine/symex"
	"github.com/hpcvet/hpcvet/internal/ir"
)

// object is a variable, a private copy of one, or what a pointer points to.
type object struct {
	variable *front.Var
	pointee  bool // variable, if any, only points to it
	scope    *scope
	identity affine.Poly      // two accesses mean the same object if this is the same for both
	copiedBy *front.Directive // of a private copy

	perLane   bool // a loop made the copy, for each of its SIMD lanes too
	reduction bool // it is the private copy of a reduction
	reduced   bool // an OpenACC compute construct reduces it, which compilers carry into its loops

	cells map[cellKey]*cell
}

// isScalar reports whether o is a variable that holds one number or address.
func (o *object) isScalar() bool {
	if o.variable == nil || o.pointee {
		return false
	}
	t := ir.TypeOf(o.variable).NonReference()
	return t.IsScalar() || ir.IsAddress(t) || !t.Known()
}

// cell stands for one field in all elements of an object.
type cell struct{ writers []*scope }

type cellKey struct {
	field  *front.Var
	derefs int // tells a pointer from what it points to
}

func (p place) cell() *cell {
	var key cellKey
	for _, s := range p.steps {
		switch s.kind {
		case fieldStep:
			key.field = s.field
		case derefStep:
			key.derefs++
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

type stepKind uint8

const (
	fieldStep stepKind = iota
	indexStep
	derefStep // to the array that a pointer in memory points into
)

type step struct {
	kind    stepKind
	field   *front.Var
	index   affine.Poly // of a derefStep: a symbol that is the same as long as the pointer is
	size    *symex.Term // of an element, if a subscript has said
	extent  affine.Poly // of the array that is indexed, if known
	packed  bool        // neighbouring elements share a word
	binding int64       // of a derefStep: it differs once serial code has stored another pointer
}

// place is a part of an object. The zero place is unknown.
type place struct {
	object *object
	steps  []step
	typ    *front.Type // of what is there, if known
}

func (p place) then(s step) place {
	if p.object == nil {
		return p
	}
	return place{object: p.object, steps: append(slices.Clip(p.steps), s)}
}

// place returns where an address leads, when it is used for an object of the type t, which may be nil.
func (f *finder) place(addr *symex.Term, t *front.Type) place {
	if addr == nil {
		return place{}
	}
	p, known := f.places[addr]
	if !known {
		p = f.locate(addr)
		f.places[addr] = p
	}
	if t != nil && t.Kind != front.Array {
		return p.firstElement(nil)
	}
	return p
}

// firstElement goes into the array at p, until it comes to elements of a type of the given rank.
func (p place) firstElement(element *front.Type) place {
	for p.typ != nil && rank(p.typ) > rank(element) {
		t := p.typ
		p = p.then(step{kind: indexStep, extent: affine.Const(max(t.Len, 0))})
		p.typ = t.Elem
	}
	return p
}

func rank(t *front.Type) (n int) {
	for ; t != nil && t.Kind == front.Array; t = t.Elem {
		n++
	}
	return n
}

func (f *finder) locate(addr *symex.Term) place {
	switch addr.Op {
	case symex.Const, symex.FuncRef:
		return place{}
	case symex.Address:
		return f.objectAt(addr.Object)
	case symex.FieldAddr:
		p := f.place(addr.X, nil).firstElement(nil).then(step{field: addr.Var})
		if p.object != nil {
			p.typ = ir.TypeOf(addr.Var)
		}
		return p
	case symex.Element:
		return f.element(addr)
	case symex.Input:
		if addr.Origin == symex.Reference {
			o := f.objects.New()
			*o = object{variable: addr.Var, scope: f.root, identity: f.number(addr)}
			return place{object: o, typ: addr.Type.Elem}
		}
	case symex.Load:
		// A pointer in an array or a record is told from others by where it is.
		if holder := f.place(addr.X, front.Basic(front.Int)); len(holder.steps) > 0 {
			return holder.then(step{kind: derefStep, index: f.number(addr), binding: addr.Binding()}).then(step{kind: indexStep})
		}
	case symex.Phi:
		if addr.Y == addr || addr.Loop.Once {
			return f.place(addr.X, nil)
		} else if offset, steps := f.offset(addr); steps && addr.Y.Op == symex.Element {
			return f.moved(f.place(addr.X, nil), offset, addr.Y)
		}
	case symex.After:
		if addr.Loop.IsInvariant(addr.X) {
			return f.place(addr.X, nil)
		}
	case symex.Select:
		if c := f.cond(addr.X); c.IsTrue() || c.IsFalse() {
			return f.place(pick(c.IsTrue(), addr.Y, addr.Z), nil)
		} else if distance, ok := f.distance(addr.Y, addr.Z); ok {
			p := f.place(pick(addr.Z.Op == symex.Element, addr.Z, addr.Y), nil)
			p.steps = slices.Clone(p.steps)
			last := &p.steps[len(p.steps)-1]
			if addr.Z.Op != symex.Element {
				last.index = last.index.Sub(distance)
			}
			last.index = last.index.Add(f.tagged(f.space.Choose(c, distance, nil), append(inputsOf(c), distance)...))
			return p
		}
	}
	return f.pointee(addr)
}

func (f *finder) objectAt(source *symex.Object) place {
	if source.PerThread || source.Var == nil && source.Made == nil && source.Storage == ir.Static {
		return place{}
	}
	o := f.objects.New()
	o.variable, o.scope = source.Var, f.scopeOf(source.In)
	o.identity = f.symbol("", origin{in: o.scope})
	if made := source.Made; made != nil {
		o.pointee, o.copiedBy, o.perLane, o.reduction = made.Op == ir.Alloc || made.Has(ir.Pointee), made.Directive, made.Has(ir.PerLane), made.Has(ir.Reduction)
		o.reduced = o.reduction && !o.perLane && made.Directive.Model == front.OpenACC
	}
	if o.pointee {
		return place{object: o, steps: []step{{kind: indexStep}}}
	}
	return place{object: o, typ: source.Type()}
}

// pointee returns the first element of what an unknown pointer points to.
func (f *finder) pointee(pointer *symex.Term) place {
	n := f.number(pointer)
	s := n.Symbol()
	if s == nil {
		return place{}
	}
	if f.pointees[s] == nil {
		o := f.objects.New()
		*o = object{pointee: true, scope: f.root, identity: n, variable: holderOf(pointer)}
		f.pointees[s] = o
	}
	return place{object: f.pointees[s], steps: []step{{kind: indexStep}}}
}

// holderOf returns the variable that a pointer was found in, or nil.
func holderOf(pointer *symex.Term) *front.Var {
	from := pointer.Of
	if pointer.Op == symex.Load {
		from = pointer.X
	}
	switch {
	case from == nil && pointer.Var != symex.This:
		return cmp.Or(pointer.Var, pointer.Holder)
	case from != nil && from.Object != nil:
		return from.Object.Var
	case from != nil && from.Origin == symex.Reference:
		return from.Var
	}
	return nil
}

func (f *finder) element(addr *symex.Term) place {
	p := f.moved(f.place(addr.X, nil), f.number(addr.Y), addr)
	if p.object != nil && addr.Type.Kind == front.Bool && addr.X.Base != nil {
		o := addr.Target()
		p.steps[len(p.steps)-1].packed = o != nil && o.Storage == ir.Container || addr.Base.Var == ir.HostElements || addr.Base.Op == symex.Load && addr.Base.X.Var == ir.HostElements
	}
	return p
}

// moved returns the place that is n elements on from p, of the kind that an Element term counts.
func (f *finder) moved(p place, n affine.Poly, like *symex.Term) place {
	if p.object == nil {
		return p
	}
	row := p
	p = p.firstElement(like.Type)
	last := len(p.steps) - 1
	if last >= 0 && p.steps[last].kind == indexStep && (p.steps[last].size == nil || p.steps[last].size == like.Z) {
		p.steps = slices.Clone(p.steps)
	} else {
		p, last = p.then(step{kind: indexStep}), last+1
	}
	s := &p.steps[last]
	s.index, s.size, p.typ = s.index.Add(n), like.Z, like.Type
	// The length of a row that is not constant shows in its size.
	variableRow := len(row.steps) == last && last > 0 && row.typ != nil && row.typ.Len < 0
	if variableRow && row.steps[last-1].size != nil && like.Z.Op == symex.Const && like.Z.N > 0 {
		s.extent = f.space.Apply("/", f.number(row.steps[last-1].size), affine.Const(like.Z.N))
	}
	return p
}

// distance returns x - y for two pointers into one array.
func (f *finder) distance(x, y *symex.Term) (affine.Poly, bool) {
	var element *front.Type
	for _, pointer := range [...]*symex.Term{x, y} {
		if pointer.Op == symex.Element {
			element = pointer.Type
		}
	}
	p, q := f.place(x, nil).firstElement(element), f.place(y, nil).firstElement(element)
	n := len(p.steps) - 1
	bothElements := n >= 0 && n == len(q.steps)-1 && p.steps[n].kind == indexStep && q.steps[n].kind == indexStep
	if p.object == nil || !bothElements || !(place{object: p.object, steps: p.steps[:n]}).equal(place{object: q.object, steps: q.steps[:n]}) {
		return nil, false
	}
	return p.steps[n].index.Sub(q.steps[n].index), true
}

func (p place) inputs() []affine.Poly { return p.appendInputs(make([]affine.Poly, 0, 1+len(p.steps))) }

func (p place) appendInputs(inputs []affine.Poly) []affine.Poly {
	if p.object == nil {
		return inputs
	}
	inputs = append(inputs, p.object.identity)
	for _, s := range p.steps {
		if len(s.index) > 0 {
			inputs = append(inputs, s.index)
		}
	}
	return inputs
}

// key tells the places of one object apart: by their subscripts too, or only by their fields.
func (p place) key(subscripts bool) string {
	key := make([]byte, 0, 64)
	for _, s := range p.steps {
		switch {
		case s.kind == fieldStep:
			key = append(append(append(key, '.'), s.field.Name...), 0)
		case s.kind == derefStep:
			key = append(key, '/')
		case subscripts:
			key = s.index.AppendKey(append(key, '['))
		}
	}
	return string(key)
}

// array returns the outermost array in which p has a subscript that varies, or else p.
func (p place) array() place {
	for i, s := range p.steps {
		if _, constant := s.index.Constant(); s.kind == indexStep && !constant {
			return place{object: p.object, steps: p.steps[:i]}
		}
	}
	return p
}

func (p place) equal(q place) bool { return p.object == q.object && p.key(true) == q.key(true) }
