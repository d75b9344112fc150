package lsp

import (
	"bytes"
	"context"
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/lang/cxx/pp"
	"github.com/hpcvet/hpcvet/internal/report/finding"
	"github.com/hpcvet/hpcvet/internal/source/textfile"
)

// largeUnit is the size in bytes, headers included, from which a whole check keeps the user waiting.
const largeUnit = 128 << 10

// preview publishes what all the checks find in the edited functions alone,
// together with the document's last findings. The whole check follows.
func (w *workspace) preview(ctx context.Context, d *document, h *home) {
	h.previewed = nil
	last := w.reports[d.path]
	if h.result == nil || d.isFortran() || last.document == nil || last.document == d || !w.isLarge(h) {
		return
	}
	edit := difference(last.document, d)
	focus, err := w.cache.Widen(pp.Focus{Path: d.path, From: edit.from, To: edit.newEnd})
	if err != nil || focus.To-focus.From > largeUnit/2 {
		return
	}
	request := h.request
	request.Focus = &focus
	result := w.driver(h.project.Checks).Check(ctx, request)
	sifted, err := h.project.Sift(result.Findings, nil, &textfile.Set{Overlay: w.overlay})
	if err != nil || len(result.Failures) > 0 {
		return
	}
	findings := slices.DeleteFunc(sifted.Findings, func(f finding.Finding) bool {
		return f.Path != d.path || f.Offset < focus.From || f.Offset > focus.To || h.disproved[claim{f.Check, f.Message}]
	})
	h.previewed = slices.Clone(findings)
	w.send(d.uri, d, finding.Sorted(append(findings, edit.carry(last.findings)...)), w.texts())
	last.previewed = true
	w.reports[d.path] = last
}

// claim is a finding wherever edits may move it.
type claim struct{ check, message string }

// review notes what the preview found only for want of the other functions, so that it does not flicker.
func (h *home) review() {
	for _, early := range h.previewed {
		if !slices.ContainsFunc(h.result.Findings, func(f finding.Finding) bool { return f.Check == early.Check && f.Position == early.Position }) {
			h.disproved[claim{early.Check, early.Message}] = true
		}
	}
	h.previewed = nil
}

func (w *workspace) isLarge(h *home) bool {
	size := 0
	for _, path := range h.result.Files {
		text, _ := w.cache.Text(path)
		size += len(text)
	}
	return size >= largeUnit
}

// change is the whole lines in which two versions of a document differ.
type change struct {
	old, new             *document
	from, oldEnd, newEnd int // offsets
}

func difference(old, new *document) change {
	c := change{old: old, new: new, oldEnd: len(old.text), newEnd: len(new.text)}
	for c.from < min(c.oldEnd, c.newEnd) && old.text[c.from] == new.text[c.from] {
		c.from++
	}
	c.from = new.lineStarts[new.lineOf(c.from)]
	for min(c.oldEnd, c.newEnd) > c.from && old.text[c.oldEnd-1] == new.text[c.newEnd-1] {
		c.oldEnd, c.newEnd = c.oldEnd-1, c.newEnd-1
	}
	if !old.startsLine(c.oldEnd) || !new.startsLine(c.newEnd) {
		rest := len(new.text) - c.newEnd
		if i := bytes.IndexAny(new.text[c.newEnd:], "\r\n"); i >= 0 {
			rest = i
		}
		c.oldEnd, c.newEnd = c.oldEnd+rest, c.newEnd+rest
	}
	return c
}

func (d *document) startsLine(offset int) bool { return d.lineStarts[d.lineOf(offset)] == offset }

// carry moves findings of the old version to the new one, and drops those on the lines that changed.
func (c change) carry(findings []finding.Finding) (carried []finding.Finding) {
	for _, f := range findings {
		if at := c.old.offsetOf(f.Position); c.from <= at && at < c.oldEnd {
			continue
		}
		f.Notes, f.Fixes = slices.Clone(f.Notes), nil
		f.EachPosition(func(at *front.Position) {
			if at.Path == c.new.path && c.old.offsetOf(*at) >= c.oldEnd {
				at.Line += len(c.new.lineStarts) - len(c.old.lineStarts)
			}
		})
		carried = append(carried, f)
	}
	return carried
}
