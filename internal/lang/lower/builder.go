package lower

import (
	"cmp"
	"math"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/ir"
)

var noMore ir.More

func (l *lowerer) constant(in ir.Instr) *ir.Instr {
	made := l.instrs.New()
	if *made = in; in.More == nil {
		made.More = &noMore
	}
	return made
}

func (l *lowerer) more(more ir.More) *ir.More {
	made := l.mores.New()
	*made = more
	return made
}

// begin makes an instruction that is not yet in a list, so that those inside it can name it.
func (l *lowerer) begin(in ir.Instr) *ir.Instr {
	in.ID = l.results
	l.results++
	return l.constant(in)
}

func (l *lowerer) add(in *ir.Instr) *ir.Instr {
	// A slot that is only loaded and stored, by the thread that made it, can take no part in a race.
	onlyNames := in.Op == ir.Load || in.Op == ir.Store || in.Op == ir.FieldAddr || in.Op == ir.IndexAddr
	in.Operands(func(operand *ir.Instr) {
		slot := operand.Root()
		if slot.Op == ir.Slot && in.Op != ir.Loop && (!onlyNames || operand != in.X || slot.N != l.depth) {
			slot.Flags |= ir.Reachable
		}
	})
	l.code = append(l.code, in)
	return in
}

func (l *lowerer) emit(in ir.Instr) *ir.Instr { return l.add(l.begin(in)) }

// collect returns the instructions that build emits.
func (l *lowerer) collect(build func()) []*ir.Instr {
	start := len(l.code)
	build()
	list := l.lists.Make(len(l.code) - start)
	copy(list, l.code[start:])
	l.code = l.code[:start]
	return list
}

// nest emits an instruction that has a body.
func (l *lowerer) nest(in ir.Instr, body func(*ir.Instr)) *ir.Instr {
	if in.More == nil {
		in.More = l.mores.New()
	}
	made := l.begin(in)
	made.Body = l.collect(func() { body(made) })
	return l.add(made)
}

// branch emits an If. An arm may be nil, or give nil.
func (l *lowerer) branch(cond *ir.Instr, at front.Node, yes, no func() *ir.Instr) *ir.Instr {
	in := l.begin(ir.Instr{Op: ir.If, X: cond, Node: at, More: l.mores.New()})
	if yes != nil {
		in.Body = l.collect(func() { in.Y = yes() })
	}
	if no != nil {
		in.Else = l.collect(func() { in.Z = no() })
	}
	return l.add(in)
}

func (l *lowerer) integer(n int64) *ir.Instr {
	if n < 0 || n >= int64(len(l.small)) {
		return l.constant(ir.Instr{Op: ir.Const, N: n})
	}
	if l.small[n] == nil {
		l.small[n] = l.constant(ir.Instr{Op: ir.Const, N: n})
	}
	return l.small[n]
}

func (l *lowerer) known(v front.Value) *ir.Instr {
	if v.IsFloat {
		return l.constant(ir.Instr{Op: ir.Real, N: int64(math.Float64bits(v.Float))})
	}
	return l.integer(v.Int)
}

func (l *lowerer) unknown(t *front.Type) *ir.Instr { return l.emit(ir.Instr{Op: ir.Unknown, Type: t}) }

// outside is an unknown value that the program gets from elsewhere.
func (l *lowerer) outside(t *front.Type) *ir.Instr {
	return l.emit(ir.Instr{Op: ir.Unknown, Flags: ir.Outside, Type: asValue(t)})
}

func (l *lowerer) synced(t *front.Type) *ir.Instr {
	return l.emit(ir.Instr{Op: ir.Unknown, Flags: ir.Outside | ir.Synced, Type: asValue(t)})
}

func (l *lowerer) named(name string, flags ir.Flags) *ir.Instr {
	return l.constant(ir.Instr{Op: ir.Named, Flags: flags, More: l.more(ir.More{Name: name})})
}

func (l *lowerer) funcRef(fn *front.Func) *ir.Instr {
	return l.constant(ir.Instr{Op: ir.FuncRef, More: l.more(ir.More{Func: fn})})
}

func (l *lowerer) pure(name string, t *front.Type, args ...*ir.Instr) *ir.Instr {
	return l.emit(ir.Instr{Op: ir.Pure, Type: t, More: l.more(ir.More{Name: name, Args: args})})
}

func (l *lowerer) unary(op ir.Op, x *ir.Instr) *ir.Instr { return l.emit(ir.Instr{Op: op, X: x}) }

func (l *lowerer) binary(op ir.Operator, t *front.Type, x, y *ir.Instr) *ir.Instr {
	return l.emit(ir.Instr{Op: ir.Binary, N: int64(op), Type: t, X: x, Y: y})
}

func (l *lowerer) position(p ir.Position) *ir.Instr {
	return l.emit(ir.Instr{Op: ir.Index, N: int64(p)})
}

func (l *lowerer) slot(v *front.Var, t *front.Type) *ir.Instr {
	return l.emit(ir.Instr{Op: ir.Slot, Var: v, Type: t, N: l.depth})
}

// declare makes the slot of a variable.
func (l *lowerer) declare(v *front.Var) *ir.Instr {
	in := ir.Instr{Op: ir.Slot, Var: v, Type: ir.TypeOf(v), N: l.depth}
	if in.Type.Kind == front.Array && v.Type.Element().Known() && (v.Fortran == nil || v.Type.Len >= 0) {
		in.X = l.sizeOf(v.Type)
	}
	if l.isPerThread(v) {
		in.Flags = ir.PerThread
	}
	l.vars[v] = l.emit(in)
	return l.vars[v]
}

// temporary returns the address of a new object that holds value.
func (l *lowerer) temporary(value *ir.Instr, t *front.Type) *ir.Instr {
	addr := l.slot(nil, t)
	l.put(addr, value)
	if l.temporaries == nil {
		l.temporaries = map[*ir.Instr]*ir.Instr{}
	}
	l.temporaries[addr] = value
	return addr
}

func (l *lowerer) fieldAddr(object *ir.Instr, field *front.Var) *ir.Instr {
	return l.emit(ir.Instr{Op: ir.FieldAddr, X: object, Var: field, Type: ir.TypeOf(field)})
}

func (l *lowerer) element(pointer, index *ir.Instr, t *front.Type) *ir.Instr {
	return l.emit(ir.Instr{Op: ir.IndexAddr, X: pointer, Y: index, Z: l.sizeOf(t), Type: t})
}

func (l *lowerer) extract(record *ir.Instr, field *front.Var) *ir.Instr {
	return l.emit(ir.Instr{Op: ir.Extract, X: record, Var: field, Type: field.Type})
}

func (l *lowerer) insert(record *ir.Instr, field *front.Var, value *ir.Instr) *ir.Instr {
	return l.emit(ir.Instr{Op: ir.Insert, X: record, Var: field, Y: value})
}

// emptyRecord is what the fields of a new value are inserted into.
func (l *lowerer) emptyRecord() *ir.Instr { return l.pure("", unknownType) }

func (l *lowerer) access(in ir.Instr) *ir.Instr {
	if in.Flags |= l.accessFlags; in.Type.Qual&front.Atomic != 0 {
		in.Flags |= ir.Atomic
	}
	if in.By != nil && in.By == l.statement {
		in.Flags |= ir.Statement
	}
	in.Type = asValue(in.Type)
	return l.emit(in)
}

// load returns the value of the object at addr. That of an array is its address.
func (l *lowerer) load(addr *ir.Instr, t *front.Type, at front.Node) *ir.Instr {
	if t.Kind == front.Array || t.Kind == front.Function {
		return addr
	}
	return l.access(ir.Instr{Op: ir.Load, X: addr, Type: t, Node: at})
}

// get is a load, and put a store, that are only bookkeeping.
func (l *lowerer) get(addr *ir.Instr, t *front.Type) *ir.Instr {
	return l.emit(ir.Instr{Op: ir.Load, Flags: ir.Quiet, X: addr, Type: asValue(t)})
}

func (l *lowerer) put(addr, value *ir.Instr) *ir.Instr {
	return l.emit(ir.Instr{Op: ir.Store, Flags: ir.Quiet, X: addr, Y: value, Type: asValue(cmp.Or(addr.Type, unknownType))})
}

func (l *lowerer) havoc(addr *ir.Instr, at front.Node) {
	l.emit(ir.Instr{Op: ir.Havoc, X: addr, Node: at})
}

// quietly lowers e for its value alone, a second time or ahead of its turn.
func (l *lowerer) quietly(e front.Expr) *ir.Instr {
	defer l.flagAccesses(ir.Quiet)()
	return l.value(e)
}

func (l *lowerer) flagAccesses(flags ir.Flags) (restore func()) {
	outer := l.accessFlags
	l.accessFlags |= flags
	return func() { l.accessFlags = outer }
}

func (l *lowerer) sizeOf(t *front.Type) *ir.Instr {
	if size, ok := ir.SizeOf(l.unit, t); ok {
		return l.integer(size)
	}
	switch {
	case t.Kind == front.Void:
		return l.integer(1)
	case t.Kind == front.Array && t.Len >= 0:
		return l.binary(ir.Mul, wideType, l.integer(t.Len), l.sizeOf(t.Elem))
	case t.Kind == front.Array && t.LenExpr != nil:
		return l.binary(ir.Mul, wideType, l.quietly(t.LenExpr), l.sizeOf(t.Elem))
	}
	return l.named("the size of an unknown type", 0)
}

// asValue returns the type that a value of t has in the IR, where references,
// iterators and smart pointers are all addresses.
func asValue(t *front.Type) *front.Type {
	if t.IsReference() {
		return front.PointerTo(t.Elem)
	}
	if _, wraps := classWord(t, "pointer"); wraps {
		return front.PointerTo(elementType(t))
	}
	return t
}

func classWord(t *front.Type, word string) (string, bool) {
	if t.Kind != front.Record {
		return "", false
	}
	return ir.Word(&t.Class.Entity, word)
}

// elementType returns what a library's container or pointer class holds.
func elementType(t *front.Type) *front.Type {
	args := t.Class.TemplateArgs
	if len(args) == 0 || args[0].Type == nil {
		return unknownType
	}
	if element := args[0].Type; element.Kind == front.Array && element.Len == front.NoLength {
		return element.Elem
	}
	return args[0].Type
}

func isPointer(t *front.Type) bool { return t.Kind == front.Array || asValue(t).Kind == front.Pointer }

func pointee(t *front.Type) *front.Type {
	if t = asValue(t); t.Kind == front.Pointer || t.Kind == front.Array {
		return t.Elem
	}
	return unknownType
}
