package parse

import "github.com/hpcvet/hpcvet/front"

// After the declarations are read, gathering reads the bodies that matter and
// everything that they use in turn. It fills the unit's lists and counts.

func (p *parser) listDirective(d *front.Directive) {
	if !p.gathered.parsed[d] {
		return
	}
	delete(p.gathered.parsed, d)
	p.unit.Directives = append(p.unit.Directives, d)
	if d.Pos().Instance() == 0 {
		if p.unit.Stats.Directives++; len(d.Faults) > 0 {
			p.unit.Stats.MalformedDirectives++
			p.skipped(d.Faults[0].Pos.Token(), "malformed directive")
		}
	}
}

func (p *parser) countCall(call *front.Call, in *front.Func) {
	stats := &p.unit.Stats
	callee := call.Fun.Type()
	resolved := call.Func != nil || functionOf(callee) != nil && front.Unparen(call.Fun).Type().Known()
	onDevice := in.Space == front.Device || in.Space == front.Kernel || in.Written == front.HostDevice
	count := func(all, good *int) {
		if *all++; resolved {
			*good++
		}
	}
	if count(&stats.Calls, &stats.ResolvedCalls); onDevice {
		count(&stats.DeviceCalls, &stats.ResolvedDeviceCalls)
	}
	if !resolved {
		p.skipped(call.Pos().Token(), unresolvedCause(call, onDevice))
	}
}

func unresolvedCause(call *front.Call, onDevice bool) string {
	cause := "call of an unknown value"
	switch fun := front.Unparen(call.Fun).(type) {
	case *front.Ident:
		if fun.Overloads != nil {
			cause = "no overload chosen for " + fun.Name
		} else if fun.Object == nil {
			cause = "call of the unknown name " + fun.Name
		}
	case *front.Member:
		if cause = "no method chosen for " + fun.Name; !fun.X.Type().FullyKnown() {
			cause = "method of an unknown type"
		}
	}
	if onDevice {
		return cause + " in device code"
	}
	return cause
}
