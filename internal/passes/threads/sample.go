package threads

import (
	"fmt"
	"slices"

	"github.com/hpcvet/hpcvet/internal/engine/symex"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// Thread is one thread of a block.
type Thread struct {
	Index [3]int64
	Rank  int64 // its place when the block is cut into warps
	// Sure is set if the thread exists in any block that the kernel is likely to
	// get, which matters when the block is a guess.
	Sure bool

	axes  int
	first int64 // see Setup.First
}

func (t Thread) String() string {
	x, y, z := t.Index[0]+t.first, t.Index[1]+t.first, t.Index[2]+t.first
	switch t.axes {
	case 2:
		return fmt.Sprintf("thread (%d, %d)", x, y)
	case 3:
		return fmt.Sprintf("thread (%d, %d, %d)", x, y, z)
	}
	return fmt.Sprintf("thread %d", x)
}

// Thread returns the thread of a block that has the rank.
func (s *Setup) Thread(rank int64) Thread {
	width, height := s.Block[0].N, s.Block[1].N
	t := Thread{Index: [3]int64{rank % width, rank / width % height, rank / width / height}, Rank: rank, axes: 1, first: s.First}
	for axis, size := range s.Block {
		if size.N > 1 {
			t.axes = axis + 1
		}
	}
	least := int64(4)
	if t.axes == 1 {
		least = 32
	}
	t.Sure = true
	for axis, size := range s.Block {
		t.Sure = t.Sure && (size.Quality <= symex.Chosen || t.Index[axis] < least)
	}
	return t
}

// Sample returns threads that stand for the whole block: the first few along
// each axis, those at the edges of warps and halves, and the last.
func (s *Setup) Sample() []Thread {
	width, height, depth := s.Block[0].N, s.Block[1].N, s.Block[2].N
	var ranks []int64
	grid := func(xs, ys, zs []int64) {
		for _, z := range zs {
			for _, y := range ys {
				for _, x := range xs {
					if 0 <= x && x < width && 0 <= y && y < height && 0 <= z && z < depth {
						ranks = append(ranks, (z*height+y)*width+x)
					}
				}
			}
		}
	}
	line := func(size int64) []int64 {
		return []int64{0, 1, 2, 3, 4, 5, 8, 16, 31, 32, 33, 63, 64, 128, 256, size/2 - 1, size / 2, size - 2, size - 1}
	}
	zero := []int64{0}
	grid(line(width), zero, zero)
	grid(zero, line(height), zero)
	grid(zero, zero, line(depth))
	grid([]int64{0, 1, 2, width - 1}, []int64{0, 1, 2, height - 1}, []int64{0, 1, depth - 1})
	slices.Sort(ranks)
	sample := make([]Thread, 0, len(ranks))
	for _, rank := range slices.Compact(ranks) {
		sample = append(sample, s.Thread(rank))
	}
	return sample
}

// impliedThreads returns the threads of the sample that are not sure to exist,
// but that the kernel's shared arrays keep an element for. Only the last thread
// of a warp counts, since padding and halos leave room for a few more.
func (k *Kernel) impliedThreads(s *Setup) (implied []Thread) {
	trace := k.Trace()
	m := trace.Machine(&s.Scenario)
	for _, thread := range s.Sample() {
		if thread.Sure || thread.Rank%32 != 31 {
			continue
		}
		m.Start(thread.Index, [3]int64{})
		var takes, hasRoom, lacksRoom, overruns bool
		for _, e := range trace.Events {
			o := e.Addr.Target()
			if !e.IsAccess() || !isSizedShared(o) || e.Size == 0 || e.Addr.Deps&^(symex.OnThread|symex.OnShape) != symex.OnShared {
				continue
			}
			_, offset := trace.Locate(m.Eval(e.Addr).N)
			happens := m.Holds(e.Guard, nil) <= symex.Likely
			if offset < 0 || offset+e.Size > o.Bytes.N {
				lacksRoom, overruns = true, overruns || happens
			} else if offset == thread.Rank*e.Size || offset > thread.Rank*e.Size && ownsElement(e.Addr) {
				hasRoom, takes = true, takes || happens
			}
		}
		if takes && !overruns || hasRoom && !lacksRoom {
			implied = append(implied, thread)
		}
	}
	return implied
}

// ImpliedSample is like the setup's Sample, but in one dimension it is also sure
// of the threads up to the last that the shared arrays keep an element for.
func (k *Kernel) ImpliedSample(s *Setup) []Thread {
	sample := s.Sample()
	if implied := k.impliedThreads(s); len(implied) > 0 && s.Count() == s.Block[0].N {
		for i := range sample {
			sample[i].Sure = sample[i].Rank <= implied[len(implied)-1].Rank
		}
	}
	return sample
}

// ownsElement reports whether each subscript of an address is a thread index.
func ownsElement(addr *symex.Term) bool {
	if addr.Op != symex.Element || addr.Y.Bare().Op != symex.ThreadIdx {
		return false
	}
	return addr.X == addr.Base || ownsElement(addr.X)
}

// With returns the scenario with a small value for the inputs that small selects.
func (s *Setup) With(value int64, small func(*symex.Term) bool) *symex.Scenario {
	changed := s.Scenario
	changed.Small, changed.SmallValue = small, value
	return &changed
}

// NoteLaunch points at the launch whose block a finding rests on.
func (s *Setup) NoteLaunch(f *unit.Finding) {
	if s.Known {
		f.Notef(s.Launch.Configuration(1).Pos(), "launched here with %s per block", Count(s.Count(), "thread"))
	}
}

// NoteCalls adds the calls that lead to an event, nearest first.
func NoteCalls(f *unit.Finding, e *symex.Event) *unit.Finding {
	for site := e.Site; site != nil; site = site.Parent {
		f.Stepf(site.Node.Pos(), "%s is called here", site.Func.Name)
	}
	return f
}

// Count spells a number of things.
func Count(n int64, thing string) string {
	if n == 1 {
		return "1 " + thing
	}
	return fmt.Sprintf("%d %ss", n, thing)
}
