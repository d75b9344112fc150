// Package accesses gives what the threads of OpenMP and OpenACC constructs read and
// write, through all the calls that can be followed, and which of those accesses race.
package accesses

import (
	"iter"
	"reflect"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/engine/symex"
	"github.com/hpcvet/hpcvet/internal/ir"
	"github.com/hpcvet/hpcvet/internal/passes/concurrent"
	"github.com/hpcvet/hpcvet/internal/passes/traces"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// Analyzer provides an *Info for each reading.
var Analyzer = &analysis.Analyzer{
	Name:       "accesses",
	Doc:        "list the accesses of parallel constructs, and their races",
	Requires:   []*analysis.Analyzer{unit.Analyzer, traces.Analyzer, concurrent.Analyzer},
	Run:        unit.Provide(func(u *unit.Reading) *Info { return &Info{traces.Of(u), concurrent.Of(u)} }),
	ResultType: reflect.TypeFor[unit.Results[*Info]](),
}

// Of returns the accesses of a reading. The caller must require Analyzer.
func Of(u *unit.Reading) *Info { return unit.ResultOf[*Info](u, Analyzer) }

// Info answers for one reading. It works lazily, so ask it only while holding the reading.
type Info struct {
	traces *traces.Set
	races  []concurrent.Race
}

// Access is one read or write.
type Access struct {
	Node front.Node // the lvalue, the argument of a library call, or the item of a clause
	// Var is the variable that holds the place. It is nil if a pointer leads there from elsewhere.
	Var           *front.Var
	Write, Atomic bool
	// Construct is the innermost that lets other code run beside it, or nil for the team of unknown callers.
	Construct *front.Directive
	// Calls lead to it from the function that was traced, outermost first.
	Calls []front.Node
}

// Race is a write and another access to one place that nothing orders.
type Race struct {
	Write, Other Access
	// Certain is set if hpcvet reports it by default.
	Certain bool
}

// All yields the accesses inside constructs, but not those to a thread's own variables.
// One that several calls lead to comes once for each.
func (info *Info) All() iter.Seq[Access] {
	return func(yield func(Access) bool) {
		for _, trace := range info.traces.All() {
			for _, e := range trace.Events {
				if e.IsAccess() && e.Scope != nil && e.Scope.Concurrent != nil && !isOwn(e) && !yield(accessOf(e)) {
					return
				}
			}
		}
	}
}

func isOwn(e *symex.Event) bool {
	o := e.Addr.Target()
	return o != nil && o.Storage == ir.Stack && o.In != nil && o.In.Concurrent != nil
}

func accessOf(e *symex.Event) Access {
	a := Access{Node: e.Node, Write: e.Kind == symex.Write, Atomic: e.Instr.Has(ir.Atomic)}
	if o := e.Addr.Target(); o != nil {
		a.Var = o.Var
	}
	if construct := e.Scope.Concurrent.Instr; construct != nil {
		a.Construct = construct.Directive
	}
	for site := e.Site; site != nil; site = site.Parent {
		a.Calls = append(a.Calls, site.Node)
	}
	slices.Reverse(a.Calls)
	return a
}

// Races returns the races, one for each variable or array in each outermost construct.
func (info *Info) Races() (races []Race) {
	for _, r := range info.races {
		side := func(a concurrent.Access) Access {
			made := Access{Node: a.Expr, Var: r.Var, Write: a.Write, Atomic: a.Atomic, Construct: r.Construct}
			for _, call := range a.Calls {
				made.Calls = append(made.Calls, call.Node)
			}
			return made
		}
		races = append(races, Race{side(r.Write), side(r.Other), r.Doubt == concurrent.Certain})
	}
	return races
}
