package cli

import (
	"fmt"
	"slices"

	"github.com/hpcvet/hpcvet/internal/driver"
	"github.com/hpcvet/hpcvet/internal/lang/load"
	"github.com/hpcvet/hpcvet/internal/passes/exhibit"
)

// addExhibits reads again the saved units that lack what the HTML page shows, as long as their source is the same.
func (s *session) addExhibits(units []*driver.Result) {
	var lacking, changed, old []*driver.Result
	var requests []load.Request
	for _, unit := range units {
		switch {
		case len(unit.Failures) > 0:
		case unit.Request == nil:
			old = append(old, unit)
		case !s.driver.Unchanged(unit):
			changed = append(changed, unit)
		case unit.Exhibits == nil:
			lacking, requests = append(lacking, unit), append(requests, *unit.Request)
		}
	}
	for i, again := range s.check(requests, "drawing") {
		lacking[i].Exhibits, lacking[i].Failures = again.Exhibits, again.Failures
	}
	notice := func(units []*driver.Result, format string) {
		if len(units) > 0 {
			text := fmt.Sprintf(format, count(len(units), "unit"), s.name(units[0].Path))
			s.notices = append(s.notices, text)
			s.sayf("%s", text)
		}
	}
	notice(changed, "the page may show wrong lines or lack pictures for %s, such as %s, whose source is missing or has changed since -save")
	notice(old, "the page lacks pictures and tables for %s, such as %s, which an older release saved")
}

// exhibitsOf returns what the units have for the page, without the files that the run leaves out.
func (s *session) exhibitsOf(units []*driver.Result) (sets []*exhibit.Set) {
	for _, unit := range units {
		if unit.Exhibits == nil {
			continue
		}
		set := *unit.Exhibits
		set.Timelines = slices.DeleteFunc(slices.Clone(set.Timelines), func(t exhibit.Timeline) bool {
			return s.project.Config.Excludes(t.Path) || !slices.Contains(unit.Own, t.Path) && !slices.Contains(unit.For, t.Path)
		})
		sets = append(sets, &set)
	}
	return sets
}
