package output

import (
	"strings"
	"testing"
	"unicode/utf8"
)

func TestDescriptionFitsGitHub(t *testing.T) {
	for _, text := range []string{strings.Repeat("A sentence. ", 200), strings.Repeat("é", 2000)} {
		got := rule("check", "summary\n\n## What it finds\n\n"+text)["fullDescription"].(object)["text"].(string)
		if len(got) > 1024 || len(got) < 1000 || !utf8.ValidString(got) {
			t.Errorf("the description has %d bytes: %q", len(got), got)
		}
	}
}
