package symex

import (
	"cmp"
	"math"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/engine/effects"
	"github.com/hpcvet/hpcvet/internal/ir"
	"github.com/hpcvet/hpcvet/internal/slab"
)

// Options say what a trace is wanted for.
type Options struct {
	// Device traces one thread of a GPU, whose memory other threads change at any time.
	Device bool
	// Constructs records parallel constructs, and the accesses that may run beside others.
	Constructs bool
	// AllAccesses records those of serial code too. Without either, a trace of
	// the host has only the accesses to memory that a GPU may use.
	AllAccesses bool
	// InTeam runs the function as each thread of a team does.
	InTeam bool
	// Enters selects the calls to follow. If it is nil, all are.
	Enters func(*Callee) bool
	// Holder returns what a global pointer or a pointer member is known to point to, or nil. It may be nil.
	Holder func(*front.Var) *Object
	// Alone asks for no function of another unit.
	Alone bool
	// Budget is the work after which no more calls are followed, if not the usual one.
	Budget int
}

// Callee is a call that could be followed.
type Callee struct {
	Func *front.Func
	Args []*Term
	// Concurrent is set if other code may run beside it.
	Concurrent bool
	// GivenGPUMemory is set if an argument points to memory that the GPU runtime knows.
	GivenGPUMemory bool

	caller *executor
}

// IsCallable reports whether an argument is a function or a closure, or refers to one.
func (c *Callee) IsCallable(arg *Term) bool {
	if held := c.caller.followed(arg, false); held != nil && held.isKnown() {
		arg = c.caller.whole(held, nil)
	}
	for ; arg.Op == With; arg = arg.X {
		if arg.Var == ir.Callee {
			return true
		}
	}
	return arg.Op == FuncRef
}

// Program is the code that can be traced.
type Program interface {
	ir.Program
	Effects(fn *front.Func) *effects.Summary
}

// executor runs one function.
type executor struct {
	*terms
	Options
	unit    *front.Unit
	program Program
	trace   *Trace
	events  slab.Of[Event]

	frame  *frame
	within *Loop
	budget
	control
	memory
	threads
}

// frame is one call that is being followed.
type frame struct {
	fn      *ir.Func
	site    *Site
	parent  *frame
	args    []*Term
	this    *Term
	results []*Term // by the ID of the instruction
	returns *landing
	path    int64 // a hash of the calls that lead to it
	last    bool  // the kernel does nothing after this call, so a return ends the thread
}

// This stands for the pointer this where a variable is asked for: in the Input
// of a method's trace, and as the field of a closure.
var This = ir.Self

// Run traces a function that has a body.
func Run(u *front.Unit, program Program, fn *front.Func, options Options) *Trace {
	b := &terms{fields: map[shape]*Term{}, parts: map[*Term][]*Term{}, layout: layout{u, map[*front.Var]placement{}}}
	x := &executor{terms: b, Options: options, unit: u, program: program, trace: &Trace{Func: fn, Inlined: map[*front.Func]bool{}, CalledFirst: map[*front.Func]bool{}, terms: b}}
	x.Budget = cmp.Or(x.Budget, usualBudget)
	x.reached, x.way = true, &Way{}
	x.memory = newMemory()
	lowered := program.Lowered(fn)
	x.frame = &frame{fn: lowered, results: make([]*Term, lowered.Results), this: x.parameter(This, This.Type)}
	for _, param := range fn.Params {
		x.frame.args = append(x.frame.args, x.parameter(param, ir.PassedAs(param)))
	}
	for _, v := range lowered.Hosted {
		x.frame.args = append(x.frame.args, x.parameter(v, ir.ReferenceTo(v)))
	}
	x.trace.Params, x.trace.This = x.frame.args, x.frame.this
	if class := fn.Class(); class != nil && class.Lambda != nil {
		x.frame.this = x.unknownClosure(class.Lambda)
	}
	if x.InTeam {
		x.concurrently(nil, lowered.Body)
	} else {
		x.list(lowered.Body)
	}
	if x.reached {
		x.trace.Last = x.way
	}
	b.settle()
	x.trace.IsCut = x.trace.IsCut || x.steps > mostSteps
	if x.trace.Steps = x.steps; x.steps > mostSteps {
		u.CheckedInPart(fn.Pos, "function too large to follow to its end")
	}
	return x.trace
}

func (x *executor) parameter(v *front.Var, t *front.Type) *Term {
	value := x.input(v, t)
	if value.Origin = Parameter; t.IsReference() {
		value.Origin = Reference
	}
	if ir.IsAddress(t) {
		asPointer(value)
	}
	return value
}

// unknownClosure returns the address of a closure whose references each lead to a variable of their own.
func (x *executor) unknownClosure(lambda *front.Lambda) *Term {
	closure := x.parameter(nil, unknownType)
	for _, c := range lambda.Captures {
		if c.ByRef && c.Var == nil {
			closure = x.with(closure, This, x.frame.this)
		} else if c.ByRef {
			closure = x.with(closure, c.Var, x.parameter(c.Var, &front.Type{Kind: front.LValueRef, Elem: c.Var.Type.NonReference()}))
		}
	}
	return x.temporary(closure)
}

var unknownType = front.Basic(front.Unknown)

func (x *executor) emit(kind Kind, in *ir.Instr) *Event {
	e := x.events.New()
	e.Kind, e.Instr, e.Index = kind, in, len(x.trace.Events)
	e.Guard, e.Site, e.Loop, e.Scope, e.Way = x.guard, x.frame.site, x.within, x.scope, x.way
	if in != nil {
		e.Node = in.Node
	}
	x.trace.Events = append(x.trace.Events, e)
	return e
}

// get returns the value of an operand, or nil if there is none.
func (x *executor) get(in *ir.Instr) *Term {
	if in == nil {
		return nil
	}
	switch in.Op {
	case ir.Const:
		return x.constant(in.N)
	case ir.Real:
		if n := math.Float64frombits(uint64(in.N)); n == math.Trunc(n) && math.Abs(n) < 1<<53 {
			return x.intern(shape{Op: ToFloat, X: x.constant(int64(n))})
		}
		return x.mix(in.N)
	case ir.Param:
		return x.frame.args[in.N]
	case ir.This:
		return x.frame.this
	case ir.FuncRef:
		return x.intern(shape{Op: FuncRef, Func: in.Func})
	case ir.Global:
		return x.global(in)
	case ir.Named:
		return x.named(in)
	}
	if result := x.frame.results[in.ID]; result != nil {
		return result
	}
	return x.unknown() // a jump has passed its instruction by
}

func (x *executor) getAll(operands []*ir.Instr) []*Term {
	values := make([]*Term, len(operands))
	for i, operand := range operands {
		values[i] = x.get(operand)
	}
	return values
}

// named returns the value of an undeclared name. A guess may stand for it only if it is known to be a number.
func (x *executor) named(in *ir.Instr) *Term {
	if !x.Constructs && !in.Has(ir.Outside) {
		return x.unknown()
	}
	if x.names[in.Name] == nil {
		value := x.parameter(&front.Var{Entity: front.Entity{Name: in.Name}, Type: unknownType}, front.Basic(front.Int))
		x.names[in.Name], value.born, value.In = value, 0, nil
	}
	return x.names[in.Name]
}

func (x *executor) list(list []*ir.Instr) {
	for _, in := range list {
		if x.steps++; x.steps > mostSteps {
			x.stop()
		}
		if !x.reached {
			return
		}
		x.frame.results[in.ID] = x.run(in)
	}
}

// run carries out one instruction, and returns its result if it has one.
func (x *executor) run(in *ir.Instr) *Term {
	switch in.Op {
	case ir.Slot:
		return x.slot(in)
	case ir.FieldAddr:
		return x.fieldAddr(x.get(in.X), in.Var)
	case ir.IndexAddr:
		return x.element(x.get(in.X), x.get(in.Y), x.get(in.Z), in.Type)
	case ir.Load:
		return x.load(in, x.get(in.X))
	case ir.Store:
		x.store(in, x.get(in.X), x.get(in.Y))
	case ir.Touch:
		x.touch(in, x.get(in.X))
	case ir.Havoc:
		x.havoc(in, x.get(in.X))
	case ir.Alloc:
		return x.alloc(in)
	case ir.Call:
		return x.call(in)
	case ir.Library:
		x.library(in)
	case ir.Launch:
		x.launch(in)
	case ir.Shuffle:
		return x.shuffle(in)
	case ir.Opaque:
		// It may be the test, lock or barrier that makes the rest safe.
		if x.hide(in); x.isConcurrent() {
			x.trace.IsCut = true
			x.stop()
		}
	case ir.Hidden:
		x.sharedVersion++
		x.emit(Hidden, in)
	case ir.If:
		return x.branch(in)
	case ir.Block:
		x.block(in)
	case ir.Loop:
		x.loop(in)
	case ir.While:
		x.while(in)
	case ir.Exit:
		x.jump(x.landingOf(in.Target), nil)
	case ir.Switch:
		x.dispatch(in)
	case ir.Return:
		if x.locks > 0 && x.frame.site == nil {
			x.step(in)
		}
		x.giveBack(x.get(in.X))
	case ir.Stop:
		if _, throws := in.Node.(*front.Throw); throws && x.Constructs && x.scope != nil {
			x.emit(Throw, in)
		}
		x.stop()
	default:
		if in.Op < ir.Slot {
			return x.compute(in)
		}
		x.construct(in)
	}
	return nil
}

// Argument returns what a launch passes for a value of its kernel's trace: a
// parameter, or a field of one. Otherwise it returns nil.
func (host *Trace) Argument(launch *Event, kernel *Trace, value *Term) (passed *Term, arg int) {
	if value.Op == Field {
		record, arg := host.Argument(launch, kernel, value.X)
		if record == nil {
			return nil, 0
		}
		return host.terms.field(record, value.Var), arg
	}
	for i, param := range kernel.Params {
		if param == value && i < len(launch.Args) {
			return launch.Args[i], i
		}
	}
	return nil, 0
}

// FieldOf returns a field of a value of the trace.
func (t *Trace) FieldOf(record *Term, field *front.Var) *Term { return t.terms.field(record, field) }
