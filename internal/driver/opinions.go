package driver

import (
	"context"
	"slices"
	"strings"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/driver/inputs"
	"github.com/hpcvet/hpcvet/internal/lang/load"
	"github.com/hpcvet/hpcvet/internal/report/finding"
	"github.com/hpcvet/hpcvet/internal/spec/compilers"
)

// Check loads one unit and runs the checks on it, for each of the request's compilers. It does
// not link. If ctx is cancelled it stops early, and the result has a failure that says so.
func (d *Driver) Check(ctx context.Context, request load.Request) *Result {
	var result *Result
	if watched := request; d.Store == nil && !d.KeepInputs {
		result = d.checkForEach(ctx, request)
	} else {
		recorder := inputs.Record(&watched)
		result = d.checkForEach(ctx, watched)
		if result.Inputs = recorder.Inputs(); d.Store != nil {
			d.remember(request, result)
		}
	}
	if result.Request = &request; !d.KeepInputs {
		result.Inputs = nil
	}
	return result
}

func (d *Driver) checkForEach(ctx context.Context, request load.Request) *Result {
	if len(request.Compilers) == 0 {
		return d.checkEitherWay(ctx, request)
	}
	readers := load.Readers(request, d.Cache)
	if len(readers) == 0 {
		return d.checkEitherWay(ctx, request)
	}
	var results []*Result
	for _, choice := range readers {
		one := request
		one.ReadAs(choice)
		results = append(results, d.checkEitherWay(ctx, one))
	}
	// The facts and the counts are those of the first compiler.
	merged := results[0]
	merged.Findings = nameObjectors(readers, results)
	for _, other := range results[1:] {
		merged.Files, merged.Own = union(merged.Files, other.Files), union(merged.Own, other.Own)
		merged.Failures, merged.Guesses = union(merged.Failures, other.Failures), union(merged.Guesses, other.Guesses)
	}
	return merged
}

func union(a, b []string) []string {
	known := make(map[string]bool, len(a))
	for _, item := range a {
		known[item] = true
	}
	return append(a, slices.DeleteFunc(slices.Clone(b), func(item string) bool { return known[item] })...)
}

// fault is what makes two findings the same one.
type fault struct {
	at             front.Position
	check, message string
}

func faultOf(f finding.Finding) fault { return fault{f.Position, f.Check, f.Message} }

// nameObjectors merges the findings of several compilers. An error names those that reject the
// code. A warning names those under which it arises, unless that is all of them.
func nameObjectors(choices []compilers.Choice, results []*Result) []finding.Finding {
	type verdict struct {
		fault
		level finding.Level
	}
	objectors := map[verdict][]string{}
	for i, result := range results {
		for _, f := range result.Findings {
			key := verdict{faultOf(f), f.Level}
			objectors[key] = append(objectors[key], choices[i].String())
		}
	}
	all := Findings(results...)
	for i, f := range all {
		switch names := objectors[verdict{faultOf(f), f.Level}]; {
		case f.Level == finding.Error:
			all[i].Message += " (rejected by " + strings.Join(names, ", ") + ")"
		case len(names) < len(choices):
			all[i].Message += " (under " + strings.Join(names, ", ") + ")"
		}
	}
	return all
}

func isError(f finding.Finding) bool { return f.Level == finding.Error }

// checkEitherWay checks a unit. Where macros were guessed, an error must hold without the guesses too.
func (d *Driver) checkEitherWay(ctx context.Context, request load.Request) *Result {
	result := d.checkOnce(ctx, request)
	d.checkOtherBuilds(ctx, request, result)
	if len(result.Guesses) == 0 || !slices.ContainsFunc(result.Findings, isError) {
		return result
	}
	request.OtherWay = true
	other := d.checkOnce(ctx, request)
	holds := map[fault]bool{}
	for _, f := range other.Findings {
		holds[faultOf(f)] = isError(f)
	}
	for i, f := range result.Findings {
		if isError(f) && !holds[faultOf(f)] {
			doubt(&result.Findings[i], result.Guesses)
		}
	}
	result.Files = union(result.Files, other.Files)
	return result
}

// doubtLinked does the like for the link step, which has only the facts of the guessed readings.
func doubtLinked(findings []finding.Finding, units []*Result) {
	guesses := map[string][]string{} // by file
	for _, unit := range units {
		if len(unit.Guesses) > 0 && slices.ContainsFunc(findings, isError) {
			for _, path := range unit.Files {
				guesses[path] = union(guesses[path], unit.Guesses)
			}
		}
	}
	for i := range findings {
		var involved []string
		findings[i].EachPosition(func(at *front.Position) { involved = union(involved, guesses[at.Path]) })
		if isError(findings[i]) && involved != nil {
			doubt(&findings[i], involved)
		}
	}
}

func doubt(f *finding.Finding, guesses []string) {
	f.Level = finding.Warning
	f.Notes = append(slices.Clip(f.Notes), finding.Note{Position: f.Position,
		Message: "this is an error if hpcvet guessed right about " + strings.Join(guesses, ", ") + "; the build's flags would settle it"})
}
