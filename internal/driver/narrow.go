package driver

import (
	"path/filepath"
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/driver/coverage"
	"github.com/hpcvet/hpcvet/internal/report/finding"
)

// Narrow keeps of a unit's result only what bears on the headers.
func (r *Result) Narrow(headers []string) {
	r.For = slices.Clone(headers)
	// The build may know a header by another path.
	for _, header := range headers {
		real, _ := filepath.EvalSymlinks(header)
		for _, path := range r.Files {
			if path != header && filepath.Base(path) == filepath.Base(header) {
				if other, err := filepath.EvalSymlinks(path); err == nil && other == real {
					r.For = append(r.For, path)
				}
			}
		}
	}
	r.keepOnlyFor()
}

func (r *Result) keepOnlyFor() {
	r.Own = nil
	r.Findings = slices.DeleteFunc(r.Findings, func(f finding.Finding) bool { return !touches(f, r.For) })
	r.Stats.Constructs = slices.DeleteFunc(r.Stats.Constructs, func(c coverage.Construct) bool { return !slices.Contains(r.For, c.Path) })
}

// NarrowLinked drops the link step's findings that only narrowed units have to do with, and not for their headers.
func (r *Result) NarrowLinked(units []*Result) {
	if !slices.ContainsFunc(units, func(unit *Result) bool { return unit.For != nil }) {
		return
	}
	var wanted []string
	for _, unit := range units {
		wanted = append(append(wanted, unit.For...), unit.Own...)
	}
	r.Findings = slices.DeleteFunc(r.Findings, func(f finding.Finding) bool { return !touches(f, wanted) })
}

func touches(f finding.Finding, paths []string) (found bool) {
	f.EachPosition(func(at *front.Position) { found = found || slices.Contains(paths, at.Path) })
	return found
}
