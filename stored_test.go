package hpcvet

import (
	"bytes"
	"context"
	"encoding/gob"
	"encoding/json"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/txtar"

	"github.com/hpcvet/hpcvet/internal/build/project"
	"github.com/hpcvet/hpcvet/internal/driver"
	"github.com/hpcvet/hpcvet/internal/driver/resultfile"
)

const storedDir = "testdata/stored"

// TestStoredResults holds a file of each version of the format to what it meant
// when it was written. Gob drops a renamed field without a word, so the .json
// beside the file has every field. Never write these files anew.
func TestStoredResults(t *testing.T) {
	if current := filepath.Join(storedDir, resultfile.Version); !exists(current + ".results") {
		storeSample(t, current)
		t.Errorf("wrote %s.results and .json for the new version; commit them", current)
	}
	paths, _ := filepath.Glob(filepath.Join(storedDir, "*.results"))
	for _, path := range paths {
		then, err := os.ReadFile(strings.TrimSuffix(path, "results") + "json")
		if err != nil {
			t.Fatal(err)
		}
		var want, got any
		if err := json.Unmarshal(then, &want); err != nil {
			t.Fatal(err)
		}
		json.Unmarshal(meaningOf(t, path), &got)
		for _, loss := range lost("", want, got) {
			t.Errorf("%s: %s", path, loss)
		}
	}
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func storeSample(t *testing.T, stem string) {
	archive, err := txtar.ParseFile(filepath.Join(storedDir, "program.txtar"))
	if err != nil {
		t.Fatal(err)
	}
	program := driver.Program{Files: map[string]string{}}
	for _, file := range archive.Files {
		program.Files[file.Name] = string(file.Data)
	}
	units, err := program.Results(Checks()...)
	if err == nil {
		err = resultfile.Write(stem+".results", &resultfile.Contents{Units: units})
	}
	if err == nil {
		err = os.WriteFile(stem+".json", meaningOf(t, stem+".results"), 0o644)
	}
	if err != nil {
		t.Fatal(err)
	}
}

// meaningOf returns as JSON what a file holds, its facts, and where linking finds something.
func meaningOf(t *testing.T, path string) []byte {
	contents, err := resultfile.Merge([]string{path}, nil)
	if err != nil {
		t.Fatal(err)
	}
	link := driver.New(Checks()).Link(context.Background(), contents.Units, driver.LinkOptions{})
	linked := map[string]bool{}
	for _, f := range link.Findings {
		linked[fmt.Sprintf("%s:%d %s", f.Path, f.Line, f.Check)] = true
	}
	facts := map[string]any{}
	for _, unit := range contents.Units {
		for i, fact := range unit.Facts {
			pass := passNamed(Checks(), fact.Analyzer)
			if pass == nil {
				t.Fatalf("%s has facts of %s, which is gone", path, fact.Analyzer)
			}
			value := reflect.New(reflect.TypeOf(pass.FactTypes[fact.Index]).Elem()).Interface()
			if err := gob.NewDecoder(bytes.NewReader(fact.Data)).Decode(value); err != nil {
				t.Fatal(err)
			}
			facts[unit.Path+" "+fact.Analyzer], unit.Facts[i].Data = value, nil
		}
	}
	text, err := json.Marshal(map[string]any{"contents": contents, "facts": facts, "linked": linked, "failures": link.Failures})
	if err != nil {
		t.Fatal(err)
	}
	return append(text, '\n')
}

func passNamed(among []*analysis.Analyzer, name string) *analysis.Analyzer {
	for _, a := range among {
		if a.Name == name {
			return a
		} else if found := passNamed(a.Requires, name); found != nil {
			return found
		}
	}
	return nil
}

// lost lists the parts of want that got lacks or has otherwise. Objects may gain members.
func lost(at string, want, got any) (all []string) {
	wantObject, isObject := want.(map[string]any)
	gotObject, _ := got.(map[string]any)
	wantList, isList := want.([]any)
	gotList, _ := got.([]any)
	switch {
	case isObject:
		for name, member := range wantObject {
			if other, kept := gotObject[name]; kept {
				all = append(all, lost(at+"/"+name, member, other)...)
			} else {
				all = append(all, at+"/"+name+" is gone")
			}
		}
	case isList && len(gotList) == len(wantList):
		for i := range wantList {
			all = append(all, lost(fmt.Sprint(at, "/", i), wantList[i], gotList[i])...)
		}
	case !reflect.DeepEqual(want, got):
		all = append(all, fmt.Sprintf("%s was %v, and is %v", at, want, got))
	}
	slices.Sort(all)
	return all
}

// TestResultsOfTheRelease links shards that the first release saved of program.txtar, and expects what that release printed for them.
func TestResultsOfTheRelease(t *testing.T) {
	shards, _ := filepath.Glob(filepath.Join(storedDir, "release", "*.saved"))
	contents, err := resultfile.Merge(shards, project.Names(Checks()))
	if err != nil {
		t.Fatal(err)
	}
	d := driver.New(slices.DeleteFunc(Checks(), func(a *analysis.Analyzer) bool { return !slices.Contains(contents.Settings.Checks, a.Name) }))
	units := d.CheckAgain(t.Context(), contents.Units, 1)
	var got, want []string
	for _, f := range driver.Findings(append(units, d.Link(t.Context(), units, driver.LinkOptions{}))...) {
		got = append(got, fmt.Sprintf("%s:%d:%d: %s [%s]", path.Base(f.Path), f.Line, f.Column, f.Level, f.Check))
	}
	printed, _ := os.ReadFile(filepath.Join(storedDir, "release", "linked.txt"))
	for _, m := range regexp.MustCompile(`(?m)^(\S+ (?:error|warning)): .*( \[\w+\])`).FindAllStringSubmatch(string(printed), -1) {
		want = append(want, m[1]+m[2])
	}
	if len(want) == 0 || !slices.Equal(got, want) {
		t.Errorf("the release found\n%s\nand now it is\n%s", strings.Join(want, "\n"), strings.Join(got, "\n"))
	}

	// A build with more checks may save a shard of the same run, but may not leave out one that both have.
	data, _ := os.ReadFile(shards[1])
	later, _ := resultfile.Decode(data)
	all := append(project.Names(Checks()), "addedlater")
	for _, c := range []struct {
		checks []string
		links  bool
	}{{all, true}, {slices.DeleteFunc(slices.Clone(all), func(name string) bool { return name == "omploop" }), false}} {
		later.Settings.Checks, later.Settings.Known = c.checks, all
		saved := filepath.Join(t.TempDir(), "later")
		if err := resultfile.Write(saved, later); err != nil {
			t.Fatal(err)
		}
		if _, err := resultfile.Merge([]string{shards[0], saved}, all); (err == nil) != c.links {
			t.Errorf("with %d of %d checks: %v", len(c.checks), len(all), err)
		}
	}
}
