package effects_test

// These tests cover the passes under this one too, which spares linking a test program for each.

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/driver"
	"github.com/hpcvet/hpcvet/internal/passes/access"
	"github.com/hpcvet/hpcvet/internal/passes/calls"
	"github.com/hpcvet/hpcvet/internal/passes/effects"
	"github.com/hpcvet/hpcvet/internal/passes/flow"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// expect reads a C++ program and compares what describe says about its function f.
func expect(t *testing.T, source, want string, describe func(*unit.Reading, *front.Func) []string) {
	t.Helper()
	var got []string
	probe := &analysis.Analyzer{Name: "probe", Doc: "describe f",
		Requires: []*analysis.Analyzer{unit.Analyzer, flow.Analyzer, calls.Analyzer, access.Analyzer, effects.Analyzer},
		Run: unit.Each(func(u *unit.Reading) {
			got = describe(u, u.Funcs[slices.IndexFunc(u.Funcs, func(f *front.Func) bool { return f.Name == "f" })])
		})}
	if _, err := driver.CheckText([]*analysis.Analyzer{probe}, "a.cpp", source); err != nil {
		t.Fatal(err)
	}
	if text := strings.Join(got, "; "); text != want {
		t.Errorf("%s\n got: %s\nwant: %s", source, text, want)
	}
}

func kind(k access.Kind) string {
	return []string{"-", "R", "W", "RW", "E", "RE", "WE", "RWE"}[k]
}

func spell(u *unit.Reading, p access.Path) string {
	text := "this"
	if p.Root != nil {
		text = p.Root.Name
	}
	for _, step := range p.Steps {
		if step.Kind == access.Field {
			text += "." + step.Field.Name
			continue
		}
		var terms []string
		for _, term := range step.Offset {
			terms = append(terms, u.Text(term.X))
		}
		text += "[" + strings.Join(terms, ",") + "]"
	}
	return text
}

func TestAccesses(t *testing.T) {
	for source, want := range map[string]string{
		`void f(int *a, int i) { a[i] += a[0]; }`:                             "R a; R a[0]; R a; R i; RW a[i]",
		`struct S { int x[4]; }; void f(S s, int i) { s.x[i] = sizeof i; }`:   "R i; W s.x[i]",
		`void f(int *a, int n) { int *row = a + n; row[1] = 0; }`:             "R a; R n; W row; R row; W a[n,1]",
		`void f(int *a, int *b) { int *p = a; p = b; *p = 0; }`:               "R a; W p; R b; W p; R p; W p[]",
		`void f(int x) { int &same = x; same++; }`:                            "E x; RW x",
		`void g(int *); void f(int x) { g(&x); }`:                             "E x",
		"#include <cstring>\nvoid f(char *d, char *s) { memcpy(d, s, 1); }":   "R d; W d[]; R s; R s[]",
		"#include <vector>\nvoid f(std::vector<int> &v) { v[2] = v.size(); }": "R v; W v[2]",
		`struct S { int n; void f() { n--; } }; void g(S s) { s.f(); }`:       "RW this.n",
	} {
		expect(t, source, want, func(u *unit.Reading, f *front.Func) (got []string) {
			for _, a := range access.Of(u).Func(f) {
				got = append(got, kind(a.Kind)+" "+spell(u, access.Of(u).Resolve(a.Path)))
			}
			return got
		})
	}
}

func TestSummaries(t *testing.T) {
	for source, want := range map[string]string{
		`void set(int *p) { *p = 1; } void f(int *a, int *b, int *c) { set(a + *b); }`: "W; R; -",
		`int n; void count() { n++; } void f(int &x) { count(); x = n; }`:              "W; RW n",
		`int *kept; void f(int *p) { kept = p; }`:                                      "E; W kept",
		`void g(int *); void f(int *p) { g(p); }`:                                      "E; unknown",
		`void f(int *p, int n) { if (n) f(p, n - 1); }`:                                "E; -; unknown",
	} {
		expect(t, source, want, func(u *unit.Reading, f *front.Func) (got []string) {
			summary := effects.Of(u).Func(f)
			for _, k := range summary.Params {
				got = append(got, kind(k))
			}
			for _, use := range summary.Outer {
				got = append(got, kind(use.Kind)+" "+use.Var.Name)
			}
			if summary.Unknown {
				got = append(got, "unknown")
			}
			return got
		})
	}
}

// Each body calls a and then b. The description says how the two calls relate.
func TestControlFlow(t *testing.T) {
	for body, want := range map[string]string{
		`a(); b();`:                                "reaches; dominates",
		`if (c) a(); else b();`:                    "b under c",
		`if (c) a(); b();`:                         "reaches",
		`while (c) { a(); if (d) b(); }`:           "reaches; returns; dominates; b under d",
		`a(); if (c) return; b();`:                 "reaches; dominates; b under c",
		`a(); if (c) stop(); b();`:                 "reaches; dominates",
		`a(); if (0) b();`:                         "unreachable",
		`switch (c) { case 1: a(); case 2: b(); }`: "reaches; b under c",
		`again: a(); b(); if (c) goto again;`:      "reaches; returns; dominates; b under c",
		`do { a(); break; } while (c); b();`:       "reaches; dominates",
	} {
		source := "void a(), b(); [[noreturn]] void stop(); void f(int c, int d) { " + body + " }"
		expect(t, source, want, func(u *unit.Reading, f *front.Func) (got []string) {
			g, at := flow.Of(u).Graph(f), map[string]flow.Point{}
			for _, site := range calls.Of(u).From(f) {
				point, reached := g.Locate(site.Expr)
				if at[site.Callee.Name] = point; !reached {
					return []string{"unreachable"}
				}
			}
			for i, holds := range []bool{g.Reaches(at["a"], at["b"], nil), g.Reaches(at["b"], at["a"], nil), g.Dominates(at["a"], at["b"])} {
				if holds {
					got = append(got, []string{"reaches", "returns", "dominates"}[i])
				}
			}
			for _, branch := range g.Controls(at["b"].Block) {
				got = append(got, "b under "+u.Text(branch.Cond))
			}
			return got
		})
	}
}

func TestShortestChain(t *testing.T) {
	source := `void goal(); void near() { goal(); } void loop() { loop(); near(); } void far() { loop(); } void f() { far(); loop(); }`
	expect(t, source, "f>loop; loop>near; near>goal", func(u *unit.Reading, f *front.Func) (got []string) {
		g := calls.Of(u)
		for _, site := range g.Find(g.From(f), func(site calls.Site) bool { return site.Callee.Name == "goal" }) {
			got = append(got, fmt.Sprintf("%s>%s", site.Caller.Name, site.Callee.Name))
		}
		return got
	})
}
