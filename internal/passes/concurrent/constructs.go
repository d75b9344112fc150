package concurrent

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/engine/affine"
	"github.com/hpcvet/hpcvet/internal/engine/symex"
	"github.com/hpcvet/hpcvet/internal/ir"
)

// scopeOf returns the scope that stands for a loop or construct of the trace, or else the one around it.
func (f *finder) scopeOf(source *symex.Scope) *scope {
	if source == nil {
		return f.root
	}
	s := f.scopes[source]
	if s != nil {
		return s
	}
	outer, in := f.scopeOf(source.Parent), source.Instr
	switch {
	case in == nil:
		s = f.newGroup(teamScope, source, outer)
		s.assumed, s.summary = true, f.summary
	case in.Op == ir.Loop && in.Has(ir.Divided) && outer.kind == workScope:
		s = outer
		// The executor may run a loop twice and drop the first run. Terms from both runs share one counter.
		if i := slices.IndexFunc(s.loops, func(l *symex.Loop) bool { return l.Scope.Instr == in }); i >= 0 {
			f.counters[source.Loop] = f.counters[s.loops[i]]
		} else {
			f.count(s, source.Loop)
		}
	case in.Op == ir.Loop:
		s = f.newScope(loopScope, source, outer)
		s.short = source.Loop.Short
		f.count(s, source.Loop)
	case in.Op == ir.Parallel && ir.Level(in.N) == ir.Device:
		s = f.newScope(deviceScope, source, outer)
	case in.Op == ir.Parallel:
		s = f.newGroup(pick(ir.Level(in.N) == ir.Team, teamScope, leagueScope), source, outer)
	case in.Op == ir.Share:
		s = f.newShare(source, outer)
	case in.Op == ir.Single:
		if s = f.newScope(oneScope, source, outer); s.team != nil {
			s.divides = []*scope{s.team}
		}
	case in.Op == ir.Task:
		s = f.newTask(source, outer)
	default:
		s = outer
	}
	f.scopes[source] = s
	return s
}

func (f *finder) newScope(kind scopeKind, source *symex.Scope, outer *scope) *scope {
	s := &scope{kind: kind, parent: outer, depth: outer.depth + 1, source: source, finder: f,
		team: outer.team, league: outer.league, generator: outer.generator, device: outer.device, concurrent: outer.concurrent}
	if f.scopes[source] = s; source.Instr != nil {
		s.directive = source.Instr.Directive
	}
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
	return s
}

// count gives s a new counter, which starts at 0: of a loop's iterations, or else of its members.
func (f *finder) count(s *scope, loop *symex.Loop) affine.Poly {
	symbol := f.space.New(affine.Counter, "k")
	symbol.Tag = &origin{counts: s}
	s.counters, s.given = append(s.counters, symbol.Poly()), append(s.given, affine.Compare(symbol.Poly(), ">=", nil))
	if loop != nil {
		s.loops, f.counters[loop] = append(s.loops, loop), symbol.Poly()
	}
	return symbol.Poly()
}

// counter returns the number of the running iteration of a loop.
func (f *finder) counter(loop *symex.Loop) affine.Poly {
	f.scopeOf(loop.Scope)
	return f.counters[loop]
}

func (f *finder) newGroup(kind scopeKind, source *symex.Scope, outer *scope) *scope {
	size := f.number(source.X)
	for _, limiting := range []*scope{outer.league, outer.device} {
		if size == nil && limiting != nil && kind == teamScope {
			size = f.number(limiting.source.Z)
		}
	}
	if size == nil && kind == teamScope && outer.device == nil && source.Instr != nil {
		size = f.nextTeamSize()
	} else if size == nil {
		size = f.symbol("size", origin{})
	}
	s := f.newScope(kind, source, outer)
	s.size, s.active = size, f.cond(source.Y)
	member := f.count(s, nil)
	s.given = append(s.given, affine.Compare(member, "<", size))
	return s
}

// groupsOf returns the teams and leagues of the levels that all run the code in s.
func (f *finder) groupsOf(s *scope, levels ir.Level) (groups []*scope) {
	for _, group := range []*scope{s.league, s.team} {
		if group == nil || s.worker(group) != nil {
			continue
		}
		named := levels&pick(group.kind == teamScope, ir.Team, ir.League) != 0
		if named || levels&ir.Nearest != 0 && s.concurrent == group && !group.assumed {
			groups = append(groups, group)
		}
	}
	return groups
}

func (f *finder) newShare(source *symex.Scope, outer *scope) *scope {
	in, s := source.Instr, f.newScope(workScope, source, outer)
	// OpenACC's loops run in order where their construct stays on the host.
	if s.device != nil && s.directive != nil && s.directive.Model == front.OpenACC && f.cond(s.device.source.Y).IsFalse() {
		return s
	}
	s.divides = f.groupsOf(outer, ir.Level(in.N))
	overlaps := !f.cond(source.Z).IsFalse()
	if s.tasks = in.Has(ir.Tasks) && overlaps; s.tasks {
		s.generator = s
	}
	s.lanes = in.Has(ir.Lanes) && overlaps || in.Has(ir.LanesIfOwn) && s.divides == nil
	s.forward, s.unscheduled = in.Has(ir.Forward), in.Has(ir.Unscheduled)
	s.safelen, _ = f.number(source.Y).Constant()
	if s.schedule = in.Name; slices.Contains(s.divides, s.team) {
		s.chunk = f.number(source.X)
	}
	if in.Name == "static" {
		s.schedule += string(f.number(source.X).AppendKey(nil))
	}
	return s
}

func (f *finder) newTask(source *symex.Scope, outer *scope) *scope {
	s := f.newScope(taskScope, source, outer)
	// Outside a team only a target task runs beside its maker. A function other
	// than main may be called from inside one.
	alone := outer.team == nil && (outer.device != nil || outer.league != nil || ir.IsMain(f.trace.Func)) && !s.directive.Has("target")
	s.deferred = !f.cond(source.X).IsFalse() && !alone && !outer.generator.final
	s.final = outer.generator.final || source.Y != nil && f.cond(source.Y).IsTrue()
	return s
}

func (f *finder) begin(e *symex.Event) {
	s, p, in := f.scopeOf(e.Scope), f.pathOf(e), e.Instr
	if in != nil && in.Op == ir.Ordered {
		f.beginOrdered(e, s, p)
	}
	if s.source != e.Scope {
		return
	}
	s.start, s.before, s.site = when(e), *p, e.Site
	switch s.kind {
	case teamScope, leagueScope:
		s.outer, p.segment, p.spun = p.segment, &segment{barrier: s, at: when(e)}, false
	case taskScope:
		for _, item := range e.Moves {
			d := dependence{kind: item.Kind, guards: f.guard(e.Guard)}
			if item.Does&ir.Unsure == 0 {
				d.place = f.place(item.Addr, item.Type)
			}
			s.depends = append(s.depends, d)
		}
		f.tasks, s.parent.generator.spawns = append(f.tasks, s), true
		f.detached, f.tasking = f.detached || in.Has(ir.Detached), f.tasking || s.deferred && s.parent.concurrent == nil
		if s.deferred {
			p.locks = nil
		}
	}
}

// orderedLoop returns the shared-out loop that an ordered region in s belongs to.
func (s *scope) orderedLoop() *scope {
	if loop := s.concurrent; loop != nil && loop.kind == workScope {
		return loop
	}
	return nil
}

func (f *finder) beginOrdered(e *symex.Event, s *scope, p *path) {
	switch loop := s.orderedLoop(); {
	case loop == nil && !e.Instr.Has(ir.NoWait):
		p.locks = append(slices.Clip(p.locks), &lock{critical: true, scope: s})
	case loop == nil:
	case e.Instr.Has(ir.NoWait):
		loop.doacross = true
	default:
		loop.stage = inOrdered
	}
}

func (f *finder) end(e *symex.Event) {
	s, in := f.scopeOf(e.Scope), e.Instr
	switch {
	case in != nil && in.Op == ir.TaskGroup:
		f.joins = append(f.joins, join{at: when(e), deep: true, since: e.Scope.Begin + 1})
	case in != nil && in.Op == ir.Ordered && !in.Has(ir.NoWait):
		if loop := s.orderedLoop(); loop != nil {
			loop.stage = afterOrdered
		} else {
			f.release(e, s)
		}
	}
	if s.source != e.Scope {
		return
	}
	if s.end = when(e); s.kind == loopScope {
		f.leaveLoop(e, s)
		return
	}
	switch p := f.pathOf(e); s.kind {
	case teamScope, leagueScope, deviceScope:
		f.joins = append(f.joins, join{at: when(e), deep: true, since: s.start})
		*p = s.before
	case taskScope:
		*p = s.before
	default:
		if p.spun = s.before.spun; in.Has(ir.NoWait) && s.team != nil && slices.Contains(s.divides, s.team) {
			s.team.nowaits = append(s.team.nowaits, s.directive)
		}
		f.lastShare = s
	}
}

// barrier makes the threads of the team wait for each other and for their tasks.
func (f *finder) barrier(e *symex.Event, s *scope) {
	f.joins = append(f.joins, join{at: when(e), generator: s.generator, deep: true})
	if s.team == nil {
		return
	}
	p := f.pathOf(e)
	p.segment, p.spun = &segment{barrier: s, previous: p.segment, at: when(e)}, false
	for _, l := range p.locks {
		s.team.handover = s.team.handover || !l.critical && s.team.contains(l.scope)
	}
}

// bounds returns what the number of a loop's iterations depends on.
func (s *scope) bounds() []affine.Poly {
	if !s.bounded {
		s.bounded = true
		for _, loop := range s.loops {
			for g := range loop.Again.Since(loop.Entry) {
				s.limits = append(s.limits, inputsOf(s.finder.cond(g.Cond))...)
			}
		}
	}
	return s.limits
}

// trips returns the number of a shared-out loop's iterations less one, if it has a plain form.
func (s *scope) trips() (last affine.Poly) {
	if s.kind != workScope || len(s.loops) == 0 {
		return nil
	}
	loop := s.loops[len(s.loops)-1]
	for g := range loop.Again.Since(loop.Entry) {
		if slope, rest, linear := s.finder.cond(g.Cond).P.Linear(s.counters[len(s.counters)-1].Symbol()); g.Instr != nil && g.Instr.Op == ir.While && linear && slope.Equal(affine.Const(-1)) {
			last = rest
		}
	}
	return last
}

// indices returns the names and the values of a loop's own variables.
func (s *scope) indices() (names []string, values []affine.Poly) {
	for _, loop := range s.loops {
		for _, phi := range loop.Phis {
			if o := phi.Of.Object; phi.Origin == symex.Counts && phi.Base == nil && o != nil && o.Var != nil {
				names, values = append(names, o.Var.Name), append(values, s.finder.number(phi))
			}
		}
	}
	return names, values
}

func (s *scope) names() []string {
	names, _ := s.indices()
	return names
}
