package driver

import (
	"context"
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/driver/link"
	"github.com/hpcvet/hpcvet/internal/lang/load"
	"github.com/hpcvet/hpcvet/internal/report/finding"
)

// Round is the second round of a run: the units whose questions others answer, each with those others beside it.
type Round struct {
	Requests []load.Request
	// Units holds for each request the first results of its unit, and then of its companions.
	Units [][]*Result
}

// SecondRound links the summaries of the units, which are in the order of their paths.
func SecondRound(units []*Result) *Round {
	round := &Round{}
	if len(units) < 2 {
		return round
	}
	units = slices.DeleteFunc(slices.Clone(units), func(r *Result) bool { return r.Request == nil || len(r.Failures) > 0 })
	linked := make([]link.Unit, len(units))
	for i, r := range units {
		linked[i] = link.Unit{Path: r.Path, Variant: r.Variant, Summary: &r.Summary}
	}
	program := link.NewProgram(linked)
	for i, r := range units {
		answers, cut := program.Answers(i)
		if len(answers) == 0 {
			continue
		}
		request, involved := *r.Request, []*Result{r}
		request.Beside, request.BesideIsCut = nil, cut
		for _, a := range answers {
			request.Beside = append(request.Beside, load.Companion{Request: *units[a.Unit].Request, Keys: a.Keys, Names: a.Names})
			involved = append(involved, units[a.Unit])
			// Without a compile command, a file with no directives is built as those whose directives it runs.
			if flags := &request.Flags; a.ForDirectives && r.Summary.Model == front.NoModel && !flags.Options.FlagsKnown && !flags.OpenMP && !flags.OpenACC {
				flags.OpenMP, flags.OpenACC = units[a.Unit].Summary.Model == front.OpenMP, units[a.Unit].Summary.Model == front.OpenACC
			}
		}
		round.Requests, round.Units = append(round.Requests, request), append(round.Units, involved)
	}
	return round
}

// Drop leaves out the requests that involve a unit for which unfit returns true, and counts them.
func (r *Round) Drop(unfit func(*Result) bool) (dropped int) {
	kept := Round{}
	for i, involved := range r.Units {
		if !slices.ContainsFunc(involved, unfit) {
			kept.Requests, kept.Units = append(kept.Requests, r.Requests[i]), append(kept.Units, involved)
		}
	}
	dropped, *r = len(r.Units)-len(kept.Units), kept
	return dropped
}

// spot is where a check reports, whatever its words.
type spot struct {
	at    front.Position
	check string
}

func spotsOf(findings []finding.Finding) map[spot]bool {
	spots := map[spot]bool{}
	for _, f := range findings {
		spots[spot{f.Position, f.Check}] = true
	}
	return spots
}

// Merged returns the units with the results of the round in place of their first.
//
// Each caller in another file may find the fault of one callee, and the callee's
// own unit too. So a new finding is dropped where another unit has one of that check.
func (r *Round) Merged(units, second []*Result) []*Result {
	if len(second) == 0 {
		return units
	}
	units = slices.Clone(units)
	place := map[*Result]int{}
	for i, unit := range units {
		place[unit] = i
	}
	news := make([][]finding.Finding, len(second))
	for i, again := range second {
		first := r.Units[i][0]
		merged := *first
		units[place[first]] = &merged
		if merged.Failures = again.Failures; len(again.Failures) > 0 {
			continue
		}
		merged.Findings, merged.Stats, merged.Inputs = slices.Clone(again.Findings), again.Stats, again.Inputs
		if merged.Exhibits = again.Exhibits; first.For != nil {
			merged.keepOnlyFor()
		}
		known := spotsOf(first.Findings)
		merged.Findings = slices.DeleteFunc(merged.Findings, func(f finding.Finding) bool {
			isNew := !known[spot{f.Position, f.Check}]
			if isNew {
				news[i] = append(news[i], f)
			}
			return isNew
		})
	}
	taken := spotsOf(Findings(units...))
	for i, findings := range news {
		unit := units[place[r.Units[i][0]]]
		findings = slices.DeleteFunc(findings, func(f finding.Finding) bool { return taken[spot{f.Position, f.Check}] })
		for _, f := range findings {
			taken[spot{f.Position, f.Check}] = true
		}
		unit.Findings = finding.Sorted(slices.Concat(unit.Findings, findings))
	}
	return units
}

// CheckAgain carries out the second round of units in this process.
func (d *Driver) CheckAgain(ctx context.Context, units []*Result, jobs int) []*Result {
	round := SecondRound(units)
	return round.Merged(units, d.CheckAll(ctx, round.Requests, jobs, nil))
}
