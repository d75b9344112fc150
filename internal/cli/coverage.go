package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/build/project"
	"github.com/hpcvet/hpcvet/internal/driver"
	"github.com/hpcvet/hpcvet/internal/driver/coverage"
	"github.com/hpcvet/hpcvet/internal/lang/cxx/pp"
)

// filesRead returns the set of files that the units read.
func filesRead(units []*driver.Result) map[string]bool {
	read := map[string]bool{}
	for _, unit := range units {
		for _, path := range unit.Files {
			read[path] = true
		}
	}
	return read
}

// unreadConstructs lists the constructs of the files that a folder run left to
// their includers, and that none of those has read.
func unreadConstructs(plan *project.Plan, units []*driver.Result) (all []coverage.Construct) {
	if len(plan.LeftToIncluders) == 0 {
		return nil
	}
	read, cache := filesRead(units), &pp.Cache{}
	for _, path := range plan.LeftToIncluders {
		if !read[path] {
			lost, _ := cache.RawConstructs(path, "files that no checked unit includes") // what is not text holds none
			all = append(all, coverage.Lost(lost)...)
		}
	}
	return all
}

// constructs merges the units' accounts.
func (s *session) constructs(units []*driver.Result) []coverage.Construct {
	var all []coverage.Construct
	if len(s.unread) > 0 { // another shard may have read the file
		read := filesRead(units)
		all = slices.DeleteFunc(slices.Clone(s.unread), func(c coverage.Construct) bool { return read[c.Path] })
	}
	for _, unit := range units {
		all = append(all, unit.Stats.Constructs...)
	}
	return slices.DeleteFunc(coverage.OfProgram(all), func(c coverage.Construct) bool { return s.project.Config.Excludes(c.Path) })
}

// sayCoverage writes one line on what was not checked in full, if anything.
func (s *session) sayCoverage(units []*driver.Result, constructs []coverage.Construct) {
	const findHeaders = "add -- -I FOLDER, or use -p BUILD-DIR"
	counts := coverage.Count(constructs)
	headers, affected := costlyHeaders(units, constructs)
	if counts[front.Checked] == len(constructs) {
		if len(headers) > 0 {
			s.advise("findings may be missing in %s, for want of %s; %s", count(affected, "unit"), firstFew(ranked(headers), 5), findHeaders)
		}
		return
	}
	var parts []string
	for state := front.CheckedInPart; state <= front.SwitchedOff; state++ {
		if counts[state] == 0 {
			continue
		}
		causes := map[string]int{}
		for _, c := range constructs {
			if c.Coverage == state {
				causes[c.Cause]++
			}
		}
		names := ranked(causes)
		for i, name := range names {
			if len(names) > 1 {
				names[i] = fmt.Sprintf("%s: %d", name, causes[name])
			}
		}
		parts = append(parts, fmt.Sprintf("%d %s (%s)", counts[state], state, firstFew(names, 3)))
	}
	line := fmt.Sprintf("of %s, %s", count(len(constructs), "parallel construct"), strings.Join(parts, ", "))
	if len(headers) > 0 {
		line += fmt.Sprintf("; for want of %s, %s", firstFew(ranked(headers), 5), findHeaders)
	}
	if slices.ContainsFunc(constructs, func(c coverage.Construct) bool { return strings.HasPrefix(c.Cause, "the macro ") }) {
		line += "; -- -DNAME or -UNAME sets a macro"
	}
	if !s.skips {
		line += "; -skips lists the places"
	}
	// A status needs its reason, even in a quiet run.
	if !s.quiet || s.failLevel() == failOnUnchecked && counts.Unchecked() > 0 {
		s.sayf("%s", line)
	}
}

// costlyHeaders tallies the missing headers that may have cost findings: any in
// quotes, and those in brackets where something unknown has cost a construct.
func costlyHeaders(units []*driver.Result, constructs []coverage.Construct) (tally map[string]int, affected int) {
	stillUnknown := func(c coverage.Construct) bool {
		if !c.Unknown {
			return false
		}
		i, found := slices.BinarySearchFunc(constructs, c, coverage.Compare)
		return found && constructs[i].Unknown
	}
	tally = map[string]int{}
	for _, unit := range units {
		costly := slices.ContainsFunc(unit.Stats.Constructs, stillUnknown)
		if !costly && !unit.Stats.Incomplete {
			continue
		}
		affected++
		for _, header := range unit.Stats.Missing {
			if !header.System {
				tally[header.Name]++
			} else if costly {
				tally[header.Written()]++
			}
		}
	}
	return tally, affected
}

func firstFew(names []string, shown int) string {
	list := strings.Join(names[:min(shown, len(names))], ", ")
	if len(names) > shown {
		list += fmt.Sprintf(" and %d more", len(names)-shown)
	}
	return list
}
