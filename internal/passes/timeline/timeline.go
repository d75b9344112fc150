// Package timeline turns what a trace does to an array into the states of its two copies.
//
// A copy is drawn as stale if it is on some way through the code. A transfer is
// said to move nothing new only if that holds on every way.
package timeline

import (
	"slices"
	"strings"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/engine/symex"
	"github.com/hpcvet/hpcvet/internal/ir"
	"github.com/hpcvet/hpcvet/internal/passes/exhibit"
)

// Op is one thing that a trace does to an array.
type Op struct {
	Action exhibit.Action
	// Event is the access or the transfer; for a kernel, its start.
	Event   *symex.Event
	Pos     front.Pos
	Subject string
	// Extent names the memory of a transfer. The zero one equals no other.
	Extent Extent
	Queued bool
	Fault  bool
	// Perhaps is set on a transfer that a mapping out of sight would make do nothing.
	Perhaps bool
	// Vague is set on unseen code that only might reach the array, and so changes no state.
	Vague bool
	// Reuses is set on a write that gives the host's buffer the values of another array.
	Reuses bool
	// Judged is set on a read that is to be marked if its copy is stale.
	Judged bool
}

// Extent is the host's address, the device's if it has one of its own, and the length.
type Extent [3]*symex.Term

// varies reports whether another iteration may mean other memory by it.
func (x Extent) varies() bool {
	if o := x[0].Target(); o != nil {
		for s := o.In; s != nil; s = s.Parent {
			if s.Loop != nil {
				return true // each iteration has its own
			}
		}
	}
	return slices.ContainsFunc(x[:], func(t *symex.Term) bool { return t != nil && t.Deps&(symex.OnLoop|symex.OnData|symex.OnUnknown) != 0 })
}

func onHost(a exhibit.Action) bool {
	return a == exhibit.HostReads || a == exhibit.HostWrites || a == exhibit.HostUpdates
}

func inKernel(a exhibit.Action) bool {
	return a == exhibit.KernelReads || a == exhibit.KernelWrites || a == exhibit.KernelUpdates
}

const (
	mostSteps = 150
	// deepestLoop bounds the nesting of the loops that are gone through twice.
	deepestLoop = 5
)

// Of draws the operations, which are in the order of the trace and hold each loop once.
func Of(u *front.Unit, fn *front.Func, array string, ops []Op) exhibit.Timeline {
	w := &walk{unit: u, shown: map[*symex.Loop]bool{}, copies: copies{host: exhibit.Current, device: exhibit.Absent}}
	ops = merged(ops)
	// What the host writes after the device's last step, as free does, is no part of the story.
	trails := func(op Op) bool {
		return !op.Fault && op.Event.Loop == nil && (op.Action == exhibit.HostWrites || op.Action == exhibit.Unseen)
	}
	for n := len(ops) - 1; n > 0 && trails(ops[n]); n-- {
		ops = ops[:n]
	}
	if i := slices.IndexFunc(ops, func(op Op) bool { return !onHost(op.Action) && op.Action != exhibit.Unseen }); i >= 0 {
		if w.entry = ops[i].Event.Guard; ops[i].Action != exhibit.Allocates {
			w.device = exhibit.Unknown
		}
	}
	for _, op := range ops {
		for loop := op.Event.Loop; loop != nil && !onHost(op.Action) && op.Action != exhibit.Unseen; loop = loop.Parent {
			w.shown[loop] = !loop.Once && loop.Node != nil
		}
	}
	steps := w.steps(ops, nil, 0)
	t := exhibit.Timeline{Position: u.Locate(fn.Pos).Position, Func: strings.Clone(fn.QualifiedName()), Array: strings.Clone(array)}
	for i, step := range steps {
		if i < mostSteps || step.Mark == exhibit.Fault {
			t.Steps = append(t.Steps, step)
		}
	}
	t.Omitted = len(steps) - len(t.Steps)
	return t
}

// merged makes one operation of all that a kernel does.
func merged(ops []Op) (kept []Op) {
	for _, op := range ops {
		last := len(kept) - 1
		if last < 0 || !inKernel(op.Action) || !inKernel(kept[last].Action) || kept[last].Event != op.Event {
			kept = append(kept, op)
			continue
		}
		first := &kept[last]
		// What a kernel reads after it has written may be its own.
		if first.Action == exhibit.KernelReads && op.Action != exhibit.KernelReads || first.Action == exhibit.KernelWrites && op.Action == exhibit.KernelUpdates {
			first.Action = exhibit.KernelUpdates
		}
		if op.Fault && !first.Fault {
			first.Fault, first.Pos = true, op.Pos
		}
	}
	return kept
}

// copies is what is known between two operations.
type copies struct {
	host, device exhibit.State
	// same is the latest transfer, while neither copy has been written since, and deleted says that the device's has ended.
	same    *Op
	deleted bool
	// separate is set once each side has changed its own copy, as for comparing results.
	separate bool
}

type walk struct {
	unit  *front.Unit
	shown map[*symex.Loop]bool // the loops in which the device has to do with the array
	entry *symex.Guard         // of the device's first step
	copies
}

// loopOf returns the outermost shown loop around an operation that lies inside another, or nil.
func (w *walk) loopOf(op Op, inside *symex.Loop) (outermost *symex.Loop) {
	for loop := op.Event.Loop; loop != nil && loop != inside; loop = loop.Parent {
		if w.shown[loop] {
			outermost = loop
		}
	}
	return outermost
}

func (w *walk) steps(ops []Op, inside *symex.Loop, depth int) (steps []exhibit.Step) {
	steady := 0 // the first step since the states last changed
	for i := 0; i < len(ops); i++ {
		if loop := w.loopOf(ops[i], inside); loop != nil {
			end := i + 1
			for end < len(ops) && loop.Contains(ops[end].Event) {
				end++
			}
			steps, i = append(steps, w.repeat(ops[i:end], loop, depth+1)...), end-1
			steady = len(steps)
			continue
		}
		before := w.copies
		step := w.apply(&ops[i])
		switch {
		case before.host != w.host || before.device != w.device:
			steady = len(steps)
		case step.Action == exhibit.Finds && step.Mark == "" && (len(steps) > 0 || depth > 0):
			continue
		case step.Action == exhibit.Unseen, absorbs(steps, step), inKernel(step.Action) && slices.Contains(steps[steady:], step):
			continue
		}
		steps = append(steps, step)
	}
	return steps
}

// absorbs reports whether the last step stands for a further access of the host too.
func absorbs(steps []exhibit.Step, next exhibit.Step) bool {
	if len(steps) == 0 || !onHost(next.Action) {
		return false
	}
	last := steps[len(steps)-1]
	unmarked := next.Mark == "" || next.Mark == exhibit.ReadsOld && last.Mark != ""
	return unmarked && onHost(last.Action) && (last.Action == next.Action || last.Action != exhibit.HostReads)
}

func (w *walk) repeat(ops []Op, loop *symex.Loop, depth int) []exhibit.Step {
	at := w.unit.Locate(loop.Node.Pos()).Position
	edge := func(action exhibit.Action) []exhibit.Step {
		return []exhibit.Step{{Position: at, Action: action, Host: w.host, Device: w.device}}
	}
	round := func() []exhibit.Step {
		if w.same != nil && w.same.Extent.varies() || depth > deepestLoop {
			w.same = nil
		}
		return w.steps(ops, loop, depth)
	}
	begin, first := edge(exhibit.Loop), round()
	if depth > deepestLoop {
		return slices.Concat(begin, first, edge(exhibit.EndLoop))
	}
	again, later := edge(exhibit.Again), round()
	if w.same != nil && w.same.Extent.varies() {
		w.same = nil
	}
	// A transfer that later iterations need is no waste.
	for i, step := range first {
		needed := func(other exhibit.Step) bool {
			return other.Position == step.Position && other.Action == step.Action && other.Mark == ""
		}
		if (step.Mark == exhibit.Idle || step.Mark == exhibit.Resent) && slices.ContainsFunc(later, needed) {
			first[i].Mark = ""
		}
	}
	// A check objects to the iteration in which the copy is stale.
	for i, step := range first {
		if step.Mark == exhibit.Fault && isSound(first, begin[0], i) {
			if j := slices.IndexFunc(later, func(other exhibit.Step) bool { return other.Position == step.Position }); j >= 0 && !isSound(later, again[0], j) {
				first[i].Mark = ""
			}
		}
	}
	if slices.Equal(marked(first), marked(later)) {
		again, later = nil, nil
	}
	return slices.Concat(begin, first, again, later, edge(exhibit.EndLoop))
}

// marked returns the steps that have a mark, each once and without their states.
func marked(steps []exhibit.Step) (kept []exhibit.Step) {
	for _, step := range steps {
		if step.Host, step.Device = "", ""; step.Mark != "" && !slices.Contains(kept, step) {
			kept = append(kept, step)
		}
	}
	return kept
}

// isSound reports whether the copy that a step uses was current before it.
func isSound(steps []exhibit.Step, before exhibit.Step, i int) bool {
	if i > 0 {
		before = steps[i-1]
	}
	if onHost(steps[i].Action) {
		return before.Host == exhibit.Current
	}
	return before.Device == exhibit.Current
}

func (w *walk) apply(op *Op) exhibit.Step {
	step := exhibit.Step{Position: w.unit.Locate(op.Pos).Position, Action: op.Action, Subject: strings.Clone(op.Subject), Queued: op.Queued, Perhaps: op.Perhaps}
	for site := op.Event.Site; site != nil && site.Node != nil; site = site.Parent {
		step.Call = w.unit.Locate(site.Node.Pos()).Position
	}
	if !onHost(op.Action) {
		for g := range op.Event.Guard.Since(symex.Common(op.Event.Guard, w.entry)) {
			step.Sometimes = step.Sometimes || g.Cause == symex.Branch && g.Instr != nil && g.Instr.Op != ir.While
		}
	}
	switch op.Action {
	case exhibit.HostReads, exhibit.HostWrites, exhibit.HostUpdates:
		if op.Judged && !w.separate && op.Action != exhibit.HostWrites && w.host == exhibit.Stale {
			step.Mark = exhibit.ReadsOld
		}
		if op.Action != exhibit.HostReads {
			w.separate = w.separate || op.Reuses || w.host != exhibit.Current
			w.write(&w.host, &w.device, op.Action == exhibit.HostUpdates)
		}
	case exhibit.KernelReads, exhibit.KernelWrites, exhibit.KernelUpdates, exhibit.Fills:
		if op.Judged && !w.separate && (op.Action == exhibit.KernelReads || op.Action == exhibit.KernelUpdates) && w.device == exhibit.Stale {
			step.Mark = exhibit.ReadsOld
		}
		if op.Action != exhibit.KernelReads {
			w.write(&w.device, &w.host, op.Action == exhibit.KernelUpdates)
		}
	case exhibit.Allocates:
		w.device, w.deleted = exhibit.Empty, true
	case exhibit.Finds:
		if w.device == exhibit.Absent {
			w.device, w.same = exhibit.Unknown, nil
		}
	case exhibit.Frees:
		w.device, w.deleted = exhibit.Absent, true
	case exhibit.ToDevice, exhibit.ToHost:
		step.Mark = w.transfer(op)
	case exhibit.Unseen:
		if w.same = nil; op.Vague {
			break
		}
		if w.device != exhibit.Absent {
			w.host, w.device = exhibit.Unknown, exhibit.Unknown
		} else if w.host == exhibit.Stale {
			w.host = exhibit.Unknown
		}
	}
	if step.Host, step.Device = w.host, w.device; op.Fault {
		step.Mark = exhibit.Fault
	}
	return step
}

func (w *walk) write(own, other *exhibit.State, updates bool) {
	if w.same = nil; *own != exhibit.Stale || !updates {
		*own = exhibit.Current
	}
	if *other == exhibit.Current || *other == exhibit.Unknown {
		*other = exhibit.Stale
	}
}

func (w *walk) transfer(op *Op) (mark exhibit.Mark) {
	repeats := w.same != nil && op.Extent != Extent{} && w.same.Extent == op.Extent && op.Event.Guard.Implies(w.same.Event.Guard)
	switch {
	case repeats && !w.deleted:
		return exhibit.Idle
	case repeats && op.Action == exhibit.ToDevice:
		mark = exhibit.Resent
	}
	if op.Action == exhibit.ToHost && w.device == exhibit.Empty {
		w.host, w.same = exhibit.Unknown, nil
		return mark
	}
	w.copies = copies{host: exhibit.Current, device: exhibit.Current, same: op}
	return mark
}
