package affine

import (
	"encoding/binary"
	"slices"
	"strconv"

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
	// of a loop around a parallel region, and the opaque symbols that do, which
	// then count as parameters. Each side has its own copy of every other counter
	// and opaque symbol. It may be nil.
	Common func(*Symbol) bool
	// Same holds pairs of a value on side A and one on side B that must be equal.
	// In Before the first must be less than the second, in After greater, and in
	// Apart either.
	Same, Before, After, Apart [][2]Poly
	// OnlyYes saves the work of telling No from Maybe, for a caller that treats them alike.
	OnlyYes bool

	budget int
}

// Dependence is the answer to a Query.
type Dependence struct {
	// Answer is Yes if the accesses meet whatever the parameters are, as long as
	// both run at all. It is No if they were apart for the values that were tried,
	// and Maybe if that depends on a parameter or on something opaque.
	Answer front.Answer
	// A and B hold the counters' values in one meeting, with Yes.
	A, B map[*Symbol]int64
	// Exact is set if no parameter was given a value to find the answer, so that a No is a proof.
	Exact bool
	// Cost is the work that it took, in units of which a simple test takes a few thousand.
	Cost int
}

// Depends is the dependence test.
//
// Parameters make subscripts such as i*n + j non-linear, and a meeting that
// needs a special value of one (a[i] and a[i+k], if k is small) is no proof of
// a bug. So the test gives the parameters several sets of values, small and
// large and in different orders, and solves each resulting linear system
// exactly. It passes over sets under which the two accesses do not both run.
func Depends(q Query) Dependence {
	q.budget = fullBudget
	d := q.decide()
	d.Cost = fullBudget - q.budget
	return d
}

func (q *Query) decide() Dependence {
	if a, known := q.A.onlyOne(); known {
		if b, known := q.B.onlyOne(); known && a == b {
			return Dependence{Answer: front.No, Exact: true}
		}
	}
	whole := *q
	unrelated := q.dropUnrelated()
	// Most accesses are apart whatever the parameters are, which one elimination shows.
	if slices.ContainsFunc(q.A.Subscripts, Poly.isLinear) || len(q.A.Subscripts) == 0 {
		if s := newSystem(nil, q.perSide, &q.budget); s.refutes(q.meet(s, q.bothRun(s))) {
			return Dependence{Answer: front.No, Exact: true}
		}
	}
	d := q.sample()
	if d.Answer != front.Yes || unrelated.IsTrue() {
		return d
	}
	s := newSystem(nil, q.perSide, &q.budget)
	if _, answer := s.satisfy(s.cond(whole.A.Where, 0), s.cond(whole.B.Where, 1)); answer == front.No {
		return Dependence{Answer: front.No}
	} else if unrelated.Any(func(s *Symbol) bool { return s.Kind == Opaque && q.perSide(s) }) {
		return Dependence{}
	}
	return d
}

// onlyOne returns who makes the access, if a condition such as thread == 0 says so.
func (s *Side) onlyOne() (who int64, known bool) {
	if len(s.Who) != 1 {
		return 0, false
	}
	for _, c := range s.Where.Conjuncts() {
		if c.Relation == Zero {
			if who, known = s.Who[0].Sub(c.P).Constant(); known {
				break
			}
		}
	}
	return who, known
}

func (p Poly) isLinear() bool {
	return !slices.ContainsFunc(p, func(t Term) bool { return len(t.Factors) > 1 })
}

// meet adds to run that the subscripts are equal.
func (q *Query) meet(s *system, run []clause) []clause {
	run = slices.Clip(run)
	for i := range min(len(q.A.Subscripts), len(q.B.Subscripts)) {
		run = append(run, clause{relation: Zero, row: s.difference(q.A.Subscripts[i], q.B.Subscripts[i])})
	}
	return run
}

func (q *Query) sample() Dependence {
	var first Dependence
	var met, apart int
	for sets := q.samples(); len(sets) > 0; sets = sets[1:] {
		samples := sets[0]
		if !q.repair(samples) {
			continue
		}
		s := newSystem(samples, q.perSide, &q.budget)
		run := q.bothRun(s)
		meet := q.meet(s, run)
		point, answer := []int64(nil), front.No
		if !s.inexact || !q.OnlyYes {
			point, answer = s.satisfy(meet...)
		}
		switch {
		case answer == front.No:
			if _, runs := s.satisfy(run...); runs != front.No {
				apart++
			}
		case answer == front.Maybe || s.inexact:
			return Dependence{}
		default:
			if met++; met == 1 {
				sets = slices.Insert(sets, 1, stretched(samples)...)
				first = Dependence{Answer: front.Yes, A: s.values(point, 0), B: s.values(point, 1), Exact: len(samples) == 0}
			}
		}
		if apart > 0 && (met > 0 || q.OnlyYes) {
			return Dependence{}
		} else if apart > 1 || q.budget < 0 {
			break
		}
	}
	if q.budget < 0 {
		return Dependence{}
	} else if met == 0 {
		return Dependence{Answer: front.No}
	}
	return first
}

func (q *Query) perSide(s *Symbol) bool {
	return (s.Kind == Counter || s.Kind == Opaque) && (q.Common == nil || !q.Common(s))
}

func (q *Query) isParam(s *Symbol) bool { return s.Kind == Param || s.Kind == Opaque && !q.perSide(s) }

func (s *system) difference(a, b Poly) row { return s.poly(a, 0).plus(-1, s.poly(b, 1)) }

// bothRun returns all that the query asks for but equal subscripts.
func (q *Query) bothRun(s *system) []clause {
	run := []clause{s.cond(q.A.Where, 0), s.cond(q.B.Where, 1)}
	if len(q.A.Who) > 0 {
		differ := clause{relation: Some}
		for i := range min(len(q.A.Who), len(q.B.Who)) {
			differ.parts = append(differ.parts, clause{relation: NonZero, row: s.difference(q.A.Who[i], q.B.Who[i])})
		}
		run = append(run, differ)
	}
	for _, pair := range q.Same {
		run = append(run, clause{relation: Zero, row: s.difference(pair[0], pair[1])})
	}
	for _, pair := range q.Apart {
		run = append(run, clause{relation: NonZero, row: s.difference(pair[0], pair[1])})
	}
	for _, pair := range q.Before {
		run = append(run, clause{relation: NonNegative, row: row{-1}.plus(-1, s.difference(pair[0], pair[1]))})
	}
	for _, pair := range q.After {
		run = append(run, clause{relation: NonNegative, row: row{-1}.plus(1, s.difference(pair[0], pair[1]))})
	}
	return run
}

// Key returns a string that is the same for queries that differ at most in Common.
func (q *Query) Key() string {
	key := strconv.AppendBool(make([]byte, 0, 512), q.OnlyYes)
	for _, count := range [...]int{len(q.A.Subscripts), len(q.A.Who), len(q.Same), len(q.Before), len(q.After)} {
		key = binary.AppendUvarint(key, uint64(count))
	}
	key = q.B.Where.appendKey(q.A.Where.appendKey(key))
	for _, p := range q.values() {
		key = p.AppendKey(key)
	}
	return string(key)
}

// values returns the polynomials of the query outside its conditions.
func (q *Query) values() []Poly {
	all := slices.Concat(q.A.Subscripts, q.B.Subscripts, q.A.Who, q.B.Who)
	for _, pair := range slices.Concat(q.Same, q.Before, q.After, q.Apart) {
		all = append(all, pair[0], pair[1])
	}
	return all
}

// dropUnrelated takes out the conditions that no chain of symbols ties to the
// subscripts, and returns them.
func (q *Query) dropUnrelated() Cond {
	related := map[*Symbol]bool{}
	relate := func(s *Symbol) bool { related[s] = true; return false }
	for _, p := range q.values() {
		p.Any(relate)
	}
	rest := [2][]Cond{slices.Clone(q.A.Where.Conjuncts()), slices.Clone(q.B.Where.Conjuncts())}
	var kept [2][]Cond
	for grown := true; grown; {
		grown = false
		for side := range rest {
			rest[side] = slices.DeleteFunc(rest[side], func(c Cond) bool {
				// A parameter does not tie in a loop that only shares a bound with another.
				tied := c.Any(func(s *Symbol) bool { return related[s] && !q.isParam(s) && s.Kind != Derived }) ||
					c.Any(func(s *Symbol) bool { return related[s] }) && !c.Any(func(s *Symbol) bool { return s.Kind == Counter })
				if tied {
					c.Any(relate)
					kept[side], grown = append(kept[side], c), true
				}
				return tied
			})
		}
	}
	q.A.Where, q.B.Where = And(kept[0]...), And(kept[1]...)
	return And(slices.Concat(rest[0], rest[1])...)
}
