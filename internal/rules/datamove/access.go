package datamove

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/passes/access"
	"github.com/hpcvet/hpcvet/internal/passes/calls"
	"github.com/hpcvet/hpcvet/passes/regions"
	"github.com/hpcvet/hpcvet/passes/sharing"
)

// expression is what a full expression holds.
type expression struct {
	accesses []access.Access // with those of the functions that it calls
	sites    []calls.Site
	lambdas  []*front.Lambda
}

func (p *program) partsOf(e front.Expr) *expression {
	parts := p.expressions[e]
	if parts == nil {
		parts = new(expression)
		parts.accesses, _ = p.effects.In(e)
		collect := calls.Collect(nil, &parts.sites)
		front.Inspect(e, func(n front.Node) bool {
			if lambda, ok := n.(*front.Lambda); ok {
				parts.lambdas = append(parts.lambdas, lambda)
			}
			return collect(n)
		})
		p.expressions[e] = parts
	}
	return parts
}

// evaluate runs one full expression.
func (r *run) evaluate(e front.Expr) {
	if e == nil {
		return
	}
	parts := r.partsOf(e)
	list, sites := parts.accesses, parts.sites
	r.steps += len(list)
	own := map[front.Expr]bool{} // the calls whose effects do not come from a summary
	for _, site := range sites {
		own[site.Expr] = r.kernel == nil && isRuntime(site.Callee) || r.canEnter(site)
	}
	r.frame.expression = e
	// Calls come after the reads of their arguments, and before their result is stored.
	stores := slices.IndexFunc(list, func(a access.Access) bool { return a.By == e && a.Call == nil })
	for i, a := range list {
		if i != stores && !own[a.Call] {
			r.access(a)
		}
	}
	for _, site := range slices.Backward(sites) {
		r.call(site, own[site.Expr])
	}
	if r.frame.expression = e; stores >= 0 {
		r.access(list[stores])
	} else if store, ok := e.(*front.Binary); ok && store.Op == "=" && store.Func == nil && holdsPointers(store.Y.Type()) {
		r.giveUpPointersIn(store.Y)
	}
	for _, lambda := range parts.lambdas {
		r.capture(lambda)
	}
}

func (r *run) capture(lambda *front.Lambda) {
	for _, c := range lambda.Captures {
		switch {
		case c.Init != nil:
			r.giveUpPointersIn(c.Init)
		case c.Var == nil:
			r.giveUp(r.frame.this)
		case c.ByRef || holdsPointers(c.Var.Type):
			if c.Var.Type.Kind == front.Pointer {
				r.pointee(r.variable(c.Var))
			}
			r.giveUp(r.variable(c.Var))
		}
	}
}

func (r *run) call(site calls.Site, own bool) {
	f := site.Callee
	if r.kernel != nil && (f == nil || !f.Model || f.Attr("hpcvet::io") != nil) {
		r.results++
	}
	switch {
	case libraryName(f) == "posix_memalign" && r.kernel == nil:
		r.allocateInto(site.Expr)
	case own && isRuntime(f):
		r.runtimeCall(site)
	case own:
		r.enterCall(site)
	case f != nil && !r.activeFuncs[f] && !r.replaced(f) && !r.effects.Func(f).Unknown:
	case r.kernel != nil:
		for _, p := range r.statics {
			r.blur(p)
		}
	default:
		r.finish(func(operation) bool { return true })
		r.forgetStatics()
		object, _, args := calls.Operands(site.Expr)
		if object != nil {
			r.forgetReachable(object)
		}
		// A body without device code hands on only what its summary says.
		seen := f != nil && f.Body != nil && !r.activeFuncs[f] && !r.replaced(f)
		for i, arg := range args {
			if !seen || i >= len(f.Params) || f.Params[i].Type.Kind != front.Pointer || r.effects.Func(f).Params[i]&access.Escape != 0 {
				r.forgetReachable(copiedObject(arg))
			}
		}
	}
}

// forgetReachable drops what is known of all that a callee can reach from an argument.
func (r *run) forgetReachable(arg front.Expr) {
	path := access.Place(arg)
	if arg.Type().Decayed().Kind == front.Pointer {
		path = access.Target(arg)
	}
	if p := r.locate(path).place; p != nil && !arg.Type().IsArithmetic() {
		r.forget(p)
	}
}

func (r *run) access(a access.Access) {
	l := r.locate(a.Path)
	if r.kernel != nil && a.Call != nil && a.Kind != access.Read {
		r.results++
	}
	if l.place == nil {
		return
	}
	t := accessedType(a)
	if a.Kind&access.Escape != 0 {
		r.dropIntegers(l.place)
	}
	switch {
	case a.Call == nil && a.Kind == access.Escape:
		if _, takesAddress := a.By.(*front.Unary); !takesAddress || r.kernel != nil {
			r.blur(l.place)
		}
		return
	case a.Call != nil && (a.Kind&access.Escape != 0 || holdsPointers(t) && a.Kind != access.Read):
		r.passedOn(a, l.place)
		return
	case a.Call != nil && a.Call.LValue() && !access.IsAccessor(front.Callee(a.Call)):
		r.blur(l.place) // the reference that it returns may be written through
		return
	case a.Call != nil && holdsPointers(t) && r.kernel != nil:
		r.markUsed(l.place)
	case a.Call != nil && a.Kind != access.Read && !front.Callee(a.Call).Declared().Model:
		a.Kind = access.Write // the callee may write each element before it reads it
	}
	r.touch(a, l, t)
	if a.Kind&access.Write == 0 {
		return
	}
	store, _ := a.By.(*front.Binary)
	switch old, bound := r.pointers[l.place]; {
	case store != nil && store.Op == "=" && a.Call == nil && !a.Conditional:
		r.assign(l, t, store.Y)
	case t.Kind == front.Pointer && a.Call == nil && (store == nil || store.Op != "="):
		if !bound {
			old = r.pointee(l.place)
		}
		r.putPointer(l.place, pointer{to: old.to, vague: true})
	default:
		r.overwrite(l.place, false)
	}
}

// accessedType returns the type of the place that an access reads or writes.
func accessedType(a access.Access) *front.Type {
	if a.Expr != a.Call {
		t := a.Expr.Type()
		if a.Call != nil && t.Decayed().Kind == front.Pointer {
			if t = withoutCasts(a.Expr).Type().Decayed(); t.Kind == front.Pointer && len(a.Path.Steps) != len(access.Place(a.Expr).Steps) || !a.Expr.LValue() && t.Elem != nil {
				return t.Elem.Element()
			}
			return a.Expr.Type()
		}
		return t
	}
	// A global that a callee uses.
	t := a.Path.Root.Type.NonReference()
	if a.Path.Indirect() && t.Kind == front.Pointer {
		t = t.Elem
	}
	return t.Element()
}

// passedOn follows a call that may do anything with a place.
func (r *run) passedOn(a access.Access, p *place) {
	f := front.Callee(a.Call)
	if r.kernel == nil && a.Kind&access.Escape != 0 && f != nil && f.Body != nil && !r.effects.Func(f).Unknown {
		r.giveUp(p) // it keeps the pointer
		return
	}
	r.blur(p)
	if f != nil && f.Model && f.IsMethod() {
		r.dropIntegers(p)
	} else if r.kernel == nil {
		r.overwrite(p, false)
	}
}

// touch reads or writes one of the copies of a location.
func (r *run) touch(a access.Access, l location, t *front.Type) {
	if l.place.wild || r.namesDeviceAddress(a.Path) {
		if r.kernel != nil && a.Kind&access.Write != 0 {
			r.results++
		}
		return
	}
	used := span{}
	if a.Call == nil {
		used = r.spanOf(l, a.Conditional)
	}
	switch {
	case r.kernel == nil:
		if t.Kind != front.Pointer {
			r.onHost(a, l.place, used)
		}
	case r.kernel.unsure:
		r.forget(l.place)
	case r.isPrivate(a.Path, l):
	case r.checkThere(a, l) && t.Kind != front.Pointer:
		r.onDevice(a, l.place, used)
	}
}

// inRegion is a variable as one region sees it.
type inRegion struct {
	*regions.Region
	*front.Var
}

// outward returns the decisions about v that hold in the running code, from the innermost.
func (r *run) outward(v *front.Var) []sharing.Sharing {
	all, known := r.decisions[inRegion{r.region, v}]
	if !known {
		all = slices.Collect(r.table.Outward(r.region, v))
		r.decisions[inRegion{r.region, v}] = all
	}
	return all
}

// namesDeviceAddress reports whether a path starts at a variable that holds an
// address on the device here.
func (r *run) namesDeviceAddress(path access.Path) bool {
	v := rootOf(path)
	return v != nil && r.region != nil && slices.ContainsFunc(r.outward(v), func(s sharing.Sharing) bool { return s.Attribute == sharing.DevicePointer })
}

func rootOf(path access.Path) *front.Var {
	if path.This && len(path.Steps) > 0 {
		return path.Steps[0].Field
	}
	return path.Root
}

// isPrivate reports whether code in a kernel works on a copy of its own.
func (r *run) isPrivate(path access.Path, l location) bool {
	for at := l.place; at != nil; at = at.container() {
		if v := at.variable; v != nil && v.Automatic() && r.kernel.body.Contains(v.Pos) {
			return true
		}
	}
	v := rootOf(path)
	if v == nil {
		return false
	}
	for _, s := range r.outward(v) {
		_, section := s.Item.(*front.Section)
		switch {
		case s.Local && (l.through != nil || v.Type.IsReference()):
			return false
		case s.Attribute == sharing.Private || s.Attribute == sharing.Firstprivate && s.Region == r.kernel.region && s.Leaf == s.Region.Directive.Leaves[0]:
			return l.through == nil || section
		case s.Region == r.kernel.region && s.Leaf == s.Region.Directive.Leaves[0]:
			return false
		}
	}
	return false
}
