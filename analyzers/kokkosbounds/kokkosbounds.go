// Package kokkosbounds finds subscripts past a View's extents, and scratch memory that is too small.
package kokkosbounds

import (
	_ "embed"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/engine/symex"
	"github.com/hpcvet/hpcvet/internal/ir/layer"
	"github.com/hpcvet/hpcvet/internal/passes/layers"
	"github.com/hpcvet/hpcvet/passes/unit"
)

//go:embed doc.md
var doc string

// Analyzer is the check.
var Analyzer = &analysis.Analyzer{
	Name:     "kokkosbounds",
	Doc:      doc,
	Requires: []*analysis.Analyzer{unit.Analyzer, layers.Analyzer},
	Run:      layers.Each(front.Kokkos, check),
}

func check(u *unit.Reading, info *layers.Info) {
	for _, trace := range info.Traces {
		made := map[*symex.Term]*symex.Event{}
		for _, e := range trace.Events {
			if layers.RoleOf(e) == layer.Made {
				made[e.Args[0]] = e
			}
		}
		for _, k := range trace.Kernels {
			checkScratch(u, k)
			for _, e := range k.Events {
				if layers.IsPlain(e) && made[e.Addr.Base] != nil {
					checkAccess(u, k, e, made[e.Addr.Base])
				}
			}
		}
	}
}

// endOf returns the value past the greatest that a subscript takes, if that is an index plus a constant which no condition limits.
func endOf(k *layers.Kernel, e *symex.Event, subscript *symex.Term) layers.Sum {
	sum := layers.SumOf(subscript)
	for _, index := range k.Indices {
		offset, isConstant := sum.Without(index.Term).Int()
		if count, known := index.Count(); sum[index.Term] != 1 || !isConstant || known && count < 1 {
			continue
		}
		for g := range e.Guard.Since(k.Guard) {
			if layers.Mentions(g.Cond, index.Term) || k.IsMurky(g.Cond) {
				return nil
			}
		}
		return layers.SumOf(index.End).Plus(layers.Sum{nil: offset}, 1)
	}
	return nil
}

func checkAccess(u *unit.Reading, k *layers.Kernel, e, made *symex.Event) {
	extents := made.Args[1:]
	ends := make([]layers.Sum, len(extents))
	for step, subscript := range layers.Subscripts(e.Addr) {
		dimension, known := layers.Dimension(step)
		if !known || dimension == layer.MostRanks {
			return
		} else if dimension < len(extents) {
			ends[dimension] = endOf(k, e, subscript)
		}
	}
	excess := func(subscript, dimension int) (int64, bool) {
		n, known := ends[subscript].Minus(layers.SumOf(extents[dimension])).Int()
		return n, known && ends[subscript] != nil
	}
	fits := func(subscript, dimension int) bool { n, known := excess(subscript, dimension); return known && n == 0 }
	name := u.Spelled(layers.Array(e))
	for d := range extents {
		n, known := excess(d, d)
		for other := range extents {
			if other != d && (!known || n > 0) && fits(d, other) && fits(other, d) {
				u.Warnf(e.Node.Pos(), "subscripts %d and %d of '%s' seem swapped: each runs to the other's extent", min(d, other)+1, max(d, other)+1, name).
					Notef(made.Node.Pos(), "the View gets its extents here")
				return
			}
		}
		if known && n > 0 {
			u.Warnf(e.Node.Pos(), "subscript %d of '%s' runs %d past its extent", d+1, name, n).Notef(made.Node.Pos(), "the View gets its extents here")
			return
		}
	}
}

// padding is what shmem_size may add to a View's bytes for their alignment.
const padding = 8

func checkScratch(u *unit.Reading, k *layers.Kernel) {
	var left []layers.Sum // by level
	views := int64(1)
	for _, e := range k.Events {
		switch role := layers.RoleOf(e); {
		case role == layer.Teams:
			left = []layers.Sum{layers.SumOf(e.Args[1]), layers.SumOf(e.Args[2])}
		case role == layer.Carve && left != nil && (e.Args[0].Is(0) || e.Args[0].Is(1)) && k.Guard.Implies(e.Guard):
			level := e.Args[0].N
			if left[level], views = left[level].Minus(layers.SumOf(e.Args[1])), views+1; isShort(left[level], views) {
				u.Warnf(e.Node.Pos(), "this View does not fit in the scratch memory that is left at level %d; add its shmem_size to set_scratch_size", level).
					Notef(k.Node.Pos(), "the kernel is started here")
				return
			}
		}
	}
}

// isShort reports whether a number of bytes is below zero, whatever the sizes in it are.
func isShort(bytes layers.Sum, views int64) bool {
	if n, known := bytes.Int(); known {
		return n < -padding*(views-2)
	}
	for t, factor := range bytes {
		if factor > 0 && (t != nil || factor > padding*views) {
			return false
		}
	}
	return true
}
