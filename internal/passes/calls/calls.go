// Package calls provides the call graph of a reading, built as it is asked for.
package calls

import (
	"reflect"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// Analyzer provides a *Graph for each reading.
var Analyzer = &analysis.Analyzer{
	Name:     "calls",
	Doc:      "build the call graph",
	Requires: []*analysis.Analyzer{unit.Analyzer},
	Run: unit.ProvideAll(func(u *unit.Reading) *Graph {
		return &Graph{unit: u.Unit, from: map[*front.Func][]Site{}}
	}),
	ResultType: reflect.TypeFor[unit.Results[*Graph]](),
}

// Of returns the call graph of a reading. The caller must require Analyzer.
func Of(u *unit.Reading) *Graph { return unit.ResultOf[*Graph](u, Analyzer) }

// Site is one call: written, or made by an operator, conversion or constructor.
type Site struct {
	Caller *front.Func // nil in the result of In
	Expr   front.Expr
	Callee *front.Func // nil if unknown or called through a pointer
}

// Operands returns the object that a method is called on, or nil, and the
// arguments in the order of the callee's parameters. If arrow is set, object
// is a pointer to the object.
func Operands(call front.Expr) (object front.Expr, arrow bool, args []front.Expr) {
	switch e := call.(type) {
	case *front.Call:
		if e.Func != nil && !e.Func.IsMethod() && e.Func.Kind != front.LambdaBody {
			return nil, false, e.Args
		}
		member, ok := front.Unparen(e.Fun).(*front.Member)
		if ok {
			if _, isField := member.Object.(*front.Var); !isField {
				return member.X, member.Arrow, e.Args
			}
		}
		if e.Fun.Type().Kind == front.Record {
			return e.Fun, false, e.Args
		}
		return nil, false, e.Args
	case *front.Construct:
		return nil, false, e.Args
	case *front.Unary:
		args = []front.Expr{e.X}
	case *front.Cast:
		args = []front.Expr{e.X}
	case *front.Binary:
		args = []front.Expr{e.X, e.Y}
	case *front.Index:
		args = []front.Expr{e.X, e.Index}
	case *front.Delete:
		return e.X, true, nil
	}
	if f := front.Callee(call); f != nil && f.IsMethod() && len(args) > 0 {
		return args[0], false, args[1:]
	}
	return nil, false, args
}

// In returns the calls below n in source order, without those in lambda bodies.
func In(n front.Node) []Site {
	var sites []Site
	front.Inspect(n, Collect(nil, &sites))
	return sites
}

// Collect returns a visitor that adds the calls that it meets to sites.
func Collect(caller *front.Func, sites *[]Site) func(front.Node) bool {
	return func(n front.Node) bool {
		_, written := n.(*front.Call)
		if callee := front.Callee(n); written || callee != nil {
			*sites = append(*sites, Site{caller, n.(front.Expr), callee})
		}
		return true
	}
}

// Graph is the call graph of one reading.
type Graph struct {
	unit     *front.Unit
	from, to map[*front.Func][]Site
	taken    map[*front.Func]bool
}

// From returns the calls that f makes, in source order.
func (g *Graph) From(f *front.Func) []Site {
	sites, done := g.from[f]
	if !done {
		front.InspectFunc(f, Collect(f, &sites))
		g.from[f] = sites
	}
	return sites
}

// To returns the calls of f in the unit's functions. The first use walks them all.
func (g *Graph) To(f *front.Func) []Site {
	if g.to == nil {
		g.to = map[*front.Func][]Site{}
		for _, caller := range g.unit.Funcs {
			for _, site := range g.From(caller) {
				g.to[site.Callee] = append(g.to[site.Callee], site)
			}
		}
	}
	return g.to[f]
}

// AddressTaken reports whether f is named other than to call it, so that To
// may not list all its calls.
func (g *Graph) AddressTaken(f *front.Func) bool {
	if g.taken == nil {
		g.taken = map[*front.Func]bool{}
		called := map[front.Node]bool{}
		visit := func(n front.Node) bool {
			switch n := n.(type) {
			case *front.Call:
				called[front.Unparen(n.Fun)] = true
			case *front.Ident:
				if named, ok := n.Object.(*front.Func); ok && !called[n] {
					g.taken[named] = true
				} else if n.Object == nil && !called[n] {
					for _, candidate := range n.Overloads {
						g.taken[candidate] = true
					}
				}
			}
			return true
		}
		for _, user := range g.unit.Funcs {
			front.InspectFunc(user, visit)
		}
		for _, v := range g.unit.Vars {
			front.Inspect(v.Init, visit)
		}
	}
	return g.taken[f]
}

// Find returns a shortest chain of calls that starts with one of the sites and
// ends in a site that satisfies goal, or nil.
func (g *Graph) Find(sites []Site, goal func(Site) bool) []Site {
	reachedBy := map[*front.Func]Site{}
	type step struct {
		site  Site
		first bool
	}
	var queue []step
	for _, site := range sites {
		queue = append(queue, step{site, true})
	}
	starts := map[*front.Func]bool{}
	for ; len(queue) > 0; queue = queue[1:] {
		site, first := queue[0].site, queue[0].first
		if goal(site) {
			chain := []Site{site}
			for !first {
				first, site = starts[site.Caller], reachedBy[site.Caller]
				chain = append(chain, site)
			}
			slices.Reverse(chain)
			return chain
		}
		if _, seen := reachedBy[site.Callee]; site.Callee != nil && !seen {
			reachedBy[site.Callee], starts[site.Callee] = site, first
			for _, next := range g.From(site.Callee) {
				queue = append(queue, step{next, false})
			}
		}
	}
	return nil
}
