package ompvalue

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/spec/items"
	"github.com/hpcvet/hpcvet/passes/regions"
	"github.com/hpcvet/hpcvet/passes/sharing"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// checkAllocations looks for a threadprivate array that a procedure allocates for its
// first thread alone, and whose elements a team that it starts later then uses.
func checkAllocations(u *unit.Reading) {
	tree := regions.Of(u)
	for _, fn := range tree.Funcs {
		serial := map[*front.Var]front.Pos{}
		front.Inspect(fn.Body, func(n front.Node) bool {
			switch n := n.(type) {
			case *front.Directive:
				if !n.Has("parallel") {
					break
				}
				if len(serial) > 0 {
					checkTeam(u, n, serial)
				}
				return false
			case *front.Allocation:
				for _, object := range n.Objects {
					if v := front.BaseVar(object); n.Keyword == "allocate" && v.Has(front.Allocatable) && sharing.Of(u).Threadprivate(v) != nil && isWhole(object) {
						serial[v] = object.Pos()
					}
				}
			}
			return true
		})
	}
}

// isWhole reports whether an object of an allocate statement is a variable, and no component.
func isWhole(object front.Expr) bool {
	ref, hasBounds := object.(*front.ArrayRef)
	return hasBounds && front.VarOf(ref.X) != nil
}

// checkTeam goes through a parallel construct, and strikes off the arrays that its threads may allocate.
func checkTeam(u *unit.Reading, team *front.Directive, serial map[*front.Var]front.Pos) {
	for _, item := range items.Items(team, "copyin") {
		for _, v := range sharing.Variables(item) {
			delete(serial, v)
		}
	}
	front.Inspect(team.Body, func(n front.Node) bool {
		switch n := n.(type) {
		case *front.Directive:
			return !n.Has("master", "masked")
		case *front.Allocation:
			for _, object := range n.Objects {
				delete(serial, front.BaseVar(object))
			}
		case *front.Ident:
			delete(serial, front.VarOf(n)) // it is assigned, passed or asked about as a whole
		case *front.Call:
			if n.Func == nil || !n.Func.Has(front.Pure) && !n.Func.Model {
				// The callee may allocate what it can name.
				for v := range serial {
					if v.Kind == front.Global || n.Func == nil || n.Func.Func() != nil {
						delete(serial, v)
					}
				}
			} else if slices.Contains([]string{"omp_get_thread_num", "allocated"}, n.Func.Name) {
				clear(serial)
			}
		case *front.ArrayRef:
			v := front.VarOf(n.X)
			if at, found := serial[v]; found {
				u.Warnf(n.Pos(), "'%s' is threadprivate, and only the first thread's copy has been allocated", v.Name).
					Notef(at, "this allocates it for one thread").Notef(team.NamePos, "all threads of this '%s' use their own; copyin(%s) would allocate them", team.Name, v.Name)
				delete(serial, v)
			}
		}
		return len(serial) > 0
	})
}
