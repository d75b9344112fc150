package hpcvet

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// pageOf returns the HTML page on a folder that has findings.
func pageOf(t testing.TB, dir string) []byte {
	command := exec.Command("hpcvet", "-format=html", ".") // TestMain provides it
	command.Dir, command.Env = dir, append(os.Environ(), "HPCVET_CACHE=off")
	page, err := command.Output()
	if command.ProcessState.ExitCode() != 1 {
		t.Fatalf("want status 1, got %v", err)
	}
	return page
}

func folderWith(t testing.TB, name, text string) string {
	path := filepath.Join(t.TempDir(), name)
	must(t, os.WriteFile(path, []byte(text), 0o644))
	return filepath.Dir(path)
}

// shows fails unless the elements of a selector show all the pieces, in order.
func (b *browser) shows(selector string, pieces ...string) {
	b.t.Helper()
	text := b.text(selector)
	rest := text
	for _, piece := range pieces {
		var found bool
		if _, rest, found = strings.Cut(rest, piece); !found {
			b.t.Errorf("%s lacks %q: %.1000s", selector, piece, text)
			return
		}
	}
}

func (b *browser) holds(condition string) {
	if b.t.Helper(); b.eval(condition) != "true" {
		b.t.Errorf("at %s this is false: %s", b.eval("location.hash"), condition)
	}
}

func TestPageExplains(t *testing.T) {
	b, page := startBrowser(t), pageOf(t, "examples/wave")
	b.open(page, "")
	b.shows("article", "6 findings", "By level", "warning6", "By check", "By file", "wave.cpp3")
	b.click("a.bar[href*=omplooprace]")
	b.shows(".tally", "1 of 6 findings")
	b.click(".row")
	b.shows(".side", "iteration i = 1 writes", "u[i] = mean(u, i);", "|iteration i = 2 reads", "calls mean", "static float mean")
	b.shows(".side mark", "u[i]|u[i - 1]")
	b.shows(".doc h4", "Why it matters|Wrong|Right")
	b.holds("document.querySelector('.side.side0').offsetTop === document.querySelector('.side.side1').offsetTop")

	// A finding's link works in a fresh page.
	b.open(page, b.eval("location.hash.split('?')[0]"))
	b.shows("h2", "data race on 'u[i]'")

	for query, shown := range map[string][]string{
		"check=ompreductionrace": {".diff .removed, .diff .added", "-#pragma omp parallel for\n", "+#pragma omp parallel for reduction(+:sum)"},
		"q=wave+reduction":       {".diff .head", "@@ -12,7 +12,7 @@"},
		"check=cudasharedrace":   {".runner", "thread 32|thread 0"},
		"check=acclooprace":      {".runner", "iteration i = 2|iteration i = 3"},
		"check=ompdatamove":      {".step", "copied to the device", "the host's copy goes stale", "u[i] += ", "the host readsfinding"},
		"check=accdatamove":      {".step.fault", "print *, step"},
	} {
		b.open(page, "#findings?"+query)
		b.click(".row")
		b.shows(shown[0], shown[1:]...)
	}
	b.open(page, "#data?mark=moves+nothing+new")
	b.shows(".row code", "d_height|m")
	b.click(".row")
	b.shows(".step", "first iteration", "copied to the device", "later iterations", "moves nothing new")
	b.open(page, "")
	b.click("a.readsOld")
	b.click(".row")
	b.shows(".step.readsOld", "reads a stale copy", "peak[0]")
	b.open(page, "#map?kind=kernel")
	b.click("a.tile")
	b.shows("article", "checked", "kernel peaks", "1 finding", "tileshared by the block")
}

func TestPageByKeyboard(t *testing.T) {
	b := startBrowser(t)
	b.open(pageOf(t, "examples/wave"), "")
	b.press("j", "j", "j", "k")
	b.shows(".meta", "acclooprace")
	b.press("Escape", "Tab", "Enter")
	b.shows(".meta", "cudasharedrace")
	b.press("/", "s", "u", "m")
	b.shows(".tally", "1 of 6")
	b.press("Enter")
	b.shows("h2", "'sum'")
}

// readable holds if all text on the page has the contrast of 4.5 against the page and its panels.
const readable = `(() => {
	const light = color => color.match(/[\d.]+/g).slice(0, 3).map(c => c / 255).map(c => c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4)
		.reduce((sum, c, i) => sum + c * [0.2126, 0.7152, 0.0722][i], 0.05);
	const grounds = ["body", "nav [aria-current]"].map(s => light(getComputedStyle(document.querySelector(s)).backgroundColor));
	return [...document.querySelectorAll("body *")].map(e => light(getComputedStyle(e).color)).every(ink => grounds.every(g => Math.max(ink / g, g / ink) >= 4.5));
})()`

func TestPageFitsAnyWindow(t *testing.T) {
	b := startBrowser(t)
	b.resize(360, 700)
	b.open(pageOf(t, "examples/wave"), "")
	grounds := map[string]bool{}
	for _, scheme := range []string{"light", "dark"} {
		b.call("Emulation.setEmulatedMedia", object{"features": []object{{"name": "prefers-color-scheme", "value": scheme}}})
		for _, view := range []string{"findings", "data", "map"} {
			b.click("nav a[href='#" + view + "']")
			for range 7 {
				b.holds("document.documentElement.scrollWidth <= 360")
				b.holds(readable)
				b.press("j")
			}
		}
		grounds[b.eval("getComputedStyle(document.body).backgroundColor")] = true
	}
	if len(grounds) != 2 {
		t.Errorf("light and dark have the backgrounds %v", grounds)
	}
	b.click("header button")
	b.holds("getComputedStyle(document.body).backgroundColor === 'rgb(255, 255, 255)'")
}

func TestPageKeepsTextAsText(t *testing.T) {
	b := startBrowser(t)
	const name, comment = `<img src=x onerror=fail()>&amp;{{script}}.c`, `</script><script>fail()</script><!-- {{data}} 😀`
	b.open(pageOf(t, folderWith(t, name, "\ufeffint f(int n) {\r\n  int sum = 0;\r\n#pragma omp parallel for // "+comment+
		"\r\n  for (int i = 0; i < n; i++) /* é😀\u202e\xff */ sum += i;\r\n  return sum;\r\n}\r\n")), "")
	b.shows(".bar", name)
	for _, view := range []string{"map", "findings"} {
		b.click("nav a[href='#" + view + "']")
		b.press("j")
		b.shows(".source", name, comment, `é😀\u202e\xff`)
		b.holds("document.images.length === 0 && document.scripts.length === 2")
	}
	b.shows(".diff .added", "reduction(+:sum) // "+comment)
	b.holds("document.querySelector('.side mark').textContent === 'sum'")
}

func manyRaces(t testing.TB, n int) []byte {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, "int f%d(int n) {\n  int s%[1]d = 0;\n#pragma omp parallel for\n  for (int i = 0; i < n; i++) s%[1]d += i;\n  return s%[1]d;\n}\n", i)
	}
	return pageOf(t, folderWith(t, "many.c", text.String()))
}

func TestPageDrawsOnlyWhatIsAskedFor(t *testing.T) {
	b := startBrowser(t)
	b.open(manyRaces(t, 5000), "")
	b.shows(".tally", "5,000 findings")
	b.holds("document.querySelectorAll('*').length < 2500")
	b.click(".list .more")
	b.holds("document.querySelectorAll('.row').length === 400 && document.activeElement === document.querySelectorAll('.row')[200]")
	b.press("/", "s", "4", "9", "9", "9", "Enter")
	b.shows("h2", "'s4999'")
	b.eval("location.hash = location.hash.split('?')[0]")
	b.shows(".row[aria-current]", "'s4999'")
	b.holds("document.querySelectorAll('*').length < 2500")
}

// BenchmarkPage opens a page, searches it and shows a finding.
func BenchmarkPage(b *testing.B) {
	for _, n := range []int{500, 5000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			browser, page := startBrowser(b), manyRaces(b, n)
			for b.Loop() {
				browser.open(page, "")
				browser.press("/", "s", "4", "Enter")
				browser.shows("h2", "data race")
			}
		})
	}
}
