package parse

import (
	"strings"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/token"
)

// builtin parses the built-in forms that no declaration could describe. It returns nil for any other name.
func (p *parser) builtin() front.Expr {
	word, first := p.text(), p.at
	if !strings.HasPrefix(word, "__") {
		return nil
	}
	if word == "__func__" || word == "__FUNCTION__" || word == "__PRETTY_FUNCTION__" || word == "__FUNCSIG__" {
		p.next()
		t := front.PointerTo(qualified(front.Basic(front.Char), front.Const))
		return &front.Literal{Typed: lvalue(p.span(first), t), Kind: front.StringLiteral, Value: front.Value{Constant: front.Yes}}
	}
	if p.peek(1) != token.LParen {
		return nil
	}
	e, t := &front.Opaque{}, unknownType
	switch {
	case word == "__builtin_offsetof":
		p.next()
		p.skipGroup()
		t = sizeType
	case word == "__builtin_va_arg" || word == "__builtin_convertvector":
		p.next()
		p.enclosed(func() {
			e.Operands = []front.Expr{p.assignment()}
			p.expect(token.Comma, "','")
			t = p.typeName()
		})
	case word == "__builtin_bit_cast":
		p.next()
		p.enclosed(func() {
			t = p.typeName()
			p.expect(token.Comma, "','")
			e.Operands = []front.Expr{p.assignment()}
		})
	case word == "__builtin_choose_expr":
		p.next()
		if e.Operands = p.arguments(); len(e.Operands) == 3 {
			switch p.truth(e.Operands[0]) {
			case front.Yes:
				return e.Operands[1]
			case front.No:
				return e.Operands[2]
			}
		}
	case word == "__builtin_constant_p":
		p.next()
		p.arguments()
		t = intType
	case word == "__builtin_types_compatible_p" || isTraitName(word) && p.lookup(word, anyName) == nil:
		return p.trait()
	default:
		return nil
	}
	e.Typed = typed(p.span(first), t)
	return e
}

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
		for _, base := range p.allBases(t.Class) {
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

// genericSelection: _Generic ( expr {, (type | default) : expr} )
func (p *parser) genericSelection() front.Expr {
	first := p.at
	var chosen, fallback front.Expr
	p.next()
	p.inParens(func() {
		control := valueType(p.assignment().Type())
		for p.accept(token.Comma) {
			var t *front.Type
			if !p.accept(token.Default) {
				t = p.typeName()
			}
			p.expect(token.Colon, "':'")
			switch e := p.assignment(); {
			case isVague(control):
			case t == nil:
				fallback = e
			case sameType(t, control):
				chosen = e
			}
		}
	})
	if chosen == nil {
		chosen = fallback
	}
	if chosen == nil {
		return &front.Opaque{Typed: typed(p.span(first), unknownType)}
	}
	return &front.Paren{Typed: front.Typed{Span: p.span(first), T: chosen.Type(), IsLValue: chosen.LValue()}, X: chosen}
}

// declareBuiltinTemplates declares the two templates that libraries expect of the compiler.
func (p *parser) declareBuiltinTemplates() {
	declare := func(name string, builtin func(*parser, []templateArg, front.Pos) *front.Type) {
		p.global.entry(name).template = &template{kind: aliasTemplate, name: name, model: true, builtin: builtin}
	}
	declare("__make_integer_seq", (*parser).integerSequence)
	declare("__type_pack_element", (*parser).packElement)
}

// integerSequence turns <Sequence, T, N> into Sequence<T, 0, ..., N-1>.
func (p *parser) integerSequence(args []templateArg, at front.Pos) *front.Type {
	const longest = 512
	if len(args) != 3 || args[0].template == nil || args[1].kind != typeArg || !args[2].value.Known || uint64(args[2].value.Int) > longest {
		return unknownType
	}
	sequence := []templateArg{args[1]}
	for i := range args[2].value.Int {
		sequence = append(sequence, argOfInt(args[1].typ, i))
	}
	return p.specialize(args[0].template, sequence, at)
}

// packElement turns <N, T...> into the Nth of the types.
func (p *parser) packElement(args []templateArg, _ front.Pos) *front.Type {
	if len(args) == 0 || !args[0].value.Known || uint64(args[0].value.Int) >= uint64(len(args)-1) || args[args[0].value.Int+1].kind != typeArg {
		return unknownType
	}
	return args[args[0].value.Int+1].typ
}
