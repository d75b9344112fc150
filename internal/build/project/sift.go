package project

import (
	"maps"
	"slices"
	"strings"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/build/config"
	"github.com/hpcvet/hpcvet/internal/report/finding"
	"github.com/hpcvet/hpcvet/internal/source/textfile"
)

// Sifted is what is left of a run's findings for the user to see.
type Sifted struct {
	Findings   []finding.Finding // sorted
	Suppressed int               // by comments
	Known      int               // to the baseline
}

// Sift applies the excluded paths, the comments, the levels and the baseline.
// Files lists the project's files that were checked in full; under Strict their
// unused comments are reported.
func (p *Project) Sift(findings []finding.Finding, files []string, sources *textfile.Set) (Sifted, error) {
	var out Sifted
	comments := newComments(findings, files, sources)
	type race struct {
		at      front.Position
		subject string
	}
	ignoredRaces := map[race]bool{}
	for _, f := range findings {
		if p.Config.Excludes(f.Path) {
			continue
		}
		if comments.ignore(f) {
			out.Suppressed++
			ignoredRaces[race{f.Position, f.Race()}] = f.Race() != ""
			continue
		}
		f.Level = p.level(f)
		out.Findings = append(out.Findings, f)
	}
	// Of two checks that report one race the user sees one, and names only that.
	out.Findings = slices.DeleteFunc(out.Findings, func(f finding.Finding) bool { return ignoredRaces[race{f.Position, f.Race()}] })
	for _, path := range files {
		if p.Strict && !p.Config.Excludes(path) {
			out.Findings = append(out.Findings, comments.in(path).Unused(Names(p.Checks))...)
		}
	}
	if comments.err != nil {
		return Sifted{}, comments.err
	}
	for _, file := range comments.files {
		out.Findings = append(append(out.Findings, file.Faults...), file.Misnamed(p.allChecks)...)
	}
	out.Findings = finding.Sorted(out.Findings)
	if p.baseline != nil {
		all := len(out.Findings)
		out.Findings = p.baseline.Filter(out.Findings, sources)
		out.Known = all - len(out.Findings)
	}
	return out, nil
}

// level returns the level that the configuration gives a finding. A check's
// own name wins over a pattern.
func (p *Project) level(f finding.Finding) finding.Level {
	if level, ok := p.Config.Levels[f.Check]; ok {
		return finding.Level(level)
	}
	patterns := slices.SortedFunc(maps.Keys(p.Config.Levels), func(a, b string) int {
		if len(a) != len(b) {
			return len(b) - len(a)
		}
		return strings.Compare(a, b)
	})
	for _, pattern := range patterns {
		if config.Match(pattern, f.Check) {
			return finding.Level(p.Config.Levels[pattern])
		}
	}
	return f.Level
}
