package cudavariable

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/spec/spaces"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// access is what is done to a variable, or to a field or element of it.
type access uint8

const (
	unsure access = iota
	read
	written
	addressed // its address is taken, or a reference is bound to it
)

// reference is one mention of a variable that outlives a call.
type reference struct {
	v      *front.Var
	pos    front.Pos
	access access
	index  front.Expr   // if v is subscripted
	path   []front.Node // that leads to it; good only during the visit
}

// eachReference visits the mentions in fn of globals, static members and static locals.
func eachReference(u *unit.Reading, fn *front.Func, visit func(reference)) {
	var path []front.Node
	var walk func(front.Node)
	walk = func(n front.Node) {
		var object front.Object
		switch n := n.(type) {
		case *front.Ident:
			object = n.Object
		case *front.Member:
			object = n.Object
		}
		path = append(path, n)
		if v, ok := object.(*front.Var); ok && v.Kind != front.Field && !v.Automatic() {
			ref := reference{v: v, pos: n.End(), path: path}
			ref.access, ref.index = accessOf(fn, path)
			visit(ref)
		}
		spaces.Children(u.Unit, n, walk)
		path = path[:len(path)-1]
	}
	front.InspectFunc(fn, func(n front.Node) bool { walk(n); return false })
}

// accessOf looks outwards from the last node of a path.
func accessOf(fn *front.Func, path []front.Node) (_ access, index front.Expr) {
	e := path[len(path)-1].(front.Expr)
	for _, parent := range slices.Backward(path[:len(path)-1]) {
		switch parent := parent.(type) {
		case *front.Paren:
			e = parent
			continue
		case *front.Member:
			if field, ok := parent.Object.(*front.Var); ok && !parent.Arrow && field.Kind == front.Field {
				e = parent
				continue
			}
		case *front.Index:
			if parent.X == e && e.Type().Kind == front.Array {
				if e = parent; index == nil {
					index = parent.Index
				}
				continue
			}
		}
		return accessBy(fn, parent, e), index
	}
	return unsure, index
}

// accessBy says what a node does to e, which is directly below it.
func accessBy(fn *front.Func, parent front.Node, e front.Expr) access {
	if !e.Type().IsScalar() {
		return unsure
	}
	switch parent := parent.(type) {
	case *front.Unary:
		switch parent.Op {
		case "&":
			return addressed
		case "++", "--":
			return written
		}
		return read
	case *front.Binary:
		switch {
		case parent.Op == "," || parent.Func != nil || !parent.X.Type().IsScalar() || !parent.Y.Type().IsScalar():
			return unsure
		case parent.Op.Assigns() && parent.X == e:
			return written
		}
		return read
	case *front.Call:
		if i := slices.Index(parent.Args, e); parent.Func != nil && i >= 0 && i < len(parent.Func.Type.Params) {
			return binding(parent.Func.Type.Params[i], e)
		} else if parent.Func != nil {
			return read
		}
	case *front.DeclStmt:
		if i := slices.IndexFunc(parent.Vars, func(v *front.Var) bool { return v.Init == e }); i >= 0 {
			return binding(parent.Vars[i].Type, e)
		}
	case *front.Return:
		return binding(fn.Type.Elem, e)
	case *front.Cast:
		if !parent.LValue() && parent.Type().IsScalar() {
			return read
		}
	case *front.Index, *front.Member, *front.If, *front.While, *front.For, *front.Do, *front.Switch, *front.Launch:
		return read
	}
	return unsure
}

// binding says what initialising something of type t does to e.
func binding(t *front.Type, e front.Expr) access {
	switch {
	case t.IsScalar():
		return read
	case t.IsReference() && front.Identical(t.Elem.Unqualified(), e.Type().Unqualified()):
		return addressed
	}
	return unsure
}

// mayFold reports whether the compiler may evaluate what is below n.
func mayFold(u *unit.Reading, n front.Node) bool {
	switch n := n.(type) {
	case *front.DeclStmt:
		return slices.ContainsFunc(n.Vars, func(v *front.Var) bool { return v.Constexpr || v.Static })
	case *front.Call:
		return n.Func == nil || n.Func.Constexpr && !slices.ContainsFunc(n.Args, func(arg front.Expr) bool {
			v := front.VarOf(arg)
			return v != nil && v.Automatic() && !v.Constexpr && u.Eval(arg).Constant == front.No
		})
	}
	return false
}
