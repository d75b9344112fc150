package cudaleak

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// member is what a unit does with one pointer field.
type member struct {
	allocation *front.Call
	owner      *front.Func // that allocates it
	release    *front.Call
	releaser   *front.Func
}

// checkMembers reports a field that is never freed, although those that are allocated with it are.
func checkMembers(u *unit.Reading) {
	if !u.GPURuntime {
		return
	}
	members := map[*front.Var]*member{}
	var order []*front.Var
	of := func(e front.Expr) *member {
		selected, _ := front.Uncast(e).(*front.Member)
		if selected == nil {
			return &member{}
		}
		field, _ := selected.Object.(*front.Var)
		if field == nil || field.Type.Kind != front.Pointer {
			return &member{}
		}
		if members[field] == nil {
			members[field], order = &member{}, append(order, field)
		}
		return members[field]
	}
	for _, fn := range u.Funcs {
		if fn.Templated || fn.Space == front.Device || fn.Space == front.Kernel {
			continue
		}
		front.InspectFunc(fn, func(n front.Node) bool {
			call, _ := n.(*front.Call)
			switch {
			case call == nil:
			case receiver(call) != nil:
				m := of(receiver(call))
				m.allocation, m.owner = call, fn
			case frees(call.Func) && len(call.Args) > 0:
				m := of(call.Args[0])
				m.release, m.releaser = call, fn
			}
			return true
		})
	}
	for _, field := range order {
		m := members[field]
		if m.allocation == nil || m.release != nil {
			continue
		}
		sibling := slices.IndexFunc(order, func(other *front.Var) bool {
			return members[other].owner == m.owner && members[other].release != nil && members[other].releaser != m.owner
		})
		if sibling < 0 || mayFree(members[order[sibling]].releaser, field) || isStored(u, field) {
			continue
		}
		u.Warnf(members[order[sibling]].release.Pos(), "'%s' is freed here, but nothing frees '%s', which is allocated with it", order[sibling].Name, field.Name).
			Notef(m.allocation.Pos(), "allocated here")
	}
}

// mayFree reports whether a function mentions a field, or calls code out of sight that may free it.
func mayFree(fn *front.Func, field *front.Var) (may bool) {
	front.InspectFunc(fn, func(n front.Node) bool {
		call, isCall := n.(*front.Call)
		may = may || names(n, field) || isCall && (call.Func == nil || !call.Func.Model && call.Func.Body == nil)
		return !may
	})
	return may
}

func names(n front.Node, field *front.Var) bool {
	selected, ok := n.(*front.Member)
	return ok && selected.Name == field.Name
}

// isStored reports whether the unit puts a field's value into something else that outlives the function, or returns it.
func isStored(u *unit.Reading, field *front.Var) (stored bool) {
	for _, fn := range u.Funcs {
		front.InspectFunc(fn, func(n front.Node) bool {
			switch n := n.(type) {
			case *front.Binary:
				target := front.VarOf(n.X)
				stored = stored || n.Op == "=" && names(front.Uncast(n.Y), field) && (target == nil || !target.Automatic())
			case *front.Return:
				stored = stored || n.X != nil && names(front.Uncast(n.X), field)
			case *front.Call:
				stored = stored || n.Launch == nil && n.Func != nil && !n.Func.Model && releases(n.Func) &&
					slices.ContainsFunc(n.Args, func(arg front.Expr) bool { return names(front.Uncast(arg), field) })
			}
			return !stored
		})
	}
	return stored
}

func releases(fn *front.Func) (does bool) {
	front.InspectFunc(fn, func(n front.Node) bool {
		does = does || frees(front.Callee(n))
		return !does
	})
	return does || fn.Body == nil
}
