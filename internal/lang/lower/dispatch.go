package lower

import (
	"slices"
	"strings"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/ir"
)

// Calls whose callee is one of a few.

// mostImplementations is how many bodies one virtual call is followed into.
const mostImplementations = 4

// implementations returns the functions in sight that a call of a virtual one may run.
func (l *lowerer) implementations(fn *front.Func) (all []*front.Func) {
	if l.overriders == nil {
		l.overriders = map[*front.Func][]*front.Func{}
		for _, other := range l.unit.Funcs {
			for _, base := range other.Overrides {
				if !other.Templated {
					l.overriders[base] = append(l.overriders[base], other)
				}
			}
		}
	}
	for queue := []*front.Func{fn}; len(queue) > 0; queue = append(queue[1:], l.overriders[queue[0]]...) {
		if next := queue[0]; !next.Pure && !slices.Contains(all, next) {
			all = append(all, next)
		}
	}
	return all
}

// virtualCall lowers a call that may run one of several overriders, or returns nil.
// Which one is an equality of data, so what only one of several does stays in doubt.
func (l *lowerer) virtualCall(c *invocation) *ir.Instr {
	if !c.fn.Virtual || c.exact || c.fn.Kind != front.OrdinaryFunc || l.unit.Options.GPU != front.NoModel && l.depth == 0 {
		return nil
	}
	candidates := slices.DeleteFunc(l.implementations(c.fn), func(fn *front.Func) bool {
		return c.thisType.Class != nil && !derives(fn.Class(), c.thisType.Class) && fn != c.fn
	})
	if len(candidates) == 0 || len(candidates) > mostImplementations {
		return nil
	}
	var oneOf func(rest []*front.Func) *ir.Instr
	oneOf = func(rest []*front.Func) *ir.Instr {
		exactly := func() *ir.Instr {
			chosen := *c
			chosen.fn, chosen.exact = rest[0], true
			return l.emit(l.callOf(&chosen))
		}
		if len(rest) == 1 {
			return exactly()
		}
		return l.branch(l.binary(ir.Equal, intType, l.unknown(intType), l.integer(0)), c.node, exactly, func() *ir.Instr {
			return l.branch(l.binary(ir.Equal, intType, l.unknown(intType), l.integer(0)), c.node, func() *ir.Instr { return oneOf(rest[1:]) }, func() *ir.Instr { return l.emit(l.callOf(c)) })
		})
	}
	return oneOf(candidates)
}

func derives(class, base *front.Class) bool {
	return class == base || class != nil && slices.ContainsFunc(class.Bases, func(b front.Base) bool { return derives(b.Type.Class, base) })
}

// forwardedCall lowers a call of overloads that could not be told apart, if all
// that each does is to call the closure that it is given. Otherwise it returns nil.
//
//	template <class F, ...> void visit(F &f, int u, int v, double) { f(u, v); }
//	template <class F, ...> void visit(F &f, int u, int v, double w) { f(u, v, w); }
func (l *lowerer) forwardedCall(e *front.Call, overloads []*front.Func) *ir.Instr {
	given := slices.IndexFunc(e.Args, func(arg front.Expr) bool { return arg.Type().Kind == front.Record && arg.Type().Class.Lambda != nil })
	if given < 0 || e.Args[given].Type().Class.Lambda.Func == nil {
		return nil
	}
	body := e.Args[given].Type().Class.Lambda.Func
	var passed []int // which argument each parameter of the closure gets, or -1 if the overloads differ
	for _, overload := range overloads {
		inner := onlyCall(overload)
		if len(overload.Params) != len(e.Args) || inner == nil {
			continue
		} else if front.VarOf(inner.Fun) != overload.Params[given] {
			return nil
		} else if len(inner.Args) != len(body.Params) {
			continue
		}
		for i, arg := range inner.Args {
			if from := slices.Index(overload.Params, front.VarOf(arg)); i == len(passed) {
				passed = append(passed, from)
			} else if passed[i] != from {
				passed[i] = -1
			}
		}
	}
	if len(passed) != len(body.Params) || len(passed) == 0 {
		return nil
	}
	var args []*ir.Instr
	for i, from := range passed {
		t := body.Params[i].Type
		switch {
		case from < 0 && t.IsReference():
			args = append(args, l.unknown(anyPointer))
		case from < 0:
			args = append(args, l.unknown(t))
		case t.IsReference():
			args = append(args, l.referent(e.Args[from], t))
		default:
			args = append(args, l.valueAs(e.Args[from], t))
		}
	}
	return l.emit(l.callOf(&invocation{node: e, fn: body, this: l.address(e.Args[given]), args: args}))
}

// onlyCall returns the call that is all of a function's body, or nil.
func onlyCall(fn *front.Func) *front.Call {
	if fn.Body == nil || len(fn.Body.Stmts) != 1 {
		return nil
	}
	var e front.Expr
	switch s := fn.Body.Stmts[0].(type) {
	case *front.ExprStmt:
		e = s.X
	case *front.Return:
		e = s.X
	}
	call, _ := front.Written(e).(*front.Call)
	return call
}

// methodsNamed returns the overloads that a member which was not resolved may stand for.
func (l *lowerer) methodsNamed(member *front.Member) []*front.Func {
	t := member.X.Type()
	if member.Arrow || t.Kind == front.Pointer {
		t = pointee(t)
	}
	if t.Kind != front.Record {
		return nil
	}
	return l.unit.Methods(t, member.Name)
}

// likelyCallee returns the function that a call in a template as written stands for, or nil.
// Overloads that take the same number of arguments in the same way are taken to serve one purpose.
func (l *lowerer) likelyCallee(name string, overloads []*front.Func, args []front.Expr) (chosen *front.Func) {
	if !l.fn.Templated || l.unit.Options.GPU != front.NoModel {
		return nil
	}
	if len(overloads) == 0 {
		overloads = l.inherited(l.fn.Class(), name, 0)
	}
	for _, fn := range overloads {
		fits := len(args) == len(fn.Params) || len(args) < len(fn.Params) && fn.Params[len(args)].Init != nil
		switch {
		case !fits:
		case fn.Model || fn.Virtual || chosen != nil && !takeAlike(chosen, fn, len(args)):
			return nil
		case chosen == nil || chosen.Body == nil:
			chosen = fn
		}
	}
	if chosen == nil || chosen.Body == nil || chosen.IsMethod() && l.fn.Class() == nil {
		return nil
	}
	return chosen
}

// takeAlike reports whether two functions may change the same ones of their first n arguments.
func takeAlike(a, b *front.Func, n int) bool {
	mayChange := func(param *front.Var) bool { return ir.IsAddress(param.Type) && !pointee(param.Type).IsConst() }
	return a.IsMethod() == b.IsMethod() && slices.EqualFunc(a.Params[:n], b.Params[:n], func(p, q *front.Var) bool { return mayChange(p) == mayChange(q) })
}

// inherited returns the methods of a name in the templates that a class template names as its bases.
func (l *lowerer) inherited(class *front.Class, name string, depth int) (methods []*front.Func) {
	const deepest, longestName = 4, 8
	if class == nil || depth > deepest {
		return nil
	}
	for _, base := range class.Bases {
		written, _, _ := strings.Cut(l.unit.Text(front.Span{First: base.Pos, Last: base.Pos.Step(longestName)}), "<")
		template := l.classTemplate(strings.TrimSpace(written[strings.LastIndexAny(strings.TrimSpace(written), ": ")+1:]))
		if template == nil || template == class {
			continue
		}
		for _, method := range template.Methods {
			if method.Name == name {
				methods = append(methods, method)
			}
		}
		if methods == nil {
			methods = l.inherited(template, name, depth+1)
		}
	}
	return methods
}

// classTemplate returns the one class template of a name that has a method with a body, or nil.
func (l *lowerer) classTemplate(name string) *front.Class {
	if l.templates == nil {
		l.templates = map[string]*front.Class{}
		for _, fn := range l.unit.Funcs {
			if class := fn.Class(); class != nil && class.Templated {
				if other, seen := l.templates[class.Name]; seen && other != class {
					class = nil
				}
				l.templates[fn.Class().Name] = class
			}
		}
	}
	return l.templates[name]
}

func (l *lowerer) callAsWritten(e *front.Call, fn *front.Func) (*ir.Instr, bool) {
	c := &invocation{node: e, fn: fn, exact: true}
	if fn.IsMethod() {
		c.this, c.thisType = l.this, unknownType
	}
	l.arguments(c, e.Args)
	return l.invoke(c)
}

// overloadsOf returns the functions that a name which was not resolved may stand for, the methods of this among them.
func (l *lowerer) overloadsOf(name *front.Ident) []*front.Func {
	if class := l.fn.Class(); len(name.Overloads) == 0 && class != nil {
		return slices.DeleteFunc(slices.Clone(class.Methods), func(method *front.Func) bool { return method.Name != name.Name })
	}
	return name.Overloads
}
