package main

import (
	"os"
	"strings"
	"testing"
)

func TestIndexIsCurrent(t *testing.T) {
	files, err := generate("../../../lang/cxx/models")
	if err != nil {
		t.Fatal(err)
	}
	for path, want := range files {
		if got, err := os.ReadFile(path); err != nil || string(got) != want {
			t.Errorf("%s is stale: run go generate ./internal/lang/cxx/models", path)
		}
	}
}

func TestDeclaredNames(t *testing.T) {
	for text, want := range map[string]string{
		"int a, *b = 0, c[3];":                                           "a b c",
		"typedef enum e { A = 1, B } e_t;":                               "e A B e_t",
		"enum class order : int { relaxed };":                            "order",
		"typedef void (*handler)(int);":                                  "handler",
		"using ::sin;":                                                   "sin",
		"template <class T> using ref = typename add<T>::type;":          "ref",
		"template <class T> constexpr bool v<T*> = same<T, int>::value;": "v",
		"template <class T> struct [[x]] alignas(8) box<T*> : base {};":  "box",
		"template <class T> decltype(T()) operator<<(T, int);":           "operator<<",
		"void *operator new[](size_t, void *);":                          "operator new[]",
		"template <> int zero<int>();":                                   "zero",
	} {
		if got := declaredNames(text); strings.Join(got, " ") != want {
			t.Errorf("%s declares %v, want %s", text, got, want)
		}
	}
}

func TestNotation(t *testing.T) {
	lib := &library{needs: map[string][]string{}}
	err := lib.read(`#model m
#space DEV
namespace n {
#for T S in float, f; double,
@io $T $(a b)$S($T);
#end
struct s { int x; int f() { return x; }
  HOST s(); };
}`)
	if err != nil {
		t.Fatal(err)
	}
	want := `n	m		namespace n {}
n::a	m		[[hpcvet::io]] DEV double a(double);
n::af	m		[[hpcvet::io]] DEV float af(float);
n::b	m		[[hpcvet::io]] DEV double b(double);
n::bf	m		[[hpcvet::io]] DEV float bf(float);
n::s	m		struct s {int x; DEV int f() { return x; } s();};
`
	if got := format(lib.declarations); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestFaultsNameTheLine(t *testing.T) {
	for text, want := range map[string]string{
		"int x;":                             "1: a declaration before",
		"#model m\n#for T in a\nint $T;":     "2: #for has no #end",
		"#model m\n#for T U in a\n#end":      "2: the row",
		"#model m\n\nint $T;":                "3: no #for defines",
		"#model m\n#when windows":            "2: the condition windows",
		"#model m\nstruct s {\nint unended;": "3: the file ends inside",
	} {
		lib := &library{needs: map[string][]string{}}
		if err := lib.read(text); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}
