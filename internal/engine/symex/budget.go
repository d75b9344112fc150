package symex

import (
	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/ir"
)

// The guards against code whose trace would grow without bounds.
const (
	usualBudget    = 250_000 // instructions, after which no more calls are followed
	mostSteps      = 8 * usualBudget
	leastPerCall   = 2_000
	deepestCall    = 100
	largestLibrary = 30_000 // instructions of a function with its callees, where one other unit calls into a third
)

// budget is the executor's part that decides when to stop following calls.
type budget struct {
	steps int
	spent int // the steps before the outermost construct that is running, which has a budget of its own
}

// affords reports whether there is work left for following a call. If not, the trace is marked as cut.
func (x *executor) affords(in *ir.Instr, callee *Callee) bool {
	if x.Constructs && x.frame.site == nil && x.Budget == usualBudget {
		// One deep call must not use up what the construct's other calls need.
		x.spent = max(x.spent, x.steps-x.Budget+leastPerCall)
	}
	isSpent := x.steps-x.spent > x.Budget || x.steps > mostSteps/2 || x.frame.site.Depth() >= deepestCall
	if !isSpent && !x.isDistantLibrary(callee.Func) {
		return true
	}
	if x.trace.IsCut = true; (x.Device || callee.Concurrent) && x.Budget == usualBudget {
		x.unit.CheckedInPart(x.outermostNode(in).Pos(), "too many calls to follow")
	}
	return false
}

// isDistantLibrary reports whether a callee in one file hands its work to a vast one in another. That would use up the budget far from the code that is checked:
//
//	void Writer::add(...) { ...; compressStream(streams[thread], ...); }
func (x *executor) isDistantLibrary(fn *front.Func) bool {
	from, to := x.frame.fn.Source.Body.Pos().Tag(), fn.Body.Pos().Tag()
	return from != 0 && to != 0 && from != to && x.program.Effects(fn).Size > largestLibrary
}

// outermostNode returns what an instruction is reached from in the traced function.
func (x *executor) outermostNode(in *ir.Instr) front.Node {
	node := in.Node
	for site := x.frame.site; site != nil; site = site.Parent {
		node = site.Node
	}
	return node
}
