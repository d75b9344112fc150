package construct

import (
	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// InFunction reports whether d stands in the body of a function.
func InFunction(d *front.Directive) bool {
	return d.Placement != front.InClass && d.Placement != front.InNamespace
}

// CheckStatement reports an executable directive outside a function, or one
// that lacks its statement. It returns whether d passed.
func CheckStatement(u *unit.Reading, d *front.Directive) bool {
	_, declares := d.Body.(*front.DeclStmt)
	switch {
	case !Executable(d) || d.Name == "metadirective":
		return true
	case !InFunction(d):
		u.Errorf(d.NamePos, "'%s' can only stand inside a function", d.Name)
	case d.Association == front.Standalone:
		return true
	case d.Body == nil:
		next := front.MakePos(d.Header.Last.Token()+2, d.End().Instance()) // past the token that ends the directive
		Note(u.Errorf(next, "the '%s' directive needs a statement to apply to, and none follows it", d.Name), d)
	case declares && d.Association == front.OnBlock && u.Options.Language == front.C:
		Note(u.Errorf(d.Body.Pos(), "the '%s' directive needs a statement to apply to, and in C a declaration is none", d.Name), d)
	default:
		return true
	}
	return false
}
