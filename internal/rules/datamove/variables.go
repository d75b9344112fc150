package datamove

import (
	"slices"

	"github.com/hpcvet/hpcvet/internal/engine/affine"
)

// variables holds the values of integers and pointers.
type variables struct {
	integers map[*place]affine.Poly
	pointers map[*place]pointer
}

// held is what variables has for one place.
type held struct {
	place                  *place
	integer                affine.Poly
	pointer                pointer
	hasInteger, hasPointer bool
}

func (v variables) at(p *place) held {
	h := held{place: p}
	h.integer, h.hasInteger = v.integers[p]
	h.pointer, h.hasPointer = v.pointers[p]
	return h
}

// note precedes each change of a variable, so that fork need not copy them all.
func (r *run) note(p *place) {
	if r.noting > 0 {
		r.trail = append(r.trail, r.at(p))
	}
}

func (r *run) putInteger(p *place, value affine.Poly) {
	r.note(p)
	r.integers[p] = value
}

func (r *run) putPointer(p *place, value pointer) {
	r.note(p)
	r.pointers[p] = value
}

func (r *run) dropInteger(p *place) {
	if _, has := r.integers[p]; has {
		r.note(p)
		delete(r.integers, p)
	}
}

func (r *run) dropPointer(p *place) {
	if _, has := r.pointers[p]; has {
		r.note(p)
		delete(r.pointers, p)
	}
}

// passively runs code that may run any number of times, and moves no data.
func (r *run) passively(code func()) {
	mark := r.fork()
	r.frame.passive++
	code()
	r.frame.passive--
	r.rejoin(mark)
}

// fork begins code that may not run.
func (r *run) fork() (mark int) {
	r.noting++
	return len(r.trail)
}

// rejoin keeps the values that are as they were at the fork.
func (r *run) rejoin(mark int) {
	r.noting--
	// Only the first note of a place says what it held before.
	r.passes++
	before := slices.DeleteFunc(r.trail[mark:], func(h held) bool {
		repeated := h.place.seenIn == r.passes
		h.place.seenIn = r.passes
		return repeated
	})
	r.trail = r.trail[:mark+len(before)]
	r.keepCommon(before)
	if r.noting == 0 {
		r.trail = r.trail[:0]
	}
}

// joinVariables keeps the values that other has too.
func (r *run) joinVariables(other variables) {
	var differing []held
	for p, mine := range r.integers {
		if theirs, ok := other.integers[p]; !ok || !mine.Equal(theirs) {
			differing = append(differing, other.at(p))
		}
	}
	for p, mine := range r.pointers {
		if theirs, ok := other.pointers[p]; !ok || mine.to != theirs.to || mine.vague != theirs.vague || !mine.offset.Equal(theirs.offset) {
			differing = append(differing, other.at(p))
		}
	}
	for p := range other.pointers {
		if _, ok := r.pointers[p]; !ok {
			differing = append(differing, other.at(p))
		}
	}
	r.keepCommon(differing)
}

// keepCommon keeps, of the places that another path has left as in others, what both agree on.
func (r *run) keepCommon(others []held) {
	var lost []*place
	for _, theirs := range others {
		p := theirs.place
		mine := r.at(p)
		if mine.hasInteger && (!theirs.hasInteger || !mine.integer.Equal(theirs.integer)) {
			r.dropInteger(p)
		}
		switch {
		case mine.hasPointer != theirs.hasPointer:
			if theirs.hasPointer {
				r.putPointer(p, theirs.pointer) // only one path gave it a value
			}
			if i := slices.Index(p.keys, any(pointeeKey{})); i >= 0 {
				lost = append(lost, p.children[i], r.pointers[p].to)
			}
		case mine.pointer.to != theirs.pointer.to:
			lost = append(lost, mine.pointer.to, theirs.pointer.to)
		case mine.pointer.vague != theirs.pointer.vague || !mine.pointer.offset.Equal(theirs.pointer.offset):
			r.putPointer(p, pointer{to: mine.pointer.to, vague: true})
		}
	}
	for _, p := range lost {
		r.giveUp(p)
	}
}
