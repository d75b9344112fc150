package threads

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/engine/effects"
	"github.com/hpcvet/hpcvet/internal/engine/symex"
	"github.com/hpcvet/hpcvet/internal/ir"
	"github.com/hpcvet/hpcvet/internal/passes/exhibit"
	"github.com/hpcvet/hpcvet/internal/passes/timeline"
)

// Timelines draws each buffer of the device, beside the host's buffer that it was last copied to or from.
func (in *Info) Timelines() (timelines []exhibit.Timeline) {
	kernels := map[*front.Func]*Kernel{}
	for _, k := range in.Kernels() {
		kernels[k.Func] = k
	}
	for _, host := range in.Host() {
		// The checks' trace leaves out what the host does with its own memory.
		trace := in.program.Trace(host.Func, symex.Options{Constructs: true, AllAccesses: true, Enters: func(c *symex.Callee) bool { return host.Inlined[c.Func] }})
		r := &recording{unit: in.unit, trace: trace, kernels: kernels, buffers: map[any]*buffer{}}
		operands := operandsOfCopies(trace)
		for _, e := range trace.Events {
			if !e.IsAccess() || e.Instr.Op != ir.Touch || e.Node == nil || !operands[e.Node.Pos()] {
				r.note(e)
			}
		}
		for _, b := range r.onDevice {
			ops := r.opsOf(b)
			if ops == nil {
				continue
			}
			t := timeline.Of(in.unit, host.Func, b.name, ops)
			if !slices.ContainsFunc(ops, isTransfer) {
				for i := range t.Steps {
					t.Steps[i].Host = exhibit.Absent
				}
			}
			if i := slices.IndexFunc(t.Steps, func(s exhibit.Step) bool { return s.Action == exhibit.KernelWrites }); i >= 0 && r.isNeverRead(b, ops) {
				t.Steps[i].Mark = exhibit.Unread
			}
			timelines = append(timelines, t)
		}
	}
	return timelines
}

// isNeverRead reports whether a buffer is freed with nothing having looked at it, as when the copy back is missing.
func (r *recording) isNeverRead(b *buffer, ops []timeline.Op) bool {
	does := func(actions ...exhibit.Action) bool {
		return slices.ContainsFunc(ops, func(op timeline.Op) bool { return slices.Contains(actions, op.Action) && !op.Vague })
	}
	mayAlias := slices.ContainsFunc(r.onDevice, func(other *buffer) bool { return !other.exact })
	return !mayAlias && !r.readsAny && does(exhibit.Allocates) && does(exhibit.Frees) && !does(exhibit.ToHost, exhibit.KernelReads, exhibit.KernelUpdates, exhibit.Unseen)
}

func isTransfer(op timeline.Op) bool {
	return op.Action == exhibit.ToDevice || op.Action == exhibit.ToHost
}

// operandsOfCopies returns where the arguments of transfers and of calls that free are
// written. What such a call does to them is no access of the host's own.
func operandsOfCopies(trace *symex.Trace) map[front.Pos]bool {
	operands := map[front.Pos]bool{}
	for _, e := range trace.Events {
		if e.Kind != symex.Call || e.Node == nil || TransferOf(e) == nil && !e.Instr.Has(ir.Shrinks) {
			continue
		}
		front.Inspect(e.Node, func(n front.Node) bool {
			operands[n.Pos()] = true
			return true
		})
	}
	return operands
}

// buffer is a piece of the host's or the device's memory.
type buffer struct {
	name string
	// exact is set while no other pointer may lead to it unnoticed.
	exact, onDevice, managed bool
	notes                    []note
}

// note is an operation on a buffer. A transfer has the host's buffer for its partner.
type note struct {
	timeline.Op
	partner *buffer
}

type recording struct {
	unit       *front.Unit
	trace      *symex.Trace
	kernels    map[*front.Func]*Kernel
	buffers    map[any]*buffer
	onDevice   []*buffer
	readsAny   bool   // the device's memory may be read through a pointer that is not followed
	copiesBack bool   // some buffer is copied to the host
	unseen     []note // code that may have changed any buffer
}

// bufferAt returns what a pointer leads to, or nil.
func (r *recording) bufferAt(pointer *symex.Term) *buffer {
	if pointer == nil || pointer.Base == nil {
		return nil
	}
	// A loop may swap two pointers, as with the old and the new values of a grid.
	for t := pointer; t != nil && t != pointer.Base; t = t.X {
		if t.Op == symex.Phi && (t.Y == nil || t.Y.Base != pointer.Base) {
			r.bufferAt(pointer.Base).exact = false
			return nil
		}
	}
	base, o := pointer.Base, pointer.Target()
	var key any = base
	switch {
	case o != nil && o.Var != nil && !o.Var.Automatic():
		key = o.Var // which the kernels' traces have too
	case base.Op == symex.Load:
		key = [...]*symex.Term{base.X} // each load of a member is a term of its own
	case base.Op == symex.Input && base.Of != nil:
		key = [...]*symex.Term{base.Of}
	}
	if r.buffers[key] == nil {
		r.buffers[key] = &buffer{exact: o != nil || base.Origin == symex.Parameter, managed: o != nil && o.Storage == ir.Managed}
	}
	return r.buffers[key]
}

func (r *recording) add(b *buffer, action exhibit.Action, e *symex.Event) *note {
	r.readsAny = r.readsAny || b == nil && action != exhibit.HostReads && action != exhibit.HostWrites && action != exhibit.Frees
	if b == nil && action != exhibit.HostReads && action != exhibit.KernelReads && action != exhibit.Frees {
		r.addUnseen(e, true) // it may be any
	}
	if b == nil || e.Node == nil {
		return &note{}
	}
	b.notes = append(b.notes, note{Op: timeline.Op{Action: action, Event: e, Pos: e.Node.Pos()}})
	return &b.notes[len(b.notes)-1]
}

// device returns the device's buffer that an argument points to, and names it.
func (r *recording) device(e *symex.Event, arg int) *buffer {
	return r.shown(r.bufferAt(e.Args[arg]), r.nameOf(e.Written(arg)))
}

func (r *recording) shown(b *buffer, name string) *buffer {
	if b != nil && !b.onDevice {
		b.onDevice, r.onDevice = true, append(r.onDevice, b)
	}
	if b != nil {
		b.name = cmp.Or(b.name, name)
	}
	return b
}

// nameOf spells a pointer without its casts, its offset and an &.
func (r *recording) nameOf(pointer front.Expr) string {
	if pointer == nil {
		return ""
	}
	name, _, _ := strings.Cut(r.unit.Spelled(front.Uncast(pointer)), "+")
	return strings.TrimSuffix(strings.Trim(name, "& "), ".data()")
}

func (r *recording) note(e *symex.Event) {
	switch e.Kind {
	case symex.Read:
		r.add(r.bufferAt(e.Addr), exhibit.HostReads, e)
	case symex.Write, symex.Atomic:
		r.add(r.bufferAt(e.Addr), exhibit.HostWrites, e)
	case symex.Escape:
		if b := r.bufferAt(e.Addr); b != nil && (e.Instr == nil || e.Instr.Op != ir.Havoc) {
			b.exact = false
		} else {
			r.add(b, exhibit.Unseen, e)
		}
	case symex.Hidden:
		r.addUnseen(e, false)
	case symex.Invoke:
		r.noteInvoke(e)
	case symex.Launch:
		r.noteLaunch(e)
	case symex.Call:
		r.noteCall(e)
	}
}

func (r *recording) addUnseen(e *symex.Event, vague bool) {
	if e.Node != nil {
		r.unseen = append(r.unseen, note{Op: timeline.Op{Action: exhibit.Unseen, Event: e, Pos: e.Node.Pos(), Vague: vague}})
	}
}

func (r *recording) noteInvoke(e *symex.Event) {
	for _, loan := range e.Loans {
		switch b := r.bufferAt(loan.Addr); {
		case e.Effects.Unknown || e.Effects.UsesGPU || loan.Use&effects.Escapes != 0:
			r.add(b, exhibit.Unseen, e)
		case loan.Use&effects.Writes != 0:
			r.add(b, exhibit.HostWrites, e)
		case loan.Use&effects.Reads != 0:
			r.add(b, exhibit.HostReads, e)
		}
	}
	if e.Effects.Unknown || e.Effects.UsesGPU {
		for key, b := range r.buffers {
			if _, global := key.(*front.Var); global {
				r.add(b, exhibit.Unseen, e)
			}
		}
	}
}

func (r *recording) noteCall(e *symex.Event) {
	name, made := symex.Runtime(e.Func), e.Result.Target()
	switch t := TransferOf(e); {
	case t != nil:
		r.noteTransfer(t)
	case name != "" && made != nil && made.Storage == ir.DeviceHeap:
		r.add(r.shown(r.bufferAt(e.Result), r.nameOf(e.Written(0))), exhibit.Allocates, e)
	case (name == "Free" || name == "FreeAsync") && len(e.Args) > 0:
		r.add(r.bufferAt(e.Args[0]), exhibit.Frees, e)
	case strings.Contains(name, "Graph"):
		r.addUnseen(e, false)
	case e.Func != nil && !e.Instr.Has(ir.Shrinks):
		// A library such as cuBLAS may write whatever it is given without const.
		for i, arg := range e.Args {
			b := r.bufferAt(arg)
			switch constant := i < len(e.Func.Params) && pointsToConst(e.Func.Params[i].Type); {
			case b == nil || !b.onDevice && (name == "" || constant):
			case constant:
				r.add(b, exhibit.KernelReads, e).Subject = e.Func.Name
			default:
				r.add(b, exhibit.Unseen, e).Subject = e.Func.Name
			}
		}
	}
}

func pointsToConst(t *front.Type) bool {
	return t.Kind == front.Pointer && t.Elem.Qual&front.Const != 0
}

func (r *recording) noteTransfer(t *Transfer) {
	to, from, direction := t.To, t.From, t.Direction
	if symbol := t.Symbol(); symbol == 0 {
		to, direction = symbol, direction&FromDevice|ToDevice
	} else if symbol == 1 {
		from, direction = symbol, direction&ToDevice|FromDevice
	} else if direction == Inferred {
		direction = 0
		for arg, side := range map[int]int64{to: ToDevice, from: FromDevice} {
			if b := r.bufferAt(t.Arg(arg)); b != nil && b.onDevice {
				direction |= side
			}
		}
	}
	var n *note
	onHost, onDevice := from, to
	switch {
	case from < 0 || direction == ToDevice|FromDevice:
		if from >= 0 {
			r.add(r.device(t.Event, from), exhibit.KernelReads, t.Event).Subject = t.Func.Name
		}
		r.add(r.device(t.Event, to), exhibit.Fills, t.Event).Subject = t.Func.Name
		return
	case direction == ToDevice:
		n = r.add(r.device(t.Event, to), exhibit.ToDevice, t.Event)
	case direction == FromDevice:
		r.copiesBack = true
		// If the host's buffer is also paired with another buffer of the device, that one sees a write by the host.
		r.add(r.bufferAt(t.Args[to]), exhibit.HostWrites, t.Event).Reuses = true
		n, onHost, onDevice = r.add(r.device(t.Event, from), exhibit.ToHost, t.Event), to, from
	default:
		r.add(r.bufferAt(t.Args[to]), exhibit.Unseen, t.Event)
		return
	}
	n.partner, n.Subject, n.Queued = r.bufferAt(t.Args[onHost]), r.nameOf(t.Written(onHost)), t.Async
	// A symbol's offset is a further argument.
	if offset := t.Arg(3); t.Bytes >= 0 && (t.Symbol() < 0 || offset == nil || offset.Is(0)) {
		n.Extent = timeline.Extent{t.Args[onHost], t.Args[onDevice], t.Args[t.Bytes]}
	}
}

func (r *recording) noteLaunch(e *symex.Event) {
	k := r.kernels[e.Func]
	seen := k != nil && !k.Trace().IsCut
	if k != nil {
		type use struct {
			*buffer
			exhibit.Action
		}
		noted := map[use]bool{}
		for _, access := range k.Trace().Events {
			if access.Kind == symex.Hidden && (access.Func == nil || !access.Func.Model || slices.ContainsFunc(access.Args, isGlobalPointer)) {
				seen = false
			}
			if !access.IsAccess() || access.Addr.Deps&symex.OnShared != 0 {
				continue
			}
			b := r.reachedBy(e, k, access.Addr)
			action := exhibit.KernelReads
			if access.Kind == symex.Atomic || access.Update {
				action = exhibit.KernelUpdates
			} else if access.Kind == symex.Write {
				action = exhibit.KernelWrites
			}
			r.readsAny = r.readsAny || b == nil
			if seen = seen && (b != nil || action == exhibit.KernelReads); b != nil && !noted[use{b, action}] {
				noted[use{b, action}] = true
				r.add(b, action, e).Subject = e.Func.Name
			}
		}
	}
	if seen {
		return
	}
	r.readsAny = true
	r.addUnseen(e, true)
	for i, arg := range e.Args {
		if e.Func == nil || i >= len(e.Func.Params) || !pointsToConst(e.Func.Params[i].Type) {
			arg.Walk(func(t *symex.Term) bool {
				b := r.bufferAt(t)
				if b != nil {
					r.add(b, exhibit.Unseen, e)
				}
				return b == nil
			})
		}
	}
}

func isGlobalPointer(t *symex.Term) bool { return t.Base != nil && t.Deps&symex.OnShared == 0 }

// reachedBy returns the buffer that an address of a launched kernel lies in, or nil.
func (r *recording) reachedBy(launch *symex.Event, k *Kernel, addr *symex.Term) *buffer {
	if o := addr.Target(); o != nil && o.Var != nil && o.Storage == ir.DeviceStatic {
		return r.shown(r.bufferAt(addr), o.Var.Name)
	}
	if addr.Base == nil {
		return nil
	}
	passed, arg := r.trace.Argument(launch, k.Trace(), addr.Base)
	if addr.Base.Op == symex.Field {
		return r.shown(r.bufferAt(passed), addr.Base.Var.Name)
	}
	return r.shown(r.bufferAt(passed), r.nameOf(launch.Written(arg)))
}

// opsOf joins the operations on a buffer of the device with those on its partners. It
// returns nil if there is only one copy, or nothing that moves data in the trace.
func (r *recording) opsOf(b *buffer) (ops []timeline.Op) {
	all, partners, results := slices.Clone(r.unseen), []*buffer{}, map[*buffer]bool{}
	for _, n := range b.notes {
		if n.partner != nil && !slices.Contains(partners, n.partner) {
			partners = append(partners, n.partner)
		}
		if n.Action == exhibit.ToHost {
			results[n.partner] = true
		}
		if n.Action != exhibit.HostReads && n.Action != exhibit.HostWrites {
			all = append(all, n)
		}
	}
	if b.managed || b.name == "" || !slices.ContainsFunc(all, func(n note) bool { return n.Action == exhibit.Allocates || n.partner != nil }) {
		return nil
	}
	transfers := map[front.Pos]bool{}
	for _, n := range b.notes {
		transfers[n.Pos] = transfers[n.Pos] || n.partner != nil
	}
	isInput := slices.ContainsFunc(all, func(n note) bool { return n.Action == exhibit.KernelReads || n.Action == exhibit.KernelUpdates })
	var partner *buffer
	for i, host := range slices.Backward(partners) {
		for _, n := range host.notes {
			if n.partner = partners[i]; !transfers[n.Pos] && n.Action != exhibit.Frees {
				all = append(all, n)
			}
		}
		partner = host
	}
	slices.SortStableFunc(all, func(a, b note) int { return cmp.Compare(a.Event.Index, b.Event.Index) })
	freed := false
	for _, n := range all {
		switch freed = n.Action == exhibit.Frees || freed && n.Action != exhibit.Allocates; {
		case isTransfer(n.Op):
			if partner = n.partner; !b.exact || partner == nil || !partner.exact {
				n.Extent = timeline.Extent{}
			}
		case n.partner != nil && n.partner != partner:
			continue
		case n.partner != nil:
			// The host may well go on using its input, where a result goes to another buffer.
			n.Judged = results[partner] || len(results) == 0 && !(isInput && r.copiesBack && freed)
		default:
			n.Judged = partner != nil
		}
		ops = append(ops, n.Op)
	}
	return ops
}
