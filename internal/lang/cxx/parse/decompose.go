package parse

import (
	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/lang/token"
)

// structuredBinding: [& | &&] "[" name {, name} "]". It records an unnamed variable, then the names.
func (p *parser) structuredBinding(s *specifiers) {
	d := declarator{name: name{pos: p.pos()}}
	d.typ = p.pointerOperators(s.typ, &d)
	home := p.scope.home()
	p.record(p.newVar(s, &d, home))
	p.enclosed(func() {
		for more := true; more; more = p.accept(token.Comma) {
			d := declarator{name: name{pos: p.pos(), text: p.text()}, typ: unknownType}
			p.expect(token.Ident, "a name")
			v := p.newVar(s, &d, home)
			p.declare(home, v)
			p.record(v)
		}
	})
}

func (p *parser) initializerOfBinding() {
	vars := p.declaredVars()
	if !p.broken {
		whole := vars[0]
		if whole.Type.IsReference() {
			p.initialise(whole)
		} else {
			// An array is copied here, where auto would otherwise make a pointer of it.
			qual := whole.Type.Qual
			whole.Type = referenceTo(autoType, front.RValueRef)
			p.initialise(whole)
			whole.Type = qualified(whole.Type.NonReference().Unqualified(), qual)
		}
		p.bindParts(vars[0], vars[1:])
	}
}

// bindParts gives the names of a structured binding the types of the whole's parts.
func (p *parser) bindParts(whole *front.Var, parts []*front.Var) {
	t := whole.Type.NonReference()
	for i, part := range parts {
		switch {
		case t.Kind == front.Array:
			part.Type = t.Elem
		case t.Kind == front.Record && p.completeClass(t.Class) && len(t.Class.Fields) == len(parts):
			part.Type = qualified(t.Class.Fields[i].Type, t.Qual)
		case t.Kind == front.Record && !isDependent(t):
			part.Type = p.tupleElement(t, i, part.Pos)
		default:
			part.Type = vagueOf(t)
		}
		if whole.Type.IsReference() {
			part.Type = referenceTo(part.Type, front.LValueRef)
		}
		span := front.Span{First: part.Pos, Last: part.Pos}
		of := &front.Ident{Typed: lvalue(span, t), Object: whole}
		part.Init = &front.Opaque{Typed: lvalue(span, part.Type), Operands: []front.Expr{of}}
	}
}

// tupleElement returns the type that get<i> gives for a class.
func (p *parser) tupleElement(t *front.Type, i int, at front.Pos) *front.Type {
	r := &request{explicit: []templateArg{argOfInt(p.sizeType(), int64(i))}, hasExplicit: true, at: at}
	r.args = []front.Expr{operandOf(at, referenceTo(t, front.LValueRef))}
	r.funcs = p.lookupByArguments(nil, "get", r.args)
	return p.resolve(r).result.NonReference()
}
