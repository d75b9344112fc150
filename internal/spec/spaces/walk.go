package spaces

import "github.com/hpcvet/hpcvet/front"

// Children is front.Children without the code that may not be compiled: the
// discarded branch of an if constexpr, and the arguments of an undeclared
// name, which may be a macro that a model or a missing header lacks.
func Children(u *front.Unit, n front.Node, visit func(front.Node)) {
	var skipped front.Node
	switch n := n.(type) {
	case *front.Call:
		if name, ok := n.Fun.(*front.Ident); ok && name.Object == nil && name.Overloads == nil && n.Func == nil {
			return
		}
	case *front.If:
		if !n.Constexpr {
			break
		}
		switch holds, known := u.Int(n.Cond); {
		case !known:
			return
		case holds == 0:
			skipped = n.Then
		default:
			skipped = n.Else
		}
	}
	if skipped == nil {
		front.Children(n, visit)
		return
	}
	front.Children(n, func(child front.Node) {
		if child != skipped {
			visit(child)
		}
	})
}

// Inspect is front.Inspect over Children.
func Inspect(u *front.Unit, root front.Node, visit func(front.Node) bool) {
	var walk func(front.Node)
	walk = func(n front.Node) {
		if visit(n) {
			Children(u, n, walk)
		}
	}
	front.Inspect(root, func(n front.Node) bool { walk(n); return false })
}

// InspectFunc is front.InspectFunc over Children.
func InspectFunc(u *front.Unit, fn *front.Func, visit func(front.Node) bool) {
	front.InspectFunc(fn, func(n front.Node) bool { Inspect(u, n, visit); return false })
}
