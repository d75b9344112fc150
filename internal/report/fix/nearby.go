package fix

import (
	"bytes"
	"slices"

	"github.com/aymanbagabas/go-udiff"

	"github.com/hpcvet/hpcvet/internal/report/finding"
)

// NearbyDiff returns the unified diff of some edits to one text. It looks only
// at the lines around them, so that a diff for each of many findings stays cheap.
func NearbyDiff(name string, text []byte, edits []finding.Edit) (string, error) {
	const context = udiff.DefaultContextLines
	last := edits[len(edits)-1]
	start, end := min(max(edits[0].Offset, 0), len(text)), min(max(last.Offset+last.Length, 0), len(text))
	skipped := edits[0].Line - 1 // lines before the window
	start = bytes.LastIndexByte(text[:start], '\n') + 1
	for i := 0; i < context && start > 0; i++ {
		start, skipped = bytes.LastIndexByte(text[:start-1], '\n')+1, skipped-1
	}
	for range context + 1 {
		line, _, ended := bytes.Cut(text[end:], []byte("\n"))
		if end += len(line); ended {
			end++
		}
	}
	edits = slices.Clone(edits)
	for i := range edits {
		edits[i].Offset -= start
	}
	before := text[start:max(start, end)]
	after, err := Apply(before, edits)
	if err != nil {
		return "", err
	}
	diff, err := udiff.ToUnifiedDiff(name, name, string(before), udiff.Lines(string(before), string(after)), context)
	for _, hunk := range diff.Hunks {
		hunk.FromLine, hunk.ToLine = hunk.FromLine+skipped, hunk.ToLine+skipped
	}
	return diff.String(), err
}
