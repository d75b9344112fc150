package grammar

import (
	"cmp"
	"slices"

	"github.com/hpcvet/hpcvet/front"
)

// Takes returns the oldest entry under which a directive with these leaves
// takes the clause, or nil if it does not.
func (s *Spec) Takes(leaves []string, clause string) *Word {
	var best *Word
	for _, leaf := range leaves {
		entry := s.leafTakes(leaves, leaf, clause)
		if entry != nil && (best == nil || best.Vendor != "" || entry.Vendor == "" && entry.Since < best.Since) {
			best = entry
		}
	}
	return best
}

// leafTakes returns the entry of a clause on one leaf, unless the other leaves rule it out.
func (s *Spec) leafTakes(leaves []string, leaf, clause string) *Word {
	spec := s.Directive(leaf)
	if spec == nil {
		return nil
	}
	entry := FindWord(spec.Clauses, clause)
	if entry == nil || len(leaves) == 1 || s.Model != front.OpenMP {
		return entry
	}
	has := func(name string) bool { return slices.Contains(leaves, name) }
	switch {
	case clause == "nowait" && leaf != "target" && has("parallel"),
		clause == "in_reduction" && leaf == "taskloop" && has("parallel"),
		clause == "copyin" && has("target"),
		clause == "ordered" && has("distribute"),
		clause == "linear" && leaf == "for" && has("distribute"):
		return nil
	}
	return entry
}

// Takes reports whether d may have a clause of that name in some version.
func Takes(d *front.Directive, clause string) bool { return Of(d.Model).Takes(d.Leaves, clause) != nil }

// ClauseOf returns the table's entry for a clause of d or for d.Arg.
func ClauseOf(d *front.Directive, c *front.Clause) *ClauseSpec {
	if c == d.Arg {
		return cmp.Or(Of(d.Model).Directive(d.Leaves[0]).Arg, &ClauseSpec{Name: d.Name, Form: NameList})
	}
	return Of(d.Model).Clause(c.Name, d.Name)
}

// DeleteModifier returns the delete of a map clause if it stands beside a map type,
// as it may from OpenMP 6.0 on. Before, it was a map type itself.
func DeleteModifier(c *front.Clause) *front.Modifier {
	if c.Name != "map" || c.Modifier("from", "tofrom", "storage") == nil {
		return nil
	}
	return c.Modifier("delete")
}

// LeavesOf returns the leaves of d that a clause applies to, outermost first.
// It leaves out what follows for single items, as that a lastprivate variable
// of "parallel for" is shared in the parallel.
func LeavesOf(d *front.Directive, c *front.Clause) []string {
	if c == d.Arg {
		return d.Leaves
	}
	spec := Of(d.Model)
	var leaves []string
	for _, leaf := range d.Leaves {
		if entry := spec.leafTakes(d.Leaves, leaf, c.Name); entry != nil {
			leaves = append(leaves, leaf)
		}
	}
	if named := c.WithRole(front.RoleDirective); named != nil && named.Name != d.Name {
		return slices.DeleteFunc(leaves, func(leaf string) bool { return leaf != named.Name })
	}
	if len(leaves) < 2 {
		return leaves
	}
	without := func(leaf string, when ...string) {
		if d.Has(when...) {
			leaves = slices.DeleteFunc(leaves, func(other string) bool { return other == leaf })
		}
	}
	switch c.Name {
	case "private", "linear":
		return leaves[len(leaves)-1:]
	case "nowait":
		return leaves[:1]
	case "firstprivate":
		without("teams", "distribute")
		without("parallel", "for", "sections", "single", "taskloop")
	case "reduction":
		if d.Model == front.OpenMP {
			without("teams", "loop")
			without("parallel", "for", "sections", "loop", "taskloop")
		}
	}
	return leaves
}
