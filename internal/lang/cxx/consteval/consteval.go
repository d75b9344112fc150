// Package consteval evaluates expressions at compile time, constexpr functions included.
//
// It interprets the syntax tree. What stands in the way does not unwind the
// interpreter: it is noted in the run, and the operand has no value. So in
// "x + N" it still meets the template parameter N, whose Maybe outranks the No
// of the variable x. Inside a function, the first obstacle ends the call.
package consteval

import "github.com/hpcvet/hpcvet/front"

// Past one of these limits the answer is Maybe.
const (
	maxSteps     = 1 << 20 // of one evaluation; a step is a node or an element
	maxUnitSteps = 1 << 24 // after these, each evaluation gets only fewSteps
	fewSteps     = 1 << 10
	maxCalls     = 512 // nested
	maxDepth     = 10_000
	maxElements  = 1 << 16 // of one array
)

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
	Platform front.Platform
	// Pragmas are the unit's. Layout looks for #pragma pack in them.
	Pragmas []front.Pragma

	constants    map[*front.Var]*constant
	layouts      map[*front.Class]layout
	packs        []packing
	depth, steps int
}

// run is one evaluation.
type run struct {
	*Evaluator
	verdict
	frame     *frame // nil outside any function
	calls     int
	stepsLeft int
}

// verdict is what an evaluation has met.
type verdict struct {
	failed      bool // there is no value
	unsure      bool // something is unknown or dependent
	notConstant bool // the language forbids something
	disputed    bool // compilers or standards differ on something
}

func (v verdict) answer() front.Answer {
	switch {
	case v.unsure:
		return front.Maybe
	case v.notConstant:
		return front.No
	case v.disputed:
		return front.Maybe
	}
	return front.Yes
}

// giveUp notes that the answer cannot be known.
func (r *run) giveUp() value {
	r.failed, r.unsure = true, true
	return value{}
}

// reject notes that the expression is not constant.
func (r *run) reject() value {
	r.failed, r.notConstant = true, true
	return value{}
}

// stuck notes that a value is needed and there is none.
func (r *run) stuck() value {
	if !r.failed {
		r.giveUp()
	}
	return value{}
}

// spend reports whether there is room for more work.
func (r *run) spend(steps int) bool {
	if r.stepsLeft -= steps; r.stepsLeft < 0 || r.depth > maxDepth {
		r.giveUp()
		return false
	}
	r.steps += steps
	return true
}

func (ev *Evaluator) start() run {
	if ev.steps > maxUnitSteps {
		return run{Evaluator: ev, stepsLeft: fewSteps}
	}
	return run{Evaluator: ev, stepsLeft: maxSteps}
}

// Eval evaluates e. It may be called again from inside Env's methods.
func (ev *Evaluator) Eval(e front.Expr) front.Value {
	if e == nil {
		return front.Value{}
	}
	if literal, ok := e.(*front.Literal); ok && literal.Kind == front.StringLiteral {
		return front.Value{Constant: front.Yes}
	}
	r := ev.start()
	v := r.load(e)
	if v.kind == pointer && v.transient {
		r.notConstant = true
	}
	result := front.Value{Constant: r.answer()}
	switch {
	case r.failed:
	case v.kind == integer:
		result.Known, result.Int = true, v.n
	case v.kind == floating:
		result.Known, result.IsFloat, result.Float = true, true, v.float()
	}
	return result
}
