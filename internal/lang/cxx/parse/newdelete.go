package parse

import (
	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/lang/token"
)

// newExpr: new [(placement)] (type {[bound]} | "(" type ")") [initialiser]
func (p *parser) newExpr(first int) front.Expr {
	e := &front.New{}
	p.next()
	var t *front.Type
	if p.kind == token.LParen {
		if t = p.parenthesisedType(false); t == nil {
			e.Placement = p.arguments()
		}
	}
	if t == nil && p.kind == token.LParen {
		p.enclosed(func() { t = p.typeName() })
	} else if t == nil {
		s := p.specifiers(typeSpecifiers, nil)
		d := &declarator{}
		if t = p.pointerOperators(s.typeOr(p), d); p.kind == token.LBracket {
			array := p.arrayBound()
			if array.Elem = t; p.kind == token.LBracket {
				array.Elem = p.arrayBounds(t)
			}
			t = array
		}
	}
	init := initializer{span: p.span(first)}
	if p.kind == token.LParen || p.kind == token.LBrace {
		init = p.initializer()
	}
	t = p.deducePlaceholder(t, init)
	if e.Init = p.initialize(t, init); t.Kind == front.Array {
		e.Count, t = t.LenExpr, t.Elem
	}
	e.Typed = typed(p.span(first), front.PointerTo(t))
	e.Func = p.allocator("operator new", e.Count != nil, t, append([]front.Expr{operandOf(e.Pos(), p.sizeType())}, e.Placement...))
	return e
}

func (p *parser) arrayBounds(elem *front.Type) *front.Type {
	if p.kind != token.LBracket {
		return elem
	}
	p.nest()
	defer p.unnest()
	array := p.arrayBound()
	array.Elem = p.arrayBounds(elem)
	return array
}

// deleteExpr: delete [[]] cast
func (p *parser) deleteExpr(first int) front.Expr {
	e := &front.Delete{}
	if p.next(); p.kind == token.LBracket {
		e.Array = true
		p.skipGroup()
	}
	e.X = p.nested(p.cast)
	e.Typed = typed(p.span(first), voidType)
	if t := e.X.Type(); t.Kind == front.Pointer {
		e.Destructor = p.special(t.Elem, front.TheDestructor).f
		e.Func = p.deallocator(e, t.Elem)
	}
	return e
}

// deallocator chooses the operator delete without a size, or else the one with it.
// Where functions overload on spaces, the caller's side counts first.
func (p *parser) deallocator(e *front.Delete, t *front.Type) *front.Func {
	args := []front.Expr{operandOf(e.Pos(), front.PointerTo(voidType)), operandOf(e.Pos(), p.sizeType())}
	plain := p.allocator("operator delete", e.Array, t, args[:1])
	if plain != nil && (plain.Class() == nil || !p.gpu || !p.overloadsOnSpace()) {
		return plain
	}
	sized := p.allocator("operator delete", e.Array, t, args)
	switch {
	case sized == nil || sized.Class() == nil || sized.Pattern != nil:
		return plain
	case plain == nil:
		return sized
	case p.callerSpace() == front.HostDevice && plain.Space != sized.Space:
		p.unit.SideDependent = true
	}
	if p.preferenceFor(sized) > p.preferenceFor(plain) {
		return sized
	}
	return plain
}

// allocator chooses the operator new or delete for a type, or nil for the built-in one.
func (p *parser) allocator(name string, array bool, t *front.Type, args []front.Expr) *front.Func {
	if array {
		name += "[]"
	}
	var found *binding
	if t.Kind == front.Record && p.completeClass(t.Class) {
		found = p.lookupMember(t.Class, name, anyName)
	}
	if found == nil {
		found = p.inNamespace(p.global, name)
	}
	if found.funcs == nil || dependentArgs(args) || !t.Known() {
		return nil
	}
	return p.resolve(&request{funcs: found.funcs, args: args, at: args[0].Pos()}).f
}
