// Package cudabounds finds kernels that index past the memory that a launch gives them.
package cudabounds

import (
	_ "embed"
	"slices"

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
	Name:     "cudabounds",
	Doc:      doc,
	Requires: []*analysis.Analyzer{unit.Analyzer, threads.Analyzer},
	Run:      threads.EachWithKernels(check),
}

func check(u *unit.Reading, info *threads.Info) {
	for _, kernel := range info.Kernels() {
		hasShared := slices.ContainsFunc(kernel.Trace().Events, isShared)
		overruns := false
		for _, setup := range kernel.Setups() {
			if hasShared {
				checkShared(u, kernel, setup)
			}
			overruns = checkLastBlock(u, kernel, setup) || checkSplitIndex(u, kernel, setup) || overruns
		}
		if !overruns && !checkUntested(u, kernel) {
			checkGuards(u, kernel)
		}
	}
}

func isShared(e *symex.Event) bool { return e.IsAccess() && e.Addr.Deps&symex.OnShared != 0 }

// checkShared runs threads through the kernel and reports an exact address that
// lies outside its shared array.
func checkShared(u *unit.Reading, kernel *threads.Kernel, setup *threads.Setup) {
	trace := kernel.Trace()
	m, plan := trace.Machine(&setup.Scenario), trace.Plan(isShared)
	reported := map[*symex.Object]bool{}
	var thread threads.Thread
	plan.Visit = func(e *symex.Event) {
		addr := m.Eval(e.Addr)
		object, offset := trace.Locate(addr.N)
		if addr.Quality > symex.Chosen {
			object = e.Addr.Target()
		}
		if object == nil || object.Storage != ir.Shared || reported[object] {
			return
		}
		size := setup.Bytes
		if object.Bytes != nil {
			size = m.Eval(object.Bytes)
		} else if !object.Dynamic || !e.Instr.Type.Known() && size != (symex.Value{}) {
			return
		}
		missing := object.Dynamic && size == symex.Value{}
		outside := addr.Quality <= symex.Chosen && size.Quality <= symex.Chosen && e.Size > 0 && (offset < 0 || offset+e.Size > size.N)
		inRow, rowLength := placeInRow(m, e, object)
		given := bytesPerThread(setup, e)
		perThread := object.Dynamic && (0 < given && given < e.Size || bytePerElement(setup, e))
		if !missing && !outside && !perThread && inRow < rowLength || !surely(m, e.Guard, missing || perThread) {
			return
		}
		reported[object] = true
		if !missing && !outside && !perThread {
			f := u.Warnf(e.Node.Pos(), "%s takes element %d of a row of shared '%s', which has %d in each", thread, inRow+setup.First, object.Var.Name, rowLength)
			setup.NoteLaunch(threads.NoteCalls(f.Notef(object.Var.Pos, "declared here"), e))
		} else if perThread && !outside {
			share := "each element one byte"
			if given == 1 {
				share = "each thread one byte"
			} else if given > 1 {
				share = "each thread " + threads.Count(given, "byte")
			}
			u.Warnf(setup.Launch.Configuration(2).Pos(), "the launch gives %s of shared memory, but '%s' takes %d", share, kernel.Func.Name, e.Size).
				Notef(e.Node.Pos(), "used here")
		} else if missing {
			u.Warnf(setup.Launch.Configuration(2).Pos(), "'%s' is launched with no dynamic shared memory, but uses extern __shared__ '%s'", kernel.Func.Name, object.Var.Name).
				Notef(e.Node.Pos(), "used here")
		} else {
			reportShared(u, setup, e, thread, object, offset, size.N)
		}
	}
	sample := setup.Sample()
	for i := range sample {
		// The first and the last thread are run far, to find the end of a long loop.
		far := i == 0 || i == len(sample)-1
		plan.Budget = 1500
		if far {
			plan.Budget = 30_000
		}
		plan.Iterations = func(loop *symex.Loop, again symex.Verdict) int {
			switch {
			case again > symex.Likely || loop.Deps()&symex.OnInput != 0 && again > symex.Certain:
				return 1
			case far:
				return 1100
			}
			return 3
		}
		if thread = sample[i]; thread.Sure && (setup.Known || i == 0) {
			m.Start(thread.Index, [3]int64{})
			m.Run(plan)
		}
	}
}

// placeInRow returns the second subscript of s[row][column] and its bound, if
// both differ between threads. With a fixed row, code may treat s as flat on purpose.
func placeInRow(m *symex.Machine, e *symex.Event, object *symex.Object) (column, length int64) {
	element, ok := e.Node.(*front.Index)
	if !ok || e.Addr.Op != symex.Element || e.Addr.X.Deps&symex.OnThread == 0 || e.Addr.Y.Deps&symex.OnThread == 0 || e.Size == 0 {
		return 0, 1
	}
	row, offset := element.X.Type(), m.Eval(e.Addr.Y)
	if row.Kind != front.Array || row.Len < 1 || object.Dynamic || offset.Quality > symex.Chosen {
		return 0, 1
	}
	return offset.N, row.Len
}

// bytesPerThread returns the k of a dynamic array of blockDim.x * k bytes, if e indexes that with threadIdx.x. Otherwise it returns 0.
func bytesPerThread(setup *threads.Setup, e *symex.Event) int64 {
	if setup.Launch == nil || setup.Known || e.Addr.Op != symex.Element || !e.Instr.Type.Known() {
		return 0
	}
	bytes, width, index := setup.Launch.Config.Bytes.Bare(), setup.Launch.Config.Block[0].Bare(), e.Addr.Y.Bare()
	switch {
	case index.Op != symex.ThreadIdx || index.N != 0:
		return 0
	case bytes == width:
		return 1
	case bytes.Op == symex.Mul && bytes.X.Bare() == width && bytes.Y.Op == symex.Const && e.Guard == entryOf(e):
		return bytes.Y.N
	}
	return 0
}

// entryOf returns the part of an event's guard that is the same for all threads.
func entryOf(e *symex.Event) *symex.Guard {
	entry := e.Guard
	for g := range e.Guard.All() {
		if g.Cond.Deps&symex.Varying != 0 {
			entry = g.Parent
		}
	}
	return entry
}

// bytePerElement reports whether the size of the dynamic array is the very number
// that bounds the subscript of e.
func bytePerElement(setup *threads.Setup, e *symex.Event) bool {
	return setup.Launch != nil && e.Size > 1 && setup.Bytes.Quality > symex.Chosen && slices.ContainsFunc(threads.Bounds(e), func(n *symex.Term) bool {
		passed := setup.Launch.Passed(n)
		return passed != nil && passed.Bare() == setup.Launch.Config.Bytes.Bare()
	})
}

// surely reports whether the thread gets past g in a launch with enough work.
// A guess may have helped only where it bounds the index in the whole grid, or,
// if any access will do, the index in the block.
func surely(m *symex.Machine, g *symex.Guard, anyAccess bool) bool {
	for part := range g.All() {
		verdict, deps := m.Passes(part), part.Cond.Deps
		switch {
		case verdict > symex.Possible:
			return false
		case verdict <= symex.Likely && m.Eval(part.Cond).Quality <= symex.Chosen:
		case deps&symex.Varying == 0 && part.Cause != symex.Branch:
			// A test such as mode == 0 picks a mode, and does not bound a size.
		case part.Cond.Op == symex.Equal && part.Cond.X.Bare().Origin == symex.Parameter && (part.Cond.Y.Is(0) || part.Cond.Y.Is(1)):
		case verdict == symex.Likely && (deps&symex.OnBlock != 0 || anyAccess && deps&(symex.OnThread|symex.OnLoop) != 0):
		case verdict == symex.Likely && deps&(symex.Varying|symex.OnLoop) == symex.OnLoop && m.FirstIteration():
		default:
			return false
		}
	}
	return true
}

func reportShared(u *unit.Reading, setup *threads.Setup, e *symex.Event, thread threads.Thread, object *symex.Object, offset, size int64) {
	verb := [...]string{"reads", "writes", "updates"}[e.Kind]
	var f *unit.Finding
	if offset < 0 {
		f = u.Warnf(e.Node.Pos(), "%s %s before the start of shared '%s'", thread, verb, object.Var.Name)
	} else if offset%e.Size != 0 || size%e.Size != 0 {
		f = u.Warnf(e.Node.Pos(), "%s %s up to byte %d of shared '%s', which has %s", thread, verb, offset+e.Size, object.Var.Name, threads.Count(size, "byte"))
	} else {
		f = u.Warnf(e.Node.Pos(), "%s %s element %d of shared '%s', which has %s", thread, verb, offset/e.Size+setup.First, object.Var.Name, threads.Count(size/e.Size, "element"))
	}
	if object.Dynamic {
		f.Notef(setup.Launch.Configuration(2).Pos(), "the launch gives it %s", threads.Count(size, "byte"))
	} else {
		f.Notef(object.Var.Pos, "declared here")
	}
	setup.NoteLaunch(threads.NoteCalls(f, e))
}
