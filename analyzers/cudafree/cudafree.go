// Package cudafree finds GPU memory that is freed wrongly, or used once it is freed.
package cudafree

import (
	_ "embed"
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
	Name:     "cudafree",
	Doc:      doc,
	Requires: []*analysis.Analyzer{unit.Analyzer, threads.Analyzer},
	Run:      threads.Each(front.HostSide, check),
}

func check(u *unit.Reading, info *threads.Info) {
	for _, trace := range info.Host() {
		c := &checker{u: u, trace: trace, freed: map[*symex.Term][]*symex.Event{}}
		for _, e := range trace.Events {
			c.step(e)
		}
	}
	checkCopies(u, info)
}

type checker struct {
	u     *unit.Reading
	trace *symex.Trace
	// freed holds the calls so far that free each pointer.
	freed map[*symex.Term][]*symex.Event
}

// family is a way to release memory.
type family uint8

const (
	notRelease family = iota
	byLibrary         // free or delete
	byFree
	byFreeHost
)

func familyOf(e *symex.Event) family {
	if e.Kind != symex.Call || len(e.Args) == 0 {
		return notRelease
	}
	switch symex.Runtime(e.Func) {
	case "Free", "FreeAsync":
		return byFree
	case "FreeHost", "HostFree":
		return byFreeHost
	}
	if e.Func == nil || e.Func.Name == "free" {
		return byLibrary
	}
	return notRelease
}

func nameOf(e *symex.Event) string {
	if e.Func == nil {
		return "delete"
	}
	return e.Func.Name
}

func (c *checker) step(e *symex.Event) {
	switch {
	case familyOf(e) != notRelease:
		c.release(e)
	case e.IsAccess():
		c.use(e, e.Addr, e.Node)
	case e.Kind == symex.Launch, threads.TransferOf(e) != nil:
		for i, arg := range e.Args {
			c.use(e, arg, threads.Operand(e, i))
		}
	case symex.Runtime(e.Func) == "GraphLaunch":
		clear(c.freed) // a graph allocates at the same addresses each time
	case e.Kind == symex.Hidden:
		// Unseen code may have stored a new pointer where one was loaded from.
		for pointer := range c.freed {
			if pointer.Op != symex.Address && pointer.Op != symex.Input {
				delete(c.freed, pointer)
			}
		}
	}
}

// source returns the pointer that an address is certainly derived from, or nil.
func source(addr *symex.Term) *symex.Term {
	for addr.Op == symex.Element || addr.Op == symex.FieldAddr {
		addr = addr.X
	}
	if addr != addr.Base || addr.Deps&(symex.OnLoop|symex.OnUnknown) != 0 {
		return nil
	}
	// What is stored in an element of an array is not followed.
	for t := addr; t.Op == symex.Load || t.Op == symex.Field; t = t.X {
		for t.X.Op == symex.FieldAddr {
			t = t.X
		}
		if t.Op != symex.Field && t.X.Base != t.X {
			return nil
		}
		if o := t.X.Object; o != nil && (o.Storage != ir.Static || o.Var == nil || o.Var.Type.Kind == front.Array) {
			return nil
		}
	}
	return addr
}

func (c *checker) earlierRelease(e *symex.Event, pointer *symex.Term) *symex.Event {
	for _, earlier := range c.freed[pointer] {
		if symex.Together(earlier, e) {
			return earlier
		}
	}
	return nil
}

func (c *checker) use(e *symex.Event, addr *symex.Term, at front.Node) {
	pointer := source(addr)
	if earlier := c.earlierRelease(e, pointer); earlier != nil && (familyOf(earlier) != byLibrary || !e.IsAccess()) {
		f := c.u.Warnf(at.Pos(), "'%s' is used after %s has freed its memory", c.u.Spelled(at), nameOf(earlier))
		threads.NoteCalls(f.Notef(earlier.Node.Pos(), "freed here"), e)
		delete(c.freed, pointer)
	}
}

func (c *checker) release(e *symex.Event) {
	addr, at := e.Args[0], threads.Operand(e, 0)
	o := addr.Target()
	if right := c.rightRelease(e, o); right != "" {
		f := c.u.Warnf(e.Node.Pos(), "%s is given %s, which %s", nameOf(e), o, right)
		threads.NoteCalls(threads.NoteOrigin(f, o), e)
		return
	}
	if familyOf(e) == byLibrary {
		if addr.Op == symex.Address {
			c.freed[addr] = append(c.freed[addr], e)
		}
		return
	}
	if addr.Op == symex.Element && addr.X.Op == symex.Address && addr.Y.Op == symex.Const && addr.Z.Op == symex.Const && addr.Y.N != 0 {
		f := c.u.Warnf(at.Pos(), "'%s' points %d bytes from the start of its allocation, which is what %s needs", c.u.Spelled(at), addr.Y.N*addr.Z.N, nameOf(e))
		threads.NoteCalls(threads.NoteOrigin(f, o), e)
	}
	if source(addr) != addr {
		return
	}
	if earlier := c.earlierRelease(e, addr); earlier != nil {
		f := c.u.Warnf(e.Node.Pos(), "'%s' is freed a second time", c.u.Spelled(at))
		threads.NoteCalls(f.Notef(earlier.Node.Pos(), "first freed here"), e)
	} else if o != nil && c.repeats(e, o) {
		f := c.u.Warnf(e.Node.Pos(), "'%s' is freed in every iteration, but allocated once before the loop", c.u.Spelled(at))
		threads.NoteCalls(threads.NoteOrigin(f, o), e)
	}
	c.freed[addr] = append(c.freed[addr], e)
}

// repeats reports whether a loop that does not allocate o goes round again after e.
func (c *checker) repeats(e *symex.Event, o *symex.Object) bool {
	loop := e.Loop
	if loop == nil || loop.Once || !loop.Again.Implies(e.Guard) {
		return false
	}
	for _, inside := range c.trace.Events[loop.Begin:e.Index] {
		if inside.Result.Target() == o {
			return false
		}
	}
	m := c.trace.Machine(&symex.Scenario{})
	plan, visits := c.trace.Plan(func(other *symex.Event) bool { return other == e }), 0
	plan.Budget, plan.Iterations = 10_000, func(l *symex.Loop, _ symex.Verdict) int {
		if l == loop {
			return 2
		}
		return 1
	}
	plan.Visit = func(*symex.Event) {
		if m.Holds(e.Guard, nil) <= symex.Possible {
			visits++
		}
	}
	return m.Run(plan) && visits > 1
}

// rightRelease says how o must be released if e is the wrong way, and otherwise "".
func (c *checker) rightRelease(e *symex.Event, o *symex.Object) string {
	free, freeHost, hip := "cudaFree", "cudaFreeHost", c.u.Options.GPU == front.HIP
	if o != nil && o.Node != nil && symex.Runtime(front.Callee(o.Node)) != "" {
		hip = hip || strings.HasPrefix(front.Callee(o.Node).Name, "hip")
	}
	if hip {
		free, freeHost = "hipFree", "hipHostFree"
	}
	switch by := familyOf(e); {
	case o == nil || e.Asked(o):
	case o.Owned && (by != byLibrary || o.Storage == ir.DeviceHeap):
		return "its container releases"
	case (o.Storage == ir.DeviceHeap || o.Storage == ir.Managed && o.Var == nil) && by != byFree:
		return "only " + free + " releases"
	case o.Storage == ir.Pinned && (by == byLibrary || by == byFree && !hip): // hipFree takes pinned memory too
		return "only " + freeHost + " releases"
	case by == byLibrary:
	case o.Storage == ir.Malloc:
		return "only free releases"
	case o.Storage == ir.New:
		return "only delete releases"
	case o.Var != nil && o.Storage != ir.Elsewhere:
		return "was never allocated"
	}
	return ""
}
