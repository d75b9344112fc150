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

// Each body calls a and then b. The description says which of the two calls can follow the other.
func TestControlFlow(t *testing.T) {
	for body, want := range map[string]string{
		`a(); b();`:                                       "a to b",
		`if (c) a(); else b();`:                           "",
		`if (c) a(); b();`:                                "a to b",
		`while (c) { a(); if (d) b(); }`:                  "a to b; b to a",
		`if (c) { a(); return; } b();`:                    "",
		`if (c) { a(); stop(); } b();`:                    "",
		`a(); if (0) b();`:                                "unreachable",
		`switch (c) { case 1: a(); case 2: b(); }`:        "a to b",
		`switch (c) { case 1: a(); break; case 2: b(); }`: "",
		`again: a(); b(); if (c) goto again;`:             "a to b; b to a",
		`do { a(); break; } while (c); b();`:              "a to b",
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
			for _, way := range [][2]string{{"a", "b"}, {"b", "a"}} {
				g.Walk(at[way[0]], func(p flow.Point) bool {
					if p == at[way[1]] {
						got = append(got, way[0]+" to "+way[1])
					}
					return true
				})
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
