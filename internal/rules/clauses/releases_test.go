package clauses_test

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hpcvet/hpcvet"
	"github.com/hpcvet/hpcvet/internal/driver"
	"github.com/hpcvet/hpcvet/internal/lang/load"
	"github.com/hpcvet/hpcvet/internal/report/finding"
	"github.com/hpcvet/hpcvet/internal/rules/clauses"
	"github.com/hpcvet/hpcvet/internal/spec/compilers"
)

// ruleSamples show the rules, rather than the words, in which releases of GCC differ.
var ruleSamples = []string{
	"const int c = n;$#parallel default(none) shared(a)$a[0] = c;",
	"const int c = n;$#parallel default(none) shared(a, c)$a[0] = c;",
	"#parallel for$for (int i = 0; i != n; i++) a[i] = 0;",
	"#parallel for collapse(2)$for (int j = 0; j < n; j++) for (int i = 0; i < j; i++) a[i] = 0;",
	"#parallel for collapse(2)$for (int j = 0; j < n; j++) { x++; LOOP }",
	"#teams$;",
	"#simd$for (int i = 0; i < n; i++) {$#atomic$x++; }",
	"#simd private(x)$for (x = 0; x < n; x++) a[x] = 0;",
	"#target enter data map(x)",
	"#for simd ordered(1)$LOOP",
	"#for ordered$for (int i = 0; i < n; i++) {$#ordered depend(source)$}",
}

func writeSample(t *testing.T, sample string) string {
	sample, outside := strings.CutPrefix(sample, "^")
	code := strings.NewReplacer("#", "#pragma omp ", "$", "\n", "LOOP", "for (int i = 0; i < n; i++) a[i] = 0;").Replace(sample)
	if !outside {
		code = "void f(int n, int *a) {\n" + code + "\n}"
	}
	path := filepath.Join(t.TempDir(), "sample.c")
	if err := os.WriteFile(path, []byte("struct S { int m; }; void g(void); int x;\n"+code+"\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

func rejects(t *testing.T, compiler, path string) bool {
	request := load.Request{Path: path}
	if compiler != "" {
		choices, err := compilers.Choose(compiler)
		if err != nil {
			t.Fatal(err)
		}
		request.Choose(choices)
	}
	result := driver.New(hpcvet.Checks()).Check(t.Context(), request)
	if result.Failures != nil {
		t.Fatal(result.Failures)
	}
	return slices.ContainsFunc(result.Findings, func(f finding.Finding) bool { return f.Level == finding.Error })
}

func TestReleaseSamplesAreValid(t *testing.T) {
	for _, sample := range clauses.ReleaseSamples() {
		if rejects(t, "", writeSample(t, sample)) {
			t.Errorf("%s has an error under no particular compiler", sample)
		}
	}
}

// TestReleases compares the verdicts with those of gcc-7 to gcc-15 and the measured releases of Clang.
func TestReleases(t *testing.T) {
	programs := []string{"clang-14", "clang-16", "clang-19", "clang-22"}
	for major := 7; major <= 15; major++ {
		programs = append(programs, fmt.Sprint("gcc-", major))
	}
	for _, program := range programs {
		t.Run(program, func(t *testing.T) {
			if _, err := exec.LookPath(program); err != nil || testing.Short() {
				t.Skip("needs " + program + ", and a run without -short")
			}
			t.Parallel()
			samples, flags := slices.Concat(clauses.ReleaseSamples(), ruleSamples), [][]string{{"-S", "-o", os.DevNull}}
			if strings.HasPrefix(program, "clang") {
				// Clang has a feature if it takes it under any version.
				samples, flags = clauses.ReleaseSamples(), nil
				for _, version := range []string{"51", "52", "60"} {
					flags = append(flags, []string{"-fsyntax-only", "-fopenmp-version=" + version})
				}
			}
			for _, sample := range samples {
				path := writeSample(t, sample)
				var said bytes.Buffer
				takes := slices.ContainsFunc(flags, func(flags []string) bool {
					command := exec.CommandContext(t.Context(), program, append([]string{"-fopenmp", path}, flags...)...)
					command.Stderr = &said
					return command.Run() == nil
				})
				if rejects(t, program, path) == takes {
					t.Errorf("%s: the compiler takes it: %v; hpcvet says otherwise\n%s", sample, takes, &said)
				}
			}
		})
	}
}
