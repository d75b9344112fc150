package concurrent

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/engine/affine"
)

type stepKind uint8

const (
	fieldStep stepKind = iota
	indexStep
	derefStep // to the array that a pointer in memory points into
	viewStep  // to the same bytes as an array of another type
	shapeStep // to the size and bookkeeping of a container
)

type step struct {
	kind   stepKind
	field  *front.Var
	index  affine.Poly // of a derefStep: a symbol that is the same as long as the pointer is
	extent affine.Poly // of the array that is indexed, if known
	elem   *front.Type // of a viewStep
	packed bool        // neighbouring elements share a word
}

// place is a part of an object. The zero place is unknown.
type place struct {
	object *object
	steps  []step
}

func (p place) then(s step) place {
	if p.object == nil {
		return p
	}
	return place{p.object, append(slices.Clip(p.steps), s)}
}

func (p place) whole() bool { return p.object != nil && len(p.steps) == 0 && p.object.followed() }

// moved returns the place that is n elements further on.
func (p place) moved(n affine.Poly) place {
	if len(n) == 0 || p.object == nil {
		return p
	}
	last := len(p.steps) - 1
	if last < 0 || p.steps[last].kind != indexStep {
		return p.then(step{kind: viewStep, elem: front.Basic(front.Void)}).then(step{kind: indexStep, index: n})
	}
	p.steps = slices.Clone(p.steps)
	p.steps[last].index = p.steps[last].index.Add(n)
	return p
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
	return string(p.appendKey(make([]byte, 0, 64), subscripts))
}

func (p place) appendKey(key []byte, subscripts bool) []byte {
	for _, s := range p.steps {
		switch {
		case s.kind == fieldStep:
			key = append(append(append(key, '.'), s.field.Name...), 0)
		case !subscripts:
		case s.kind == indexStep:
			key = s.index.AppendKey(append(key, '['))
		default:
			key = append(key, '/', byte(s.kind))
		}
	}
	return key
}

// array returns the outermost array in which p has a subscript that varies, or else p.
func (p place) array() place {
	for i, s := range p.steps {
		if _, constant := s.index.Constant(); s.kind == indexStep && !constant {
			return place{p.object, p.steps[:i]}
		}
	}
	return p
}

func (p place) equal(q place) bool { return p.object == q.object && p.key(true) == q.key(true) }

func (v value) equal(other value) bool {
	if v.target != nil && other.target != nil {
		return v.target.equal(*other.target)
	}
	return v.target == other.target && v.n.Equal(other.n)
}
