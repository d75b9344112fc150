package clauses

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/rules/dialect"
	"github.com/hpcvet/hpcvet/internal/spec/compilers"
	"github.com/hpcvet/hpcvet/internal/spec/grammar"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// describe names a feature of d for a message.
func describe(d *front.Directive, f front.Feature) string {
	switch {
	case f.Kind == front.DirectiveFeature && f.Name == "declare target" && f.Deprecated != 0:
		return "'declare target' without a list"
	case f.Kind == front.DirectiveFeature:
		return "the directive '" + f.Name + "'"
	case f.Kind == front.ClauseFeature && f.Clause.Written == f.Clause.Name && f.Life != grammar.ClauseOf(d, f.Clause).Life && d.Name != "metadirective":
		return "the clause '" + f.Name + "' on '" + d.Name + "'"
	case f.Kind == front.ClauseFeature:
		return "the clause '" + f.Name + "'"
	case f.Kind == front.WordFeature:
		return "'" + f.Name + "' in '" + f.Clause.Written + "'"
	case f.Clause != nil:
		return f.Name + " in '" + f.Clause.Written + "'"
	}
	return f.Name
}

// Unavailable reports what the directives of the model use that the version or
// the compiler asked for lacks. It calls more for each, to add the model's own rules.
func Unavailable(u *unit.Reading, model front.Model, more func(*unit.Reading, *front.Directive)) {
	for d := range Directives(u, model) {
		unavailable(u, d)
		more(u, d)
	}
}

func unavailable(u *unit.Reading, d *front.Directive) {
	// One error for a clause, or for the directive's name, is enough.
	var failed *front.Clause
	for _, f := range features(u, d) {
		if f.Clause != nil && (f.Clause == failed || f.Clause.Misplaced && !tolerated(u, d, f.Clause)) {
			continue
		}
		level, problem := availability(u, d, f)
		u.Reportf(level, f.First, "%s %s", describe(d, f), problem)
		if f.Kind == front.DirectiveFeature && (level == unit.Error || releaseLevel(&u.Options, d, f) != unit.Silent) {
			return
		} else if level == unit.Error {
			failed = f.Clause
		}
	}
}

// features returns those of d. For Clang, which lacks some clauses on some
// directives, it adds the clauses that all versions have.
func features(u *unit.Reading, d *front.Directive) []front.Feature {
	all := slices.Clip(d.Features)
	if dialect.IsClang(&u.Options) {
		for c := range Taken(d) {
			if grammar.ClauseOf(d, c).Life == (front.Life{}) && grammar.Of(d.Model).Takes(d.Leaves, c.Name).Life == (front.Life{}) {
				all = append(all, front.Feature{Span: c.Span, Kind: front.ClauseFeature, Name: c.Name, Clause: c})
			}
		}
	}
	return all
}

func availability(u *unit.Reading, d *front.Directive, f front.Feature) (unit.Level, string) {
	o := &u.Options
	var quirk Quirk
	if dialect.IsClang(o) {
		quirk = clangQuirk(d, f)
	}
	rejected := unit.Error
	if quirk.Ignores {
		rejected = unit.Warning
	}
	switch {
	case f.Vendor != "":
		return vendorLevel(o, f), fmt.Sprintf("is an extension of %s, and no part of %s", compilers.Of(f.Vendor).Title, d.Model)
	case o.Compiler == front.Flang && d.Model == front.OpenMP:
		return flangAvailability(u, d, f)
	case Before(u, f.Since) && o.Compiler == front.MSVC && d.Model == front.OpenMP:
		level := microsoftLevel(o, d, f)
		if level == unit.Warning {
			return level, TooOld(u, f.Since) + " and ignores it"
		}
		return level, TooOld(u, f.Since)
	case Before(u, f.Since):
		if quirk.Since != 0 && !Before(u, quirk.Since) && quirk.Since != Never {
			rejected = unit.Warning
		}
		return rejected, TooOld(u, f.Since)
	case quirk.Since == Never:
		return rejected, "is not implemented by Clang"
	case Before(u, quirk.Since):
		return rejected, fmt.Sprintf("is taken by Clang only from %s %s on", d.Model, quirk.Since)
	}
	switch releaseLevel(o, d, f) {
	case unit.Error:
		return unit.Error, fmt.Sprintf("is not implemented by %s %d", compilers.Of(o.Compiler).Title, o.Release.Major())
	case unit.Warning:
		return unit.Warning, fmt.Sprintf("is ignored by %s %d, which does not implement it", compilers.Of(o.Compiler).Title, o.Release.Major())
	}
	return unit.Silent, ""
}

// TooOld returns the end of a message about something that needs a newer version.
func TooOld(u *unit.Reading, needed front.Version) string {
	asked := dialect.Limit(&u.Options).String() + " was asked for"
	if u.Options.Version() == 0 {
		asked = "MSVC has " + dialect.Limit(&u.Options).String()
	}
	return fmt.Sprintf("needs %s %s, but %s", u.Options.Directives, needed, asked)
}

func vendorLevel(o *front.Options, f front.Feature) unit.Level {
	chosen := compilers.Of(o.Compiler)
	own := f.Vendor == chosen.Name || f.Vendor == chosen.Verdicts || f.Vendor == front.Clang && chosen.Name == front.Flang
	// OpenMP keeps the prefix for extensions.
	prefixed := strings.HasPrefix(f.Name, "ompx_")
	switch {
	case !own && (chosen.Verdicts != "" || chosen.Name == front.MSVC), prefixed && o.NoOpenMPExtensions && f.Kind == front.WordFeature:
		return unit.Error
	case own || prefixed:
		return unit.Silent
	}
	return unit.Warning
}

// microsoftLevel says how MSVC treats something newer than the version that it has.
func microsoftLevel(o *front.Options, d *front.Directive, f front.Feature) unit.Level {
	vectorises := o.Switches.Has(front.MicrosoftSIMD|front.MicrosoftLLVM) && d.Has("simd", "declare simd")
	switch {
	case vectorises && f.Since <= 45:
		return unit.Silent
	case f.Name == "collapse":
		return unit.Warning
	}
	return unit.Error
}

// Deprecated reports the deprecated features of d. It calls fix for each, which may add one.
func Deprecated(u *unit.Reading, d *front.Directive, fix func(front.Feature, *unit.Finding)) {
	asked, clang := dialect.Limit(&u.Options), dialect.IsClang(&u.Options)
	for _, f := range d.Features {
		if f.Deprecated == 0 || Before(u, f.Deprecated) || f.Clause != nil && f.Clause.Misplaced {
			continue
		}
		level := unit.Warning
		if asked == 0 && !(clang && d.Model == front.OpenACC) {
			level = unit.Strict
		}
		if until := clangQuirk(d, f).Until; clang && until != 0 && asked >= until {
			level = unit.Error
		}
		message := fmt.Sprintf("%s is deprecated since %s %s", describe(d, f), d.Model, f.Deprecated)
		if f.Removed != 0 && asked >= f.Removed {
			message = fmt.Sprintf("%s was removed in %s %s", describe(d, f), d.Model, f.Removed)
		}
		if f.Instead != "" {
			message += "; write '" + f.Instead + "'"
		}
		fix(f, u.Reportf(level, f.First, "%s", message))
	}
}

// Rename gives a finding the fix that writes a feature's new name.
func Rename(f front.Feature, finding *unit.Finding) {
	finding.Fix(unit.Safe, "write '"+f.Instead+"'", unit.Replace(f.First, f.Last, f.Instead))
}
