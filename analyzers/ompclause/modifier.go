package ompclause

import (
	"slices"
	"strings"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/rules/clauses"
	"github.com/hpcvet/hpcvet/internal/rules/dialect"
	"github.com/hpcvet/hpcvet/internal/spec/grammar"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// modifiers checks that the modifiers of c go with each other and with d.
func modifiers(u *unit.Reading, d *front.Directive, c *front.Clause) {
	if c.Modifiers == nil && c.Name != "init" {
		return
	}
	spec := grammar.ClauseOf(d, c)
	directiveModifier(u, d, c)
	switch c.Name {
	case "uses_allocators": // each allocator has its own
	case "init":
		if d.Name == "interop" {
			interopTypes(u, c, c.Modifiers)
		} else if c.Modifiers == nil && !c.Malformed {
			u.Errorf(c.First, "'init' on 'depobj' needs a dependence type with a locator, as in 'init(in(x): object)'")
		}
	case "append_args":
		for _, interop := range c.Modifiers {
			interopTypes(u, c, interop.Parts)
		}
	default:
		deletes := grammar.DeleteModifier(c)
		clauses.Modifiers(u, spec, c, slices.DeleteFunc(slices.Clone(c.Modifiers), func(m *front.Modifier) bool { return m == deletes }), dialect.All)
		shortForm(u, spec, c)
	}
	switch c.Name {
	case "reduction":
		reductionKind(u, d, c)
	case "lastprivate":
		if m := c.Modifier("conditional"); m != nil && d.Has("distribute", "taskloop") {
			dialect.Reportf(u, dialect.All&^dialect.Spec|dialect.If(u.Options.Language == front.Fortran, dialect.Spec), m.First,
				"a 'conditional' lastprivate is not available on '%s'", d.Name)
		}
	case "linear":
		if m := c.Modifier("ref", "uval"); m != nil && u.Options.Language == front.C {
			u.Errorf(m.First, "'%s' is for references, which C does not have", m.Name)
		} else if m != nil && d.Name != "declare simd" {
			dialect.Reportf(u, dialect.All&^dialect.Clang, m.First, "'%s' in 'linear' is only for 'declare simd'", m.Name)
		} else if m := c.Modifier("val"); m != nil && m.Bare && d.Name != "declare simd" {
			dialect.Reportf(u, dialect.GCC, m.First, "GCC takes 'val(...)' in 'linear' only on 'declare simd'")
		}
	case "device":
		if m := c.Modifier("ancestor", "device_num"); m != nil && !d.Has("target") {
			who := dialect.If(m.Name == "ancestor", dialect.All) | dialect.Clang
			dialect.Reportf(u, who, m.First, "'%s' in 'device' is only for 'target'", m.Name)
		}
	case "depend":
		dependenceType(u, d, c)
	}
}

// directiveModifier checks that a clause is meant for a leaf that d has, and that takes it.
func directiveModifier(u *unit.Reading, d *front.Directive, c *front.Clause) {
	named := c.WithRole(front.RoleDirective)
	if named == nil || named.Name == d.Name {
		return
	}
	leaves := []string{named.Name}
	if grammar.Of(d.Model).Directive(named.Name) == nil {
		leaves = strings.Fields(named.Name)
	}
	switch {
	case slices.ContainsFunc(leaves, func(leaf string) bool { return !d.Has(leaf) }):
		u.Errorf(named.First, "'%s' is meant for '%s', which is no part of '%s'", c.Name, named.Name, d.Name)
	case grammar.Of(d.Model).Takes(leaves, c.Name) == nil:
		u.Errorf(named.First, "'%s' is meant for '%s', which does not take it", c.Name, named.Name)
	}
}

// shortForm checks that a modifier written as a bare expression stands alone.
func shortForm(u *unit.Reading, spec *grammar.ClauseSpec, c *front.Clause) {
	short := c.Modifier(spec.Short)
	if short == nil || !short.Bare {
		return
	}
	// Flang makes no exception for the older linear(val(x): 2).
	wrapped := u.Options.Compiler == front.Flang && !clauses.Before(u, 52) && u.Options.OpenMPVersion != 0
	for _, m := range c.Modifiers {
		if (!m.Bare || wrapped) && m.Role == "" && m.Name != short.Name {
			u.Errorf(short.First, "beside '%s', this value must be written as '%s(...)'", m.Name, short.Name)
			return
		}
	}
}

func interopTypes(u *unit.Reading, c *front.Clause, modifiers []*front.Modifier) {
	// Clang only warns about a repeated one.
	clauses.Modifiers(u, grammar.Of(front.OpenMP).Clause("init", "interop"), c, modifiers, dialect.Spec|dialect.GCC)
	typed := slices.ContainsFunc(modifiers, func(m *front.Modifier) bool { return m.Name == "target" || m.Name == "targetsync" })
	if !typed && !c.Malformed {
		u.Errorf(c.First, "'%s' needs the modifier 'target' or 'targetsync'", c.Name)
	}
}

func reductionKind(u *unit.Reading, d *front.Directive, c *front.Clause) {
	if m := c.Modifier("task"); m != nil {
		team := d.Has("parallel", "for", "sections", "scope")
		if !team || d.Has("simd", "loop", "taskloop") {
			dialect.Reportf(u, dialect.All&^dialect.If(team && !d.Has("simd"), dialect.Clang), m.First,
				"a 'task' reduction needs a parallel or worksharing construct without 'simd', 'loop' or 'taskloop', not '%s'", d.Name)
		} else if d.Name == "scope" {
			dialect.Reportf(u, dialect.Clang, m.First, "Clang has no 'task' reduction on 'scope'")
		}
	}
	if m := c.Modifier("inscan"); m != nil && (!d.Has("for", "simd") || d.Has("distribute", "taskloop", "target")) {
		u.Errorf(m.First, "an 'inscan' reduction needs '%s' or 'simd', alone or with 'parallel', not '%s'", grammar.Spell("for", u.Options.Language), d.Name)
	}
}

func dependenceType(u *unit.Reading, d *front.Directive, c *front.Clause) {
	m := c.Modifier("in", "out", "inout", "mutexinoutset", "inoutset", "depobj", "source", "sink")
	if m == nil {
		return
	}
	switch crossIteration := m.Name == "source" || m.Name == "sink"; {
	case crossIteration != (d.Name == "ordered"),
		d.Name == "depobj" && m.Name == "depobj",
		d.Name == "taskwait" && m.Name == "mutexinoutset":
		u.Errorf(m.First, "'%s' does not take the dependence type '%s'", d.Name, m.Name)
	case crossIteration && c.Modifier("iterator") != nil:
		u.Errorf(m.First, "'%s' cannot go with an iterator", m.Name)
	}
}
