package symex

import (
	"iter"
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/engine/effects"
	"github.com/hpcvet/hpcvet/internal/ir"
)

// Trace is what one function does, callees included.
type Trace struct {
	Func   *front.Func
	Params []*Term // the Input that each parameter starts with
	This   *Term
	Events []*Event
	// Results holds what the function may return, and Last is the way on which it ends.
	Results []*Term
	Last    *Way
	// Inlined holds the functions whose bodies were followed.
	Inlined map[*front.Func]bool
	// CalledFirst holds the functions without arguments that were called while no other thread ran.
	CalledFirst map[*front.Func]bool
	// Axes holds the axes of threadIdx and blockIdx that the code mentions.
	ThreadAxes, BlockAxes [3]bool
	// Steps measures the work that the trace took.
	Steps int
	// IsCut is set if it met its budget, or code that was not understood.
	IsCut bool

	terms *terms
	// All machines share one memo, whose entries are dated by one clock.
	memo  []memo
	clock uint32
}

// Kind is the kind of an event.
type Kind uint8

const (
	Read Kind = iota
	Write
	Atomic
	Escape   // Addr is handed to code that may write through it
	Barrier  // of the whole block
	WarpSync // of the threads of one warp or tile
	Hidden   // code that was not followed, and may synchronise
	Call     // of a library function
	Launch
	Repeat // the start of Loop

	// The rest are only in a trace with Options.Constructs.

	Begin  // of the construct that Scope is
	End    // of the construct or loop that Scope is
	Step   // another instruction about threads or devices, whose operands X and Y are Addr and Value
	Invoke // a call that was not followed
	Throw  // an exception is thrown in a construct
	Set    // the Tracked variable at Addr may get a value, which is Value if that is known
	Change // what is at Addr is set by no access of the program's own
)

// Event is one step of a trace.
type Event struct {
	Kind  Kind
	Index int // in Trace.Events
	Node  front.Node
	Guard *Guard // when it happens
	Site  *Site  // the call that it happens in; nil in the traced function
	Loop  *Loop  // the innermost loop around it, or the one that it starts

	Addr, Value      *Term // Value is what a write stores, or the variable that a copy takes
	Size             int64 // bytes of an access, or threads of a tile that waits; 0 if unknown
	Volatile, Update bool  // Update marks the write of x += y or x++
	Compares         bool  // it is a compare-and-swap

	Func     *front.Func // the library function or kernel
	Args     []*Term
	Result   *Term
	Receiver *Term   // the object of a library method on the device
	Config   *Config // of a launch

	Instr *ir.Instr // that it comes from
	Scope *Scope    // the innermost around it, or the one that it begins or ends
	Way   *Way
	Moves []Move // the Items of Instr
	// Effects is what the callee of an Invoke may do, and Loans the memory that it can reach.
	Effects *effects.Summary
	Loans   []Loan
	// Unset holds the arguments of an Invoke that point to numbers which nothing has given a value.
	Unset ir.ArgSet
}

// IsAccess reports whether the event reads or writes memory.
func (e *Event) IsAccess() bool { return e.Kind <= Atomic }

// Written returns the argument of a call or launch as it is written, or nil.
func (e *Event) Written(arg int) front.Expr {
	args := e.Instr.Written
	if call, ok := e.Node.(*front.Call); ok && e.Config == nil && (e.Instr.Op != ir.Call || !isFortran(call)) {
		args = call.Args
	}
	if 0 <= arg && arg < len(args) {
		return args[arg]
	}
	return nil
}

// isFortran reports whether a call's arguments may have keywords, and so another order than its parameters.
func isFortran(call *front.Call) bool { return call.Func != nil && call.Func.Fortran != nil }

// Asked reports whether e happens only after unseen code was asked about o, as
// when a program finds out at run time which side a pointer belongs to.
func (e *Event) Asked(o *Object) bool {
	if o == nil || len(o.answers) == 0 {
		return false
	}
	for g := range e.Guard.All() {
		if g.Cause != Assumed && g.Cond.Has(func(t *Term) bool { return slices.Contains(o.answers, t) }) {
			return true
		}
	}
	return false
}

// Config is the configuration of a launch, with its defaults filled in.
type Config struct {
	Grid, Block   [3]*Term
	Bytes, Stream *Term
	// Written holds the grid, the block, the bytes and the stream, as far as they are given.
	Written []front.Expr
}

// Site is a call whose body was followed.
type Site struct {
	Parent *Site
	Node   front.Node
	Func   *front.Func
	Args   []*Term
	In     *Scope
	depth  int
}

// Depth returns the number of calls that lead to s.
func (s *Site) Depth() int {
	if s == nil {
		return 0
	}
	return s.depth
}

// Written returns the call of the function in whose text s lies: s itself, unless it is that of a lambda.
func (s *Site) Written() *Site {
	for s != nil && s.Func.Kind == front.LambdaBody {
		s = s.Parent
	}
	return s
}

// Meet returns the nodes that stand for a and b in the innermost function that
// holds both: the events themselves, or the calls that lead to them.
func Meet(a, b *Event) (inA, inB front.Node) {
	inA, inB = a.Node, b.Node
	for s, t := a.Site, b.Site; s != t; {
		if s.Depth() >= t.Depth() {
			inA, s = s.Node, s.Parent
		} else {
			inB, t = t.Node, t.Parent
		}
	}
	return inA, inB
}

// Loop is one loop of a trace. Its events are Events[Begin:End], of which the
// first is its Repeat.
type Loop struct {
	Node       front.Stmt
	Parent     *Loop
	Begin, End int
	Phis       []*Term
	// Entry holds when the loop is reached, and Again when an iteration is
	// followed by another. Once is set if none ever is.
	Entry, Again *Guard
	Once         bool
	// Short is set if something other than its first test may end it.
	Short bool
	Scope *Scope
	// Back is the way on which an iteration is followed by another, or nil.
	Back *Way
	// Exits are the ways on which it is left.
	Exits []*Way

	born, ended int
	changing    []*cell // that have a Phi
	// spoilt is set if this run will be thrown away, which needs mayRunAgain.
	mayRunAgain, spoilt bool
}

// Deps returns what the number of iterations depends on.
func (l *Loop) Deps() (deps Deps) {
	for g := range l.Again.Since(l.Entry) {
		deps |= g.Cond.Deps
	}
	return deps &^ OnShared
}

// Contains reports whether e happens inside the loop.
func (l *Loop) Contains(e *Event) bool { return l.Begin <= e.Index && e.Index < l.End }

// Tests reports whether e is a part of the test at the head of the loop.
func (l *Loop) Tests(e *Event) bool {
	for g := range l.Again.Since(l.Entry) {
		isHead := g.Instr != nil && g.Instr.Op == ir.While && e.Loop == l
		if isHead && e.Node != nil && g.Node.Pos() <= e.Node.Pos() && e.Node.Pos() <= g.Node.End() {
			return true
		}
	}
	return false
}

// Scope is a loop or a construct as it runs once.
type Scope struct {
	Parent *Scope
	Instr  *ir.Instr // nil for the team of Options.InTeam
	Loop   *Loop     // if it is one
	// X, Y and Z are the operands of Instr.
	X, Y, Z *Term
	// Concurrent is the innermost scope, itself included, that other code may run beside.
	Concurrent *Scope
	// MovesData is set if a device's data is mapped or copied in it.
	MovesData bool
	// HoldsSteps is set if a construct or a step is in it.
	HoldsSteps bool
	Begin      int // the index of its first event

	born, milestones int
}

// Within reports whether s is outer or lies inside it. s may be nil.
func (s *Scope) Within(outer *Scope) bool {
	for s != nil && s != outer {
		s = s.Parent
	}
	return s != nil
}

// Team returns the innermost group of threads, teams or a device that runs s, or nil. s may be nil.
func (s *Scope) Team() *Scope {
	for s != nil && s.Instr != nil && s.Instr.Op != ir.Parallel {
		s = s.Parent
	}
	return s
}

// Move is an item of an instruction, with its operands worked out.
type Move struct {
	*ir.Item
	Addr, Length *Term
	Size         *Term // of an element of a section, if its type tells
}

// Loan is memory that a callee is given, through an argument or else -1.
type Loan struct {
	Addr *Term
	Use  effects.Use
	Arg  int
}

// Way is a stretch of a trace that is entered only at its start. Only branches
// that hold a construct or a step have ways of their own.
type Way struct {
	from []*Way
	same *Way
}

// From returns the ways that lead to w. They end before it begins.
func (w *Way) From() []*Way { return w.from }

// Own returns the way that w has turned out to be a part of, or else w.
func (w *Way) Own() *Way {
	for w != nil && w.same != nil {
		w = w.same
	}
	return w
}

// Cause says why only some executions get past a condition.
type Cause uint8

const (
	Branch  Cause = iota // the others take another way
	Exit                 // the others have returned from the traced function
	Assumed              // the others have failed an assertion or stopped the program
)

// Guard is a conjunction of conditions. The nil Guard always holds.
type Guard struct {
	Parent *Guard
	Cond   *Term
	Node   front.Node // where the condition is written
	Cause  Cause
	Instr  *ir.Instr // the If, While or Switch that asks, if one does
	In     *Scope
	depth  int
}

func (g *Guard) size() int {
	if g == nil {
		return 0
	}
	return g.depth
}

// Since yields the conditions that g adds to an ancestor, innermost first.
func (g *Guard) Since(ancestor *Guard) iter.Seq[*Guard] {
	return func(yield func(*Guard) bool) {
		for at := g; at.size() > ancestor.size() && yield(at); at = at.Parent {
		}
	}
}

// All yields the conditions of g, innermost first.
func (g *Guard) All() iter.Seq[*Guard] { return g.Since(nil) }

// Common returns the conditions that a and b start with.
func Common(a, b *Guard) *Guard {
	for a != b {
		if a.size() >= b.size() {
			a = a.Parent
		} else {
			b = b.Parent
		}
	}
	return a
}

// Holds reports whether cond is one of the conditions of g.
func (g *Guard) Holds(cond *Term) bool {
	for ; g != nil; g = g.Parent {
		if g.Cond == cond {
			return true
		}
	}
	return false
}

// Implies reports whether other is certain to hold whenever g does.
func (g *Guard) Implies(other *Guard) bool {
	for part := range other.Since(Common(g, other)) {
		if !g.Holds(part.Cond) {
			return false
		}
	}
	return true
}

// OnOppositeBranches reports whether two events lie on the two branches of one test.
func OnOppositeBranches(a, b *Event) bool {
	for g := range a.Guard.All() {
		for h := range b.Guard.All() {
			if g.Node != nil && g.Node == h.Node && g.Cond != h.Cond && g.Parent == h.Parent {
				return true
			}
		}
	}
	return false
}

// Together reports whether there are executions in which both events happen:
// one of them is certain whenever the other is.
func Together(earlier, later *Event) bool {
	if later.Guard.Implies(earlier.Guard) {
		return true
	}
	// In for (...) { if (c) { earlier; return; } } later; the guard of later does not show the return.
	// So require that the loop can go on after earlier.
	for loop := earlier.Loop; loop != nil && !loop.Contains(later); loop = loop.Parent {
		if loop.Once || !loop.Again.Implies(earlier.Guard) {
			return false
		}
	}
	return earlier.Guard.Implies(later.Guard)
}
