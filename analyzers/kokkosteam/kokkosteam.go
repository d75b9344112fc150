// Package kokkosteam finds barriers that only some threads of a team reach, and values that only one of them gets.
package kokkosteam

import (
	_ "embed"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/engine/symex"
	"github.com/hpcvet/hpcvet/internal/ir"
	"github.com/hpcvet/hpcvet/internal/ir/layer"
	"github.com/hpcvet/hpcvet/internal/passes/layers"
	"github.com/hpcvet/hpcvet/internal/passes/threads"
	"github.com/hpcvet/hpcvet/passes/unit"
)

//go:embed doc.md
var doc string

// Analyzer is the check.
var Analyzer = &analysis.Analyzer{
	Name:     "kokkosteam",
	Doc:      doc,
	Requires: []*analysis.Analyzer{unit.Analyzer, layers.Analyzer},
	Run:      layers.Each(front.Kokkos, check),
}

func check(u *unit.Reading, info *layers.Info) {
	for _, k := range info.Kernels(front.Kokkos) {
		if !k.HasThreads || k.Side == layer.Host {
			continue
		}
		for i, e := range k.Events {
			if e.Kind == symex.Barrier {
				checkBarrier(u, k, e)
			} else if phase := k.Phase(e); layers.IsPlain(e) && e.Kind == symex.Write && phase != nil && layers.KindOf(phase) == layer.PerTeam {
				checkSingle(u, k, e, phase, k.Events[i+1:])
			}
		}
	}
}

func checkBarrier(u *unit.Reading, k *layers.Kernel, e *symex.Event) {
	const message = "only some threads of a team reach this %s, which needs them all"
	if phase := k.Phase(e); phase != nil {
		if layers.SpansTeam(phase) && k.Trace.Events[phase.Begin].Guard.Implies(e.Guard) {
			// A vector loop in a thread loop is also a way to number the threads, with one iteration for each.
			level := unit.Warning
			for s := e.Scope; s != phase; s = s.Parent {
				if layers.KindOf(s) == layer.VectorRange {
					level = unit.Possible
				}
			}
			threads.NoteCalls(u.Reportf(level, e.Node.Pos(), message, e.Func.Name).Notef(phase.Instr.Node.Pos(), "it is inside this, which not all of them run alike"), e)
		}
		return
	}
	for g := range e.Guard.Since(k.Guard) {
		if g.Cause == symex.Assumed || g.Cond.Deps&symex.OnThread == 0 || k.IsMurky(g.Cond) || g.Node == nil || isMatched(k, g) {
			continue
		}
		// A test of a rank against a size parts the threads only for some sizes.
		level := unit.Warning
		if g.Cond.Deps&(symex.OnInput|symex.OnBlock) != 0 {
			level = unit.Possible
		}
		u.Reportf(level, e.Node.Pos(), message, e.Func.Name).Notef(g.Node.Pos(), "this condition depends on team_rank()")
		return
	}
}

// isMatched reports whether the other branch of a condition has a barrier too.
func isMatched(k *layers.Kernel, taken *symex.Guard) bool {
	for _, e := range k.Events {
		for g := range e.Guard.All() {
			if e.Kind == symex.Barrier && g.Node == taken.Node && g.Cond != taken.Cond {
				return true
			}
		}
	}
	return false
}

// checkSingle reports a write in single(PerTeam) to a variable of which each thread has its own, if the others go on to use theirs.
func checkSingle(u *unit.Reading, k *layers.Kernel, write *symex.Event, single *symex.Scope, later []*symex.Event) {
	o := write.Addr.Object
	isLocal := o != nil && o.Storage == ir.Stack && o.Var != nil && k.Owns(write.Addr) && !o.In.Within(single)
	if !isLocal && write.Addr.Origin != symex.Reference {
		return
	}
	for _, e := range later {
		// Each thread gets the result of a nested reduction, so that is a variable of its own.
		isResult := layers.RoleOf(e) == layer.Reducer && e.Args[0] == write.Addr
		isHandedOn := e.Kind == symex.Invoke || e.Addr == write.Addr && !e.IsAccess() && e.Kind != symex.Set
		phase := k.Phase(e)
		switch {
		case e.Scope.Within(single):
		case isHandedOn, isLocal && (isResult || e.Addr == write.Addr && e.Kind == symex.Write && phase == nil):
			return
		case !isResult && (e.Addr != write.Addr || !e.IsAccess()), phase != nil && layers.KindOf(phase) == layer.PerTeam, !k.IsReachedByAll(e):
		case isLocal && e.Kind == symex.Read && k.IsUsedByAll(e), !isLocal && (isResult || e.Kind == symex.Write && phase == nil):
			u.Warnf(write.Node.Pos(), "single(PerTeam) sets '%s' for one thread only, and each thread has its own; give it to single as a last argument, which hands it to all",
				u.Spelled(write.Node)).Notef(e.Node.Pos(), "all threads use it here")
			return
		}
	}
}
