package concurrent

import (
	"slices"
	"strings"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/engine/affine"
	"github.com/hpcvet/hpcvet/passes/regions"
	"github.com/hpcvet/hpcvet/passes/sharing"
)

// openACC walks the construct r from its leaf leaves[0] inwards.
func (w *walker) openACC(r *regions.Region, leaves []string) {
	d := r.Directive
	if len(leaves) == 0 {
		w.stmt(d.Body)
		return
	}
	inner := func() { w.openACC(r, leaves[1:]) }
	switch leaf := leaves[0]; leaf {
	case "parallel", "kernels", "serial":
		w.open(deviceScope, d)
		if leaf == "parallel" && !w.isFalse(d, leaf) && (d.Clause("num_gangs") != nil || w.hasGangLoop(r)) {
			w.spawn(r, leagueScope, leaf, w.gangs(d), inner)
		} else {
			w.contend(d, func() { w.withCopies(r, leaf, inner) })
		}
		w.close()
	case "loop":
		w.accLoop(r)
	default:
		inner()
	}
}

// offloadedByOpenACC reports whether s, in an OpenMP region, is the body of an OpenACC
// compute construct. That makes variables private in ways that this reading does not see.
func (w *walker) offloadedByOpenACC(s front.Stmt) bool {
	if _, ours := s.(*front.Directive); ours || s == nil || len(w.unit.Pragmas) == 0 || w.scope.concurrent == nil || w.dividing[s] != nil {
		return false
	}
	if w.offloaded == nil {
		w.offloaded = map[int]bool{}
		for _, p := range w.unit.Pragmas {
			if words := strings.Fields(p.Text); len(words) > 1 && words[0] == "acc" && slices.Contains([]string{"parallel", "kernels", "serial"}, words[1]) {
				w.offloaded[p.Next.Token()] = true
			}
		}
	}
	return w.offloaded[s.Pos().Token()]
}

// gangs returns how many gangs d asks for, or nil.
func (w *walker) gangs(d *front.Directive) (count affine.Poly) {
	if c := d.Clause("num_gangs"); c != nil && len(c.Args) == 1 {
		return w.amount(d, "num_gangs")
	}
	return nil
}

// hasGangLoop reports whether a loop in a parallel construct is shared out among
// gangs. Without one, compilers start a single gang.
func (w *walker) hasGangLoop(r *regions.Region) bool {
	d := r.Directive
	if d.Has("loop") && d.Clause("seq", "auto") == nil {
		return d.Clause("gang") != nil || d.Clause("worker", "vector") == nil
	}
	return slices.ContainsFunc(r.Children, w.hasGangLoop)
}

// independent reports whether the program promises that a loop's iterations do not depend on each other.
func (w *walker) independent(d *front.Directive) bool {
	device := w.scope.device
	switch {
	case d.Clause("seq", "auto") != nil || device != nil && (device.directive.Has("serial") || w.isFalse(device.directive, "")):
		return false
	case device == nil:
		return d.Clause("independent", "gang", "worker", "vector") != nil
	}
	return device.directive.Has("parallel") || d.Clause("independent") != nil
}

func (w *walker) accLoop(r *regions.Region) {
	d, league := r.Directive, w.scope.league
	if !w.independent(d) {
		copies := slices.DeleteFunc(w.plan(r, "loop"), func(c privateCopy) bool { return c.Attribute == sharing.Reduction })
		w.privatise(d, copies)
		w.stmt(d.Body)
		w.finish(copies)
		return
	}
	// The outermost loop without a level is a gang loop, unless one inside is.
	levelled := d.Clause("gang", "worker", "vector") != nil
	var divides, serialised []*scope
	if league != nil && w.scope.worker(league) == nil {
		serialised = []*scope{league}
		if d.Clause("gang") != nil || !levelled && !hasLoop(r, "gang") {
			divides = serialised
		}
	}
	w.contend(d, func() {
		w.withCopies(r, "loop", func() {
			s := w.open(workScope, d)
			s.divides, s.schedule = divides, "gang"
			s.lanes = divides == nil || d.Clause("worker", "vector") != nil || !levelled && !hasLoop(r)
			w.divide(r, s)
			w.close()
		}, serialised...)
	})
}

// hasLoop reports whether r holds a loop directive that is not sequential, and has one of the clauses if any are named.
func hasLoop(r *regions.Region, clauses ...string) bool {
	return slices.ContainsFunc(r.Children, func(child *regions.Region) bool {
		d := child.Directive
		return d.Has("loop") && d.Clause("seq") == nil && (len(clauses) == 0 || d.Clause(clauses...) != nil) || hasLoop(child, clauses...)
	})
}
