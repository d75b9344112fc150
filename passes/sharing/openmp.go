package sharing

// A clause on a combined construct belongs to some of its leaves, and implies
// something for the others: in "target parallel for reduction(+: s)" the loop
// reduces s, the team shares it and the target construct maps it both ways.

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/passes/regions"
)

func (t *Table) decideOpenMP(r *regions.Region, leaf int, v *front.Var) (Sharing, bool) {
	d := r.Directive
	name := d.Leaves[leaf]
	lists := t.listings(d, v)
	if name == "target data" {
		if l := lists.in("use_device_ptr", "use_device_addr"); l != nil {
			return l.gives(DevicePointer), true
		}
	}
	if !privatises(name) {
		return Sharing{}, false
	}
	if s, ok := explicitly(d, leaf, lists); ok {
		return s, true
	}
	if l := r.Nest.Loop(v); l != nil {
		return counter(r, name)
	}
	if lists.in("private") != nil && name != "target" {
		return Sharing{}, false // an inner leaf has its own, and this one never sees it
	}
	if s, ok := t.predeterminedInFortran(r, leaf, v); ok {
		return s, true
	}
	switch name {
	case "target":
		return t.implicitOnTarget(d, v, lists), true
	case "parallel", "teams", "task", "taskloop":
		return t.implicitOnHost(r, leaf, v), true
	}
	return Sharing{}, false
}

// privatises reports whether a leaf takes the private clause.
func privatises(leaf string) bool {
	switch leaf {
	case "parallel", "teams", "task", "taskloop", "target", "for", "sections", "single", "scope", "simd", "distribute", "loop":
		return true
	}
	return false
}

func explicitly(d *front.Directive, leaf int, lists listings) (Sharing, bool) {
	if len(lists) == 0 {
		return Sharing{}, false
	}
	name := d.Leaves[leaf]
	innermost := !slices.ContainsFunc(d.Leaves[leaf+1:], privatises)
	if name == "target" {
		return explicitlyOnTarget(d, lists, innermost)
	}
	team := name == "parallel" || name == "teams"
	if l := lists.in("private"); l != nil && innermost {
		return l.gives(Private), true
	}
	if l := lists.in("reduction"); l != nil && name != "distribute" {
		if name == "parallel" && d.Has("for", "sections", "loop", "taskloop") || name == "teams" && d.Has("loop") {
			return l.gives(Shared), true
		}
		return l.gives(Reduction), true
	}
	if l := lists.in("in_reduction"); l != nil && (name == "task" || name == "taskloop") {
		return l.gives(Reduction), true
	}
	if l := lists.in("linear", "induction"); l != nil {
		switch {
		case innermost:
			return l.gives(Linear), true
		case team:
			return l.gives(Shared), true
		}
		return l.gives(FirstLastprivate), true
	}
	first, last := lists.in("firstprivate"), lists.in("lastprivate")
	takesFirst := first != nil && takesFirstprivate(d, name)
	switch {
	case takesFirst && last != nil && !team:
		return first.gives(FirstLastprivate), true
	case last != nil && !team:
		return last.gives(Lastprivate), true
	case last != nil:
		return last.gives(Shared), true
	case takesFirst:
		return first.gives(Firstprivate), true
	case first != nil && team:
		return first.gives(Shared), true
	}
	if l := lists.in("shared"); l != nil && (team || name == "task" || name == "taskloop") {
		return l.gives(Shared), true
	}
	if l := lists.in("detach"); l != nil {
		return l.gives(Firstprivate), true
	}
	return Sharing{}, false
}

func takesFirstprivate(d *front.Directive, leaf string) bool {
	switch leaf {
	case "parallel":
		return !d.Has("for", "sections", "single", "taskloop")
	case "teams":
		return !d.Has("distribute")
	}
	return leaf != "simd" && leaf != "loop"
}

func explicitlyOnTarget(d *front.Directive, lists listings, innermost bool) (Sharing, bool) {
	if l := lists.in("is_device_ptr", "has_device_addr"); l != nil {
		return l.gives(DevicePointer), true
	}
	if s, ok := lists.mapped(d, "map"); ok {
		return s, true
	}
	if l := lists.in("reduction", "in_reduction", "lastprivate", "linear", "induction"); l != nil {
		s := l.gives(Mapped)
		s.In, s.Out = true, true
		return s, true
	}
	if l := lists.in("firstprivate"); l != nil {
		return l.gives(Firstprivate), true
	}
	if l := lists.in("private"); l != nil && innermost {
		return l.gives(Private), true
	}
	return Sharing{}, false
}

func counter(r *regions.Region, leaf string) (Sharing, bool) {
	s := Sharing{Attribute: Private, Reason: Predetermined, Why: whyCounter}
	switch leaf {
	case "for", "distribute", "taskloop":
	case "simd", "loop":
		s.Attribute = Lastprivate
		if leaf == "simd" && r.Nest.Depth == 1 {
			s.Attribute = Linear
		}
	case "target":
	default:
		return Sharing{}, false
	}
	return s, true
}

func (t *Table) implicitOnHost(r *regions.Region, leaf int, v *front.Var) Sharing {
	name := r.Directive.Leaves[leaf]
	switch {
	case v.Kind == front.StaticMember:
		return Sharing{Attribute: Shared, Reason: Predetermined, Why: "a static data member"}
	case v.Kind == front.Field && (name == "parallel" || name == "teams"):
		return Sharing{Attribute: Shared, Why: "a member of *this"}
	}
	if c := covering(r.Directive, "default", v); c != nil && v.Kind != front.Field {
		s := Sharing{Why: "default(" + c.Keyword + ")", Clause: c}
		switch c.Keyword {
		case "none":
			s.Attribute = Unlisted
		case "shared":
			s.Attribute = Shared
		case "private":
			s.Attribute = Private
		case "firstprivate":
			s.Attribute = Firstprivate
		}
		if s.Attribute.Copies() && v.Kind == front.Global && v.Fortran == nil {
			s.Attribute = Unlisted // these two do not cover a variable of a namespace
		}
		return s
	}
	switch name {
	case "parallel":
		return Sharing{Attribute: Shared, Why: "the default of parallel"}
	case "teams":
		return Sharing{Attribute: Shared, Why: "the default of teams"}
	}
	return t.implicitOnTask(r, leaf, v)
}

// implicitOnTask shares v only if the whole team around the task does.
func (t *Table) implicitOnTask(r *regions.Region, leaf int, v *front.Var) Sharing {
	s := Sharing{Attribute: Shared, Why: "shared where the task is created"}
	t.outward(r, leaf, v, func(around Sharing) bool {
		switch {
		case around.Attribute.Copies(), around.Attribute == Mapped && v.Automatic():
			s = Sharing{Attribute: Firstprivate, Why: "not shared where the task is created"}
		case around.Region == nil && v.Automatic():
			s = Sharing{Attribute: Firstprivate, Why: "a task outside a parallel construct copies local variables"}
		case around.Attribute == Unknown && around.Region != nil:
			s = Sharing{Why: around.Why}
		default:
			return around.Leaf != "parallel" && around.Leaf != "teams"
		}
		return false
	})
	return s
}

func (t *Table) implicitOnTarget(d *front.Directive, v *front.Var, lists listings) Sharing {
	if l := lists.in("private"); l != nil {
		return l.gives(Private)
	}
	if declaration := t.DeviceDeclaration(v); declaration != nil {
		linked := declaration.Clause != nil && declaration.Clause.Name == "link"
		return Sharing{Attribute: Mapped, Reason: Predetermined, Why: "declare target",
			Clause: declaration.Clause, Item: declaration.Item, In: linked, Out: linked}
	}
	if v.Kind == front.Field {
		return memberOnDevice(v)
	}
	if c := covering(d, "defaultmap", v); c != nil && c.Keyword != "default" {
		s := Sharing{Attribute: Mapped, Why: "defaultmap(" + c.Keyword + ")", Clause: c}
		switch c.Keyword {
		case "none":
			s.Attribute = Unlisted
		case "firstprivate":
			s.Attribute = Firstprivate
		case "private":
			s.Attribute = Private
		}
		s.In, s.Out = transfers(c.Keyword)
		return s
	}
	if v.Has(front.Allocatable | front.IsPointer | front.Target) {
		return Sharing{Attribute: Mapped, Why: "the default for an allocatable, a pointer or a target", In: true, Out: true}
	}
	switch category(v) {
	case "scalar":
		return Sharing{Attribute: Firstprivate, Why: "the default for a scalar on target"}
	case "pointer":
		return Sharing{Attribute: Mapped, Why: "a pointer finds its data only if that is mapped"}
	case "aggregate":
		return Sharing{Attribute: Mapped, Why: "the default for an array or structure on target", In: true, Out: true}
	}
	return Sharing{Why: whyUnknownType}
}

func memberOnDevice(v *front.Var) Sharing {
	copied := category(v) != "pointer"
	return Sharing{Attribute: Mapped, Why: "a member of *this", In: copied, Out: copied}
}

const whyUnknownType = "its type is not known"

// category returns the word that default and defaultmap use for v's type, or "".
func category(v *front.Var) string {
	switch t := v.Type.NonReference(); {
	case v.Has(front.Allocatable):
		return "allocatable"
	case v.Has(front.IsPointer):
		return "pointer"
	case !t.Known():
		return ""
	case v.Fortran != nil && t.Kind == front.Char:
		return "aggregate"
	case t.Kind == front.Pointer:
		return "pointer"
	case t.IsScalar():
		return "scalar"
	}
	return "aggregate"
}

// covering returns the default or defaultmap clause that applies to v, or nil.
func covering(d *front.Directive, name string, v *front.Var) *front.Clause {
	for _, c := range d.Clauses {
		if c.Name != name || c.Misplaced || c.Keyword == "" {
			continue
		}
		only := c.Modifier("scalar", "aggregate", "pointer", "allocatable")
		if only == nil || only.Name == category(v) {
			return c
		}
	}
	return nil
}
