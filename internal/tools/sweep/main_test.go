package main

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func TestSweep(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the builds are stood in for by shell scripts")
	}
	dir := t.TempDir()
	build := func(name, report string) string {
		path := filepath.Join(dir, name)
		if err := os.WriteFile(path, []byte("#!/bin/sh\necho '"+report+"'\nexit 1\n"), 0o777); err != nil {
			t.Fatal(err)
		}
		return path
	}
	if err := os.Mkdir(filepath.Join(dir, "solver"), 0o777); err != nil {
		t.Fatal(err)
	}
	const at = `"path":"a.c","column":1,"level":"error",`
	old := build("old", `{"findings":[{`+at+`"line":1,"check":"x","message":"old words"},{`+at+`"line":2,"check":"y","message":"gone"}]}`)
	newer := build("new", `{"findings":[{`+at+`"line":1,"check":"x","message":"new words"}],"failures":[{"path":"b.c","message":"too deep"}]}`)

	var out strings.Builder
	changed, err := sweep(&out, old, newer, dir, nil)
	want := "solver: 2 before, 2 after\n- a.c:2:1: error: gone [y]\n+ b.c: not checked: too deep\n"
	if !changed || err != nil || !strings.HasPrefix(out.String(), want) {
		t.Errorf("changed %v, error %v, output:\n%s", changed, err, &out)
	}
	if changed, err := sweep(&out, old, old, dir, nil); changed || err != nil {
		t.Errorf("a build against itself: changed %v, error %v", changed, err)
	}
	if _, err := sweep(&out, old, build("broken", "panic"), dir, nil); err == nil {
		t.Error("a build that writes no report is not an error")
	}
}
