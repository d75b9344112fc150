// Package fuzz holds the fuzz targets. Each panics if the product crashes or
// breaks an invariant, and returns 1 for an input worth keeping, else 0.
//
// They run under go-fuzz, which the command in the folder nightly drives, and
// under go test -fuzz.
package fuzz

import (
	_ "embed"
	"fmt"
	"path/filepath"
	"strings"

	"golang.org/x/tools/txtar"
)

// Target is one of the functions whose names are Fuzz and then Name.
type Target struct {
	Name  string
	Run   func([]byte) int
	seeds string // their group in seeds.txtar
}

// Targets lists them all.
func Targets() []Target {
	return []Target{
		{"Preprocessor", FuzzPreprocessor, "source"},
		{"Parser", FuzzParser, "source"},
		{"OpenMP", FuzzOpenMP, "openmp"},
		{"OpenACC", FuzzOpenACC, "openacc"},
		{"Clauses", FuzzClauses, "clauses"},
		{"Pipeline", FuzzPipeline, "source"},
		{"Edits", FuzzEdits, "source"},
		{"FortranScanner", FuzzFortranScanner, "fortran"},
		{"Fortran", FuzzFortran, "fortran"},
		{"Flags", FuzzFlags, "flags"},
		{"Database", FuzzDatabase, "database"},
		{"Config", FuzzConfig, "config"},
		{"Baseline", FuzzBaseline, "baseline"},
		{"Results", FuzzResults, "results"},
		{"Suppressions", FuzzSuppressions, "suppressions"},
		{"Tree", FuzzTree, "tree"},
		{"Editor", FuzzEditor, "editor"},
	}
}

//go:embed seeds.txtar
var seeds []byte

// TakesSource reports whether the target's inputs are those of SourceInput.
func (t Target) TakesSource() bool { return t.seeds == "source" }

// Seeds returns the target's first inputs.
func (t Target) Seeds() [][]byte {
	if t.seeds == "results" {
		return resultSeeds()
	}
	var inputs [][]byte
	for _, file := range txtar.Parse(seeds).Files {
		switch name, ours := strings.CutPrefix(file.Name, t.seeds+"/"); {
		case !ours:
		case t.TakesSource():
			inputs = append(inputs, SourceInput(name, file.Data))
		case name == "lines":
			for line := range strings.Lines(string(file.Data)) {
				inputs = append(inputs, []byte(strings.TrimSuffix(line, "\n")))
			}
		default:
			inputs = append(inputs, file.Data)
		}
	}
	return inputs
}

// nowhere is a folder that does not exist, so that no input reads a real file.
func nowhere() string {
	dir, err := filepath.Abs("/hpcvet-fuzz")
	must(err)
	return dir
}

func hold(invariant bool, format string, args ...any) {
	if !invariant {
		panic(fmt.Sprintf(format, args...))
	}
}

func must(err error) { hold(err == nil, "%v", err) }
