package checktest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/passes/unit"
)

// echo reports each pragma at the token after it, and offers to make that "long".
var echo = &analysis.Analyzer{
	Name:     "echo",
	Doc:      "echo pragmas",
	Requires: []*analysis.Analyzer{unit.Analyzer},
	Run: unit.Each(func(u *unit.Reading) {
		for _, p := range u.Pragmas {
			u.Warnf(p.Next, "%s", p.Text).Fix(unit.Safe, "widen", unit.Replace(p.Next, p.Next, "long"))
		}
	}),
}

func TestProblems(t *testing.T) {
	for _, test := range []struct{ name, text, fixed, problem string }{
		{"met", "#pragma f(x)\nint x; // want warning \"f\\(x\"", "", ""},
		{"other line", "/* want+2 warning `a` */\n#pragma a\nint x;", "", ""},
		{"one fits both", "#pragma ab\n#pragma ac\nint x; // want warning \"a\" warning \"ab\"", "", ""},
		{"flags", "// flags: -DON\n#ifndef ON\n#pragma a\n#endif\nint x;", "", ""},
		{"extra", "#pragma a\nint x;", "", "unexpected warning: a"},
		{"missing", `int x; // want warning "a"`, "", "no warning matches"},
		{"one too few", "#pragma a\nint x; // want warning \"a\" warning \"a\"", "", "no warning matches"},
		{"wrong level", "#pragma a\nint x; // want error \"a\"", "", "no error matches"},
		{"missing note", "#pragma a\nint x; // want warning \"a\" note \"b\"", "", "no note matches"},
		{"no level", `int x; // want "a"`, "", "want must be followed"},
		{"bad option", "// options: -strikt\n", "", "strikt"},
		{"fixed", "#pragma a\nint x; // want warning \"a\"", "#pragma a\nlong x; // want warning \"a\"", ""},
		{"fixed otherwise", "#pragma a\nint x; // want warning \"a\"", "short x;", "the fixes leave another text"},
	} {
		path := filepath.Join(t.TempDir(), "a.cu")
		err := os.WriteFile(path, []byte(test.text), 0o666)
		if err == nil && test.fixed != "" {
			err = os.WriteFile(path+".fixed", []byte(test.fixed), 0o666)
		}
		if err != nil {
			t.Fatal(err)
		}
		got := strings.Join(problems(echo, []string{path}), "\n")
		if !strings.Contains(got, test.problem) || test.problem == "" && got != "" {
			t.Errorf("%s: got %q, want %q", test.name, got, test.problem)
		}
	}
}
