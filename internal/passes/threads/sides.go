package threads

import (
	"fmt"
	"slices"

	"github.com/hpcvet/hpcvet/internal/engine/symex"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// Side describes an access, or a call that makes some, as one side of a race. Who is printed.
func Side(e *symex.Event, who any) unit.Access {
	side := unit.Access{Node: e.Node, Who: fmt.Sprint(who), Does: "uses"}
	switch {
	case e.Kind == symex.Read:
		side.Does = "reads"
	case e.Kind == symex.Atomic:
		side.Does = "atomically accesses"
	case e.Update:
		side.Does = "updates"
	case e.Kind == symex.Write:
		side.Does = "writes"
	}
	for site := e.Site; site != nil; site = site.Parent {
		side.Calls = append(side.Calls, unit.Call{Node: site.Node, Func: site.Func})
	}
	slices.Reverse(side.Calls)
	return side
}

// Sides describes a race between threads that have no numbers.
func Sides(one, other *symex.Event) (unit.Access, unit.Access) {
	return Side(one, "one thread"), Side(other, "another thread")
}
