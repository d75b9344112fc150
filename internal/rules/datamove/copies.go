package datamove

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/passes/access"
	"github.com/hpcvet/hpcvet/internal/spec/items"
	"github.com/hpcvet/hpcvet/passes/sharing"
	"github.com/hpcvet/hpcvet/passes/unit"
)

func (r *run) onHost(a access.Access, p *place, used span) {
	holder := r.holder(p)
	o := r.object(holder)
	r.checkQueued(a, holder, p, used)
	if r.oneCopy || o.presence != present && len(o.onDevice) == 0 {
		return
	}
	o = r.object(holder)
	if a.Kind&access.Read != 0 {
		if w := r.missed(o.onDevice, p, used); w != nil && (o.presence == present || !w.used) {
			r.reportStaleHost(a, o, w)
			o.onDevice = nil
		}
	}
	if a.Kind&access.Write != 0 {
		// Where both sides change their copy, each may be meant to have its own.
		separate := slices.ContainsFunc(o.onDevice, func(w write) bool { return w.used && w.place.meets(p) })
		o.onDevice = r.without(o.onDevice, p)
		if o.presence == present && !separate {
			o.onHost = r.with(o.onHost, write{place: p, span: used, pos: a.Expr.Pos()})
		}
	}
	r.objects[holder] = o
}

func (r *run) reportStaleHost(a access.Access, o object, w *write) {
	compared, withConstant := r.isCompared(a.Expr)
	r.probing = r.probing || withConstant
	level := r.staleLevel()
	if compared {
		level = unit.Strict // a test of the copy, which fails by itself if the values are wrong
	}
	name := r.nameOf(a)
	if o.presence == present {
		r.warn(level, a.Expr.Pos(), "the host reads old values of '%s': the device has changed its copy, and no %s brings that back", name, r.words("target update from", "update self")).
			Notef(w.pos, "the device writes it here")
		return
	}
	f := r.warn(level, a.Expr.Pos(), "the host reads old values of '%s': what the device wrote was never copied back", name).Notef(w.pos, "the device writes it here")
	if o.mapping != nil {
		f.Notef(o.mapping.pos, "it is mapped here")
	}
	f.Notef(o.removed, "the device's copy ends here")
}

func (r *run) staleLevel() unit.Level {
	if r.probing {
		return unit.Strict
	}
	return unit.Warning
}

// isCompared reports whether the running expression asks if e equals something,
// or nearly does, and whether that is a constant.
func (r *run) isCompared(e front.Expr) (compared, withConstant bool) {
	ordered := false
	front.Inspect(r.frame.expression, func(n front.Node) bool {
		switch test := n.(type) {
		case *front.Unary:
			compared = compared || test.Op == "!" && test.Contains(e.Pos())
		case *front.Binary:
			switch {
			case !test.Contains(e.Pos()):
			case test.Op == "==" || test.Op == "!=":
				_, withConstant = r.Int(test.Y)
				compared = true
			case test.Op.Compares():
				ordered = true
			case test.Op == "-":
				compared = compared || ordered // a difference against a tolerance
			}
		}
		return true
	})
	return compared, withConstant
}

// nameOf returns the array or variable of an access as it is written.
func (r *run) nameOf(a access.Access) string {
	if a.Expr == a.Call {
		return a.Path.Root.Name
	}
	for e := withoutCasts(a.Expr); ; {
		index, ok := e.(*front.Index)
		if !ok {
			return r.Text(e)
		}
		e = front.Unparen(index.X)
	}
}

func (r *run) onDevice(a access.Access, p *place, used span) {
	holder := r.holder(p)
	o := r.object(holder)
	if o.presence != present {
		if a.Kind&access.Write != 0 {
			r.results++
		}
		if o.presence == unknown || r.model == front.OpenACC {
			r.objects[holder] = object{presence: o.presence} // it may be copied unasked
		}
		return
	}
	if a.Call == nil && (holder == p || holder.indirect || holder.variable != nil && holder.variable.Type.Kind == front.Array) {
		r.checkInside(a.Expr, used, o)
	}
	o = r.checkOrder(o, a.Expr.Pos(), r.nameOf(a), p, used, r.kernel.queue)
	if a.Kind&access.Read != 0 && !r.oneCopy {
		o = r.readOnDevice(a, o, p, used)
	}
	if a.Kind&access.Write != 0 {
		o.unset, o.onHost = false, r.without(o.onHost, p)
		if a.Kind&access.Read == 0 {
			r.kernel.doubtful = slices.DeleteFunc(r.kernel.doubtful, func(read unsetRead) bool {
				return read.place.meets(p) && !(front.Span{First: a.By.Pos(), Last: a.By.End()}).Contains(read.Expr.Pos())
			})
		}
		w := write{place: p, span: used, pos: a.Expr.Pos(), in: r.kernel.region.Directive, used: slices.Contains(r.kernel.read, p)}
		o.onDevice = r.with(o.onDevice, w)
		o = r.enqueue(o, operation{queue: r.kernel.queue, kind: writesDevice, place: p, span: used, pos: r.kernel.region.Directive.Pos()})
	}
	r.objects[holder] = o
}

func (r *run) readOnDevice(a access.Access, o object, p *place, used span) object {
	name := r.nameOf(a)
	if w := r.missed(o.onHost, p, used); w != nil {
		f := r.warn(r.staleLevel(), a.Expr.Pos(), "the device reads old values of '%s': the host has changed its copy, and no %s sends that over", name, r.words("target update to", "update device")).
			Notef(w.pos, "the host writes it here")
		if o.structured+o.dynamic > 1 && o.mapping != nil {
			f.Notef(o.mapping.pos, "it has been on the device since here, so later clauses copy nothing")
		}
		o.onHost, o.unset = nil, false
	}
	switch {
	case !o.unset || r.optional || a.Conditional:
	case r.guarded:
		r.kernel.doubtful = append(r.kernel.doubtful, unsetRead{a, o, p})
	default:
		r.reportUnset(a, o)
		o.unset = false
	}
	if !r.updatesItself(a) {
		r.kernel.read = append(r.kernel.read, p)
		o.onDevice = markedUsed(o.onDevice, p)
	}
	return o
}

func (r *run) reportUnset(a access.Access, o object) {
	f := r.warn(unit.Warning, a.Expr.Pos(), "the device reads '%s', but no values were copied to it", r.nameOf(a))
	c := o.mapping.clause
	if c == nil {
		f.Notef(o.mapping.pos, "this only makes room for it")
		return
	}
	f.Notef(o.mapping.pos, "this clause only makes room for it on entry")
	if kind := c.Modifier("from"); kind != nil && len(c.Items) == 1 {
		f.Fix(unit.Unsafe, "copy it both ways", unit.Replace(kind.Pos(), kind.Pos(), "tofrom"))
	} else if c.Name == "copyout" && len(c.Items) == 1 {
		f.Fix(unit.Unsafe, "copy it both ways", unit.Replace(c.Pos(), c.Pos(), "copy"))
	}
}

// updatesItself reports whether a read only serves to compute the same array's
// new value, as in y[i] = 2*y[i].
func (r *run) updatesItself(a access.Access) bool {
	store, ok := r.frame.expression.(*front.Binary)
	return a.Kind&access.Write != 0 || ok && store.Op.Assigns() && access.Place(store.X).Overlaps(a.Path)
}

func (r *run) markUsed(p *place) {
	r.below(p, func(at *place) {
		if o, tracked := r.objects[at]; tracked {
			o.onDevice = markedUsed(o.onDevice, at)
			r.objects[at] = o
		}
	})
}

func markedUsed(writes []write, p *place) []write {
	writes = slices.Clone(writes)
	for i := range writes {
		writes[i].used = writes[i].used || writes[i].place.meets(p)
	}
	return writes
}

// missed returns the latest of the other side's writes that a read should have seen.
func (r *run) missed(writes []write, p *place, used span) *write {
	for _, w := range slices.Backward(writes) {
		if w.place.meets(p) && r.overlap(w.span, used) && (!w.rest || used.exact) {
			return &w
		}
	}
	return nil
}

func (r *run) without(writes []write, p *place) []write {
	return slices.DeleteFunc(slices.Clone(writes), func(w write) bool { return w.place.meets(p) })
}

func (r *run) with(writes []write, w write) []write {
	return append(slices.Clip(writes[max(0, len(writes)+1-mostWritesKnown):]), w)
}

// checkThere reports whether a kernel finds the memory that it follows a pointer to.
func (r *run) checkThere(a access.Access, l location) bool {
	holder := r.holder(l.place)
	o := r.object(holder)
	if l.through == nil || r.oneCopy || o.presence == present || o.presence == unknown {
		return true
	}
	outer := r.object(r.holder(l.through))
	inside := l.through.container() != nil || l.through.indirect || l.inContainer
	listed := outer.presence == present && outer.mapping != nil && outer.mapping.clause != nil && outer.before != unknown
	name := r.nameOf(a)
	switch {
	case o.removed != front.NoPos && (r.model == front.OpenMP || r.kernel.needsPresent):
		r.warn(unit.Warning, a.Expr.Pos(), "the device uses '%s' after its copy was deleted", name).Notef(o.removed, "it is deleted here")
	case inside && listed && !r.hasMappers:
		r.warn(unit.Warning, a.Expr.Pos(), "the device follows a pointer in '%s' to '%s', which is only on the host", outer.mapping.text, name).
			Notef(outer.mapping.pos, "this copies the pointer, but not what it points to")
	case r.model == front.OpenMP && (o.presence == absent && !(inside && r.hasMappers) || !inside && r.copiesParameters()):
		f := r.warn(unit.Warning, a.Expr.Pos(), "the device uses '%s', but nothing maps the memory that it points to", name)
		if holder.made != front.NoPos {
			f.Notef(holder.made, "it is allocated on the host here")
		}
	default:
		return true
	}
	r.objects[holder] = object{}
	return false
}

// copiesParameters reports whether the running kernel copies what one of its
// function's parameters points to, and so does not count on its caller for that.
func (r *run) copiesParameters() bool {
	d := r.kernel.region.Directive
	for c, item := range items.Items(d, "map") {
		section, _ := item.(*front.Section)
		in, out := sharing.Transfers(d, c)
		if section != nil && front.VarOf(section.X) != nil && front.VarOf(section.X).Kind == front.Param && (in || out) {
			return true
		}
	}
	return false
}

// reportLostResults reports what a function computes on the device into its
// caller's memory, and neither uses nor copies back.
func (r *run) reportLostResults(returned []pointer) {
	report := func(p *place) {
		o := r.object(p)
		if o.presence == unknown || o.presence == present || o.mapping == nil || o.mapping.clause == nil || len(o.onDevice) == 0 {
			return
		}
		if r.owns(o.mapping, o.presence) && !slices.ContainsFunc(o.onDevice, func(w write) bool { return w.used }) {
			r.warn(r.staleLevel(), o.onDevice[0].pos, "what the device writes to '%s' is lost: it is not copied back", p.name).
				Notef(o.mapping.pos, "it is mapped here").Notef(o.removed, "the device's copy ends here")
		}
	}
	for _, param := range r.root.Params {
		r.below(r.variable(param), func(p *place) {
			if p.origin == given && (p.indirect || param.Type.IsReference()) {
				report(p)
			}
		})
	}
	for _, result := range returned {
		r.below(result.to, report)
	}
}
