package affine

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
)

// Side is one of two accesses.
type Side struct {
	Subscripts []Poly
	Where      Cond // the bounds of its loops and the conditions around it
	// Who identifies the iteration or thread that makes the access.
	Who []Poly
}

// Query asks whether two accesses can have equal subscripts while their Who
// differs. If Who is empty, it only asks for equal subscripts.
type Query struct {
	A, B Side
	// Common tells the counters that have one value for both sides, such as that
	// of a loop around a parallel region. Each side has its own copy of every other
	// counter and opaque symbol. It may be nil.
	Common func(*Symbol) bool
	// Same holds pairs of a value on side A and one on side B that must be equal.
	Same [][2]Poly
	// Before holds such pairs where the first must be less than the second.
	Before [][2]Poly
}

// Dependence is the answer to a Query.
type Dependence struct {
	// Answer is Yes if the accesses meet whatever the parameters are, as long as
	// both run at all. It is No if they were shown apart for every value tried,
	// and Maybe if that depends on a parameter or on something opaque.
	Answer front.Answer
	// A and B hold the counters' values in one meeting, with Yes.
	A, B map[*Symbol]int64
	// Exact is set if no parameter was given a value to find that meeting.
	Exact bool
}

// Depends is the dependence test.
//
// Parameters make subscripts such as i*n + j non-linear, and a meeting that
// needs a special value of one (a[i] and a[i+k], if k is small) is no proof of
// a bug. So the test gives the parameters several sets of values, small and
// large and in different orders, and solves each resulting linear system
// exactly. It passes over sets under which the two accesses do not both run.
func Depends(q Query) Dependence {
	perSide := func(s *Symbol) bool {
		return (s.Kind == Counter || s.Kind == Opaque) && (q.Common == nil || !q.Common(s))
	}
	var first Dependence
	var met, apart int
	for _, samples := range q.samples() {
		s := newSystem(samples, perSide)
		run := []clause{s.cond(q.A.Where, 0), s.cond(q.B.Where, 1)}
		difference := func(a, b Poly) row { return s.poly(a, 0).plus(-1, s.poly(b, 1)) }
		if len(q.A.Who) > 0 {
			differ := clause{relation: Some}
			for i := range min(len(q.A.Who), len(q.B.Who)) {
				differ.parts = append(differ.parts, clause{relation: NonZero, row: difference(q.A.Who[i], q.B.Who[i])})
			}
			run = append(run, differ)
		}
		for _, pair := range q.Same {
			run = append(run, clause{relation: Zero, row: difference(pair[0], pair[1])})
		}
		for _, pair := range q.Before {
			run = append(run, clause{relation: NonNegative, row: row{-1}.plus(-1, difference(pair[0], pair[1]))})
		}
		meet := slices.Clone(run)
		for i := range min(len(q.A.Subscripts), len(q.B.Subscripts)) {
			meet = append(meet, clause{relation: Zero, row: difference(q.A.Subscripts[i], q.B.Subscripts[i])})
		}
		point, answer := s.satisfy(meet...)
		switch {
		case answer == front.No:
			if _, runs := s.satisfy(run...); runs != front.No {
				apart++
			}
		case answer == front.Maybe || s.inexact:
			return Dependence{}
		default:
			if met++; met == 1 {
				first = Dependence{front.Yes, s.values(point, 0), s.values(point, 1), len(samples) == 0}
			}
		}
		if met > 0 && apart > 0 {
			return Dependence{}
		} else if apart > 1 {
			break
		}
	}
	if met == 0 {
		return Dependence{Answer: front.No}
	}
	return first
}

// samples returns the sets of values to try for the parameters.
func (q *Query) samples() []map[*Symbol]int64 {
	var params []*Symbol
	collect := func(s *Symbol) bool {
		if s.Kind == Param && !slices.Contains(params, s) {
			params = append(params, s)
		}
		return false
	}
	shifts := map[*Symbol]bool{}
	both := func(s *Symbol) bool {
		if s.Op == "<<" || s.Op == ">>" {
			s.Y.Any(func(amount *Symbol) bool { shifts[amount] = true; return false })
		}
		return collect(s)
	}
	reach := int64(0)
	for i := range min(len(q.A.Subscripts), len(q.B.Subscripts)) {
		reach = max(reach, abs(q.A.Subscripts[i].Offset()-q.B.Subscripts[i].Offset()))
	}
	for _, side := range []Side{q.A, q.B} {
		side.Where.Any(both)
		for _, p := range slices.Concat(side.Subscripts, side.Who) {
			p.Any(both)
		}
	}
	for _, pair := range slices.Concat(q.Same, q.Before) {
		pair[0].Any(both)
		pair[1].Any(both)
	}
	if len(params) == 0 {
		return []map[*Symbol]int64{nil}
	}
	// A loop is taken to be long enough for a short constant distance to matter.
	const longestReach = 32
	least := 7 + 3*min(reach, longestReach)
	n := len(params)
	var sets []map[*Symbol]int64
	add := func(value func(i int) int64) {
		set := make(map[*Symbol]int64, n)
		for i, param := range params {
			if set[param] = value(i); shifts[param] {
				set[param] = 2 + set[param]%5
			}
		}
		sets = append(sets, set)
	}
	add(func(i int) int64 { return least * int64(1+2*i) })
	if n > 1 {
		add(func(i int) int64 { return least * int64(2*n-1-2*i) })
		// Each parameter in turn is far larger than all the others, and then smaller.
		for k := range min(n, 8) {
			add(func(i int) int64 { return pick(i == k, 4099*least, least+int64(i)) })
			add(func(i int) int64 { return pick(i == k, least, 64*least+int64(i)) })
		}
	}
	add(func(i int) int64 { return 1024 * int64(1+i) })
	// Where a parameter only bounds an inner loop it may be tiny, as m is in a[4*i + j] for j < m.
	if outer := q.whoBounds(); len(outer) < n {
		add(func(i int) int64 { return pick(outer[params[i]], 1024*int64(1+i), 2) })
	}
	return sets
}

// whoBounds returns the parameters in Who and in the conditions on its counters.
func (q *Query) whoBounds() map[*Symbol]bool {
	params := map[*Symbol]bool{}
	note := func(s *Symbol) bool {
		if s.Kind == Param {
			params[s] = true
		}
		return false
	}
	for _, side := range []Side{q.A, q.B} {
		for _, part := range And(side.Where, Cond{}).conjuncts() {
			if len(side.Who) == 0 || part.Any(func(s *Symbol) bool {
				return s.Kind == Counter && slices.ContainsFunc(side.Who, func(p Poly) bool { return p.Mentions(s) })
			}) {
				part.Any(note)
			}
		}
	}
	return params
}

func (c Cond) conjuncts() []Cond {
	if c.Relation == All {
		return c.Parts
	}
	return []Cond{c}
}

func pick(first bool, a, b int64) int64 {
	if first {
		return a
	}
	return b
}
