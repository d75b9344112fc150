package lower

import (
	"slices"
	"strings"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/ir"
	"github.com/hpcvet/hpcvet/passes/sharing"
)

// value lowers e and returns its value.
func (l *lowerer) value(e front.Expr) *ir.Instr {
	if l.fortran != nil {
		return l.fortranValue(e)
	}
	result, isAddress := l.run(e)
	if !isAddress {
		return result
	}
	if result.Op == ir.Slot && result.Var == nil && e.Type().Kind != front.Array {
		return l.get(result, e.Type())
	}
	if !e.Type().Known() {
		defer l.flagAccesses(l.flagsOfUntyped(e))()
	}
	return l.load(result, e.Type(), e)
}

func (l *lowerer) valueAs(e front.Expr, to *front.Type) *ir.Instr {
	return l.convert(l.value(e), e.Type(), to)
}

func (l *lowerer) condition(e front.Expr) *ir.Instr {
	value := l.value(e)
	if value.Op == ir.Not || value.Op == ir.Truth || value.Op == ir.Binary && (value.N == int64(ir.Less) || value.N == int64(ir.Equal)) {
		return value
	}
	return l.unary(ir.Truth, value)
}

// address lowers e and returns its address, or that of a temporary.
func (l *lowerer) address(e front.Expr) *ir.Instr {
	if l.fortran != nil {
		return l.location(e)
	}
	l.wantsAddress = front.Unparen(e)
	result, isAddress := l.run(e)
	if isAddress {
		return result
	}
	return l.temporary(result, e.Type())
}

// referent returns the address that a reference of type to is bound to.
func (l *lowerer) referent(e front.Expr, to *front.Type) *ir.Instr {
	if to.Elem.Kind == front.Function {
		return l.value(e)
	}
	if to.Elem.IsArithmetic() && e.Type().Known() && to.Elem.Kind != e.Type().Kind {
		return l.temporary(l.valueAs(e, to.Elem), to.Elem)
	}
	return l.address(e)
}

// discard lowers e, which may be nil, for its effects.
func (l *lowerer) discard(e front.Expr) {
	if e == nil {
		return
	}
	outer := l.statement
	l.statement = front.Unparen(e)
	if l.fortran != nil {
		l.whole(e)
	} else {
		l.run(e)
	}
	l.statement = outer
}

// run returns the address of the object that e designates, or else its value.
func (l *lowerer) run(e front.Expr) (result *ir.Instr, isAddress bool) {
	if l.layers != nil {
		if result, isAddress = l.layerExpr(e); result != nil {
			return result, isAddress
		}
	}
	switch e := e.(type) {
	case *front.Paren:
		return l.run(e.X)
	case *front.Literal:
		return l.literal(e), false
	case *front.Ident:
		return l.name(e, e.Name, e.Object)
	case *front.This:
		return l.this, false
	case *front.Member:
		return l.member(e)
	case *front.Index:
		if e.Func != nil && !isBuiltinOn(e.Func, e.X) {
			return l.operator(e, e.Func, e.X, e.Index)
		}
		return l.index(e), true
	case *front.Section:
		return l.section(e), true
	case *front.Shape:
		return l.value(e.X), true
	case *front.Unary:
		if e.Func != nil && !isBuiltinOn(e.Func, e.X) {
			return l.operator(e, e.Func, e.X)
		}
		return l.unaryExpr(e)
	case *front.Binary:
		if e.Func != nil && !isBuiltinOn(e.Func, e.X) && !(e.Op == "=" && copiesFields(e.Func)) {
			return l.operator(e, e.Func, e.X, e.Y)
		}
		return l.binaryExpr(e)
	case *front.Conditional:
		return l.conditional(e)
	case *front.Cast:
		return l.cast(e)
	case *front.Call:
		return l.call(e)
	case *front.Construct, *front.InitList:
		addr := l.slot(nil, e.Type())
		l.initialise(addr, e.Type(), e)
		return addr, true
	case *front.Unevaluated:
		if n, ok := l.unit.Int(e); ok {
			return l.integer(n), false
		}
		return l.named(l.unit.Text(e), 0), false
	case *front.Lambda:
		return l.closure(e), false
	case *front.New:
		return l.newExpr(e), false
	case *front.Delete:
		l.deleteExpr(e)
	case *front.Throw:
		l.discard(e.X)
		l.emit(ir.Instr{Op: ir.Stop, Node: e})
	case *front.StmtExpr:
		return l.stmtExpr(e), false
	default:
		var operands []front.Expr
		front.Children(e, func(n front.Node) {
			if operand, ok := n.(front.Expr); ok {
				operands = append(operands, operand)
			}
		})
		return l.unresolved(e, nil, nil, operands), false
	}
	return l.unknown(e.Type()), false
}

// isBuiltinOn reports whether an overloaded operator does to x what the built-in one does to a pointer.
func isBuiltinOn(fn *front.Func, x front.Expr) bool {
	kind, wraps := classWord(x.Type(), "pointer")
	givesProxy := kind == "device" && (fn.Name == "operator*" || fn.Name == "operator[]")
	return wraps && fn.Model && fn.IsMethod() && !givesProxy
}

func (l *lowerer) literal(e *front.Literal) *ir.Instr {
	switch {
	case e.Kind == front.StringLiteral:
		return l.constant(ir.Instr{Op: ir.Global, Node: e, Type: e.Type()})
	case e.Kind == front.NullLiteral:
		return l.integer(0)
	case !e.Value.Known:
		return l.named(l.unit.Text(e), 0)
	}
	return l.known(e.Value)
}

func (l *lowerer) name(e front.Expr, spelled string, object front.Object) (*ir.Instr, bool) {
	switch o := object.(type) {
	case *front.Enumerator:
		if o.Value.Known {
			return l.known(o.Value), false
		}
	case *front.Func:
		return l.funcRef(o), false
	case *front.Var:
		if addr := l.vars[o]; addr != nil {
			return addr, true
		}
		if value := l.constantVar(e, o); value != nil {
			return value, false
		}
		return l.variable(o), true
	}
	// It may be a macro or a variable of a missing header, or a template's parameter.
	if l.sizeNames[spelled] {
		return l.named(spelled, ir.Outside), false
	}
	if l.mayBeInherited(spelled) {
		return l.pure(spelled, e.Type(), l.this), false
	}
	return l.named(spelled, 0), false
}

// mayBeInherited reports whether an undeclared name may be a member of a base class from a missing header, of which each object has its own.
func (l *lowerer) mayBeInherited(name string) bool {
	return l.this != nil && l.fn.IsMethod() && name != strings.ToUpper(name) && hasUnknownBase(l.fn.Class(), 0)
}

func hasUnknownBase(class *front.Class, depth int) bool {
	return depth <= deepestMember && slices.ContainsFunc(class.Bases, func(base front.Base) bool {
		return base.Type.Kind != front.Record || hasUnknownBase(base.Type.Class, depth+1)
	})
}

// variable returns the address of a variable, or of a field of this.
func (l *lowerer) variable(v *front.Var) *ir.Instr {
	switch {
	case l.vars[v] != nil:
		return l.vars[v]
	case v.Kind == front.Field:
		return l.field(l.this, v)
	case v.Automatic():
		return l.unknown(anyPointer)
	}
	global := l.constant(ir.Instr{Op: ir.Global, Var: l.storageOf(v), Type: ir.TypeOf(v)})
	if l.isPerThread(v) {
		global.Flags = ir.PerThread
	}
	if v.Type.IsReference() {
		return l.get(global, v.Type)
	}
	return global
}

func (l *lowerer) isPerThread(v *front.Var) bool {
	return v.ThreadLocal || slices.ContainsFunc(l.sharing.Declarations(v), func(d sharing.Declaration) bool {
		return d.Directive.Has("threadprivate", "groupprivate")
	})
}

// constantVar returns the value of a constant that is declared outside the function, or nil.
func (l *lowerer) constantVar(e front.Expr, v *front.Var) *ir.Instr {
	if kind, builtin := ir.Word(&v.Entity, "index"); builtin {
		return l.builtinVar(kind, v.Type)
	}
	isConstant := (v.Constexpr || v.Type.IsConst()) && v.Init != nil
	if !isConstant || v.Kind == front.Param || v.Kind == front.Field || v.Memory != front.OrdinaryMemory {
		return nil
	}
	if v.Type.IsArithmetic() || v.Type.Kind == front.Enumeration {
		if value := l.unit.Eval(e); value.Known {
			return l.known(value)
		}
		return nil
	}
	made, ok := front.Unparen(v.Init).(*front.Construct)
	if !ok || ir.Meaning(made.Func) != "fields" || slices.ContainsFunc(made.Args, func(arg front.Expr) bool { return !l.unit.Eval(arg).Known }) {
		return nil
	}
	return l.value(made)
}

// field returns the address of what a field of the object is, or refers to.
func (l *lowerer) field(object *ir.Instr, field *front.Var) *ir.Instr {
	addr := l.fieldAddr(object, field)
	if field.Type.IsReference() {
		return l.get(addr, field.Type)
	}
	return addr
}

func (l *lowerer) member(e *front.Member) (*ir.Instr, bool) {
	field, isVar := e.Object.(*front.Var)
	switch {
	case e.Object == nil:
		field = l.fieldNamed(e.Name)
	case !isVar || field.Kind != front.Field:
		return l.name(e, e.Name, e.Object)
	case front.VarOf(e) != nil && l.vars[field] != nil:
		return l.vars[field], true // a private copy
	}
	if e.Arrow || e.X.Type().Kind == front.Pointer {
		return l.field(l.pointer(e.X), field), true
	}
	object, isAddress := l.run(e.X)
	if !isAddress && field.Type.Kind != front.Array {
		return l.extract(object, field), field.Type.IsReference()
	} else if !isAddress {
		object = l.temporary(object, e.X.Type())
	}
	return l.field(object, field), true
}

// fieldNamed returns the field that stands for a member which no declaration shows.
func (l *lowerer) fieldNamed(name string) *front.Var {
	if l.fields[name] == nil {
		l.fields[name] = ir.PseudoField(name, unknownType)
	}
	return l.fields[name]
}

// pointer returns what e points to. An object of an unknown type is taken to hold a pointer to its elements.
func (l *lowerer) pointer(e front.Expr) *ir.Instr {
	if isPointer(e.Type()) {
		return l.value(e)
	}
	object, isAddress := l.run(e)
	if isAddress {
		return l.get(l.fieldAddr(object, ir.Elements), anyPointer)
	}
	return l.extract(object, ir.Elements)
}

func (l *lowerer) index(e *front.Index) *ir.Instr {
	array, index := e.X, e.Index
	if array.Type().IsInteger() {
		array, index = index, array
	}
	return l.element(l.pointer(array), l.value(index), e.Type())
}

// section returns the address of the first element of a section.
func (l *lowerer) section(e *front.Section) *ir.Instr {
	first, lower := l.pointer(e.X), l.integer(0)
	if e.Lower != nil {
		lower = l.value(e.Lower)
	}
	return l.element(first, lower, e.Type())
}

var complexParts = map[front.Op]*front.Var{"__real__": ir.PseudoField("real", doubleType), "__imag__": ir.PseudoField("imag", doubleType)}

func (l *lowerer) unaryExpr(e *front.Unary) (*ir.Instr, bool) {
	switch e.Op {
	case "*":
		return l.pointer(e.X), true
	case "&":
		// A function, and the proxy for an element on a GPU, are their own address.
		addr, _ := l.run(e.X)
		return addr, false
	case "!":
		return l.unary(ir.Not, l.condition(e.X)), false
	case "++", "--":
		old, updated := l.update(l.address(e.X), e.X, e, e.Op[:1], operand{l.integer(1), intType})
		if e.Postfix {
			return old, false
		}
		return updated, false
	case "+", "->":
		return l.value(e.X), false
	case "-":
		return l.arithmetic("-", operand{l.integer(0), intType}, l.operand(e.X)), false
	case "~":
		return l.arithmetic("^", l.operand(e.X), operand{l.integer(-1), intType}), false
	case "__real__", "__imag__":
		return l.fieldAddr(l.address(e.X), complexParts[e.Op]), true
	}
	return l.pure(string(e.Op), e.Type(), l.value(e.X)), false
}

func (l *lowerer) binaryExpr(e *front.Binary) (*ir.Instr, bool) {
	left := e.X.Type()
	switch {
	case e.Op == ",":
		if l.discard(e.X); front.Expr(e) == l.statement {
			l.statement = front.Unparen(e.Y)
		}
		return l.run(e.Y)
	case e.Op == "&&":
		return l.branch(l.condition(e.X), e.X, func() *ir.Instr { return l.condition(e.Y) }, func() *ir.Instr { return l.integer(0) }), false
	case e.Op == "||":
		goesOn := l.unary(ir.Not, l.condition(e.X))
		return l.branch(goesOn, e.X, func() *ir.Instr { return l.condition(e.Y) }, func() *ir.Instr { return l.integer(1) }), false
	case e.Op == "=":
		value := l.valueAs(e.Y, left)
		if e.Func != nil && !e.Func.Trivial {
			value = l.copyOf(value, left, e)
		}
		store := ir.Instr{Op: ir.Store, X: l.address(e.X), Y: value, Type: left, Node: e.X, By: e}
		if e.Func == nil {
			store.Flags = l.flagsOfUntyped(e.X)
		}
		l.access(store)
		return value, false
	case e.Op.Assigns():
		y := l.operand(e.Y)
		_, updated := l.update(l.address(e.X), e.X, e, e.Op[:len(e.Op)-1], y)
		return updated, false
	case l.mayBeStream(e):
		if e.Op == "<<" {
			l.value(e.Y)
			return l.unresolved(e, nil, nil, []front.Expr{e.X}), false
		}
		return l.unresolved(e, nil, nil, []front.Expr{e.X, e.Y}), false
	}
	return l.arithmetic(e.Op, l.operand(e.X), l.operand(e.Y)), false
}

// mayBeStream reports whether a shift is more likely input or output, as in "log << x;" and "if (in >> x)".
func (l *lowerer) mayBeStream(e *front.Binary) bool {
	if e.Op != "<<" && e.Op != ">>" || e.X.Type().IsArithmetic() || l.unit.Options.Language != front.CXX {
		return false
	}
	_, byConstant := l.unit.Int(e.Y)
	return !byConstant || e.X.Type().Known() || front.Expr(e) == l.statement
}

func (l *lowerer) conditional(e *front.Conditional) (*ir.Instr, bool) {
	refers := e.LValue() && e.Then != nil && (!e.Type().IsScalar() || l.wantsAddress == front.Expr(e))
	tested := l.value(e.Cond)

	arm := func(x front.Expr) func() *ir.Instr {
		return func() *ir.Instr {
			switch {
			case x == nil:
				return tested
			case refers:
				return l.address(x)
			}
			return l.valueAs(x, e.Type())
		}
	}
	return l.branch(l.unary(ir.Truth, tested), e.Cond, arm(e.Then), arm(e.Else)), refers
}

func (l *lowerer) cast(e *front.Cast) (*ir.Instr, bool) {
	from, to := e.X.Type(), e.Type()
	switch {
	case e.Func != nil && from.Kind == front.Record && from.Class.Lambda != nil:
		// A lambda that is converted to a function pointer stays a closure, since a call treats both alike.
		return l.value(e.X), false
	case e.Func != nil:
		return l.operator(e, e.Func, e.X)
	case to.Kind == front.Void:
		l.discard(e.X)
		return l.integer(0), false
	case e.LValue() || from.Kind == front.Record && to.Kind == front.Record:
		addr := l.address(e.X)
		if addr.Root().Op == ir.Slot && from.Kind != to.Kind {
			l.havoc(addr, e) // its bytes are taken for another type's
			return l.unknown(anyPointer), true
		}
		return addr, true
	}
	return l.valueAs(e.X, to), false
}

func (l *lowerer) stmtExpr(e *front.StmtExpr) *ir.Instr {
	stmts := e.Body.Stmts
	var last *front.ExprStmt
	if len(stmts) > 0 {
		if last, _ = stmts[len(stmts)-1].(*front.ExprStmt); last != nil {
			stmts = stmts[:len(stmts)-1]
		}
	}
	result := l.integer(0)
	l.scoped(func() {
		if l.sequence(stmts); last != nil {
			result = l.value(last.X)
		}
	})
	return result
}
