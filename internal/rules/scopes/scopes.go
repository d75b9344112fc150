// Package scopes describes, for people, what each OpenMP or OpenACC region does
// with each of its variables.
package scopes

import (
	"fmt"
	"io"
	"iter"
	"slices"
	"text/tabwriter"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/engine/effects"
	"github.com/hpcvet/hpcvet/internal/passes/buildir"
	"github.com/hpcvet/hpcvet/internal/spec/items"
	"github.com/hpcvet/hpcvet/passes/regions"
	"github.com/hpcvet/hpcvet/passes/sharing"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// Requires lists the passes that this package needs.
var Requires = []*analysis.Analyzer{unit.Analyzer, regions.Analyzer, sharing.Analyzer, buildir.Analyzer}

// Row describes one variable in one region.
type Row struct {
	Var     *front.Var
	Sharing string // "shared", "reduction(+)"
	Mapping string // how it gets to the device; "" unless the region moves data
	Reason  string
	Use     string // "read", "written", "read and written", ...
}

// Print writes a table for each region of the reading's own files.
func Print(w io.Writer, u *unit.Reading) {
	for r := range Described(u) {
		d := r.Directive
		at := u.Locate(d.Pos())
		fmt.Fprintf(w, "%s:%d: %s, in %s\n", at.Path, at.Line, d.Name, r.Func.QualifiedName())
		printRows(w, Rows(u, r))
		fmt.Fprintln(w)
	}
}

// Described yields the regions of the reading's own files that have a table.
func Described(u *unit.Reading) iter.Seq[*regions.Region] {
	return func(yield func(*regions.Region) bool) {
		for _, r := range regions.Of(u).All {
			d := r.Directive
			hasNone := d.Body == nil || u.Locate(d.Pos()).Origin > front.ProjectHeader || r.Func.Templated && hasInstances(u, r.Func)
			if !hasNone && !yield(r) {
				return
			}
		}
	}
}

func hasInstances(u *unit.Reading, pattern *front.Func) bool {
	return slices.ContainsFunc(regions.Of(u).Funcs, func(f *front.Func) bool { return f.Pattern == pattern })
}

func printRows(w io.Writer, rows []Row) {
	if len(rows) == 0 {
		fmt.Fprintln(w, "  no variables")
		return
	}
	mapped := slices.ContainsFunc(rows, func(row Row) bool { return row.Mapping != "" })
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	line := func(name, attribute, mapping, use, reason string) {
		if mapped {
			attribute += "\t" + mapping
		}
		fmt.Fprintf(table, "  %s\t%s\t%s\t%s\n", name, attribute, use, reason)
	}
	line("variable", "sharing", "on the device", "use", "reason")
	for _, row := range rows {
		line(row.Var.Name, row.Sharing, row.Mapping, row.Use, row.Reason)
	}
	table.Flush()
}

// Rows describes the variables that r lists, uses or declares, in that order.
func Rows(u *unit.Reading, r *regions.Region) []Row {
	var vars []*front.Var
	seen := map[*front.Var]bool{}
	add := func(v *front.Var) {
		if v != nil && v.Name != "" && !seen[v] {
			seen[v] = true
			vars = append(vars, v)
		}
	}
	for _, item := range items.Items(r.Directive) {
		for _, v := range sharing.Variables(item) {
			add(v)
		}
	}
	if !onlyMovesData(r.Directive) {
		for _, use := range sharing.Of(u).Uses(r) {
			add(use.Var)
		}
		eachDeclared(r.Directive.Body, add)
	}
	uses := usesIn(u, r)
	rows := make([]Row, len(vars))
	for i, v := range vars {
		rows[i] = describe(u, r, v, uses[v])
	}
	return rows
}

func onlyMovesData(d *front.Directive) bool { return d.Name == "data" || d.Name == "target data" }

// eachDeclared visits the variables that body declares outside its own directives.
func eachDeclared(body front.Stmt, visit func(*front.Var)) {
	front.Inspect(body, func(n front.Node) bool {
		if decl, ok := n.(*front.DeclStmt); ok {
			for _, v := range decl.Vars {
				visit(v)
			}
		}
		if block, ok := n.(*front.Scoped); ok && block.Keyword == "block" {
			for _, v := range block.Vars {
				visit(v)
			}
		}
		_, inner := n.(*front.Directive)
		return !inner
	})
}

// Describe describes one variable in the body of r.
func Describe(u *unit.Reading, r *regions.Region, v *front.Var) Row {
	return describe(u, r, v, usesIn(u, r)[v])
}

// kinds is what a region does to a variable itself, and to what it points to.
type kinds struct{ direct, indirect effects.Use }

func usesIn(u *unit.Reading, r *regions.Region) map[*front.Var]kinds {
	uses := map[*front.Var]kinds{}
	if program, body := buildir.Of(u), r.Directive.Body; body != nil && program.HasBody(r.Func) {
		for v, use := range program.Variables(program.Lowered(r.Func), front.Span{First: body.Pos(), Last: body.End()}) {
			uses[v] = kinds{use & effects.Direct, use >> 3}
		}
	}
	return uses
}

func (k kinds) String() string {
	switch {
	case k.indirect == 0:
		return verb(k.direct)
	case k.direct&^effects.Reads == 0:
		return "data " + verb(k.indirect)
	}
	return verb(k.direct) + "; data " + verb(k.indirect)
}

func verb(kind effects.Use) string {
	switch {
	case kind&(effects.Reads|effects.Writes) == effects.Reads|effects.Writes:
		return "read and written"
	case kind&effects.Writes != 0:
		return "written"
	case kind&effects.Escapes != 0:
		return "passed on"
	case kind&effects.Reads != 0:
		return "read"
	}
	return "not used"
}

func describe(u *unit.Reading, r *regions.Region, v *front.Var, use kinds) Row {
	table := sharing.Of(u)
	s := table.In(r, v)
	row := Row{Var: v, Sharing: s.Attribute.String(), Use: use.String(), Reason: reason(u, r, s)}
	if s.Attribute == sharing.Reduction {
		row.Sharing += "(" + items.Operator(s.Clause) + ")"
	}
	if device, offloads := table.OnDevice(r, v); offloads && !s.Local {
		row.Mapping = mapping(u, device)
		if device.Attribute == sharing.Mapped && s.Attribute == sharing.Mapped {
			row.Sharing = sharing.Shared.String()
		} else if device.Why != s.Why {
			row.Reason += "; " + reason(u, r, device)
		}
	} else if listed, ok := onDataConstruct(r.Directive, v); ok {
		row.Sharing, row.Mapping, row.Reason = "-", mapping(u, listed), reason(u, r, listed)
	}
	return row
}

// onDataConstruct returns what a construct that only moves data does with v.
func onDataConstruct(d *front.Directive, v *front.Var) (s sharing.Sharing, ok bool) {
	if !onlyMovesData(d) {
		return s, false
	}
	for c, item := range items.Items(d, "map", "copy", "copyin", "copyout", "create", "present", "no_create") {
		if sharing.Base(item) != v {
			continue
		}
		if !ok {
			s, ok = sharing.Sharing{Attribute: sharing.Mapped, Reason: sharing.Explicit, Why: "listed in " + c.Name, Clause: c, Item: item}, true
		}
		in, out := sharing.Transfers(d, c)
		s.In, s.Out = s.In || in, s.Out || out
	}
	return s, ok
}

func reason(u *unit.Reading, r *regions.Region, s sharing.Sharing) string {
	if s.Attribute == sharing.Unknown {
		return s.Why
	}
	text := s.Reason.String() + ": " + s.Why
	if s.Region != nil && s.Region != r {
		text += fmt.Sprintf(" (%s, line %d)", s.Region.Directive.Name, u.Locate(s.Region.Directive.Pos()).Line)
	}
	return text
}

func mapping(u *unit.Reading, s sharing.Sharing) string {
	text := s.Attribute.String()
	switch {
	case s.In && s.Out:
		text = "copied in and out"
	case s.In:
		text = "copied in"
	case s.Out:
		text = "copied out"
	case s.Attribute == sharing.Mapped:
		text = "not copied"
	}
	if s.Item != nil && front.VarOf(s.Item) == nil {
		text += ": " + u.Text(s.Item)
	}
	return text
}
