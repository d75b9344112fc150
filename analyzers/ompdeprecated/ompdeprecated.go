// Package ompdeprecated reports deprecated OpenMP syntax, and rewrites it.
package ompdeprecated

import (
	_ "embed"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/rules/clauses"
	"github.com/hpcvet/hpcvet/internal/spec/grammar"
	"github.com/hpcvet/hpcvet/passes/unit"
)

//go:embed doc.md
var doc string

// Analyzer is the check.
var Analyzer = &analysis.Analyzer{
	Name:     "ompdeprecated",
	Doc:      doc,
	Requires: []*analysis.Analyzer{unit.Analyzer},
	Run:      unit.EachIn(check, front.C, front.CXX, front.Fortran),
}

func check(u *unit.Reading) {
	for d := range clauses.Directives(u, front.OpenMP) {
		clauses.Deprecated(u, d, func(f front.Feature, finding *unit.Finding) {
			if edits := rewrite(u, d, f); edits != nil && !d.Malformed() {
				// Each edit keeps its line within fixed form, but two together may not.
				finding.Fix(safety(u, f) && unit.Safety(len(edits) == 1 || !u.Options.FixedForm), "use the current syntax", edits...)
			}
		})
	}
}

// safety allows new syntax only in code that is held to a version which has it.
// Without one, the compilers that must build the code are not known.
func safety(u *unit.Reading, f front.Feature) unit.Safety {
	// A class may have a reduction for - and none for +.
	reducesClass := f.Instead == "+" && (f.Clause == nil || slices.ContainsFunc(f.Clause.Items, func(item front.Expr) bool {
		return !item.Type().Element().IsArithmetic()
	}))
	return unit.Safety(u.Options.OpenMPVersion != 0 && !reducesClass)
}

// rewrite returns the edits that say the same in current syntax, or nil.
func rewrite(u *unit.Reading, d *front.Directive, f front.Feature) []unit.Edit {
	c := f.Clause
	switch f.Name {
	case "source":
		return []unit.Edit{unit.Replace(c.First, c.First, "doacross"), unit.InsertAfter(f.Last, ":")}
	case "sink":
		return []unit.Edit{unit.Replace(c.First, c.First, "doacross")}
	case grammar.SyntaxModifiersNoComma:
		return []unit.Edit{unit.InsertAfter(f.Last, ",")}
	case grammar.SyntaxDestroyLeftEmpty:
		if d.Arg == nil || len(d.Arg.Items) != 1 {
			return nil
		}
		return []unit.Edit{unit.InsertAfter(c.Last, "("+u.Spelled(d.Arg.Items[0])+")")}
	case grammar.SyntaxLinearWrapper:
		return linear(c, f)
	case grammar.SyntaxTraitsAfterName:
		return traits(c)
	case grammar.SyntaxCombinerInArgument:
		// "T : e)" becomes "T) combiner(e)".
		return []unit.Edit{unit.Replace(f.First, f.First, ") combiner(")}
	}
	edits := []unit.Edit{unit.Replace(f.First, f.Last, f.Instead)}
	if f.Kind == front.DirectiveFeature && d.Match != nil && u.Options.Language == front.Fortran {
		// The end directive has the same words, one token further on.
		at := next(d.Match.NamePos, 1+f.First.Token()-d.NamePos.Token())
		edits = append(edits, unit.Replace(at, at, f.Instead))
	}
	return edits
}

// linear turns linear(val(list) : n) into linear(list: val, step(n)).
func linear(c *front.Clause, f front.Feature) []unit.Edit {
	wrapper, step := c.Modifiers[0], c.Modifier("step")
	if len(c.Modifiers) > 2 || len(c.Modifiers) == 2 && (step == nil || !step.Bare) {
		return nil
	}
	edits := []unit.Edit{unit.Replace(f.First, next(f.First, 1), "")}
	if step == nil {
		return append(edits, unit.Replace(next(c.Last, -1), next(c.Last, -1), ": "+wrapper.Name))
	}
	return append(edits, unit.Replace(next(step.First, -2), next(step.First, -1), ": "+wrapper.Name+","),
		unit.InsertBefore(step.First, "step("), unit.InsertBefore(c.Last, ")"))
}

// traits turns uses_allocators(a(t)) into uses_allocators(traits(t): a).
func traits(c *front.Clause) []unit.Edit {
	name, isName := c.Items[0].(*front.Ident)
	if len(c.Items) != 1 || len(c.Modifiers) != 1 || !isName || name.Qualified {
		return nil
	}
	return []unit.Edit{unit.Replace(name.First, name.Last, "traits"), unit.InsertBefore(c.Last, ": "+name.Name)}
}

// next returns the position n tokens after pos.
func next(pos front.Pos, n int) front.Pos { return front.MakePos(pos.Token()+n, pos.Instance()) }
