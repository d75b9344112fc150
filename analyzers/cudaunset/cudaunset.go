// Package cudaunset finds GPU memory that is used before it is allocated or filled.
package cudaunset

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
	Name:     "cudaunset",
	Doc:      doc,
	Requires: []*analysis.Analyzer{unit.Analyzer, threads.Analyzer},
	Run:      run,
}

func run(pass *analysis.Pass) (any, error) {
	if _, err := threads.Each(front.HostSide, checkHosts)(pass); err != nil {
		return nil, err
	}
	return threads.Each(front.DeviceSide, checkKernels)(pass)
}

func checkHosts(u *unit.Reading, info *threads.Info) {
	for _, trace := range info.Host() {
		checkHost(u, info, trace)
	}
}

func checkKernels(u *unit.Reading, info *threads.Info) {
	for _, kernel := range info.Kernels() {
		checkShared(u, kernel.Trace())
	}
}

func checkHost(u *unit.Reading, info *threads.Info, trace *symex.Trace) {
	launches := map[*symex.Event]*threads.Launch{}
	for _, launch := range info.LaunchesIn(trace) {
		launches[launch.Event] = launch
	}
	empty := map[*symex.Object]bool{} // allocated, and given to nothing since
	reported := map[*front.Var]bool{}
	unallocated := func(e *symex.Event, arg int) {
		if v := neverSet(e, arg); v != nil && !reported[v] {
			reported[v] = true
			f := u.Warnf(threads.Operand(e, arg).Pos(), "'%s' is given to %s, but no memory has been allocated for it", v.Name, e.Func.Name)
			threads.NoteCalls(f.Notef(v.Pos, "declared here"), e)
		}
	}
	unfilled := func(e *symex.Event, arg int) *unit.Finding {
		o, at := e.Args[arg].Target(), threads.Operand(e, arg)
		if !empty[o] || o.Kept {
			return &unit.Finding{}
		}
		return threads.NoteOrigin(u.Warnf(at.Pos(), "%s reads '%s', which nothing has filled since it was allocated", e.Func.Name, u.Spelled(at)), o)
	}
	for _, e := range trace.Events {
		switch t := threads.TransferOf(e); {
		case e.Kind == symex.Hidden && e.Instr.Op == ir.Opaque:
			return
		case strings.Contains(symex.Runtime(e.Func), "Graph") || strings.Contains(symex.Runtime(e.Func), "Capture"):
			clear(empty) // a graph runs its nodes in an order of its own
		case t != nil:
			for _, arg := range [...]int{t.To, t.From} {
				if arg >= 0 && (t.Bytes < 0 || !t.Args[t.Bytes].Is(0)) {
					unallocated(e, arg)
				}
			}
			if t.From >= 0 && e.Loop == nil {
				unfilled(e, t.From)
			}
		case e.Kind == symex.Launch:
			for _, use := range launches[e].Uses() {
				if use.Field != nil || !isUnconditional(use.Access) {
					continue
				}
				if unallocated(e, use.Arg); empty[use.Pointer.Target()] && onlyReads(launches[e], use) {
					unfilled(e, use.Arg).Notef(use.Access.Node.Pos(), "read here")
				}
			}
		}
		if len(empty) > 0 {
			for _, given := range append([]*symex.Term{e.Addr, e.Value}, e.Args...) {
				given.Walk(func(t *symex.Term) bool { delete(empty, t.Object); return true })
			}
		}
		if o := e.Result.Target(); e.Kind == symex.Call && o != nil && o.Storage == ir.DeviceHeap && symex.Runtime(e.Func) != "" {
			empty[o] = true
		}
	}
}

// neverSet returns the local pointer that an argument names, if nothing or only null has been put into it.
func neverSet(e *symex.Event, arg int) *front.Var {
	if e.Written(arg) == nil {
		return nil
	}
	v, value := front.VarOf(front.Uncast(e.Written(arg))), e.Args[arg]
	if v == nil || v.Kind != front.Local || !v.Automatic() || v.Type.Kind != front.Pointer {
		return nil
	}
	uninitialised := value.Origin == symex.Unset && value.Op == symex.Unknown && v.Init == nil && value.Of.Op == symex.Address
	// A pointer that is null in one instance, or for one caller, is not used there.
	alwaysUsed := e.Guard == nil && e.Site == nil && e.Kind != symex.Launch
	if uninitialised || value.Is(0) && isLiteral(v.Init) && alwaysUsed {
		return v
	}
	return nil
}

func isLiteral(e front.Expr) bool {
	_, is := front.Uncast(e).(*front.Literal)
	return is
}

// isUnconditional reports whether nothing but the bounds of the data stands before an access.
func isUnconditional(e *symex.Event) bool {
	for g := range e.Guard.All() {
		if g.Cause != symex.Assumed && g.Cond.Deps&(symex.OnThread|symex.OnBlock|symex.OnLoop) == 0 || g.Cond.Deps&(symex.OnData|symex.OnUnknown) != 0 {
			return false
		}
	}
	return true
}

// onlyReads reports whether a kernel reads or updates what it is given, and has no way to set it first.
func onlyReads(launch *threads.Launch, use threads.Use) bool {
	given := 0
	for _, arg := range launch.Args {
		if arg.Has(func(t *symex.Term) bool { return t.Object == use.Pointer.Target() }) {
			given++
		}
	}
	return given == 1 && use.Access.Instr.Type.IsArithmetic() && !slices.ContainsFunc(launch.Kernel.Trace().Events, func(e *symex.Event) bool {
		sets := e.Kind == symex.Write && !e.Update || e.Kind == symex.Atomic && (e.Value != nil || e.Compares)
		return e.Kind == symex.Hidden || sets && (e.Addr.Base == use.Access.Addr.Base || e.Addr.Base == nil)
	})
}

// checkShared reports a shared variable that a kernel reads or updates, but never sets.
func checkShared(u *unit.Reading, trace *symex.Trace) {
	var reads []*symex.Event
	set := map[*symex.Object]bool{}
	for _, e := range trace.Events {
		isShared := e.Addr != nil && e.Addr.Deps&symex.OnShared != 0
		switch o := e.Addr.Target(); {
		case e.Kind == symex.Hidden, isShared && o == nil:
			return
		case !isShared || set[o]:
		case needsOldValue(e):
			reads = append(reads, e)
		default:
			set[o] = true
		}
	}
	for _, e := range reads {
		// A template's argument may have switched the writes off, along with the use of what is read.
		mayBeUnused := e.Kind == symex.Read && (trace.Func.Pattern != nil || e.Site != nil)
		if o := e.Addr.Target(); !set[o] && !mayBeUnused && isUnconditional(e) && e.Instr.Type.IsArithmetic() {
			set[o] = true
			f := u.Warnf(e.Node.Pos(), "shared '%s' is read here, but the kernel never sets it", o.Var.Name)
			threads.NoteCalls(f.Notef(o.Var.Pos, "it starts with whatever an earlier block has left"), e)
		}
	}
}

// needsOldValue reports whether an access is a read, an update such as +=, or an atomic of that kind.
func needsOldValue(e *symex.Event) bool {
	switch e.Kind {
	case symex.Write:
		return e.Update
	case symex.Atomic:
		return e.Value == nil && !e.Compares
	}
	return e.Kind == symex.Read
}
