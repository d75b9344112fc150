// Package copies follows the values of variables into and out of the private
// copies that OpenMP and OpenACC constructs make.
//
// Two conditions that are tested apart often go together, so one way through
// the code proves little. A fault needs more: that nothing at all may set the
// variable between the start of a copy, or the end of a construct, and the read.
package copies

import (
	"reflect"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/engine/symex"
	"github.com/hpcvet/hpcvet/internal/ir"
	"github.com/hpcvet/hpcvet/internal/passes/buildir"
	"github.com/hpcvet/hpcvet/internal/passes/traces"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// Analyzer provides the faults of each reading.
var Analyzer = &analysis.Analyzer{
	Name:       "copies",
	Doc:        "follow values into and out of private copies",
	Requires:   []*analysis.Analyzer{unit.Analyzer, buildir.Analyzer, traces.Analyzer},
	Run:        unit.ProvideAll(find),
	ResultType: reflect.TypeFor[unit.Results[[]Fault]](),
}

// Of returns the faults of a reading. The caller must require Analyzer.
func Of(u *unit.Reading) []Fault { return unit.ResultOf[[]Fault](u, Analyzer) }

// Kind says what is wrong.
type Kind uint8

const (
	Unset     Kind = iota // a copy is read before anything sets it
	Empty                 // an element is used of a container's copy, which has none
	Lost                  // a value goes only to a copy, and the code after it reads the original
	OneThread             // a single construct sets one thread's variable, and all read their own
	Bypassed              // a value goes to a copy, and a callee reads the original by its name
)

// Fault is one value that is not where the code looks for it.
type Fault struct {
	Kind      Kind
	Var       *front.Var
	Directive *front.Directive // that makes the copy, or is the single construct
	At        front.Pos        // the read of an Unset or Empty copy, or else the write
	Read      front.Pos        // of the value that is missing, if At is not that
	Callee    *front.Func      // that reads a Bypassed variable
	// OnlyRead is set if nothing changes the copy.
	OnlyRead bool
}

// variable is a tracked variable, or a copy of one, with all that happens to it.
type variable struct {
	addr     *symex.Term
	made     *ir.Instr // nil for what a parameter refers to
	original *variable
	// uses holds its own events, and the reads of the copies that start from it.
	uses     []use
	bypassed bool
}

// use is an event of a variable or, with through, of one of its copies.
type use struct {
	*symex.Event
	through *variable
}

func (u use) reads() bool {
	return u.Kind == symex.Read && u.Instr.Op == ir.Load && !u.Instr.Has(ir.Doubtful) || u.writesBack() && u.Update
}

// sets reports whether the use may give the variable a value that does not come from its old one.
func (u use) sets() bool {
	return u.Kind == symex.Set || u.Kind == symex.Write && (!u.Update || u.Instr.Op == ir.Touch)
}

// writesBack reports whether the use is the end of a copy that has a result.
func (u use) writesBack() bool { return u.Kind == symex.Write && u.Instr.Has(ir.Combines) }

func (v *variable) has(flags ir.Flags) bool { return v.made != nil && v.made.Has(flags) }

// startsFromOriginal reports whether v is a copy that still has the value of its original.
func (v *variable) startsFromOriginal() bool {
	return v.original != nil && !v.has(ir.Blank|ir.Reduction) && !slices.ContainsFunc(v.uses, use.sets)
}

// finder looks into one trace.
type finder struct {
	trace   *symex.Trace
	program *buildir.Program
	byAddr  map[*symex.Term]*variable
	all     []*variable
	// latest holds the copy of each variable that was last written.
	latest map[*variable]*variable
	faults []Fault
}

func find(u *unit.Reading) (faults []Fault) {
	seen := map[front.Pos]bool{}
	for _, trace := range traces.Of(u).All() {
		f := &finder{trace: trace, program: buildir.Of(u), byAddr: map[*symex.Term]*variable{}, latest: map[*variable]*variable{}}
		f.collect()
		f.checkBypassed()
		for _, v := range f.all {
			if v.has(ir.Blank) {
				f.checkUnset(v)
			}
			if v.has(ir.Discarded) && v.original != nil && !v.bypassed {
				f.checkLost(v)
			}
			f.checkSingle(v)
		}
		for _, fault := range f.faults {
			if !seen[fault.At] {
				seen[fault.At], faults = true, append(faults, fault)
			}
		}
	}
	return faults
}

func (f *finder) variableAt(addr *symex.Term) *variable {
	if addr == nil || addr.Base == nil || !addr.Base.Tracked {
		return nil
	}
	v := f.byAddr[addr.Base]
	if v == nil {
		v = &variable{addr: addr.Base}
		if o := addr.Base.Object; o != nil {
			v.made, v.original = o.Made, f.variableAt(o.Original)
		}
		f.byAddr[addr.Base], f.all = v, append(f.all, v)
	}
	return v
}

func (f *finder) collect() {
	for _, e := range f.trace.Events {
		if e.Kind != symex.Read && e.Kind != symex.Write && e.Kind != symex.Set {
			continue
		}
		v := f.variableAt(e.Addr)
		if v == nil || e.Kind == symex.Read && e.Instr.Clause != nil {
			continue // whether a copy needs the value that it starts with shows in its own uses
		}
		own := use{Event: e}
		if own.writesBack() {
			own.through = f.latest[v]
		}
		for from := v; own.reads() && from.startsFromOriginal(); from = from.original {
			from.original.uses = append(from.original.uses, use{e, v})
		}
		if v.uses = append(v.uses, own); e.Kind == symex.Write && v.original != nil {
			f.latest[v.original] = v
		}
	}
}

// place returns where a use of v shows in the function of v: at the call that
// leads to it, or for the end of a copy where that is first written.
func (v *variable) place(u use) front.Pos {
	if u.writesBack() && u.through != nil {
		return u.through.place(u.through.uses[slices.IndexFunc(u.through.uses, isWrite)])
	}
	node := u.Node
	for site := u.Site; site != nil && site.Depth() > v.depth(); site = site.Parent {
		if site.Func.Kind != front.LambdaBody {
			node = site.Node
		}
	}
	return node.Pos()
}

func (v *variable) depth() int {
	if o := v.addr.Object; o != nil {
		return o.Site.Depth()
	}
	return 0
}

func isWrite(u use) bool { return u.Kind == symex.Write }

// branchesIn reports whether e happens under a condition that was tested since a guard, other than a loop's own.
func branchesIn(e *symex.Event, since *symex.Guard) bool {
	for g := range e.Guard.Since(since) {
		if g.Cause != symex.Assumed && (g.Instr == nil || g.Instr.Op != ir.While) {
			return true
		}
	}
	return false
}
