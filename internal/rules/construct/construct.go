// Package construct answers the questions about OpenMP and OpenACC constructs
// that several checks of program structure ask.
package construct

import (
	"slices"
	"strings"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/passes/regions"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// First returns the outermost leaf of d, or "" if d is unknown.
func First(d *front.Directive) string {
	if len(d.Leaves) == 0 {
		return ""
	}
	return d.Leaves[0]
}

// Last returns the leaf that directly holds the body of r, or "" if r is nil.
func Last(r *regions.Region) string {
	if r == nil || len(r.Directive.Leaves) == 0 {
		return ""
	}
	return r.Directive.Leaves[len(r.Directive.Leaves)-1]
}

// Executable reports whether d is a known directive that runs where it stands.
func Executable(d *front.Directive) bool {
	switch d.Name {
	case "", "nothing":
		return false
	case "error":
		at := d.Clause("at")
		return at != nil && at.Keyword == "execution"
	}
	return d.Association == front.Standalone || d.Association == front.OnBlock || d.Association == front.OnLoop
}

// Computes reports whether d is an OpenACC compute construct, combined or not.
func Computes(d *front.Directive) bool {
	return d.Model == front.OpenACC && d.Has("parallel", "serial", "kernels")
}

// Closely returns the innermost region from r outward whose last leaf is one
// of the leaves, if no new team begins inside it. Otherwise it returns nil.
func Closely(r *regions.Region, leaves ...string) *regions.Region {
	for outer := range r.Outward() {
		if slices.Contains(leaves, Last(outer)) {
			return outer
		}
		if outer.Directive.Has("parallel", "teams", "target", "metadirective") {
			break
		}
	}
	return nil
}

// NeedsTeam reports whether all threads of the current team must reach d.
func NeedsTeam(d *front.Directive) bool {
	switch First(d) {
	case "barrier", "for", "sections", "single", "scope", "workshare":
		return true
	}
	return false
}

// PartOfTeam returns the closely enclosing region, from r outward, whose body
// the threads of the team do not run together. It returns nil if there is none.
func PartOfTeam(r *regions.Region) *regions.Region {
	return Closely(r, "for", "sections", "section", "single", "workshare", "loop", "task", "taskloop",
		"critical", "ordered", "master", "masked")
}

// Runtime returns the name of f if it is a routine of the OpenMP runtime
// library, and otherwise "". The specification reserves their prefix, so a
// project's own prototype of one counts.
func Runtime(f *front.Func) string {
	if f != nil && (f.Parent == nil || f.Model) && (f.Model || !f.Defined) && strings.HasPrefix(f.Name, "omp_") {
		return f.Name
	}
	return ""
}

// CriticalName returns the name of a critical section, which may be "".
func CriticalName(d *front.Directive) string {
	if d.Arg == nil {
		return ""
	}
	return d.Arg.Keyword
}

// Note adds the note that points at a finding's directive.
func Note(finding *unit.Finding, d *front.Directive) *unit.Finding {
	return finding.Notef(d.NamePos, "the '%s' directive is here", d.Name)
}
