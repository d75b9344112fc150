// Package dump prints directives: as text, and as the tree that checks see.
package dump

import (
	"fmt"
	"io"
	"strings"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/ir"
	"github.com/hpcvet/hpcvet/internal/passes/buildir"
	"github.com/hpcvet/hpcvet/internal/spec/grammar"
	"github.com/hpcvet/hpcvet/passes/clausewalk"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// Print writes the tree of each directive that the project's files hold, and then the IR of the
// functions in the file itself. The caller must require buildir.Analyzer.
func Print(w io.Writer, u *unit.Reading) {
	for _, d := range u.Directives {
		at := u.Locate(d.First)
		if at.Origin > front.ProjectHeader {
			continue
		}
		instance := ""
		if way := u.Instantiations(d.First); len(way) > 0 {
			instance = " in " + way[0].Name
		}
		text := u.Text(d.Header)
		if !d.Malformed() {
			text = Format(u.Source, d)
		}
		fmt.Fprintf(w, "%s:%d: %s%s: %s\n", at.Path, at.Line, d.Model, instance, text)
		tree{w, u.Unit}.directive(1, d)
	}
	program := buildir.Of(u)
	for _, fn := range u.Funcs {
		if !program.StandsForItself(fn) {
			continue
		}
		if at := u.Locate(fn.Body.Pos()); at.Origin == front.MainFile {
			fmt.Fprintf(w, "%s:%d: ", at.Path, at.Line)
			ir.Print(w, program.Lowered(fn))
		}
	}
}

type tree struct {
	w io.Writer
	*front.Unit
}

func (t tree) line(depth int, text string) {
	fmt.Fprintf(t.w, "%s%s\n", strings.Repeat("  ", depth), text)
}

func (t tree) directive(depth int, d *front.Directive) {
	if len(d.Leaves) > 1 {
		t.line(depth, "leaves: "+strings.Join(d.Leaves, ", "))
	}
	for _, fault := range d.Faults {
		t.line(depth, "malformed: "+fault.Message)
	}
	for _, object := range d.Decls {
		t.line(depth, "applies to "+object.Declared().QualifiedName())
	}
	if d.Arg != nil {
		t.clause(depth, d, d.Arg, "argument")
	}
	for _, c := range d.Clauses {
		title := "clause " + c.Name
		switch {
		case c.Misplaced:
			title += ", which the directive does not take"
		case len(d.Leaves) > 1:
			title += " on " + strings.Join(grammar.LeavesOf(d, c), ", ")
		}
		if c.DeviceType != nil {
			title += ", after " + t.Text(c.DeviceType)
		}
		t.clause(depth, d, c, title)
	}
}

func (t tree) clause(depth int, d *front.Directive, c *front.Clause, title string) {
	t.line(depth, title)
	for part := range clausewalk.Parts(c) {
		t.line(depth+1+part.Depth, join(" ", string(part.Kind), part.Word, t.describe(part)))
		if part.Directive != nil {
			t.directive(depth+2+part.Depth, part.Directive)
		}
	}
	for _, effect := range clausewalk.Implied(t.Unit, d, c) {
		how := effect.How
		if effect.Func != nil {
			how += ", by " + effect.Func.QualifiedName()
		}
		if effect.Code != nil {
			how += " " + t.Text(effect.Code)
		}
		t.line(depth+1, join(": ", fmt.Sprintf("=> %s %s %s", effect.Leaf, effect.Action, t.Text(effect.Expr)), how))
	}
}

// describe returns a part's expression, type and value.
func (t tree) describe(part clausewalk.Part) string {
	switch {
	case part.Var != nil:
		return "(" + part.Var.Type.String() + ")"
	case part.Type != nil:
		return part.Type.String()
	case part.Expr == nil:
		return ""
	case !part.Expr.Type().Known():
		return t.Text(part.Expr)
	}
	text, details := t.Text(part.Expr), part.Expr.Type().String()
	if _, section := part.Expr.(*front.Section); section {
		details = "elements of " + details
	} else if n, known := t.Int(part.Expr); known && fmt.Sprint(n) != text {
		details += fmt.Sprintf(", is %d", n)
	}
	return text + " (" + details + ")"
}
