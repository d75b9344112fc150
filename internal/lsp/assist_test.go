package lsp_test

import (
	"slices"
	"strings"
	"testing"
)

func TestCompletionInFortran(t *testing.T) {
	const head, loop = "subroutine f(n)\nn = 1\n", "\ndo i = 1, n\nend do\nend\n"
	for _, test := range []struct{ name, text, has, lacks string }{
		{"a.f90", head + "!$omp par|" + loop, "parallel do", "parallel for"},
		{"a.f90", head + "!$omp |" + loop, "workshare", "begin declare target"},
		{"a.f90", head + "!$OMP PARALLEL DO &\n!$OMP& NUM_THREADS(2) |" + loop, "schedule", "num_threads"},
		{"a.f90", head + "!$acc loop reduction(|" + loop, ".and.", "&&"},
		{"a.f", "      subroutine f(n)\nc$omp do\nc$omp+ |\n      end\n", "collapse", "map"},
	} {
		var items []struct{ Label string }
		start(t, nil).ask("completion", test.name, test.text, &items)
		if !slices.Contains(items, struct{ Label string }{test.has}) || slices.Contains(items, struct{ Label string }{test.lacks}) {
			t.Errorf("%q: want %q and no %q among %v", test.text, test.has, test.lacks, items)
		}
	}
}

func TestHoverInFortran(t *testing.T) {
	var hover struct{ Contents struct{ Value string } }
	start(t, nil).ask("hover", "a.f90", "subroutine f(a)\nreal a(9)\n!$omp parallel\ndo I = 1, 9\na(|I) = 0\nend do\n!$omp end parallel\nend\n", &hover)
	if !strings.Contains(hover.Contents.Value, "**private**") {
		t.Errorf("got %q", hover.Contents.Value)
	}
}

func TestCompletion(t *testing.T) {
	const function = "void f(int n, int *a) {\n"
	const loop = "\nfor (int i = 0; i < n; i++) a[i] = 0;\n"
	for _, test := range []struct{ text, has, lacks, flags string }{
		{"#pragma omp |\nint x;", "declare target,threadprivate", "parallel,barrier", ""},
		{function + "#pragma omp par|" + loop + "}", "parallel,parallel for,barrier", "section,requires", ""},
		{function + "#pragma omp teams\n{\n#pragma omp |" + loop + "}}", "distribute,parallel", "single,barrier", ""},
		{function + "#pragma omp target enter |\n}", "data", "map,parallel", ""},
		{function + "#pragma omp parallel |" + loop + "}", "for,for simd,num_threads", "schedule,map", ""},
		{function + "#pragma omp parallel for \\\n num_threads(2) |" + loop + "}", "schedule,private,order", "num_threads,nowait,simd", ""},
		{function + "#pragma omp for |" + loop + "}", "schedule", "order,allocate", `"-fopenmp-version=45"`},
		{function + "#pragma omp for schedule(|" + loop + "}", "static,monotonic", "private", ""},
		{function + "#pragma omp target map(to, |)" + loop + "}", "always", "from,to", ""},
		{function + "#pragma omp target map(to: |)" + loop + "}", "", "always,from", ""},
		{function + "#pragma acc loop seq |" + loop + "}", "collapse", "auto,independent", ""},
		{function + "#pragma acc parallel device_type(nvidia) |" + loop + "}", "num_gangs", "copy", ""},
		{function + `_Pragma("omp simd reduction(|")` + loop + "}", "+,max", "safelen", ""},
		{function + "int omp = |", "", "parallel", ""},
	} {
		var items []struct{ Label string }
		start(t, nil, ".hpcvet.toml", "flags = ["+test.flags+"]").ask("completion", "a.c", test.text, &items)
		for _, word := range strings.FieldsFunc(test.has+","+test.lacks, func(r rune) bool { return r == ',' }) {
			offered := slices.Contains(items, struct{ Label string }{word})
			if offered != slices.Contains(strings.Split(test.has, ","), word) {
				t.Errorf("%q: %s offered: %v", test.text, word, offered)
			}
		}
	}
}

func TestHover(t *testing.T) {
	const function = "void f(int n, double *a) {\ndouble sum = 0;\n"
	const kernel = "__device__ int leaf(int);\n__device__ int middle() { return leaf(1); }\n__global__ void k() { __shared__ int s; s = middle(); }\n"
	for _, test := range []struct{ name, text, want string }{
		{"a.c", function + "#pragma omp parallel for\nfor (int i = 0; i < n; i++) s|um += a[i];\n}", "`sum` is **shared** in `parallel for` on line 3"},
		{"a.c", function + "#pragma omp parallel reduction(+: |sum)\nsum++;\n}", "**reduction(+)**"},
		{"a.c", function + "#pragma omp target map(to: a[0:n])\n#pragma omp parallel\n#pragma omp critical\n|a[0]++;\n}", "in `target` on line 3, with the mapping **copied in"},
		{"a.c", function + "#pragma acc parallel\n|sum = 1;\n}", "**firstprivate**"},
		{"a.c", function + "s|um = 1;\n}", ""},
		{"a.cu", strings.Replace(kernel, "leaf(1)", "l|eaf(1)", 1), "execution space **device**"},
		{"a.cu", strings.Replace(kernel, "s = ", "|s = ", 1), "lives in **shared** memory"},
		{"a.cu", "inline __host__ __device__ int |both() { return 1; }\n__global__ void k() { both(); }", "through `k` → `both`"},
	} {
		var hover struct{ Contents struct{ Value string } }
		start(t, nil).ask("hover", test.name, test.text, &hover)
		if got := hover.Contents.Value; !strings.Contains(got, test.want) || test.want == "" && got != "" {
			t.Errorf("%q:\n got %s\nwant %s", test.text, got, test.want)
		}
	}
}
