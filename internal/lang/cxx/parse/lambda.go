package parse

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/lang/token"
)

// lambda: "[" captures "]" [<template parameters>] [(parameters)] [specifiers] [-> type] block
func (p *parser) lambda() front.Expr {
	first, outer, templated := p.at, p.scope, p.templated
	e := &front.Lambda{}
	closure := p.newClass("", p.pos(), p.push(blockScope))
	closure.Defined, closure.Lambda = true, e
	members := classOf(closure).scope
	p.enclosed(func() { p.captures(e) })

	var h *header
	if p.kind == token.Less {
		h = p.openHeader(nil)
		p.templateParams(h)
	}
	declarator := p.at
	if p.hasAutoParameter() {
		h = p.inventingInto(h, func() { e.Func = p.lambdaOperator(closure, first) })
	} else {
		e.Func = p.lambdaOperator(closure, first)
	}
	f := e.Func
	if h != nil {
		t := p.makeTemplate(f, members, h, declarator)
		t.lambda, t.definition, p.templated = true, t.primary, true
	}
	e.Mutable, f.Defined = f.Type.Qual&front.Const == 0, true
	closure.Methods = []*front.Func{f}
	p.entry(members, f.Name).funcs = closure.Methods
	p.settleSpace(f)

	if p.kind != token.LBrace {
		p.fail("the body of a lambda")
	}
	p.scope = funcOf(f).signature.scope
	inventing, initialising := p.inventing, p.initialising
	p.inventing, p.initialising = nil, nil
	p.functionBody(f)
	p.scope, p.templated, p.inventing, p.initialising = outer, templated, inventing, initialising
	e.Typed = typed(p.span(first), classOf(closure).typ)
	if e.Default != "" {
		p.captureImplicitly(e)
	}
	return e
}

// lambdaOperator parses what stands between a lambda's captures and its body.
func (p *parser) lambdaOperator(closure *front.Class, bracket int) *front.Func {
	s := specifiers{first: bracket, typ: autoType, inline: true}
	d := declarator{name: name{text: "operator()", pos: p.posAt(bracket), kind: front.LambdaBody, operator: true}}
	d.attrs = p.attributes(nil)
	for p.kind == token.Ident && p.directive == nil && (p.peek(1) == token.LParen || p.peek(1) == token.LBrace || p.peek(1) == token.Ident) {
		d.unknownMacro = true
		p.next()
	}
	sig := &signature{scope: &scope{parent: p.scope}}
	if p.kind == token.LParen {
		sig = p.parameters()
	}
	for more := true; more; {
		before := p.at
		p.functionQualifiers(sig, &d)
		p.storageSpecifier(&s)
		p.afterDeclarator(&d)
		more = p.at > before
	}
	if sig.scope.thisQual, sig.qual = 0, front.Const; s.mutable {
		sig.qual = 0
	}
	d.signature, d.typ, s.static = sig, sig.functionType(autoType), false
	f := p.newFunc(&s, &d, classOf(closure).scope)
	f.Access = front.Public
	if p.kind == token.Requires {
		p.functionTail(f, &d, false)
	}
	return f
}

// captures: [= | &] {, (this | *this | [&] [...] name [initialiser] [...])}
func (p *parser) captures(e *front.Lambda) {
	if following := p.peek(1); (p.kind == token.Assign || p.kind == token.Amp) && (following == token.Comma || following == token.RBracket) {
		e.Default = p.operatorSpelling()
		p.next()
		p.accept(token.Comma)
	}
	for p.kind != token.RBracket && p.kind != token.EOF {
		e.Captures = expand(p, e.Captures, p.capture, func(c *front.Capture) *front.Capture { return c })
		if !p.accept(token.Comma) {
			break
		}
	}
	// A name that is not known must not be taken for this.
	e.Captures = slices.DeleteFunc(e.Captures, func(c *front.Capture) bool { return c == nil })
}

func (p *parser) capture() (*front.Capture, bool) {
	c := &front.Capture{Pos: p.pos(), ByRef: p.kind == token.Amp || p.kind == token.This}
	if p.accept(token.This) || p.accept(token.Star) && p.accept(token.This) {
		return c, false
	}
	p.accept(token.Amp)
	initPack := p.accept(token.Ellipsis)
	name := p.text()
	c.Pos = p.pos()
	p.expect(token.Ident, "a variable to capture")
	if p.kind == token.Assign || p.kind == token.LParen || p.kind == token.LBrace {
		c.Var = &front.Var{Entity: p.entity(name, c.Pos, p.scope), Kind: front.Local, Type: autoType}
		if c.ByRef {
			c.Var.Type = referenceTo(autoType, front.LValueRef)
		}
		p.initialise(c.Var)
		c.Init = c.Var.Init
		if p.declare(p.scope, c.Var); initPack {
			c.Var.Type, p.packs.used = unknownType, packUse{}
		}
		return c, false
	}
	if p.broken {
		return nil, false
	}
	if b := p.element(p.lookup(name, anyName)); b != nil {
		c.Var, _ = b.object.(*front.Var)
	}
	if c.Var == nil {
		c = nil
	}
	return c, p.accept(token.Ellipsis)
}

// captureImplicitly adds the variables of the function around, and this, that a lambda's body uses.
func (p *parser) captureImplicitly(e *front.Lambda) {
	captured := map[*front.Var]bool{}
	for _, c := range e.Captures {
		captured[c.Var] = true
	}
	add := func(v *front.Var, at front.Pos) {
		if captured[v] || v != nil && (!v.Automatic() || e.Contains(v.Pos) || p.isNamedConstant(v)) {
			return
		}
		captured[v] = true
		e.Captures = append(e.Captures, &front.Capture{Pos: at, Var: v, ByRef: v == nil || e.Default == "&", Implicit: true})
	}
	front.Inspect(e.Func.Body, func(n front.Node) bool {
		switch n := n.(type) {
		case *front.Ident:
			if v, isVar := n.Object.(*front.Var); isVar {
				add(v, n.Pos())
			}
		case *front.This:
			add(nil, n.Pos())
		case *front.Lambda:
			for _, inner := range n.Captures {
				add(inner.Var, inner.Pos)
			}
		}
		return true
	})
}

// isNamedConstant reports whether a variable's value can be used without the variable.
func (p *parser) isNamedConstant(v *front.Var) bool {
	if v.Kind != front.Local || !v.Type.IsConst() || v.Init == nil || !v.Type.IsScalar() {
		return false
	}
	if v.Constexpr || !v.Type.IsInteger() {
		return v.Constexpr
	}
	constant := p.eval(v.Init).Constant
	return !callsOnVariable(v.Init) && (constant == front.Yes || constant == front.Maybe && !readsVariable(v.Init, 0))
}

// readsVariable reports whether e uses a parameter, a member or a variable that is no constant, as it may with a type that is not known: team.league_rank().
func readsVariable(e front.Expr, depth int) (does bool) {
	const deepest = 4
	front.Inspect(e, func(n front.Node) bool {
		switch n := n.(type) {
		case *front.This:
			does = true
		case *front.Ident:
			v := front.VarOf(n)
			if v == nil || !v.Automatic() || v.Constexpr {
				break
			}
			isEarlierConst := v.Kind == front.Local && v.Type.IsConst() && v.Init != nil && v.Init.End() < n.Pos()
			mayBeConstant := isEarlierConst && depth < deepest && !readsVariable(v.Init, depth+1)
			does = does || !mayBeConstant
		}
		return !does
	})
	return does
}

// callsOnVariable reports whether e calls a method of a parameter or of a variable that is no constant: tensor.size(0).
func callsOnVariable(e front.Expr) (does bool) {
	front.Inspect(e, func(n front.Node) bool {
		if call, ok := n.(*front.Call); ok && call.Func != nil && call.Func.IsMethod() && !call.Func.Constexpr {
			if method, ok := call.Fun.(*front.Member); ok {
				v := front.VarOf(method.X)
				does = does || v != nil && v.Automatic() && !v.Constexpr
			}
		}
		_, unevaluated := n.(*front.Unevaluated)
		return !does && !unevaluated
	})
	return does
}
