package gitignore

import (
	"strings"
	"testing"
)

func TestIgnores(t *testing.T) {
	rules := Rules{}.With("/p", []byte("# note\r\n*.o\n/top.c\nbuild/\ndoc/**/gen.c\nout/**\n!out/keep.c\n\\#odd\n{a,b}.c\nspace\\ \n[\n")).
		With("/p/sub", []byte("!mine.o\nlocal.c  \n"))
	// A final slash marks a folder.
	for path, want := range map[string]bool{
		"x/a.o": true, "sub/mine.o": false, "mine.o": true, "top.c": true, "x/top.c": false,
		"x/build/": true, "x/build": false, "doc/gen.c": true, "doc/a/b/gen.c": true, "x/doc/gen.c": false,
		"out/": false, "out/a.c": true, "out/keep.c": false, "#odd": true, "a.c": false, "{a,b}.c": true,
		"space ": true, "sub/x/local.c": true, "local.c": false,
	} {
		name, isDir := strings.CutSuffix("/p/"+path, "/")
		if got := rules.Ignores(name, isDir); got != want {
			t.Errorf("%s: ignored is %v", path, got)
		}
	}
}
