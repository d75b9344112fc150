package scopes

import (
	"slices"
	"strings"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/rules/fixsafety"
	"github.com/hpcvet/hpcvet/internal/rules/listitem"
	"github.com/hpcvet/hpcvet/passes/regions"
	"github.com/hpcvet/hpcvet/passes/sharing"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// CheckDefaultNone advises default(none) on each construct of the model that
// leaves variables to the implicit rules, with the clauses that keep its meaning.
func CheckDefaultNone(u *unit.Reading, model front.Model) {
	if !u.Options.Strict || u.Options.Directives != model {
		return
	}
	for _, r := range regions.Of(u).All {
		d := r.Directive
		if d.Pos().Instance() != 0 || d.Body == nil || d.Malformed() || hasDefault(r) {
			continue
		}
		lists := implicitLists(u, r)
		if len(lists.names) == 0 {
			continue
		}
		f := u.Reportf(unit.Strict, d.NamePos, "'%s' has no default(none), so it is left unsaid how it gets %s", d.Name, enumerate(lists.names))
		if lists.complete && !d.Attribute {
			edit := unit.InsertAfter(d.Header.Last, " "+lists.String())
			if group := d.Clause("device_type"); group != nil && model == front.OpenACC {
				edit = unit.InsertBefore(group.Pos(), lists.String()+" ") // what follows it is for some devices only
			}
			if u.Options.Language == front.Fortran {
				lists.certain = lists.certain && !nearConditional(u, r)
			}
			f.Fix(unit.Safety(lists.certain && fixsafety.SameInEveryBuild(u.Unit, d, lists.vars...)), "add default(none) and the clauses that it needs", edit)
		}
	}
}

// nearConditional reports whether a Fortran procedure has an #if, which may cut through the directive or declare its variables.
func nearConditional(u *unit.Reading, r *regions.Region) bool {
	procedure := front.Span{First: r.Func.Pos, Last: r.Func.Body.Last}
	return slices.ContainsFunc(u.IfGroups, func(g front.IfGroup) bool { return procedure.Contains(g.Chosen.First) })
}

func hasDefault(r *regions.Region) bool {
	for around := range r.Outward() {
		if around.Directive.Clause("default") != nil && (around == r || around.Directive.Name == "data") {
			return true
		}
	}
	return false
}

// lists holds the clauses that say what a construct does implicitly.
type lists struct {
	names   []string
	vars    []*front.Var
	clauses map[string][]string
	// complete is set if a clause is known for each name, and certain if nothing
	// out of sight may need one too.
	complete, certain bool
}

func (l lists) String() string {
	text := "default(none)"
	for _, clause := range []string{"shared", "copy", "firstprivate"} {
		if names := l.clauses[clause]; names != nil {
			text += " " + clause + "(" + strings.Join(names, ", ") + ")"
		}
	}
	return text
}

func implicitLists(u *unit.Reading, r *regions.Region) lists {
	d, table := r.Directive, sharing.Of(u)
	// Compilers differ in what shared means for the target leaf of a combined construct.
	l := lists{clauses: map[string][]string{}, complete: true, certain: !u.Incomplete && !d.Has("target") && allNamesKnown(d.Body) && !hidesCounter(d)}
	seen := map[*front.Var]bool{}
	for i, leaf := range d.Leaves {
		if !takesDefault(d, leaf) {
			continue
		}
		for _, use := range slices.Concat(table.Uses(r), listitem.InnerClauseUses(d, i)) {
			v := use.Var
			s, decided := table.OnLeaf(r, leaf, v)
			if !decided || s.Reason != sharing.Implicit || seen[v] || v.Kind == front.Field {
				continue
			}
			seen[v] = true
			if v.Type.Kind != front.Dependent && listitem.NeedsListing(u.Unit, d.Body, use) == front.NoPos {
				l.certain = l.certain && !v.Model
				continue
			}
			clause := clauseFor(s)
			l.names, l.complete = append(l.names, "'"+v.Name+"'"), l.complete && clause != ""
			l.vars = append(l.vars, v)
			name := v.QualifiedName()
			if v.Fortran != nil { // a use statement may have given it another name
				name = u.Text(front.Span{First: use.Pos, Last: use.Pos})
			}
			l.clauses[clause] = append(l.clauses[clause], name)
			l.certain = l.certain && !strings.Contains(name, "(") && !v.Type.HasForm(front.AssumedSize) && (v.Fortran == nil || strings.EqualFold(name, v.Name))
		}
	}
	return l
}

func takesDefault(d *front.Directive, leaf string) bool {
	if d.Model == front.OpenACC {
		return sharing.Offloads(d) && leaf != "loop"
	}
	return leaf == "parallel" || leaf == "teams" || leaf == "task" || leaf == "taskloop"
}

func clauseFor(s sharing.Sharing) string {
	switch {
	case s.Attribute == sharing.Shared, s.Attribute == sharing.Firstprivate:
		return s.Attribute.String()
	case s.Attribute == sharing.Mapped && s.In:
		return "copy"
	}
	return "" // a pointer, whose extent only the user knows
}

// hidesCounter looks for "taskloop simd" over "for (i = 0; ...)". The last value of
// i is copied out, so GCC wants it listed on the construct around, and Clang does not.
func hidesCounter(d *front.Directive) (found bool) {
	front.Inspect(d, func(n front.Node) bool {
		if inner, ok := n.(*front.Directive); ok && inner.Has("taskloop") && inner.Has("simd") {
			loop, _ := inner.Body.(*front.For)
			if loop != nil {
				_, assigns := loop.Init.(*front.ExprStmt)
				found = found || assigns || inner.Clause("collapse") != nil
			}
		}
		return !found
	})
	return found
}

func allNamesKnown(body front.Stmt) bool {
	known := true
	front.Inspect(body, func(n front.Node) bool {
		switch n := n.(type) {
		case *front.Ident:
			known = known && (n.Object != nil || len(n.Overloads) > 0)
		case *front.BadExpr, *front.BadStmt:
			known = false
		}
		return known
	})
	return known
}

func enumerate(names []string) string {
	const most = 4
	switch {
	case len(names) == 1:
		return names[0]
	case len(names) > most:
		return strings.Join(names[:most-1], ", ") + " and others"
	}
	return strings.Join(names[:len(names)-1], ", ") + " and " + names[len(names)-1]
}
