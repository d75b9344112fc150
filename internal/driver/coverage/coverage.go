// Package coverage accounts for each parallel construct: whether it was checked
// in full, and if not, why.
package coverage

import (
	"cmp"
	"slices"

	"github.com/hpcvet/hpcvet/front"
)

// Construct is the account of one parallel construct. Saved results hold it.
type Construct struct {
	// Position is that of a region's directive, a kernel's opening brace, a launch's <<< or a library's call.
	front.Position
	EndLine  int // 0 if it never reached the tree
	Kind     front.ConstructKind
	Name     string // of the directive, the kernel or the library; may be ""
	Coverage front.Coverage
	Cause    string
	// Unreached is set if the reading had no code for it. The word of any reading that had counts instead.
	Unreached bool
	// Unknown is set if the cause is one that a missing header can have.
	Unknown bool
}

// Compare orders constructs by place. Those that compare equal are the same.
func Compare(a, b Construct) int {
	return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column), cmp.Compare(a.Kind, b.Kind))
}

// OfUnit accounts for the constructs of a unit, once its checks have run. Each
// side and each instance has bugs of its own, so the least complete counts.
func OfUnit(readings []*front.Unit) []Construct {
	var all []Construct
	for _, u := range readings {
		all = append(all, ofReading(u)...)
	}
	return merged(all, func(a, b Construct) int { return cmp.Compare(b.Coverage, a.Coverage) })
}

// OfProgram merges the accounts of several units. A header's construct is as well checked as in its best unit.
func OfProgram(all []Construct) []Construct {
	return merged(all, func(a, b Construct) int { return cmp.Compare(a.Coverage, b.Coverage) })
}

// merged keeps of each construct the account that comes first by prefer.
func merged(all []Construct, prefer func(a, b Construct) int) []Construct {
	slices.SortStableFunc(all, func(a, b Construct) int {
		switch order := Compare(a, b); {
		case order != 0:
			return order
		case a.Unreached && b.Unreached: // the one that got further
			return cmp.Compare(a.Coverage, b.Coverage)
		case a.Unreached:
			return 1
		case b.Unreached:
			return -1
		}
		return prefer(a, b)
	})
	return slices.CompactFunc(all, func(a, b Construct) bool { return Compare(a, b) == 0 })
}

// Lost returns the accounts of constructs that have no tokens.
func Lost(lost []front.LostConstruct) []Construct {
	var all []Construct
	for _, c := range lost {
		all = append(all, Construct{Position: c.Position, Kind: c.Kind, Coverage: c.Coverage, Cause: c.Cause, Unreached: true})
	}
	return all
}

// Counts holds the number of constructs with each coverage.
type Counts [front.SwitchedOff + 1]int

// Count tallies constructs.
func Count(all []Construct) (counts Counts) {
	for _, c := range all {
		counts[min(c.Coverage, front.SwitchedOff)]++
	}
	return counts
}

// Unchecked counts the constructs that the build compiles, and that were not checked in full.
func (c Counts) Unchecked() int { return c[front.CheckedInPart] + c[front.NotChecked] }
