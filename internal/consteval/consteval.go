// Package consteval evaluates expressions at compile time, constexpr functions included.
package consteval

import "github.com/hpcvet/hpcvet/front"

// Env is what evaluation needs from the resolver.
type Env interface {
	// NeedBody parses or instantiates f's Body and Inits, if it has a definition.
	NeedBody(f *front.Func)
	// NeedInit parses or instantiates v's Init, if it has one.
	NeedInit(v *front.Var)
	// Complete instantiates t if need be and reports whether it is complete.
	Complete(t *front.Type) front.Answer
}

// Evaluator evaluates the expressions of one unit.
type Evaluator struct {
	Env      Env
	Language front.Language
}

// Eval evaluates e. It may be called again from inside Env's methods.
func (ev *Evaluator) Eval(e front.Expr) front.Value { panic("not written yet") }

// Layout returns the size and alignment of t in bytes under LP64.
func (ev *Evaluator) Layout(t *front.Type) (size, align int64, ok bool) { panic("not written yet") }
