package props

import (
	"fmt"
	"maps"
	"math/rand"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hpcvet/hpcvet"
	"github.com/hpcvet/hpcvet/internal/cli"
	"github.com/hpcvet/hpcvet/internal/driver/cache"
)

const absent = ""

// texts holds those that each file of a project may have, the first at the start.
// Those of one file mostly have one length, and each changes what is found.
var texts = map[string][]string{
	"src/loop.c": {
		"#include \"size.h\"\n#include <step.h>\nvoid put(int *a, int i);\nvoid f(int *a) {\n#pragma omp parallel for num_threads(THREADS)\n" +
			"for (int i = 0; i < 99; i++) { a[i] = a[i + STEP]; }\n#pragma omp parallel for\nfor (int i = 0; i < 99; i++) put(a, i);\n}\n",
		"#include \"size.h\"\nvoid f(int *a) {\n#if __has_include(\"step.h\")\n#pragma omp parallel num_threads(THREADS) nowait\n#endif\n;\n}\n",
	},
	"src/size.h":     {absent, "#define THREADS -1\n", "#define THREADS +1\n"},
	"src/put.c":      {"void put(int *a, int i) { a[i] = i; }\n", "void put(int *a, int i) { a[0] = i; }\n", absent},
	"first/size.h":   {absent, "#define THREADS -2\n"},
	"second/size.h":  {"#define THREADS +3\n", "#define THREADS -3\n", absent},
	"deep/in/step.h": {"#define STEP 0\n", "#define STEP 1\n", absent},
	"include/step.h": {absent, "#define STEP 2\n", "#define STEP 0\n"},

	"gpu/main.cu":   {"__global__ void k(int *a);\nvoid run(int *a) { k<<<1, 64>>>(a); }\n", "__global__ void k(int *a);\nvoid run(int *a) { k<<<1, 32>>>(a); }\n"},
	"gpu/kernel.cu": {"#include \"slots.h\"\n__global__ void k(int *a) { __shared__ int s[SLOTS]; s[threadIdx.x] = *a; }\n", "void k(int *a) {}\n", absent},
	"gpu/slots.h":   {"#define SLOTS 64\n", "#define SLOTS 32\n"},

	"f/a.f90":       {fortranUser("a")},
	"f/b.f90":       {fortranUser("b"), absent},
	"lib/outer.f90": {"module outer\nuse inner\nend module\n", "module outer\ninteger, parameter :: n = -4\nend module\n", absent},
	"lib/inner.f90": {"module inner\ninclude 'n.inc'\nend module\n", absent},
	"lib/other.f90": {absent, "module inner\ninteger, parameter :: n = -5\nend module\n"},
	"lib/n.inc":     {absent, "integer, parameter :: n = -6\n", "integer, parameter :: n = +6\n"},
	"second/n.inc":  {"integer, parameter :: n = +7\n", "integer, parameter :: n = -7\n"},
	".hpcvet.toml":  {absent, "version = 1\ndisable = [\"ompargument\"]\n", "version = 1\nflags = [\"-DSTEP=3\"]\n", "version = 1\nstrict = true\n"},
}

func fortranUser(name string) string {
	return "subroutine " + name + "\nuse outer\n!$omp parallel num_threads(n)\n!$omp end parallel\nend subroutine\n"
}

// history is a series of edits. One without a file damages the cache.
type history []edit

type edit struct {
	file    string
	version int
}

func (h history) Smaller() (all []history) {
	for i := range h {
		all = append(all, slices.Delete(slices.Clone(h), i, i+1))
	}
	return all
}

func newHistory(r *rand.Rand) (h history) {
	files := append(slices.Sorted(maps.Keys(texts)), "")
	for range 6 {
		file := pick(r, files)
		h = append(h, edit{file, r.Intn(max(len(texts[file]), 1))})
	}
	return h
}

// apply keeps every time stamp the same, as edits in quick succession may.
func (e edit) apply(t *testing.T, store string, r *rand.Rand) {
	if e.file == "" {
		entries, _ := filepath.Glob(filepath.Join(store, "*", "*"))
		for _, path := range entries {
			if data, _ := os.ReadFile(path); len(data) > 0 && r.Intn(2) == 0 {
				data[r.Intn(len(data))]++
				os.WriteFile(path, data[:len(data)-r.Intn(2)], 0o666)
			}
		}
		return
	}
	if os.Remove(e.file); texts[e.file][e.version] == absent {
		return
	}
	os.MkdirAll(filepath.Dir(e.file), 0o777)
	if err := os.WriteFile(e.file, []byte(texts[e.file][e.version]), 0o666); err != nil {
		t.Fatal(err)
	}
	os.Chtimes(e.file, time.Unix(1e9, 0), time.Unix(1e9, 0))
}

func TestTheCacheNeverChangesTheOutput(t *testing.T) {
	store, outputs := t.TempDir(), map[string]bool{}
	t.Chdir(t.TempDir())
	run := func(setting string) string {
		t.Setenv(cache.Variable, setting)
		var out strings.Builder
		status := cli.Run(&cli.Env{Checks: hpcvet.Checks(), Stdout: &out, Stderr: &out}, []string{"-stats", ".", "--", "-Ifirst", "-Isecond"})
		return fmt.Sprint(&out, "status ", status)
	}
	hold(t, newHistory, func(h history, r *rand.Rand) string {
		for file := range texts {
			edit{file, 0}.apply(t, store, r)
		}
		for i, e := range h {
			e.apply(t, store, r)
			want, got := run("off"), run(store)
			if outputs[want] = true; got != want {
				return fmt.Sprintf("after edit %d, the output is\n%s\nand with the cache\n%s", i+1, want, got)
			}
		}
		return ""
	})
	if stored, _ := filepath.Glob(filepath.Join(store, "*", "*")); len(stored) == 0 || len(outputs) < min(*runs, 100) {
		t.Errorf("the cache has %d files, and the edits led to only %d different outputs", len(stored), len(outputs))
	}
}
