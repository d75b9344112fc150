package threads

import (
	"maps"
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/engine/symex"
)

// MaxThreads is the largest block that any GPU runs.
const MaxThreads = 1024

// Launch is a launch in a trace of the host code.
type Launch struct {
	*symex.Event
	Host *symex.Trace
	// Kernel is nil if the kernel's body is not traced.
	Kernel *Kernel

	tensorCalls map[*symex.Term]*symex.Event // of Host, by their results
}

// TensorCall returns a call of PyTorch that gives the value, and its TensorRole.
func (l *Launch) TensorCall(value *symex.Term) (call *symex.Event, role string) {
	if call = l.tensorCalls[value]; call == nil {
		return nil, ""
	}
	return call, TensorRole(call)
}

// nearby is how many events before or after a launch still belong to it.
const nearby = 64

// Following returns the events that come soon after the launch.
func (l *Launch) Following() []*symex.Event {
	later := l.Host.Events[l.Index+1:]
	return later[:min(len(later), nearby)]
}

// Around returns the events that come shortly before or after the launch, and itself.
func (l *Launch) Around() []*symex.Event {
	return l.Host.Events[max(0, l.Index-nearby) : l.Index+1+len(l.Following())]
}

// Configuration returns one of the expressions between <<< and >>>, or the
// whole call if it is left out.
func (l *Launch) Configuration(i int) front.Node {
	if args := l.Config.Written; i < len(args) {
		return args[i]
	}
	return l.Node
}

// Origin returns where the kernel is named, and the call that this lies in: at the launch, or at the call of a wrapper that is given the kernel.
func (l *Launch) Origin() (at front.Node, in *symex.Site) {
	at, in = l.Node, l.Site
	for site := l.Site; site != nil; site = site.Parent {
		if slices.ContainsFunc(site.Args, func(arg *symex.Term) bool { return arg.Op == symex.FuncRef && arg.Func == l.Func }) {
			at, in = site.Node, site.Parent
		}
	}
	return at, in
}

// Owner returns the function in whose text the Origin lies.
func (l *Launch) Owner() *front.Func {
	if _, in := l.Origin(); in.Written() != nil {
		return in.Written().Func
	}
	return l.Host.Func
}

// Numbers are the values of a launch's configuration for one guess at the inputs.
type Numbers struct {
	Grid, Block [3]symex.Value
	Bytes       symex.Value
	// Machine evaluates other terms of the host for the same guess.
	Machine *symex.Machine
	// Verdict says whether the launch happens under that guess.
	Verdict symex.Verdict
}

// Numbers evaluates the configuration. A number that a guess picked counts as
// guessed itself unless the launch happens under that guess.
func (l *Launch) Numbers() Numbers {
	m := l.Host.Machine(&symex.Scenario{})
	m.Enter(l.Event)
	n := Numbers{Machine: m, Verdict: m.Holds(l.Guard, nil)}
	for axis := range 3 {
		n.Grid[axis], n.Block[axis] = n.Eval(l.Config.Grid[axis]), n.Eval(l.Config.Block[axis])
	}
	n.Bytes = n.Eval(l.Config.Bytes)
	return n
}

// Eval evaluates a term of the host.
func (n *Numbers) Eval(t *symex.Term) symex.Value {
	v := n.Machine.Eval(t)
	if v.Quality == symex.Chosen && n.Verdict > symex.Likely {
		v.Quality = symex.Guessed
	}
	return v
}

// Product returns the number of threads or blocks, if the sizes are known.
func Product(sizes [3]symex.Value) (int64, bool) {
	product := int64(1)
	for _, size := range sizes {
		if size.Quality > symex.Chosen || size.N < 0 || size.N >= 1<<32 || product >= 1<<31 {
			return 0, false
		}
		product *= size.N
	}
	return product, true
}

// Setup is a way to run a kernel: that of a launch, or a guess.
type Setup struct {
	symex.Scenario
	// Launch is nil for a kernel that the unit does not launch.
	Launch *Launch
	// Known is set if the block is the launch's own, and not a guess.
	Known bool
	Bytes symex.Value // of dynamic shared memory
	// First is the number that the kernel's language gives to the first thread and element: 1 in Fortran.
	First int64

	dividesWork bool // the kernel's blocks work on different elements
}

// maxSetups guards against generated code that launches one kernel in endless ways.
const maxSetups = 64

// Setups returns the different ways in which the kernel is launched, at least one.
func (k *Kernel) Setups() []*Setup {
	if k.setups != nil {
		return k.setups
	}
	dividesWork := slices.ContainsFunc(k.Trace().Events, func(e *symex.Event) bool { return e.IsAccess() && e.Addr.Deps&symex.OnBlock != 0 })
	add := func(s *Setup) {
		if s != nil {
			if s.dividesWork = dividesWork; k.Func.Fortran != nil {
				s.First = 1
			}
		}
		same := func(other *Setup) bool {
			return other.Block == s.Block && other.Bytes == s.Bytes && maps.Equal(other.Inputs, s.Inputs)
		}
		if s != nil && len(k.setups) < maxSetups && !slices.ContainsFunc(k.setups, same) {
			k.setups = append(k.setups, s)
		} else if s != nil && !slices.ContainsFunc(k.setups, same) {
			k.unit.CheckedInPart(k.Func.Pos, "launches in too many shapes to try them all")
		}
	}
	for _, launch := range k.Launches {
		add(k.setupOf(launch))
	}
	if k.setups == nil {
		add(&Setup{Scenario: symex.Scenario{Block: k.guessBlock(), Grid: k.guessGrid()}, Bytes: symex.Value{Quality: symex.Lost}})
	}
	if open := slices.IndexFunc(k.setups, func(s *Setup) bool { return s.Block[0].Quality > symex.Chosen }); open >= 0 {
		for _, width := range k.namedWidths() {
			named := *k.setups[open]
			if named.Block[0] = (symex.Value{N: width, Quality: symex.Chosen}); named.Count() <= MaxThreads {
				add(&named)
			}
		}
	}
	return k.setups
}

// GridSpreads reports whether more than a guess says that the grid has several blocks along an axis.
func (s *Setup) GridSpreads(axis int) bool {
	switch {
	case s.Grid[axis].N < 2:
		return false
	case s.Grid[axis].Quality <= symex.Chosen, axis == 0 && s.dividesWork:
		return true
	}
	return s.Launch != nil && !IsHandedOn(s.Launch.Config.Grid[axis])
}

// IsHandedOn reports whether a size is part of a dim3 that was made out of sight.
func IsHandedOn(size *symex.Term) bool {
	size = size.Bare()
	if size.Op == symex.Load {
		size = size.X
	}
	return size.Op == symex.Unknown || (size.Op == symex.Field || size.Op == symex.FieldAddr) && size.Var.Class() != nil && size.Var.Class().Model
}

func (k *Kernel) setupOf(launch *Launch) *Setup {
	n := launch.Numbers()
	s := &Setup{Launch: launch, Known: true, Bytes: n.Bytes}
	s.Block, s.Grid = k.guessBlock(), k.guessGrid()
	for axis := range 3 {
		// A guess may pick an empty block, for which the launch is not meant.
		if size := n.Block[axis]; size.Quality == symex.Exact || size.Quality == symex.Chosen && size.N > 0 {
			s.Block[axis] = n.Block[axis]
		} else {
			s.Known = false
		}
		if n.Grid[axis].Quality <= symex.Chosen {
			s.Grid[axis] = n.Grid[axis]
		}
	}
	if count := s.Count(); count < 1 || s.Known && count > MaxThreads {
		return nil
	}
	s.Inputs = map[*symex.Term]symex.Value{}
	for i, param := range k.Trace().Params[:min(len(launch.Args), len(k.Func.Params))] {
		arg := launch.Args[i]
		if v := n.Eval(arg); v.Quality <= symex.Chosen && (!param.Pointer || v.N == 0) {
			s.Inputs[param] = v
			continue
		}
		for axis, size := range launch.Config.Block {
			if size.Bare() == arg.Bare() {
				s.Inputs[param] = s.Block[axis]
			}
		}
	}
	return s
}

// Count returns the number of threads in a block.
func (s *Setup) Count() int64 { return s.Block[0].N * s.Block[1].N * s.Block[2].N }

// LaunchBound returns the most threads that a kernel's __launch_bounds__ allows.
func LaunchBound(u *front.Unit, kernel *front.Func) (int64, bool) {
	if attr := kernel.Attr("launch_bounds"); attr != nil && len(attr.Args) > 0 {
		bound, ok := u.Int(attr.Args[0])
		return bound, ok && bound > 0
	}
	return 0, false
}
