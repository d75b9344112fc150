package pp

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/lang/token"
	"github.com/hpcvet/hpcvet/internal/spec/grammar"
)

// simdPart returns what a compiler obeys of a directive under -fopenmp-simd, or nil.
// Of "parallel for simd schedule(static) safelen(8)" that is "simd safelen(8)".
func simdPart(words []token.Token) []token.Token {
	spec := grammar.Of(front.OpenMP)
	has := func(i int, texts ...string) bool { return i < len(words) && slices.Contains(texts, words[i].Text) }
	switch {
	case has(0, "simd", "scan"), has(0, "declare") && has(1, "simd", "reduction"), has(0, "ordered") && has(1, "simd"):
		return words
	case has(0, "ordered"):
		return nil
	}
	at := slices.IndexFunc(words, func(t token.Token) bool { return t.Text == "simd" || spec.Directive(t.Text) == nil })
	if at < 0 || !has(at, "simd") {
		return nil
	}
	kept, depth, keep := []token.Token{words[at]}, 0, false
	for _, t := range words[at+1:] {
		if depth == 0 && t.Kind != token.LParen {
			// An if clause may name a directive that is gone.
			keep = t.Text != "if" && t.Text != "allocate" && spec.Takes([]string{"simd"}, t.Text) != nil
		}
		switch t.Kind {
		case token.LParen:
			depth++
		case token.RParen:
			depth--
		}
		if keep {
			kept = append(kept, t)
		}
	}
	return kept
}
