package lower

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/ir"
	"github.com/hpcvet/hpcvet/passes/regions"
	"github.com/hpcvet/hpcvet/passes/sharing"
)

// openACC lowers the construct r from its leaf leaves[0] inwards.
func (l *lowerer) openACC(r *regions.Region, leaves []string) {
	d := r.Directive
	if len(leaves) == 0 {
		l.stmt(d.Body)
		return
	}
	inner := func() { l.openACC(r, leaves[1:]) }
	switch leaf := leaves[0]; leaf {
	case "parallel", "kernels", "serial":
		l.withData(r, func(in ir.Instr) { l.compute(in, r, leaf, inner) })
	case "loop":
		l.accLoop(r)
	case "data":
		l.withData(r, func(ir.Instr) { inner() })
	case "host_data":
		l.withCopies(r, leaf, 0, inner)
	case "enter data", "exit data", "update":
		l.withData(r, nil)
	case "wait":
		l.await(d)
	default:
		inner()
	}
}

func (l *lowerer) compute(onDevice ir.Instr, r *regions.Region, leaf string, inner func()) {
	d, outer := r.Directive, l.device
	l.device = d
	l.concurrently(onDevice, d, func() {
		gangs := d.Clause("num_gangs")
		if leaf != "parallel" || gangs == nil && !hasGangLoop(r) {
			l.withCopies(r, leaf, 0, inner)
			return
		}
		league := ir.Instr{Op: ir.Parallel, N: int64(ir.League), Y: l.ifClause(d, leaf)}
		if gangs != nil && len(gangs.Args) == 1 {
			league.X = l.amount(d, "num_gangs")
		}
		l.spawn(league, r, leaf, inner)
	})
	l.device = outer
}

// hasGangLoop reports whether a loop in a parallel construct is shared out among
// gangs. Without one, compilers start a single gang.
func hasGangLoop(r *regions.Region) bool {
	d := r.Directive
	if d.Has("loop") && d.Clause("seq", "auto") == nil {
		return d.Clause("gang") != nil || d.Clause("worker", "vector") == nil
	}
	return slices.ContainsFunc(r.Children, hasGangLoop)
}

// independent reports whether the program promises that a loop's iterations do not depend on each other.
func (l *lowerer) independent(d *front.Directive) bool {
	switch {
	case d.Clause("seq", "auto") != nil || l.device != nil && l.device.Has("serial"):
		return false
	case l.device == nil:
		return d.Clause("independent", "gang", "worker", "vector") != nil
	}
	return l.device.Has("parallel") || d.Clause("independent") != nil
}

func (l *lowerer) accLoop(r *regions.Region) {
	d := r.Directive
	if !l.independent(d) {
		copies := slices.DeleteFunc(l.plan(r, "loop"), func(c privateCopy) bool { return c.Attribute == sharing.Reduction })
		l.privatise(d, copies)
		l.stmt(d.Body)
		l.finish(copies, 0)
		return
	}
	// The outermost loop without a level is a gang loop, unless one inside is.
	in := ir.Instr{Op: ir.Share, Flags: ir.LanesIfOwn, More: l.more(ir.More{Name: "gang"})}
	levelled := d.Clause("gang", "worker", "vector") != nil
	if d.Clause("gang") != nil || !levelled && !hasLoop(r, "gang") {
		in.N = int64(ir.League)
	}
	if d.Clause("worker", "vector") != nil || !levelled && !hasLoop(r) {
		in.Flags |= ir.Lanes
	}
	l.withCopies(r, "loop", ir.League, func() { l.concurrently(in, d, func() { l.divide(r) }) })
}

// hasLoop reports whether r holds a loop directive that is not sequential, and has one of the clauses if any are named.
func hasLoop(r *regions.Region, clauses ...string) bool {
	return slices.ContainsFunc(r.Children, func(child *regions.Region) bool {
		d := child.Directive
		return d.Has("loop") && d.Clause("seq") == nil && (len(clauses) == 0 || d.Clause(clauses...) != nil) || hasLoop(child, clauses...)
	})
}
