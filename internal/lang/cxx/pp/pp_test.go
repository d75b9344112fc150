package pp

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/lang/token"
	"github.com/hpcvet/hpcvet/internal/source/textfile"
)

var (
	cxx    = front.Options{Language: front.CXX, Directives: front.OpenMP}
	cuda   = front.Options{Language: front.CXX, GPU: front.CUDA, Compiler: front.NVCC, Sides: front.BothSides}
	plainC = front.Options{Language: front.C}
)

// inMemory preprocesses /p/main. The headers are pairs of a path and a text.
func inMemory(config Config, text string, headers ...string) (*Output, error) {
	files := map[string]string{"/p/main": text}
	for i := 0; i < len(headers); i += 2 {
		files[headers[i]] = headers[i+1]
	}
	config.Cache = &Cache{Overlay: func(path string) ([]byte, bool) {
		text, ok := files[path]
		return []byte(text), ok
	}}
	return Run("/p/main", &config)
}

func run(t *testing.T, options front.Options, text string, headers ...string) *Output {
	t.Helper()
	out, err := inMemory(Config{Options: options, IncludeDirs: []string{"/a", "/b"}, SystemDirs: []string{"/sys1"}}, text, headers...)
	if err != nil {
		t.Fatal(err)
	}
	return out
}

// spelled writes directives in «», and a ? before each doubtful token.
func spelled(out *Output) string {
	var words []string
	for _, t := range out.Tokens[1 : len(out.Tokens)-1] {
		switch {
		case t.Kind == token.DirectiveStart:
			t.Text = "«" + t.Text
		case t.Kind == token.PragmaEnd:
			t.Text = "»"
		}
		if t.Flags&token.Doubtful != 0 {
			t.Text = "?" + t.Text
		}
		words = append(words, t.Text)
	}
	return strings.Join(words, " ")
}

func TestExpansion(t *testing.T) {
	for name, test := range map[string][2]string{
		"object":              {"#define A B + 1\n#define B 2\nA\n#undef B\nA", "2 + 1 B + 1"},
		"recursion":           {"#define A A B\n#define B A\nA B", "A A A B"},
		"painted stays":       {"#define I(x) x\n#define R R r\nI(I(R))", "R r"},
		"name alone":          {"#define F(x) [x]\nF + F\n(1)", "F + [ 1 ]"},
		"call past the end":   {"#define G(x) <x>\n#define F G\nF(1) F", "< 1 > G"},
		"open paren":          {"#define G(x, y) x y\n#define F G(1,\nF 2)", "1 2"},
		"nested commas":       {"#define F(a, b) b a\nF((1, 2), )", "( 1 , 2 )"},
		"wrong count":         {"#define F(a, b) a\n#define N 1\nF(N) F(1, 2, 3)", "F ( 1 ) F ( 1 , 2 , 3 )"},
		"unclosed":            {"#define F(a) a\nF(1; x", "F ( 1 ; x"},
		"stringify":           {"#define S(x) #x\nS( a  +\n\"b\\n\" '\"' ) S()", `"a + \"b\\n\" '\"'" ""`},
		"stringify twice":     {"#define S(x) #x\n#define X(x) S(x)\n#define N 4\nS(N) X(a-N N)", `"N" "a-4 4"`},
		"paste":               {"#define P(a, b) a ## b\n#define xy 1\nP(x, y) P(, y) P(x, ) P(,) P(+, =) P(1, e) P(L, 'c')", "1 y x += 1e L'c'"},
		"paste three":         {"#define P(a, b, c) a##b##c\nP(1,,3) P(,,3) P(a b, c, d e)", "13 3 a bcd e"},
		"bad paste":           {"#define P(a, b) a##b\nP(/, /) P(x, ::)", "/ / x ::"},
		"variadic":            {"#define V(a, ...) a(__VA_ARGS__)\n#define N(r...) r\nV(f) V(f, 1, 2) N(1, 2)", "f ( ) f ( 1 , 2 ) 1 , 2"},
		"GNU comma":           {"#define V(a, ...) (a, ##__VA_ARGS__)\nV(1) V(1, 2) V(1,)", "( 1 ) ( 1 , 2 ) ( 1 , )"},
		"optional":            {"#define E\n#define V(a, ...) a __VA_OPT__((, a))\nV(1) V(2, E) V(3, x)", "1 2 3 ( , 3 )"},
		"optional operand":    {"#define V(a, ...) a##__VA_OPT__(b c)##d #__VA_OPT__(a)\nV(x) V(x, 1)", `xd "" xb cd "x"`},
		"optional ends empty": {"#define V(e, ...) __VA_OPT__(a e##e)##b\nV(, 1)", "a b"},
		"in arguments":        {"#define F(x) x x\nF(\n#ifdef F\n1\n#else\n2\n#endif\n)", "1 1"},
		"places":              {"#define L __LINE__\n\nL __COUNTER__ __COUNTER__\n#line 70 \"g.y\"\nL __FILE_NAME__", `3 0 1 70 "g.y"`},
		"splices":             {"#def\\\nine A 1\\  \r\n2\nA // c\\\nd\n\"x\\\ny\"", `12 "xy"`},
		"literals":            {"R\"x(a\n#if )\")x\" 1'000 1e+3f u8\"s\"_id \"%\"PRId", "R\"x(a\n#if )\")x\" 1'000 1e+3f u8\"s\"_id \"%\" PRId"},
		"digraphs":            {"%:define A(x) x%:%:1\nA(b) <% a<::b> <::>", "b1 <% a < :: b > <: :>"},
		"angles":              {"a>>=b k<<<1>>>() x and y", "a > > = b k << < 1 > > > ( ) x && y"},
		"carriage returns":    {"#define A 1\rA // c\rA", "1 1"},
		"wide blanks":         {"\u00A0#pragma\u00A0omp\u2003a(1\u3000)\né\uFEFFx", "«omp a ( 1 ) » é x"},
		"dead text":           {"#if 0\ndon't\n#if 1\n#else\n#endif\n#elif 1\na\n#else\nb\n#endif\n#error no\n#endif\nc", "a c"},
		"elifdef":             {"#ifdef X\n#elifndef Y\na\n#endif\n#if 1\nb", "a b"},
		"push and pop":        {"#define A 1\n#pragma push_macro(\"A\")\n#undef A\nA\n#pragma pop_macro(\"A\")\nA", "A 1"},
		"directive":           {"#define N 4\n#pragma omp for collapse(N)\n#pragma acc loop\nx", "«omp for collapse ( 4 ) » x"},
		"operator":            {"#define O(x) _Pragma(#x)\n#define N 4\nO(omp a(N, \"s\")) __pragma(omp b(N))", `«omp a ( 4 , "s" ) » «omp b ( 4 ) »`},
		"pragma argument":     {"#define T(x) { x x }\nT(a\n#pragma omp p(1, 2)\n)", "{ a «omp p ( 1 , 2 ) » a «omp p ( 1 , 2 ) » }"},
		"predefined":          {"__cplusplus _OPENMP _OPENACC __SIZE_TYPE__", "201703L 202411 _OPENACC long unsigned int"},
	} {
		if got := spelled(run(t, cxx, test[0])); got != test[1] {
			t.Errorf("%s:\n got %s\nwant %s", name, got, test[1])
		}
	}
}

func TestConditions(t *testing.T) {
	for _, condition := range []string{
		"1 + 2 * 3 == 7", "-1 > 0u", "-1 < 0x80000000", "(1 ? -1 : 0u) > 0", "7 % 4 == 3 && -7 / 2 == -3", "1 << 40 >> 39 == 2",
		"1 || 1 / 0", "'a' == 97", "true and not false", "defined A && defined(A) && !defined B", "HAS", "!B", "0 ? 0 : 0 ? 0 : 1",
		`__has_include("h") && !__has_include(<none.h>)`, "__has_attribute(__aligned__) && __has_builtin(__builtin_expect)",
		"__has_cpp_attribute(nodiscard) >= 201603 && !__has_feature(address_sanitizer)", "(~0 & 6 | 1 ^ 3) >= 6",
	} {
		text := fmt.Sprintf("#define A\n#define HAS defined(A)\n#if %s\nyes\n#endif\n#if !(%[1]s)\nno\n#endif", condition)
		if got := spelled(run(t, cxx, text, "/p/h", "")); got != "yes" {
			t.Errorf("%s: got %q", condition, got)
		}
	}
}

func TestIncludes(t *testing.T) {
	out := run(t, cxx, "#include \"g.h\"\n#include \"g.h\"\n#define H <d//o.h>\n#include <d//o.h>\n#include <d/o.h>\n"+
		"#define N <n.h>\n#include N\n#include <s.h>\n#include <gone.h>\n#embed \"e\" limit(2) suffix(;)\n",
		"/p/g.h", "#ifndef G\n#define G\ng\n#endif", "/a/d/o.h", "#pragma once\no", "/a/n.h", "a\n#include_next <n.h>",
		"/b/n.h", "b", "/sys1/s.h", "s\n#include \"lost.h\"", "/p/e", "ABC")
	if got := spelled(out); got != "g o a b s 65 , 66 ;" {
		t.Errorf("got %s", got)
	}
	if out.Origin(1) != front.ProjectHeader || out.Origin(5) != front.SystemHeader || len(out.Files) != 6 {
		t.Errorf("origins %d and %d, files %v", out.Origin(1), out.Origin(5), out.Files)
	}
	if len(out.Missing) != 2 || out.Missing[1].Line != 9 || out.Incomplete {
		t.Errorf("missing %v, incomplete %v", out.Missing, out.Incomplete)
	}
}

func TestFlags(t *testing.T) {
	config := Config{Macros: []string{"DA", "DB=2", "DF(x)=-x", "DC", "UC", "U__linux__", "DE="}, ForcedIncludes: []string{"f.h"}}
	out, err := inMemory(config, "A B F(1) C __linux__ E G", "/p/f.h", "#define G g\nf")
	if err != nil || spelled(out) != "f 1 2 - 1 C __linux__ g" {
		t.Errorf("got %s, %v", spelled(out), err)
	}
}

func TestDoubt(t *testing.T) {
	const text = `#ifndef EARLY
a
#endif
#include "config.h"
#include "g.h"
#ifdef GPU
#define HD __device__
#else
#define HD
#define N 1
b
#endif
HD c d N
#if defined(GPU) || __cplusplus
e
#endif
#ifndef _WIN32
f
#endif`
	out := run(t, cxx, text, "/p/g.h", "#if !defined(G)\n#define G\ng\n#endif")
	if got := spelled(out); got != "a g ?b ?c d ?1 e f" || !out.Incomplete {
		t.Errorf("got %s, incomplete %v", got, out.Incomplete)
	}
}

func TestKeywords(t *testing.T) {
	for _, test := range []struct {
		options front.Options
		text    string
		kind    token.Kind
	}{
		{plainC, "class", token.Ident}, {plainC, "bool", token.Bool}, {plainC, "and", token.Ident}, {plainC, "restrict", token.Restrict},
		{front.Options{Standard: 2011}, "bool", token.Ident}, {cxx, "restrict", token.Ident}, {cxx, "requires", token.Requires},
		{front.Options{Language: front.CXX, Standard: 2017}, "requires", token.Ident}, {cxx, "__inline__", token.Inline},
		{cuda, "#ifdef __device__\n__device__\n#endif", token.GPUAttr}, {cuda, "#define __device__ int\n__device__", token.Int},
		{cxx, "__global__", token.Ident},
	} {
		if got := run(t, test.options, test.text).Tokens[1].Kind; got != test.kind {
			t.Errorf("%s: got kind %d, want %d", test.text, got, test.kind)
		}
	}
}

func TestSides(t *testing.T) {
	const text = "a\n#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 700\nb c\n#endif\n#ifdef __CUDA_ARCH__\n#endif\n#pragma nv_exec_check_disable"
	device := cuda
	device.Sides = front.DeviceSide
	if host := run(t, cuda, text); spelled(host) != "a exec_check_disable" || !host.SideDependent {
		t.Errorf("host: %s, dependent %v", spelled(host), host.SideDependent)
	}
	tests := run(t, device, text).MacroTests
	if len(tests) != 2 || !tests[0].ByValue || tests[1].ByValue || tests[0].Chosen.First.Token() != 2 || tests[0].Chosen.Last.Token() != 3 {
		t.Errorf("device: %+v", tests)
	}
	if run(t, cuda, "#define A __CUDA_ARCH__\n#if 0\n__CUDA_ARCH__\n#endif").SideDependent {
		t.Error("an unused mention makes the unit depend on the side")
	}
}

func TestLocate(t *testing.T) {
	out := run(t, cxx, "\uFEFF#define M(x) x + y\n  M(\nz) lo\\\nng\n# pragma omp a\n_Pragma(\"omp bc\")\n#line 9 \"g.y\"\n\n q")
	var got []string
	for i := 1; i < len(out.Tokens)-1; i++ {
		at := out.Locate(front.MakePos(i, 0))
		got = append(got, fmt.Sprintf("%s:%d:%d %d:%d+%d%s", filepath.Base(at.Path), at.Line, at.Column,
			at.Spelling.Line, at.Spelling.Column, at.Length, at.Macro))
	}
	const want = "main:2:3 3:1+1M, main:2:3 1:16+1M, main:2:3 1:18+1M, main:3:4 3:4+6, " +
		"main:5:1 5:1+12, main:5:14 5:14+1, main:5:15 5:15+0, main:6:1 6:1+7, main:6:14 6:14+2, main:6:16 6:16+0, g.y:10:2 9:2+1"
	if strings.Join(got, ", ") != want {
		t.Errorf("got %s", strings.Join(got, ", "))
	}
	if text := out.Text(front.Span{First: front.MakePos(1, 0), Last: front.MakePos(4, 0)}); text != "z + y long" {
		t.Errorf("got text %q", text)
	}
}

func TestAppendModel(t *testing.T) {
	out := run(t, cxx, "#define f g\n")
	first := out.AppendModel("__device__ A<B<int>> f();")
	if model := out.Tokens[first:]; len(model) != 13 || model[0].Kind != token.GPUAttr || model[8].Text != "f" ||
		model[12].Kind != token.EOF || out.Origin(first) != front.ModelHeader {
		t.Errorf("got %v", model)
	}
}

func TestLimits(t *testing.T) {
	doubling := "#define A0 x\n"
	for i := range 40 {
		doubling += fmt.Sprintf("#define A%d A%d A%[2]d\n", i+1, i)
	}
	for what, text := range map[string]string{
		"include depth":       `#include "main"`,
		"expanding A40":       doubling + "A40",
		"macro invocations":   "#define F(x) x\n" + strings.Repeat("F(", 1100) + strings.Repeat(")", 1100),
		"nesting of a condit": "#if " + strings.Repeat("(", 2000),
	} {
		_, err := inMemory(Config{}, text)
		if limit, ok := errors.AsType[*token.LimitError](err); !ok || !strings.Contains(limit.What, what) || limit.At.Path != "/p/main" {
			t.Errorf("%s: got %v", what, err)
		}
	}
	if _, err := inMemory(Config{}, "\x7fELF\x00\x00"); !errors.Is(err, textfile.ErrBinary) {
		t.Errorf("binary file: got %v", err)
	}
}

func TestCache(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.h")
	var cache Cache
	read := func(written string) string {
		if err := os.WriteFile(path, []byte(written), 0o600); err != nil {
			t.Fatal(err)
		}
		text, _ := cache.Text(path)
		return text
	}
	if first, second := read("one"), read("other"); first != "one" || second != "one" {
		t.Errorf("the file is not kept: %q, %q", first, second)
	}
	if cache.Refresh(); read("other") != "other" {
		t.Error("a changed file is kept after Refresh")
	}
	large := make([]byte, 1<<20)
	for i := range large {
		large[i] = ' '
	}
	cache.Overlay = func(string) ([]byte, bool) { return large, true }
	for i := range 50 {
		cache.Text(fmt.Sprint(i))
		if text, _ := cache.Text(path); text != "other" {
			t.Fatal("a file in constant use was dropped")
		}
	}
	if held := len(cache.young) + len(cache.old); held > 15 {
		t.Errorf("%d large files are held", held)
	}
}
