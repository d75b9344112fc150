package concurrent

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/engine/affine"
	"github.com/hpcvet/hpcvet/internal/engine/symex"
	"github.com/hpcvet/hpcvet/internal/ir"
	"github.com/hpcvet/hpcvet/internal/spec/linkname"
	"github.com/hpcvet/hpcvet/passes/regions"
)

// Fact says which functions of a package are unsafe to call from several threads
// at once, and which functions of other units its concurrent code calls.
type Fact struct {
	Funcs []Definition
	Calls []OpenCall
}

// AFact marks Fact as a fact.
func (*Fact) AFact() {}

func (f *Fact) String() string {
	return fmt.Sprintf("%d functions, %d concurrent calls", len(f.Funcs), len(f.Calls))
}

// Definition is a function that other units can call.
type Definition struct {
	Key     string
	At      front.Position
	Hazards []Hazard
	Calls   []OpenCall // that it makes without a lock
}

// Hazard is a write that every call makes to one place, without protection.
type Hazard struct {
	Name string // of the place
	// Param is the parameter that leads to it, with this after the last one, or static.
	Param int
	At    front.Position
}

const (
	static    = -1 // a variable with static storage, or an argument that all callers share
	notShared = -2
)

// OpenCall is a call of a function that the unit does not define.
type OpenCall struct {
	Key, Name string
	At        front.Position
	// Args says for each argument, and then for this, whether concurrent calls pass the same address:
	// static if they do, notShared if not, or else the index of the caller's parameter that it depends on.
	Args []int
	// Model, Construct and ConstructAt describe the directive that makes the call concurrent.
	Model       front.Model
	Construct   string
	ConstructAt front.Position
}

// LinkedRace is a race through a function of another unit.
type LinkedRace struct {
	Calls  []OpenCall // from the construct to the function that has the hazard
	Hazard Hazard
}

// outsideCall is a call in concurrent code that was not followed.
type outsideCall struct{ *event }

// openCalls returns the calls of other units' functions that may overlap themselves.
func (f *finder) openCalls() (open []OpenCall) {
	var last *event
	var c conflict
	var races bool
	for _, call := range f.outside {
		fn := call.source.Func
		if fn == nil || fn.Defined || fn.Virtual || f.trace.Func.Templated {
			continue
		}
		key, at := linkname.Key(f.unit, fn), f.unit.Locate(call.Expr.Pos())
		if key == "" || at.Doubtful || at.Origin > front.ProjectHeader {
			continue
		}
		if e := call.event; last == nil || e.circumstances() != last.circumstances() {
			e.place = place{object: &object{variable: &front.Var{Type: front.Basic(front.Void)}, scope: f.root}}
			last = e
			c, races = f.conflict(e, e, nil)
		}
		if !races || c.doubt != Certain {
			continue
		}
		o := OpenCall{Key: key, Name: fn.Name, At: at.Position, Model: f.unit.Options.Directives}
		if d := pick(c.loop != nil, c.loop, c.scope).directive; d != nil {
			o.Construct, o.ConstructAt = d.Name, f.unit.Locate(d.NamePos).Position
		}
		for i, param := range fn.Params {
			shared := notShared
			if i < len(call.source.Args) && ir.IsAddress(param.Type) {
				shared = f.sharedThrough(f.place(call.source.Args[i], nil), &c)
			}
			o.Args = append(o.Args, shared)
		}
		o.Args = append(o.Args, f.sharedThrough(f.place(call.source.Receiver, nil), &c))
		open = append(open, o)
	}
	return open
}

// sharedThrough says whether both sides of a conflict reach one place p, in the terms of OpenCall.Args.
func (f *finder) sharedThrough(p place, c *conflict) int {
	if p.object == nil || slices.ContainsFunc(p.inputs(), func(input affine.Poly) bool { return !c.view.uniform(input) }) {
		return notShared
	}
	if !c.scope.assumed {
		return static
	}
	if slices.ContainsFunc(p.steps, func(s step) bool { return s.kind == indexStep && s.index.Has(affine.Opaque) }) {
		return notShared
	}
	fn := f.trace.Func
	switch v := p.object.variable; {
	case p.object == f.place(f.trace.This, nil).object && c.scope.summary:
		return len(fn.Params)
	case v == nil || f.unit.Incomplete && v.Kind == front.Global && !v.Static:
	case !v.Automatic():
		return static
	case c.scope.summary && slices.Contains(fn.Params, v) && p.object.pointee != v.Type.IsReference():
		return slices.Index(fn.Params, v)
	}
	return notShared
}

// summaryBudget is the work after which a trace that only serves other units follows no more calls.
const summaryBudget = 2500

// longestSummarised is in tokens. Longer functions are drivers, which parallel loops do not call.
const longestSummarised = 2000

// export adds the reading's definitions to the fact.
func (r *reading) export(fact *Fact) {
	// Host code beside kernels is seldom called from a region, and large. Without
	// OpenMP's directives, what protects an access is not seen.
	if r.unit.Options.GPU != front.NoModel && len(r.unit.Directives) == 0 ||
		slices.ContainsFunc(r.unit.Pragmas, func(p front.Pragma) bool { return strings.HasPrefix(p.Text, "omp") }) {
		return
	}
	suspects := map[*front.Func]bool{}
	for _, f := range r.unit.Funcs {
		if f.Body == nil || f.Name == "main" || f.Space == front.Kernel || f.Space == front.Device {
			continue
		}
		key := linkname.Key(r.unit, f)
		if key == "" {
			continue
		}
		definition := Definition{Key: key, At: r.unit.Locate(f.Body.Pos()).Position}
		// Other units do not call, from several threads, a function that starts threads of its own.
		unlikely := slices.ContainsFunc(r.tree.Roots(f), func(root *regions.Region) bool {
			return root.Directive.Has("parallel", "teams", "target", "target data", "kernels", "data")
		})
		if !unlikely && f.Kind == front.OrdinaryFunc && f.Body.End().Token()-f.Body.Pos().Token() < longestSummarised && r.suspect(f, suspects) {
			r.summarise(f, &definition)
		}
		fact.Funcs = append(fact.Funcs, definition)
	}
}

// suspect is a quick test of whether fn might have a hazard or pass one on. Most functions fail it.
func (r *reading) suspect(fn *front.Func, known map[*front.Func]bool) (found bool) {
	if answer, done := known[fn]; done || !r.program.HasBody(fn) {
		return answer || !done
	}
	known[fn] = false
	ir.Walk(r.program.Lowered(fn).Body, func(in *ir.Instr) bool {
		switch {
		case found:
		case in.Op == ir.Store || in.Op == ir.Touch && in.Has(ir.Writes):
			found = !in.Has(ir.Quiet) && isFixedOuterPlace(in.X)
		case in.Op == ir.Call && in.Func != nil:
			found = r.suspect(in.Func, known)
		}
		return !found
	})
	known[fn] = found
	return found
}

// isFixedOuterPlace reports whether an address has no subscript that varies, and is not that of a local variable.
func isFixedOuterPlace(addr *ir.Instr) bool {
	for ; addr.Op == ir.FieldAddr || addr.Op == ir.IndexAddr; addr = addr.X {
		if addr.Op == ir.IndexAddr && addr.Y.Op != ir.Const {
			return false
		}
	}
	return addr.Op != ir.Slot
}

// summarise traces fn as if every thread of a team called it, with the same
// pointers and with numbers of its own.
func (r *reading) summarise(fn *front.Func, into *Definition) {
	f := r.find(r.program.Trace(fn, symex.Options{Constructs: true, InTeam: true, Enters: r.traces.Enters, Budget: summaryBudget}), true)
	team := f.scopeOf(f.trace.Events[0].Scope)
	// Only writes to fixed places can be hazards.
	f.events = slices.DeleteFunc(f.events, func(e *event) bool {
		return !e.Write || e.scope.concurrent != team || e.place.object.scope != f.root || len(e.place.array().steps) < len(e.place.steps)
	})
	for _, c := range f.conflicts() {
		write := c.overlap.a
		hazard := Hazard{Name: r.unit.Text(write.Expr), Param: f.sharedThrough(write.place, &c), At: r.unit.Locate(write.Expr.Pos()).Position}
		if write.Hidden {
			hazard.Name, hazard.Param = write.Library.Name+"()", static
		}
		if c.scope == team && c.doubt == Certain && hazard.Param != notShared {
			into.Hazards = append(into.Hazards, hazard)
		}
	}
	into.Calls = slices.DeleteFunc(f.openCalls(), func(call OpenCall) bool { return call.Construct != "" })
}

// link answers the open calls with the definitions of all units.
func link(pass *analysis.Pass) (races []LinkedRace) {
	type defined struct {
		*Definition
		in string
	}
	all := pass.AllPackageFacts()
	definitions := map[string]*defined{}
	for _, exported := range all {
		for i := range exported.Fact.(*Fact).Funcs {
			d := &exported.Fact.(*Fact).Funcs[i]
			if other, seen := definitions[d.Key]; !seen {
				definitions[d.Key] = &defined{d, exported.Package.Path()}
			} else if other != nil && other.At != d.At {
				definitions[d.Key] = nil // several programs use the name
			}
		}
	}
	var follow func(chain []OpenCall, shared []int, seen map[string]bool) (LinkedRace, bool)
	follow = func(chain []OpenCall, shared []int, seen map[string]bool) (LinkedRace, bool) {
		d := definitions[chain[len(chain)-1].Key]
		if d == nil || seen[d.Key] {
			return LinkedRace{}, false
		}
		seen[d.Key] = true
		resolve := func(param int) int {
			if 0 <= param && param < len(shared) {
				return shared[param]
			}
			return pick(param == static, static, notShared)
		}
		for _, hazard := range d.Hazards {
			if resolve(hazard.Param) == static {
				return LinkedRace{chain, hazard}, true
			}
		}
		for _, call := range d.Calls {
			next := make([]int, len(call.Args))
			for i, arg := range call.Args {
				next[i] = resolve(arg)
			}
			if race, found := follow(append(slices.Clip(chain), call), next, seen); found {
				return race, true
			}
		}
		return LinkedRace{}, false
	}
	for _, exported := range all {
		for _, call := range exported.Fact.(*Fact).Calls {
			// A package that holds both the call and the definition has reported it already.
			if d := definitions[call.Key]; d != nil && d.in == exported.Package.Path() && exported.Package != pass.Pkg {
				continue
			}
			if race, found := follow([]OpenCall{call}, call.Args, map[string]bool{}); found {
				races = append(races, race)
			}
		}
	}
	slices.SortStableFunc(races, func(a, b LinkedRace) int {
		x, y := a.Calls[0].At, b.Calls[0].At
		return cmp.Or(strings.Compare(x.Path, y.Path), x.Offset-y.Offset)
	})
	return slices.CompactFunc(races, func(a, b LinkedRace) bool { return a.Calls[0].At == b.Calls[0].At })
}
