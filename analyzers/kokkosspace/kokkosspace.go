// Package kokkosspace finds code of Kokkos that uses the memory or the functions of the other side.
package kokkosspace

import (
	_ "embed"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/ir/layer"
	"github.com/hpcvet/hpcvet/internal/passes/layers"
	"github.com/hpcvet/hpcvet/internal/rules/layerrule"
	"github.com/hpcvet/hpcvet/passes/unit"
)

//go:embed doc.md
var doc string

// Analyzer is the check.
var Analyzer = &analysis.Analyzer{
	Name:     "kokkosspace",
	Doc:      doc,
	Requires: []*analysis.Analyzer{unit.Analyzer, layers.Analyzer},
	Run:      layers.Each(front.Kokkos, check),
}

func check(u *unit.Reading, info *layers.Info) {
	layerrule.HostData(u, info, front.Kokkos, "use KOKKOS_CLASS_LAMBDA")
	for _, fn := range info.Funcs {
		// A function that nothing marks may be given its mark by a macro out of sight.
		spaceIsKnown := fn.Space != front.UnknownSpace && !layer.HasAttr(fn, layer.UnknownMacro)
		unmarked := fn.Kind != front.LambdaBody && !layer.IsMarked(fn) && fn.Written == front.NoSpace && !fn.Constexpr
		if unmarked && spaceIsKnown && len(info.KernelsOf(fn)) == 0 {
			checkHostCode(u, info, fn)
		}
	}
}

// checkHostCode reports the first use in a function of an element of each View on the device.
func checkHostCode(u *unit.Reading, info *layers.Info, fn *front.Func) {
	var addressed front.Node
	reported := map[string]bool{}
	layerrule.LiveCode(u.Unit, fn.Body, func(n front.Node) bool {
		if unary, ok := n.(*front.Unary); ok && unary.Op == "&" {
			addressed = front.Unparen(unary.X)
		}
		e, isExpr := n.(front.Expr)
		if !isExpr || n == addressed {
			return true
		}
		if use := info.UseOf(e); use.Role == layer.Element && use.Object != nil && info.LibraryOf(use) == front.Kokkos && info.SideOf(use.Object.Type()) == layer.Device {
			if name := u.Spelled(use.Object); !reported[name] {
				reported[name] = true
				u.Warnf(e.Pos(), "the host uses an element of '%s', a View in device memory; copy it to a mirror with create_mirror_view and deep_copy", name)
			}
		}
		return true
	})
}
