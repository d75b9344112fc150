package offload

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/passes/calls"
	"github.com/hpcvet/hpcvet/internal/spec/items"
	"github.com/hpcvet/hpcvet/internal/spec/linkname"
	"github.com/hpcvet/hpcvet/passes/regions"
	"github.com/hpcvet/hpcvet/passes/sharing"
	"github.com/hpcvet/hpcvet/passes/unit"
)

func describe(u *unit.Reading) Reading {
	table := sharing.Of(u)
	reading := Reading{Path: u.Path, Model: u.Options.Directives,
		Unsure: u.Incomplete || u.Options.GPU != front.NoModel || u.Stats.SkippedDeclarations > 0}
	readDirectives(u, &reading)
	needed := deviceUses(u)
	record := func(object front.Object, decls []front.Decl) {
		i := slices.IndexFunc(decls, func(d front.Decl) bool { return d.Definition })
		use, used := needed[object]
		if i < 0 && (!used || use == front.NoPos) {
			return
		}
		_, variable := object.(*front.Var)
		symbol := Symbol{Key: linkname.Key(u.Unit, object), Name: object.Declared().QualifiedName(), Variable: variable, OnDevice: used}
		if declaration := table.DeviceDeclaration(object); declaration != nil {
			symbol.OnDevice, symbol.Directive, symbol.Level = true, u.Locate(declaration.Directive.Pos()).Position, levelOf(declaration.Directive)
		} else if i >= 0 && used && u.Options.Directives == front.OpenACC && !variable {
			symbol.Level = "seq" // what an implicit routine directive says
		}
		at := use
		if i >= 0 {
			at = decls[i].Name
		}
		switch place := u.Locate(at); {
		case symbol.Key == "" || place.Doubtful:
		case i >= 0:
			symbol.At = place.Position
			reading.Defined = append(reading.Defined, symbol)
		case place.Origin <= front.ProjectHeader:
			symbol.At = place.Position
			reading.Needed = append(reading.Needed, symbol)
		}
	}
	for _, f := range u.Funcs {
		reading.HasMain = reading.HasMain || f.Name == "main" && f.Parent == nil && f.Defined
		record(f, f.Decls)
		if !f.Defined && reading.DeviceConstruct.Line > 0 && len(calls.Of(u).To(f)) > 0 {
			reading.Called = append(reading.Called, linkname.Key(u.Unit, f))
		}
	}
	for _, v := range u.Vars {
		record(v, v.Decls)
	}
	byKey := func(a, b Symbol) int { return cmp.Compare(a.Key, b.Key) }
	slices.SortStableFunc(reading.Defined, byKey)
	slices.SortStableFunc(reading.Needed, byKey)
	slices.Sort(reading.Called)
	return reading
}

func levelOf(d *front.Directive) string {
	if c := d.Clause("gang", "worker", "vector", "seq"); c != nil && d.Name == "routine" && d.Clause("device_type") == nil {
		return c.Name
	}
	return ""
}

func readDirectives(u *unit.Reading, reading *Reading) {
	if u.Options.UnifiedMemory {
		// Without a place, this meets another file's requirement and demands nothing of others.
		reading.Requires = append(reading.Requires, Requirement{Name: "unified_shared_memory"})
	}
	for _, d := range u.Directives {
		switch {
		case d.Name == "requires":
			for _, c := range d.Clauses {
				reading.Requires = append(reading.Requires, Requirement{c.Name, u.Locate(c.Pos()).Position})
			}
		case strings.HasPrefix(d.Name, "target") && reading.DeviceConstruct.Line == 0:
			reading.DeviceConstruct = u.Locate(d.NamePos).Position
		}
		reading.Unsure = reading.Unsure || d.Malformed()
	}
}

// deviceUses returns what the reading's device code uses, directly or through
// the functions that it has bodies for, with the first use of each.
func deviceUses(u *unit.Reading) map[front.Object]front.Pos {
	if len(u.Directives) == 0 {
		return nil
	}
	table := sharing.Of(u)
	uses := map[front.Object]front.Pos{}
	var queue []*front.Func
	need := func(object front.Object, at front.Pos) {
		first, known := uses[object]
		if !known || first == front.NoPos {
			uses[object] = at
		}
		if f, isFunc := object.(*front.Func); isFunc && !known {
			queue = append(queue, f)
		}
	}
	inFunction, hasVariants := false, items.Variants(u.Unit)
	visit := func(n front.Node) bool {
		if d, ok := n.(*front.Directive); ok && d.Clause("device") != nil && d.Clause("device").Modifier("ancestor") != nil {
			return false
		}
		f := front.Callee(n)
		isDirect := f != nil && !f.Model && !f.Virtual
		if isDirect && !runsElsewhere(table.DeviceDeclaration(f)) && (f.Defined || !hasVariants(f)) {
			need(f, n.Pos())
		}
		if name, ok := n.(*front.Ident); ok {
			// A construct maps a global that has no directive; a function cannot.
			if v := front.VarOf(name); v != nil && !v.Automatic() && (table.DeviceDeclaration(v) != nil || inFunction && u.Options.Directives == front.OpenMP) {
				need(v, n.Pos())
			}
		}
		return true
	}
	for _, r := range regions.Of(u).All {
		if sharing.Offloads(r.Directive) && !r.Func.Templated {
			front.Inspect(r.Directive.Body, visit)
		}
	}
	for _, f := range u.Funcs {
		if declaration := table.DeviceDeclaration(f); declaration != nil && !f.Templated && !runsElsewhere(declaration) {
			need(f, front.NoPos)
		}
	}
	for inFunction = true; len(queue) > 0; queue = queue[1:] {
		front.InspectFunc(queue[0], visit)
	}
	return uses
}

// runsElsewhere reports whether a directive gives the device another function in
// f's place, or none.
func runsElsewhere(declaration *sharing.Declaration) bool {
	if declaration == nil {
		return false
	}
	only := declaration.Directive.Clause("device_type")
	return declaration.Directive.Clause("bind") != nil || only != nil && only.Keyword == "host"
}
