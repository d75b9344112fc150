package lsp_test

import (
	"sync/atomic"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/analyzers/cudabounds"
	"github.com/hpcvet/hpcvet/internal/driver/cache"
	"github.com/hpcvet/hpcvet/passes/unit"
)

func TestCallsAreFollowedIntoOpenFiles(t *testing.T) {
	c := start(t, []*analysis.Analyzer{cudabounds.Analyzer})
	c.open("k.cu", "__global__ void k(int *a) {\n__shared__ int s[32];\ns[threadIdx.x] = *a;\n}\n")
	c.open("main.cu", "__global__ void k(int *a);\nvoid run(int *a) {\nk<<<1, 64>>>(a);\n}\n")
	if c.actions("none", 0); len(c.published["k.cu"]) != 1 {
		t.Errorf("with 64 threads: %v", c.published)
	}
	c.edit("main.cu", at(2, 7), at(2, 9), "32")
	if c.actions("none", 0); len(c.published["k.cu"]) != 0 {
		t.Errorf("with 32 threads: %v", c.published)
	}
}

func TestAFileThatIsOpenedAgainComesFromTheCache(t *testing.T) {
	var runs atomic.Int32
	counter := &analysis.Analyzer{Name: "counter", Doc: "counts", Requires: []*analysis.Analyzer{unit.Analyzer}, Run: unit.Each(func(*unit.Reading) { runs.Add(1) })}
	store = cache.OpenIn(t.TempDir())
	defer func() { store = nil }()
	c := start(t, []*analysis.Analyzer{counter})
	for i, text := range []string{"int x;\n", "int x;\n", "int y;\n"} {
		c.open("a.c", text)
		c.actions("none", 0)
		c.notify("didClose", "a.c", object{})
		if c.actions("none", 0); int(runs.Load()) != 1+i/2 {
			t.Errorf("after opening %d, the check has run %d times", i+1, runs.Load())
		}
	}
}
