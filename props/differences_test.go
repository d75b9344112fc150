package props

import (
	"regexp"
	"slices"

	"github.com/hpcvet/hpcvet/internal/report/finding"
)

// difference is a way in which hpcvet under -compiler=clang departs from Clang
// on purpose. docs/properties.md lists each.
type difference struct {
	// program matches the text, and ours or theirs the error that only one side has.
	program, ours, theirs string
}

var differences = []difference{
	{ours: `^the directive '[a-z ]+' needs OpenMP`},
	{ours: `'filter' must be an integer`},
	{ours: `^in 'atomic compare`, theirs: `with the '(weak|fail)' modifier`},
	{program: `teams loop .*reduction\(task`, ours: `'task' reduction needs`},
	{program: `version=60(?s:.*)omp (single|masked|parallel masked|task|parallel|target parallel) simd`, theirs: `clause 'simd'`},
}

// explain returns the known difference that accounts for a disagreement, or nil.
func explain(p Program, ours []finding.Finding, theirs verdict) *difference {
	var messages []string
	for _, f := range ours {
		messages = append(messages, f.Message)
	}
	matches := func(pattern string, texts ...string) bool {
		return pattern == "" || slices.ContainsFunc(texts, regexp.MustCompile(pattern).MatchString)
	}
	for i, d := range differences {
		if matches(d.program, p.String()) && matches(d.ours, messages...) && matches(d.theirs, theirs.messages...) {
			return &differences[i]
		}
	}
	return nil
}
