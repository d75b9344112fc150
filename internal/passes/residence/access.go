package residence

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/engine/symex"
	"github.com/hpcvet/hpcvet/internal/ir"
	"github.com/hpcvet/hpcvet/internal/spec/items"
	"github.com/hpcvet/hpcvet/passes/sharing"
)

// access is a read or write of one of the copies of a location.
type access struct {
	event *symex.Event
	addr  *symex.Term
	at    front.Node
	location
	reads, writes bool
	used          span
}

func (r *run) access(e *symex.Event) {
	in, l := e.Instr, r.locate(e.Addr)
	a := access{event: e, addr: e.Addr, at: e.Node, location: l, reads: e.Kind == symex.Read || in.Op == ir.Store && in.Has(ir.Update), writes: e.Kind == symex.Write}
	switch {
	case !a.writes && in.Has(ir.Update): // its store follows
	case in.Op == ir.Touch && (l.onDevice || in.Has(ir.Reshapes) || holdsPointers(in.Type)):
		r.blur(l.place)
	case ir.IsAddress(in.Type):
		r.accessPointer(a)
	case e.Addr.Var == ir.Count:
	default:
		if in.Op != ir.Touch {
			a.used = r.spanOf(l, e)
		}
		r.touch(a)
	}
}

// holdsPointers reports whether an object of type t may lead to other memory.
func holdsPointers(t *front.Type) bool {
	if t = t.Element(); t.Kind != front.Record {
		return !t.IsArithmetic() && t.Kind != front.Enumeration && t.Kind != front.Void
	}
	return slices.ContainsFunc(t.Class.Fields, func(field *front.Var) bool { return holdsPointers(field.Type) }) || t.Class.Partial && !t.Class.Model || len(t.Class.Bases) > 0
}

// accessPointer follows the load or store of a pointer, of which only the target counts.
func (r *run) accessPointer(a access) {
	if r.kernel != nil && !r.kernel.unsure && !a.place.wild && !a.onDevice && !r.isPrivate(a.place) {
		r.checkThere(a)
		if pointer := a.event.Result; pointer != nil && pointer.Base != nil {
			r.kernel.through[pointer.Base] = a.place
		}
	}
	// What was known of the old target is not about the new one.
	if i := slices.Index(a.place.keys, nil); a.writes && i >= 0 && !a.several {
		r.forget(a.place.children[i])
	}
}

func (r *run) touch(a access) {
	switch {
	case a.onDevice || a.place.wild:
		if r.blur(a.place); r.kernel != nil && a.writes {
			r.results++
		}
	case r.kernel == nil:
		r.noteAccess(a)
		r.onHost(a)
	case r.kernel.unsure:
		r.forget(a.place)
	case r.isPrivate(a.place):
	default:
		if r.noteAccess(a); r.checkThere(a) {
			r.onDevice(a)
		}
	}
}

// isPrivate reports whether the running kernel has made a place itself.
func (r *run) isPrivate(p *place) bool {
	for p.container() != nil {
		p = p.container()
	}
	return p.source != nil && p.source.In.Within(r.kernel.begin.Scope)
}

// nameOf returns the array or variable of an access as it is written.
func (r *run) nameOf(e *symex.Event) string { return r.nameAt(e.Node) }

func (r *run) nameAt(n front.Node) string {
	e, ok := n.(front.Expr)
	if !ok {
		return r.Spelled(n)
	}
	for e = front.Uncast(e); ; {
		switch element := e.(type) {
		case *front.Index:
			e = front.Unparen(element.X)
		case *front.ArrayRef:
			e = element.X
		default:
			return r.Spelled(e)
		}
	}
}

func (r *run) onHost(a access) {
	holder := r.holder(a.place)
	r.checkQueued(a, holder)
	o := r.object(holder)
	maybeThere := o.presence == present || r.isHeldOutside(o)
	if r.oneCopy || !maybeThere && len(o.onDevice) == 0 {
		return
	}
	if w := r.missed(o.onDevice, a.place, a.used); a.reads && w != nil && (maybeThere || !w.used) {
		test := r.testOf(a.event)
		if test == withConstant {
			r.probes = append(r.probes, a.event.Result)
		}
		f := Fault{Kind: StaleOnHost, At: a.at, Name: r.nameAt(a.at), Cause: w.pos, Tested: test != untested || r.followsProbe(a.event)}
		if !maybeThere {
			f.Kind, f.Mapping, f.Removed = NeverCopied, o.mapping, o.removed
		}
		r.add(f)
		o.onDevice = nil
	}
	if a.writes {
		// Where both sides change their copy, each may be meant to have its own.
		separate := slices.ContainsFunc(o.onDevice, func(w write) bool { return w.used && w.place.meets(a.place) })
		// Code that sums into a scalar on the device often clears the host's copy too, for a build without one.
		matters := o.presence == present || maybeThere && namesArray(a.at)
		if o.onDevice = without(o.onDevice, a.place); matters && !separate {
			o.onHost = with(o.onHost, write{place: a.place, span: a.used, pos: a.at.Pos(), when: r.clock, guard: a.event.Guard})
		}
	}
	r.set(holder, o)
}

// followsProbe reports whether an event happens only once the code has found that there are two copies:
//
//	if (probe[0] == 1) { /* the device did not change the host's copy */ ... }
func (r *run) followsProbe(e *symex.Event) bool {
	for g := range e.Guard.All() {
		if len(r.probes) > 0 && g.Cond.Has(func(t *symex.Term) bool { return slices.Contains(r.probes, t) }) {
			return true
		}
	}
	return false
}

// test says whether a value that is read is only asked to equal something, or nearly to.
// Such code fails by itself if the value is wrong.
type test uint8

const (
	untested test = iota
	withAnother
	withConstant
)

func (r *run) testOf(e *symex.Event) test {
	fn := r.trace.Func
	if e.Site != nil {
		fn = e.Site.Func
	}
	if r.tests[fn] == nil {
		r.tests[fn] = testsIn(r.lowered.Lowered(fn))
	}
	return r.tests[fn][e.Instr]
}

func testsIn(fn *ir.Func) map[*ir.Instr]test {
	tests := map[*ir.Instr]test{}
	var mark func(value *ir.Instr, kind test, pending bool)
	mark = func(value *ir.Instr, kind test, pending bool) {
		// Under <, only a difference against a tolerance is such a test.
		pending = pending && !(value.Op == ir.Binary && ir.Operator(value.N) == ir.Sub)
		if value.Op == ir.Load && !pending {
			tests[value] = max(tests[value], kind)
		} else if value.Op != ir.Load && !value.Op.IsConstant() && tests[value] == untested {
			tests[value] = kind
			value.Operands(func(operand *ir.Instr) { mark(operand, kind, pending) })
		}
	}
	ir.Walk(fn.Body, func(in *ir.Instr) bool {
		switch op := ir.Operator(in.N); {
		case in.Op == ir.Not && in.X.Op == ir.Truth:
			mark(in.X.X, withAnother, false)
		case in.Op == ir.If && isFirstLogical(in.X):
			mark(in.X.X, withConstant, false)
		case in.Op != ir.Binary || op != ir.Equal && op != ir.Less:
		case op == ir.Equal && (in.Y.Op.IsConstant() || in.Y.Op == ir.ToFloat && in.Y.X.Op.IsConstant()):
			mark(in.X, withConstant, false)
		default:
			mark(in.X, withAnother, op == ir.Less)
			mark(in.Y, withAnother, op == ir.Less)
		}
		return true
	})
	return tests
}

// isFirstLogical reports whether a condition is Fortran's spelling of probe[0] == 1, as in if (probe(1)).
func isFirstLogical(cond *ir.Instr) bool {
	if cond.Op != ir.Truth || cond.X.Op != ir.Load || cond.X.Type.Fortran == nil {
		return false
	}
	element := cond.X.X
	return element.Op == ir.IndexAddr && element.Y.Op == ir.Const && element.Y.N == 0
}

func (r *run) onDevice(a access) {
	holder := r.holder(a.place)
	o := r.object(holder)
	if o.presence != present {
		if a.writes {
			r.results++
		}
		if o.presence == unknown || r.model == front.OpenACC {
			r.set(holder, object{presence: o.presence}) // it may be copied unasked
		}
		return
	}
	if holder == a.place || holder.indirect || holder.variable != nil && holder.variable.Type.Kind == front.Array {
		r.checkInside(a, o)
	}
	o = r.checkOrder(o, a.at, r.nameAt, a.place, a.used, r.kernel.queue)
	if a.reads && !r.oneCopy {
		o = r.readOnDevice(a, o)
	}
	if a.writes {
		o.unset, o.onHost = false, without(o.onHost, a.place)
		if !a.reads {
			r.kernel.doubtful = slices.DeleteFunc(r.kernel.doubtful, func(read unsetRead) bool { return read.place.meets(a.place) && !isPartOf(read.event, a.event) })
		}
		o.onDevice = with(o.onDevice, write{place: a.place, span: a.used, pos: a.at.Pos(), when: r.clock, guard: a.event.Guard, used: slices.Contains(r.kernel.read, a.place)})
		o = r.enqueue(holder, o, operation{queue: r.kernel.queue, kind: writesDevice, place: a.place, span: a.used, pos: r.kernel.begin.Node.Pos()})
	}
	r.set(holder, o)
}

// isPartOf reports whether a read stands in the assignment that makes a write.
func isPartOf(read, write *symex.Event) bool {
	by := write.Instr.By
	return by != nil && read.Site == write.Site && front.Span{First: by.Pos(), Last: by.End()}.Contains(read.Node.Pos())
}

func (r *run) readOnDevice(a access, o object) object {
	if w := r.missed(o.onHost, a.place, a.used); w != nil {
		r.add(Fault{Kind: StaleOnDevice, At: a.at, Name: r.nameAt(a.at), Cause: w.pos, Mapping: o.mapping,
			Held: o.structured+o.dynamic > 1 && o.mapping != nil, Tested: r.followsProbe(a.event)})
		o.onHost, o.unset = nil, false
	}
	if o.unset {
		switch r.conditionsOf(a.event) {
		case unconditional:
			r.add(Fault{Kind: Unset, At: a.at, Name: r.nameAt(a.at), Mapping: o.mapping})
			o.unset = false
		case inRange:
			r.kernel.doubtful = append(r.kernel.doubtful, unsetRead{a.event, o, a.place})
		}
	}
	if !a.writes && !r.updatesItself(a) {
		if !slices.Contains(r.kernel.read, a.place) {
			r.kernel.read = append(r.kernel.read, a.place)
		}
		o.onDevice = markedUsed(o.onDevice, a.place)
	}
	return o
}

// conditions says what may keep a kernel from an access.
type conditions uint8

const (
	unconditional conditions = iota
	inRange                  // only limits on integers, as in the guard of a kernel
	optional
)

func (r *run) conditionsOf(e *symex.Event) (worst conditions) {
	for g := range e.Guard.All() {
		inKernel := g.In.Within(r.kernel.begin.Scope)
		switch {
		case g.Instr != nil && g.Instr.Op == ir.While || g.Cause == symex.Assumed:
		case !inKernel && !isInLoop(g.In):
			// Outside a loop of the host, a branch has a state of its own. In one, the first iteration may not take it.
		case inKernel && isRangeTest(g.Cond) && (g.Instr == nil || g.Instr.Y == nil):
			worst = max(worst, inRange)
		default:
			return optional
		}
	}
	for loop := e.Loop; loop != nil && loop.Scope.Within(r.kernel.begin.Scope); loop = loop.Parent {
		if r.rangeOf(loop) == nil {
			worst = max(worst, inRange)
		}
	}
	return worst
}

func isInLoop(s *symex.Scope) bool {
	for s != nil && s.Loop == nil {
		s = s.Parent
	}
	return s != nil
}

func isRangeTest(cond *symex.Term) bool {
	switch cond.Op {
	case symex.Not:
		return isRangeTest(cond.X)
	case symex.And, symex.Or:
		return isRangeTest(cond.X) && isRangeTest(cond.Y)
	}
	return cond.Op == symex.Less && !cond.Width.Float
}

// updatesItself reports whether a read only serves to compute the same array's new value, as in y[i] = 2*y[i].
func (r *run) updatesItself(a access) bool {
	const longestStatement = 200 // events
	later := r.trace.Events[a.event.Index:]
	for _, e := range later[:min(len(later), longestStatement)] {
		if e.Kind == symex.Write && e.Site == a.event.Site {
			return isPartOf(a.event, e) && r.locate(e.Addr).place.meets(a.place)
		}
	}
	return false
}

func markedUsed(writes []write, p *place) []write {
	if !slices.ContainsFunc(writes, func(w write) bool { return !w.used }) {
		return writes
	}
	writes = slices.Clone(writes)
	for i := range writes {
		writes[i].used = writes[i].used || writes[i].place.meets(p)
	}
	return writes
}

// missed returns the latest of the other side's writes that a read should have seen.
func (r *run) missed(writes []write, p *place, used span) *write {
	for _, w := range slices.Backward(writes) {
		if w.place.meets(p) && r.overlap(w.span, used) && (!w.rest || used.exact) && (!w.sometimes || r.followsAnyway(w)) {
			return &w
		}
	}
	return nil
}

// followsAnyway reports whether the running access happens whichever way the branch around a write has gone.
// Under a test of its own, it may be for the runs that do not make the write.
func (r *run) followsAnyway(w write) bool {
	reached := r.event.Guard
	if r.kernel != nil {
		reached = r.kernel.begin.Guard
	}
	for g := range reached.Since(symex.Common(reached, w.guard)) {
		if g.Cause != symex.Assumed && (g.Instr == nil || g.Instr.Op != ir.While) {
			return false
		}
	}
	return true
}

func without(writes []write, p *place) []write {
	return slices.DeleteFunc(slices.Clone(writes), func(w write) bool { return w.place.meets(p) })
}

// mostWritesKnown is how many of the latest writes to one object are kept.
const mostWritesKnown = 8

func with(writes []write, w write) []write {
	return append(slices.Clip(writes[max(0, len(writes)+1-mostWritesKnown):]), w)
}

// checkThere reports whether a kernel finds the memory that it follows a pointer to.
func (r *run) checkThere(a access) bool {
	holder := r.holder(a.place)
	o, through := r.object(holder), r.kernel.through[a.addr.Base]
	if through == nil || r.oneCopy || o.presence == present || o.presence == unknown {
		return true
	}
	outer := r.object(r.holder(through))
	inside := through.container() != nil || through.indirect
	listed := outer.presence == present && outer.mapping != nil && outer.mapping.Clause != nil && outer.before != unknown
	f := Fault{At: a.at, Name: r.nameAt(a.at)}
	switch {
	case o.removed != front.NoPos && (r.model == front.OpenMP || r.needsPresence()):
		f.Kind, f.Removed = UsedDeleted, o.removed
	case inside && listed && !r.hasMappers:
		f.Kind, f.Mapping = PointerOnHost, outer.mapping
	case r.model == front.OpenMP && (o.presence == absent && !(inside && r.hasMappers) || !inside && r.copiesParameters()):
		if f.Kind = NotMapped; holder.source != nil {
			f.Cause = holder.made()
		}
	default:
		return true
	}
	r.add(f)
	r.set(holder, object{})
	return false
}

// made returns where a place with a source is allocated or declared.
func (p *place) made() front.Pos {
	if p.source.Node != nil {
		return p.source.Node.Pos()
	}
	return p.source.Pos()
}

// needsPresence reports whether default(present) covers the pointers of the running kernel.
func (r *run) needsPresence() bool {
	d := r.kernel.begin.Instr.Directive
	for around := range r.lowered.Regions(d.Pos()).Region(d).Outward() {
		if c := around.Directive.Clause("default"); c != nil && c.Keyword == "present" {
			return true
		}
	}
	return false
}

// copiesParameters reports whether the running kernel copies what one of its
// function's parameters points to, and so does not count on its caller for that.
func (r *run) copiesParameters() bool {
	d := r.kernel.begin.Instr.Directive
	for c, item := range items.Items(d, "map") {
		section, _ := item.(*front.Section)
		in, out := sharing.Transfers(d, c)
		if section != nil && front.VarOf(section.X) != nil && front.VarOf(section.X).Kind == front.Param && (in || out) {
			return true
		}
	}
	return false
}
