package hpcvet

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strconv"
	"strings"
	"testing"

	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"
	"github.com/rogpeppe/go-internal/gotooltest"
	"github.com/rogpeppe/go-internal/testscript"
	"github.com/xeipuuv/gojsonschema"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/tools/go/analysis/multichecker"

	"github.com/hpcvet/hpcvet/internal/source/textfile"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){
		"hpcvet":    func() { Main(Checks()...) },
		"hpcvet-go": func() { TrackSources(); multichecker.Main(DespiteGoErrors(Checks())...) },
		"demovet":   func() { Main(demoChecks()...) },
	})
}

// TestScripts runs the command line from end to end.
func TestScripts(t *testing.T) { runScripts(t, "testdata/script") }

// TestHosts runs the real checks in hpcvet's driver and in Go's. CI adds -race.
func TestHosts(t *testing.T) { runScripts(t, "testdata/hosts") }

func runScripts(t *testing.T, dir string) {
	root, err := filepath.Abs(".")
	if err != nil {
		t.Fatal(err)
	}
	params := testscript.Params{
		Dir: dir,
		Setup: func(env *testscript.Env) error {
			env.Setenv("ROOT", root)
			env.Setenv("HPCVET_CACHE", filepath.Join(env.WorkDir, ".cache"))
			return nil
		},
		Condition: func(name string) (bool, error) {
			if name != "cgo" {
				return false, fmt.Errorf("unknown condition %q", name)
			}
			enabled, err := exec.Command("go", "env", "CGO_ENABLED").Output()
			return strings.TrimSpace(string(enabled)) == "1", err
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"status": status, "expand": expand, "resave": resave, "truncate": truncate, "sarif": validateSARIF,
		},
	}
	if err := gotooltest.Setup(&params); err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, params)
}

// status N PROGRAM ARGS... runs a program, which must exit with status N.
func status(ts *testscript.TestScript, _ bool, args []string) {
	got := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		got = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(got) != args[0] {
		ts.Fatalf("exit status %d, want %s", got, args[0])
	}
}

// expand FILE replaces $WORK in a file by the script's folder, and <ESC> and <NUL> by those bytes.
func expand(ts *testscript.TestScript, _ bool, args []string) {
	text := []byte(ts.ReadFile(args[0]))
	for from, to := range map[string]string{"$WORK": filepath.ToSlash(ts.Getenv("WORK")), "<ESC>": "\x1b", "<NUL>": "\x00"} {
		text = bytes.ReplaceAll(text, []byte(from), []byte(to))
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), text, 0o666))
}

// resave FROM TO FORM... writes a file again as another editor would.
func resave(ts *testscript.TestScript, _ bool, args []string) {
	text, mark := []byte(ts.ReadFile(args[0])), ""
	marks := map[string]string{"bom": "\ufeff", "utf16le": "\xff\xfe", "utf16be": "\xfe\xff"}
	changes := map[string][2]string{"crlf": {"\n", "\r\n"}, "cr": {"\n", "\r"}, "tabs": {" ", "\t"}, "splices": {"\\\n", "\\  \n"}, "hashes": {"#", "# "}}
	for _, form := range args[2:] {
		if change, ok := changes[form]; ok {
			text = bytes.ReplaceAll(text, []byte(change[0]), []byte(change[1]))
		} else if form == "unended" {
			text = bytes.TrimRight(text, "\r\n")
		} else if form == "latin1" {
			var err error
			text, err = charmap.ISO8859_1.NewEncoder().Bytes(text)
			ts.Check(err)
		} else if mark, ok = marks[form]; !ok {
			ts.Fatalf("unknown form %q", form)
		}
	}
	raw, err := textfile.Encode(text, []byte(mark))
	ts.Check(err)
	ts.Check(os.WriteFile(ts.MkAbs(args[1]), raw, 0o666))
}

// truncate FILE N keeps the first N bytes of a file.
func truncate(ts *testscript.TestScript, _ bool, args []string) {
	size, err := strconv.ParseInt(args[1], 10, 64)
	ts.Check(err)
	ts.Check(os.Truncate(ts.MkAbs(args[0]), size))
}

// sarif FILE fails unless the file is valid by the SARIF 2.1.0 schema.
func validateSARIF(ts *testscript.TestScript, _ bool, args []string) {
	text := ts.ReadFile(args[0])
	_, err := sarif.FromString(text)
	ts.Check(err)
	// The library validates only what it has encoded itself, so take the schema
	// from its source and apply it to our very bytes.
	dir, err := exec.Command("go", "list", "-f", "{{.Dir}}", reflect.TypeFor[sarif.Report]().PkgPath()).Output()
	ts.Check(err)
	source := ts.ReadFile(filepath.Join(strings.TrimSpace(string(dir)), "schema.go"))
	schema := source[strings.Index(source, "{") : strings.LastIndex(source, "}")+1]
	result, err := gojsonschema.Validate(gojsonschema.NewStringLoader(schema), gojsonschema.NewStringLoader(text))
	ts.Check(err)
	if !result.Valid() {
		ts.Fatalf("not valid SARIF: %v", result.Errors())
	}
}
