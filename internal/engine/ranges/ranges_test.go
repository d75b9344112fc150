package ranges_test

import (
	"testing"

	"github.com/hpcvet/hpcvet/internal/driver"
	"github.com/hpcvet/hpcvet/internal/engine/effects"
	"github.com/hpcvet/hpcvet/internal/engine/ranges"
	"github.com/hpcvet/hpcvet/internal/engine/symex"
	"github.com/hpcvet/hpcvet/internal/lang/lower"
	"github.com/hpcvet/hpcvet/passes/regions"
	"github.com/hpcvet/hpcvet/passes/sharing"
)

// TestGrid bounds the number of blocks of a launch, and checks the bounds against the values that a machine finds.
func TestGrid(t *testing.T) {
	const endless = ranges.Endless
	tests := []struct {
		before, grid string
		want         ranges.Range
	}{
		{"", "n", ranges.Range{High: endless}},
		{"", "(n + 63) / 64", ranges.Range{High: endless}},
		{"if (n == 0) return;", "(n + 63) / 64", ranges.Range{Low: 1, High: endless}},
		{"if (n <= 0 || n > 640) return;", "(n + 63) / 64", ranges.Range{Low: 1, High: 10}},
		{"", "n < 100 ? n : 100", ranges.Range{High: 100}},
		{"", "max(min(n, 9), 2)", ranges.Range{Low: 2, High: 9}},
		{"", "n % 8 + (m & 3)", ranges.Range{High: 10}},
		{"if (n >= 4 || m >= 5) return;", "n * m - 1", ranges.Range{Low: -1, High: 11}},
		{"if (n > 10) return;", "1 << n", ranges.Range{Low: 1, High: 1024}},
		{"", "small * 2", ranges.Range{High: 510}},
		{"", "min(n, limit())", ranges.Range{High: endless, Vague: true}},
		{"if (n > m) return;", "n", ranges.Range{High: endless, Vague: true}},
	}
	for _, test := range tests {
		text := "__global__ void k(); int limit();\nvoid f(int n, int m, unsigned char small) {" + test.before + " k<<<" + test.grid + ", 1>>>(); }"
		readings, err := driver.Program{Files: map[string]string{"f.cu": text}}.Readings()
		if err != nil {
			t.Fatal(err)
		}
		u := readings[0]
		trace := symex.Run(u, effects.NewTable(lower.NewProgram(u, &regions.Tree{}, &sharing.Table{})), u.Funcs[len(u.Funcs)-1], symex.Options{})
		launch := trace.Events[len(trace.Events)-1]
		got := ranges.Under(launch.Guard).Of(launch.Config.Grid[0])
		if got != test.want {
			t.Errorf("%s %s: got %+v, want %+v", test.before, test.grid, got, test.want)
		}
		for n := range int64(700) {
			m := trace.Machine(&symex.Scenario{Inputs: map[*symex.Term]symex.Value{trace.Params[0]: {N: n}, trace.Params[1]: {N: n % 7}, trace.Params[2]: {N: n % 256}}})
			if v := m.Eval(launch.Config.Grid[0]); m.Holds(launch.Guard, nil) == symex.Certain && (v.N < got.Low || v.N > got.High) {
				t.Errorf("%s %s: for n = %d it is %d, outside %+v", test.before, test.grid, n, v.N, got)
			}
		}
	}
}
