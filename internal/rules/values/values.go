// Package values follows the values of variables into and out of the private
// copies that OpenMP and OpenACC constructs make.
//
// Two conditions that are tested apart often go together, so a path through
// the control-flow graph proves little. A finding here needs more: that no
// assignment is even written between the start of a copy, or the end of a
// region, and the read.
package values

import (
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/passes/access"
	"github.com/hpcvet/hpcvet/internal/passes/flow"
	"github.com/hpcvet/hpcvet/internal/rules/construct"
	"github.com/hpcvet/hpcvet/passes/regions"
	"github.com/hpcvet/hpcvet/passes/sharing"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// Requires returns the passes that Check needs.
func Requires() []*analysis.Analyzer {
	return []*analysis.Analyzer{unit.Analyzer, regions.Analyzer, sharing.Analyzer, access.Analyzer, flow.Analyzer}
}

// use is an access to a variable's own storage, or a clause that may change it.
type use struct {
	*access.Access
	pos    front.Pos
	region *regions.Region
}

func (x use) reads() bool { return x.Kind&access.Read != 0 && x.Kind&access.Escape == 0 }

// sets reports whether the use may give the variable a value that does not come from its old one.
func (x use) sets() bool { return x.Kind == access.Write || x.Kind&access.Escape != 0 }

// function holds the uses of each variable in one function, in order of evaluation.
type function struct {
	*front.Func
	u     *unit.Reading
	tree  *regions.Tree
	table *sharing.Table
	graph *flow.Graph
	uses  map[*front.Var][]use
}

// Check reports the private copies that are read before they are set, and the
// results that stay behind in one.
func Check(u *unit.Reading) {
	tree := regions.Of(u)
	var f *function
	for _, r := range tree.All {
		if f == nil || f.Func != r.Func {
			f = read(u, r.Func)
		}
		if r.Directive.Body == nil || r.Directive.Malformed() || f.graph.Unknown {
			continue
		}
		for _, v := range f.copied(r) {
			f.checkUnset(r, v)
			f.checkLost(r, v)
		}
	}
}

func read(u *unit.Reading, fn *front.Func) *function {
	f := &function{Func: fn, u: u, tree: regions.Of(u), table: sharing.Of(u), graph: flow.Of(u).Graph(fn), uses: map[*front.Var][]use{}}
	accesses := access.Of(u).Func(fn)
	for i := range accesses {
		a := &accesses[i]
		if v := a.Path.Root; v != nil && a.Expr != nil && !a.Path.Indirect() {
			f.uses[v] = append(f.uses[v], use{a, a.Expr.Pos(), f.tree.At(fn, a.Expr.Pos())})
		}
	}
	front.Inspect(fn.Body, func(n front.Node) bool {
		if d, ok := n.(*front.Directive); ok && f.tree.Region(d) != nil {
			f.addClauses(f.tree.Region(d))
		}
		return true
	})
	return f
}

// addClauses records the clauses through which a directive may set a variable.
func (f *function) addClauses(r *regions.Region) {
	for _, c := range r.Directive.Clauses {
		switch c.Name {
		case "private", "firstprivate", "shared", "depend", "reduction", "aligned", "nontemporal", "allocate":
			continue
		}
		for _, item := range c.Items {
			if v := front.VarOf(item); v != nil || item.Type().Known() && sharing.Base(item) != nil && sharing.Base(item).Type.Kind != front.Pointer {
				v = sharing.Base(item)
				at := slices.IndexFunc(f.uses[v], func(x use) bool { return x.pos > item.Pos() })
				if at < 0 {
					at = len(f.uses[v])
				}
				f.uses[v] = slices.Insert(f.uses[v], at, use{&access.Access{Kind: access.Escape, Expr: item}, item.Pos(), r.Parent})
			}
		}
	}
}

// copied returns the variables from outside r that its body names and that it makes a copy of.
func (f *function) copied(r *regions.Region) (all []*front.Var) {
	seen := map[*front.Var]bool{}
	construct.Mentions(r.Directive.Body, func(v *front.Var) bool {
		if !seen[v] {
			seen[v] = true
			if _, ok := f.copyOf(r, v); ok {
				all = append(all, v)
			}
		}
		return false
	})
	return all
}

// copyOf returns the outermost leaf's decision in r that gives it a copy of v.
func (f *function) copyOf(r *regions.Region, v *front.Var) (found sharing.Sharing, ok bool) {
	for s := range f.table.Outward(r, v) {
		if s.Region != r || s.Local {
			break
		}
		if s.Attribute.Copies() {
			found, ok = s, true
		}
	}
	return found, ok
}

// inside returns the uses in the body of r that reach r's copy of v: directly,
// or through inner copies for which passes holds.
func (f *function) inside(r *regions.Region, v *front.Var, passes func(sharing.Sharing) bool) (all []use) {
	body := spanOf(r.Directive.Body)
	for _, x := range f.uses[v] {
		if !body.Contains(x.pos) {
			continue
		}
		for s := range f.table.Outward(x.region, v) {
			if s.Region == r {
				all = append(all, x)
			}
			if s.Region == r || s.Attribute.Copies() && !passes(s) {
				break
			}
		}
	}
	return all
}

func spanOf(n front.Node) front.Span { return front.Span{First: n.Pos(), Last: n.End()} }

// around returns the statements below code that hold pos, outermost first.
func around(code front.Node, pos front.Pos) (all []front.Stmt) {
	front.Inspect(code, func(n front.Node) bool {
		s, ok := n.(front.Stmt)
		if ok = ok && spanOf(n).Contains(pos); ok {
			all = append(all, s)
		}
		return ok
	})
	return all
}

func isLoop(s front.Stmt) bool {
	switch s.(type) {
	case *front.For, *front.RangeFor, *front.While, *front.Do:
		return true
	}
	return false
}
