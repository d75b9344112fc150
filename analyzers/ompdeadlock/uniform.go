package ompdeadlock

import (
	"slices"

	"github.com/hpcvet/hpcvet/internal/engine/symex"
	"github.com/hpcvet/hpcvet/internal/ir"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// checkUniform reports a construct for the whole team if the thread's number decides whether, or how often, it is reached.
func (c *checker) checkUniform(trace *symex.Trace, e *symex.Event) {
	t := threads{trace, e.Scope.Team()}
	var entry *symex.Guard
	if t.team != nil {
		entry = trace.Events[t.team.Begin].Guard
	}
	guards := slices.Collect(e.Guard.Since(entry))
	for loop := e.Loop; loop != nil && loop.Scope.Team() == t.team; loop = loop.Parent {
		guards = slices.AppendSeq(guards, loop.Again.Since(loop.Entry))
	}
	for _, g := range guards {
		if g.Cause == symex.Assumed || g.Node == nil || !t.divides(g.Cond) {
			continue
		}
		if !c.isFirst(g.Node.Pos()) {
			return
		}
		level := unit.Warning
		if branch := g.Instr; branch != nil && branch.Op == ir.If && mayWait(branch.Body) && mayWait(branch.Else) {
			level = unit.Strict // runtimes pair the barriers up, although they need not
		}
		site := e.Site
		for site != nil && !stands(g, site.Func.Body) {
			site = site.Parent
		}
		node, chain := shownIn(site, e)
		finding := c.u.Reportf(level, node.Pos(), "only some threads of the team reach this '%s', which needs all of them", e.Instr.Directive.Name)
		explain(finding, chain, e).Notef(g.Node.Pos(), "this condition depends on the thread's number")
		return
	}
}

func mayWait(code []*ir.Instr) (waits bool) {
	ir.Walk(code, func(in *ir.Instr) bool {
		waits = waits || in.Op == ir.Barrier || in.Op == ir.Share || in.Op == ir.Single || in.Op == ir.Call && in.Func != nil && in.Func.Body != nil
		return !waits
	})
	return waits
}

// threads knows which values differ between the threads of a team, which is nil for that of unknown callers.
type threads struct {
	trace *symex.Trace
	team  *symex.Scope
}

// divides reports whether a condition can be expected to hold in some threads only.
func (t threads) divides(cond *symex.Term) bool {
	switch cond.Op {
	case symex.Not:
		return t.divides(cond.X)
	case symex.And, symex.Or:
		return t.divides(cond.X) || t.divides(cond.Y)
	case symex.Less:
		if t.isNumber(cond.X.Bare()) && (cond.Y.Is(0) || cond.Y.Deps&symex.OnMember != 0 || cond.Y.Bare().Op == symex.Ask) {
			return false // as in tid < omp_get_num_threads()
		}
		return t.oneNumbered(cond)
	case symex.Equal:
		return t.oneNumbered(cond)
	}
	return false
}

func (t threads) isNumber(value *symex.Term) bool {
	return value.Op == symex.Ask && ir.Position(value.N) == ir.TeamMember && value.In.Team() == t.team
}

// oneNumbered reports whether one operand is numbered. With the number on both sides, as in i < start + chunk, it may cancel out.
func (t threads) oneNumbered(value *symex.Term) bool {
	return t.numbered(value.X) && !value.Y.Has(t.isNumber) || t.numbered(value.Y) && !value.X.Has(t.isNumber)
}

// numbered reports whether a value is worked out from the thread's number by arithmetic alone, or is the thread's own flag.
func (t threads) numbered(value *symex.Term) bool {
	switch value.Op {
	case symex.Ask:
		return t.isNumber(value)
	case symex.Convert:
		return t.numbered(value.X)
	case symex.Phi:
		_, _, steps := value.Step()
		return steps && t.numbered(value.X)
	case symex.Div:
		// Divided by the size of the team, every thread's number gives 0, so only a constant divisor counts.
		return value.Y.Op == symex.Const && t.numbered(value.X)
	case symex.Add, symex.Sub, symex.Mul, symex.Rem, symex.Shl, symex.Shr, symex.BitAnd, symex.BitOr, symex.BitXor:
		return t.oneNumbered(value)
	case symex.Load:
		return t.isOwnFlag(value.X)
	}
	return t.divides(value)
}

// isOwnFlag reports whether an address is in an element that its thread sets only if something happens to it:
//
//	if (!step()) failed[omp_get_thread_num()] = true;
func (t threads) isOwnFlag(addr *symex.Term) bool {
	element := t.ownElement(addr)
	return element != nil && slices.ContainsFunc(t.trace.Events, func(e *symex.Event) bool {
		written := e.Addr
		if e.Kind == symex.Invoke {
			written = e.Receiver
		} else if e.Kind != symex.Write {
			return false
		}
		g := e.Guard
		return t.ownElement(written) == element && g != nil && g.Instr != nil && g.Instr.Op == ir.If && g.Cond.Has(mayDiffer)
	})
}

// ownElement returns the array that an address has the thread's number as a subscript of, or nil.
func (t threads) ownElement(addr *symex.Term) *symex.Term {
	for ; addr != nil && (addr.Op == symex.FieldAddr || addr.Op == symex.Element || addr.Op == symex.Load); addr = addr.X {
		if addr.Op == symex.Element && t.isNumber(addr.Y.Bare()) {
			return addr.X
		}
	}
	return nil
}

// mayDiffer reports whether a value comes from a call or an exception in the team.
func mayDiffer(value *symex.Term) bool {
	return value.Op == symex.Input && value.Origin != symex.Settled && value.In.Team() != nil
}
