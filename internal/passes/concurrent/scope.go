package concurrent

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/engine/affine"
)

type scopeKind uint8

const (
	rootScope   scopeKind = iota
	loopScope             // a loop that one thread runs in order
	teamScope             // the threads of a parallel region
	leagueScope           // OpenMP teams or OpenACC gangs
	workScope             // a loop whose iterations are shared out, vectorised or made tasks
	oneScope              // a single construct or one section: one thread of the team
	taskScope
	deviceScope
)

// scope is a stretch of code that has instances: iterations, threads or tasks.
type scope struct {
	kind      scopeKind
	parent    *scope
	depth     int
	directive *front.Directive
	frame     *frame
	// counters number the instances from 0. Only a collapsed loop has several.
	counters   []affine.Poly
	start, end int // the walker's clock

	team, league *scope // the innermost, itself included
	generator    *scope // the task or thread whose children are the tasks made here
	device       *scope
	concurrent   *scope // the innermost scope whose instances may run beside other code

	// Of a team or league.
	size           affine.Poly
	active         affine.Cond // the if clause
	assumed        bool        // it stands for the unknown callers of a function
	summary        bool        // and they all call it alike
	outer          *segment    // where the enclosing team was when it began
	barriers       int
	handover       bool               // its threads order each other by passing locks
	nowaits, masks []*front.Directive // its constructs that end without a barrier

	// Of a loop.
	bounds  []affine.Poly // what the number of iterations depends on
	indices []affine.Poly // the values of the loop's own variables
	names   []string
	short   bool // it may be left early

	// Of a shared-out loop or a oneScope.
	divides     []*scope // the teams and leagues that share out its instances
	lanes       bool     // its iterations overlap even on one thread
	forward     bool     // but dependences that follow the order of the text are kept
	safelen     int64
	tasks       bool // a taskloop
	chunk       affine.Poly
	schedule    string      // the same for two loops that give equal iterations to one thread
	unscheduled bool        // only by the compilers' usual default
	trips       affine.Poly // less one, if the loop has a plain form
	doacross    bool
	linear      map[*front.Var]value // what the variables of linear clauses start from
	stage       stage

	// Of a task.
	deferred, final bool
	spawns          bool // of a generator: it has made tasks
	depends         []dependence
}

// stage says how far an iteration is with respect to its ordered region.
type stage uint8

const (
	beforeOrdered stage = iota
	inOrdered
	afterOrdered
)

func (s *scope) contains(inner *scope) bool {
	for inner != nil && inner.depth > s.depth {
		inner = inner.parent
	}
	return inner == s
}

func commonScope(a, b *scope) *scope {
	for a != b {
		if a.depth > b.depth {
			a = a.parent
		} else {
			b = b.parent
		}
	}
	return a
}

// worker returns the loop, single or section that shares out s's code among the
// instances of level, or nil if they all run it.
func (s *scope) worker(level *scope) *scope {
	var outermost *scope
	for ; s != level; s = s.parent {
		if slices.Contains(s.divides, level) {
			outermost = s
		}
	}
	return outermost
}

func (w *walker) open(kind scopeKind, d *front.Directive) *scope {
	outer := w.scope
	s := &scope{kind: kind, parent: outer, depth: outer.depth + 1, directive: d, frame: w.frame, start: w.tick(),
		team: outer.team, league: outer.league, generator: outer.generator, device: outer.device, concurrent: outer.concurrent}
	switch kind {
	case teamScope:
		s.team, s.generator, s.concurrent = s, s, s
	case leagueScope:
		s.league, s.team, s.generator, s.concurrent = s, nil, s, s
	case taskScope:
		s.generator, s.concurrent = s, s
	case workScope:
		s.concurrent = s
	case deviceScope:
		s.device, s.generator, s.team, s.league = s, s, nil, nil
	}
	w.scope = s
	return s
}

func (w *walker) close() {
	w.scope.end = w.tick()
	w.scope = w.scope.parent
}

// count gives s a new counter, which starts at 0.
func (w *walker) count(s *scope, name string) affine.Poly {
	symbol := w.space.New(affine.Counter, name)
	symbol.Tag = &origin{counts: s}
	s.counters = append(s.counters, symbol.Poly())
	w.guards = &guard{cond: affine.Compare(symbol.Poly(), ">=", nil), outer: w.guards}
	return symbol.Poly()
}

// guard is a condition that holds where the walker is, with those further out.
type guard struct {
	cond   affine.Cond
	outer  *guard
	serial bool // it is a test in code before the region
	// loop and counter are set if it is the condition of a loop.
	loop    *scope
	counter affine.Poly
}

func (w *walker) assume(c affine.Cond) {
	if w.dead = w.dead || c.IsFalse(); !c.IsTrue() {
		w.guards = &guard{cond: c, outer: w.guards, serial: !w.recording()}
	}
}

// since returns the conditions that were added after base.
func (g *guard) since(base *guard) affine.Cond {
	var conds []affine.Cond
	for ; g != base && g != nil; g = g.outer {
		conds = append(conds, g.cond)
	}
	return affine.And(conds...)
}

// segment says which barriers a team may have passed last.
type segment struct {
	barrier *scope     // if set, it begins at a barrier that stands in this scope
	guessed bool       // or at a call that may be one
	from    []*segment // otherwise it continues these
	// loop and back are set at the head of a loop that holds a barrier: back is
	// the segment at the end of the body.
	loop   *scope
	back   *segment
	phases []phase
}

// phase is the time between one barrier and the next. Two accesses of a team
// are ordered unless they share one.
type phase struct {
	after *segment
	lag   *scope   // the loop that has begun a new iteration since the barrier
	first []*scope // the loops that were entered since, and are in their first iteration
}

func (s *segment) resolve() []phase {
	const mostPhases = 16
	if s.phases != nil {
		return s.phases
	}
	if s.barrier != nil {
		s.phases = []phase{{after: s}}
	}
	for _, from := range s.from {
		for _, p := range from.resolve() {
			if s.back != nil {
				p.first = append(slices.Clip(p.first), s.loop)
			}
			s.phases = append(s.phases, p)
		}
	}
	if s.back != nil {
		for _, p := range s.back.resolve() {
			if p.lag == nil && s.loop.contains(p.after.barrier) {
				p.lag = s.loop
				s.phases = append(s.phases, p)
			}
		}
	}
	s.phases = s.phases[:min(len(s.phases), mostPhases)]
	return s.phases
}

// barrier makes the threads of the current team wait for each other and for their tasks.
func (w *walker) barrier() {
	team := w.scope.team
	w.joins = append(w.joins, join{at: w.tick(), generator: w.scope.generator, deep: true})
	if team == nil {
		return
	}
	team.barriers++
	w.segment, w.spun = &segment{barrier: w.scope}, false
	for _, l := range w.locks {
		team.handover = team.handover || !l.critical && team.contains(l.scope)
	}
	w.resync(false)
}

// event is one access to memory.
type event struct {
	Access
	at      int
	place   place
	value   value // that is stored, if it is a plain assignment
	scope   *scope
	guards  *guard
	segment *segment
	locks   []lock
	stage   stage
	frame   *frame
	// combines lists the teams within which the runtime serialises it.
	combines  []*scope
	spin      spin
	statement bool // the value of By is not used
}

// spin says how an access relates to a loop that waits for another thread.
type spin uint8

const (
	noSpin spin = iota
	polling
	afterSpin
)
