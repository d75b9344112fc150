package ompsharing

import (
	"fmt"
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/rules/clauses"
	"github.com/hpcvet/hpcvet/internal/rules/construct"
	"github.com/hpcvet/hpcvet/internal/rules/dialect"
	"github.com/hpcvet/hpcvet/internal/rules/fortranitem"
	"github.com/hpcvet/hpcvet/internal/rules/listitem"
	"github.com/hpcvet/hpcvet/internal/spec/items"
	"github.com/hpcvet/hpcvet/passes/regions"
	"github.com/hpcvet/hpcvet/passes/sharing"
	"github.com/hpcvet/hpcvet/passes/unit"
)

func checkFortran(u *unit.Reading) {
	if u.Options.Directives != front.OpenMP {
		return
	}
	for _, d := range u.Directives {
		if d.Name == "threadprivate" {
			fortranThreadprivate(u, d)
		}
	}
	for _, r := range regions.Of(u).All {
		fortranRepeats(u, r.Directive)
		fortranCommons(u, r)
		if final := r.Directive.Clause("final"); final != nil {
			clauses.Conflict(u, dialect.Flang, r.Directive.Clause("detach"), final, "Flang does not take 'final' beside 'detach'")
		}
		for v := range fortranitem.Whole(r.Directive) {
			fortranListed(u, r, v)
		}
		for c, item := range fortranitem.Each(r.Directive, "reduction", "in_reduction", "task_reduction") {
			if v := front.BaseVar(item); v != nil && fortranitem.FormOf(item) == fortranitem.Element {
				fortranListed(u, r, fortranitem.Listed{Var: v, Clause: c, Item: item})
			}
		}
		fortranUnlisted(u, r)
		fortranUntied(u, r)
	}
}

func fortranThreadprivate(u *unit.Reading, d *front.Directive) {
	for v := range fortranitem.Whole(d) {
		fortranitem.CheckStatic(u, d, v)
	}
}

// fortranCommons reports a common block that a clause names, and that another scope than the directive's declares.
func fortranCommons(u *unit.Reading, r *regions.Region) {
	for _, item := range fortranitem.Each(r.Directive) {
		name, _ := item.(*front.Ident)
		if fortranitem.FormOf(item) != fortranitem.Common {
			continue
		}
		inBlock := false
		front.Inspect(r.Func.Body, func(n front.Node) bool {
			holds := front.Span{First: n.Pos(), Last: n.End()}.Contains(item.Pos())
			scoped, ok := n.(*front.Scoped)
			inBlock = inBlock || holds && ok && scoped.Keyword == "block"
			return holds
		})
		if _, ofModule := name.Object.Declared().Parent.(*front.Namespace); inBlock || name.Object.Declared().Parent != front.Object(r.Func) {
			dialect.Reportf(u, dialect.OnlyGFortran|dialect.If(!ofModule, dialect.Flang), item.Pos(),
				"the common block '/%s/' must be declared in the scope of the directive that names it", name.Name)
		}
	}
}

// inNamelist reports whether v, or a variable that shares its storage, is in a namelist.
func inNamelist(v *front.Var) bool {
	return v.Has(front.InNamelist) || slices.ContainsFunc(slices.Concat(v.Fortran.Equivalences...), func(other front.Expr) bool {
		return front.BaseVar(other).Has(front.InNamelist)
	})
}

func sharesData(clause string) bool {
	return items.Privatises(clause) || clause == "shared" || clause == "detach"
}

// fortranRepeats reports a variable that two clauses of a directive give an attribute.
func fortranRepeats(u *unit.Reading, d *front.Directive) {
	earlier := map[*front.Var][]fortranitem.Listed{}
	for v := range fortranitem.Whole(d) {
		for _, first := range earlier[v.Var] {
			if who := fortranClash(d, first.Clause.Name, v.Clause.Name); who != dialect.Nobody {
				message := fmt.Sprintf("'%s' cannot be in both '%s' and '%s'", v.Name, first.Clause.Written, v.Clause.Written)
				if first.Clause.Name == v.Clause.Name {
					message = fmt.Sprintf("'%s' is listed in '%s' twice", v.Name, v.Clause.Written)
				}
				dialect.Reportf(u, who, v.Item.Pos(), "%s", message).Notef(first.Item.Pos(), "it is first listed here")
				break
			}
		}
		if len(earlier[v.Var]) < 8 {
			earlier[v.Var] = append(earlier[v.Var], v)
		}
	}
}

func fortranClash(d *front.Directive, a, b string) dialect.Objectors {
	pair := func(x string, others ...string) bool {
		return a == x && slices.Contains(others, b) || b == x && slices.Contains(others, a)
	}
	switch {
	case pair("firstprivate", "lastprivate"):
		return dialect.If(d.Has("distribute"), dialect.OnlyFlang|dialect.If(!d.Has("for", "simd"), dialect.GFortran))
	case pair("in_reduction", "reduction", "task_reduction"):
		return dialect.OnlyGFortran
	case sharesData(a) && sharesData(b), pair("copyprivate", "private", "firstprivate", "copyprivate"):
		return dialect.All
	case pair("is_device_ptr", "private", "firstprivate", "has_device_addr"), pair("has_device_addr", "private", "firstprivate"),
		pair("use_device_addr", "use_device_addr"), pair("use_device_ptr", "use_device_ptr"):
		return dialect.All
	case pair("map", "private", "firstprivate") && d.Name == "target":
		return dialect.All
	case pair("map", "firstprivate") && d.Name == "target simd":
		return dialect.All
	}
	return dialect.Nobody
}

func fortranListed(u *unit.Reading, r *regions.Region, v fortranitem.Listed) {
	d, clause, table := r.Directive, v.Clause.Name, sharing.Of(u)
	complain := func(who dialect.Objectors, why string) {
		dialect.Reportf(u, who, v.Item.Pos(), "'%s' %s, so it cannot be in '%s'", v.Name, why, v.Clause.Written)
	}
	threadprivate := table.Threadprivate(v.Var) != nil
	unchangeable := fortranitem.Unchangeable(v.Var, r.Func)
	switch {
	case clause == "copyin":
		if !threadprivate && !fortranitem.MayBeDeclared(u.Unit, v.Var) {
			complain(dialect.All, "is not threadprivate")
		}
	case clause == "copyprivate":
		if !threadprivate && fortranSharedAround(u, r, v.Var) {
			complain(dialect.All, "is shared by the threads")
		} else if v.Type.HasForm(front.AssumedShape) && r.Parent == nil {
			complain(dialect.Flang, "has an assumed shape, which Flang takes to mean that it is shared")
		} else if v.Has(front.IsPointer) && unchangeable != "" {
			complain(dialect.All, unchangeable)
		}
	case threadprivate && (sharesData(clause) || clause == "map" || clause == "to" || clause == "from"):
		complain(dialect.All, "is threadprivate")
	case threadprivate && clause == "depend":
		complain(dialect.Flang, "is threadprivate")
	case !items.Privatises(clause) || d.Name == "declare simd":
	case inNamelist(v.Var):
		complain(dialect.InFortran(clause != "linear", !items.Reduces(clause)), "is in a namelist")
	case v.Has(front.InStatementFunction) && !items.Reduces(clause):
		complain(dialect.OnlyFlang, "is used by a statement function")
	case v.Has(front.IsPointer) && items.Reduces(clause) && u.Options.Compiler == front.GFortran:
		complain(dialect.GFortran, "is a pointer")
	case v.Fortran.CrayPointer != nil:
		complain(dialect.All, "is a Cray pointee")
	case v.Fortran.Selector != nil:
		complain(dialect.All, "is an associate name")
	case unchangeable != "" && clause != "firstprivate":
		pointer := v.Has(front.IsPointer)
		complain(dialect.InFortran(items.Reduces(clause) || clause == "private" && pointer || clause == "lastprivate" && !pointer, pointer), unchangeable)
	case clause == "linear" && d.Has("distribute") && r.Nest.Loop(v.Var) == nil:
		complain(dialect.All, "is not the counter of the '"+d.Name+"' loop")
	case clause != "private" && clause != "linear":
		fortranOuter(u, r, v)
	}
}

// fortranSharedAround reports whether the team around r surely shares v.
func fortranSharedAround(u *unit.Reading, r *regions.Region, v *front.Var) bool {
	if fortranitem.MayBeDeclared(u.Unit, v) {
		return false
	}
	s := sharing.Of(u).In(r.Parent, v)
	return s.Attribute == sharing.Shared && (s.Region == nil || !s.Region.Directive.Malformed())
}

// fortranOuter reports what a worksharing construct copies or reduces, although the team does not share it.
func fortranOuter(u *unit.Reading, r *regions.Region, v fortranitem.Listed) {
	d := r.Directive
	team := "parallel"
	switch construct.First(d) {
	case "distribute":
		if team = "teams"; items.Reduces(v.Clause.Name) {
			return // the reduction belongs to an inner leaf
		}
	case "for", "sections", "single", "scope":
	case "task", "taskloop":
		if outer := sharing.Of(u).In(r.Parent, v.Var); v.Clause.Name == "firstprivate" && outer.Attribute == sharing.Reduction && outer.Leaf == "parallel" {
			construct.Note(dialect.Reportf(u, dialect.OnlyFlang, v.Item.Pos(), "'%s' is reduced by the enclosing '%s', so a task cannot have it in 'firstprivate'",
				v.Name, outer.Region.Directive.Name), outer.Region.Directive)
		}
		return
	default:
		return
	}
	outer := sharing.Of(u).In(r.Parent, v.Var)
	if outer.Region == nil || outer.Leaf != team || !outer.Attribute.Copies() || outer.Attribute == sharing.Threadprivate {
		return
	}
	who := dialect.OnlyGFortran | dialect.If(outer.Reason == sharing.Explicit, dialect.Flang)
	if version := u.Options.OpenMPVersion; items.Reduces(v.Clause.Name) && (version == 0 || version >= 60) {
		who &^= dialect.Spec // OpenMP 6.0 reduces private variables too
	}
	if outer.Reason == sharing.Predetermined && !outer.Local {
		who = dialect.Nobody // a counter that is lastprivate here, and private only for another loop's sake
	}
	finding := dialect.Reportf(u, who, v.Item.Pos(), "'%s' is %s in the enclosing '%s', but must be shared there to be in '%s' here",
		v.Name, outer.Attribute, outer.Region.Directive.Name, v.Clause.Written)
	construct.Note(finding, outer.Region.Directive)
}

// fortranUnlisted reports the variables that default(none) or defaultmap(none) wants listed.
func fortranUnlisted(u *unit.Reading, r *regions.Region) {
	d, table := r.Directive, sharing.Of(u)
	if d.Malformed() || !slices.ContainsFunc(d.Clauses, func(c *front.Clause) bool { return c.Keyword == "none" }) {
		return
	}
	reported := map[*front.Var]bool{}
	for i, leaf := range d.Leaves {
		for _, use := range slices.Concat(table.Uses(r), listitem.InnerClauseUses(d, i)) {
			s, _ := table.OnLeaf(r, leaf, use.Var)
			if s.Attribute != sharing.Unlisted || reported[use.Var] || use.Var.Constexpr || fortranitem.MayBeDeclared(u.Unit, use.Var) {
				continue
			}
			reported[use.Var] = true
			who := dialect.All &^ dialect.If(d.Header.Contains(use.Pos) || use.Var.Has(front.ConstructEntity), dialect.Flang)
			dialect.Reportf(u, who, use.Pos, "'%s' must be listed in a clause of '%s', which has %s", use.Var.Name, d.Name, s.Why).
				Notef(s.Clause.First, "that clause is here")
		}
	}
}

// fortranUntied reports the threadprivate variables of a task that may change its thread.
func fortranUntied(u *unit.Reading, r *regions.Region) {
	untied := r.Directive.Clause("untied")
	if untied == nil {
		return
	}
	front.Inspect(r.Directive.Body, func(n front.Node) bool {
		if id, ok := n.(*front.Ident); ok && front.VarOf(id) != nil && sharing.Of(u).Threadprivate(front.VarOf(id)) != nil {
			dialect.Reportf(u, dialect.OnlyFlang, id.First, "an untied task may change its thread, so it cannot use the threadprivate '%s'", id.Name).
				Notef(untied.First, "the task is untied here")
		}
		return true
	})
}
