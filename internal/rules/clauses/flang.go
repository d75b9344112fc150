package clauses

import (
	"fmt"
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/spec/compilers"
	"github.com/hpcvet/hpcvet/internal/spec/grammar"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// flangHolds reports whether Flang 22 holds a clause to its version of OpenMP. It takes
// directives and modifiers of any version, and so it does these clauses. That was
// found by running it on each clause of each directive.
func flangHolds(d *front.Directive, c *front.Clause) bool {
	switch c.Name {
	case "allocate":
		return d.Has("taskgroup", "scope")
	case "in_reduction":
		return d.Has("target") && len(d.Leaves) == 1
	case "if":
		return d.Name == "simd" || d.Name == "teams"
	case "reduction", "private", "nowait":
		return d.Has("scope", "taskwait")
	case "device_type":
		return true
	}
	free := []string{"allocator", "filter", "inclusive", "exclusive", "when", "match"}
	return !slices.Contains(free, c.Name) && !d.Has("requires", "dispatch", "interop", "allocators", "declare variant")
}

// flangAvailability judges a feature of OpenMP under Flang, which speaks 3.1 unless it is asked for more.
func flangAvailability(u *unit.Reading, d *front.Directive, f front.Feature) (unit.Level, string) {
	version := front.Version(compilers.ClaimedOpenMP(&u.Options))
	held := f.Kind == front.ClauseFeature && f.Since >= 50 && flangHolds(d, f.Clause) ||
		slices.Contains([]string{"workdistribute", grammar.SyntaxCategoryLeftOut, grammar.SyntaxMapTypeNotLast}, f.Name)
	switch {
	case held && version < f.Since && u.Options.OpenMPVersion == 0:
		return unit.Error, fmt.Sprintf("needs OpenMP %s; give Flang -fopenmp-version=%d", f.Since, f.Since)
	case held && version < f.Since:
		return unit.Error, TooOld(u, f.Since)
	case Before(u, f.Since):
		return unit.Warning, TooOld(u, f.Since)
	}
	return unit.Silent, ""
}
