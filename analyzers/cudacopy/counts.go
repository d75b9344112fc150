package cudacopy

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/engine/symex"
	"github.com/hpcvet/hpcvet/internal/passes/threads"
)

// isMadeOfCounts reports whether the function of a call multiplies each factor of its size by a sizeof elsewhere, so that none is in bytes:
//
//	cudaMalloc(&a, rows * depth * sizeof(float));
//	cudaMalloc(&b, depth * columns * sizeof(float));
//	cudaMalloc(&c, rows * columns);
func (s *sizes) isMadeOfCounts(call *symex.Event, size front.Expr) bool {
	factors := factorsOf(size)
	if slices.ContainsFunc(factors, isNoVariable) {
		return false
	}
	fn := s.trace.Func
	if call.Site != nil {
		fn = call.Site.Func
	}
	if s.counts[fn] == nil {
		s.counts[fn] = s.countsIn(fn)
	}
	return !slices.ContainsFunc(factors, func(factor front.Expr) bool { return !s.counts[fn][s.u.Text(factor)] })
}

// isCount reports whether the code or the names show a size to be a number of elements, which comes to that many bytes.
func (s *sizes) isCount(call *symex.Event, size front.Expr, bytes *symex.Term, element int64) bool {
	if s.mayBeBytes(size, 0) {
		return false
	} else if s.isMadeOfCounts(call, size) {
		return true
	}
	// The guesses are odd, so any factor on the way that makes bytes shows in the number.
	number := s.machine.Eval(bytes)
	return number.Quality == symex.Guessed && number.N%element != 0 && isNamedAsCount(size)
}

func isNoVariable(e front.Expr) bool {
	_, isMember := e.(*front.Member)
	return !isMember && front.VarOf(e) == nil
}

// countsIn returns the text of the factors that stand beside the size of a type of several bytes.
func (s *sizes) countsIn(fn *front.Func) map[string]bool {
	isWideSize := func(e front.Expr) bool {
		sizeof, is := e.(*front.Unevaluated)
		if !is || sizeof.Keyword != "sizeof" {
			return false
		}
		size, _ := s.u.SizeOf(sizeof.Operand)
		return size > 1
	}
	counts := map[string]bool{}
	front.InspectFunc(fn, func(n front.Node) bool {
		product, is := n.(*front.Binary)
		if !is || product.Op != "*" {
			return true
		}
		if factors := factorsOf(product); slices.ContainsFunc(factors, isWideSize) {
			for _, factor := range slices.DeleteFunc(factors, isNoVariable) {
				counts[s.u.Text(factor)] = true
			}
		}
		return false
	})
	return counts
}

func factorsOf(e front.Expr) []front.Expr {
	if product, is := front.Uncast(e).(*front.Binary); is && product.Op == "*" {
		return append(factorsOf(product.X), factorsOf(product.Y)...)
	}
	return []front.Expr{front.Uncast(e)}
}

// isUsedAsBytes reports whether a kernel takes a pointer for one to bytes.
func (s *sizes) isUsedAsBytes(pointer *symex.Term) bool {
	return slices.ContainsFunc(s.launches, func(launch *threads.Launch) bool {
		i := slices.Index(launch.Args, pointer)
		if i < 0 || launch.Func == nil || i >= len(launch.Func.Params) || launch.Func.Params[i].Type.Kind != front.Pointer {
			return false
		}
		size, _ := s.u.SizeOf(launch.Func.Params[i].Type.Elem)
		return size <= 1
	})
}
