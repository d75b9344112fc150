package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/hpcvet/hpcvet/internal/build/project"
	"github.com/hpcvet/hpcvet/internal/driver"
	"github.com/hpcvet/hpcvet/internal/driver/coverage"
	"github.com/hpcvet/hpcvet/internal/report/baseline"
	"github.com/hpcvet/hpcvet/internal/report/finding"
	"github.com/hpcvet/hpcvet/internal/report/output"
)

// outcome is the linked and sifted results of a run.
type outcome struct {
	project.Sifted
	units      []*driver.Result
	link       *driver.Result
	constructs []coverage.Construct
	spared     []string // files outside the project that have safe fixes
}

func (s *session) conclude(units []*driver.Result) (*outcome, error) {
	slices.SortStableFunc(units, func(a, b *driver.Result) int {
		return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Variant, b.Variant))
	})
	units = s.checkAgain(units)
	whole := s.project.WholeProgram && s.shards <= 1
	whole = whole && !slices.ContainsFunc(units, func(unit *driver.Result) bool { return len(unit.Failures) > 0 })
	link := s.driver.Link(context.Background(), units, driver.LinkOptions{Possible: s.project.Possible, Strict: s.project.Strict, Whole: whole})
	link.NarrowLinked(units)
	if s.since != "" {
		units = s.affected(units, link, whole)
	}
	var files []string
	for _, unit := range units {
		if len(unit.Failures) == 0 {
			files = append(files, unit.Own...)
		}
	}
	slices.Sort(files)
	sifted, err := s.project.Sift(driver.Findings(append(slices.Clip(units), link)...), slices.Compact(files), s.sources)
	o := &outcome{Sifted: sifted, units: units, link: link, constructs: s.constructs(units)}
	s.spareOthersFiles(o)
	return o, err
}

// report links the units' results and presents them.
func (s *session) report(units []*driver.Result) (int, error) {
	o, err := s.conclude(units)
	if err != nil {
		return 0, err
	}
	return s.present(o)
}

func (s *session) present(o *outcome) (status int, err error) {
	failures := s.sayFailures(append(slices.Clip(o.units), o.link))
	switch {
	case s.writeBaseline != "" && len(failures) > 0:
		return 0, fmt.Errorf("%s is not written, because not every file was checked", s.writeBaseline)
	case s.writeBaseline != "":
		if err := baseline.Write(s.project.Abs(s.writeBaseline), o.Findings, s.sources, s.redone(o)); err != nil {
			return 0, err
		}
		s.advise("wrote %s to %s", count(len(o.Findings), "finding"), s.writeBaseline)
		return statusClean, nil
	case s.diff:
		err = s.writeDiff(o.Findings)
	default:
		o.Findings = finding.Folded(o.Findings)
		err = s.writeFindings(o, failures)
	}
	if err != nil {
		return 0, err
	}
	s.sayStats(o.units, o.constructs)
	s.sayCoverage(o.units, o.constructs)
	s.summarize(o, len(failures))
	failsOnWarning := s.failLevel() != "error"
	switch {
	case len(failures) > 0:
		return statusFailed, nil
	case slices.ContainsFunc(o.Findings, func(f finding.Finding) bool { return failsOnWarning || f.Level == finding.Error }):
		return statusFindings, nil
	case s.failLevel() == failOnUnchecked && coverage.Count(o.constructs).Unchecked() > 0:
		return statusFindings, nil
	}
	return statusClean, nil
}

const failOnUnchecked = "unchecked"

func (s *session) failLevel() string { return cmp.Or(s.failOn, s.project.Config.FailOn) }

// redone returns the test of whether the run has the last word on a check's findings
// in a file. It has not in a header outside its paths, which other units include too.
func (s *session) redone(o *outcome) func(path, check string) bool {
	read := filesRead(o.units)
	isOff := func(check string) bool {
		return slices.Contains(project.Names(s.Env.Checks), check) && !slices.Contains(project.Names(s.project.Checks), check)
	}
	return func(path, check string) bool {
		if !s.project.Names(path) {
			return false
		}
		_, err := os.Stat(path)
		return os.IsNotExist(err) || s.project.Config.Excludes(path) || read[path] && !isOff(check)
	}
}

func (s *session) writeFindings(o *outcome, failures []output.Failure) error {
	// The order is that of the names which the user sees.
	slices.SortStableFunc(o.Findings, func(a, b finding.Finding) int {
		if a.Path == b.Path {
			return 0
		}
		return cmp.Compare(s.name(a.Path), s.name(b.Path))
	})
	return output.Write(s.Stdout, s.format, &output.Report{
		Findings:   o.Findings,
		Failures:   failures,
		Constructs: o.constructs,
		Exhibits:   s.exhibitsOf(o.units),
		Notices:    s.notices,
		Root:       s.project.Root(),
		Checks:     s.project.Checks,
		Version:    version(),
		Sources:    s.sources,
		Name:       s.name,
		Color:      s.color == "always" || s.color == "auto" && os.Getenv("NO_COLOR") == "" && isTerminal(s.Stdout),
	})
}

// sayFailures tells the user what could not be checked, and returns it.
func (s *session) sayFailures(results []*driver.Result) []output.Failure {
	var failures []output.Failure
	for _, result := range results {
		for _, message := range result.Failures {
			failures = append(failures, output.Failure{Path: result.Path, Message: message})
			// A message that begins with a place in the file needs no second one.
			separator := ": "
			if rest, ok := strings.CutPrefix(message, result.Path+":"); ok {
				separator, message = ":", rest
			}
			s.sayf("%s%s%s", strings.ReplaceAll(s.name(result.Path), "\n", `\x0a`), separator, message)
		}
	}
	return failures
}

// summarize ends a run that a person watches, or that took long.
func (s *session) summarize(o *outcome, failures int) {
	took := time.Since(s.started)
	if len(o.units) < 2 || !isTerminal(s.Stderr) && len(o.units) < longRun {
		return
	}
	errors, fixable := 0, 0
	for _, f := range o.Findings {
		if f.Level == finding.Error {
			errors++
		}
		if slices.ContainsFunc(f.Fixes, func(fix finding.Fix) bool { return fix.Safe }) {
			fixable++
		}
	}
	text := fmt.Sprintf("%s and %s in %s", count(errors, "error"), count(len(o.Findings)-errors, "warning"), count(len(o.units), "unit"))
	for _, part := range []struct {
		n    int
		text string
	}{{failures, "not checked in full"}, {o.Suppressed, "ignored by comments"}, {o.Known, "in the baseline"}, {fixable, "that -fix can mend"}} {
		if part.n > 0 {
			text += fmt.Sprintf(", %d %s", part.n, part.text)
		}
	}
	if isTerminal(s.Stderr) {
		text += fmt.Sprintf(" (%.1f s)", took.Seconds())
	}
	s.advise("%s", text)
}

// longRun is the number of units from which a run that nobody watches gets a summary too.
const longRun = 50
