package pp

import (
	"strings"
	"testing"

	"github.com/hpcvet/hpcvet/internal/lang/token"
)

func TestFocus(t *testing.T) {
	long := strings.Repeat(";", 2*shortBody)
	for _, c := range []struct{ name, text, want string }{
		{"the edited body stays whole", "f() { if (a) { LONG } HERE } g() const { LONG }", "f() { if (a) { LONG } HERE } g() const {?}"},
		{"a short body stays", "f() { a } HERE", "f() { a } HERE"},
		{"a class is entered", "struct s { f() { LONG } }; HERE", "struct s { f() {?} }; HERE"},
		{"directives are obeyed", "f() { LONG\n#define A b\n#pragma x\n#if 0\n#undef A\n#endif\n} A HERE", "f() {?} b HERE"},
		{"uneven branches keep a body", "f() {\n#if 1\na {\n#else\nb {\n#endif\nLONG } } HERE", "f() { a { LONG } } HERE"},
		{"a body that leaves its branch stays", "#if 1\nf() {\n#else\ng() {\n#endif\nLONG } HERE", "f() { LONG } HERE"},
	} {
		text := strings.ReplaceAll(c.text, "LONG", long)
		cache := &Cache{Overlay: func(string) ([]byte, bool) { return []byte(text), true }}
		here := strings.Index(text, "HERE")
		focus, err := cache.Widen(Focus{"/a.c", here, here})
		if err != nil {
			t.Fatal(err)
		}
		out, err := Run("/a.c", &Config{Cache: cache, Focus: &focus})
		if err != nil {
			t.Fatal(err)
		}
		var got string
		for _, t := range out.Tokens {
			if t.Kind == token.Invalid {
				t.Text = "?"
			}
			got += t.Text
		}
		if got, want := strings.ReplaceAll(got, long, "LONG"), strings.ReplaceAll(c.want, " ", ""); got != want {
			t.Errorf("%s: got %s, want %s", c.name, got, want)
		}
	}
}
