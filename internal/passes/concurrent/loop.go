package concurrent

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/engine/affine"
	"github.com/hpcvet/hpcvet/passes/regions"
)

// loopParts is any of the four kinds of loop. Each part may be nil.
type loopParts struct {
	init, each  front.Stmt // run once, and before each test
	cond, until front.Expr // tested before and after the body
	post        front.Expr
	ranged      *front.RangeFor
	body        front.Stmt
	// round is 1 or 2 if just that iteration is walked, with the pointers that it really has.
	round int64
}

func (l *loopParts) repeated() (nodes []front.Node) {
	for _, n := range []front.Node{l.each, l.cond, l.until, l.post, l.body} {
		if n != nil {
			nodes = append(nodes, n)
		}
	}
	return nodes
}

// induction is a variable that changes by the same amount in each iteration.
type induction struct {
	object      *object
	start       value
	step        affine.Poly
	variable    *front.Var
	inIncrement bool
}

// loop walks one iteration, number k. Variables that move in equal steps have
// their value for that k, and others that the loop changes have an unknown one.
func (w *walker) loop(stmt front.Stmt, l loopParts) {
	if _, divided := w.dividing[stmt]; l.round == 0 && !divided && !w.inRounds && l.ranged == nil && swapsPointers(l.body) {
		w.rounds(stmt, l)
		return
	}
	if l.round < 2 {
		w.stmt(l.init)
	}
	var elements place
	var length affine.Poly
	if l.ranged != nil {
		elements, length = w.elements(l.ranged.Range)
	}
	s, divided := w.dividing[stmt]
	// The bounds of a loop that is shared out do not change in it.
	written := pick(divided, w.written, w.changed)(l.repeated()...)
	inductions := w.inductions(&l, written, divided)
	before, outerExit, firstEvent := w.path, w.exit, len(w.events)
	if !divided {
		s = w.open(loopScope, nil)
	}
	k := w.count(s, "iteration")
	if l.round > 0 {
		w.assume(affine.Compare(k, "==", nil))
	}
	w.exit = &exit{}
	head, barriers := w.enterSegment(s)

	var carried []*object
	for _, o := range written {
		if l.round == 0 && !slices.ContainsFunc(inductions, func(i induction) bool { return i.object == o }) {
			w.forget(o, origin{inputs: append(w.get(o).inputs(), k)})
			o.carried, carried = append(o.carried, originOf(o.value.n.Symbol())), append(carried, o)
		}
	}
	for _, i := range inductions {
		w.advance(i, k)
		if i.inIncrement && i.start.target == nil {
			s.indices, s.names = append(s.indices, i.object.value.n), append(s.names, i.variable.Name)
		}
	}
	if divided && len(s.counters) == 1 {
		w.linear(s, k)
	}
	w.stmt(l.each)
	cond := w.condition(&l, inductions, k)
	if l.ranged != nil {
		cond = affine.Compare(k, "<", length)
		w.element(l.ranged, elements.moved(k))
	} else if divided && w.frame.fn.Templated && leavesItsBound(regions.LoopOf(w.unit, stmt)) {
		cond = affine.And(cond, affine.Compare(k, "==", nil)) // as condition finds once the bound has a type
	}
	if slope, rest, linear := cond.P.Linear(k.Symbol()); divided && linear && slope.Equal(affine.Const(-1)) {
		s.trips = rest
	}
	s.bounds = append(s.bounds, inputsOf(cond)...)
	w.guards, w.dead = &guard{cond: cond, outer: w.guards, loop: s, counter: k}, w.dead || cond.IsFalse()
	inside := w.path
	w.stmt(l.body)
	// What follows the body is also reached by continue.
	s.bounds = append(s.bounds, inputsOf(w.guards.since(inside.guards))...)
	w.dead, w.guards = inside.dead, inside.guards
	if l.post != nil && !w.dead {
		w.place(l.post)
	}
	if l.until != nil {
		cond = w.test(l.until)
		s.bounds, s.short = append(s.bounds, inputsOf(cond)...), true
	}

	for _, o := range carried {
		w.set(o, w.get(o)) // what other threads leave in it goes round the loop too
	}
	end, breaks := w.path, w.exit.breaks
	s.short = s.short || len(breaks) > 0
	w.path, w.exit = before, outerExit
	w.locks, w.spun = end.locks, end.spun
	if team := w.scope.team; team != nil && team.barriers > barriers && end.segment != head {
		head.loop, head.back, w.segment = s, end.segment, end.segment
		if len(breaks) > 0 && breaks[0].segment != head {
			w.segment = breaks[0].segment
		}
	}
	if len(inductions) == 0 && l.ranged == nil && !divided {
		w.noticeSpin(s, w.events[firstEvent:])
	}
	if !divided {
		w.close()
	}
	for _, o := range carried {
		from := o.carried[len(o.carried)-1]
		from.inputs = append(from.inputs, s.bounds...)
		o.carried = o.carried[:len(o.carried)-1]
		w.forget(o, origin{inputs: from.inputs})
	}
	for _, i := range inductions {
		if w.forget(i.object, origin{inputs: append(i.start.inputs(), k)}); l.round > 0 {
			w.advance(i, affine.Const(1))
		}
	}
}

func leavesItsBound(l *regions.Loop) bool {
	return l != nil && (l.Stride < 0 && (l.Compare == "<" || l.Compare == "<=") || l.Stride > 0 && (l.Compare == ">" || l.Compare == ">="))
}

// rounds walks the first two iterations of a loop that swaps its buffers, one
// after the other, and then the rest with pointers that are not known.
func (w *walker) rounds(stmt front.Stmt, l loopParts) {
	w.inRounds = true
	for l.round = 1; l.round <= 2 && !w.dead; l.round++ {
		w.loop(stmt, l)
	}
	l.round, l.init = 0, nil
	w.loop(stmt, l)
	w.inRounds = false
}

// swapsPointers reports whether a loop's body has a directive, and itself assigns one pointer variable to another.
func swapsPointers(body front.Stmt) bool {
	block, ok := body.(*front.Block)
	if !ok || jumps(block, false) || !slices.ContainsFunc(block.Stmts, func(s front.Stmt) bool { _, ok := s.(*front.Directive); return ok }) {
		return false
	}
	pointer := func(e front.Expr) bool { return front.VarOf(e) != nil && e.Type().Kind == front.Pointer }
	return slices.ContainsFunc(block.Stmts, func(s front.Stmt) bool {
		switch e := soleExpr(s).(type) {
		case *front.Binary:
			return e.Op == "=" && pointer(e.X) && pointer(e.Y)
		case *front.Call:
			return e.Func != nil && e.Func.Model && e.Func.Name == "swap" && len(e.Args) == 2 && pointer(e.Args[0])
		}
		return false
	})
}

// enterSegment begins the segment at the head of a loop, and returns how many
// barriers the team has had.
func (w *walker) enterSegment(s *scope) (head *segment, barriers int) {
	if s.team == nil {
		return nil, 0
	}
	w.segment = &segment{from: []*segment{w.segment}}
	return w.segment, s.team.barriers
}

func (w *walker) advance(i induction, k affine.Poly) {
	offset := w.tagged(w.space.Apply("*", i.step, k), i.step, k)
	if isPointer(i.variable.Type.NonReference()) {
		w.set(i.object, w.pointerTo(w.deref(i.start).moved(offset)))
	} else {
		w.set(i.object, value{n: w.number(i.start).Add(offset)})
	}
}

// inductions finds the variables that one unconditional statement moves by an
// amount that the loop does not change.
func (w *walker) inductions(l *loopParts, written []*object, divided bool) (found []induction) {
	try := func(e front.Expr, inIncrement bool) {
		v, amount, down := stepOf(e)
		if v == nil || !v.Type.NonReference().IsInteger() && !isPointer(v.Type.NonReference()) {
			return
		}
		changes := 0
		for _, n := range l.repeated() {
			changes += w.writeSet(n).counts[v]
		}
		p, step := w.vars[v], affine.Const(1)
		if !p.whole() || changes != 1 || !slices.Contains(written, p.object) {
			return
		}
		if amount != nil {
			if w.mentions(amount, written, l.body) || !amount.Type().IsInteger() && amount.Type().Known() {
				return
			}
			step = w.number(w.quietly(amount))
		}
		if down {
			step = step.Scale(-1)
		}
		found = append(found, induction{p.object, w.get(p.object), step, v, inIncrement})
	}
	for _, e := range commaParts(l.post) {
		try(e, true)
	}
	if block, ok := l.body.(*front.Block); ok && !divided && !jumps(block, false) {
		for _, s := range block.Stmts {
			if simple, ok := s.(*front.ExprStmt); ok {
				try(simple.X, false)
			}
		}
	}
	return found
}

// mentions reports whether e uses one of the objects, or a variable that body declares.
func (w *walker) mentions(e front.Expr, objects []*object, body front.Stmt) (found bool) {
	front.Inspect(e, func(n front.Node) bool {
		if id, ok := n.(*front.Ident); ok {
			v := front.VarOf(id)
			found = found || v != nil && (slices.Contains(objects, w.vars[v].object) ||
				front.Span{First: body.Pos(), Last: body.End()}.Contains(v.Pos))
		}
		return !found
	})
	return found
}

func commaParts(e front.Expr) []front.Expr {
	if e == nil {
		return nil
	}
	if comma, ok := front.Unparen(e).(*front.Binary); ok && comma.Op == "," {
		return append(commaParts(comma.X), comma.Y)
	}
	return []front.Expr{e}
}

// jumps reports whether a loop's body has a continue of its own, or, if asked, a break.
func jumps(body front.Stmt, orBreak bool) (found bool) {
	front.Inspect(body, func(n front.Node) bool {
		switch n.(type) {
		case *front.Continue:
			found = true
		case *front.Break:
			found = found || orBreak
		case *front.For, *front.RangeFor, *front.While, *front.Do, front.Expr:
			return false
		}
		return !found
	})
	return found
}

// stepOf reads v++, v += amount, v = v + amount and their kin. amount is nil for 1.
func stepOf(e front.Expr) (v *front.Var, amount front.Expr, down bool) {
	switch e := front.Unparen(e).(type) {
	case *front.Unary:
		if e.Op == "++" || e.Op == "--" {
			return front.VarOf(e.X), nil, e.Op == "--"
		}
	case *front.Binary:
		v = front.VarOf(e.X)
		sum, _ := front.Unparen(e.Y).(*front.Binary)
		switch {
		case e.Op == "+=" || e.Op == "-=":
			return v, e.Y, e.Op == "-="
		case e.Op != "=" || sum == nil:
		case (sum.Op == "+" || sum.Op == "-") && front.VarOf(sum.X) == v:
			return v, sum.Y, sum.Op == "-"
		case sum.Op == "+" && front.VarOf(sum.Y) == v:
			return v, sum.X, false
		}
	}
	return nil, nil, false
}

// condition returns what holds in iteration k because the loop's test has passed that far.
func (w *walker) condition(l *loopParts, inductions []induction, k affine.Poly) affine.Cond {
	if l.cond == nil {
		return affine.Truth(true)
	}
	parts := slices.Clone(w.test(l.cond).Conjuncts())
	for i, part := range parts {
		slope, _, linear := part.P.Linear(k.Symbol())
		step, constant := slope.Constant()
		switch {
		case part.Relation == affine.NonZero && linear && constant && step > 0:
			parts[i] = affine.Compare(part.P, "<", nil)
		case part.Relation == affine.NonZero && linear && constant && step < 0:
			parts[i] = affine.Compare(part.P, ">", nil)
		case part.Relation == affine.NonNegative && linear && constant && step > 0:
			// It holds ever after, until an unsigned counter wraps round.
			parts[i] = affine.And(part, affine.Compare(k, "==", nil))
		case part.Relation == affine.NonNegative && len(inductions) > 0:
			w.noticeWindow(inductions[0], part.P, k)
		}
	}
	return affine.And(parts...)
}

// noticeWindow recognises a loop from c-r to c+r. Such windows overlap their
// neighbours whatever the radii are, so r is taken to be the same for all.
func (w *walker) noticeWindow(i induction, slack, k affine.Poly) {
	for _, t := range i.start.n {
		if t.Coef != -1 || len(t.Factors) != 1 || t.Factors[0].Kind != affine.Opaque {
			continue
		}
		radius := t.Factors[0]
		if width := slack.Add(k).Sub(radius.Poly().Scale(2)); i.step.Equal(affine.Const(1)) {
			if _, constant := width.Constant(); constant {
				radius.Tag = &origin{}
			}
		}
	}
}

// elements returns the first element of what a range-based loop runs over, and their number.
func (w *walker) elements(e front.Expr) (first place, length affine.Poly) {
	p := w.place(e)
	if t := e.Type(); t.Kind == front.Array {
		return p.then(step{kind: indexStep, extent: w.extent(t)}), w.extent(t)
	} else if t.Kind != front.Record || !t.Class.Model {
		return place{}, w.unknown().n
	}
	w.record(p.then(step{kind: shapeStep}), Access{Expr: e})
	return p.then(step{kind: indexStep}), w.size(p).n
}

func (w *walker) element(loop *front.RangeFor, p place) {
	for _, binding := range loop.Bindings {
		w.vars[binding] = place{}
	}
	switch v := loop.Var; {
	case v == nil:
	case v.Type.IsReference():
		w.vars[v] = p
	default:
		w.initialise(v, nil)
		w.store(w.vars[v], w.load(p, v.Type))
	}
}

// noticeSpin recognises a loop that does nothing but wait for a shared variable to change.
func (w *walker) noticeSpin(s *scope, events []*event) {
	outer := s.concurrent
	if outer == nil {
		return
	}
	var polls []*event
	for _, e := range events {
		switch {
		case e.place.object.scope.depth >= outer.depth || e.place.object.copiedBy != nil:
		case !e.Write || e.Atomic || len(e.locks) > len(w.locks):
			polls = append(polls, e)
		default:
			return
		}
	}
	// A loop that changes something and reads nothing in a synchronised way is a search, not a wait.
	waits := len(polls) > 0 && slices.ContainsFunc(s.bounds, new(syncSearch).finds)
	if stores := slices.ContainsFunc(events, func(e *event) bool { return e.Write }); len(polls) == 0 || !waits && stores && w.flushed < s.start {
		return
	}
	w.spun = true
	for _, e := range polls {
		if e.spin == noSpin && !e.Atomic && len(e.locks) == 0 {
			e.spin = polling
		}
	}
}
