package lower

import (
	"strings"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/ir"
)

func (l *lowerer) stmt(s front.Stmt) {
	if l.offloadedByOpenACC(s) {
		l.havocAssigned(s)
		return
	}
	if l.fortran != nil && l.fortranStmt(s) {
		return
	}
	switch s := s.(type) {
	case nil, *front.Empty:
	case *front.Block:
		l.scoped(func() { l.sequence(s.Stmts) })
	case *front.ExprStmt:
		l.discard(s.X)
	case *front.DeclStmt:
		l.declareAll(s)
	case *front.If:
		l.scoped(func() {
			l.stmt(s.Init)
			l.branch(l.condition(s.Cond), s.Cond, l.arm(s.Then), l.arm(s.Else))
		})
	case *front.For:
		l.scoped(func() { l.forStmt(s) })
	case *front.While:
		l.loop(s, nil, func(test func(front.Expr)) { l.stmt(s.Init); test(s.Cond); l.iteration(s.Body) })
	case *front.Do:
		l.doStmt(s)
	case *front.RangeFor:
		l.scoped(func() { l.rangeFor(s) })
	case *front.Switch:
		l.scoped(func() { l.switchStmt(s) })
	case *front.Case:
		l.stmt(s.Body)
	case *front.Label:
		l.stmt(s.Body)
	case *front.Break:
		l.exit(l.breaks, s)
	case *front.Continue:
		l.exit(l.continues, s)
	case *front.Goto:
		l.exit(l.labels[s.Target], s)
	case *front.Return:
		l.returnStmt(s)
	case *front.Try:
		l.tryStmt(s)
	case *front.Asm:
		l.asm(s)
	case *front.Directive:
		l.directive(s)
	default:
		l.havocAll()
		l.emit(ir.Instr{Op: ir.Opaque, Node: s})
	}
}

// tryStmt lets each handler run after the whole body, or not at all.
func (l *lowerer) tryStmt(s *front.Try) {
	l.stmt(s.Body)
	for _, handler := range s.Handlers {
		l.branch(l.unary(ir.Truth, l.unknown(intType)), handler, func() *ir.Instr {
			if v := handler.Var; v != nil {
				l.vars[v] = l.temporary(l.unknown(v.Type.NonReference()), v.Type.NonReference())
			}
			return l.arm(handler.Body)()
		}, nil)
	}
}

func (l *lowerer) arm(s front.Stmt) func() *ir.Instr {
	if s == nil {
		return nil
	}
	return func() *ir.Instr {
		l.scoped(func() { l.stmt(s) })
		return nil
	}
}

// havocAssigned forgets the variables that code may assign, where it is not lowered.
func (l *lowerer) havocAssigned(code front.Node) { l.havocEach(assignable(code)) }

// havocAll forgets every variable of the function, after a statement that could not be read.
func (l *lowerer) havocAll() {
	if l.assignable == nil {
		l.assignable = assignable(l.fn.Body)
	}
	l.havocEach(l.assignable)
}

func (l *lowerer) havocEach(vars []*front.Var) {
	for _, v := range vars {
		if l.vars[v] != nil {
			l.put(l.vars[v], l.outside(v.Type.NonReference()))
		}
	}
}

// assignable lists the variables that code names, but for constants and pointers. It is never nil.
func assignable(code front.Node) []*front.Var {
	vars, seen := []*front.Var{}, map[*front.Var]bool{}
	front.Inspect(code, func(n front.Node) bool {
		if name, ok := n.(*front.Ident); ok {
			if v := front.VarOf(name); v != nil && !seen[v] && !v.Type.IsConst() && !isPointer(ir.TypeOf(v)) {
				seen[v] = true
				vars = append(vars, v)
			}
		}
		return true
	})
	return vars
}

// loop emits a Loop. The body calls test for each condition on which it goes on.
func (l *lowerer) loop(s front.Stmt, counters []*ir.Instr, body func(test func(front.Expr))) {
	in := ir.Instr{Op: ir.Loop, Node: s, More: l.more(ir.More{Args: counters})}
	if l.divided[s] {
		in.Flags = ir.Divided
	}
	l.nest(in, func(loop *ir.Instr) {
		outer := l.breaks
		l.breaks = l.targetHere(loop)
		l.scoped(func() {
			body(func(cond front.Expr) {
				if cond != nil {
					l.while(loop, l.condition(cond), cond)
				}
			})
		})
		l.breaks = outer
	})
}

func (l *lowerer) while(loop, cond *ir.Instr, at front.Node) {
	l.emit(ir.Instr{Op: ir.While, X: cond, Node: at, More: l.more(ir.More{Target: loop})})
}

// iteration lowers the body of a loop, whose end a continue goes to.
func (l *lowerer) iteration(body front.Stmt) {
	if start := l.onIteration; start != nil {
		l.onIteration = nil
		start()
	}
	outer := l.continues
	l.block(func(end *target) {
		l.continues = end
		l.scoped(func() { l.stmt(body) })
	})
	l.continues = outer
}

func (l *lowerer) forStmt(s *front.For) {
	l.stmt(s.Init)
	l.loop(s, l.counters(s.Post), func(test func(front.Expr)) {
		test(s.Cond)
		l.iteration(s.Body)
		l.discard(s.Post)
	})
}

// counters returns the addresses of the variables that a loop's increment changes.
func (l *lowerer) counters(post front.Expr) []*ir.Instr {
	var changed front.Expr
	switch e := front.Unparen(post).(type) {
	case *front.Unary:
		changed = e.X
	case *front.Binary:
		if e.Op == "," {
			return append(l.counters(e.X), l.counters(e.Y)...)
		}
		changed = e.X
	}
	v := front.VarOf(changed)
	if v == nil || v.Kind == front.Field && l.vars[v] == nil {
		return nil
	}
	addr := l.variable(v)
	if addr.Op == ir.Slot {
		addr.Flags |= ir.Counter
	}
	return []*ir.Instr{addr}
}

func (l *lowerer) doStmt(s *front.Do) {
	if again, known := l.unit.Int(s.Cond); !known || again != 0 {
		l.loop(s, nil, func(test func(front.Expr)) { l.iteration(s.Body); test(s.Cond) })
		return
	}
	breaks, continues := l.breaks, l.continues
	l.block(func(end *target) {
		l.breaks, l.continues = end, end
		l.scoped(func() { l.stmt(s.Body) })
	})
	l.breaks, l.continues = breaks, continues
}

// countedLoop emits a loop whose body gets the numbers from 0 up to count.
func (l *lowerer) countedLoop(s front.Stmt, count *ir.Instr, at front.Node, body func(k *ir.Instr)) {
	counter := l.temporary(l.integer(0), wideType)
	counter.Flags |= ir.Counter
	l.loop(s, []*ir.Instr{counter}, func(func(front.Expr)) {
		k := l.get(counter, wideType)
		l.while(l.breaks.block, l.binary(ir.Less, wideType, k, count), at)
		body(k)
		l.put(counter, l.binary(ir.Add, wideType, k, l.integer(1)))
	})
}

func (l *lowerer) rangeFor(s *front.RangeFor) {
	l.stmt(s.Init)
	first, count, element := l.elementsOf(s.Range)
	l.countedLoop(s, count, s.Range, func(k *ir.Instr) {
		if v := s.Var; v != nil {
			var addr *ir.Instr
			if first != nil {
				addr = l.element(first, k, element)
			} else {
				addr = l.unknown(anyPointer)
			}
			if v.Type.IsReference() {
				l.vars[v] = addr
			} else {
				value := l.convert(l.load(addr, element, s.Range), element, v.Type)
				l.put(l.declare(v), l.copyOf(value, v.Type, s.Range))
			}
			l.bindParts(v, s.Bindings)
		}
		l.iteration(s.Body)
	})
}

// elementsOf returns the first element of a range, if that is known, their number and their type.
func (l *lowerer) elementsOf(e front.Expr) (first, count *ir.Instr, element *front.Type) {
	t, addr := e.Type(), l.address(e)
	if t.Kind == front.Array && t.Len >= 0 {
		return addr, l.integer(t.Len), t.Elem
	}
	c, isContainer := containerOf(t)
	if !isContainer {
		if !t.IsConst() {
			l.havoc(addr, e)
		}
		return nil, l.unknown(wideType), unknownType
	}
	return l.firstElement(c, addr, e), l.countOf(c, addr, e), c.element
}

func (l *lowerer) returnStmt(s *front.Return) {
	var result *ir.Instr
	var kept *front.Var // a returned variable lives on as the result
	switch to := l.fn.Type.Elem; {
	case s.X == nil:
	case to.IsReference():
		result = l.address(s.X)
	case to.Kind == front.Record && isLocalObject(front.VarOf(front.Written(s.X)), to):
		kept = front.VarOf(front.Written(s.X))
		result = l.value(front.Written(s.X))
	default:
		result = l.valueAs(s.X, to)
	}
	l.endScopes(0, kept)
	l.emit(ir.Instr{Op: ir.Return, X: result, Node: s})
}

func isLocalObject(v *front.Var, t *front.Type) bool {
	return v != nil && v.Kind == front.Local && v.Automatic() && v.Type.Kind == front.Record && v.Type.Class == t.Class
}

// asm follows inline assembly as far as its operands and a few of PTX's instructions tell.
func (l *lowerer) asm(s *front.Asm) {
	for _, in := range s.Inputs {
		l.put(l.unknown(anyPointer), l.value(in))
	}
	for _, out := range s.Outputs {
		var value *ir.Instr
		if len(s.Outputs) == 1 && strings.Contains(s.Text, "%laneid") && !strings.Contains(strings.TrimRight(s.Text, "; \n\t"), ";") {
			value = l.lane(l.integer(32))
		} else {
			value = l.unknown(out.Type())
		}
		// The instruction may be an atomic one.
		l.access(ir.Instr{Op: ir.Store, Flags: ir.Presumed, X: l.address(out), Y: value, Type: out.Type(), Node: out})
	}
	if strings.Contains(s.Text, "bar") || strings.Contains(s.Text, "wait") || strings.Contains(s.Text, ".sync") {
		l.emit(ir.Instr{Op: ir.Hidden, Node: s})
	}
	if strings.Contains(s.Text, "trap;") || strings.Contains(s.Text, "exit;") {
		l.emit(ir.Instr{Op: ir.Stop, Node: s})
	}
}
