package accsharing

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/rules/dialect"
	"github.com/hpcvet/hpcvet/internal/rules/fortranitem"
	"github.com/hpcvet/hpcvet/internal/spec/items"
	"github.com/hpcvet/hpcvet/passes/regions"
	"github.com/hpcvet/hpcvet/passes/sharing"
	"github.com/hpcvet/hpcvet/passes/unit"
)

func checkFortran(u *unit.Reading) {
	if u.Options.Directives != front.OpenACC {
		return
	}
	for _, r := range regions.Of(u).All {
		d := r.Directive
		first := map[*front.Var]fortranitem.Listed{}
		for v := range fortranitem.Whole(d, "private", "firstprivate", "reduction") {
			if earlier, repeated := first[v.Var]; repeated {
				who := dialect.InFortran(true, (v.Clause.Name == "reduction") == (earlier.Clause.Name == "reduction"))
				dialect.Reportf(u, who, v.Item.Pos(), "'%s' is already listed in '%s'", v.Name, earlier.Clause.Written).Notef(earlier.Item.Pos(), "it is listed here")
			}
			first[v.Var] = v
		}
		for c, item := range fortranitem.Each(d, "reduction") {
			t := item.Type().Element()
			if takes, intrinsic := fortranitem.Reduces(items.Operator(c), t); intrinsic && !takes && t.Kind != front.Record && t.Kind != front.Function {
				dialect.Reportf(u, dialect.InFortran(t.Kind != front.Char && front.VarOf(item) != nil, true), item.Pos(), "'%s' has type '%s', for which there is no reduction '%s'", u.Text(item), t, items.Operator(c))
			}
		}
		if sharing.Offloads(d) && !d.Malformed() {
			fortranUnlisted(u, r)
		}
	}
}

// fortranUnlisted reports the variables that default(none) wants listed.
func fortranUnlisted(u *unit.Reading, r *regions.Region) {
	table := sharing.Of(u)
	if !slices.ContainsFunc(slices.Collect(r.Outward()), func(around *regions.Region) bool { return around.Directive.Clause("default") != nil }) {
		return
	}
	for _, use := range table.Uses(r) {
		s, _ := table.OnDevice(r, use.Var)
		if s.Attribute == sharing.Unlisted && !fortranitem.MayBeDeclared(u.Unit, use.Var) {
			// NVIDIA's compiler asks only for arrays and structures.
			who := dialect.All | dialect.If(use.Var.Type.Kind != front.Array && use.Var.Type.Kind != front.Record, dialect.Tolerated)
			who &^= dialect.If(use.Var.Func() == nil, dialect.Flang) | dialect.If(use.Var.Type.HasForm(front.AssumedShape), dialect.GFortran)
			dialect.Reportf(u, who, use.Pos, "'%s' must be listed in a data clause, because of default(none)", use.Var.Name).
				Notef(s.Clause.First, "that clause is here")
		}
	}
}
