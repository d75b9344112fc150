package threads

import (
	"slices"
	"strings"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/engine/symex"
	"github.com/hpcvet/hpcvet/internal/ir"
)

// IsStream reports whether a type is that of a stream's handle.
func IsStream(t *front.Type) bool {
	t = t.NonReference()
	if t.Kind == front.Pointer {
		t = t.Elem
	}
	if t.Kind != front.Record {
		return false
	}
	// A library's public header declares the handle itself, to do without the runtime's.
	class := t.Class
	return class.Model && strings.HasSuffix(class.Name, "Stream") || class.Name == "CUstream_st" || class.Name == "ihipStream_t"
}

// StreamOf returns the stream that a launch or a call puts work on. It is nil if the event queues
// nothing, or if a library's handle says where. named is false if the code leaves the stream out.
func StreamOf(e *symex.Event) (stream *symex.Term, named bool) {
	if e.Kind == symex.Launch {
		return e.Config.Stream, len(e.Config.Written) > 3
	}
	if e.Kind != symex.Call || e.Func == nil {
		return nil, false
	}
	name := symex.Runtime(e.Func)
	if name != "" && !strings.HasSuffix(name, "Async") && name != "EventRecord" || name == "" && !IsDeviceAlgorithm(e) {
		return nil, false
	}
	for i, param := range slices.Backward(e.Func.Params[:min(len(e.Func.Params), len(e.Args))]) {
		if IsStream(param.Type) {
			return e.Args[i], e.Written(i) != nil
		}
	}
	// An argument of unknown type may be the stream.
	if name != "" || slices.ContainsFunc(e.Func.Params, func(p *front.Var) bool { return !p.Type.NonReference().Known() }) {
		return nil, false
	}
	return DefaultStream, false
}

// DefaultStream stands for the stream of a call that has no argument for one.
var DefaultStream = symex.Zero

// PerThreadStream is the handle that names the calling thread's own default stream under any flags.
const PerThreadStream = 2

// IsDeviceAlgorithm reports whether e runs one of CUB's algorithms, and does not just ask for the size of its storage.
func IsDeviceAlgorithm(e *symex.Event) bool {
	return e.Kind == symex.Call && ir.HasWord(e.Func, "queues") && e.Func.Class() != nil && len(e.Args) > 0 && !e.Args[0].Is(0)
}

// Streams follows what a trace of the host has said of its streams so far.
type Streams struct {
	// PerThread is set if the default stream is each thread's own, which waits for no other.
	PerThread   bool
	nonBlocking map[*symex.Term]bool
	recorded    map[*symex.Term]*symex.Event
}

// NewStreams returns the state at the start of a trace.
func NewStreams(o *front.Options) *Streams {
	return &Streams{PerThread: o.Switches.Has(front.PerThreadStream), nonBlocking: map[*symex.Term]bool{}, recorded: map[*symex.Term]*symex.Event{}}
}

// Note takes in the next call.
func (s *Streams) Note(e *symex.Event) {
	switch name := symex.Runtime(e.Func); {
	case len(e.Args) < 2:
	case name == "StreamCreateWithFlags" || name == "StreamCreateWithPriority":
		s.nonBlocking[e.Result] = e.Args[1].Is(1)
	case name == "EventRecord":
		s.recorded[e.Args[0]] = e
	}
}

// NonBlocking reports whether a stream is known not to wait for the default one.
func (s *Streams) NonBlocking(stream *symex.Term) bool { return s.nonBlocking[stream] }

// Record returns the call that last recorded an event, or nil if that is not known.
func (s *Streams) Record(event *symex.Term) *symex.Event {
	if event.Op != symex.Address && (event.Op != symex.Input || event.Origin != symex.Parameter) {
		return nil
	}
	return s.recorded[event]
}

// MayWait reports whether the runtime's function of a name may wait for the device.
func MayWait(name string) bool {
	for _, part := range [...]string{"Synchronize", "Query", "Free", "Reset", "Memcpy", "Capture", "Callback", "HostFunc", "Graph", "Attach"} {
		if strings.Contains(name, part) {
			return !strings.HasSuffix(name, "FreeAsync")
		}
	}
	return false
}
