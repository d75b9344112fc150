package ompsharing

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/rules/dialect"
	"github.com/hpcvet/hpcvet/internal/rules/listitem"
	"github.com/hpcvet/hpcvet/internal/spec/items"
	"github.com/hpcvet/hpcvet/passes/regions"
	"github.com/hpcvet/hpcvet/passes/sharing"
)

// checkUnlisted reports the variables that default(none) or defaultmap(none)
// leaves without an attribute.
func (k checker) checkUnlisted(r *regions.Region) {
	d := r.Directive
	byDefault := d.Clause("default", "defaultmap")
	if byDefault == nil || byDefault.Keyword == "shared" && d.Clause("defaultmap") == nil || d.Malformed() && !byDefault.Malformed {
		return
	}
	reported := map[*front.Var]bool{}
	for i, leaf := range d.Leaves {
		for _, use := range slices.Concat(listitem.InnerClauseUses(d, i), k.table.Uses(r)) {
			s, _ := k.table.OnLeaf(r, leaf, use.Var)
			if s.Attribute != sharing.Unlisted || reported[use.Var] || k.excused(d, s, use.Var) {
				continue
			}
			if at := listitem.NeedsListing(k.Unit, d.Body, use); at != front.NoPos {
				reported[use.Var] = true
				k.reportUnlisted(d, at, use.Var, s)
			}
		}
	}
}

func (k checker) excused(d *front.Directive, s sharing.Sharing, v *front.Var) bool {
	switch {
	case s.Clause.Name == "default" && s.Clause.Keyword != "none":
		return k.version < 51
	case s.Clause.Name == "default":
		return (k.version < 40 || dialect.GCCBefore(&k.Options, 9)) && listitem.IsReadOnly(v.Type)
	case k.version < 50 || v.Kind == front.StaticMember:
		return true
	}
	for _, item := range items.Items(d, "shared") {
		if front.VarOf(item) == v {
			return true
		}
	}
	return false
}

func (k checker) reportUnlisted(d *front.Directive, at front.Pos, v *front.Var, s sharing.Sharing) {
	who := dialect.All
	if listitem.IsConstant(k.Unit, v) {
		who = dialect.Spec | dialect.Clang
	}
	written := k.Text(s.Clause)
	switch {
	case s.Clause.Name == "defaultmap":
		dialect.Reportf(k.Reading, who, at, "'%s' is used under %s, but no clause maps it or makes it private", v.Name, written).
			Notef(s.Clause.Pos(), "the clause is here")
	case s.Clause.Keyword == "none":
		dialect.Reportf(k.Reading, who, at, "'%s' is used under %s, but no clause says whether it is shared or private", v.Name, written).
			Notef(s.Clause.Pos(), "the clause is here")
	default:
		// Clang takes the clause for a defaultmap, which covers them.
		who &^= dialect.If(d.Has("target") && k.version >= 60, dialect.Clang)
		dialect.Reportf(k.Reading, who, at, "'%s' needs a clause of its own, because %s does not cover variables declared outside functions", v.Name, written).
			Notef(s.Clause.Pos(), "the clause is here")
	}
}
