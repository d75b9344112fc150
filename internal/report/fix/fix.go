// Package fix applies the fixes of findings to text and to files.
package fix

import (
	"bytes"
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/hpcvet/hpcvet/internal/report/finding"
)

// Plan is a set of edits that do not conflict.
type Plan struct {
	Edits map[string][]finding.Edit // by path, in order
	// Mends tells for each finding whether the plan holds a fix of it.
	Mends []bool
}

// Choose takes each finding's first safe fix. With unsafe, a finding that has no
// safe fix gives its first. Of two that conflict the shorter wins, so that a missing
// reduction(+:s) is not shut out by the advice to write default(none) shared(s).
func Choose(findings []finding.Finding, unsafe bool) Plan {
	plan := Plan{Edits: map[string][]finding.Edit{}, Mends: make([]bool, len(findings))}
	chosen := map[int]finding.Fix{} // by finding
	for i, f := range findings {
		best := slices.IndexFunc(f.Fixes, func(fix finding.Fix) bool { return fix.Safe })
		if best < 0 && unsafe && len(f.Fixes) > 0 {
			best = 0
		}
		if best >= 0 && len(f.Fixes[best].Edits) > 0 {
			chosen[i] = f.Fixes[best]
		}
	}
	shorter := func(a, b int) int { return cmp.Or(len(chosen[a].Edits[0].Text)-len(chosen[b].Edits[0].Text), a-b) }
	for _, i := range slices.SortedFunc(maps.Keys(chosen), shorter) {
		if slices.ContainsFunc(chosen[i].Edits, plan.conflicts) {
			continue
		}
		plan.Mends[i] = true
		for _, edit := range chosen[i].Edits {
			if edits := plan.Edits[edit.Path]; !slices.Contains(edits, edit) {
				at, _ := slices.BinarySearchFunc(edits, edit, finding.CompareEdits)
				plan.Edits[edit.Path] = slices.Insert(edits, at, edit)
			}
		}
	}
	return plan
}

func (p Plan) conflicts(edit finding.Edit) bool {
	return slices.ContainsFunc(p.Edits[edit.Path], func(taken finding.Edit) bool {
		return taken != edit && (finding.Overlap(taken, edit) || taken.Offset == edit.Offset)
	})
}

// Apply returns text with the edits made. New lines get the text's line ends.
func Apply(text []byte, edits []finding.Edit) ([]byte, error) {
	lineEnd := "\n"
	if i := bytes.IndexAny(text, "\r\n"); i >= 0 && text[i] == '\r' {
		if lineEnd = "\r"; bytes.HasPrefix(text[i:], []byte("\r\n")) {
			lineEnd = "\r\n"
		}
	}
	var edited []byte
	done := 0
	for _, edit := range edits {
		if edit.Offset < done || edit.Length < 0 || edit.Offset+edit.Length > len(text) {
			return nil, errors.New("a fix does not fit the text")
		}
		edited = append(edited, text[done:edit.Offset]...)
		edited = append(edited, strings.ReplaceAll(edit.Text, "\n", lineEnd)...)
		done = edit.Offset + edit.Length
	}
	return append(edited, text[done:]...), nil
}
