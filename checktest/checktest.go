// Package checktest tests a check on source files that say what it must find.
//
// A comment on the line of a finding gives its level and a regular expression
// for its message. Several may stand in a row:
//
//	#pragma omp parallel nowait // want error "nowait"
//
// A missing finding fails the test, and so does one that nothing expects. Notes
// are tested only where a comment asks for one, with want note "regexp". The
// comment may be a /* block */ or Fortran's !, and want+1 or want-2 speaks of another line.
//
// The comments at the top of a file may give compiler flags, and the options
// -possible, -strict, -compiler=, -openacc-version= and -whole-program:
//
//	// flags: -fopenmp-version=45
//	// options: -strict -compiler=clang
//
// A first line such as "// command: g++ -O2" gives a whole compile command instead,
// so that what it leaves out is known to be off.
//
// If FILE.fixed exists, it is the text that the safe fixes must leave.
package checktest

import (
	"context"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/internal/build/buildflags"
	"github.com/hpcvet/hpcvet/internal/driver"
	"github.com/hpcvet/hpcvet/internal/lang/load"
	"github.com/hpcvet/hpcvet/internal/report/checkdoc"
	"github.com/hpcvet/hpcvet/internal/report/finding"
	"github.com/hpcvet/hpcvet/internal/report/fix"
	"github.com/hpcvet/hpcvet/internal/source/textfile"
	"github.com/hpcvet/hpcvet/internal/spec/compilers"
)

// Run runs the check on each source file in dir, as a subtest of its own. The
// source files of a sub-folder are one program, and are linked.
func Run(t *testing.T, dir string, check *analysis.Analyzer) {
	t.Helper()
	dir, err := filepath.Abs(dir)
	if err != nil {
		t.Fatal(err)
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		t.Fatal(err)
	}
	programs := 0
	for _, entry := range entries {
		if paths := sources(filepath.Join(dir, entry.Name())); len(paths) > 0 {
			programs++
			t.Run(entry.Name(), func(t *testing.T) {
				for _, problem := range problems(check, paths) {
					t.Error(problem)
				}
			})
		}
	}
	if programs == 0 {
		t.Errorf("%s holds no source file", dir)
	}
}

// sources returns path if it is a source file, or else those in the folder path.
func sources(path string) []string {
	if load.KindOf(path) == load.Source {
		return []string{path}
	}
	var paths []string
	entries, _ := os.ReadDir(path)
	for _, entry := range entries {
		if load.KindOf(entry.Name()) == load.Source {
			paths = append(paths, filepath.Join(path, entry.Name()))
		}
	}
	return paths
}

// Examples runs the check, with -strict, on the code in its documentation. That
// under "## Wrong" must get a finding, and that under "## Right" none. Code is
// fenced, and tagged c, cpp, cuda, hip or fortran. The Fortran blocks are one
// program, and the others another.
func Examples(t *testing.T, check *analysis.Analyzer) {
	t.Helper()
	for _, heading := range []string{"Wrong", "Right"} {
		t.Run(heading, func(t *testing.T) {
			section, _ := checkdoc.Section(check.Doc, heading)
			dir := t.TempDir()
			programs := map[bool][]string{} // by whether they are Fortran
			for i, example := range checkdoc.Examples(section) {
				path := filepath.Join(dir, fmt.Sprint("example", i+1, example.Extension))
				if err := os.WriteFile(path, []byte(example.Code), 0o666); err != nil {
					t.Fatal(err)
				}
				programs[load.IsFortran(path)] = append(programs[load.IsFortran(path)], path)
			}
			if len(programs) == 0 {
				t.Fatalf("the documentation has no example under %q", "## "+heading)
			}
			for _, paths := range programs {
				findings, _, err := run(check, paths, true)
				switch {
				case err != nil:
					t.Error(err)
				case heading == "Wrong" && len(findings) == 0:
					t.Errorf("the wrong example %s gets no finding", filepath.Base(paths[0]))
				case heading == "Right":
					for _, f := range findings {
						t.Errorf("line %d of the right example %s: %s: %s", f.Line, filepath.Base(f.Path), f.Level, f.Message)
					}
				}
			}
		})
	}
}

// run checks and links a program, and returns the findings and the files read.
func run(check *analysis.Analyzer, paths []string, strict bool) (findings []finding.Finding, files []string, err error) {
	checks := []*analysis.Analyzer{check}
	if err := analysis.Validate(checks); err != nil {
		return nil, nil, err
	}
	d := driver.New(checks)
	var link driver.LinkOptions
	var results []*driver.Result
	for _, path := range paths {
		request := load.Request{Path: path, FindModule: load.ModulesAmong(paths, d.Cache)}
		request.Flags.Options.Strict = strict
		if err := readSettings(&request, &link); err != nil {
			return nil, nil, fmt.Errorf("%s: %w", path, err)
		}
		result := d.Check(context.Background(), request)
		result.Detach() // so that a fact which cannot be stored fails here
		results, files = append(results, result), append(files, result.Files...)
	}
	results = d.CheckAgain(context.Background(), results, 1)
	results = append(results, d.Link(context.Background(), results, link))
	for _, result := range results {
		if len(result.Failures) > 0 {
			return nil, nil, fmt.Errorf("%s: %s", result.Path, strings.Join(result.Failures, "\n"))
		}
	}
	slices.Sort(files)
	return driver.Findings(results...), slices.Compact(files), nil
}

// readSettings applies the "flags:" and "options:" comments at the top of a file.
func readSettings(request *load.Request, link *driver.LinkOptions) error {
	text, err := textfile.Read(request.Path)
	if err != nil {
		return err
	}
	o := &request.Flags.Options
	options := flag.NewFlagSet("options", flag.ContinueOnError)
	options.SetOutput(io.Discard)
	options.BoolVar(&o.Possible, "possible", o.Possible, "")
	options.BoolVar(&o.Strict, "strict", o.Strict, "")
	options.BoolVar(&link.Whole, "whole-program", link.Whole, "")
	options.Func("compiler", "", func(s string) error {
		choices, err := compilers.Choose(s)
		request.Choose(choices)
		return err
	})
	options.Func("openacc-version", "", func(s string) (err error) { o.OpenACCVersion, err = buildflags.OpenACCVersion(s); return err })
	place := buildflags.Place{Dir: filepath.Dir(request.Path)}
	for _, line := range textfile.Lines(text) {
		comment, ok := strings.CutPrefix(string(line), "//")
		if !ok {
			comment, ok = strings.CutPrefix(string(line), "!")
		}
		if !ok && len(line) > 0 {
			break
		}
		switch key, value, _ := strings.Cut(strings.TrimSpace(comment), ":"); key {
		case "flags":
			err = request.Flags.Add(strings.Fields(value), place)
		case "options":
			err = options.Parse(strings.Fields(value))
		case "command":
			own := *o
			request.Flags, err = buildflags.Command(strings.Fields(value), place)
			o.Possible, o.Strict = own.Possible, own.Strict
		}
		if err != nil {
			return err
		}
	}
	link.Possible, link.Strict = link.Possible || o.Possible, link.Strict || o.Strict
	return nil
}

// problems returns the ways in which the check's findings on a program differ
// from what its files expect.
func problems(check *analysis.Analyzer, paths []string) []string {
	findings, files, err := run(check, paths, false)
	if err != nil {
		return []string{err.Error()}
	}
	var wants []*want
	var problems []string
	plan := fix.Choose(findings, false)
	for _, path := range files {
		text, err := textfile.Read(path)
		if err == nil {
			var more []*want
			more, err = readWants(path, text)
			wants = append(wants, more...)
		}
		if err == nil {
			err = compareFixed(path, text, plan.Edits[path])
		}
		if err != nil {
			problems = append(problems, err.Error())
		}
	}
	return append(problems, mismatches(wants, findings)...)
}

func compareFixed(path string, text []byte, edits []finding.Edit) error {
	wanted, err := textfile.Read(path + ".fixed")
	if os.IsNotExist(err) {
		return nil
	} else if err != nil {
		return err
	}
	got, err := fix.Apply(text, edits)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	if diff := fix.Diff(path+".fixed", "the fixed text", wanted, got); diff != "" {
		return fmt.Errorf("the fixes leave another text:\n%s", diff)
	}
	return nil
}
