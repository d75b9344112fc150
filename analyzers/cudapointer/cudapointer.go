// Package cudapointer finds pointers that are used on the wrong side.
package cudapointer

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
	Name:     "cudapointer",
	Doc:      doc,
	Requires: []*analysis.Analyzer{unit.Analyzer, threads.Analyzer},
	Run:      threads.Each(front.HostSide, check),
}

func check(u *unit.Reading, info *threads.Info) {
	// The host can reach the memory of most of AMD's GPUs, and HIP code that copies nothing counts on it.
	level := unit.Warning
	if u.Options.GPU == front.HIP && !slices.ContainsFunc(info.Host(), copies) {
		level = unit.Strict
	}
	for _, trace := range info.Host() {
		checkHostAccesses(u, level, trace)
	}
	if len(info.Launches()) == 0 || info.Registers() || u.Options.UnifiedMemory {
		return
	}
	reported := map[*symex.Object]bool{}
	for _, launch := range info.Launches() {
		for _, use := range append(suspectUses(launch), innerUses(launch)...) {
			if o := use.Pointer.Target(); o == nil || !reported[o] && !launch.Asked(o) {
				reported[o] = true
				checkUse(u, launch, use)
			}
		}
	}
}

func copies(trace *symex.Trace) bool {
	return slices.ContainsFunc(trace.Events, func(e *symex.Event) bool { return strings.HasPrefix(symex.Runtime(e.Func), "Memcpy") })
}

// choosesSide reports whether an access is the host's arm of a helper that serves both sides, by a flag that is not known:
//
//	if (state.device < 0) memcpy(to, from, n); else cudaMemcpy(to, from, n, kind);
func choosesSide(e *symex.Event) bool {
	if e.Site == nil || e.Guard == nil || e.Guard.Instr == nil || e.Guard.Instr.Op != ir.If {
		return false
	}
	choice := e.Guard.Instr
	usesRuntime := func(arm []*ir.Instr) (found bool) {
		ir.Walk(arm, func(in *ir.Instr) bool {
			found = found || in.Op == ir.Launch || symex.Runtime(in.Func) != ""
			return !found
		})
		return found
	}
	inThen, inElse := slices.Contains(choice.Body, e.Instr), slices.Contains(choice.Else, e.Instr)
	return inThen && usesRuntime(choice.Else) || inElse && usesRuntime(choice.Body)
}

func checkHostAccesses(u *unit.Reading, level unit.Level, trace *symex.Trace) {
	reported := map[*symex.Object]bool{}
	for _, e := range trace.Events {
		if o := e.Addr.Target(); e.IsAccess() && o != nil && o.Storage == ir.DeviceHeap && !reported[o] && !e.Asked(o) && !choosesSide(e) {
			reported[o] = true
			verb := "reads"
			if e.Kind == symex.Write {
				verb = "writes"
			}
			threads.NoteCalls(threads.NoteOrigin(u.Reportf(level, e.Node.Pos(), "the host %s '%s', which is %s", verb, u.Spelled(e.Node), o), o), e)
		}
	}
}

func onHost(o *symex.Object) bool { return o != nil && o.Storage.Pageable() }

// suspectUses lists the pointers that a launch's kernel goes through. It spares
// the kernel's trace where all arguments are above suspicion, and takes a kernel
// without a body to use all its pointers.
func suspectUses(launch *threads.Launch) (uses []threads.Use) {
	for i, arg := range launch.Args[:min(len(launch.Args), len(launch.Func.Params))] {
		o, t := arg.Target(), launch.Func.Params[i].Type
		switch {
		case arg.Op != symex.With && arg.Var != symex.This && !onHost(o) && (o == nil || o.Storage != ir.DeviceStatic):
		case launch.Func.Body != nil:
			return launch.Uses()
		case t.Kind == front.Pointer && t.Elem.Kind != front.Void:
			uses = append(uses, threads.Use{Pointer: arg, Arg: i})
		}
	}
	return uses
}

// innerUses lists the host pointers in the structs that a launch gets by pointer.
func innerUses(launch *threads.Launch) []threads.Use {
	if !slices.ContainsFunc(launch.Func.Params, func(p *front.Var) bool { return p.Type.Kind == front.Pointer && p.Type.Elem.Kind == front.Record }) {
		return nil
	}
	return slices.DeleteFunc(launch.InnerUses(), func(use threads.Use) bool { return !onHost(use.Pointer.Target()) })
}

func checkUse(u *unit.Reading, launch *threads.Launch, use threads.Use) {
	at, o := threads.Operand(launch.Event, use.Arg), use.Pointer.Target()
	kernel := launch.Func.Name
	var f *unit.Finding
	switch {
	case use.Field == symex.This:
		if !onHost(o) && !isOwnObject(launch, use.Pointer) {
			return
		}
		f = u.Warnf(at.Pos(), "the lambda holds the host's 'this', which '%s' cannot follow on the device; capture *this or copies of the members", kernel)
	case use.Access != nil && isOwnObject(launch, use.Pointer):
		f = u.Warnf(at.Pos(), "'this' points to an object on the host, which '%s' cannot reach; pass a copy of it", kernel)
	case o != nil && o.Storage == ir.DeviceStatic:
		f = u.Warnf(at.Pos(), "the address of '%s' taken on the host is not its address on the device; ask the runtime for the symbol's address", o.Var.Name)
	case !onHost(o):
		return
	case use.Field != nil:
		f = u.Warnf(at.Pos(), "'%s' in this argument points to %s, which '%s' cannot reach", use.Field.Name, o, kernel)
	default:
		f = u.Warnf(at.Pos(), "'%s' points to %s, which '%s' cannot reach", u.Spelled(at), o, kernel)
	}
	if use.Access != nil {
		f.Notef(use.Access.Node.Pos(), "the kernel goes through it here")
	}
	if o != nil {
		threads.NoteOrigin(f, o)
	}
	threads.NoteCalls(f, launch.Event)
}

// isOwnObject reports whether pointer is the this of the traced method, in a
// class that does nothing to put its objects in managed memory.
func isOwnObject(launch *threads.Launch, pointer *symex.Term) bool {
	class := launch.Host.Func.Class()
	return pointer.Op == symex.Input && pointer.Var == symex.This && class != nil && !allocatesItself(class)
}

func allocatesItself(class *front.Class) bool {
	for _, method := range class.Methods {
		if method.Name == "operator new" {
			return true
		}
	}
	for _, base := range class.Bases {
		if base.Type.Class == nil || allocatesItself(base.Type.Class) {
			return true
		}
	}
	return class.Partial
}
