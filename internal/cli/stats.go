package cli

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/driver"
	"github.com/hpcvet/hpcvet/internal/driver/coverage"
	"github.com/hpcvet/hpcvet/internal/report/output"
)

// ranked returns the keys of a tally, the largest count first.
func ranked(tally map[string]int) []string {
	return slices.SortedFunc(maps.Keys(tally), func(a, b string) int {
		return cmp.Or(tally[b]-tally[a], cmp.Compare(a, b))
	})
}

// sayStats writes what -stats and -skips ask for.
func (s *session) sayStats(units []*driver.Result, constructs []coverage.Construct) {
	if s.skips {
		s.saySkips(units, constructs)
	}
	if !s.stats {
		return
	}
	var sum driver.Stats
	failed, incomplete := 0, 0
	causes, missing := map[string]int{}, map[string]int{}
	for _, unit := range units {
		sum.Add(unit.Stats.Counts)
		if len(unit.Failures) > 0 {
			failed++
		}
		if unit.Stats.Incomplete {
			incomplete++
		}
		for _, cause := range unit.Stats.Causes {
			causes[cause.Name] += cause.Count
		}
		for _, header := range unit.Stats.Missing {
			missing[header.Written()]++
		}
	}
	row := func(name, format string, args ...any) {
		fmt.Fprintf(s.Stderr, "%-22s %s\n", name, fmt.Sprintf(format, args...))
	}
	share := func(name string, good, all int, what string) {
		if all == 0 {
			row(name, "0")
		} else { // rounded down, so that 100% means all
			row(name, "%d, %.2f%% %s (%d not)", all, float64(10000*int64(good)/int64(all))/100, what, all-good)
		}
	}
	row("units", "%d in %s; %d failed, %d lack a project header", len(units), count(sum.Readings, "reading"), failed, incomplete)
	if s.again > 0 {
		row("second round", "%s, with %d read beside them", count(s.again, "unit"), s.companions)
	}
	share("parallel constructs", coverage.Count(constructs)[front.Checked], len(constructs), "checked in full")
	share("function bodies", sum.Bodies-sum.RecoveredBodies, sum.Bodies, "parsed without recovery")
	row("declarations skipped", "%d", sum.SkippedDeclarations)
	share("directives", sum.Directives-sum.MalformedDirectives, sum.Directives, "parsed without a fault")
	share("calls", sum.ResolvedCalls, sum.Calls, "resolved")
	share("calls in device code", sum.ResolvedDeviceCalls, sum.DeviceCalls, "resolved")
	row("headers not found", "%d", len(missing))
	s.sayTop(missing)
	if len(causes) > 0 {
		row("causes of skips", "%d; -skips lists each place", len(causes))
		s.sayTop(causes)
	}
}

func (s *session) sayTop(tally map[string]int) {
	const shown = 20
	names := ranked(tally)
	for _, name := range names[:min(shown, len(names))] {
		fmt.Fprintf(s.Stderr, "%8d  %s\n", tally[name], output.Plain(name))
	}
}

func (s *session) saySkips(units []*driver.Result, constructs []coverage.Construct) {
	var skips []driver.Skip
	for _, unit := range units {
		skips = append(skips, unit.Stats.Skips...)
		for _, header := range unit.Stats.Missing {
			skips = append(skips, driver.Skip{Position: header.Position, Cause: "header not found: " + header.Name})
		}
	}
	slices.SortFunc(skips, func(a, b driver.Skip) int {
		return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column), cmp.Compare(a.Cause, b.Cause))
	})
	var text strings.Builder
	for _, skip := range slices.Compact(skips) {
		fmt.Fprintf(&text, "%s:%d:%d: skipped: %s\n", output.Plain(s.name(skip.Path)), skip.Line, skip.Column, output.Plain(skip.Cause))
	}
	for _, c := range constructs {
		if c.Coverage != front.Checked {
			fmt.Fprintf(&text, "%s:%d:%d: %s %s: %s\n", output.Plain(s.name(c.Path)), c.Line, c.Column, c.Kind, c.Coverage, output.Plain(c.Cause))
		}
	}
	fmt.Fprint(s.Stderr, text.String())
}
