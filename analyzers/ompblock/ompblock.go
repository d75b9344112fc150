// Package ompblock checks where OpenMP directives stand, and the blocks that they apply to.
package ompblock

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

// Analyzer is the ompblock check.
var Analyzer = &analysis.Analyzer{
	Name:     "ompblock",
	Doc:      doc,
	Requires: []*analysis.Analyzer{unit.Analyzer, regions.Analyzer},
	Run:      unit.PerLanguage(check, checkFortran),
}

const (
	clangPasses = dialect.Spec | dialect.GCC
	gccPasses   = dialect.Spec | dialect.Clang
)

func check(u *unit.Reading) {
	if u.Options.Directives != front.OpenMP || len(u.Directives) == 0 {
		return
	}
	for _, d := range u.Directives {
		if construct.CheckStatement(u, d) {
			checkPlace(u, d)
		}
	}
	for _, r := range regions.Of(u).All {
		switch d := r.Directive; {
		case d.Body == nil:
		case d.Name == "critical" || d.Name == "target data" || d.Name == "single" || d.Name == "master" || d.Name == "masked":
			construct.CheckIndentation(u, d)
		case d.Name == "section":
			checkSection(u, r)
		case d.Has("sections"):
			checkSections(u, d)
		case d.Name == "dispatch":
			checkDispatch(u, d)
		case d.Has("simd") && r.Parent.Innermost("simd") == nil:
			checkNoExceptions(u, d)
		}
	}
	branches.Check(u, branches.Rules{Crossing: crossing, Breaking: breaking})
}

func crossing(r *regions.Region, jump front.Node) dialect.Objectors {
	_, returns := jump.(*front.Return)
	switch d := r.Directive; {
	case d.Name == "metadirective":
		return dialect.Nobody
	case d.Name == "assume":
		return dialect.Spec | dialect.If(!returns, dialect.Clang)
	case returns && (regions.IsTransform(d) || d.Name == "masked" || d.Name == "master" || d.Name == "critical"):
		return clangPasses
	}
	return dialect.All
}

func breaking(r *regions.Region, loop front.Stmt) dialect.Objectors {
	switch {
	case r.Nest == nil || len(r.Nest.Loops) == 0:
		return dialect.Nobody
	case r.Nest.Loops[0].Stmt != loop:
		return clangPasses
	}
	return dialect.All
}

func checkPlace(u *unit.Reading, d *front.Directive) {
	inFunction := construct.InFunction(d)
	switch {
	case d.Name == "" || d.Name == "nothing" || d.Name == "metadirective":
	case d.Name == "requires" && d.Placement != front.InNamespace:
		u.Errorf(d.NamePos, "'requires' can only stand at file or namespace scope")
	case inFunction && (d.Association == front.Begins || d.Association == front.Ends || d.Name == "assumes"):
		dialect.Reportf(u, gccPasses, d.NamePos, "'%s' cannot stand inside a function", d.Name)
	case inFunction && d.Association == front.OnDecl:
		dialect.Reportf(u, dialect.Clang, d.NamePos, "Clang does not take '%s' inside a function", d.Name)
	case d.Association == front.Ends && d.Match == nil:
		u.Errorf(d.NamePos, "'%s' has no directive before it to end", d.Name)
	case d.Association == front.Begins && d.Match == nil:
		dialect.Reportf(u, clangPasses, d.NamePos, "'%s' is never ended", d.Name)
	case d.Association != front.Standalone && d.Association != front.Declarative:
	case d.Placement == front.AsStatement || d.Placement == front.AfterLabel:
		who := dialect.All &^ dialect.If(d.Name == "error" && !construct.Executable(d), dialect.GCC)
		dialect.Reportf(u, who, d.NamePos, "'%s' is not a statement, so it cannot be the body of a statement, directive or label; put braces around it", d.Name)
	}
}

func checkSection(u *unit.Reading, r *regions.Region) {
	d := r.Directive
	switch last := construct.Last(r.Parent); last {
	case "metadirective":
	case "sections":
		if block, ok := r.Parent.Directive.Body.(*front.Block); ok {
			for _, s := range block.Stmts {
				if s == front.Stmt(d) {
					return
				}
			}
		}
		construct.Note(dialect.Reportf(u, clangPasses, d.NamePos, "'section' must stand directly in the braces of 'sections'"), r.Parent.Directive)
	default:
		u.Errorf(d.NamePos, "'section' must stand directly in a 'sections' construct")
	}
}

func checkSections(u *unit.Reading, d *front.Directive) {
	block, ok := d.Body.(*front.Block)
	if !ok {
		if !construct.Broken(d.Body) {
			construct.Note(u.Errorf(d.Body.Pos(), "'%s' must be followed by a block in braces", d.Name), d)
		}
		return
	}
	for i, s := range block.Stmts {
		if section, ok := s.(*front.Directive); i == 0 || ok && section.Name == "section" || construct.Broken(s) {
			continue
		}
		// From OpenMP 5.1 a section may be several statements.
		who := dialect.Clang | dialect.If(dialect.OpenMPVersion(&u.Options) < 51, dialect.All)
		construct.Note(dialect.Reportf(u, who, s.Pos(), "this statement needs a 'section' directive of its own, or braces that join it to the one before"), d)
	}
}

func checkDispatch(u *unit.Reading, d *front.Directive) {
	if construct.Broken(d.Body) {
		return
	}
	if s, ok := d.Body.(*front.ExprStmt); ok {
		e := withoutCasts(s.X)
		if assign, ok := e.(*front.Binary); ok && assign.Op == "=" {
			e = withoutCasts(assign.Y)
		}
		if call, ok := e.(*front.Call); ok {
			if call.Fun.Type().Kind == front.Pointer {
				construct.Note(u.Errorf(call.Pos(), "'dispatch' needs a direct call, not one through a pointer"), d)
			}
			return
		}
	}
	construct.Note(u.Errorf(d.Body.Pos(), "'dispatch' must be followed by a call, or by an assignment of a call's result"), d)
}

func withoutCasts(e front.Expr) front.Expr {
	for {
		cast, ok := front.Written(e).(*front.Cast)
		if !ok {
			return front.Written(e)
		}
		e = cast.X
	}
}

func checkNoExceptions(u *unit.Reading, d *front.Directive) {
	front.Inspect(d.Body, func(n front.Node) bool {
		switch n.(type) {
		case *front.Throw:
			construct.Note(dialect.Reportf(u, gccPasses, n.Pos(), "no exception can be thrown in a '%s' region", d.Name), d)
		case *front.Try:
			construct.Note(dialect.Reportf(u, dialect.Clang, n.Pos(), "Clang does not take 'try' in a '%s' region", d.Name), d)
		}
		return true
	})
}
