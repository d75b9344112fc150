package concurrent

import (
	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/engine/affine"
	"github.com/hpcvet/hpcvet/internal/passes/access"
	"github.com/hpcvet/hpcvet/internal/passes/calls"
	"github.com/hpcvet/hpcvet/internal/passes/effects"
	"github.com/hpcvet/hpcvet/internal/slab"
	"github.com/hpcvet/hpcvet/passes/regions"
	"github.com/hpcvet/hpcvet/passes/sharing"
)

// reading is what all walks of one reading share.
type reading struct {
	unit      *front.Unit
	tree      *regions.Tree
	sharing   *sharing.Table
	effects   *effects.Info
	access    *access.Info
	calls     *calls.Graph
	offloaded map[int]bool // the tokens that follow another model's compute constructs
	variants  map[string]bool
	tests     map[front.Expr]front.Expr // the condition of each if that holds just one expression
	writes    map[front.Node]*writeSet

	// One walk ends before the next begins, and its results point to none of these.
	space   affine.Space
	origins slab.Reused[origin]
	objects slab.Reused[object]
	made    slab.Reused[event]
}

// walker runs one function on symbols. It walks each statement once, with the
// counters of the loops and threads around it as unknowns, and goes into the
// functions that concurrent code calls.
type walker struct {
	*reading
	clock int
	fuel  int // how many more expressions it may evaluate in callees

	vars     map[*front.Var]place
	symbols  map[string]affine.Poly
	pointees map[*affine.Symbol]*object
	holders  map[*affine.Symbol]*front.Var // the first variable to hold a symbol, which names it
	lookups  map[*affine.Symbol]*object    // the container that was asked whether it has a key
	closures map[*front.Func]value         // the this of each lambda
	trail    []change
	epoch    int
	sync     sync // the latest

	root, scope *scope
	frame       *frame
	path
	atomic    bool
	statement front.Expr            // the expression statement that is being walked
	exit      *exit                 // of the innermost loop or switch
	dividing  map[front.Stmt]*scope // the loops that a directive has taken over
	threads   affine.Poly           // what omp_set_num_threads has asked for
	tasking   bool                  // a task has been made outside all teams
	detached  bool                  // a task ends when another fulfils its event
	inRounds  bool
	selfOnly  bool // compare each access only with itself
	flushed   int  // when the last flush was

	events   []*event
	joins    []join
	tasks    []*scope
	brackets []*event // calls of unknown functions that might take or release a lock
	outside  []outsideCall
	ordering map[succession][]*scope // the answers of successors
	work     int                     // that the dependence test may still do
	anySync  *syncSearch             // for the views, once the walk has ended
	views    map[viewKey]*view
	syncs    syncSearch
	answers  map[question]affine.Dependence
	queries  int

	key   []byte // scratch, for looking into symbols
	lists slab.Of[affine.Poly]
}

// path is the part of the walker's state that belongs to one way through the code.
type path struct {
	dead    bool // nothing reaches this point
	guards  *guard
	segment *segment
	locks   []lock
	spun    bool // it has waited for another thread by polling
}

// frame is one call that is being walked.
type frame struct {
	fn      *front.Func
	call    front.Expr
	caller  *frame
	depth   int
	aliased bool // serial code passes it overlapping arguments
	this    value
	scope   *scope
	guards  *guard
	results []result
}

type result struct {
	value value
	path  path
	exact bool // it was not given inside a loop
}

func (r *reading) newWalker(f *front.Func, fuel int) *walker {
	r.space.Reset()
	r.origins.Reset()
	r.objects.Reset()
	r.made.Reset()
	w := &walker{reading: r, fuel: fuel, work: baseWork, root: &scope{}, vars: map[*front.Var]place{}, symbols: map[string]affine.Poly{},
		pointees: map[*affine.Symbol]*object{}, holders: map[*affine.Symbol]*front.Var{},
		closures: map[*front.Func]value{}, lookups: map[*affine.Symbol]*object{},
		dividing: map[front.Stmt]*scope{},
		answers:  map[question]affine.Dependence{}, views: map[viewKey]*view{}, anySync: &syncSearch{answers: map[*affine.Symbol]bool{}}}
	w.root.generator, w.scope = w.root, w.root
	w.frame = &frame{fn: f, scope: w.root, this: w.unknown()}
	return w
}

func (w *walker) tick() int {
	w.clock++
	return w.clock
}

// recording reports whether anything may run beside the code that is being walked.
func (w *walker) recording() bool { return w.scope.concurrent != nil || w.tasking }

// record notes an access. It returns nil if that cannot take part in a race.
func (w *walker) record(p place, a Access) *event {
	if p.object == nil || p.object.perThread || w.dead || !w.recording() || !a.Expr.Type().Known() && !p.object.number ||
		w.selfOnly && !a.Write && p.object.scope != w.root {
		return nil
	}
	a.Atomic = a.Atomic || w.atomic || a.Expr.Type().Qual&front.Atomic != 0
	e := w.now(a)
	e.place, e.statement = p, a.By == w.statement
	w.events = append(w.events, e)
	return e
}

func (w *walker) now(a Access) *event {
	e := w.made.New()
	e.Access, e.at, e.scope, e.guards, e.segment, e.locks, e.frame = a, w.tick(), w.scope, w.guards, w.segment, w.locks, w.frame
	if w.spun {
		e.spin = afterSpin
	}
	if work := w.orderedLoop(); work != nil {
		e.stage = work.stage
	}
	return e
}

// bind makes v name p, and returns the function that takes that back.
func (w *walker) bind(v *front.Var, p place) (restore func()) {
	old, was := w.vars[v]
	w.vars[v] = p
	return func() {
		if w.vars[v] = old; !was {
			delete(w.vars, v)
		}
	}
}
