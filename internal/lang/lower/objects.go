package lower

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/ir"
)

// The life of objects: initialisation, copies and destruction.

func (l *lowerer) declareAll(s *front.DeclStmt) {
	if isBinding(s.Vars) {
		l.declareVar(s.Vars[0])
		l.bindParts(s.Vars[0], s.Vars[1:])
		return
	}
	for _, v := range s.Vars {
		l.declareVar(v)
	}
}

func isBinding(vars []*front.Var) bool { return len(vars) > 1 && vars[0].Name == "" }

// bindParts makes the names of a structured binding stand for the parts of the whole.
func (l *lowerer) bindParts(whole *front.Var, parts []*front.Var) {
	t, addr := whole.Type.NonReference(), l.variable(whole)
	for i, part := range parts {
		switch {
		case t.Kind == front.Array:
			l.vars[part] = l.element(addr, l.integer(int64(i)), t.Elem)
		case t.Kind == front.Record && len(t.Class.Fields) == len(parts):
			l.vars[part] = l.field(addr, t.Class.Fields[i])
		default:
			l.vars[part] = l.unknown(anyPointer)
		}
	}
}

func (l *lowerer) declareVar(v *front.Var) {
	switch {
	case v.Memory == front.SharedMemory:
		l.noteSizeNames(v.Type)
	case !v.Automatic():
	case v.Type.IsReference() && v.Init != nil:
		l.vars[v] = l.referent(v.Init, v.Type)
	default:
		addr := l.hoisted[v]
		if addr == nil {
			addr = l.declare(v)
		}
		if mutex := l.guessedMutex(v); mutex != nil {
			l.guessGuard(mutex)
			return
		}
		if v.Init != nil {
			l.initialise(addr, v.Type, v.Init)
		}
		if l.needsDestruction(v.Type) {
			end := front.Span{First: v.Pos, Last: v.Pos}
			l.atScopeEnd(v, func() { l.destroy(addr, v.Type, end) })
		}
	}
}

// noteSizeNames records the undeclared names in the bounds of a shared array.
// Tile sizes often come from a -D flag that hpcvet was not given.
func (l *lowerer) noteSizeNames(t *front.Type) {
	for ; t.Kind == front.Array; t = t.Elem {
		front.Inspect(t.LenExpr, func(n front.Node) bool {
			if name, ok := n.(*front.Ident); ok && name.Object == nil && !name.Qualified {
				l.sizeNames[name.Name] = true
			}
			_, calls := n.(*front.Call)
			return !calls
		})
	}
}

func (l *lowerer) initialiseMember(init *front.MemberInit) {
	switch {
	case init.Init == nil:
	case init.Field == nil:
		l.initialise(l.this, init.Init.Type(), init.Init)
	default:
		l.initialiseField(l.this, init.Field, init.Init)
	}
}

func (l *lowerer) initialiseField(object *ir.Instr, field *front.Var, init front.Expr) {
	if field.Type.IsReference() {
		l.put(l.fieldAddr(object, field), l.referent(init, field.Type))
	} else {
		l.initialise(l.fieldAddr(object, field), field.Type, init)
	}
}

// initialise sets the new object at addr.
func (l *lowerer) initialise(addr *ir.Instr, t *front.Type, init front.Expr) {
	switch e := front.Unparen(init).(type) {
	case *front.Construct:
		l.construct(addr, t, e)
	case *front.InitList:
		l.aggregate(addr, t, e)
	default:
		l.set(addr, l.valueAs(init, t), t)
	}
}

// set gives a new object its first value.
func (l *lowerer) set(addr, value *ir.Instr, t *front.Type) {
	l.emit(ir.Instr{Op: ir.Store, Flags: ir.Quiet, X: addr, Y: value, Type: asValue(t)})
}

// copiesFields reports whether fn is a constructor or assignment that copies each field.
func copiesFields(fn *front.Func) bool {
	if len(fn.Params) != 1 || fn.Class() == nil || fn.Params[0].Type.NonReference().Class != fn.Class() {
		return false
	}
	return fn.Trivial || fn.Implicit || fn.Defaulted
}

func (l *lowerer) construct(addr *ir.Instr, t *front.Type, e *front.Construct) {
	if l.layers != nil {
		if value := l.layerObject(e, t); value != nil {
			l.set(addr, value, t)
			return
		}
	}
	fn := e.Func
	switch {
	case fn == nil && len(e.Args) == 1 && (t.IsScalar() || e.Args[0].Type().IsScalar() && !t.Known() && e.Implicit):
		l.set(addr, l.valueAs(e.Args[0], t), t)
	case fn == nil && len(e.Args) == 0:
		if t.IsScalar() {
			l.set(addr, l.integer(0), t)
		}
	case fn == nil:
		l.set(addr, l.unresolved(e, nil, nil, e.Args), t)
	case len(e.Args) == 1 && copiesFields(fn):
		value := l.value(e.Args[0])
		if !fn.Trivial && fn.Params[0].Type.Kind != front.RValueRef {
			value = l.copyOf(value, t, e)
		}
		l.set(addr, value, t)
	case t.Kind == front.Array:
	case fn.Trivial || fn.Body == nil && (fn.Implicit || fn.Defaulted):
		l.defaultFields(addr, fn, 0)
	default:
		c := &invocation{node: e, fn: fn, this: addr, thisType: t}
		l.arguments(c, e.Args)
		l.invoke(c)
	}
}

// deepestMember bounds how far the members of members are initialised, copied and destroyed one by one.
const deepestMember = 4

// defaultFields does what a constructor without a body does: it applies the default member initialisers.
func (l *lowerer) defaultFields(addr *ir.Instr, constructor *front.Func, depth int) {
	class := constructor.Class()
	if constructor.Trivial || class == nil || class.Model || depth > deepestMember {
		return
	}
	for _, field := range class.Fields {
		if field.Init != nil && field.Type.IsScalar() {
			if value := l.unit.Eval(field.Init); value.Known {
				l.put(l.fieldAddr(addr, field), l.known(value))
			}
		}
	}
	for _, part := range constructor.Parts {
		l.eachPart(addr, class, part.Class(), func(object *ir.Instr, t *front.Type) {
			if part.Body == nil && (part.Implicit || part.Defaulted) {
				l.defaultFields(object, part, depth+1)
			} else if len(part.Params) == 0 {
				l.invoke(&invocation{node: front.Span{First: class.Pos, Last: class.Pos}, fn: part, this: object, thisType: t})
			}
		})
	}
}

// eachPart visits the bases and fields of an object that have the class part.
func (l *lowerer) eachPart(addr *ir.Instr, class, part *front.Class, visit func(*ir.Instr, *front.Type)) {
	for _, base := range class.Bases {
		if base.Type.Class == part && part != nil {
			visit(addr, base.Type)
		}
	}
	for _, field := range class.Fields {
		if field.Type.Kind == front.Record && field.Type.Class == part && field.Init == nil {
			visit(l.fieldAddr(addr, field), field.Type)
		}
	}
}

// copyOf returns a value as its type's copy constructor makes it, so that the copy of a vector has elements of its own.
func (l *lowerer) copyOf(value *ir.Instr, t *front.Type, at front.Node) *ir.Instr {
	return l.copyWithin(value, t, at, 0)
}

func (l *lowerer) copyWithin(value *ir.Instr, t *front.Type, at front.Node, depth int) *ir.Instr {
	if ir.OwnsMemory(t) {
		return l.unknown(t)
	} else if t.Kind != front.Record || t.Class.Lambda != nil || t.Fortran != nil {
		return value
	}
	if t.Class.Model {
		if c, isContainer := containerOf(t); isContainer && c.owns {
			return l.insert(value, c.elements, l.newElements(c, nil, at))
		}
		return value
	}
	fn := l.unit.Special(t.Unqualified(), front.CopyConstructor).Func
	switch {
	case fn != nil && fn.Trivial:
		return value
	case fn == nil || !copiesFields(fn) || depth > deepestMember || t.Class.Partial:
		return l.unknown(t)
	}
	for _, base := range t.Class.Bases {
		value = l.copyWithin(value, base.Type, at, depth+1)
	}
	for _, field := range t.Class.Fields {
		if field.Type.Kind == front.Record || !field.Type.Known() {
			part := l.extract(value, field)
			if copied := l.copyWithin(part, field.Type, at, depth+1); copied != part {
				value = l.insert(value, field, copied)
			} else if !field.Type.Known() {
				value = l.insert(value, field, l.unknown(field.Type))
			}
		}
	}
	return value
}

// longestList is how many elements of an array's initialiser are followed.
const longestList = 16

func (l *lowerer) aggregate(addr *ir.Instr, t *front.Type, e *front.InitList) {
	switch {
	case len(e.Elems) == 0 && (t.IsScalar() || t.Kind == front.Record && t.Class.Methods == nil):
		l.set(addr, l.integer(0), t)
		return
	case len(e.Elems) == 1 && (t.IsScalar() || t.Kind == front.Record && e.Elems[0].Type().Class == t.Class):
		l.set(addr, l.valueAs(e.Elems[0], t), t)
		return
	}
	l.set(addr, l.outside(t), t)
	inOrder := !e.Designated && (t.Kind == front.Array || t.Kind == front.Record && len(t.Class.Bases) == 0 && len(e.Elems) <= len(t.Class.Fields))
	for i, element := range e.Elems {
		var part *front.Type
		if inOrder && t.Kind == front.Array {
			part = t.Elem
		} else if inOrder {
			part = t.Class.Fields[i].Type
		}
		// Inner braces may be left out, as in int a[2][2] = {1, 2, 3, 4}. Then the i-th element is not for the i-th part.
		_, braced := element.(*front.InitList)
		inOrder = inOrder && (part.IsReference() || braced || part.IsScalar() == element.Type().Decayed().IsScalar()) && (i < longestList || t.Kind != front.Array)
		_, isLiteral := element.(*front.Literal)
		switch {
		case inOrder && t.Kind == front.Array:
			l.initialise(l.element(addr, l.integer(int64(i)), part), part, element)
		case inOrder:
			l.initialiseField(addr, t.Class.Fields[i], element)
		case !isLiteral:
			l.put(l.unknown(anyPointer), l.value(element))
		}
	}
}

func (l *lowerer) destructorOf(t *front.Type) *front.Func {
	if t.Kind != front.Record || t.Class.Model || t.Class.Lambda != nil || l.unit.Options.Language != front.CXX {
		return nil
	}
	if fn := l.unit.Special(t.Unqualified(), front.TheDestructor).Func; fn != nil && !fn.Trivial {
		return fn
	}
	return nil
}

func (l *lowerer) needsDestruction(t *front.Type) bool {
	_, guards := classWord(t, "guard")
	return guards || l.destructorOf(t) != nil
}

func (l *lowerer) destroy(addr *ir.Instr, t *front.Type, at front.Node) {
	if _, guards := classWord(t, "guard"); guards {
		l.emit(ir.Instr{Op: ir.Unlock, Flags: ir.Doubtful, X: l.get(l.fieldAddr(addr, ir.Guarded), anyPointer), Node: at})
	} else if fn := l.destructorOf(t); fn != nil && (fn.Implicit || fn.Defaulted) {
		l.destroyParts(addr, t.Class, at)
	} else if fn != nil {
		l.invoke(&invocation{node: at, fn: fn, this: addr, thisType: t, exact: true})
	}
}

func (l *lowerer) destroyParts(addr *ir.Instr, class *front.Class, at front.Node) {
	if class == nil || class.Union || l.destroying > deepestMember {
		return
	}
	l.destroying++
	for _, field := range slices.Backward(class.Fields) {
		if l.needsDestruction(field.Type) {
			l.destroy(l.fieldAddr(addr, field), field.Type, at)
		}
	}
	for _, base := range slices.Backward(class.Bases) {
		l.destroy(addr, base.Type, at)
	}
	l.destroying--
}

func (l *lowerer) newExpr(e *front.New) *ir.Instr {
	if len(e.Placement) > 0 || e.Func != nil && !e.Func.Model || e.Type().Kind != front.Pointer {
		for _, arg := range e.Placement {
			l.havoc(l.value(arg), e)
		}
		return l.unknown(e.Type())
	}
	t := e.Type().Elem
	bytes := l.sizeOf(t)
	if e.Count != nil {
		bytes = l.binary(ir.Mul, wideType, l.value(e.Count), bytes)
	}
	if !t.Element().Known() {
		bytes = nil
	}
	addr := l.emit(ir.Instr{Op: ir.Alloc, N: int64(ir.New), X: bytes, Type: t, Node: e})
	if e.Count == nil && e.Init != nil {
		l.initialise(addr, t, e.Init)
	}
	return addr
}

func (l *lowerer) deleteExpr(e *front.Delete) {
	pointer := l.value(e.X)
	if t := pointee(e.X.Type()); e.Destructor != nil && !e.Array {
		l.destroy(pointer, t, e)
	}
	if e.Func == nil || e.Func.Model {
		l.emit(ir.Instr{Op: ir.Library, Node: e, More: l.more(ir.More{Args: []*ir.Instr{pointer}})})
	}
}

// closure makes the value of a lambda: a record with a field for each capture.
func (l *lowerer) closure(e *front.Lambda) *ir.Instr {
	value := l.emptyRecord()
	if e.Func != nil {
		value = l.insert(value, ir.Callee, l.funcRef(e.Func))
	}
	for _, c := range e.Captures {
		switch {
		case c.Var == nil && c.ByRef:
			value = l.insert(value, ir.Self, l.this)
		case c.Var == nil:
			value = l.insert(value, ir.SelfCopy, l.get(l.this, unknownType))
		case c.Init != nil && c.ByRef:
			value = l.insert(value, c.Var, l.address(c.Init))
		case c.Init != nil:
			value = l.insert(value, c.Var, l.value(c.Init))
		case c.ByRef:
			value = l.insert(value, c.Var, l.variable(c.Var))
		default:
			t := c.Var.Type.NonReference()
			value = l.insert(value, c.Var, l.copyOf(l.get(l.variable(c.Var), t), t, e))
		}
	}
	return value
}

// bindCaptures makes the captured variables of a lambda's body stand for the fields of its closure.
func (l *lowerer) bindCaptures(lambda *front.Lambda) {
	closure := l.this
	for _, c := range lambda.Captures {
		switch {
		case c.Var == nil && c.ByRef:
			l.this = l.get(l.fieldAddr(closure, ir.Self), anyPointer)
		case c.Var == nil:
			l.this = l.fieldAddr(closure, ir.SelfCopy)
		case c.Var.Constexpr:
		case c.ByRef:
			l.vars[c.Var] = l.get(l.fieldAddr(closure, c.Var), front.PointerTo(c.Var.Type.NonReference()))
		default:
			l.vars[c.Var] = l.fieldAddr(closure, c.Var)
		}
	}
}

// guessedMutex returns what a variable may be the lock guard of. An object that
// is made from another, and never used, is there for its destructor:
//
//	ScopedLock hold(table.mutex);
func (l *lowerer) guessedMutex(v *front.Var) front.Expr {
	var args []front.Expr
	switch init := v.Init.(type) {
	case *front.Construct:
		if init.Func != nil && (init.Func.Body != nil || init.Func.Model || copiesFields(init.Func)) {
			return nil
		}
		args = init.Args
	case *front.InitList:
		args = init.Elems
	case *front.Call:
		args = init.Args
	default:
		args = []front.Expr{init}
	}
	_, constructed := v.Init.(*front.Construct)
	if v.Init == nil || v.Type.Known() && !(constructed && v.Type.Kind == front.Record) || len(args) == 0 {
		return nil
	}
	first := args[0]
	if address, ok := front.Unparen(first).(*front.Unary); ok && address.Op == "&" {
		first = address.X
	}
	isTemporary := !first.LValue() && first.Type().Known()
	holdsNumbers := first.Type().Element().IsArithmetic() || pointee(first.Type()).IsArithmetic()
	if isTemporary || holdsNumbers || l.isUsed(v) {
		return nil
	}
	return first
}

// isUsed reports whether a variable is named other than to call a method without arguments, such as unlock().
func (l *lowerer) isUsed(v *front.Var) bool {
	if l.used == nil {
		l.used = map[*front.Var]bool{}
		visit := func(n front.Node) bool {
			switch n := n.(type) {
			case *front.Ident:
				l.used[front.VarOf(n)] = true
			case *front.Lambda:
				for _, c := range n.Captures {
					l.used[c.Var] = true
				}
			case *front.ExprStmt:
				if call, ok := n.X.(*front.Call); ok && len(call.Args) == 0 {
					method, _ := call.Fun.(*front.Member)
					return method == nil || front.VarOf(method.X) == nil
				}
			}
			return true
		}
		front.Inspect(l.fn.Body, visit)
	}
	return l.used[v]
}

func (l *lowerer) guessGuard(mutex front.Expr) {
	addr := l.address(mutex)
	l.emit(ir.Instr{Op: ir.Lock, Flags: ir.Doubtful | ir.Anywhere, X: addr, Node: mutex})
	l.atScopeEnd(nil, func() { l.emit(ir.Instr{Op: ir.Unlock, Flags: ir.Doubtful, X: addr, Node: mutex}) })
}
