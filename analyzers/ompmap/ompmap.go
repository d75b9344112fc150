// Package ompmap checks the clauses that put OpenMP variables on a device, and the mappers that they use.
package ompmap

import (
	_ "embed"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/rules/clauses"
	"github.com/hpcvet/hpcvet/internal/rules/dialect"
	"github.com/hpcvet/hpcvet/internal/rules/listitem"
	"github.com/hpcvet/hpcvet/internal/spec/items"
	"github.com/hpcvet/hpcvet/passes/regions"
	"github.com/hpcvet/hpcvet/passes/sharing"
	"github.com/hpcvet/hpcvet/passes/unit"
)

//go:embed doc.md
var doc string

// Analyzer is the check.
var Analyzer = &analysis.Analyzer{
	Name:     "ompmap",
	Doc:      doc,
	Requires: []*analysis.Analyzer{unit.Analyzer, regions.Analyzer, sharing.Analyzer},
	Run:      unit.PerLanguage(check, checkFortran),
}

type checker struct {
	*unit.Reading
	table   *sharing.Table
	version int
	mappers map[string][]*front.Directive
}

func check(u *unit.Reading) {
	k := checker{u, sharing.Of(u), dialect.OpenMPVersion(&u.Options), map[string][]*front.Directive{}}
	for d := range clauses.Directives(u, front.OpenMP) {
		if d.Name == "declare mapper" && d.Arg != nil {
			k.declareMapper(d)
		}
	}
	for d := range clauses.Directives(u, front.OpenMP) {
		if !strings.HasPrefix(d.Name, "target") && d.Name != "declare mapper" {
			continue
		}
		for c := range items.Clauses(d, "map") {
			k.checkMapType(d, c)
		}
		for c, item := range items.Items(d, "map", "to", "from") {
			k.checkMappable(c, item)
			k.checkMapperUse(c, item)
		}
		k.checkDevicePointers(d)
		r := regions.Of(u).Region(d)
		k.checkOverlap(d, r)
		if r != nil && d.Has("target") {
			k.checkImplicit(r)
		}
	}
}

// mapTypes returns the map types that a directive takes in every version.
func mapTypes(d *front.Directive) []string {
	switch d.Name {
	case "target enter data":
		return []string{"to", "alloc"}
	case "target exit data":
		return []string{"from", "release", "delete"}
	}
	return []string{"to", "from", "tofrom", "alloc"}
}

func (k checker) checkMapType(d *front.Directive, c *front.Clause) {
	allowed := mapTypes(d)
	choices := strings.Join(allowed[:len(allowed)-1], ", ") + " or " + allowed[len(allowed)-1]
	kind := c.Modifier("to", "from", "tofrom", "alloc", "release", "delete")
	switch {
	case kind == nil:
		if k.version < 52 && !slices.Contains(allowed, "tofrom") && !c.Malformed {
			k.Errorf(c.Pos(), "before OpenMP 5.2, map on '%s' needs a map type: %s", d.Name, choices)
		}
	case slices.Contains(allowed, kind.Name), kind.Name == "tofrom" && k.version >= 52:
	default:
		// OpenMP 6.0 has one type, storage, for alloc and release.
		storage := k.version >= 60 && (kind.Name == "alloc" || kind.Name == "release")
		lenient := d.Name == "declare mapper" || k.version >= 52 && !slices.Contains(allowed, "tofrom")
		who := dialect.GCC | dialect.If(!storage, dialect.Spec) | dialect.If(!lenient, dialect.Clang)
		dialect.Reportf(k.Reading, who, kind.Pos(), "'%s' does not take the map type %s; it takes %s", d.Name, kind.Name, choices)
	}
}

func (k checker) checkMappable(c *front.Clause, item front.Expr) {
	v := sharing.Base(item)
	_, section := front.Unparen(item).(*front.Section)
	switch {
	case v != nil && (v.ThreadLocal || k.table.Threadprivate(v) != nil):
		k.Errorf(item.Pos(), "'%s' is threadprivate, so it cannot be listed in %s", v.Name, c.Name).Notef(v.Pos, "it is declared here")
	case !section && listitem.IsIncomplete(k.Unit, item.Type()):
		k.Errorf(item.Pos(), "'%s' cannot be mapped, because its type '%s' is incomplete", k.Spelled(item), item.Type())
	}
}

func (k checker) checkImplicit(r *regions.Region) {
	for _, use := range k.table.Uses(r) {
		t := use.Var.Type.NonReference()
		if !listitem.IsIncomplete(k.Unit, t) {
			continue
		}
		if s, _ := k.table.OnDevice(r, use.Var); s.Attribute == sharing.Mapped && s.Reason == sharing.Implicit {
			k.Errorf(use.Pos, "'%s' is used in a target region, but cannot be mapped, because its type '%s' is incomplete", use.Var.Name, t).
				Notef(r.Directive.Pos(), "the region starts here")
		}
	}
}

func (k checker) checkDevicePointers(d *front.Directive) {
	var used map[*front.Var]front.Expr
	for c, item := range items.Items(d, "use_device_ptr", "use_device_addr", "is_device_ptr") {
		v, t := front.VarOf(item), item.Type()
		switch {
		case v == nil || !t.Known():
		case c.Name == "use_device_ptr" && t.Kind != front.Pointer, c.Name == "is_device_ptr" && t.Kind != front.Pointer && t.Kind != front.Array:
			instead := "use_device_addr"
			if c.Name == "is_device_ptr" {
				instead = "has_device_addr"
			}
			k.Errorf(item.Pos(), "%s needs a pointer, but '%s' has type '%s'; %s takes any variable", c.Name, v.Name, t, instead)
		case c.Name == "is_device_ptr":
		case used[v] != nil:
			dialect.Reportf(k.Reading, dialect.Spec|dialect.GCC, item.Pos(), "the device address of '%s' is asked for twice", v.Name).Notef(used[v].Pos(), "it is first listed here")
		default:
			if used == nil {
				used = map[*front.Var]front.Expr{}
			}
			used[v] = item
		}
	}
}

func mapperName(m *front.Modifier) string {
	if m == nil {
		return "default"
	}
	return m.Name
}

func (k checker) declareMapper(d *front.Directive) {
	name := mapperName(d.Arg.WithRole(front.RoleName))
	variable := d.Arg.WithRole(front.RoleVariable)
	earlier := k.mappers[name]
	k.mappers[name] = append(earlier, d)
	if variable == nil || variable.Var == nil || !variable.Var.Type.Known() {
		return
	}
	t := variable.Var.Type
	if t.Kind != front.Record {
		k.Errorf(variable.Pos(), "a mapper needs a struct, class or union, but '%s' has type '%s'", variable.Name, t)
		return
	}
	for _, other := range earlier {
		if len(other.Arg.Types) > 0 && front.Identical(other.Arg.Types[0], t) && items.SameScope(other, d) {
			k.Errorf(d.Arg.Pos(), "the mapper '%s' is declared twice for '%s' in one scope", name, t).Notef(other.Arg.Pos(), "it is first declared here")
			return
		}
	}
	mapsIt := d.Malformed() || d.Clause("map") == nil
	for c := range items.Clauses(d, "map") {
		for _, item := range c.Items {
			v := sharing.Base(item)
			mapsIt = mapsIt || v == nil || v == variable.Var
			if v != nil && v != variable.Var {
				dialect.Reportf(k.Reading, dialect.Clang, item.Pos(), "a mapper can map only its own variable '%s', not '%s'", variable.Name, v.Name)
			}
		}
	}
	if !mapsIt {
		dialect.Reportf(k.Reading, dialect.Spec|dialect.GCC, variable.Pos(), "the mapper maps no part of its variable '%s'", variable.Name)
	}
}

func (k checker) checkMapperUse(c *front.Clause, item front.Expr) {
	use := c.Modifier("mapper")
	t := item.Type().Element()
	if use == nil || len(use.Parts) == 0 || use.Parts[0].Name == "default" || !t.Known() {
		return
	}
	name := use.Parts[0].Name
	if t.Kind != front.Record {
		k.Errorf(item.Pos(), "the mapper '%s' cannot map '%s': its type '%s' is no struct, class or union", name, k.Spelled(item), t)
		return
	}
	serves := func(d *front.Directive) bool {
		return items.Visible(d, item.Pos()) && (len(d.Arg.Types) == 0 || items.MayServe(d.Arg.Types[0], t))
	}
	if !k.Incomplete && !slices.ContainsFunc(k.mappers[name], serves) {
		k.Errorf(item.Pos(), "no declare mapper directive provides '%s' for '%s', the type of '%s'", name, t.Unqualified(), k.Spelled(item))
	}
}
