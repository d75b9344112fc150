package symex_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/hpcvet/hpcvet/internal/driver"
	"github.com/hpcvet/hpcvet/internal/engine/effects"
	"github.com/hpcvet/hpcvet/internal/engine/symex"
	"github.com/hpcvet/hpcvet/internal/lang/lower"
	"github.com/hpcvet/hpcvet/passes/regions"
	"github.com/hpcvet/hpcvet/passes/sharing"
)

// traceOf traces the kernel k, which has a shared array s and the given body.
func traceOf(t testing.TB, helpers, body string) func() *symex.Trace {
	t.Helper()
	text := helpers + "\n__global__ void k(int n, const int *in) { __shared__ int s[1024]; int t = threadIdx.x;\n" + body + "\n}"
	readings, err := driver.Program{Files: map[string]string{"k.cu": text}}.Readings()
	if err != nil {
		t.Fatal(err)
	}
	for _, fn := range readings[0].Funcs {
		if fn.Name == "k" {
			return func() *symex.Trace {
				return symex.Run(readings[0], effects.NewTable(lower.NewProgram(readings[0], &regions.Tree{}, &sharing.Table{})), fn, symex.Options{Device: true})
			}
		}
	}
	t.Fatal("no kernel")
	return nil
}

func writesShared(e *symex.Event) bool {
	return e.Kind == symex.Write && e.Addr.Deps&symex.OnShared != 0
}

// TestWrites compares the elements that thread 5 of 64 writes with what C says.
func TestWrites(t *testing.T) {
	tests := []struct {
		name, helpers, body string
		want                []int64
	}{
		{"arithmetic", "", "s[t * 3 % 4 + (t >> 1)] = 0;", []int64{5}},
		{"unsigned comparison", "", "if (threadIdx.x - 6 > 0) s[1] = 0; if (t - 6 > 0) s[2] = 0;", []int64{1}},
		{"narrowing", "", "unsigned char c = t + 255; s[c] = 0;", []int64{4}},
		{"branches", "", "int i = 1; if (t < 3) i = 2; else if (t < 9) i = 3; s[i] = 0;", []int64{3}},
		{"short circuit", "", "int i = 0; if (t > 9 && ++i) {} if (t > 9 || ++i) s[i] = 0;", []int64{1}},
		{"stride", "", "for (int i = t; i < 150; i += blockDim.x) s[i] = 0;", []int64{5, 69, 133}},
		{"continue and break", "", "int i = 0; for (;; i++) { if (i == 1) continue; if (i == 3) break; s[i] = 0; } s[i * 10] = 0;", []int64{0, 2, 30}},
		{"do", "", "int i = t; do s[i] = 0; while (i /= 2);", []int64{5, 2, 1}},
		{"return in a loop", "", "for (int i = 4; i < 9; i++) { if (i > t) return; s[i] = 0; } s[99] = 0;", []int64{4, 5}},
		{"switch", "", "int i = 0; switch (t) { case 4: i += 1; case 5: i += 2; case 6: i += 4; break; default: i = 99; } s[i] = 0;", []int64{6}},
		{"goto", "", "int i = 1; if (t == 5) goto out; i = 2; out: s[i] = 0;", []int64{1}},
		{"moving pointer", "", "int *p = s + t; for (int i = 0; i < 2; i++, p += 8) *p = 0; p[1] = 0;", []int64{5, 13, 22}},
		{"several returns", "__device__ int pick(int t) { if (t < 2) return 1; if (t < 8) return 2; return 3; }", "s[pick(t)] = 0;", []int64{2}},
		{"callee changes a counter", "__device__ void step(int &i) { i += 7; }", "for (int i = 0; i < 20; step(i)) s[i] = 0;", []int64{0, 7, 14}},
		{"fields", "struct Cursor { int *at, step; __device__ void put() { *at = 0; at += step; } };",
			"Cursor c{s, t}; for (int i = 0; i < 3; i++) c.put();", []int64{0, 5, 10}},
		{"captures", "", "int a = 1, b = 2; auto f = [a, &b] { return a + b; }; a = 10; b = 20; s[f()] = 0;", []int64{21}},
		{"layout", "struct Pair { char tag; int value; };", "((Pair *)s)[t].value = 0;", []int64{11}},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			trace := traceOf(t, test.helpers, test.body)()
			m := trace.Machine(&symex.Scenario{Block: [3]symex.Value{{N: 64}, {N: 1}, {N: 1}}})
			plan := trace.Plan(writesShared)
			plan.Budget, plan.Iterations = 10_000, func(*symex.Loop, symex.Verdict) int { return 10 }
			var got []int64
			plan.Visit = func(e *symex.Event) {
				if verdict := m.Holds(e.Guard, nil); verdict != symex.Never {
					addr := m.Eval(e.Addr)
					if verdict != symex.Certain || addr.Quality != symex.Exact {
						t.Errorf("verdict %d and quality %d, want both exact", verdict, addr.Quality)
					}
					_, offset := trace.Locate(addr.N)
					got = append(got, offset/4)
				}
			}
			m.Start([3]int64{5}, [3]int64{})
			if !m.Run(plan) || !slices.Equal(got, test.want) {
				t.Errorf("wrote %v, want %v", got, test.want)
			}
		})
	}
}

func TestDeps(t *testing.T) {
	const kinds = symex.Varying | symex.OnBlock | symex.OnInput
	tests := []struct {
		body string
		want symex.Deps
	}{
		{"s[threadIdx.y + blockIdx.x] = 0;", symex.OnThreadY | symex.OnBlock},
		{"s[in[n]] = 0;", symex.OnInput},
		{"s[in[t]] = 0;", symex.OnData},
		{"int i = 0; if (t) i = 1; s[i] = 0;", symex.OnThreadX},
		{"if (t) { int i = 0; if (n) i = 1; s[i] = 0; }", symex.OnInput},
		{"int i = 0; while (i < t) i++; s[i] = 0;", symex.OnThreadX},
		{"for (int i = 0, j = 0; i < 9; i += j, j = t) s[i] = 0;", symex.OnThreadX},
		{"s[__shfl_sync(~0u, threadIdx.x, 0)] = 0;", symex.OnUnknown},
	}
	for _, test := range tests {
		events := traceOf(t, "", test.body)().Events
		if got := events[slices.IndexFunc(events, writesShared)].Addr.Deps & kinds; got != test.want {
			t.Errorf("%s: deps %b, want %b", test.body, got, test.want)
		}
	}
}

// TestWorkIsBounded feeds it code whose expansion is exponential.
func TestWorkIsBounded(t *testing.T) {
	helpers := "__device__ void f0(int &i) { i++; }\n"
	for level := 1; level <= 30; level++ {
		helpers += fmt.Sprintf("__device__ void f%d(int &i) { for (int j = 0; j < i; j++) { %s } }\n", level, strings.Repeat(fmt.Sprintf("f%d(i); ", level-1), 9))
	}
	if trace := traceOf(t, helpers, "f30(t); s[t] = 0;")(); trace.Steps > 300_000 {
		t.Errorf("took %d steps", trace.Steps)
	}
}

// BenchmarkTrace shows that four times the code takes about four times as long.
func BenchmarkTrace(b *testing.B) {
	for _, statements := range []int{100, 400} {
		b.Run(fmt.Sprint(statements), func(b *testing.B) {
			trace := traceOf(b, "", strings.Repeat("for (int i = t; i < n; i += 32) if (in[i] > t) s[i] += t++;\n", statements))
			for b.Loop() {
				trace()
			}
		})
	}
}

// TestNestOfLoops has a callee change the variable of each loop, which only a run of that loop can show.
func TestNestOfLoops(t *testing.T) {
	steps := func(depth int) int {
		nest := strings.Repeat("{ int c = 0; for (int i = 0; i < n; i++) { bump(c); s[c] = 0;", depth) + strings.Repeat("}}", depth)
		trace := traceOf(t, "__device__ void bump(int &c) { c++; }", nest)()
		for _, e := range trace.Events {
			if writesShared(e) && e.Addr.Deps&symex.OnLoop == 0 {
				t.Errorf("at depth %d, a subscript does not change with its loop", depth)
			}
		}
		return trace.Steps
	}
	if shallow, deep := steps(4), steps(12); deep > 12*shallow {
		t.Errorf("4 loops take %d steps, and 12 take %d", shallow, deep)
	}
}
