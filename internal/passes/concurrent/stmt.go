package concurrent

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/engine/affine"
)

func (w *walker) stmt(s front.Stmt) {
	if _, labelled := s.(*front.Label); w.dead && !labelled {
		return
	}
	if w.offloadedByOpenACC(s) {
		for _, o := range w.written(s) {
			w.reset(o)
		}
		return
	}
	switch s := s.(type) {
	case *front.Block:
		w.block(s.Stmts)
	case *front.ExprStmt:
		if w.statement = front.Unparen(s.X); isCall(w.statement) {
			w.call(w.statement, false)
		} else if cast, ok := front.Unparen(s.X).(*front.Cast); ok && cast.Type().Kind == front.Void {
			w.place(cast.X)
		} else {
			w.eval(s.X)
		}
	case *front.DeclStmt:
		for _, v := range s.Vars {
			if v.Automatic() {
				w.initialise(v, v.Init)
			}
		}
	case *front.If:
		w.stmt(s.Init)
		if only := soleExpr(s.Then); only != nil && s.Else == nil && w.recording() {
			w.tests[only] = s.Cond
		}
		w.fork(w.test(s.Cond), func() { w.stmt(s.Then) }, func() { w.stmt(s.Else) })
	case *front.For:
		w.loop(s, loopParts{init: s.Init, cond: s.Cond, post: s.Post, body: s.Body})
	case *front.While:
		w.loop(s, loopParts{each: s.Init, cond: s.Cond, body: s.Body})
	case *front.Do:
		if again, known := w.unit.Int(s.Cond); known && again == 0 && !jumps(s.Body, true) {
			w.stmt(s.Body)
		} else {
			w.loop(s, loopParts{body: s.Body, until: s.Cond})
		}
	case *front.RangeFor:
		w.loop(s, loopParts{init: s.Init, ranged: s, body: s.Body})
	case *front.Switch:
		w.switchStmt(s)
	case *front.Case:
		w.stmt(s.Body)
	case *front.Label:
		w.label(s)
	case *front.Break:
		if w.exit != nil {
			w.exit.breaks = append(w.exit.breaks, w.path)
		}
		w.dead = true
	case *front.Continue:
		w.dead = true
	case *front.Goto:
		w.leaveLoops()
		w.dead = true
	case *front.Return:
		w.returnStmt(s)
	case *front.Try:
		w.stmt(s.Body)
	case *front.Asm:
		for _, output := range s.Outputs {
			w.store(w.place(output), w.unknown())
		}
		w.bracket()
	case *front.BadStmt:
		// It may be the test, lock or barrier that makes the rest safe.
		if w.dead = w.recording(); !w.dead {
			w.forgetAll(w.frame.fn.Body)
		}
	case *front.Directive:
		w.directive(s)
	}
}

// soleExpr returns the expression that is all that s holds, or nil.
func soleExpr(s front.Stmt) front.Expr {
	if block, ok := s.(*front.Block); ok && len(block.Stmts) == 1 {
		s = block.Stmts[0]
	}
	if simple, ok := s.(*front.ExprStmt); ok {
		return front.Unparen(simple.X)
	}
	return nil
}

// block walks statements, and then releases the locks that their variables hold.
func (w *walker) block(stmts []front.Stmt) {
	var scoped []lock
	for _, s := range stmts {
		held := len(w.locks)
		w.stmt(s)
		if _, declares := s.(*front.DeclStmt); declares && len(w.locks) > held && declaresObject(s.(*front.DeclStmt)) {
			scoped = append(scoped, w.locks[held:]...)
		}
	}
	for _, l := range scoped {
		w.drop(l.place)
	}
}

func declaresObject(s *front.DeclStmt) bool {
	return slices.ContainsFunc(s.Vars, func(v *front.Var) bool { return !v.Type.IsScalar() })
}

// initialise makes a local variable. init may be nil.
func (w *walker) initialise(v *front.Var, init front.Expr) {
	if v.Type.IsReference() && init != nil {
		w.vars[v] = w.referent(v, init)
		return
	}
	p := place{object: w.newObject(v, w.scope)}
	w.vars[v], p.object.perThread = p, w.isGroupOrThreadPrivate(v)
	made, constructs := init.(*front.Construct)
	switch {
	case init == nil:
	case constructs && !isSimple(v.Type):
		w.construct(made, p)
	case p.whole():
		w.set(p.object, w.convert(w.eval(init), init.Type(), v.Type))
	default:
		w.eval(init)
		if !v.Type.Known() {
			w.mayGuard(init)
			// Only an atomic class would make it safe to share, and device code has none.
			literal, _ := init.(*front.Literal)
			p.object.number = literal != nil && literal.Type().IsArithmetic() && w.scope.device != nil
		}
	}
}

// referent returns the place that the reference v is bound to: that of e, or a temporary.
func (w *walker) referent(v *front.Var, e front.Expr) place {
	if e.LValue() && (!e.Type().IsArithmetic() || e.Type().Kind == v.Type.Elem.Kind) || v.Type.Kind == front.RValueRef && !e.Type().IsScalar() {
		return w.placeFor(e, v.Type.Elem.IsConst())
	}
	p := place{object: w.newObject(v, w.scope)}
	w.store(p, w.convert(w.eval(e), e.Type(), v.Type.Elem))
	return p
}

// fork walks the two branches of a condition, and merges what they leave behind.
func (w *walker) fork(c affine.Cond, then, otherwise func()) {
	type outcome struct {
		path
		entry    *guard
		changed  []*object
		values   map[*object]value
		barriers bool
	}
	before, mark := w.path, len(w.trail)
	run := func(c affine.Cond, branch func()) (o outcome) {
		w.path = before
		w.assume(c)
		o.entry = w.guards
		if branch != nil && !w.dead {
			branch()
		}
		o.path, o.barriers = w.path, w.segment != before.segment
		if len(w.trail) > mark {
			o.changed, o.values = w.undo(mark)
		}
		return o
	}
	a, b := run(c, then), run(c.Not(), otherwise)
	if a.dead || b.dead {
		if a.dead {
			a = b
		}
		w.path = a.path
		for _, o := range a.changed {
			w.set(o, a.values[o])
		}
		return
	}
	for i, o := range slices.Concat(a.changed, b.changed) {
		x, inA := a.values[o]
		y, inB := b.values[o]
		if inA && i >= len(a.changed) {
			continue
		} else if !inA {
			x = w.get(o)
		} else if !inB {
			y = w.get(o)
		}
		w.set(o, w.choose(c, x, y))
	}
	w.path = before
	if a.guards != a.entry || b.guards != b.entry {
		w.assume(w.bounded(affine.Or(a.guards.since(before.guards), b.guards.since(before.guards))))
	}
	// Where only one branch has a barrier or takes a lock, the condition is taken
	// to be the one under which that is needed.
	switch {
	case a.barriers && b.barriers:
		w.segment = &segment{from: []*segment{a.segment, b.segment}}
	case a.barriers:
		w.segment = a.segment
	case b.barriers:
		w.segment = b.segment
	}
	w.locks, w.spun = mergeLocks(before.locks, a.locks, b.locks), a.spun || b.spun
}

// bounded replaces a condition that has grown too large by an unknown one.
func (w *walker) bounded(c affine.Cond) affine.Cond {
	const mostAtoms = 40
	if inputs := inputsOf(c); len(inputs) > mostAtoms {
		return affine.Compare(w.symbol("?", origin{inputs: inputs, equality: true}), ">", nil)
	}
	return c
}

// exit collects the ways out of a loop or switch.
type exit struct{ breaks []path }

// switchStmt walks each run of statements after a label as a branch of its own.
func (w *walker) switchStmt(s *front.Switch) {
	w.stmt(s.Init)
	tag := w.number(w.eval(s.Tag))
	stmts := []front.Stmt{s.Body}
	if block, ok := s.Body.(*front.Block); ok {
		stmts = block.Stmts
	}
	var starts []int
	var matches []affine.Cond
	byDefault := -1
	for i, inner := range stmts {
		var values []affine.Cond
		for label, ok := inner.(*front.Case); ok; label, ok = label.Body.(*front.Case) {
			switch {
			case label.Value == nil:
				byDefault, values = len(starts), append(values, affine.Truth(false))
			case label.High != nil:
				values = append(values, affine.Between(w.eval(label.Value).n, tag, w.eval(label.High).n.Plus(1)))
			default:
				values = append(values, affine.Compare(tag, "==", w.eval(label.Value).n))
			}
		}
		if values != nil {
			starts, matches = append(starts, i), append(matches, affine.Or(values...))
		}
	}
	if byDefault >= 0 {
		matches[byDefault] = affine.Or(matches[byDefault], w.bounded(affine.Or(matches...).Not()))
	}
	written, outer, before := w.changed(s.Body), w.exit, w.path
	after := before
	w.exit = &exit{}
	for i, start := range append(starts, len(stmts))[1:] {
		mark := len(w.trail)
		w.path = before
		w.assume(matches[i])
		w.block(stmts[starts[i]:start])
		w.undo(mark)
		if w.segment != before.segment {
			after.segment = w.segment
		}
	}
	w.exit, w.path = outer, after
	for _, o := range written {
		w.forget(o, origin{in: w.scope})
	}
}

// label goes on with nothing known of the function's variables. In concurrent
// code, what only a goto reaches is left out, since its conditions are not known.
func (w *walker) label(s *front.Label) {
	if w.dead && w.recording() {
		return
	}
	if w.dead {
		w.dead, w.guards = false, w.frame.guards
	}
	w.forgetAll(w.frame.fn.Body)
	w.stmt(s.Body)
}

// forgetAll forgets the variables that body assigns other than in their declarations.
func (w *walker) forgetAll(body front.Stmt) {
	set := w.writeSet(body)
	for i, v := range slices.Concat(set.direct, set.passed) {
		if p := w.vars[v]; p.whole() && (i >= len(set.direct) || set.counts[v] > 1 || v.Init == nil) {
			w.forget(p.object, origin{in: w.scope})
		}
	}
}

// leaveLoops notes that the loops of the current function may end early.
func (w *walker) leaveLoops() (any bool) {
	for s := w.scope; s != w.frame.scope; s = s.parent {
		if s.kind == loopScope {
			s.short, any = true, true
		}
	}
	return any
}

func (w *walker) returnStmt(s *front.Return) {
	var v value
	switch result := w.frame.fn.Type.Elem; {
	case s.X == nil:
	case result.IsReference():
		v = w.pointerTo(w.place(s.X))
	default:
		v = w.convert(w.eval(s.X), s.X.Type(), result)
	}
	if !w.dead {
		w.frame.results = append(w.frame.results, result{v, w.path, !w.leaveLoops()})
	}
	w.dead = true
}
