package symex

import (
	"slices"
	"strings"

	"github.com/hpcvet/hpcvet/front"
)

func (x *executor) stmt(s front.Stmt) {
	if s == nil {
		return
	}
	if x.steps++; x.steps > maxSteps {
		x.now = nil
		return
	}
	// A label may revive code that nothing falls into.
	switch s := s.(type) {
	case *front.Block:
		x.block(s)
		return
	case *front.Case:
		x.caseLabel(s)
		return
	case *front.Label:
		x.label(s)
		return
	}
	if x.now == nil {
		return
	}
	if decl, ok := s.(*front.DeclStmt); ok {
		for _, v := range decl.Vars {
			x.declare(v, decl)
		}
		return
	}
	defer x.release(len(x.stack))
	switch s := s.(type) {
	case *front.Empty:
	case *front.ExprStmt:
		x.discard(s.X)
	case *front.If:
		if x.stmt(s.Init); x.now == nil {
			return
		}
		if cond := x.condition(s.Cond); x.now != nil {
			x.branch(cond, s.Cond, func() { x.stmt(s.Then) }, func() { x.stmt(s.Else) })
		}
	case *front.For:
		x.stmt(s.Init)
		x.loop(s, func() { x.test(s.Cond) }, s.Body, func() { x.discard(s.Post) })
	case *front.While:
		x.loop(s, func() { x.stmt(s.Init); x.test(s.Cond) }, s.Body, func() {})
	case *front.Do:
		x.loop(s, func() {}, s.Body, func() { x.test(s.Cond) })
	case *front.RangeFor:
		x.rangeLoop(s)
	case *front.Switch:
		x.switchStmt(s)
	case *front.Break:
		x.jumpTo(x.frame.breaks)
	case *front.Continue:
		x.jumpTo(x.frame.continues)
	case *front.Goto:
		x.jumpTo(x.frame.labelJumps(s.Target))
	case *front.Return:
		x.returnStmt(s)
	case *front.Try:
		x.block(s.Body)
	case *front.Asm:
		x.asm(s)
	default:
		x.skip(s)
	}
}

func (x *executor) block(b *front.Block) {
	size := len(x.stack)
	for _, s := range b.Stmts {
		x.stmt(s)
	}
	if slices.ContainsFunc(x.stack[size:], hasDestructor) {
		x.emit(&Event{Kind: Hidden, Node: b})
	}
	x.release(size)
}

func hasDestructor(o *Object) bool {
	if o.Var == nil || o.Var.Type.Kind != front.Record {
		return false
	}
	return slices.ContainsFunc(o.Var.Type.Class.Methods, func(f *front.Func) bool {
		return f.Kind == front.Destructor && !f.Model && !f.Implicit && !f.Defaulted
	})
}

// skip stands for a statement that is not understood, which may change any variable.
func (x *executor) skip(s front.Node) {
	x.hide(s)
	for _, o := range x.stack[x.frame.base:] {
		if x.now != nil && (o.Var == nil || !o.Var.Type.IsConst()) {
			x.now.set(place{inStack, o.slot}, x.unknown())
		}
	}
}

func (x *executor) declare(v *front.Var, at front.Node) {
	switch {
	case v.Memory == front.SharedMemory:
		x.noteConstants(v.Type)
	case x.now == nil || !v.Automatic():
	case v.Init == nil:
		x.frame.vars[v] = x.allocate(v, nil)
	case v.Type.IsReference():
		x.frame.vars[v] = x.reference(v.Init)
	default:
		addr := x.allocate(v, nil)
		x.frame.vars[v] = addr
		x.initialise(addr, v.Type, v.Init)
	}
}

func (x *executor) jumpTo(target *jumps) {
	if target == nil {
		target = new(jumps)
	}
	x.jump(target)
}

func (x *executor) returnStmt(s *front.Return) {
	var result *Term
	if to := x.frame.fn.Type.Elem; s.X != nil && to.IsReference() {
		result = x.reference(s.X)
	} else if s.X != nil {
		result = x.valueAs(s.X, to)
	}
	if x.now == nil {
		return
	}
	if x.frame.site == nil || x.frame.last {
		x.away.exited++
		x.now = nil
		return
	}
	x.now.result = result
	x.jump(&x.frame.returns)
}

func (x *executor) label(s *front.Label) {
	x.land(x.frame.labelJumps(s))
	backward := false
	front.Inspect(x.frame.fn.Body, func(n front.Node) bool {
		if jump, ok := n.(*front.Goto); ok && (jump.Target == nil || jump.Target == s && jump.Pos() > s.Pos()) {
			backward = true
		}
		x.steps++
		return !backward
	})
	if backward {
		x.skip(s)
	}
	x.stmt(s.Body)
}

// selection is a switch statement that is being run.
type selection struct {
	entry   *state
	tag     *Term
	noMatch *Term
	node    front.Node
}

func (x *executor) matches(tag *Term, c *front.Case) *Term {
	n, ok := x.unit.Int(c.Value)
	if !ok || c.High != nil {
		return x.truth(x.unknown())
	}
	return x.binary(Equal, Width{}, tag, x.constant(n))
}

func (x *executor) switchStmt(s *front.Switch) {
	x.stmt(s.Init)
	tag := x.value(s.Tag)
	if x.now == nil {
		return
	}
	r := x.enter()
	current := &selection{entry: x.now, tag: tag, noMatch: x.constant(1), node: s.Tag}
	hasDefault := false
	front.Inspect(s.Body, func(n front.Node) bool {
		switch n := n.(type) {
		case *front.Switch, front.Expr:
			return false
		case *front.Case:
			if n.Value == nil {
				hasDefault = true
			} else {
				current.noMatch = x.logical(And, current.noMatch, x.not(x.matches(tag, n)))
			}
		}
		return true
	})
	f := x.frame
	outer, outerBreaks := f.selection, f.breaks
	f.selection, f.breaks = current, new(jumps)
	x.now = nil
	x.stmt(s.Body)
	if !hasDefault {
		x.now = x.join(x.now, x.assume(current.entry, current.noMatch, s.Tag))
	}
	x.land(f.breaks)
	f.selection, f.breaks = outer, outerBreaks
	x.leave(r)
}

func (x *executor) caseLabel(c *front.Case) {
	if s := x.frame.selection; s != nil {
		cond := s.noMatch
		if c.Value != nil {
			cond = x.matches(s.tag, c)
		}
		x.now = x.join(x.now, x.assume(x.copyOf(s.entry), cond, s.node))
	}
	x.stmt(c.Body)
}

// asm follows inline assembly as far as its operands tell. Instructions that
// wait for other threads count as hidden synchronisation.
func (x *executor) asm(s *front.Asm) {
	for _, in := range s.Inputs {
		x.escape(x.value(in), s)
	}
	for _, out := range s.Outputs {
		value := x.unknown()
		if len(s.Outputs) == 1 && strings.Contains(s.Text, "%laneid") && !strings.Contains(strings.TrimRight(s.Text, "; \n\t"), ";") {
			value = x.binary(Rem, Width{}, x.threadRank(), x.constant(32))
		}
		x.store(x.reference(out), value, out.Type(), out)
	}
	if strings.Contains(s.Text, "bar") || strings.Contains(s.Text, "wait") || strings.Contains(s.Text, ".sync") {
		x.emit(&Event{Kind: Hidden, Node: s})
	}
	if strings.Contains(s.Text, "trap;") || strings.Contains(s.Text, "exit;") {
		x.stop()
	}
}

// stop ends the current way for good, as a failed assertion does.
func (x *executor) stop() {
	if x.now != nil {
		x.now = nil
		x.away.stopped++
	}
}
