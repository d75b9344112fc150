// Package cudastreamrace finds memory that two streams use with no event between them.
package cudastreamrace

import (
	"cmp"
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
	Name:     "cudastreamrace",
	Doc:      doc,
	Requires: []*analysis.Analyzer{unit.Analyzer, threads.Analyzer},
	Run:      threads.Each(front.HostSide, check),
}

// work is one use of device memory that the host has not waited for.
type work struct {
	event           *symex.Event
	stream, pointer *symex.Term
	writes          bool
	// followers holds the streams that wait for it, each from one event of the trace on.
	followers map[*symex.Term]int
}

// order follows the work of one trace. A wait counts even if it is conditional.
type order struct {
	*threads.Streams
	u       *unit.Reading
	pending []*work
	// inParts holds the memory that is copied in pieces, whose kernels are then told their piece by a number.
	inParts map[*symex.Term]bool
}

// mostPending keeps the cost of each call constant. Older work is forgotten.
const mostPending = 64

func check(u *unit.Reading, info *threads.Info) {
	for _, trace := range info.Host() {
		if !slices.ContainsFunc(trace.Events, createsStream) {
			continue
		}
		o := &order{Streams: threads.NewStreams(&u.Options), u: u, inParts: map[*symex.Term]bool{}}
		for _, e := range trace.Events {
			if t := threads.TransferOf(e); t != nil {
				for _, pointer := range [...]*symex.Term{t.Arg(t.To), t.Arg(t.From)} {
					if pointer != nil && pointer.Op == symex.Element && pointer.Y.Deps&symex.OnLoop != 0 {
						o.inParts[pointer.Base] = true
					}
				}
			}
		}
		launches := info.LaunchesIn(trace)
		for _, e := range trace.Events {
			switch e.Kind {
			case symex.Launch:
				o.launch(launches[0])
				launches = launches[1:]
			case symex.Call:
				o.call(e)
			case symex.Hidden:
				o.pending = nil
			}
		}
	}
}

func createsStream(e *symex.Event) bool {
	return strings.HasPrefix(symex.Runtime(e.Func), "StreamCreate")
}

func (o *order) launch(launch *threads.Launch) {
	o.enqueue(launch.Config.Stream, launch.Index)
	for _, use := range launch.Uses() {
		if use.Access.Kind != symex.Atomic && !use.Access.Volatile {
			o.use(launch.Event, launch.Config.Stream, use.Pointer, use.Access.Kind == symex.Write)
		}
	}
}

func (o *order) call(e *symex.Event) {
	o.Note(e)
	name := symex.Runtime(e.Func)
	stream, _ := threads.StreamOf(e)
	switch t := threads.TransferOf(e); {
	case t != nil:
		o.transfer(t)
	case name == "FreeAsync":
		o.use(e, stream, e.Args[0], true)
	case threads.IsDeviceAlgorithm(e) && stream != nil:
		o.algorithm(e, stream)
	case name == "EventRecord" && stream != nil:
		o.enqueue(stream, e.Index)
	case name == "StreamWaitEvent" && o.Record(e.Args[1]) != nil && isKnown(e.Args[0]):
		for _, w := range o.pending {
			if _, follows := w.followers[e.Args[0]]; !follows && o.isRecorded(w, o.Record(e.Args[1])) {
				w.followers[e.Args[0]] = e.Index
			}
		}
	case name == "StreamSynchronize":
		o.drop(func(w *work) bool { return o.precedes(w, e.Args[0], e.Index) })
	case name == "EventSynchronize" && o.Record(e.Args[0]) != nil:
		o.drop(func(w *work) bool { return o.isRecorded(w, o.Record(e.Args[0])) })
	case name == "StreamWaitEvent", threads.MayWait(name), name == "" && e.Func != nil && !ir.HasWord(e.Func, "tensor") && e.Func.Class() == nil:
		o.pending = nil
	}
}

func (o *order) transfer(t *threads.Transfer) {
	stream := cmp.Or(t.Arg(t.Stream), threads.DefaultStream)
	o.enqueue(stream, t.Index)
	if to := t.Arg(t.To); to != nil {
		o.use(t.Event, stream, to, true)
	}
	if from := t.Arg(t.From); from != nil {
		o.use(t.Event, stream, from, false)
	}
	// A fill or a copy within the device only queues. Any other returns when it is done, unless its host memory is pinned.
	withinDevice := t.From < 0 && t.Kind < 0 || t.Direction == threads.ToDevice|threads.FromDevice
	if to := t.Arg(t.To).Target(); !withinDevice && (!t.Async || to != nil && to.Storage.Pageable()) {
		o.drop(func(w *work) bool { return o.precedes(w, stream, t.Index+1) })
	}
}

// algorithm takes one of CUB's algorithms to write all but its first input.
func (o *order) algorithm(e *symex.Event, stream *symex.Term) {
	const firstOutput = 3 // after the storage, its size and the input
	o.enqueue(stream, e.Index)
	for i := firstOutput; i < min(len(e.Args), len(e.Func.Params)); i++ {
		if t := e.Func.Params[i].Type.NonReference(); t.Kind == front.Pointer && !t.Elem.IsConst() && !threads.IsStream(t) {
			o.use(e, stream, e.Args[i], true)
		}
	}
}

func (o *order) drop(done func(*work) bool) { o.pending = slices.DeleteFunc(o.pending, done) }

// isKnown reports whether a stream can be told from the others that the trace makes.
func isKnown(stream *symex.Term) bool {
	return stream.Op == symex.Const || stream.Op == symex.Address || stream.Op == symex.Input && stream.Origin == symex.Parameter
}

// isApart reports whether two streams are known not to wait for each other.
func (o *order) isApart(a, b *symex.Term) bool {
	if b.Op == symex.Address && (a.Op != symex.Address || o.NonBlocking(b)) {
		a, b = b, a
	}
	switch {
	case a == b || a.Op != symex.Address || !isKnown(b):
		return false
	case b.Op == symex.Address:
		return true
	}
	return o.NonBlocking(a) || b.Op == symex.Const && (b.N == threads.PerThreadStream || b.N == 0 && o.PerThread)
}

// enqueue follows the waits of the legacy default stream: what comes after work on it comes after all that this waits for.
func (o *order) enqueue(stream *symex.Term, at int) {
	for _, w := range o.pending {
		if _, follows := w.followers[stream]; !follows && o.precedes(w, stream, at) {
			w.followers[stream] = at
		}
	}
}

// precedes reports whether the work may be done before a stream gets to an event of the trace.
func (o *order) precedes(w *work, stream *symex.Term, at int) bool {
	for follower, since := range w.followers {
		if since <= at && !o.isApart(follower, stream) {
			return true
		}
	}
	return false
}

func (o *order) isRecorded(w *work, record *symex.Event) bool {
	return o.precedes(w, record.Args[1], record.Index)
}

func (o *order) use(e *symex.Event, stream, pointer *symex.Term, writes bool) {
	if pointer.Base == nil || pointer.Deps&symex.OnLoop != 0 || o.inParts[pointer.Base] {
		return
	}
	for _, w := range o.pending {
		conflicts := w.pointer == pointer && (w.writes || writes)
		sameKernel := e.Kind == symex.Launch && w.event.Func == e.Func
		if !conflicts || sameKernel || o.precedes(w, stream, e.Index) || !symex.Together(w.event, e) {
			continue
		}
		// Two kernels may each keep to a part of the array.
		level := unit.Warning
		if e.Kind == symex.Launch && w.event.Kind == symex.Launch {
			level = unit.Possible
		}
		before, at := symex.Meet(w.event, e)
		o.u.Reportf(level, at.Pos(), "%s %s memory that %s may still be %s on another stream; make one stream wait for an event of the other",
			e.Func.Name, verbs[writes][0], w.event.Func.Name, verbs[w.writes][1]).
			Notef(before.Pos(), "the other work is queued here").Between(side(w.event, "one stream", w.writes), side(e, "another stream", writes))
		o.drop(func(other *work) bool { return other.pointer == pointer })
		return
	}
	o.pending = append(o.pending[max(0, len(o.pending)+1-mostPending):], &work{e, stream, pointer, writes, map[*symex.Term]int{stream: e.Index}})
}

func side(e *symex.Event, stream string, writes bool) unit.Access {
	access := threads.Side(e, e.Func.Name+" on "+stream)
	access.Does = verbs[writes][0]
	return access
}

var verbs = map[bool][2]string{false: {"reads", "reading"}, true: {"writes", "writing"}}
