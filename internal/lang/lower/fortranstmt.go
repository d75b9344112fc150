package lower

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/ir"
)

// fortranStmt lowers the statements that C does not have, and reports whether s is one.
func (l *lowerer) fortranStmt(s front.Stmt) bool {
	if len(l.fortran.leftOut) > 0 && s != nil {
		l.passLeftOut(s.Pos())
	}
	switch s := s.(type) {
	case *front.Assign:
		l.assign(s)
	case *front.If:
		l.leavable(s, func() { l.branch(l.condition(s.Cond), s.Cond, l.arm(s.Then), l.arm(s.Else)) })
	case *front.DoLoop:
		l.doLoop(s, s.Control, func() { l.cycle(s, s.Body) })
	case *front.DoWhile:
		l.loop(s, nil, func(test func(front.Expr)) { test(s.Cond); l.cycle(s, s.Body) })
	case *front.DoConcurrent:
		l.doConcurrent(s)
	case *front.KernelLoop:
		l.kernelLoop(s)
	case *front.Where:
		l.where(s)
	case *front.Select:
		l.leavable(s, func() { l.selectStmt(s) })
	case *front.Scoped:
		l.leavable(s, func() { l.scopedStmt(s) })
	case *front.Exit:
		if s.Cycle {
			l.exit(l.fortran.cycles[s.Target], s)
		} else {
			l.exit(l.fortran.ends[s.Target], s)
		}
	case *front.Branch:
		l.branchStmt(s)
	case *front.Allocation:
		l.allocate(s)
	case *front.InputOutput:
		l.inputOutput(s)
	case *front.Action:
		if s.Keyword == "stop" || s.Keyword == "errorstop" || s.Keyword == "failimage" {
			l.emit(ir.Instr{Op: ir.Stop, Node: s})
		} else {
			l.havocAssigned(s)
		}
	case *front.Return:
		l.leaveProcedure(s)
	case *front.Entry:
	default:
		return false
	}
	return true
}

// leavable lowers a construct that an exit statement may name.
func (l *lowerer) leavable(s front.Stmt, body func()) {
	l.block(func(end *target) {
		l.fortran.ends[s] = end
		body()
		delete(l.fortran.ends, s)
	})
}

// cycle lowers the body of the loop that is being made.
func (l *lowerer) cycle(loop front.Stmt, body *front.Block) {
	if start := l.onIteration; start != nil {
		l.onIteration = nil
		start()
	}
	l.block(func(end *target) {
		l.fortran.ends[loop], l.fortran.cycles[loop] = l.breaks, end
		l.stmt(body)
		delete(l.fortran.ends, loop)
		delete(l.fortran.cycles, loop)
	})
}

// doLoop emits a counted loop, whose bounds are worked out once.
func (l *lowerer) doLoop(s front.Stmt, c *front.LoopControl, body func()) {
	t, step := c.Counter.Type(), l.integer(1)
	start, stop := l.valueAs(c.Start, t), l.valueAs(c.Stop, t)
	if c.Step != nil {
		step = l.valueAs(c.Step, t)
	}
	v := front.VarOf(c.Counter)
	if v.Has(front.ConstructEntity) {
		l.declare(v)
	}
	counter := l.address(c.Counter)
	if counter.Op == ir.Slot {
		counter.Flags |= ir.Counter
	}
	l.access(ir.Instr{Op: ir.Store, X: counter, Y: start, Type: t, Node: c.Counter, By: assignment(c.Counter, c.Start)})
	l.fortran.counters = append(l.fortran.counters, v)
	l.loop(s, []*ir.Instr{counter}, func(func(front.Expr)) {
		now := l.access(ir.Instr{Op: ir.Load, X: counter, Type: t, Node: c.Counter})
		l.while(l.breaks.block, l.isWithin(operand{now, t}, operand{stop, t}, step), c)
		body()
		l.update(counter, c.Counter, c.Counter, "+", operand{step, t})
	})
	l.fortran.counters = l.fortran.counters[:len(l.fortran.counters)-1]
}

// isWithin tests whether a counter has not yet passed its last value.
func (l *lowerer) isWithin(counter, stop operand, step *ir.Instr) *ir.Instr {
	switch {
	case step.Op == ir.Const && step.N < 0:
		return l.arithmetic(">=", counter, stop)
	case step.Op == ir.Const:
		return l.arithmetic("<=", counter, stop)
	}
	down := l.arithmetic("<", operand{step, counter.t}, operand{l.integer(0), intType})
	return l.choice(down, l.arithmetic(">=", counter, stop), l.arithmetic("<=", counter, stop), l.fn.Body)
}

func (l *lowerer) choice(cond, yes, no *ir.Instr, at front.Node) *ir.Instr {
	return l.branch(cond, at, func() *ir.Instr { return yes }, func() *ir.Instr { return no })
}

// assignment returns the expression that stands for x = y, where one is asked for.
func assignment(x, y front.Expr) front.Expr {
	return &front.Binary{Typed: front.Typed{Span: front.Span{First: x.Pos(), Last: y.End()}, T: x.Type()}, Op: "=", OpPos: x.End(), X: x, Y: y}
}

// doConcurrent lowers do concurrent as a loop whose iterations overlap, and forall as a plain one.
func (l *lowerer) doConcurrent(s *front.DoConcurrent) {
	var nest func(controls []*front.LoopControl)
	nest = func(controls []*front.LoopControl) {
		if len(controls) > 0 {
			l.doLoop(s, controls[0], func() { nest(controls[1:]) })
			return
		}
		l.withLocality(s.Locality, func() {
			if s.Mask == nil {
				l.cycle(s, s.Body)
			} else {
				l.branch(l.condition(s.Mask), s.Mask, func() *ir.Instr { l.cycle(s, s.Body); return nil }, nil)
			}
		})
	}
	if _, hasDirective := l.divided[s]; s.Forall || hasDirective {
		nest(s.Controls)
	} else {
		l.markDivided(s, true)
		d := &front.Directive{Span: s.Span, Name: ir.DoConcurrent, NamePos: s.Pos(), Header: front.Span{First: s.Pos(), Last: s.Pos()}, Association: front.OnLoop, Body: s, Parent: l.fn}
		l.concurrently(ir.Instr{Op: ir.Share, Flags: ir.Lanes}, d, func() { nest(s.Controls) })
	}
	for _, c := range s.Locality {
		for _, item := range c.Items {
			if c.Name == "reduce" && front.VarOf(item) != nil {
				l.access(ir.Instr{Op: ir.Store, Flags: ir.Update, X: l.address(item), Y: l.outside(item.Type()), Type: item.Type(), Node: item})
			}
		}
	}
}

// withLocality gives an iteration the variables of its own that clauses ask for.
func (l *lowerer) withLocality(clauses []*front.Clause, body func()) {
	for _, c := range clauses {
		for _, item := range c.Items {
			v := front.VarOf(item)
			if v == nil || c.Name == "shared" {
				continue
			}
			t := ir.TypeOf(v)
			start := l.unknown(t)
			if c.Name == "local_init" && t.IsScalar() {
				start = l.get(l.variable(v), t)
			}
			defer func(outer *ir.Instr) { l.vars[v] = outer }(l.vars[v])
			l.put(l.declare(v), start)
		}
	}
	body()
}

// kernelLoop leaves out a loop that CUDA Fortran makes a kernel of, since the compiler decides what is private in it.
func (l *lowerer) kernelLoop(s *front.KernelLoop) {
	l.havocAssigned(s)
	l.emit(ir.Instr{Op: ir.Forget, Node: s})
}

// where runs each of its parts for some of the elements, or for none.
func (l *lowerer) where(s *front.Where) {
	mask := l.unary(ir.Truth, l.whole(s.Mask))
	l.branch(mask, s.Mask, l.arm(s.Then), nil)
	if s.Else != nil {
		l.branch(l.unary(ir.Truth, l.pure("elsewhere", intType, mask)), s.Mask, l.arm(s.Else), nil)
	}
}

func (l *lowerer) selectStmt(s *front.Select) {
	var selected *ir.Instr
	if s.Keyword == "case" {
		selected = l.value(s.X)
	} else {
		selected = l.address(s.X)
	}
	arm := func(a *front.Arm) func() *ir.Instr {
		if a.Var != nil {
			l.vars[a.Var] = selected
		}
		return l.arm(a.Body)
	}
	var from func(i int) *ir.Instr
	from = func(i int) *ir.Instr {
		for i < len(s.Arms) && s.Arms[i].Default {
			i++
		}
		if i < len(s.Arms) {
			l.branch(l.matches(s, s.Arms[i], selected), s.X, arm(s.Arms[i]), func() *ir.Instr { return from(i + 1) })
		} else if last := slices.IndexFunc(s.Arms, func(a *front.Arm) bool { return a.Default }); last >= 0 && s.Arms[last].Body != nil {
			arm(s.Arms[last])()
		}
		return nil
	}
	from(0)
}

// matches tests whether an arm is the one for a value, or for the type or rank of the object at an address.
func (l *lowerer) matches(s *front.Select, arm *front.Arm, selected *ir.Instr) *ir.Instr {
	if s.Keyword != "case" {
		return l.arithmetic("==", operand{l.pure(s.Keyword, intType, selected), intType}, operand{l.integer(int64(arm.Pos().Token())), intType})
	}
	tag, any := operand{selected, s.X.Type()}, l.integer(0)
	for _, value := range arm.Values {
		holds := l.integer(1)
		if span, isRange := value.(*front.Triplet); !isRange {
			holds = l.arithmetic("==", tag, l.operand(value))
		} else {
			if span.Lower != nil {
				holds = l.arithmetic(">=", tag, l.operand(span.Lower))
			}
			if span.Upper != nil {
				holds = l.choice(holds, l.arithmetic("<=", tag, l.operand(span.Upper)), l.integer(0), value)
			}
		}
		if any.Op == ir.Const {
			any = holds
		} else {
			any = l.binary(ir.Or, intType, any, holds)
		}
	}
	return any
}

func (l *lowerer) scopedStmt(s *front.Scoped) {
	if s.Keyword == "associate" {
		for _, v := range s.Vars {
			if v.Fortran.Selector != nil {
				l.vars[v] = l.address(v.Fortran.Selector)
			}
		}
	} else {
		l.declareLocals(s.Vars)
	}
	l.stmt(s.Body)
}

// branchStmt lowers the statements that choose among labels.
func (l *lowerer) branchStmt(s *front.Branch) {
	x, zero := l.operand(s.X), operand{l.integer(0), intType}
	for i, to := range s.Targets {
		switch {
		case s.Keyword == "if" && i == 2:
			l.stmt(to)
		case s.Keyword == "if":
			l.branch(l.arithmetic([]front.Op{"<", "=="}[min(i, 1)], x, zero), s.X, l.arm(to), nil)
		case s.Keyword == "goto":
			l.branch(l.arithmetic("==", x, operand{l.integer(int64(i + 1)), intType}), s.X, l.arm(to), nil)
		default:
			l.mayJump(to)
		}
	}
}

func (l *lowerer) mayJump(to *front.Goto) {
	l.branch(l.unary(ir.Truth, l.unknown(intType)), to, l.arm(to), nil)
}

func (l *lowerer) assign(s *front.Assign) {
	by, outer := assignment(s.X, s.Y), l.statement
	l.statement = by
	defer func() { l.statement = outer }()
	switch t := s.X.Type(); {
	case s.Func != nil:
		l.callWith(by, s.Func, []front.Expr{s.X, s.Y})
	case s.Pointer:
		l.pointerAssignment(s, by)
	case t.Kind == front.Array:
		l.across(s.X, func() { l.store(s.X, s.Y, by) }, s.Y)
	default:
		l.store(s.X, s.Y, by)
	}
}

// store lowers an assignment, or what one does to an element.
func (l *lowerer) store(x, y, by front.Expr) {
	first := len(l.code)
	value := l.convert(l.value(y), y.Type().Element(), x.Type().Element())
	computed := l.code[first:len(l.code):len(l.code)]
	if ir.OwnsMemory(x.Type()) {
		value = l.unknown(x.Type().Element())
	}
	in := ir.Instr{Op: ir.Store, Y: value, Node: x, By: by}
	in.X, in.Type = l.designator(x)
	if old := updatedBy(value, in.X); old != nil && slices.Contains(computed, old) {
		in.Flags, old.Flags, old.By = ir.Update, old.Flags|ir.Update, by
	}
	l.access(in)
}

// updatedBy returns the load in x = x + y and its kin, which C would write as x += y.
func updatedBy(value, addr *ir.Instr) *ir.Instr {
	isOld := func(v *ir.Instr) bool { return v.Op == ir.Load && !v.Has(ir.Quiet) && ir.Same(v.X, addr) }
	value = value.Bare()
	op := ir.Operator(value.N)
	if value.Op != ir.Binary || op == ir.Less || op == ir.Equal {
		return nil
	}
	switch left, right := value.X.Bare(), value.Y.Bare(); {
	case isOld(left):
		return left
	case isOld(right) && op != ir.Sub && op != ir.Div && op != ir.Rem:
		return right
	case left.Op == ir.Binary && (left.N == value.N || op <= ir.Sub && ir.Operator(left.N) <= ir.Sub):
		return updatedBy(left, addr)
	}
	return nil
}

// associate makes a pointer point to an address.
func (l *lowerer) associate(pointer front.Expr, to *ir.Instr, by front.Expr) {
	if bounded, ok := pointer.(*front.ArrayRef); ok {
		pointer = bounded.X
	}
	addr, _ := l.holder(pointer)
	l.access(ir.Instr{Op: ir.Store, X: addr, Y: to, Type: anyPointer, Node: pointer, By: by})
}

// pointerTo returns the address that the target of a pointer assignment has.
func (l *lowerer) pointerTo(e front.Expr) *ir.Instr {
	if isNull(e) {
		return l.integer(0)
	} else if e.Type().Kind == front.Function && !isIndirect(e) {
		return l.value(e)
	}
	return l.address(e)
}

// deallocation stands for the deallocate statement where a function is asked for.
// Its arguments are the address of the data, and that of the variable.
var deallocation = &front.Func{Entity: front.Entity{Name: "deallocate", Model: true}, Type: &front.Type{Kind: front.Function, Elem: voidType}, Fortran: &front.FortranFunc{}}

func (l *lowerer) allocate(s *front.Allocation) {
	var source front.Expr
	for _, option := range s.Options {
		switch option.Name {
		case "source":
			source = option.X
			l.whole(source)
		case "stat", "errmsg", "pinned":
			defer l.define(option.X, nil)
		}
	}
	for _, object := range s.Objects {
		var bounds []front.Expr
		if ref, ok := object.(*front.ArrayRef); ok {
			object, bounds = ref.X, ref.Subscripts
		} else if applied, ok := object.(*front.Applied); ok {
			object, bounds = applied.X, applied.Args
		}
		bytes := l.bytesFor(object.Type(), bounds)
		addr, v := l.holder(object)
		if s.Keyword == "deallocate" {
			l.emit(ir.Instr{Op: ir.Library, Flags: ir.Shrinks, Node: object, More: l.more(ir.More{Func: deallocation, Args: []*ir.Instr{l.quietData(addr, v), addr}, Written: []front.Expr{object}})})
		}
		switch in := (ir.Instr{Op: ir.Store, X: addr, Y: l.integer(0), Type: anyPointer, Node: object}); {
		case !ir.IsIndirect(v) && s.Keyword != "nullify":
			l.access(ir.Instr{Op: ir.Touch, Flags: ir.Writes | ir.Presumed, X: addr, Type: anyPointer, Node: object})
		case s.Keyword == "allocate":
			in.Y = l.emit(ir.Instr{Op: ir.Alloc, N: int64(storageFor(v)), X: bytes, Type: voidType, Node: object})
			fallthrough
		default:
			l.access(in)
		}
	}
}

func storageFor(v *front.Var) ir.Storage {
	switch {
	case v.Has(front.CUDADevice):
		return ir.DeviceHeap
	case v.Has(front.CUDAManaged):
		return ir.Managed
	case v.Has(front.CUDAPinned):
		return ir.Pinned
	}
	return ir.Malloc
}

// bytesFor lowers the bounds in an allocate statement. It returns the size of a vector, or nil.
func (l *lowerer) bytesFor(t *front.Type, bounds []front.Expr) (bytes *ir.Instr) {
	for _, bound := range bounds {
		if span, ok := bound.(*front.Triplet); ok && span.Lower != nil && span.Upper != nil {
			l.value(span.Lower)
			l.value(span.Upper)
		} else if count := l.whole(bound); len(bounds) == 1 && !ok && t.Element().IsArithmetic() {
			bytes = l.binary(ir.Mul, wideType, count, l.sizeOf(t.Element()))
		}
	}
	return bytes
}

// define gives a designator a value from outside the program.
func (l *lowerer) define(x, by front.Expr) {
	if !x.LValue() {
		l.whole(x)
		return
	}
	l.across(x, func() {
		addr, t := l.designator(x)
		l.access(ir.Instr{Op: ir.Store, X: addr, Y: l.outside(t.Element()), Type: t, Node: x, By: by})
	})
}

// definedSpecifiers are those that get a value in any input or output statement. In inquire, all do but unit and file.
var definedSpecifiers = []string{"iostat", "iomsg", "size", "newunit", "id"}

func (l *lowerer) inputOutput(s *front.InputOutput) {
	var defined []front.Expr
	for i, x := range s.Specifiers {
		name := map[bool]string{true: "unit"}[i == 0 && s.Keyword != "print"]
		if keyword, ok := x.(*front.KeywordArg); ok {
			name, x = keyword.Name, keyword.X
		}
		switch group, _ := objectOf(x).(*front.Namelist); {
		case group != nil && s.Keyword == "read":
			for _, member := range group.Members {
				l.havoc(l.variable(member), x)
			}
		case name == "unit" && s.Keyword == "write" && x.Type().Category() == front.CharacterCategory,
			slices.Contains(definedSpecifiers, name), s.Keyword == "inquire" && name != "unit" && name != "file":
			defined = append(defined, x)
		case group == nil:
			l.whole(x)
		}
	}
	l.transfer(s, s.Items)
	for _, x := range defined {
		l.define(x, nil)
	}
	for _, to := range s.Targets {
		l.mayJump(to)
	}
}

func (l *lowerer) transfer(s *front.InputOutput, items []front.Expr) {
	for _, item := range items {
		if loop, ok := item.(*front.ImpliedDo); ok {
			l.doLoop(s, loop.Control, func() { l.transfer(s, loop.Elems) })
		} else if s.Keyword == "read" {
			l.define(item, nil)
		} else {
			l.whole(item)
		}
	}
}

func objectOf(e front.Expr) front.Object {
	switch e := e.(type) {
	case *front.Ident:
		return e.Object
	case *front.Member:
		return e.Object
	}
	return nil
}
