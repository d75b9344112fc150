package parse

import (
	"strings"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/lang/token"
)

func isTraitName(word string) bool {
	return strings.HasPrefix(word, "__is_") || strings.HasPrefix(word, "__has_")
}

// trait: __is_something ( type {, type} )
func (p *parser) trait() front.Expr {
	word, first := p.text(), p.at
	var types []*front.Type
	p.next()
	p.enclosed(func() {
		for more := true; more; more = p.accept(token.Comma) {
			types = expand(p, types, func() (*front.Type, bool) { return p.typeName(), p.accept(token.Ellipsis) },
				func(*front.Type) *front.Type { return dependentType })
		}
	})
	holds := front.Maybe
	if len(types) > 0 && !p.broken && !anyArg(paramsAsArgs(&front.Type{Params: types}), templateArg.isVague) {
		holds = p.traitHolds(word, types[0], types[1:], p.posAt(first))
	}
	return truthLiteral(p.span(first), holds)
}

func (p *parser) traitHolds(trait string, t *front.Type, others []*front.Type, at front.Pos) front.Answer {
	switch trait {
	case "__is_class":
		return answer(t.Kind == front.Record && !t.Class.Union)
	case "__is_union":
		return answer(t.Kind == front.Record && t.Class.Union)
	case "__is_enum":
		return answer(t.Kind == front.Enumeration)
	case "__is_integral":
		return answer(t.IsInteger() && t.Kind != front.Enumeration)
	case "__is_floating_point":
		return answer(t.IsFloat())
	case "__is_pointer":
		return answer(t.Kind == front.Pointer)
	case "__is_function":
		return answer(t.Kind == front.Function)
	case "__is_constructible":
		return p.constructible(t, others, at)
	case "__is_empty", "__is_polymorphic", "__is_trivially_copyable", "__is_pod", "__is_trivial", "__has_trivial_destructor", "__is_trivially_destructible":
		return p.classTrait(trait, t.Element())
	}
	if len(others) != 1 {
		return front.Maybe
	}
	switch other := others[0]; trait {
	case "__is_same", "__is_same_as":
		return answer(sameType(t, other))
	case "__builtin_types_compatible_p":
		return answer(sameUnqualified(t, other))
	case "__is_base_of":
		if t.Kind != front.Record || other.Kind != front.Record {
			return front.No
		}
		return certainty(p.toBase(other.Class, t.Class))
	case "__is_convertible", "__is_convertible_to":
		return p.convertible(operandOf(at, t), other)
	}
	return front.Maybe
}

func certainty(c conversion) front.Answer {
	if c.rank == unsure {
		return front.Maybe
	}
	return answer(c.rank != impossible && !c.ambiguous)
}

func (p *parser) convertible(e front.Expr, to *front.Type) front.Answer {
	converts := certainty(p.conversion(e, to, true))
	if converts == front.No && (isOpenClass(e.Type()) || isOpenClass(to.NonReference())) {
		return front.Maybe
	}
	return converts
}

func (p *parser) constructible(t *front.Type, from []*front.Type, at front.Pos) front.Answer {
	var args []front.Expr
	for _, arg := range from {
		args = append(args, operandOf(at, arg))
	}
	switch {
	case t.Kind == front.Record && p.completeClass(t.Class) && !isOpenClass(t):
		return p.resolve(&request{funcs: p.constructors(t.Class), args: args, at: at}).viable
	case t.Kind == front.Record:
		return front.Maybe
	case len(args) == 1:
		return p.convertible(args[0], t)
	}
	return answer(len(args) == 0 && !t.IsReference() && t.Kind != front.Void)
}

func (p *parser) classTrait(trait string, t *front.Type) front.Answer {
	if t.Kind != front.Record {
		return answer(trait != "__is_empty" && trait != "__is_polymorphic" && t.IsScalar())
	}
	if !p.completeClass(t.Class) || isOpenClass(t) {
		return front.Maybe
	}
	trivial := func(which front.Special) bool {
		f := p.special(t, which).f
		return f != nil && f.Trivial
	}
	switch trait {
	case "__is_empty":
		empty := !t.Class.Polymorphic && len(t.Class.Fields) == 0
		for _, base := range allBases(t.Class) {
			empty = empty && len(base.Fields) == 0
		}
		return answer(empty)
	case "__is_polymorphic":
		return answer(t.Class.Polymorphic)
	case "__is_trivially_copyable":
		return answer(trivial(front.CopyConstructor) && trivial(front.TheDestructor))
	case "__is_pod", "__is_trivial":
		return answer(trivial(front.DefaultConstructor) && trivial(front.CopyConstructor) && trivial(front.TheDestructor))
	}
	return answer(trivial(front.TheDestructor))
}
