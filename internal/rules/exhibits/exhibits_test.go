package exhibits_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/internal/driver"
	"github.com/hpcvet/hpcvet/internal/passes/exhibit"
	"github.com/hpcvet/hpcvet/internal/rules/exhibits"
)

func gather(t *testing.T, name, text string) (set *exhibit.Set) {
	t.Helper()
	taker := &analysis.Analyzer{Name: "taker", Requires: []*analysis.Analyzer{exhibits.Analyzer}, Run: func(pass *analysis.Pass) (any, error) {
		set = pass.ResultOf[exhibits.Analyzer].(func() *exhibit.Set)()
		return nil, nil
	}}
	if _, err := (driver.Program{Files: map[string]string{name: text}}).Results(taker); err != nil {
		t.Fatal(err)
	}
	return set
}

// story spells the steps of an array, with ! before a mark, and the copy that is stale in brackets.
func story(set *exhibit.Set, array string) string {
	var words []string
	for _, timeline := range set.Timelines {
		for _, step := range timeline.Steps {
			word := string(step.Action)
			if step.Mark != "" {
				word += "!" + string(step.Mark)
			}
			for side, state := range []exhibit.State{step.Host, step.Device} {
				if state == exhibit.Stale {
					word += [...]string{"(host)", "(device)"}[side]
				}
			}
			if timeline.Array == array {
				words = append(words, word)
			}
		}
	}
	return strings.Join(words, " ")
}

const (
	reads   = "\n#pragma omp target\nfor (int i = 0; i < 8; i++) b[i] = a[i];\n"
	updates = "\n#pragma omp target\nfor (int i = 0; i < 8; i++) a[i]++;\n"
	send    = "\n#pragma omp target update to(a)\n"
	holding = "\n#pragma omp target data map(to: a)\n"
)

func TestDirectiveTimelines(t *testing.T) {
	for name, c := range map[string]struct{ body, want string }{
		"correct":                    {"a[0] = 1;" + updates + "return a[1];", "hostWrites allocates toDevice kernelUpdates(host) toHost frees hostReads"},
		"stale on the host":          {holding + "{" + updates + "n = a[0]; }", "allocates toDevice kernelUpdates(host) hostReads!fault(host) frees(host)"},
		"copied back unchanged":      {reads, "allocates toDevice kernelReads toHost!idle frees"},
		"sent twice":                 {holding + "{" + send + reads + "}", "allocates toDevice toDevice!idle kernelReads frees"},
		"sent after a write":         {holding + "{ a[0] = 1;" + send + "}", "allocates toDevice hostWrites(device) toDevice frees"},
		"perhaps written":            {holding + "{ if (n) a[0] = 1;" + send + "}", "allocates toDevice hostWrites(device) toDevice frees"},
		"perhaps sent":               {holding + "{ a[0] = 1; if (n) {" + send + "}" + send + "}", "allocates toDevice hostWrites(device) toDevice toDevice frees"},
		"given to unseen code":       {holding + "{ unseen(a);" + send + "}", "allocates toDevice unseen toDevice frees"},
		"needed by later iterations": {holding + "while (n--) {" + send + reads + "a[0] = n; }", "allocates toDevice loop toDevice kernelReads hostWrites(device) endLoop(device) frees"},
		"stale in later iterations":  {holding + "while (n--) {" + reads + "a[0] = n; }", "allocates toDevice loop kernelReads hostWrites(device) again(device) kernelReads!fault(device) hostWrites(device) endLoop(device) frees"},
		"mapped in each iteration":   {"while (n--) {" + holding + reads + "}", "loop allocates toDevice kernelReads frees again allocates toDevice!resent kernelReads frees endLoop"},
		"declared in each iteration": {"while (n--) { int a[8] = {n};" + holding + reads + "}", "loop allocates toDevice kernelReads frees endLoop"},
		"a piece in each iteration":  {holding + "for (int k = 0; k < 8; k++) {\n#pragma omp target update to(a[k:1])\n}", "allocates toDevice loop toDevice endLoop frees"},
		"held by an outer construct": {holding + holding + reads, "allocates toDevice keeps kernelReads frees"},
	} {
		set := gather(t, "a.c", "void unseen(int *);\nint main(int n, char **v) { int a[8], b[8];"+c.body+"\nreturn 0; }")
		if got := story(set, "a"); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", name, got, c.want)
		}
	}
}

func TestRuntimeTimelines(t *testing.T) {
	const (
		in  = "cudaMemcpy(d, h, 32, cudaMemcpyHostToDevice);"
		out = "cudaMemcpy(h, d, 32, cudaMemcpyDeviceToHost);"
	)
	for name, c := range map[string]struct{ body, want string }{
		"correct":                 {"h[0] = 1;" + in + "add<<<1, 8>>>(d);" + out + "n = h[0];", "allocates hostWrites toDevice kernelUpdates(host) toHost hostReads"},
		"not copied back":         {in + "add<<<1, 8>>>(d); n = h[0];", "allocates toDevice kernelUpdates(host) hostReads!readsOld(host)"},
		"not sent":                {in + "h[0] = 1; copy<<<1, 8>>>(e, d);", "allocates toDevice hostWrites(device) kernelReads!readsOld(device)"},
		"copied back unchanged":   {in + "copy<<<1, 8>>>(e, d);" + out, "allocates toDevice kernelReads toHost!idle"},
		"an unseen kernel":        {in + "unseen<<<1, 8>>>(d);" + out, "allocates toDevice unseen toHost"},
		"either buffer":           {in + "add<<<1, 8>>>(n ? d : e);" + out, "allocates toDevice unseen toHost"},
		"filled":                  {in + "cudaMemset(d, 0, 32);" + in, "allocates toDevice fills(host) toDevice"},
		"overwritten from afar":   {in + "cudaMemcpy(h, e, 32, cudaMemcpyDeviceToHost);" + in, "allocates toDevice hostWrites(device) toDevice"},
		"a longer copy":           {"cudaMemcpy(d, h, 16, cudaMemcpyHostToDevice);" + in, "allocates toDevice toDevice"},
		"the result is elsewhere": {in + "add<<<1, 8>>>(d); n = h[0]; cudaMemcpy(g, d, 32, cudaMemcpyDefault);", "allocates toDevice kernelUpdates(host) hostReads(host) toHost"},
		"never read":              {"copy<<<1, 8>>>(d, e); cudaFree(d);", "allocates kernelWrites!unread frees"},
		"read as either buffer":   {"copy<<<1, 8>>>(d, e); copy<<<1, 8>>>(e, n ? d : e); cudaFree(d);", "allocates kernelWrites frees"},
		"swapped in a loop":       {"int *p = d, *q = e; while (n--) { copy<<<1, 8>>>(p, q); int *t = p; p = q; q = t; } cudaFree(d);", "allocates unseen frees"},
		"only on the device":      {"add<<<1, 8>>>(d); cudaFree(d);", "allocates kernelUpdates frees"},
	} {
		set := gather(t, "a.cu", `#include <stdlib.h>
__global__ void add(int *a) { a[threadIdx.x]++; }
__global__ void copy(int *to, const int *from) { to[threadIdx.x] = from[threadIdx.x]; }
__global__ void unseen(int *a);
int main(int n, char **v) { int *h = (int *)malloc(32), *g = (int *)malloc(32), *d, *e; cudaMalloc(&d, 32); cudaMalloc(&e, 32);
`+c.body+"return n; }")
		if got := story(set, "d"); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", name, got, c.want)
		}
	}
}

func TestKernelTables(t *testing.T) {
	set := gather(t, "a.cu", `__constant__ float scale;
__global__ void k(float *out, int n) { __shared__ float tile[8]; int t = threadIdx.x; tile[t] = scale; out[t] = tile[t] * n; }
void run() { float *d; cudaMalloc(&d, 32); k<<<1, 8>>>(d, 3); }`)
	var got []string
	for _, table := range set.Tables {
		for _, row := range table.Rows {
			got = append(got, fmt.Sprintf("%s %s: %s, %s", table.Title, row.Name, row.Sharing, row.Use))
		}
	}
	want := []string{"kernel out: data shared by the grid, data written", "kernel n: private, ", "kernel scale: shared by the grid, read",
		"kernel tile: shared by the block, read and written", "kernel t: private, ", "launch d: data shared by the grid, data written", "launch 3: private, "}
	if !slices.Equal(got, want) {
		t.Errorf("got\n%s", strings.Join(got, "\n"))
	}
}

// A transfer moves nothing new only if no way of writing the array stands before it.
func TestNoWriteIsOverlooked(t *testing.T) {
	check := func(name, format, array string, writes ...string) {
		for _, write := range append(writes, "") {
			got := story(gather(t, name, strings.ReplaceAll(format, "WRITE", write)), array)
			if strings.Count(got, "toDevice") < 2 || strings.Contains(got, "!idle") != (write == "") {
				t.Errorf("%s, after %q: %s", name, write, got)
			}
		}
	}
	const prelude = `#include <algorithm>
#include <cstdio>
#include <cstring>
#include <numeric>
#include <vector>
void unseen(int *); void later(); int *kept; void set(int &x) { x = 1; }
struct Pair { int x, y; };
`
	writes := []string{"h[n] = 1;", "memset(h, 0, 32);", "memcpy(h, g, 32);", "fread(h, 4, 8, stdin);", `scanf("%d", h + 1);`, "std::fill(h, h + 8, 1);",
		"std::sort(h, h + 8);", "std::iota(h, h + 8, 0);", "std::copy(g, g + 8, h);", "std::swap(h[0], g[0]);", "unseen(h);", "kept = h; later();", "set(h[2]);",
		"(n ? h : g)[0] = 1;", "for (int *p = h; p < h + 8; p++) *p = 0;", "[&] { h[0]++; }();", "*(Pair *)h = Pair{1, 2};", "int *both[] = {h, g}; both[n][0] = 1;",
		"std::for_each(h, h + 8, [](int &x) { x = 0; });", "undeclared(h);", "\n#pragma omp parallel for\nfor (int i = 0; i < 8; i++) h[i] = i;\n"}
	const copyIn = "cudaMemcpy(d, h, 32, cudaMemcpyHostToDevice);"
	for declaration, more := range map[string][]string{
		"int h[8];": {"for (int &x : h) x = 0;"}, "int *h = new int[8];": nil,
		"std::vector<int> v(8); int *h = v.data();": {"v[1] = 2;", "for (int &x : v) x = 0;", "std::fill(v.begin(), v.end(), 1);"},
	} {
		start := prelude + "int main(int n, char **) { int g[8] = {}, *d;" + declaration
		check("a.cu", start+"cudaMalloc(&d, 32);"+copyIn+"WRITE"+copyIn+"}", "d", slices.Concat(writes, more)...)
		check("a.cpp", start+"\n#pragma omp target enter data map(to: h[0:8])\nWRITE\n#pragma omp target update to(h[0:8])\n}", "h", slices.Concat(writes, more)...)
	}
	const copyVector = "cudaMemcpy(d, v.data(), 32, cudaMemcpyHostToDevice);"
	check("a.cu", prelude+"int main(int n, char **) { std::vector<int> v(8), w(8, n); int *d; cudaMalloc(&d, 32);"+copyVector+"WRITE"+copyVector+"}", "d",
		"v.assign(8, 1);", "v = w;", "v.swap(w);", "std::swap(v, w);", "v.clear(); v.resize(8);", "v.insert(v.begin(), 1);", "v.back() = 1;")
	const copyPair = "cudaMemcpy(d, &p, 8, cudaMemcpyHostToDevice);"
	check("a.cu", prelude+"int main(int n, char **) { Pair p{}, q{n, n}, *d; cudaMalloc(&d, 8);"+copyPair+"WRITE"+copyPair+"}", "d", "p.x = n;", "p = q;", "p = {1, 2};", "set(p.y);")
	check("a.f90", "program p\nreal :: a(8)\n!$acc enter data copyin(a)\nWRITE\n!$acc update device(a)\nend\n", "a",
		"a = 0", "a(2:3) = 1", "read *, a", "call unseen(a)", "call random_number(a)", "where (a > 0) a = 0", "forall (i = 1:8) a(i) = i")
}
