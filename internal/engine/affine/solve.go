package affine

import (
	"math"
	"slices"
	"sync"

	"github.com/hpcvet/hpcvet/front"
)

// The solver finds an integer point of a system of linear constraints.
//
// Equalities go first: Euclid's algorithm on the coefficients, carried out as
// changes of variable, leaves one coefficient of 1, and that variable is
// substituted. Fourier-Motzkin elimination then removes one variable after
// another, rounding each new inequality to the integers. A contradiction there
// proves that no point exists. Otherwise the variables get values in the
// opposite order, each within the bounds that its elimination saw, going back
// where a range holds no integer. So a Yes always comes with a point, and only
// a search that runs out of budget answers Maybe.

// row is row[0] + row[1]*x1 + row[2]*x2 + ..., which is compared with zero.
type row []int64

const (
	maxRows      = 400
	maxMagnitude = 1 << 58
	searchBudget = 600
	triesPerStep = 24
)

type solver struct {
	gaveUp bool
	budget int // of the search
	work   *int
	// All rows of one solution are cut from cells, which the next one uses again.
	cells   []int64
	hashes  []uint64 // of the bounds that are tight already
	rows    []row    // the lists of rows are cut from this
	shifts  []shift
	tallies []tally
	// These are eliminate's, which runs once for a solution.
	lower, upper, pending []row
	stages                []stage
}

// shift is a change of variable: the old one is the new one minus by.
type shift struct {
	variable int
	by       row
}

var solvers = sync.Pool{New: func() any { return new(solver) }}

func (s *solver) newRow(width int) row {
	if len(s.cells)+width > cap(s.cells) {
		s.cells = make([]int64, 0, max(2*cap(s.cells), 16*width))
	}
	first := len(s.cells)
	s.cells = s.cells[:first+width]
	r := s.cells[first : first+width : first+width]
	clear(r)
	return r
}

// combine returns a*x + b*y.
func (s *solver) combine(a int64, x row, b int64, y row) row {
	sum := s.newRow(len(x))
	for i := range sum {
		if x[i]|y[i] == 0 {
			continue
		}
		if math.Abs(float64(a)*float64(x[i]))+math.Abs(float64(b)*float64(y[i])) > maxMagnitude {
			s.gaveUp = true
		}
		sum[i] = a*x[i] + b*y[i]
	}
	return sum
}

func gcd(a, b int64) int64 {
	for b != 0 {
		a, b = b, a%b
	}
	return abs(a)
}

func abs(a int64) int64 { return max(a, -a) }

func floorDiv(a, b int64) int64 {
	q := a / b
	if a%b != 0 && (a < 0) != (b < 0) {
		q--
	}
	return q
}

func (r row) divisor() (d int64) {
	for _, coef := range r[1:] {
		if coef == 1 || coef == -1 {
			return 1
		} else if coef != 0 && d != 1 {
			d = gcd(coef, d)
		}
	}
	return d
}

func (r row) at(point []int64) (value int64) {
	for i, coef := range r {
		if coef != 0 {
			value += coef * point[i]
		}
	}
	return value
}

// solve returns a point, whose element 0 is 1, where each of zeros is 0 and none of
// bounds is negative. It takes the coefficients that it handles off work.
func solve(width int, zeros, bounds []row, work *int) ([]int64, front.Answer) {
	s := solvers.Get().(*solver)
	defer solvers.Put(s)
	s.gaveUp, s.budget, s.work = false, searchBudget, work
	s.cells, s.hashes, s.rows, s.shifts, s.stages = s.cells[:0], s.hashes[:0], s.rows[:0], s.shifts[:0], s.stages[:0]
	*work -= width * (width + len(zeros) + len(bounds))
	for _, rows := range [...][]row{zeros, bounds} {
		for _, r := range rows {
			wide := s.newRow(width)
			copy(wide, r)
			s.rows = append(s.rows, wide)
		}
	}
	if s.substitute(s.rows, len(zeros)) {
		s.pending = append(s.pending[:0], s.rows[len(zeros):]...)
		possible := s.eliminate(s.pending)
		point := s.newRow(width)
		if point[0] = 1; possible && !s.gaveUp && s.search(s.stages, point) {
			for _, change := range slices.Backward(s.shifts) {
				point[change.variable] -= change.by.at(point)
			}
			return slices.Clone(point), front.Yes
		}
	}
	if s.gaveUp {
		return nil, front.Maybe
	}
	return nil, front.No
}

// substitute removes the equalities, which are the first rows, and reports whether they have a solution.
func (s *solver) substitute(rows []row, zeros int) bool {
	for n := 0; n < zeros && !s.gaveUp; {
		r := rows[n]
		d := r.divisor()
		if d == 0 && r[0] == 0 {
			n++
			continue
		} else if d == 0 || r[0]%d != 0 {
			return false
		}
		k := 0
		for i := 1; i < len(r); i++ {
			if r[i] != 0 && (k == 0 || abs(r[i]) <= abs(r[k])) {
				k = i
			}
		}
		// Variable k becomes itself minus by: nothing is left of it if its
		// coefficient divides the others, and else they shrink below it.
		by := s.newRow(len(r))
		for i, coef := range r {
			if coef != 0 {
				by[i] = coef / r[k]
			}
		}
		if abs(r[k]) != d {
			by[k] = 0
		}
		s.shifts = append(s.shifts, shift{k, by})
		for i, other := range rows {
			if other[k] != 0 {
				rows[i] = s.combine(1, other, -other[k], by)
			}
		}
	}
	return !s.gaveUp
}

// stage holds the bounds that a variable had when it was eliminated.
type stage struct {
	variable int
	bounds   []row
}

// tighten divides each bound by its divisor, keeps the strongest of parallel
// ones, and reports whether all the constant ones hold.
func (s *solver) tighten(bounds []row) ([]row, bool) {
	kept := bounds[:len(s.hashes)]
	for _, r := range bounds[len(kept):] {
		d := r.divisor()
		if d == 0 {
			if r[0] < 0 {
				return nil, false
			}
			continue
		}
		var hash uint64
		for i, coef := range r {
			if coef != 0 && d > 1 {
				r[i] = floorDiv(coef, d)
			}
			if i > 0 {
				hash = hash*1099511628211 + uint64(r[i])
			}
		}
		if i := slices.Index(s.hashes, hash); i < 0 || !slices.Equal(kept[i][1:], r[1:]) {
			kept, s.hashes = append(kept, r), append(s.hashes, hash)
		} else if r[0] < kept[i][0] {
			kept[i] = r
		}
	}
	return kept, true
}

// eliminate fills stages, and reports whether it met no contradiction.
func (s *solver) eliminate(bounds []row) (possible bool) {
	for {
		if bounds, possible = s.tighten(bounds); !possible || len(bounds) == 0 {
			return possible
		}
		*s.work -= len(bounds) * len(bounds[0])
		if s.gaveUp = s.gaveUp || len(bounds) > maxRows || *s.work < 0; s.gaveUp {
			return false
		}
		k := s.cheapest(bounds)
		lower, upper, rest := s.lower[:0], s.upper[:0], bounds[:0]
		for i, r := range bounds {
			switch {
			case r[k] > 0:
				lower = append(lower, r)
			case r[k] < 0:
				upper = append(upper, r)
			default:
				s.hashes[len(rest)] = s.hashes[i]
				rest = append(rest, r)
			}
		}
		s.hashes = s.hashes[:len(rest)]
		if s.gaveUp = len(lower)*len(upper) > maxRows; s.gaveUp {
			return false
		}
		*s.work -= len(lower) * len(upper) * len(bounds[0])
		for _, l := range lower {
			for _, u := range upper {
				d := gcd(l[k], u[k])
				rest = append(rest, s.combine(-u[k]/d, l, l[k]/d, u))
			}
		}
		first := len(s.rows)
		s.rows = append(append(s.rows, lower...), upper...)
		s.stages, bounds = append(s.stages, stage{k, s.rows[first:]}), rest
		s.lower, s.upper, s.pending = lower, upper, rest
	}
}

// tally counts the bounds of one variable.
type tally struct {
	lower, upper           int
	steepLower, steepUpper bool
}

// cheapest chooses the variable to eliminate: one that loses no precision if
// there is one, and among those the one that makes the fewest new bounds.
func (s *solver) cheapest(bounds []row) (best int) {
	s.tallies = append(s.tallies[:0], make([]tally, len(bounds[0]))...)
	for _, r := range bounds {
		for k, coef := range r {
			if t := &s.tallies[k]; coef > 0 {
				t.lower, t.steepLower = t.lower+1, t.steepLower || coef > 1
			} else if coef < 0 {
				t.upper, t.steepUpper = t.upper+1, t.steepUpper || coef < -1
			}
		}
	}
	bestCost := math.MaxInt
	for k, t := range s.tallies {
		cost := t.lower * t.upper
		if t.steepLower && t.steepUpper {
			cost += maxRows * maxRows
		}
		if k > 0 && t.lower+t.upper > 0 && cost < bestCost {
			best, bestCost = k, cost
		}
	}
	return best
}

// search gives the variables values, the last eliminated first, as near to zero as their bounds allow.
func (s *solver) search(stages []stage, point []int64) bool {
	if len(stages) == 0 {
		return true
	}
	last := stages[len(stages)-1]
	k := last.variable
	point[k] = 0
	low, high := int64(-maxMagnitude), int64(maxMagnitude)
	for _, r := range last.bounds {
		if rest := r.at(point); r[k] > 0 {
			low = max(low, -floorDiv(rest, r[k]))
		} else {
			high = min(high, floorDiv(rest, -r[k]))
		}
	}
	start := min(max(0, low), high)
	for distance := int64(0); low <= high && (start+distance <= high || start-distance >= low); distance++ {
		if s.budget--; s.budget < 0 || distance > triesPerStep {
			s.gaveUp = true
			break
		}
		for _, value := range slices.Compact([]int64{start + distance, start - distance}) {
			if point[k] = value; low <= value && value <= high && s.search(stages[:len(stages)-1], point) {
				return true
			}
		}
	}
	return false
}
