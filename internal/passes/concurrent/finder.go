package concurrent

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/engine/affine"
	"github.com/hpcvet/hpcvet/internal/engine/symex"
	"github.com/hpcvet/hpcvet/internal/ir"
	"github.com/hpcvet/hpcvet/internal/passes/buildir"
	"github.com/hpcvet/hpcvet/internal/passes/traces"
	"github.com/hpcvet/hpcvet/internal/slab"
	"github.com/hpcvet/hpcvet/passes/regions"
)

// reading is what all traces of one reading share.
type reading struct {
	unit    *front.Unit
	tree    *regions.Tree
	program *buildir.Program
	traces  *traces.Set

	// Each search reuses this memory. That is safe since they run in turn, and their results keep no pointer into it.
	space   affine.Space
	origins slab.Reused[origin]
	objects slab.Reused[object]
	made    slab.Reused[event]
}

// finder looks for the races in one trace.
type finder struct {
	*reading
	trace *symex.Trace
	// summary is set if the team of the trace stands for unknown callers that all call it alike.
	summary bool

	values
	root   *scope
	scopes map[*symex.Scope]*scope
	paths  map[*symex.Way]*path

	events   []*event
	reduced  []*event // the updates of arrays that a clause reduces
	joins    []join
	tasks    []*scope
	brackets []bracket
	outside  []outsideCall
	outputs  map[*object]output
	lookups  map[*object]*event // the operator[] that gave each element of a map

	threads   affine.Poly // what omp_set_num_threads has asked for
	tasking   bool        // a task has been made outside all teams
	detached  bool        // a task ends when another fulfils its event
	flushed   int         // when the last flush was
	lastShare *scope

	order   taskOrder
	work    int // that the dependence test may still do
	anySync *syncSearch
	views   map[viewKey]*view
	scratch map[groupInLoop]bool
	answers map[question]affine.Dependence
}

// path is what differs between the ways through the code.
type path struct {
	segment         *segment
	locks, released []*lock
	spun            bool // it has waited for another thread by polling
}

// find lists the accesses of a trace that may run beside others.
func (r *reading) find(trace *symex.Trace, summary bool) *finder {
	r.space.Reset()
	r.origins.Reset()
	r.objects.Reset()
	r.made.Reset()
	f := &finder{reading: r, trace: trace, summary: summary, root: &scope{}, work: baseWork,
		scopes: map[*symex.Scope]*scope{}, paths: map[*symex.Way]*path{}, lookups: map[*object]*event{}, outputs: map[*object]output{},
		answers: map[question]affine.Dependence{}, views: map[viewKey]*view{}, scratch: map[groupInLoop]bool{}, anySync: &syncSearch{answers: map[*affine.Symbol]bool{}}}
	f.values = newValues()
	f.root.generator, f.root.end = f.root, len(f.trace.Events)+1
	for _, e := range f.trace.Events {
		f.follow(e)
	}
	return f
}

// when places an event on the finder's clock, which starts at 1.
func when(e *symex.Event) int { return e.Index + 1 }

func (f *finder) follow(e *symex.Event) {
	switch e.Kind {
	case symex.Read, symex.Write:
		f.record(e)
	case symex.Change:
		f.noteWriter(f.place(e.Addr, nil), f.scopeOf(e.Scope))
	case symex.Invoke:
		f.invoke(e)
	case symex.Begin:
		f.begin(e)
	case symex.Repeat:
		f.enterLoop(e)
	case symex.End:
		f.end(e)
	case symex.Step:
		f.step(e)
	}
}

// pathOf returns the state of the way that an event is on.
func (f *finder) pathOf(e *symex.Event) *path { return f.pathAt(e.Way) }

func (f *finder) pathAt(way *symex.Way) *path {
	way = way.Own()
	p := f.paths[way]
	if p == nil {
		p = new(path)
		for i, from := range way.From() {
			if earlier := f.pathAt(from); i == 0 {
				*p = *earlier
			} else {
				p.segment, p.spun = mergeSegments(p.segment, earlier.segment), p.spun || earlier.spun
				p.mergeLocks(earlier)
			}
		}
		f.paths[way] = p
	}
	for p.segment != nil && p.segment.ended != nil {
		p.segment = p.segment.ended
	}
	return p
}

func (f *finder) step(e *symex.Event) {
	s := f.scopeOf(e.Scope)
	switch in := e.Instr; in.Op {
	case ir.Barrier:
		if !in.Has(ir.Divided) || f.lastShare != nil && slices.Contains(f.lastShare.divides, s.team) {
			f.barrier(e, s)
		}
	case ir.TaskWait:
		f.joins = append(f.joins, join{at: when(e), generator: s.generator})
	case ir.Flush:
		f.flushed = when(e)
	case ir.Masked:
		if s.team != nil {
			s.team.masks = append(s.team.masks, in.Directive)
		}
	case ir.Lock:
		f.acquire(e, s)
	case ir.Unlock:
		f.release(e, s)
	case ir.Resize:
		if s.concurrent == nil {
			f.threads = f.number(e.Addr)
		}
	}
}

// now returns an event at the point of the trace that e is at, or nil if nothing reaches that or runs beside it.
func (f *finder) now(e *symex.Event) *event {
	s, g := f.scopeOf(e.Scope), f.guard(e.Guard)
	if s.concurrent == nil && !f.tasking || g != nil && g.dead {
		return nil
	}
	p, made := f.pathOf(e), f.made.New()
	made.source, made.at, made.scope, made.guards, made.segment, made.locks = e, when(e), s, g, p.segment, p.locks
	if made.Expr, _ = e.Node.(front.Expr); made.Expr == nil {
		made.Expr = &front.BadExpr{Typed: front.Typed{Span: front.Span{First: e.Node.Pos(), Last: e.Node.End()}, T: e.Instr.Type}}
	}
	if p.spun {
		made.spin = afterSpin
	}
	if loop := s.orderedLoop(); loop != nil {
		made.stage = loop.stage
	}
	return made
}

// record notes an access that can take part in a race.
func (f *finder) record(e *symex.Event) {
	in, writes := e.Instr, e.Kind == symex.Write
	// The load of x += y is a part of its store.
	if !writes && in.Has(ir.Update) || in.Op == ir.Load && in.Has(ir.Presumed) {
		return
	}
	p := f.place(e.Addr, in.Type)
	if writes {
		f.noteWriter(p, f.scopeOf(e.Scope))
	}
	if p.object == nil || in.Op == ir.Store && in.Has(ir.Presumed) {
		return
	}
	if f.summary && !writes && p.object.scope != f.root {
		return
	}
	a := f.now(e)
	if a == nil {
		return
	}
	a.place, a.By, a.Write, a.Atomic, a.Library, a.Clause = p, in.By, writes, in.Has(ir.Atomic), in.Func, in.Clause
	a.Update = writes && (in.Has(ir.Update) || in.Op == ir.Store && readsTarget(in, in.Y, 0))
	a.Container, a.Hidden = in.Has(ir.Reshapes), p.object.variable != nil && p.object.variable.Model && ir.HasWord(in.Func, "state")
	if in.Has(ir.Combines) {
		a.combines = f.groupsOf(a.scope, ir.Level(in.N))
	}
	if in.Has(ir.Inserts) {
		f.lookUp(a)
	}
	if lookup := f.lookups[p.object]; lookup != nil && writes {
		lookup.LooksUp = false
	}
	if !writes {
		f.inferWrite(a)
	}
	if f.events = append(f.events, a); p.object.reduction && a.Update && len(p.steps) > 0 {
		f.reduced = append(f.reduced, a)
	}
}

// readsTarget reports whether the value of a store is made from what it overwrites.
func readsTarget(store, value *ir.Instr, depth int) (reads bool) {
	const deepest = 12
	if value.Op == ir.Load && ir.Same(value.X, store.X) {
		return true
	}
	value.Operands(func(operand *ir.Instr) { reads = reads || depth < deepest && readsTarget(store, operand, depth+1) })
	return reads
}

// lookUp takes a map's operator[] for a mere look-up, until its element is written.
func (f *finder) lookUp(a *event) {
	a.LooksUp = true
	for g := range a.source.Guard.All() {
		// A key that a test has just found is not inserted.
		if g.Cond.Has(func(t *symex.Term) bool { return t.AsksForKey(a.source.Addr) }) {
			a.Write, a.Update, a.Container, a.LooksUp = false, false, false, false
			return
		}
	}
	if element := f.place(a.source.Result, nil).object; element != nil {
		f.lookups[element] = a
	}
}

func (f *finder) noteWriter(p place, in *scope) {
	if p.object == nil {
		return
	}
	if c := p.cell(); len(c.writers) == 0 || c.writers[len(c.writers)-1] != in {
		c.writers = append(c.writers, in)
	}
}

// invoke accounts for a call in concurrent code that was not followed.
func (f *finder) invoke(e *symex.Event) {
	call := f.now(e)
	if call == nil {
		return
	}
	if f.noteOutputs(call); !e.Effects.Unknown {
		return
	}
	call.Write, call.Update = true, true
	f.outside = append(f.outside, outsideCall{call})
	if t := e.Instr.Type; t.Kind != front.Void && (t.Known() || !e.Instr.Has(ir.Statement)) {
		return
	}
	f.noteBracket(call)
	// It may hold a barrier, if the whole team calls it.
	s, p := call.scope, f.pathOf(e)
	if team := s.team; team != nil && s.worker(team) == nil && s.generator == team && len(p.locks) == 0 {
		p.segment = &segment{barrier: s, guessed: true, previous: p.segment, at: when(e)}
	}
}

func (f *finder) enterLoop(e *symex.Event) {
	s := f.scopeOf(e.Scope)
	if s.kind == loopScope {
		s.start, s.firstEvent = when(e), len(f.events)
	}
	if p := f.pathOf(e); s.team != nil && s.kind == loopScope && e.Scope.HoldsSteps {
		s.head = &segment{from: []*segment{p.segment}, previous: p.segment, at: when(e)}
		p.segment = s.head
	}
}

// leaveLoop takes a loop to have run: what follows it follows its barriers.
func (f *finder) leaveLoop(e *symex.Event, s *scope) {
	loop := e.Scope.Loop
	if head := s.head; head != nil {
		after := head.previous
		if loop.Back != nil && f.pathAt(loop.Back).segment != head {
			after = f.pathAt(loop.Back).segment
			head.loop, head.back = s, after
		}
		head.ended = after
	}
	if !loop.Once && s.concurrent != nil && !slices.ContainsFunc(loop.Phis, func(phi *symex.Term) bool { _, _, steps := phi.Step(); return steps && phi.Y != phi }) {
		f.noticeSpin(s, f.events[s.firstEvent:], len(f.pathAt(loop.Back).locks))
	}
}

// noticeSpin recognises a loop that does nothing but wait for a shared variable to change.
func (f *finder) noticeSpin(s *scope, events []*event, locks int) {
	var polls []*event
	for _, e := range events {
		switch {
		case e.place.object.scope.depth >= s.concurrent.depth || e.place.object.copiedBy != nil:
		case !e.Write || e.Atomic || len(e.locks) > locks:
			polls = append(polls, e)
		default:
			return
		}
	}
	// A loop that changes something and reads nothing in a synchronised way is a search, not a wait.
	waits := len(polls) > 0 && slices.ContainsFunc(s.bounds(), new(syncSearch).finds)
	if stores := len(s.loops[0].Phis) > 0 || slices.ContainsFunc(events, func(e *event) bool { return e.Write }); len(polls) == 0 || !waits && stores && f.flushed < s.start {
		return
	}
	for _, way := range s.loops[0].Exits {
		f.pathAt(way).spun = true
	}
	for _, e := range polls {
		if e.spin == noSpin && !e.Atomic && len(e.locks) == 0 {
			e.spin = polling
		}
	}
}
