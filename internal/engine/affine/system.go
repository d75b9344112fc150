package affine

import (
	"math"
	"slices"

	"github.com/hpcvet/hpcvet/front"
)

// system turns conditions into linear constraints, with a column for each
// unknown. Parameters that have a sample value are constants.
type system struct {
	samples map[*Symbol]int64
	// perSide tells the symbols of which each of the two sides has its own.
	perSide func(*Symbol) bool
	columns map[instance]row
	width   int
	// definitions tie the columns of derived symbols to their operands.
	definitions []clause
	// inexact is set once something was replaced by an unconstrained column.
	inexact bool
	// budget is how much more work the solver may do, in coefficients.
	budget *int
}

type instance struct {
	symbol *Symbol
	side   int
}

// clause is a Cond over rows.
type clause struct {
	relation Relation
	row      row
	parts    []clause
}

// fullBudget bounds the work on one question to some milliseconds.
const fullBudget = 400_000

func newSystem(samples map[*Symbol]int64, perSide func(*Symbol) bool, budget *int) *system {
	return &system{samples: samples, perSide: perSide, budget: budget, columns: map[instance]row{}, width: 1}
}

func (s *system) column() row {
	s.width++
	r := make(row, s.width)
	r[s.width-1] = 1
	return r
}

func (s *system) unknown() row {
	s.inexact = true
	return s.column()
}

func (r row) constant() bool {
	return !slices.ContainsFunc(r[1:], func(c int64) bool { return c != 0 })
}

// plus returns r + n*other.
func (r row) plus(n int64, other row) row {
	sum := make(row, max(len(r), len(other)))
	copy(sum, r)
	for i, coef := range other {
		sum[i] += n * coef
	}
	return sum
}

func (s *system) poly(p Poly, side int) row {
	sum := make(row, 1, s.width+2)
	for _, t := range p {
		coef := t.Coef
		var variable row
		for _, factor := range t.Factors {
			switch r := s.symbol(factor, side); {
			case r.constant() && math.Abs(float64(coef)*float64(r[0])) < maxMagnitude>>8:
				coef *= r[0]
			case variable == nil && !r.constant():
				variable = r
			default:
				variable = s.unknown()
			}
		}
		if variable == nil {
			sum[0] += coef
		}
		sum = append(sum, make(row, max(0, len(variable)-len(sum)))...)
		for i, n := range variable {
			sum[i] += coef * n
		}
	}
	return sum
}

func (s *system) symbol(symbol *Symbol, side int) row {
	if value, ok := s.samples[symbol]; ok {
		return row{value}
	}
	key := instance{symbol, side}
	if side != 0 && !symbol.Poly().Any(s.perSide) {
		key.side = 0
	}
	r := s.columns[key]
	switch {
	case r != nil:
		return r
	case symbol.Op == "?":
		r = s.choose(symbol, side)
	case symbol.Kind == Derived:
		r = s.derive(symbol.Op, s.poly(symbol.X, side), s.poly(symbol.Y, side))
	case symbol.Kind == Opaque:
		r = s.unknown()
	default:
		r = s.column()
	}
	s.columns[key] = r
	return r
}

func (s *system) choose(symbol *Symbol, side int) row {
	test := s.cond(symbol.If, side)
	if test.constant() && test.holds([]int64{1}) {
		return s.poly(symbol.X, side)
	} else if test.constant() {
		return s.poly(symbol.Y, side)
	}
	result := s.column()
	branch := func(when clause, value Poly) clause {
		return clause{parts: []clause{when, {relation: Zero, row: result.plus(-1, s.poly(value, side))}}}
	}
	either := []clause{branch(test, symbol.X), branch(s.cond(symbol.If.Not(), side), symbol.Y)}
	s.definitions = append(s.definitions, clause{relation: Some, parts: either})
	return result
}

func (s *system) derive(op front.Op, x, y row) row {
	if x.constant() && y.constant() {
		if value, ok := fold(op, x[0], y[0]); ok {
			return row{value}
		}
		return s.unknown()
	}
	atLeast := func(a, b row) clause { return clause{relation: NonNegative, row: a.plus(-1, b)} }
	equal := func(a, b row) clause { return clause{relation: Zero, row: a.plus(-1, b)} }
	if y.constant() && op == ">>" && 0 <= y[0] && y[0] < 32 {
		op, y = "/", row{1 << y[0]}
	} else if y.constant() && op == "&" && y[0] >= 0 && y[0]&(y[0]+1) == 0 {
		op, y = "%", row{y[0] + 1}
	}
	switch {
	case (op == "/" || op == "%") && y.constant() && y[0] > 0:
		// This rounds down, which is what C does with the values that subscripts have.
		quotient := s.column()
		remainder := x.plus(-y[0], quotient)
		s.definitions = append(s.definitions, atLeast(remainder, row{0}), atLeast(row{y[0] - 1}, remainder))
		if op == "/" {
			return quotient
		}
		return remainder
	case op == "^" && y.constant() && y[0] > 0 && y[0]&(y[0]-1) == 0:
		bit := s.derive("%", s.derive("/", x, y), row{2})
		return x.plus(1, y).plus(-2*y[0], bit)
	case op == "min" || op == "max":
		result := s.column()
		if op == "min" {
			s.definitions = append(s.definitions, atLeast(x, result), atLeast(y, result))
		} else {
			s.definitions = append(s.definitions, atLeast(result, x), atLeast(result, y))
		}
		s.definitions = append(s.definitions, clause{relation: Some, parts: []clause{equal(result, x), equal(result, y)}})
		return result
	}
	return s.unknown()
}

func (s *system) cond(c Cond, side int) clause {
	translated := clause{relation: c.Relation, parts: slices.Grow([]clause(nil), len(c.Parts))}
	if c.Relation != All && c.Relation != Some {
		translated.row = s.poly(c.P, side)
	}
	for _, part := range c.Parts {
		translated.parts = append(translated.parts, s.cond(part, side))
	}
	return translated
}

func (c clause) constant() bool {
	return (c.row == nil || c.row.constant()) && !slices.ContainsFunc(c.parts, func(part clause) bool { return !part.constant() })
}

// holds evaluates c at a point.
func (c clause) holds(point []int64) bool {
	switch c.relation {
	case All:
		return !slices.ContainsFunc(c.parts, func(part clause) bool { return !part.holds(point) })
	case Some:
		return slices.ContainsFunc(c.parts, func(part clause) bool { return part.holds(point) })
	}
	return c.relation.holds(c.row.at(point))
}

// satisfy looks for a point where all the clauses hold. It solves the plain
// ones, and splits a choice into its cases only if that point fails it.
func (s *system) satisfy(clauses ...clause) ([]int64, front.Answer) {
	return s.try(make([]row, 0, 16), make([]row, 0, 64), nil, slices.Concat(clauses, s.definitions))
}

// try adds todo to the rest. It may overwrite what follows zeros and bounds in their arrays.
func (s *system) try(zeros, bounds []row, choices, todo []clause) ([]int64, front.Answer) {
	for queue := append(make([][]clause, 0, 8), todo); len(queue) > 0; queue = queue[1:] {
		for _, c := range queue[0] {
			switch c.relation {
			case All:
				queue = append(queue, c.parts)
			case Zero:
				zeros = append(zeros, c.row)
			case NonNegative:
				bounds = append(bounds, c.row)
			default:
				choices = append(choices, c)
			}
		}
	}
	if *s.budget < 0 {
		return nil, front.Maybe
	}
	point, answer := solve(s.width, zeros, bounds, s.budget)
	if answer != front.Yes {
		return nil, answer
	}
	failed := slices.IndexFunc(choices, func(c clause) bool { return !c.holds(point) })
	if failed < 0 {
		return point, front.Yes
	}
	answer = front.No
	cases := choices[failed].parts
	if c := choices[failed]; c.relation == NonZero {
		cases = []clause{{relation: NonNegative, row: row{-1}.plus(-1, c.row)}, {relation: NonNegative, row: row{-1}.plus(1, c.row)}}
	}
	for i := range cases {
		point, result := s.try(zeros, bounds, slices.Concat(choices[:failed], choices[failed+1:]), cases[i:i+1])
		if result == front.Yes {
			return point, result
		} else if result == front.Maybe {
			answer = result
		}
	}
	return nil, answer
}

// refutes reports whether the clauses contradict each other, whichever way the derived symbols choose.
func (s *system) refutes(clauses []clause) bool {
	s.definitions = slices.DeleteFunc(s.definitions, func(c clause) bool { return c.relation == Some })
	_, answer := s.satisfy(clauses...)
	return answer == front.No
}

// values reads one side's symbols off a point.
func (s *system) values(point []int64, side int) map[*Symbol]int64 {
	values := map[*Symbol]int64{}
	for key, r := range s.columns {
		if key.side == side || !key.symbol.Poly().Any(s.perSide) {
			values[key.symbol] = r.at(point)
		}
	}
	return values
}
