package scopes

import (
	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/passes/access"
)

// fortranUses tells what Fortran code does to each variable, by its statements and the intents of dummy arguments.
type fortranUses map[*front.Var]kinds

// note records what is done to a designator, whose subscripts are read.
func (uses fortranUses) note(e front.Expr, kind access.Kind) {
	v := front.BaseVar(e)
	front.Inspect(e, func(n front.Node) bool {
		if name, ok := n.(*front.Ident); ok && v != nil && name.Pos() == e.Pos() {
			uses[v] = kinds{direct: uses[v].direct | kind}
			return false
		}
		return uses.visit(n)
	})
}

func (uses fortranUses) visit(n front.Node) bool {
	switch n := n.(type) {
	case *front.Ident:
		if v := front.VarOf(n); v != nil {
			uses[v] = kinds{direct: uses[v].direct | access.Read}
		}
	case *front.Clause:
		return false
	case *front.Assign:
		uses.note(n.X, access.Write)
		front.Inspect(n.Y, uses.visit)
		return false
	case *front.LoopControl:
		uses.note(n.Counter, access.Write)
	case *front.Allocation:
		for _, object := range n.Objects {
			uses.note(object, access.Write)
		}
		return false
	case *front.InputOutput:
		if n.Keyword == "read" {
			for _, item := range n.Items {
				uses.note(item, access.Write)
			}
			return false
		}
	case *front.Call:
		for i, actual := range n.Actuals() {
			if actual != nil {
				uses.note(actual, passing(n.Func, i))
			}
		}
		return false
	}
	return true
}

// passing returns what a call does to its argument at an index.
func passing(f *front.Func, i int) (kind access.Kind) {
	if f == nil || i >= len(f.Params) {
		if f.Has(front.Pure) {
			return access.Read
		}
		return access.Escape
	}
	if f.Params[i].Has(front.IntentIn | front.ByValue) {
		kind |= access.Read
	}
	if f.Params[i].Has(front.IntentOut) {
		kind |= access.Write
	}
	if kind == 0 {
		return access.Escape
	}
	return kind
}
