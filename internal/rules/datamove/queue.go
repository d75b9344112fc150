package datamove

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/passes/access"
	"github.com/hpcvet/hpcvet/internal/spec/items"
	"github.com/hpcvet/hpcvet/passes/unit"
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

// waits reports whether a directive that moves no data waits for queued work.
func waits(d *front.Directive) bool { return d.Name == "wait" || d.Name == "taskwait" }

func (r *run) queueOf(d *front.Directive) queue {
	if d.Model == front.OpenMP {
		c := d.Clause("nowait")
		return queue{async: c != nil && len(c.Args) == 0}
	}
	c := d.Clause("async")
	if c == nil {
		return queue{}
	}
	if len(c.Args) == 0 {
		return queue{async: true}
	}
	return r.queueNamed(c.Args[0])
}

func (r *run) queueNamed(e front.Expr) queue {
	number, known := r.integer(e).Constant()
	if known && number < 0 {
		// The values of acc_async_sync and its kin differ between implementations.
		return queue{async: r.Text(e) == "acc_async_noval"}
	}
	return queue{true, known, number}
}

// await does the waiting that a directive asks for before its own work.
func (r *run) await(d *front.Directive) {
	if d.Model == front.OpenMP {
		if d.Name == "taskwait" || d.Name == "barrier" || d.Clause("depend") != nil && !r.queueOf(d).async {
			r.finish(func(operation) bool { return true })
		}
		return
	}
	if d.Name == "wait" && d.Arg == nil {
		r.waitFor(nil, r.queueOf(d).async)
	}
	for c := range items.Clauses(d, "wait") {
		r.waitFor(c.Args, r.queueOf(d).async)
	}
}

// waitFor waits for some queues, or all. If it is another queue that waits,
// their work is from then on in no queue in particular.
func (r *run) waitFor(names []front.Expr, byQueue bool) {
	meant := func(op operation) bool {
		return len(names) == 0 || !op.queue.numbered || slices.ContainsFunc(names, func(name front.Expr) bool {
			q := r.queueNamed(name)
			return !q.numbered || q.number == op.queue.number
		})
	}
	if !byQueue {
		r.finish(meant)
		return
	}
	for p, o := range r.objects {
		o.queued = slices.Clone(o.queued)
		for i, op := range o.queued {
			o.queued[i].queue.numbered = op.queue.numbered && !meant(op)
		}
		r.objects[p] = o
	}
}

func (r *run) finish(done func(operation) bool) {
	r.steps += len(r.objects) / 8
	for p, o := range r.objects {
		if len(o.queued) > 0 {
			o.queued = slices.DeleteFunc(slices.Clone(o.queued), done)
			r.objects[p] = o
		}
	}
}

func (r *run) enqueue(o object, op operation) object {
	if op.queue.async {
		o.queued = append(slices.Clip(o.queued[max(0, len(o.queued)+1-mostWritesKnown):]), op)
	}
	return o
}

// checkQueued reports host code that uses memory while a queued copy may.
func (r *run) checkQueued(a access.Access, holder, p *place, used span) {
	o := r.object(holder)
	for _, op := range o.queued {
		clashes := op.kind == writesHost || op.kind == readsHost && a.Kind&access.Write != 0
		if !clashes || !op.place.meets(p) || !r.overlap(op.span, used) {
			continue
		}
		verb, direction := "reads", "back"
		if a.Kind&access.Write != 0 {
			verb = "changes"
		}
		if op.kind == readsHost {
			direction = "to the device"
		}
		r.warn(unit.Warning, a.Expr.Pos(), "the host %s '%s' while it may still be copied %s: there is no %s before this", verb, r.nameOf(a), direction, r.words("taskwait", "wait for its queue")).
			Notef(op.pos, "the copy is queued here")
		o.queued = nil
		r.objects[holder] = o
		return
	}
}

// checkOrder reports a kernel or a copy that uses a device's copy while a kernel
// in another queue may be writing it.
func (r *run) checkOrder(o object, at front.Pos, name string, p *place, used span, q queue) object {
	for _, op := range o.queued {
		apart := !q.async || q.numbered && op.queue.numbered && q.number != op.queue.number
		if op.kind == writesDevice && apart && op.place.meets(p) && r.overlap(op.span, used) {
			r.warn(unit.Warning, at, "'%s' is used while a kernel that was queued earlier may still be writing it: nothing waits for that kernel", name).
				Notef(op.pos, "the kernel is queued here")
			o.queued = nil
			break
		}
	}
	return o
}
