package driver

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/driver/coverage"
)

// Counts says how much was understood, summed over readings.
type Counts struct {
	Readings                         int
	Bodies, RecoveredBodies          int
	SkippedDeclarations              int
	Directives, MalformedDirectives  int
	Calls, ResolvedCalls             int
	DeviceCalls, ResolvedDeviceCalls int
}

// Add adds other to c.
func (c *Counts) Add(other Counts) {
	c.Readings += other.Readings
	c.Bodies += other.Bodies
	c.RecoveredBodies += other.RecoveredBodies
	c.SkippedDeclarations += other.SkippedDeclarations
	c.Directives += other.Directives
	c.MalformedDirectives += other.MalformedDirectives
	c.Calls += other.Calls
	c.ResolvedCalls += other.ResolvedCalls
	c.DeviceCalls += other.DeviceCalls
	c.ResolvedDeviceCalls += other.ResolvedDeviceCalls
}

// Stats says what was understood of a unit, and what was not.
type Stats struct {
	Counts
	// Incomplete is set if a missing header may have cost findings.
	Incomplete bool
	Missing    []front.MissingHeader // each name once
	Causes     []Cause               // of the skips, by name
	Constructs []coverage.Construct  // sorted
	Skips      []Skip                // only if the driver keeps them
}

// Cause counts the places that were skipped for one reason.
type Cause struct {
	Name  string
	Count int
}

// Skip is a place that was not understood.
type Skip struct {
	front.Position
	Cause string
}

func gaps(u *front.Unit) (skips []front.Skip) {
	for _, gap := range u.Account.Gaps {
		skips = append(skips, front.Skip{Pos: gap.Pos, Cause: gap.Cause})
	}
	return skips
}

func count(readings []*front.Unit, keepSkips bool) Stats {
	s := Stats{Constructs: coverage.OfUnit(readings)}
	causes := map[string]int{}
	for _, u := range readings {
		n := &u.Stats
		s.Add(Counts{1, n.Bodies, n.RecoveredBodies, n.SkippedDeclarations, n.Directives, n.MalformedDirectives,
			n.Calls, n.ResolvedCalls, n.DeviceCalls, n.ResolvedDeviceCalls})
		s.Incomplete = s.Incomplete || u.Incomplete
		for _, header := range u.Missing {
			header.Name = strings.Clone(header.Name)
			s.Missing = append(s.Missing, header)
		}
		for _, skip := range slices.Concat(u.Stats.Skipped, gaps(u)) {
			causes[skip.Cause]++
			if keepSkips && skip.Pos != front.NoPos {
				s.Skips = append(s.Skips, Skip{u.Locate(skip.Pos).Position, skip.Cause})
			}
		}
	}
	slices.SortStableFunc(s.Missing, func(a, b front.MissingHeader) int { return cmp.Compare(a.Name, b.Name) })
	s.Missing = slices.CompactFunc(s.Missing, func(a, b front.MissingHeader) bool { return a.Name == b.Name })
	for _, name := range slices.Sorted(maps.Keys(causes)) {
		s.Causes = append(s.Causes, Cause{name, causes[name]})
	}
	return s
}
