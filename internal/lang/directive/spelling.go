package directive

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/spec/grammar"
	"github.com/hpcvet/hpcvet/internal/spelling"
)

// nearest returns the candidate that word is most likely a slip for, or "".
// It is certain if no other candidate is near.
func nearest(word string, candidates []string) (best string, certain bool) {
	if best = spelling.Nearest(word, slices.Values(candidates)); best == "" {
		return "", false
	}
	others := slices.DeleteFunc(slices.Clone(candidates), func(other string) bool { return other == best })
	return best, len(word) > 3 && spelling.Nearest(word, slices.Values(others)) == ""
}

// current lists the words that the version asked for, or else the newest, recommends.
func (p *parser) current(words []grammar.Word) []string {
	version := front.Version(p.Options().Version())
	if version == 0 {
		version = p.spec.Latest()
	}
	var names, all []string
	for _, word := range grammar.WordsIn(words, p.language()) {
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
func (p *parser) expectedWord(kind front.FaultKind, words []grammar.Word, place string) {
	names := p.current(words)
	fault := front.Fault{Pos: p.here(), Kind: kind}
	fault.Message = "expected " + spelling.Alternatives(names) + " " + place + ", found " + p.found()
	if near, certain := nearest(p.word(0), names); certain {
		fault.Suggestion = near
	}
	p.Fault(fault)
}
