package construct

import (
	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/rules/dialect"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// FortranPlacement reports an executable directive among declarations, and a declarative one among statements.
func FortranPlacement(u *unit.Reading, d *front.Directive) {
	switch {
	case d.Name == "" || d.Association == front.Ends || d.Has("metadirective", "begin metadirective", "nothing"):
	case Executable(d) && d.Placement != front.InBlock:
		u.Errorf(d.NamePos, "'%s' is executed, so it must stand after the declarations of a procedure or main program", d.Name)
	case !Executable(d) && d.Placement == front.InBlock && !d.Has("error", "allocate"):
		dialect.Reportf(u, dialect.OnlyGFortran|dialect.If(d.Name != "routine", dialect.Flang), d.NamePos, "'%s' must stand before the first executable statement", d.Name)
	}
}
