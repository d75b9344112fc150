// Package cudaoverflow finds index arithmetic that overflows 32 bits.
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
		if fn.Body != nil && u.Shows(unit.Possible) {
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

// use says what a widened value is for.
type use int

const (
	anyUse   use = iota
	asOffset     // it is added to a 64-bit offset
	asBytes      // it is multiplied by a sizeof, and kept in 64 bits
)

// function is the check of one function as it is written.
type function struct {
	u     *unit.Reading
	fn    *front.Func
	twins func() map[*front.Var]*front.Binary
	// first holds the first possible overflow of each use, and long the first long offset. The others become their notes.
	first map[use]*unit.Finding
	long  *unit.Finding
}

func checkFunc(u *unit.Reading, fn *front.Func) {
	c := &function{u: u, fn: fn, first: map[use]*unit.Finding{}, twins: sync.OnceValue(func() map[*front.Var]*front.Binary { return wideProducts(u, fn) })}
	var kept front.Expr // the initialiser of the 64-bit variable that is being declared
	front.InspectFunc(fn, func(n front.Node) bool {
		switch n := n.(type) {
		case *front.DeclStmt:
			for _, v := range n.Vars {
				if c.widened(v.Init, v.Type, anyUse); isWide(u, v.Type) {
					kept = v.Init
				}
			}
		case *front.Binary:
			c.operands(n, kept == front.Expr(n))
		case *front.Cast:
			c.widened(n.X, n.Type(), anyUse)
		case *front.Return:
			c.widened(n.X, fn.Type.Elem, anyUse)
		case *front.Call:
			for i, arg := range n.Args {
				if n.Func != nil && i < len(n.Func.Params) {
					c.widened(arg, n.Func.Params[i].Type, anyUse)
				}
			}
		}
		return true
	})
}

func (c *function) operands(e *front.Binary, isKept bool) {
	beside := func(other front.Expr) use {
		switch {
		case e.Op == "+" && isWide(c.u, other.Type()) && !isWithinBlock(c.u, other, 0):
			return asOffset
		case e.Op == "*" && isKept && isSizeOf(other):
			return asBytes
		}
		return anyUse
	}
	switch {
	case e.Op == "<<" || e.Op == ">>" || e.Op == "," || e.Op == "&&" || e.Op == "||":
	case e.Op == "+" && e.X.Type().Kind == front.Pointer && c.u.Shows(unit.Possible):
		c.long = checkOffset(c.u, e.Y, c.long)
	default:
		if c.widened(e.Y, e.X.Type(), beside(e.X)); !e.Op.Assigns() {
			c.widened(e.X, e.Y.Type(), beside(e.Y))
		}
	}
}

// widened reports a 32-bit product in e, which becomes a value of the type to.
func (c *function) widened(e front.Expr, to *front.Type, purpose use) {
	if e == nil || !isWide(c.u, to) {
		return
	}
	u, onHost := c.u, c.fn.Space == front.Host
	for product := range narrowProducts(e) {
		sizes, level := sizesIn(u, product), unit.Strict
		var twin *front.Binary
		if len(sizes) > 1 && onHost {
			twin = twinOf(c.fn, sizes, c.twins())
		}
		switch {
		case twin != nil, onHost && purpose == asBytes && len(sizes) >= volume, !onHost && purpose == asOffset && len(sizes) > 1:
			level = unit.Possible
		case onHost || !growsWithGrid(product, 0):
			continue
		}
		if level == unit.Possible && c.first[purpose] != nil {
			c.first[purpose].Notef(product.Pos(), "so is '%s'", u.Spelled(product))
			return
		}
		f := u.Reportf(level, product.Pos(), "'%s' is computed in 32 bits, and only then widened to '%s'", u.Spelled(product), to.Unqualified())
		if level == unit.Possible {
			c.first[purpose] = f
		}
		if twin != nil {
			f.Notef(twin.Pos(), "this product of the same size is computed in 64 bits")
		}
		// A hash may count on the wrap, and so may an unsigned product with a negative term.
		f.Fix(unit.Unsafe, "widen the first factor", unit.InsertBefore(product.Pos(), "("+to.Unqualified().String()+")"))
		return
	}
}

// volume is how many sizes it takes for a count of bytes to be suspect: size_t bytes = nx * ny * nz * sizeof(float).
const volume = 3

func isSizeOf(e front.Expr) bool {
	_, is := front.Unparen(e).(*front.Unevaluated)
	return is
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
		// A local counts by its initialiser. A constant one does not, since that is how a loop's counter starts.
		v := front.VarOf(e)
		return v != nil && v.Kind == front.Local && v.Init != nil && depth < 4 && isWithinBlock(u, v.Init, depth+1)
	case *front.Binary:
		_, byConstant := u.Int(e.Y)
		if byConstant && (e.Op == "%" || e.Op == "&") {
			return true
		}
		divides := e.Op == "/" || e.Op == "%"
		return isWithinBlock(u, e.X, depth) && (byConstant || divides || isWithinBlock(u, e.Y, depth))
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
		if len(sizesIn(u, product)) > 2 {
			// That (size_t)x * y * z needs 64 bits does not mean that x * y does.
			return false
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
func twinOf(fn *front.Func, sizes []front.Expr, products map[*front.Var]*front.Binary) *front.Binary {
	var twin *front.Binary
	for _, size := range sizes {
		v := front.VarOf(size)
		switch {
		case products[v] != nil && (twin == nil || twin == products[v]):
			twin = products[v]
		case v == nil || !isCounter(fn, v):
			return nil
		}
	}
	return twin
}

func isCounter(fn *front.Func, v *front.Var) (counts bool) {
	front.InspectFunc(fn, func(n front.Node) bool {
		step, ok := n.(*front.Unary)
		counts = counts || ok && step.Op == "++" && front.VarOf(step.X) == v
		return !counts
	})
	return counts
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
