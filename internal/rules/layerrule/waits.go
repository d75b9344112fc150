package layerrule

import (
	"slices"
	"strings"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/engine/symex"
	"github.com/hpcvet/hpcvet/internal/ir"
	"github.com/hpcvet/hpcvet/internal/ir/layer"
	"github.com/hpcvet/hpcvet/internal/passes/layers"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// Work is a kernel or copy that may still be running.
type Work struct {
	*layers.Kernel
	// Depends is set if it was told to wait for some event.
	Depends bool
	// Accesses holds, by base, its first write of the memory outside it, or else its first read.
	Accesses map[*symex.Term]*symex.Event
}

// What names the work in a message.
func (w *Work) What() string { return map[bool]string{true: "copy", false: "kernel"}[w.IsCopy] }

// mostPending bounds the work that is remembered where nothing ever waits.
const mostPending = 64

// Pending walks the host code. It calls onWork for each kernel or copy of a library, and onHost for each
// other event, with the work that nothing has waited for. Any wait, and any call that is not followed, counts as one for all.
func Pending(info *layers.Info, library front.Layers, onWork func(*Work, []*Work), onHost func(*symex.Event, []*Work) (reported bool)) {
	for _, trace := range info.Traces {
		var pending []*Work
		depends, buffered, kernels := false, false, trace.Kernels
		for i := 0; i < len(trace.Events); i++ {
			e := trace.Events[i]
			if len(kernels) > 0 && kernels[0].Event == e {
				k := kernels[0]
				if k.Library != library || k.Instr == nil || !k.Instr.Has(ir.Async) || buffered {
					pending = nil
				} else {
					work := newWork(k, depends)
					onWork(work, pending)
					pending = append(pending[max(0, len(pending)-mostPending):], work)
				}
				i, kernels, depends, buffered = i+len(k.Events), kernels[1:], false, false
				continue
			}
			role := layers.RoleOf(e)
			depends, buffered = depends || role == layer.Depend, buffered || role == layer.Buffered
			mayWait := role == layer.Wait || role == layer.Free || e.Kind == symex.Invoke || e.Kind == symex.Hidden || symex.Runtime(e.Func) != ""
			if len(pending) > 0 && onHost(e, pending) || mayWait {
				pending = nil
			}
		}
	}
}

func newWork(k *layers.Kernel, depends bool) *Work {
	w := &Work{k, depends, map[*symex.Term]*symex.Event{}}
	for _, e := range k.Events {
		if !e.IsAccess() || e.Addr.Base == nil || k.Owns(e.Addr) || e.Instr.Has(ir.Presumed) {
			continue
		}
		// A kernel has its own copy of what it captures.
		isCaptured := e.Addr.Target() != nil && e.Addr.Target().Storage <= ir.Static || layers.Subscripts(e.Addr) == nil
		if first := w.Accesses[e.Addr.Base]; (k.IsCopy || !isCaptured) && (first == nil || first.Kind == symex.Read && e.Kind != symex.Read) {
			w.Accesses[e.Addr.Base] = e
		}
	}
	return w
}

// Conflict returns the access of the work that one at addr conflicts with, or nil.
func (w *Work) Conflict(addr *symex.Term, writes bool) *symex.Event {
	own := w.Accesses[addr.Base]
	if own == nil || own.Kind == symex.Read && !writes {
		return nil
	}
	// A copy into the middle of an array may leave the rest alone.
	for at := addr; w.IsCopy && at != own.Addr; at = at.X {
		if at == at.Base || at.Op != symex.Element && at.Op != symex.FieldAddr {
			return nil
		}
	}
	return own
}

// MissingWaits reports what the host does with memory that a kernel or copy may still be using. remedy names the library's wait.
func MissingWaits(u *unit.Reading, info *layers.Info, library front.Layers, remedy string) {
	Pending(info, library, func(*Work, []*Work) {}, func(e *symex.Event, pending []*Work) bool {
		for _, w := range slices.Backward(pending) {
			at, deed, own := hostUse(u, info, w, e)
			if own == nil || !symex.Together(w.Event, e) {
				continue
			}
			doing := map[bool]string{true: "reading", false: "writing"}[own.Kind == symex.Read]
			f := u.Warnf(at.Pos(), "%s while a %s may still be %s it; %s", deed, w.What(), doing, remedy)
			if f.Notef(w.Node.Pos(), "this %s returns before it is done", w.What()); !w.IsCopy {
				f.Notef(own.Node.Pos(), "the kernel uses it here")
			}
			return true
		}
		return false
	})
}

// hostUse returns the place and the words for an event that conflicts with the work, and the work's own access.
func hostUse(u *unit.Reading, info *layers.Info, w *Work, e *symex.Event) (at front.Node, deed string, own *symex.Event) {
	switch {
	case layers.RoleOf(e) == layer.Free && e.Args[0].Base != nil:
		return e.Node, "'" + u.Spelled(e.Written(0)) + "' is freed", w.Accesses[e.Args[0].Base]
	case e.Kind == symex.Invoke && w.IsCopy:
		for i, arg := range e.Args {
			if o := arg.Object; o != nil && o.Var != nil && o.Storage == ir.Stack && o.Var.Type.Kind != front.Array && e.Instr.ByAddress.Has(i) && e.Written(i) != nil {
				if own = w.Conflict(arg, false); own != nil {
					return e.Written(i), "the host reads '" + o.Var.Name + "'", own
				}
			}
		}
	case e.IsAccess() && e.Addr.Base != nil && e.Node != nil:
		if own = w.Conflict(e.Addr, e.Kind != symex.Read); own == nil {
			break
		}
		name := "'" + u.Spelled(layers.Array(e)) + "'"
		if e.Func != nil && strings.HasPrefix(e.Func.Name, "MPI_") {
			return e.Node, e.Func.Name + " is given " + name, own
		}
		// An algorithm that is given memory of the device runs there, on a queue of its own choice.
		if o := e.Addr.Target(); o != nil && o.Storage == ir.DeviceHeap || !w.IsCopy && e.Instr.Has(ir.Presumed) {
			break
		}
		if w.Library != front.Kokkos || w.IsCopy || isReachable(info, e) {
			return e.Node, "the host " + map[bool]string{true: "reads ", false: "writes "}[e.Kind == symex.Read] + name, own
		}
	}
	return nil, "", nil
}

// isReachable reports whether an access is of a View that both sides can use.
func isReachable(info *layers.Info, e *symex.Event) bool {
	view, ok := layers.Array(e).(front.Expr)
	return ok && info.SideOf(view.Type()) == layer.Both
}
