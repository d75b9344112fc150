// Package races holds what all findings about races have in common, in both
// directive models: the place, the other access, and the calls that lead to them.
package races

import (
	"fmt"
	"iter"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/ir"
	"github.com/hpcvet/hpcvet/internal/passes/concurrent"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// Race is a race as a check words it.
type Race struct {
	concurrent.Race
	unit *unit.Reading
}

// In yields the races of a reading that have one of the causes, if the reading
// is of the model. The caller must require the concurrent pass.
func In(u *unit.Reading, model front.Model, causes ...concurrent.Cause) iter.Seq[*Race] {
	return func(yield func(*Race) bool) {
		type guess struct {
			at    front.Pos
			doubt concurrent.Doubt
		}
		made := map[guess]bool{}
		for _, race := range concurrent.Of(u) {
			// A call that may race on one field of an object does so on its others for the same reason.
			g := guess{place(race.Write), race.Doubt}
			if u.Options.Directives != model || inDoConcurrent(race) || !slices.Contains(causes, race.Cause) || made[g] {
				continue
			}
			if made[g] = race.Doubt != concurrent.Certain; !yield(&Race{race, u}) {
				return
			}
		}
	}
}

// OfDoConcurrent yields the races between the iterations of Fortran's do concurrent, which no directive makes.
func OfDoConcurrent(u *unit.Reading) iter.Seq[*Race] {
	return func(yield func(*Race) bool) {
		for _, race := range concurrent.Of(u) {
			if inDoConcurrent(race) && !yield(&Race{race, u}) {
				return
			}
		}
	}
}

func inDoConcurrent(race concurrent.Race) bool {
	return race.Loop != nil && race.Loop.Name == ir.DoConcurrent
}

// Reportf reports the race, with the words for what happens to its place.
func (r *Race) Reportf(format string, args ...any) *unit.Finding {
	level, message := unit.Warning, "data race on "+r.subject()+": "+fmt.Sprintf(format, args...)
	if r.Doubt != concurrent.Certain {
		level, message = r.doubtfulLevel(), "possible "+message+r.doubt()
	}
	finding := r.unit.Reportf(level, place(r.Write), "%s", message)
	r.noteCalls(finding.Between(r.sides()), r.Write)
	if !r.Repeated {
		finding.Notef(r.Other.Expr.Pos(), "%s", r.otherAccess())
		if at := place(r.Other); at != r.Other.Expr.Pos() && at != place(r.Write) {
			finding.Notef(at, "that access is reached from this call")
		}
	}
	if d, note := r.reason(); d != nil {
		finding.Notef(d.NamePos, "%s", note)
	}
	if r.Aliased != nil {
		finding.Notef(r.Aliased.Pos(), "this call passes arguments that overlap")
	}
	return finding
}

// doubtfulLevel tells the races that may well do harm from those that programs live with on purpose.
func (r *Race) doubtfulLevel() unit.Level {
	switch r.Doubt {
	case concurrent.Indirect, concurrent.Guarded, concurrent.PerhapsLocked:
		return unit.Possible
	}
	return unit.Strict
}

// place returns where an access shows in the user's code: at the call that leads to it, if any.
func place(a concurrent.Access) front.Pos {
	if calls := shownCalls(a); len(calls) > 0 {
		return calls[0].Pos()
	}
	return a.Expr.Pos()
}

// shownCalls leaves out the calls that only pass the user's lambda along, since the fault is in that:
//
//	graph.forEdges([&](int e) { total += weight[e]; });
func shownCalls(a concurrent.Access) []concurrent.Call {
	first := 0
	for i, call := range a.Calls {
		if call.Func.Kind == front.LambdaBody && (i == first || !isWrittenInAny(call.Func, a.Calls[first:i])) {
			first = i + 1
		}
	}
	return a.Calls[first:]
}

func isWrittenInAny(lambda *front.Func, calls []concurrent.Call) bool {
	for outer := lambda.Parent; outer != nil; outer = outer.Declared().Parent {
		if slices.ContainsFunc(calls, func(call concurrent.Call) bool { return call.Func == outer }) {
			return true
		}
	}
	return false
}

func (r *Race) noteCalls(finding *unit.Finding, a concurrent.Access) {
	calls := shownCalls(a)
	for i, call := range calls {
		callee := name(call.Func)
		if i+1 < len(calls) {
			finding.Stepf(calls[i+1].Pos(), "%s calls %s here", callee, name(calls[i+1].Func))
		} else {
			finding.Stepf(a.Expr.Pos(), "%s writes it here", callee).Recurs()
		}
	}
}

// Writer names the function that makes the write, which is reached by a call.
func (r *Race) Writer() string { return name(r.Write.Calls[len(r.Write.Calls)-1].Func) }

func name(f *front.Func) string {
	if f.Kind == front.LambdaBody {
		return "the lambda"
	}
	return "'" + f.Name + "'"
}

// ReportLinked reports the races of a model that only the facts of several packages show.
func ReportLinked(pass *analysis.Pass, model front.Model) {
	for _, race := range pass.ResultOf[concurrent.Analyzer].(*concurrent.Result).Linked {
		if race.Calls[0].Model == model {
			reportLinked(pass, race)
		}
	}
}

func reportLinked(pass *analysis.Pass, race concurrent.LinkedRace) {
	call := race.Calls[0]
	// The message leaves out the callee, so that all ways to one write are shown as one.
	finding := unit.ReportAt(pass, unit.Warning, call.At, "data race on '%s': this call writes it, and several such calls run at once", race.Hazard.Name)
	for i, inner := range race.Calls[1:] {
		finding.StepAt(inner.At, "'%s' calls '%s' here", race.Calls[i].Name, inner.Name)
	}
	finding.StepAt(race.Hazard.At, "'%s' writes it here, without a lock or an atomic", race.Calls[len(race.Calls)-1].Name).Recurs()
	if call.Construct != "" {
		finding.NoteAt(call.ConstructAt, "this '%s' makes the calls at the same time", call.Construct)
	}
	finding.Done()
}
