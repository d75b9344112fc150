package lsp_test

import (
	"runtime"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/passes/unit"
)

var testChecks = []*analysis.Analyzer{badPragma}

func TestFindingsFollowEdits(t *testing.T) {
	c := start(t, testChecks)
	c.open("a.c", "/* 😀é */ #pragma bad\r\n/* é */ int x;\r\n")
	c.expect("a.c", "0:10-0:10 badpragma 1:8-1:11")
	c.edit("a.c", at(0, 3), at(0, 5), "\n")
	c.expect("a.c", "1:5-1:5 badpragma 2:8-2:11")
	c.notify("didClose", "a.c", object{})
	c.expect("a.c", "")
}

func TestActions(t *testing.T) {
	for i, title := range []string{"make it good", "Ignore badpragma on this line"} {
		c := start(t, testChecks)
		c.open("a.c", "int x;\n/* é */ #pragma bad\nint y;\n")
		actions := c.actions("a.c", 1)
		if len(actions) != 2 || actions[i].Title != title || len(c.published["a.c"]) != 1 || len(c.actions("a.c", 0)) != 0 {
			t.Fatalf("got %+v", actions)
		}
		c.apply("a.c", actions[i])
		c.expect("a.c", "")
	}
}

func TestHeaderIsCheckedInItsIncluder(t *testing.T) {
	const header = "#ifdef WANTED\n#pragma bad\n#endif\nint x;\n"
	c := start(t, testChecks, "include/a.h", header, "include/b.h", "#include \"a.h\"\n",
		"src/main.c", "#define WANTED\n#include \"b.h\"\n", "include/other.c", "#if 0\n#include \"a.h\"\n#endif\n")
	c.open("include/a.h", header)
	c.expect("a.h", "1:0-1:0 badpragma 3:0-3:3")
	c.open("src/main.c", "#include \"b.h\"\n")
	c.expect("a.h", "")
}

func TestChangesOnDisk(t *testing.T) {
	c := start(t, testChecks, "a.c", "")
	c.open("a.c", "#include \"a.h\"\n#if ON\n#pragma bad\n#endif\nint x;\n")
	c.expect("a.c", "0:0-0:1")
	save := func(name, text string) {
		c.write(name, text)
		c.notify("didSave", "a.c", object{})
	}
	save("a.h", "#define ON 1\n")
	c.expect("a.c", "2:0-2:0 badpragma 4:0-4:3")
	save("a.h", "#define ON FLAG\n")
	c.expect("a.c", "")
	save("compile_commands.json", `[{"directory": "`+strings.ReplaceAll(c.dir, `\`, "/")+`", "file": "a.c", "command": "cc -DFLAG a.c"}]`)
	c.expect("a.c", "2:0-2:0 badpragma 4:0-4:3")
	save(".hpcvet.toml", `disable = ["badpragma"]`)
	c.expect("a.c", "")
	save(".hpcvet.toml", "disable = ")
	if c.expect("a.c", "0:0-0:0"); !strings.Contains(c.published["a.c"][0].Message, ".hpcvet.toml") {
		t.Errorf("got %+v", c.published["a.c"])
	}
}

func TestMalformedMessages(t *testing.T) {
	c := start(t, testChecks)
	for frame, want := range map[string]int{
		`{"jsonrpc": "2.0", "id": 1, `: -32700,
		`[]`:                           -32600,
		`{"jsonrpc": "2.0", "id": 1, "method": "nothing"}`:                                       -32601,
		`{"jsonrpc": "2.0", "id": 1, "method": "textDocument/hover", "params": {"position": 3}}`: -32602,
	} {
		if c.sendRaw(frame); c.response().Error.Code != want {
			t.Errorf("%s: the error is not %d", frame, want)
		}
	}
	c.edit("unopened.c", at(0, 0), at(0, 0), "x")
	c.open("a.c", "int x;")
	c.edit("a.c", at(9, 9), at(0, 0), "\n#pragma bad\nint y;")
	c.expect("a.c", "1:0-1:0 badpragma 2:0-2:3")
}

func TestEditCancelsStaleCheck(t *testing.T) {
	entered, release := make(chan bool), make(chan bool)
	var finished []int
	slow := &analysis.Analyzer{Name: "slow", Doc: "wait", Run: func(*analysis.Pass) (any, error) {
		if entered != nil {
			entered <- true
			entered = nil
			<-release
		}
		return nil, nil
	}}
	last := &analysis.Analyzer{Name: "last", Doc: "count", Requires: []*analysis.Analyzer{slow, unit.Analyzer},
		Run: unit.Each(func(u *unit.Reading) { finished = append(finished, len(u.Pragmas)) })}
	started := entered
	c := start(t, []*analysis.Analyzer{last})
	c.open("a.c", "int x;\n")
	<-started
	c.edit("a.c", at(0, 0), at(0, 0), "#pragma a\n")
	c.call("nothing", nil, nil) // the edit has been read
	close(release)
	if c.expect("a.c", ""); len(finished) != 1 || finished[0] != 1 {
		t.Errorf("the checks that ran to the end saw %v pragmas", finished)
	}
}

func TestEditsLeaveNothingBehind(t *testing.T) {
	c := start(t, testChecks)
	text := strings.Repeat("// "+strings.Repeat("x", 100)+"\n", 500) + "#pragma bad\nint x;\n"
	c.open("a.c", text)
	heapAfter := func(edits int) int {
		for i := range edits {
			c.edit("a.c", at(0, 3), at(0, 4), string(rune('a'+i%26)))
			c.expect("a.c", "500:0-500:0 badpragma 501:0-501:3")
		}
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int(stats.HeapAlloc)
	}
	if before, after := heapAfter(20), heapAfter(1000); after-before > 10*len(text) {
		t.Errorf("the heap grew from %d to %d bytes", before, after)
	}
}
