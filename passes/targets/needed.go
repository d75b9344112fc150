package targets

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/spec/linkname"
	"github.com/hpcvet/hpcvet/internal/spec/spaces"
)

// Info is what is known about one CUDA or HIP reading. It does not change.
type Info struct {
	sides  front.Sides // of the reading
	bodies map[*front.Func]body
	inits  map[*front.Var][]Use
	// reached holds, for the host and for the device, the use that first needed
	// a function. It is nil for a function that is compiled for its own sake.
	reached [2]map[*front.Func]*Use
	roots   [2]map[*front.Func]*front.Func
	funcs   []*front.Func
}

// compute works out the Info of a CUDA or HIP unit.
func compute(u *front.Unit) *Info {
	info := &Info{sides: u.Options.Sides, bodies: map[*front.Func]body{}, inits: map[*front.Var][]Use{}}
	if info.sides == 0 {
		info.sides = front.BothSides
	}
	for _, fn := range u.Funcs {
		info.collect(u, fn)
	}
	for _, v := range u.Vars {
		if v.Kind != front.Local && v.Init != nil {
			info.inits[v] = usesOfInit(u, v)
		}
	}
	info.spread(u, front.HostSide)
	info.spread(u, front.DeviceSide)
	return info
}

// Funcs returns the unit's functions and the implicit members that they need.
func (info *Info) Funcs() []*front.Func { return info.funcs }

// Uses returns the functions that fn calls, launches or takes the address of, in source order.
func (info *Info) Uses(fn *front.Func) []Use { return info.bodies[fn].uses }

// Launches returns the launches in fn, also those whose kernel is not known.
func (info *Info) Launches(fn *front.Func) []*front.Call { return info.bodies[fn].launches }

// DeviceLocals returns the variables that fn declares in the GPU's memory.
func (info *Info) DeviceLocals(fn *front.Func) []*front.Var { return info.bodies[fn].locals }

// InitUses is like Uses, for the initialiser of a global or static member.
func (info *Info) InitUses(v *front.Var) []Use { return info.inits[v] }

// Runs returns the sides that fn's space allows and that this reading stands for.
func (info *Info) Runs(fn *front.Func) front.Sides { return spaces.SidesOf(fn.Space) & info.sides }

// Needed returns the sides, among those of the reading, for which fn is
// compiled: because other units can call it, or because a needed function uses
// it. A template as written is needed nowhere; its instances are.
func (info *Info) Needed(fn *front.Func) front.Sides {
	var sides front.Sides
	for i, reached := range info.reached {
		if _, ok := reached[fn]; ok {
			sides |= 1 << i
		}
	}
	return sides & info.sides
}

const maxChain = 32

// Chain returns a shortest way in which fn comes to be needed on one side: first
// the use of fn, last a use in a kernel, in a function that is compiled for its
// own sake or in an initialiser. It is empty if nothing needs to use fn.
func (info *Info) Chain(fn *front.Func, side front.Sides) []Use {
	var chain []Use
	for use := info.reached[side>>1][fn]; use != nil && len(chain) < maxChain; use = info.reached[side>>1][use.From] {
		chain = append(chain, *use)
	}
	return chain
}

// Root returns the function at the far end of Chain: fn itself if the chain is
// empty, and nil if it ends in an initialiser or fn is not needed on the side.
func (info *Info) Root(fn *front.Func, side front.Sides) *front.Func { return info.roots[side>>1][fn] }

func (info *Info) collect(u *front.Unit, fn *front.Func) {
	for todo := []*front.Func{fn}; len(todo) > 0; {
		fn, todo = todo[0], todo[1:]
		if _, done := info.bodies[fn]; done {
			continue
		}
		info.bodies[fn] = bodyOf(u, fn)
		info.funcs = append(info.funcs, fn)
		for _, use := range info.bodies[fn].uses {
			if use.Func.Implicit && !use.Func.Trivial {
				todo = append(todo, use.Func)
			}
		}
	}
}

// spread searches breadth first, from the functions that only this side runs
// before the others, so that a chain ends at a kernel wherever one leads to it.
func (info *Info) spread(u *front.Unit, side front.Sides) {
	reached, roots := map[*front.Func]*Use{}, map[*front.Func]*front.Func{}
	info.reached[side>>1], info.roots[side>>1] = reached, roots
	var queue []*front.Func
	reach := func(fn *front.Func, by *Use) {
		if _, seen := reached[fn]; !seen && spaces.SidesOf(fn.Space)&side != 0 && !fn.Templated {
			reached[fn], roots[fn] = by, fn
			if by != nil {
				roots[fn] = roots[by.From]
			}
			queue = append(queue, fn)
		}
	}
	follow := func(uses []Use) {
		for i := range uses {
			reach(uses[i].Func, &uses[i])
		}
	}
	drain := func() {
		for ; len(queue) > 0; queue = queue[1:] {
			follow(info.Uses(queue[0]))
			for _, method := range virtualMethods(queue[0]) {
				reach(method, &Use{From: queue[0], Func: method, Pos: queue[0].Pos, Kind: Virtual})
			}
		}
	}
	for _, spaces := range [][]front.Space{{front.Kernel, front.Host}, {front.Device}, {front.HostDevice}} {
		for _, fn := range u.Funcs {
			if slices.Contains(spaces, fn.Space) && compiledAnyway(fn) {
				reach(fn, nil)
			}
		}
		drain()
	}
	for _, v := range u.Vars {
		if !v.Templated && v.Memory != front.UnknownMemory && spaces.OnDevice(v) == (side == front.DeviceSide) {
			follow(info.inits[v])
		}
	}
	drain()
}

// virtualMethods returns the functions whose addresses a constructor stores in its object.
func virtualMethods(fn *front.Func) (methods []*front.Func) {
	if class := fn.Class(); fn.Kind == front.Constructor && class != nil && class.Polymorphic {
		for _, method := range class.Methods {
			if method.Virtual && !method.Pure {
				methods = append(methods, method)
			}
		}
	}
	return methods
}

// compiledAnyway reports whether code is made for fn even if nothing in the unit uses it.
func compiledAnyway(fn *front.Func) bool {
	instantiated := fn.Instantiated && (!fn.Defaulted || fn.Written != front.NoSpace)
	return fn.Defined && (fn.Space == front.Kernel || instantiated || linkname.Exported(fn))
}
