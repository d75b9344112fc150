package models_test

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/driver"
	"github.com/hpcvet/hpcvet/internal/lang/cxx/models"
)

func keys(t *testing.T, file string) (keys []string) {
	text, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(text)) {
		key, _, _ := strings.Cut(line, "\t")
		keys = append(keys, key)
	}
	return slices.Compact(keys)
}

// TestEveryDeclarationParses looks up each name, which makes the front end read its declarations.
func TestEveryDeclarationParses(t *testing.T) {
	plainName := regexp.MustCompile(`^[\w:]+$`)
	for file, options := range map[string]front.Options{
		"all.c": {}, "all.cpp": {Language: front.CXX},
		"all.cu": {Language: front.CXX, GPU: front.CUDA}, "all.hip": {Language: front.CXX, GPU: front.HIP},
	} {
		var source strings.Builder
		set := models.NewSet(&options)
		for _, key := range keys(t, "macros.txt") {
			header, isHeader := strings.CutPrefix(key, "<")
			if isHeader && header[0] != '(' && (options.GPU == front.HIP || !strings.Contains(header, "hip")) && set.Include(header) {
				fmt.Fprintf(&source, "#include <%s>\n", strings.ReplaceAll(header, "*", "any.h"))
			}
		}
		names := 0
		for _, key := range keys(t, "declarations.txt") {
			namespace, name := "", key
			if last := strings.LastIndex(key, "::"); last >= 0 {
				namespace, name = key[:last], key[last+2:]
			}
			decls := set.Find(namespace, name)
			if len(decls) == 0 || !plainName.MatchString(key) || strings.HasPrefix(decls[0].Text, "namespace") {
				continue
			}
			if names++; options.Language == front.CXX {
				fmt.Fprintf(&source, "namespace use%d { using ::%s; }\n", names, key)
			} else if !strings.HasPrefix(decls[0].Text, "struct") && !strings.HasPrefix(decls[0].Text, "typedef") {
				fmt.Fprintf(&source, "int use%d = sizeof(&%s);\n", names, key)
			}
		}
		readings, err := driver.Program{Files: map[string]string{file: source.String()}}.Readings()
		if err != nil || names < 1000 {
			t.Fatalf("%s: %d names: %v", file, names, err)
		}
		for _, u := range readings {
			for _, skip := range u.Stats.Skipped {
				near := front.Span{First: front.MakePos(max(1, skip.Pos.Token()-8), 0), Last: skip.Pos}
				t.Errorf("%s: %s after %s", file, skip.Cause, u.Text(near))
			}
		}
	}
}
