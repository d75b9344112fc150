package finding

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
)

// mostRepeats is how many findings of one cause are shown apart.
const mostRepeats = 3

// Folded makes notes on the first finding of a cause of all the others, where there are many.
func Folded(findings []Finding) []Finding {
	type cause struct {
		at             front.Position
		level          Level
		check, message string
	}
	groups := map[cause][]int{}
	for i, f := range findings {
		if n := slices.IndexFunc(f.Notes, func(n Note) bool { return n.Cause }); n >= 0 && f.Fixes == nil {
			key := cause{f.Notes[n].Position, f.Level, f.Check, f.Message}
			groups[key] = append(groups[key], i)
		}
	}
	repeats := map[int][]int{}
	folded := map[int]bool{}
	for _, group := range groups {
		if len(group) > mostRepeats {
			repeats[group[0]] = group[1:]
			for _, i := range group[1:] {
				folded[i] = true
			}
		}
	}
	var kept []Finding
	for i, f := range findings {
		for _, other := range repeats[i] {
			f.Notes = append(slices.Clip(f.Notes), Note{Position: findings[other].Position, Message: "this call leads to it too"})
		}
		if !folded[i] {
			kept = append(kept, f)
		}
	}
	return kept
}
