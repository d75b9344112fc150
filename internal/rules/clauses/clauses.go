// Package clauses holds the rules about directives that follow from the
// specification tables, and so are the same for OpenMP and OpenACC.
package clauses

import (
	"iter"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/rules/dialect"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// Directives yields the known directives of a reading of the model, and those
// that are nested in their clauses.
func Directives(u *unit.Reading, model front.Model) iter.Seq[*front.Directive] {
	return func(yield func(*front.Directive) bool) {
		if u.Options.Directives != model {
			return
		}
		for _, d := range u.Directives {
			if !withNested(d, yield) {
				return
			}
		}
	}
}

func withNested(d *front.Directive, yield func(*front.Directive) bool) bool {
	if d == nil || d.Name == "" {
		return true
	}
	more := yield(d)
	for c := range Taken(d) {
		more = more && withNested(c.Nested, yield)
		for _, applied := range c.Applied {
			more = more && withNested(applied, yield)
		}
	}
	return more
}

// Taken yields the clauses of d that it takes, or only those with one of the names.
func Taken(d *front.Directive, names ...string) iter.Seq[*front.Clause] {
	return func(yield func(*front.Clause) bool) {
		for _, c := range d.Clauses {
			wanted := len(names) == 0
			for _, name := range names {
				wanted = wanted || c.Name == name
			}
			if wanted && !c.Misplaced && !yield(c) {
				return
			}
		}
	}
}

// Before reports whether the code is held to a version older than v.
func Before(u *unit.Reading, v front.Version) bool {
	asked := dialect.Limit(&u.Options)
	return asked != 0 && asked < v
}

// Conflict reports two clauses that do not go together, at the later one and
// with a note at the earlier. It does nothing if either is nil.
func Conflict(u *unit.Reading, who dialect.Objectors, a, b *front.Clause, format string, args ...any) {
	if a == nil || b == nil {
		return
	}
	if a.First > b.First {
		a, b = b, a
	}
	dialect.Reportf(u, who, b.First, format, args...).Notef(a.First, "the earlier '%s' is here", a.Written)
}

// Faults reports what the parser found wrong with the directives of the model.
func Faults(u *unit.Reading, model front.Model) {
	if u.Options.Directives != model {
		return
	}
	for _, d := range u.Directives {
		for _, fault := range d.Faults {
			if fault.Kind == front.Excused {
				continue
			}
			finding := u.Reportf(faultLevel(u, fault), fault.Pos, "%s", fault.Message)
			if fault.Suggestion != "" {
				finding.Fix(unit.Unsafe, "write '"+fault.Suggestion+"'", unit.Replace(fault.Pos, fault.Pos, fault.Suggestion))
			}
		}
	}
}

// faultLevel knows that Clang drops the rest of an OpenMP directive with a
// warning at what is no clause.
func faultLevel(u *unit.Reading, fault front.Fault) unit.Level {
	switch {
	case u.Options.Directives == front.OpenACC, u.Options.Language == front.Fortran:
	case fault.Kind == front.ExtraText, fault.Kind == front.UnknownClause:
		return dialect.Level(&u.Options, dialect.Spec|dialect.GCC)
	}
	return unit.Error
}
