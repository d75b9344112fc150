package parse

import (
	"strings"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/lang/token"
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
		t = p.sizeType()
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
		p.entry(p.global, name).template = &template{kind: aliasTemplate, name: name, model: true, builtin: builtin}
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
