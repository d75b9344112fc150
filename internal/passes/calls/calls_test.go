package calls_test

// These tests cover the flow pass too, which spares linking a test program for it.

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/driver"
	"github.com/hpcvet/hpcvet/internal/passes/calls"
	"github.com/hpcvet/hpcvet/internal/passes/flow"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// expect reads a C++ program and compares what describe says about its function f.
func expect(t *testing.T, source, want string, describe func(*unit.Reading, *front.Func) []string) {
	t.Helper()
	var got []string
	probe := &analysis.Analyzer{Name: "probe", Doc: "describe f",
		Requires: []*analysis.Analyzer{unit.Analyzer, flow.Analyzer, calls.Analyzer},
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
