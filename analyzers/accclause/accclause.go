// Package accclause checks which clauses and modifiers an OpenACC directive has.
package accclause

import (
	_ "embed"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/rules/clauses"
	"github.com/hpcvet/hpcvet/internal/rules/dialect"
	"github.com/hpcvet/hpcvet/internal/spec/compilers"
	"github.com/hpcvet/hpcvet/internal/spec/grammar"
	"github.com/hpcvet/hpcvet/passes/unit"
)

//go:embed doc.md
var doc string

// Analyzer is the check.
var Analyzer = &analysis.Analyzer{
	Name:     "accclause",
	Doc:      doc,
	Requires: []*analysis.Analyzer{unit.Analyzer},
	Run:      unit.EachIn(check, front.C, front.CXX, front.Fortran),
}

func check(u *unit.Reading) {
	for d := range clauses.Directives(u, front.OpenACC) {
		clauses.Misplaced(u, d)
		// GCC takes an empty data or host_data construct, and a routine without a level as seq.
		// So do all Fortran compilers for a routine, and programs rely on it.
		if d.Name != "routine" || u.Options.Language != front.Fortran || u.Options.Strict {
			clauses.Missing(u, d, dialect.Spec|dialect.Clang|dialect.If(!d.Has("data", "host_data", "routine"), dialect.All)|
				dialect.If(d.Name == "host_data", dialect.Flang))
		}
		clauses.Pairs(d, group, func(earlier, c *front.Clause) bool { return pair(u, d, earlier, c) })
		if d.Arg != nil {
			clauses.Modifiers(u, grammar.ClauseOf(d, d.Arg), d.Arg, d.Arg.Modifiers, dialect.All)
		}
		for c := range clauses.Taken(d) {
			clause(u, d, c)
		}
		if d.Name == "routine" {
			levelForEachDevice(u, d)
		}
		selfBesideIf(u, d)
	}
}

func clause(u *unit.Reading, d *front.Directive, c *front.Clause) {
	spec := grammar.ClauseOf(d, c)
	if c.DeviceType != nil && !spec.PerDevice {
		u.Errorf(c.First, "'%s' is the same for all devices, so it must come before '%s'", c.Written, c.DeviceType.Written).
			Notef(c.DeviceType.First, "the clauses for one device type start here")
	}
	clauses.Modifiers(u, spec, c, c.Modifiers, dialect.All)
	if m := c.Modifier("capture"); m != nil && d.Association != front.OnBlock && d.Association != front.OnLoop &&
		!(d.Name == "declare" && c.Name == "copy") {
		u.Errorf(m.First, "'capture' is for the data clauses of a construct with a block, not of '%s'", d.Name)
	}
	if m := c.Modifier("zero"); m != nil && d.Has("declare", "exit data") {
		dialect.Reportf(u, dialect.Flang, m.First, "Flang does not take 'zero' on '%s'", d.Name)
	}
	if c.Name != "device_type" {
		return
	}
	if d.Has("set", "init", "shutdown") && len(c.Modifiers) > 1 {
		dialect.Reportf(u, dialect.Clang|dialect.If(d.Name == "set", dialect.All), c.Modifiers[1].First,
			"'%s' takes one device type, but '%s' names %d", d.Name, c.Written, len(c.Modifiers))
	}
	for _, m := range c.Modifiers {
		if !slices.Contains([]string{"*", "default", "host", "multicore", "nvidia", "radeon"}, deviceName(m)) {
			dialect.Reportf(u, dialect.Clang, m.First,
				"Clang has no device type '%s'; it knows default, host, multicore, nvidia and radeon", m.Name)
		}
	}
}

func deviceName(m *front.Modifier) string {
	name := strings.ToLower(m.Name)
	if name == "acc_device_nvidia" {
		return "nvidia"
	}
	return name
}

// group tells apart the clauses that follow different device types.
func group(c *front.Clause) string {
	if c.DeviceType == nil {
		return ""
	}
	return clauses.Names(c.DeviceType)
}

// commonDevice returns a device type that both clauses are written for, or "".
func commonDevice(a, b *front.Clause) string {
	if a.DeviceType == nil || b.DeviceType == nil {
		return ""
	}
	for _, m := range a.DeviceType.Modifiers {
		if slices.ContainsFunc(b.DeviceType.Modifiers, func(other *front.Modifier) bool { return deviceName(m) == deviceName(other) }) {
			return m.Name
		}
	}
	return ""
}

func isLevel(c *front.Clause) bool {
	return c.Name == "gang" || c.Name == "worker" || c.Name == "vector"
}

// pair reports whether c repeats or contradicts an earlier clause, with a finding.
func pair(u *unit.Reading, d *front.Directive, earlier, c *front.Clause) bool {
	spec, same := grammar.ClauseOf(d, c), earlier.Name == c.Name
	who, message := dialect.All, "'"+d.Name+"' takes only one '"+c.Name+"' clause"
	switch {
	case clauses.Exclude(d, earlier.Name, c.Name):
		message = "'" + d.Name + "' takes only one of '" + earlier.Name + "' and '" + c.Name + "'"
	case earlier.Name == "auto" && isLevel(c), isLevel(earlier) && c.Name == "auto":
		who, message = dialect.GCC, "GCC takes only one of '"+earlier.Name+"' and '"+c.Name+"'"
	case !same:
		return false
	case spec.Unique, c.Name == "seq", c.Name == "auto", c.Name == "independent", isLevel(c) && d.Name == "routine":
	case isLevel(c):
		who = dialect.GCC | dialect.Flang | dialect.GFortran
	default:
		return false
	}
	switch device := commonDevice(earlier, c); {
	case device != "":
		message += " for the device type '" + device + "'"
	case !spec.PerDevice || earlier.DeviceType == c.DeviceType:
	case d.Has("loop") && !spec.Unique, d.Name == "routine" && earlier.DeviceType == nil, d.Name == "update":
		who &= dialect.Clang | dialect.If(d.Name == "routine", dialect.Flang)
		message += ", in " + compilers.Of(u.Options.Compiler).Title + " even for different device types"
	default:
		return false
	}
	clauses.Conflict(u, who, earlier, c, "%s", message)
	return dialect.Level(&u.Options, who) != unit.Silent
}

// levelForEachDevice checks that a routine whose level depends on the device has one for each.
func levelForEachDevice(u *unit.Reading, d *front.Directive) {
	hasLevel := map[*front.Clause]bool{}
	for c := range clauses.Taken(d, "gang", "worker", "vector", "seq") {
		hasLevel[c.DeviceType] = true
	}
	if len(hasLevel) == 0 || hasLevel[nil] || d.Malformed() {
		return
	}
	for c := range clauses.Taken(d, "device_type") {
		if !hasLevel[c] {
			dialect.Reportf(u, dialect.Spec|dialect.Clang, c.First,
				"'routine' needs 'gang', 'worker', 'vector' or 'seq' for the device type '%s'", clauses.Names(c))
		}
	}
}

// selfBesideIf reports a self clause that a false if clause overrides.
func selfBesideIf(u *unit.Reading, d *front.Directive) {
	self, condition := d.Clause("self"), d.Clause("if")
	if d.Name == "update" || self == nil || condition == nil || condition.Malformed {
		return
	}
	level, when := unit.Strict, "whenever 'if' is false"
	if value, known := u.Int(condition.Args[0]); known && value != 0 {
		return
	} else if known {
		level, when = unit.Warning, "since 'if' is always false"
	}
	u.Reportf(level, self.First, "'self' has no effect %s: the region then runs on the local thread anyway", when).
		Notef(condition.First, "the 'if' is here")
}
