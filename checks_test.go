package hpcvet

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/checktest"
	"github.com/hpcvet/hpcvet/internal/report/checkdoc"
)

// TestChecks runs every check on its testdata and its documented examples.
func TestChecks(t *testing.T) {
	for _, check := range Checks() {
		t.Run(check.Name, func(t *testing.T) {
			t.Parallel()
			checktest.Run(t, filepath.Join("analyzers", check.Name, "testdata"), check)
			checktest.Examples(t, check)
			for _, heading := range []string{"What it finds", "Why it matters"} {
				if _, ok := checkdoc.Section(check.Doc, heading); !ok {
					t.Errorf("doc.md lacks the section %q", heading)
				}
			}
		})
	}
}

func TestRegistry(t *testing.T) {
	if err := analysis.Validate(Checks()); err != nil {
		t.Error(err)
	}
	listed := map[string]bool{}
	name := regexp.MustCompile(`^[a-z][a-z0-9]+$`)
	for _, check := range Checks() {
		listed[check.Name] = true
		if !name.MatchString(check.Name) {
			t.Errorf("the name %s does not match %s", check.Name, name)
		}
	}
	folders, err := os.ReadDir("analyzers")
	if err != nil {
		t.Fatal(err)
	}
	for _, folder := range folders {
		if folder.IsDir() && !listed[folder.Name()] {
			t.Errorf("no check is named %s; run go generate .", folder.Name())
		}
	}
}
