// Package directive parses OpenMP and OpenACC directives, driven by the
// specification tables of package front.
package directive

import (
	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/lang/token"
)

// Host is the parser of the base language, standing inside one directive. Past the
// directive's last token it yields EOF. Each method that parses records a
// fault in the directive for a syntax error or an ordinary error of the language, and
// then stops at the offending token without skipping anything.
type Host interface {
	Options() *front.Options

	// Peek returns the token n places ahead; Peek(0) is the current one.
	Peek(n int) token.Token
	Next()
	// Pos is the position of the current token. The one before is Prev.
	Pos() front.Pos
	Prev() front.Pos
	// Try runs parse. If that returns false, the position and the faults are put back.
	Try(parse func() bool) bool
	Fault(fault front.Fault)

	// Expr parses an assignment-expression. It never returns nil; after a
	// syntax error it returns a *front.BadExpr.
	Expr() front.Expr
	// Item is Expr with array sections and array shaping allowed.
	Item() front.Expr
	// Name parses an id-expression alone, without calls or subscripts.
	Name() front.Expr
	// StartsType reports whether a type name starts at the current token.
	StartsType() bool
	// Type parses a type-id. It returns an Unknown type after an error.
	Type() *front.Type
	// Declaration parses a type and a declarator with a name, and declares the variable.
	Declaration() *front.Var
	// Initializer parses "= x", "(x)" or "{x}" as the initialiser of v.
	Initializer(v *front.Var) front.Expr
	// Lookup returns what an unqualified name means here, or nil, without a fault.
	Lookup(name string) front.Object
	// Declare declares a variable, such as an iterator or omp_out, until the
	// enclosing Scoped returns.
	Declare(name string, pos front.Pos, t *front.Type) *front.Var
	Scoped(parse func())
}
