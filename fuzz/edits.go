package fuzz

import (
	"hash/fnv"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"

	"github.com/hpcvet/hpcvet"
)

// piece matches a token, roughly, with the blanks before it.
var piece = regexp.MustCompile(`(?s)\s*(\w+|"[^"\n]*"|<<<|>>>|::|->|.)`)

// FuzzEdits checks its input many times over, each time with a few tokens deleted
// or swapped. Such text is nearly right, as that of an editor or of a missing macro
// is, and so gets much deeper than text with random bytes.
func FuzzEdits(data []byte) int {
	const variants, longestRun = 40, 6
	s, text, ok := readSource(data)
	pieces := piece.FindAllString(text, -1)
	if !ok || len(pieces) < 2 {
		return 0
	}
	hash := fnv.New64a()
	hash.Write(data)
	r := rand.New(rand.NewPCG(hash.Sum64(), 0))
	for range variants {
		edited := slices.Clone(pieces)
		for range 1 + r.IntN(3) {
			switch i, j := r.IntN(len(edited)), r.IntN(len(edited)); r.IntN(4) {
			case 0:
				edited[i] = " "
			case 1:
				clear(edited[i:min(i+1+r.IntN(longestRun), len(edited))])
			case 2:
				j = (i + 1) % len(edited)
				fallthrough
			default:
				edited[i], edited[j] = edited[j], edited[i]
			}
		}
		// Read again, since the edits may have spelled the path of a real file.
		if _, variant, ok := readSource(append(data[:1:1], strings.Join(edited, "")...)); ok {
			if findings, err := s.program(variant).Check(hpcvet.Checks()...); !pastLimit(err) && !renumbers(variant) {
				checkFindings(findings, s.name, variant)
			}
		}
	}
	return 1
}
