package datamove

import (
	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/passes/access"
	"github.com/hpcvet/hpcvet/internal/passes/calls"
	"github.com/hpcvet/hpcvet/internal/passes/flow"
)

// frame is one call that is being looked into.
type frame struct {
	fn     *front.Func
	call   front.Expr // nil for the function that the run began with
	caller *frame
	depth  int
	this   *place

	// The states that have jumped, until the run gets to where they lead.
	returns, breaks, continues []state
	returned                   []pointer
	results                    map[front.Expr]pointer // of the calls in it
	expression                 front.Expr             // the full expression that is running
	declaring                  bool                   // it is an initialiser
	// passive counts the branches and loops around the running code that have
	// nothing to do with a device. Jumps out of them are not followed.
	passive int
}

func (r *run) enterFunc(f *frame) {
	r.visited[f.fn] = r.visited[f.fn] || r.activeFuncs[f.fn]
	f.results = map[front.Expr]pointer{}
	region, loops, guarded := r.region, r.loops, r.guarded
	f.caller, r.frame, r.region = r.frame, f, nil
	for _, init := range f.fn.Inits {
		if init.Init == nil {
			continue
		}
		r.evaluate(init.Init)
		if made, entered := f.results[init.Init]; entered && f.fn.Kind == front.Constructor && init.Init.Type().Kind == front.Record {
			r.giveUp(made.to) // a base or member that moves data itself
			r.giveUp(f.this)
		} else if init.Field != nil && init.Field.Type.IsReference() {
			r.giveUp(r.locate(access.Place(init.Init)).place)
		} else if init.Field != nil {
			r.assign(location{place: f.this.child(init.Field)}, init.Field.Type, init.Init)
		}
	}
	r.stmt(f.fn.Body)
	r.joinAll(f.returns)
	r.frame, r.region, r.loops, r.guarded = f.caller, region, loops, guarded
}

func (r *run) joinAll(states []state) {
	for _, s := range states {
		r.join(s)
	}
}

// canEnter reports whether a call is worth looking into, and there is room to.
func (r *run) canEnter(site calls.Site) bool {
	f := site.Callee
	if f == nil || f.Body == nil || f.Model || f.Virtual || r.replaced(f) || r.kernel != nil || r.spare <= 0 || r.frame.depth >= deepestCall {
		return false
	}
	for at := r.frame; at != nil; at = at.caller {
		if at.fn == f {
			return false
		}
	}
	return r.activeFuncs[f] || f.Type.Elem.Kind == front.Pointer && len(r.loops) == 0
}

func (r *run) enterCall(site calls.Site) {
	f := &frame{fn: site.Callee, call: site.Expr, depth: r.frame.depth + 1, this: r.frame.this}
	object, arrow, args := calls.Operands(site.Expr)
	if object != nil && f.fn.Kind != front.LambdaBody {
		path := access.Place(object)
		if arrow {
			path = access.Target(object)
		}
		l := r.locate(path)
		if f.this = l.place; l.place == nil || l.several || l.manyObjects {
			r.giveUp(l.place)
			f.this = &place{name: "this"}
		}
	}
	if f.fn.Kind == front.Constructor {
		f.this = &place{origin: own, name: f.fn.Name}
		f.returned = []pointer{{to: f.this}}
	}
	params := make([]*place, len(f.fn.Params))
	for i, param := range f.fn.Params {
		params[i] = &place{origin: own, name: param.Name, variable: param}
		switch t := param.Type; {
		case i >= len(args):
		case t.IsReference() || t.Kind == front.Record:
			r.bind(params[i], copiedObject(args[i]))
		default:
			r.assign(location{place: params[i]}, t, args[i])
		}
	}
	for i, param := range f.fn.Params {
		r.replace(param, params[i])
	}
	r.enterFunc(f)
	if len(f.returned) == 1 {
		r.frame.results[site.Expr] = f.returned[0]
		return
	}
	delete(r.frame.results, site.Expr)
	for _, result := range f.returned {
		r.giveUp(result.to)
	}
}

// copiedObject returns the object that an argument is a plain copy of.
func copiedObject(arg front.Expr) front.Expr {
	if made, ok := arg.(*front.Construct); ok && made.Implicit && len(made.Args) == 1 {
		return made.Args[0]
	}
	return arg
}

func (r *run) stmt(s front.Stmt) {
	if r.steps++; s == nil || r.steps >= stepsPerRoot {
		return
	}
	if r.frame.call != nil || r.repeats > 0 {
		r.spare--
	}
	switch s := s.(type) {
	case *front.Block:
		for _, inner := range s.Stmts {
			r.stmt(inner)
		}
	case *front.Case:
		r.stmt(s.Body)
	case *front.Label:
		r.dead = false
		r.forgetAll()
		r.stmt(s.Body)
	default:
		if !r.dead {
			r.reachedStmt(s)
		}
	}
}

func (r *run) reachedStmt(s front.Stmt) {
	switch s := s.(type) {
	case *front.ExprStmt:
		r.evaluate(s.X)
		if _, throws := s.X.(*front.Throw); throws || flow.NeverReturns(s.X) {
			r.jump(nil)
		}
	case *front.DeclStmt:
		for _, v := range s.Vars {
			if v.Init != nil && !(v.Type.IsReference() && access.Place(v.Init).Known()) {
				r.frame.declaring = true
				r.evaluate(v.Init)
				r.frame.declaring = false
			}
			r.declare(v)
		}
	case *front.If:
		r.stmt(s.Init)
		r.evaluate(s.Cond)
		r.branch(s)
	case *front.For, *front.RangeFor, *front.While, *front.Do:
		r.loop(s)
	case *front.Switch:
		r.stmt(s.Init)
		r.evaluate(s.Tag)
		r.unstructured(s.Body)
	case *front.Try:
		r.stmt(s.Body)
	case *front.Return:
		if s.X != nil {
			r.evaluate(s.X)
			if _, null := withoutCasts(s.X).(*front.Literal); !null && r.frame.fn.Type.Elem.Kind == front.Pointer {
				r.frame.returned = append(r.frame.returned, r.pointerValue(s.X, r.Text(s.X)))
			}
		}
		r.jump(&r.frame.returns)
	case *front.Break:
		r.jump(&r.frame.breaks)
	case *front.Continue:
		r.jump(&r.frame.continues)
	case *front.Goto:
		r.jump(nil)
	case *front.Directive:
		outer := r.region
		r.directive(s)
		r.region = outer
	case *front.BadStmt, *front.Asm:
		r.forgetAll()
	}
}

func (r *run) forgetAll() {
	for _, p := range r.roots {
		r.forget(p)
	}
	r.forget(r.frame.this)
	for p := range r.integers {
		r.dropInteger(p)
	}
}

func (r *run) jump(to *[]state) {
	if r.frame.passive > 0 || r.kernel != nil {
		r.guarded = true
		return
	}
	if to != nil {
		*to = append(*to, r.clone())
	}
	r.dead = true
}

func (r *run) branch(s *front.If) {
	if value, known := r.Int(s.Cond); known {
		if value != 0 {
			r.stmt(s.Then)
		} else {
			r.stmt(s.Else)
		}
		return
	}
	guarded, optional := r.guarded, r.optional
	r.guarded, r.optional = true, optional || !isRangeTest(s.Cond)
	defer func() { r.optional = optional || r.kernel != nil && r.optional && (leaves(s.Then) || leaves(s.Else)) }()
	if r.kernel != nil || r.frame.passive > 0 || !r.active(s) && !leaves(s.Then) {
		// Both arms are taken to run, each for some of the elements.
		for _, arm := range []front.Stmt{s.Then, s.Else} {
			if arm != nil {
				r.passively(func() { r.stmt(arm) })
			}
		}
		r.guarded = guarded || leaves(s.Then) || leaves(s.Else)
		return
	}
	if r.inLoops > 0 {
		// The branch may be one that the first iteration does not take.
		for p, o := range r.objects {
			o.unset = false
			r.objects[p] = o
		}
	}
	other := r.clone()
	r.stmt(s.Then)
	r.state, other = other, r.state
	r.stmt(s.Else)
	r.join(other)
	r.guarded = guarded || len(r.loops) > 0
}

// isRangeTest reports whether a condition only holds integers to limits, as the
// guard of a kernel does.
func isRangeTest(cond front.Expr) bool {
	test, ok := front.Unparen(cond).(*front.Binary)
	switch {
	case !ok:
		return false
	case test.Op == "&&" || test.Op == "||":
		return isRangeTest(test.X) && isRangeTest(test.Y)
	}
	return test.Op.Compares() && test.Op != "==" && test.Op != "!=" && test.X.Type().IsInteger() && test.Y.Type().IsInteger()
}

// leaves reports whether s may jump past its own end.
func leaves(s front.Stmt) (found bool) {
	front.Inspect(s, func(n front.Node) bool {
		switch n := n.(type) {
		case *front.Return, *front.Break, *front.Continue, *front.Goto:
			found = true
		case *front.ExprStmt:
			found = found || flow.NeverReturns(n.X)
			return false
		}
		return !found
	})
	return found
}

// unstructured runs the body of a switch, whose paths are not told apart.
func (r *run) unstructured(body front.Stmt) {
	if r.kernel == nil && r.active(body) {
		r.forgetAll()
		defer r.forgetAll()
	}
	guarded, optional := r.guarded, r.optional
	arms := []front.Stmt{body}
	if block, ok := body.(*front.Block); ok {
		arms = block.Stmts
	}
	r.dropValuesChangedIn(body)
	for _, arm := range arms {
		if _, starts := arm.(*front.Case); starts && r.kernel == nil && r.active(body) {
			r.forgetAll()
		}
		r.guarded, r.optional = true, true
		r.passively(func() { r.stmt(arm) })
	}
	r.guarded, r.optional = guarded, optional
}
