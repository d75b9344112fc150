package datamove

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/engine/affine"
	"github.com/hpcvet/hpcvet/internal/passes/access"
	"github.com/hpcvet/hpcvet/passes/regions"
)

func (r *run) dropValuesChangedIn(n front.Node) {
	list, known := r.changes[n]
	if !known {
		changes, _ := r.effects.ChangesIn(r.frame.fn, n)
		for a := range changes {
			if !slices.ContainsFunc(a.Path.Steps, isSubscript) {
				list = append(list, a.Path)
			}
		}
		r.changes[n] = list
	}
	r.steps += len(list)
	for _, path := range list {
		if v := path.Root; v == nil || r.roots[v] != nil {
			if p := r.locate(path).place; p != nil {
				r.dropIntegers(p)
			}
		}
	}
}

func isSubscript(step access.Step) bool { return step.Kind != access.Field && len(step.Offset) > 0 }

func (r *run) dropIntegers(p *place) {
	r.dropInteger(p)
	for _, child := range p.children {
		r.dropIntegers(child)
	}
}

func (r *run) loop(s front.Stmt) {
	var cond, post front.Expr
	var body front.Stmt
	switch s := s.(type) {
	case *front.For:
		r.stmt(s.Init)
		cond, post, body = s.Cond, s.Post, s.Body
	case *front.RangeFor:
		r.stmt(s.Init)
		r.rangeOver(s)
		body = s.Body
	case *front.While:
		r.stmt(s.Init)
		cond, body = s.Cond, s.Body
	case *front.Do:
		post, body = s.Cond, s.Body
	}
	loops, guarded := r.loops, r.guarded
	defer func() { r.loops, r.guarded = loops, guarded }()
	if r.kernel == nil && r.active(s) {
		r.repeat(s, cond, body, post)
		return
	}
	r.dropValuesChangedIn(s)
	r.evaluate(cond)
	r.passively(func() {
		r.count(s, body)
		r.stmt(body)
		r.evaluate(post)
	})
	r.dropValuesChangedIn(s)
}

// rangeOver lets the variable of a range-based loop stand for the elements.
func (r *run) rangeOver(s *front.RangeFor) {
	r.evaluate(s.Range)
	l := r.locate(access.Place(s.Range))
	if l.place != nil && ownsElements(s.Range.Type()) {
		l.place = r.pointee(l.place).to
	}
	if s.Var == nil || l.place == nil {
		return
	}
	p := &place{origin: own, name: s.Var.Name, variable: s.Var}
	r.roots[s.Var] = p
	switch {
	case holdsPointers(s.Var.Type.NonReference()):
		r.giveUp(l.place)
	case s.Var.Type.IsReference():
		r.putPointer(p, pointer{to: l.place, vague: true})
	default:
		r.touch(access.Access{Kind: access.Read, Expr: s.Range}, location{place: l.place, several: true}, s.Var.Type)
	}
}

// countedLoop is a loop whose header alone changes its counter.
type countedLoop struct {
	*regions.Loop
	leaves bool
}

func (r *run) countedLoopOf(s, body front.Stmt) *countedLoop {
	l := regions.LoopOf(r.Unit, s)
	if l == nil || l.Start == nil || !l.Canonical() || !l.Counter.Type.IsInteger() || l.Counter.Kind == front.Field ||
		slices.ContainsFunc(access.Of(r.Reading).ChangesIn(r.frame.fn, body), func(a access.Access) bool { return a.Path.Root == l.Counter }) {
		return nil
	}
	return &countedLoop{l, leaves(body)}
}

// count gives the counter of a loop its range, for the length of its body.
func (r *run) count(s, body front.Stmt) {
	l, known := r.counted[s]
	if !known {
		l = r.countedLoopOf(s, body)
		r.counted[s] = l
	}
	if l == nil {
		r.guarded = true
		return
	}
	this := loop{counter: r.space.New(affine.Counter, l.Counter.Name), first: r.integer(l.Start), last: r.integer(l.Bound)}
	down := l.Compare[0] == '>' || l.Compare == "!=" && l.Stride < 0
	if exclusive := l.Compare != "<=" && l.Compare != ">="; exclusive && down {
		this.last = this.last.Plus(1)
	} else if exclusive {
		this.last = this.last.Plus(-1)
	}
	if down {
		this.first, this.last = this.last, this.first
	}
	if this.first.Has(affine.Opaque) || this.last.Has(affine.Opaque) {
		r.guarded = true
		return
	}
	this.exact = (l.Stride == 1 || l.Stride == -1) && !this.first.Has(affine.Counter) && !this.last.Has(affine.Counter) && !l.leaves
	r.loops = append(slices.Clip(r.loops), this)
	r.putInteger(r.variable(l.Counter), this.counter.Poly())
}

// repeat runs a loop that has to do with a device: twice, if there is room.
func (r *run) repeat(s front.Stmt, cond front.Expr, body front.Stmt, post front.Expr) {
	f := r.frame
	breaks, continues, passive, repeats := f.breaks, f.continues, f.passive, r.repeats
	f.breaks, f.passive = nil, 0
	r.inLoops++
	defer func() { r.inLoops-- }()
	var exits []state
	for round := 0; round < 2 && !r.dead; round++ {
		f.continues = nil
		r.dropValuesChangedIn(s)
		r.evaluate(cond)
		r.stmt(body)
		r.joinAll(f.continues)
		if !r.dead {
			r.evaluate(post)
		}
		if once, known := r.Int(post); r.dead || post != nil && known && once == 0 || repeats >= deepestRepeat || r.spare <= 0 {
			break
		}
		if round == 0 {
			exits = append(exits, r.clone())
			r.repeats++
		}
	}
	r.joinAll(slices.Concat(exits, f.breaks))
	r.dropValuesChangedIn(s)
	f.breaks, f.continues, f.passive, r.repeats = breaks, continues, passive, repeats
}
