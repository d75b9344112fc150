package consteval_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/driver"
)

// TestEval evaluates the argument of each call of is in testdata. The comment
// on its line has "yes", "no" or "maybe", and then the value if one is known.
func TestEval(t *testing.T) {
	for _, name := range []string{"values.c", "values.cpp"} {
		text, err := os.ReadFile(filepath.Join("testdata", name))
		if err != nil {
			t.Fatal(err)
		}
		readings, err := driver.Program{Files: map[string]string{name: string(text)}}.Readings()
		if err != nil {
			t.Fatal(err)
		}
		u, got := readings[0], map[int]string{}
		for _, f := range u.Funcs {
			front.InspectFunc(f, func(n front.Node) bool {
				if call, ok := n.(*front.Call); ok && u.Text(call.Fun) == "is" {
					got[u.Locate(call.Pos()).Line] = describe(u.Eval(call.Args[0]))
				}
				return true
			})
		}
		for i, line := range strings.Split(string(text), "\n") {
			if code, want, ok := strings.Cut(line, "; // "); ok && got[i+1] != want {
				t.Errorf("%s:%d: %s: got %q, want %q", name, i+1, strings.TrimSpace(code), got[i+1], want)
			}
		}
	}
}

func describe(v front.Value) string {
	answer := [...]string{front.Maybe: "maybe", front.Yes: "yes", front.No: "no"}[v.Constant]
	switch {
	case !v.Known:
		return answer
	case v.IsFloat:
		return fmt.Sprint(answer, " ", v.Float)
	}
	return fmt.Sprint(answer, " ", v.Int)
}
