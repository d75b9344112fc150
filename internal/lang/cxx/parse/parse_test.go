package parse

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/lang/cxx/pp"
	"github.com/hpcvet/hpcvet/internal/lang/token"
)

func read(t *testing.T, path string) (*front.Unit, error) {
	t.Helper()
	options := front.Options{Language: front.CXX, Directives: front.OpenMP, Sides: front.BothSides}
	switch filepath.Ext(path) {
	case ".c":
		options.Language = front.C
	case ".cu":
		options.GPU, options.Compiler = front.CUDA, front.NVCC
	}
	source, err := pp.Run(path, &pp.Config{Options: options, Cache: &pp.Cache{}})
	if err != nil {
		t.Fatal(err)
	}
	return Unit(source, options)
}

// An expression statement in testdata may end in one of these comments:
//
//	// is TYPE       the type of the expression
//	// = VALUE       its constant value
//	// calls LABEL   its callee is declared on the line that ends in "// LABEL:"
//
// A line that ends in "// skipped" is the only kind that may fail to parse, and
// one that ends in "// fault" the only kind with a fault in a directive.
var expectation = regexp.MustCompile(`// (is|=|calls) (.+)$`)

func TestResolves(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*.c*")
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			u, err := read(t, path)
			if err != nil {
				t.Fatal(err)
			}
			text, _ := os.ReadFile(path)
			lines := append([]string{""}, strings.Split(string(text), "\n")...)
			seen := observe(u, lines)
			for number, line := range lines {
				if want := expectation.FindStringSubmatch(line); want != nil {
					if got := seen[number][want[1]]; got != want[2] {
						t.Errorf("%s:%d: %s %q, want %q", path, number, want[1], got, want[2])
					}
				}
				for _, event := range []string{"skipped", "fault"} {
					if got, happened := seen[number][event]; happened != strings.HasSuffix(line, "// "+event) {
						t.Errorf("%s:%d: %s is %v %s", path, number, event, happened, got)
					}
				}
			}
		})
	}
}

// observe notes for each line what the unit says about it. An instance overrides its template.
func observe(u *front.Unit, lines []string) map[int]map[string]string {
	seen := map[int]map[string]string{}
	note := func(pos front.Pos, kind, text string) {
		line := u.Locate(pos).Line
		if seen[line] == nil {
			seen[line] = map[string]string{}
		}
		seen[line][kind] = text
	}
	for _, skip := range u.Stats.Skipped {
		if strings.HasPrefix(skip.Cause, "syntax") {
			note(skip.Pos, "skipped", skip.Cause)
		}
	}
	for _, d := range u.Directives {
		for _, fault := range d.Faults {
			note(fault.Pos, "fault", fault.Message)
		}
	}
	for _, f := range u.Funcs {
		front.InspectFunc(f, func(n front.Node) bool {
			if s, isExpr := n.(*front.ExprStmt); isExpr {
				note(s.Pos(), "is", s.X.Type().String())
				note(s.Pos(), "calls", labelOf(u, front.Callee(s.X), lines))
				if value, known := u.Int(s.X); known {
					note(s.Pos(), "=", fmt.Sprint(value))
				}
			}
			return true
		})
	}
	return seen
}

func labelOf(u *front.Unit, f *front.Func, lines []string) string {
	switch {
	case f == nil:
		return "nothing"
	case f.Model || f.Implicit:
		return f.Name
	}
	_, label, _ := strings.Cut(lines[u.Locate(f.Pos).Line], "// ")
	return strings.TrimSuffix(label, ":")
}

func readText(t *testing.T, text string) (*front.Unit, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "input.cpp")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return read(t, path)
}

func TestLimits(t *testing.T) {
	for what, text := range map[string]string{
		"nesting depth":  "int x = " + strings.Repeat("(", 5000) + "1" + strings.Repeat(")", 5000) + ";",
		"template depth": "template <int N> int f() { return f<N + 1>(); }\nint x = f<0>();",
	} {
		_, err := readText(t, text)
		if limit := (*token.LimitError)(nil); !errors.As(err, &limit) || limit.What != what {
			t.Errorf("got %v, want the limit on %s", err, what)
		}
	}
}

// Each level is ambiguous between a type and an expression, so without the memo this would never end.
func TestAmbiguityIsNotExponential(t *testing.T) {
	const depth = 60
	text := "template <int N> struct A { constexpr operator int() const { return N + 1; } };\nvoid f() { " +
		strings.Repeat("A<", depth) + "0" + strings.Repeat(">{}", depth) + "; }"
	u, err := readText(t, text)
	if err != nil || u.Stats.RecoveredBodies != 0 {
		t.Fatalf("error %v, stats %+v", err, u.Stats)
	}
}
