package driver

import (
	"context"
	"slices"
	"strings"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/driver/coverage"
	"github.com/hpcvet/hpcvet/internal/lang/load"
	"github.com/hpcvet/hpcvet/internal/report/finding"
)

// checkOtherBuilds checks the parallel code that other macros would switch on. Such
// a build is only guessed, so of its result only the warnings about that code count.
func (d *Driver) checkOtherBuilds(ctx context.Context, request load.Request, result *Result) {
	if request.Focus != nil {
		return
	}
	for _, request.Build = range result.otherBuilds {
		other := d.checkOnce(ctx, request)
		result.Files = union(result.Files, other.Files)
		if len(other.Failures) > 0 {
			continue
		}
		gained := gainConstructs(result.Stats.Constructs, other.Stats.Constructs)
		for _, f := range other.Findings {
			if !isError(f) && isAbout(f, gained) {
				f.Notes = append(slices.Clip(f.Notes), finding.Note{Position: f.Position, Message: "this is in a build with -D" + strings.Join(request.Build, " -D")})
				f.Fixes = nil // they were not made for the other builds
				result.Findings = append(result.Findings, f)
			}
		}
	}
	result.Findings = finding.Sorted(result.Findings)
}

// gainConstructs replaces the accounts of constructs that only another reading has, and returns those.
func gainConstructs(own, others []coverage.Construct) (gained []coverage.Construct) {
	for _, c := range others {
		if i, found := slices.BinarySearchFunc(own, c, coverage.Compare); found && own[i].EndLine == 0 && c.EndLine > 0 {
			own[i], gained = c, append(gained, c)
		}
	}
	return gained
}

func isAbout(f finding.Finding, constructs []coverage.Construct) (is bool) {
	f.EachPosition(func(at *front.Position) {
		is = is || slices.ContainsFunc(constructs, func(c coverage.Construct) bool {
			// How directives nest and move data depends on their partners, which yet other macros may switch on.
			standsAlone := c.Kind != front.RegionConstruct || f.Race() != ""
			return standsAlone && c.Path == at.Path && c.Line <= at.Line && at.Line <= c.EndLine
		})
	})
	return is
}
