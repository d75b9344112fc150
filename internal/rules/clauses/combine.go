package clauses

import (
	"slices"
	"strings"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/rules/dialect"
	"github.com/hpcvet/hpcvet/internal/spec/grammar"
	"github.com/hpcvet/hpcvet/internal/spelling"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// Misplaced reports the clauses that d does not take.
func Misplaced(u *unit.Reading, d *front.Directive) {
	for _, c := range d.Clauses {
		if !c.Misplaced {
			continue
		}
		dialect.Reportf(u, dialect.All&^dialect.If(tolerated(u, d, c), dialect.Clang), c.First,
			"'%s' does not take the clause '%s'%s", d.Name, c.Written, takers(d, c, u.Options.Language))
	}
}

// tolerated reports whether the compiler is Clang, and takes a misplaced clause all the same.
func tolerated(u *unit.Reading, d *front.Directive, c *front.Clause) bool {
	quirk := clangQuirk(d, front.Feature{Kind: front.ClauseFeature, Name: c.Name, Clause: c})
	return dialect.IsClang(&u.Options) && quirk.Misplaced && !Before(u, quirk.Since)
}

// takers names the directives that would take the clause, if they are few.
func takers(d *front.Directive, c *front.Clause, language front.Language) string {
	var names []string
	for _, leaf := range grammar.Of(d.Model).Directives {
		if entry := grammar.FindWord(leaf.Clauses, c.Name); entry != nil && entry.Vendor == "" {
			name := grammar.Spell(leaf.Name, language)
			if d.Has(leaf.Name) {
				return ", although '" + name + "' alone does"
			} else if leaf.In.Has(language) {
				names = append(names, name)
			}
		}
	}
	if len(names) == 0 || len(names) > 4 {
		return ""
	}
	return "; it belongs on " + spelling.Alternatives(names)
}

// Missing reports each leaf of d that has none of the clauses it needs one of.
func Missing(u *unit.Reading, d *front.Directive, who dialect.Objectors) {
	// The clause may be what could not be read, and one error about that is enough.
	if slices.ContainsFunc(d.Faults, func(fault front.Fault) bool { return faultLevel(u, fault) == unit.Error }) {
		return
	}
	spec := grammar.Of(d.Model)
	for _, leaf := range d.Leaves {
		required := spec.Directive(leaf).Required
		if required == nil || d.Clause(required...) != nil {
			continue
		}
		available := slices.DeleteFunc(slices.Clone(required), func(name string) bool {
			return Before(u, max(spec.Clause(name, leaf).Since, spec.Takes(d.Leaves, name).Since))
		})
		if len(available) == 0 {
			available = required
		}
		dialect.Reportf(u, who, d.NamePos, "'%s' needs the clause %s", d.Name, spelling.Alternatives(available))
	}
}

// Exclude reports whether the table forbids clauses with two different names on d.
func Exclude(d *front.Directive, a, b string) bool {
	for _, leaf := range d.Leaves {
		for _, set := range grammar.Of(d.Model).Directive(leaf).Exclusive {
			if a != b && slices.Contains(set, a) && slices.Contains(set, b) {
				return true
			}
		}
	}
	return false
}

// Pairs calls visit for each clause of d and the earlier ones, until visit
// returns true for that clause. Of earlier clauses with the same name and the
// same key, it sees only the first.
func Pairs(d *front.Directive, key func(*front.Clause) string, visit func(earlier, c *front.Clause) bool) {
	const mostKeys = 256 // keeps the time linear where keys are the user's own words
	type keyed struct {
		*front.Clause
		key string
	}
	var firsts []keyed
	for c := range Taken(d) {
		if c.Malformed {
			continue // it has its error
		}
		for _, earlier := range firsts {
			if visit(earlier.Clause, c) {
				break
			}
		}
		k := key(c)
		if len(firsts) < mostKeys && !slices.ContainsFunc(firsts, func(f keyed) bool { return f.Name == c.Name && f.key == k }) {
			firsts = append(firsts, keyed{c, k})
		}
	}
}

// Modifiers reports the modifiers of c that are repeated or exclude each other.
func Modifiers(u *unit.Reading, spec *grammar.ClauseSpec, c *front.Clause, modifiers []*front.Modifier, who dialect.Objectors) {
	var firsts []*front.Modifier
	for _, m := range modifiers {
		word := spec.Modifier(m.Name)
		if word == nil || m.Role != "" {
			continue
		}
		at := slices.IndexFunc(firsts, func(first *front.Modifier) bool {
			return first.Name == m.Name || word.Group != "" && spec.Modifier(first.Name).Group == word.Group
		})
		if at < 0 {
			firsts = append(firsts, m)
			continue
		}
		message := "'" + c.Written + "' has the modifier '" + m.Name + "' twice"
		if firsts[at].Name != m.Name {
			message = "'" + c.Written + "' takes only one of '" + firsts[at].Name + "' and '" + m.Name + "'"
		}
		dialect.Reportf(u, who, m.First, "%s", message).Notef(firsts[at].First, "the earlier '%s' is here", firsts[at].Name)
	}
}

// Names returns the names of a clause's modifiers, joined by commas.
func Names(c *front.Clause) string {
	names := make([]string, len(c.Modifiers))
	for i, m := range c.Modifiers {
		names[i] = m.Name
	}
	return strings.Join(names, ", ")
}
