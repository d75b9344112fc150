package lower

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/ir"
)

// The meaning of a library's function comes from the words on its declaration
// in a model header, which docs/models.md lists.

func (c *invocation) word(word string) (string, bool) { return ir.Word(&c.fn.Entity, word) }
func (c *invocation) has(word string) bool            { return ir.HasWord(c.fn, word) }

// named returns the argument for the parameter that has one of the names, or nil.
func (c *invocation) named(names ...string) *ir.Instr {
	for i, param := range c.fn.Params[:min(len(c.fn.Params), len(c.args))] {
		if slices.Contains(names, param.Name) {
			return c.args[i]
		}
	}
	return nil
}

// argument returns the value of an argument, even one passed by reference.
func (l *lowerer) argument(c *invocation, i int) operand {
	t := c.paramType(i)
	if !t.IsReference() {
		return operand{c.args[i], t}
	}
	if value := l.temporaries[c.args[i]]; value != nil {
		return operand{value, t.Elem}
	}
	if root := c.args[i].Root(); root.Op == ir.Slot && root.Var == nil {
		return operand{l.get(c.args[i], t.Elem), t.Elem}
	}
	return operand{l.load(c.args[i], t.Elem, c.written[i]), t.Elem}
}

// library lowers a call of a function that a model header declares.
func (l *lowerer) library(c *invocation) (result *ir.Instr, isAddress bool) {
	refers := c.resultType().IsReference()
	if value := l.computed(c); value != nil {
		if c.fn.Kind == front.Constructor {
			l.set(c.this, value, c.thisType)
		}
		return value, refers && ir.Meaning(c.fn) == "same"
	}
	for _, special := range [...]func(*lowerer, *invocation) *ir.Instr{(*lowerer).classCall, (*lowerer).threadCall, (*lowerer).allocation, (*lowerer).gpuCall, (*lowerer).dataCall} {
		if result := special(l, c); result != nil {
			return result, refers
		}
	}
	return l.declared(c), refers
}

// computed returns the value of a function that the IR has operations for, or nil.
func (l *lowerer) computed(c *invocation) *ir.Instr {
	meaning := ir.Meaning(c.fn)
	if meaning == "" || len(c.args) == 0 && meaning != "fields" && meaning != "lane" {
		return nil
	}
	result := c.resultType().NonReference()
	switch meaning {
	case "same":
		return c.args[0]
	case "pointer":
		return l.argument(c, 0).Instr
	case "min", "max":
		if !result.IsArithmetic() {
			return nil
		}
		return l.combine(map[bool]ir.Operator{true: ir.Min, false: ir.Max}[meaning == "min"], l.argument(c, 0), l.argument(c, 1))
	case "abs":
		if x := l.argument(c, 0); isIntegral(x.t) {
			return l.binary(ir.Max, wideType, x.Instr, l.binary(ir.Sub, wideType, l.integer(0), x.Instr))
		}
	case "ceil", "floor":
		x := l.argument(c, 0)
		return l.pure(meaning, result, l.convert(x.Instr, x.t, doubleType))
	case "product":
		return l.combine(ir.Mul, l.argument(c, 0), l.argument(c, 1))
	case "ceil_div":
		divisor := l.argument(c, 1).Instr
		return l.binary(ir.Div, wideType, l.binary(ir.Add, wideType, l.argument(c, 0).Instr, l.binary(ir.Sub, wideType, divisor, l.integer(1))), divisor)
	case "advance":
		return l.arithmetic("+", l.argument(c, 0), l.argument(c, 1))
	case "load":
		return l.load(c.args[0], result, c.node)
	case "lane":
		return l.lane(l.position(ir.WarpSize))
	case "on_device":
		return l.unary(ir.OnDevice, c.args[0])
	case "swap":
		return l.swap(c)
	case "fields":
		return l.fromFields(c)
	}
	return nil
}

func (l *lowerer) swap(c *invocation) *ir.Instr {
	if c.paramType(0).Elem.Kind == front.Array {
		return nil
	}
	values := [2]operand{l.argument(c, 1), l.argument(c, 0)}
	for i, value := range values {
		l.access(ir.Instr{Op: ir.Store, X: c.args[i], Y: value.Instr, Type: value.t, Node: c.written[i], By: c.expr(), More: l.more(ir.More{Func: c.fn})})
	}
	return l.integer(0)
}

// fromFields makes a record from its fields in order: the arguments, or the fields of the one record that is given.
func (l *lowerer) fromFields(c *invocation) *ir.Instr {
	t := c.resultType()
	if c.fn.Kind == front.Constructor {
		t = c.thisType
	}
	if t.Kind != front.Record {
		return nil
	}
	var parts []operand
	for i := range c.args {
		parts = append(parts, l.argument(c, i))
	}
	if c.fn.Kind == front.Conversion {
		parts = []operand{{l.load(c.this, c.thisType, c.node), c.thisType}}
	}
	if whole := parts; len(whole) == 1 && whole[0].t.Kind == front.Record && len(t.Class.Fields) > 1 {
		parts = nil
		for _, field := range whole[0].t.Class.Fields {
			parts = append(parts, operand{l.extract(whole[0].Instr, field), field.Type})
		}
	}
	if len(parts) != len(t.Class.Fields) {
		return nil
	}
	value := l.emptyRecord()
	for i, field := range t.Class.Fields {
		value = l.insert(value, field, l.copyOf(parts[i].Instr, parts[i].t, c.node))
	}
	return value
}

var positions = map[string]ir.Position{
	"member": ir.TeamMember, "members": ir.TeamSize, "next_members": ir.NextTeamSize, "team": ir.LeagueMember, "teams": ir.LeagueSize,
	"thread": ir.ThreadIndex, "block": ir.BlockIndex, "block_size": ir.BlockSize, "grid_size": ir.GridSize, "warp_size": ir.WarpSize,
}

// threadCall lowers the functions about threads and locks, and returns nil for the others.
func (l *lowerer) threadCall(c *invocation) *ir.Instr {
	if kind, is := c.word("index"); is {
		return l.position(positions[kind])
	}
	reach, locks := c.word("locks")
	switch {
	case locks || c.has("unlocks"):
		l.lockCall(c, locks, reach)
		return l.synced(c.resultType())
	case c.has("makes_lock") && len(c.args) > 0:
		l.emit(ir.Instr{Op: ir.MakeLock, X: c.args[0], Node: c.written[0]})
		return l.integer(0)
	case c.has("ends_lock") && len(c.args) > 0:
		l.emit(ir.Instr{Op: ir.EndLock, X: c.args[0], Node: c.written[0], By: c.expr()})
		return l.integer(0)
	case c.has("fixed"):
		return l.named(c.fn.Name, ir.Outside)
	case c.has("identifies"):
		return l.synced(c.resultType())
	case c.has("resizes") && len(c.args) == 1:
		l.emit(ir.Instr{Op: ir.Resize, X: c.args[0], Node: c.node})
		return l.integer(0)
	}
	return nil
}

func (l *lowerer) lockCall(c *invocation, takes bool, reach string) {
	in := ir.Instr{Op: ir.Unlock, X: c.this, Node: c.object, More: l.more(ir.More{Func: c.fn})}
	if takes {
		in.Op = ir.Lock
	}
	if reach == "" {
		in.Flags = ir.Anywhere
	}
	_, guards := classWord(cmp.Or(c.thisType, voidType), "guard")
	switch {
	case len(c.args) > 0 && (c.this == nil || guards):
		if in.X, in.Node = c.args[0], c.written[0]; guards {
			l.put(l.fieldAddr(c.this, ir.Guarded), in.X)
		}
	case guards:
		in.X = l.get(l.fieldAddr(c.this, ir.Guarded), anyPointer)
	}
	if in.X != nil && in.Node != nil {
		in.By = c.expr()
		l.emit(in)
	}
}

// allocation lowers the functions that allocate or free, and returns nil for the others.
func (l *lowerer) allocation(c *invocation) *ir.Instr {
	if c.has("frees") && len(c.args) > 0 {
		l.noteCall(c, ir.Shrinks, nil)
		if !c.has("runtime") {
			l.touch(c, 0, ir.Writes|ir.Presumed)
		}
		return l.status(c)
	}
	storage, allocates := ir.Allocates(c.fn)
	if !allocates {
		return nil
	}
	alloc := ir.Instr{Op: ir.Alloc, N: int64(storage), X: c.named("size", "bytes"), Type: voidType, Node: c.node}
	if count := c.named("count"); count != nil && alloc.X != nil {
		alloc.X = l.binary(ir.Mul, wideType, count, alloc.X)
	}
	if storage == ir.New {
		return l.makeOwned(c, alloc)
	}
	memory := l.emit(alloc)
	if isPointer(c.resultType()) || len(c.args) == 0 {
		for i := range c.args {
			l.libraryArgument(c, i)
		}
		return memory
	}
	// The first argument receives the address.
	if c.has("runtime") {
		l.noteCall(c, 0, memory)
	}
	for i := 1; i < len(c.args); i++ {
		l.libraryArgument(c, i)
	}
	store := ir.Instr{Op: ir.Store, X: c.args[0], Y: memory, Type: anyPointer, Node: addressed(c.written[0]), By: c.expr()}
	if store.Node == nil {
		store.Node, store.More = c.written[0], l.more(ir.More{Func: c.fn})
	}
	l.access(store)
	return l.integer(0)
}

// makeOwned lowers make_unique and its kin. Only numbers surely come from plain new: a class may have its own.
func (l *lowerer) makeOwned(c *invocation, alloc ir.Instr) *ir.Instr {
	for i := range c.args {
		l.libraryArgument(c, i)
	}
	if !pointee(c.resultType()).Element().IsArithmetic() {
		alloc.N = int64(ir.Elsewhere)
	}
	alloc.Flags = ir.Owned
	return l.emit(alloc)
}

// addressed returns the x of &x under any casts, or nil.
func addressed(e front.Expr) front.Node {
	if address, ok := front.Uncast(e).(*front.Unary); ok && address.Op == "&" && address.Func == nil {
		return address.X
	}
	return nil
}

// noteCall lets checks see a call as it is.
func (l *lowerer) noteCall(c *invocation, flags ir.Flags, allocated *ir.Instr) {
	l.emit(ir.Instr{Op: ir.Library, Flags: flags, X: c.this, Y: allocated, Node: c.node, More: l.more(ir.More{Func: c.fn, Args: c.args, Written: c.written})})
}

// status returns the result of a call that tells nothing. Calls of a GPU's runtime are taken to succeed.
func (l *lowerer) status(c *invocation) *ir.Instr {
	if (c.has("runtime") || c.has("queues") && c.fn.Class() != nil) && !c.has("asks") && c.resultType().Kind == front.Enumeration {
		return l.integer(0)
	}
	return l.outside(c.resultType())
}

// declared does what a declaration says: the function reads through its const
// parameters and may write through the others. One that changes nothing gives
// the same result for the same values.
func (l *lowerer) declared(c *invocation) *ir.Instr {
	pure := len(c.args) > 0 || c.this != nil
	if group, has := c.word("state"); has {
		if l.states[group] == nil {
			l.states[group] = &front.Var{Entity: front.Entity{Name: "the state of " + group, Model: true}, Type: intType}
		}
		l.access(ir.Instr{Op: ir.Touch, Flags: ir.Writes | ir.Update | ir.Presumed, X: l.variable(l.states[group]), Type: intType, Node: c.node, By: c.expr(), More: l.more(ir.More{Func: c.fn})})
		pure = false
	}
	if c.has("io") {
		l.noteCall(c, ir.Quiet, nil)
	}
	var operands []*ir.Instr
	for i := range c.args {
		operand := l.libraryArgument(c, i)
		operands, pure = append(operands, operand), pure && operand != nil
	}
	if c.this != nil {
		operand := l.libraryObject(c)
		operands, pure = append(operands, operand), pure && operand != nil
	}
	switch t := c.resultType(); {
	case c.has("atomic"):
		return l.synced(t)
	case t.IsReference() && c.this != nil && t.Elem.Class == c.thisType.Class && t.Elem.Class != nil:
		return c.this // as operator+= gives its object
	case t.IsReference():
		return l.unknown(asValue(t))
	case pure && !isPointer(t) && t.Kind != front.Void && !c.has("io") && !c.has("runtime"):
		return l.pure(c.fn.Name, t, operands...)
	}
	return l.status(c)
}

// libraryArgument lowers what a function does with one argument. It returns what
// the result may depend on, or nil if the function may change something.
func (l *lowerer) libraryArgument(c *invocation, i int) *ir.Instr {
	t, arg := c.paramType(i), c.args[i]
	reads, _ := c.word("reads")
	writes, _ := c.word("writes")
	position := string(rune('0' + i))
	if !t.IsReference() && !isPointer(t) {
		l.lendClosure(c, i)
		return arg
	}
	target := pointee(t)
	// A FILE or a stream is the library's to protect.
	isHandle := target.Kind == front.Function || target.Kind == front.Record && target.Class.Model && (c.has("io") || !t.IsReference() && t.Kind == front.Pointer && c.fn.Pattern == nil)
	switch {
	case isHandle:
		l.useStream(c, arg, c.written[i])
	case strings.Contains(writes, position) && !t.IsReference():
		l.touch(c, i, ir.Writes)
	case strings.Contains(reads, position) && !t.IsReference():
		l.touch(c, i, 0)
		return arg
	case t.IsReference() && (target.IsConst() || c.has("accessor") || t.Kind == front.RValueRef && target.IsScalar()) && !c.has("atomic"):
		l.lendClosure(c, i)
		return l.argument(c, i).Instr
	case target.IsConst() || c.has("accessor"):
		l.touch(c, i, ir.Presumed)
		return arg
	case forwards(c.fn, i) || !c.has("atomic") && c.mayOnlyKeep(i, t):
		l.havoc(arg, c.node)
	case t.IsReference() && i == 0 && isAssignment(c.fn), c.has("atomic"):
		l.touch(c, i, ir.Writes)
	default:
		l.touch(c, i, ir.Writes|ir.Presumed)
	}
	return nil
}

// mayOnlyKeep reports whether a library function may just store its i-th argument, of type t, or pass
// it on, rather than write through it. That goes for extra arguments, and the pointers that a template or a method takes.
func (c *invocation) mayOnlyKeep(i int, t *front.Type) bool {
	return i >= len(c.fn.Params) || !t.IsReference() && (c.fn.Pattern != nil || c.this != nil)
}

func isAssignment(fn *front.Func) bool {
	op, isOperator := strings.CutPrefix(fn.Name, "operator")
	return isOperator && front.Op(op).Assigns()
}

// lendClosure forgets the variables that a lambda may change when the library calls it.
func (l *lowerer) lendClosure(c *invocation, i int) {
	if t := c.written[i].Type(); t.Kind == front.Record && t.Class.Lambda != nil {
		l.havoc(l.argument(c, i).Instr, c.node)
	}
}

// forwards reports whether fn only passes argument i on, as emplace_back does.
func forwards(fn *front.Func, i int) bool {
	if fn.Pattern == nil || len(fn.Pattern.Params) == 0 {
		return false
	}
	return fn.Pattern.Params[min(i, len(fn.Pattern.Params)-1)].Type.Kind == front.RValueRef
}

// touch emits a library's access through an argument.
func (l *lowerer) touch(c *invocation, i int, flags ir.Flags) {
	in := ir.Instr{Op: ir.Touch, Flags: flags, X: c.args[i], Type: voidType, Node: c.written[i], By: c.expr(), More: l.more(ir.More{Func: c.fn})}
	if t := c.paramType(i); t.IsReference() {
		in.Type = t.Elem
	}
	if flags&ir.Writes != 0 {
		in.Flags |= ir.Update
	}
	if kind, atomic := c.word("atomic"); atomic && i == 0 && c.this == nil {
		in.Flags, in.Type = in.Flags&^ir.Presumed|ir.Atomic, pointee(c.paramType(i))
		if kind == "compare" {
			in.Flags |= ir.Compares
		} else if kind == "exchange" {
			in.Y = c.args[len(c.args)-1]
		}
	} else if atomic {
		in.Flags |= ir.Atomic | ir.Presumed
	}
	l.access(in)
}

// useStream lowers the use of a file or string stream. Only the standard streams may be shared.
func (l *lowerer) useStream(c *invocation, addr *ir.Instr, stream front.Expr) {
	if _, unshared := classWord(stream.Type(), "unshared"); unshared && c.fn.Type.Qual&front.Const == 0 {
		l.access(ir.Instr{Op: ir.Touch, Flags: ir.Writes | ir.Update | ir.Presumed, X: addr, Type: stream.Type(), Node: stream, By: c.expr(), More: l.more(ir.More{Func: c.fn})})
	}
}

// libraryObject is libraryArgument for the object of a method.
func (l *lowerer) libraryObject(c *invocation) *ir.Instr {
	if c.fn.Kind == front.Constructor || c.object == nil {
		l.set(c.this, l.outside(c.thisType), c.thisType)
		return nil
	}
	in := ir.Instr{Op: ir.Touch, Flags: ir.Presumed, X: c.this, Type: c.thisType, Node: c.object, By: c.expr(), More: l.more(ir.More{Func: c.fn})}
	if c.has("atomic") {
		in.Flags |= ir.Atomic
	}
	switch {
	case c.has("io"):
		l.useStream(c, c.this, c.object)
	case c.has("accessor"):
	case c.fn.Type.Qual&front.Const != 0 && !c.has("atomic"):
		in.Op, in.Flags = ir.Load, 0
		return l.access(in)
	case c.fn.Type.Qual&front.Const != 0:
		l.access(in)
	default:
		if in.Flags |= ir.Writes; c.fn.Name != "operator=" {
			in.Flags |= ir.Update
		}
		if isAssignment(c.fn) && !c.has("atomic") {
			in.Flags &^= ir.Presumed
		}
		l.access(in)
	}
	return nil
}
