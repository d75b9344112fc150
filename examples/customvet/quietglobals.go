package customvet

import (
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/passes/accesses"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// QuietGlobals reports the global variables that a parallel construct writes without a race.
var QuietGlobals = &analysis.Analyzer{
	Name: "quietglobals",
	Doc: `global variables that threads write

We run several solvers in one process, so a global must not change even under a lock.`,
	Requires: []*analysis.Analyzer{unit.Analyzer, accesses.Analyzer},
	Run:      unit.Each(checkQuietGlobals),
}

func checkQuietGlobals(u *unit.Reading) {
	info := accesses.Of(u)
	races := info.Races()
	for a := range info.All() {
		// hpcvet's own checks report those that race.
		racing := slices.ContainsFunc(races, func(r accesses.Race) bool { return r.Certain && r.Write.Node == a.Node })
		if a.Write && a.Var != nil && a.Var.Kind == front.Global && !racing {
			u.Warnf(a.Node.Pos(), "threads write the global variable '%s'", a.Var.Name)
		}
	}
}
