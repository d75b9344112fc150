package parse

import (
	"cmp"
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/ir/layer"
	"github.com/hpcvet/hpcvet/internal/lang/token"
	"github.com/hpcvet/hpcvet/internal/spec/compilers"
)

// This file decides the execution space of each function and the memory of each
// variable, because overload resolution depends on them.

// forcedRange is the tokens between the two ends of #pragma clang force_cuda_host_device.
type forcedRange struct{ first, last int }

func (p *parser) gpuPragma() {
	switch p.text() {
	case "force_cuda_host_device begin":
		p.forced = append(p.forced, forcedRange{p.at, p.end})
	case "force_cuda_host_device end":
		for i, open := range slices.Backward(p.forced) {
			if open.last == p.end {
				p.forced[i].last = p.at
				break
			}
		}
	case "exec_check_disable":
		p.unchecked = append(p.unchecked, p.at)
	}
	p.next()
}

func (p *parser) isForced(f *front.Func) bool {
	at := f.Pos.Token()
	return slices.ContainsFunc(p.forced, func(r forcedRange) bool { return r.first < at && at < r.last })
}

// isUnchecked reports whether #pragma nv_exec_check_disable stands before a function's declaration.
func (p *parser) isUnchecked(f *front.Func) bool {
	if len(p.unchecked) == 0 {
		return false
	}
	for at := f.Pos.Token(); at > 0; at-- {
		switch p.tokens[at].Kind {
		case token.GPUPragma:
			return slices.Contains(p.unchecked, at)
		case token.Semicolon, token.LBrace, token.RBrace, token.EOF:
			return false
		}
	}
	return false
}

// overloadsOnSpace reports whether the dialect lets a host and a device function share a signature.
func (p *parser) overloadsOnSpace() bool {
	return compilers.Of(p.options.Compiler).Family == front.Clang
}

func writtenSpace(attrs []*front.Attr) front.Space {
	if len(attrs) == 0 {
		return front.NoSpace
	}
	switch host, device := hasAttr(attrs, "host"), hasAttr(attrs, "device"); {
	case hasAttr(attrs, "global"):
		return front.Kernel
	case host && device:
		return front.HostDevice
	case device:
		return front.Device
	case host:
		return front.Host
	}
	return front.NoSpace
}

func (p *parser) memoryOf(attrs []*front.Attr, unknownMacro bool) front.Memory {
	switch {
	case !p.gpu:
	case hasAttr(attrs, "shared"):
		return front.SharedMemory
	case hasAttr(attrs, "managed"):
		return front.ManagedMemory
	case hasAttr(attrs, "constant"):
		return front.ConstantMemory
	case unknownMacro:
		return front.UnknownMemory
	case hasAttr(attrs, "device"):
		return front.DeviceMemory
	}
	return front.OrdinaryMemory
}

// settleSpace works out a function's space from what its declarations say so far.
func (p *parser) settleSpace(f *front.Func) {
	if !p.gpu {
		if p.unit.Layers != 0 && funcOf(f).unknownMacro {
			f.Attrs = append(slices.Clip(f.Attrs), &front.Attr{Name: layer.UnknownMacro})
		}
		return
	}
	f.Space = p.spaceOf(f)
	if p.isUnchecked(f) {
		f.Attrs = append(slices.Clip(f.Attrs), &front.Attr{Name: "exec_check_disable"})
	}
}

func (p *parser) spaceOf(f *front.Func) front.Space {
	switch {
	case f.Written == front.Kernel || f.Written == front.HostDevice:
		return f.Written
	case funcOf(f).unknownMacro || p.hasDoubtfulHeading(f):
		return front.UnknownSpace
	case p.isForced(f):
		return front.HostDevice
	case f.Written == front.Device && !p.overloadsOnSpace() && alsoDeclaredForHost(f):
		return front.HostDevice
	case f.Written != front.NoSpace:
		return f.Written
	case f.Kind == front.LambdaBody:
		return p.lambdaSpace(f)
	case f.Defaulted && len(f.Decls) == 1 || p.impliedByConstexpr(f):
		return front.HostDevice
	case p.options.ImplicitHostDeviceTemplates && (f.Templated || f.Pattern != nil):
		return front.HostDevice
	}
	return front.Host
}

// alsoDeclaredForHost reports whether another declaration of a device function, or
// the template that it specializes, is for the host. nvcc then joins the two spaces.
func alsoDeclaredForHost(f *front.Func) bool {
	if funcOf(f).explicit {
		return f.Pattern != nil && f.Pattern.Space != front.Device
	}
	return len(f.Decls) > 1 && slices.ContainsFunc(f.Decls, func(d front.Decl) bool { return d.Written == front.NoSpace })
}

func (p *parser) impliedByConstexpr(f *front.Func) bool {
	return f.Constexpr && f.Written == front.NoSpace && !f.Type.Variadic && !funcOf(f).hostTwin &&
		(p.overloadsOnSpace() && !p.options.NoHostDeviceConstexpr || p.options.RelaxedConstexpr)
}

// lambdaSpace returns the space of a lambda without attributes. nvcc gives it that of the function around it.
func (p *parser) lambdaSpace(f *front.Func) front.Space {
	var outer *front.Func
	if closure := f.Class(); closure != nil {
		outer = closure.Func()
	}
	switch {
	case p.overloadsOnSpace() || outer == nil:
		return front.HostDevice
	case outer.Space == front.Kernel:
		return front.Device
	}
	return outer.Space
}

// hasDoubtfulHeading reports whether a missing header could change the words before a function's name.
func (p *parser) hasDoubtfulHeading(f *front.Func) bool {
	for _, decl := range f.Decls {
		for at := decl.First.Token(); at <= decl.Name.Token(); at++ {
			if p.tokens[at].Flags&token.Doubtful != 0 {
				return true
			}
		}
	}
	return false
}

// inheritSpace gives an instance the space that all declarations of its template give together.
func (p *parser) inheritSpace(instance, pattern *front.Func) {
	instance.Written, instance.Space = pattern.Written, pattern.Space
	if attr := pattern.Attr("exec_check_disable"); attr != nil {
		instance.Attrs = append(slices.Clip(instance.Attrs), attr)
	}
}

// overloadsBySpace reports whether two functions with one signature are different ones.
func (p *parser) overloadsBySpace(earlier, f *front.Func) bool {
	if !p.gpu || !p.overloadsOnSpace() {
		return false
	}
	a, b := earlier.Space, p.spaceOf(f)
	if len(earlier.Decls) > 1 && earlier.Decls[0].Written != front.NoSpace {
		a = earlier.Decls[0].Written // a redeclaration in error does not count
	}
	switch {
	case a == front.Device && f.Class() == nil && p.impliedByConstexpr(f):
		funcOf(f).hostTwin = true
		return true
	case b == front.Device && p.impliedByConstexpr(earlier):
		return true
	}
	return a == front.Host && b == front.Device || a == front.Device && b == front.Host
}

// ofSameSpace narrows the templates that f may specialize to those of its own space, if there are any.
func (p *parser) ofSameSpace(templates []*front.Func, f *front.Func) []*front.Func {
	differs := func(other *front.Func) bool {
		return cmp.Or(other.Written, front.Host) != cmp.Or(f.Written, front.Host)
	}
	if !p.gpu || !p.overloadsOnSpace() && f.Written == front.NoSpace {
		return templates
	}
	if same := slices.DeleteFunc(slices.Clone(templates), differs); len(same) > 0 {
		return same
	}
	return templates
}

// clashingMember returns an earlier member from which f differs only in a space that cannot tell them apart.
func (p *parser) clashingMember(members []*front.Func, f *front.Func) *front.Func {
	if !p.gpu || f.Written == front.NoSpace {
		return nil
	}
	for _, earlier := range members {
		if inOtherSpace := earlier.Written != front.NoSpace && earlier.Written != f.Written; !inOtherSpace || earlier.Parent != f.Parent {
			continue
		}
		canCompare := f.Type.FullyKnown() && funcOf(earlier).template == nil && funcOf(f).template == nil
		if canCompare && sameSignature(earlier, f) && !p.overloadsBySpace(earlier, f) {
			return earlier
		}
	}
	return nil
}

// inferSpecialSpace gives an implicit or defaulted member the space in which
// all its parts can run. nvcc does so even if the member has attributes.
func (p *parser) inferSpecialSpace(f *front.Func) {
	if f.Written != front.NoSpace && p.overloadsOnSpace() || len(f.Decls) > 1 || p.impliedByConstexpr(f) {
		return
	}
	space := front.HostDevice
	for _, part := range f.Parts {
		switch {
		case part.Space == front.HostDevice || part.Space == space || space == front.UnknownSpace:
		case space == front.HostDevice || part.Space == front.UnknownSpace:
			space = part.Space
		default:
			space = front.InvalidSpace
		}
	}
	f.Space = space
}

// preference ranks a callee by its space, for the current caller; higher is better.
type preference uint8

const (
	never preference = iota
	wrongSide
	eitherSide
	sameSide
	native
)

func (p *parser) callerSpace() front.Space {
	switch v := p.initialising; {
	case p.caller != nil:
		return p.caller.Space
	case v == nil || v.Kind == front.Field:
		return front.HostDevice
	case v.Memory > front.UnknownMemory:
		return front.Device
	}
	return front.Host
}

func (p *parser) preferenceFor(callee *front.Func) preference {
	caller, space := p.callerSpace(), callee.Space
	if caller == front.Kernel {
		caller = front.Device
	}
	if space == front.Kernel {
		space = front.Host
	}
	side := front.Host
	if p.options.Sides == front.DeviceSide {
		side = front.Device
	}
	switch {
	case !p.gpu || space == front.HostDevice || space == front.UnknownSpace || caller == front.UnknownSpace:
		return eitherSide
	case space == caller:
		return native
	case caller != front.HostDevice:
		return never
	case space == side:
		return sameSide
	}
	return wrongSide
}

// rankBySpace notes each candidate's preference. Where the dialect overloads on
// spaces, those that can never be called drop out unless there are no others, and
// those of a host-device caller's other side drop out if its present side has one.
func (p *parser) rankBySpace(viable []candidate) []candidate {
	best, worst := never, native
	for i := range viable {
		if viable[i].f.Defaulted {
			p.settleSpecial(viable[i].f)
		}
		viable[i].preference = p.preferenceFor(viable[i].f)
		best, worst = max(best, viable[i].preference), min(worst, viable[i].preference)
	}
	if !p.overloadsOnSpace() || best == worst {
		return viable
	}
	if p.callerSpace() == front.HostDevice && p.caller != nil {
		p.unit.SideDependent = true
	}
	return slices.DeleteFunc(viable, func(c candidate) bool {
		return c.preference == never || c.preference == wrongSide && best == sameSide
	})
}
