package concurrent

import (
	"cmp"
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/engine/affine"
	"github.com/hpcvet/hpcvet/internal/engine/symex"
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
	source    *symex.Scope
	site      *symex.Site // the call that it stands in
	finder    *finder
	before    path // as it began
	// given holds for all its instances.
	given []affine.Cond
	// counters number the instances from 0. Only a collapsed loop has several.
	counters   []affine.Poly
	start, end int // by the finder's clock

	team, league *scope // the innermost, itself included
	generator    *scope // the task or thread whose children are the tasks made here
	device       *scope
	concurrent   *scope // the innermost scope whose instances may run beside other code

	// Of a team or league.
	size           affine.Poly
	active         affine.Cond        // the if clause
	assumed        bool               // it stands for the unknown callers of a function
	summary        bool               // and they all call it alike
	outer          *segment           // where the enclosing team was when it began
	handover       bool               // its threads order each other by passing locks
	nowaits, masks []*front.Directive // its constructs that end without a barrier

	// Of a loop.
	loops      []*symex.Loop
	limits     []affine.Poly // see bounds
	bounded    bool
	head       *segment
	firstEvent int
	short      bool // it may be left early

	// Of a shared-out loop or a oneScope.
	divides     []*scope // the teams and leagues that share out its instances
	lanes       bool     // its iterations overlap even on one thread
	forward     bool     // but dependences that follow the order of the text are kept
	safelen     int64
	tasks       bool // a taskloop
	chunk       affine.Poly
	schedule    string // the same for two loops that give equal iterations to one thread
	unscheduled bool   // only by the compilers' usual default
	doacross    bool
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

	previous *segment // the one before it on its way
	ended    *segment // what follows the loop that it heads, once that has ended
	at       int
}

// mergeSegments returns the segment where two ways meet. Where only one has a
// barrier, its condition is taken to be the one under which that is needed.
func mergeSegments(a, b *segment) *segment {
	if a == nil || b == nil {
		return cmp.Or(a, b)
	}
	if a.at > b.at {
		a, b = b, a
	}
	earlier := b
	for earlier != nil && earlier.at > a.at {
		earlier = earlier.previous
	}
	if earlier == a {
		return b
	}
	return &segment{from: []*segment{a, b}, previous: b, at: b.at}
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

// event is one access to memory.
type event struct {
	Access
	at      int
	place   place
	source  *symex.Event
	scope   *scope
	guards  *guard
	segment *segment
	locks   []*lock
	stage   stage
	// combines lists the teams within which the runtime serialises it.
	combines []*scope
	spin     spin
}

// spin says how an access relates to a loop that waits for another thread.
type spin uint8

const (
	noSpin spin = iota
	polling
	afterSpin
)

func (s *scope) inTaskloop() bool {
	for at := s; at != nil && at != s.team; at = at.parent {
		if at.tasks {
			return true
		}
	}
	return false
}
