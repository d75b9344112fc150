// Package kokkoscopy finds a View and its mirror, or the halves of a DualView, that are out of step.
package kokkoscopy

import (
	_ "embed"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/engine/symex"
	"github.com/hpcvet/hpcvet/internal/ir/layer"
	"github.com/hpcvet/hpcvet/internal/passes/layers"
	"github.com/hpcvet/hpcvet/passes/unit"
)

//go:embed doc.md
var doc string

// Analyzer is the check.
var Analyzer = &analysis.Analyzer{
	Name:     "kokkoscopy",
	Doc:      doc,
	Requires: []*analysis.Analyzer{unit.Analyzer, layers.Analyzer},
	Run:      layers.Each(front.Kokkos, check),
}

func check(u *unit.Reading, info *layers.Info) {
	reported := map[*front.Var]bool{}
	for _, trace := range info.Traces {
		w := &walk{u: u, reported: reported, events: trace.Events, pairs: map[*symex.Term]*pair{}, fresh: map[*symex.Term]bool{}, written: map[*symex.Term]*symex.Event{}}
		for _, e := range trace.Events {
			if role := layers.RoleOf(e); role == layer.Dual || role == layer.Modify || role == layer.Sync {
				w.join(e, true)
			}
		}
		for _, e := range trace.Events {
			w.step(e)
		}
	}
	for _, fn := range info.Funcs {
		checkMirrors(u, info, fn, reported)
		checkMarks(u, info, fn)
	}
}

// The two copies, as they index the arrays of a pair.
const host, device = 0, 1

var sideNames = [...]string{"host", "device"}

// pair is two copies of the same data.
type pair struct {
	elements [2]*symex.Term
	isDual   bool
	// newer holds for each copy a write that the other lacks.
	newer [2]*symex.Event
	// marked is set for a half of a DualView that may be marked as modified.
	marked [2]bool
	// blank is set for a copy that nothing has written or read.
	blank [2]bool
	// idle is a sync that copied nothing for want of a mark.
	idle *symex.Event
}

type walk struct {
	u      *unit.Reading
	events []*symex.Event
	pairs  map[*symex.Term]*pair // by the elements of either copy
	fresh  map[*symex.Term]bool  // the Views that nothing has used
	// written holds the last write of each View that has no mirror yet.
	written map[*symex.Term]*symex.Event
	// reported holds the variables that findings are about.
	reported map[*front.Var]bool
}

func (w *walk) markReported(accesses ...*symex.Event) {
	for _, e := range accesses {
		if view, ok := layers.Array(e).(front.Expr); ok {
			w.reported[front.VarOf(view)] = true
		}
	}
}

func (w *walk) join(e *symex.Event, isDual bool) {
	onHost, onDevice := e.Args[0], e.Args[1]
	if w.pairs[onHost] != nil && isDual || onHost.Base != onHost || onDevice.Base != onDevice {
		return
	}
	p := &pair{elements: [2]*symex.Term{onHost, onDevice}, isDual: isDual}
	if !isDual {
		p.newer[device], p.blank = w.written[onDevice], [2]bool{true, w.fresh[onDevice]}
	}
	w.forget(onDevice)
	w.pairs[onHost], w.pairs[onDevice] = p, p
}

// forget gives up what is known of a View, and of its other copy.
func (w *walk) forget(addr *symex.Term) {
	delete(w.fresh, addr.Base)
	delete(w.written, addr.Base)
	if p := w.pairs[addr.Base]; p != nil {
		*p = pair{elements: p.elements, isDual: p.isDual, marked: [2]bool{true, true}}
	}
}

func (p *pair) sideOf(addr *symex.Term) int {
	if addr.Base == p.elements[host] {
		return host
	}
	return device
}

func (w *walk) step(e *symex.Event) {
	switch role := layers.RoleOf(e); {
	case role == layer.Made:
		w.fresh[e.Args[0]] = true
	case role == layer.Mirror:
		w.join(e, false)
	case role == layer.Copy:
		w.deepCopy(e)
	case role == layer.Reshape:
		w.forget(e.Args[0])
	case (role == layer.Modify || role == layer.Sync) && w.pairs[e.Args[0]] != nil:
		w.pairs[e.Args[0]].mark(e, role, int(e.Args[2].N))
	case e.Kind == symex.Invoke || e.Kind == symex.Hidden:
		// Code out of sight may use any View.
		for elements := range w.pairs {
			w.forget(elements)
		}
		clear(w.fresh)
		clear(w.written)
	case e.IsAccess() && e.Addr.Base != nil:
		w.access(e)
	}
}

func (p *pair) mark(e *symex.Event, role layer.Role, side int) {
	switch other := 1 - side; {
	case role == layer.Modify:
		p.marked[side] = true
	case p.marked[other]:
		p.newer, p.marked[other], p.idle = [2]*symex.Event{}, false, nil
	case p.newer[other] != nil:
		p.idle = e
	}
}

func (w *walk) deepCopy(e *symex.Event) {
	to, from := e.Args[0], e.Args[1]
	p := w.pairs[to]
	if p == nil || p != w.pairs[from] || to == from {
		w.forget(to)
		w.forget(from)
		return
	}
	side := p.sideOf(to)
	if lost := p.newer[side]; lost != nil && p.blank[1-side] && symex.Together(lost, e) {
		w.markReported(lost)
		w.reported[front.VarOf(e.Written(len(e.Node.(*front.Call).Args)-1))] = true
		w.u.Warnf(e.Node.Pos(), "deep_copy overwrites what was written to '%s' with a View that holds nothing yet; its destination comes first", w.u.Spelled(layers.Array(lost))).
			Notef(lost.Node.Pos(), "that is written here")
	}
	*p = pair{elements: p.elements, isDual: p.isDual, marked: p.marked}
}

func (w *walk) access(e *symex.Event) {
	base, isElement := e.Addr.Base, layers.IsPlain(e) && layers.Subscripts(e.Addr) != nil
	p := w.pairs[base]
	switch {
	case !isElement:
		w.forget(base)
		return
	case p == nil:
		if delete(w.fresh, base); e.Kind == symex.Write {
			w.written[base] = e
		}
		return
	}
	side := p.sideOf(base)
	newer := p.newer[1-side]
	wasBlank := p.blank[side]
	if p.blank[side] = false; e.Kind == symex.Write && newer == nil {
		p.newer[side] = e
	} else if newer != nil {
		if e.Kind == symex.Read && symex.Together(newer, e) {
			w.reportStale(p, e, newer, side, wasBlank)
		}
		w.forget(base)
	}
}

func (w *walk) reportStale(p *pair, read, write *symex.Event, side int, isBlank bool) {
	// A test may work out what to expect from the old values, before it fetches the new ones.
	level := unit.Warning
	if side == host && !isBlank && !p.isDual && slices.ContainsFunc(w.events[read.Index:], func(e *symex.Event) bool {
		return layers.RoleOf(e) == layer.Copy && e.Args[1] == p.elements[device]
	}) {
		level = unit.Possible
	}
	w.markReported(read, write)
	remedy := "a deep_copy is missing"
	if p.idle != nil {
		remedy = "modify_" + sideNames[1-side] + "() is missing, so the sync copies nothing"
	} else if p.isDual {
		remedy = "sync_" + sideNames[side] + "() is missing"
	}
	f := w.u.Reportf(level, read.Node.Pos(), "'%s' is read here, but its copy on the %s is newer; %s", w.u.Spelled(layers.Array(read)), sideNames[1-side], remedy).
		Notef(write.Node.Pos(), "that copy is written here")
	if p.idle != nil {
		f.Notef(p.idle.Node.Pos(), "this is the sync")
	}
}
