package scan

import (
	"io/fs"
	"strings"
	"testing"

	"github.com/hpcvet/hpcvet/front"
)

func scanned(t *testing.T, name, text string, config Config) *Output {
	t.Helper()
	config.Read = func(path string) (string, error) {
		if text, ok := map[string]string{name: text, "part.inc": "      real inc\n"}[path]; ok {
			return text, nil
		}
		return "", fs.ErrNotExist
	}
	out, err := Run(name, &config)
	if err != nil {
		t.Fatal(err)
	}
	return out
}

// statements spells the tokens with blanks between them, and | between statements.
func statements(out *Output) string {
	var all []string
	for _, s := range out.Statements {
		var words []string
		for _, t := range out.Tokens[s.First:s.End] {
			words = append(words, t.Text)
		}
		all = append(all, strings.Join(words, " "))
	}
	return strings.Join(all, " | ")
}

func TestStatements(t *testing.T) {
	openMP := Config{Model: front.OpenMP, OpenMP: true}
	for _, test := range []struct {
		name, text, want string
		config           Config
	}{
		{"a.f90", "X = 1.E3_dp; if (1.eq.2.and..not.b) y = (/ 'it''s!', \"&\" /) ! c", `x = 1.e3_dp | if ( 1 == 2 .and. .not. b ) y = (/ 'it''s!' , "&" /)`, Config{}},
		{"a.f90", "ca&\n  ! between\n  &ll f('a &\n  &b', &\r\n x)", "call f ( 'a b' , x )", Config{}},
		{"a.f90", "interface operator(/)\rx = z'FF'\r", "interface operator ( / ) | x = z'ff'", Config{}},
		{"a.f90", "!$ n = &\n!$& 2\n!$omp paralleldo &\n!$acc loop\n!$omp&private(/b/)\n!$omp\n!$x", "n = 2 | !$omp parallel do private ( / b / )", openMP},
		{"a.f90", "!$ n = 1\n!@cuf m = 2\n!$cuf kernel do <<<*,*>>>", "m = 2 | !$cuf kernel do <<< * , * >>>", Config{CUDA: true}},
		{"a.F90", "#define SZ(g) g%lo:g%hi\n#define E\nreal a(SZ(grid), &\n#if defined(A) || B > 1\n 1 &\n#elif N + 1 == 3 /* c */\n 2 &\n#else\n 3 &\n#endif\n) E",
			"real a ( grid % lo : grid % hi , 2 )", Config{Macros: []string{"DN=2"}}},
		{"a.f90", "#:if x\nreal(${k}$) a\n#:else\nb\n#:endif\n@:M(1)", "real ( ${k}$ ) a | @ : m ( 1 )", Config{}},
		{"a.f", "C comment\n      DO 10 E1 = 1, 5\n      DO10I=1.5\n   10 GO TO 2 0\n      IF(A)CALLF(1HA)", "do 10 e1 = 1 , 5 | do10i = 1.5 | 10 goto 20 | if ( a ) call f ( 'A' )", Config{}},
		{"a.f", "      REAL*8FUNCTIONF(X)\n      REALFUNCTIONS(3)\n      END", "real * 8 function f ( x ) | real functions ( 3 ) | end", Config{}},
		{"a.f", "\tx = a\n\t1 + b\n5\tcall f(3HA B)\n      include 'part.inc'", "x = a + b | 5 call f ( 'A B' ) | real inc", Config{}},
		{"a.f", "c$omp do\n*$omp+ nowait\nc$ 10 i = 1", "c$omp do nowait | 10 i = 1", openMP},
		{"a.f", "      x = a" + strings.Repeat(" ", 61) + "SEQ00010\n      y = a" + strings.Repeat(" ", 61) + "+ b", "x = a | y = a + b", Config{}},
		{"a.f", "      y = a" + strings.Repeat(" ", 61) + "+ b", "y = a", Config{LineLength: 72}},
		{"a.f90", "\u00a0call\u00a0f", "call f", Config{}},
		{"a.f", strings.ReplaceAll("C note\n      x = a\n     1 + b\n   10 call f", " ", "\u00a0"), "x = a + b | 10 call f", Config{}},
		{"a.f", "   10 E2(I) = 0\n12345 D1 = 0", "10 e2 ( i ) = 0 | 12345 d1 = 0", Config{}},
		{"a.f", "      MODULE", "module", Config{}},
		{"free.f", "module m\ncontains\nend", "module m | contains | end", Config{}},
	} {
		if got := statements(scanned(t, test.name, test.text, test.config)); got != test.want {
			t.Errorf("%q\n got %s\nwant %s", test.text, got, test.want)
		}
	}
}

func TestLocate(t *testing.T) {
	out := scanned(t, "a.F", "#define N 4\n      CALL F(N,\n     &  Ab)\n", Config{})
	for index, want := range map[int]string{1: "a.F:2:7 ", 2: "a.F:2:12 ", 4: "a.F:2:14 N", 6: "a.F:3:9 "} {
		if at := out.Locate(index); at.Position.String()+" "+at.Macro != want {
			t.Errorf("%s stands at %s, from %q; want %s", out.Tokens[index].Text, at.Position, at.Macro, want)
		}
	}
}
