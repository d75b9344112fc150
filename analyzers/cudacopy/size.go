package cudacopy

import (
	"maps"
	"slices"
	"sync"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/engine/symex"
	"github.com/hpcvet/hpcvet/internal/passes/threads"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// sizes checks the byte counts in one trace. A number is known to count
// elements if the code multiplies it by their size elsewhere, gives each one a
// thread, or keeps their subscript below it.
type sizes struct {
	u        *unit.Reading
	trace    *symex.Trace
	machine  *symex.Machine
	launches []*threads.Launch
	extents  func() map[threads.Extent]bool
	scaled   func() map[*front.Var]bool
	counts   map[*front.Func]map[string]bool
	// reported holds the allocations whose size is wrong; their copies are not at fault.
	reported map[*symex.Object]bool
}

func newSizes(u *unit.Reading, info *threads.Info, trace *symex.Trace, scaled func() map[*front.Var]bool) *sizes {
	s := &sizes{u: u, scaled: scaled, trace: trace, machine: trace.Machine(&symex.Scenario{}), reported: map[*symex.Object]bool{}, counts: map[*front.Func]map[string]bool{}}
	s.extents = sync.OnceValue(func() map[threads.Extent]bool { return info.Extents(trace) })
	s.launches = info.LaunchesIn(trace)
	return s
}

// pointee returns the type that a pointer argument points to before any cast.
func pointee(e front.Expr) *front.Type {
	if e != nil {
		if t := front.Uncast(e).Type().Decayed(); t.Kind == front.Pointer {
			return t.Elem
		}
	}
	return front.Basic(front.Unknown)
}

func (s *sizes) checkAllocation(e *symex.Event, o *symex.Object) {
	pointer := pointee(e.Written(0))
	if v := front.VarOf(front.Uncast(e.Written(0))); pointer.IsArithmetic() && isUnsetPointer(v, e.Args[0]) {
		s.u.Warnf(e.Written(0).Pos(), "%s needs the address of '%s', to store the new pointer in it", e.Func.Name, v.Name)
	}
	if pointer.Kind != front.Pointer || e.Written(1) == nil {
		return
	}
	element, ok := s.u.SizeOf(pointer.Elem)
	if !ok || element <= 1 {
		return
	}
	written := e.Written(1)
	if sizeof := sizeOfPointer(written, pointer.Elem); sizeof != nil && (element > pointerSize || isWholeSize(sizeof, written) && element != pointerSize) {
		s.reported[o] = true
		s.reportPointer(e, sizeof, pointer.Elem)
	} else if s.allocatesCount(e, o, element) {
		s.reported[o] = true
		s.reportCount(e, written, pointer.Elem)
	} else if sizeof, size := s.sizeOfNarrower(written, pointer.Elem); sizeof != nil && s.countsElements(e.Result, size, element) {
		s.reported[o] = true
		s.reportType(e, sizeof, pointer.Elem)
	}
}

// allocatesCount reports whether the size of an allocation is the number of its elements.
func (s *sizes) allocatesCount(e *symex.Event, o *symex.Object, element int64) bool {
	written := e.Written(1)
	if s.isContainerSize(written, element) || !s.mayBeBytes(written, 0) && s.countsElements(e.Result, 1, element) {
		return true
	}
	return s.isCount(e, written, o.Bytes, element) && !s.isUsedAsBytes(e.Result)
}

// isWholeSize reports whether a size is just sizeof(p), with no factor.
func isWholeSize(sizeof *front.Unevaluated, size front.Expr) bool {
	return sizeof.X != nil && sizeof == front.Unparen(size)
}

// isUnsetPointer reports whether v is a local pointer that is null, or was never given a value.
func isUnsetPointer(v *front.Var, value *symex.Term) bool {
	if v == nil || v.Kind != front.Local || v.Type.Kind != front.Pointer {
		return false
	}
	return value.Is(0) || value.Op == symex.Unknown && v.Init == nil
}

// countsElements reports whether an allocation has only each bytes for every one
// of its elements.
func (s *sizes) countsElements(pointer *symex.Term, each, element int64) bool {
	o := pointer.Object
	bytes := s.machine.Eval(o.Bytes)
	if bytes.N /= each; !bytes.Decided() || bytes.N == 0 {
		return false
	}
	for _, e := range s.trace.Events {
		if t := threads.TransferOf(e); t != nil && t.Bytes >= 0 && (t.Arg(t.To).Target() == o || t.Arg(t.From).Target() == o) {
			if s.machine.Eval(t.Args[t.Bytes]) == (symex.Value{N: bytes.N * element, Quality: bytes.Quality}) {
				return true
			}
		}
	}
	return each == 1 && s.hasThreadEach(pointer, bytes.N, element) || s.isBound(pointer, bytes, element)
}

// isBound reports whether the code subscripts a pointer up to a number.
func (s *sizes) isBound(pointer *symex.Term, number symex.Value, element int64) bool {
	for x := range s.extents() {
		if x.Pointer != pointer || x.Size != element {
			continue
		}
		count := s.machine.Eval(x.Count)
		if x.Rows != nil {
			rows := s.machine.Eval(x.Rows)
			count = symex.Value{N: count.N * rows.N, Quality: max(count.Quality, rows.Quality)}
		}
		if count == number {
			return true
		}
	}
	return false
}

// hasThreadEach reports whether a launch gets the pointer, and has just enough
// threads for count items.
func (s *sizes) hasThreadEach(pointer *symex.Term, count, element int64) bool {
	return count > 1 && slices.ContainsFunc(s.launches, func(launch *threads.Launch) bool {
		if !slices.Contains(launch.Args, pointer) {
			return false
		}
		n := launch.Numbers()
		all := n.Grid[0].N * n.Block[0].N
		if n.Grid[0].N == 1 && count != all && count%element == 0 {
			// A single block is as large as many small counts, so it proves nothing about one that may be in bytes.
			return false
		}
		return n.Grid[0].Decided() && n.Block[0].Quality <= symex.Chosen && all-n.Block[0].N < count && count <= all
	})
}

// isContainerSize reports whether e is the size() of a library container whose
// elements are as large as those at hand.
func (s *sizes) isContainerSize(e front.Expr, element int64) bool {
	if v := front.VarOf(e); v != nil && v.Kind == front.Local && v.Init != nil && v.Type.IsConst() {
		e = v.Init
	}
	call, ok := front.Unparen(e).(*front.Call)
	if !ok || call.Func == nil || !call.Func.Model || call.Func.Name != "size" || call.Func.Class() == nil {
		return false
	}
	args := call.Func.Class().TemplateArgs
	if len(args) == 0 || args[0].Type == nil {
		return false
	}
	size, _ := s.u.SizeOf(args[0].Type)
	return size == element
}

func (s *sizes) checkTransfer(t *threads.Transfer) {
	written := t.Written(t.Bytes)
	if written == nil {
		s.checkWidth(t)
		return
	}
	s.machine.Enter(t.Event)
	bytes := s.machine.Eval(t.Args[t.Bytes])
	for _, arg := range [...]int{t.To, t.From} {
		if arg < 0 {
			arg = symbolArray(t)
		}
		of := pointee(t.Written(arg)).Element()
		element, sized := s.u.SizeOf(of)
		o := t.Arg(arg).Target()
		if s.reported[o] {
			return
		}
		if sizeof := sizeOfPointer(written, of); sizeof != nil && sized && !copiesPointers(t) {
			// Elements as large as a pointer hide the mistake, unless sizeof(p) is the whole size of a longer array.
			if element != pointerSize || isWholeSize(sizeof, written) && s.larger(o, element) {
				s.reportPointer(t.Event, sizeof, of)
				return
			}
		}
		if sized && element > 1 && sameElements(t) && s.isCount(t.Event, written, t.Args[t.Bytes], element) {
			s.reportCount(t.Event, written, of)
			return
		}
		if t.Arg(arg) == nil || !bytes.Decided() {
			continue
		}
		isCount := func() bool {
			return s.isLength(bytes, t.Args[arg], element) || sameElements(t) && s.isScaledBeside(t, bytes, of)
		}
		if sized && element > 1 && (s.isContainerSize(written, element) || !s.mayBeBytes(written, 0) && isCount()) {
			s.reportCount(t.Event, written, of)
			return
		}
		if sizeof, size := s.sizeOfNarrower(written, of); sizeof != nil && sameElements(t) &&
			s.isLength(symex.Value{N: bytes.N / size, Quality: bytes.Quality}, t.Args[arg], element) {
			s.reportType(t.Event, sizeof, of)
			return
		}
		if o != nil && s.overflows(t, arg, bytes, o) {
			return
		}
	}
}

// isScaledBeside reports whether another transfer of such elements multiplies the same number by their size:
//
//	cudaMemcpy(a, hostA, n * sizeof(float), kind);
//	cudaMemcpy(b, hostB, n, kind);
func (s *sizes) isScaledBeside(t *threads.Transfer, number symex.Value, of *front.Type) bool {
	const reach = 40 // events
	element, _ := s.u.SizeOf(of)
	near := s.trace.Events[max(0, t.Index-reach):min(len(s.trace.Events), t.Index+reach)]
	return number.Quality == symex.Guessed && of.IsArithmetic() && slices.ContainsFunc(near, func(e *symex.Event) bool {
		other := threads.TransferOf(e)
		if other == nil || other.Bytes < 0 || other.To < 0 || other.Written(other.Bytes) == nil || e.Site != t.Site {
			return false
		}
		isAlike := pointee(other.Written(other.To)).Element().Kind == of.Kind && sameInputs(other.Args[other.Bytes], t.Args[t.Bytes])
		return isAlike && s.mayBeBytes(other.Written(other.Bytes), 0) && s.machine.Eval(other.Args[other.Bytes]).N == number.N*element
	})
}

func copiesPointers(t *threads.Transfer) bool {
	return pointee(t.Written(t.To)).Element().Kind == front.Pointer || pointee(t.Written(t.From)).Element().Kind == front.Pointer
}

// checkWidth reports a copy in two dimensions whose width is the number of
// elements in a row, going by one of its pitches.
func (s *sizes) checkWidth(t *threads.Transfer) {
	const width = 4 // the pitches follow their pointers
	written, of := t.Written(width), pointee(t.Written(t.To)).Element()
	element, _ := s.u.SizeOf(of)
	if t.Bytes >= 0 || written == nil || element <= 1 || s.mayBeBytes(written, 0) {
		return
	}
	n := s.machine.Eval(t.Args[width])
	for _, pitch := range [...]int{t.To + 1, t.From + 1} {
		if n.Decided() && n.N > element && s.machine.Eval(t.Args[pitch]) == (symex.Value{N: n.N * element, Quality: n.Quality}) {
			s.reportCount(t.Event, written, of)
			return
		}
	}
}

// symbolArray returns the argument that names an array as a symbol, or -1.
func symbolArray(t *threads.Transfer) int {
	if arg := t.Symbol(); t.Written(arg) != nil && t.Written(arg).Type().Kind == front.Array && t.Arg(arg).Target() != nil {
		return arg
	}
	return -1
}

// sameElements reports whether a transfer is not between different types, where
// the size of either may be meant.
func sameElements(t *threads.Transfer) bool {
	return min(t.To, t.From) < 0 && t.Symbol() < 0 || pointee(t.Written(t.To)).Element().Kind == pointee(t.Written(t.From)).Element().Kind
}

func (s *sizes) larger(o *symex.Object, element int64) bool {
	return o != nil && o.Bytes != nil && !o.Bytes.Is(element)
}

// isLength reports whether a number is how many elements a pointer leads to.
func (s *sizes) isLength(number symex.Value, pointer *symex.Term, element int64) bool {
	if o := pointer.Target(); o != nil && o.Bytes != nil {
		return pointer.Object == o && number.N > 0 && s.machine.Eval(o.Bytes) == symex.Value{N: number.N * element, Quality: number.Quality}
	}
	return number.Quality == symex.Guessed && (s.hasThreadEach(pointer, number.N, element) || s.isBound(pointer, number, element))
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
		f = s.u.Warnf(at, "%s covers %d bytes, but '%s' has only %d", t.Func.Name, bytes.N, s.u.Spelled(t.Written(arg)), size.N)
	case size.Quality == symex.Guessed && size.N > 0 && bytes.N%size.N == 0 && bytes.N/size.N <= 16 && sameInputs(o.Bytes, t.Args[t.Bytes]):
		f = s.u.Warnf(at, "%s covers %d times as many bytes as '%s' has", t.Func.Name, bytes.N/size.N, s.u.Spelled(t.Written(arg)))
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

func (s *sizes) reportPointer(e *symex.Event, sizeof *front.Unevaluated, element *front.Type) {
	f := s.u.Warnf(sizeof.Pos(), "'%s' is the size of a pointer, but %s needs that of the '%s' data", s.u.Spelled(sizeof), e.Func.Name, element.Unqualified())
	threads.NoteCalls(f, e)
}

func (s *sizes) reportType(e *symex.Event, sizeof *front.Unevaluated, element *front.Type) {
	f := s.u.Warnf(sizeof.Pos(), "'%s' is less than the size of a '%s', so %s covers only a part of the elements", s.u.Spelled(sizeof), element.Unqualified(), e.Func.Name)
	threads.NoteCalls(f, e)
}

func (s *sizes) reportCount(e *symex.Event, count front.Expr, element *front.Type) {
	f := s.u.Warnf(count.Pos(), "'%s' is a number of '%s' elements, but %s takes bytes", s.u.Spelled(count), element.Unqualified(), e.Func.Name)
	scaled := " * sizeof(" + element.Unqualified().String() + ")"
	if _, isSum := count.(*front.Binary); isSum {
		f.Fix(unit.Unsafe, "multiply by the size of an element", unit.InsertBefore(count.Pos(), "("), unit.InsertAfter(count.End(), ")"+scaled))
	} else {
		f.Fix(unit.Unsafe, "multiply by the size of an element", unit.InsertAfter(count.End(), scaled))
	}
	threads.NoteCalls(f, e)
}
