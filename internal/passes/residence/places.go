package residence

import (
	"cmp"
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/engine/affine"
	"github.com/hpcvet/hpcvet/internal/engine/symex"
	"github.com/hpcvet/hpcvet/internal/ir"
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
	indirect bool // it is what a pointer points to: its parent, if it has one
	origin   origin
	name     string
	variable *front.Var    // of a variable
	source   *symex.Object // of a variable or an allocation

	number int // in tables, from 1; 0 until something is known of it

	// metLate is set for a module's variable that is first met after a call which may have mapped it.
	metLate bool
	// heldOutside is set once the run's list of that name has it.
	heldOutside bool
	// wild is set once it may be reached in a way that is not followed.
	wild bool
	// keys and children list its members and its pointee, whose key is nil, in order of first use.
	keys     []*front.Var
	children []*place
}

func (p *place) child(key *front.Var) *place {
	if i := slices.Index(p.keys, key); i >= 0 {
		return p.children[i]
	}
	c := &place{parent: p, origin: p.origin, name: p.name, metLate: p.metLate, wild: p.wild || key.Has(front.CUDAData), indirect: key == nil}
	if c.indirect && p.origin == own {
		c.origin = elsewhere
	} else if key != nil && !ir.HoldsElements(key) && key != ir.Inline {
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

// below calls visit for p, its members and all that they are known to point to.
func below(p *place, visit func(*place)) {
	visit(p)
	for _, child := range p.children {
		below(child, visit)
	}
}

// places is the part of a run that knows where addresses lead.
type places struct {
	numbered int // how many places have a number
	located  map[*symex.Term]location
	statics  []*place // the variables that any function can reach
}

// location is where an address leads.
type location struct {
	place *place
	// subscript is the index in the first dimension of the memory that holds it.
	subscript affine.Poly
	indexed   bool        // subscript is known
	size      *symex.Term // of an element of that dimension; nil before any subscript
	inner     bool        // the address has left that dimension, for a member or a row's element
	// several is set if the place stands for the elements of an array, and
	// manyObjects if for what each of them points to.
	several, manyObjects bool
	onDevice             bool // it is the address of the device's copy
}

func (r *run) locate(addr *symex.Term) location {
	l, known := r.located[addr]
	if !known {
		l = r.find(addr)
		r.located[addr] = l
	}
	return l
}

func (r *run) find(addr *symex.Term) location {
	switch addr.Op {
	case symex.Address:
		return location{place: r.placeOf(addr.Object), indexed: true}
	case symex.Input:
		return location{place: placeGiven(addr), indexed: true}
	case symex.Copy:
		l := r.locate(addr.X)
		l.onDevice = true
		return l
	case symex.FieldAddr:
		l := r.locate(addr.X)
		if addr.Var == ir.Inline {
			return l
		}
		l.place, l.inner = l.place.child(addr.Var), true
		return l
	case symex.Element:
		return r.element(r.locate(addr.X), addr)
	case symex.Load:
		holder := r.locate(addr.X)
		return location{place: holder.place.child(nil), indexed: true, manyObjects: holder.several || holder.manyObjects}
	case symex.Field:
		member := r.locate(addr.X).place.child(addr.Var)
		if addr.Pointer {
			member = member.child(nil)
		}
		return location{place: member, indexed: true}
	case symex.Phi, symex.After, symex.Select:
		return r.oneOf(addr)
	}
	return location{place: &place{indirect: true, wild: true}}
}

func (r *run) placeOf(o *symex.Object) *place {
	p := &place{source: o, variable: o.Var, wild: o.Var.Has(front.CUDAData)}
	if o.Var != nil {
		p.name = o.Var.Name
	}
	switch {
	case o.Storage == ir.Stack:
		p.origin = own
	case o.Made != nil:
		if p.indirect, p.variable = true, nil; o.Storage.Pageable() {
			p.origin = own
		}
	case o.Var != nil:
		p.origin, p.metLate, r.statics = given, r.calledUnknown && o.Var.Fortran != nil, append(r.statics, p)
	}
	return p
}

func placeGiven(pointer *symex.Term) *place {
	p := &place{indirect: pointer.Origin != symex.Reference && pointer.Var != symex.This && pointer.Base != nil}
	if pointer.Origin == symex.Parameter || pointer.Origin == symex.Reference {
		p.origin = given
	}
	if v := cmp.Or(pointer.Var, pointer.Holder); v != nil {
		if p.name, p.wild = v.Name, v.Has(front.CUDAData); pointer.Origin == symex.Reference {
			p.variable = v
		}
	}
	return p
}

func (r *run) element(l location, addr *symex.Term) location {
	l.several = true
	switch index := r.integer(addr.Y); {
	case l.inner:
	case l.size == nil || l.size == addr.Z:
		l.subscript, l.size, l.indexed = l.subscript.Add(index), addr.Z, l.indexed && !index.Has(affine.Opaque)
	case addr.X.Op == symex.Element && addr.X.Type.Kind == front.Array:
		l.inner = true
	default:
		l.indexed = false // its elements are of another type than before
	}
	return l
}

// oneOf locates a pointer that a loop or a branch has changed. If it may lead to several places, all are given up.
func (r *run) oneOf(addr *symex.Term) location {
	var candidates []*symex.Term
	seen, moves := map[*symex.Term]bool{}, false
	var collect func(t *symex.Term)
	collect = func(t *symex.Term) {
		if t == nil || seen[t] || t.Op == symex.Const {
			return
		}
		switch seen[t] = true; t.Op {
		case symex.Phi:
			collect(t.X)
			collect(t.Y)
		case symex.After:
			collect(t.X)
		case symex.Select:
			collect(t.Y)
			collect(t.Z)
		case symex.Element:
			moves = true
			collect(t.X)
		default:
			candidates = append(candidates, t)
		}
	}
	collect(addr)
	// A pointer that walks a list is found through itself.
	r.located[addr] = location{place: &place{indirect: true, wild: true}}
	if len(candidates) == 1 {
		l := r.locate(candidates[0])
		l.indexed, l.several = l.indexed && !moves, l.several || moves
		return l
	}
	for _, candidate := range candidates {
		r.giveUp(r.locate(candidate).place)
	}
	return r.located[addr]
}

// bytes returns the size of a variable or an allocation, or nil.
func (r *run) bytes(p *place, element int64) affine.Poly {
	var bytes affine.Poly
	switch o := p.source; {
	case o == nil:
	case o.Bytes != nil:
		bytes = r.integer(o.Bytes)
	case o.Count != nil && o.Made.Type.IsArithmetic():
		bytes = r.integer(o.Count).Scale(element)
	}
	if bytes.Has(affine.Opaque) {
		return nil
	}
	return bytes
}
