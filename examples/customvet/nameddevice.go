// Package customvet holds three house rules, written with hpcvet's public packages.
package customvet

import (
	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// NamedDevice reports target regions that leave the choice of device to the runtime.
var NamedDevice = &analysis.Analyzer{
	Name: "nameddevice",
	Doc: `target regions that do not name their device

Our nodes have four GPUs, and the default device is the same for every rank.`,
	Requires: []*analysis.Analyzer{unit.Analyzer},
	Run:      unit.Each(checkNamedDevice),
}

func checkNamedDevice(u *unit.Reading) {
	for _, d := range u.Directives {
		// A malformed directive may have a clause that could not be read.
		if d.Model != front.OpenMP || !d.Has("target") || d.Malformed() {
			continue
		}
		if d.Clause("device") == nil {
			u.Warnf(d.NamePos, "this '%s' region does not name its device", d.Name)
		}
	}
}
