package parse

import (
	"cmp"
	"slices"

	"github.com/hpcvet/hpcvet/front"
)

func (p *parser) bindingThroughConversion(e front.Expr, to *front.Type, user bool) conversion {
	if user {
		for _, f := range p.conversionFuncs(e.Type()) {
			if result := f.Type.Elem; result.Kind == front.LValueRef && sameUnqualified(result.Elem, to.Elem) {
				return conversion{rank: userDefined, via: f}
			}
		}
	}
	return conversion{rank: impossible}
}

// userConversion converts by a constructor of the target or a conversion function of the source.
func (p *parser) userConversion(e front.Expr, to *front.Type, explicit bool) conversion {
	best := conversion{rank: impossible}
	if to.Kind == front.Record && p.completeClass(to.Class) {
		chosen := p.resolve(&request{funcs: p.constructors(to.Class), args: []front.Expr{e}, at: e.Pos(), implicit: true, standardOnly: true})
		if chosen.f != nil || chosen.ambiguous {
			best = conversion{rank: userDefined, via: chosen.f, ambiguous: chosen.ambiguous}
		} else if classOf(to.Class).unknownBase && len(to.Class.Methods) == 0 {
			best.rank = unsure
		}
	}
	from := e.Type()
	if from.Kind != front.Record || best.rank == userDefined {
		return best
	}
	if lambda := from.Class.Lambda; lambda != nil && len(lambda.Captures) == 0 && to.Kind == front.Pointer && to.Elem.Kind == front.Function {
		return conversion{rank: userDefined}
	}
	var bestObject conversion
	var bestPreference preference
	for _, f := range p.conversionFuncs(from) {
		object := objectConversion(e, f)
		if f.Explicit && !explicit || object.rank == impossible {
			continue
		}
		if t := funcOf(f).template; t != nil {
			if f = p.conversionInstance(t, to, e.Pos()); f == nil {
				continue
			}
		}
		second := p.conversion(operandOf(e.Pos(), p.resultOf(f)), to, false)
		if second.rank == impossible || f.Explicit && second.rank != exactMatch {
			continue
		}
		preference := p.preferenceFor(f)
		order := cmp.Or(compareConversions(&object, &bestObject), cmp.Compare(second.rank, best.second),
			cmp.Compare(len(f.TemplateArgs), len(templateArgsOf(best.via))), cmp.Compare(bestPreference, preference))
		if best.rank != userDefined || order < 0 {
			best, bestObject, bestPreference = conversion{rank: userDefined, via: f, second: second.rank}, object, preference
		} else if order == 0 {
			best.ambiguous = true
		}
	}
	if best.ambiguous || best.second == unsure {
		best.via = nil
	}
	return best
}

func templateArgsOf(f *front.Func) []front.TemplateArg {
	if f == nil {
		return nil
	}
	return f.TemplateArgs
}

func (p *parser) conversionInstance(t *template, to *front.Type, at front.Pos) *front.Func {
	d := p.newDeduction(t.primary.header)
	if !d.types(t.pattern.Type.Elem.NonReference(), to.Unqualified(), true) || d.finish() == front.No {
		return nil
	}
	if f, outcome := p.functionInstance(t, d.args, at); outcome != front.No {
		return f
	}
	return nil
}

// conversionFuncs lists the conversion functions of a class and those of its bases that it does not hide.
func (p *parser) conversionFuncs(t *front.Type) (funcs []*front.Func) {
	if t.Kind != front.Record || !p.completeClass(t.Class) || t.Class.Templated && len(t.Class.Methods) == 0 {
		return nil
	}
	add := func(class *front.Class) {
		if b := classOf(class).scope.own(conversionKey); b != nil {
			hiding := funcs
			for _, f := range b.funcs {
				if !slices.ContainsFunc(hiding, func(other *front.Func) bool { return other.Name == f.Name }) {
					funcs = append(funcs, f)
				}
			}
		}
	}
	add(t.Class)
	for _, base := range allBases(t.Class) {
		add(base)
	}
	return funcs
}

// coerce converts an expression implicitly. It adds a node only where that calls a function.
func (p *parser) coerce(e front.Expr, to *front.Type) front.Expr {
	from, target := e.Type(), to.NonReference()
	if list := bracedList(e); list != nil {
		return p.initialize(target, initializer{style: copyListInit, args: list.Elems, span: list.Span, list: list})
	}
	if ident, want := overloadedName(e), functionOf(target); ident != nil && want != nil {
		if f := p.overloadOfType(ident.Overloads, p.explicitArgs[ident], want, ident.Pos()); f != nil {
			ident.Object, ident.T = f, f.Type
		}
		return e
	}
	if !p.cxx || from.Kind != front.Record && target.Kind != front.Record || isDependent(from) || isDependent(target) {
		return e
	}
	span := spanOf(e, e)
	switch c := p.conversion(e, to, true); {
	case c.via != nil && c.via.Kind == front.Conversion:
		return &front.Cast{Typed: typed(span, to), X: e, Implicit: true, Func: c.via}
	case c.via != nil:
		args := []front.Expr{e}
		if len(c.via.Type.Params) > 0 && !sameUnqualified(c.via.Type.Params[0].NonReference(), target) {
			p.passArguments(c.via.Type, args)
		}
		return &front.Construct{Typed: typed(span, target.Unqualified()), Args: args, Func: c.via, Implicit: true}
	case c.rank <= standard && !to.IsReference():
		copied := p.construct(target, initializer{style: directInit, args: []front.Expr{e}, span: span})
		if f := front.Callee(copied); f != nil && !f.Trivial {
			return copied
		}
	}
	return e
}

// asCondition converts a class to bool, as a condition does.
func (p *parser) asCondition(e front.Expr) front.Expr {
	if t := e.Type(); t.Kind != front.Record || !p.cxx || t.Class.Templated {
		return e
	}
	if c := p.userConversion(e, boolType, true); c.via != nil {
		return &front.Cast{Typed: typed(spanOf(e, e), boolType), X: e, Implicit: true, Func: c.via}
	}
	return e
}

// castOf builds an explicit conversion.
func (p *parser) castOf(span front.Span, keyword string, to *front.Type, x front.Expr) front.Expr {
	from := x.Type()
	if to.Kind == front.Record && p.cxx {
		return p.construct(to, initializer{style: directInit, args: []front.Expr{x}, span: span})
	}
	e := &front.Cast{Typed: typed(span, to), Keyword: keyword, X: x}
	switch {
	case from.Kind == front.Record && to.IsScalar() && !isDependent(from):
		c := p.userConversion(x, to, true)
		if e.Func = c.via; c.rank == impossible {
			p.invalidIf(!isOpenClass(from), span.First, "'%s' cannot be converted to '%s'", from, to)
		}
	case overloadedName(x) != nil:
		p.coerce(x, to)
	}
	return e
}
