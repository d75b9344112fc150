package symex

import (
	"slices"

	"github.com/hpcvet/hpcvet/internal/ir"
)

// threads is the executor's part that follows parallel constructs. It runs the
// body of each once, as one of its threads does, and gives up the values that
// other threads may change.
type threads struct {
	sync    syncState // the latest
	tasking bool      // a task has been made outside all teams

	// stores holds the assignments that the text of a loop or construct shows, and changedBy the cells that running it changed.
	stores    map[*ir.Instr][]*ir.Instr
	outputs   map[*ir.Instr][]*ir.Instr
	changedBy map[placed][]*cell
	oldest    int // dates the first run of the outermost loop or construct
	peeling   bool

	contended []*cell
}

// syncState is a point where the shared variables may have been changed by other threads.
type syncState struct {
	count     int
	scope     *Scope
	exclusive bool
}

// contention is what a cell needs while a construct that writes it is running.
type contention struct {
	contended int   // by how many constructs
	since     int   // by the count of syncs
	fresh     *Term // its value after the sync freshAt
	freshAt   int
	relays    bool // it has been given a value that was read atomically
}

func (s *Scope) concurrent() *Scope {
	if s == nil {
		return nil
	}
	return s.Concurrent
}

// isConcurrent reports whether anything may run beside the running code.
func (x *executor) isConcurrent() bool { return x.scope.concurrent() != nil || x.tasking }

// isShared reports whether other threads, tasks or lanes of the running construct have the same address.
func (x *executor) isShared(addr *Term) bool { return x.scope.shares(addr) }

func (s *Scope) shares(addr *Term) bool {
	around := s.concurrent()
	if around == nil || around.makesPerLane(addr.Target()) {
		return false
	}
	// Inside a team, a worksharing loop adds no sharing: what a thread made before the loop is still its own.
	if in := around.Instr; in != nil && in.Op == ir.Share && !in.Has(ir.Tasks) && around.Parent.concurrent() != nil {
		return around.Parent.shares(addr)
	}
	return addr.Base.born <= around.born
}

// makesPerLane reports whether the construct of s gives each lane a copy of o.
func (s *Scope) makesPerLane(o *Object) bool {
	perLane := o != nil && o.Made != nil && o.Made.Has(ir.PerLane)
	return perLane && s.Instr != nil && o.Made.Directive == s.Instr.Directive
}

// mayHold reports whether the value of a cell is followed here. Of the memory
// that threads share, only that of variables is.
func (x *executor) mayHold(c *cell) bool {
	if x.scope.concurrent() == nil || c.onStack() || c.isScalarVariable() {
		return true
	}
	outermost := x.scope.Concurrent
	for outermost.Parent.concurrent() != nil {
		outermost = outermost.Parent.Concurrent
	}
	return c.addr.Base.born > outermost.born
}

// isScalarVariable reports whether c is a whole scalar, or what a reference to one names.
func (c *cell) isScalarVariable() bool {
	if c.parent != nil {
		return false
	}
	return c.typ != nil && c.typ.IsScalar() || c.addr.Origin == Reference && c.addr.Type.Elem.IsScalar()
}

// contend notes that the running thread writes a cell, which others may share.
func (x *executor) contend(c *cell, value *Term) {
	if !x.isShared(c.addr) {
		return
	}
	if c.relays = c.relays || value != nil && value.Deps&OnSync != 0; c.contended == 0 {
		c.contended, c.since, x.contended = 1, x.sync.count, append(x.contended, c)
	}
}

// resync forgets the shared variables that other threads may have changed. A
// value that is read under a lock is each thread's own; after a barrier all see
// the same. It takes effect when a variable is next read.
func (x *executor) resync(exclusive bool) {
	if x.scope.concurrent() != nil {
		x.sync = syncState{x.sync.count + 1, x.scope, exclusive}
	}
}

// resynced returns the value that c has had since the last resync, if that concerns it.
func (x *executor) resynced(c *cell) *Term {
	at := x.sync
	if c.contended == 0 || c.isArray() || at.count <= max(c.syncs, c.since) || !at.scope.shares(c.addr) {
		return nil
	}
	if c.freshAt != at.count {
		c.freshAt, c.fresh = at.count, x.settled(c)
		if c.fresh.In = at.scope; at.exclusive || c.relays {
			c.fresh.Origin, c.fresh.Deps = Synced, c.fresh.Deps|OnSync
		}
	}
	return c.fresh
}

// settled returns an unknown value of c, which all that share it see alike.
func (x *executor) settled(c *cell) *Term {
	value := x.anything(c)
	value.Origin = Settled
	return value
}

// open begins a loop or a construct, and shut ends it.
func (x *executor) open(in *ir.Instr) *Scope {
	x.scope = &Scope{Parent: x.scope, Instr: in, Concurrent: x.scope.concurrent(), Begin: len(x.trace.Events), born: x.now(), milestones: x.milestones}
	return x.scope
}

func (x *executor) shut(in *ir.Instr) {
	if x.Constructs {
		x.emit(End, in)
	}
	x.scope.HoldsSteps = x.milestones > x.scope.milestones
	if outer := x.scope.Parent; outer != nil {
		outer.MovesData = outer.MovesData || x.scope.MovesData
	}
	x.scope = x.scope.Parent
}

// construct runs an instruction about threads or devices.
func (x *executor) construct(in *ir.Instr) {
	switch in.Op {
	case ir.Parallel, ir.Share, ir.Single, ir.Task:
		x.concurrently(in, in.Body)
	case ir.TaskGroup, ir.Ordered:
		x.begin(in)
		if in.Op == ir.Ordered {
			x.resync(true)
		}
		x.list(in.Body)
		x.shut(in)
		x.resync(in.Op == ir.Ordered)
	case ir.Barrier:
		if in.X != nil {
			x.synchronise(in, x.get(in.X))
			return
		}
		x.step(in)
		x.resync(false)
	case ir.TaskWait:
		x.step(in)
		x.resync(false)
	case ir.Lock:
		x.step(in)
		x.locks++
		x.resync(true)
	case ir.Unlock:
		x.step(in)
		if x.locks = max(x.locks-1, 0); in.X == nil {
			x.resync(true)
		}
	case ir.Map, ir.Unmap, ir.Transfer:
		if x.step(in); x.scope != nil {
			x.scope.MovesData = true
		}
		x.receive(in)
	default:
		x.step(in)
	}
}

// receive forgets the values that a copy from the device replaces.
func (x *executor) receive(in *ir.Instr) {
	for _, item := range in.Items {
		if item.Clause != nil && !(in.Op == ir.Unmap && in.Has(ir.Owned)) {
			x.maySet(in, x.get(item.Addr), nil)
		}
		if c := x.followed(x.get(item.Addr), false); c != nil && in.Op != ir.Map && item.Does&ir.CopiesOut != 0 && item.Type.Element().IsArithmetic() {
			x.forgetCell(in, c)
		}
	}
}

func (x *executor) step(in *ir.Instr) {
	if x.Constructs {
		e := x.milestone(Step, in)
		e.Addr, e.Value, e.Args = x.get(in.X), x.get(in.Y), x.getAll(in.Args)
	}
}

func (x *executor) milestone(kind Kind, in *ir.Instr) *Event {
	x.milestones++
	e := x.emit(kind, in)
	if in != nil {
		for i := range in.Items {
			item := &in.Items[i]
			move := Move{Item: item, Addr: x.get(item.Addr), Length: x.get(item.Length)}
			if item.Addr.Op == ir.IndexAddr {
				move.Size = x.get(item.Addr.Z)
			}
			e.Moves = append(e.Moves, move)
		}
	}
	return e
}

func (x *executor) begin(in *ir.Instr) *Scope {
	s := x.open(in)
	if in != nil {
		s.X, s.Y, s.Z = x.get(in.X), x.get(in.Y), x.get(in.Z)
	}
	if x.Constructs {
		x.milestone(Begin, in)
	}
	return s
}

// concurrently runs code that other threads may run beside, and then forgets
// what it has left in the variables around it.
func (x *executor) concurrently(in *ir.Instr, body []*ir.Instr) {
	var assigned []*cell
	if in != nil && x.scope.concurrent() == nil && x.Budget == usualBudget {
		x.spent = x.steps
	}
	if in != nil {
		assigned = x.assignedIn(in)
	}
	start, syncs := x.checkpoint(), x.sync.count
	if x.within == nil && x.scope.concurrent() == nil {
		x.changedBy, x.oldest = nil, start.born
	}
	changes := x.runOneThread(in, body, assigned, start.mark)
	// The run found writes that the text did not show, as in a callee. Another thread may have made them
	// before this one passed a lock or barrier, so run again with those cells unknown from the start.
	if all := withCells(assigned, changes); len(all) > len(assigned) && x.sync.count > syncs && x.scope.concurrent() == nil && (in == nil || ir.Level(in.N) != ir.Device) {
		x.rewind(start)
		changes = x.runOneThread(in, body, all, start.mark)
	}
	x.undo(start.mark)
	x.release(start.mark)
	for _, c := range changes {
		if c.cell.isArray() || c.value == inMemory {
			x.set(c.cell, inMemory)
		} else if c.value != nil {
			x.set(c.cell, x.settled(c.cell))
		}
	}
}

func withCells(cells []*cell, changes []change) []*cell {
	listed := make(map[*cell]bool, len(cells))
	for _, c := range cells {
		listed[c] = true
	}
	for _, c := range changes {
		if !listed[c.cell] && c.value != nil {
			cells = append(slices.Clip(cells), c.cell)
		}
	}
	return cells
}

// runOneThread runs the body of a construct, which is known to write some cells, and returns all that it changes.
func (x *executor) runOneThread(in *ir.Instr, body []*ir.Instr, written []*cell, m mark) []change {
	r, locks, outer := x.enter(), x.locks, len(x.contended)
	s := x.begin(in)
	switch {
	case in != nil && in.Op == ir.Task && s.Concurrent == nil && (s.X == nil || !s.X.Is(0)):
		s.Concurrent, x.tasking = s, true
	case in == nil || in.Op != ir.Single && ir.Level(in.N) != ir.Device:
		s.Concurrent = s
	}
	for _, c := range written {
		if c.isArray() || !x.mayHold(c) {
			x.set(c, inMemory)
		} else {
			x.contend(c, nil)
		}
	}
	x.list(body)
	changes := x.changes(m)
	if !x.reached {
		x.way = r.way
	}
	x.reached, x.guard, x.locks, x.away.stopped = true, r.guard, locks, r.away.stopped
	x.shut(in)
	if x.scope.concurrent() == nil {
		for _, c := range x.contended[outer:] {
			c.contention = contention{}
		}
		x.contended = x.contended[:outer]
	}
	return changes
}
