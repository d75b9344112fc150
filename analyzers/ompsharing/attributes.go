package ompsharing

import (
	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/rules/clauses"
	"github.com/hpcvet/hpcvet/internal/rules/dialect"
	"github.com/hpcvet/hpcvet/internal/rules/listitem"
	"github.com/hpcvet/hpcvet/internal/spec/items"
	"github.com/hpcvet/hpcvet/passes/regions"
	"github.com/hpcvet/hpcvet/passes/sharing"
	"github.com/hpcvet/hpcvet/passes/unit"
)

type checker struct {
	*unit.Reading
	table   *sharing.Table
	version int
}

func checkAttributes(u *unit.Reading) {
	k := checker{u, sharing.Of(u), dialect.OpenMPVersion(&u.Options)}
	for d := range clauses.Directives(u, front.OpenMP) {
		if d.Association == front.OnDecl {
			continue
		}
		k.checkLists(d)
		if r := regions.Of(u).Region(d); r != nil {
			k.checkContext(r)
			k.checkUnlisted(r)
		}
	}
}

// listing is a variable, or a section of it, in a clause.
type listing struct {
	clause *front.Clause
	item   front.Expr
}

func (l listing) whole() bool { return front.VarOf(l.item) != nil }

func (k checker) checkLists(d *front.Directive) {
	var seen map[*front.Var][]listing
	for c, item := range items.Items(d) {
		v := front.VarOf(items.Array(item))
		this := listing{c, item}
		if v == nil || !takesPart(c.Name) || !k.checkPredetermined(v, this) {
			continue
		}
		if seen == nil {
			seen = map[*front.Var][]listing{}
		}
		if k.agrees(d, v, this, seen[v]) && len(seen[v]) < longestHistory {
			seen[v] = append(seen[v], this)
		}
	}
}

// longestHistory bounds the work for a variable that is listed again and again.
const longestHistory = 16

func takesPart(clause string) bool {
	switch clause {
	case "shared", "copyin", "copyprivate", "aligned", "nontemporal", "map", "is_device_ptr", "has_device_addr", "detach":
		return true
	}
	return items.Privatises(clause)
}

func (k checker) checkPredetermined(v *front.Var, l listing) bool {
	name := l.clause.Name
	if name == "shared" && dialect.GCCBefore(&k.Options, 9) && listitem.IsReadOnly(v.Type) {
		k.Errorf(l.item.Pos(), "before GCC 9, a const variable is shared already, and '%s' cannot be listed in 'shared'; every release takes it in 'firstprivate'", v.Name)
		return false
	}
	privatised := items.Privatises(name)
	threadprivate := k.table.Threadprivate(v)
	switch {
	case (v.ThreadLocal || threadprivate != nil) && (privatised || name == "shared" || name == "aligned"):
		f := k.Errorf(l.item.Pos(), "'%s' is threadprivate, so it cannot be listed in %s", v.Name, name)
		if threadprivate != nil {
			f.Notef(threadprivate.Pos(), "it is made threadprivate here")
		} else {
			f.Notef(v.Pos, "it is declared thread-local here")
		}
		return false
	case v.Kind == front.StaticMember && privatised && name != "firstprivate" && l.whole():
		who := dialect.Spec | dialect.GCC | dialect.If(name != "linear", dialect.Clang)
		dialect.Reportf(k.Reading, who, l.item.Pos(), "the static data member '%s' is always shared, so it cannot be listed in %s", v.Name, name).
			Notef(v.Pos, "it is declared here")
		return false
	}
	return true
}

func (k checker) agrees(d *front.Directive, v *front.Var, this listing, earlier []listing) bool {
	for _, other := range earlier {
		who := k.conflict(d, other, this)
		if !dialect.IsClang(&k.Options) {
			// Clang lets some pairs through in one order only, which means nothing to anyone else.
			who &= k.conflict(d, this, other) | ^dialect.Clang
		}
		if dialect.Level(&k.Options, who) == unit.Silent {
			continue
		}
		var f *unit.Finding
		if other.clause.Name == this.clause.Name {
			f = dialect.Reportf(k.Reading, who, this.item.Pos(), "'%s' is listed twice in %s", v.Name, this.clause.Name)
		} else {
			f = dialect.Reportf(k.Reading, who, this.item.Pos(), "'%s' cannot be listed in both %s and %s on '%s'", v.Name, other.clause.Name, this.clause.Name, d.Name)
		}
		f.Notef(other.item.Pos(), "it is first listed here")
		return false
	}
	return true
}

// conflict returns who objects to one variable in two listings on a directive.
func (k checker) conflict(d *front.Directive, first, second listing) dialect.Objectors {
	a, b := first.clause.Name, second.clause.Name
	either := func(name string) bool { return a == name || b == name }
	switch {
	case a == b:
		return repeated(first, second)
	case either("aligned"), either("nontemporal"):
		return dialect.Nobody
	case either("map") && front.VarOf(first.item) != nil && front.VarOf(first.item).Kind == front.Field:
		return k.conflictWithMap(d, a, b) & dialect.Spec
	case either("map"):
		return k.conflictWithMap(d, a, b)
	case either("is_device_ptr"), either("has_device_addr"):
		if items.Privatises(a) || items.Privatises(b) {
			clang := items.Privatises(a) || d.Name == "target" || k.version < 50
			forTarget := either("firstprivate") || either("private") && d.Name == "target"
			return dialect.If(clang, dialect.Clang) | dialect.If(forTarget, dialect.Spec|dialect.GCC)
		}
		return dialect.If(!either("shared"), dialect.All)
	case either("detach"):
		return dialect.Spec | dialect.GCC
	case either("firstprivate") && either("lastprivate"):
		return dialect.If(d.Has("distribute"), dialect.All)
	case !first.whole() || !second.whole():
		return dialect.GCC | dialect.If(second.whole(), dialect.Clang)
	case a == "copyprivate":
		return dialect.Spec | dialect.GCC
	}
	return dialect.All
}

func repeated(first, second listing) dialect.Objectors {
	switch name := first.clause.Name; {
	case name == "map":
		return dialect.Nobody // whether they overlap is a rule of mapping
	case !first.whole() || !second.whole():
		return dialect.GCC | dialect.If(second.whole(), dialect.Clang)
	case name == "has_device_addr", name == "linear", name == "aligned", name == "nontemporal", name == "is_device_ptr", items.Reduces(name):
		return dialect.All
	}
	return dialect.Spec | dialect.GCC
}

func (k checker) conflictWithMap(d *front.Directive, a, b string) dialect.Objectors {
	other := a
	if a == "map" {
		other = b
	}
	copies := other == "private" || other == "firstprivate"
	switch {
	case d.Name == "target":
		return dialect.If(copies, dialect.All) | dialect.If(a == "in_reduction", dialect.Clang|dialect.GCC)
	case k.version >= 50 || !items.Privatises(other):
		return dialect.Nobody
	}
	// OpenMP 4.5 did not say which leaf of a combined construct takes which clause.
	return dialect.If(copies || b == "map", dialect.Clang)
}
