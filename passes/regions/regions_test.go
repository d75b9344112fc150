package regions_test

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/driver"
	"github.com/hpcvet/hpcvet/passes/regions"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// withTree calls inspect with the tree of a function's body.
func withTree(t *testing.T, body string, inspect func(*unit.Reading, *regions.Tree)) {
	t.Helper()
	ran := false
	probe := &analysis.Analyzer{
		Name: "probe", Doc: "probe", Requires: []*analysis.Analyzer{unit.Analyzer, regions.Analyzer},
		Run: unit.Each(func(u *unit.Reading) { ran = true; inspect(u, regions.Of(u)) }),
	}
	if _, err := driver.CheckText([]*analysis.Analyzer{probe}, "a.cpp", "void f(int n, int *v) {\n"+body+"\n}\n"); err != nil || !ran {
		t.Fatalf("the probe did not run: %v", err)
	}
}

func TestNests(t *testing.T) {
	const i, j = "for (int i = 0; i < n; i++)\n", "for (int j = 0; j < n; j++)\n"
	for _, test := range []struct{ directive, code, want string }{
		{"omp for", "for (int i = n; 0 <= i; i = i - 2);", "1/1 i*>=0,-2"},
		{"omp for", "for (int i = 0; i != n; i = n + i);", "1/1 i*!=n,0"},
		{"omp for", "while (n);", "0/1"},
		{"omp for collapse(2)", i + "{ v[i] = 0;" + j + "; }", "2/2 i*<n,1 j*<n,1+1"},
		{"omp for collapse(2)", i + "{" + j + ";" + j + "; }", "1/2 i*<n,1"},
		{"omp for ordered(2)", i + j + ";", "2/2 i*<n,1 j<n,1"},
		{"omp for collapse(2)", "#pragma omp tile sizes(4)\n" + i + j + ";", "2/2 i*<n,1"},
		{"omp for", "#pragma omp interchange\n" + i + j + ";", "1/1 i<n,1 j*<n,1"},
		{"omp for", "#pragma omp fuse\n{" + i + ";" + j + "; }", "1/1 i*<n,1 j*<n,1"},
		{"omp for", "#pragma omp unroll\n" + i + ";", "0/1 i<n,1"},
		{"acc parallel loop tile(*, 8)", i + j + ";", "2/2 i*<n,1 j*<n,1"},
	} {
		withTree(t, "#pragma "+test.directive+"\n"+test.code, func(u *unit.Reading, tree *regions.Tree) {
			nest := tree.All[0].Nest
			got := fmt.Sprintf("%d/%d", nest.Found, nest.Depth)
			for _, l := range nest.Loops {
				got += " " + l.Counter.Name
				if l.Divided {
					got += "*"
				}
				got += fmt.Sprintf("%s%s,%d", l.Compare, u.Text(l.Bound), l.Stride)
				if len(l.Beside) > 0 {
					got += fmt.Sprintf("+%d", len(l.Beside))
				}
			}
			if got != test.want {
				t.Errorf("%s\n%s\nhas the nest %q, want %q", test.directive, test.code, got, test.want)
			}
		})
	}
}

func TestPlaces(t *testing.T) {
	withTree(t, `
v[0] = 0;
#pragma omp parallel num_threads(v[1])
{
#pragma omp barrier
  v[2] = 0;
#pragma omp critical
  [&] { [&] {
#pragma omp atomic
    v[4]++;
  }(); }(), v[3] = 0;
}
v[5] = 0;`, func(u *unit.Reading, tree *regions.Tree) {
		var got []string
		for _, f := range tree.Funcs {
			front.InspectFunc(f, func(n front.Node) bool {
				if _, ok := n.(*front.Index); ok {
					place := u.Text(n)
					for _, start := range []*regions.Region{tree.At(f, n.Pos()), tree.Around(f)} {
						for r := range start.Outward() {
							place += " " + r.Directive.Name
						}
					}
					got = append(got, place)
				}
				return true
			})
		}
		const want = "v[0], v[1], v[2] parallel, v[3] critical parallel, v[5], v[4] atomic critical parallel"
		if strings.Join(got, ", ") != want {
			t.Errorf("the places are %q, want %q", got, want)
		}
	})
}
