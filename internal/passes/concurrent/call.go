package concurrent

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/passes/access"
	"github.com/hpcvet/hpcvet/internal/passes/calls"
	"github.com/hpcvet/hpcvet/internal/passes/flow"
)

const deepestCall = 8

// isCall reports whether evaluating e calls a function.
func isCall(e front.Expr) bool {
	switch e := e.(type) {
	case *front.Call:
		return true
	case *front.New, *front.Delete:
		return false
	case *front.Construct:
		return e.Func != nil && !e.Func.Trivial && !isIterator(e.Func.Class())
	}
	f := front.Callee(e)
	return f != nil && !f.Trivial && !f.Implicit && !f.Defaulted && !isIterator(f.Class())
}

// invocation is a call whose operands have been evaluated.
type invocation struct {
	expr   front.Expr
	fn     *front.Func
	object front.Expr
	this   value
	args   []front.Expr
	// values holds a pointer for an argument that is bound to a reference.
	values   []value
	onlyRead bool // the caller does not write to the result
}

func (c *invocation) byReference(i int) bool {
	return c.fn != nil && i < len(c.fn.Params) && c.fn.Params[i].Type.IsReference()
}

// call walks a call. If refers is set, the result is a reference, given as a pointer.
func (w *walker) call(e front.Expr, onlyRead bool) (result value, refers bool) {
	if made, ok := e.(*front.Construct); ok {
		w.construct(made, place{object: w.newObject(nil, w.scope)})
		return w.unknown(), false
	}
	c := w.invocation(e)
	c.onlyRead = onlyRead
	result = w.dispatch(c)
	w.dead = w.dead || flow.NeverReturns(e)
	return result, c.fn != nil && c.fn.Type.Elem.IsReference()
}

func (w *walker) construct(e *front.Construct, into place) {
	if e.Func != nil && (e.Func.Trivial || e.Func.Implicit || e.Func.Defaulted) {
		w.operands(e)
		return
	}
	c := w.invocation(e)
	c.this = w.pointerTo(into)
	if e.Func == nil || e.Func.Body == nil && !e.Func.Model {
		w.mayGuard(e)
	}
	w.dispatch(c)
}

func (w *walker) invocation(e front.Expr) *invocation {
	c := &invocation{expr: e, fn: front.Callee(e)}
	var arrow bool
	c.object, arrow, c.args = calls.Operands(e)
	if written, ok := e.(*front.Call); ok && c.object == nil && c.fn == nil {
		w.eval(written.Fun)
	}
	for i, arg := range c.args {
		var v value
		switch {
		case c.byReference(i):
			v = w.pointerTo(w.referent(c.fn.Params[i], arg))
		case c.fn == nil && arg.LValue() && !isPointer(arg.Type()) && w.unit.Options.Language == front.CXX:
			// It may be bound to a reference. A scalar's value is taken to be used, and to be lost.
			p := w.place(arg)
			if v = w.unknown(); arg.Type().IsScalar() {
				v = w.read(p, arg)
			}
			if !arg.Type().IsConst() && w.mayReceive(p) {
				w.forget(p.object, origin{in: w.scope})
			}
		case c.fn != nil && i < len(c.fn.Params):
			v = w.convert(w.eval(arg), arg.Type(), c.fn.Params[i].Type)
		default:
			v = w.eval(arg)
		}
		c.values = append(c.values, v)
	}
	if c.object != nil && arrow {
		c.this = w.eval(c.object)
	} else if c.object != nil {
		c.this = w.pointerTo(w.placeFor(c.object, c.fn != nil && c.fn.Type.Qual&front.Const != 0))
	}
	return c
}

func (w *walker) dispatch(c *invocation) value {
	switch {
	case c.fn != nil && c.fn.Model:
		return w.library(c)
	case w.entersCallee(c):
		return w.inline(c)
	}
	return w.opaqueCall(c)
}

// entersCallee decides whether to walk the callee's body. Serial code only needs
// the values of small functions, and what two aliased arguments do to a region.
func (w *walker) entersCallee(c *invocation) bool {
	f := c.fn
	if f != nil && f.Body != nil && w.recording() && !w.dead && (w.fuel <= 0 || w.frame.depth >= deepestCall) {
		w.unit.CheckedInPart(c.expr.Pos(), "calls too deep or too many to follow")
	}
	if f == nil || f.Body == nil || f.Space == front.Kernel || f.Virtual || w.hasVariants(f) || w.fuel <= 0 || w.frame.depth >= deepestCall || w.dead {
		return false
	}
	if class := f.Class(); class != nil && class.Lambda != nil && class.Lambda.Mutable {
		return false
	}
	for at := w.frame; at != nil; at = at.caller {
		if at.fn == f {
			return false
		}
	}
	if w.recording() {
		return true
	}
	if len(w.tree.Roots(f)) > 0 {
		return w.aliased(c)
	}
	if len(f.Body.Stmts) != 1 {
		return false
	}
	_, returns := f.Body.Stmts[0].(*front.Return)
	return returns
}

// hasVariants reports whether a declare variant directive may put another function in f's place.
func (r *reading) hasVariants(f *front.Func) bool {
	if r.variants == nil {
		r.variants = map[string]bool{}
		for _, d := range r.unit.Directives {
			for _, object := range d.Decls {
				if d.Name == "declare variant" || d.Name == "begin declare variant" {
					r.variants[object.Declared().Name] = true
				}
			}
		}
	}
	return r.variants[f.Name]
}

// aliased reports whether two arguments point into one object.
func (w *walker) aliased(c *invocation) bool {
	var seen []place
	for i, v := range c.values {
		if !isPointer(c.args[i].Type()) && !c.byReference(i) {
			continue
		}
		p := w.deref(v)
		if p.object != nil && slices.ContainsFunc(seen, func(q place) bool { return p.object == q.object && p.key(false) == q.key(false) }) {
			return true
		}
		seen = append(seen, p)
	}
	return false
}

func (w *walker) inline(c *invocation) value {
	f := c.fn
	w.frame = &frame{fn: f, call: c.expr, caller: w.frame, depth: w.frame.depth + 1, this: c.this, scope: w.scope, guards: w.guards,
		aliased: !w.recording()}
	if f.Kind == front.LambdaBody {
		if _, known := w.closures[f]; !known {
			w.closures[f] = value{n: w.symbol("this", origin{inputs: c.this.inputs()})}
		}
		w.frame.this = w.closures[f]
	}
	mark, outerExit, atomic, made := len(w.trail), w.exit, w.atomic, w.tick()
	defer func(statement front.Expr) { w.statement = statement }(w.statement)
	w.exit, w.atomic = nil, false
	for i, param := range f.Params {
		switch {
		case i >= len(c.values):
			w.initialise(param, param.Init)
		case c.byReference(i):
			w.vars[param] = w.deref(c.values[i])
		default:
			w.initialise(param, nil)
			w.store(w.vars[param], c.values[i])
		}
	}
	for _, init := range f.Inits {
		if made, ok := init.Init.(*front.Construct); ok {
			w.construct(made, place{})
		} else if init.Field != nil && init.Field.Type.IsReference() && init.Init != nil {
			w.place(init.Init)
		} else if init.Init != nil {
			w.eval(init.Init)
		}
	}
	w.stmt(f.Body)
	done := w.frame
	w.frame, w.exit, w.atomic = done.caller, outerExit, atomic
	if !w.dead {
		done.results = append(done.results, result{w.unknown(), w.path, true})
	}
	if len(done.results) > 1 {
		// The ways out were not merged, so what the callee changed is not known.
		changed, _ := w.undo(mark)
		for _, o := range changed {
			if o.born < made {
				w.forget(o, origin{in: w.scope})
			}
		}
	}
	return w.merge(done)
}

// merge goes on after a call with what its returns have in common.
func (w *walker) merge(done *frame) value {
	if len(done.results) == 0 {
		w.guards = done.guards
		return w.unknown()
	}
	last := done.results[len(done.results)-1]
	v := last.value
	w.path = last.path
	for _, r := range slices.Backward(done.results[:len(done.results)-1]) {
		v = w.choose(w.bounded(r.path.guards.since(done.guards)), r.value, v)
		w.spun = w.spun || r.path.spun
	}
	if slices.ContainsFunc(done.results, func(r result) bool { return !r.exact }) {
		v = w.unknown()
	}
	w.guards = done.guards
	return v
}

// opaqueCall accounts for a function whose body is not walked.
func (w *walker) opaqueCall(c *invocation) value {
	for i, v := range append(slices.Clip(c.values), c.this) {
		if v.target == nil || c.fn != nil && i < len(c.values) && i < len(c.fn.Params) && w.effects.Func(c.fn).Params[i]&^access.Read == 0 {
			continue
		}
		v.target.object.exposed = true
		w.store(*v.target, w.unknown())
	}
	if !w.recording() {
		if c.fn == nil || c.fn.Body == nil || c.fn.Virtual || w.changesStatics(c.fn) {
			w.epoch++
		}
		return w.unknown()
	}
	// A function without arguments may tell the threads apart, as omp_get_thread_num does.
	result := value{n: w.symbol("?", origin{in: w.scope, synced: len(c.args) == 0})}
	w.outside = append(w.outside, outsideCall{w.now(Access{Expr: c.expr, Write: true, Update: true}), c})
	if t := c.expr.Type(); t.Kind != front.Void && (t.Known() || c.expr != w.statement) {
		return result
	}
	// It may be a lock, or hold a barrier if the whole team calls it.
	if len(c.args) <= 1 && !slices.ContainsFunc(c.args, func(arg front.Expr) bool { return arg.Type().IsFloat() }) {
		w.bracket()
	}
	if team := w.scope.team; team != nil && w.scope.worker(team) == nil && w.scope.generator == team && len(w.locks) == 0 {
		team.barriers++
		w.segment = &segment{barrier: w.scope, guessed: true}
	}
	return result
}

func (w *walker) changesStatics(f *front.Func) bool {
	summary := w.effects.Func(f)
	for _, use := range summary.Outer {
		if use.Kind != access.Read {
			return true
		}
	}
	return summary.Unknown
}

// bracket notes code that may take or release a lock that is not known.
func (w *walker) bracket() {
	if w.recording() {
		w.brackets = append(w.brackets, w.now(Access{}))
	}
}

// mayGuard takes an object of an unknown class that is made from one shared object to be a lock guard.
func (w *walker) mayGuard(init front.Expr) {
	var args []front.Expr
	switch init := init.(type) {
	case *front.Construct:
		args = init.Args
	case *front.InitList:
		args = init.Elems
	default:
		args = []front.Expr{init}
	}
	if len(args) > 0 && args[0].LValue() && !args[0].Type().IsArithmetic() && w.recording() {
		w.acquire(lock{name: w.unit.Text(args[0]), place: place{object: &object{pointee: true, scope: w.root}}, anywhere: true, guessed: true})
	}
}
