package affine

import (
	"encoding/binary"
	"slices"

	"github.com/hpcvet/hpcvet/front"
)

// Relation is the kind of a condition.
type Relation uint8

const (
	All         Relation = iota // every one of Parts holds; true if there are none
	Some                        // one of Parts holds; false if there are none
	Zero                        // P == 0
	NonZero                     // P != 0
	NonNegative                 // P >= 0
)

// Cond is a condition on symbols. The zero Cond is true.
type Cond struct {
	Relation Relation
	P        Poly
	Parts    []Cond
}

// Truth returns the condition that always or never holds.
func Truth(holds bool) Cond {
	if holds {
		return Cond{}
	}
	return Cond{Relation: Some}
}

// IsTrue reports whether c is the constant true.
func (c Cond) IsTrue() bool { return c.Relation == All && len(c.Parts) == 0 }

// IsFalse reports whether c is the constant false.
func (c Cond) IsFalse() bool { return c.Relation == Some && len(c.Parts) == 0 }

// Compare returns the condition x op y, for a relational or equality operator.
func Compare(x Poly, op front.Op, y Poly) Cond {
	c := Cond{Relation: NonNegative, P: x.Sub(y)}
	switch op {
	case "==":
		c.Relation = Zero
	case "!=":
		c.Relation = NonZero
	case ">":
		c.P = c.P.Plus(-1)
	case "<=":
		c.P = c.P.Scale(-1)
	case "<":
		c.P = c.P.Scale(-1).Plus(-1)
	}
	if n, constant := c.P.Constant(); constant {
		return Truth(c.Relation.holds(n))
	}
	return c
}

func (r Relation) holds(n int64) bool {
	return r == Zero && n == 0 || r == NonZero && n != 0 || r == NonNegative && n >= 0
}

// Between returns the condition low <= p < end.
func Between(low, p, end Poly) Cond { return And(Compare(low, "<=", p), Compare(p, "<", end)) }

// And returns the condition that all the parts hold.
func And(parts ...Cond) Cond { return combine(All, parts) }

// Or returns the condition that one of the parts holds.
func Or(parts ...Cond) Cond { return combine(Some, parts) }

func combine(relation Relation, parts []Cond) Cond {
	if len(parts) == 1 {
		return parts[0]
	}
	count := 0
	for _, part := range parts {
		switch {
		case part.Relation == relation:
			count += len(part.Parts)
		case part.IsTrue() || part.IsFalse():
			return part
		default:
			count++
		}
	}
	whole := Cond{Relation: relation, Parts: slices.Grow([]Cond(nil), count)}
	for _, part := range parts {
		if part.Relation == relation {
			whole.Parts = append(whole.Parts, part.Parts...)
		} else {
			whole.Parts = append(whole.Parts, part)
		}
	}
	if len(whole.Parts) == 1 {
		return whole.Parts[0]
	}
	return whole
}

// Not returns the opposite of c.
func (c Cond) Not() Cond {
	switch c.Relation {
	case Zero:
		return Cond{Relation: NonZero, P: c.P}
	case NonZero:
		return Cond{Relation: Zero, P: c.P}
	case NonNegative:
		return Compare(c.P, "<", nil)
	}
	parts := make([]Cond, len(c.Parts))
	for i, part := range c.Parts {
		parts[i] = part.Not()
	}
	return combine(All+Some-c.Relation, parts)
}

// Any reports whether a symbol of c satisfies test.
func (c Cond) Any(test func(*Symbol) bool) bool {
	for _, part := range c.Parts {
		if part.Any(test) {
			return true
		}
	}
	return c.P.Any(test)
}

// appendKey appends a text that is the same exactly for conditions that are built alike.
func (c Cond) appendKey(key []byte) []byte {
	key = c.P.AppendKey(binary.AppendUvarint(append(key, byte(c.Relation)), uint64(len(c.Parts))))
	for _, part := range c.Parts {
		key = part.appendKey(key)
	}
	return key
}

// Conjuncts returns the conditions that all must hold for c to.
func (c Cond) Conjuncts() []Cond {
	if c.Relation == All {
		return c.Parts
	}
	return []Cond{c}
}

// Map returns c with change applied to each of its polynomials.
func (c Cond) Map(change func(Poly) Poly) Cond {
	switch c.Relation {
	case Zero:
		return Compare(change(c.P), "==", nil)
	case NonZero:
		return Compare(change(c.P), "!=", nil)
	case NonNegative:
		return Compare(change(c.P), ">=", nil)
	}
	parts := make([]Cond, len(c.Parts))
	for i, part := range c.Parts {
		parts[i] = part.Map(change)
	}
	return combine(c.Relation, parts)
}
