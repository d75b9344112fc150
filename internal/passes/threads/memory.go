package threads

import (
	"slices"
	"strings"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/engine/symex"
	"github.com/hpcvet/hpcvet/internal/ir"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// Use is a pointer from the host that a launched kernel goes through.
type Use struct {
	Pointer *symex.Term // in the host's trace
	Arg     int         // the argument that is or holds it
	// Field is the field or capture of that argument that holds it, or nil.
	Field *front.Var
	// Access is in the kernel's trace: its first write, or else its first read.
	Access *symex.Event
}

// Uses lists the pointers that the launched kernel goes through.
func (l *Launch) Uses() (uses []Use) {
	if l.Kernel == nil {
		return nil
	}
	for _, e := range l.Kernel.pointerAccesses() {
		if passed, arg := l.Host.Argument(l.Event, l.Kernel.Trace(), e.Addr.Base); passed != nil {
			use := Use{Pointer: passed, Arg: arg, Access: e}
			if e.Addr.Base.Op == symex.Field {
				use.Field = e.Addr.Base.Var
			}
			uses = append(uses, use)
		}
	}
	return uses
}

// InnerUses lists the pointers that the launched kernel finds in a struct that an
// argument points to, as far as the host is seen to put them there.
func (l *Launch) InnerUses() (uses []Use) {
	if l.Kernel == nil {
		return nil
	}
	for _, e := range l.Kernel.pointerAccesses() {
		from := e.Addr.Base.X
		if e.Addr.Base.Op != symex.Load || from.Op != symex.FieldAddr || slices.ContainsFunc(l.Kernel.Trace().Events[:e.Index], func(w *symex.Event) bool {
			return w.Kind == symex.Write && w.Addr.Base == from.Base
		}) {
			continue
		}
		if record, arg := l.Host.Argument(l.Event, l.Kernel.Trace(), from.X); record != nil && record.Op == symex.Address {
			if pointer := l.lastStored(record, from.Var); pointer != nil {
				uses = append(uses, Use{Pointer: pointer, Arg: arg, Field: from.Var, Access: e})
			}
		}
	}
	return uses
}

// lastStored returns what the host has written or copied into a field of the
// struct at record before the launch, or nil if something else may have set it.
func (l *Launch) lastStored(record *symex.Term, field *front.Var) *symex.Term {
	for _, e := range slices.Backward(l.Host.Events[:l.Index]) {
		sure := func() bool { return l.Guard.Implies(e.Guard) }
		switch t := TransferOf(e); {
		case e.Kind == symex.Write && e.Addr.Op == symex.FieldAddr && e.Addr.X == record:
			if e.Addr.Var == field && sure() {
				return e.Value
			} else if e.Addr.Var == field {
				return nil
			}
		case t != nil && t.Arg(t.To) == record && e.Value != nil && sure():
			return l.Host.FieldOf(e.Value, field)
		case e.Kind == symex.Hidden, e.Kind != symex.Read && e.Addr.Target() == record.Object,
			slices.ContainsFunc(e.Args, func(arg *symex.Term) bool { return arg.Target() == record.Object }):
			return nil
		}
	}
	return nil
}

// Globals returns one access for each variable outside the kernel that it uses.
func (k *Kernel) Globals() []*symex.Event {
	return slices.DeleteFunc(slices.Clone(k.pointerAccesses()), func(e *symex.Event) bool { return e.Addr.Target() == nil })
}

// pointerAccesses returns one access through each pointer, a write if there is one.
func (k *Kernel) pointerAccesses() []*symex.Event {
	if k.accesses != nil {
		return k.accesses
	}
	k.accesses = []*symex.Event{}
	index := map[*symex.Term]int{}
	for _, e := range k.Trace().Events {
		if !e.IsAccess() || e.Addr.Base == nil || e.Addr.Deps&symex.OnShared != 0 {
			continue
		}
		if i, seen := index[e.Addr.Base]; !seen {
			index[e.Addr.Base] = len(k.accesses)
			k.accesses = append(k.accesses, e)
		} else if k.accesses[i].Kind == symex.Read && e.Kind != symex.Read {
			k.accesses[i] = e
		}
	}
	return k.accesses
}

// Transfer is a call of the runtime that copies or fills memory. Its fields
// number the arguments, and are -1 for what the call lacks.
type Transfer struct {
	*symex.Event
	To, From, Bytes, Kind, Stream int
	Async                         bool
	// Direction is a set of ToDevice and FromDevice, or else Inferred.
	Direction int64
}

// The values of a cudaMemcpyKind or hipMemcpyKind are made of these.
const (
	ToDevice   = 1
	FromDevice = 2
	Inferred   = 4
)

// TransferOf describes e if it is a transfer, and otherwise returns nil.
func TransferOf(e *symex.Event) *Transfer {
	name, async := strings.CutSuffix(symex.Runtime(e.Func), "Async")
	var t Transfer
	switch name {
	case "Memcpy", "MemcpyWithStream":
		t = Transfer{To: 0, From: 1, Bytes: 2, Kind: 3, Stream: 4}
	case "Memcpy2D":
		t = Transfer{To: 0, From: 2, Bytes: -1, Kind: 6, Stream: 7}
	case "MemcpyToSymbol":
		t = Transfer{To: -1, From: 1, Bytes: 2, Kind: 4, Stream: 5}
	case "MemcpyFromSymbol":
		t = Transfer{To: 0, From: -1, Bytes: 2, Kind: 4, Stream: 5}
	case "Memset":
		t = Transfer{To: 0, From: -1, Bytes: 2, Kind: -1, Stream: 3, Direction: ToDevice}
	case "MemcpyHtoD":
		t = Transfer{To: 0, From: 1, Bytes: 2, Kind: -1, Stream: 3, Direction: ToDevice}
	case "MemcpyDtoH":
		t = Transfer{To: 0, From: 1, Bytes: 2, Kind: -1, Stream: 3, Direction: FromDevice}
	case "MemcpyDtoD":
		t = Transfer{To: 0, From: 1, Bytes: 2, Kind: -1, Stream: 3, Direction: ToDevice | FromDevice}
	default:
		return nil
	}
	if e.Kind != symex.Call || len(e.Args) <= max(t.To, t.From, t.Bytes) {
		return nil
	}
	t.Event, t.Async = e, async
	if kind := t.Arg(t.Kind); kind != nil && kind.Op == symex.Const && 0 <= kind.N && kind.N < Inferred {
		t.Direction = kind.N
	} else if t.Kind >= 0 {
		t.Direction = Inferred
	}
	return &t
}

// Arg returns an argument, or nil if the call lacks it.
func (t *Transfer) Arg(i int) *symex.Term {
	if i < 0 || i >= len(t.Args) {
		return nil
	}
	return t.Args[i]
}

// Symbol returns the number of the argument that is a symbol, or -1.
func (t *Transfer) Symbol() int {
	if t.Kind < 0 || min(t.To, t.From) >= 0 {
		return -1
	}
	return 1 - max(t.To, t.From)
}

// Registers reports whether the host code makes ordinary memory reachable from
// the device, or relies on a system that does.
func (in *Info) Registers() bool {
	return slices.ContainsFunc(in.Host(), func(trace *symex.Trace) bool {
		return slices.ContainsFunc(trace.Events, func(e *symex.Event) bool {
			name := symex.Runtime(e.Func)
			advised := (strings.HasPrefix(name, "MemAdvise") || strings.HasPrefix(name, "MemPrefetch") || name == "StreamAttachMemAsync") &&
				slices.ContainsFunc(e.Args, func(arg *symex.Term) bool { return arg.Target() != nil && arg.Target().Storage.Pageable() })
			return name == "HostRegister" || advised
		})
	})
}

// NoteOrigin points at where an object comes from.
func NoteOrigin(f *unit.Finding, o *symex.Object) *unit.Finding {
	switch {
	case o.Var != nil:
		f.Notef(o.Pos(), "'%s' is declared here", o.Var.Name)
	case o.Node != nil && o.Storage != ir.Static && !o.Owned:
		f.Notef(o.Pos(), "allocated here")
	}
	return f
}

// Operand returns an argument of a call as it is written, or else the call.
func Operand(e *symex.Event, arg int) front.Node {
	if written := e.Written(arg); written != nil {
		return written
	}
	if release, ok := e.Node.(*front.Delete); ok {
		return release.X
	}
	return e.Node
}

// TensorRole returns what a call of PyTorch is about, as the word "tensor" of its model says, or "".
func TensorRole(e *symex.Event) string {
	if e.Kind != symex.Call || e.Func == nil {
		return ""
	}
	role, _ := ir.Word(&e.Func.Entity, "tensor")
	return role
}
