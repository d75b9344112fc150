package ompmap

// OpenMP 4.5 forbade nearly any two items that start from one variable, and
// later versions only those that share a part of their storage. Clang keeps the
// old rules for target update, and for device pointers against map.

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/rules/dialect"
	"github.com/hpcvet/hpcvet/internal/spec/items"
	"github.com/hpcvet/hpcvet/passes/regions"
	"github.com/hpcvet/hpcvet/passes/sharing"
)

// step is one member, subscript or section on the way from a variable to an item.
type step struct {
	field    *front.Var // nil for a subscript or section
	indirect bool       // it goes through a pointer
}

// mapped is an item with the way that leads to it.
type mapped struct {
	clause *front.Clause
	item   front.Expr
	root   *front.Var
	steps  []step
}

func wayTo(c *front.Clause, item front.Expr) mapped {
	m := mapped{clause: c, item: item}
	for at := item; m.root == nil; {
		if m.root = front.VarOf(at); m.root != nil {
			break
		}
		var next step
		switch e := front.Unparen(at).(type) {
		case *front.Member:
			next.field, _ = e.Object.(*front.Var)
			at = e.X
		case *front.Index:
			at = e.X
		case *front.Section:
			at = e.X
		default:
			return mapped{}
		}
		if at.Type().Kind == front.Record && next.field == nil || !at.Type().Known() {
			return mapped{}
		}
		next.indirect = at.Type().Kind == front.Pointer
		m.steps = append(m.steps, next)
	}
	slices.Reverse(m.steps)
	return m
}

type relation uint8

const (
	apart       relation = iota
	same                 // the same variable or member
	contains             // one leads on to the other
	pointsTo             // one is the pointer that the other goes through
	sameArray            // they are, or are in, parts of one array
	samePointer          // they go through one pointer, as a member and as an element
)

func relate(a, b mapped) relation {
	if len(a.steps) > len(b.steps) {
		a, b = b, a
	}
	for i, mine := range a.steps {
		switch theirs := b.steps[i]; {
		case mine.field == nil && theirs.field == nil:
			return sameArray
		case mine.indirect && (mine.field == nil) != (theirs.field == nil):
			return samePointer
		case mine.field != theirs.field:
			return apart
		}
	}
	switch {
	case len(a.steps) == len(b.steps):
		return same
	case b.steps[len(a.steps)].indirect:
		return pointsTo
	}
	return contains
}

// mostCompared bounds the work for a variable with very many listed parts.
const mostCompared = 64

func (k checker) checkOverlap(d *front.Directive, r *regions.Region) {
	seen := map[*front.Var][]mapped{}
	for c, item := range items.Items(d, "map", "to", "from", "is_device_ptr", "has_device_addr") {
		this := wayTo(c, item)
		if this.root == nil {
			continue
		}
		clashes := slices.ContainsFunc(seen[this.root], func(other mapped) bool { return k.reportOverlap(other, this) })
		if !clashes && len(seen[this.root]) < mostCompared {
			seen[this.root] = append(seen[this.root], this)
		}
		if !clashes && c.Name == "map" && r != nil && k.version < 50 {
			k.checkAgainstOuter(r, this)
		}
	}
	if r != nil && k.version < 50 && d.Has("target") {
		k.checkUnmappedMembers(r, seen)
		k.checkPartlyMappedArrays(r)
	}
}

func (k checker) reportOverlap(first, second mapped) bool {
	how := relate(first, second)
	a, b := first.clause.Name, second.clause.Name
	var who dialect.Objectors
	switch {
	case how == apart, a != "map" && b != "map" && a != "to" && a != "from":
		return false
	case a == "map" != (b == "map"):
		who = dialect.Clang | dialect.If(how == same || how == pointsTo, dialect.All)
	case a != "map":
		who = dialect.Clang | dialect.If(how == same && a != b, dialect.Spec)
	case how == sameArray && k.intersect(first.item, second.item):
		who = dialect.Spec | dialect.GCC | dialect.If(k.version < 50, dialect.Clang)
	default:
		who = dialect.If(k.version < 50, dialect.Spec|dialect.Clang) |
			dialect.If(how == same && len(first.steps) == 0 || how == sameArray && first.steps[0].field == nil, dialect.GCC)
	}
	one, other := k.Text(first.item), k.Text(second.item)
	why := [...]string{same: "they are the same", contains: "one is a part of the other", pointsTo: "one is reached through the other",
		sameArray: "they are parts of one array", samePointer: "they go through one pointer in two ways"}[how]
	dialect.Reportf(k.Reading, who, second.item.Pos(), "'%s' in %s cannot stand beside '%s' in %s: %s", other, b, one, a, why).
		Notef(first.item.Pos(), "the other item is here")
	return who != dialect.Nobody
}

// intersect reports whether two sections of one array surely share some of their
// elements without being the same.
func (k checker) intersect(a, b front.Expr) bool {
	first, _ := front.Unparen(a).(*front.Section)
	second, _ := front.Unparen(b).(*front.Section)
	if first == nil || second == nil || front.VarOf(first.X) == nil || front.VarOf(first.X) != front.VarOf(second.X) {
		return false
	}
	bounds := func(s *front.Section) (from, to int64, ok bool) {
		from, hasLower := items.Signed(k.Unit, s.Lower)
		length, hasLength := items.Signed(k.Unit, s.Length)
		return from, from + length, (hasLower || s.Lower == nil) && hasLength
	}
	from1, to1, ok1 := bounds(first)
	from2, to2, ok2 := bounds(second)
	return ok1 && ok2 && max(from1, from2) < min(to1, to2) && (from1 != from2 || to1 != to2)
}

// checkAgainstOuter holds an item to what the data constructs around it have
// mapped of the same variable, as OpenMP 4.5 did.
func (k checker) checkAgainstOuter(r *regions.Region, this mapped) {
	var partial front.Expr
	for around := range r.Parent.Outward() {
		for c, item := range items.Items(around.Directive, "map") {
			outer := wayTo(c, item)
			if outer.root != this.root {
				continue
			}
			for n := len(outer.steps); n > 0 && outer.steps[n-1] == (step{}); n-- {
				outer.steps = outer.steps[:n-1] // a section of an array may be all of it
			}
			switch how := relate(outer, this); {
			case how == pointsTo:
				dialect.Reportf(k.Reading, dialect.Clang, this.item.Pos(), "in OpenMP 4.5, '%s' cannot be mapped while '%s' is: one is reached through the other", k.Spelled(this.item), k.Spelled(item)).
					Notef(item.Pos(), "the other item is here")
				return
			case how == same, how == sameArray, how == contains && len(outer.steps) < len(this.steps):
				return
			}
			partial = item
		}
	}
	if partial != nil {
		dialect.Reportf(k.Reading, dialect.Spec|dialect.Clang, this.item.Pos(), "'%s' cannot be mapped here, because only another part of '%s' is on the device", k.Spelled(this.item), this.root.Name).
			Notef(partial.Pos(), "that part is mapped here")
	}
}

// checkUnmappedMembers reports a member that a region uses although its map
// clauses name only others, for which OpenMP 4.5 maps the whole structure too.
func (k checker) checkUnmappedMembers(r *regions.Region, listed map[*front.Var][]mapped) {
	reported := map[*front.Var]bool{}
	front.Inspect(r.Directive.Body, func(n front.Node) bool {
		member, ok := n.(*front.Member)
		if !ok {
			return true
		}
		v := sharing.Base(member)
		used := wayTo(nil, member)
		if len(listed[v]) == 0 || reported[v] || used.root == nil || v.Type.NonReference().Kind != front.Record {
			return true
		}
		covers := func(m mapped) bool {
			onlyAttaches := len(m.steps) == 2 && m.steps[1] == step{indirect: true}
			return onlyAttaches || relate(m, used) != apart
		}
		if _, isField := member.Object.(*front.Var); isField && !slices.ContainsFunc(listed[v], covers) {
			reported[v] = true
			dialect.Reportf(k.Reading, dialect.Clang, member.Pos(), "'%s' is not mapped, and in OpenMP 4.5 '%s' cannot be mapped whole beside a part of it", k.Spelled(member), v.Name).
				Notef(listed[v][0].item.Pos(), "the part is mapped here")
		}
		return false
	})
}

// checkPartlyMappedArrays reports an array that a region maps implicitly, which
// in OpenMP 4.5 means all of it, while a construct around it maps only a part.
func (k checker) checkPartlyMappedArrays(r *regions.Region) {
	for around := range r.Parent.Outward() {
		for _, item := range items.Items(around.Directive, "map") {
			section, ok := item.(*front.Section)
			if !ok || front.VarOf(section.X) == nil || section.X.Type().Kind != front.Array {
				continue
			}
			v := front.VarOf(section.X)
			s, _ := k.table.OnDevice(r, v)
			if length, known := items.Signed(k.Unit, section.Length); !known || length >= section.X.Type().Len || s.Reason != sharing.Implicit {
				continue
			}
			uses := k.table.Uses(r)
			if i := slices.IndexFunc(uses, func(use sharing.Use) bool { return use.Var == v }); i >= 0 {
				dialect.Reportf(k.Reading, dialect.Spec|dialect.Clang, uses[i].Pos, "OpenMP 4.5 maps all of '%s' here, but only '%s' is on the device", v.Name, k.Spelled(item)).
					Notef(item.Pos(), "that part is mapped here")
			}
		}
	}
}
