// Package ompvariant checks declare variant, declare simd, metadirectives and context selectors.
package ompvariant

import (
	_ "embed"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/rules/clauses"
	"github.com/hpcvet/hpcvet/internal/rules/dialect"
	"github.com/hpcvet/hpcvet/passes/unit"
)

//go:embed doc.md
var doc string

// Analyzer is the check.
var Analyzer = &analysis.Analyzer{
	Name:     "ompvariant",
	Doc:      doc,
	Requires: []*analysis.Analyzer{unit.Analyzer},
	Run:      unit.PerLanguage(check, checkFortran),
}

func check(u *unit.Reading) {
	for d := range clauses.Directives(u, front.OpenMP) {
		for c := range clauses.Taken(d, "match", "when") {
			selector(u, d, c)
		}
		switch d.Name {
		case "declare simd":
			if f := subject(u, d); f != nil {
				declareSimd(u, d, f)
			}
		case "declare variant":
			if f := subject(u, d); f != nil {
				declareVariant(u, d, f)
			}
		case "metadirective", "begin metadirective":
			metadirective(u, d)
		}
	}
}

// subject returns the function that d stands before, or nil.
func subject(u *unit.Reading, d *front.Directive) *front.Func {
	if len(d.Decls) == 1 {
		if f, isFunc := d.Decls[0].(*front.Func); isFunc {
			return f
		}
	}
	// The function may be a declaration that could not be read.
	if len(d.Decls) > 0 || u.Stats.SkippedDeclarations+u.Stats.RecoveredBodies == 0 && !u.Incomplete {
		u.Errorf(d.NamePos, "'%s' must stand before the declaration of a single function", d.Name)
	}
	return nil
}

// parameter returns the parameter of f that a list item names. Otherwise it
// returns nil, with a finding unless the item is this or is not known.
func parameter(u *unit.Reading, f *front.Func, c *front.Clause, item front.Expr) *front.Var {
	if v := front.VarOf(item); v != nil && v.Kind == front.Param {
		return v
	}
	_, isThis := front.Unparen(item).(*front.This)
	if _, bad := item.(*front.BadExpr); !bad && !isThis && item.Type().Kind != front.Unknown {
		u.Errorf(item.Pos(), "'%s' takes the parameters of '%s', and '%s' is none", c.Name, f.Name, u.Spelled(item))
	}
	return nil
}

// listed remembers where each parameter was first listed.
type listed map[*front.Var]*front.Clause

func (l listed) add(u *unit.Reading, v *front.Var, c *front.Clause, item front.Expr) {
	if first := l[v]; first != nil {
		u.Errorf(item.Pos(), "the parameter '%s' is already listed in '%s'", v.Name, first.Name).Notef(first.First, "that clause is here")
		return
	}
	l[v] = c
}

func inVariant(d *front.Directive, pos front.Pos) bool {
	return slices.ContainsFunc(d.Clauses, func(c *front.Clause) bool { return c.Nested != nil && c.Nested.Contains(pos) })
}

func metadirective(u *unit.Reading, d *front.Directive) {
	if len(d.Clauses) == 0 {
		dialect.Reportf(u, dialect.Clang, d.NamePos, "Clang needs a 'when' or 'otherwise' clause on '%s'", d.Name)
	} else if d.Malformed() && d.Faults[0].Kind != front.BadSyntax && !inVariant(d, d.Faults[0].Pos) {
		dialect.Reportf(u, dialect.Clang, d.Faults[0].Pos, "Clang cannot skip this mistake on '%s'", d.Name)
	}
	for c := range clauses.Taken(d) {
		switch variant := c.Nested; {
		case variant == nil || variant.Has("nothing", "error"):
		case variant.Has("metadirective", "begin metadirective"):
			u.Errorf(variant.NamePos, "a variant of a metadirective cannot be another metadirective")
		case variant.Association > front.OnLoop:
			dialect.Reportf(u, dialect.Spec|dialect.GCC, variant.NamePos, "a variant of a metadirective cannot be the declarative '%s'", variant.Name)
		case d.Name == "begin metadirective" && variant.Association == front.Standalone && variant.Name != "":
			u.Errorf(variant.NamePos, "a variant of 'begin metadirective' must enclose code, and '%s' does not", variant.Name)
		}
	}
}
