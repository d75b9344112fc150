package props

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hpcvet/hpcvet"
	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/driver"
	"github.com/hpcvet/hpcvet/internal/report/fix"
)

// racyFunction writes a function whose loop lacks a clause for x, amid whatever may make that clause wrong.
// All values are small multiples of a power of two, so that the order of a sum does not show.
func racyFunction(r *rand.Rand, n int) (definition, calls string) {
	pick := func(choices ...string) string { return choices[r.IntN(len(choices))] }
	sometimes := func(choices ...string) string {
		if r.IntN(4) > 0 {
			return ""
		}
		return pick(choices...)
	}
	kind := pick("int", "long", "double", "double", "T", "short", "bool")
	update := pick("x += i;", "x += 0.5;", "x *= 1.5;", "x = x - i;", "x = (int)(x * 1.5);", "x += 1;", "x = x + a[i];",
		"x = i; a[i] = x * x;", "x = i; a[i] = x * x;", "if (i % 2) x = i; else x = 1; a[i] = x;", "if (i % 2) x = i; a[i] = x;")
	if kind != "T" && r.IntN(4) == 0 {
		update = pick("if (a[i] > x) x = a[i];", "if (i * 9000 > x) x = i * 9000;", "x = x && i < 9;", "if (a[i] > x) x = a[i]; else a[i] = 0;")
	} else if kind == "T" && update != "x = i; a[i] = x * x;" {
		update = "x += i;"
	}
	global, local, before, after := "", kind+" x = 3;", "", sometimes("a[0] += x;", "x = 1; a[0] += x;", "\n#ifdef OTHER\na[0] += x;\n#endif\n")
	switch r.IntN(12) {
	case 0:
		before, update = "auto get = [&] { return x; };", update+" a[i] += get();"
	case 1:
		before, update = "auto *p = &x;", update+" a[i] += *p;"
	case 2:
		before, update = "auto &same = x;", update+" a[i] += same;"
	case 3:
		before, update = "Holder<decltype(x)> h{x};", update+" a[i] += h.value;"
	case 4:
		if kind != "T" {
			global, local, update = local+" double peek() { return x; }", "", update+sometimes(" a[i] += peek();")
		}
	case 5:
		local, update, after = "\n#ifndef OTHER\n"+local+"\n#endif\n", "\n#ifndef OTHER\n"+update+"\n#endif\n", ""
	case 6:
		update += "\n#ifdef OTHER\na[i] += x;\n#endif\n"
	case 7:
		update += " TRACE(a[i], x);"
	}
	if strings.Contains(update, "x *= 1.5") || strings.Contains(update, "x +=") {
		after += "\n#ifndef OTHER\na[1] += x;\n#endif\n"
	}
	definition = fmt.Sprintf("namespace n%d { %s\ntemplate <class T> double f() {\ndouble a[6] = {1, 4.5, 2, 8, 5, 7}; %s %s\n"+
		"for (int round = 0; round < %s; round++) { %s\n#pragma omp parallel for\nfor (int i = 0; i < 6; i++) { %s }\n}\n%s\nreturn total(a); } }\n",
		n, global, local, before, pick("1", "2"), sometimes("a[2] += 1;", "\n#ifndef OTHER\na[2] += x;\n#endif\n"), update, after)
	calls = fmt.Sprintf("show(%d, n%[1]d::f<double>());", n)
	if r.IntN(2) == 0 {
		calls += fmt.Sprintf(" show(%d, n%[1]d::f<Number>());", n)
	}
	return definition, calls + "\n"
}

const fixPrelude = `#include <stdio.h>
#ifdef OTHER
#define TRACE(to, value) to += value
#else
#define TRACE(to, value)
#endif
template <class T> struct Holder { T &value; };
struct Number {
  double v;
  Number(double v) : v(v) {}
  Number &operator+=(double d) { v += d; return *this; }
  operator double() const { return v; }
};
double total(const double *a) { return a[0] + 2 * a[1] + 3 * a[2] + 5 * a[3] + 7 * a[4] + 11 * a[5]; }
void show(int n, double value) { printf("n%d %.17g\n", n, value); }
`

// TestFixesKeepMeaning applies the safe fixes to generated programs. In both of
// its configurations, each must still compile and print the same on one thread.
func TestFixesKeepMeaning(t *testing.T) {
	dir := t.TempDir()
	run := func(text string, flags ...string) (string, error) {
		source, program := filepath.Join(dir, "p.cpp"), filepath.Join(dir, "p")
		if err := os.WriteFile(source, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
		if out, err := exec.Command("g++", append(flags, "-w", "-fopenmp", source, "-o", program)...).CombinedOutput(); err != nil {
			return "", fmt.Errorf("%w\n%.2000s", err, out)
		}
		command := exec.Command(program)
		command.Env = append(os.Environ(), "OMP_NUM_THREADS=1")
		out, err := command.Output()
		return string(out), err
	}
	if _, err := run("#include <omp.h>\nint main() { return omp_get_thread_num(); }"); err != nil {
		t.Skip("needs g++ with OpenMP")
	}
	const functions = 200
	r := rand.New(rand.NewPCG(uint64(*seed), 0))
	var definitions []string
	main := ""
	for n := range functions {
		definition, calls := racyFunction(r, n)
		definitions, main = append(definitions, definition), main+calls
	}
	before := fixPrelude + strings.Join(definitions, "") + "int main() {\n" + main + "}\n"
	printed := map[string]string{} // by the program as it was, in each configuration
	for _, options := range []front.Options{{}, {Strict: true}} {
		findings, err := driver.Program{Files: map[string]string{"p.cpp": before}, Options: options}.Check(hpcvet.Checks()...)
		if err != nil {
			t.Fatal(err)
		}
		edits := fix.Choose(findings, false).Edits["p.cpp"]
		after, err := fix.Apply([]byte(before), edits)
		t.Logf("strict %v: %d findings, %d edits", options.Strict, len(findings), len(edits))
		if err != nil || len(edits) < functions/20 {
			t.Fatalf("only %d edits: %v", len(edits), err)
		}
		for _, configuration := range []string{"-UOTHER", "-DOTHER"} {
			if printed[configuration] == "" {
				if printed[configuration], err = run(before, configuration); err != nil {
					t.Fatalf("the generator wrote a bad program: %v", err)
				}
			}
			got, err := run(string(after), configuration)
			if err != nil {
				t.Fatalf("with %s, the fixed program fails: %v", configuration, err)
			}
			gotLines := strings.Split(got, "\n")
			for i, line := range strings.Split(printed[configuration], "\n") {
				var n int
				if _, err := fmt.Sscanf(line, "n%d", &n); err == nil && line != gotLines[i] {
					t.Errorf("with %s, %q became %q after fixing\n%s", configuration, line, gotLines[i], definitions[n])
				}
			}
		}
	}
}
