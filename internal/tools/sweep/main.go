// Sweep runs two builds of hpcvet over a folder of projects, and prints the
// findings that came and went:
//
//	go run ./internal/tools/sweep OLD-HPCVET NEW-HPCVET FOLDER [OPTION...]
//
// Each folder in FOLDER is a project, checked as by "hpcvet OPTION... ." from
// within. The status is 0 if nothing changed, 1 if something did, and 2 if a
// build could not be run.
package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hpcvet/hpcvet/internal/report/output"
)

func main() {
	if len(os.Args) < 4 {
		fmt.Fprintln(os.Stderr, "usage: sweep OLD-HPCVET NEW-HPCVET FOLDER [OPTION...]")
		os.Exit(2)
	}
	changed, err := sweep(os.Stdout, os.Args[1], os.Args[2], os.Args[3], os.Args[4:])
	if err != nil {
		fmt.Fprintln(os.Stderr, "sweep:", err)
		os.Exit(2)
	}
	if changed {
		os.Exit(1)
	}
}

// item is a finding, or a file that was not checked.
type item struct {
	Path, Level, Check, Message string
	Line, Column                int
}

func (it item) String() string {
	if it.Check == "" {
		first, _, _ := strings.Cut(it.Message, "\n")
		return fmt.Sprintf("%s: not checked: %s", it.Path, first)
	}
	return fmt.Sprintf("%s:%d:%d: %s: %s [%s]", it.Path, it.Line, it.Column, it.Level, it.Message, it.Check)
}

type tally struct{ came, went int }

func sweep(w io.Writer, oldBuild, newBuild, folder string, options []string) (changed bool, err error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return false, err
	}
	byCheck, projects := map[string]tally{}, 0
	for _, entry := range entries {
		dir := filepath.Join(folder, entry.Name())
		if info, err := os.Stat(dir); err != nil || !info.IsDir() || entry.Name()[0] == '.' {
			continue
		}
		projects++
		before, oldErr := run(oldBuild, dir, options)
		after, newErr := run(newBuild, dir, options)
		if oldErr != nil || newErr != nil {
			err = errors.Join(err, oldErr, newErr)
			continue
		}
		went, came := without(before, after), without(after, before)
		fmt.Fprintf(w, "%s: %d before, %d after\n", output.Plain(entry.Name()), len(before), len(after))
		for _, it := range went {
			fmt.Fprintln(w, "-", output.Plain(it.String()))
			byCheck[it.Check] = tally{byCheck[it.Check].came, byCheck[it.Check].went + 1}
		}
		for _, it := range came {
			fmt.Fprintln(w, "+", output.Plain(it.String()))
			byCheck[it.Check] = tally{byCheck[it.Check].came + 1, byCheck[it.Check].went}
		}
	}
	if projects == 0 {
		return false, fmt.Errorf("%s holds no folder", folder)
	}
	if len(byCheck) > 0 {
		fmt.Fprintf(w, "\n%6s %6s  check\n", "came", "went")
	}
	for _, check := range slices.Sorted(maps.Keys(byCheck)) {
		name := check
		if name == "" {
			name = "(not checked)"
		}
		fmt.Fprintf(w, "%6d %6d  %s\n", byCheck[check].came, byCheck[check].went, name)
	}
	return len(byCheck) > 0, err
}

// without returns the items of a that b lacks. A new wording is no change.
func without(a, b []item) []item {
	key := func(it item) item {
		it.Message = ""
		return it
	}
	left := map[item]int{}
	for _, it := range b {
		left[key(it)]++
	}
	return slices.DeleteFunc(slices.Clone(a), func(it item) bool {
		left[key(it)]--
		return left[key(it)] >= 0
	})
}

func run(build, dir string, options []string) ([]item, error) {
	program, err := exec.LookPath(build)
	if err == nil {
		program, err = filepath.Abs(program)
	}
	if err != nil {
		return nil, err
	}
	var stderr bytes.Buffer
	command := exec.Command(program, slices.Concat([]string{"-format=json", "-quiet", "."}, options)...)
	command.Dir, command.Stderr = dir, &stderr
	// Findings and unchecked files give a status too, so the report tells whether it ran.
	stdout, _ := command.Output()
	var report struct{ Findings, Failures []item }
	if json.Unmarshal(stdout, &report) != nil {
		first, _, _ := strings.Cut(stderr.String(), "\n")
		return nil, fmt.Errorf("%s gave no report on %s: %s", build, dir, output.Plain(first))
	}
	return append(report.Findings, report.Failures...), nil
}
