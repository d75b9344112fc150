package concurrent

import (
	"slices"
	"sort"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/engine/affine"
	"github.com/hpcvet/hpcvet/passes/regions"
)

// join is a point where tasks are waited for.
type join struct {
	at        int
	generator *scope // of a taskwait: whose children it waits for
	// deep is set if it waits for all tasks that were made after since, and their descendants.
	deep  bool
	since int
}

// dependence is one item of a depend clause.
type dependence struct {
	kind   string
	place  place // unknown if it may be any
	guards *guard
}

func (w *walker) dependences(d *front.Directive) (all []dependence) {
	for _, c := range d.Clauses {
		if c.Name != "depend" {
			continue
		}
		kind := c.Modifier("in", "out", "inout", "mutexinoutset", "inoutset")
		if kind == nil || c.Keyword != "" || c.Modifier("iterator") != nil || c.Malformed {
			all = append(all, dependence{kind: "inout"})
			continue
		}
		for _, item := range c.Items {
			events := len(w.events)
			all = append(all, dependence{kind.Name, w.place(item), w.guards})
			w.events = w.events[:events]
		}
	}
	return all
}

// task walks body as a task. One that is not deferred ends before its maker goes on.
func (w *walker) task(r *regions.Region, deferred bool, body func()) {
	d := r.Directive
	depends := w.dependences(d)
	if slices.ContainsFunc(r.Children, func(child *regions.Region) bool { return child.Directive.Has("task_iteration", "task iteration") }) {
		depends = append(depends, dependence{kind: "inout"})
	}
	w.detached = w.detached || d.Clause("detach") != nil
	// Outside a team only a target task runs beside its maker. A function other
	// than main may be called from inside one.
	alone := w.scope.team == nil && (w.scope.device != nil || w.scope.league != nil || w.bottom().fn.Name == "main") && !d.Has("target")
	final := w.scope.generator.final
	if deferred = deferred && !alone && !final; deferred && w.scope.concurrent == nil {
		w.tasking = true
	}
	w.contend(d, func() {
		before := w.path
		s := w.open(taskScope, d)
		s.deferred, s.depends, s.parent.generator.spawns = deferred, depends, true
		s.final = final || d.Clause("final") != nil && w.amount(d, "final").Equal(affine.Const(1))
		w.tasks = append(w.tasks, s)
		if deferred {
			w.locks = nil
		}
		body()
		w.close()
		w.path = before
	})
}

func (w *walker) bottom() *frame {
	f := w.frame
	for f.caller != nil {
		f = f.caller
	}
	return f
}

func (w *walker) taskwait(r *regions.Region) {
	if d := r.Directive; d.Clause("depend") != nil {
		w.task(r, d.Clause("nowait") != nil, func() {})
	} else {
		w.joins = append(w.joins, join{at: w.tick(), generator: w.scope.generator})
	}
	w.resync(false)
}

func (w *walker) taskgroup(body func()) {
	since := w.tick()
	body()
	w.joins = append(w.joins, join{at: w.tick(), deep: true, since: since})
	w.resync(false)
}

// joined reports whether something between the two times waits for task.
// With deepOnly, a taskwait does not count.
func (w *walker) joined(task *scope, from, to int, deepOnly bool) bool {
	first := sort.Search(len(w.joins), func(i int) bool { return w.joins[i].at > from })
	for _, j := range w.joins[first:] {
		if j.at > to {
			break
		}
		if j.deep && j.since < task.start && (j.generator == nil || j.generator.contains(task)) ||
			!j.deep && !deepOnly && j.generator == task.parent.generator {
			return true
		}
	}
	return false
}

// pending returns the outermost task below top that e is in, and says whether e
// may still be running when that task has been made (deferred), or even when it
// has ended (escapes). inner is then the task that is left running.
func (w *walker) pending(e *event, top *scope) (outermost, inner *scope, escapes bool) {
	for s := e.scope; s != top; s = s.parent {
		switch {
		case s.kind == taskScope || s.tasks:
			if inner != nil && w.finished(inner, outermost, escapes, s.end) {
				inner, escapes = nil, false
			}
			escapes = inner != nil
			if outermost = s; inner == nil && s.deferred {
				inner = s
			}
		case inner != nil && w.joined(inner, inner.end, s.end, true):
			inner, escapes = nil, false
		}
	}
	return outermost, inner, escapes
}

// finished reports whether the task inner has been waited for by the time to.
// child is inner, or the task around it that it escapes from.
func (w *walker) finished(inner, child *scope, escapes bool, to int) bool {
	if w.joined(inner, inner.end, to, escapes) {
		return true
	}
	return !escapes && slices.ContainsFunc(w.successors(child, child.parent.generator, false), func(t *scope) bool { return !t.deferred && t.start > child.end && t.end <= to })
}

type succession struct {
	task, top *scope
	across    bool
}

// successors returns the sibling tasks that depend clauses may put after task,
// directly or not, within one instance of top. With across, top is a loop and
// its later iterations count too.
func (w *walker) successors(task, top *scope, across bool) []*scope {
	key := succession{task, top, across}
	around, level := pick(across, top, nil), top.depth+pick(across, 0, 1)
	if found, done := w.ordering[key]; done || len(task.depends) == 0 {
		return found
	}
	var found []*scope
	left := slices.DeleteFunc(slices.Clone(w.tasks), func(t *scope) bool { return t.parent.generator != task.parent.generator || len(t.depends) == 0 })
	for queue := []*scope{task}; len(queue) > 0 && len(left) > 0; queue = queue[1:] {
		from := queue[0]
		left = slices.DeleteFunc(left, func(to *scope) bool {
			follows := (to.start > from.start || around != nil && around.contains(to) && around.contains(from)) && w.mayDepend(from, to, level)
			if follows {
				found, queue = append(found, to), append(queue, to)
			}
			return follows || to.start < task.start && (around == nil || !around.contains(to))
		})
	}
	if w.ordering == nil {
		w.ordering = map[succession][]*scope{}
	}
	w.ordering[key] = found
	return found
}

func (w *walker) mayDepend(from, to *scope, level int) bool {
	if w.queries++; w.queries > mostQueries {
		w.unit.CheckedInPart(w.frame.fn.Pos, "too many depend clauses to compare them all")
		return true
	}
	for _, a := range from.depends {
		for _, b := range to.depends {
			if a.kind == b.kind && (a.kind == "in" || a.kind == "inoutset") {
				continue
			}
			if w.mayMatch(a, b, from, to, level) {
				return true
			}
		}
	}
	return false
}

// mayMatch reports whether two items of depend clauses may name one place.
func (w *walker) mayMatch(a, b dependence, from, to *scope, level int) bool {
	if a.place.object == nil || b.place.object == nil {
		return true
	}
	generator := from.parent.generator
	v := &view{a: from, b: to, level: level}
	if a.place.object != b.place.object {
		// Two pointers with names of their own are taken to point to different things.
		vague := func(o, other *object) bool {
			return o.pointee && (o.variable == nil || !other.pointee && other.followed() || !v.uniform(o.identity))
		}
		return vague(a.place.object, b.place.object) || vague(b.place.object, a.place.object)
	}
	m, overlap := align(a.place, b.place)
	if !overlap || apartByConstant(a.place, b.place) {
		return false
	} else if len(m.a) == 0 {
		return true
	}
	q := affine.Query{A: affine.Side{Subscripts: m.a}, B: affine.Side{Subscripts: m.b}, Common: v.common}
	if from == to {
		for s := from; s != generator; s = s.parent {
			q.A.Who = append(q.A.Who, s.counters...)
		}
		q.B.Who = q.A.Who
	}
	q.A.Where, _ = v.conditions(a.guards, nil, lenient)
	q.B.Where, _ = v.conditions(b.guards, nil, lenient)
	d := affine.Depends(q)
	return d.Answer != front.No || !d.Exact
}

// taskOverlaps returns the ways in which a and b, made by one thread, may run at
// the same time because one of them is in a task that nothing waits for.
func (w *walker) taskOverlaps(a, b *event, common *scope) (ways []overlap) {
	if team := common.team; team != nil && (team.size.Equal(affine.Const(1)) || team.active.IsFalse()) {
		return nil
	}
	if a.at > b.at {
		a, b = b, a
	}
	if a != b {
		if task := w.outlives(a, b, common, nil); task != nil {
			ways = append(ways, overlap{a: a, b: b, between: Tasks, level: common.depth + 1, scope: task})
		}
	}
	for loop := common; loop.kind == loopScope || loop.kind == taskScope || loop.kind == oneScope || loop.kind == workScope && loop.divides != nil; loop = loop.parent {
		if len(loop.counters) == 0 {
			continue
		}
		for _, pair := range slices.Compact([][2]*event{{a, b}, {b, a}}) {
			if task := w.outlives(pair[0], pair[1], loop, loop); task != nil {
				ways = append(ways, overlap{a: pair[0], b: pair[1], between: Tasks, level: loop.depth, scope: task,
					before: [][2]affine.Poly{{loop.counters[0], loop.counters[0]}}})
			}
		}
	}
	return ways
}

// outlives returns the task of a that may still be running when b happens: in
// the same instance of top, or, if loop is set, in a later iteration of it.
func (w *walker) outlives(a, b *event, top, loop *scope) *scope {
	child, inner, escapes := w.pending(a, top)
	if inner == nil {
		return nil
	}
	// b starts when its own outermost task does.
	other, _, _ := w.pending(b, top)
	start := b.at
	if other != nil {
		start = other.start
	}
	if loop == nil && w.joined(inner, inner.end, start, escapes) || loop != nil && w.joined(inner, inner.end, loop.end, escapes) {
		return nil
	}
	if loop != nil && slices.ContainsFunc(w.joins, func(j join) bool {
		return loop.start < j.at && j.at < start && j.since < loop.start && (j.deep || !escapes && j.generator == child.parent.generator)
	}) {
		return nil
	}
	if escapes {
		return inner
	}
	for _, later := range w.successors(child, top, loop != nil) {
		if later == other || !later.deferred && (later.end < start || loop != nil) {
			return nil
		}
	}
	return inner
}
