package items

import (
	"github.com/hpcvet/hpcvet/front"
)

// Scope returns the innermost block of f that holds pos, or nil.
func Scope(f *front.Func, pos front.Pos) *front.Block {
	var scope *front.Block
	front.Inspect(f.Body, func(n front.Node) bool {
		if !(front.Span{First: n.Pos(), Last: n.End()}).Contains(pos) {
			return false
		}
		if block, ok := n.(*front.Block); ok {
			scope = block
		}
		return true
	})
	return scope
}

// InScopeOf reports whether a declarative directive stands where v is
// declared: in its block, in its class, or in its namespace or one around that.
func InScopeOf(d *front.Directive, v *front.Var) bool {
	if f, ok := d.Parent.(*front.Func); ok {
		if v.Kind == front.Param {
			return v.Func() == f && Scope(f, d.Pos()) == f.Body
		}
		at := v.Pos
		for _, decl := range v.Decls {
			if decl.Name.Token() < d.Pos().Token() {
				at = decl.Name // a block may declare a global again
			}
		}
		return Scope(f, at) == Scope(f, d.Pos())
	}
	if v.Kind != front.Global {
		return v.Parent == d.Parent
	}
	for around := v.Parent; around != d.Parent; around = around.Declared().Parent {
		if around == nil {
			return false
		}
	}
	return true
}

// Visible reports whether what the declarative directive d declares may be
// found from at. Only a block limits that, since using-directives and the
// types of arguments reach into namespaces and classes.
func Visible(d *front.Directive, at front.Pos) bool {
	f, local := d.Parent.(*front.Func)
	if !local {
		_, member := d.Parent.(*front.Class)
		return member || d.Pos().Token() < at.Token() || at.Instance() != 0
	}
	scope := Scope(f, d.Pos())
	return scope == nil || scope.Contains(at) && d.Pos().Token() < at.Token()
}

// SameScope reports whether two declarative directives stand in one scope.
func SameScope(a, b *front.Directive) bool {
	f, local := a.Parent.(*front.Func)
	return a.Parent == b.Parent && (!local || Scope(f, a.Pos()) == Scope(f, b.Pos()))
}
