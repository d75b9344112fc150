// Package cudaoverflow finds index arithmetic that overflows 32 bits before it is widened.
package cudaoverflow

import (
	_ "embed"
	"iter"
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/passes/threads"
	"github.com/hpcvet/hpcvet/passes/unit"
)

//go:embed doc.md
var doc string

// Analyzer is the check.
var Analyzer = &analysis.Analyzer{
	Name:     "cudaoverflow",
	Doc:      doc,
	Requires: []*analysis.Analyzer{unit.Analyzer, threads.Analyzer},
	Run:      threads.Each(front.BothSides, check),
}

func check(u *unit.Reading, info *threads.Info) {
	for _, fn := range u.Funcs {
		if fn.Body != nil {
			checkFunc(u, fn)
		}
	}
	if u.Options.Sides&front.DeviceSide != 0 {
		for _, kernel := range info.Kernels() {
			checkKernel(u, kernel)
		}
	}
	if u.Options.Sides&front.HostSide != 0 && u.Shows(unit.Possible) {
		checkCounts(u, info)
	}
}

func isWide(u *unit.Reading, t *front.Type) bool {
	size, _ := u.SizeOf(t)
	return t.IsInteger() && t.Kind != front.Enumeration && size == 8
}

func isNarrow(t *front.Type) bool { return t.Kind == front.Int || t.Kind == front.UInt }

func checkFunc(u *unit.Reading, fn *front.Func) {
	twins := sync.OnceValue(func() map[*front.Var]*front.Binary { return wideProducts(u, fn) })
	report := func(e front.Expr, to *front.Type, isOffset bool) {
		if e == nil || !isWide(u, to) {
			return
		}
		for product := range narrowProducts(e) {
			sizes := sizesIn(u, product)
			var twin *front.Binary
			if len(sizes) > 1 && fn.Space == front.Host {
				twin = twinOf(sizes, twins())
			}
			level := unit.Strict
			switch {
			case twin != nil:
				level = unit.Warning
			case fn.Space == front.Host:
				continue
			case len(sizes) > 1 && isOffset:
				level = unit.Possible
			case !growsWithGrid(product, 0):
				continue
			}
			f := u.Reportf(level, product.Pos(), "'%s' is computed in 32 bits, and only then widened to '%s'", u.Spelled(product), to.Unqualified())
			if twin != nil {
				f.Notef(twin.Pos(), "this product of the same size is computed in 64 bits")
			}
			// A hash may count on the wrap, and so may an unsigned product with a negative term.
			f.Fix(unit.Unsafe, "widen the first factor", unit.InsertBefore(product.Pos(), "("+to.Unqualified().String()+")"))
			return
		}
	}
	widened := func(e front.Expr, to *front.Type) { report(e, to, false) }
	var long *unit.Finding // the first long offset, to which the others are added
	front.InspectFunc(fn, func(n front.Node) bool {
		switch n := n.(type) {
		case *front.DeclStmt:
			for _, v := range n.Vars {
				widened(v.Init, v.Type)
			}
		case *front.Binary:
			if n.Op != "<<" && n.Op != ">>" && n.Op != "," && n.Op != "&&" && n.Op != "||" {
				report(n.Y, n.X.Type(), n.Op == "+")
				if !n.Op.Assigns() {
					report(n.X, n.Y.Type(), n.Op == "+")
				}
			}
			if n.Op == "+" && n.X.Type().Kind == front.Pointer && u.Shows(unit.Possible) {
				long = checkOffset(u, n.Y, long)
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

// manySizes is how many sizes multiply to more than 32 bits hold, while each is a few hundred.
const manySizes = 4

// checkOffset reports a pointer that is moved by a 32-bit product of many sizes.
func checkOffset(u *unit.Reading, offset front.Expr, first *unit.Finding) *unit.Finding {
	for product := range narrowProducts(offset) {
		if sizes := sizesIn(u, product); len(sizes) >= manySizes && first != nil {
			return first.Notef(product.Pos(), "so does '%s'", u.Spelled(product))
		} else if len(sizes) >= manySizes {
			return u.Reportf(unit.Possible, product.Pos(), "'%s' multiplies %d sizes in 32 bits, and overflows past two thousand million elements", u.Spelled(product), len(sizes))
		}
	}
	return first
}

// narrowProducts yields the terms of the 32-bit sum e that are products.
func narrowProducts(e front.Expr) iter.Seq[*front.Binary] {
	return func(yield func(*front.Binary) bool) {
		for work := []front.Expr{e}; len(work) > 0; {
			sum, ok := front.Unparen(work[len(work)-1]).(*front.Binary)
			switch work = work[:len(work)-1]; {
			case !ok || !isNarrow(sum.Type()):
			case sum.Op == "+" || sum.Op == "-":
				work = append(work, sum.Y, sum.X)
			case sum.Op == "*" && !yield(sum):
				return
			}
		}
	}
}

// sizesIn returns the factors of a product that may be large: no constants, and nothing that the size of a block bounds.
func sizesIn(u *unit.Reading, e front.Expr) []front.Expr {
	if product, ok := front.Unparen(e).(*front.Binary); ok && product.Op == "*" {
		return append(sizesIn(u, product.X), sizesIn(u, product.Y)...)
	}
	if u.Eval(e).Constant != front.No || isWithinBlock(u, e, 0) {
		return nil
	}
	return []front.Expr{e}
}

func isWithinBlock(u *unit.Reading, e front.Expr, depth int) bool {
	switch e := front.Uncast(e).(type) {
	case *front.Member:
		v := front.VarOf(e.X)
		return v != nil && v.Model && (v.Name == "threadIdx" || v.Name == "blockDim")
	case *front.Ident:
		// A counter starts at a constant too.
		v := front.VarOf(e)
		return v != nil && v.Kind == front.Local && v.Init != nil && depth < 4 && isWithinBlock(u, v.Init, depth+1)
	case *front.Binary:
		_, byConstant := u.Int(e.Y)
		return (e.Op == "%" || e.Op == "&") && byConstant || isWithinBlock(u, e.X, depth) && (byConstant || e.Op == "/" || e.Op == "%" || isWithinBlock(u, e.Y, depth))
	}
	return false
}

// wideProducts returns a product for each variable that a function casts to 64 bits in order to multiply it by another size.
func wideProducts(u *unit.Reading, fn *front.Func) map[*front.Var]*front.Binary {
	products := map[*front.Var]*front.Binary{}
	front.InspectFunc(fn, func(n front.Node) bool {
		product, ok := n.(*front.Binary)
		if !ok || product.Op != "*" || !isWide(u, product.Type()) {
			return true
		}
		x, y := front.VarOf(front.Uncast(product.X)), front.VarOf(front.Uncast(product.Y))
		if x != nil && y != nil && isNarrow(x.Type) && isNarrow(y.Type) && len(sizesIn(u, product)) > 1 {
			products[x], products[y] = product, product
		}
		return true
	})
	return products
}

// twinOf returns the wide product that a narrow one repeats: it has the same sizes, or a counter in place of one.
func twinOf(sizes []front.Expr, products map[*front.Var]*front.Binary) *front.Binary {
	var twin *front.Binary
	for _, size := range sizes {
		v := front.VarOf(size)
		switch {
		case products[v] != nil && (twin == nil || twin == products[v]):
			twin = products[v]
		case v == nil || !startsAtZero(v):
			return nil
		}
	}
	return twin
}

func startsAtZero(v *front.Var) bool {
	start, ok := v.Init.(*front.Literal)
	return ok && v.Kind == front.Local && start.Value.Int == 0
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
