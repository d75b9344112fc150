package props

import (
	"regexp"

	"github.com/hpcvet/hpcvet/internal/finding"
)

// difference is a way in which hpcvet under -compiler=clang departs from Clang
// on purpose. docs/properties.md lists each.
type difference struct {
	// program matches the text, and ours or theirs all errors of the side that has any.
	program, ours, theirs string
}

var differences = []difference{
	{program: `-fopenmp-version`, ours: `^directive '[a-z ]+' needs OpenMP`},
	{program: `filter\(`, ours: `'filter' must be an integer`},
}

// explain returns the known difference that accounts for a disagreement, or nil.
func explain(p Program, ours []finding.Finding, theirs verdict) *difference {
	text := p.String()
	for i, d := range differences {
		fits := regexp.MustCompile(d.program).MatchString(text)
		for _, f := range ours {
			fits = fits && d.ours != "" && regexp.MustCompile(d.ours).MatchString(f.Message)
		}
		for _, message := range theirs.messages {
			fits = fits && d.theirs != "" && regexp.MustCompile(d.theirs).MatchString(message)
		}
		if fits {
			return &differences[i]
		}
	}
	return nil
}
