package concurrent_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/internal/driver"
	"github.com/hpcvet/hpcvet/internal/passes/concurrent"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// formula is an expression in i and j, as C text and as a function.
type formula struct {
	text string
	at   func(i, j int) int
}

func subscript(r *rand.Rand) formula {
	a, b, c, m := r.IntN(9), r.IntN(3), r.IntN(12), 2+r.IntN(5)
	sum := formula{fmt.Sprintf("(%d*i + %d*j + %d)", a, b, c), func(i, j int) int { return a*i + b*j + c }}
	switch r.IntN(8) {
	case 0:
		return formula{fmt.Sprintf("%s / %d", sum.text, m), func(i, j int) int { return sum.at(i, j) / m }}
	case 1:
		return formula{fmt.Sprintf("%s %% %d", sum.text, 5*m), func(i, j int) int { return sum.at(i, j) % (5 * m) }}
	case 2:
		return formula{fmt.Sprintf("(%s < 30 ? %[1]s : 30)", sum.text), func(i, j int) int { return min(sum.at(i, j), 30) }}
	case 3:
		return formula{"200 - " + sum.text, func(i, j int) int { return 200 - sum.at(i, j) }}
	}
	return sum
}

func condition(r *rand.Rand) formula {
	m, k := 2+r.IntN(3), r.IntN(8)
	holds := func(b bool) int { return map[bool]int{true: 1}[b] }
	return []formula{
		{"1", func(i, j int) int { return 1 }},
		{fmt.Sprintf("i %% %d", m), func(i, j int) int { return i % m }},
		{fmt.Sprintf("i == %d", k), func(i, j int) int { return holds(i == k) }},
		{fmt.Sprintf("j < i && i != %d", k), func(i, j int) int { return holds(j < i && i != k) }},
		{fmt.Sprintf("!(i + j > %d || j == 1)", k), func(i, j int) int { return holds(i+j <= k && j != 1) }},
	}[r.IntN(5)]
}

// randomLoop returns a parallel loop nest, and whether running it shows two iterations that collide.
func randomLoop(r *rand.Rand) (source string, racy bool) {
	from, to, stride, inner, collapsed := r.IntN(3), 4+r.IntN(8), 1+r.IntN(3), 1+r.IntN(4), r.IntN(4) == 0
	write, read, test := subscript(r), subscript(r), condition(r)
	type use struct {
		iteration [2]int
		writes    bool
	}
	uses := map[int][]use{}
	for i := from; i < to; i += stride {
		for j := range inner {
			iteration := [2]int{i, map[bool]int{true: j}[collapsed]}
			if test.at(i, j) == 0 {
				continue
			}
			for k, element := range []int{read.at(i, j), write.at(i, j)} {
				for _, earlier := range uses[element] {
					racy = racy || earlier.iteration != iteration && (earlier.writes || k == 1)
				}
				uses[element] = append(uses[element], use{iteration, k == 1})
			}
		}
	}
	body := fmt.Sprintf([]string{
		"if (%s) a[%s] += a[%s];",
		"{ if (!(%s)) continue; int *p = a + (%s), t = a[%s]; *p += t; }",
		"if (%s) add(&a[%s], a, %s);",
	}[r.IntN(3)], test.text, write.text, read.text)
	return fmt.Sprintf("#pragma omp parallel for%s\nfor (int i = %d; i < %d; i += %d) for (int j = 0; j < %d; j++) %s\n",
		map[bool]string{true: " collapse(2)"}[collapsed], from, to, stride, inner, body), racy
}

// On loops with constant bounds the analysis must never see a race that running
// them does not show, and may miss only the few that exhaust the solver.
func TestAgainstExecution(t *testing.T) {
	const loops = 600
	r := rand.New(rand.NewPCG(3, 4))
	var program strings.Builder
	program.WriteString("static void add(int *to, const int *from, int k) { *to += from[k]; }\n")
	sources, racy := make([]string, loops), make([]bool, loops)
	for k := range loops {
		sources[k], racy[k] = randomLoop(r)
		fmt.Fprintf(&program, "void f%d(int *a) {\n%s}\n", k, sources[k])
	}
	found := make([]bool, loops)
	probe := &analysis.Analyzer{Name: "probe", Doc: "collect races", Requires: []*analysis.Analyzer{unit.Analyzer, concurrent.Analyzer},
		Run: unit.Each(func(u *unit.Reading) {
			for _, race := range concurrent.Of(u) {
				found[(u.Locate(race.Construct.NamePos).Line-2)/4] = true
			}
		})}
	if _, err := driver.CheckText([]*analysis.Analyzer{probe}, "a.c", program.String(), "-fopenmp"); err != nil {
		t.Fatal(err)
	}
	var races, missed int
	for k := range loops {
		switch {
		case found[k] && !racy[k]:
			t.Errorf("false race in\n%s", sources[k])
		case racy[k] && !found[k]:
			missed++
			t.Logf("missed the race in\n%s", sources[k])
		}
		if racy[k] {
			races++
		}
	}
	if races < loops/4 || races > loops*3/4 || missed > races/100 {
		t.Errorf("missed %d of %d races in %d loops", missed, races, loops)
	}
}
