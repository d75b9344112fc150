package affine

import (
	"maps"
	"math/rand/v2"
	"slices"

	"github.com/hpcvet/hpcvet/front"
)

// samples returns the sets of values to try for the parameters.
func (q *Query) samples() []map[*Symbol]int64 {
	var params []*Symbol
	shifts := map[*Symbol]bool{}
	collect := func(s *Symbol) bool {
		if s.Op == "<<" || s.Op == ">>" {
			s.Y.Any(func(amount *Symbol) bool { shifts[amount] = true; return false })
		}
		if q.isParam(s) && !slices.Contains(params, s) {
			params = append(params, s)
		}
		return false
	}
	q.A.Where.Any(collect)
	q.B.Where.Any(collect)
	for _, p := range q.values() {
		p.Any(collect)
	}
	n := len(params)
	if n == 0 {
		return []map[*Symbol]int64{nil}
	}
	// A loop is taken to be long enough for a short constant distance to matter.
	const longestReach = 128
	least := int64(7)
	for i := range min(len(q.A.Subscripts), len(q.B.Subscripts)) {
		least = max(least, 7+3*min(longestReach, abs(q.A.Subscripts[i].Offset()-q.B.Subscripts[i].Offset())))
	}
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
	// With several parameters, few orders may let both accesses run. The seed is fixed.
	shuffler := rand.New(rand.NewPCG(1, 1))
	for range min(18, max(0, n-3)*6) {
		order := shuffler.Perm(n)
		add(func(i int) int64 { return least * int64(1+2*order[i]) })
	}
	// The pitches of an array with several dimensions may all exceed its loops.
	if n > 2 {
		add(func(i int) int64 { return pick(q.isPitch(params[i]), 512*least, least) + int64(i) })
	}
	large := func(i int) int64 { return 1024 * int64(1+i) }
	add(large)
	// Where a parameter bounds an inner loop it may be tiny, as m is in a[4*i + j] for j < m.
	if inner := q.innerBounds(); len(inner) > 0 {
		add(func(i int) int64 { return pick(inner[params[i]], 2, large(i)) })
	}
	return sets
}

// isPitch reports whether a subscript multiplies a counter by the parameter.
func (q *Query) isPitch(param *Symbol) bool {
	return slices.ContainsFunc(slices.Concat(slices.Concat(q.A.Subscripts...), slices.Concat(q.B.Subscripts...)), func(t Term) bool {
		return slices.Contains(t.Factors, param) && Poly{t}.Has(Counter)
	})
}

// innerBounds returns the parameters that bound a counter which shares a subscript
// with another, unless they also bound Who.
func (q *Query) innerBounds() map[*Symbol]bool {
	inner, outer := map[*Symbol]bool{}, map[*Symbol]bool{}
	for _, side := range []Side{q.A, q.B} {
		for _, part := range side.Where.Conjuncts() {
			var shares, identifies bool
			part.Any(func(k *Symbol) bool {
				if k.Kind == Counter {
					identifies = identifies || slices.ContainsFunc(side.Who, func(p Poly) bool { return p.Mentions(k) })
					shares = shares || slices.ContainsFunc(side.Subscripts, func(p Poly) bool {
						return p.Mentions(k) && p.Any(func(other *Symbol) bool { return other != k && other.Kind == Counter })
					})
				}
				return false
			})
			part.Any(func(s *Symbol) bool {
				inner[s], outer[s] = inner[s] || shares && q.isParam(s), outer[s] || identifies
				return false
			})
		}
	}
	maps.DeleteFunc(inner, func(s *Symbol, bounds bool) bool { return !bounds || outer[s] })
	return inner
}

// stretched returns copies of samples, in each of which one parameter is huge. A
// pitch that exceeds the size of a row, for one, keeps the rows apart.
func stretched(samples map[*Symbol]int64) (sets []map[*Symbol]int64) {
	for _, param := range slices.SortedFunc(maps.Keys(samples), func(a, b *Symbol) int { return a.id - b.id }) {
		if set := maps.Clone(samples); len(samples) > 2 && set[param] > 6 {
			set[param] = 1 << 22
			sets = append(sets, set)
		}
	}
	return sets
}

// repair changes samples until the conditions on parameters alone hold, as they
// must for the accesses to run, and reports whether it managed.
func (q *Query) repair(samples map[*Symbol]int64) bool {
	var held []Cond
	for _, c := range And(q.A.Where, q.B.Where).Conjuncts() {
		if c.Any(func(s *Symbol) bool { return s.Kind != Derived && !q.isParam(s) }) {
			continue
		}
		held = append(held, c)
		s := newSystem(samples, q.perSide, &q.budget)
		if test := s.cond(c, 0); !test.constant() || test.holds([]int64{1}) {
			continue
		}
		if !c.Any(func(param *Symbol) bool { return q.isParam(param) && q.move(samples, param, And(held...)) }) {
			return false
		}
	}
	return true
}

// move looks for another value of one parameter that makes c hold, and prefers a large one.
func (q *Query) move(samples map[*Symbol]int64, param *Symbol, c Cond) bool {
	others := maps.Clone(samples)
	delete(others, param)
	floors := []int64{samples[param], samples[param] / 4, 2, 0, -1 << 20}
	// Accesses that only run when a size in their subscripts all but vanishes prove nothing.
	if slices.ContainsFunc(slices.Concat(q.A.Subscripts, q.B.Subscripts), func(p Poly) bool { return p.Mentions(param) }) {
		floors = []int64{samples[param], max(samples[param]/4, 7), 7}
	}
	for _, least := range floors {
		s := newSystem(others, q.perSide, &q.budget)
		free := s.column()
		s.columns[instance{param, 0}] = free
		point, answer := s.satisfy(s.cond(c, 0), clause{relation: NonNegative, row: free.plus(-1, row{least})})
		if answer == front.Yes && !s.inexact {
			samples[param] = free.at(point)
			return true
		}
	}
	return false
}

func pick(first bool, a, b int64) int64 {
	if first {
		return a
	}
	return b
}
