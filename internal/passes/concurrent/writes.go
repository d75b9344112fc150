package concurrent

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/engine/affine"
	"github.com/hpcvet/hpcvet/internal/passes/access"
)

// writeSet is what a piece of code may assign.
type writeSet struct {
	direct, through []*front.Var // the variables, and the pointers to variables
	passed          []*front.Var // to an unresolved callee, which may take them by reference
	counts          map[*front.Var]int
	unknown         bool // it calls something that may change any exposed variable
}

// writeSet returns what a part of the current function assigns.
func (w *walker) writeSet(n front.Node) *writeSet {
	if set := w.writes[n]; set != nil {
		return set
	}
	list, unknown := w.effects.ChangesIn(w.frame.fn, n)
	set := &writeSet{counts: map[*front.Var]int{}, unknown: unknown}
	pointers, passed := map[*front.Var]bool{}, map[*front.Var]bool{}
	for a := range list {
		if v := a.Path.Root; a.Call != nil && front.Callee(a.Call) == nil && v != nil && v == front.VarOf(a.Expr) && len(a.Path.Steps) == 0 {
			if w.unit.Options.Language == front.CXX && !v.Type.NonReference().IsConst() && !passed[v] {
				passed[v], set.passed = true, append(set.passed, v)
			}
			continue
		}
		for i, p := range []access.Path{a.Path, w.access.Resolve(a.Path)} {
			if p.This && len(p.Steps) == 1 && p.Steps[0].Field != nil {
				p = access.Path{Root: p.Steps[0].Field}
			}
			switch {
			case p.Root == nil || i > 0 && p.Root == a.Path.Root:
			case len(p.Steps) == 0:
				if set.counts[p.Root]++; set.counts[p.Root] == 1 {
					set.direct = append(set.direct, p.Root)
				}
			case len(p.Steps) == 1 && p.Indirect() && !pointers[p.Root]:
				pointers[p.Root], set.through = true, append(set.through, p.Root)
			}
		}
	}
	w.writes[n] = set
	return set
}

// written returns the followed variables from outside n that it may assign.
func (w *walker) written(nodes ...front.Node) (objects []*object) {
	seen := map[*object]bool{}
	add := func(p place) {
		if p.whole() && !seen[p.object] {
			seen[p.object], objects = true, append(objects, p.object)
		}
	}
	for _, n := range nodes {
		if n == nil {
			continue
		}
		set := w.writeSet(n)
		for _, v := range set.direct {
			if !w.isLocalTo(n, v) {
				add(w.variable(v))
			}
		}
		for _, v := range set.through {
			if p, bound := w.vars[v]; bound && !w.isLocalTo(n, v) && p.whole() && w.get(p.object).target != nil {
				add(*w.get(p.object).target)
			}
		}
		if set.unknown && !w.recording() {
			w.epoch++
		}
	}
	return objects
}

// changed is written, and the variables that an unresolved callee may set.
func (w *walker) changed(nodes ...front.Node) []*object {
	objects := w.written(nodes...)
	for _, n := range nodes {
		if n == nil {
			continue
		}
		for _, v := range w.writeSet(n).passed {
			if w.isLocalTo(n, v) {
				continue
			}
			if p := w.variable(v); w.mayReceive(p) && !slices.Contains(objects, p.object) {
				objects = append(objects, p.object)
			}
		}
	}
	return objects
}

// isLocalTo reports whether v is declared in n, or is a field that is not followed.
func (w *walker) isLocalTo(n front.Node, v *front.Var) bool {
	_, bound := w.vars[v]
	return v.Automatic() && front.Span{First: n.Pos(), Last: n.End()}.Contains(v.Pos) || v.Kind == front.Field && !bound
}

// mayReceive reports whether an unresolved callee that is given p is taken to set it.
// In a region, correct code leaves alone what is shared, and its loops' counters.
func (w *walker) mayReceive(p place) bool {
	if !p.whole() || !w.recording() {
		return p.whole()
	}
	around := w.scope.concurrent
	return around != nil && around.contains(p.object.scope) && !w.get(p.object).n.Has(affine.Counter)
}
