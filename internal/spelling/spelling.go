// Package spelling finds the word that a misspelt one was meant to be.
package spelling

import (
	"iter"
	"strings"
)

// Nearest returns the first of the candidates that need the fewest edits to
// become word, or "" if that is more than about a third of its letters.
func Nearest(word string, candidates iter.Seq[string]) string {
	nearest, limit := "", max(1, (len(word)+1)/3)
	for candidate := range candidates {
		if len(word) > len(candidate)+limit || len(candidate) > len(word)+limit {
			continue
		}
		if d := distance(strings.ToLower(word), strings.ToLower(candidate)); d <= limit {
			nearest, limit = candidate, d-1
		}
	}
	return nearest
}

// distance counts insertions, deletions, replacements and swaps of neighbours.
func distance(a, b string) int {
	older, old, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := 1; i <= len(a); i++ {
		older, old, row = old, row, older
		row[0] = i
		for j := 1; j <= len(b); j++ {
			row[j] = min(old[j], row[j-1], old[j-1]) + 1
			if a[i-1] == b[j-1] {
				row[j] = min(row[j], old[j-1])
			} else if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				row[j] = min(row[j], older[j-2]+1)
			}
		}
	}
	return row[len(b)]
}
