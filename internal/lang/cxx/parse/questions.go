package parse

import (
	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/lang/token"
)

// questions answers the checks. The caller holds the unit's lock.
type questions struct{ p *parser }

// ask runs work as if at the end of the unit. Past a limit, the answer stays unknown.
func (q questions) ask(work func()) {
	p := q.p
	saved, replays := p.context, p.replays
	var exceeded error
	defer func() {
		if exceeded != nil {
			p.context, p.replays, p.nesting = saved, replays, 0
		}
	}()
	defer token.CatchLimit(&exceeded)
	p.replay(site{at: p.end, scope: p.global}, work)
}

func (q questions) Eval(e front.Expr) (value front.Value) {
	if e != nil {
		q.ask(func() { value = q.p.eval(e) })
	}
	return value
}

func (q questions) Int(e front.Expr) (int64, bool) {
	if literal, isLiteral := e.(*front.Literal); isLiteral && literal.Kind == front.IntLiteral {
		return literal.Value.Int, literal.Value.Known
	}
	value := q.Eval(e)
	return value.Int, value.Known && !value.IsFloat
}

func (q questions) SizeOf(t *front.Type) (size int64, known bool) {
	q.ask(func() { size, _, known = q.p.evaluator.Layout(t) })
	return size, known
}

func (q questions) Complete(t *front.Type) (complete front.Answer) {
	q.ask(func() { complete = q.p.complete(t) })
	return complete
}

func (q questions) Convertible(e front.Expr, to *front.Type) (converts front.Answer) {
	q.ask(func() { converts = q.p.convertible(e, to) })
	return converts
}

func (q questions) Conversions(t *front.Type) (funcs []*front.Func) {
	q.ask(func() { funcs = q.p.conversionFuncs(t.NonReference()) })
	return funcs
}

func (c choice) public() front.Choice {
	return front.Choice{Viable: c.viable, Ambiguous: c.ambiguous, Func: c.f, Result: c.result}
}

func (q questions) Special(t *front.Type, which front.Special) front.Choice {
	chosen := choice{result: unknownType}
	q.ask(func() { chosen = q.p.special(t, which) })
	return chosen.public()
}

func (q questions) Operator(op front.Op, operands ...*front.Type) front.Choice {
	p, chosen := q.p, choice{result: unknownType}
	q.ask(func() {
		at := p.pos()
		x := operandOf(at, referenceTo(operands[0], front.LValueRef))
		var e front.Expr
		if len(operands) == 1 {
			e = p.unaryOf(spanOf(x, x), op, x, false)
		} else {
			e = p.binaryOf(op, at, x, operandOf(at, referenceTo(operands[1], front.LValueRef)))
		}
		chosen = choice{viable: p.outcomeSince(mark{}), f: front.Callee(e), result: e.Type()}
		if chosen.viable == front.Yes && !e.Type().Known() {
			chosen.viable = front.Maybe
		}
		// Access is a question of its own.
		if f := chosen.f; f != nil && !f.Deleted && chosen.viable == front.No {
			chosen.viable = front.Yes
		}
	})
	return chosen.public()
}

func (q questions) Accessible(member, from front.Object) front.Answer {
	return q.p.accessible(member, from)
}

func (q questions) Methods(t *front.Type, name string) (funcs []*front.Func) {
	q.ask(func() {
		if t = t.NonReference(); t.Kind == front.Record && q.p.completeClass(t.Class) {
			if b := q.p.lookupMember(t.Class, name, anyName); b != nil {
				funcs = b.funcs
			}
		}
	})
	return funcs
}

func (q questions) Instantiations(pos front.Pos) (way []front.Instantiation) {
	for number := pos.Instance(); number != 0; {
		step := q.p.instances[number]
		if step.object != nil {
			way = append(way, front.Instantiation{Name: step.object.Declared().QualifiedName(), At: step.at})
		}
		number = step.at.Instance()
	}
	return way
}

// evaluationEnv serves the constant evaluator.
type evaluationEnv struct{ p *parser }

func (env evaluationEnv) NeedBody(f *front.Func) { env.p.needBody(f) }
func (env evaluationEnv) NeedInit(v *front.Var)  { env.p.needInit(v) }

func (env evaluationEnv) Complete(t *front.Type) front.Answer { return env.p.complete(t) }
