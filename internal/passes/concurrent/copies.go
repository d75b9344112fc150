package concurrent

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/engine/affine"
	"github.com/hpcvet/hpcvet/passes/regions"
	"github.com/hpcvet/hpcvet/passes/sharing"
)

// privateCopy is a variable that one leaf of a construct makes private.
type privateCopy struct {
	sharing.Sharing
	variable *front.Var
	original place
	start    value
	restore  func()
}

// plan finds what a leaf makes private, and reads the originals that the copies start from.
func (w *walker) plan(r *regions.Region, leaf string) (copies []privateCopy) {
	var vars []*front.Var
	for _, use := range w.sharing.Uses(r) {
		vars = append(vars, use.Var)
	}
	unread := r.Directive.Malformed()
	for _, c := range r.Directive.Clauses {
		for _, item := range c.Items {
			if name, ok := item.(*front.Ident); ok && name.Object == nil {
				unread = true // it may be a missing header's macro for any variable
			}
			if v := sharing.Base(item); v != nil && c.Name == "reduction" && !slices.Contains(vars, v) {
				vars = append(vars, v)
			}
		}
	}
	for _, v := range vars {
		s, decided := w.sharing.OnLeaf(r, leaf, v)
		doubtful := s.Attribute == sharing.Unknown || s.Attribute == sharing.Unlisted || unread
		if !decided || !s.Attribute.Copies() && !doubtful || s.Attribute == sharing.Threadprivate || w.isGroupOrThreadPrivate(v) {
			continue
		}
		c := privateCopy{Sharing: s, variable: v, original: w.original(v)}
		if s.Item != nil && front.VarOf(s.Item) == nil {
			c.original = w.place(s.Item)
		} else if startsFromOriginal(s.Attribute) && c.original.whole() {
			c.start = w.get(c.original.object)
		}
		if s.Attribute == sharing.Firstprivate && s.Item != nil {
			w.record(c.original, Access{Expr: s.Item, Clause: s.Clause})
		}
		copies = append(copies, c)
	}
	return copies
}

func startsFromOriginal(a sharing.Attribute) bool {
	return a == sharing.Firstprivate || a == sharing.FirstLastprivate || a == sharing.Linear
}

// original returns the place of a variable, or of a field of this.
func (w *walker) original(v *front.Var) place {
	if _, copied := w.vars[v]; v.Kind == front.Field && !copied {
		return w.deref(w.frame.this).then(step{field: v})
	}
	return w.variable(v)
}

// privatise makes the copies, in the current scope.
func (w *walker) privatise(d *front.Directive, copies []privateCopy) {
	for i := range copies {
		c := &copies[i]
		o := w.newObject(c.variable, w.scope)
		o.copiedBy, o.exposed = d, false
		o.perLane = c.Leaf != "parallel" && c.Leaf != "teams" && c.Leaf != "target"
		o.reduced = d.Model == front.OpenACC && c.Attribute == sharing.Reduction && !o.perLane
		o.reduction = c.Attribute == sharing.Reduction
		c.restore = w.bind(c.variable, place{object: o})
		switch {
		case c.Attribute == sharing.Unknown && !c.variable.Type.Known():
			o.original = &c.original
		case !o.followed():
		case c.Item != nil && front.VarOf(c.Item) == nil:
			// A copy of a section of what a pointer points to.
			section := w.newObject(c.variable, w.scope)
			section.pointee, section.copiedBy, section.perLane, section.reduced = true, d, o.perLane, o.reduced
			w.set(o, w.pointerTo(place{section, []step{{kind: indexStep}}}))
		case startsFromOriginal(c.Attribute) && c.original.whole():
			w.set(o, c.start)
		case startsFromOriginal(c.Attribute):
			w.set(o, w.load(c.original, c.variable.Type.NonReference()))
		}
	}
}

// finish ends the copies, and writes back those that have a result. The runtime
// serialises that within each of the given teams.
func (w *walker) finish(copies []privateCopy, serialised ...*scope) {
	for _, c := range slices.Backward(copies) {
		c.restore()
		if c.Attribute == sharing.Private || c.Attribute == sharing.Firstprivate || !c.Attribute.Copies() {
			continue
		}
		if c.Item != nil && c.Clause.Name != "in_reduction" {
			write := w.record(c.original, Access{Expr: c.Item, Write: true, Update: c.Attribute == sharing.Reduction, Clause: c.Clause})
			if write != nil {
				write.combines = serialised
			}
		}
		if c.original.whole() {
			w.reset(c.original.object)
		} else {
			w.store(c.original, w.unknown())
		}
	}
}

// contend runs body as code that other threads may run beside, and then forgets
// what it has left in the variables around it.
func (w *walker) contend(d *front.Directive, body func()) {
	written, before, mark := w.written(d.Body), w.path, len(w.trail)
	marked := w.markContended(written)
	body()
	w.dead, w.guards = before.dead, before.guards
	for _, o := range marked {
		o.contended = false
	}
	w.undo(mark)
	for _, o := range written {
		w.reset(o)
	}
}

// markContended returns the objects that were not contended before.
func (w *walker) markContended(objects []*object) (marked []*object) {
	for _, o := range objects {
		if !o.contended {
			o.contended, o.contendedSince, marked = true, w.sync.count, append(marked, o)
		}
	}
	return marked
}

// linear gives the variables of a loop's linear clauses their values in iteration k.
func (w *walker) linear(s *scope, k affine.Poly) {
	for _, c := range s.directive.Clauses {
		if c.Name != "linear" {
			continue
		}
		stride := affine.Const(1)
		if m := c.Modifier("step"); m != nil && len(m.Args) == 1 {
			stride = w.number(w.quietly(m.Args[0]))
		}
		for _, item := range c.Items {
			v := front.VarOf(item)
			if p := w.vars[v]; p.whole() && len(p.object.carried) > 0 {
				w.advance(induction{object: p.object, start: s.linear[v], step: stride, variable: v}, k)
			}
		}
	}
}

// divide walks the loops of r as the scope s, whose instances are their iterations.
func (w *walker) divide(r *regions.Region, s *scope) {
	s.linear = map[*front.Var]value{}
	for _, c := range r.Directive.Clauses {
		for _, item := range c.Items {
			if p := w.vars[front.VarOf(item)]; c.Name == "linear" && p.whole() {
				s.linear[front.VarOf(item)] = w.get(p.object)
			}
		}
	}
	if r.Nest == nil || r.Nest.Found < r.Nest.Depth || slices.ContainsFunc(r.Nest.Loops, func(l *regions.Loop) bool { return !l.Canonical() }) {
		return
	}
	for _, l := range r.Nest.Loops {
		if l.Divided {
			w.dividing[l.Stmt] = s
			defer delete(w.dividing, l.Stmt)
		}
	}
	exit := w.exit
	w.exit = nil
	w.stmt(r.Directive.Body)
	w.exit = exit
}
