package concurrent

import (
	"slices"
	"strings"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/engine/affine"
	"github.com/hpcvet/hpcvet/internal/engine/symex"
	"github.com/hpcvet/hpcvet/internal/ir"
)

// lock is a critical section, lock or mutex that is held.
type lock struct {
	critical bool
	name     string // of a critical section, or the lock as written
	place    place  // of a lock
	scope    *scope // where it was taken
	// anywhere is set for a lock that is not OpenMP's, and so also works between teams.
	anywhere bool
	// guessed is set for an object of an unknown class. It casts doubt on a race, but no message calls it a lock.
	guessed bool
}

func (e *event) knownLocks() []*lock {
	return slices.DeleteFunc(slices.Clone(e.locks), func(l *lock) bool { return l.guessed })
}

func (e *event) isProtected() bool { return e.Atomic || len(e.locks) > 0 }

// contradicts reports whether a function protects one write to a place and not another. That
// shows that teams call it, with the same object, although no region is in sight.
func contradicts(a, b *event) bool {
	isAssignment := func(e *event) bool { return e.Write && e.Library == nil && e.source.Site == nil }
	known := len(a.locks) == len(a.knownLocks()) && len(b.locks) == len(b.knownLocks())
	return isAssignment(a) && isAssignment(b) && known && a.scope.team == b.scope.team && a.isProtected() != b.isProtected() && a.place.equal(b.place)
}

// ownedBy reports whether each of the view's accesses has its own copy of the lock.
func (l *lock) ownedBy(v *view) bool {
	return !l.critical && !l.place.object.pointee && !v.uniform(l.place.object.identity) && !l.place.isIndirect()
}

func (p place) isIndirect() bool {
	return slices.ContainsFunc(p.steps, func(s step) bool { return s.kind == derefStep })
}

func (f *finder) acquire(e *symex.Event, s *scope) {
	in := e.Instr
	l := &lock{critical: in.X == nil, name: in.Name, scope: s, anywhere: in.Has(ir.Anywhere), guessed: in.Has(ir.Doubtful)}
	if !l.critical {
		l.name, l.place = strings.TrimPrefix(f.unit.Text(e.Node), "&"), f.place(e.Addr, front.Basic(front.Int))
		if l.place.object == nil {
			l.place.object = &object{pointee: true, scope: f.root}
		}
	}
	p := f.pathOf(e)
	p.locks = append(slices.Clip(p.locks), l)
}

// release drops the latest lock that may be the one that e names. If this thread has not taken it, another one has.
func (f *finder) release(e *symex.Event, s *scope) {
	p, critical, named := f.pathOf(e), e.Addr == nil, f.place(e.Addr, front.Basic(front.Int))
	for _, exact := range []bool{true, false} {
		for i, l := range slices.Backward(p.locks) {
			if l.critical == critical && (critical || l.place.equal(named) || !exact && (named.object == nil || mayBeSame(l.place, named))) {
				p.locks, p.released = slices.Concat(p.locks[:i], p.locks[i+1:]), append(slices.Clip(p.released[max(0, len(p.released)-8):]), l)
				return
			}
		}
	}
	if s.team != nil && !critical && !e.Instr.Has(ir.Doubtful) {
		s.team.handover = true
	}
}

// mayBeSame reports whether two locks may be one.
func mayBeSame(p, q place) bool {
	if p.object != q.object {
		return p.object.pointee || q.object.pointee || p.isIndirect() || q.isIndirect()
	}
	for i := range min(len(p.steps), len(q.steps)) {
		a, b := p.steps[i], q.steps[i]
		x, constantX := a.index.Constant()
		y, constantY := b.index.Constant()
		if a.field != b.field || constantX && constantY && x != y {
			return false
		}
	}
	return true
}

// mergeLocks keeps the locks that either way took and neither released. Where only
// one takes a lock, its condition is taken to be the one under which that is needed.
func (p *path) mergeLocks(other *path) {
	var merged []*lock
	for _, l := range slices.Concat(p.locks, other.locks) {
		same := func(m *lock) bool { return m.name == l.name && m.place.equal(l.place) }
		if !slices.ContainsFunc(merged, same) && !slices.Contains(p.released, l) && !slices.Contains(other.released, l) {
			merged = append(merged, l)
		}
	}
	if p.locks = merged; len(other.released) > len(p.released) {
		p.released = other.released
	}
}

// bracket is a call out of sight that might take or release a lock.
type bracket struct {
	*event
	on *symex.Term // the one object that it is given, or nil if only its name says so
}

// noteBracket notes a call that looks like one of a pair around a critical section:
//
//	table.acquire(); ...; table.release();
//	lock_output(); ...; unlock_output();
func (f *finder) noteBracket(call *event) {
	e := call.source
	operands := e.Args
	if e.Receiver != nil {
		operands = append([]*symex.Term{e.Receiver}, operands...)
	}
	name := strings.ToLower(f.unit.Text(e.Node))
	name, _, _ = strings.Cut(strings.ReplaceAll(strings.ReplaceAll(name, "block", ""), "clock", ""), "(")
	switch {
	case strings.Contains(name, "lock") || strings.Contains(name, "mutex") || strings.Contains(name, "critical"):
		f.brackets = append(f.brackets, bracket{call, nil})
	case len(operands) == 1 && operands[0].Base != nil && !e.Instr.ReadOnly.Has(0):
		f.brackets = append(f.brackets, bracket{call, operands[0]})
	}
}

// bracketed reports whether e stands between two calls that might take and release a lock that both sides share.
func (f *finder) bracketed(e *event, c *conflict) bool {
	opened := map[*symex.Term]bool{}
	for _, call := range f.brackets {
		if call.scope.depth < c.level || commonScope(call.scope, e.scope).depth < c.level {
			continue
		} else if call.at > e.at && opened[call.on] {
			return true
		} else if call.at < e.at {
			opened[call.on] = call.on == nil || !slices.ContainsFunc(f.inputs(call.on.Base), func(p affine.Poly) bool { return !c.view.uniform(p) })
		}
	}
	return false
}
