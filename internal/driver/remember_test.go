package driver

import (
	"os"
	"path/filepath"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/internal/driver/cache"
	"github.com/hpcvet/hpcvet/internal/lang/load"
	"github.com/hpcvet/hpcvet/passes/unit"
)

func TestAResultIsRememberedWhileItsInputsStay(t *testing.T) {
	dir, store := t.TempDir(), cache.OpenIn(t.TempDir())
	write := func(name, text string) {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	check := &analysis.Analyzer{Name: "house", Doc: "reads a file of rules", Requires: []*analysis.Analyzer{unit.Analyzer},
		Run: unit.Each(func(u *unit.Reading) { u.Pass.ReadFile(filepath.Join(dir, "rules")) })}
	level := check.Flags.Int("level", 0, "")
	request := load.Request{Path: filepath.Join(dir, "a.c")}
	write("a.c", "#include \"a.h\"\n#include \"b.h\"\n")
	write("a.h", "#pragma once\n")
	for name, change := range map[string]func(){
		"a header appears": func() { write("b.h", "#pragma once\n") },
		"a check's file":   func() { write("rules", "all") },
		"a check's flag":   func() { *level++ },
		"a macro":          func() { request.Flags.Macros = []string{"DA"} },
	} {
		run := func() *Driver { d := New([]*analysis.Analyzer{check}); d.Store = store; return d }
		if run().Check(t.Context(), request); run().Remembered(request) == nil {
			t.Errorf("before %s: the result is not remembered", name)
		}
		if change(); run().Remembered(request) != nil {
			t.Errorf("%s: the result is still remembered", name)
		}
	}
}
