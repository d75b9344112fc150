package lower

import (
	"cmp"
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/ir"
	"github.com/hpcvet/hpcvet/internal/spec/items"
	"github.com/hpcvet/hpcvet/passes/regions"
	"github.com/hpcvet/hpcvet/passes/sharing"
)

// openMP lowers the construct r from its leaf leaves[0] inwards.
func (l *lowerer) openMP(r *regions.Region, leaves []string) {
	d := r.Directive
	if len(leaves) == 0 {
		l.stmt(d.Body)
		return
	}
	inner := func() { l.openMP(r, leaves[1:]) }
	switch leaf := leaves[0]; leaf {
	case "target":
		copies := l.plan(r, leaf)
		l.targetTask(r, func() {
			l.withData(r, func(in ir.Instr) { l.spawnWith(copies, in, r, inner) })
		})
	case "teams":
		l.spawn(ir.Instr{Op: ir.Parallel, N: int64(ir.League), X: l.amount(d, "num_teams"), Z: l.amount(d, "thread_limit")}, r, leaf, inner)
	case "parallel":
		l.spawn(ir.Instr{Op: ir.Parallel, N: int64(ir.Team), X: l.amount(d, "num_threads"), Y: l.ifClause(d, leaf)}, r, leaf, inner)
	case "distribute", "for", "simd", "loop", "taskloop":
		l.sharedLoop(r, leaves)
	case "single", "workshare": // which runs as if one thread did it all
		l.workshare(r, leaf, func() { l.single(d, inner) })
	case "sections":
		l.workshare(r, leaf, func() { l.sections(d) })
	case "scope":
		l.workshare(r, leaf, inner)
	case "master", "masked":
		l.marker(ir.Masked, d)
		chosen := l.binary(ir.Equal, intType, l.position(ir.TeamMember), cmp.Or(l.amount(d, "filter"), l.integer(0)))
		l.branch(chosen, d, func() *ir.Instr { inner(); return nil }, nil)
	case "workdistribute": // which runs as if one team did it all
		first := l.binary(ir.Equal, intType, l.position(ir.LeagueMember), l.integer(0))
		l.branch(first, d, func() *ir.Instr { inner(); return nil }, nil)
	case "critical":
		l.critical(d, inner)
	case "ordered":
		if d.Body != nil {
			l.nest(ir.Instr{Op: ir.Ordered, Node: d, More: l.more(ir.More{Directive: d})}, func(*ir.Instr) { inner() })
		} else if slices.ContainsFunc(d.Clauses, func(c *front.Clause) bool { return c.Modifier("sink") != nil }) {
			l.marker(ir.Ordered, d).Flags = ir.NoWait
		}
	case "scan", "task_iteration", "task iteration":
		l.marker(ir.Ordered, d).Flags = ir.NoWait
		inner()
	case "barrier":
		l.marker(ir.Barrier, d)
	case "flush":
		l.marker(ir.Flush, d)
	case "task":
		l.spawn(l.task(r, l.ifClause(d, leaf)), r, leaf, inner)
	case "taskwait":
		if d.Clause("depend") == nil {
			l.marker(ir.TaskWait, d)
		} else {
			l.targetTask(r, func() {})
		}
	case "taskgroup":
		l.taskGroup(d, inner)
	case "target data":
		// Since OpenMP 6.0 it waits for the tasks inside.
		l.withData(r, func(ir.Instr) {
			l.withCopies(r, leaf, 0, func() {
				if version := l.unit.Options.OpenMPVersion; d.Clause("nogroup") == nil && (version == 0 || version >= 60) {
					l.taskGroup(d, inner)
				} else {
					inner()
				}
			})
		})
	case "target enter data", "target exit data", "target update":
		l.targetTask(r, func() { l.withData(r, nil) })
	case "interop":
		l.targetTask(r, func() {})
	default:
		inner()
	}
}

func noWait(d *front.Directive) ir.Flags {
	if c := d.Clause("nowait"); c != nil && len(c.Args) == 0 {
		return ir.NoWait
	}
	return 0
}

func (l *lowerer) taskGroup(d *front.Directive, body func()) {
	l.nest(ir.Instr{Op: ir.TaskGroup, Node: d, More: l.more(ir.More{Directive: d})}, func(*ir.Instr) { body() })
}

func (l *lowerer) critical(d *front.Directive, body func()) {
	section := l.more(ir.More{Directive: d})
	if d.Arg != nil {
		section.Name = d.Arg.Keyword
	}
	l.scoped(func() {
		l.emit(ir.Instr{Op: ir.Lock, Node: d, More: section})
		l.atScopeEnd(nil, func() { l.emit(ir.Instr{Op: ir.Unlock, Node: d, More: section}) })
		body()
	})
}

// task returns the head of a Task, which is deferred if the condition is nil or holds.
func (l *lowerer) task(r *regions.Region, deferred *ir.Instr) ir.Instr {
	d := r.Directive
	in := ir.Instr{Op: ir.Task, X: deferred, Y: l.amount(d, "final"), More: l.mores.New()}
	if d.Clause("detach") != nil {
		in.Flags = ir.Detached
		l.setByRuntime(d, "detach")
	}
	onAnything := func() {
		in.Items = append(in.Items, ir.Item{Addr: l.unknown(anyPointer), Kind: "inout", Does: ir.Unsure})
	}
	defer l.flagAccesses(ir.Quiet)()
	for c := range items.Clauses(d, "depend") {
		kind := c.Modifier("in", "out", "inout", "mutexinoutset", "inoutset")
		if kind == nil || c.Keyword != "" || c.Modifier("iterator") != nil || c.Malformed {
			onAnything()
			continue
		}
		for _, item := range c.Items {
			in.Items = append(in.Items, ir.Item{Addr: l.address(item), Type: item.Type(), Node: item, Clause: c, Kind: kind.Name})
		}
	}
	if slices.ContainsFunc(r.Children, func(child *regions.Region) bool { return child.Directive.Has("task_iteration", "task iteration") }) {
		onAnything()
	}
	return in
}

// targetTask lowers a construct that is a task only if it has a nowait or a depend clause.
func (l *lowerer) targetTask(r *regions.Region, body func()) {
	d := r.Directive
	switch {
	case d.Clause("nowait") != nil:
		l.concurrently(l.task(r, nil), d, body)
	case d.Clause("depend") != nil:
		l.marker(ir.Wait, d)
		l.concurrently(l.task(r, l.integer(0)), d, body)
	default:
		body()
	}
}

// workshare lowers a construct that a team runs together and that ends in a barrier.
func (l *lowerer) workshare(r *regions.Region, leaf string, body func()) {
	l.withCopies(r, leaf, ir.Team, body)
	l.endWorkshare(r.Directive, 0)
}

func (l *lowerer) endWorkshare(d *front.Directive, flags ir.Flags) {
	if noWait(d) == 0 && !d.Has("parallel") {
		l.marker(ir.Barrier, d).Flags = flags
	}
}

func (l *lowerer) single(d *front.Directive, body func()) {
	in := l.concurrently(ir.Instr{Op: ir.Single, Flags: noWait(d)}, d, body)
	ir.Walk(in.Body, func(inner *ir.Instr) bool {
		if inner.Op == ir.Store && inner.X.Op == ir.Slot && inner.X.ID < in.ID {
			inner.X.Flags |= ir.Tracked
		}
		return true
	})
	l.setByRuntime(d, "copyprivate")
}

// setByRuntime forgets the variables of a clause through which the runtime gives them values.
func (l *lowerer) setByRuntime(d *front.Directive, clause string) {
	for _, item := range items.Items(d, clause) {
		if v := sharing.Base(item); v != nil && l.vars[v] != nil {
			l.put(l.vars[v], l.outside(ir.TypeOf(v).NonReference()))
		}
	}
}

func (l *lowerer) sections(d *front.Directive) {
	block, ok := d.Body.(*front.Block)
	if !ok {
		return
	}
	startsSection := func(s front.Stmt) bool {
		section, ok := s.(*front.Directive)
		return ok && section.Name == "section"
	}
	for rest := block.Stmts; len(rest) > 0; {
		n := 1 + slices.IndexFunc(rest[1:], startsSection)
		if n == 0 {
			n = len(rest)
		}
		l.concurrently(ir.Instr{Op: ir.Single, Flags: noWait(d)}, d, func() { l.sequence(rest[:n]) })
		rest = rest[n:]
	}
}

// sharedLoop lowers the leaves from a loop directive inwards. All of them share out one loop.
func (l *lowerer) sharedLoop(r *regions.Region, leaves []string) {
	d := r.Directive
	switch {
	case leaves[0] == "distribute" && len(leaves) > 1 && leaves[1] == "parallel":
		l.withCopies(r, "distribute", ir.League, func() { l.openMP(r, leaves[1:]) })
	case leaves[0] == "taskloop" && d.Clause("nogroup") != nil:
		l.concurrently(l.task(r, nil), d, func() { l.iterations(r, leaves) })
	case leaves[0] == "taskloop":
		l.taskGroup(d, func() { l.iterations(r, leaves) })
	default:
		if l.iterations(r, leaves); leaves[0] == "for" || leaves[0] == "loop" {
			l.endWorkshare(d, ir.Divided)
		}
	}
}

// levelsOf returns the groups that share out the iterations of a loop directive.
func levelsOf(d *front.Directive, leaf string) (among ir.Level) {
	if d.Has("distribute") {
		among |= ir.League
	}
	if leaf == "for" {
		among |= ir.Team
	}
	if c := d.Clause("bind"); leaf == "loop" && c == nil {
		among |= ir.Nearest
	} else if leaf == "loop" {
		among |= map[string]ir.Level{"teams": ir.League, "parallel": ir.Team}[c.Keyword]
	}
	return among
}

func (l *lowerer) iterations(r *regions.Region, leaves []string) {
	d := r.Directive
	among := levelsOf(d, leaves[0])
	serialised := among
	if d.Has("distribute", "for") && d.Clause("reduction") != nil {
		serialised = ir.Team
	}
	var inwards func(rest []string)
	inwards = func(rest []string) {
		if len(rest) > 0 {
			l.withCopies(r, rest[0], serialised, func() { inwards(rest[1:]) })
			return
		}
		l.concurrently(l.share(d, leaves[0], among), d, func() {
			l.onIteration = l.startLinear(d)
			l.divide(r)
			l.onIteration = nil
		})
	}
	inwards(leaves)
}

// share returns the head of the Share of a loop directive. Z is the condition for its Tasks or Lanes.
func (l *lowerer) share(d *front.Directive, leaf string, among ir.Level) ir.Instr {
	in := ir.Instr{Op: ir.Share, N: int64(among), Y: l.amount(d, "safelen"), More: l.mores.New()}
	if !d.Has("target") {
		in.Flags = noWait(d)
	}
	if tasks := l.amount(d, "num_tasks"); leaf == "taskloop" && (tasks == nil || tasks.Op != ir.Const || tasks.N != 1) {
		in.Flags, in.Z = in.Flags|ir.Tasks, l.ifClause(d, "taskloop")
	}
	if d.Has("simd") {
		in.Flags, in.Z = in.Flags|ir.Lanes, cmp.Or(in.Z, l.ifClause(d, "simd"))
	}
	order := d.Clause("order")
	if leaf == "loop" {
		in.Flags |= ir.LanesIfOwn
	} else if order == nil {
		in.Flags |= ir.Forward
	}
	clause := "schedule"
	if !d.Has("for") {
		clause = "dist_schedule"
	}
	schedule := d.Clause(clause)
	if schedule != nil && schedule.Keyword != "guided" {
		in.X = l.amount(d, clause)
	}
	// Two loops give iterations of equal number to one thread if their schedules have one name, and equal chunks.
	switch {
	case order != nil && order.Modifier("unconstrained") == nil || order == nil && d.Has("loop"):
		in.Name = "reproducible"
	case schedule == nil && d.Has("for"):
		in.Name, in.Flags = "static", in.Flags|ir.Unscheduled
	case schedule != nil && schedule.Keyword == "static":
		in.Name = "static"
	}
	return in
}
