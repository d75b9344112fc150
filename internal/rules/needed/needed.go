// Package needed compares what device code uses with the files that define it, for the checks of both directive models.
package needed

import (
	"cmp"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/passes/offload"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// Check reports what the device code of a model uses, and the unit that
// defines it does not compile for the device or compiles for another level.
func Check(pass *analysis.Pass, p *offload.Program, model front.Model) {
	for i := range p.Readings {
		user := &p.Readings[i]
		for _, need := range user.Needed {
			home, definition, ok := p.Definition(user, need.Key)
			switch {
			case user.Model != model || !ok || home.Unsure:
			case !definition.OnDevice || home.Model != model:
				unit.ReportAt(pass, unit.Warning, need.At, "'%s' is used on the device, but the file that defines it has no %s directive for it", need.Name, directiveFor(model, need)).
					NoteAt(definition.At, "it is defined here, for the host only").Done()
			case need.Level != "" && definition.Level != "" && need.Level != definition.Level:
				f := unit.ReportAt(pass, unit.Warning, need.Directive, "'%s' is declared as a %s routine here, but defined as a %s routine", need.Name, need.Level, definition.Level)
				f.NoteAt(cmp.Or(definition.Directive, definition.At), "the definition has its level from here").Done()
			}
		}
	}
}

func directiveFor(model front.Model, s offload.Symbol) string {
	switch {
	case model == front.OpenMP:
		return "declare target"
	case s.Variable:
		return "declare"
	}
	return "routine"
}
