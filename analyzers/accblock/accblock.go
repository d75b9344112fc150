// Package accblock checks where OpenACC directives stand, and the blocks that they apply to.
package accblock

import (
	_ "embed"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/rules/branches"
	"github.com/hpcvet/hpcvet/internal/rules/construct"
	"github.com/hpcvet/hpcvet/internal/rules/dialect"
	"github.com/hpcvet/hpcvet/passes/regions"
	"github.com/hpcvet/hpcvet/passes/unit"
)

//go:embed doc.md
var doc string

// Analyzer is the accblock check.
var Analyzer = &analysis.Analyzer{
	Name:     "accblock",
	Doc:      doc,
	Requires: []*analysis.Analyzer{unit.Analyzer, regions.Analyzer},
	Run:      unit.PerLanguage(check, checkFortran),
}

const clangPasses = dialect.Spec | dialect.GCC

func check(u *unit.Reading) {
	if u.Options.Directives != front.OpenACC || len(u.Directives) == 0 {
		return
	}
	for _, d := range u.Directives {
		if construct.CheckStatement(u, d) && d.Name == "routine" && d.Association == front.OnDecl {
			checkRoutine(u, d)
		}
	}
	checkStatics(u)
	for _, r := range regions.Of(u).All {
		switch d := r.Directive; {
		case construct.Computes(d):
			checkThrows(u, d, d.Body)
		case d.Name == "data" || d.Name == "host_data":
			construct.CheckIndentation(u, d)
		case d.Association == front.Standalone && d.Name != "" && d.Name != "cache", d.Name == "declare":
			checkNotBody(u, r)
		}
	}
	branches.Check(u, branches.Rules{Crossing: crossing, Breaking: breaking})
}

func crossing(r *regions.Region, _ front.Node) dialect.Objectors {
	return clangPasses | dialect.If(construct.Computes(r.Directive), dialect.All)
}

func breaking(r *regions.Region, loop front.Stmt) dialect.Objectors {
	d := r.Directive
	ends := construct.Computes(d) && d.Body == loop
	switch {
	case r.Nest == nil:
		return dialect.If(ends, dialect.Clang)
	case ends:
		return dialect.All
	case d.Clause("seq") != nil:
		return dialect.GCC
	}
	return clangPasses
}

// checkThrows reports each throw in code that no try inside the compute construct d surrounds.
func checkThrows(u *unit.Reading, d *front.Directive, code front.Stmt) {
	front.Inspect(code, func(n front.Node) bool {
		switch n := n.(type) {
		case *front.Throw:
			construct.Note(dialect.Reportf(u, dialect.Spec|dialect.Clang, n.Pos(), "this exception leaves the '%s' construct", d.Name), d)
		case *front.Directive:
			return !construct.Computes(n)
		case *front.Try:
			for _, handler := range n.Handlers {
				checkThrows(u, d, handler.Body)
			}
			return false
		}
		return true
	})
}

// checkNotBody reports a directive without a statement that stands where one is needed.
func checkNotBody(u *unit.Reading, r *regions.Region) {
	d := r.Directive
	if d.Placement == front.InBlock {
		return
	}
	who := clangPasses
	if d.Name == "update" && clangMinds(r) {
		who = dialect.All
	}
	dialect.Reportf(u, who, d.NamePos, "'%s' is not a statement, so it cannot be the body of a statement, directive or label; put braces around it", d.Name)
}

// clangMinds reports whether r is the body of an if, while, do, switch or label.
func clangMinds(r *regions.Region) (minds bool) {
	d := front.Stmt(r.Directive)
	front.Inspect(r.Func.Body, func(n front.Node) bool {
		switch n.(type) {
		case *front.If, *front.While, *front.Do, *front.Switch, *front.Label:
			front.Children(n, func(child front.Node) { minds = minds || child == d })
		}
		return n.Pos() <= d.Pos() && d.Pos() <= n.End()
	})
	return minds
}

// checkRoutine checks what a routine directive without a name stands before.
func checkRoutine(u *unit.Reading, d *front.Directive) {
	if len(d.Decls) == 1 {
		v, isVar := d.Decls[0].(*front.Var)
		switch {
		case construct.Callable(d.Decls[0]) != nil, isVar && v.Type.Kind == front.Unknown:
			return
		case isVar && v.Type.Kind == front.Dependent:
			dialect.Reportf(u, dialect.Clang, d.NamePos, "Clang cannot tell in a template that '%s' will be a lambda", v.Name)
			return
		}
	}
	u.Errorf(d.NamePos, "'routine' without a name must stand before the declaration of one function or lambda")
}

func checkStatics(u *unit.Reading) {
	routines := construct.RoutinesOf(u.Unit)
	for _, v := range u.Vars {
		if d := routines.Of(v.Func()); d != nil && v.Kind == front.Local && v.Static {
			construct.Note(dialect.Reportf(u, dialect.Spec|dialect.Clang, v.Pos, "a routine cannot have a static variable such as '%s'", v.Name), d)
		}
	}
}
