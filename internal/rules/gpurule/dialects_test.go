package gpurule_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/kballard/go-shellquote"

	"github.com/hpcvet/hpcvet"
	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/driver"
	"github.com/hpcvet/hpcvet/internal/report/finding"
)

// compilers are the columns of the table in docs/cuda.md.
var compilers = []struct {
	dialect        front.Compiler
	file, variable string
}{
	{front.NVCC, "probe.cu", "HPCVET_NVCC"},
	{front.Clang, "probe.cu", "HPCVET_CLANG"},
	{front.HIPCC, "probe.hip", "HPCVET_HIPCC"},
}

type row struct {
	what, source string
	verdicts     []string
}

func table(t *testing.T) []row {
	page, err := os.ReadFile("../../../docs/cuda.md")
	if err != nil {
		t.Fatal(err)
	}
	var rows []row
	for line := range strings.Lines(string(page)) {
		cells := strings.Split(strings.Trim(line, "| \r\n"), " | ")
		if len(cells) == 2+len(compilers) && strings.HasPrefix(cells[1], "`") {
			source := "#define H __host__\n#define D __device__\n#define G __global__\n" + strings.Trim(cells[1], "`") + "\n"
			rows = append(rows, row{cells[0], source, cells[2:]})
		}
	}
	if len(rows) == 0 {
		t.Fatal("docs/cuda.md has no table of dialects")
	}
	return rows
}

func verdict(rejected bool) string {
	if rejected {
		return "rejects"
	}
	return "accepts"
}

func TestChecksFollowTheTable(t *testing.T) {
	for _, r := range table(t) {
		for i, compiler := range compilers {
			program := driver.Program{
				Files:   map[string]string{compiler.file: r.source},
				Options: front.Options{Compiler: compiler.dialect, FlagsKnown: true},
			}
			findings, err := program.Check(hpcvet.Checks()...)
			if err != nil {
				t.Fatal(err)
			}
			if got := verdict(slices.ContainsFunc(findings, func(f finding.Finding) bool { return f.Level == finding.Error })); got != r.verdicts[i] {
				t.Errorf("%s: as %s, hpcvet %s it: %v", r.what, compiler.dialect, got, findings)
			}
		}
	}
}

func TestCompilersFollowTheTable(t *testing.T) {
	for i, compiler := range compilers {
		t.Run(string(compiler.dialect), func(t *testing.T) {
			words, err := shellquote.Split(os.Getenv(compiler.variable))
			if err != nil {
				t.Fatal(err)
			}
			if len(words) == 0 {
				t.Skipf("set %s to a compile command to compare the table with the compiler", compiler.variable)
			}
			dir := t.TempDir()
			for _, r := range table(t) {
				if err := os.WriteFile(filepath.Join(dir, compiler.file), []byte(r.source), 0o666); err != nil {
					t.Fatal(err)
				}
				command := exec.Command(words[0], append(words[1:], compiler.file)...)
				command.Dir = dir
				output, err := command.CombinedOutput()
				if got := verdict(err != nil); got != r.verdicts[i] {
					t.Errorf("%s: the compiler %s it: %v\n%s", r.what, got, err, output)
				}
			}
		})
	}
}
