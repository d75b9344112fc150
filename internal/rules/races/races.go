// Package races turns the races that the concurrent pass finds into findings,
// for the checks of both directive models.
package races

import (
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/passes/concurrent"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// Requires is what a check that uses Run must require.
func Requires() []*analysis.Analyzer {
	return []*analysis.Analyzer{unit.Analyzer, concurrent.Analyzer}
}

// Run returns the Run function of a check that reports one model's races of the given causes.
func Run(model front.Model, causes ...concurrent.Cause) func(*analysis.Pass) (any, error) {
	return func(pass *analysis.Pass) (any, error) {
		for u := range unit.All(pass) {
			for _, race := range concurrent.Of(u) {
				if u.Options.Directives == model && slices.Contains(causes, race.Cause) {
					(&report{race, u}).send()
				}
			}
		}
		for _, race := range pass.ResultOf[concurrent.Analyzer].(*concurrent.Result).Linked {
			if race.Calls[0].Model == model && slices.Contains(causes, concurrent.StaticState) {
				reportLinked(pass, race)
			}
		}
		return nil, nil
	}
}

type report struct {
	concurrent.Race
	unit *unit.Reading
}

func (r *report) send() {
	level, message := unit.Warning, "data race on "+r.subject()+": "+r.explanation()
	if r.Doubt != concurrent.Certain {
		level, message = r.doubtfulLevel(), "possible "+message+r.doubt()
	}
	finding := r.unit.Reportf(level, place(r.Write), "%s", message)
	r.noteCalls(finding, r.Write)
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
	if r.Doubt == concurrent.Certain {
		r.fix(finding)
	}
}

// doubtfulLevel tells the races that may well do harm from those that programs live with on purpose.
func (r *report) doubtfulLevel() unit.Level {
	switch r.Doubt {
	case concurrent.Indirect, concurrent.Guarded, concurrent.LookedUp, concurrent.PerhapsLocked:
		return unit.Possible
	}
	return unit.Strict
}

// place returns where an access shows in the construct: at the call that leads to it, if any.
func place(a concurrent.Access) front.Pos {
	if i := slices.IndexFunc(a.Calls, func(call concurrent.Call) bool { return call.Func.Kind != front.LambdaBody }); i >= 0 {
		return a.Calls[i].Pos()
	}
	return a.Expr.Pos()
}

func (r *report) noteCalls(finding *unit.Finding, a concurrent.Access) {
	first := slices.IndexFunc(a.Calls, func(call concurrent.Call) bool { return call.Pos() == place(a) })
	if first < 0 {
		return
	}
	for i := first; i < len(a.Calls); i++ {
		callee := name(a.Calls[i].Func)
		if i+1 < len(a.Calls) {
			finding.Stepf(a.Calls[i+1].Pos(), "%s calls %s here", callee, name(a.Calls[i+1].Func))
		} else {
			finding.Stepf(a.Expr.Pos(), "%s writes it here", callee).Recurs()
		}
	}
}

func name(f *front.Func) string {
	if f.Kind == front.LambdaBody {
		return "the lambda"
	}
	return "'" + f.Name + "'"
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
