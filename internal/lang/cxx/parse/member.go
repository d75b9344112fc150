package parse

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/lang/token"
)

// member: (. | ->) [template] name
func (p *parser) member(first int, x front.Expr) front.Expr {
	e := &front.Member{X: x, Arrow: p.kind == token.Arrow}
	p.next()
	object := p.objectOf(e)
	if object.Kind == front.Record && !p.completeClass(object.Class) && !classOf(object.Class).completing {
		p.invalidIf(p.complete(object) == front.No, p.pos(), "'%s' is incomplete, so it has no members", object)
		object = unknownType
	}
	n := name{first: p.at}
	p.peeked = nil
	p.components(&n, unsettled, object)
	e.Name, e.NamePos, e.Typed = n.text, n.pos, lvalue(p.span(first), vagueOf(object))
	p.callee = overloadSet{expr: e, explicit: n.args, hasExplicit: n.hasArgs}
	switch b := n.found; {
	case n.kind == front.Destructor:
		e.T = &front.Type{Kind: front.Function, Elem: voidType}
		if f := p.special(object, front.TheDestructor).f; f != nil {
			e.Object, p.callee.funcs = f, []*front.Func{f}
		}
	case object.Known() && object.Kind != front.Record:
		p.invalid(n.pos, "'%s' is not a struct, class or union, so it has no member '%s'", object, n.text)
	case object.Kind == front.Record && n.text == "operator=" && !n.qualified:
		p.callee.funcs = p.assignments(object.Class)
	case b == nil:
		p.invalidIf(!p.skippedNames[n.text], n.pos, "'%s' has no member '%s'", object, n.text)
	case b.vague != nil:
		e.T = vagueOf(object, b.vague)
		p.doubts++
	case b.funcs != nil:
		if p.callee.funcs = b.funcs; len(b.funcs) == 1 && funcOf(b.funcs[0]).template == nil {
			e.Object, e.T = b.funcs[0], b.funcs[0].Type
		}
	default:
		p.selectObject(e, object, b.object)
	}
	return e
}

// objectOf returns the type whose member is named, after applying any overloaded ->.
func (p *parser) objectOf(e *front.Member) *front.Type {
	if !e.Arrow {
		return e.X.Type()
	}
	const longestChain = 16
	for i := 0; e.X.Type().Kind == front.Record && p.cxx && i < longestChain; i++ {
		arrow := &front.Unary{Op: "->", X: e.X}
		chosen := p.operator("->", e.X.Pos(), e.X)
		if chosen.viable == front.No {
			break
		}
		arrow.Func, arrow.Typed = chosen.f, typed(spanOf(e.X, e.X), chosen.result)
		e.X = arrow
	}
	t := e.X.Type()
	if t.Kind == front.Pointer || t.Kind == front.Array {
		return t.Elem
	}
	if t.Known() {
		p.invalidIf(!isOpenClass(t), p.prev(), "'%s' is not a pointer, so '->' does not apply", t)
	}
	return vagueOf(t)
}

// isOpenClass reports whether t is a class that may have members which are not seen.
func isOpenClass(t *front.Type) bool {
	if t.Kind != front.Record {
		return false
	}
	partial := func(class *front.Class) bool { return class.Partial || class.Templated || classOf(class).vague }
	return partial(t.Class) || slices.ContainsFunc(classOf(t.Class).allBases, partial)
}

func (p *parser) selectObject(e *front.Member, object *front.Type, member front.Object) {
	switch member := member.(type) {
	case *front.Var:
		e.T = withoutPlaceholder(member.Type.NonReference())
		if member.Kind == front.Field && !member.Type.IsReference() {
			inherited := object.Qual & (front.Const | front.Volatile)
			if member.Mutable {
				inherited &^= front.Const
			}
			e.T, e.IsLValue = qualified(e.T, inherited), e.Arrow || e.X.LValue()
		}
	case *front.Enumerator:
		e.Typed = typed(e.Span, member.Type)
	case nil:
		return
	default:
		p.invalid(e.NamePos, "'%s' is a type, not a value", e.Name)
		return
	}
	e.Object = member
	p.checkAccess(member, e.NamePos)
}

// namedClass returns the class of a member, passing over anonymous structs and unions.
func namedClass(member front.Object) *front.Class {
	class := member.Declared().Class()
	for class != nil && class.Name == "" && class.Class() != nil {
		class = class.Class()
	}
	return class
}

// implicitThis returns the object that a member named by itself belongs to, or nil.
func (p *parser) implicitThis(member front.Object, at front.Pos) front.Expr {
	t, class := p.thisType(), namedClass(member)
	if t == nil || class == nil || t.Class != class && !slices.Contains(allBases(t.Class), class) {
		return nil
	}
	return &front.This{Typed: typed(front.Span{First: at, Last: at}, front.PointerTo(t)), Implicit: true}
}

// fieldByName turns a field that is named without an object into a member of this.
func (p *parser) fieldByName(ident *front.Ident, field *front.Var) front.Expr {
	if ident.Qualified && p.kindAt(ident.Pos().Token()-1) == token.Amp && p.kindAt(ident.Pos().Token()-2) != token.RParen {
		return ident
	}
	if class := namedClass(field); class != nil && classOf(class).holder != nil {
		holder := classOf(class).holder
		e := &front.Member{Typed: ident.Typed, X: &front.Ident{Typed: lvalue(ident.Span, holder.Type), Object: holder}, Name: ident.Name, NamePos: ident.End()}
		p.selectObject(e, holder.Type, field)
		return e
	}
	this := p.implicitThis(field, ident.Pos())
	if this == nil {
		p.checkAccess(field, ident.Pos())
		return ident
	}
	e := &front.Member{Typed: ident.Typed, X: this, Arrow: true, Name: ident.Name, NamePos: ident.End()}
	p.selectObject(e, this.Type().Elem, field)
	return e
}

func (p *parser) checkAccess(member front.Object, at front.Pos) {
	if entity := member.Declared(); entity.Access != front.Public && p.accessible(member, p.scope.parentObject()) == front.No {
		p.invalid(at, "'%s' is not accessible here", entity.QualifiedName())
	}
}

// accessible reports whether code in a function or class may use a member.
func (p *parser) accessible(member, from front.Object) front.Answer {
	access, class := member.Declared().Access, namedClass(member)
	if access == front.Public || class == nil {
		return front.Yes
	}
	info := classOf(class)
	for ; from != nil; from = from.Declared().Parent {
		if slices.Contains(info.friends, from) {
			return front.Yes
		}
		if user, isClass := from.(*front.Class); isClass {
			derives := slices.Contains(allBases(user), class)
			if user == class || derives && access == front.Protected {
				return front.Yes
			}
			if user.Partial || user.Templated && info.template != nil {
				return front.Maybe
			}
		}
	}
	if info.unknownFriend || class.Partial {
		return front.Maybe
	}
	return front.No
}
