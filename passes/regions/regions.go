// Package regions provides the tree of OpenMP or OpenACC constructs in each
// function, and the loops that each loop directive applies to.
package regions

import (
	"iter"
	"reflect"
	"sort"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// Analyzer builds the region tree of each reading.
var Analyzer = &analysis.Analyzer{
	Name:       "regions",
	Doc:        "build the tree of OpenMP and OpenACC regions",
	Requires:   []*analysis.Analyzer{unit.Analyzer},
	Run:        unit.ProvideIn(build, front.C, front.CXX, front.Fortran),
	ResultType: reflect.TypeFor[unit.Results[*Tree]](),
}

// Of returns the tree of a reading. The caller must require Analyzer.
func Of(u *unit.Reading) *Tree { return unit.ResultOf[*Tree](u, Analyzer) }

// Region is a directive in a function's body, with the code it applies to.
// Stand-alone and declarative directives are regions without children.
type Region struct {
	Directive *front.Directive
	Func      *front.Func // the function or lambda whose body holds it
	// Parent is the region directly around it in the same function, or nil.
	// Tree.Around leads out of a lambda.
	Parent   *Region
	Children []*Region
	Lambdas  []*front.Lambda // written in its body, outside its children
	Nest     *Nest           // of a loop directive, else nil
}

// Outward yields r and then the regions around it in its function. It yields
// nothing for a nil r.
func (r *Region) Outward() iter.Seq[*Region] {
	return func(yield func(*Region) bool) {
		for at := r; at != nil && yield(at); at = at.Parent {
		}
	}
}

// Innermost returns the first of Outward that has one of the leaves, or nil.
func (r *Region) Innermost(leaves ...string) *Region {
	for at := range r.Outward() {
		if at.Directive.Has(leaves...) {
			return at
		}
	}
	return nil
}

// Tree holds the regions of one reading.
type Tree struct {
	// All lists every region, function by function, each before its children.
	All []*Region
	// Funcs lists the functions that have regions.
	Funcs []*front.Func

	of     map[*front.Directive]*Region
	roots  map[*front.Func][]*Region
	around map[*front.Func]*Region
}

// Region returns the region of a directive, or nil if it is in no function's body.
func (t *Tree) Region(d *front.Directive) *Region { return t.of[d] }

// Roots returns the outermost regions of a function, in source order.
func (t *Tree) Roots(f *front.Func) []*Region { return t.roots[f] }

// Around returns the innermost region in whose body a lambda is written, even
// through other lambdas. It returns nil if there is none or f is no lambda.
func (t *Tree) Around(f *front.Func) *Region {
	for ; f != nil && f.Kind == front.LambdaBody; f = enclosingFunc(f) {
		if r := t.around[f]; r != nil {
			return r
		}
	}
	return nil
}

func enclosingFunc(lambda *front.Func) *front.Func {
	if closure := lambda.Class(); closure != nil {
		return closure.Func()
	}
	return lambda.Func()
}

// At returns the innermost region of f whose body holds pos, or nil. A
// directive's own clauses are outside its body.
func (t *Tree) At(f *front.Func, pos front.Pos) *Region {
	var found *Region
	for level := t.roots[f]; ; level = found.Children {
		i := sort.Search(len(level), func(i int) bool { return level[i].Directive.End().Token() >= pos.Token() })
		if i == len(level) {
			return found
		}
		body := level[i].Directive.Body
		if body == nil || pos.Token() < body.Pos().Token() {
			return found
		}
		found = level[i]
	}
}

func build(u *unit.Reading) *Tree {
	t := &Tree{}
	if len(u.Directives) == 0 {
		return t
	}
	t.of = make(map[*front.Directive]*Region, len(u.Directives))
	t.roots = map[*front.Func][]*Region{}
	t.around = map[*front.Func]*Region{}
	seen := map[*front.Func]bool{}
	for _, d := range u.Directives {
		if f, ok := d.Parent.(*front.Func); ok && !seen[f] {
			seen[f] = true
			t.add(f.Body, f, nil)
			if len(t.roots[f]) > 0 {
				t.Funcs = append(t.Funcs, f)
			}
		}
	}
	// Inner nests first: a loop transformation's is part of the one around it.
	for i := len(t.All) - 1; i >= 0; i-- {
		if r := t.All[i]; r.Directive.Association == front.OnLoop {
			r.Nest = t.nestOf(u.Unit, r.Directive)
		}
	}
	return t
}

func (t *Tree) add(code front.Node, f *front.Func, parent *Region) {
	front.Inspect(code, func(n front.Node) bool {
		switch n := n.(type) {
		case *front.Lambda:
			if parent != nil {
				parent.Lambdas = append(parent.Lambdas, n)
				t.around[n.Func] = parent
			}
		case *front.Directive:
			r := &Region{Directive: n, Func: f, Parent: parent}
			t.All = append(t.All, r)
			t.of[n] = r
			if parent == nil {
				t.roots[f] = append(t.roots[f], r)
			} else {
				parent.Children = append(parent.Children, r)
			}
			t.add(n.Body, f, r)
			return false
		}
		return true
	})
}
