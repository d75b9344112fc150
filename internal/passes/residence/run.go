package residence

import (
	"maps"
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/engine/affine"
	"github.com/hpcvet/hpcvet/internal/engine/effects"
	"github.com/hpcvet/hpcvet/internal/engine/symex"
	"github.com/hpcvet/hpcvet/internal/ir"
)

// run goes through one trace.
type run struct {
	*program
	*state
	trace *symex.Trace
	event *symex.Event // that is being followed
	// outside is what is supposed about memory that the function is given.
	outside presence
	// calledUnknown is set once code out of sight may have mapped any global variable.
	calledUnknown bool

	states map[*symex.Way]*state
	ways   []*symex.Way // in the order that they got a state
	places
	numbers

	held    map[*front.Directive][]move // by each construct that is running
	kernel  *kernel                     // nil on the host
	lastMap kernel                      // what the latest Map says of a kernel that may follow it
	repeats int                         // how many loops around the event are in their second round

	// probes holds the stale values that the code has compared with a constant, to find out whether there are two copies.
	probes []*symex.Term
	// heldOutside lists the places that have had writes kept for a copy made out of sight.
	heldOutside []*place
	// results counts what the device has computed that may outlive a mapping.
	results int
	clock   int // counts the events that have been followed
}

// kernel is the offloaded construct that is running.
type kernel struct {
	begin *symex.Event
	queue queue
	// unsure is set if it may run on the host instead.
	unsure bool
	read   []*place
	// through says where the kernel found each pointer.
	through map[*symex.Term]*place
	// doubtful lists reads under a guard, which an earlier iteration may serve
	// if the kernel turns out to write the same array elsewhere.
	doubtful []unsetRead
}

// unsetRead is a read of a device's copy that has been given no values.
type unsetRead struct {
	event  *symex.Event
	object object
	place  *place
}

func newRun(p *program, trace *symex.Trace) *run {
	return &run{program: p, trace: trace, held: map[*front.Directive][]move{}, states: map[*symex.Way]*state{},
		places:  places{located: map[*symex.Term]location{}},
		numbers: numbers{values: map[*symex.Term]affine.Poly{}, ranges: map[*symex.Loop]*counted{}}}
}

// add notes a fault, unless its place has one already.
func (r *run) add(f Fault) {
	r.noteFault(f)
	if token := f.At.Pos().Written(); !r.found[token] {
		if f.Site == nil && r.event != nil {
			f.Site = r.event.Site
		}
		r.found[token], r.faults = true, append(r.faults, f)
	}
}

func (r *run) stateAt(way *symex.Way) *state {
	way = way.Own()
	s := r.states[way]
	if s == nil {
		s = &state{}
		for i, from := range way.From() {
			if earlier := r.stateAt(from); i == 0 {
				s = earlier.fork()
			} else {
				s = r.joined(s, earlier)
			}
		}
		r.states[way], r.ways = s, append(r.ways, way)
	}
	return s
}

func (r *run) events(events []*symex.Event) {
	for i := 0; i < len(events); i++ {
		e := events[i]
		// Within a kernel all ways are taken to run, each for some of the elements.
		r.clock++
		if r.event = e; r.kernel == nil {
			r.state = r.stateAt(e.Way)
		}
		switch e.Kind {
		case symex.Repeat:
			if r.kernel == nil && e.Scope.HoldsSteps {
				length := e.Loop.End - e.Index
				r.repeat(e, events[i+1:i+length])
				i += length - 1
			}
		case symex.Read, symex.Write:
			r.access(e)
		case symex.Escape:
			r.escape(e)
		case symex.Invoke:
			r.invoke(e)
		case symex.Call:
			if r.kernel != nil {
				r.results++
			}
			r.checkFree(e)
		case symex.Hidden:
			r.forgetAll()
		case symex.Begin:
			r.begin(e)
		case symex.End:
			r.end(e)
		case symex.Step:
			r.step(e)
		}
	}
}

// deepestRepeat is how many loops may be in their second round before those inside are gone through once.
const deepestRepeat = 3

// repeat goes through a loop that holds constructs: twice, if it moves data.
func (r *run) repeat(start *symex.Event, body []*symex.Event) {
	loop, head, ways := start.Loop, start.Way.Own(), len(r.ways)
	exits := make([]*state, len(loop.Exits))
	for round := 1; ; round++ {
		r.events(body)
		var back *state
		if loop.Back != nil {
			back = r.stateAt(loop.Back)
		}
		for i, exit := range loop.Exits {
			left := r.stateAt(exit)
			if from := exit.From(); back != nil && len(from) == 1 && from[0].Own() == head {
				left = back // the loop's own test does not end it before it has run
			}
			exits[i] = r.joined(exits[i], left)
		}
		if round == 2 || back == nil || !start.Scope.MovesData || r.repeats >= deepestRepeat {
			break
		}
		for _, way := range r.ways[ways:] {
			delete(r.states, way)
		}
		r.states[head], r.ways = back.fork(), r.ways[:ways]
		r.renew(loop)
		r.repeats++
		defer func() { r.repeats-- }()
	}
	for i, exit := range loop.Exits {
		r.states[exit.Own()] = exits[i]
	}
}

// renew forgets what the terms that an iteration makes have stood for.
func (r *run) renew(loop *symex.Loop) {
	maps.DeleteFunc(r.located, func(t *symex.Term, _ location) bool { return loop.Makes(t) })
	maps.DeleteFunc(r.values, func(t *symex.Term, _ affine.Poly) bool { return loop.Makes(t) })
	maps.DeleteFunc(r.ranges, func(inner *symex.Loop, _ *counted) bool { return inner.Begin > loop.Begin && inner.Begin < loop.End })
}

// runsInNoOrder reports whether the host's threads or tasks move data in a scope, in an order that is not known.
func runsInNoOrder(s *symex.Scope) bool {
	return s.MovesData && s.Instr.Directive != nil && s.Instr.Directive.Has("sections", "task", "taskloop")
}

func (r *run) begin(e *symex.Event) {
	onDevice := e.Instr.Op == ir.Parallel && ir.Level(e.Instr.N) == ir.Device
	switch {
	case onDevice && r.kernel != nil:
		r.kernel.unsure = true // it runs back on the host
	case onDevice:
		r.kernel = &kernel{begin: e, queue: r.lastMap.queue, unsure: r.lastMap.unsure, through: map[*symex.Term]*place{}}
	case r.kernel == nil && e.Instr.Directive != nil && e.Instr.Directive.Name == ir.DoConcurrent:
		// A flag of the compiler may send it to the device.
		r.kernel = &kernel{begin: e, unsure: true, through: map[*symex.Term]*place{}}
	case r.kernel == nil && runsInNoOrder(e.Scope):
		r.forgetAll()
	case r.kernel == nil && e.Instr.Op == ir.Task && len(e.Moves) > 0 && !e.Scope.MovesData:
		r.finish(anyOperation) // its depend clauses may be what waits
	}
}

func (r *run) end(e *symex.Event) {
	switch k, in := r.kernel, e.Instr; {
	case k != nil && k.begin.Scope == e.Scope:
		for i, read := range k.doubtful {
			if !slices.ContainsFunc(k.doubtful[:i], func(earlier unsetRead) bool { return earlier.place == read.place }) {
				r.add(Fault{Kind: Unset, At: read.event.Node, Name: r.nameOf(read.event), Mapping: read.object.mapping, Site: read.event.Site})
			}
		}
		r.kernel, r.states[e.Way.Own()] = nil, r.state
	case k != nil || in.Op == ir.Loop:
	case in.Op == ir.Parallel || in.Op == ir.TaskGroup && r.waitsForTasks(in.Directive):
		r.finish(anyOperation)
	case runsInNoOrder(e.Scope):
		r.forgetAll()
	}
}

// waitsForTasks reports whether a construct surely does, which a target data construct does only since OpenMP 6.0.
func (r *run) waitsForTasks(d *front.Directive) bool {
	return d.Name != "target data" || r.Options.OpenMPVersion >= 60 || r.Text(front.Span{First: d.NamePos, Last: d.NamePos}) == "target_data"
}

func (r *run) step(e *symex.Event) {
	if r.kernel != nil {
		return
	}
	switch in := e.Instr; in.Op {
	case ir.Barrier, ir.TaskWait:
		r.finish(anyOperation)
	case ir.Wait:
		r.waitFor(e.Args, r.queueOf(e).async)
	case ir.Map, ir.Unmap, ir.Transfer:
		r.moveData(e)
	case ir.Forget:
		if len(e.Moves) == 0 {
			r.forgetAll()
		}
		for _, item := range e.Moves {
			if p := r.locate(item.Addr).place; item.Does&ir.Untracked != 0 {
				r.giveUp(p)
			} else {
				r.forget(p)
			}
		}
	}
}

// checkFree looks for the device's copy of a mapping being given to a function that frees.
func (r *run) checkFree(e *symex.Event) {
	if e.Instr.Has(ir.Shrinks) && e.Func.Fortran != nil {
		r.checkDeallocation(e)
	} else if e.Instr.Has(ir.Shrinks) && !r.remaps && e.Args[0].Op == symex.Copy {
		r.add(Fault{Kind: FreedMapping, At: e.Node, Name: e.Func.Name})
	}
}

// escape follows a pointer that goes where the trace does not.
func (r *run) escape(e *symex.Event) {
	if p := r.locate(e.Addr).place; e.Instr != nil && e.Instr.Op == ir.Havoc {
		r.blur(p)
	} else {
		r.giveUp(p)
	}
}

// invoke follows a call whose body the trace leaves out.
func (r *run) invoke(e *symex.Event) {
	unknown := e.Effects.Unknown
	if r.kernel == nil && (unknown || r.active[e.Func]) {
		r.blurHeldOutside()
	}
	switch {
	case r.kernel != nil:
		if r.results++; unknown {
			for _, p := range r.statics {
				r.blur(p)
			}
		}
	case unknown:
		r.finish(anyOperation)
		r.calledUnknown = true
		for _, p := range r.statics {
			r.forget(p)
		}
	}
	for _, loan := range e.Loans {
		l := r.locate(loan.Addr)
		if l.place != nil && (r.object(l.place).presence == present || l.place.heldOutside) && !e.Instr.Has(ir.Doubtful) {
			r.Ask(e.Func, front.Always)
		}
		switch {
		case l.onDevice || r.kernel != nil && loan.Use != effects.Reads:
			r.blur(l.place)
		case loan.Use&effects.Escapes != 0 && unknown:
			r.forget(l.place)
		case loan.Use&effects.Escapes != 0:
			r.giveUp(l.place)
		case loan.Use.Beyond() != 0, r.active[e.Func]: // its summary does not say on which side it writes
			r.blur(l.place)
		case loan.Arg >= 0 && loan.Arg < len(e.Instr.Written):
			// The callee may write each element before it reads it.
			writes := loan.Use&effects.Writes != 0
			r.touch(access{event: e, addr: loan.Addr, at: e.Instr.Written[loan.Arg], location: l, reads: !writes, writes: writes})
		default:
			r.blur(l.place)
		}
	}
}

// findLostResults looks for what a function computes on the device into its
// caller's memory, and neither uses nor copies back.
func (r *run) findLostResults() {
	r.event = nil
	check := func(p *place) {
		o := r.object(p)
		if o.presence == unknown || o.presence == present || o.mapping == nil || o.mapping.Clause == nil || len(o.onDevice) == 0 {
			return
		}
		if r.owns(o.mapping, o.presence) && !slices.ContainsFunc(o.onDevice, func(w write) bool { return w.used }) {
			at := o.onDevice[0].pos
			r.add(Fault{Kind: ResultLost, At: front.Span{First: at, Last: at}, Name: p.name, Mapping: o.mapping, Removed: o.removed})
		}
	}
	for _, given := range slices.Concat(r.trace.Params, r.trace.Results) {
		if l, used := r.located[given]; used && given.Base != nil {
			below(l.place, check)
		}
	}
}
