package scopes

import (
	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/engine/effects"
)

// fortranUses tells what Fortran code does to each variable, by its statements and the intents of dummy arguments.
type fortranUses map[*front.Var]kinds

// note records what is done to a designator, whose subscripts are read.
func (uses fortranUses) note(e front.Expr, kind effects.Use) {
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
			uses[v] = kinds{direct: uses[v].direct | effects.Reads}
		}
	case *front.Clause:
		return false
	case *front.Assign:
		uses.note(n.X, effects.Writes)
		front.Inspect(n.Y, uses.visit)
		return false
	case *front.LoopControl:
		uses.note(n.Counter, effects.Writes)
	case *front.Allocation:
		for _, object := range n.Objects {
			uses.note(object, effects.Writes)
		}
		return false
	case *front.InputOutput:
		if n.Keyword == "read" {
			for _, item := range n.Items {
				uses.note(item, effects.Writes)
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
func passing(f *front.Func, i int) (kind effects.Use) {
	if f == nil || i >= len(f.Params) {
		if f.Has(front.Pure) {
			return effects.Reads
		}
		return effects.Escapes
	}
	if f.Params[i].Has(front.IntentIn | front.ByValue) {
		kind |= effects.Reads
	}
	if f.Params[i].Has(front.IntentOut) {
		kind |= effects.Writes
	}
	if kind == 0 {
		return effects.Escapes
	}
	return kind
}
