package ompdeclare

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/rules/clauses"
	"github.com/hpcvet/hpcvet/internal/rules/dialect"
	"github.com/hpcvet/hpcvet/internal/spec/grammar"
	"github.com/hpcvet/hpcvet/passes/regions"
	"github.com/hpcvet/hpcvet/passes/unit"
)

func checkRequirements(u *unit.Reading) {
	if u.Options.Directives != front.OpenMP {
		return
	}
	required := map[string]*front.Clause{}
	var device, atomic *front.Directive // the first that a requirement bears on
	for _, d := range u.Directives {
		switch {
		case d.NamePos.Instance() != 0:
		case d.Name == "requires":
			for c := range clauses.Taken(d) {
				requirement(u, d, c, required[c.Name], device, atomic)
				if required[c.Name] == nil {
					required[c.Name] = c
				}
			}
		case d.Name == "atomic":
			if atomic == nil && d.Clause("seq_cst", "acq_rel", "release", "acquire", "relaxed") == nil {
				atomic = d
			}
		case d.Has("target", "target data", "target enter data", "target exit data", "target update"):
			if device == nil {
				device = d
			}
			if c := d.Clause("device"); c != nil && c.Modifier("ancestor") != nil && d.Has("target") {
				reverseOffload(u, d, c, required["reverse_offload"] != nil)
			}
		case d.Has("assume", "assumes", "begin assumes"):
			assumptions(u, d)
		}
	}
}

func requirement(u *unit.Reading, d *front.Directive, c, earlier *front.Clause, device, atomic *front.Directive) {
	memoryOrder := c.Name == "atomic_default_mem_order"
	if earlier != nil && !d.Header.Contains(earlier.First) {
		clauses.Conflict(u, dialect.Clang|dialect.If(memoryOrder, dialect.All), earlier, c, "'%s' is already required in this unit", c.Name)
	}
	user, who := device, dialect.All
	if memoryOrder {
		user = atomic
	} else if c.Name == "dynamic_allocators" {
		who = dialect.Clang
	}
	if user != nil {
		dialect.Reportf(u, who, c.First, "'%s' must be required before the first '%s' directive", c.Name, user.Name).
			Notef(user.NamePos, "that directive is here")
	}
}

func reverseOffload(u *unit.Reading, d *front.Directive, device *front.Clause, required bool) {
	if !required && !u.Incomplete {
		u.Errorf(device.First, "'device(ancestor: ...)' needs 'requires reverse_offload' earlier in the unit")
	}
	for c := range clauses.Taken(d) {
		if !slices.Contains([]string{"device", "firstprivate", "private", "defaultmap", "map"}, c.Name) {
			clauses.Conflict(u, dialect.Spec|dialect.GCC, device, c, "'%s' cannot go with 'device(ancestor: ...)'", c.Name)
		}
	}
}

func assumptions(u *unit.Reading, d *front.Directive) {
	absent := map[string]*front.Modifier{}
	for c := range clauses.Taken(d, "absent") {
		for _, m := range c.Modifiers {
			absent[m.Name] = m
		}
	}
	for c := range clauses.Taken(d, "absent", "contains") {
		for _, m := range c.Modifiers {
			leaf := grammar.Of(front.OpenMP).Directive(m.Name)
			switch {
			case leaf == nil:
				dialect.Reportf(u, dialect.Spec|dialect.GCC, m.First, "'%s' takes single directives, not the compound '%s'", c.Name, m.Name)
			case leaf.Association > front.OnLoop, m.Name == "assume", m.Name == "metadirective":
				dialect.Reportf(u, dialect.Spec|dialect.GCC, m.First, "'%s' takes executable directives, and '%s' is none", c.Name, m.Name)
			case c.Name == "contains" && absent[m.Name] != nil:
				dialect.Reportf(u, dialect.Spec|dialect.GCC, m.First, "'%s' is assumed to be both absent and present", m.Name).
					Notef(absent[m.Name].First, "it is called absent here")
			}
		}
	}
	if r := regions.Of(u).Region(d); r != nil {
		contradictions(u, d, absent, r.Children)
	}
}

// contradictions reports the directives inside an assume construct that it says are not there.
func contradictions(u *unit.Reading, assume *front.Directive, absent map[string]*front.Modifier, inside []*regions.Region) {
	for _, r := range inside {
		d, claim := r.Directive, front.NoPos
		for _, leaf := range d.Leaves {
			if m := absent[leaf]; m != nil {
				claim = m.First
			}
		}
		executable := d.Association <= front.OnLoop && !d.Has("assume", "metadirective") && d.Name != ""
		if c := assume.Clause("no_openmp", "no_openmp_constructs"); c != nil && c.Args == nil && executable {
			claim = c.First
		}
		if c := assume.Clause("no_parallelism"); c != nil && c.Args == nil && d.Has("parallel", "teams", "task", "taskloop", "simd") {
			claim = c.First
		}
		if claim != front.NoPos {
			u.Warnf(d.NamePos, "'%s' stands in a region that is assumed to have none", d.Name).Notef(claim, "the assumption is here")
		} else if d.Name != "assume" {
			contradictions(u, assume, absent, r.Children)
		}
	}
}
