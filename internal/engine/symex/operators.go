package symex

import "github.com/hpcvet/hpcvet/front"

var arithmetic = map[Op]front.Op{Add: "+", Sub: "-", Mul: "*", Div: "/", Rem: "%", Shl: "<<", Shr: ">>", BitAnd: "&", BitOr: "|", BitXor: "^"}

// Arithmetic returns C's operator for an operation on two integers that gives an integer.
func (op Op) Arithmetic() (front.Op, bool) {
	operator, ok := arithmetic[op]
	return operator, ok
}
