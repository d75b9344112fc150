package kokkoscopy

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/ir/layer"
	"github.com/hpcvet/hpcvet/internal/passes/layers"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// A mirror in a local variable can be used by nothing but its own function, whatever
// that calls. So the first and the last of its uses there say whether a copy is missing.

type useKind int

const (
	reads useKind = iota
	writes
	updates
	copiedFrom
	copiedTo
	handedOn // anything may become of its elements
)

type use struct {
	kind useKind
	node front.Node
	// loops holds those around the use that begin after the mirror is made.
	loops []front.Node
}

type mirror struct {
	*front.Var
	original front.Expr
	uses     []use
}

// checkMirrors judges the local mirrors of a function, but for those that have a finding already.
func checkMirrors(u *unit.Reading, info *layers.Info, fn *front.Func, reported map[*front.Var]bool) {
	for _, m := range mirrorsIn(info, fn) {
		if len(m.uses) == 0 || reported[m.Var] {
			continue
		}
		first, last, original := m.uses[0], m.uses[len(m.uses)-1], u.Spelled(m.original)
		isBlank := !m.comesRound(first, writes, updates, copiedTo, handedOn) && !isNew(info, fn, m.original, first.node)
		switch {
		case first.kind == reads && isBlank:
			u.Warnf(first.node.Pos(), "the mirror '%s' is read here, but nothing has been copied to it; deep_copy(%[1]s, %s) is missing", m.Name, original).
				Notef(m.Pos, "making a mirror copies nothing")
		case first.kind == copiedFrom && isBlank:
			u.Warnf(first.node.Pos(), "deep_copy copies from the mirror '%s', which holds nothing yet; its destination comes first", m.Name).
				Notef(m.Pos, "making a mirror copies nothing")
		case isBlank && m.isPatched(u) && !isMentionedBefore(u, fn, m):
			u.Warnf(first.node.Pos(), "only a few elements of the mirror '%s' are set before all of it is copied to '%s'; deep_copy(%[1]s, %[2]s) is missing", m.Name, original).
				Notef(m.Pos, "making a mirror copies nothing")
		case m.isLost(last):
			u.Warnf(last.node.Pos(), "what is written to the mirror '%s' never reaches the device; deep_copy(%s, %[1]s) is missing", m.Name, original).
				Notef(m.Pos, "on a GPU the mirror has memory of its own")
		}
	}
}

// comesRound reports whether a loop leads from a use of one of the kinds back to another use.
func (m *mirror) comesRound(to use, kinds ...useKind) bool {
	return len(to.loops) > 0 && slices.ContainsFunc(m.uses, func(other use) bool {
		return slices.Contains(kinds, other.kind) && slices.Contains(other.loops, to.loops[0])
	})
}

// isLost reports whether the last use is a write that nothing can see.
func (m *mirror) isLost(last use) bool {
	isKept := slices.ContainsFunc(m.uses, func(other use) bool { return other.kind == handedOn })
	return (last.kind == writes || last.kind == updates) && !isKept && !m.comesRound(last, copiedFrom, reads)
}

// isPatched reports whether the mirror is first given single elements that the caller picks, and then copied:
//
//	h(type1, type2) = value;
//	deep_copy(table, h);
func (m *mirror) isPatched(u *unit.Reading) bool {
	copied := slices.IndexFunc(m.uses, func(other use) bool { return other.kind != writes && other.kind != reads })
	if copied < 1 || m.uses[copied].kind != copiedFrom {
		return false
	}
	isPicked := func(subscript front.Expr) bool {
		_, isConstant := u.Int(subscript)
		v := front.VarOf(front.Uncast(subscript))
		return !isConstant && v != nil && (v.Kind == front.Param || v.Kind == front.Local && v.Init != nil)
	}
	return !slices.ContainsFunc(m.uses[:copied], func(other use) bool {
		element, isCall := other.node.(*front.Call)
		return len(other.loops) > 0 || !isCall || !slices.ContainsFunc(element.Args, isPicked)
	})
}

// isMentionedBefore reports whether a function names the original before it mirrors it, and so may have just made it.
func isMentionedBefore(u *unit.Reading, fn *front.Func, m *mirror) (is bool) {
	name := u.Text(m.original)
	inspect(fn.Body, func(n front.Node, _ []front.Node) {
		switch n.(type) {
		case *front.Ident, *front.Member:
			is = is || n.Pos().Token() < m.Pos.Token() && u.Text(n) == name
		}
	})
	v := front.VarOf(m.original)
	return is || fn.Kind == front.Constructor || v != nil && v.Kind == front.Local
}

// isNew reports whether a View is one that the function has made, and before a place uses only to mirror it. Both then hold zeros.
func isNew(info *layers.Info, fn *front.Func, view front.Expr, before front.Node) bool {
	v := front.VarOf(view)
	if v == nil || v.Kind != front.Local {
		return false
	}
	if made, ok := v.Init.(*front.Construct); !ok || len(made.Args) == 0 || info.RoleOfValue(made.Args[0]) == layer.View {
		return false
	}
	mentions := 0
	inspect(fn.Body, func(n front.Node, _ []front.Node) {
		if name, ok := n.(*front.Ident); ok && front.VarOf(name) == v && n.Pos().Token() < before.Pos().Token() {
			mentions++
		}
	})
	return mentions == 1
}

// inspect visits the nodes of some code and of its lambdas, each with those around it, outermost first.
func inspect(code front.Node, visit func(n front.Node, around []front.Node)) {
	var around []front.Node
	var step func(front.Node)
	step = func(n front.Node) {
		visit(n, around)
		around = append(around, n)
		front.Children(n, step)
		if lambda, ok := n.(*front.Lambda); ok && lambda.Func != nil && lambda.Func.Body != nil {
			step(lambda.Func.Body)
		}
		around = around[:len(around)-1]
	}
	step(code)
}

func mirrorsIn(info *layers.Info, fn *front.Func) (all []*mirror) {
	byVar := map[*front.Var]*mirror{}
	inspect(fn.Body, func(n front.Node, around []front.Node) {
		name, isName := n.(*front.Ident)
		if !isName {
			return
		}
		v := front.VarOf(name)
		if _, seen := byVar[v]; !seen && v != nil {
			if byVar[v] = mirrorOf(info, fn, v); byVar[v] != nil {
				all = append(all, byVar[v])
			}
		}
		if m := byVar[v]; m != nil {
			m.note(info, name, around)
		}
	})
	return all
}

// mirrorOf returns the mirror that a variable of fn is made as, or nil. One of a View on the host may be that View.
func mirrorOf(info *layers.Info, fn *front.Func, v *front.Var) *mirror {
	if v.Kind != front.Local || v.Static || v.Init == nil || v.Func() != fn {
		return nil
	}
	init := front.Uncast(front.Written(v.Init))
	if made, ok := init.(*front.Construct); ok && len(made.Args) == 1 {
		init = front.Uncast(front.Written(made.Args[0]))
	}
	made := info.UseOf(init)
	if made.Role != layer.Mirror || len(made.Args) == 0 {
		return nil
	}
	original := made.Args[len(made.Args)-1]
	if side := info.SideOf(original.Type()); side != layer.Device && side != layer.Unknown || info.Unit.Options.HostBackEnd {
		return nil
	}
	return &mirror{Var: v, original: original}
}

// note adds the use that one mention of the mirror is a part of.
func (m *mirror) note(info *layers.Info, name front.Expr, around []front.Node) {
	found := use{kind: handedOn, node: name}
	for _, outer := range around {
		switch outer.(type) {
		case *front.For, *front.RangeFor, *front.While, *front.Do, *front.Lambda:
			if outer.Pos().Token() > m.Pos.Token() {
				found.loops = append(found.loops, outer)
			}
		}
	}
	child, parent, rest := userOf(name, around)
	switch parent := parent.(type) {
	case *front.Member:
		if asksShape[parent.Name] {
			return
		} else if parent.Name == "data" {
			found.kind = dataUse(parent, rest)
		}
	case *front.Index:
		if parent.X == child {
			found.kind, found.node = elementUse(parent, rest), parent
		}
	case *front.Call:
		if parent.Fun == child {
			found.kind, found.node = elementUse(parent, rest), parent
		} else if info.UseOf(parent).Role == layer.Copy {
			if found.kind, found.node = copiedTo, parent; parent.Args[len(parent.Args)-1] == child {
				found.kind = copiedFrom
			}
		}
	}
	// A lambda may run at any later time.
	if slices.ContainsFunc(found.loops, func(n front.Node) bool { _, is := n.(*front.Lambda); return is }) {
		found.kind = handedOn
	}
	// The read in h(i) = h(i - 1) + x is a part of the write.
	if n := len(m.uses); n > 0 && found.kind == reads && m.uses[n-1].kind == writes && slices.ContainsFunc(around, m.uses[n-1].isAssignedBy) {
		return
	}
	m.uses = append(m.uses, found)
}

func (u use) isAssignedBy(n front.Node) bool {
	assignment, is := n.(*front.Binary)
	return is && assignment.X == u.node
}

// dataUse says what MPI does with the data() of a mirror.
func dataUse(data *front.Member, around []front.Node) useKind {
	_, asked, around := userOf(data, around)
	child, parent, _ := userOf(asked, around)
	call, isCall := parent.(*front.Call)
	if !isCall || call.Func == nil || !call.Func.Model || len(call.Args) == 0 || call.Args[0] != child {
		return handedOn
	}
	switch call.Func.Name {
	case "MPI_Send", "MPI_Ssend":
		return reads
	case "MPI_Recv":
		return writes
	}
	return handedOn
}

var asksShape = map[string]bool{"extent": true, "extent_int": true, "size": true, "span": true, "label": true, "span_is_contiguous": true}

// userOf looks outwards from an expression through parentheses and casts. It returns the outermost of them, what uses it, and the nodes around that.
func userOf(e front.Node, around []front.Node) (child, parent front.Node, rest []front.Node) {
	for i, outer := range slices.Backward(around) {
		switch outer.(type) {
		case *front.Paren, *front.Cast:
			e = outer
		default:
			return e, outer, around[:i]
		}
	}
	return e, nil, nil
}

// elementUse says what becomes of an element.
func elementUse(element front.Node, around []front.Node) useKind {
	child, parent, rest := userOf(element, around)
	switch parent := parent.(type) {
	case *front.Binary:
		switch {
		case parent.X != child && parent.Op != ">>", !parent.Op.Assigns() && parent.X == child:
			return reads
		case parent.Op == "=":
			return writes
		case parent.Op.Assigns():
			return updates
		}
	case *front.Unary:
		if parent.Op == "++" || parent.Op == "--" {
			return updates
		} else if parent.Op != "&" {
			return reads
		}
	case *front.Member:
		if _, isField := parent.Object.(*front.Var); isField && !parent.Arrow {
			return elementUse(parent, rest)
		}
	case *front.Call:
		if at := slices.Index(parent.Args, child.(front.Expr)); at >= 0 && takesValue(parent.Func, at) {
			return reads
		}
	case *front.DeclStmt:
		if !slices.ContainsFunc(parent.Vars, func(v *front.Var) bool { return v.Type.IsReference() }) {
			return reads
		}
	case *front.Index:
		if parent.X == child {
			return elementUse(parent, rest)
		}
		return reads
	case *front.Return, *front.If, *front.InitList, *front.Conditional, *front.For, *front.While:
		return reads
	}
	return handedOn
}

// takesValue reports whether a function, which may be nil, surely cannot change an argument.
func takesValue(fn *front.Func, arg int) bool {
	if fn == nil || arg >= len(fn.Params) {
		return fn != nil && fn.Type.Variadic
	}
	t := fn.Params[arg].Type
	return t.Known() && !t.IsReference() || t.IsReference() && t.Elem.IsConst()
}
