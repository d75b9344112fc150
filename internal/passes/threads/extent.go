package threads

import "github.com/hpcvet/hpcvet/internal/engine/symex"

// Bounds returns each n for which an access is p[i] under the condition i < n,
// where i differs between threads or iterations and n does not.
func Bounds(e *symex.Event) []*symex.Term { return boundsOf(e.Guard, subscript(e)) }

// subscript returns the i of an access p[i], or nil.
func subscript(e *symex.Event) *symex.Term {
	if !e.IsAccess() || e.Addr.Op != symex.Element || e.Addr.X != e.Addr.Base || e.Size == 1 || !e.Addr.Z.Is(e.Size) || !e.Instr.Type.Known() {
		return nil
	}
	return e.Addr.Y.Bare()
}

func boundsOf(guard *symex.Guard, index *symex.Term) (bounds []*symex.Term) {
	const moving = symex.Varying | symex.OnBlock | symex.OnLoop
	if index == nil || index.Deps&moving == 0 {
		return nil
	}
	var add func(cond *symex.Term)
	add = func(cond *symex.Term) {
		if cond.Op == symex.And {
			add(cond.X)
			add(cond.Y)
		} else if cond.Op == symex.Less && cond.X.Bare() == index && cond.Y.Deps&moving == 0 {
			bounds = append(bounds, cond.Y.Bare())
		}
	}
	for g := range guard.All() {
		add(g.Cond)
	}
	return bounds
}

// extentsOf lists what the accesses of a trace say: p[i] under i < n, and
// p[row * n + column] under row < m.
func extentsOf(trace *symex.Trace) map[Extent]bool {
	extents := map[Extent]bool{}
	for _, e := range trace.Events {
		index := subscript(e)
		for _, n := range boundsOf(e.Guard, index) {
			extents[Extent{Pointer: e.Addr.Base, Count: n, Size: e.Size}] = true
		}
		if index == nil || index.Op != symex.Add {
			continue
		}
		for _, rows := range [...]*symex.Term{index.X.Bare(), index.Y.Bare()} {
			if rows.Op != symex.Mul {
				continue
			}
			for _, factors := range [...][2]*symex.Term{{rows.X, rows.Y}, {rows.Y, rows.X}} {
				for _, m := range boundsOf(e.Guard, factors[0].Bare()) {
					extents[Extent{Pointer: e.Addr.Base, Count: factors[1].Bare(), Rows: m, Size: e.Size}] = true
				}
			}
		}
	}
	return extents
}

// Passed returns what the launch makes of a constant or a parameter of its
// kernel, as a term of the host, or nil.
func (l *Launch) Passed(t *symex.Term) *symex.Term {
	if t.Op == symex.Const {
		return t
	}
	passed, _ := l.Host.Argument(l.Event, l.Kernel.Trace(), t)
	return passed
}

// Extent is how many elements the code takes a pointer to lead to.
type Extent struct {
	Pointer, Count *symex.Term
	Rows           *symex.Term // of Count elements each; nil for one
	Size           int64       // of an element
}

// Extents lists the bounds that a trace of the host, and the kernels that it
// launches, put on subscripts, in terms of the host.
func (in *Info) Extents(host *symex.Trace) map[Extent]bool {
	extents, ofKernel := extentsOf(host), map[*Kernel]map[Extent]bool{}
	for _, launch := range in.LaunchesIn(host) {
		k := launch.Kernel
		if k == nil {
			continue
		}
		if ofKernel[k] == nil {
			ofKernel[k] = extentsOf(k.Trace())
		}
		for x := range ofKernel[k] {
			passed := Extent{Pointer: launch.Passed(x.Pointer), Count: launch.Passed(x.Count), Size: x.Size}
			if x.Rows != nil {
				passed.Rows = launch.Passed(x.Rows)
			}
			if passed.Pointer != nil && passed.Count != nil && (passed.Rows == nil) == (x.Rows == nil) {
				extents[passed] = true
			}
		}
	}
	return extents
}
