package cudaoverflow

import (
	"math"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/engine/ranges"
	"github.com/hpcvet/hpcvet/internal/engine/symex"
	"github.com/hpcvet/hpcvet/internal/passes/threads"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// checkKernel reports a subscript whose 32-bit product overflows in the last thread of a launch, or is likely to for large inputs.
func checkKernel(u *unit.Reading, kernel *threads.Kernel) {
	if len(kernel.Launches) == 0 && !u.Shows(unit.Possible) {
		return
	}
	seen := map[*symex.Term]bool{}
	for _, e := range kernel.Trace().Events {
		if !e.IsAccess() || e.Addr.Base == nil || e.Addr.Deps&symex.OnShared != 0 || e.Addr.Deps&symex.OnBlock == 0 {
			continue
		}
		for _, product := range narrowParts(e.Addr) {
			if !seen[product] && checkProduct(u, kernel, e, product) {
				return
			}
			seen[product] = true
		}
	}
}

// narrowParts returns the 32-bit products that are added up to an address and grow with the grid.
func narrowParts(addr *symex.Term) (products []*symex.Term) {
	addr.Walk(func(t *symex.Term) bool {
		if t.Op == symex.Mul && t.Width.Bits == 32 && t.Deps&symex.OnBlock != 0 {
			products = append(products, t)
			return false
		}
		return t.Op == symex.Add || t.Op == symex.Mul || t.Op == symex.Convert || t.Op == symex.Element || t.Op == symex.FieldAddr
	})
	return products
}

func checkProduct(u *unit.Reading, kernel *threads.Kernel, e *symex.Event, product *symex.Term) (reported bool) {
	fixed := false
	for _, setup := range kernel.Setups() {
		value, known := atLastBlock(kernel, setup, e, product)
		if fixed = fixed || known; known && (value > math.MaxUint32 || value > math.MaxInt32 && !product.Width.Unsigned) {
			f := u.Warnf(e.Node.Pos(), "the subscript of '%s' is computed in 32 bits, and overflows: in the last block it should be %d or more", u.Spelled(e.Node), value)
			threads.NoteCalls(f.Notef(setup.Launch.Configuration(0).Pos(), "launched here"), e)
			return true
		}
	}
	if fixed || !u.Shows(unit.Possible) {
		return false
	}
	sizes := degree(product, 0)
	for _, launch := range kernel.Launches {
		if o := launch.Passed(e.Addr.Base).Target(); sizes > 1 && o != nil && o.Bytes != nil && isWideProduct(o.Bytes) {
			f := u.Reportf(unit.Possible, e.Node.Pos(), "the subscript of '%s' is computed in 32 bits, but the size of the array in 64", u.Spelled(e.Node))
			threads.NoteCalls(threads.NoteOrigin(f, o), e)
			return true
		}
	}
	if sizes < manySizes || !spansGrid(product) {
		return false
	}
	threads.NoteCalls(u.Reportf(unit.Possible, e.Node.Pos(), "the subscript of '%s' multiplies %d sizes in 32 bits, and overflows past two thousand million elements", u.Spelled(e.Node), sizes), e)
	return true
}

// spansGrid reports whether a subscript goes by all three axes of the grid. With fewer, its sizes are mostly parts of one: heads * width.
func spansGrid(subscript *symex.Term) bool {
	var axes [3]bool
	subscript.Walk(func(t *symex.Term) bool {
		if t.Op == symex.BlockIdx {
			axes[t.N] = true
		}
		return true
	})
	return axes == [3]bool{true, true, true}
}

// atLastBlock returns what a product should come to in the first thread of the last block, if the launch says.
func atLastBlock(kernel *threads.Kernel, setup *threads.Setup, e *symex.Event, product *symex.Term) (value int64, known bool) {
	if _, exact := threads.Product(setup.Grid); !setup.Known || !exact {
		return 0, false
	}
	m := kernel.Trace().Machine(&setup.Scenario)
	m.Start([3]int64{}, [3]int64{setup.Grid[0].N - 1, setup.Grid[1].N - 1, setup.Grid[2].N - 1})
	m.Enter(e)
	x, y := m.Eval(product.X), m.Eval(product.Y)
	if max(x.Quality, y.Quality) > symex.Chosen {
		return 0, false
	}
	if m.Holds(e.Guard, nil) > symex.Likely || max(x.N, y.N) > math.MaxInt32 {
		return 0, true
	}
	return x.N * y.N, true
}

// degree returns how many sizes that are free of each other multiply in t. A coordinate that is
// split off an index is none, since the index has already fitted in 32 bits.
func degree(t *symex.Term, depth int) int {
	const deepest = 12
	switch t = t.Bare(); {
	case depth > deepest:
	case t.Op == symex.Mul:
		x, y := degree(t.X, depth+1), degree(t.Y, depth+1)
		if x < 0 || y < 0 {
			return -1
		}
		return x + y
	case t.Op == symex.Add:
		x, y := degree(t.X, depth+1), degree(t.Y, depth+1)
		if x < 0 || y < 0 {
			return -1
		}
		return max(x, y)
	case t.Op == symex.Phi:
		return degree(t.X, depth+1)
	case (t.Op == symex.Div || t.Op == symex.Rem) && t.Deps&symex.OnBlock != 0:
		return -1
	case t.Op == symex.BlockIdx || t.Op == symex.GridDim || t.IsOutside():
		return 1
	}
	return 0
}

// isWideProduct reports whether a size multiplies two unknown numbers in 64 bits.
func isWideProduct(bytes *symex.Term) (wide bool) {
	bytes.Walk(func(t *symex.Term) bool {
		wide = wide || t.Op == symex.Mul && t.Width.Bits == 0 && t.X.Deps != 0 && t.Y.Deps != 0 && t.X.Bare().IsOutside() && t.Y.Bare().IsOutside()
		return t.Op == symex.Mul && t.Width.Bits == 0 || t.Op == symex.Convert
	})
	return wide
}

// checkCounts reports the number of a tensor's elements that is stored in 32 bits for a kernel, where nothing has tested it.
func checkCounts(u *unit.Reading, info *threads.Info) {
	for _, trace := range info.Host() {
		for _, e := range trace.Events {
			if threads.TensorRole(e) != "count" || len(info.LaunchesIn(trace)) == 0 {
				continue
			}
			fn := trace.Func
			if e.Site != nil {
				fn = e.Site.Func
			}
			if field := narrowFieldSetBy(fn, e.Node); field != nil && ranges.Under(e.Guard).Of(e.Result).High == ranges.Endless {
				u.Reportf(unit.Possible, e.Node.Pos(), "'%s' has 64 bits, and is cut down to 32 in '%s'", u.Spelled(e.Node), u.Spelled(field))
			}
		}
	}
}

// narrowFieldSetBy returns the 32-bit field or element that a function assigns a value to with no cast, or nil.
func narrowFieldSetBy(fn *front.Func, value front.Node) (target front.Expr) {
	front.InspectFunc(fn, func(n front.Node) bool {
		if set, ok := n.(*front.Binary); ok && set.Op == "=" && front.Node(front.Written(set.Y)) == value && isNarrow(set.X.Type()) && front.VarOf(set.X) == nil {
			target = set.X
		}
		return target == nil
	})
	return target
}
