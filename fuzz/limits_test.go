package fuzz_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/hpcvet/hpcvet"
	"github.com/hpcvet/hpcvet/internal/driver"
)

// extreme is an input far beyond real code. Limit is part of the error that it
// gets, or "" if it is checked to the end.
type extreme struct {
	name, limit string
	text        func() string
}

const deep = 100_000

// nested returns a text with open and close repeated around the middle.
func nested(before, open, middle, close, after string) func() string {
	return func() string {
		return before + strings.Repeat(open, deep) + middle + strings.Repeat(close, deep) + after
	}
}

// chain returns a text with n lines, each of which has its number and the one before.
func chain(first, line string, n int, last string) func() string {
	return func() string {
		var b strings.Builder
		for i := range n {
			fmt.Fprintf(&b, line+"\n", i+1, i)
		}
		return first + "\n" + b.String() + last
	}
}

func repeated(before, piece string, n int, after string) func() string {
	return func() string { return before + strings.Repeat(piece, n) + after }
}

// line returns a text of 50 MB.
func line(before, piece, after string) func() string {
	return repeated(before, piece, 50<<20/len(piece), after)
}

func just(text string) func() string { return func() string { return text } }

const (
	inKernel = "__global__ void k(int *p, int x) {\n"
	inRegion = "void f(int *p, int x) {\n#pragma omp parallel\n{\n"
)

var extremes = []extreme{
	{"macro bomb", "expanding A40", chain("#define A0 x", "#define A%d A%[2]d A%[2]d", 40, "A40")},
	{"empty macro bomb", "expanding A40", chain("#define A0", "#define A%d A%[2]d A%[2]d", 40, "A40")},
	{"argument bomb", "expanding A40", chain("#define A0(x) x x", "#define A%d(x) A%[2]d(A%[2]d(x))", 40, "A40(1)")},
	{"paste bomb", "expanding A40", chain("#define A0(x) x", "#define A%d(x) A%[2]d(x##x)", 40, "A40(a)")},
	{"string bomb", "expanding A40", chain("#define A0(x) x", "#define A%d(x) A%[2]d(#x)", 40, "A40(a)")},
	{"include cycle", "include depth", just(`#include "main.cu"`)},
	{"include bomb", "#include lines", just("#if __INCLUDE_LEVEL__ < 40\n#include \"main.cu\"\n#include \"main.cu\"\n#endif")},
	{"nested invocations", "expanding F", nested("#define F(x) x\n", "F(", "1", ")", "")},
	{"nested conditionals", "", nested("", "#if 1\n", "int x;\n", "#endif\n", "")},
	{"long line of tokens", "number of tokens", line("int x = ", "1+", "1;")},
	{"long comment", "", line("/* ", "x", " */")},
	{"long string", "", line(`const char *s = "`, "x", `";`)},
	{"long name", "", line("int ", "x", ";")},

	{"parentheses", "nesting", nested(inKernel+"x = ", "(", "1", ")", ";}")},
	{"unclosed parentheses", "nesting", nested(inKernel, "(", "", "", "")},
	{"subscripts", "nesting", nested(inKernel+"x = ", "p[", "1", "]", ";}")},
	{"blocks", "nesting", nested(inKernel, "{", "", "}", "}")},
	{"initialisers", "nesting", nested("int x = ", "{", "1", "}", ";")},
	{"declarators", "nesting", nested("int ", "(", "x", ")", ";")},
	{"namespaces", "nesting", nested("", "namespace n {", "", "}", "")},
	{"classes", "nesting", nested("", "struct {", "", "} m;", "")},
	{"lambdas", "nesting", nested(inKernel, "[&]{", "", "};", "}")},
	{"template arguments", "nesting", nested("template <class T> struct A {};\n", "A<", "int", ">", " a;")},
	{"unary operators", "nesting", nested(inKernel+"x = ", "!", "x", "", ";}")},
	{"assignments", "nesting", nested(inKernel, "x = ", "x", "", ";}")},
	{"else if", "nesting", nested(inKernel, "if (x) ; else ", ";", "", "}")},
	{"directives", "nesting", nested(inRegion, "#pragma omp parallel\n", ";", "", "}}")},
	{"brackets in a clause", "nesting", nested(inRegion+"#pragma omp task if(", "(", "x", ")", ")\n;}}")},
	{"metadirectives", "nesting", nested(inRegion+"#pragma omp ", "metadirective otherwise(", "", ")", "\n;}}")},
	{"endless sum", "operand", nested(inKernel+"p[0] = ", "x + ", "x", "", ";}")},
	{"postfix operators", "nesting", nested(inKernel+"p", "[0]", "", "", ";}")},
	{"sum in a kernel", "", repeated(inKernel+"p[0] = ", "x + ", 49_000, "x;}")},
	{"sum in a region", "", repeated(inRegion+"p[0] = ", "x + ", 49_000, "x;}}")},
	{"pointers", "", nested("int ", "*", "x", "", ";")},
	{"comparisons", "", repeated(inKernel+"x = ", "unknown < ", 49_000, "x;}")},

	{"endless class template", "template", just("template <int N> struct A : A<N + 1> {};\nA<0> a;")},
	{"endless function template", "template", just("template <class T> void f(T t) { f(&t); }\nvoid g() { f(1); }")},
	{"doubling pack", "pack expansions", just("template <class... T> struct A : A<T..., T...> {};\nA<int> a;")},
	{"growing pack", "pack expansions", just("struct S { template <class... T> using A = typename S::template A<int, int, T...>; A<> a; };")},
	{"branching template", "", just("template <class T> struct B {};\ntemplate <class T> void f() { f<T *>(); f<B<T>>(); }\nvoid g() { f<int>(); }")},
	{"doubling type", "", chain("template <class A, class B> struct P {};\ntypedef int T0;", "typedef P<T%[2]d, T%[2]d> T%[1]d;", 60, "__global__ void k(T60 t) {}")},
	{"doubling function type", "function type", chain("typedef int T0;", "typedef void (*T%d)(T%[2]d, T%[2]d);", 60, "void f(T60 t) { f(t); }")},
	{"doubling class", "", chain("struct S0 { int x; };", "struct S%d { S%[2]d a, b; };", 60, "__global__ void k(S60 *p) { S60 s = *p; int a[sizeof s]; }")},
	{"diamonds", "", chain("struct S0 { int x; };", "struct L%[1]d : virtual S%[2]d {}; struct R%[1]d : virtual S%[2]d {}; struct S%[1]d : L%[1]d, R%[1]d {};", 60, "void f(S60 s) { s.x = s.y; }")},
	{"endless constexpr", "", just("constexpr int f(int n) { while (n) {} return f(n) + f(n); }\nint a[f(0)], b[f(1)];")},
	{"doubling calls", "", chain("__device__ void f0(int *p) { p[0]++; }", "__device__ void f%d(int *p) { f%[2]d(p); f%[2]d(p + 1); }", 60, "__global__ void k(int *p) { f60(p); }")},
}

const inProcedure = "subroutine s(a, x)\nreal a(9)\n"

var fortranExtremes = []extreme{
	{"macro bomb", "limit", chain("#define A0 x", "#define A%d A%[2]d A%[2]d", 40, "A40")},
	{"includes itself", "depth of included files", just("include 'main.f90'\n")},
	{"parentheses", "depth of nesting", nested(inProcedure+"x = ", "(", "1", ")", "\nend")},
	{"subscripts", "depth of nesting", nested(inProcedure+"x = ", "a(", "1", ")", "\nend")},
	{"constructors", "depth of nesting", nested(inProcedure+"a = ", "[", "1", "]", "\nend")},
	{"loops", "depth of nesting", nested(inProcedure, "do i = 1, 2\n", "", "end do\n", "end")},
	{"regions", "depth of nesting", nested(inProcedure, "!$omp parallel\n", "", "!$omp end parallel\n", "end")},
	{"interfaces", "depth of nesting", nested("", "subroutine s\ninterface\n", "", "end interface\nend\n", "")},
	{"else if", "depth of nesting", repeated(inProcedure+"if (x > 0) then\n", "else if (x > 0) then\n", deep, "end if\nend")},
	{"sum", "length of an operand", repeated(inProcedure+"x = 1", " + 1", deep, "\nend")},
	{"tokens", "number of tokens", line(inProcedure+"call f(", "1,", "1)\nend")},
	{"continued directive", "", repeated(inProcedure+"!$omp parallel &\n", "!$omp& if(.true.) &\n", deep/10, "!$omp\n!$omp end parallel\nend")},
	{"unmatched ends", "", repeated(inProcedure+"x = 1\n", "!$omp end do\nend do\n", deep, "end")},
	{"doubling constants", "", chain("integer, parameter :: c0 = 1", "integer, parameter :: c%d = c%[2]d + c%[2]d", 10_000, "end")},
	{"modules in a row", "", chain("module m0\nend", "module m%d\nuse m%[2]d\nuse m%[2]d\nend", 1000, "use m1000\nx = y\nend")},
}

func TestFortranExtremes(t *testing.T) { testExtremes(t, "main.f90", fortranExtremes) }

func TestExtremes(t *testing.T) { testExtremes(t, "main.cu", extremes) }

func testExtremes(t *testing.T, name string, extremes []extreme) {
	if testing.Short() {
		t.Skip("the inputs are large")
	}
	for _, e := range extremes {
		t.Run(e.name, func(t *testing.T) {
			_, err := driver.CheckText(hpcvet.Checks(), name, e.text())
			if e.limit == "" && err != nil || e.limit != "" && (err == nil ||
				!strings.Contains(err.Error(), e.limit) || !strings.Contains(err.Error(), name+":")) {
				t.Errorf("got the error %.200v, want a limit on %q", err, e.limit)
			}
		})
	}
}

// BenchmarkExtremes shows what each input costs.
func BenchmarkExtremes(b *testing.B) {
	for _, e := range extremes {
		b.Run(e.name, func(b *testing.B) {
			text := e.text()
			b.ReportAllocs()
			for b.Loop() {
				driver.CheckText(hpcvet.Checks(), "main.cu", text)
			}
		})
	}
}
