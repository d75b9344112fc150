package ignoredpragma

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/spec/grammar"
	"github.com/hpcvet/hpcvet/passes/unit"
)

func checkFortran(u *unit.Reading) {
	checkEnabled(u)
	for _, p := range u.Pragmas {
		if p.Origin > front.ProjectHeader {
			continue
		}
		if problem := fortranProblem(u, p); problem != "" {
			unit.ReportAt(u.Pass, unit.Warning, p.Position, "%s", problem).Done()
		}
	}
}

// fortranProblem says why a comment that seems meant as a directive is none, or returns "".
func fortranProblem(u *unit.Reading, p front.Pragma) string {
	text := strings.ToLower(p.Text)
	for _, model := range []front.Model{front.OpenMP, front.OpenACC} {
		sentinel := map[front.Model]string{front.OpenMP: "omp", front.OpenACC: "acc"}[model]
		if rest, exact := strings.CutPrefix(text[1:], "$"+sentinel); exact {
			if model != u.Options.Directives {
				return ""
			}
			return misplacedSentinel(u, p, model, rest)
		}
		if written, rest, ok := nearSentinel(text, model, sentinel); ok && !p.AfterCode && readsAsDirective(model, rest) {
			return fmt.Sprintf("compilers take this line for a comment; the sentinel of %s is '!$%s', not '%s'", model, sentinel, p.Text[:len(written)])
		}
	}
	return ""
}

func misplacedSentinel(u *unit.Reading, p front.Pragma, model front.Model, rest string) string {
	switch {
	case p.CutAt != 0:
		return fmt.Sprintf("the compiler ignores what stands beyond column %d of this directive: '%s'", p.CutAt, strings.TrimSpace(p.Text[min(p.CutAt, len(p.Text)):]))
	case !readsAsDirective(model, rest):
	case p.AfterCode:
		return "compilers take this for a comment, since a directive must start its line"
	case u.Options.FixedForm && p.Column != 1:
		return "compilers take this line for a comment, since in fixed form a sentinel must start in column 1"
	case strings.HasPrefix(rest, "&") || strings.HasPrefix(rest, "+"):
		return "this line continues nothing, since the directive before it does not end in '&'; some compilers take it for a comment"
	case rest != "" && rest[0] != ' ' && rest[0] != '\t':
		return "compilers take this line for a comment, since no blank follows the sentinel"
	}
	return ""
}

// nearSentinel splits a comment that starts like "!omp", "!$ omp", "!omp$" or "!$opm".
// People switch a directive off with "!!$omp" and "! $omp", so these do not count.
func nearSentinel(text string, model front.Model, sentinel string) (written, rest string, ok bool) {
	for _, lead := range []string{"$ ", "$", "&", "#", "%", ""} {
		after, found := strings.CutPrefix(text[1:], lead)
		if !found {
			continue
		}
		rest = strings.TrimLeftFunc(after, unicode.IsLetter)
		word := after[:len(after)-len(rest)]
		rest = strings.TrimPrefix(rest, "$")
		slipped := lead == "$" && word != "" && (misspells(word, model, sentinel) || word == sentinel[1:])
		return text[:len(text)-len(rest)], rest, word == sentinel || slipped
	}
	return "", "", false
}

// readsAsDirective reports whether a line has, outside parentheses, only the words of the model's directives.
func readsAsDirective(model front.Model, text string) bool {
	text, _, _ = strings.Cut(text, "!")
	var outside strings.Builder
	depth := 0
	for _, r := range text {
		switch {
		case r == '(':
			depth++
		case r == ')':
			depth = max(depth-1, 0)
			outside.WriteByte(' ')
		case depth == 0:
			outside.WriteRune(r)
		}
	}
	words := strings.FieldsFunc(outside.String(), func(r rune) bool { return strings.ContainsRune(" \t,&+", r) })
	spec := grammar.Of(model)
	return len(words) > 0 && !slices.ContainsFunc(words, func(word string) bool { return !spec.HasWords(word) })
}
