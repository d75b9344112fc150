package cudasharedrace

import (
	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/engine/symex"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// checkCollectives reports a reduction or scan of CUB that takes the TempStorage
// of the one just before. They have a barrier inside, but do not end in one.
func checkCollectives(u *unit.Reading, trace *symex.Trace) {
	storage := map[*symex.Term]*symex.Term{} // of each collective object
	var last *symex.Event
	var inUse *symex.Term
	for _, e := range trace.Events {
		switch {
		case e.Kind != symex.Barrier && e.Kind != symex.Hidden:
		case !isCollective(e):
			inUse = nil
		case e.Func.Kind == front.Constructor:
			if len(e.Args) == 1 && e.Args[0].Deps == symex.OnShared {
				storage[e.Receiver] = e.Args[0]
			}
		case inUse != nil && inUse == storage[e.Receiver] && symex.Together(last, e):
			before, at := symex.Meet(last, e)
			u.Warnf(at.Pos(), "%s takes the same shared storage again with no barrier between", e.Func.Class().Name).
				Notef(before.Pos(), "other threads may still be using it here")
			return
		default:
			last, inUse = e, storage[e.Receiver]
		}
	}
}

func isCollective(e *symex.Event) bool {
	if e.Receiver == nil || e.Func.Class() == nil {
		return false
	}
	name := e.Func.Class().Name
	return name == "BlockReduce" || name == "BlockScan"
}
