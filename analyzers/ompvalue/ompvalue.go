// Package ompvalue finds values that never reach, or never leave, the private copies of OpenMP constructs, and tasks that outlive what they share.
package ompvalue

import (
	_ "embed"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/passes/calls"
	"github.com/hpcvet/hpcvet/internal/passes/copies"
	"github.com/hpcvet/hpcvet/internal/passes/flow"
	"github.com/hpcvet/hpcvet/internal/passes/traces"
	"github.com/hpcvet/hpcvet/internal/rules/values"
	"github.com/hpcvet/hpcvet/passes/regions"
	"github.com/hpcvet/hpcvet/passes/sharing"
	"github.com/hpcvet/hpcvet/passes/unit"
)

//go:embed doc.md
var doc string

// Analyzer is the ompvalue check.
var Analyzer = &analysis.Analyzer{
	Name:     "ompvalue",
	Doc:      doc,
	Requires: []*analysis.Analyzer{unit.Analyzer, regions.Analyzer, sharing.Analyzer, copies.Analyzer, flow.Analyzer, calls.Analyzer, traces.Analyzer},
	Run:      unit.EachOfAll(check),
}

func check(u *unit.Reading) {
	if u.Options.Directives != front.OpenMP {
		return
	}
	for _, fault := range copies.Of(u) {
		if fault.Kind == copies.OneThread {
			reportSingle(u, fault)
		} else {
			values.Report(u, fault, values.Words{Remedy: remedy, CopiesIn: func(r *regions.Region, v *front.Var) bool { return copiesIn(u, r, v) }})
		}
	}
	checkTask := outlasting{}.checkLifetimes
	if u.Options.Language == front.Fortran {
		checkTask = checkPending
		checkAllocations(u)
	}
	for _, r := range slices.Backward(regions.Of(u).All) {
		if d := r.Directive; d.Body != nil && (d.Name == "task" || d.Name == "taskloop" && d.Clause("nogroup") != nil) && !undeferred(u, r) {
			checkTask(u, r)
		}
	}
}

func reportSingle(u *unit.Reading, f copies.Fault) {
	finding := u.Warnf(f.At, "only the thread that runs this 'single' gets a value in its '%s', but every thread reads its own", f.Var.Name).
		Notef(f.Read, "'%s' is read here", f.Var.Name).Notef(f.Directive.NamePos, "no copyprivate clause hands the value on")
	if d := f.Directive; d.Clause("nowait") == nil && !d.Attribute && u.Options.Language != front.Fortran {
		finding.Fix(unit.Unsafe, "hand the value on", unit.InsertAfter(d.Header.Last, " copyprivate("+f.Var.Name+")"))
	}
}

func copiesIn(u *unit.Reading, r *regions.Region, v *front.Var) bool {
	switch r.Directive.Leaves[0] {
	case "simd", "loop", "scope":
		return false
	case "for", "sections", "single", "distribute":
		return sharing.Of(u).In(r.Parent, v).Attribute == sharing.Shared // all threads must copy the same original
	}
	return true
}

func remedy(copied sharing.Sharing, isCounter bool) string {
	switch {
	case isCounter:
		return "lastprivate("
	case copied.Leaf == "target":
		return "map(tofrom: "
	}
	return "shared("
}
