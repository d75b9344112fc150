// Package concurrent finds the accesses of an OpenMP or OpenACC program that
// may run at the same time while nothing orders or protects them.
//
// It traces each function that has a directive. Threads, teams, iterations and
// tasks become scopes with a counter each (constructs.go), and the terms of the
// trace become polynomials and places (values.go, place.go). That lists every
// access with its conditions, the locks that are held and the barriers around it
// (finder.go). For two accesses to one object, overlap.go and tasks.go then list
// the ways in which they can be concurrent, and pairs.go asks the dependence test
// whether the subscripts meet in one of those.
//
// The analysis looks for proof of a race, not of safety. Whatever it does not
// know, it takes to be what would make the program correct.
package concurrent

import (
	"reflect"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/passes/buildir"
	"github.com/hpcvet/hpcvet/internal/passes/traces"
	"github.com/hpcvet/hpcvet/passes/regions"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// Analyzer finds the races of each reading, and at the link step those that cross units.
var Analyzer = &analysis.Analyzer{
	Name:       "concurrent",
	Doc:        "find accesses that may run at the same time",
	Requires:   []*analysis.Analyzer{unit.Analyzer, regions.Analyzer, buildir.Analyzer, traces.Analyzer},
	Run:        run,
	ResultType: reflect.TypeFor[*Result](),
	FactTypes:  []analysis.Fact{new(Fact)},
}

// Result is the result of Analyzer.
type Result struct {
	races map[*front.Unit][]Race
	// Linked holds the races through functions of other units. Only the link step has any.
	Linked []LinkedRace
}

// Of returns the races of a reading. The caller must require Analyzer.
func Of(u *unit.Reading) []Race { return u.Pass.ResultOf[Analyzer].(*Result).races[u.Unit] }

func run(pass *analysis.Pass) (any, error) {
	result := &Result{races: map[*front.Unit][]Race{}}
	// hpcvet's own driver has a second round for calls into other units. The facts serve
	// Go's drivers, where each package is a link step too, and results that the first release saved.
	var fact Fact
	linking, _ := unit.Linking(pass)
	for u := range unit.In(pass, front.C, front.CXX, front.Fortran) {
		r := &reading{unit: u.Unit, tree: regions.Of(u), program: buildir.Of(u), traces: traces.Of(u)}
		if !linking || u.Options.Language == front.Fortran {
			result.races[u.Unit] = r.races(nil)
			continue
		}
		result.races[u.Unit] = r.races(&fact)
		r.export(&fact)
	}
	if len(fact.Funcs)+len(fact.Calls) > 0 {
		pass.ExportPackageFact(&fact)
	}
	if linking {
		result.Linked = link(pass)
	}
	return result, nil
}

// races adds the open calls to the fact, unless that is nil.
func (r *reading) races(fact *Fact) (races []Race) {
	type key struct {
		write front.Pos // the token, which instances of a template share
		cause Cause
	}
	seen := map[key]int{}
	for _, trace := range r.traces.All() {
		f := r.find(trace, false)
		for _, c := range f.conflicts() {
			race := f.describe(c)
			k := key{race.Write.Expr.Pos().Written(), race.Cause}
			if i, repeated := seen[k]; !repeated || len(race.Write.Calls) > 0 && race.Construct != races[i].Construct && !trace.Func.Templated {
				seen[k], races = len(races), append(races, race)
			} else if races[i].Doubt != Certain && race.Doubt == Certain {
				races[i] = race
			}
		}
		if fact != nil {
			fact.Calls = append(fact.Calls, f.openCalls()...)
		}
	}
	if r.unit.Options.Language == front.Fortran && r.unit.Options.Directives == front.OpenACC {
		forgiveImplicitClauses(r.unit, races)
	}
	return races
}
