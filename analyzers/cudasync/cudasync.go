// Package cudasync finds host code that touches memory while the GPU may still be at work on it.
package cudasync

import (
	_ "embed"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/engine/symex"
	"github.com/hpcvet/hpcvet/internal/ir"
	"github.com/hpcvet/hpcvet/internal/passes/threads"
	"github.com/hpcvet/hpcvet/passes/unit"
)

//go:embed doc.md
var doc string

// Analyzer is the check.
var Analyzer = &analysis.Analyzer{
	Name:     "cudasync",
	Doc:      doc,
	Requires: []*analysis.Analyzer{unit.Analyzer, threads.Analyzer},
	Run:      threads.Each(front.HostSide, check),
}

func check(u *unit.Reading, info *threads.Info) {
	launches := map[*symex.Event]*threads.Launch{}
	for _, launch := range info.Launches() {
		launches[launch.Event] = launch
	}
	for _, trace := range info.Host() {
		q := &queue{u: u, Streams: threads.NewStreams(&u.Options), lastUse: map[*symex.Term]int{}}
		for _, e := range trace.Events {
			switch {
			case e.IsAccess():
				q.access(e)
			case e.Kind == symex.Launch:
				q.launch(launches[e])
			case e.Kind == symex.Call:
				q.call(e)
			case e.Kind == symex.Hidden:
				q.pending = nil
			}
			for loop := e.Loop; loop != nil && loop.End == e.Index+1; loop = loop.Parent {
				q.goRound(trace, loop)
			}
		}
	}
}

// work is something that the GPU was asked to do with host-visible memory.
type work struct {
	event  *symex.Event
	stream *symex.Term
	// Either pointer or variable names the memory.
	pointer  *symex.Term
	variable *front.Var
	writes   bool
	// missed is a synchronisation that came after it, but of another stream.
	missed *symex.Event
	// joined is set once the legacy default stream has waited for it, so that any stream may.
	joined bool
	// followers holds the streams that have been made to wait for it.
	followers []*symex.Term
}

// queue follows the work that the host has not waited for. A wait counts even
// if it is conditional.
type queue struct {
	*threads.Streams
	u       *unit.Reading
	pending []*work
	lastUse map[*symex.Term]int // the last event that may have put work on each stream
}

const maxPending = 64

func (q *queue) add(w *work) {
	if len(q.pending) < maxPending {
		q.pending = append(q.pending, w)
	}
}

func isManaged(pointer *symex.Term) bool {
	o := pointer.Target()
	return o != nil && o.Storage == ir.Managed
}

func (q *queue) launch(launch *threads.Launch) {
	stream := launch.Config.Stream
	if q.lastUse[stream] = launch.Index; launch.Kernel == nil {
		return
	}
	if slices.ContainsFunc(launch.Args, func(arg *symex.Term) bool { return isManaged(arg) || arg.Op == symex.With }) {
		for _, use := range launch.Uses() {
			if isManaged(use.Pointer) && !use.Access.Volatile {
				q.add(&work{event: launch.Event, stream: stream, pointer: use.Pointer, writes: use.Access.Kind != symex.Read})
			}
		}
	}
	if slices.ContainsFunc(q.u.Vars, func(v *front.Var) bool { return v.Memory == front.ManagedMemory }) {
		for _, e := range launch.Kernel.Globals() {
			if isManaged(e.Addr) && !e.Volatile {
				q.add(&work{event: launch.Event, stream: stream, variable: e.Addr.Target().Var, writes: e.Kind != symex.Read})
			}
		}
	}
}

func (q *queue) call(e *symex.Event) {
	name := symex.Runtime(e.Func)
	for _, arg := range e.Args {
		if name != "StreamSynchronize" {
			q.lastUse[arg] = e.Index
		}
	}
	q.Note(e)
	switch t := threads.TransferOf(e); {
	case t != nil && !t.Async:
		q.onDefaultStream(t)
	case t != nil && t.Async:
		q.transfer(t)
	case name == "StreamSynchronize" && len(e.Args) > 0:
		q.wait(e, e.Args[0], e)
	case name == "EventSynchronize" && len(e.Args) > 0 && q.Record(e.Args[0]) != nil:
		record := q.Record(e.Args[0])
		q.wait(e, record.Args[1], record)
	case name == "StreamWaitEvent" && len(e.Args) > 1:
		q.follow(e.Args[0], q.Record(e.Args[1]))
	case strings.HasPrefix(name, "StreamBeginCapture"), name == "" && e.Func != nil && e.Func.Name != "free", threads.MayWait(name):
		q.pending = nil
	}
}

// onDefaultStream follows a copy or fill that names no stream. The legacy default stream
// waits for all streams but the non-blocking ones, and the per-thread one for no other.
func (q *queue) onDefaultStream(t *threads.Transfer) {
	// Within the device's memory, CUDA only queues the call.
	queued := q.u.Options.GPU == front.CUDA && onDevice(t.Arg(t.To)) && (t.From < 0 || onDevice(t.Arg(t.From)))
	q.pending = slices.DeleteFunc(q.pending, func(w *work) bool {
		ahead := slices.ContainsFunc(append(w.followers, w.stream), func(stream *symex.Term) bool {
			return !q.NonBlocking(stream) && !(q.PerThread && stream.Op == symex.Address)
		})
		if queued {
			w.joined, w.missed = w.joined || ahead, t.Event
		}
		return ahead && !queued
	})
}

func onDevice(pointer *symex.Term) bool {
	return pointer != nil && pointer.Target() != nil && pointer.Target().Storage == ir.DeviceHeap
}

// follow makes a stream wait for the work that an event was recorded after, or for all if that is not known.
func (q *queue) follow(stream *symex.Term, record *symex.Event) {
	for _, w := range q.pending {
		if record == nil || w.event.Loop != nil || w.event.Index < record.Index && q.waitsFor(record.Args[1], w) {
			w.followers = append(w.followers, stream)
		}
	}
}

// isPerThread reports whether a stream is the calling thread's own default stream.
func (q *queue) isPerThread(stream *symex.Term) bool {
	return stream.Is(threads.PerThreadStream) || stream.Is(0) && q.PerThread
}

func (q *queue) transfer(t *threads.Transfer) {
	stream, to, from := t.Arg(t.Stream), t.Arg(t.To), t.Arg(t.From)
	if stream == nil {
		return
	}
	download := t.Direction == threads.FromDevice && to != nil && to.Base != nil
	if download && to.Target() != nil && to.Target().Storage.Pageable() {
		q.pending = nil // in practice the call waits
	}
	if download || isVisible(to) {
		q.add(&work{event: t.Event, stream: stream, pointer: to, writes: true})
	} else if isVisible(from) {
		q.add(&work{event: t.Event, stream: stream, pointer: from})
	}
}

// isVisible reports whether the GPU works on the very memory that the host sees.
func isVisible(pointer *symex.Term) bool {
	o := pointer.Target()
	return o != nil && (o.Storage == ir.Pinned || o.Storage == ir.Managed)
}

// wait drops the work that was put on a stream before the event until.
func (q *queue) wait(e *symex.Event, stream *symex.Term, until *symex.Event) {
	q.pending = slices.DeleteFunc(q.pending, func(w *work) bool {
		w.missed = e
		if until != e && w.event.Loop != nil {
			return true
		}
		return w.event.Index < until.Index && q.waitsFor(stream, w)
	})
}

// waitsFor reports whether the end of a stream may imply that of the work. The
// default stream and the blocking ones wait for one another, but only where
// something is queued.
func (q *queue) waitsFor(stream *symex.Term, w *work) bool {
	return w.joined || slices.ContainsFunc(append(w.followers, w.stream), func(other *symex.Term) bool { return q.implies(stream, other, w) })
}

func (q *queue) implies(stream, other *symex.Term, w *work) bool {
	own := func(t *symex.Term) bool { return t.Op == symex.Address || t.Op == symex.Input && t.Var != nil }
	element := func(t *symex.Term) bool { return t.Op == symex.Load && t.X.Deps == 0 && t.X.Base != nil }
	switch {
	case stream == other:
		return true
	case q.isPerThread(stream) && other.Op == symex.Address, q.isPerThread(other) && stream.Op == symex.Address:
		return false
	case own(stream) && own(other), element(stream) && element(other) && stream.X.Base == other.X.Base:
		return false
	case stream.Is(0):
		return !q.NonBlocking(other)
	case other.Is(0) && stream.Op == symex.Address:
		return !q.NonBlocking(stream) && (q.lastUse[stream] > w.event.Index || w.event.Loop != nil)
	}
	return true
}

func (q *queue) access(e *symex.Event) {
	for i, w := range q.pending {
		if !w.clashes(e) || !symex.Together(w.event, e) {
			continue
		}
		q.report(e, w)
		q.pending = slices.Delete(q.pending, i, i+1)
		q.pending = slices.DeleteFunc(q.pending, func(other *work) bool { return other.covers(e) })
		return
	}
}

// goRound takes the work that is pending at the end of a loop into the next
// iteration, up to the first call that may wait.
func (q *queue) goRound(trace *symex.Trace, loop *symex.Loop) {
	moves := func(t *symex.Term) bool { return t.Op == symex.Phi && t.Loop == loop || t.Op == symex.Unknown }
	for i, w := range q.pending {
		if loop.Once || !loop.Contains(w.event) || !loop.Again.Implies(w.event.Guard) || w.pointer != nil && w.pointer.Has(moves) {
			continue
		}
		for _, e := range trace.Events[loop.Begin:w.event.Index] {
			if e.Kind == symex.Hidden || e.Kind == symex.Call && mayWait(e) {
				break
			}
			always := e.Guard
			for inner := e.Loop; inner != loop; inner = inner.Parent {
				always = inner.Entry
			}
			if e.IsAccess() && w.clashes(e) && !e.Addr.Has(moves) && loop.Again.Implies(always) && !guardHas(e.Guard, always, moves) {
				q.report(e, w).Notef(loop.Node.Pos(), "the work is that of the previous iteration of this loop")
				q.pending = slices.Delete(q.pending, i, i+1)
				return
			}
		}
	}
}

func guardHas(g, ancestor *symex.Guard, match func(*symex.Term) bool) bool {
	for part := range g.Since(ancestor) {
		if part.Cond.Has(match) {
			return true
		}
	}
	return false
}

// mayWait reports whether a call may wait for the device, or give a pointer new memory.
func mayWait(e *symex.Event) bool {
	if t := threads.TransferOf(e); t != nil && t.Async && t.Direction == threads.ToDevice {
		return false
	}
	name := symex.Runtime(e.Func)
	return name == "" || threads.MayWait(name) || e.Result != nil
}

// clashes reports whether an access must not happen during the work.
func (w *work) clashes(e *symex.Event) bool {
	return w.covers(e) && (w.writes || e.Kind != symex.Read) && !e.Volatile
}

// covers reports whether an access lies in the memory of the work. Work on a
// part of an array covers only what is reached from the same pointer.
func (w *work) covers(e *symex.Event) bool {
	if w.variable != nil {
		return e.Addr.Target() != nil && e.Addr.Target().Var == w.variable
	}
	for addr := e.Addr; ; addr = addr.X {
		if addr == w.pointer {
			return true
		}
		if addr.Op != symex.Element && addr.Op != symex.FieldAddr {
			return false
		}
	}
}

func (q *queue) report(e *symex.Event, w *work) *unit.Finding {
	level := unit.Warning
	if o := e.Addr.Target(); o != nil && o.Storage.Pageable() {
		level = unit.Strict // today's drivers finish such a copy before they return
	}
	verb, theirs := "reads", "reading"
	if e.Kind == symex.Write {
		verb = "writes"
	}
	if w.writes {
		theirs = "writing"
	}
	f := q.u.Reportf(level, e.Node.Pos(), "the host %s '%s' while %s may still be %s it; synchronise its stream first", verb, q.u.Spelled(e.Node), w.event.Func.Name, theirs)
	f.Notef(w.event.Node.Pos(), "this returns before the work is done")
	if w.missed != nil {
		f.Notef(w.missed.Node.Pos(), "this does not wait for it")
	}
	return threads.NoteCalls(f, e)
}
