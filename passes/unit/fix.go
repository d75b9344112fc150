package unit

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/report/finding"
)

// Safety says whether -fix applies a fix.
type Safety bool

const (
	Safe   Safety = true  // the one certain edit
	Unsafe Safety = false // shown, but left to the user
)

// Fix adds a fix. It is dropped if an edit would fall inside a macro's expansion.
func (f *Finding) Fix(safety Safety, title string, edits ...Edit) *Finding {
	if f.pass == nil || len(edits) == 0 {
		return f
	}
	// What makes a fix safe is known only of the unit's own code.
	fix := finding.Fix{Title: title, Safe: bool(safety) && f.pos.Tag() == 0}
	for _, edit := range edits {
		placed, ok := edit.place(f.reading)
		if !ok {
			return f
		}
		fix.Edits = append(fix.Edits, placed)
	}
	slices.SortStableFunc(fix.Edits, finding.CompareEdits)
	for i := 1; i < len(fix.Edits); i++ {
		if finding.Overlap(fix.Edits[i-1], fix.Edits[i]) {
			return f
		}
	}
	f.data.Fixes = append(f.data.Fixes, fix)
	return f
}

// Edit is one change to the source.
type Edit struct {
	kind        editKind
	first, last front.Pos
	placed      finding.Edit // complete only for replaceBytes
}

type editKind uint8

const (
	replaceTokens editKind = iota
	insertAfter
	insertBefore
	replaceBytes
)

// Replace replaces the tokens from first to last, both included.
func Replace(first, last front.Pos, text string) Edit {
	return Edit{replaceTokens, first, last, finding.Edit{Text: text}}
}

// InsertAfter inserts text directly after the token at pos.
func InsertAfter(pos front.Pos, text string) Edit {
	return Edit{insertAfter, pos, pos, finding.Edit{Text: text}}
}

// InsertBefore inserts text directly before the token at pos.
func InsertBefore(pos front.Pos, text string) Edit {
	return Edit{insertBefore, pos, pos, finding.Edit{Text: text}}
}

// ReplaceAt replaces length bytes at a place that is no token of a reading.
func ReplaceAt(at front.Position, length int, text string) Edit {
	return Edit{kind: replaceBytes, placed: finding.Edit{Position: at, Length: length, Text: text}}
}

// place finds the bytes that the edit changes, if the user wrote them there.
func (e Edit) place(u *Reading) (finding.Edit, bool) {
	if e.kind == replaceBytes {
		return e.placed, e.placed.Path != "" && e.placed.Length >= 0
	}
	if u == nil || e.first == front.NoPos || e.last == front.NoPos {
		return e.placed, false
	}
	first, last := u.Locate(e.first), u.Locate(e.last)
	if !editable(first) || !editable(last) || first.Path != last.Path || last.Offset < first.Offset {
		return e.placed, false
	}
	e.placed.Position = first.Position
	switch e.kind {
	case replaceTokens:
		e.placed.Length = last.Offset + last.Length - first.Offset
	case insertAfter:
		e.placed.Offset += first.Length
		e.placed.Column += first.Length
	}
	// Fortran's lines have a limit.
	if source, ok := u.Source.(interface {
		Fit(at front.Position, length int, text string) string
	}); ok {
		e.placed.Text = source.Fit(e.placed.Position, e.placed.Length, e.placed.Text)
	}
	return e.placed, true
}

func editable(at front.Location) bool {
	return at.Macro == "" && at.Spelling == at.Position && (at.Origin == front.MainFile || at.Origin == front.ProjectHeader)
}
