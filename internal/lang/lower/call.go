package lower

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/ir"
)

// invocation is a call with its operands lowered.
type invocation struct {
	node     front.Node
	fn       *front.Func
	object   front.Expr // as written, if it is
	this     *ir.Instr  // the address of the object, for a method
	thisType *front.Type
	exact    bool // the object's class is the static one, so no override runs
	// args holds addresses for reference parameters, and values for the others.
	args    []*ir.Instr
	written []front.Expr
	// types and result are set where the declaration has none, as in Fortran's models.
	types  []*front.Type
	result *front.Type
}

func (c *invocation) paramType(i int) *front.Type {
	if c.types != nil {
		return c.types[i]
	} else if i < len(c.fn.Params) {
		return c.fn.Params[i].Type
	}
	return c.written[i].Type().Decayed()
}

func (c *invocation) resultType() *front.Type { return cmp.Or(c.result, c.fn.Type.Elem) }

func (c *invocation) expr() front.Expr {
	e, _ := c.node.(front.Expr)
	return e
}

func (l *lowerer) call(e *front.Call) (*ir.Instr, bool) {
	member, _ := front.Unparen(e.Fun).(*front.Member)
	if member != nil {
		if _, isField := member.Object.(*front.Var); isField {
			member = nil
		}
	}
	switch {
	case e.Launch != nil:
		l.launch(e)
		return l.integer(0), false
	case e.Func == nil && member != nil:
		if result := l.forwardedCall(e, l.methodsNamed(member)); result != nil {
			return result, false
		}
		if _, onThis := front.Unparen(member.X).(*front.This); onThis {
			if fn := l.likelyCallee(member.Name, l.methodsNamed(member), e.Args); fn != nil {
				return l.callAsWritten(e, fn)
			}
		}
		return l.unresolved(e, nil, member, e.Args), false
	case e.Func == nil:
		return l.indirect(e)
	}
	c := &invocation{node: e, fn: l.bodyInSight(e.Func)}
	switch {
	case !e.Func.IsMethod() && e.Func.Kind != front.LambdaBody:
	case member != nil:
		l.receiver(c, member.X, member.Arrow)
		// Base::f() names its callee.
		c.exact = c.exact || e.Func.Virtual && strings.Contains(l.unit.Text(member), "::")
	default:
		l.receiver(c, e.Fun, false)
	}
	l.arguments(c, e.Args)
	return l.invoke(c)
}

// operator calls an overloaded operator or a conversion function.
func (l *lowerer) operator(e front.Expr, fn *front.Func, operands ...front.Expr) (*ir.Instr, bool) {
	c := &invocation{node: e, fn: fn}
	if fn.IsMethod() {
		l.receiver(c, operands[0], false)
		operands = operands[1:]
	}
	l.arguments(c, operands)
	return l.invoke(c)
}

func (l *lowerer) receiver(c *invocation, object front.Expr, arrow bool) {
	c.object = object
	if t := object.Type().Decayed(); arrow || t.Kind == front.Pointer {
		c.this, c.thisType = l.pointer(object), pointee(t)
		return
	}
	v := front.VarOf(object)
	c.this, c.thisType, c.exact = l.address(object), object.Type(), v != nil && v.Type.Kind == front.Record
}

func (l *lowerer) arguments(c *invocation, written []front.Expr) {
	c.written = slices.Clip(written)
	for i, param := range c.fn.Params {
		if i == len(c.written) && param.Init != nil {
			c.written = append(c.written, param.Init)
		}
	}
	c.args = l.lists.Make(len(c.written))
	for i, arg := range c.written {
		if to := c.paramType(i); to.IsReference() {
			c.args[i] = l.referent(arg, to)
		} else {
			c.args[i] = l.valueAs(arg, to)
		}
	}
}

func (l *lowerer) invoke(c *invocation) (result *ir.Instr, isAddress bool) {
	if c.fn.Model {
		result, isAddress = l.library(c)
	} else if result, isAddress = l.virtualCall(c), c.resultType().IsReference(); result == nil {
		result = l.emit(l.callOf(c))
	}
	if c.fn.Attr("noreturn") != nil || c.fn.Attr("Noreturn") != nil {
		l.emit(ir.Instr{Op: ir.Stop, Node: c.node})
	}
	return result, isAddress
}

func (l *lowerer) callOf(c *invocation) ir.Instr {
	in := ir.Instr{Op: ir.Call, X: c.this, Type: asValue(c.resultType()), Node: c.node, More: l.more(ir.More{Func: c.fn, Args: c.args, Written: c.written})}
	for i := range c.args {
		t := c.paramType(i)
		if t.IsReference() {
			in.ByAddress |= 1 << i
		}
		if t.Elem != nil && t.Elem.IsConst() {
			in.ReadOnly |= 1 << i
		}
	}
	if c.fn.Virtual && !c.exact || l.replaced(c.fn) {
		in.Flags |= ir.Doubtful
	}
	if c.node == front.Node(l.statement) {
		in.Flags |= ir.Statement
	}
	return in
}

// indirect lowers a call through a pointer, or of something whose type is not known.
func (l *lowerer) indirect(e *front.Call) (*ir.Instr, bool) {
	callee := front.Unparen(e.Fun)
	if star, ok := callee.(*front.Unary); ok && star.Op == "*" {
		callee = star.X
	}
	if name, ok := callee.(*front.Ident); ok && front.VarOf(name) == nil {
		if result := l.forwardedCall(e, l.overloadsOf(name)); result != nil {
			return result, false
		}
		if fn := l.likelyCallee(name.Name, name.Overloads, e.Args); fn != nil && (!name.Qualified || len(name.Overloads) > 0) {
			return l.callAsWritten(e, fn)
		}
		return l.unresolved(e, nil, nil, e.Args), false
	}
	signature := pointee(callee.Type().NonReference().Decayed())
	if signature.Kind != front.Function {
		return l.unresolved(e, l.quietly(callee), nil, e.Args), false
	}
	target := l.value(callee)
	c := &invocation{node: e, fn: funcOfType(signature)}
	l.arguments(c, e.Args)
	in := l.callOf(c)
	in.Func, in.Z = nil, target
	return l.emit(in), signature.Elem.IsReference()
}

// funcOfType stands for any function of a type.
func funcOfType(t *front.Type) *front.Func {
	fn := &front.Func{Type: t}
	for _, param := range t.Params {
		fn.Params = append(fn.Params, &front.Var{Kind: front.Param, Type: param})
	}
	return fn
}

// unresolved lowers a call whose parameters are not known: of the value target,
// of a method, or of neither. In C++ each variable may be bound to a reference.
func (l *lowerer) unresolved(e front.Expr, target *ir.Instr, method *front.Member, args []front.Expr) *ir.Instr {
	in := ir.Instr{Op: ir.Call, Z: target, Type: asValue(e.Type()), Node: e, More: l.more(ir.More{Written: args})}
	if e == l.statement {
		in.Flags = ir.Statement
	}
	if method != nil {
		c := &invocation{}
		l.receiver(c, method.X, method.Arrow)
		in.X, in.Name = c.this, method.Name
	}
	for i, arg := range args {
		t := arg.Type()
		value, isAddress := l.run(arg)
		if isAddress && (t.Kind == front.Array || l.unit.Options.Language == front.C) {
			value, isAddress = l.load(value, t, arg), false
		}
		if isAddress {
			in.ByAddress |= 1 << i
			if t.IsScalar() {
				l.load(value, t, arg).Flags |= ir.Doubtful // its value is taken to be used
			}
		}
		if isAddress && t.IsConst() && !isPointer(t) || !isAddress && pointee(t).IsConst() {
			in.ReadOnly |= 1 << i
		}
		in.Args = append(in.Args, value)
	}
	return l.emit(in)
}
