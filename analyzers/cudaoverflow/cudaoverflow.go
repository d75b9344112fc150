// Package cudaoverflow finds index arithmetic that overflows 32 bits before it is widened.
package cudaoverflow

import (
	_ "embed"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/passes/unit"
)

//go:embed doc.md
var doc string

// Analyzer is the check.
var Analyzer = &analysis.Analyzer{
	Name:     "cudaoverflow",
	Doc:      doc,
	Requires: []*analysis.Analyzer{unit.Analyzer},
	Run:      unit.Each(check),
}

func check(u *unit.Reading) {
	if !u.Options.Strict || u.Options.GPU == front.NoModel {
		return
	}
	for _, fn := range u.Funcs {
		if fn.Body != nil && fn.Space != front.Host {
			checkFunc(u, fn)
		}
	}
}

func isWide(u *unit.Reading, t *front.Type) bool {
	size, _ := u.SizeOf(t)
	return t.IsInteger() && t.Kind != front.Enumeration && size == 8
}

func isNarrow(t *front.Type) bool { return t.Kind == front.Int || t.Kind == front.UInt }

func checkFunc(u *unit.Reading, fn *front.Func) {
	widened := func(e front.Expr, to *front.Type) {
		if e == nil || !isWide(u, to) {
			return
		}
		if product := narrowProduct(e); product != nil {
			f := u.Reportf(unit.Strict, product.Pos(), "'%s' is computed in 32 bits, and only then widened to '%s'", u.Spelled(product), to.Unqualified())
			// A hash may count on the wrap, and so may an unsigned product with a negative term.
			f.Fix(unit.Unsafe, "widen the first factor", unit.InsertBefore(product.Pos(), "("+to.Unqualified().String()+")"))
		}
	}
	front.InspectFunc(fn, func(n front.Node) bool {
		switch n := n.(type) {
		case *front.DeclStmt:
			for _, v := range n.Vars {
				widened(v.Init, v.Type)
			}
		case *front.Binary:
			if n.Op != "<<" && n.Op != ">>" && n.Op != "," && n.Op != "&&" && n.Op != "||" {
				widened(n.Y, n.X.Type())
				if !n.Op.Assigns() {
					widened(n.X, n.Y.Type())
				}
			}
		case *front.Cast:
			widened(n.X, n.Type())
		case *front.Return:
			widened(n.X, fn.Type.Elem)
		case *front.Call:
			for i, arg := range n.Args {
				if n.Func != nil && i < len(n.Func.Params) {
					widened(arg, n.Func.Params[i].Type)
				}
			}
		}
		return true
	})
}

// narrowProduct finds a term of the 32-bit sum e that is a product which grows
// with the grid.
func narrowProduct(e front.Expr) *front.Binary {
	sum, ok := front.Unparen(e).(*front.Binary)
	switch {
	case !ok || !isNarrow(sum.Type()):
	case sum.Op == "*" && growsWithGrid(sum, 0):
		return sum
	case sum.Op == "+" || sum.Op == "-":
		if product := narrowProduct(sum.X); product != nil {
			return product
		}
		return narrowProduct(sum.Y)
	}
	return nil
}

func growsWithGrid(e front.Expr, depth int) bool {
	switch e := front.Unparen(e).(type) {
	case *front.Member:
		v := front.VarOf(e.X)
		return v != nil && v.Model && (v.Name == "blockIdx" || v.Name == "gridDim")
	case *front.Ident:
		v := front.VarOf(e)
		return v != nil && v.Kind == front.Local && v.Init != nil && depth < 4 && growsWithGrid(v.Init, depth+1)
	case *front.Binary:
		return (e.Op == "+" || e.Op == "-" || e.Op == "*") && (growsWithGrid(e.X, depth) || growsWithGrid(e.Y, depth))
	}
	return false
}
