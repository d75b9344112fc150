package concurrent

import (
	"maps"
	"slices"
	"sort"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/engine/affine"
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

// joined reports whether something between the two times waits for task.
// With deepOnly, a taskwait does not count.
func (f *finder) joined(task *scope, from, to int, deepOnly bool) bool {
	first := sort.Search(len(f.joins), func(i int) bool { return f.joins[i].at > from })
	for _, j := range f.joins[first:] {
		if j.at > to {
			break
		}
		asDescendant := j.deep && j.since < task.start && (j.generator == nil || j.generator.contains(task))
		asChild := !j.deep && !deepOnly && j.generator == task.parent.generator
		if asDescendant || asChild {
			return true
		}
	}
	return false
}

// pending returns the outermost task below top that e is in, and says whether e
// may still be running when that task has been made (deferred), or even when it
// has ended (escapes). inner is then the task that is left running.
func (f *finder) pending(e *event, top *scope) (outermost, inner *scope, escapes bool) {
	for s := e.scope; s != top; s = s.parent {
		switch {
		case s.kind == taskScope || s.tasks:
			if inner != nil && f.finished(inner, outermost, escapes, s.end) {
				inner, escapes = nil, false
			}
			escapes = inner != nil
			if outermost = s; inner == nil && s.deferred {
				inner = s
			}
		case inner != nil && f.joined(inner, inner.end, s.end, true):
			inner, escapes = nil, false
		}
	}
	return outermost, inner, escapes
}

// finished reports whether the task inner has been waited for by the time to.
// child is inner, or the task around it that it escapes from.
func (f *finder) finished(inner, child *scope, escapes bool, to int) bool {
	if f.joined(inner, inner.end, to, escapes) {
		return true
	}
	return !escapes && slices.ContainsFunc(slices.Collect(maps.Keys(f.successors(child, child.parent.generator, false, nil))), func(t *scope) bool { return !t.deferred && t.start > child.end && t.end <= to })
}

// taskOrder holds what depend clauses say, worked out as it is asked for.
type taskOrder struct {
	// naming lists the tasks whose clauses name each object. The key nil stands for any.
	naming     map[*object][]*scope
	successors map[succession]map[*scope]bool
	depends    map[dependency]bool
	queries    int
}

type succession struct {
	task, top *scope
	across    bool
}

type dependency struct {
	from, to *scope
	level    int
}

// candidates returns the tasks whose depend clauses may name what those of a task do.
func (f *finder) candidates(task *scope) (found []*scope) {
	o := &f.order
	if o.naming == nil {
		o.naming, o.successors, o.depends = map[*object][]*scope{}, map[succession]map[*scope]bool{}, map[dependency]bool{}
		for _, t := range f.tasks {
			for _, d := range t.depends {
				o.naming[d.exactObject()] = append(o.naming[d.exactObject()], t)
			}
		}
	}
	for _, d := range task.depends {
		if d.exactObject() == nil {
			return f.tasks
		}
		found = append(found, o.naming[d.exactObject()]...)
	}
	return append(found, o.naming[nil]...)
}

// exactObject returns the variable that an item is a part of, or nil if a pointer may lead anywhere.
func (d dependence) exactObject() *object {
	if o := d.place.object; o != nil && !o.pointee {
		return o
	}
	return nil
}

// successors returns the sibling tasks that depend clauses may put after task,
// directly or not, within one instance of top. With across, top is a loop and
// its later iterations count too. The search ends early when it finds goal.
func (f *finder) successors(task, top *scope, across bool, goal *scope) map[*scope]bool {
	if len(task.depends) == 0 {
		return nil
	}
	key, level := succession{task, top, across}, top.depth+pick(across, 0, 1)
	follows := func(from, to *scope) bool {
		later := to.start > from.start || across && top.contains(to) && top.contains(from)
		return later && to.parent.generator == task.parent.generator && f.mayDepend(from, to, level)
	}
	if found, done := f.order.successors[key]; done {
		return found
	} else if f.candidates(task); goal != nil && follows(task, goal) {
		return map[*scope]bool{goal: true}
	}
	found := map[*scope]bool{}
	for queue := []*scope{task}; len(queue) > 0; queue = queue[1:] {
		for _, to := range f.candidates(queue[0]) {
			if !found[to] && follows(queue[0], to) {
				found[to], queue = true, append(queue, to)
			}
		}
	}
	f.order.successors[key] = found
	return found
}

func (f *finder) mayDepend(from, to *scope, level int) bool {
	key := dependency{from, to, level}
	answer, known := f.order.depends[key]
	if known {
		return answer
	}
	for _, a := range from.depends {
		for _, b := range to.depends {
			answer = answer || (a.kind != b.kind || a.kind != "in" && a.kind != "inoutset") && f.mayMatch(a, b, from, to, level)
		}
	}
	f.order.depends[key] = answer
	return answer
}

// mayMatch reports whether two items of depend clauses may name one place.
func (f *finder) mayMatch(a, b dependence, from, to *scope, level int) bool {
	if a.place.object == nil || b.place.object == nil {
		return true
	}
	generator := from.parent.generator
	v := &view{a: from, b: to, level: level}
	if a.place.object != b.place.object {
		// Two pointers with names of their own are taken to point to different things.
		vague := func(o, other *object) bool {
			return o.pointee && (o.variable == nil || !other.pointee && other.isScalar() || !v.uniform(o.identity))
		}
		return vague(a.place.object, b.place.object) || vague(b.place.object, a.place.object)
	}
	if !mayOverlap(a.place, b.place) || apartByConstant(a.place, b.place) {
		return false
	}
	m := align(a.place, b.place)
	if len(m.a) == 0 {
		return true
	}
	if f.order.queries++; f.order.queries > mostQueries {
		f.unit.CheckedInPart(f.trace.Func.Pos, "too many depend clauses to compare them all")
		return true
	}
	q := affine.Query{A: affine.Side{Subscripts: m.a}, B: affine.Side{Subscripts: m.b}, Common: v.common}
	if from == to {
		for s := from; s != generator; s = s.parent {
			q.A.Who = append(q.A.Who, s.counters...)
		}
		q.B.Who = q.A.Who
	}
	q.A.Where, _ = v.conditions(from, a.guards, nil, lenient)
	q.B.Where, _ = v.conditions(to, b.guards, nil, lenient)
	d := affine.Depends(q)
	return d.Answer != front.No || !d.Exact
}

// taskOverlaps returns the ways in which a and b, made by one thread, may run at
// the same time because one of them is in a task that nothing waits for.
func (f *finder) taskOverlaps(a, b *event, common *scope) (ways []overlap) {
	if team := common.team; team != nil && (team.size.Equal(affine.Const(1)) || team.active.IsFalse()) {
		return nil
	}
	if a.at > b.at {
		a, b = b, a
	}
	if a != b {
		if task := f.outlives(a, b, common, nil); task != nil {
			ways = append(ways, overlap{a: a, b: b, between: Tasks, level: common.depth + 1, scope: task})
		}
	}
	for loop := common; loop.kind == loopScope || loop.kind == taskScope || loop.kind == oneScope || loop.kind == workScope && loop.divides != nil; loop = loop.parent {
		if len(loop.counters) == 0 {
			continue
		}
		for _, pair := range slices.Compact([][2]*event{{a, b}, {b, a}}) {
			if task := f.outlives(pair[0], pair[1], loop, loop); task != nil {
				ways = append(ways, overlap{a: pair[0], b: pair[1], between: Tasks, level: loop.depth, scope: task,
					before: [][2]affine.Poly{{loop.counters[0], loop.counters[0]}}})
			}
		}
	}
	return ways
}

// outlives returns the task of a that may still be running when b happens: in
// the same instance of top, or, if loop is set, in a later iteration of it.
func (f *finder) outlives(a, b *event, top, loop *scope) *scope {
	child, inner, escapes := f.pending(a, top)
	if inner == nil {
		return nil
	}
	// b starts when its own outermost task does.
	other, _, _ := f.pending(b, top)
	start := b.at
	if other != nil {
		start = other.start
	}
	if loop == nil && f.joined(inner, inner.end, start, escapes) || loop != nil && f.joined(inner, inner.end, loop.end, escapes) {
		return nil
	}
	if loop != nil && slices.ContainsFunc(f.joins, func(j join) bool {
		return loop.start < j.at && j.at < start && j.since < loop.start && (j.deep || !escapes && j.generator == child.parent.generator)
	}) {
		return nil
	}
	if escapes {
		return inner
	}
	for later := range f.successors(child, top, loop != nil, other) {
		if later == other || !later.deferred && (later.end < start || loop != nil) {
			return nil
		}
	}
	return inner
}
