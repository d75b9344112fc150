package cudacopy

import (
	"maps"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/passes/threads"
	"github.com/hpcvet/hpcvet/internal/symex"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// sizes checks the byte counts in one trace. A number is known to count
// elements if the code multiplies it by their size elsewhere, or gives each one
// a thread.
type sizes struct {
	u        *unit.Reading
	trace    *symex.Trace
	machine  *symex.Machine
	launches []*threads.Launch
	// reported holds the allocations whose size is wrong; their copies are not at fault.
	reported map[*symex.Object]bool
}

func newSizes(u *unit.Reading, info *threads.Info, trace *symex.Trace) *sizes {
	s := &sizes{u: u, trace: trace, machine: trace.Machine(&symex.Scenario{}), reported: map[*symex.Object]bool{}}
	for _, launch := range info.Launches() {
		if launch.Host == trace {
			s.launches = append(s.launches, launch)
		}
	}
	return s
}

// pointee returns the type that a pointer argument points to before any cast.
func pointee(e front.Expr) *front.Type {
	for e != nil {
		cast, ok := front.Unparen(e).(*front.Cast)
		if !ok {
			if t := e.Type().Decayed(); t.Kind == front.Pointer {
				return t.Elem
			}
			break
		}
		e = cast.X
	}
	return front.Basic(front.Unknown)
}

func (s *sizes) checkAllocation(e *symex.Event, o *symex.Object) {
	pointer := pointee(e.Written(0))
	if pointer.Kind != front.Pointer || e.Written(1) == nil {
		return
	}
	element, ok := s.u.SizeOf(pointer.Elem)
	if !ok || element <= 1 {
		return
	}
	written := e.Written(1)
	if sizeof := sizeOfPointer(written, pointer.Elem); sizeof != nil && (element > pointerSize || sizeof.X != nil && sizeof == front.Unparen(written) && element != pointerSize) {
		s.reported[o] = true
		s.reportPointer(e, sizeof, pointer.Elem)
	} else if !mayBeBytes(written, 0) && s.countsElements(o, element) {
		s.reported[o] = true
		s.reportCount(e, written, pointer.Elem)
	}
}

// countsElements reports whether the size of an allocation is a count of its elements.
func (s *sizes) countsElements(o *symex.Object, element int64) bool {
	bytes := s.machine.Eval(o.Bytes)
	if !bytes.Decided() || bytes.N == 0 {
		return false
	}
	for _, e := range s.trace.Events {
		if t := threads.TransferOf(e); t != nil && t.Bytes >= 0 && (t.Arg(t.To).Target() == o || t.Arg(t.From).Target() == o) {
			if s.machine.Eval(t.Args[t.Bytes]) == (symex.Value{N: bytes.N * element, Quality: bytes.Quality}) {
				return true
			}
		}
	}
	for _, launch := range s.launches {
		if s.coversWithThreads(launch, o, bytes.N) {
			return true
		}
	}
	return false
}

// coversWithThreads reports whether a launch gets the object, and has just
// enough threads for count items.
func (s *sizes) coversWithThreads(launch *threads.Launch, o *symex.Object, count int64) bool {
	passed := false
	for _, arg := range launch.Args {
		passed = passed || arg.Object == o
	}
	if !passed {
		return false
	}
	n := launch.Numbers()
	all := n.Grid[0].N * n.Block[0].N
	return n.Grid[0].Decided() && n.Block[0].Quality <= symex.Chosen && all-n.Block[0].N < count && count <= all && count > 1
}

func (s *sizes) checkTransfer(t *threads.Transfer) {
	written := t.Written(t.Bytes)
	if written == nil {
		return
	}
	s.machine.Enter(t.Event)
	bytes := s.machine.Eval(t.Args[t.Bytes])
	for _, arg := range [...]int{t.To, t.From} {
		of := pointee(t.Written(arg)).Element()
		element, sized := s.u.SizeOf(of)
		o := t.Arg(arg).Target()
		if s.reported[o] {
			return
		}
		if sizeof := sizeOfPointer(written, of); sizeof != nil && sized && (element != pointerSize || sizeof.X != nil && sizeof == front.Unparen(written) && s.larger(o, element)) &&
			pointee(t.Written(t.To)).Element().Kind != front.Pointer && pointee(t.Written(t.From)).Element().Kind != front.Pointer {
			s.reportPointer(t.Event, sizeof, of)
			return
		}
		if o == nil || !bytes.Decided() {
			continue
		}
		if sized && element > 1 && !mayBeBytes(written, 0) && s.isLength(t.Args[t.Bytes], bytes, o, element) {
			s.reportCount(t.Event, written, of)
			return
		}
		if s.overflows(t, arg, bytes, o) {
			return
		}
	}
}

func (s *sizes) larger(o *symex.Object, element int64) bool {
	return o != nil && o.Bytes != nil && !o.Bytes.Is(element)
}

// isLength reports whether a number is how many elements the object has.
func (s *sizes) isLength(number *symex.Term, value symex.Value, o *symex.Object, element int64) bool {
	if number = number.Bare(); o.Owned && number.Op == symex.Load && number.X.Object == o && number.N < 0 {
		return true // the container's size()
	}
	return o.Bytes != nil && value.N > 0 && s.machine.Eval(o.Bytes) == symex.Value{N: value.N * element, Quality: value.Quality}
}

// overflows reports a transfer that is longer than its object for any input.
func (s *sizes) overflows(t *threads.Transfer, arg int, bytes symex.Value, o *symex.Object) bool {
	if o.Bytes == nil || t.Args[arg].Object != o {
		return false
	}
	size := s.machine.Eval(o.Bytes)
	if !size.Decided() || bytes.N <= size.N || s.machine.Holds(t.Guard, nil) > symex.Possible {
		return false
	}
	at := threads.Operand(t.Event, t.Bytes).Pos()
	var f *unit.Finding
	switch {
	case size.Quality == symex.Exact && bytes.Quality == symex.Exact:
		f = s.u.Warnf(at, "%s covers %d bytes, but '%s' has only %d", t.Func.Name, bytes.N, s.u.Text(t.Written(arg)), size.N)
	case size.Quality == symex.Guessed && size.N > 0 && bytes.N%size.N == 0 && bytes.N/size.N <= 16 && sameInputs(o.Bytes, t.Args[t.Bytes]):
		f = s.u.Warnf(at, "%s covers %d times as many bytes as '%s' has", t.Func.Name, bytes.N/size.N, s.u.Text(t.Written(arg)))
	default:
		return false
	}
	threads.NoteCalls(threads.NoteOrigin(f, o), t.Event)
	return true
}

func sameInputs(a, b *symex.Term) bool {
	inputs := func(t *symex.Term) map[*symex.Term]bool {
		set := map[*symex.Term]bool{}
		t.Walk(func(t *symex.Term) bool {
			if t.IsOutside() || t.Op == symex.Select || t.Op == symex.Phi {
				set[t] = true
			}
			return !set[t]
		})
		return set
	}
	return maps.Equal(inputs(a), inputs(b))
}

const pointerSize = 8

// sizeOfPointer finds a factor of e that is the size of a pointer to the element type.
func sizeOfPointer(e front.Expr, element *front.Type) *front.Unevaluated {
	switch e := front.Unparen(e).(type) {
	case *front.Unevaluated:
		if t := e.Operand; e.Keyword == "sizeof" && t.Kind == front.Pointer && element.Kind != front.Pointer && front.Identical(t.Elem.Unqualified(), element.Unqualified()) {
			return e
		}
	case *front.Binary:
		if e.Op != "*" {
			return nil
		}
		if found := sizeOfPointer(e.X, element); found != nil {
			return found
		}
		return sizeOfPointer(e.Y, element)
	}
	return nil
}

// mayBeBytes reports whether e has a sizeof in it, or may have had before it
// was folded into a constant.
func mayBeBytes(e front.Expr, depth int) (may bool) {
	front.Inspect(e, func(n front.Node) bool {
		switch n := n.(type) {
		case *front.Unevaluated:
			may = true
		case *front.Call:
			may = may || n.Func == nil || !n.Func.Model
		case *front.Ident:
			if v := front.VarOf(n); v != nil && v.Kind != front.Param && v.Init != nil {
				may = may || depth > 8 || mayBeBytes(v.Init, depth+1)
			}
		}
		return !may
	})
	return may
}

func (s *sizes) reportPointer(e *symex.Event, sizeof *front.Unevaluated, element *front.Type) {
	f := s.u.Warnf(sizeof.Pos(), "'%s' is the size of a pointer, but %s needs that of the '%s' data", s.u.Text(sizeof), e.Func.Name, element.Unqualified())
	threads.NoteCalls(f, e)
}

func (s *sizes) reportCount(e *symex.Event, count front.Expr, element *front.Type) {
	f := s.u.Warnf(count.Pos(), "'%s' is a number of '%s' elements, but %s takes bytes", s.u.Text(count), element.Unqualified(), e.Func.Name)
	scaled := " * sizeof(" + element.Unqualified().String() + ")"
	if _, isSum := count.(*front.Binary); isSum {
		f.Fix(unit.Unsafe, "multiply by the size of an element", unit.InsertBefore(count.Pos(), "("), unit.InsertAfter(count.End(), ")"+scaled))
	} else {
		f.Fix(unit.Unsafe, "multiply by the size of an element", unit.InsertAfter(count.End(), scaled))
	}
	threads.NoteCalls(f, e)
}
