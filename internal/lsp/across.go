package lsp

import (
	"context"
	"slices"

	"github.com/hpcvet/hpcvet/internal/build/project"
	"github.com/hpcvet/hpcvet/internal/driver"
)

// program is the open units of one project.
type program struct {
	project *project.Project
	units   []*driver.Result
}

// programs groups the units that have been checked.
func (w *workspace) programs() (all []program) {
	for _, h := range w.distinctHomes() {
		if h.result == nil {
			continue
		}
		i := slices.IndexFunc(all, func(p program) bool { return p.project == h.project })
		if i < 0 {
			i, all = len(all), append(all, program{project: h.project})
		}
		all[i].units = append(all[i].units, h.result)
	}
	return all
}

// recheck is the result of a unit's second round. It holds while those of the first round do.
type recheck struct {
	first  []*driver.Result
	result *driver.Result
}

func (w *workspace) recheckOf(first []*driver.Result) *driver.Result {
	if i := slices.IndexFunc(w.rechecks, func(r recheck) bool { return slices.Equal(r.first, first) }); i >= 0 {
		return w.rechecks[i].result
	}
	return nil
}

// followCalls checks again the open units whose callees other open units define. It reports whether it checked any.
func (w *workspace) followCalls(ctx context.Context) (checked bool) {
	var current []recheck
	for _, p := range w.programs() {
		round := driver.SecondRound(p.units)
		for i, request := range round.Requests {
			result := w.recheckOf(round.Units[i])
			if result == nil {
				if result = w.driver(p.project.Checks).Check(ctx, request); ctx.Err() != nil {
					return false
				}
				result.Detach()
				checked = true
			}
			current = append(current, recheck{round.Units[i], result})
		}
	}
	w.rechecks = current
	return checked
}

// withRechecks returns a program's results, with those of the second round that are ready.
func (w *workspace) withRechecks(p program) []*driver.Result {
	round, ready := driver.SecondRound(p.units), &driver.Round{}
	var results []*driver.Result
	for _, first := range round.Units {
		if result := w.recheckOf(first); result != nil {
			ready.Units, results = append(ready.Units, first), append(results, result)
		}
	}
	return ready.Merged(p.units, results)
}
