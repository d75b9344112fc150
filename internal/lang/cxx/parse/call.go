package parse

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/lang/token"
)

// overloadSet is what a name or member could call.
type overloadSet struct {
	expr        front.Expr
	funcs       []*front.Func
	explicit    []templateArg
	hasExplicit bool
	undeclared  bool
}

func dependentArgs(args []front.Expr) bool {
	return slices.ContainsFunc(args, func(arg front.Expr) bool {
		list := bracedList(arg)
		return isDependent(arg.Type()) || list != nil && dependentArgs(list.Elems)
	})
}

// call: [<<<configuration>>>] (arguments)
func (p *parser) call(first int, fun front.Expr) front.Expr {
	e, set := &front.Call{Fun: fun}, p.callee
	if set.expr != front.Unparen(fun) {
		set = overloadSet{}
	}
	if p.kind == token.Shl {
		e.Launch = p.launch()
	}
	if set.undeclared && p.directive == nil {
		e.Args = p.macroArguments()
	} else {
		e.Args = p.arguments()
	}
	e.Typed = typed(p.span(first), unknownType)
	if p.broken {
		return e
	}
	var result *front.Type
	switch t := fun.Type(); {
	case set.funcs != nil || set.undeclared:
		result = p.callByName(e, &set)
	case t.Kind == front.Record && p.cxx:
		result = p.callObject(e)
	default:
		result = p.callThrough(e, t)
	}
	e.Typed = typed(e.Span, result)
	return e
}

// macroArguments parses the arguments of an undeclared name, which may be a macro that takes any text.
func (p *parser) macroArguments() (args []front.Expr) {
	first := p.at
	if p.try(asArguments, func() bool { args = p.arguments(); return true }) {
		return args
	}
	if p.closers[first] == 0 {
		p.fail("')'")
	}
	p.skipGroup()
	return []front.Expr{badExpr(p.span(first))}
}

func (p *parser) callThrough(e *front.Call, t *front.Type) *front.Type {
	if t.Kind == front.Pointer || t.Kind == front.MemberPointer {
		t = t.Elem
	}
	switch {
	case t.Kind == front.Function:
		p.passArguments(t, e.Args)
		return t.Elem
	case t.Known():
		p.invalid(e.Pos(), "'%s' is not a function, so it cannot be called", e.Fun.Type())
	default:
		p.doubts++
	}
	return vagueOf(t)
}

func (p *parser) callObject(e *front.Call) *front.Type {
	operands := append([]front.Expr{e.Fun}, e.Args...)
	chosen := p.operator("()", e.Pos(), operands...)
	if chosen.viable == front.No {
		converts := len(p.conversionFuncs(e.Fun.Type())) > 0
		p.invalidIf(!converts, e.Pos(), "'%s' cannot be called with these arguments", e.Fun.Type())
	}
	e.Func = p.use(chosen, e.Args, e.Pos())
	return chosen.result
}

func (p *parser) callByName(e *front.Call, set *overloadSet) *front.Type {
	r := &request{funcs: set.funcs, explicit: set.explicit, hasExplicit: set.hasExplicit, args: e.Args, at: e.Pos()}
	ident, isIdent := set.expr.(*front.Ident)
	if !p.cxx {
		return p.callInC(e, set)
	}
	if dependentArgs(e.Args) || anyArg(set.explicit, templateArg.isDependent) {
		return dependentType
	}
	switch member, _ := set.expr.(*front.Member); {
	case member != nil:
		r.object = objectOperand(member.X, member.Arrow)
	case len(r.funcs) > 0 && r.funcs[0].Class() != nil:
		if this := p.implicitThis(r.funcs[0], e.Pos()); this != nil {
			r.object = objectOperand(this, true)
		}
	case !ident.Qualified && e.Fun == set.expr:
		r.funcs = p.lookupByArguments(r.funcs, ident.Name, e.Args)
	}
	if len(r.funcs) == 0 {
		p.undeclared(&name{text: ident.Name, pos: ident.Pos()})
		return unknownType
	}
	chosen := p.resolve(r)
	p.complain(chosen, e.Pos(), r.funcs[0].Name)
	if e.Func = p.use(chosen, e.Args, e.Pos()); e.Func == nil {
		return chosen.result
	}
	if !isIdent {
		member := set.expr.(*front.Member)
		member.Object, member.T = e.Func, e.Func.Type
		return chosen.result
	}
	ident.Object, ident.T = e.Func, e.Func.Type
	if e.Func.IsMethod() {
		if this := p.implicitThis(e.Func, e.Pos()); this != nil {
			e.Fun = &front.Member{Typed: ident.Typed, X: this, Arrow: true, Name: ident.Name, NamePos: ident.End(), Object: e.Func}
		}
	}
	return chosen.result
}

// callInC calls the one function of a name. A project's declaration wins over a model's.
func (p *parser) callInC(e *front.Call, set *overloadSet) *front.Type {
	ident, isIdent := set.expr.(*front.Ident)
	if !isIdent || len(set.funcs) == 0 {
		// Compilers have long let a C program call a function that it has not declared.
		if isIdent && p.options.Compiler == front.Clang {
			p.undeclared(&name{text: ident.Name, pos: ident.Pos()})
		}
		return unknownType
	}
	e.Func = set.funcs[0]
	if own := slices.IndexFunc(set.funcs, func(f *front.Func) bool { return !f.Model && f.Defined }); own >= 0 {
		e.Func = set.funcs[own]
	} else if model := slices.IndexFunc(set.funcs, func(f *front.Func) bool { return f.Model && takes(f, len(e.Args)) }); model >= 0 {
		e.Func = set.funcs[model]
	}
	if !takes(e.Func, len(e.Args)) && !funcOf(e.Func).signature.oldStyle && !e.Func.Model {
		p.invalid(e.Pos(), "'%s' does not take %d arguments", ident.Name, len(e.Args))
	}
	ident.Object, ident.T = e.Func, e.Func.Type
	return e.Func.Type.Elem
}

func objectOperand(x front.Expr, arrow bool) front.Expr {
	if !arrow {
		return x
	}
	elem := unknownType
	if x.Type().Elem != nil {
		elem = x.Type().Elem
	}
	return operandOf(x.Pos(), referenceTo(elem, front.LValueRef))
}

// complain counts the error, if overload resolution has surely failed.
func (p *parser) complain(chosen choice, at front.Pos, name string) {
	switch {
	case chosen.viable == front.Maybe:
		p.doubts++
	case chosen.viable == front.Yes:
	case chosen.ambiguous:
		p.invalid(at, "the call of '%s' is ambiguous", name)
	case chosen.f != nil:
		p.invalid(at, "'%s' is deleted", name)
	default:
		p.invalid(at, "no '%s' takes these arguments", name)
	}
}

// use converts the arguments for the function that was chosen, and returns it.
func (p *parser) use(chosen choice, args []front.Expr, at front.Pos) *front.Func {
	if chosen.f != nil && !chosen.family {
		p.checkAccess(chosen.f, at)
		p.passArguments(chosen.f.Type, args)
	}
	return chosen.f
}

func (p *parser) passArguments(function *front.Type, args []front.Expr) {
	for i, param := range function.Params[:min(len(args), len(function.Params))] {
		args[i] = p.coerce(args[i], param)
	}
}

// callMethod builds object.name(), or else name(object), as a range-based for does. It returns nil if there is neither.
func (p *parser) callMethod(object front.Expr, name string) *front.Call {
	class := object.Type().Class
	r := &request{object: object, at: object.Pos()}
	if b := p.lookupMember(class, name, anyName); b != nil {
		r.funcs = b.funcs
	} else {
		r.object, r.args = nil, []front.Expr{object}
		r.funcs = p.lookupByArguments(nil, name, r.args)
	}
	chosen := p.resolve(r)
	if chosen.f == nil {
		return nil
	}
	return &front.Call{Typed: typed(spanOf(object, object), chosen.result), Func: chosen.f}
}
