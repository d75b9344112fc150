package hpcvet

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	codeInPage    = regexp.MustCompile("(?ms)^```.*?^```|^    [^\n]*|`[^`\n]*`")
	linkInPage    = regexp.MustCompile(`\]\(([^):#]*)#?([^):]*)\)`)
	headingInPage = regexp.MustCompile(`(?m)^#+ (.*)`)
	notInAnchor   = regexp.MustCompile(`[^a-z0-9 _-]`)
)

// TestManual checks that each link of the manual leads somewhere, and that the index has each page.
func TestManual(t *testing.T) {
	read := func(path string) string {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		return string(text)
	}
	anchors := func(path string) (all []string) {
		for _, heading := range headingInPage.FindAllStringSubmatch(read(path), -1) {
			all = append(all, strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(heading[1]), ""), " ", "-"))
		}
		return all
	}
	pages, _ := filepath.Glob("docs/*.md")
	checks, _ := filepath.Glob("docs/checks/*.md")
	index := read("docs/README.md")
	for _, page := range pages {
		if name := filepath.Base(page); name != "README.md" && !strings.Contains(index, "("+name+")") {
			t.Errorf("docs/README.md lacks %s", name)
		}
	}
	for _, page := range slices.Concat(pages, checks, []string{"README.md", "CHANGELOG.md"}) {
		for _, link := range linkInPage.FindAllStringSubmatch(codeInPage.ReplaceAllString(read(page), ""), -1) {
			target, anchor := page, link[2]
			if link[1] != "" {
				target = filepath.Join(filepath.Dir(page), link[1])
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %v", page, err)
			} else if anchor != "" && !slices.Contains(anchors(target), anchor) {
				t.Errorf("%s: %s has no heading for #%s", page, target, anchor)
			}
		}
	}
}
