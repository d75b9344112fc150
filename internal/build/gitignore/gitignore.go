// Package gitignore matches paths against the rules of .gitignore files.
package gitignore

import (
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/hpcvet/hpcvet/internal/source/textfile"
)

// Rules is the rules in force in a folder, the weakest first.
type Rules []rule

type rule struct {
	base     string // the folder of the rule's file, ending in a slash
	pattern  string
	negated  bool
	dirsOnly bool
	anchored bool // it matches the path below base, not just the last name
}

// With returns the rules followed by those of the text of a .gitignore file in
// the folder dir. All paths are written with forward slashes.
func (rules Rules) With(dir string, text []byte) Rules {
	rules = slices.Clip(rules)
	for _, bytes := range textfile.Lines(text) {
		line := strings.TrimRight(string(bytes), " ")
		if strings.HasSuffix(line, `\`) && len(line) < len(bytes) {
			line += " "
		}
		if line == "" || line[0] == '#' {
			continue
		}
		r := rule{base: strings.TrimSuffix(dir, "/") + "/"}
		line, r.negated = strings.CutPrefix(line, "!")
		line, r.dirsOnly = strings.CutSuffix(line, "/")
		r.anchored = strings.Contains(line, "/")
		if strings.HasSuffix(line, "/**") {
			line += "/*" // what is inside the folder, and not the folder itself
		}
		// Git has no alternatives in braces.
		r.pattern = strings.ReplaceAll(strings.ReplaceAll(strings.TrimPrefix(line, "/"), "{", `\{`), "}", `\}`)
		if doublestar.ValidatePattern(r.pattern) {
			rules = append(rules, r)
		}
	}
	return rules
}

// Ignores reports whether the rules ignore a path, given that they do not
// ignore a folder above it.
func (rules Rules) Ignores(path string, isDir bool) bool {
	for _, r := range slices.Backward(rules) {
		name, below := strings.CutPrefix(path, r.base)
		if !below || r.dirsOnly && !isDir {
			continue
		}
		if !r.anchored {
			name = name[strings.LastIndexByte(name, '/')+1:]
		}
		if doublestar.MatchUnvalidated(r.pattern, name) {
			return !r.negated
		}
	}
	return false
}
