package clauses

import (
	"github.com/hpcvet/hpcvet/front"
)

// Never is the version from which a compiler takes what it does not implement.
const Never front.Version = 255

// Quirk is a feature whose versions in Clang 22 are not those of the specification.
type Quirk struct {
	// On is the directive, and In the clause, that it is limited to, if any.
	On, In string
	Name   string
	// Since and Until bound the values of -fopenmp-version under which Clang takes it.
	Since, Until front.Version
	// Ignores is set if Clang passes over it with a warning where it does not take it.
	Ignores bool
}

// ClangQuirks lists the differences for OpenMP. The differential run in props keeps it true.
var ClangQuirks = []Quirk{
	{Name: front.SyntaxAttributeForm, Since: 20},
	{Name: front.SyntaxFlagCondition, In: "nowait", Since: 60, Ignores: true},
	{Name: front.SyntaxFlagCondition, Since: Never, Ignores: true},
	{Name: front.SyntaxCommaAfterName, Since: Never, Ignores: true},
	{Name: front.SyntaxLinearWrapper, Until: 52},
	{Name: front.SyntaxModifiersNoComma, Until: 52},
	{Name: front.SyntaxDestroyLeftEmpty, Until: 52},
	{Name: front.SyntaxMapTypeLeftOut, Since: 60},
	{Name: "iterator", In: "map", Since: 52},
	{Name: "close", In: "map", Since: 45},
}

func clangQuirk(d *front.Directive, f front.Feature) Quirk {
	if d.Model != front.OpenMP {
		return Quirk{}
	}
	in := ""
	if f.Clause != nil && f.Kind != front.ClauseFeature {
		in = f.Clause.Name
	}
	for _, quirk := range ClangQuirks {
		if quirk.Name == f.Name && (quirk.In == in || quirk.In == "" && f.Kind == front.SyntaxFeature) &&
			(quirk.On == "" || d.Name == quirk.On || d.Has(quirk.On)) {
			return quirk
		}
	}
	return Quirk{}
}
