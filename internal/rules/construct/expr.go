package construct

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
)

// Same reports whether a and b are written alike, apart from parentheses and
// implicit conversions, and name the same things.
func Same(a, b front.Expr) bool {
	a, b = front.Written(a), front.Written(b)
	return sameOperation(a, b) && slices.EqualFunc(operands(a), operands(b), Same)
}

func operands(e front.Expr) (all []front.Expr) {
	front.Children(e, func(n front.Node) {
		if operand, ok := n.(front.Expr); ok {
			all = append(all, operand)
		}
	})
	return all
}

// operation is what an expression does with its operands.
type operation struct {
	form   string
	name   string
	object front.Object
	value  front.Value
}

func sameOperation(a, b front.Expr) bool { return operationOf(a) == operationOf(b) }

func operationOf(e front.Expr) operation {
	switch e := e.(type) {
	case *front.Ident:
		return operation{form: "name", name: e.Name, object: e.Object}
	case *front.Literal:
		return operation{form: "literal", name: e.Text, value: e.Value}
	case *front.Member:
		return operation{form: "member", name: e.Name}
	case *front.Unary:
		return operation{form: "unary", name: string(e.Op)}
	case *front.Binary:
		return operation{form: "binary", name: string(e.Op)}
	case *front.Cast:
		return operation{form: "cast", name: e.T.String()}
	case *front.Index:
		return operation{form: "index"}
	case *front.Call:
		return operation{form: "call"}
	}
	return operation{}
}

// Mentions returns the expressions in n that name a variable for which test holds.
func Mentions(n front.Node, test func(*front.Var) bool) (found []front.Expr) {
	front.Inspect(n, func(n front.Node) bool {
		switch e := n.(type) {
		case *front.Ident, *front.Member:
			if v := front.VarOf(e.(front.Expr)); v != nil && test(v) {
				found = append(found, e.(front.Expr))
			}
		}
		return true
	})
	return found
}

// Mention returns the first expression in n that names v, or nil.
func Mention(n front.Node, v *front.Var) front.Expr {
	if found := Mentions(n, func(other *front.Var) bool { return other == v }); len(found) > 0 {
		return found[0]
	}
	return nil
}

// Broken reports whether some of n could not be parsed.
func Broken(n front.Node) (broken bool) {
	front.Inspect(n, func(n front.Node) bool {
		switch n.(type) {
		case *front.BadExpr, *front.BadStmt:
			broken = true
		}
		return !broken
	})
	return broken
}
