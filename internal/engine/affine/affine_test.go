package affine

import (
	"math/rand/v2"
	"testing"

	"github.com/hpcvet/hpcvet/front"
)

// The solver must agree with trying every point of a small box.
func TestSolverAgainstEnumeration(t *testing.T) {
	const box = 5
	random := rand.New(rand.NewPCG(1, 2))
	randomRows := func(count int) (rows []row) {
		for range count {
			rows = append(rows, row{random.Int64N(21) - 10, random.Int64N(13) - 6, random.Int64N(13) - 6, random.Int64N(13) - 6})
		}
		return rows
	}
	seen := map[front.Answer]int{}
	for range 3000 {
		zeros, bounds := randomRows(random.IntN(3)), randomRows(random.IntN(4))
		for k := 1; k <= 3; k++ {
			low, high := row{box, 0, 0, 0}, row{box, 0, 0, 0}
			low[k], high[k] = 1, -1
			bounds = append(bounds, low, high)
		}
		var all clause
		for _, r := range zeros {
			all.parts = append(all.parts, clause{relation: Zero, row: r})
		}
		for _, r := range bounds {
			all.parts = append(all.parts, clause{relation: NonNegative, row: r})
		}
		exists := false
		for i := range int64(11 * 11 * 11) {
			exists = exists || all.holds([]int64{1, i%11 - box, i/11%11 - box, i/121 - box})
		}
		point, answer := solve(4, zeros, bounds, new(fullBudget))
		seen[answer]++
		if answer == front.Yes && !all.holds(point) || answer == front.No && exists {
			t.Fatalf("zeros %v, bounds %v: answer %v with point %v, but a solution exists: %v", zeros, bounds, answer, point, exists)
		}
	}
	if seen[front.Yes] < 500 || seen[front.No] < 500 || seen[front.Maybe] > 30 {
		t.Errorf("answers are lopsided: %v", seen)
	}
}

func TestDepends(t *testing.T) {
	var space Space
	symbol := func(kind Kind, name string) Poly { return space.New(kind, name).Poly() }
	i, j, n, m, idx := symbol(Counter, "i"), symbol(Counter, "j"), symbol(Param, "n"), symbol(Param, "m"), symbol(Opaque, "idx")
	loops := And(Between(nil, i, n), Between(nil, j, m))
	flat := i.Mul(m).Add(j)
	for _, test := range []struct {
		name  string
		a, b  Poly
		where Cond
		want  front.Answer
	}{
		{"own element", i, i, loops, front.No},
		{"neighbour", i, i.Plus(1), loops, front.Yes},
		{"mirror", i, n.Sub(i).Plus(-1), loops, front.Yes},
		{"mirror of the first half", i, n.Sub(i).Plus(-1), Between(nil, i, space.Apply("/", n, Const(2))), front.No},
		{"even and odd", i.Scale(2), i.Scale(2).Plus(1), loops, front.No},
		{"second half", i, i.Add(n), loops, front.No},
		{"unknown distance", i, i.Add(m), Between(nil, i, n), front.Maybe},
		{"rows", flat, flat, loops, front.No},
		{"next row", flat, flat.Add(m), loops, front.Yes},
		{"rows of another length", i.Mul(n).Add(j), i.Mul(n).Add(j), loops, front.Maybe},
		{"short rows", i.Scale(4).Add(j), i.Scale(4).Add(j), loops, front.Maybe},
		{"halved", space.Apply("/", i, Const(2)), space.Apply("/", i, Const(2)), loops, front.Yes},
		{"red and black", i, i.Plus(1), And(loops, Compare(space.Apply("%", i, Const(2)), "==", nil)), front.No},
		{"only if large", i, nil, And(loops, Compare(n, ">", Const(100000))), front.Yes},
		{"only if alone", nil, nil, And(loops, Compare(n, "==", Const(1))), front.No},
		{"clamped", i, space.Choose(Compare(i, ">", nil), i.Plus(-1), nil), loops, front.Yes},
		{"indirect", idx, idx, loops, front.Maybe},
		{"only the third", nil, nil, And(loops, Compare(i, "==", Const(2))), front.No},
		{"only one column", nil, nil, And(loops, Compare(j, "==", Const(2))), front.Yes},
	} {
		q := Query{A: Side{[]Poly{test.a}, test.where, []Poly{i}}, B: Side{[]Poly{test.b}, test.where, []Poly{i}}}
		got := Depends(q)
		if got.Answer != test.want {
			t.Errorf("%s: a[%v] and a[%v] gave %v, want %v", test.name, test.a, test.b, got.Answer, test.want)
		}
		q.OnlyYes = true
		if quick := Depends(q); (quick.Answer == front.Yes) != (test.want == front.Yes) || quick.Cost > got.Cost {
			t.Errorf("%s: OnlyYes gave %v for a cost of %d, against %v for %d", test.name, quick.Answer, quick.Cost, got.Answer, got.Cost)
		}
	}
}
