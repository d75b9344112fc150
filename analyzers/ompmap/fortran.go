package ompmap

import (
	"slices"
	"strings"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/rules/clauses"
	"github.com/hpcvet/hpcvet/internal/rules/fortranitem"
	"github.com/hpcvet/hpcvet/internal/spec/grammar"
	"github.com/hpcvet/hpcvet/passes/unit"
)

func checkFortran(u *unit.Reading) {
	for d := range clauses.Directives(u, front.OpenMP) {
		for c := range clauses.Taken(d, "map", "to", "from") {
			fortranMapType(u, d, c)
			if m := c.Modifier("mapper"); m != nil && len(m.Parts) == 1 {
				fortranMapper(u, m.Parts[0])
			}
		}
		if d.Name == "declare mapper" && d.Arg != nil && len(d.Arg.Types) == 1 {
			fortranMapperType(u, d, d.Arg.Types[0])
		}
		moved := map[*front.Var]*front.Clause{}
		for v := range fortranitem.Whole(d, "to", "from") {
			if first := moved[v.Var]; first != nil && first.Name != v.Clause.Name && d.Name == "target update" {
				u.Errorf(v.Item.Pos(), "'%s' cannot be in both 'to' and 'from'", v.Name).Notef(first.First, "the other clause is here")
			}
			moved[v.Var] = v.Clause
		}
	}
}

func fortranMapType(u *unit.Reading, d *front.Directive, c *front.Clause) {
	kind := c.Modifier("to", "from", "tofrom", "alloc", "release", "delete")
	if c.Name != "map" || kind == nil || grammar.DeleteModifier(c) != nil {
		return
	}
	allowed := mapTypes(d)
	// From 5.2 on, tofrom stands for whichever way the directive copies.
	if !slices.Contains(allowed, kind.Name) && (kind.Name != "tofrom" || clauses.Before(u, 52)) {
		u.Errorf(kind.First, "'%s' does not take the map type '%s'; it takes %s", d.Name, kind.Name, strings.Join(allowed, ", "))
	}
}

func fortranMapper(u *unit.Reading, name *front.Modifier) {
	declares := func(d *front.Directive) bool {
		if d.Name != "declare mapper" || d.Arg == nil {
			return false
		}
		declared := d.Arg.WithRole(front.RoleName)
		_, inModule := d.Parent.(*front.Namespace) // whose users may rename it
		return inModule || d.Malformed() || declared != nil && declared.Name == name.Name
	}
	unseen := u.Incomplete || len(u.MissingModules) > 0 || u.LeftOut("$"+name.Name)
	if name.Name != "default" && !unseen && !slices.ContainsFunc(slices.Concat(u.Imported, u.Directives), declares) {
		u.Errorf(name.First, "no 'declare mapper' declares '%s'", name.Name)
	}
}

func fortranMapperType(u *unit.Reading, d *front.Directive, t *front.Type) {
	switch {
	case t.Known() && t.Kind != front.Record:
		u.Errorf(d.Arg.First, "a mapper is for a derived type, not for '%s'", t)
	case t.Kind == front.Record && t.Class.Attr("abstract") != nil:
		u.Errorf(d.Arg.First, "a mapper cannot be for the abstract type '%s'", t.Class.Name)
	}
}
