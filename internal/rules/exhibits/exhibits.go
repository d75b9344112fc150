// Package exhibits gathers what the HTML page shows of a unit besides its findings.
package exhibits

import (
	"reflect"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/passes/calls"
	"github.com/hpcvet/hpcvet/internal/passes/exhibit"
	"github.com/hpcvet/hpcvet/internal/passes/residence"
	"github.com/hpcvet/hpcvet/internal/passes/threads"
	"github.com/hpcvet/hpcvet/internal/rules/scopes"
	"github.com/hpcvet/hpcvet/passes/regions"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// Analyzer provides a function that does the work. The driver calls it once the unit's coverage
// and questions are settled, so that they do not depend on the format.
var Analyzer = &analysis.Analyzer{
	Name:       "exhibits",
	Doc:        "gather tables of variables and timelines of arrays",
	Requires:   append([]*analysis.Analyzer{calls.Analyzer, threads.Analyzer}, scopes.Requires...),
	Run:        func(pass *analysis.Pass) (any, error) { return func() *exhibit.Set { return gather(pass) }, nil },
	ResultType: reflect.TypeFor[func() *exhibit.Set](),
}

func gather(pass *analysis.Pass) *exhibit.Set {
	set := &exhibit.Set{Made: true}
	for u := range unit.In(pass, front.C, front.CXX, front.Fortran) {
		set.Tables = append(set.Tables, regionTables(u)...)
		set.Timelines = append(set.Timelines, residence.Timelines(u)...)
		info := threads.Of(u)
		if info == nil || u.Options.GPU == front.NoModel && !u.GPURuntime {
			continue
		}
		if u.Options.GPU != front.NoModel {
			set.Tables = append(set.Tables, gpuTables(u, info)...)
		}
		if u.Options.GPU == front.NoModel || u.Options.Sides&front.HostSide != 0 {
			set.Timelines = append(set.Timelines, info.Timelines()...)
		}
	}
	// The instances of a template, and the readings of a file, are shown once.
	seen := map[front.Position]bool{}
	set.Tables = slices.DeleteFunc(set.Tables, func(t exhibit.Table) bool {
		repeated := seen[t.Position]
		seen[t.Position] = true
		return repeated || t.Path == ""
	})
	return set
}

// newTable copies the words, since the unit's text must not outlive it. Outside the project's files it has no place.
func newTable(u *unit.Reading, pos front.Pos, title string, fn *front.Func, rows []exhibit.Row) exhibit.Table {
	at := u.Locate(pos)
	if at.Origin > front.ProjectHeader {
		return exhibit.Table{}
	}
	for i := range rows {
		rows[i].Name = strings.Clone(rows[i].Name)
	}
	return exhibit.Table{Position: at.Position, Title: strings.Clone(title), Func: strings.Clone(fn.QualifiedName()), Rows: rows}
}

func regionTables(u *unit.Reading) (tables []exhibit.Table) {
	seen := map[front.Pos]bool{}
	for r := range scopes.Described(u) {
		if d := r.Directive; !seen[d.Pos().Written()] {
			seen[d.Pos().Written()] = true
			tables = append(tables, newTable(u, d.Pos(), d.Name, r.Func, regionRows(u, r)))
		}
	}
	return tables
}

func regionRows(u *unit.Reading, r *regions.Region) (rows []exhibit.Row) {
	for _, row := range scopes.Rows(u, r) {
		rows = append(rows, exhibit.Row{Name: row.Var.Name, Sharing: row.Sharing, Mapping: row.Mapping, Use: row.Use, Reason: row.Reason})
	}
	return rows
}
