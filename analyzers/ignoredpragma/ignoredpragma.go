// Package ignoredpragma finds directives that the compiler will pass over.
package ignoredpragma

import (
	_ "embed"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/spec/compilers"
	"github.com/hpcvet/hpcvet/internal/spec/grammar"
	"github.com/hpcvet/hpcvet/passes/unit"
)

//go:embed doc.md
var doc string

// Analyzer is the ignoredpragma check.
var Analyzer = &analysis.Analyzer{
	Name:     "ignoredpragma",
	Doc:      doc,
	Requires: []*analysis.Analyzer{unit.Analyzer},
	Run:      unit.PerLanguage(check, checkFortran),
}

func check(u *unit.Reading) {
	checkEnabled(u)
	for _, p := range u.Pragmas {
		if p.Origin <= front.ProjectHeader {
			checkSentinel(u, p)
		}
	}
}

// checkEnabled reports the first directive of a file whose compile command leaves the model off.
func checkEnabled(u *unit.Reading) {
	if !u.Options.NotEnabled {
		return
	}
	for _, d := range u.Directives {
		// A header may be written for builds with and without the model, and
		// simd directives have a flag of their own.
		if u.Locate(d.Pos()).Origin != front.MainFile || d.Name == "simd" || d.Name == "declare simd" {
			continue
		}
		u.Warnf(d.NamePos, "the compile command does not turn %s on, so this and all other %[1]s directives of the file are ignored; add %s",
			d.Model, compilers.Of(u.Options.Compiler).Flag(d.Model))
		return
	}
}

func checkSentinel(u *unit.Reading, p front.Pragma) {
	words := strings.FieldsFunc(p.Text, func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	if len(words) == 0 || words[0] == "omp" || words[0] == "acc" {
		return
	}
	models := []front.Model{front.OpenMP, front.OpenACC}
	if u.Options.Directives == front.OpenACC {
		slices.Reverse(models)
	}
	for _, model := range models {
		sentinel, meant := "omp", ""
		if model == front.OpenACC {
			sentinel = "acc"
		}
		glued, isGlued := strings.CutPrefix(words[0], sentinel)
		glued = strings.TrimPrefix(glued, "_")
		switch {
		case isDirective(model, words) && !vendors(words):
			meant = p.Text
		case misspells(words[0], model, sentinel) && isDirective(model, words[1:]):
			meant = strings.TrimSpace(strings.TrimPrefix(p.Text, words[0]))
		case isGlued && isDirective(model, append([]string{glued}, words[1:]...)):
			meant = glued + strings.TrimPrefix(p.Text, words[0])
		default:
			continue
		}
		unit.ReportAt(u.Pass, unit.Warning, p.Position, "compilers ignore this pragma; as an %s directive it must read '#pragma %s %s'", model, sentinel, meant).Done()
		return
	}
}

// isDirective reports whether the words begin with the name of one of the model's directives.
func isDirective(model front.Model, words []string) bool {
	spec := grammar.Of(model)
	if len(words) > 1 && model == front.OpenMP && words[0] == "parallel" && words[1] == "loop" {
		return !slices.ContainsFunc(words, func(word string) bool {
			return grammar.Of(front.OpenACC).Clause(word, "") != nil && spec.Clause(word, "") == nil
		})
	}
	for n := 1; n <= min(len(words), 3); n++ {
		if spec.Directive(strings.Join(words[:n], " ")) != nil {
			return true
		}
	}
	return false
}

// vendors reports whether some compiler or tool has a pragma of its own that begins like this directive.
func vendors(words []string) bool {
	switch words[0] {
	case "parallel":
		return len(words) > 1 && words[1] == "always"
	case "loop":
		return len(words) == 1 || grammar.Of(front.OpenACC).Takes([]string{"loop"}, words[1]) == nil
	case "distribute", "target", "data", "declare":
		return len(words) == 1 || grammar.Of(front.OpenMP).Directive(words[1]) == nil && !strings.Contains(words[1], "copy") && words[1] != "map"
	case "for", "sections", "single", "master", "masked", "critical", "barrier", "atomic", "ordered", "flush", "threadprivate",
		"task", "taskwait", "taskloop", "taskgroup", "taskyield", "teams", "kernels", "serial", "routine", "enter", "exit", "update", "host_data":
		return false
	}
	return true
}

// misspells reports whether word is the model's name, or one slip away from its sentinel.
func misspells(word string, model front.Model, sentinel string) bool {
	word = strings.ToLower(word)
	switch word {
	case "xmp", "ompx", "ompss", "gcc", "icc", "pcc", "tcc", "hcc", "mp":
		return false // the pragmas of other systems
	case sentinel, strings.ToLower(model.String()):
		return true
	}
	a, b := word, sentinel
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for a != "" && b != "" && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return len(a) <= 1 && len(b) <= 1 || len(a) == 2 && len(b) == 2 && a[0] == b[1] && a[1] == b[0]
}
