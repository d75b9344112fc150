// Package finding holds findings as plain data, free of the unit they came from.
package finding

import (
	"cmp"
	"slices"

	"github.com/hpcvet/hpcvet/front"
)

// Level is the word with which a finding is printed.
type Level string

const (
	Warning Level = "warning"
	Error   Level = "error"
)

// Finding is one thing that a check found.
type Finding struct {
	front.Position
	Length  int // of the token or macro name at Position, or 0
	Level   Level
	Check   string
	Message string
	Notes   []Note
	Fixes   []Fix
	Sides   []Side // the two accesses of a race, or none
}

// Side is one access of a race.
type Side struct {
	front.Position
	Length    int // of the expression, or 0
	Who, Does string
	Calls     []Call // that lead to it, outermost first
}

// Call is a call on the way to an access.
type Call struct {
	front.Position
	Callee string
}

// Note points at a place that explains a finding.
type Note struct {
	front.Position
	Message string
	// Step marks one step of a chain of calls or instantiations. The steps of
	// a finding lead outwards from it.
	Step bool
	// Cause marks the step that findings at other callers may have in common.
	Cause bool
	// Written marks where the faulty code stands in the argument of a macro.
	Written bool
}

// Fix is a set of edits that mends a finding.
type Fix struct {
	Title string
	Safe  bool
	Edits []Edit // in order, and not overlapping
}

// Edit replaces Length bytes at Position.
type Edit struct {
	front.Position
	Length int
	Text   string
}

// Compare orders findings by path, line, column, check and message.
func Compare(a, b Finding) int {
	return cmp.Or(
		cmp.Compare(a.Path, b.Path), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column),
		cmp.Compare(a.Check, b.Check), cmp.Compare(a.Message, b.Message))
}

// Sorted sorts findings in place and drops repeats. Of those that compare
// equal it keeps the first error, or else the first. Repeats come from other
// instances, sides and builds, so a fix stays safe only if it is so in all.
func Sorted(findings []Finding) []Finding {
	slices.SortStableFunc(findings, func(a, b Finding) int {
		return cmp.Or(Compare(a, b), cmp.Compare(a.Level, b.Level))
	})
	kept := findings[:0]
	for _, f := range findings {
		if last := len(kept) - 1; last >= 0 && Compare(kept[last], f) == 0 {
			kept[last].Fixes = agreed(kept[last].Fixes, f.Fixes)
		} else {
			kept = append(kept, f)
		}
	}
	return kept
}

func agreed(fixes, others []Fix) []Fix {
	fixes = slices.Clone(fixes)
	for i, fix := range fixes {
		fixes[i].Safe = fix.Safe && slices.ContainsFunc(others, func(other Fix) bool { return other.Safe && slices.Equal(other.Edits, fix.Edits) })
	}
	return fixes
}

// CompareEdits orders edits by path and offset, an insertion before a
// replacement that starts at the same place.
func CompareEdits(a, b Edit) int {
	return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Offset, b.Offset), cmp.Compare(a.Length, b.Length))
}

// Overlap reports whether two edits touch the same bytes.
func Overlap(a, b Edit) bool {
	return a.Path == b.Path && a.Offset < b.Offset+b.Length && b.Offset < a.Offset+a.Length
}

// OtherPlaces returns where the finding might stand as well: at either access of its race,
// at a call on the way to one, or in the argument of a macro. Which place it takes depends on
// what is understood, so a comment or a baseline from another release may name any of them.
func (f *Finding) OtherPlaces() (places []front.Position) {
	for _, side := range f.Sides {
		places = append(places, side.Position)
		for _, call := range side.Calls {
			places = append(places, call.Position)
		}
	}
	for _, note := range f.Notes {
		if note.Written {
			places = append(places, note.Position)
		}
	}
	return places
}

// EachPosition calls visit on every position that the finding holds.
func (f *Finding) EachPosition(visit func(*front.Position)) {
	visit(&f.Position)
	for i := range f.Notes {
		visit(&f.Notes[i].Position)
	}
	for i, side := range f.Sides {
		visit(&f.Sides[i].Position)
		for j := range side.Calls {
			visit(&side.Calls[j].Position)
		}
	}
	for _, fix := range f.Fixes {
		for i := range fix.Edits {
			visit(&fix.Edits[i].Position)
		}
	}
}
