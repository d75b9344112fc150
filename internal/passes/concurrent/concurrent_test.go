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

// formula is an expression in i and j, as text in both languages and as a function.
type formula struct {
	c, fortran string
	at         func(i, j int) int
}

func subscript(r *rand.Rand) formula {
	a, b, c, m := r.IntN(9), r.IntN(3), r.IntN(12), 2+r.IntN(5)
	text := fmt.Sprintf("(%d*i + %d*j + %d)", a, b, c)
	sum := func(i, j int) int { return a*i + b*j + c }
	switch r.IntN(8) {
	case 0:
		quotient := fmt.Sprintf("%s / %d", text, m)
		return formula{quotient, quotient, func(i, j int) int { return sum(i, j) / m }}
	case 1:
		return formula{fmt.Sprintf("%s %% %d", text, 5*m), fmt.Sprintf("mod(%s, %d)", text, 5*m), func(i, j int) int { return sum(i, j) % (5 * m) }}
	case 2:
		return formula{fmt.Sprintf("(%s < 30 ? %[1]s : 30)", text), fmt.Sprintf("min(%s, 30)", text), func(i, j int) int { return min(sum(i, j), 30) }}
	case 3:
		return formula{"200 - " + text, "200 - " + text, func(i, j int) int { return 200 - sum(i, j) }}
	}
	return formula{text, text, sum}
}

func condition(r *rand.Rand) formula {
	m, k := 2+r.IntN(3), r.IntN(8)
	holds := func(b bool) int { return map[bool]int{true: 1}[b] }
	return []formula{
		{"1", ".true.", func(i, j int) int { return 1 }},
		{fmt.Sprintf("i %% %d", m), fmt.Sprintf("mod(i, %d) /= 0", m), func(i, j int) int { return i % m }},
		{fmt.Sprintf("i == %d", k), fmt.Sprintf("i .eq. %d", k), func(i, j int) int { return holds(i == k) }},
		{fmt.Sprintf("j < i && i != %d", k), fmt.Sprintf("j < i .and. i /= %d", k), func(i, j int) int { return holds(j < i && i != k) }},
		{fmt.Sprintf("!(i + j > %d || j == 1)", k), fmt.Sprintf(".not. (i + j > %d .or. j == 1)", k), func(i, j int) int { return holds(i+j <= k && j != 1) }},
	}[r.IntN(5)]
}

// nest is a parallel loop over i around a loop over j. Where test holds, it adds width elements from read on to those from write on.
type nest struct {
	from, to, stride, inner, width int
	collapsed                      bool
	write, read, test              formula
}

func randomNest(r *rand.Rand) nest {
	return nest{from: r.IntN(3), to: 4 + r.IntN(8), stride: 1 + r.IntN(3), inner: 1 + r.IntN(4), width: 1, collapsed: r.IntN(4) == 0,
		write: subscript(r), read: subscript(r), test: condition(r)}
}

// collides runs the nest, and reports whether one iteration writes an element that another uses.
func (n nest) collides() (racy bool) {
	type use struct {
		iteration [2]int
		writes    bool
	}
	uses := map[int][]use{}
	for i := n.from; i < n.to; i += n.stride {
		for j := range n.inner {
			iteration := [2]int{i, map[bool]int{true: j}[n.collapsed]}
			if n.test.at(i, j) == 0 {
				continue
			}
			for k, first := range []int{n.read.at(i, j), n.write.at(i, j)} {
				for element := first; element < first+n.width; element++ {
					for _, earlier := range uses[element] {
						racy = racy || earlier.iteration != iteration && (earlier.writes || k == 1)
					}
					uses[element] = append(uses[element], use{iteration, k == 1})
				}
			}
		}
	}
	return racy
}

func (n nest) collapse() string { return map[bool]string{true: " collapse(2)"}[n.collapsed] }

// inC returns a function with a random nest, and whether that races.
func inC(r *rand.Rand, name string) (source string, racy bool) {
	n := randomNest(r)
	body := fmt.Sprintf([]string{
		"if (%s) a[%s] += a[%s];",
		"{ if (!(%s)) continue; int *p = a + (%s), t = a[%s]; *p += t; }",
		"if (%s) add(&a[%s], a, %s);",
	}[r.IntN(3)], n.test.c, n.write.c, n.read.c)
	return fmt.Sprintf("void %s(int *a) {\n#pragma omp parallel for%s\nfor (int i = %d; i < %d; i += %d) for (int j = 0; j < %d; j++) %s\n}\n",
		name, n.collapse(), n.from, n.to, n.stride, n.inner, body), n.collides()
}

// fortranBodies spell one update: of the element or the width elements at <w>, by those at <r>, where <t> holds.
var fortranBodies = []struct {
	code  string
	width int
}{
	{"if (<t>) a(<w>) = a(<w>) + a(<r>)", 1},
	{"if (.not. (<t>)) cycle\nassociate (to => a(<w>))\nto = to + a(<r>)\nend associate", 1},
	{"if (<t>) call add(a(<w>), a(<r>))", 1},
	{"if (<t>) call add_at(a, <w> + 1, <r> + 1)", 1},
	{"if (<t>) call add_hosted(<w>, <r>)", 1},
	{"if (<t>) a(<w>:<w> + 1) = a(<w>:<w> + 1) + a(<r>:<r> + 1)", 2},
	{"if (<t>) rows(:, <w>) = rows(:, <w>) + rows(:, <r>)", 1},
	{"if (<t>) columns(<w>, :) = columns(<w>, :) + columns(<r>, :)", 1},
	{"if (<t>) box%v(<w>) = box%v(<w>) + box%v(<r>)", 1},
	{"if (<t>) heap(<w> + 1) = heap(<w> + 1) + heap(<r> + 1)", 1},
	{"if (<t>) view(<w> + 1) = view(<w> + 1) + a(<r>)", 1},
	{"if (<t>) shifted(<w> + 5) = shifted(<w> + 5) + a(<r>)", 1},
}

const fortranPrelude = `module helpers
type record
integer :: v(0:300)
end type
contains
pure subroutine add(to, x)
integer, intent(inout) :: to
integer, value :: x
to = to + x
end subroutine
pure subroutine add_at(v, to, from)
integer, intent(inout) :: v(:)
integer, intent(in) :: to, from
v(to) = v(to) + v(from)
end subroutine
end module
`

const fortranFrame = `subroutine %s(a, rows, columns, box, heap)
use helpers
integer, target :: a(0:300)
integer :: rows(2, 0:300), columns(0:300, 2), i, j
type(record) :: box
integer, allocatable :: heap(:)
integer, pointer :: view(:), shifted(:)
view => a(:)
shifted(5:) => a
!$omp parallel do%s
do i = %s
do j = 0, %d
%s
end do
end do
contains
subroutine add_hosted(to, from)
integer :: to, from
a(to) = a(to) + a(from)
end subroutine
end subroutine
`

// inFortran is inC for Fortran, whose loops also run downwards and whose arrays start anywhere.
func inFortran(r *rand.Rand, name string) (source string, racy bool) {
	n, body := randomNest(r), fortranBodies[r.IntN(len(fortranBodies))]
	n.width = body.width
	bounds := fmt.Sprintf("%d, %d, %d", n.from, n.to-1, n.stride)
	if r.IntN(3) == 0 {
		bounds = fmt.Sprintf("%d, %d, -%d", n.to-1-(n.to-1-n.from)%n.stride, n.from, n.stride)
	}
	code := strings.NewReplacer("<t>", n.test.fortran, "<w>", n.write.fortran, "<r>", n.read.fortran).Replace(body.code)
	return fmt.Sprintf(fortranFrame, name, n.collapse(), bounds, n.inner-1, code), n.collides()
}

// On loops with constant bounds the analysis must never see a race that running
// them does not show, and may miss only the few that exhaust the solver.
func TestAgainstExecution(t *testing.T) {
	t.Run("C", func(t *testing.T) {
		compareWithExecution(t, "a.c", "static void add(int *to, const int *from, int k) { *to += from[k]; }\n", inC)
	})
	t.Run("Fortran", func(t *testing.T) { compareWithExecution(t, "a.f90", fortranPrelude, inFortran) })
}

func compareWithExecution(t *testing.T, file, prelude string, generate func(*rand.Rand, string) (string, bool)) {
	const loops = 600
	r := rand.New(rand.NewPCG(3, 4))
	sources, racy := make([]string, loops), make([]bool, loops)
	for k := range loops {
		sources[k], racy[k] = generate(r, fmt.Sprint("f", k))
	}
	found := map[string]bool{}
	probe := &analysis.Analyzer{Name: "probe", Doc: "collect races", Requires: []*analysis.Analyzer{unit.Analyzer, concurrent.Analyzer},
		Run: unit.EachOfAll(func(u *unit.Reading) {
			for _, race := range concurrent.Of(u) {
				found[race.Construct.Parent.Declared().Name] = true
			}
		})}
	if _, err := driver.CheckText([]*analysis.Analyzer{probe}, file, prelude+strings.Join(sources, ""), "-fopenmp"); err != nil {
		t.Fatal(err)
	}
	var races, missed int
	for k := range loops {
		switch found := found[fmt.Sprint("f", k)]; {
		case found && !racy[k]:
			t.Errorf("false race in\n%s", sources[k])
		case racy[k] && !found:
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
