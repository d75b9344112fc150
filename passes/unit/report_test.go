package unit_test

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/internal/driver"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// everyDirective reports each directive, or only those of instances if it is a flush.
var everyDirective = &analysis.Analyzer{
	Name:     "every",
	Requires: []*analysis.Analyzer{unit.Analyzer},
	Run: unit.Each(func(u *unit.Reading) {
		for _, d := range u.Directives {
			if d.Name != "flush" || d.NamePos.Instance() != 0 {
				u.Errorf(d.NamePos, "%s", d.Name).Fix(unit.Safe, "wait", unit.Replace(d.NamePos, d.NamePos, "taskwait"))
			}
		}
	}),
}

func TestReport(t *testing.T) {
	const uses = "\nvoid g() {\nf<int>();\nf<char>();\n}"
	for _, test := range []struct{ name, text, want string }{
		{"the template as written speaks for its instances",
			"template <class T> void f() {\n#pragma omp barrier\n}" + uses, "2 fix;"},
		{"the first instance speaks for the others",
			"template <class T> void f() {\n#pragma omp flush\n}" + uses, "2 fix note@5;"},
		{"in a macro it stands at the invocation, and has no fix",
			"#define SYNC _Pragma(\"omp barrier\")\nvoid f() {\nSYNC\n}", "3 note@1;"},
		{"text that a missing header may have switched off is not reported",
			"#include \"config.h\"\nvoid f() {\n#ifndef SERIAL\n#pragma omp barrier\n#endif\n#pragma omp barrier\n}", "6 fix;"},
	} {
		findings, err := driver.CheckText([]*analysis.Analyzer{everyDirective}, "a.cpp", test.text)
		var got strings.Builder
		for _, f := range findings {
			fmt.Fprint(&got, f.Line, strings.Repeat(" fix", len(f.Fixes)))
			for _, note := range f.Notes {
				fmt.Fprint(&got, " note@", note.Line)
			}
			got.WriteString(";")
		}
		if err != nil || got.String() != test.want {
			t.Errorf("%s: got %q, %v; want %q", test.name, &got, err, test.want)
		}
	}
}
