package accblock

import (
	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/rules/branches"
	"github.com/hpcvet/hpcvet/internal/rules/construct"
	"github.com/hpcvet/hpcvet/internal/rules/dialect"
	"github.com/hpcvet/hpcvet/passes/regions"
	"github.com/hpcvet/hpcvet/passes/unit"
)

func checkFortran(u *unit.Reading) {
	if u.Options.Directives != front.OpenACC {
		return
	}
	branches.CheckFortran(u, func(r *regions.Region) dialect.Objectors {
		if r.Directive.Name == "loop" {
			return dialect.GFortran
		}
		return dialect.All
	})
	for _, d := range u.Directives {
		construct.FortranPlacement(u, d)
		if d.Name == "routine" && d.Arg == nil && d.Decls == nil && !d.Malformed() {
			u.Errorf(d.NamePos, "'routine' without a name must stand among the declarations of a subroutine or function")
		}
	}
}
