package fuzz_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/hpcvet/hpcvet/fuzz"
)

// run tries the seeds, and the inputs in testdata/regressions: those that once failed, and their kin.
func run(f *testing.F) {
	targets := fuzz.Targets()
	target := targets[slices.IndexFunc(targets, func(t fuzz.Target) bool { return "Fuzz"+t.Name == f.Name() })]
	accepted := 0
	for _, seed := range target.Seeds() {
		f.Add(seed)
		accepted += target.Run(seed)
	}
	if accepted == 0 {
		f.Error("the target turns down every seed")
	}
	paths, _ := filepath.Glob(filepath.Join("testdata", "regressions", target.Name, "*"))
	for _, path := range paths {
		input, err := os.ReadFile(path)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(input)
	}
	f.Fuzz(func(_ *testing.T, input []byte) { target.Run(input) })
}

func FuzzPreprocessor(f *testing.F)   { run(f) }
func FuzzParser(f *testing.F)         { run(f) }
func FuzzFortranScanner(f *testing.F) { run(f) }
func FuzzFortran(f *testing.F)        { run(f) }
func FuzzOpenMP(f *testing.F)         { run(f) }
func FuzzOpenACC(f *testing.F)        { run(f) }
func FuzzClauses(f *testing.F)        { run(f) }
func FuzzPipeline(f *testing.F)       { run(f) }
func FuzzEdits(f *testing.F)          { run(f) }
func FuzzFlags(f *testing.F)          { run(f) }
func FuzzDatabase(f *testing.F)       { run(f) }
func FuzzConfig(f *testing.F)         { run(f) }
func FuzzBaseline(f *testing.F)       { run(f) }
func FuzzResults(f *testing.F)        { run(f) }
func FuzzSuppressions(f *testing.F)   { run(f) }
func FuzzTree(f *testing.F)           { run(f) }
func FuzzEditor(f *testing.F)         { run(f) }

// TestEmbedsSuitGoFuzz keeps the nightly job buildable: go-fuzz copies an embedded
// file only if one unindented line names it alone, in its package's own folder.
func TestEmbedsSuitGoFuzz(t *testing.T) {
	directive, plain := regexp.MustCompile(`(?m)^[ \t]*//go:embed .*`), regexp.MustCompile(`^//go:embed [\w.-]+\r?$`)
	found := 0
	err := filepath.WalkDir("..", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".go" || strings.HasSuffix(path, "_test.go") {
			return err
		}
		text, err := os.ReadFile(path)
		for _, line := range directive.FindAll(text, -1) {
			if found++; !plain.Match(line) {
				t.Errorf("%s: go-fuzz cannot follow %q", path, line)
			}
		}
		return err
	})
	if err != nil || found == 0 {
		t.Errorf("found %d embedded files: %v", found, err)
	}
}
