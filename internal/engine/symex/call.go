package symex

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
)

// invocation is a call with its operands worked out.
type invocation struct {
	node     front.Expr
	fn       *front.Func
	this     *Term // the address of the object, for a method
	thisType *front.Type
	// args holds addresses for reference parameters, and values for the others.
	args    []*Term
	written []front.Expr
}

func (x *executor) call(e *front.Call) (*Term, bool) {
	if e.Func == nil {
		if member, ok := front.Unparen(e.Fun).(*front.Member); ok {
			x.lose(member.X)
		}
		for _, arg := range e.Args {
			x.lose(arg)
		}
		x.hide(e)
		return x.unknown(), false
	}
	c := &invocation{node: e, fn: e.Func}
	if e.Launch != nil {
		x.launch(e, c)
		return x.unknown(), false
	}
	if e.Func.IsMethod() {
		if member, ok := front.Unparen(e.Fun).(*front.Member); ok && member.Object == front.Object(e.Func) || ok && e.Func.Name != "operator()" {
			x.receiver(c, member.X)
		} else {
			x.receiver(c, e.Fun)
		}
	}
	x.arguments(c, e.Args)
	return x.invoke(c)
}

// operator calls an overloaded operator or a conversion function.
func (x *executor) operator(e front.Expr, fn *front.Func, operands ...front.Expr) (*Term, bool) {
	c := &invocation{node: e, fn: fn}
	if fn.IsMethod() {
		x.receiver(c, operands[0])
		operands = operands[1:]
	}
	x.arguments(c, operands)
	return x.invoke(c)
}

func (x *executor) receiver(c *invocation, object front.Expr) {
	if t := object.Type().Decayed(); t.Kind == front.Pointer {
		c.this, c.thisType = x.value(object), t.Elem
	} else {
		c.this, c.thisType = x.reference(object), t
	}
}

func (x *executor) arguments(c *invocation, written []front.Expr) {
	c.written = slices.Clip(written)
	for i, param := range c.fn.Params {
		if i >= len(written) && param.Init != nil && i == len(c.written) {
			c.written = append(c.written, param.Init)
		}
	}
	for i, arg := range c.written {
		var t *Term
		switch to := c.paramType(i); {
		case !to.IsReference():
			t = x.valueAs(arg, to)
		case to.Elem.IsArithmetic() && to.Elem.Kind != arg.Type().Kind:
			t = x.allocate(nil, x.valueAs(arg, to.Elem))
		default:
			t = x.reference(arg)
		}
		c.args = append(c.args, t)
	}
}

func (c *invocation) paramType(i int) *front.Type {
	if i < len(c.fn.Params) {
		return c.fn.Params[i].Type
	}
	return c.written[i].Type().Decayed()
}

func (x *executor) invoke(c *invocation) (result *Term, isAddress bool) {
	isAddress = c.fn.Type.Elem.IsReference()
	switch {
	case x.now == nil:
	case c.fn.Model:
		result, isAddress = x.library(c)
	case x.enters(c):
		result = x.inline(c)
	default:
		x.opaque(c)
		if !x.device && !isAddress {
			result = x.input(nil, c.node.Type())
			x.answer(c, result)
		}
	}
	if c.fn.Attr("noreturn") != nil {
		x.stop()
	}
	if result == nil {
		result = x.unknown()
	}
	return result, isAddress
}

func (x *executor) enters(c *invocation) bool {
	if x.device && c.fn.Body != nil && (x.frame.site.Depth() >= maxDepth || x.steps > maxSteps/2) {
		x.unit.CheckedInPart(c.node.Pos(), "calls too deep or too many to follow")
	}
	if c.fn.Body == nil || c.fn.Virtual || c.fn.Templated || x.frame.site.Depth() >= maxDepth || x.steps > maxSteps/2 {
		return false
	}
	for f := x.frame; f != nil; f = f.parent {
		if f.fn == c.fn {
			return false
		}
	}
	return x.device || x.host.Follow(c.fn) || slices.ContainsFunc(c.args, func(arg *Term) bool {
		o := arg.Target()
		return x.watched[arg.Base] || o != nil && Pinned <= o.Storage && o.Storage <= Managed
	})
}

// opaque stands for a function of the project whose body is not followed.
func (x *executor) opaque(c *invocation) {
	if c.this != nil && c.fn.Type.Qual&front.Const == 0 {
		x.handOver(c.this, c.node)
	}
	for i, arg := range c.args {
		if t := c.paramType(i); t.Elem == nil || !t.Elem.IsConst() {
			x.handOver(arg, c.node)
		}
	}
	if c.fn.Body == nil || c.fn.Virtual || x.device && x.maySynchronise(c.fn) || !x.device && x.host.UsesGPU[c.fn] {
		x.hide(c.node)
		return
	}
	// It does not use the GPU, but it may assign a global.
	for index, cell := range x.cells {
		if x.now != nil && !holdsGPUMemory(x.stored(x.now, place{inCells, index})) && cell.root.Object != nil {
			x.forgetCell(index)
		}
	}
}

// answer records what a call has said about the objects that it was given.
func (x *executor) answer(c *invocation, said *Term) {
	for _, arg := range c.args {
		if o := arg.Target(); o != nil && !said.Pointer {
			o.answers = append(o.answers, said)
		}
	}
}

func holdsGPUMemory(value *Term) bool {
	o := value.Target()
	return o != nil && o.Storage >= Pinned
}

func (x *executor) handOver(pointer *Term, at front.Node) {
	if p, ok := x.placeOf(outermost(pointer)); ok && x.now != nil && x.now.get(p) != nil {
		x.escape(x.now.get(p), at)
	}
	x.forget(pointer)
	x.escape(pointer, at)
}

// endsWith reports whether the call is the last statement of fn.
func endsWith(fn *front.Func, call front.Node) bool {
	if len(fn.Body.Stmts) == 0 {
		return false
	}
	last, ok := fn.Body.Stmts[len(fn.Body.Stmts)-1].(*front.ExprStmt)
	return ok && front.Unparen(last.X) == call
}

func (x *executor) inline(c *invocation) *Term {
	caller, r := x.frame, x.enter()
	x.trace.Inlined[c.fn] = true
	x.frame = &frame{
		fn: c.fn, parent: caller, this: c.this, base: len(x.stack), vars: map[*front.Var]*Term{},
		site: &Site{Parent: caller.site, Node: c.node, Func: c.fn, depth: caller.site.Depth() + 1},
		last: x.device && (caller.site == nil || caller.last) && endsWith(caller.fn, c.node),
	}
	if c.this == nil {
		x.frame.this = x.unknown()
	} else if class := c.fn.Class(); class != nil && class.Lambda != nil {
		x.capture(class.Lambda, x.load(c.this, c.thisType, c.node))
	}
	for i, param := range c.fn.Params {
		switch {
		case i >= len(c.args):
			x.frame.vars[param] = x.allocate(param, nil)
		case param.Type.IsReference():
			x.frame.vars[param] = c.args[i]
		default:
			x.frame.vars[param] = x.allocate(param, c.args[i])
		}
	}
	x.body(c.fn)
	x.land(&x.frame.returns)
	x.release(x.frame.base)
	x.frame = caller
	x.leave(r)
	if x.now == nil {
		return nil
	}
	result := x.now.result
	x.now.result = nil
	return result
}

// closure makes the value of a lambda: a record with a field for each capture.
func (x *executor) closure(e *front.Lambda) *Term {
	value := x.mix(int64(e.Pos()))
	for _, c := range e.Captures {
		switch {
		case c.Var == nil && c.ByRef:
			value = x.with(value, This, x.frame.this)
		case c.Var == nil:
			value = x.with(value, copyOfThis, x.load(x.frame.this, copyOfThis.Type, e))
		case c.Init != nil && c.ByRef:
			value = x.with(value, c.Var, x.reference(c.Init))
		case c.Init != nil:
			value = x.with(value, c.Var, x.value(c.Init))
		case c.ByRef:
			value = x.with(value, c.Var, x.addressOf(c.Var))
		case c.Var.Type.Kind != front.Array:
			value = x.with(value, c.Var, x.load(x.addressOf(c.Var), c.Var.Type.NonReference(), e))
		}
	}
	return value
}

// copyOfThis is the field of a closure that captures *this.
var copyOfThis = &front.Var{Entity: front.Entity{Name: "*this"}, Type: front.Basic(front.Unknown)}

// capture binds the captured variables in the frame of a lambda's body.
func (x *executor) capture(lambda *front.Lambda, closure *Term) {
	for _, c := range lambda.Captures {
		switch {
		case c.Var == nil && c.ByRef:
			x.frame.this = x.field(closure, This)
		case c.Var == nil:
			x.frame.this = x.allocate(nil, x.field(closure, copyOfThis))
		case c.Var.Constexpr:
		case c.ByRef && closure.Op == With:
			x.frame.vars[c.Var] = x.field(closure, c.Var)
		case c.ByRef || lambda.Mutable:
			x.frame.vars[c.Var] = x.allocate(c.Var, x.unknown())
		default:
			x.frame.vars[c.Var] = x.allocate(c.Var, x.field(closure, c.Var))
		}
	}
}

// copiesBits reports whether fn is a constructor or assignment that copies each field.
func copiesBits(fn *front.Func) bool {
	if len(fn.Params) != 1 || fn.Class() == nil || fn.Params[0].Type.NonReference().Class != fn.Class() {
		return false
	}
	return fn.Trivial || fn.Implicit || fn.Defaulted
}

// initialise sets the new object at addr.
func (x *executor) initialise(addr *Term, t *front.Type, init front.Expr) {
	switch e := front.Unparen(init).(type) {
	case *front.Construct:
		x.construct(addr, t, e)
	case *front.InitList:
		x.store(addr, x.aggregate(t, e), t, e)
	default:
		x.store(addr, x.valueAs(init, t), t, init)
	}
}

func (x *executor) construct(addr *Term, t *front.Type, e *front.Construct) {
	switch {
	case len(e.Args) == 1 && (e.Func == nil && t.IsScalar() || e.Func != nil && copiesBits(e.Func)):
		x.store(addr, x.valueAs(e.Args[0], t), t, e)
	case len(e.Args) == 0 && t.IsScalar():
		x.store(addr, x.constant(0), t, e)
	case e.Func == nil:
		for _, arg := range e.Args {
			x.lose(arg)
		}
		x.forget(addr)
	case e.Func.Trivial || t.Kind == front.Array || e.Func.Body == nil && (e.Func.Implicit || e.Func.Defaulted):
	default:
		c := &invocation{node: e, fn: e.Func, this: addr, thisType: t}
		x.arguments(c, e.Args)
		x.invoke(c)
	}
}

func (x *executor) aggregate(t *front.Type, e *front.InitList) *Term {
	switch {
	case len(e.Elems) == 0 && t.IsScalar():
		return x.constant(0)
	case len(e.Elems) == 1 && (t.IsScalar() || t.Kind == front.Record && e.Elems[0].Type().Class == t.Class):
		return x.valueAs(e.Elems[0], t)
	}
	plain := t.Kind == front.Record && !e.Designated && len(t.Class.Bases) == 0 && len(e.Elems) <= len(t.Class.Fields)
	value := x.unknown()
	for i, element := range e.Elems {
		if plain && t.Class.Fields[i].Type.IsReference() {
			value = x.with(value, t.Class.Fields[i], x.reference(element))
			continue
		}
		// Braces may be left out, and then the elements no longer pair off.
		plain = plain && t.Class.Fields[i].Type.IsScalar() == element.Type().Decayed().IsScalar()
		if plain {
			value = x.with(value, t.Class.Fields[i], x.valueAs(element, t.Class.Fields[i].Type))
		} else if _, isLiteral := element.(*front.Literal); !isLiteral {
			x.escape(x.value(element), e)
		}
	}
	return value
}

func (x *executor) newExpr(e *front.New) *Term {
	for _, arg := range e.Placement {
		x.lose(arg)
	}
	if len(e.Placement) > 0 || e.Func != nil && !e.Func.Model || x.device || e.Type().Kind != front.Pointer || !e.Type().Elem.Known() {
		return x.unknown()
	}
	t := e.Type().Elem
	o := &Object{Storage: New, Node: e, Bytes: x.sizeOf(t)}
	if e.Count != nil {
		o.Bytes = x.binary(Mul, Width{}, x.value(e.Count), o.Bytes)
	}
	addr := x.address(o)
	if e.Count == nil && e.Init != nil {
		x.initialise(addr, t, e.Init)
	}
	return addr
}

func (x *executor) deleteExpr(e *front.Delete) {
	pointer := x.value(e.X)
	if d := e.Destructor; d != nil && !d.Trivial && !e.Array && !d.Implicit {
		x.invoke(&invocation{node: e, fn: d, this: pointer, thisType: e.X.Type().Elem})
	}
	if e.Func == nil || e.Func.Model {
		x.emit(&Event{Kind: Call, Node: e, Args: []*Term{pointer}})
	}
}
