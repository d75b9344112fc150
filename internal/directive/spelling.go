package directive

import (
	"strings"

	"github.com/hpcvet/hpcvet/front"
)

// nearest returns the candidate that word is most likely a slip for, or "".
// It is certain if it is a single slip away and no other candidate is.
func nearest(word string, candidates []string) (best string, certain bool) {
	limit := min(1+len(word)/5, 3)
	if len(word) < 3 {
		limit = 0
	}
	word = strings.ToLower(word)
	least, ties := limit+1, 0
	for _, candidate := range candidates {
		if max(len(word)-len(candidate), len(candidate)-len(word)) > limit {
			continue
		}
		switch d := distance(word, candidate); {
		case d < least:
			best, least, ties = candidate, d, 0
		case d == least && candidate != best:
			ties++
		}
	}
	return best, best != "" && least <= 1 && ties == 0
}

// distance counts the insertions, deletions, changes and swaps of neighbours that turn a into b.
func distance(a, b string) int {
	rows := make([][]int, len(a)+1)
	for i := range rows {
		rows[i] = make([]int, len(b)+1)
		for j := range rows[i] {
			if i == 0 || j == 0 {
				rows[i][j] = i + j
				continue
			}
			change := rows[i-1][j-1]
			if a[i-1] != b[j-1] {
				change++
			}
			rows[i][j] = min(change, rows[i-1][j]+1, rows[i][j-1]+1)
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				rows[i][j] = min(rows[i][j], rows[i-2][j-2]+1)
			}
		}
	}
	return rows[len(a)][len(b)]
}

// Alternatives returns the names quoted and joined: 'a', 'b' or 'c'.
func Alternatives(names []string) string {
	last := len(names) - 1
	if last == 0 {
		return "'" + names[0] + "'"
	}
	return "'" + strings.Join(names[:last], "', '") + "' or '" + names[last] + "'"
}

// current lists the words that the version asked for, or else the newest, recommends.
func (p *parser) current(words []front.Word) []string {
	version := front.Version(p.Options().Version())
	if version == 0 {
		version = p.spec.Latest()
	}
	var names, all []string
	for _, word := range words {
		all = append(all, word.Name)
		if word.Since <= version && word.Vendor == "" && (word.Deprecated == 0 || version < word.Deprecated) {
			names = append(names, word.Name)
		}
	}
	if names == nil {
		return all
	}
	return names
}

// expectedWord records that the current token is none of the words.
func (p *parser) expectedWord(kind front.FaultKind, words []front.Word, place string) {
	names := p.current(words)
	fault := front.Fault{Pos: p.here(), Kind: kind}
	fault.Message = "expected " + Alternatives(names) + " " + place + ", found " + p.found()
	if near, certain := nearest(p.word(0), names); certain {
		fault.Suggestion = near
	}
	p.Fault(fault)
}
