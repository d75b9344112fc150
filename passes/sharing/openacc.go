package sharing

import (
	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/passes/regions"
)

func (t *Table) decideOpenACC(r *regions.Region, leaf string, v *front.Var) (Sharing, bool) {
	lists := t.listings(r.Directive, v)
	switch leaf {
	case "host_data":
		if l := lists.in("use_device"); l != nil {
			return l.gives(DevicePointer), true
		}
	case "loop":
		if l := lists.in("private"); l != nil {
			return l.gives(Private), true
		}
		if l := lists.in("reduction"); l != nil {
			return l.gives(Reduction), true
		}
		if r.Nest.Loop(v) != nil {
			return Sharing{Attribute: Private, Reason: Predetermined, Why: whyCounter}, true
		}
		if t.counts(r, v) {
			return Sharing{Attribute: Private, Reason: Predetermined, Why: whySequential}, true
		}
	case "parallel", "serial", "kernels":
		if s, ok := explicitOnCompute(r, lists); ok {
			return s, true
		}
		if r.Nest.Loop(v) != nil {
			return Sharing{Attribute: Private, Reason: Predetermined, Why: whyCounter}, true
		}
		if t.counts(r, v) {
			return Sharing{Attribute: Private, Reason: Predetermined, Why: whySequential}, true
		}
		return t.implicitOnCompute(r, leaf, v), true
	}
	return Sharing{}, false
}

func explicitOnCompute(r *regions.Region, lists listings) (Sharing, bool) {
	reduction := lists.in("reduction")
	if reduction != nil && !r.Directive.Has("loop") {
		s := reduction.gives(Reduction)
		s.In, s.Out = true, true
		return s, true
	}
	if l := lists.in("private"); l != nil {
		return l.gives(Private), true
	}
	if l := lists.in("firstprivate"); l != nil {
		return l.gives(Firstprivate), true
	}
	if s, ok := inDataClause(r.Directive, lists); ok {
		return s, true
	}
	if reduction != nil {
		s := reduction.gives(Mapped)
		s.In, s.Out = true, true
		return s, true
	}
	return Sharing{}, false
}

func inDataClause(d *front.Directive, lists listings) (Sharing, bool) {
	if l := lists.in("deviceptr"); l != nil {
		return l.gives(DevicePointer), true
	}
	return lists.mapped(d, "copy", "copyin", "copyout", "create", "no_create", "present", "attach", "device_resident", "link")
}

func (t *Table) implicitOnCompute(r *regions.Region, leaf string, v *front.Var) Sharing {
	byDefault := covering(r.Directive, "default", v)
	for around := range r.Parent.Outward() {
		if d := around.Directive; d.Name == "data" {
			if s, ok := inDataClause(d, t.listings(d, v)); ok {
				s.Why, s.In, s.Out = s.Why+" on the data construct around it", false, false
				return s
			}
			if byDefault == nil {
				byDefault = covering(d, "default", v)
			}
		}
	}
	if declaration := t.DeviceDeclaration(v); declaration != nil {
		if s, ok := inDataClause(declaration.Directive, t.listings(declaration.Directive, v)); ok {
			s.Why, s.In, s.Out = s.Why+" on a declare directive", false, false
			return s
		}
	}
	kind := category(v)
	if v.Has(front.Allocatable | front.IsPointer) {
		kind = "aggregate"
	}
	switch {
	case isAssociateName(v) && byDefault != nil && byDefault.Keyword == "none":
		return Sharing{Why: whyAssociated}
	case v.Kind == front.Field:
		return memberOnDevice(v)
	case byDefault != nil && byDefault.Keyword == "none":
		return Sharing{Attribute: Unlisted, Why: "default(none)", Clause: byDefault}
	case kind == "":
		return Sharing{Why: whyUnknownType}
	case kind == "pointer":
		// The specification makes it a scalar, but compilers look its data up, or copy it.
		return Sharing{Attribute: Mapped, Why: "a pointer finds its data if that is on the device"}
	case kind == "aggregate" && byDefault != nil:
		return Sharing{Attribute: Mapped, Why: "default(present)", Clause: byDefault}
	case kind == "aggregate":
		return Sharing{Attribute: Mapped, Why: "the default for an array or structure", In: true, Out: true}
	case leaf == "kernels":
		return Sharing{Attribute: Mapped, Why: "the default for a scalar on kernels", In: true, Out: true}
	}
	return Sharing{Attribute: Firstprivate, Why: "the default for a scalar on " + leaf}
}
