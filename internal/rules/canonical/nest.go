package canonical

import (
	"fmt"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/rules/construct"
	"github.com/hpcvet/hpcvet/internal/rules/dialect"
	"github.com/hpcvet/hpcvet/passes/regions"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// CheckCounters reports loops of a nest that share a counter, and bounds and
// steps that use a counter which has no value when the iterations are counted.
// Bounds that use an outer counter are left to the caller.
func CheckCounters(u *unit.Reading, r *regions.Region) {
	for i, l := range r.Nest.Loops {
		if l.Counter == nil {
			continue
		}
		h := header{u, r.Directive, l, dialect.Nobody}
		for k, other := range r.Nest.Loops {
			if k == i || other.Counter == nil {
				continue
			}
			name := other.Counter.Name
			if other.Counter == l.Counter {
				if k < i {
					h.report(gccOnly, gccOnly, l.Stmt, "two loops of the nest use the same counter '%s'", name)
				}
				continue
			}
			if use := construct.Mention(l.Step, other.Counter); use != nil {
				h.report(gccOnly, gccOnly, use, "the step of the loop uses '%s', the counter of another loop of the nest", name)
			}
			if k < i {
				continue
			}
			for _, bound := range []front.Expr{l.Start, l.Bound} {
				if use := construct.Mention(bound, other.Counter); use != nil {
					h.report(gccOnly, gccOnly, use, "a bound of the loop uses '%s', the counter of an inner loop of the nest", name)
				}
			}
		}
	}
}

// Demand names what asks for the depth of r's nest: "'collapse(2)'" or "'interchange'".
func Demand(u *unit.Reading, r *regions.Region) string {
	if r.Nest.DepthFrom != nil {
		return fmt.Sprintf("'%s'", u.Text(r.Nest.DepthFrom))
	}
	return fmt.Sprintf("'%s'", r.Directive.Name)
}
