package concurrent

import (
	"slices"
	"strconv"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/engine/affine"
	"github.com/hpcvet/hpcvet/passes/regions"
)

func (w *walker) directive(d *front.Directive) {
	r := w.tree.Region(d)
	switch {
	case d.Name == "" || r == nil || d.Name == "metadirective":
		// Nothing is known of how its statement runs, nor whether it is a barrier.
		for _, o := range w.changed(d.Body) {
			w.forget(o, origin{in: w.scope})
		}
		if w.recording() {
			w.barrier()
		}
	case d.Name == "atomic":
		w.atomically(d.Body)
	case d.Model == front.OpenACC:
		w.openACC(r, d.Leaves)
	default:
		w.openMP(r, d.Leaves)
	}
}

func (w *walker) atomically(body front.Stmt) {
	w.resync(true)
	w.atomic = true
	first := len(w.events)
	w.stmt(body)
	w.atomic = false
	w.resync(true)
	// The variable that receives a captured or read value is not accessed atomically.
	events := w.events[first:]
	for _, e := range events {
		assign, _ := e.By.(*front.Binary)
		if assign != nil && assign.Op == "=" && !e.Update && w.capturesFrom(assign, events) && e.frame == w.frame {
			e.Atomic = false
		}
	}
}

// capturesFrom reports whether an assignment in an atomic construct is v = x++, or the like.
func (w *walker) capturesFrom(assign *front.Binary, events []*event) bool {
	return slices.ContainsFunc(events, func(e *event) bool { return e.Update && e.By == front.Unparen(assign.Y) })
}

// openMP walks the construct r from its leaf leaves[0] inwards.
func (w *walker) openMP(r *regions.Region, leaves []string) {
	d := r.Directive
	if len(leaves) == 0 {
		w.stmt(d.Body)
		return
	}
	inner := func() { w.openMP(r, leaves[1:]) }
	switch leaf := leaves[0]; leaf {
	case "target":
		w.target(r, inner)
	case "teams":
		w.teams(r, inner)
	case "parallel":
		w.parallel(r, inner)
	case "distribute", "for", "simd", "loop", "taskloop":
		w.sharedLoop(r, leaves)
	case "single":
		w.workshare(r, leaf, func() { w.one(d, inner) })
	case "sections":
		w.workshare(r, leaf, func() { w.sections(d) })
	case "scope":
		w.workshare(r, leaf, inner)
	case "master", "masked":
		w.masked(d, inner)
	case "critical":
		w.critical(d, inner)
	case "ordered":
		w.ordered(d, inner)
	case "scan", "task_iteration", "task iteration":
		if loop := w.orderedLoop(); loop != nil {
			loop.doacross = true
		}
		inner()
	case "barrier":
		w.barrier()
	case "flush":
		w.flushed = w.tick()
	case "task":
		copies := w.plan(r, leaf)
		w.task(r, !w.isFalse(d, "task"), func() {
			w.privatise(d, copies)
			inner()
			w.finish(copies)
		})
	case "taskwait":
		w.taskwait(r)
	case "taskgroup":
		w.taskgroup(inner)
	case "target data":
		// Since OpenMP 6.0 it waits for the tasks inside.
		if version := w.unit.Options.OpenMPVersion; d.Clause("nogroup") == nil && (version == 0 || version >= 60) {
			w.taskgroup(inner)
		} else {
			inner()
		}
	case "target enter data", "target exit data", "target update", "interop":
		if d.Clause("depend") != nil {
			w.task(r, d.Clause("nowait") != nil, func() {})
		}
	default:
		inner()
	}
}

// withCopies runs body with the private copies of one leaf.
func (w *walker) withCopies(r *regions.Region, leaf string, body func(), serialised ...*scope) {
	copies := w.plan(r, leaf)
	w.privatise(r.Directive, copies)
	body()
	w.finish(copies, serialised...)
}

// ifClause returns the condition under which a leaf is in effect.
func (w *walker) ifClause(d *front.Directive, leaf string) affine.Cond {
	for _, c := range d.Clauses {
		if only := c.WithRole(front.RoleDirective); c.Name == "if" && len(c.Args) == 1 && (only == nil || only.Name == leaf) {
			return w.truth(w.quietly(c.Args[0]))
		}
	}
	return affine.Truth(true)
}

func (w *walker) isFalse(d *front.Directive, leaf string) bool { return w.ifClause(d, leaf).IsFalse() }

// amount returns the value of a clause's argument, or nil if there is no such clause.
func (w *walker) amount(d *front.Directive, name string) affine.Poly {
	if d != nil {
		if c := d.Clause(name); c != nil && len(c.Args) > 0 {
			return w.number(w.quietly(c.Args[0]))
		}
	}
	return nil
}

func (w *walker) target(r *regions.Region, inner func()) {
	d, copies := r.Directive, w.plan(r, "target")
	run := func() {
		w.contend(d, func() {
			before := w.path
			w.open(deviceScope, d)
			w.privatise(d, copies)
			inner()
			w.finish(copies)
			w.joins = append(w.joins, join{at: w.tick(), deep: true, since: w.scope.start})
			w.close()
			w.segment = before.segment
		})
	}
	if nowait := d.Clause("nowait") != nil; nowait || d.Clause("depend") != nil {
		w.task(r, nowait, run)
	} else {
		run()
	}
}

// spawn runs inner on each member of a new team or league. size is nil if it is not known.
func (w *walker) spawn(r *regions.Region, kind scopeKind, leaf string, size affine.Poly, inner func()) {
	d := r.Directive
	w.contend(d, func() {
		copies, before, active := w.plan(r, leaf), w.path, w.ifClause(d, leaf)
		s := w.begin(kind, d, size)
		s.active = active
		w.privatise(d, copies)
		inner()
		w.joins = append(w.joins, join{at: w.tick(), deep: true, since: s.start})
		w.close()
		w.path = before
		w.finish(copies)
	})
}

func (w *walker) begin(kind scopeKind, d *front.Directive, size affine.Poly) *scope {
	if size == nil {
		size = w.symbol("size", origin{})
	}
	s := w.open(kind, d)
	s.size, s.outer = size, w.segment
	w.assume(affine.Compare(w.count(s, "member"), "<", size))
	w.segment, w.spun = &segment{barrier: s}, false
	return s
}

func (w *walker) teams(r *regions.Region, inner func()) {
	w.spawn(r, leagueScope, "teams", w.amount(r.Directive, "num_teams"), inner)
}

func (w *walker) parallel(r *regions.Region, inner func()) {
	size := w.amount(r.Directive, "num_threads")
	for _, limiting := range []*scope{w.scope.league, w.scope.device} {
		if size == nil && limiting != nil {
			size = w.amount(limiting.directive, "thread_limit")
		}
	}
	if size == nil && w.scope.device == nil {
		if size = w.threads; size == nil {
			size = w.named("omp_get_max_threads", origin{})
		}
	}
	w.spawn(r, teamScope, "parallel", size, inner)
}

// workshare walks a construct that a team runs together and that ends in a barrier.
func (w *walker) workshare(r *regions.Region, leaf string, body func()) {
	w.contend(r.Directive, func() { w.withCopies(r, leaf, body, w.scope.team) })
	w.endWorkshare(r.Directive)
}

func (w *walker) endWorkshare(d *front.Directive) {
	if nowait := d.Clause("nowait"); nowait == nil && !d.Has("parallel") || nowait != nil && len(nowait.Args) > 0 {
		w.barrier()
	} else if team := w.scope.team; team != nil && nowait != nil {
		team.nowaits = append(team.nowaits, d)
	}
}

// one runs body on one thread of the team.
func (w *walker) one(d *front.Directive, body func()) {
	w.contend(d, func() {
		s := w.open(oneScope, d)
		if s.team != nil {
			s.divides = []*scope{s.team}
		}
		spun := w.spun
		body()
		w.spun = spun
		w.close()
	})
}

func (w *walker) sections(d *front.Directive) {
	block, ok := d.Body.(*front.Block)
	if !ok {
		return
	}
	for rest := block.Stmts; len(rest) > 0; {
		n := 1 + slices.IndexFunc(append(slices.Clone(rest[1:]), nil), func(s front.Stmt) bool {
			section, ok := s.(*front.Directive)
			return s == nil || ok && section.Name == "section"
		})
		w.one(d, func() { w.block(rest[:n]) })
		rest = rest[n:]
	}
}

func (w *walker) masked(d *front.Directive, inner func()) {
	team := w.scope.team
	if team == nil {
		inner()
		return
	}
	team.masks = append(team.masks, d)
	w.fork(affine.Compare(team.counters[0], "==", w.amount(d, "filter")), inner, nil)
}

func (w *walker) critical(d *front.Directive, inner func()) {
	l := lock{critical: true}
	if d.Arg != nil {
		l.name = d.Arg.Keyword
	}
	w.acquire(l)
	inner()
	for i, held := range slices.Backward(w.locks) {
		if held.critical {
			w.locks = slices.Concat(w.locks[:i], w.locks[i+1:])
			break
		}
	}
	w.resync(true)
}

// orderedLoop returns the shared-out loop that an ordered region here belongs to.
func (w *walker) orderedLoop() *scope {
	if s := w.scope.concurrent; s != nil && s.kind == workScope {
		return s
	}
	return nil
}

func (w *walker) ordered(d *front.Directive, inner func()) {
	loop := w.orderedLoop()
	switch {
	case loop == nil:
		w.critical(d, inner)
	case d.Body == nil:
		for _, c := range d.Clauses {
			loop.doacross = loop.doacross || c.Modifier("sink") != nil
		}
	default:
		loop.stage = inOrdered
		w.resync(true)
		inner()
		w.resync(true)
		loop.stage = afterOrdered
	}
}

// sharedLoop walks the leaves from a loop directive inwards. All of them share out one loop.
func (w *walker) sharedLoop(r *regions.Region, leaves []string) {
	d := r.Directive
	switch {
	case leaves[0] == "distribute" && len(leaves) > 1 && leaves[1] == "parallel":
		w.withCopies(r, "distribute", func() { w.openMP(r, leaves[1:]) }, w.scope.league)
	case leaves[0] == "taskloop" && d.Clause("nogroup") != nil:
		w.task(r, true, func() { w.iterations(r, leaves) })
	case leaves[0] == "taskloop":
		w.taskgroup(func() { w.iterations(r, leaves) })
	default:
		divides := w.iterations(r, leaves)
		if team := w.scope.team; team != nil && slices.Contains(divides, team) {
			w.endWorkshare(d)
		}
	}
}

func (w *walker) iterations(r *regions.Region, leaves []string) (divides []*scope) {
	d, outer := r.Directive, w.scope
	bind := ""
	if c := d.Clause("bind"); c != nil {
		bind = c.Keyword
	}
	direct := func(level *scope) bool {
		return level != nil && outer.concurrent == level && outer.worker(level) == nil
	}
	loop := leaves[0] == "loop"
	if outer.league != nil && (d.Has("distribute") || loop && (bind == "teams" || bind == "" && direct(outer.league))) {
		divides = append(divides, outer.league)
	}
	if outer.team != nil && (leaves[0] == "for" || loop && (bind == "parallel" || bind == "" && direct(outer.team) && !outer.team.assumed)) {
		divides = append(divides, outer.team)
	}
	serialised := divides
	if d.Has("distribute", "for") && d.Clause("reduction") != nil {
		serialised = []*scope{outer.team}
	}
	var walk func(leaves []string)
	walk = func(rest []string) {
		if len(rest) > 0 {
			w.withCopies(r, rest[0], func() { walk(rest[1:]) }, serialised...)
			return
		}
		s := w.open(workScope, d)
		s.divides = divides
		s.tasks = leaves[0] == "taskloop" && !w.isFalse(d, "taskloop") && !w.amount(d, "num_tasks").Equal(affine.Const(1))
		s.lanes = loop && divides == nil || d.Has("simd") && !w.isFalse(d, "simd")
		s.forward = !loop && d.Clause("order") == nil
		s.safelen, _ = w.amount(d, "safelen").Constant()
		if c := d.Clause("schedule"); c != nil && c.Keyword != "guided" && len(c.Args) == 1 {
			s.chunk = w.amount(d, "schedule")
		}
		if s.tasks {
			s.generator = s
		}
		w.divide(r, s)
		s.schedule = w.scheduleOf(d, s)
		w.close()
	}
	w.contend(d, func() { walk(leaves) })
	return divides
}

// scheduleOf returns a string that is the same for two loops whose iterations of
// equal number run on the same thread, or "" if the loop promises nothing.
func (w *walker) scheduleOf(d *front.Directive, s *scope) string {
	name := "schedule"
	if !d.Has("for") {
		name = "dist_schedule"
	}
	if order := d.Clause("order"); order != nil && order.Modifier("unconstrained") == nil || order == nil && d.Has("loop") {
		return "reproducible"
	} else if c := d.Clause(name); c == nil && name == "schedule" {
		s.unscheduled = true
	} else if c == nil || c.Keyword != "static" {
		return ""
	}
	return strconv.Itoa(len(s.counters)) + " static " + string(w.amount(d, name).AppendKey(nil))
}
