package targets

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/spec/linkname"
	"github.com/hpcvet/hpcvet/internal/spec/spaces"
)

// packageFact lists what the units of a package declare with external linkage. Units
// that are not CUDA or HIP take part too: what they declare is on the host, unless they offload it.
type packageFact struct{ Units []UnitFact }

// AFact marks packageFact as a fact.
func (*packageFact) AFact() {}

func (f *packageFact) String() string { return fmt.Sprintf("targets of %d units", len(f.Units)) }

// UnitFact describes one translation unit, all its readings together.
type UnitFact struct {
	Path        string
	GPU         front.Model
	Compiler    front.Compiler
	Relocatable bool // it is compiled to relocatable device code
	FlagsKnown  bool
	Incomplete  bool // it may define more than Symbols says
	HasMain     bool
	Symbols     []Symbol // those that it defines or uses, sorted by Key, then by Space
}

// Symbol is a function or variable as one unit sees it.
type Symbol struct {
	Key     string // equal in all units that mean the same thing, whatever its space
	Name    string
	Space   front.Space  // of a function; NoSpace for a variable
	Memory  front.Memory // of a variable
	Defined bool
	Called  bool           // the unit calls it, which matters only if the unit does not define it
	At      front.Position // of the definition, else of the first declaration
	// DeviceUse is the first use by code that is needed on the device, if any.
	DeviceUse front.Position
	Unit      string // the path of the unit
}

// add merges one reading into the fact. info is nil unless it is CUDA or HIP.
func (f *packageFact) add(u *front.Unit, info *Info) {
	if n := len(f.Units); n == 0 || f.Units[n-1].Path != u.Path {
		f.Units = append(f.Units, UnitFact{Path: u.Path, GPU: u.Options.GPU, Compiler: u.Options.Compiler,
			Relocatable: u.Options.RelocatableDeviceCode, FlagsKnown: u.Options.FlagsKnown})
	}
	fact := &f.Units[len(f.Units)-1]
	fact.Incomplete = fact.Incomplete || u.Incomplete || u.Stats.SkippedDeclarations > 0
	used := externalUses(u, info)
	record := func(object front.Object, decls []front.Decl, symbol Symbol) {
		at := object.Declared().Pos
		if i := slices.IndexFunc(decls, func(d front.Decl) bool { return d.Definition }); i >= 0 {
			at, symbol.Defined = decls[i].Name, true
		}
		use, isUsed := used[object]
		if !symbol.Defined && !isUsed {
			return
		}
		if symbol.Key = linkname.Key(u, object); symbol.Key == "" {
			fact.Incomplete = fact.Incomplete || symbol.Defined && hasUnknownParams(object)
			return
		}
		place := u.Locate(at)
		if place.Doubtful {
			fact.Incomplete = true
			return
		}
		symbol.Name, symbol.At, symbol.Unit = object.Declared().QualifiedName(), place.Position, u.Path
		symbol.Called = use.called
		if use.onDevice != front.NoPos {
			symbol.DeviceUse = u.Locate(use.onDevice).Position
		}
		fact.Symbols = append(fact.Symbols, symbol)
	}
	// This is how OpenACC and OpenMP declare a function that a CUDA or HIP file defines for the device.
	offloadsCalls := slices.ContainsFunc(u.Directives, func(d *front.Directive) bool {
		return d.Name == "routine" || strings.HasSuffix(d.Name, "declare target")
	})
	for _, fn := range u.Funcs {
		if fn.Name == "main" && fn.Parent == nil {
			fact.HasMain = fact.HasMain || fn.Defined
		} else if info == nil && offloadsCalls && !fn.Defined {
			record(fn, fn.Decls, Symbol{Space: front.UnknownSpace})
		} else if info == nil {
			record(fn, fn.Decls, Symbol{Space: front.Host})
		} else {
			record(fn, fn.Decls, Symbol{Space: fn.Space})
		}
	}
	for _, v := range u.Vars {
		if v.Kind != front.Local && v.Memory != front.SharedMemory {
			if _, isUsed := used[v]; !isUsed && len(v.Uses) > 0 {
				used[v] = externalUse{}
			}
			record(v, v.Decls, Symbol{Memory: v.Memory})
		}
	}
	fact.Symbols = mergeSymbols(fact.Symbols)
}

func hasUnknownParams(object front.Object) bool {
	fn, ok := object.(*front.Func)
	return ok && !fn.Model && linkname.Exported(fn)
}

type externalUse struct {
	called   bool
	onDevice front.Pos // the first use by code that is needed on the device
}

// externalUses finds the functions that the unit uses without defining them,
// and the variables that its device code uses.
func externalUses(u *front.Unit, info *Info) map[front.Object]externalUse {
	used := map[front.Object]externalUse{}
	isForeign := func(fn *front.Func) bool { return fn != nil && !fn.Defined && !fn.Model && !fn.Virtual }
	// Most units have none of one kind or the other, and need no further walk.
	callsOut := info == nil && slices.ContainsFunc(u.Funcs, isForeign)
	sharesVariables := slices.ContainsFunc(u.Vars, func(v *front.Var) bool { return v.Extern && spaces.OnDevice(v) && v.Memory != front.SharedMemory })
	for _, fn := range u.Funcs {
		onDevice := info != nil && info.Needed(fn)&front.DeviceSide != 0
		note := func(object front.Object, pos front.Pos, called bool) {
			use := used[object]
			if use.called = use.called || called; onDevice && use.onDevice == front.NoPos {
				use.onDevice = pos
			}
			used[object] = use
		}
		if info != nil {
			for _, use := range info.Uses(fn) {
				if isForeign(use.Func) {
					note(use.Func, use.Pos, use.Kind == Call)
				}
			}
		}
		if !callsOut && !(onDevice && sharesVariables) {
			continue
		}
		spaces.InspectFunc(u, fn, func(n front.Node) bool {
			if callee := front.Callee(n); callsOut && isForeign(callee) {
				note(callee, n.Pos(), true)
			} else if name, ok := n.(*front.Ident); ok {
				if v, ok := name.Object.(*front.Var); ok && spaces.OnDevice(v) {
					note(v, n.Pos(), false)
				}
			}
			return true
		})
	}
	return used
}

// mergeSymbols sorts the symbols and joins those that two readings both have.
func mergeSymbols(symbols []Symbol) []Symbol {
	order := func(a, b Symbol) int { return cmp.Or(strings.Compare(a.Key, b.Key), cmp.Compare(a.Space, b.Space)) }
	slices.SortStableFunc(symbols, order)
	merged := symbols[:0]
	for _, symbol := range symbols {
		if len(merged) == 0 || order(merged[len(merged)-1], symbol) != 0 {
			merged = append(merged, symbol)
			continue
		}
		last := &merged[len(merged)-1]
		if symbol.Defined && !last.Defined {
			last.Defined, last.At = true, symbol.At
		}
		last.Called, last.DeviceUse = last.Called || symbol.Called, cmp.Or(last.DeviceUse, symbol.DeviceUse)
	}
	return merged
}
