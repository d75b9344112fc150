package threads

import (
	"maps"
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/symex"
)

// MaxThreads is the largest block that any GPU runs.
const MaxThreads = 1024

// Launch is a launch in a trace of the host code.
type Launch struct {
	*symex.Event
	Host *symex.Trace
	// Kernel is nil if the kernel's body is not traced.
	Kernel *Kernel
}

// Configuration returns one of the expressions between <<< and >>>, or the
// whole call if it is left out.
func (l *Launch) Configuration(i int) front.Node {
	if args := l.Config.Written; i < len(args) {
		return args[i]
	}
	return l.Node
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
}

// maxSetups limits the different launches of one kernel that are tried.
const maxSetups = 3

// Setups returns the different ways in which the kernel is launched, at least one.
func (k *Kernel) Setups() []*Setup {
	if k.setups != nil {
		return k.setups
	}
	for _, launch := range k.Launches[:min(len(k.Launches), 8*maxSetups)] {
		s := k.setupOf(launch)
		same := func(other *Setup) bool {
			return other.Block == s.Block && other.Bytes == s.Bytes && maps.Equal(other.Inputs, s.Inputs)
		}
		if s != nil && len(k.setups) < maxSetups && !slices.ContainsFunc(k.setups, same) {
			k.setups = append(k.setups, s)
		}
	}
	if k.setups == nil {
		s := &Setup{Bytes: symex.Value{Quality: symex.Lost}}
		s.Block, s.Grid = k.guessBlock(), k.guessGrid()
		k.setups = []*Setup{s}
	}
	return k.setups
}

func (k *Kernel) setupOf(launch *Launch) *Setup {
	n := launch.Numbers()
	s := &Setup{Launch: launch, Known: true, Bytes: n.Bytes}
	s.Block, s.Grid = k.guessBlock(), k.guessGrid()
	for axis := range 3 {
		if n.Block[axis].Quality <= symex.Chosen {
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

// guessBlock returns a usual block that spreads along the axes that the kernel uses.
func (k *Kernel) guessBlock() (block [3]symex.Value) {
	sizes := [3]int64{16, 16, 1}
	switch axes := k.Trace().ThreadAxes; {
	case axes[2]:
		sizes = [3]int64{8, 8, 4}
	case !axes[1]:
		sizes[0] = k.lengthHint()
	}
	if bound, ok := LaunchBound(k.unit, k.Func); ok && bound < sizes[0]*sizes[1]*sizes[2] {
		sizes = [3]int64{min(bound, 32), max(bound/32, 1), 1}
	}
	for axis, used := range k.Trace().ThreadAxes {
		block[axis] = symex.Value{N: 1, Quality: symex.Guessed}
		if used {
			block[axis].N = sizes[axis]
		}
	}
	// The kernel may assert its block's size.
	if events := k.Trace().Events; len(events) > 0 {
		for g := range events[len(events)-1].Guard.All() {
			if c := g.Cond; g.Cause == symex.Assumed && c.Op == symex.Equal && c.X.Op == symex.BlockDim && c.Y.Op == symex.Const && c.Y.N > 0 {
				block[c.X.N] = symex.Value{N: c.Y.N, Quality: symex.Chosen}
			}
		}
	}
	return block
}

// lengthHint returns the most threads that a one-dimensional block can have,
// going by the shared arrays that every thread indexes with its own number.
func (k *Kernel) lengthHint() int64 {
	length := int64(0)
	if bound, ok := LaunchBound(k.unit, k.Func); ok {
		length = bound
	}
	for _, e := range k.Trace().Events {
		o := e.Addr.Target()
		if !e.IsAccess() || o == nil || o.Storage != symex.Shared || o.Bytes == nil || e.Addr.Op != symex.Add || e.Addr.X != e.Addr.Base {
			continue
		}
		step := e.Addr.Y
		if step.Op != symex.Mul || step.Y.Op != symex.Const || step.Y.N < 1 || limited(e.Guard) {
			continue
		}
		index, n := step.X.Bare(), o.Bytes.N/step.Y.N
		// With s[t + 32] the block is that much shorter, if whole warps are left.
		if index.Op == symex.Add && index.Y.Op == symex.Const && index.Y.N > 0 && index.Y.N < n && (n-index.Y.N)%32 == 0 {
			index, n = index.X.Bare(), n-index.Y.N
		}
		if index.Op == symex.ThreadIdx && (length == 0 || n < length) {
			length = n
		}
	}
	if length < 1 || length > MaxThreads {
		return 256
	}
	return length
}

// limited reports whether g holds a bound on the thread's number within its block.
func limited(g *symex.Guard) bool {
	for part := range g.All() {
		if part.Cond.Deps&symex.OnThread != 0 && part.Cond.Deps&symex.OnBlock == 0 {
			return true
		}
	}
	return false
}

func (k *Kernel) guessGrid() (grid [3]symex.Value) {
	for axis, used := range k.Trace().BlockAxes {
		grid[axis] = symex.Value{N: 1, Quality: symex.Guessed}
		if used {
			grid[axis].N = 4
		}
	}
	return grid
}

// LaunchBound returns the most threads that a kernel's __launch_bounds__ allows.
func LaunchBound(u *front.Unit, kernel *front.Func) (int64, bool) {
	if attr := kernel.Attr("launch_bounds"); attr != nil && len(attr.Args) > 0 {
		bound, ok := u.Int(attr.Args[0])
		return bound, ok && bound > 0
	}
	return 0, false
}
