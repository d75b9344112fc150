package symex

import "github.com/hpcvet/hpcvet/front"

// The limits that keep the work linear in the size of a unit.
const (
	maxSteps = 120_000 // nodes visited for one trace
	maxDepth = 8       // calls followed inside one another
	maxCells = 128
)

// executor runs one function.
type executor struct {
	*terms
	unit   *front.Unit
	trace  *Trace
	device bool
	host   *Host // nil on the device

	now    *state
	frame  *frame
	within *Loop
	away   absences
	steps  int

	stack         []*Object
	cells         []cell
	cellOf        map[*Term]int
	offsets       map[*front.Var]int64
	globals       map[*front.Var]*Term
	elements      map[*Term]*Term      // the storage of the container at an address
	constants     map[string]*Term     // see noteConstants
	entries       map[int64]*front.Var // see tableEntry
	dynamicShared *Term
	sharedVersion int64 // tells apart loads with a write to shared memory between them
	// escaped and reachable hold the Stack objects that unseen code can change.
	escaped   map[*Object]bool
	reachable []*Term
	// watched holds the host pointers whose accesses are recorded although they
	// are not known allocations, because the GPU runtime was given them.
	watched map[*Term]bool
	// synchronises remembers the answers of maySynchronise.
	synchronises map[*front.Func]bool
}

// frame is one call that is being followed.
type frame struct {
	last   bool // the kernel does nothing after this call, so a return ends the thread
	fn     *front.Func
	site   *Site
	parent *frame
	vars   map[*front.Var]*Term // addresses
	this   *Term
	base   int // the size of the stack at the call

	returns           jumps
	breaks, continues *jumps
	labels            map[*front.Label]*jumps
	selection         *selection
}

func (f *frame) labelJumps(label *front.Label) *jumps {
	if f.labels == nil {
		f.labels = map[*front.Label]*jumps{}
	}
	if f.labels[label] == nil {
		f.labels[label] = new(jumps)
	}
	return f.labels[label]
}

// This stands for the pointer this where a variable is asked for: in the Input
// of a method's trace, and as the field of a closure.
var This = &front.Var{Entity: front.Entity{Name: "this"}, Type: &front.Type{Kind: front.Pointer, Elem: front.Basic(front.Void)}}

// OnDevice traces one thread of a kernel or device function.
func OnDevice(u *front.Unit, fn *front.Func) *Trace { return run(u, fn, nil) }

// Host is what a trace of host code is told about the rest of its unit.
type Host struct {
	// UsesGPU holds the functions that may launch, copy, free or wait.
	UsesGPU map[*front.Func]bool
	// Follow selects the callees to enter, besides those that are given GPU memory.
	Follow  func(*front.Func) bool
	Holders Holders
}

// OnHost traces a host function. Calls of the GPU runtime are taken to succeed.
func OnHost(u *front.Unit, fn *front.Func, host *Host) *Trace { return run(u, fn, host) }

func run(u *front.Unit, fn *front.Func, host *Host) *Trace {
	b := &terms{fields: map[shape]*Term{}, parts: map[*Term][]*Term{}}
	x := &executor{
		terms: b, unit: u, device: host == nil, host: host, now: &state{},
		trace:     &Trace{Func: fn, Inlined: map[*front.Func]bool{}, terms: b},
		frame:     &frame{fn: fn, vars: map[*front.Var]*Term{}},
		constants: map[string]*Term{}, cellOf: map[*Term]int{}, globals: map[*front.Var]*Term{}, elements: map[*Term]*Term{},
		offsets: map[*front.Var]int64{}, entries: map[int64]*front.Var{},
		escaped: map[*Object]bool{}, watched: map[*Term]bool{}, synchronises: map[*front.Func]bool{},
	}
	x.frame.this = x.input(This, This.Type)
	for _, param := range fn.Params {
		var value *Term
		if param.Type.IsReference() {
			value = x.input(param, front.PointerTo(param.Type.Elem))
			x.frame.vars[param] = value
		} else {
			value = x.input(param, param.Type)
			x.frame.vars[param] = x.allocate(param, value)
		}
		x.trace.Params = append(x.trace.Params, value)
	}
	if class := fn.Class(); class != nil && class.Lambda != nil {
		x.capture(class.Lambda, x.input(nil, front.Basic(front.Void)))
	}
	x.body(fn)
	b.settle()
	if x.trace.Steps = x.steps; x.steps > maxSteps {
		u.CheckedInPart(fn.Pos, "function too large to trace to its end")
	}
	return x.trace
}

func (x *executor) body(fn *front.Func) {
	for _, init := range fn.Inits {
		switch {
		case init.Init == nil || x.now == nil:
		case init.Field == nil:
			x.initialise(x.frame.this, init.Init.Type(), init.Init)
		case init.Field.Type.IsReference():
			x.store(x.member(x.frame.this, init.Field), x.reference(init.Init), This.Type, init)
		default:
			x.initialise(x.member(x.frame.this, init.Field), init.Field.Type, init.Init)
		}
	}
	x.block(fn.Body)
}

func (x *executor) emit(e *Event) *Event {
	if x.now == nil {
		return nil
	}
	e.Index, e.Guard, e.Site, e.Loop = len(x.trace.Events), x.now.guard, x.frame.site, x.within
	x.trace.Events = append(x.trace.Events, e)
	return e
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
