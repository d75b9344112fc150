// Package buildir provides the IR of a reading's functions, and the summaries
// of their effects. Each is made when it is first asked for.
package buildir

import (
	"reflect"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/engine/effects"
	"github.com/hpcvet/hpcvet/internal/engine/symex"
	"github.com/hpcvet/hpcvet/internal/ir/layer"
	"github.com/hpcvet/hpcvet/internal/lang/lower"
	"github.com/hpcvet/hpcvet/passes/regions"
	"github.com/hpcvet/hpcvet/passes/sharing"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// Analyzer provides a *Program for each reading.
var Analyzer = &analysis.Analyzer{
	Name:       "buildir",
	Doc:        "lower functions to the intermediate form",
	Requires:   []*analysis.Analyzer{unit.Analyzer, regions.Analyzer, sharing.Analyzer},
	Run:        unit.ProvideAll(build),
	ResultType: reflect.TypeFor[unit.Results[*Program]](),
}

// Program is the lowered code of one reading. It works lazily, so ask it only while holding the reading.
type Program struct {
	*effects.Table
	unit         *front.Unit
	own          *part
	joined       *joined // nil unless other units stand beside the reading
	instantiated map[*front.Func]bool
}

// Of returns the program of a reading. The caller must require Analyzer.
func Of(u *unit.Reading) *Program { return unit.ResultOf[*Program](u, Analyzer) }

func build(u *unit.Reading) *Program {
	p := &Program{unit: u.Unit, own: newPart(u)}
	if len(u.Beside) == 0 {
		p.Table = effects.NewTable(p.own.Program)
	} else {
		p.joined = join(u, p.own)
		p.Table = effects.NewTable(p.joined)
	}
	return p
}

// WithLayers returns a second program of the reading alone, in which the calls of Kokkos, SYCL and RAJA are constructs.
func (p *Program) WithLayers(reader *layer.Reader) *Program {
	own := &part{lower.NewProgram(p.unit, p.own.tree, p.own.sharing).WithLayers(reader), p.own.tree, p.own.sharing}
	return &Program{Table: effects.NewTable(own.Program), unit: p.unit, own: own}
}

// part is the code of one reading.
type part struct {
	*lower.Program
	tree    *regions.Tree
	sharing *sharing.Table
}

func newPart(u *unit.Reading) *part {
	tree, table := regions.Of(u), sharing.Of(u)
	return &part{lower.NewProgram(u.Unit, tree, table), tree, table}
}

// Regions returns the region tree of the reading that holds a position, which may be another unit's.
func (p *Program) Regions(at front.Pos) *regions.Tree {
	if p.joined == nil {
		return p.own.tree
	}
	return p.joined.part(at).tree
}

// DeviceDeclaration returns what puts a global of the IR on the device, in any of the units in sight, or nil.
func (p *Program) DeviceDeclaration(v *front.Var) *sharing.Declaration {
	found := p.own.sharing.DeviceDeclaration(v)
	for _, other := range p.unit.Beside {
		for _, w := range other.Vars {
			if found == nil && w.Name == v.Name && p.joined.variable(w) == p.joined.variable(v) {
				found = p.joined.part(w.Pos).sharing.DeviceDeclaration(w)
			}
		}
	}
	return found
}

// Definition returns the function that the IR names where the tree names fn: its
// definition in another unit, if that is in sight, and else fn. fn may be nil.
func (p *Program) Definition(fn *front.Func) *front.Func {
	if p.joined == nil {
		return fn
	}
	return p.joined.definition(fn)
}

// Borrowed lists the functions of other units that are in sight.
func (p *Program) Borrowed() (funcs []*front.Func) {
	for _, other := range p.unit.Beside {
		for _, fn := range other.Funcs {
			if !fn.Templated && p.HasBody(fn) {
				funcs = append(funcs, fn)
			}
		}
	}
	return funcs
}

// Trace runs a function that has a body.
func (p *Program) Trace(fn *front.Func, options symex.Options) *symex.Trace {
	return symex.Run(p.unit, p, fn, options)
}

// IsSmall reports whether a body has at most so many tokens, and is not just the way into much more, as a call of a logging library is.
func (p *Program) IsSmall(fn *front.Func, tokens int) bool {
	const mostInstructions = 2_000
	return fn.Body.End().Token()-fn.Body.Pos().Token() <= tokens && p.Effects(fn).Size <= mostInstructions
}

// StandsForItself reports whether fn has a body, and is no template whose instances are checked in its place.
func (p *Program) StandsForItself(fn *front.Func) bool {
	if !fn.Templated || fn.Body == nil {
		return p.HasBody(fn)
	}
	if p.instantiated == nil {
		p.instantiated = map[*front.Func]bool{}
		places := map[int]bool{}
		for _, other := range p.unit.Funcs {
			if !other.Templated && other.Body != nil && other.Body.Pos().Instance() != 0 {
				places[other.Body.Pos().Token()] = true
			}
		}
		for _, other := range p.unit.Funcs {
			p.instantiated[other] = other.Body != nil && places[other.Body.Pos().Token()]
		}
	}
	return !p.instantiated[fn]
}
