package residence

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/engine/symex"
	"github.com/hpcvet/hpcvet/internal/ir"
)

// queue says when an operation happens. The zero queue is "at once".
type queue struct {
	async bool
	// numbered is set if it is known which of OpenACC's queues it is.
	numbered bool
	number   int64
}

type operationKind uint8

const (
	readsHost operationKind = iota
	writesHost
	writesDevice
)

// operation is a copy or a kernel that the host has not waited for.
type operation struct {
	queue queue
	kind  operationKind
	place *place
	span  span
	pos   front.Pos
}

func anyOperation(operation) bool { return true }

func (r *run) queueOf(e *symex.Event) queue {
	switch {
	case !e.Instr.Has(ir.Async):
		return queue{}
	case e.Value == nil:
		return queue{async: true}
	}
	return r.queueNamed(e.Value)
}

func (r *run) queueNamed(name *symex.Term) queue {
	const noValue = -1 // acc_async_noval, as the model has it. The other negative values may not queue at all.
	number, known := r.integer(name).Constant()
	if known && number < 0 {
		return queue{async: number == noValue}
	}
	return queue{true, known, number}
}

// waitFor waits for some queues, or all. If it is another queue that waits,
// their work is from then on in no queue in particular.
func (r *run) waitFor(names []*symex.Term, byQueue bool) {
	meant := func(op operation) bool {
		return len(names) == 0 || !op.queue.numbered || slices.ContainsFunc(names, func(name *symex.Term) bool {
			q := r.queueNamed(name)
			return !q.numbered || q.number == op.queue.number
		})
	}
	if !byQueue {
		r.finish(meant)
		return
	}
	for _, p := range r.busy {
		o := r.object(p)
		o.queued = slices.Clone(o.queued)
		for i, op := range o.queued {
			o.queued[i].queue.numbered = op.queue.numbered && !meant(op)
		}
		r.set(p, o)
	}
}

func (r *run) finish(done func(operation) bool) {
	var busy []*place
	for _, p := range r.busy {
		if o := r.object(p); len(o.queued) > 0 {
			if o.queued = slices.DeleteFunc(slices.Clone(o.queued), done); len(o.queued) > 0 {
				busy = append(busy, p)
			}
			r.set(p, o)
		}
	}
	r.busy = busy
}

func (r *run) enqueue(holder *place, o object, op operation) object {
	if op.queue.async {
		if len(o.queued) == 0 {
			r.busy = append(slices.Clip(r.busy), holder)
		}
		o.queued = append(slices.Clip(o.queued[max(0, len(o.queued)+1-mostWritesKnown):]), op)
	}
	return o
}

// checkQueued looks for host code that uses memory while a queued copy may.
func (r *run) checkQueued(a access, holder *place) {
	o := r.object(holder)
	for _, op := range o.queued {
		if clashes := op.kind == writesHost || op.kind == readsHost && a.writes; clashes && op.place.meets(a.place) && r.overlap(op.span, a.used) {
			r.add(Fault{Kind: CopyPending, At: a.at, Name: r.nameAt(a.at), Cause: op.pos, Writes: a.writes, ToDevice: op.kind == readsHost})
			o.queued = nil
			r.set(holder, o)
			return
		}
	}
}

// checkOrder looks for a kernel or a copy that uses a device's copy while a kernel in another queue may be writing it.
func (r *run) checkOrder(o object, at front.Node, name func(front.Node) string, p *place, used span, q queue) object {
	for _, op := range o.queued {
		apart := !q.async || q.numbered && op.queue.numbered && q.number != op.queue.number
		if op.kind == writesDevice && apart && op.place.meets(p) && r.overlap(op.span, used) {
			r.add(Fault{Kind: KernelPending, At: at, Name: name(at), Cause: op.pos})
			o.queued = nil
			break
		}
	}
	return o
}
